// What the browser keeps: across a reload, a closed tab, and two tabs at once.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

import type { BrowserContext, Page } from "@playwright/test";

import { seriousFindings } from "../support/accessibility";
import { Evaluate } from "../support/evaluate";
import { expect, test } from "../support/fixtures";
import { example, head, run, serve } from "../support/program";
import { Workbench } from "../support/workbench";

async function newTab(context: BrowserContext, url: string): Promise<Workbench> {
  const tab = new Workbench(await context.newPage());
  await tab.open(url);
  await tab.idle();
  return tab;
}

async function typeLists(page: Page, items: string): Promise<void> {
  await page.getByRole("link", { name: "Compare" }).click();
  await page.getByRole("button", { name: "Use my own lists" }).click();
  await page.getByLabel("Items of List 1").fill(items);
}

/** How many records each table of the store has. */
function sizes(page: Page): Promise<number[]> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) => new Promise<T>((resolve) => (request.onsuccess = () => { resolve(request.result); }));
    const database = await result(indexedDB.open("faultlens"));
    return Promise.all([...database.objectStoreNames].map((name) => result(database.transaction(name).objectStore(name).count())));
  });
}

test("a reload brings back the case, its report, options, selection and verdicts", async ({ workbench, page, copy }, info) => {
  const [folder, report] = [copy("depot"), info.outputPath("typed.md")];
  writeFileSync(report, "Released stock stays reserved");
  await workbench.drop(folder);
  const [first, second] = [await workbench.ruleOut(), await workbench.ruleOut()];
  const selected = (await workbench.selectedRow.getAttribute("title")) ?? "";
  await workbench.button("Settings").click();
  await page.getByLabel(/test code/).check();
  await page.keyboard.press("Escape");
  await workbench.stored();
  rmSync(folder, { recursive: true });
  // The reload comes before the pause in typing is over.
  await workbench.typeReport(readFileSync(report, "utf8"));
  await workbench.reload();

  const flags = [example("depot"), "--report", report, "--include-test-code", "--rule-out", first];
  await expect(workbench.why).toContainText(selected.split(":")[1] ?? "");
  await expect(page.locator(".report-text")).toHaveText("Released stock stays reserved");
  await workbench.expectRanking(head(...flags, "--rule-out", second));
  await page.keyboard.press("u");
  await workbench.expectRanking(head(...flags));

  await workbench.rankBy("ochiai");
  await workbench.button("Files").click();
  await workbench.reload();
  await workbench.shows("ochiai");
  await expect(workbench.button("Files")).toHaveAttribute("aria-pressed", "true");
});

test("a closed tab's case comes back, but not one that was put away", async ({ workbench, page, context, server }) => {
  await workbench.openExample("timetable");
  await workbench.rankBy("blend");
  const ruledOut = await workbench.ruleOut();
  await workbench.stored();
  await page.close();

  const next = await newTab(context, server.url);
  await next.expectRanking(head(example("timetable"), "--rule-out", ruledOut));
  await next.button("New case").click();
  await next.stored();
  await next.reload();
  await expect(next.recent).toHaveText([/^timetable Case · 1 verdict · /]);
  await next.page.close();
  await expect((await newTab(context, server.url)).recent).toHaveCount(1);
});

test("a report that has no files yet is kept, even when an example is opened", async ({ workbench, page }) => {
  await page.getByLabel("Bug report").fill("Half a thought");
  // On a first visit the database may not exist yet.
  await workbench.stored();
  await workbench.reload();
  await expect(page.getByLabel("Bug report")).toHaveValue("Half a thought");
  await workbench.openExample("ledger");
  await workbench.button("New case").click();
  await expect(page.getByLabel("Bug report")).toHaveValue("");
  await workbench.button(/^Untitled Case · a typed report/).click();
  await expect(page.getByLabel("Bug report")).toHaveValue("Half a thought");
});

