// Evaluate: the site's own results, people's cases, and the same figures as the command line.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import type { TestInfo } from "@playwright/test";

import { seriousFindings } from "../support/accessibility";
import { Evaluate, zipCases } from "../support/evaluate";
import { expect, test } from "../support/fixtures";
import { example, root, run } from "../support/program";

const SHIPPED = path.join(root, "web/results/defects4j.json");

/** Five cases of two projects. Shop-2 has no report, Shop-3 no known fault, and Books-2 a damaged matrix. */
function benchmark(info: TestInfo): string {
  const folder = info.outputPath("bugs");
  const cases = { "Shop-1": "depot", "Shop-2": "timetable", "Shop-3": "depot", "Books-1": "ledger", "Books-2": "ledger" };
  for (const [name, from] of Object.entries(cases)) cpSync(example(from), path.join(folder, name), { recursive: true });
  rmSync(path.join(folder, "Shop-2/report.md"));
  rmSync(path.join(folder, "Shop-3/truth.csv"));
  const matrix = readdirSync(path.join(folder, "Books-2"), { recursive: true, encoding: "utf8" }).find((name) => name.endsWith("matrix.txt"));
  writeFileSync(path.join(folder, "Books-2", matrix ?? ""), "1 0 +\n");
  writeFileSync(path.join(folder, "Shop-1/mine.csv"), "file,line,score\ndepot/reservations.py,52,2\ndepot/reservations.py,53,1\n");
  return folder;
}

/** A table as the command line prints it. No cell of those compared is empty or has two spaces in a row. */
function printed(table: string, ...args: string[]): string[][] {
  const rows = run("evaluate", ...args, "--table", table).split("\n\n")[1]?.trimEnd().split("\n").slice(1) ?? [];
  expect(rows).not.toEqual([]);
  return rows.map((row) => row.trim().split(/ {2,}/));
}

const filled = async (rows: Promise<string[][]>) => (await rows).map((row) => row.filter((cell) => cell !== ""));

test("a first visit shows the site's results, under every rule", async ({ workbench, page }) => {
  const evaluate = new Evaluate(page);
  await evaluate.open();
  await expect(page.getByRole("heading", { name: "Defects4J" })).toBeVisible();
  await expect(page.locator(".plots svg")).toHaveCount(2);
  const { methods } = JSON.parse(readFileSync(SHIPPED, "utf8")) as { methods: { id: string }[] };
  const shipped = [SHIPPED, ...methods.slice(0, 6).flatMap(({ id }) => ["--method", id])];
  const shows = (...args: string[]) => expect.poll(() => filled(evaluate.rows("summary"))).toEqual(printed("summary", ...shipped, ...args));
  await shows("--having", "ochiai");

  await workbench.button("Methods").click();
  await page.getByLabel("Ties", { exact: true }).selectOption("at their worst");
  await page.getByLabel("Score", { exact: true }).selectOption("all labelled cases");
  await page.getByLabel("Project", { exact: true }).selectOption("Lang");
  await shows("--by", "method", "--ties", "worst", "--project", "Lang");
  await page.getByLabel("EXAM curve of").selectOption("the whole program");
  await expect(page.getByRole("region", { name: "EXAM of the whole program" })).toContainText(/of Lang; by method; ties at their worst/);

  await page.getByLabel("Project", { exact: true }).selectOption("all projects");
  await evaluate.goTo("Cases");
  await workbench.button("Next").click();
  await expect(page.locator(".finder").getByRole("status")).toHaveText(/^101–200 of/);
  await page.getByLabel("Filter the cases").fill("lang-6");
  await expect.poll(async () => (await evaluate.rows("cases")).map(([name]) => name)).toContain("Lang-6");
});

test("a folder of cases gives the command line's figures, with the broken and the missed in sight", async ({ workbench, page }, info) => {
  const [evaluate, folder] = [new Evaluate(page), benchmark(info)];
  await evaluate.open();
  await workbench.startDrop(folder);
  await expect(page.getByRole("heading", { name: "bugs" })).toBeVisible();
  await expect(evaluate.tally).toHaveText(["5 in all", "4 scored", /^\d with a miss$/, "1 unlabelled", "1 broken"]);
  expect(await filled(evaluate.rows("summary"))).toEqual(printed("summary", folder));
  await expect(page.locator("[data-table=gaps]")).toContainText(/Books-2.*matrix\.txt.*Shop-2.*no bug report/s);

  await evaluate.goTo("Projects");
  await expect.poll(() => filled(evaluate.rows("projects"))).toEqual(printed("projects", folder));
  await evaluate.goTo("Statistics");
  await page.getByLabel("Test", { exact: true }).selectOption("blues");
  await page.getByLabel("Against", { exact: true }).selectOption("ochiai");
  await expect.poll(() => evaluate.rows("pair")).toEqual(printed("pair", folder, "--pair", "blues,ochiai"));

  await workbench.button("1 broken").click();
  await expect.poll(async () => (await evaluate.rows("cases")).map((row) => row.slice(0, 3))).toEqual([["Books-2", "Books", "broken, scored"]]);
  await workbench.button("Clear").click();
  await expect(page.getByRole("heading", { name: "Defects4J" })).toBeVisible();
  await expect(evaluate.tally.first()).toHaveText(/^\d{3} in all/);
});

