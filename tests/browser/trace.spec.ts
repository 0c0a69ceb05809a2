// From a traced run to its root cause.

import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";

import { seriousFindings } from "../support/accessibility";
import { expect, test } from "../support/fixtures";
import { example } from "../support/program";
import { record, TraceView } from "../support/trace";

const courier = path.join(example("courier"), "run.trace");
const isEncodedTwice = (operand: string) => operand.includes("%2520");

test("the example is debugged to its root cause by key", async ({ workbench, page }) => {
  const view = new TraceView(page);
  await workbench.openExample("courier");
  await view.ready();
  await expect(page.locator(".trace-failure")).toContainText("test_an_encoded_path_is_kept failed");
  await expect(view.chain.last()).toContainText("AssertionError");

  for (let n = 1; ; n++) {
    expect(n).toBeLessThanOrEqual(4);
    await expect(view.title).toHaveText(`Question ${n}`);
    await view.judge(isEncodedTwice);
    if ((await view.question.getByRole("status").textContent())?.includes("Is the fault here?")) break;
    await view.press("n");
  }
  await expect(view.causes.first()).toContainText(/target\.py:9\d+%path = quote/);
  await expect(view.chain.first()).toContainText("path = '/price%2520list'");
  await view.press("f");
  await expect(view.title).toHaveText("The root cause");
  await expect(view.statement).toHaveText("path = quote(parts.path)");
  await expect(page.locator(".trace-code .selected")).toContainText("path = '/price%2520list'");
});

test("answers move the probabilities, outlive a reload, and are undone", async ({ workbench, page }) => {
  const view = new TraceView(page);
  await workbench.drop(courier);
  await view.ready();
  const before = await view.causes.allTextContents();
  await workbench.button("Steps").click();
  await page.getByRole("list", { name: "Steps" }).getByRole("button", { name: /text = '.price%2520list'/ }).click();
  await view.ready();
  await expect(view.statement).toHaveText("text = text + piece");
  await view.judge(isEncodedTwice);
  await view.question.getByRole("button", { name: /go on/ }).click();
  await expect(view.answers).toHaveText([/target\.py:22 .*piece is wrong.*% → /]);
  const after = await view.causes.allTextContents();
  expect(after).not.toEqual(before);
  await view.press("f");
  const found = await view.statement.textContent();

  await workbench.stored();
  await workbench.reload();
  await expect(view.title).toHaveText("The root cause");
  await expect(view.statement).toHaveText(found ?? "");
  await expect(view.causes).toHaveText(after);
  await page.getByRole("link", { name: "Locate" }).click();
  await expect(workbench.code.locator(".fault")).toHaveCount(1);
  await page.goBack();
  await view.ready();
  await view.press("u");
  await expect(view.title).toHaveText("Question 2");
  await view.press("u");
  await expect(view.causes).toHaveText(before);
  await expect(view.question.getByRole("button", { name: /Undo/ })).toBeDisabled();
});

test("keys walk the steps, and lead back to the question", async ({ workbench, page }) => {
  const view = new TraceView(page);
  await workbench.drop(courier);
  await view.ready();
  const asked = await view.statement.textContent();
  await workbench.button("Steps").click();
  for (const key of "jjj") await view.press(key);
  await expect(view.title).toHaveText(/^Step \d+/);
  await expect(page.getByRole("list", { name: "Steps" }).locator("[aria-current]")).toBeInViewport();
  await view.press("Escape");
  await expect(view.statement).toHaveText(asked ?? "");
});

test("each failure has its own answers, and values are text", async ({ workbench, page }, info) => {
  const script = `import unittest
def tag(name):
    return "<img src=x onerror=alert(1)>" + name
class Case(unittest.TestCase):
    def test_a(self): self.assertEqual(tag("a"), "a")
    def test_b(self): self.assertEqual(tag("b"), "b")
unittest.main()
`;
  const view = new TraceView(page);
  await workbench.drop(record(info.outputPath("tags"), script));
  await view.ready();
  await expect(view.chain.first()).toContainText("<img src=x");
  await expect(page.locator(".trace img")).toHaveCount(0);
  await view.press("n");
  await page.getByLabel("Failure", { exact: true }).selectOption("Case.test_b");
  await expect(page.locator(".trace-failure p")).toContainText("Case.test_b failed");
  await expect(view.answers).toHaveCount(0);
  await page.getByLabel("Failure", { exact: true }).selectOption("Case.test_a");
  await expect(view.answers).toHaveCount(1);
});

test("a trace joins an open case, and one that is cut short or has no failure says so", async ({ workbench, page }, info) => {
  const view = new TraceView(page);
  await workbench.openExample("timetable");
  const file = info.outputPath("renamed.bin.log");
  writeFileSync(file, gunzipSync(readFileSync(courier)).subarray(0, -700));
  await workbench.drop(file);
  await view.ready();
  await expect(page.locator(".trace-head")).toContainText("The trace is cut short");

  await page.getByRole("link", { name: "Locate" }).click();
  await workbench.button("New case").click();
  await workbench.drop(record(info.outputPath("sound"), "n = 1\n"));
  await expect(page.getByRole("alert")).toContainText(/fail/);
  expect(await seriousFindings(page)).toEqual([]);
});

for (const [colorScheme, width] of [["light", 1440], ["dark", 390]] as const) {
  test(`it is accessible when empty and when open, ${colorScheme} at ${width} px`, async ({ workbench, page }) => {
    const view = new TraceView(page);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.getByRole("link", { name: "Trace" }).click();
    expect(await page.getByText("faultlens trace --output").evaluate((it) => it.clientWidth / innerWidth)).toBeGreaterThan(0.5);
    await expect(page.getByText("There is a choice")).toBeHidden();
    expect(await seriousFindings(page)).toEqual([]);
    await workbench.button("Open an example").click();
    await view.ready();
    for (const key of "rnw") await view.press(key);
    for (const pane of width < 900 ? ["Causes", "Values", "Question"] : ["Steps"]) {
      await workbench.button(pane).click();
      expect(await seriousFindings(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}
