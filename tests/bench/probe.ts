// Runs web/probe in a worker of its own, so that it is timed under the conditions of the site's worker.

import path from "node:path";

import type { Browser } from "@playwright/test";

import { root } from "../support/program";

const WORKER = `
  importScripts(location.origin + "/probe/probe.js");
  onmessage = async ({ data: files }) => {
    await wasm_bindgen({ module_or_path: location.origin + "/probe/probe_bg.wasm" });
    const parseAll = () => files.forEach(([name, text]) => wasm_bindgen.parse(name, text));
    parseAll();
    const start = performance.now();
    parseAll();
    postMessage(performance.now() - start);
  };`;

/** The milliseconds that tree-sitter takes over these names and texts, on a second pass, once its code is warm. */
export async function timeParsing(browser: Browser, url: string, files: [string, string][]): Promise<number> {
  const page = await browser.newPage();
  await page.context().route("**/probe/*", (route) => {
    return route.fulfill({ path: path.join(root, "target/site", new URL(route.request().url()).pathname) });
  });
  await page.goto(`${url}logo.svg`);
  const ms = await page.evaluate(
    ({ source, files }) =>
      new Promise<number>((resolve, reject) => {
        const worker = new Worker(URL.createObjectURL(new Blob([source])));
        worker.onmessage = ({ data }: MessageEvent<number>) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.postMessage(files);
      }),
    { source: WORKER, files },
  );
  await page.close();
  return ms;
}
