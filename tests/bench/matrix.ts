// A huge GZoltar matrix: the time and memory to load it, against merely reading it, and the time to rank again.

import { rmSync, statSync } from "node:fs";
import path from "node:path";

import type { Browser } from "@playwright/test";

import { type Made, writeMatrix } from "../support/matrix";
import { Workbench } from "../support/workbench";
import { median } from "./figures";
import { usage } from "./processes";
import { timeUntil } from "./timing";

const SIZES = [
  [1_000, 100_000],
  [10_000, 10_000],
  [10_000, 100_000],
] as const;

/** A worker that reads a file in slices and looks at none of it. */
const READ = `new Promise((resolve) => {
  const code = \`onmessage = ({ data: file }) => {
    const start = performance.now();
    for (let at = 0; at < file.size; at += 1 << 22) new FileReaderSync().readAsArrayBuffer(file.slice(at, at + (1 << 22)));
    postMessage(performance.now() - start);
  }\`;
  const worker = new Worker(URL.createObjectURL(new Blob([code])));
  worker.onmessage = ({ data }) => resolve(data);
  worker.postMessage(document.querySelector("input").files[0]);
})`;

async function withCpu(browser: Browser, work: () => Promise<number>): Promise<[number, number]> {
  const before = await usage(browser);
  const ms = await work();
  return [ms, (await usage(browser)).cpuMs - before.cpuMs];
}

async function timeReading(browser: Browser, file: string): Promise<[number, number]> {
  const page = await browser.newPage();
  await page.setContent("<input type=file>");
  await page.setInputFiles("input", file);
  const timing = await withCpu(browser, () => page.evaluate<number>(READ));
  await page.close();
  return timing;
}

async function timePage(browser: Browser, url: string, { report, source }: Made): Promise<number[]> {
  const workbench = new Workbench(await browser.newPage({ viewport: { width: 1440, height: 900 } }));
  const { page } = workbench;
  await workbench.open(url);
  await page.waitForLoadState("networkidle");
  const load = await withCpu(browser, () => timeUntil(page, "drop", `document.querySelector(".suspect")`, () => workbench.startDrop(report)));
  await workbench.idle();
  const { peakMegabytes } = await usage(browser);

  await workbench.drop(source);
  await workbench.rankBy("ochiai");
  await workbench.button("Tests").click();
  const [unticks, switches, reranks]: [number[], number[], number[]] = [[], [], []];
  for (const [idx, formula] of ["tarantula", "dstar", "ochiai"].entries()) {
    const isCounted = `document.querySelector("[aria-label^=Why]")?.textContent.includes("of ${4 - idx} failing")`;
    const before = await usage(browser);
    unticks.push(await timeUntil(page, "change", isCounted, () => page.getByLabel(new RegExp(`#test${idx}$`)).uncheck()));
    await workbench.idle();
    reranks.push((await usage(browser)).workerMs - before.workerMs);
    switches.push(await timeUntil(page, "change", `document.querySelector(".suspects[data-method=${formula}]")`, () => workbench.rankBy(formula)));
  }
  await page.close();
  return [...load, peakMegabytes, median(unticks), median(reranks), median(switches)];
}

export async function matrix(browser: Browser, url: string, [scratch = "", nRuns = "3"]: string[]): Promise<void> {
  const heads = ["Tests × lines", "MB of text", "Reading, ms", "Loading, ms", "Ratio", "Ratio of CPU time", "Tab's peak, MB", "Untick, ms", "Worker's CPU for every method, ms", "Switch, ms"];
  console.log(`| ${heads.join(" | ")} |\n|${"---|".repeat(heads.length)}`);
  for (const [nTests, nLines] of SIZES) {
    const folder = path.join(scratch, "faultlens-matrix");
    try {
      const made = writeMatrix(folder, nTests, nLines);
      const [file, runs]: [string, number[][]] = [path.join(made.report, "matrix.txt"), []];
      for (let run = 0; run < Number(nRuns); run++) runs.push([...(await timeReading(browser, file)), ...(await timePage(browser, url, made))]);
      const at = (idx: number) => median(runs.map((run) => run[idx] ?? NaN));
      const ratios = [at(2) / at(0), at(3) / at(1)].map((ratio) => ratio.toFixed(1));
      const whole = (...values: number[]) => values.map((value) => value.toFixed(0));
      const cells = [...whole(statSync(file).size / 1e6, at(0), at(2)), ...ratios, ...whole(at(4), at(5), at(6), at(7))];
      console.log(`| ${nTests} × ${nLines} | ${cells.join(" | ")} |`);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }
}
