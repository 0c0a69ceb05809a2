// From a report to a screen, a component and a line, by words. screen-models.spec.ts does it with a model.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { seriousFindings } from "../support/accessibility";
import { expect, inflate, test } from "../support/links";
import { example } from "../support/program";
import { CAPTURES, FAULT, halves, manyScreens, ScreensView } from "../support/screens";

const sprout = example("sprout");
const report = path.join(sprout, "report.md");

test("the example leads from its report to a screen, a component and the faulty line", async ({ workbench, page }) => {
  const view = new ScreensView(page);
  await workbench.openExample("sprout");
  await view.rankedBy("lexical");
  await expect(view.sentence("When I tap the little alarm clock")).toBeChecked();
  await expect(view.sentence("It should move")).not.toBeChecked();
  await expect(view.cards).toHaveCount(8);
  await expect(view.chosenCard).toHaveAttribute("title", "02-plant");
  await expect(view.chosenCard.locator(".shared-word")).toContainText(["watering"]);

  // The dump puts the alarm clock at the same place as the screenshot does.
  const [left = 0, top = 0, right = 0, bottom = 0] = (/id\/snooze.*bounds="(.*)"/.exec(readFileSync(path.join(CAPTURES, "02-plant.xml"), "utf8"))?.[1]?.match(/\d+/g) ?? []).map(Number);
  const image = await view.stage.getByRole("img").boundingBox();
  if (!image) throw new Error("There is no screenshot");
  await page.mouse.click(image.x + (image.width * (left + right)) / 2 / 720, image.y + (image.height * (top + bottom)) / 2 / 1480);
  await expect(view.chosenComponent).toContainText("ImageButton snooze");
  await expect(view.chosenComponent).toBeInViewport();
  expect((await view.stage.locator(".outline.chosen").boundingBox())?.width).toBeCloseTo((image.width * (right - left)) / 720, 0);

  await view.trail.getByTitle(FAULT).click();
  await workbench.idle();
  await expect(workbench.code.locator(".line.selected")).toContainText("lastWatered.plusDays");
  await expect(workbench.code.locator(".line.selected")).toBeInViewport();
  await expect(workbench.why).toContainText("snooze");
  await page.goBack();
  await expect(view.pin).toHaveAttribute("aria-pressed", "true");
});

test("the page ranks as the command line does", async ({ workbench, page }) => {
  const view = new ScreensView(page);
  await workbench.drop(sprout);
  await view.expectAsPrinted(sprout);
  await view.say("The daily reminder does not vibrate");
  await expect(view.chosenCard).toHaveAttribute("title", "07-settings");
  await view.expectAsPrinted(sprout, "--query", "The daily reminder does not vibrate");
});

test("keys alone lead to a line", async ({ workbench, page }) => {
  const view = new ScreensView(page);
  await workbench.drop(sprout);
  await view.rankedBy("lexical");
  await page.keyboard.press("/");
  await expect(view.ownWords).toBeFocused();
  await page.keyboard.type("the care sheet for my holiday is empty\n");
  await expect(view.chosenCard).toHaveAttribute("title", "08-holiday");
  await view.gallery.getByRole("listbox").focus();
  for (const [key, idx] of [["ArrowDown", 2], ["j", 3], ["ArrowUp", 1], ["k", 0]] as const) {
    await page.keyboard.press(key);
    await expect(view.cards.nth(idx)).toHaveAttribute("aria-selected", "true");
  }
  await page.keyboard.press("Enter");
  await expect(view.list.getByRole("listbox")).toBeFocused();
  for (const [key, idx] of [["]", 1], ["ArrowUp", 0]] as const) {
    await page.keyboard.press(key);
    await expect(view.components.nth(idx)).toHaveAttribute("aria-selected", "true");
  }
  await expect(view.trail).toContainText("binding.sendCareSheet");
  await page.keyboard.press("Enter");
  await expect(view.trail.locator(".lead-line").first()).toBeFocused();
  const code = await view.trail.locator(":focus code").textContent();
  await page.keyboard.press("Enter");
  await expect(workbench.code.locator(".line.selected")).toContainText(code ?? "no line");
});

