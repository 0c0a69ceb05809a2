// A tiny project in a temporary folder, for `faultlens collect` to run its tests.

import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";

import { test as base, expect } from "@playwright/test";

import { program, root } from "./program";

export interface Collected {
  code: number;
  errors: string;
  /** The lines that share Ochiai's first rank, as `file:line`. */
  first: string[];
  /** Each test's outcome, then the lines of the project's `shop` file that it ran: `fail 2 3 5`. */
  tests: Record<string, string>;
  messages: Record<string, string>;
}

export class Project {
  readonly top = mkdtempSync(path.join(tmpdir(), "collect-"));
  /** Both names are as awkward as people's folders are. */
  readonly folder = path.join(this.top, "my shop (é)");
  readonly temporary = path.join(this.top, "temporary files");
  readonly kept = path.join(this.top, "kept");
  readonly env: NodeJS.ProcessEnv = {
    ...process.env,
    PATH: [path.join(root, "target/tools/python/bin"), process.env.PATH].join(path.delimiter),
    TMPDIR: this.temporary,
    CARGO_TARGET_DIR: undefined,
  };

  constructor() {
    mkdirSync(this.folder);
    mkdirSync(this.temporary);
  }

  write(files: Record<string, string>): void {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(path.dirname(path.join(this.folder, name)), { recursive: true });
      writeFileSync(path.join(this.folder, name), content);
    }
  }

  /** Every file with its content. */
  files(): Record<string, string> {
    const names = readdirSync(this.folder, { recursive: true, encoding: "utf8" });
    const paths = names.filter((name) => !name.startsWith("node_modules")).map((name) => path.join(this.folder, name));
    return Object.fromEntries(paths.filter((it) => statSync(it).isFile()).map((it) => [it, readFileSync(it, "latin1")]));
  }

  /** What `collect` has left among the temporary files. */
  litter(): string[] {
    return readdirSync(this.temporary).filter((name) => name.startsWith("faultlens"));
  }

  start(...args: string[]): ChildProcessWithoutNullStreams {
    return spawn(program, ["collect", ...args], { cwd: this.folder, env: this.env });
  }

  async collect(command: string[], ...options: string[]): Promise<Collected> {
    rmSync(this.kept, { recursive: true, force: true });
    const child = this.start("--method=ochiai", "--format=csv", `--keep=${this.kept}`, ...options, "--", ...command);
    const [output, errors] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
    expect(this.litter()).toEqual([]);
    const first = output.split("\n").filter((row) => row.startsWith("1,"));
    const lines = first.map((row) => row.split(",").slice(1, 3).join(":"));
    return { code: child.exitCode ?? -1, errors, first: lines, ...this.record() };
  }

  private record(): Pick<Collected, "tests" | "messages"> {
    const read = (name: string) => (existsSync(path.join(this.kept, name)) ? readFileSync(path.join(this.kept, name), "utf8") : "");
    const unquoted = (cell = "") => (cell.startsWith('"') ? cell.slice(1, -1).replaceAll('""', '"') : cell);
    const [tests, messages]: [Record<string, string>, Record<string, string>] = [{}, {}];
    const rows = read("outcomes.csv").matchAll(/("(?:[^"]|"")*"|[^,\n]*),(\w+),("(?:[^"]|"")*"|[^\n]*)\n/gy);
    for (const [, name, outcome = "", message] of [...rows].slice(1)) {
      tests[unquoted(name)] = outcome;
      messages[unquoted(name)] = unquoted(message);
    }
    for (const [, name = "", counts = ""] of read("coverage.info").matchAll(/TN:(.+)\nSF:(?:.*\/)?(?:shop|lib)\.\w+\n((?:DA.*\n)*)/gi)) {
      tests[name] += counts.replace(/DA:(\d+),1\n/g, " $1");
    }
    return { tests, messages };
  }
}

export const test = base.extend<{ project: Project }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  project: async ({}, use, info) => {
    info.setTimeout(300_000);
    const project = new Project();
    await use(project);
    rmSync(project.top, { recursive: true });
  },
});

export { expect };
