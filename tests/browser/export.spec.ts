// The Export menu of Locate saves what the command line writes.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import { strFromU8, unzipSync } from "fflate";

import { seriousFindings } from "../support/accessibility";
import { expect, test } from "../support/fixtures";
import { example, run } from "../support/program";

const FORMS = {
  Text: ["text", "suspects.txt"],
  CSV: ["csv", "suspects.csv"],
  HTML: ["html", "suspects.html"],
  Markdown: ["markdown", "suspects.md"],
  SARIF: ["sarif", "suspects.sarif"],
  "stmt-susps.txt": ["stmt-susps", "stmt-susps.txt"],
  SimFix: ["simfix", "stmt-susps.txt"],
  SequenceR: ["sequencer", "Defects4J_oneLiner_metadata.csv"],
  TBar: ["tbar", "Ochiai.txt"],
} as const;

test("each form is the command line's, byte for byte", async ({ workbench, page, copy }, info) => {
  // With a report the page would have SBIR's ranks too, which the command line makes only when asked.
  const folder = copy("ledger");
  rmSync(path.join(folder, "report.md"));
  const ledger = (...args: string[]) => run("locate", folder, ...args);
  await workbench.drop(folder);
  await workbench.shows("blend");
  await workbench.button("Export").click();
  const save = (label: string) => workbench.save(page.locator(".forms").getByText(label, { exact: true }));
  for (const [label, [format, name]] of Object.entries(FORMS)) {
    const file = await save(label);
    expect([file.name, file.bytes.toString()]).toEqual([name, ledger("--format", format)]);
  }

  await page.getByLabel("Rows to export").selectOption("Top 10");
  const { suspects } = JSON.parse((await save("JSON")).bytes.toString()) as { suspects: unknown[] };
  expect(suspects).toHaveLength(10);
  ledger("--format", "arja", "--top", "10", "--output", info.outputPath("arja"));
  const files = Object.entries(unzipSync((await save("Arja")).bytes)).map(([name, bytes]) => [name, strFromU8(bytes)]);
  expect(files).toEqual(["spectra", "tests"].map((name) => [name, readFileSync(info.outputPath("arja", name), "utf8")]));
});

test("a form that cannot hold the ranking says why, and saves nothing", async ({ workbench, page }) => {
  const saved: string[] = [];
  page.on("download", (download) => saved.push(download.suggestedFilename()));
  await workbench.drop(example("depot"));
  await workbench.button("Export").click();
  await workbench.button(/^TBar/).click();
  await expect(page.locator("#export").getByRole("status")).toContainText(/Nothing was saved.*TBar takes only Java/);
  await workbench.save(workbench.button(/^CSV/));
  expect(saved).toEqual(["suspects.csv"]);
});

test("the HTML report stands alone, and is accessible in both themes", async ({ page }, info) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  writeFileSync(info.outputPath("report.html"), run("locate", example("depot"), "--method", "sbir", "--format", "html"));
  await page.goto(`file://${info.outputPath("report.html")}`);
  await expect(page.getByRole("article")).toHaveCount(25);
  await expect(page.locator(".line.suspect").first()).toContainText("task.quantity");
  await expect(page.getByRole("article").first()).toContainText("Run by 2 of 2 failing");
  expect(requests).toHaveLength(1);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await seriousFindings(page)).toEqual([]);
  }
});
