// Each model natively and in the site's own worker, beside its Python reference, on the same inputs.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import path from "node:path";

import { type Browser, chromium } from "@playwright/test";

import { buildOf, dist } from "../support/host";
import { example, launchOptions, root } from "../support/program";
import { usage } from "./processes";

/** The first input loads the model and warms it up, and the rest are timed. */
interface Workload {
  name: string;
  model: "MiniLm" | "Siglip";
  folder: string;
  texts: string[];
  images: string[];
}

interface Run {
  ms: number;
  cpuMs: number;
  /** The CPU time from nothing loaded to the first vector. */
  firstMs: number;
  vectors: number[][];
}

/** Distinct runs of the example app's words, of lengths that are spread evenly. */
function phrases(n: number, fewest: number, most: number): string[] {
  const captures = path.join(example("sprout"), "screens");
  const dumps = readdirSync(captures).filter((name) => name.endsWith(".xml")).map((name) => readFileSync(path.join(captures, name), "utf8"));
  const texts = dumps.flatMap((dump) => [...dump.matchAll(/ text="([^"]+)"/g)].map((match) => match[1]));
  const words = [readFileSync(path.join(example("sprout"), "report.md"), "utf8"), ...texts].join(" ").match(/[A-Za-z]+/g) ?? [];
  const phrase = (idx: number) => Array.from({ length: fewest + ((idx * 37 + Math.floor(idx / words.length)) % (most - fewest + 1)) }, (_, at) => words[(idx + at) % words.length]).join(" ");
  const all = [...new Set(Array.from({ length: 4 * n }, (_, idx) => phrase(idx)))];
  if (all.length <= n) throw new Error("The example has too few words");
  return all.slice(0, n + 1);
}

function workloads(minilm: string, siglip: string): Workload[] {
  const captures = path.join(example("sprout"), "screens");
  const screenshots = readdirSync(captures).filter((name) => name.endsWith(".jpg")).map((name) => path.join(captures, name));
  const ofMinilm = { model: "MiniLm" as const, folder: minilm, images: [] };
  return [
    { ...ofMinilm, name: "MiniLM, a query of 15 words", texts: phrases(1, 15, 15) },
    { ...ofMinilm, name: "MiniLM, 300 components of 2 to 9 words", texts: phrases(300, 2, 9) },
    { ...ofMinilm, name: "MiniLM, 50 screens of 20 to 150 words", texts: phrases(50, 20, 150) },
    { name: "SigLIP, 8 queries", model: "Siglip", folder: siglip, texts: phrases(8, 10, 30), images: [] },
    { name: `SigLIP, ${screenshots.length - 1} screenshots`, model: "Siglip", folder: siglip, texts: [], images: screenshots },
  ];
}

function runProgram([command = "", ...words]: string[], nThreads: number): Run[] {
  const threads = String(nThreads);
  const env = { ...process.env, RAYON_NUM_THREADS: threads, OMP_NUM_THREADS: threads, MKL_NUM_THREADS: threads };
  const output = execFileSync(command, words, { cwd: root, env, encoding: "utf8", maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "inherit"] });
  return output.trim().split("\n").map((line) => JSON.parse(line) as Run);
}

/** Runs in the page. A task is timed from its message to the answer's. */
const START = `(() => {
  const start = \`siteFiles = "\${location.href}${buildOf(dist)}/"; importScripts(siteFiles + "faultlens-encoder.js");
    wasm_bindgen({ module_or_path: siteFiles + "faultlens-encoder_bg.wasm" });\`;
  const worker = new Worker(URL.createObjectURL(new Blob([start])));
  document.body.insertAdjacentHTML("beforeend", "<input type=file multiple id=given>");
  globalThis.perform = (task) => new Promise((resolve, reject) => {
    const begun = performance.now();
    worker.onmessage = ({ data }) => {
      if (typeof data === "string" || data[0].Done || data[0].Warning) reject(new Error(JSON.stringify(data)));
      else if ("Done" in data[0]) resolve({ ms: performance.now() - begun, vectors: data[1]?.map((it) => [...it]) });
    };
    worker.postMessage([task, [...given.files]]);
  });
  return new Promise((resolve, reject) => Object.assign(worker, { onmessage: () => resolve(), onerror: reject }));
})()`;

