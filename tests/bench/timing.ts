// Times of the page. Those taken inside it are the finer, as driving it from outside adds nothing to them.

import type { Page } from "@playwright/test";

/** The milliseconds that some work takes, seen from outside. */
export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The milliseconds from the next event of a kind until a condition, which is JavaScript, holds. */
export async function timeUntil(page: Page, event: string, condition: string, act: () => Promise<unknown>): Promise<number> {
  await page.evaluate(`window.timing = new Promise((resolve, reject) => addEventListener("${event}", () => {
    const start = performance.now();
    setTimeout(() => reject(new Error("no result after five minutes")), 300_000);
    new MutationObserver((_, observer) => {
      if (${condition}) observer.disconnect(), resolve(performance.now() - start);
    }).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  }, { capture: true, once: true })); 0`);
  await act();
  return page.evaluate<number>("window.timing");
}

/** Gives a way to ask for the longest task of the page's own thread from now on. The browser reports none under 50 ms. */
export async function watchTasks(page: Page): Promise<() => Promise<number>> {
  const watch = `window.tasks = [0];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });`;
  await page.addInitScript(watch);
  await page.evaluate(watch);
  return () => page.evaluate<number>("Math.max(...tasks)");
}
