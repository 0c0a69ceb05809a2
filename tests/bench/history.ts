// A method's whole timeline in a new tab, beside `faultlens history` in a new process.

import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import { type Browser, expect } from "@playwright/test";

import { run } from "../support/program";
import { Workbench } from "../support/workbench";
import { median } from "./figures";
import { usage } from "./processes";

const N_METHODS = 5;
const N_RUNS = 3;
const READING_MS = 2000;
const STARTS = ["cold", "read ahead", "another line"] as const;

type Start = (typeof STARTS)[number];

interface Method { startCommitId: string; filePath: string; functionName: string; functionStartLine: number }

/** The CPU time of this process's children that have ended. */
function childrenMs(): number {
  const [user = 0, system = 0] = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ").slice(13, 15).map(Number) ?? [];
  return 10 * (user + system);
}

interface Cost { ms: number; cpuMs: number }

/** From the click until the timeline is whole, with the worker's CPU time. */
async function timeClick(browser: Browser, workbench: Workbench): Promise<Cost> {
  const before = await usage(browser);
  const ms = await workbench.button("History").evaluate((button: HTMLElement) => new Promise<number>((resolve) => {
    const start = performance.now();
    new MutationObserver(() => {
      if (document.querySelector(".history-end")?.textContent) resolve(performance.now() - start);
    }).observe(document.body, { childList: true, subtree: true });
    button.click();
  }));
  return { ms, cpuMs: (await usage(browser)).workerMs - before.workerMs };
}

/** Waits until the worker has had time to read ahead, and has come to rest. */
async function rest(browser: Browser, workbench: Workbench): Promise<void> {
  await workbench.page.waitForTimeout(READING_MS);
  for (let before = -Infinity, now = 0; (now = (await usage(browser)).workerMs) - before > 1; before = now) await workbench.page.waitForTimeout(READING_MS / 4);
}

/**
 * The first timeline of a new tab, and the tab's peak memory. "cold": nothing of the repository has been read or listed.
 * "read ahead": the line has been selected for a while. "another line": one in another file has, and then this one is asked for at once.
 */
async function timePage(browser: Browser, url: string, folder: string, commits: string[], start: Start): Promise<[Cost, number]> {
  const workbench = new Workbench(await browser.newPage({ viewport: { width: 1440, height: 900 } }));
  // However slow the machine is, the page's wait for a quiet second then never ends.
  const holdTimers = () => workbench.page.evaluate("{ const set = setTimeout; window.setTimeout = (run, ms) => ms >= 1000 ? 0 : set(run, ms); }");
  await workbench.open(url);
  if (start === "cold") await holdTimers();
  await workbench.drop(folder);
  await workbench.selectedRow.waitFor();
  await workbench.stored();
  if (start !== "cold") await rest(browser, workbench);
  if (start === "another line") {
    await holdTimers();
    await workbench.page.locator(".suspect").last().click();
    await expect(workbench.page.locator(".suspect").last()).toHaveAttribute("aria-selected", "true");
  }
  const cost = await timeClick(browser, workbench);
  const { peakMegabytes } = await usage(browser);
  await expect(workbench.page.locator(".history-end")).toContainText("whole history");
  const shown = await workbench.page.locator(".byline code").evaluateAll((all) => all.map((code) => code.getAttribute("title")));
  expect(commits).toEqual(expect.arrayContaining(shown));
  await workbench.page.close();
  return [cost, peakMegabytes];
}

function timeProgram(track: () => void): Cost {
  const [start, cpu] = [performance.now(), childrenMs()];
  for (let n = 0; n < N_RUNS; n++) track();
  return { ms: (performance.now() - start) / N_RUNS, cpuMs: (childrenMs() - cpu) / N_RUNS };
}

/** `oracle` is CodeTracker's methods, one JSON object a line. Those that a bare repository has are spread over. */
export async function history(browser: Browser, url: string, [scratch = "", oracle = "", ...repositories]: string[]): Promise<void> {
  const all = readFileSync(oracle, "utf8").trim().split("\n").map((line) => JSON.parse(line) as Method);
  const ratios = STARTS.map((): Cost[] => []);
  console.log("| Method | Start | Program, ms | its CPU | Page, ms | its worker's CPU | Tab's peak, MB | Ratio of waits | of CPU |\n|---|---|---|---|---|---|---|---|---|");
  for (const repository of repositories) {
    const own = all.filter((it) => spawnSync("git", ["-C", repository, "cat-file", "-e", it.startCommitId]).status === 0);
    const top = mkdtempSync(path.join(scratch, "faultlens-history-"));
    try {
      cpSync(path.join(repository, "objects"), path.join(top, ".git/objects"), { recursive: true });
      for (const method of own.filter((_, idx) => idx % Math.ceil(own.length / N_METHODS) === 0)) {
        const { startCommitId: commit, filePath: file, functionStartLine: line } = method;
        const other = own.find((it) => it.startCommitId === commit && path.dirname(it.filePath) !== path.dirname(file));
        if (!other) throw new Error(`${repository} has no method in another folder than ${file}`);
        for (const { filePath } of [method, other]) {
          mkdirSync(path.dirname(path.join(top, filePath)), { recursive: true });
          writeFileSync(path.join(top, filePath), execFileSync("git", ["-C", repository, "show", `${commit}:${filePath}`]));
        }
        writeFileSync(path.join(top, ".git/HEAD"), commit);
        const track = () => run("history", top, "--file", file, "--line", String(line), "--kind", "method", "--format", "json");
        const commits = [...track().matchAll(/[0-9a-f]{40}/g)].map(([id]) => id);
        const program = timeProgram(track);
        for (const [idx, start] of STARTS.entries()) {
          const ranked = (start === "another line" ? [other, method] : [method, other]).map((it, rank) => `${it.filePath},${it.functionStartLine},${2 - rank}\n`);
          writeFileSync(path.join(top, "ranking.csv"), `file,line,score\n${ranked.join("")}`);
          const [page, peak] = await timePage(browser, url, top, commits, start);
          const ratio = { ms: page.ms / program.ms, cpuMs: page.cpuMs / program.cpuMs };
          ratios[idx]?.push(ratio);
          const figures = [program.ms, program.cpuMs, page.ms, page.cpuMs, peak].map((it) => it.toFixed(0));
          console.log(`| ${[method.functionName, start, ...figures, ratio.ms.toFixed(1), ratio.cpuMs.toFixed(1)].join(" | ")} |`);
        }
        for (const { filePath } of [method, other]) rmSync(path.join(top, filePath));
      }
    } finally {
      rmSync(top, { recursive: true });
    }
  }
  for (const [idx, each] of ratios.entries()) {
    const middle = (key: keyof Cost) => median(each.map((it) => it[key])).toFixed(1);
    console.log(`Median ratios of ${each.length}, ${STARTS[idx]}: ${middle("ms")} in waiting, ${middle("cpuMs")} in CPU time`);
  }
}
