// What Chromium's processes have used. Memory is read from /proc, so this needs Linux.

import { existsSync, readdirSync, readFileSync } from "node:fs";

import type { Browser } from "@playwright/test";

export interface Usage {
  /** Of all the browser's processes so far. */
  cpuMs: number;
  /** Of the newest tab's workers. */
  workerMs: number;
  /** The most that the newest tab with a worker has ever had in memory. A closed tab's process may linger. */
  peakMegabytes: number;
}

/** The most that a process has ever had in memory. */
export function peakMegabytes(id: number): number {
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