test("the first result shows before any file is stored", async ({ workbench, page }) => {
  await page.evaluate(() => {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its own `this` below.
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name === "files") document.body.dataset.atFirstStore ??= document.querySelector("[aria-label='Rank by'] [value=blend]")?.textContent;
      return put.apply(this, args);
    };
  });
  await workbench.drop(example("ledger"));
  await expect(page.locator("body")).toHaveAttribute("data-at-first-store", "Blend");
});

test("past the stated size the page asks for the folder, and reapplies the marks", async ({ workbench, page, copy }) => {
  // 30,000 tests times 30,000 lines are 112 MB as bits.
  const [folder, n] = [copy("depot"), 30_000];
  for (const name of [".coverage", "junit.xml"]) rmSync(path.join(folder, name));
  const each = (line: (idx: number) => string) => Array.from({ length: n }, (_, idx) => line(idx + 1)).join("");
  const lines = `TN:t1\nSF:made.c\n${each((idx) => `DA:${idx},0\n`)}end_of_record\n`;
  writeFileSync(path.join(folder, "lcov.info"), lines + each((idx) => `TN:t${idx}\nSF:made.c\nDA:${idx},1\nend_of_record\n`));
  writeFileSync(path.join(folder, "outcomes.csv"), `test,outcome\n${each((idx) => `t${idx},${idx > 2 ? "passed" : "failed"}\n`)}`);
  await workbench.drop(folder);
  const ruledOut = await workbench.ruleOut();
  await workbench.stored();
  await workbench.reload();
  await expect(page.locator(".awaited")).toContainText("Give the files of depot again.");
  expect(await seriousFindings(page)).toEqual([]);

  await workbench.drop(example("ledger"));
  await workbench.button("New case").click();
  await expect(workbench.recent).toHaveText([/^ledger Case · (?!1 verdict)/, /^depot Case · 1 verdict/]);
  await workbench.recent.last().click();
  await expect(page.locator(".awaited")).toBeVisible();
  await workbench.drop(folder);
  await workbench.expectRanking(head(folder, "--rule-out", ruledOut));
});

test("Start lists recent work, and forgets one or all, by keyboard", async ({ workbench, page }) => {
  const section = page.getByRole("region", { name: "Recent work" });
  await expect(section).toBeHidden();
  for (const name of ["ledger", "depot"]) {
    await workbench.drop(example(name));
    await workbench.button("New case").click();
  }
  await typeLists(page, "a\nb");
  await page.getByRole("link", { name: "Locate" }).click();
  await expect(workbench.recent).toHaveText([/^List 1, List 2 Lists in Compare/, /^depot/, /^ledger/]);
  await expect(section).toContainText("Kept in this browser only.");
  for (const [colorScheme, width] of [["light", 1440], ["dark", 375]] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    expect(await seriousFindings(page)).toEqual([]);
    expect(await section.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  }

  await workbench.button("Forget depot").press("Enter");
  await expect(workbench.recent).toHaveText([/^List 1/, /^ledger/]);
  await expect(section.getByRole("status")).toBeFocused();
  expect(await sizes(page)).toEqual([2, 1, 2]);
  page.once("dialog", (dialog) => void dialog.accept());
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(workbench.recent).toHaveCount(0);
  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page.getByLabel("Items of Jury")).toBeVisible();
  expect(await sizes(page)).toEqual([0, 0, 0]);
});

test("only the ten newest cases keep their files", async ({ workbench, page }, info) => {
  for (let idx = 0; idx < 11; idx++) {
    writeFileSync(info.outputPath(`case${idx}.rb`), "puts total\n");
    await workbench.drop(info.outputPath(`case${idx}.rb`));
    await workbench.button("New case").click();
  }
  await expect.poll(() => sizes(page)).toEqual([11, 10, 11]);
  await workbench.recent.last().click();
  await expect(page.locator(".awaited")).toContainText("case0.rb");
});

test("what one tab forgets, another does not bring back by closing it", async ({ workbench, page, context, server }) => {
  await workbench.drop(example("timetable"));
  await workbench.stored();
  const other = await newTab(context, server.url);
  await other.button("Forget timetable").click();
  await expect(other.recent).toHaveCount(0);
  await workbench.button("New case").click();
  await workbench.stored();
  expect(await sizes(page)).toEqual([0, 0, 0]);
});

