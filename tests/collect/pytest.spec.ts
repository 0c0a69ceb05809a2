// pytest, and with it what `collect` does alike for every runner.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";

import { locate } from "../support/program";
import { expect, test } from "../support/project";
import { Workbench } from "../support/workbench";

const shop = `RATE = 3
def cost(weight):
    if weight > 10:
        return weight * RATE + 1
    return 5
def spin():
    while True:
        cost(1)
`;
const preamble = "import os, pytest\nfrom shop import *\n";
const light = "def test_light(): assert cost(1) == 5\n";
const heavy = "def test_heavy(): assert cost(11) == 33\n";

test.beforeEach(({ project }) => {
  project.write({ "shop.py": shop, "test_shop.py": preamble + heavy + light });
});

test("code that is compiled from a string is no file", async ({ project }) => {
  project.write({ "test_more.py": 'def test_made(): exec(compile("x = 1", "made", "exec"))\n' });
  const { errors, first } = await project.collect(["pytest"]);
  expect([first, errors]).toEqual([["shop.py:4"], expect.not.stringContaining("no source")]);
});

for (const command of ["pytest", "python -m pytest -n 2", "coverage run -m pytest", "sh check.sh"]) {
  test(`${command} finds the line, whatever the project's settings, and changes no file`, async ({ project }) => {
    project.write({
      "check.sh": "pytest\n",
      "pytest.ini": "[pytest]\naddopts = -x --tb=no --cov=. --cov-report=xml --cov-fail-under=100\nfilterwarnings = error\n",
      ".coveragerc": "[run]\nomit = shop.py\nbranch = true\n",
      "old/lcov.info": "TN:old\nSF:shop.py\nDA:5,1\nend_of_record\n",
      "junit.xml": '<testsuite><testcase name="old"><failure/></testcase></testsuite>',
      "test_shop.py": `${preamble}
@pytest.mark.parametrize("weight, price", [(11, 33), (1, 5)], ids=["a::b|run", 'x, "y"'])
def test_cost(weight, price): assert cost(weight) == price
@pytest.mark.xfail
def test_known(): assert cost(12) == 0
@pytest.fixture
def broken():
    yield
    raise OSError(cost(13))
def test_teardown(broken): pass
def test_nothing(): pass
`,
    });
    const before = project.files();
    const { code, errors, first, tests, messages } = await project.collect(command.split(" "));
    expect(tests).toEqual({
      "test_shop.py::test_cost[a::b|run]": "fail 3 4",
      'test_shop.py::test_cost[x, "y"]': "pass 3 5",
      "test_shop.py::test_known": "skip",
      "test_shop.py::test_nothing": "pass",
      "test_shop.py::test_teardown": "fail 3 4",
    });
    expect(messages["test_shop.py::test_cost[a::b|run]"]).toMatch(/assert 34 == 33[^]*test_shop.py:5/);
    expect(errors).not.toMatch(/warning|error/);
    expect([code, first]).toEqual([0, ["shop.py:4"]]);
    expect(project.files()).toEqual(before);
  });
}

test("a shared fixture counts for every test that uses it", async ({ project }) => {
  project.write({
    "test_shop.py": `${preamble}
@pytest.fixture(scope="session")
def price(): return cost(11)
@pytest.fixture(scope="module")
def bill(price): return price
def test_first(price): pass
def test_through(bill): assert bill == 33
def test_late(request): request.getfixturevalue("price")
${light}`,
  });
  expect((await project.collect(["pytest"])).tests).toEqual({
    "test_shop.py::test_first": "pass 3 4",
    "test_shop.py::test_late": "pass 3 4",
    "test_shop.py::test_light": "pass 3 5",
    "test_shop.py::test_through": "fail 3 4",
  });
});

test("a Python that a test starts is measured, and any other process is named", async ({ project }) => {
  project.write({
    "test_shop.py": `${preamble}import subprocess, sys
def run(*flags): return subprocess.run([sys.executable, *flags, "-c", "import shop; print(shop.cost(11))"], capture_output=True)
def test_quiet(): assert run().stderr == b""
def test_child(): assert int(run().stdout) == 33
def test_apart(): assert int(run("-EB").stdout) == 33
${light}`,
  });
  const { errors, tests } = await project.collect(["pytest"]);
  expect(tests).toEqual({
    "test_shop.py::test_apart": "fail",
    "test_shop.py::test_child": "fail 3 4",
    "test_shop.py::test_light": "pass 3 5",
    "test_shop.py::test_quiet": "pass 3 4",
  });
  expect(errors).toContain("1 failing test started a process that was not measured: test_shop.py::test_apart.");
});

test("what is kept gives locate the same ranks, and replaces no file of the user's", async ({ project }) => {
  await project.collect(["pytest"]);
  expect(locate(project.folder, project.kept, "--method=ochiai").slice(0, 2)).toEqual(["1 shop.py:4", "2 shop.py:3"]);

  project.write({ "coverage.info": "mine" });
  expect(await once(project.start("--keep=.", "--", "pytest"), "exit")).toEqual([1, null]);
  expect(readFileSync(path.join(project.folder, "coverage.info"), "utf8")).toBe("mine");
});

