// Workers that panic or run out of memory. The browser is given little of it, so that small files use it up.

import { rmSync, writeFileSync } from "node:fs";

import type { TestInfo } from "@playwright/test";

import { Evaluate } from "../support/evaluate";
import { expect, test as base } from "../support/fixtures";
import { example, head, launchOptions } from "../support/program";
import { Workbench } from "../support/workbench";

const test = base.extend({
  // Unlike the usual one, it lets the page's workers fail.
  workbench: async ({ page, server }, use) => {
    const workbench = new Workbench(page);
    await workbench.open(server.url);
    await use(workbench);
  },
});
test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, "--js-flags=--wasm-max-mem-pages=2000"] } });

/** 2 MB of coverage that take 200 MB as bits. */
function tooLarge(info: TestInfo): string {
  const each = (line: (idx: number) => string) => Array.from({ length: 40_000 }, (_, idx) => line(idx + 1)).join("");
  writeFileSync(info.outputPath("huge.info"), each((idx) => `TN:t${idx}\nSF:a.c\nDA:${idx},1\nend_of_record\n`));
  return info.outputPath("huge.info");
}

test("after a panic the case comes back with its marks, even if its folder has gone", async ({ workbench, page, copy }) => {
  const folder = copy("depot");
  await workbench.drop(folder);
  const ruledOut = await workbench.ruleOut();
  rmSync(folder, { recursive: true });
  await workbench.panic();
  await expect(page.getByRole("alert")).toContainText(/The analysis stopped\..*It was restarted, and your work is back\./s);
  await workbench.idle();
  await workbench.expectRanking(head(example("depot"), "--rule-out", ruledOut));
});

test("a file that uses up the memory is left out, and the case comes back without it", async ({ workbench, page }, info) => {
  let nStarted = 0;
  await workbench.drop(example("depot"));
  const ruledOut = await workbench.ruleOut();
  page.on("worker", () => nStarted++);
  await workbench.drop(tooLarge(info));
  await expect(page.getByRole("alert")).toContainText(/out of memory.*It was reading huge\.info, which is left out/s);
  await workbench.expectRanking(head(example("depot"), "--rule-out", ruledOut));
  expect(nStarted).toBe(1);

  await workbench.stored();
  await workbench.reload();
  await workbench.shows("blend");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a first drop that uses up the memory leaves the start page working", async ({ workbench, page }, info) => {
  await page.getByLabel("Bug report").fill("Released stock stays reserved");
  await workbench.drop(tooLarge(info));
  await expect(page.getByRole("alert")).toContainText("It was reading huge.info");
  await workbench.drop(example("depot"));
  await expect(page.locator(".report-text")).toHaveText("Released stock stays reserved");
});

test("a case that kills each worker is closed, and keeps its marks", async ({ workbench, page }) => {
  await workbench.drop(example("depot"));
  const ruledOut = await workbench.ruleOut();
  let nStarted = 0;
  page.on("worker", () => nStarted++);
  await page.route("**/faultlens-worker_bg.wasm", (route) => route.abort());
  await workbench.panic();
  await expect(page.getByRole("alert")).toContainText("That happens each time, so the case is closed.");
  await workbench.idle();
  expect(nStarted).toBe(2);

  await page.unrouteAll();
  await workbench.drop(example("depot"));
  await workbench.expectRanking(head(example("depot"), "--rule-out", ruledOut));
});

test("Evaluate's worker comes back with its results", async ({ workbench, page }) => {
  const evaluate = new Evaluate(page);
  await evaluate.open();
  await workbench.startDrop(example("depot"));
  await expect(evaluate.tally.first()).toHaveText("1 in all");
  await evaluate.idle();
  await workbench.panic();
  await expect(evaluate.problems).toContainText("It was restarted with the results from before.");
  await expect(evaluate.tally.first()).toHaveText("1 in all");
});
