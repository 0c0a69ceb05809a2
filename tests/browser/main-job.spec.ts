// From files to an annotated result, by every way in, with the same ranks as the command line.

import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

import { zipSync } from "fflate";

import { expect, test } from "../support/fixtures";
import { example, locate, serve } from "../support/program";

const examples = [
  { name: "timetable", method: "ochiai", fault: "timetable/spans.py:38", code: "span.end" },
  { name: "ledger", method: "blues", fault: "src/main/java/ledger/Money.java:22", code: "HALF_DOWN" },
  { name: "depot", method: "blend", fault: "depot/reservations.py:53", code: "task.quantity" },
];

for (const { name, method, fault, code } of examples) {
  test(`${name} opens in a click, on its fault`, async ({ workbench }) => {
    await workbench.openExample(name);
    await workbench.shows(method);
    await expect(workbench.selectedRow).toHaveAttribute("title", fault);
    await expect(workbench.selectedRow.locator(".rank")).toHaveText("1");
    const line = workbench.code.locator(".line.selected");
    await expect(line).toContainText(code);
    await expect(line).toBeInViewport();
    await expect(workbench.code.locator(".syntax-keyword").first()).toBeAttached();
    await expect(workbench.charts.locator("svg")).toHaveCount(2);
    await expect(workbench.page.getByRole("alert")).toHaveCount(0);
  });

  test(`${name}, dropped as a folder, ranks as on the command line`, async ({ workbench }) => {
    await workbench.drop(example(name));
    await workbench.shows("blend");
    await workbench.expectRanking(locate(example(name)));
    for (const other of ["sbir", "blend-report", "ochiai", "dstar", "blues", "bluir"]) {
      await workbench.rankBy(other);
      await workbench.expectRanking(locate(example(name), "--method", other));
    }
  });
}

test("methods, files and another seed rank as on the command line", async ({ workbench, page }) => {
  await workbench.drop(example("ledger"));
  const seed = "18446744073709551615";
  await workbench.button("Settings").click();
  await page.getByLabel("Seed").fill(seed);
  await page.getByLabel("Seed").press("Enter");
  await page.keyboard.press("Escape");
  await workbench.idle();
  await workbench.rankBy("sbir");
  const sbir = [example("ledger"), "--method", "sbir"];
  const reseeded = locate(...sbir, "--seed", seed);
  expect(reseeded).not.toEqual(locate(...sbir));
  await workbench.expectRanking(reseeded);
  for (const [label, unit] of [["Methods", "method"], ["Files", "file"]] as const) {
    await workbench.button(label).click();
    await workbench.expectRanking(locate(...sbir, "--seed", seed, "--by", unit));
  }
});

test("a picked folder and a picked zip give the folder's result", async ({ workbench, page }, info) => {
  const folder = example("depot");
  const expected = locate(folder);
  await page.getByLabel("Choose a folder").setInputFiles(folder);
  await workbench.shows("blend");
  await workbench.expectRanking(expected);

  // Large enough, with its padding, that the worker reads it in slices.
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => statSync(path.join(folder, name)).isFile());
  const entries = Object.fromEntries(names.map((name) => [name, readFileSync(path.join(folder, name))]));
  writeFileSync(info.outputPath("bug.zip"), zipSync({ "padding.png": new Uint8Array(4_150_000), ...entries }, { level: 0 }));
  await workbench.button("New case").click();
  await page.getByLabel("Choose files").setInputFiles(info.outputPath("bug.zip"));
  await workbench.shows("blend");
  await workbench.expectRanking(expected);
  expect(locate(info.outputPath("bug.zip"))).toEqual(expected);
});

test("a report pasted before the drop counts as the file would", async ({ workbench, page, copy }) => {
  const folder = copy("depot");
  await page.getByLabel("Bug report").fill(readFileSync(path.join(folder, "report.md"), "utf8"));
  rmSync(path.join(folder, "report.md"));
  await workbench.drop(folder);
  await workbench.shows("blend");
  await workbench.expectRanking(locate(example("depot")));
});

test("faultlens serve opens its case, and gives it to nobody else", async ({ workbench, request }) => {
  const server = await serve(example("timetable"));
  try {
    await workbench.open(server.url);
    await workbench.shows("blend");
    await workbench.expectRanking(locate(example("timetable")));

    const { origin, hash } = new URL(server.url);
    const address = `${origin}/case/${hash.replace("#open=", "")}`;
    expect((await request.get(address)).status()).toBe(200);
    expect((await request.get(address, { headers: { host: "rebound.test" } })).status()).toBe(403);
    expect((await request.get(`${origin}/case/0`)).status()).toBe(404);
    expect((await request.get(`${origin}/..%2fCargo.toml`)).status()).toBe(404);
  } finally {
    server.stop();
  }
});
