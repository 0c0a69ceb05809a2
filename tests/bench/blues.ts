// The time from dropping a folder to seeing Blues' ranks, against the time that tree-sitter alone takes to parse it.

import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

import type { Browser } from "@playwright/test";

import { Workbench } from "../support/workbench";
import { median } from "./figures";
import { timeParsing } from "./probe";

const N_RUNS = 5;

interface Timing {
  ms: number;
  /** The longest that the page's own thread was unable to run a timer, from the drop until all work was done. */
  stall: number;
}

/** Runs in the page. It resolves once the worker is idle. */
const WATCH = `window.timing = new Promise((resolve) => {
  addEventListener("drop", () => {
    const start = performance.now();
    let [ms, stall, last] = [0, 0, start];
    const timer = setInterval(() => {
      const now = performance.now();
      [stall, last] = [Math.max(stall, now - last), now];
      const shown = ".suspects[data-method=blues] .suspect, .suspect .column[data-method=blues]:not(.none)";
      if (!ms && document.querySelector(shown)) ms = now - start;
      if (ms && document.querySelector(".app[data-busy=false]")) resolve({ ms, stall }), clearInterval(timer);
    }, 5);
  }, { capture: true });
}); 0`;

async function timeDrop(browser: Browser, url: string, folder: string): Promise<Timing> {
  const workbench = new Workbench(await browser.newPage({ viewport: { width: 1440, height: 900 } }));
  await workbench.open(url);
  await workbench.page.waitForLoadState("networkidle");
  await workbench.page.evaluate(WATCH);
  await workbench.startDrop(folder);
  const timing = await workbench.page.evaluate<Timing>("window.timing");
  await workbench.page.close();
  return timing;
}

export async function blues(browser: Browser, url: string, folders: string[]): Promise<void> {
  console.log("| Case | Files | MB | tree-sitter, ms | Drop to Blues, ms | Ratio | Longest stall, ms |\n|---|---|---|---|---|---|---|");
  for (const folder of folders) {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.(java|py)$/.test(name));
    const files = names.map((name) => [name, readFileSync(path.join(folder, name), "utf8")] as [string, string]);
    const parses: number[] = [];
    const drops: Timing[] = [];
    for (let run = 0; run < N_RUNS; run++) {
      parses.push(await timeParsing(browser, url, files));
      drops.push(await timeDrop(browser, url, folder));
    }
    const [parse, drop] = [median(parses), median(drops.map(({ ms }) => ms))];
    const megabytes = files.reduce((sum, [, text]) => sum + text.length, 0) / 1e6;
    const stall = Math.max(...drops.map(({ stall }) => stall));
    const cells = [files.length, megabytes.toFixed(1), parse.toFixed(0), drop.toFixed(0), (drop / parse).toFixed(1), stall.toFixed(0)];
    console.log(`| ${path.basename(folder)} | ${cells.join(" | ")} |`);
  }
}
