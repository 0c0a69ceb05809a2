// App screens with the real sentence model.

import { seriousFindings } from "../support/accessibility";
import { expect, test } from "../support/fixtures";
import { modelFolder, Picker, useTextModel } from "../support/models";
import { example } from "../support/program";
import { FAULT, ScreensView } from "../support/screens";

const sprout = example("sprout");
/** No screen has any of its words. */
const PARAPHRASE = "The postpone alarm misbehaves";

test.describe.configure({ timeout: 240_000 });

test("the model leads from a report to a screen, a component and a line where words find nothing", async ({ workbench, page }) => {
  const view = new ScreensView(page);
  await workbench.drop(sprout);
  await view.rankedBy("lexical");
  await useTextModel(page);
  await view.rankedBy("lexical sentence");
  await expect(view.method).toHaveValue("fusion");
  await expect(view.chosenCard).toHaveAttribute("title", "02-plant");
  await expect(view.chosenCard).toContainText(/words #1 · meaning #\d/);
  expect(await seriousFindings(page)).toEqual([]);

  await view.method.selectOption("sentence");
  await view.rankedBy("sentence");
  await view.expectAsPrinted(sprout, "--method", "sentence", "--model-folder", modelFolder());

  await view.say(PARAPHRASE);
  await view.method.selectOption("lexical");
  await expect(view.gallery).toContainText("No screen has any of these words");
  await view.method.selectOption("fusion");
  await view.rankedBy("lexical sentence");
  await view.card("02-plant").click();
  await expect(view.chosenComponent).toContainText("ImageButton snooze");
  await view.trail.getByTitle(FAULT).click();
  await expect(workbench.code.locator(".line.selected")).toContainText("lastWatered.plusDays");
  await expect(workbench.why).toContainText("snooze");
});

test("the model's order waits for the pointer, outlives a reload, and goes when the model fails", async ({ workbench, page }) => {
  const view = new ScreensView(page);
  await workbench.drop(sprout);
  await view.cards.first().hover();
  const picker = new Picker(page);
  await picker.summary.press("Enter");
  await picker.choose(modelFolder());
  await expect(view.list).toHaveAttribute("data-ranked-by", "lexical sentence", { timeout: 120_000 });
  await expect(view.gallery).toHaveAttribute("data-ranked-by", "lexical");
  await view.gallery.getByRole("button", { name: "Show the model's order" }).click();
  await view.rankedBy("lexical sentence");

  await page.mouse.move(700, 20);
  await workbench.stored();
  await workbench.reload();
  await view.rankedBy("lexical sentence");
  await workbench.panic();
  await expect(picker.status.getByRole("alert")).toContainText("MiniLM has stopped");
  await view.rankedBy("lexical");
  await view.expectAsPrinted(sprout);
});
