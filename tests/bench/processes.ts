// What a program or Chromium's processes have used. This needs Linux and GNU time.

import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";

import type { Browser } from "@playwright/test";

export interface Cost {
  ms: number;
  cpuMs: number;
  megabytes: number;
}

/** Runs a command, which must end with this exit code. */
export function timeProgram(words: string[], { cwd = ".", status = 0 } = {}): Cost {
  const script = 'TIMEFORMAT="%3R %3U %3S"; time env time --quiet --format %M "$@" >/dev/null';
  const ended = spawnSync("bash", ["-c", script, "bash", ...words], { cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  if (ended.status !== status) throw new Error(`${words.join(" ")}: ${ended.stderr}`);
  const [kilobytes = NaN, seconds = NaN, user = NaN, system = NaN] = ended.stderr.trim().split(/\s+/).slice(-4).map(Number);
  return { ms: 1000 * seconds, cpuMs: 1000 * (user + system), megabytes: kilobytes * 1024e-6 };
}

export interface Usage {
  /** Of all the browser's processes so far. */
  cpuMs: number;
  /** Of the newest tab's workers. */
  workerMs: number;
  /** The most that the newest tab with a worker has ever had in memory. A closed tab's process may linger. */
  peakMegabytes: number;
}

/** The most that a process has ever had in memory. */
function peakMegabytes(id: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) * 1024e-6;
}

export async function usage(browser: Browser): Promise<Usage> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const tabs = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  // A thread may end between the listing and the reading.
  const read = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : "");
  const threadsOf = (id: number) => (existsSync(`/proc/${id}`) ? readdirSync(`/proc/${id}/task`) : []).map((it) => `/proc/${id}/task/${it}`);
  const workersOf = (id: number) => threadsOf(id).filter((thread) => read(`${thread}/comm`).startsWith("DedicatedWorker"));
  const startOf = (id: number) => Number(read(`/proc/${id}/stat`).split(") ")[1]?.split(" ")[19]);
  const [newest] = tabs.filter((id) => workersOf(id).length > 0).toSorted((a, b) => startOf(b) - startOf(a));
  const workers = newest ? workersOf(newest) : [];
  return {
    workerMs: workers.reduce((sum, thread) => sum + parseInt(read(`${thread}/schedstat`)) / 1e6, 0),
    cpuMs: 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
    peakMegabytes: newest ? peakMegabytes(newest) : NaN,
  };
}
