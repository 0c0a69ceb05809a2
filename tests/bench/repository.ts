// A large repository ranked from a report: time and memory at its full size and at a tenth, on the page and the command line.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import { type Browser, expect } from "@playwright/test";

import { locate, program } from "../support/program";
import { Workbench } from "../support/workbench";
import { timeProgram, usage } from "./processes";

const SIZES = [2_000, 20_000];
const FILES_A_FOLDER = 25;
const FUNCTIONS_A_FILE = 12;
const N_WORDS = 30_000;

/** A file around its functions, and a function around its statements. */
type Shape = [extension: string, file: (name: string, body: string) => string, fn: (name: string, lines: string[]) => string];

const braces = (head: string, lines: string[]) => `  // ${lines[0]?.replace(/\W+/g, " ")}\n  ${head} {\n    ${lines.join(";\n    ")};\n  }\n`;
const SHAPES: Shape[] = [
  ["java", (name, body) => `class ${name} {\n${body}}\n`, (name, lines) => braces(`int ${name}(int value)`, lines)],
  ["ts", (name, body) => `export class ${name} {\n${body}}\n`, (name, lines) => braces(`${name}(value: number)`, lines)],
  ["cpp", (name, body) => `struct ${name} {\n${body}};\n`, (name, lines) => braces(`int ${name}(int value)`, lines)],
  ["go", (_, body) => `package made\n${body}`, (name, lines) => braces(`func ${name}(value int) int`, lines)],
  ["py", (name, body) => `class ${name}:\n${body}`, (name, lines) => `  def ${name}(self, value):\n    ${lines.join("\n    ")}\n`],
];

/** Writes files that all differ, with a few common words and many rare ones. Returns their bytes, and the faulty file. */
function writeRepository(folder: string, nFiles: number): [number, string] {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const syllable = (n: number) => "bdfgklmnprtvz".charAt(n % 13) + "aiou".charAt(Math.floor(n / 13) % 4);
  const word = (n = Math.floor(N_WORDS ** random())) => [n, n / 52, n / 2704].map((part) => syllable(Math.floor(part))).join("");
  const name = () => word() + word().replace(/^./, (first) => first.toUpperCase());
  const statements = () => [...Array.from({ length: 5 }, () => `value = ${name()}(value, ${name()}.${word()} + 1)`), "return value"];
  let [nBytes, faulty] = [0, ""];
  for (let idx = 0; idx < nFiles; idx += SHAPES.length) {
    for (const [offset, [extension, file, fn]] of SHAPES.entries()) {
      const inner = `part${Math.floor(idx / 500)}/unit${Math.floor(idx / FILES_A_FOLDER)}/file${idx + offset}.${extension}`;
      let body = Array.from({ length: FUNCTIONS_A_FILE }, () => fn(name(), statements())).join("\n");
      if (idx + offset === nFiles / 2) {
        body += fn("refundSurcharge", ["value = roundRefund(value, surcharge)", "return value"]);
        faulty = inner;
      }
      mkdirSync(path.dirname(path.join(folder, inner)), { recursive: true });
      writeFileSync(path.join(folder, inner), file(name(), body));
      nBytes += body.length;
    }
  }
  const others = Array.from({ length: 40 }, () => word()).join(" ");
  writeFileSync(path.join(folder, "report.md"), `A refund rounds the surcharge\n\nThe refund loses its surcharge. ${others}`);
  return [nBytes, faulty];
}

/** Seconds, CPU seconds and peak memory, from the drop until all work is done. The ranks must be the command line's. */
async function timePage(browser: Browser, url: string, folder: string, expected: string[]): Promise<number[]> {
  const workbench = new Workbench(await browser.newPage({ viewport: { width: 1440, height: 900 } }));
  await workbench.open(url);
  await workbench.page.waitForLoadState("networkidle");
  const [before, start] = [await usage(browser), performance.now()];
  await workbench.startDrop(folder);
  await workbench.page.locator(".app[data-busy=false] .suspect").first().waitFor({ timeout: 900_000 });
  const [seconds, after] = [(performance.now() - start) / 1000, await usage(browser)];
  await workbench.expectRanking(expected);
  await workbench.page.close();
  return [seconds, (after.cpuMs - before.cpuMs) / 1000, after.peakMegabytes];
}

export async function repository(browser: Browser, url: string, [scratch = ""]: string[]): Promise<void> {
  console.log("| Files | MB | Where | Time, s | CPU, s | Peak memory, MB |\n|---|---|---|---|---|---|");
  for (const nFiles of SIZES) {
    const folder = mkdtempSync(path.join(scratch, "faultlens-repository-"));
    try {
      const [nBytes, faulty] = writeRepository(folder, nFiles);
      const expected = locate(folder, "--top", "25");
      expect(expected[0]).toContain(faulty);
      const { ms, cpuMs, megabytes } = timeProgram([program, "locate", folder]);
      const places = { "Command line": [ms / 1000, cpuMs / 1000, megabytes], Page: await timePage(browser, url, folder, expected) };
      for (const [place, figures] of Object.entries(places)) {
        const cells = figures.map((figure, idx) => figure.toFixed(idx < 2 ? 1 : 0));
        console.log(`| ${nFiles} | ${(nBytes / 1e6).toFixed(0)} | ${place} | ${cells.join(" | ")} |`);
      }
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
}
