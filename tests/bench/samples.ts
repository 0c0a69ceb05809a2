// Checks a folder of what real tools wrote, on the command line and on the page.
//
// Each folder in it is a project. The check tries each of the project's recordings, which is a file of coverage or a
// folder of per-test files, with each of its outcome files. The counts must be those of the nearest `expected.csv`, and
// the scores those of an `ochiai.ranking.csv`. What lies in `whole-suite` must be refused for having no per-test data.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";

import { type Browser, expect } from "@playwright/test";

import { program } from "../support/program";
import { Workbench } from "../support/workbench";

const SOURCE = /\.(c|go|java|js|py|rs)$/;
const OUTCOMES = /(^|\/)(junit\.xml|TEST-.*\.xml|mocha\.json|go-test\.json|outcomes\.csv|expected-tests\.csv)$/;
const NOT_A_SAMPLE = /(^|\/)(expected\.csv|run\.sh|provenance\.json|package\.json|build\.xml|go\.mod|\.?coveragerc|.*\.toml)$/;
const FLAGS = ["--method", "ochiai", "--format", "json", "--include-test-code"];

interface Row {
  file: string;
  line: number;
  score: number;
  reasons: { details: { counts?: Record<string, number> }[] }[];
}

function groupBy(items: string[], keyOf: (item: string) => string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** A project's files by recording: those that differ only in a test's name are one. */
function recordings(files: string[]): string[][] {
  const recordingOf = (file: string) => {
    const [folder, name] = [path.dirname(file), path.basename(file)];
    if (name.endsWith(".gz")) return folder;
    if (folder.includes(" ")) return path.join(path.dirname(folder), name);
    return /(per-test|cobertura|gcov|show)$/.test(folder) ? folder + path.extname(name) : file;
  };
  return [...groupBy(files, recordingOf).values()];
}

function checkCounts(rows: Row[], expectedFile: string): void {
  const countsOf = (row: Row) => Object.entries(row.reasons.flatMap(({ details }) => details).find(({ counts }) => counts)?.counts ?? {});
  const order = ["n_failed_covering", "n_passed_covering", "n_failed_missing", "n_passed_missing"];
  const found = rows.map((row) => [row.file, row.line, ...order.map((key) => new Map(countsOf(row)).get(key))].join(","));
  const expected = readFileSync(expectedFile, "utf8").trim().split(/\r?\n/).slice(1);
  // coverage.py's database lacks the lines that never ran, and has the docstring. No test ran either.
  const run = (lines: string[]) => lines.filter((line) => !/\.py,\d+,0,0,/.test(line)).toSorted();
  expect(run(found)).toEqual(run(expected));
}

/** GZoltar scores elements, and a line with several has a score of its own here. */
function checkScores(rows: Row[], rankingFile: string): void {
  const scores = new Map(rows.map(({ file, line, score }) => [`${file}:${line}`, score]));
  const elements = gunzipSync(readFileSync(rankingFile)).toString().trim().split("\n").slice(1);
  const placeOf = (element: string) => element.replace(/^([^$]*)\$([^$#]+).*:(\d+);.*/s, (_, folder: string, name: string, line: string) => `${path.join(folder.replaceAll(".", "/"), name)}.java:${line}`);
  for (const [place, [only, ...others]] of groupBy(elements, placeOf)) {
    if (others.length === 0) expect(scores.get(place), place).toBeCloseTo(Number(only?.split(";").at(-1)), 12);
  }
}

/** Returns what was checked. */
async function check(workbench: Workbench, folder: string, project: string, first: string): Promise<string> {
  const { status, stdout, stderr } = spawnSync(program, ["locate", folder, ...FLAGS], { encoding: "utf8", maxBuffer: 1 << 30 });
  await workbench.drop(folder);
  const refusal = first.startsWith("whole-suite") || first.includes("/whole-suite/") ? "has no per-test data" : first.startsWith("show/") ? "llvm-cov export -format=lcov" : null;
  if (refusal) {
    expect([status, stderr]).toEqual([1, expect.stringContaining(refusal)]);
    if (!(await workbench.page.locator("main.review").isVisible())) await workbench.button(/^Inputs/).click();
    await expect(workbench.page.locator("main.review")).toContainText(refusal);
    return `“${refusal}”`;
  }
  expect(status, stderr).toBe(0);
  const rows = (JSON.parse(stdout) as { suspects: Row[] }).suspects;
  await workbench.button("Settings").click();
  await workbench.page.getByLabel(/test code/i).check();
  await workbench.page.keyboard.press("Escape");
  await workbench.idle();
  await workbench.rankBy("ochiai");
  await workbench.button("Export").click();
  const [download] = await Promise.all([workbench.page.waitForEvent("download"), workbench.button(/^JSON/).click()]);
  const gist = (all: Row[]) => all.map(({ file, line, score, reasons }) => [file, line, score, reasons.find(({ details }) => details.some(({ counts }) => counts))]);
  expect(gist((JSON.parse(readFileSync(await download.path(), "utf8")) as { suspects: Row[] }).suspects)).toEqual(gist(rows));

  const expected = [first.split("/")[0] ?? "", ""].map((inner) => path.join(project, inner, "expected.csv")).find(existsSync);
  const ranking = path.join(project, "ochiai.ranking.csv.gz");
  if (expected) {
    expect(stderr).not.toMatch(/^(warning|error)/m);
    checkCounts(rows, expected);
    return "expected.csv";
  }
  if (existsSync(ranking)) checkScores(rows, ranking);
  return existsSync(ranking) ? "GZoltar's scores" : `ranks ${rows.length} lines`;
}

export async function samples(browser: Browser, url: string, [root = "", only = ""]: string[]): Promise<void> {
  let [nChecked, nWrong] = [0, 0];
  for (const name of readdirSync(root).filter((name) => name.includes(only)).toSorted()) {
    const project = path.join(root, name);
    const entries = readdirSync(project, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const files = entries.map((entry) => path.relative(project, path.join(entry.parentPath, entry.name))).toSorted();
    const [source, outcomes] = [SOURCE, OUTCOMES].map((kind) => files.filter((file) => kind.test(file))) as [string[], string[]];
    for (const recording of recordings(files.filter((file) => ![SOURCE, OUTCOMES, NOT_A_SAMPLE].some((kind) => kind.test(file))))) {
      for (const outcome of outcomes.length > 0 ? outcomes.map((file) => [file]) : [[]]) {
        const folder = mkdtempSync(path.join(tmpdir(), "faultlens-sample-"));
        for (const file of [...source, ...recording, ...outcome]) cpSync(path.join(project, file), path.join(folder, file));
        const workbench = new Workbench(await browser.newPage({ viewport: { width: 1440, height: 900 } }));
        await workbench.open(url);
        const result = await check(workbench, folder, project, recording[0] ?? "").catch((error: unknown) => (nWrong++, `WRONG: ${String(error)}`));
        console.log(`${name}: ${[recording[0], ...outcome].join(" + ")}: ${result}`);
        nChecked++;
        await workbench.page.close();
        rmSync(folder, { recursive: true });
      }
    }
  }
  console.log(`${nChecked - nWrong} of ${nChecked} are right.`);
  if (nWrong > 0 || nChecked === 0) process.exitCode = 1;
}
