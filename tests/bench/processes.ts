// What Chromium's processes have used. Memory is read from /proc, so this needs Linux.

import { existsSync, readdirSync, readFileSync } from "node:fs";

import type { Browser } from "@playwright/test";

export interface Usage {
  /** Of all the browser's processes so far. */
  cpuMs: number;
  /** Of the workers that are running. */
  workerMs: number;
  /** The most that any one tab's process, which holds its workers too, has ever had in memory. */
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
  const threads = tabs.flatMap((id) => readdirSync(`/proc/${id}/task`).map((thread) => `/proc/${id}/task/${thread}`));
  // A thread may end between the listing and the reading.
  const read = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : "");
  const workers = threads.filter((thread) => read(`${thread}/comm`).startsWith("DedicatedWorker"));
  return {
    workerMs: workers.reduce((sum, thread) => sum + parseInt(read(`${thread}/schedstat`)) / 1e6, 0),
    cpuMs: 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
    peakMegabytes: Math.max(...tabs.map(peakMegabytes)),
  };
}
