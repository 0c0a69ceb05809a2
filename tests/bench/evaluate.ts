// Packs cases into one archive, drops it on Evaluate, and watches the page's own thread until the results show.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import { expect, type Browser } from "@playwright/test";

import { Evaluate, zipCases } from "../support/evaluate";
import { run } from "../support/program";
import { Workbench } from "../support/workbench";
import { watchTasks } from "./timing";

const HOUR_MS = 3_600_000;

function timed<T>(work: () => T): [T, number] {
  const start = performance.now();
  return [work(), (performance.now() - start) / 1000];
}

export async function evaluate(browser: Browser, url: string, folders: string[]): Promise<void> {
  const scratch = mkdtempSync(path.join(tmpdir(), "faultlens-"));
  try {
    const [archive, bytes] = [path.join(scratch, "cases.zip"), zipCases(folders)];
    writeFileSync(archive, bytes);
    const [native, nativeSeconds] = timed(() => run("evaluate", archive, "--table", "cases", "--format", "csv"));

    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const [workbench, view] = [new Workbench(page), new Evaluate(page)];
    await workbench.open(url);
    await view.open();
    const longestTask = await watchTasks(page);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const start = performance.now();
    await workbench.startDrop(archive);
    await page.getByRole("heading", { name: "cases.zip" }).or(view.problems).waitFor({ timeout: HOUR_MS });
    await expect(view.tally.first()).toHaveText(`${folders.length} in all`);
    const seconds = (performance.now() - start) / 1000;
    const { metrics } = await devtools.send("Performance.getMetrics");
    const threadSeconds = metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN;
    await view.goTo("Cases");
    const saved = await workbench.save(view.saver(/^Cases$/, "CSV"));
    expect(saved.bytes.toString()).toBe(native);

    const longest = Math.round(await longestTask()) || "under 50";
    const times = [nativeSeconds, seconds, seconds / nativeSeconds, threadSeconds].map((value) => value.toFixed(1));
    console.log("| Cases | Archive, MB | Command line, s | Page, s | Ratio | Page's thread, CPU s | Longest task, ms |\n|---|---|---|---|---|---|---|");
    console.log(`| ${[folders.length, (bytes.length / 1e6).toFixed(0), ...times, longest].join(" | ")} |`);
    console.log("Every case's ranks equal the command line's.");
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
