// Compare: people's own lists, the open bug's, and the same results as the command line.

import { readFileSync, writeFileSync } from "node:fs";

import type { Page, TestInfo } from "@playwright/test";

import { expect, test } from "../support/fixtures";
import { aggregate, locate, example } from "../support/program";

const fused = (page: Page) => page.locator(".lineup-column.fused .item");

async function goToCompare(page: Page): Promise<void> {
  await page.getByRole("link", { name: "Compare" }).click();
  await fused(page).first().waitFor();
}

/** Two lists of 100 that share 30 items: enough work for several workers. */
function longLists(info: TestInfo): string[] {
  return [(idx: number) => idx, (idx: number) => 70 + ((idx * 37) % 100)].map((item, number) => {
    const file = info.outputPath(`list${number}.txt`);
    writeFileSync(file, Array.from({ length: 100 }, (_, idx) => `gene${item(idx)}\n`).join(""));
    return file;
  });
}

test("typed lists are fused, with ties as bands, a shelf, and weights", async ({ workbench, page }) => {
  await goToCompare(page);
  await workbench.button("Use my own lists").click();
  await page.getByLabel("Items of List 1").fill("x\ny\nz");
  await page.getByLabel("Items of List 2").fill("item,votes\nz,5\ny,5\n<b>w</b>,9");
  await expect(page.locator(".verdict")).toHaveText("The mean distance to the lists is 4.5, which is optimal.");
  await expect(page.locator(".lineup .tied .item")).toHaveText(["z", "y"]);
  await expect(page.locator(".shelf")).toHaveText(["1 not here", "0 not here", "1 not here"]);

  await page.getByLabel("Weight of List 1", { exact: true }).fill("3");
  await page.keyboard.press("Enter");
  await expect(fused(page)).toHaveText(["x", "y", "z", "<b>w</b>"]);
  await fused(page).last().hover();
  await expect(page.locator(".shelf").first()).toHaveClass(/lit/);

  // A weight stays with its list when another comes and goes.
  await workbench.button("Add a list").click();
  await workbench.button("Remove List 3").click();
  await expect(page.getByLabel("Weight of List 1", { exact: true })).toHaveValue("3");

  await workbench.button("Table").click();
  await expect(page.getByRole("row", { name: /^y/ }).getByRole("cell")).toHaveText(["2", "2", "2–3"]);
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Save CSV" }).click()]);
  expect(readFileSync(await download.path(), "utf8")).toBe("rank,item\n1,x\n2,y\n3,z\n4,<b>w</b>\n");
});

test("dropped lists give the command line's result under every method, on several workers", async ({ workbench, page }, info) => {
  await page.evaluate(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  const files = longLists(info);
  await goToCompare(page);
  await workbench.drop(...files);
  for (const method of ["exact", "ga", "borda", "rrf", "combsum", "combmnz", "copeland", "mc4", "rra", "ce"]) {
    await page.getByLabel("Method").selectOption(method);
    await expect(fused(page)).toHaveText(aggregate(...files, "--method", method).ranking);
  }
  await expect(page.locator(".whisker")).toHaveCount(100);
  await expect(page.locator(".verdict")).toContainText(`and the optimum is ${aggregate(...files).objective}.`);

  await page.getByLabel("Method").selectOption("exact");
  await workbench.button("Kendall").click();
  await expect(fused(page)).toHaveText(aggregate(...files, "--distance", "kendall").ranking);
  await page.getByLabel("Method").selectOption("brute");
  await expect(page.getByRole("alert")).toContainText("Too large");
});

test("a long search can be cancelled, and bad lists are named and kept", async ({ workbench, page }, info) => {
  await goToCompare(page);
  await workbench.drop(...longLists(info));
  await page.getByLabel("Method").selectOption("ce");
  await page.getByLabel("Samples").fill("400000");
  await page.keyboard.press("Enter");
  await expect(page.locator(".task-status .detail")).toContainText("iteration");
  await workbench.button("Cancel").click();
  await expect(workbench.button("Run again")).toBeVisible();

  const text = "a,1\nb,NaN\nc,2";
  await page.getByLabel("Items of list1.txt").fill(text);
  await expect(page.getByRole("alert")).toContainText("list1.txt:2: b, NaN has no finite score.");
  await expect(page.getByLabel("Items of list1.txt")).toHaveValue(text);
});

test("the open bug's rankings are compared, and Locate is as it was left", async ({ workbench, page }) => {
  await workbench.openExample("depot");
  await workbench.rows.nth(2).click();
  await goToCompare(page);
  await expect(page.locator(".head strong")).toHaveText(["Ochiai", "Fused", "Blues"]);
  const blues = locate(example("depot"), "--method", "blues", "--top", "5").map((row) => row.split(" ")[1] ?? "");
  expect((await page.locator(".lineup-column").last().locator(".item").allInnerTexts()).slice(0, 5)).toEqual(blues);
  await page.getByRole("link", { name: "Locate" }).click();
  await expect(workbench.selectedRow).toHaveAttribute("aria-posinset", "3");
});

test("a link restores the lists and the settings, and a cut one says so", async ({ workbench, page, context }) => {
  await goToCompare(page);
  await page.getByLabel("Items of Jury").fill("Salt\nÉté");
  await page.getByLabel("Method").selectOption("rrf");
  await expect(page.getByLabel("Constant")).toBeVisible();
  await workbench.button("Copy link").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const other = await context.newPage();
  await other.goto(link);
  await expect(other.getByLabel("Method")).toHaveValue("rrf");
  await expect(fused(other).filter({ hasText: "Été" })).toBeVisible();
  await expect(fused(page)).toHaveText(await fused(other).allInnerTexts());
  await other.goto(link.slice(0, -9));
  await expect(other.getByRole("alert")).toContainText("cut short or damaged");
});
