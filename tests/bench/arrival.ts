// A first visit: the size of each file, and the time until each example's result.

import { readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import type { Browser } from "@playwright/test";

import { dist, filesOf } from "../support/host";
import { Workbench } from "../support/workbench";
import { median } from "./figures";

const N_RUNS = 5;

/** The milliseconds from the start of navigation to the first paint, to the start page, and to the first suspect. */
async function visit(browser: Browser, url: string, example: string): Promise<number[]> {
  const workbench = new Workbench(await browser.newPage());
  const { page } = workbench;
  await page.addInitScript(`
    globalThis.times = [];
    new MutationObserver(() => {
      const button = [...document.querySelectorAll("button")].find((it) => it.textContent.includes(${JSON.stringify(`${example} ·`)}));
      if (times.length === 0 && button) times.push(performance.now()), button.click();
      if (times.length === 1 && document.querySelector(".suspect")) times.push(performance.now());
    }).observe(document, { subtree: true, childList: true });`);
  await page.goto(url);
  await workbench.rows.first().waitFor();
  const times = await page.evaluate<number[]>(`[performance.getEntriesByName("first-contentful-paint")[0].startTime, ...times]`);
  await page.close();
  return times;
}

export async function arrival(browser: Browser, url: string, examples: string[]): Promise<void> {
  const kB = (bytes: Uint8Array) => Math.round(bytes.length / 1000);
  const sizes = filesOf(dist).map((file) => {
    const bytes = readFileSync(path.join(dist, file));
    return { file, kB: kB(bytes), "kB gzipped": kB(gzipSync(bytes)) };
  });
  console.table(sizes.sort((a, b) => b["kB gzipped"] - a["kB gzipped"]));
  for (const example of examples) {
    const runs: number[][] = [];
    while (runs.length < N_RUNS) runs.push(await visit(browser, url, example));
    const at = (idx: number) => Math.round(median(runs.map((run) => run[idx] ?? NaN)));
    console.log(`${example}: first paint ${at(0)} ms, start page ${at(1)} ms, first suspects ${at(2)} ms`);
  }
}
