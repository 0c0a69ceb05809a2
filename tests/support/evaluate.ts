// The Evaluate view, as a person uses it.

import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

import type { Locator, Page } from "@playwright/test";
import { zipSync } from "fflate";

export class Evaluate {
  readonly tally: Locator;
  readonly problems: Locator;

  constructor(readonly page: Page) {
    this.tally = page.getByRole("group", { name: "Kinds of case" }).getByRole("button");
    this.problems = page.locator(".evaluate").getByRole("alert");
  }

  /** Goes to the view, and waits for results. */
  async open(): Promise<void> {
    await this.page.getByRole("navigation", { name: "Views" }).getByRole("link", { name: "Evaluate" }).click();
    await this.tally.first().waitFor();
    await this.idle();
  }

  async idle(timeout = 60_000): Promise<void> {
    await this.page.locator(".evaluate[data-working=false]").waitFor({ timeout });
  }

  async goTo(section: string): Promise<void> {
    await this.page.getByRole("navigation", { name: "Sections" }).getByRole("button", { name: section }).click();
  }

  /** The values of a table's rows, without their small print. */
  rows(table: string): Promise<string[][]> {
    const rows = this.page.locator(`[data-table=${table}] tbody tr`);
    return rows.evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.firstElementChild?.textContent ?? "")));
  }

  /** A button of a table or a chart. */
  saver(title: string | RegExp, form: string): Locator {
    return this.page.getByRole("region", { name: title }).getByRole("button", { name: form, exact: true });
  }
}

/** One archive with a folder for each case. */
export function zipCases(folders: string[]): Uint8Array {
  const entries = folders.flatMap((folder) => {
    const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => statSync(path.join(folder, name)).isFile());
    return names.map((name) => [`${path.basename(folder)}/${name}`, readFileSync(path.join(folder, name))] as const);
  });
  return zipSync(Object.fromEntries(entries), { level: 1 });
}
