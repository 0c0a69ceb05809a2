// Vitest runs this before each test file. It writes each test's start and end to the journal.
import { createRequire } from "node:module";
import { beforeAll, beforeEach } from "vitest";

/** @type {typeof import("./journal.cjs")} Loaded by Node.js itself, where no mock reaches it. */
const journal = createRequire(import.meta.url)("./journal.cjs");

/** @type {import("./journal.cjs").Coverage} */
const coverage = () => Reflect.get(globalThis, "__VITEST_COVERAGE__");

/** @typedef {{name: string, suite?: Task}} Task */

/**
 * @param {Task} task
 * @returns {string[]}
 */
const titles = ({ name, suite }) => [...(suite ? titles(suite) : []), name];

/**
 * Vitest turns an expected failure round, and tries again, only after the last hook.
 * @param {Readonly<import("vitest").RunnerTestCase>} task
 * @returns {Parameters<typeof journal.end>[2]}
 */
function outcomeOf({ result, fails, retry }) {
  if (result?.state === "skip") return "skip";
  const nTries = result?.retryCount ?? 0;
  if (result?.state !== "fail") return fails ? "fail" : nTries > 0 ? "flaky" : "pass";
  if (fails) return "skip";
  return nTries < (typeof retry === "object" ? Number(Reflect.get(retry, "count")) : (retry ?? 0)) ? "retry" : "fail";
}

beforeAll(() => {
  journal.writeLines(coverage);
});

beforeEach(({ task, skip, onTestFinished }) => {
  const name = journal.testName(task.file.filepath, titles(task));
  if (journal.done.has(name)) skip();
  journal.start(name, coverage);
  onTestFinished(() => {
    journal.end(name, coverage, outcomeOf(task), task.result?.errors ?? []);
  });
});
