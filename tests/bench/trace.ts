// The Trace view: how long an answer takes to show, and how opening grows with a trace's length. And what recording costs.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";

import type { Browser } from "@playwright/test";

import { program } from "../support/program";
import { record, TraceView } from "../support/trace";
import { Workbench } from "../support/workbench";
import { median, row, table } from "./figures";
import { timeProgram, usage } from "./processes";

const N_ANSWERS = 3;

/** Every step bears on the failure, which is the worst case. */
export const ledger = (n: number) => `class Account:
    def __init__(self):
        self.balance = 0
    def post(self, amount):
        if amount % 7:
            self.balance += amount
def run(n):
    account = Account()
    for day in range(n):
        account.post(day * 3)
    return account.balance
assert run(${n}) == 0
`;

const WORKLOADS = {
  Arithmetic: "def run():\n    n = 0\n    for i in range(100_000):\n        n = (n + i) % 97\nrun()\n",
  "Methods and attributes": ledger(30_000).replace("== 0", ""),
  "A long list as an argument": "def at(xs, i):\n    return xs[i]\nxs = list(range(1000))\nfor i in range(30_000):\n    at(xs, i % 1000)\n",
};

/** The least that a tracer does: it is called for each line, and looks at the variables. */
const FLOOR = "import runpy, sys\ndef tracer(frame, event, argument):\n    frame.f_locals\n    return tracer\nsys.settrace(tracer)\nrunpy.run_path('main.py')\n";

/** Opens a trace and answers a few questions. An answer's time runs from the key to the frame that shows the result. */
async function debug(browser: Browser, url: string, file: string) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const [workbench, view] = [new Workbench(page), new TraceView(page)];
  await workbench.open(url);
  await page.waitForLoadState("networkidle");
  const start = await usage(browser);
  await workbench.startDrop(file);
  await view.ready(600_000);
  const opened = await usage(browser);
  await workbench.stored();
  const nSteps = Number(/has ([\d,]+)/.exec((await page.locator(".trace-failure .hint").textContent()) ?? "")?.[1]?.replaceAll(",", ""));
  const [wall, worker]: [number[], number[]] = [[], []];
  while (wall.length < N_ANSWERS && (await view.title.textContent())?.startsWith("Question")) {
    await view.judge(() => wall.length % 2 === 0);
    const before = await usage(browser);
    wall.push(
      await page.evaluate(async (nAnswers) => {
        const start = performance.now();
        dispatchEvent(new KeyboardEvent("keydown", { key: "n" }));
        do await new Promise(requestAnimationFrame);
        while (document.querySelectorAll(".rounds > li").length === nAnswers);
        return performance.now() - start;
      }, wall.length),
    );
    worker.push((await usage(browser)).workerMs - before.workerMs);
  }
  await page.close();
  return { nSteps, openMs: opened.workerMs - start.workerMs, megabytes: opened.peakMegabytes, wall, worker };
}

/** `answers FOLDER...`: each folder is a set of bugs, with a `buggy.trace` for each somewhere below it. */
export async function answers(browser: Browser, url: string, folders: string[]): Promise<void> {
  table("Bugs", "Traces", "Most steps", "Answers", "Median, ms", "Slowest, ms", "Within 0.1 s", "Slowest in the worker, CPU ms");
  for (const folder of folders) {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((it) => path.basename(it) === "buggy.trace");
    const runs = [];
    for (const name of names) runs.push(await debug(browser, url, path.join(folder, name)));
    const [wall, worker] = [runs.flatMap((it) => it.wall), runs.flatMap((it) => it.worker)];
    const [mostSteps, nQuick] = [Math.max(...runs.map((it) => it.nSteps)), wall.filter((it) => it <= 100).length];
    row(path.basename(folder), runs.length, mostSteps, wall.length, median(wall), Math.max(...wall), nQuick, Math.max(...worker));
  }
}

/** `trace SCRATCH`. All times are CPU time. */
export async function trace(browser: Browser, url: string, [scratch = ""]: string[]): Promise<void> {
  const own = mkdtempSync(path.join(scratch, "faultlens-trace-"));
  try {
    table("Program", "Python, ms", "Under `sys.settrace`, ms", "Recorded, ms");
    const python = spawnSync("python3", ["-c", "import sys; print(sys.executable, end='')"], { encoding: "utf8" }).stdout;
    for (const [name, script] of Object.entries({ Nothing: "n = 1\n", ...WORKLOADS })) {
      writeFileSync(path.join(own, "main.py"), script);
      const commands = [[python, "main.py"], [python, "-c", FLOOR], [program, "trace", "--", python, "main.py"]];
      row(name, ...commands.map((words) => median([1, 2, 3].map(() => timeProgram(words, { cwd: own }).cpuMs))));
    }

    table("Steps", "File, kB", "zlib inflates, ms", "The worker opens, ms", "The tab's peak, MB", "An answer, ms");
    for (const nDays of [24_000, 48_000, 96_000, 192_000]) {
      const file = record(own, ledger(nDays));
      const before = process.cpuUsage();
      gunzipSync(readFileSync(file));
      const { user, system } = process.cpuUsage(before);
      const { nSteps, openMs, megabytes, worker } = await debug(browser, url, file);
      row(nSteps, statSync(file).size / 1000, (user + system) / 1000, openMs, megabytes, median(worker));
    }
  } finally {
    rmSync(own, { recursive: true });
  }
}