test("an archive's case opens in Locate, and the results stay", async ({ workbench, page }, info) => {
  const [evaluate, folder] = [new Evaluate(page), benchmark(info)];
  writeFileSync(info.outputPath("bugs.zip"), zipCases(readdirSync(folder).map((name) => path.join(folder, name))));
  await evaluate.open();
  await page.getByLabel("Choose files").setInputFiles(info.outputPath("bugs.zip"));
  await workbench.button("5 in all").click();
  for (const name of ["Shop-1", "Books-1"]) {
    await workbench.button(name).click();
    await expect(page.locator(".case-title")).toHaveText(name);
    await expect(workbench.charts).toBeVisible();
    await evaluate.open();
  }
  await expect(evaluate.tally.first()).toHaveText("5 in all");
});

test("the cases run again with seeds and a fusion of a ranking file", async ({ workbench, page }, info) => {
  const [evaluate, folder] = [new Evaluate(page), path.join(benchmark(info), "Shop-1")];
  await evaluate.open();
  await workbench.startDrop(folder);
  await expect(evaluate.tally.first()).toHaveText("1 in all");
  await workbench.button("What to run…").click();
  await page.getByLabel("The main methods").uncheck();
  await page.getByRole("group", { name: "Single methods" }).getByLabel("SBIR", { exact: true }).check();
  await page.getByLabel("Seeds").selectOption("2");
  await page.getByText("Fuse methods or ranking files").click();
  for (const part of ["Ochiai", "mine.csv"]) await page.getByRole("group", { name: "to fuse" }).getByLabel(part, { exact: true }).check();
  await workbench.button("Add the fusion").click();
  await workbench.button("Run on my cases").click();
  const args = [folder, "--method", "sbir,rrf(ochiai+mine.csv)", "--seeds", "2"];
  const expected = printed("summary", ...args);
  await expect.poll(() => filled(evaluate.rows("summary")), { timeout: 60_000 }).toEqual(expected);
  await evaluate.goTo("Statistics");
  await expect(page.locator("[data-table=seeds] tbody tr")).toHaveCount(3);
});

test("results, tables and charts are saved, and the results open again", async ({ workbench, page }, info) => {
  const [evaluate, folder] = [new Evaluate(page), benchmark(info)];
  await evaluate.open();
  await workbench.startDrop(folder);
  await expect(evaluate.tally.first()).toHaveText("5 in all");
  const results = await workbench.save(workbench.button("Save results"));
  run("evaluate", folder, "--save", info.outputPath("saved.json"));
  expect(results.bytes.toString()).toBe(readFileSync(info.outputPath("saved.json"), "utf8"));
  for (const [form, name] of [["CSV", "summary.csv"], ["LaTeX", "summary.tex"]] as const) {
    const file = await workbench.save(evaluate.saver("Summary", form));
    expect([file.name, file.bytes.toString()]).toEqual([name, run("evaluate", folder, "--table", "summary", "--format", form.toLowerCase())]);
  }
  const curve = await workbench.save(evaluate.saver("hit@k", "CSV"));
  expect(curve.bytes.toString().match(/^Ochiai,/gm)).toHaveLength(100);
  const chart = await workbench.save(evaluate.saver("hit@k", "SVG"));
  const words = await page.evaluate((svg) => new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("svg:root")?.textContent, chart.bytes.toString());
  expect(words).toMatch(/4 cases; by line; ties in list order.*Ochiai/s);

  await workbench.button("Clear").click();
  await evaluate.idle();
  writeFileSync(info.outputPath("cut.json"), results.bytes.subarray(0, 500));
  await workbench.startDrop(info.outputPath("cut.json"));
  await expect(evaluate.problems).toContainText("cut.json: The results are damaged");
  await expect(page.getByRole("heading", { name: "Defects4J" })).toBeVisible();
  await workbench.startDrop(info.outputPath("saved.json"));
  await expect.poll(() => filled(evaluate.rows("summary"))).toEqual(printed("summary", info.outputPath("saved.json")));
  await expect(evaluate.problems).toHaveCount(0);
});