test("two tabs on one case each keep their own marks", async ({ workbench, context, server }) => {
  await workbench.drop(example("depot"));
  const shared = await workbench.ruleOut();
  await workbench.stored();
  const other = await newTab(context, server.url);
  await other.recent.click();
  await other.idle();
  await other.rows.nth(5).click();
  await other.page.mouse.move(700, 20);
  const [theirs, own] = [await other.ruleOut(), await workbench.ruleOut()];
  expect(theirs).not.toBe(own);
  for (const [tab, place] of [[workbench, own], [other, theirs]] as const) {
    await tab.stored();
    await tab.reload();
    await tab.expectRanking(head(example("depot"), "--rule-out", shared, "--rule-out", place));
  }
  await other.button("New case").click();
  await expect(other.recent).toHaveCount(2);
});

test("a reload of a served case has the new test run and the old marks", async ({ workbench, page, copy }) => {
  const folder = copy("timetable");
  const server = await serve(folder);
  try {
    await workbench.open(server.url);
    await workbench.idle();
    const ruledOut = await workbench.ruleOut();
    const before = await page.locator(".case-tests").innerText();
    await workbench.stored();
    const junit = path.join(folder, "junit.xml");
    writeFileSync(junit, readFileSync(junit, "utf8").replace(/<failure.*?<\/failure>/s, ""));
    await workbench.reload();
    await expect(page.locator(".case-tests")).not.toHaveText(before);
    await workbench.expectRanking(head(folder, "--rule-out", ruledOut));
  } finally {
    server.stop();
  }
});

test("own lists come back, and a link overwrites neither them nor the case", async ({ workbench, page, context, server }) => {
  await workbench.drop(example("depot"));
  await typeLists(page, "theirs");
  await workbench.button("Copy link").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.getByLabel("Items of List 1").fill("mine");
  await workbench.reload();
  await expect(page.getByLabel("Items of List 1")).toHaveValue("mine");

  await page.goto(link);
  await expect(page.getByLabel("Items of List 1")).toHaveValue("theirs");
  await page.getByLabel("Items of List 1").fill("theirs, changed");
  await workbench.stored();
  await page.close();
  const next = await newTab(context, link);
  await expect(next.page.getByLabel("Items of List 1")).toHaveValue("theirs");
  await next.page.getByRole("link", { name: "Locate" }).click();
  await next.button("New case").click();
  await expect(next.recent).toHaveText([/^depot/, /^List 1/, /^List 1/]);
  await next.recent.last().click();
  await expect(next.page.getByLabel("Items of List 1")).toHaveValue("mine");
  expect(next.page.url()).toBe(`${server.url}#compare`);
});

test("a result link leaves the stored case as it was", async ({ workbench, page, server }) => {
  const link = run("locate", example("ledger"), "--format", "link").trim();
  await workbench.drop(example("depot"));
  const ruledOut = await workbench.ruleOut();
  await workbench.stored();
  await page.goto(server.url + new URL(link).hash);
  await expect(page.locator(".case-title")).not.toHaveText("depot");
  await workbench.reload();
  await workbench.rankBy("ochiai");
  await workbench.stored();
  expect(await sizes(page)).toEqual([1, 1, 1]);
  await page.goto(server.url);
  await workbench.expectRanking(head(example("depot"), "--rule-out", ruledOut));
});

