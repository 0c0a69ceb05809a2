// Runs web/probe in a worker of its own, so that it is timed under the conditions of the site's worker.

import path from "node:path";

import type { Browser } from "@playwright/test";

import { root } from "../support/program";

const WORKER = `
  importScripts(location.origin + "/probe/probe.js");
  onmessage = async ({ data: [name, calls] }) => {
    await wasm_bindgen({ module_or_path: location.origin + "/probe/probe_bg.wasm" });
    const start = performance.now();
    const results = calls.map((args) => wasm_bindgen[name](...args));
    postMessage({ ms: performance.now() - start, results: results.map((it) => (it.length ? [...it] : it)) });
  };`;

/** Calls one of the probe's functions with each list of arguments, in a fresh browser context. */
export async function probe<T>(browser: Browser, url: string, name: string, calls: unknown[][]): Promise<{ ms: number; results: T[] }> {
  const page = await browser.newPage();
  await page.context().route("**/probe/*", (route) => {
    return route.fulfill({ path: path.join(root, "target/site", new URL(route.request().url()).pathname) });
  });
  await page.goto(`${url}logo.svg`);
  const timed = await page.evaluate(
    ({ source, message }) =>
      new Promise<{ ms: number; results: T[] }>((resolve, reject) => {
        const worker = new Worker(URL.createObjectURL(new Blob([source])));
        worker.onmessage = ({ data }: MessageEvent<{ ms: number; results: T[] }>) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.postMessage(message);
      }),
    { source: WORKER, message: [name, calls] },
  );
  await page.close();
  return timed;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}
