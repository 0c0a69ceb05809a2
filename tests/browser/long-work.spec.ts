// Progress, Cancel, and rows that hold still.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import type { Page } from "@playwright/test";

import { expect, test } from "../support/fixtures";
import { example, locate } from "../support/program";

/** Cancels inside the page the moment that a stage shows, so that the test cannot lose a race with the worker. */
async function cancelAt(page: Page, stage: string): Promise<void> {
  await page.evaluate(
    (stage) => {
      new MutationObserver((_, observer) => {
        const rows = document.querySelector("[role=listbox]:has(.suspect)");
        if (document.querySelector(".stage")?.textContent !== stage || !rows) return;
        observer.disconnect();
        document.querySelector<HTMLElement>(".status button")?.click();
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    },
    stage,
  );
}

test("cancelling the search keeps the other rankings, and resuming gives the same result", async ({ workbench, page }) => {
  await cancelAt(page, "Fusing the rankings");
  await workbench.drop(example("ledger"));
  await expect(workbench.button("Resume")).toBeVisible();
  await workbench.shows("blend");
  await workbench.rankBy("blues");
  await expect(page.getByRole("option", { name: "SBIR (not yet)" })).toBeDisabled();

  await workbench.button("Resume").click();
  await workbench.idle();
  await workbench.rankBy("sbir");
  await workbench.expectRanking(locate(example("ledger"), "--method", "sbir"));
});

test("cancelling a drop keeps the case that was open", async ({ workbench, page }, info) => {
  const folder = info.outputPath("large");
  mkdirSync(folder, { recursive: true });
  for (let idx = 0; idx < 200; idx++) {
    writeFileSync(path.join(folder, `m${idx}.py`), `released_${idx} = reserve(quantity + ${idx})\n`.repeat(2000));
  }
  await workbench.drop(example("depot"));
  await cancelAt(page, "Reading files");
  await workbench.drop(folder);
  await workbench.rankBy("blues");
  await workbench.expectRanking(locate(example("depot"), "--method", "blues"));
  await expect(page.locator(".case-title")).toHaveText("depot");
});

test("rows do not reorder under the pointer", async ({ workbench, page }) => {
  await workbench.drop(example("ledger"));
  const first = workbench.rows.first();
  const top = (await first.getAttribute("title")) ?? "";
  await first.hover();
  await page.keyboard.press("x");
  await expect(workbench.button("Show new ranks")).toBeVisible();
  await expect(first).toHaveAttribute("title", top);
  await workbench.button("Show new ranks").click();
  await expect(first).not.toHaveAttribute("title", top);
});
