// An app's screens as evidence: how they reach the page, what keeps them, and when they leave it.

import { rmSync } from "node:fs";

import { unzipSync } from "fflate";

import { seriousFindings } from "../support/accessibility";
import { expect, test } from "../support/fixtures";
import { example, head, serve } from "../support/program";
import type { Workbench } from "../support/workbench";

const FOUND = /(\d+) screens: \1 hierarchy dumps, \1 screenshots/;

async function toLocate(workbench: Workbench): Promise<void> {
  await workbench.page.getByRole("link", { name: "Locate" }).click();
  await workbench.shows("blend");
}

async function review(workbench: Workbench): Promise<string | null> {
  await toLocate(workbench);
  await workbench.button("Inputs").click();
  return workbench.page.locator(".role", { hasText: "App screens" }).textContent();
}

test("dropped screens rank as on the command line, and outlive their folder", async ({ workbench, page, copy }) => {
  const folder = copy("sprout");
  await workbench.drop(folder);
  await toLocate(workbench);
  await workbench.expectRanking(head(example("sprout")));
  await workbench.stored();
  rmSync(folder, { recursive: true });
  await workbench.reload();
  await toLocate(workbench);
  await workbench.expectRanking(head(example("sprout")));
  expect(await review(workbench)).toMatch(FOUND);
  expect(await seriousFindings(page)).toEqual([]);
});

test("a bundle has the screens only when they are ticked", async ({ workbench, page }) => {
  await workbench.drop(example("sprout"));
  await toLocate(workbench);
  const screensIn = (bytes: Buffer) => Object.keys(unzipSync(bytes)).filter((name) => name.startsWith("screens/"));
  expect(screensIn((await workbench.saveBundle()).bytes)).toEqual([]);
  await expect(page.locator(".save-bundle")).toContainText("screens are left out");
  await page.getByLabel("With the app's screens").check();
  expect(screensIn((await workbench.save(workbench.button("Save bundle"))).bytes).length).toBeGreaterThan(10);
});

test("serve hands over the screenshots too", async ({ workbench }) => {
  const server = await serve(example("sprout"));
  try {
    await workbench.open(server.url);
    await workbench.idle();
    expect(await review(workbench)).toMatch(FOUND);
  } finally {
    server.stop();
  }
});
