// Node.js loads this into every process of the test command. It acts in the one that turns out to be Jest or Vitest,
// whatever started it, and changes their settings in memory only.
"use strict";

const { realpathSync } = require("node:fs");
const Module = require("node:module");
const path = require("node:path");

/** @typedef {{globalConfig: object, configs: {testRunner: string}[]}} JestSettings */

/** A script around the runner must not take the rest of a failed run for a success. */
function keepFailure() {
  if (require("./journal.cjs").done.size > 0) process.on("exit", () => (process.exitCode = 1));
}

/**
 * @param {JestSettings} settings
 * @returns {JestSettings}
 */
function forJest({ globalConfig, configs, ...rest }) {
  keepFailure();
  const coverage = {
    collectCoverage: true,
    collectCoverageFrom: [],
    coverageDirectory: path.join(__dirname, "js-coverage"),
    coverageProvider: "babel",
    coverageReporters: [],
    coverageThreshold: undefined,
  };
  return {
    ...rest,
    globalConfig: { ...globalConfig, ...coverage, bail: 0, maxConcurrency: 1, watch: false, watchAll: false },
    configs: configs.map((config) => ({
      ...config,
      collectCoverageFrom: [],
      coveragePathIgnorePatterns: ["node_modules"],
      testRunner: path.join(__dirname, "jest.cjs"),
      faultlensTestRunner: config.testRunner,
    })),
  };
}

function adaptJest() {
  const { require: load } = Module.prototype;
  /** @type {(this: Module, id: string) => unknown} */
  Module.prototype.require = function (id) {
    /** @type {{readConfigs: (...parts: unknown[]) => Promise<JestSettings>}} */
    const exports = load.call(this, id);
    if (id !== "jest-config") return exports;
    /** @type {typeof exports.readConfigs} */
    const readConfigs = async (...parts) => forJest(await exports.readConfigs(...parts));
    return Object.create(exports, { readConfigs: { value: readConfigs } });
  };
}

/** @param {string} script */
function adaptVitest(script) {
  keepFailure();
  const { write } = require("./journal.cjs");
  const load = Module.createRequire(script);
  /** @type {{version: string}} */
  const { version } = load("./package.json");
  /** @type {(tool: string, name: string) => never} */
  const missing = (tool, name) => {
    write("missing", { tool, command: `npm install --save-dev ${name}` });
    process.exit(1);
  };
  if (parseInt(version) < 3) missing("Vitest 3 or later", "vitest@3");
  const provider = "@vitest/coverage-istanbul";
  try {
    require.resolve(`${provider}/package.json`, { paths: [process.cwd(), path.dirname(script)] });
  } catch {
    missing(provider, `${provider}@${version}`);
  }

  const ours = [
    "--run",
    "--coverage.enabled",
    "--coverage.provider=istanbul",
    "--coverage.include=**",
    "--coverage.exclude=**/node_modules/**",
    `--coverage.reportsDirectory=${path.join(__dirname, "js-coverage")}`,
    "--reporter=default",
    `--reporter=${path.join(__dirname, "vitest-reporter.mjs")}`,
  ];
  // Vitest refuses an option that is given twice.
  const given = process.argv.splice(2);
  const isReplaced = /^(--coverage|--no-coverage|--run$|--watch|-w$|watch$)/;
  const takesValue = /^--coverage\.(provider|reportsDirectory|reporter|include|exclude|thresholds\.\w+)$/;
  process.argv.push(...given.filter((word, at) => !isReplaced.test(word) && !takesValue.test(given[at - 1] ?? "")));
  process.argv.push(...ours);
}

/** @returns {string} */
function mainScript() {
  try {
    return realpathSync(process.argv[1] ?? "");
  } catch {
    return "";
  }
}

// A runner that a test starts is part of that test.
if (!process.env.JEST_WORKER_ID && !process.env.VITEST) {
  const script = mainScript();
  if (path.basename(script) === "vitest.mjs") adaptVitest(script);
  else adaptJest();
}
