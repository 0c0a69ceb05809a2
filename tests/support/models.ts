// The real models, and the page's picker.

import { execFileSync } from "node:child_process";
import path from "node:path";

import { expect, type Locator, type Page } from "@playwright/test";

import { program, root } from "./program";

/** The Rust tests keep their download here too. */
const cache = path.join(root, "target/tmp/cache");

/** The folder of a model, which the first call on a machine downloads. */
export function modelFolder(id: "minilm" | "siglip" = "minilm"): string {
  const env = { ...process.env, FAULTLENS_CACHE: cache };
  const listing = execFileSync(program, ["models", "--download", id], { env, encoding: "utf8" });
  const folder = new RegExp(`^${id} .* MB {2}(.*)$`, "m").exec(listing)?.[1];
  if (!folder) throw new Error(listing);
  return folder;
}

export class Picker {
  readonly summary: Locator;
  readonly row: Locator;
  readonly status: Locator;
  readonly use: Locator;

  constructor(readonly page: Page, name = "MiniLM") {
    this.summary = page.locator(".models summary");
    this.row = page.getByRole("group", { name, exact: true });
    this.status = page.locator(`[data-model=${name.toLowerCase()}]`);
    this.use = this.row.getByRole("checkbox", { name: "Use" });
  }

  async open(): Promise<void> {
    await this.summary.waitFor();
    if (!(await this.row.isVisible())) await this.summary.click();
  }

  async download(): Promise<void> {
    await this.open();
    await this.row.getByRole("button", { name: /^Download/ }).click();
  }

  async choose(folder: string): Promise<void> {
    await this.open();
    await this.row.getByLabel("From a folder").setInputFiles(folder);
  }

  async ready(): Promise<void> {
    await expect(this.use).toBeChecked({ timeout: 60_000 });
  }
}

/** Gives the page MiniLM from a folder. The App screens view must be open. */
export async function useTextModel(page: Page): Promise<void> {
  const picker = new Picker(page);
  await picker.choose(modelFolder());
  await picker.ready();
  await picker.summary.click();
}
