// The ways in which a feature and its floor are timed.

import type { Browser } from "@playwright/test";

import { program } from "../../support/program";
import { Workbench } from "../../support/workbench";
import { probe, timeDrop } from "../probe";
import { type Cost, timeProgram, usage } from "../processes";
import { timed, timeUntil, watchTasks } from "../timing";

export interface Timing {
  ms: number;
  floorMs: number;
  megabytes: number;
  longestTaskMs?: number;
}

const N_PROGRAM_RUNS = 3;

/** The quickest of a few runs. */
export function quickest(words: string[], options?: Parameters<typeof timeProgram>[1]): Cost {
  return Array.from({ length: N_PROGRAM_RUNS }, () => timeProgram(words, options)).reduce((a, b) => (a.ms <= b.ms ? a : b));
}

export const has = (selector: string) => `document.querySelector(${JSON.stringify(selector)})`;

export class Bench {
  private readonly floors = new Map<string, number>();

  constructor(
    readonly browser: Browser,
    readonly url: string,
  ) {}

  /** The program beside another command. */
  beside(floor: string[], ...args: string[]): Timing {
    return { ...quickest([program, ...args]), floorMs: quickest(floor).ms };
  }

  /** A command of the program on some paths, beside reading and parsing them. */
  command(name: string, paths: string[], ...options: string[]): Timing {
    return this.beside([probe("floor"), ...paths], name, ...paths, ...options);
  }

  /** Does some work in a new browser with the site loaded. The work gives its own time. */
  async inPage(floorMs: number, work: (workbench: Workbench) => Promise<number>): Promise<Timing> {
    const workbench = new Workbench(await this.browser.newPage({ viewport: { width: 1440, height: 900 } }));
    await workbench.open(this.url);
    // The site copies itself for offline use, which a user seldom races with.
    await workbench.page.evaluate("navigator.serviceWorker.ready.then(() => 0)");
    const longestTask = await watchTasks(workbench.page);
    const ms = await work(workbench);
    await workbench.stored();
    const timing = { ms, floorMs, megabytes: (await usage(this.browser)).peakMegabytes, longestTaskMs: await longestTask() };
    await workbench.page.close();
    return timing;
  }

  async parsing(paths: string[]): Promise<number> {
    const ms = this.floors.get(paths.join()) ?? (await timeDrop(this.browser, this.url, paths));
    this.floors.set(paths.join(), ms);
    return ms;
  }

  /** From a drop until a condition holds, beside listing, reading and parsing the same drop. */
  async drop(paths: string[], condition: string, prepare?: (workbench: Workbench) => Promise<unknown>): Promise<Timing> {
    return this.inPage(await this.parsing(paths), async (workbench) => {
      await prepare?.(workbench);
      return timeUntil(workbench.page, "drop", condition, () => workbench.startDrop(...paths));
    });
  }

  /** From a click until the browser has saved a file, beside saving the same bytes when they are ready. */
  async save(paths: string[], menu: string, label: string): Promise<Timing> {
    let floorMs = NaN;
    const timing = await this.inPage(NaN, async (workbench) => {
      const { page } = workbench;
      await workbench.drop(...paths);
      await workbench.stored();
      await workbench.button(menu).click();
      let nBytes = 0;
      const ms = await timed(async () => (nBytes = (await workbench.save(page.locator(".forms, dialog").getByText(label, { exact: true }))).bytes.length));
      await page.keyboard.press("Escape");
      await page.evaluate(`document.body.append(Object.assign(document.createElement("a"), {
        id: "floor", text: "floor", download: "floor", style: "position: fixed; top: 0; z-index: 99",
        href: URL.createObjectURL(new Blob([new Uint8Array(${nBytes})])) }))`);
      floorMs = await timed(() => workbench.save(page.locator("#floor")));
      return ms;
    });
    return { ...timing, floorMs };
  }
}
