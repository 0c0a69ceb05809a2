// The page, as a person uses it.

import { readFileSync } from "node:fs";

import { expect, type Locator, type Page } from "@playwright/test";

export class Workbench {
  readonly suspects: Locator;
  readonly rows: Locator;
  readonly selectedRow: Locator;
  readonly code: Locator;
  readonly why: Locator;
  readonly charts: Locator;
  /** The buttons that open stored work. */
  readonly recent: Locator;

  constructor(readonly page: Page) {
    this.suspects = page.getByRole("region", { name: "Suspects" });
    this.rows = page.locator(".suspect");
    this.selectedRow = page.locator(".suspect[aria-selected=true]");
    this.code = page.getByRole("region", { name: "Code" });
    this.why = page.getByRole("region", { name: "Why this line" });
    this.charts = page.getByRole("region", { name: "Charts" });
    this.recent = page.locator(".recent .open");
  }

  async open(url: string): Promise<void> {
    await this.page.goto(url);
    await this.page.locator(".app[data-busy]").waitFor();
  }

  /** Drags files and folders in from the desktop, through the browser's own drop machinery. */
  async startDrop(...files: string[]): Promise<void> {
    const devtools = await this.page.context().newCDPSession(this.page);
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 200, y: 20, data: { items: [], files, dragOperationsMask: 1 } });
    }
  }

  async drop(...files: string[]): Promise<void> {
    await this.startDrop(...files);
    await this.idle();
  }

  async idle(): Promise<void> {
    await this.page.locator(".app[data-busy=false]").waitFor({ timeout: 60_000 });
  }

  /** Waits until the work is done, and all that is to be stored is. */
  async stored(): Promise<void> {
    await this.page.locator(".app[data-busy=false][data-storing=false]").waitFor({ timeout: 60_000 });
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.idle();
  }

  /** The newest worker panics on a message that no page would send. */
  async panic(): Promise<void> {
    const worker = this.page.workers().at(-1);
    const closed = worker?.waitForEvent("close");
    await worker?.evaluate(() => setTimeout(() => dispatchEvent(new MessageEvent("message", { data: ["nonsense"] }))));
    await closed;
  }

  /** Rules out the selected line, and gives it as `path:line`. */
  async ruleOut(): Promise<string> {
    const place = (await this.selectedRow.getAttribute("title")) ?? "";
    await this.page.keyboard.press("x");
    await expect(this.selectedRow).not.toHaveAttribute("title", place);
    return place;
  }

  async typeReport(text: string): Promise<void> {
    await this.button("Edit").click();
    await this.page.getByLabel("Bug report").fill(text);
  }

  async openExample(name: string): Promise<void> {
    await this.button(new RegExp(`${name} ·`)).click();
    await this.page.mouse.move(700, 20);
    await this.idle();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Clicks, and gives the file that the browser then saves. */
  async save(button: Locator): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async saveBundle(): Promise<{ name: string; bytes: Buffer }> {
    await this.button("Share").click();
    return this.save(this.button("Save bundle"));
  }

  async shows(method: string): Promise<void> {
    await expect(this.suspects).toHaveAttribute("data-method", method);
  }

  async rankBy(method: string): Promise<void> {
    await this.page.getByLabel("Rank by").selectOption(method);
    await this.shows(method);
  }

  /** Scrolls through the first rows of the list, and checks that they are these: `3–9 path:line`. */
  async expectRanking(expected: string[]): Promise<void> {
    expect(expected).not.toEqual([]);
    const step = 25;
    for (let start = 0; start < expected.length; start += step) {
      const wanted = expected.slice(start, start + step);
      const read = () =>
        this.suspects.getByRole("listbox").evaluate(
          (list, { start, length }) => {
            const rows = [...list.querySelectorAll<HTMLElement>(".suspect")];
            list.scrollTop = start * (rows[0]?.offsetHeight ?? 0);
            const inside = rows.filter((row) => Number(row.ariaPosInSet) > start).slice(0, length);
            return inside.map((row) => `${row.querySelector(".rank")?.textContent} ${row.title}`);
          },
          { start, length: wanted.length },
        );
      await expect.poll(read, { intervals: [20] }).toEqual(wanted);
    }
  }
}
