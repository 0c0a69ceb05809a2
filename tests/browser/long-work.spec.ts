// Progress, Cancel, and rows that hold still.

import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

import type { Page } from "@playwright/test";

import { expect, test } from "../support/fixtures";
import { example, locate } from "../support/program";

/** Acts inside the page the moment that a stage shows, so that the test cannot lose a race with the worker. */
async function onStage(page: Page, stage: string, action: "cancel" | "point"): Promise<void> {
  await page.evaluate(
    ({ stage, action }) => {
      new MutationObserver((_, observer) => {
        const rows = document.querySelector("[role=listbox]:has(.suspect)");
        if (document.querySelector(".stage")?.textContent !== stage || !rows) return;
        observer.disconnect();
        if (action === "cancel") document.querySelector<HTMLElement>(".status button")?.click();
        else rows.dispatchEvent(new PointerEvent("pointermove", { pointerType: "mouse", bubbles: true }));
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    },
    { stage, action },
  );
}

test("cancelling the search keeps the other rankings, and resuming gives the same result", async ({ workbench, page }) => {
  await onStage(page, "Fusing the rankings", "cancel");
  await workbench.drop(example("ledger"));
  await expect(workbench.button("Resume")).toBeVisible();
  await workbench.shows("ochiai");
  await workbench.rankBy("blues");
  await expect(page.getByRole("option", { name: "SBIR (not yet)" })).toBeDisabled();

  await workbench.button("Resume").click();
  await workbench.idle();
  await workbench.rankBy("sbir");
  await workbench.expectRanking(locate(example("ledger")));
});

test("cancelling a drop keeps the case that was open", async ({ workbench, page }, info) => {
  const folder = info.outputPath("large");
  mkdirSync(folder, { recursive: true });
  for (let idx = 0; idx < 200; idx++) {
    writeFileSync(path.join(folder, `m${idx}.py`), `released_${idx} = reserve(quantity + ${idx})\n`.repeat(2000));
  }
  await workbench.drop(example("depot"));
  await onStage(page, "Reading files", "cancel");
  await workbench.drop(folder);
  await workbench.rankBy("blues");
  await workbench.expectRanking(locate(example("depot"), "--method", "blues"));
  await expect(page.locator(".case-title")).toHaveText("depot");
});

test("rows do not reorder under the pointer", async ({ workbench, page }) => {
  await onStage(page, "Fusing the rankings", "point");
  await workbench.drop(example("ledger"));
  await workbench.shows("ochiai");
  await workbench.button("SBIR is ready. Show it").click();
  await workbench.shows("sbir");
});
