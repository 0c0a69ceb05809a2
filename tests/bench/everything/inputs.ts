// The inputs that are made for a run: in a scratch folder, and only when a feature asks for them.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

import { zipCases } from "../../support/evaluate";
import { writeMatrix } from "../../support/matrix";
import { run } from "../../support/program";
import { record } from "../../support/trace";
import { probe } from "../probe";
import { ledger } from "../trace";

export type Size = "small" | "large";

/** By method. Some try every order, or every pair. */
type Items = Record<string, number>;

const SIZES = {
  small: { sourceBytes: 30_000, run: [20, 200, 100], nItems: { brute: 6, others: 100 } as Items, nLists: 3, nCases: 2, nDays: 200 },
  large: { sourceBytes: 4_000_000, run: [100, 20_000, 100_000], nItems: { brute: 10, copeland: 5000, mc4: 5000, others: 100_000 } as Items, nLists: 10, nCases: 30, nDays: 96_000 },
};

const REPORT = "Reading an empty buffer returns the wrong length\n\nWhen the input ends early, the parser reports an index past the end of the string.\n";

export class Inputs {
  readonly size: (typeof SIZES)[Size];
  /** A real project with its `.git`, coverage, report and known fault. */
  readonly case: string;
  /** An app's source, screens and report. */
  readonly app: string;

  constructor(
    private readonly name: Size,
    private readonly given: string,
    private readonly scratch: string,
  ) {
    this.size = SIZES[name];
    this.case = path.join(given, name);
    this.app = path.join(given, `${name}-app`);
  }

  /** A path in the scratch folder, which `write` fills the first time. */
  made(name: string, write?: (place: string) => void): string {
    const place = path.join(this.scratch, this.name, name);
    mkdirSync(path.dirname(place), { recursive: true });
    if (!existsSync(place)) write?.(place);
    return place;
  }

  /** The given projects' files of one language, in order of path and up to a size, with a report. */
  source(extension: string): string {
    return this.made(`source-${extension}`, (folder) => {
      const projects = path.join(this.given, "projects");
      const names = readdirSync(projects, { recursive: true, encoding: "utf8" }).filter((it) => it.endsWith(`.${extension}`) && !/test|spec|\.min\./i.test(it));
      let nLeft = this.size.sourceBytes;
      for (const name of names.toSorted()) {
        const stats = statSync(path.join(projects, name));
        if (!stats.isFile() || stats.size > nLeft) continue;
        nLeft -= stats.size;
        mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
        copyFileSync(path.join(projects, name), path.join(folder, name));
      }
      writeFileSync(path.join(folder, "report.md"), REPORT);
    });
  }

  run(format: string): string {
    return path.join(this.made("runs", (folder) => execFileSync(probe("runs"), [folder, ...this.size.run.map(String)])), format);
  }

  gzoltar(): string {
    const [nTests = 0, nLines = 0] = this.size.run;
    return this.made("gzoltar", (folder) => writeMatrix(folder, nTests, nLines));
  }

  archive(name: "case.zip" | "case.tar.gz"): string {
    return this.made(name, (file) => {
      if (name === "case.zip") writeFileSync(file, zipCases([this.source("java")]));
      else execFileSync("tar", ["-czf", file, "-C", this.source("java"), "."]);
    });
  }

  ranking(): string {
    return this.made("theirs.csv", (file) => run("locate", this.case, "--method", "ochiai", "--format", "csv", "--output", file));
  }

  bundle(): string {
    return this.made("case.faultlens", (file) => run("bundle", this.case, "--output", file));
  }

  /** The case's bundle many times, as cases that share their source do. */
  cases(): string[] {
    return Array.from({ length: this.size.nCases }, (_, idx) => this.made(`cases/bug-${idx}.faultlens`, (file) => copyFileSync(this.bundle(), file)));
  }

  /** Scores of the same items, each list with its own noise. */
  lists(nItems: number): string[] {
    let state = 1;
    const score = (item: number) => (1 / (item + 10)) * (1 + (state = (state * 48271) % 2147483647) / 2147483647);
    const text = () => `item,score\n${Array.from({ length: nItems }, (_, item) => `gene${item},${score(item).toPrecision(8)}\n`).join("")}`;
    return Array.from({ length: this.size.nLists }, (_, idx) => this.made(`lists-${nItems}/list${idx}.csv`, (file) => writeFileSync(file, text())));
  }

  trace(): string {
    return path.join(this.made("traced", (folder) => record(folder, ledger(this.size.nDays))), "run.trace");
  }
}
