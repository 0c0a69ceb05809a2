import { symlinkSync } from "node:fs";
import path from "node:path";

import { root } from "../support/program";
import { expect, test } from "../support/project";

const shop = (exported: string, type: string) => `${type && "interface Shift {\n  lines: number;\n}"}${type ? "" : "\n\n"}
function cost(weight${type}) {
  if (weight > 10) {
    return weight * 3 + 1;
  }
  return 5;
}
function spin() {
  for (;;) cost(1);
}
${exported} { cost, spin };
`;

const suite = `
describe("cost", () => {
  test.each([[11, 33], [1, 5]])("of %i", (weight, price) => expect(cost(weight)).toBe(price));
  test("twin\\n", () => { cost(1); });
  test("twin\\n", () => { throw cost(12); });
  test("hang", () => spin());
  test("crash", () => { process.kill(process.pid, "SIGKILL"); });
  test("last", () => { cost(2); });
});
`;

/** The project's own settings would measure the wrong files, write reports and stop at the first failure. */
const projects = {
  jest: {
    "package.json": JSON.stringify({
      scripts: { test: "jest --coverage" },
      jest: { bail: 1, coverageProvider: "v8", collectCoverageFrom: ["other/**"], coverageThreshold: { global: { lines: 100 } } },
    }),
    "shop.js": shop("module.exports =", ""),
    "shop.test.js": `const { cost, spin } = require("./shop");${suite}`,
  },
  vitest: {
    "package.json": JSON.stringify({ scripts: { test: "vitest --coverage" } }),
    // Vite treats an environment like jsdom more strictly than Node.js's.
    "browser.mjs": 'export default { name: "browser", viteEnvironment: "client", setup: () => ({ teardown() {} }) };',
    "vitest.config.mjs": `export default { test: { globals: true, bail: 1, environment: "./browser.mjs", coverage: { provider: "v8", include: ["other/**"],
      thresholds: { lines: 1, autoUpdate: true } } } };`,
    "shop.ts": shop("export", ": number"),
    "shop.test.js": `import { cost, spin } from "./shop";${suite}`,
  },
};

for (const [runner, files] of Object.entries(projects)) {
  test(`${runner} behind npm test: each test's lines, through a hang and a crash`, async ({ project }) => {
    project.write(files);
    symlinkSync(path.join(root, "tests/node_modules"), path.join(project.folder, "node_modules"));
    const before = project.files();
    const { code, tests, messages } = await project.collect(["npm", "test"], "--timeout=4");
    expect(tests).toEqual({
      "shop.test.js::cost > crash": "fail",
      "shop.test.js::cost > hang": "fail 5 8 11",
      "shop.test.js::cost > last": "pass 5 8",
      "shop.test.js::cost > of 1": "pass 5 8",
      "shop.test.js::cost > of 11": "fail 5 6",
      "shop.test.js::cost > twin": "pass 5 8",
      "shop.test.js::cost > twin (2)": "fail 5 6",
    });
    expect(code).toBe(0);
    expect(messages["shop.test.js::cost > of 11"]).toMatch(/34[^]*shop.test.js:3/);
    expect(messages["shop.test.js::cost > hang"]).toMatch(/at spin .*shop.[jt]s:11/);
    expect(project.files()).toEqual(before);

    project.write({ "broken.test.js": "test(" });
    const { errors, first } = await project.collect(["npx", "--no", "--", runner, "-t", "cost.*of"]);
    expect(errors).toContain("could not be loaded, so no test there ran: broken.test.js");
    expect(first).toEqual([expect.stringMatching(/^shop.[jt]s:6$/)]);
  });
}

test("a test that Jest expects to fail does not count", async ({ project }) => {
  const tests = 'test.failing("known", () => expect(cost(12)).toBe(36)); test("new", () => expect(cost(11)).toBe(33));';
  project.write({ ...projects.jest, "shop.test.js": `const { cost } = require("./shop");${tests}` });
  symlinkSync(path.join(root, "tests/node_modules"), path.join(project.folder, "node_modules"));
  expect((await project.collect(["npm", "test"])).tests).toEqual({ "shop.test.js::known": "skip", "shop.test.js::new": "fail 5 6" });
});
