// Runs web/probe in a worker of its own, so that it is timed under the conditions of the site's worker.

import path from "node:path";

import type { Browser, Page } from "@playwright/test";

import { program, root } from "../support/program";
import { Workbench } from "../support/workbench";

/** A program of web/probe. */
export const probe = (name: string) => path.join(path.dirname(program), name);

/** Opens an empty page whose `worker` has the probe loaded, and answers a message with what `work` gives. */
async function start(browser: Browser, url: string, work: string): Promise<Page> {
  const page = await browser.newPage();
  await page.route("**/probe/", (route) => route.fulfill({ contentType: "text/html", body: "<body style='height: 100vh'>" }));
  await page.route("**/probe/probe*", (route) => route.fulfill({ path: path.join(root, "target/site", new URL(route.request().url()).pathname) }));
  await page.goto(`${url}probe/`);
  const source = `importScripts("${url}probe/probe.js");
    onmessage = async ({ data }) => postMessage(await (${work})(data));
    wasm_bindgen({ module_or_path: "${url}probe/probe_bg.wasm" }).then(() => postMessage(0));`;
  await page.evaluate(`window.worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(source)}])));
    window.answer = () => new Promise((resolve, reject) => ([worker.onmessage, worker.onerror] = [({ data }) => resolve(data), reject]));
    answer()`);
  return page;
}

const PARSE_TWICE = `(texts) => {
  const files = texts.map(([name, text]) => [name, new TextEncoder().encode(text)]);
  const parseAll = () => (wasm_bindgen.forget(), files.forEach(([name, bytes]) => wasm_bindgen.parse(name, bytes)));
  parseAll();
  const start = performance.now();
  parseAll();
  return performance.now() - start;
}`;

/** The milliseconds that tree-sitter takes over these names and texts, on a second pass, once its code is warm. */
export async function timeParsing(browser: Browser, url: string, files: [string, string][]): Promise<number> {
  const page = await start(browser, url, PARSE_TWICE);
  const ms = await page.evaluate<number>(`worker.postMessage(${JSON.stringify(files)}), answer()`);
  await page.close();
  return ms;
}

const READ_AND_PARSE = `async (files) => {
  const buffers = files.map((file) => file.arrayBuffer());
  for (const [idx, file] of files.entries()) wasm_bindgen.parse(file.name, new Uint8Array(await buffers[idx]));
}`;

const TAKE_DROP = `addEventListener("dragover", (event) => event.preventDefault());
window.timing = new Promise((resolve, reject) => addEventListener("drop", async (event) => {
  event.preventDefault();
  const start = performance.now();
  const list = async (reader) => {
    const some = await new Promise((resolve) => reader.readEntries(resolve, reject));
    return some.length ? some.concat(await list(reader)) : [];
  };
  const walk = async (entries) => (await Promise.all(entries.filter((it) => it.name !== ".git").map(async (it) =>
    it.isFile ? new Promise((resolve) => it.file(resolve, reject)) : walk(await list(it.createReader()))))).flat();
  worker.postMessage(await walk([...event.dataTransfer.items].map((item) => item.webkitGetAsEntry())));
  await answer();
  resolve(performance.now() - start);
})); 0`;

/** The milliseconds from a drop until its files are listed, read and parsed. */
export async function timeDrop(browser: Browser, url: string, paths: string[]): Promise<number> {
  const page = await start(browser, url, READ_AND_PARSE);
  await page.evaluate(TAKE_DROP);
  await new Workbench(page).startDrop(...paths);
  const ms = await page.evaluate<number>("window.timing");
  await page.close();
  return ms;
}
