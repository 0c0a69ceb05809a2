// Drops one case on the page, and checks every row of the main methods against the command line.

import { expect, type Browser } from "@playwright/test";

import { locate } from "../support/program";
import { Workbench } from "../support/workbench";

export async function agree(browser: Browser, url: string, paths: string[]): Promise<void> {
  const workbench = new Workbench(await browser.newPage());
  await workbench.open(url);
  const start = performance.now();
  await workbench.drop(...paths);
  console.log(`From the drop to the last ranking: ${(performance.now() - start).toFixed(0)} ms`);
  await workbench.shows("blend");
  await expect(workbench.code.locator(".line.selected .line-rank")).toHaveText("1");
  for (const method of ["blend", "sbir", "ochiai", "blues"]) {
    const rows = locate(...paths, "--method", method);
    await workbench.rankBy(method);
    await workbench.expectRanking(rows);
    console.log(`${method}: all ${rows.length} rows agree`);
  }
}