test("Evaluate's results and repairs come back", async ({ workbench, page }, info) => {
  const evaluate = new Evaluate(page);
  writeFileSync(info.outputPath("repairs.csv"), "tool,defect,SBFL,Blues\nMender,A-1,1,0\n");
  await evaluate.open();
  await workbench.startDrop(example("depot"), example("ledger"), info.outputPath("repairs.csv"));
  await expect(evaluate.tally.first()).toHaveText("2 in all");
  await evaluate.idle();
  await workbench.stored();
  const rows = await evaluate.rows("summary");
  await page.reload();
  await expect(evaluate.tally.first()).toHaveText("2 in all");
  await expect.poll(() => evaluate.rows("summary")).toEqual(rows);

  await workbench.button("Clear").click();
  await page.getByRole("link", { name: "Locate" }).click();
  await workbench.button(/^depot, ledger.* Results in Evaluate/).click();
  await expect(evaluate.tally.first()).toHaveText("2 in all");
  await evaluate.goTo("The paper");
  await expect(page.locator(".evaluate")).toContainText("Mender");
});

test("a full store is reported, and work goes on", async ({ workbench, page, server }) => {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(server.url).origin, quotaSize: 1 });
  await workbench.drop(example("depot"));
  await expect(page.getByRole("alert")).toContainText("The browser's store is full.");
  await workbench.expectRanking(head(example("depot"), "--rule-out", await workbench.ruleOut()));
});

test("a blocked store is reported, and work goes on", async ({ workbench, page }) => {
  // What a browser does when it is set to keep no data of sites.
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["indexedDB", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
    Object.defineProperty(navigator, "locks", { value: undefined });
  });
  await workbench.reload();
  await workbench.drop(example("depot"));
  await expect(page.getByRole("alert")).toContainText("does not let this site store anything");
  expect(await seriousFindings(page)).toEqual([]);
  await workbench.button("Dismiss").click();
  await workbench.expectRanking(head(example("depot"), "--rule-out", await workbench.ruleOut()));
  await expect(page.getByRole("alert")).toHaveCount(0);
});

/** Puts a sample in place of the store. In it, files are base64. */
async function plant(page: Page, url: string, version: number): Promise<void> {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: '<link rel="icon" href="logo.svg">' }));
  await page.goto(`${url}blank`);
  const sample = readFileSync(path.join(import.meta.dirname, "stores/v1.json"), "utf8");
  await page.evaluate(
    async ([sample, version]) => {
      const revive = (_: string, it: { base64?: string } | null) => (it?.base64 ? new Blob([Uint8Array.from(atob(it.base64), (c) => c.charCodeAt(0))]) : it);
      const tables = JSON.parse(sample, revive) as Record<string, Record<string, unknown>>;
      sessionStorage.clear();
      indexedDB.deleteDatabase("faultlens");
      const request = indexedDB.open("faultlens", version);
      request.onupgradeneeded = () => {
        for (const [name, records] of Object.entries(tables)) {
          const table = request.result.createObjectStore(name);
          for (const [id, record] of Object.entries(records)) table.put(record, id);
        }
      };
      await new Promise((resolve) => (request.onsuccess = resolve));
      request.result.close();
    },
    [sample, version] as const,
  );
  await page.goto(url);
}

// People's browsers hold stores of every version, so the sample never changes.
test("a version 1 store opens", async ({ workbench, page, server }) => {
  await plant(page, server.url, 1);
  await expect(page.locator(".case-title")).toHaveText("till");
  await workbench.shows("ochiai");
  await workbench.expectRanking(["1 sums.py:3", "2–3 sums.py:2", "2–3 sums.py:4"]);
  await expect(page.locator(".suspect.ruled-out")).toHaveAttribute("title", "sums.py:3");
  await expect(page.locator(".report-text")).toHaveText("A tip breaks the total");
  await page.getByRole("link", { name: "Compare" }).click();
  await expect(page.getByLabel("Items of List 1")).toHaveValue("a\nb");
  await page.getByRole("link", { name: "Evaluate" }).click();
  await expect(new Evaluate(page).tally.first()).toHaveText("1 in all");
});

test("a newer store is left alone", async ({ workbench, page, server }) => {
  await plant(page, server.url, 2);
  await workbench.idle();
  const before = await sizes(page);
  await workbench.drop(example("depot"));
  await expect(page.getByRole("alert")).toContainText("of a newer Faultlens");
  expect(await sizes(page)).toEqual(before);
});