test("a table of repairs gives Figure 9, beside the published figures", async ({ workbench, page }, info) => {
  const evaluate = new Evaluate(page);
  await evaluate.open();
  await evaluate.goTo("The paper");
  await expect(page.locator("[data-table^=figure-]")).toHaveCount(6);
  writeFileSync(info.outputPath("repairs.csv"), "tool,defect,SBFL,Blues,perfect\n<b>T,A-1,1,0,1\n<b>T,A-2,0,1,0\n<b>T,A-3,0,0,1\n");
  await workbench.startDrop(info.outputPath("repairs.csv"));
  const measured = async (table: string) => (await evaluate.rows(table)).filter((row) => row[1]?.startsWith("measured"));
  await expect.poll(async () => (await measured("figure-9")).map((row) => row.join(" ").replace(" measured", "").trim())).toEqual([
    "<b>T SBFL 1 2",
    "<b>T Blues 1 2",
    "<b>T SBFL ∪ Blues 2",
    "<b>T Perfect FL 2",
    "<b>T Upper bound 3",
  ]);
  expect(await measured("figure-6")).not.toEqual([]);
  await expect(page.locator("[data-table=figure-7] tbody tr:not(.published)")).toHaveCount(0);
});

test("Cancel keeps the cases that were done, and they can all be run afterwards", async ({ workbench, page }, info) => {
  const [evaluate, folder] = [new Evaluate(page), info.outputPath("many")];
  for (let idx = 1; idx <= 60; idx++) cpSync(example("ledger"), path.join(folder, `Books-${idx}`), { recursive: true });
  await evaluate.open();
  // It acts inside the page, so that it cannot lose a race with the worker.
  await page.evaluate(() => {
    new MutationObserver((_, observer) => {
      if (!/^[1-9]\d* of/.test(document.querySelector(".evaluate .detail")?.textContent ?? "")) return;
      observer.disconnect();
      document.querySelector<HTMLElement>(".evaluate .task-status button")?.click();
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await workbench.startDrop(folder);
  await expect(evaluate.problems).toContainText("Only the cases that were done");
  await expect(evaluate.tally.first()).toHaveText(/^[1-5]?\d in all$/);
  await workbench.button("What to run…").click();
  await workbench.button("Run on my cases").click();
  await expect(evaluate.tally.first()).toHaveText("60 in all", { timeout: 60_000 });
});

test("the keyboard keeps its place while the results change", async ({ workbench, page }) => {
  const evaluate = new Evaluate(page);
  await evaluate.open();
  await page.getByLabel("Ties", { exact: true }).focus();
  for (const rule of ["at their best", "at their worst"]) {
    await page.keyboard.press("ArrowDown");
    await expect(page.getByRole("region", { name: "Summary" })).toContainText(`ties ${rule}`);
  }
  const ochiai = page.getByRole("group", { name: "Methods shown" }).getByLabel("Ochiai", { exact: true });
  await ochiai.focus();
  for (const count of [0, 1]) {
    await page.keyboard.press("Space");
    await expect(page.locator("[data-table=summary]").getByRole("cell", { name: "Ochiai", exact: true })).toHaveCount(count);
  }
  await evaluate.tally.nth(1).press("Enter");
  await expect(workbench.button("Next")).toBeVisible();
  await expect(evaluate.tally.nth(1)).toBeFocused();
});

for (const [colorScheme, width] of [["light", 1440], ["dark", 375]] as const) {
  test(`every section is accessible and fits, ${colorScheme} at ${width} pixels`, async ({ workbench, page }, info) => {
    const evaluate = new Evaluate(page);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await evaluate.open();
    await workbench.startDrop(benchmark(info));
    await expect(evaluate.tally.first()).toHaveText("5 in all");
    const sections = { Overview: "summary", Statistics: "pair", Projects: "projects", Cases: "cases", "The paper": "figure-4" };
    for (const [section, table] of Object.entries(sections)) {
      await evaluate.goTo(section);
      await page.locator(`[data-table=${table}]`).waitFor();
      expect(await seriousFindings(page)).toEqual([]);
      expect(await page.locator("html, .evaluate, .results").evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth))).toEqual([0, 0, 0]);
    }
    await workbench.button("What to run…").click();
    expect(await seriousFindings(page)).toEqual([]);
  });
}
