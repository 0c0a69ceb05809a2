// App screens: the time to the order by words, to a model's order beside its encoder alone, and to a second query.

import { mkdtempSync, rmSync } from "node:fs";
import path from "node:path";

import { type Browser, chromium, type Page } from "@playwright/test";

import { Picker } from "../support/models";
import { launchOptions } from "../support/program";
import { manyScreens, ScreensView } from "../support/screens";
import { Workbench } from "../support/workbench";
import { row, table } from "./figures";
import { timeUntil, watchTasks } from "./timing";

const N_MANY = 500;

/** Notes the newest worker's script, and all that any encoder is asked for. */
const RECORD = `window.asked = { items: [], images: [] };
  window.Worker = class extends Worker {
    constructor(script) { super(script); this.script = script; }
    postMessage([task, load]) {
      if (task.Embed && !this.isBare) {
        const shift = (it) => it.Picture ? { Picture: { ...it.Picture, image: it.Picture.image + asked.images.length } } : it;
        Object.assign(asked, { script: this.script, model: task.Embed.model });
        asked.items.push(...task.Embed.items.map(shift));
        asked.images.push(...load);
      }
      super.postMessage([task, load]);
    }
  }`;

/** Starts another encoder with no vector cached, and gives it the same in one message. */
const BARE = `(async () => {
  for (const name of await caches.keys()) if (name.includes("vectors")) await caches.delete(name);
  const [start, worker] = [performance.now(), Object.assign(new Worker(asked.script), { isBare: true })];
  await new Promise((resolve, reject) => worker.onmessage = ({ data }) => {
    if (data === null) worker.postMessage([{ Embed: { model: asked.model, items: asked.items } }, asked.images]);
    else if (typeof data === "string" || data[0].Done) reject(new Error(JSON.stringify(data)));
    else if ("Done" in data[0]) resolve();
  });
  worker.terminate();
  return performance.now() - start;
})()`;

const rankedBy = (method: string) => `document.querySelectorAll("[data-encoding=false] > [data-ranked-by='lexical ${method}']").length === 2`;

async function measure(page: Page, url: string, app: string, model: string): Promise<void> {
  const [name, method] = path.basename(model).includes("siglip") ? ["SigLIP", "image"] : ["MiniLM", "sentence"];
  const [workbench, view, picker] = [new Workbench(page), new ScreensView(page), new Picker(page, name)];
  await page.addInitScript(RECORD);
  await workbench.open(url);
  await page.waitForLoadState("networkidle");
  const longestTask = await watchTasks(page);
  const wordsMs = await timeUntil(page, "drop", 'document.querySelector(".component")', () => workbench.startDrop(app));
  await workbench.stored();
  await view.gallery.getByRole("listbox").evaluate(async (list) => {
    for (let top = list.scrollHeight; top > -1000; top -= 1000) await new Promise(requestAnimationFrame).then(() => (list.scrollTop = top));
  });

  await view.method.selectOption("lexical");
  await picker.choose(model);
  await picker.ready();
  // That ends the model's worker, so both runs start one.
  await picker.use.uncheck();
  await picker.use.check();
  const modelMs = await timeUntil(page, "change", rankedBy(method), () => view.method.selectOption("fusion"));
  await workbench.idle();
  const [nInputs, bareMs] = [await page.evaluate<number>("asked.items.length"), await page.evaluate<number>(BARE)];
  const isAnswered = `!document.querySelector(".sentences :checked") && ${rankedBy(method)}`;
  const againMs = await timeUntil(page, "change", isAnswered, () => view.say("The snooze button sets the next watering in the past"));
  const nScreens = parseInt((await view.gallery.getByRole("status").first().textContent()) ?? "");
  row(path.basename(app), nScreens, wordsMs, name, nInputs, modelMs, bareMs, (modelMs / bareMs).toFixed(2), againMs, await longestTask());
}

/** `screens SCRATCH MODEL APP...`. MODEL is a folder named minilm or siglip, and the APP `many` is a generated one. */
export async function screens(_: Browser, url: string, [scratch = "", model = "", ...apps]: string[]): Promise<void> {
  table("App", "Screens", "By words, ms", "Model", "Inputs", "With the model, ms", "The encoder alone, ms", "Ratio", "Second query, ms", "Longest task, ms");
  for (const app of apps) {
    const own = mkdtempSync(path.join(scratch, "faultlens-screens-"));
    // A profile in memory has no room for the image model.
    const context = await chromium.launchPersistentContext(path.join(own, "profile"), { ...launchOptions, serviceWorkers: "block", viewport: { width: 1440, height: 900 } });
    try {
      await measure(await context.newPage(), url, app === "many" ? manyScreens(path.join(own, app), N_MANY) : path.resolve(app), model);
    } finally {
      await context.close();
      rmSync(own, { recursive: true });
    }
  }
}
