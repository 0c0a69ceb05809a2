// Every feature on a small and a large input, through the command line and the page, each beside its floor.

import { mkdtempSync, rmSync } from "node:fs";
import path from "node:path";

import type { Browser } from "@playwright/test";

import { row, table } from "../figures";
import { features } from "./features";
import { Bench, type Timing } from "./measure";

interface Measured {
  name: string;
  /** The program and then the page, on the small input and then on the large. */
  timings: Timing[];
}

const ratioOf = ({ ms, floorMs }: Timing) => ms / floorMs;

function print({ name, timings }: Measured): void {
  const cells = timings.flatMap((it) => [it.ms, it.megabytes, ratioOf(it).toFixed(1)]);
  row(name, ...cells, Math.max(...timings.map((it) => it.longestTaskMs ?? 0)) || "");
}

/** `inputs` is a folder that docs/speed.md describes. Only the features whose names fit `pattern` are timed. */
export async function everything(browser: Browser, url: string, [scratch = "", inputs = "", pattern = ""]: string[]): Promise<void> {
  const own = mkdtempSync(path.join(scratch, "faultlens-everything-"));
  try {
    const bench = new Bench(browser, url);
    const [small, large] = [features(bench, "small", inputs, own), features(bench, "large", inputs, own)];
    const measured: Measured[] = [];
    for (const name of Object.keys(small).filter((it) => new RegExp(pattern).test(it))) {
      try {
        const timings = [...((await small[name]?.()) ?? []), ...((await large[name]?.()) ?? [])];
        measured.push({ name, timings });
        console.error(name, timings.map((it) => `${it.ms.toFixed(0)}/${it.floorMs.toFixed(0)} ms`).join(", "));
      } catch (error) {
        // The other features take too long to lose.
        console.error(name, error);
        process.exitCode = 1;
      }
    }
    const worst = ({ timings }: Measured) => Math.max(...timings.slice(2).map(ratioOf));
    const places = ["Small, program", "Small, page", "Large, program", "Large, page"];
    table("Feature", ...places.flatMap((place) => [`${place}: ms`, "MB", "÷ floor"]), "Longest task, ms");
    measured.toSorted((a, b) => worst(b) - worst(a)).forEach(print);
  } finally {
    rmSync(own, { recursive: true });
  }
}
