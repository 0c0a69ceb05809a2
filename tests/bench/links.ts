// Result links of real cases: their length, what they keep, and the time to make and open one.

import path from "node:path";

import type { Browser } from "@playwright/test";

import { SharePanel } from "../support/links";
import { Workbench } from "../support/workbench";
import { timed } from "./timing";

export async function links(browser: Browser, url: string, cases: string[]): Promise<void> {
  console.log("| Case | Characters | With all ticks | Methods | Cuts | Drop to last rank, ms | Make, ms | Open in a new browser, ms |");
  console.log("|---|--:|--:|--:|---|--:|--:|--:|");
  for (const folder of cases) {
    const [sender, reader] = [new Workbench(await browser.newPage()), new Workbench(await browser.newPage())];
    const share = new SharePanel(sender.page);
    await sender.open(url);
    const rankMs = await timed(() => sender.drop(folder));
    const makeMs = await timed(() => share.open().then(() => share.field.waitFor()));
    const [link, cuts] = [await share.field.inputValue(), await share.dialog.locator(".share-made .hint").textContent()];
    await share.close();
    const ticked = await share.link("Code", "Report words", "Test names");
    const openMs = await timed(() => reader.page.goto(link).then(() => reader.why.locator(".standings").waitFor()));
    const nMethods = await reader.why.locator(".standings tbody tr").count();
    const times = [rankMs, makeMs, openMs].map((ms) => ms.toFixed(0));
    console.log(`| ${[path.basename(folder), link.length, ticked.length, nMethods, cuts, ...times].join(" | ")} |`);
    await Promise.all([sender.page.close(), reader.page.close()]);
  }
}
