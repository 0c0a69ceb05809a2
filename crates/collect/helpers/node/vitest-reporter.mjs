// A Vitest reporter. It adds the setup file that records each test, and reports what fails outside any test.
import { fileURLToPath } from "node:url";
import journal from "./journal.cjs";

/** @typedef {import("vitest/node").Reporter} Reporter */

/** @implements {Reporter} */
export default class Recorder {
  /** @param {import("vitest/node").Vitest} vitest */
  onInit(vitest) {
    // No report is wanted, and a threshold with `autoUpdate` would rewrite the project's configuration.
    const nothing = () => Promise.resolve();
    const provider = { onAfterSuiteRun: nothing, generateCoverage: nothing, reportCoverage: nothing };
    Object.assign(Reflect.get(vitest, "coverageProvider"), provider);

    const setup = fileURLToPath(new URL("vitest-setup.mjs", import.meta.url));
    for (const { config, vite } of vitest.projects) {
      // For a browser-like environment, Vite loads only the files on this list.
      vite.config.server.fs.allow.push(setup);
      config.setupFiles = [setup, ...config.setupFiles];
      Object.assign(config, { bail: 0, maxConcurrency: 1 });
    }
  }

  /** @param {import("vitest/node").TestSuite} suite */
  onTestSuiteResult(suite) {
    this.#failedHook(journal.testName(suite.module.moduleId, [suite.fullName]), suite.errors());
  }

  /** @param {import("vitest/node").TestModule} file */
  onTestModuleEnd(file) {
    if (file.children.size > 0) this.#failedHook(journal.testName(file.moduleId, ["(hooks)"]), file.errors());
    else if (file.errors().length > 0) journal.write("unloaded", { file: file.moduleId });
  }

  /**
   * @param {string} name
   * @param {unknown[]} errors
   */
  #failedHook(name, errors) {
    if (errors.length === 0) return;
    journal.write("start", { test: name });
    journal.end(name, () => undefined, "fail", errors);
  }
}
