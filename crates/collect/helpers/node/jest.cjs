// Jest's `testRunner`: the project's own, with each test's start and end written to the journal.
"use strict";

const journal = require("./journal.cjs");

/** @typedef {{name: string, parent?: Block}} Block */
/** @typedef {Block & {errors: unknown[], invocations: number, mode?: string, failing?: boolean}} Test */
/** @typedef {{name: string, test?: Test}} Event */
/**
 * @typedef {object} Environment
 * @property {{__coverage__?: ReturnType<journal.Coverage>, [setting: symbol]: unknown}} global
 * @property {(event: Event, state: unknown) => unknown} [handleTestEvent]
 */

/**
 * @param {Block} block
 * @returns {string[]}
 */
const titles = ({ name, parent }) => (parent ? [...titles(parent), name] : []);

/**
 * Jest pairs an error with one that was made where the test is declared, for what has no stack of its own.
 * @param {unknown} error
 * @returns {unknown[]}
 */
const unpair = (error) => (!Array.isArray(error) ? [error] : error[0] instanceof Object && "stack" in error[0] ? [error[0]] : error);

/**
 * @param {Environment} environment
 * @param {string} file
 */
function listen(environment, file) {
  const coverage = () => environment.global.__coverage__;
  /** @param {Event} event */
  const record = ({ name: event, test }) => {
    if (event === "run_start") journal.writeLines(coverage);
    if (!test) return;
    const name = journal.testName(file, titles(test));
    if (journal.done.has(name)) {
      test.mode = "skip";
    } else if (event === "test_start") {
      journal.start(name, coverage);
    } else if (event === "test_skip" || event === "test_todo") {
      journal.end(name, () => undefined, "skip", []);
    } else if (event === "test_done" && test.errors.length === 0) {
      journal.end(name, coverage, test.failing ? "skip" : test.invocations > 1 ? "flaky" : "pass", []);
    } else if (event === "test_done") {
      const willRetry = test.invocations <= Number(environment.global[Symbol.for("RETRY_TIMES")]);
      journal.end(name, coverage, willRetry ? "retry" : "fail", test.errors.flatMap(unpair));
    }
  };
  const theirs = environment.handleTestEvent?.bind(environment);
  environment.handleTestEvent = (event, state) => {
    record(event);
    return theirs?.(event, state);
  };
}

/**
 * @param {unknown} globalConfig
 * @param {{faultlensTestRunner: string}} config
 * @param {Environment} environment
 * @param {unknown} runtime
 * @param {string} file
 * @param {unknown[]} rest
 * @returns {Promise<unknown>}
 */
module.exports = async (globalConfig, config, environment, runtime, file, ...rest) => {
  /** @typedef {(...parts: unknown[]) => Promise<unknown>} Runner */
  /** @type {Runner & {default?: Runner}} */
  const runner = require(config.faultlensTestRunner);
  listen(environment, file);
  try {
    return await (runner.default ?? runner)(globalConfig, config, environment, runtime, file, ...rest);
  } catch (error) {
    journal.write("unloaded", { file });
    throw error;
  }
};
