// Trouble is named with its file and remedy, what can be ranked is, and nothing loaded is lost.

import { cpSync, mkdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";

import { expect, test } from "../support/fixtures";
import { example, locate } from "../support/program";

test("with no failing test, the report still ranks", async ({ workbench, page, copy }) => {
  const junit = path.join(copy("depot"), "junit.xml");
  writeFileSync(junit, readFileSync(junit, "utf8").replace(/<failure.*?<\/failure>/gs, ""));
  await workbench.drop(path.dirname(junit));
  await expect(page.getByRole("alert")).toContainText("depot/junit.xml: No test failed");
  await workbench.shows("blend");
});

test("a damaged file is named, and dropping a whole one mends the case", async ({ workbench, page, copy }) => {
  const folder = copy("depot");
  truncateSync(path.join(folder, ".coverage"), 9000);
  await workbench.drop(folder);
  await expect(page.getByRole("alert")).toContainText(/depot\/\.coverage: The database is damaged.*Record it again/);
  await workbench.shows("blend");

  await workbench.drop(example("depot"));
  await workbench.shows("blend");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await workbench.drop(folder);
  await expect(page.getByRole("alert")).toContainText("The earlier file of this name stays in use.");
  await workbench.expectRanking(locate(example("depot")));
});

test("when nothing is recognised the review says so, and drops add up", async ({ workbench, page, copy }, info) => {
  writeFileSync(info.outputPath("notes.docx"), "not a project");
  await workbench.drop(info.outputPath("notes.docx"));
  await expect(page.getByRole("heading", { name: "Nothing can be ranked yet" })).toBeVisible();
  await expect(page.getByRole("main")).toContainText("notes.docx: Nothing in it was recognised");

  const folder = copy("ledger");
  await workbench.drop(path.join(folder, "src"));
  await expect(page.getByRole("main")).toContainText("Blues cannot rank, as there is no bug report.");
  await page.getByRole("textbox", { name: "Bug report" }).fill(readFileSync(path.join(folder, "report.md"), "utf8"));
  await workbench.button("Show the suspects").click();
  await workbench.shows("blend");
  await page.mouse.move(700, 20);
  await workbench.drop(path.join(folder, "gzoltar"));
  await workbench.shows("blend");
  await workbench.expectRanking(locate(...["src", "gzoltar", "report.md"].map((name) => path.join(folder, name))));
});

test("coverage without its source is ranked without code", async ({ workbench, page }) => {
  await workbench.drop(path.join(example("ledger"), "gzoltar"));
  await expect(page.getByRole("alert")).toContainText("gzoltar/matrix.txt: There is no source for");
  await workbench.shows("blend");
  await expect(workbench.code).toContainText("not its source");
});

test("competing runs are asked about, not merged", async ({ workbench, page, copy }) => {
  const folder = copy("ledger");
  cpSync(path.join(folder, "gzoltar"), path.join(folder, "old"), { recursive: true });
  const matrix = path.join(folder, "old/matrix.txt");
  writeFileSync(matrix, readFileSync(matrix, "utf8").replaceAll("-", "+"));
  await workbench.drop(folder);
  await page.getByRole("radio", { name: "ledger/gzoltar/matrix.txt" }).click();
  await workbench.shows("blend");
  await workbench.expectRanking(locate(example("ledger")));
});

test("markup in code, paths, reports and file names stays text", async ({ workbench, page }, info) => {
  const markup = "<img src=x onerror=alert(1)>";
  const folder = info.outputPath("case");
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, `${markup}.py`), `def render():\n    return "${markup}"\n`);
  writeFileSync(path.join(folder, "report.md"), `render ${markup}`);
  writeFileSync(path.join(folder, "<img src>.csv"), `file,line,score\n${markup}.py,2,1\n${markup},x,y\n`);
  writeFileSync(path.join(folder, "truth.csv"), `file,line\n${markup}.py,2\n`);
  await workbench.drop(folder);
  for (const pane of [workbench.code, workbench.suspects, page.locator(".report-text"), page.getByRole("alert")]) {
    await expect(pane).toContainText(markup);
  }
  await expect(workbench.charts.locator("svg").first()).toContainText("<img src>");
  await expect(page.locator("main img")).toHaveCount(0);
});