test("a hang and a crash fail, the other tests still run, and no script takes that for a success", async ({ project }) => {
  const [hang, crash] = ["def test_hang(): spin()\n", "def test_crash(): os.abort()\n"];
  project.write({ "test_shop.py": preamble + hang + crash + light });
  const { errors, tests, messages } = await project.collect(["sh", "-c", "pytest && touch released"], "--timeout=3");
  expect(tests).toEqual({
    "test_shop.py::test_crash": "fail",
    "test_shop.py::test_hang": "fail 3 5 7 8",
    "test_shop.py::test_light": "pass 3 5",
  });
  expect(messages["test_shop.py::test_hang"]).toMatch(/in spin|def spin/);
  expect(messages["test_shop.py::test_crash"]).toContain("line 4 in test_crash");
  expect(errors).toMatch(/ran out of time.*test_hang[^]*process ended.*test_crash/);
  expect(existsSync(path.join(project.folder, "released"))).toBe(false);
});

test("a hang that Python cannot break into is stopped from outside", async ({ project }) => {
  const deaf = "def test_deaf():\n    import signal; signal.alarm(0); spin()\n";
  project.write({ "test_shop.py": preamble + deaf + light });
  const { errors, tests } = await project.collect(["pytest"], "--timeout=2");
  expect(tests["test_shop.py::test_deaf"]).toBe("fail 3 5 7 8");
  expect(tests["test_shop.py::test_light"]).toBe("pass 3 5");
  expect(errors).toMatch(/ran out of time.*test_deaf/);
});

test("a test that removes the tracer costs the next nothing, and a run that ends early says so", async ({ project }) => {
  const untrace = "def test_untrace():\n    import sys; sys.settrace(None)\n";
  const stop = "def test_stop(request): request.session.shouldstop = 'enough'\n";
  project.write({ "test_shop.py": preamble + untrace + heavy + stop + light });
  const { errors, tests } = await project.collect(["pytest"]);
  expect(tests["test_shop.py::test_heavy"]).toBe("fail 3 4");
  expect(errors).toContain("The run ended at test 3 of 4");
});

test("a run with nothing to rank says why", async ({ project }) => {
  const refusal = async (...command: string[]) => {
    const { code, errors } = await project.collect(command);
    expect(code).toBe(1);
    return errors;
  };
  expect(await refusal("pytest", "-k", "light")).toContain("no test failed: 1 test passed");
  expect(await refusal("true")).toMatch(/no test was seen to run.*knows pytest/);
  expect(await refusal("no-such-runner")).toContain("`no-such-runner` is not installed");
  expect(await refusal("pytest -q")).toContain("without quotes");
  project.write({ "shop.py": "def cost(:\n" });
  expect(await refusal("pytest")).toMatch(/\| .*SyntaxError[^]*failed, and no test was seen to run/);
  project.write({ "coverage.py": "raise ImportError\n" });
  expect(await refusal("python", "-m", "pytest")).toMatch(/coverage.py is needed.*Run: .*python -m pip install coverage/);
});

test("Ctrl+C stops the tests and all that they started", async ({ project }) => {
  const pidFile = path.join(project.top, "pid");
  const start = `subprocess.Popen(["sh", "-c", 'trap "" INT; echo $$ > "$0"; exec sleep 600', ${JSON.stringify(pidFile)}])`;
  project.write({ "test_shop.py": `${preamble}def test_slow():\n    import subprocess; ${start}; spin()\n` });
  const child = project.start("--", "pytest");
  await expect.poll(() => existsSync(pidFile) && readFileSync(pidFile, "utf8"), { timeout: 60_000 }).toMatch(/\d\n/);
  const living = () => execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" });
  const sleeper = new RegExp(`^ *${readFileSync(pidFile, "utf8").trim()} +[^Z ]`, "m");
  expect(living()).toMatch(sleeper);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  await expect.poll(living).not.toMatch(sleeper);
  expect(project.litter()).toEqual([]);
});

test("--open hands the browser an address that shows the suspects", async ({ project, page }) => {
  const opened = path.join(project.top, "opened");
  for (const name of ["xdg-open", "open"]) project.write({ [`../bin/${name}`]: `#!/bin/sh\necho "$1" > "${opened}"\n` });
  execFileSync("chmod", ["-R", "+x", path.join(project.top, "bin")]);
  project.env.PATH = `${path.join(project.top, "bin")}:${project.env.PATH}`;
  const child = project.start("--open", "--ignore-test=test_shop.py::test_light", "--", "pytest");
  try {
    for await (const line of createInterface(child.stdout)) if (line.includes("shop.py:4")) break;
    await expect.poll(() => existsSync(opened) && readFileSync(opened, "utf8")).toMatch(/^http:\/\/127.0.0.1.*\n/);
    const workbench = new Workbench(page);
    await workbench.open(readFileSync(opened, "utf8").trim());
    await workbench.rankBy("ochiai");
    await workbench.expectRanking(["1–2 shop.py:3", "1–2 shop.py:4"]);
  } finally {
    child.kill("SIGINT");
  }
  await once(child, "exit");
  expect(project.litter()).toEqual([]);
});
