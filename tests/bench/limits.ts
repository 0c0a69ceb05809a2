// Inputs past each limit on coverage and outcomes. The program must refuse them under a cap on memory and time, and the
// page must show the same message.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";

import { type Browser, expect } from "@playwright/test";

import { program } from "../support/program";
import { Workbench } from "../support/workbench";
import { usage } from "./processes";

const CAP = ["--data=1000000000", "--cpu=10"];

const repeat = (n: number, line: (idx: number) => string) => Array.from({ length: n }, (_, idx) => line(idx)).join("");

/** A file's name, its start, the size to which zeros fill it up, and the refusal. */
const INPUTS: [string, () => string | Buffer, number | null, string][] = [
  ["matrix.txt", () => `${"0 ".repeat(100_000)}+\n`, 18e9, "8,589,934,592 cells"],
  ["wide.tcm", () => `#tests\n${"t PASSED\n".repeat(100_000)}#uuts\n${repeat(100_000, (idx) => `a.c:${idx + 1}\n`)}`, null, "8,589,934,592 cells"],
  ["blocks.out", () => `mode: set\n${repeat(1000, (idx) => `f${idx}.go:1.1,99999.1 1 1\n`)}`, null, "5,000,000 lines"],
  ["tests.info", () => repeat(2_000_001, (idx) => `TN:${idx}\n`), null, "2,000,000 tests"],
  ["line.info.gz", () => Buffer.concat([gzipSync("TN:a\nSF:"), ...Array<Buffer>(5000).fill(gzipSync("a".repeat(1e6)))]), null, "limit of 50 MB"],
  ["coverage-final.json", () => `{"a.js": {"statementMap": {`, 600e6, "500 MB"],
  ["junit.xml", () => "<testsuite>".repeat(1e6), null, "256 levels"],
];

export async function limits(browser: Browser, url: string, [scratch = ""]: string[]): Promise<void> {
  console.log("| File | Past the limit of | Program, ms | Page, ms | Tab's peak, MB |\n|---|---|---|---|---|");
  const folder = mkdtempSync(path.join(scratch, "faultlens-limits-"));
  try {
    for (const [name, start, size, refusal] of INPUTS) {
      const file = path.join(folder, name);
      writeFileSync(file, start());
      if (size) truncateSync(file, size);
      let begin = performance.now();
      const { status, stderr } = spawnSync("prlimit", [...CAP, program, "locate", file], { encoding: "utf8" });
      const programMs = performance.now() - begin;
      expect([status, stderr]).toEqual([1, expect.stringContaining(refusal)]);

      const workbench = new Workbench(await browser.newPage());
      await workbench.open(url);
      begin = performance.now();
      await workbench.startDrop(file);
      await workbench.page.getByText(refusal).waitFor();
      const cells = [programMs, performance.now() - begin, (await usage(browser)).peakMegabytes];
      console.log(`| ${name} | ${refusal} | ${cells.map((cell) => cell.toFixed(0)).join(" | ")} |`);
      await workbench.page.close();
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
