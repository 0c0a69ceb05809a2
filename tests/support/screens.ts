// The App screens view, as a person uses it, and apps to try it on.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { expect, type Locator, type Page } from "@playwright/test";

import { example, run } from "./program";

export const CAPTURES = path.join(example("sprout"), "screens");
export const FAULT = /^(.*),(\d+),/m.exec(readFileSync(path.join(example("sprout"), "truth.csv"), "utf8"))?.slice(1).join(":") ?? "";

export class ScreensView {
  readonly gallery: Locator;
  readonly cards: Locator;
  readonly chosenCard: Locator;
  readonly stage: Locator;
  readonly list: Locator;
  readonly components: Locator;
  readonly chosenComponent: Locator;
  readonly trail: Locator;
  readonly ownWords: Locator;
  readonly method: Locator;
  readonly pin: Locator;

  constructor(readonly page: Page) {
    const region = (name: string) => page.getByRole("region", { name, exact: true });
    this.gallery = region("Screens");
    this.cards = this.gallery.getByRole("option");
    this.chosenCard = this.gallery.getByRole("option", { selected: true });
    this.stage = region("Chosen screen");
    this.list = region("Components");
    this.components = this.list.getByRole("option");
    this.chosenComponent = this.list.getByRole("option", { selected: true });
    this.trail = region("Code behind it");
    this.ownWords = page.getByLabel("In your own words");
    this.method = page.getByRole("combobox", { name: "Method" });
    this.pin = page.getByRole("button", { name: "The bug shows here" });
  }

  /** Waits until the models have done, and both lists are in the order of these methods. */
  async rankedBy(methods: string, timeout = 60_000): Promise<void> {
    for (const pane of [".screens-gallery", ".screens-components"]) {
      await expect(this.page.locator(`[data-encoding=false] > ${pane}`)).toHaveAttribute("data-ranked-by", methods, { timeout });
    }
  }

  async say(words: string): Promise<void> {
    await this.ownWords.fill(words);
    await this.ownWords.press("Enter");
    await this.ownWords.blur();
  }

  /** Checks both lists against `faultlens screens`, by words unless the arguments name a method. */
  async expectAsPrinted(...args: string[]): Promise<void> {
    const method = args.includes("--method") ? [] : ["--method", "lexical"];
    const entries = (...more: string[]) =>
      (JSON.parse(run("screens", "--format", "json", ...method, ...args, ...more)) as { entries: { id: string; rank: number; score: number | null }[] }).entries;
    const printed = (rows: ReturnType<typeof entries>) => rows.map(({ id, rank, score }) => `${score === null ? NaN : rank} ${id}`);
    const shown = (rows: Locator) => () =>
      rows.evaluateAll((rows) => rows.map((it) => `${parseInt(it.querySelector(".rank")?.textContent ?? "")} ${it.getAttribute("title") ?? it.id.replace("component-", "")}`));
    const screens = entries();
    await expect.poll(shown(this.cards)).toEqual(printed(screens));
    await expect.poll(shown(this.components)).toEqual(printed(entries("--screen", screens[0]?.id ?? "")));
  }

  /** The wireframe on the stage, once the browser has decoded it. */
  async drawing(): Promise<string> {
    return this.stage.getByRole("img").evaluate(async (image: HTMLImageElement) => {
      await image.decode();
      return (await fetch(image.src)).text();
    });
  }

  card(name: string): Locator {
    return this.gallery.getByTitle(name, { exact: true });
  }

  sentence(words: string): Locator {
    return this.page.getByRole("checkbox", { name: words });
  }
}

/** Copies the example's captures that have this extension. */
export function halves(folder: string, extension: "xml" | "jpg"): string {
  cpSync(CAPTURES, folder, { recursive: true, filter: (file) => file === CAPTURES || file.endsWith(extension) });
  return folder;
}

/** Writes an app of many screens. No two have the same structure, title or image file. */
export function manyScreens(folder: string, nScreens: number): string {
  mkdirSync(folder, { recursive: true });
  const names = readdirSync(CAPTURES).filter((name) => name.endsWith(".xml"));
  for (let idx = 0; idx < nScreens; idx++) {
    const [model, file] = [path.join(CAPTURES, names[idx % names.length] ?? ""), path.join(folder, `s${idx}`)];
    const dump = readFileSync(model, "utf8").replace("android:id/content", `android:id/page${idx}`);
    writeFileSync(`${file}.xml`, dump.replace(/ text="(?=\w)/, ` text="${idx} `));
    writeFileSync(`${file}.jpg`, Buffer.concat([readFileSync(model.replace(/xml$/, "jpg")), Buffer.from(`${idx}`)]));
  }
  cpSync(path.join(example("sprout"), "report.md"), path.join(folder, "report.md"));
  return folder;
}
