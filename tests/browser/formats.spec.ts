// Coverage without outcomes, and a matrix that takes a while.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import { expect, test } from "../support/fixtures";
import { writeMatrix } from "../support/matrix";
import { example, locate } from "../support/program";

test("where no file gives the outcomes, ticking the failing tests ranks as --failed does", async ({ workbench, page }, info) => {
  const folder = info.outputPath("cart");
  mkdirSync(path.join(folder, "coverage"), { recursive: true });
  writeFileSync(path.join(folder, "cart.c"), "int a;\nint b;\nint c;\n");
  for (const [name, lines] of Object.entries({ empty: [1], full: [1, 2], bulk: [1, 2, 3], mixed: [1, 3] })) {
    const record = `SF:/ci/cart.c\n${lines.map((line) => `DA:${line},1\n`).join("")}end_of_record\n`;
    writeFileSync(path.join(folder, "coverage", `${name}.info`), record);
  }
  await workbench.drop(folder);
  await expect(page.getByText("LCOV in 4 files, 4 tests, 3 lines")).toBeVisible();
  const ticker = page.getByRole("group", { name: "Tick the tests that failed" });
  await ticker.getByLabel("bulk").check();
  await ticker.getByRole("searchbox").fill("MIX");
  await expect(ticker.getByRole("checkbox")).toHaveCount(1);
  await ticker.getByLabel("mixed").check();
  await expect(page.getByText("Marked by you, 2 failing, 2 passing")).toBeVisible();
  await workbench.button("Show the suspects").click();
  await workbench.rankBy("ochiai");
  const expected = locate(folder, "--method", "ochiai", "--failed", "bulk", "--failed", "mixed");
  expect(expected[0]).toBe("1 cart.c:3");
  await workbench.expectRanking(expected);
});

test("a large matrix shows how far it is, and Cancel keeps the case that was open", async ({ workbench, page }, info) => {
  const { report } = writeMatrix(info.outputPath("large"), 1000, 100_000);
  await workbench.drop(example("depot"));
  // The observer acts inside the page, so that the test cannot lose a race with the worker.
  const detail = page.evaluate(
    () =>
      new Promise((resolve) => {
        new MutationObserver((_, observer) => {
          if (document.querySelector(".stage")?.textContent !== "Reading coverage") return;
          observer.disconnect();
          resolve(document.querySelector(".status .detail")?.textContent);
          document.querySelector<HTMLElement>(".status button")?.click();
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
  );
  await workbench.drop(report);
  expect(await detail).toMatch(/^\d+ MB of 201 MB$/);
  await workbench.rankBy("ochiai");
  await workbench.expectRanking(locate(example("depot"), "--method", "ochiai", "--top", "25"));
  await expect(page.locator(".case-title")).toHaveText("depot");
});