test("choices outlive a reload and the worker, and a link restores them", async ({ workbench, page, share, reader }) => {
  const view = new ScreensView(page);
  await workbench.openExample("sprout");
  await view.rankedBy("lexical");
  expect((await share.link()).length).toBeLessThan(300);
  await view.sentence("Pixel 7").check();
  await page.getByRole("combobox", { name: "Sentences" }).selectOption("average");
  await view.gallery.getByRole("option").filter({ hasText: "+1 alike" }).click();
  await page.getByLabel("Screens of this structure").selectOption("09-plants-again");
  await view.components.filter({ hasText: "All done" }).click();
  await view.pin.click();
  const expectChoices = async (view: ScreensView) => {
    await expect(view.sentence("Pixel 7")).toBeChecked();
    await expect(view.page.getByRole("combobox", { name: "Sentences" })).toHaveValue("average");
    await expect(view.chosenComponent).toContainText("All done");
    await expect(view.pin).toHaveAttribute("aria-pressed", "true");
    await expect(view.stage.getByRole("img")).toHaveJSProperty("naturalWidth", 720);
  };
  await workbench.idle();
  const link = await share.link();
  expect(inflate(link).toString()).toContain('"example"');
  await expectChoices(new ScreensView((await reader(link)).page));

  await workbench.stored();
  await workbench.reload();
  await expectChoices(view);
  await workbench.panic();
  await expect(page.getByRole("alert")).toContainText("your work is back");
  await expectChoices(view);
  await workbench.button("Reset").click();
  await expect(view.sentence("Pixel 7")).not.toBeChecked();
});

test("dumps alone are drawn, and ask for the report and the source", async ({ workbench, page }, info) => {
  const view = new ScreensView(page);
  await workbench.drop(halves(info.outputPath("dumps"), "xml"));
  await expect(view.gallery).toContainText("Give the bug report");
  await expect(view.trail).toContainText("Add the app's source");
  await page.getByRole("textbox", { name: "Bug report" }).fill("Restoring a backup crashes.");
  await expect(view.chosenCard).toHaveAttribute("title", "07-settings");
  await expect(view.stage.locator(".outline.chosen")).toHaveAttribute("title", "Restore a backup");
  expect(await view.drawing()).toContain(">Restore a backup</text>");
  expect(await seriousFindings(page)).toEqual([]);
  await view.sentence("Restoring").uncheck();
  await expect(view.gallery).toContainText("Tick a sentence");
  await view.say("zebra");
  await expect(view.gallery).toContainText("No screen has any of these words");
});

test("screenshots alone ask for the image model", async ({ workbench, page }, info) => {
  const view = new ScreensView(page);
  await workbench.drop(halves(info.outputPath("screenshots"), "jpg"), report);
  await expect(view.cards).toHaveCount(9);
  await expect(view.gallery).toContainText("Rank them with the image model");
  await expect(view.list).toContainText("Add this screen's dump as 01-plants.xml");
  expect(await seriousFindings(page)).toEqual([]);
});

test("what a dump says stays text, with bounds or without", async ({ workbench, page }, info) => {
  const [view, folder, markup] = [new ScreensView(page), info.outputPath("screens"), "</text><img src=x> banner"];
  const dump = (id: string, bounds: string) => `<hierarchy><node class="Button" resource-id="a:id/${id}" text="${markup.replaceAll("<", "&lt;")}" ${bounds}/></hierarchy>`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "drawn.xml"), dump("one", 'bounds="[0,0][1080,900]"'));
  writeFileSync(path.join(folder, "listed.xml"), dump("two", ""));
  writeFileSync(path.join(folder, "report.md"), "The banner is blank.");
  await workbench.drop(folder);
  await view.card("drawn").click();
  await expect(view.chosenComponent).toContainText(markup);
  expect(await view.drawing()).toContain("&lt;/text&gt;&lt;img src=x&gt;");
  await view.card("listed").click();
  await expect(view.stage.locator(".labels")).toHaveText(markup);
  await expect(view.list).toContainText("cannot be outlined");
  await expect(page.locator("img[src=x]")).toHaveCount(0);
});

test("of hundreds of screens, only those near the view are drawn", async ({ workbench, page }, info) => {
  const view = new ScreensView(page);
  await workbench.drop(manyScreens(info.outputPath("many"), 300));
  await expect(view.gallery).toContainText("300 screens");
  expect(await view.cards.count()).toBeLessThan(80);
  await view.gallery.getByRole("listbox").evaluate((list) => (list.scrollTop = list.scrollHeight));
  await expect(view.cards.last()).toHaveAttribute("aria-posinset", "300");
  await expect(view.cards.last()).toBeInViewport();
  await view.say("s 213 vibrate");
  await expect(view.chosenCard).toContainText("Settings");
  await expect(view.chosenCard).toBeInViewport();
});

for (const [colorScheme, width] of [["light", 1440], ["dark", 1024], ["dark", 390]] as const) {
  test(`it is accessible when empty and when open, ${colorScheme} at ${width} px`, async ({ workbench, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await page.getByRole("link", { name: "Screens" }).click();
    await expect(page.getByText("uiautomator dump")).toBeVisible();
    expect(await seriousFindings(page)).toEqual([]);
    await workbench.button("Open an example").click();
    await new ScreensView(page).rankedBy("lexical");
    for (const pane of width < 900 ? ["Report", "Screens", "Screen", "Code"] : [""]) {
      if (pane) await workbench.button(pane).click();
      expect(await seriousFindings(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });
}