/** A profile on disk, since one in memory would hold the model's file in memory too. */
async function runInChromium(url: string, profile: string, { model, folder, texts, images }: Workload) {
  const context = await chromium.launchPersistentContext(profile, { ...launchOptions, serviceWorkers: "block" });
  try {
    const [page, browser] = [await context.newPage(), context.browser()];
    if (!browser) throw new Error("The context has no browser");
    await page.goto(url);
    await page.evaluate(START);
    const perform = async (task: unknown) => {
      const before = await usage(browser);
      const done = await page.evaluate<Pick<Run, "ms" | "vectors">>(`perform(${JSON.stringify(task)})`);
      const after = await usage(browser);
      return { ...done, cpuMs: after.workerMs - before.workerMs, megabytes: after.peakMegabytes };
    };
    await page.setInputFiles("#given", ["tokenizer.json", "model.safetensors"].map((name) => path.join(folder, name)));
    await perform({ Import: model });
    await page.setInputFiles("#given", images);
    const [first, ...items] = [...texts.map((text) => ({ Text: text })), ...images.map((_, image) => ({ Picture: { image } }))];
    const firstMs = (await perform({ Embed: { model, items: [first] } })).cpuMs;
    const run = await perform({ Embed: { model, items } });
    return { ...run, firstMs, againMs: (await perform({ Embed: { model, items } })).ms };
  } finally {
    await context.close();
    rmSync(profile, { recursive: true });
  }
}

function difference(ours: Run, theirs: Run): string {
  const [a, b] = [ours.vectors.flat(), theirs.vectors.flat()];
  if (a.length !== b.length) throw new Error("The vectors are of different lengths");
  return a.reduce((most, value, idx) => Math.max(most, Math.abs(value - (b[idx] ?? NaN))), 0).toExponential(0);
}

export async function models(_: Browser, url: string, [python = "", minilm = "", siglip = ""]: string[]): Promise<void> {
  const [scratch, all] = [mkdtempSync(path.join(tmpdir(), "models-")), workloads(minilm, siglip)];
  const file = path.join(scratch, "workloads.json");
  writeFileSync(file, JSON.stringify(all));
  const commands = [[python, "tests/bench/models.py", file], ["cargo", "bench", "--quiet", "--package=faultlens-models", "--bench=encode", "--", file]];
  const [alone = [], together = []] = [1, availableParallelism()].map((n) => commands.map((command) => runProgram(command, n)));
  const ms = (value: number) => value.toFixed(value < 100 ? 1 : 0);
  for (const [idx, workload] of all.entries()) {
    const [theirs, ours, theirsOnAll, oursOnAll] = [...alone, ...together].map((runs) => runs[idx]);
    if (!theirs || !ours || !theirsOnAll || !oursOnAll) throw new Error(`${workload.name} has no result`);
    const tab = await runInChromium(url, path.join(scratch, "profile"), workload);
    const row = (run: Run) => ({
      "CPU ms": ms(run.cpuMs),
      speed: (theirs.cpuMs / run.cpuMs).toFixed(2),
      "elapsed ms": ms(run.ms),
      "CPU ms to a first vector": ms(run.firstMs),
      "largest difference": difference(run, theirs),
    });
    console.log(workload.name);
    console.table({
      Python: { ...row(theirs), "ms on all cores": ms(theirsOnAll.ms) },
      native: { ...row(ours), "ms on all cores": ms(oursOnAll.ms) },
      Chromium: { ...row(tab), "ms from the cache": ms(tab.againMs), "tab MB": tab.megabytes.toFixed(0) },
    });
  }
  rmSync(scratch, { recursive: true });
}
