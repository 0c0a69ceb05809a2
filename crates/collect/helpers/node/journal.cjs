// What the Jest and Vitest helpers share: this process's journal, whose events are those of src/hooked/journal.rs.
"use strict";

const { randomUUID } = require("node:crypto");
const { existsSync, openSync, readFileSync, writeSync } = require("node:fs");
const { SourceMap } = require("node:module");
const path = require("node:path");
const { Worker, isMainThread } = require("node:worker_threads");

/**
 * Istanbul's counters for one file.
 * @typedef {object} Counters
 * @property {Record<string, number>} s
 * @property {Record<string, {start: {line: number, column: number}}>} statementMap
 * @property {import("node:module").SourceMapPayload} [inputSourceMap]
 */
/** @typedef {() => Record<string, Counters> | undefined} Coverage */
/** @typedef {(statement: string) => [file: string, line: number] | undefined} Locator */

/** @type {{root: string, timeout: number, done: string[]}} */
const settings = JSON.parse(readFileSync(path.join(__dirname, "settings.json"), "utf8"));
const done = new Set(settings.done);

/** @type {number | undefined} */
let descriptor;
/** @type {Coverage | undefined} The counters of the test that is running. */
let running;
/** @type {Worker | undefined} */
let watchdog;
/** @type {WeakMap<Counters, Locator>} */
const locators = new WeakMap();

/**
 * @param {string} event
 * @param {object} fields
 */
function write(event, fields) {
  descriptor ??= openSync(path.join(__dirname, "journal", `${process.pid}-${randomUUID()}`), "a");
  /** @type {(key: string, value: unknown) => unknown} Lone surrogates are not Unicode. */
  const valid = (_, value) => (typeof value === "string" ? Buffer.from(value).toString() : value);
  writeSync(descriptor, JSON.stringify({ event, ...fields }, event === "lines" ? undefined : valid) + "\n");
}

/**
 * Finds where a statement was written. TypeScript and Vite compile a file before Istanbul sees it.
 * @param {string} file
 * @param {Counters} counters
 * @returns {Locator}
 */
function locator(file, { statementMap, inputSourceMap }) {
  const map = inputSourceMap && new SourceMap(inputSourceMap);
  const sources = (inputSourceMap?.sources ?? []).filter(Boolean);
  const paths = new Map(sources.map((source) => [source, path.resolve(path.dirname(file), source)]));
  const onDisk = new Map([...paths].filter(([, source]) => existsSync(source)));
  return (statement) => {
    const start = statementMap[statement]?.start;
    if (!start || !map) return start && [file, start.line];
    const entry = map.findEntry(start.line - 1, start.column);
    // Code that the compiler added has no place in the source.
    if (!("originalLine" in entry) || entry.generatedLine !== start.line - 1) return undefined;
    return [onDisk.get(entry.originalSource) ?? file, entry.originalLine + 1];
  };
}

/**
 * Writes the lines that ran since the last call.
 * @param {Coverage} coverage
 */
function writeLines(coverage) {
  /** @type {Record<string, number[]>} */
  const files = {};
  for (const [file, counters] of Object.entries(coverage() ?? {})) {
    const locate = locators.get(counters) ?? locator(file.replace(/\?.*/, ""), counters);
    locators.set(counters, locate);
    for (const statement in counters.s) {
      if (counters.s[statement] === 0) continue;
      counters.s[statement] = 0;
      const place = locate(statement);
      if (place && place[1] > 0) (files[place[0]] ??= []).push(place[1]);
    }
  }
  write("lines", { files });
}

/**
 * Saves what it can of a test that will not return.
 * @param {boolean} hung
 */
function abandon(hung) {
  if (!running) return;
  Error.stackTraceLimit = 50;
  writeLines(running);
  const error = new Error();
  Error.captureStackTrace(error, abandon);
  write("abandoned", { hung, stack: error.stack?.replace(/^.*\n?(.*<anonymous>:1:.*\n)?/, "") });
}

/** A busy loop blocks every timer, so another thread keeps the time. */
function startWatchdog() {
  Object.defineProperty(process, "faultlensAbandon", { value: abandon });
  process.on("exit", abandon.bind(undefined, false));
  const worker = new Worker(path.join(__dirname, "watchdog.cjs"), { execArgv: [], env: {} });
  // Without it, a hang is still stopped from outside.
  worker.on("error", () => undefined).unref();
  return worker;
}

/**
 * @param {string} test
 * @param {Coverage} coverage
 */
function start(test, coverage) {
  running = coverage;
  if (isMainThread) (watchdog ??= startWatchdog()).postMessage(settings.timeout);
  write("start", { test });
}

/**
 * @param {string} test
 * @param {Coverage} coverage
 * @param {"pass" | "fail" | "skip" | "flaky" | "retry"} outcome
 * @param {unknown[]} errors
 */
function end(test, coverage, outcome, errors) {
  running = undefined;
  watchdog?.postMessage(0);
  writeLines(coverage);
  write("end", { test, outcome, message: errors.map(describe).join("\n") });
}

/**
 * Anything can be thrown, and a stack need not start with the message.
 * @param {unknown} error
 * @returns {string}
 */
function describe(error) {
  /** @type {{message?: unknown, stack?: unknown, diff?: unknown, cause?: unknown}} */
  const { message, stack, diff, cause } = Object(error);
  const parts = [String(stack).includes(String(message)) ? undefined : message, diff, stack];
  const text = parts.filter((part) => typeof part === "string").join("\n") || require("node:util").inspect(error);
  return cause instanceof Object && "stack" in cause ? `${text}\nCaused by: ${String(cause.stack)}` : text;
}

/**
 * @param {string} file
 * @param {string[]} titles Those of the test's groups, then its own.
 * @returns {string}
 */
function testName(file, titles) {
  return `${path.relative(settings.root, file).replaceAll(path.sep, "/")}::${titles.join(" > ")}`;
}

module.exports = { done, end, start, testName, write, writeLines };
