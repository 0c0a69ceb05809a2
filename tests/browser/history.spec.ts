import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import type { Page } from "@playwright/test";

import { seriousFindings } from "../support/accessibility";
import { expect, test } from "../support/fixtures";
import { run, serve } from "../support/program";

const TOTAL = "def total(cart):\n    net = sum(cart.prices)\n    net -= cart.discount\n    return round(net, 2)\n";
const REPORT = "The discount is taken off twice.\n";
const MARKUP = "Double the discount <img src=x>";
const TIMELINE = ["Rename the total", MARKUP, "Add the total"];

let scratch: string;
let top: string;
let shop: string;

function git(...args: string[]): string {
  const identity = ["-c", "user.name=Faultlens", "-c", "user.email=faultlens@example.invalid"];
  return execFileSync("git", ["-C", top, ...identity, ...args], { encoding: "utf8", stdio: "pipe", env: { ...process.env, GIT_CONFIG_GLOBAL: path.join(scratch, "none") } }).trim();
}

function commit(message: string, text: string): void {
  writeFileSync(path.join(shop, "cart.py"), text);
  git("add", "--all");
  git("commit", "-m", message);
}

/** Three commits in a pack and a loose one, with the case in a folder of the repository. */
test.beforeEach(() => {
  scratch = mkdtempSync(path.join(tmpdir(), "faultlens-"));
  [top, shop] = [path.join(scratch, "all"), path.join(scratch, "all/shop")];
  mkdirSync(shop, { recursive: true });
  git("init");
  git("remote", "add", "origin", "https://user:hunter2@example.invalid/all.git");
  commit("Add the total", TOTAL);
  commit(MARKUP, TOTAL.replace("discount", "discount*2"));
  commit("Space the operator", TOTAL.replace("discount", "discount * 2"));
  git("gc");
  commit("Rename the total", TOTAL.replace("discount", "discount * 2").replace("total", "amount"));
  for (const folder of [top, shop]) writeFileSync(path.join(folder, "report.md"), REPORT);
});

test.afterEach(() => rmSync(scratch, { recursive: true }));

const pane = (page: Page) => page.getByRole("region", { name: "History" });
const titles = (page: Page) => pane(page).getByRole("heading", { level: 3 });

async function openHistory(page: Page): Promise<void> {
  await page.locator(".suspect[aria-selected=true]").waitFor();
  await page.keyboard.press("h");
}

test("a dropped repository gives a line's timeline, with uncommitted edits first", async ({ page, workbench }) => {
  writeFileSync(path.join(shop, "cart.py"), git("show", "HEAD:shop/cart.py").replace("2)", "3)").replaceAll("\n", "\r\n"));
  await workbench.drop(top);
  await openHistory(page);
  await expect(titles(page)).toHaveText(["Uncommitted edits", ...TIMELINE]);
  await expect(pane(page)).toContainText("That is its whole history: 4 commits.");
  const [edits, rename, bug] = await pane(page).locator(".commit").all();
  await expect(edits!.locator("[data-sign='+']")).toHaveText(/return round\(net, 3\)/);
  await expect(rename!.locator(".changes")).toContainText("rename");
  await expect(bug!.locator(".byline")).toHaveText(git("log", "-1", "--abbrev=8", "--format=%h%an%as", "HEAD~2"));
  await expect(bug!.locator("mark")).toHaveText("*2");

  await pane(page).getByLabel("Show formatting and merges (1)").check();
  await expect(titles(page).nth(2)).toHaveText("Space the operator");
  await pane(page).getByLabel("Element to follow").selectOption({ label: "file cart.py" });
  await expect(rename!.locator(".changes")).toHaveText("body change");

  await workbench.button("Likely commits").click();
  const printed = JSON.parse(run("commits", top, "--format", "json")) as { commits: { score: number; summary: string }[] };
  expect(printed.commits[0]?.summary).toBe(MARKUP);
  await expect(titles(page)).toHaveText(printed.commits.map(({ score, summary }) => score.toFixed(2) + summary));
});

test("the example shows a rename, a move and an extraction, by keyboard and in both themes", async ({ page, workbench }) => {
  await workbench.openExample("depot");
  await openHistory(page);
  await expect(pane(page).getByRole("heading", { level: 2 })).toBeFocused();
  await expect(pane(page)).toContainText("whole history");
  await expect(pane(page).locator(".changes strong")).toContainText(["rename", "body change", "moved", "introduced"]);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await seriousFindings(page)).toEqual([]);
  }
  await workbench.button("Likely commits").press("Enter");
  await expect(titles(page).first()).toContainText("Put back what was picked");
  expect(await seriousFindings(page)).toEqual([]);

  await workbench.button(/reservations\.py:85,/).first().press("Enter");
  await expect(titles(page)).toHaveText(["Extract the release of reserved units"]);
  await workbench.button(/^extracted from/).first().press("Enter");
  await expect(titles(page).first()).toHaveText("Never let a reservation go below zero");
  await workbench.button("Back").press("Enter");
  await expect(titles(page)).toHaveCount(1);

  await page.setViewportSize({ width: 375, height: 700 });
  await expect(pane(page)).toBeVisible();
  expect(await pane(page).evaluate((it) => it.scrollWidth)).toBeLessThanOrEqual(375);
  await page.keyboard.press("h");
  await expect(workbench.button("History")).toBeFocused();
});

test("a case without its repository, or after a reload, asks for the folder", async ({ page, workbench }) => {
  await workbench.drop(shop);
  for (const isReloaded of [false, true]) {
    await openHistory(page);
    await expect(pane(page)).toContainText("came without its .git folder");
    expect(await seriousFindings(page)).toEqual([]);
    await pane(page).getByLabel("Choose the repository's folder").setInputFiles(top);
    await expect(titles(page)).toHaveText(TIMELINE);
    await page.locator(".app[data-storing=false]").waitFor();
    if (!isReloaded) await page.reload();
  }
});

test("a picked folder and an archive bring their history", async ({ page, workbench }) => {
  await page.getByLabel("Choose a folder").setInputFiles(top);
  await openHistory(page);
  await expect(titles(page)).toHaveText(TIMELINE);
  await workbench.button("New case").click();
  execFileSync("tar", ["czf", "all.tgz", "all"], { cwd: scratch });
  await workbench.drop(path.join(scratch, "all.tgz"));
  await openHistory(page);
  await expect(titles(page)).toHaveText(TIMELINE);
});

test("a served folder has its history, and nothing else of .git is handed out", async ({ page, workbench }) => {
  git("branch", "secret-plan");
  const server = await serve(shop);
  try {
    await page.goto("about:blank");
    await workbench.open(server.url);
    await openHistory(page);
    await expect(titles(page)).toHaveText(TIMELINE);
    const archive = await (await fetch(server.url.replace("#open=", "history/"))).text();
    expect(archive).toContain("shop/.git/objects/pack/");
    expect(archive).not.toMatch(/hunter2|secret-plan|\.git\/(config|hooks|logs|index|refs)/);
    expect((await fetch(server.url.replace(/#open=.*/, "history/0"))).status).toBe(404);
  } finally {
    server.stop();
  }
});

test("objects that span many reads of a pack are whole, in a folder and in a served archive", async ({ page, workbench }) => {
  const summaries = ["3", "4", "5"].map((digits) => {
    const noise = createHash("shake256", { outputLength: 600_000 }).update(digits).digest("base64");
    commit(`Round to ${digits}`, `${TOTAL.replace("total", "amount").replace("2)", `${digits})`)}\n\nNOISE = "${noise}"\n`);
    return `Round to ${digits}`;
  }).toReversed();
  commit("Drop the noise", TOTAL.replace("total", "amount").replace("2)", "5)"));
  git("gc");
  const server = await serve(shop);
  try {
    for (const give of [() => workbench.drop(top), () => page.goto("about:blank").then(() => workbench.open(server.url))]) {
      await give();
      await openHistory(page);
      await expect(titles(page)).toHaveText([...summaries, ...TIMELINE]);
      await expect(pane(page)).toContainText("whole history");
    }
  } finally {
    server.stop();
  }
});

test("a search can be cancelled and started again", async ({ page, workbench }) => {
  const server = await serve(shop);
  try {
    const asked = new Promise<() => Promise<void>>((resolve) => void page.route("**/history/*", (route) => resolve(() => route.continue())));
    await page.goto("about:blank");
    await workbench.open(server.url);
    await openHistory(page);
    await expect(pane(page)).toContainText("Opening the repository");
    await pane(page).getByRole("button", { name: "Cancel" }).click();
    await (await asked)();
    await page.unroute("**/history/*");
    await expect(titles(page)).toHaveCount(0);
    await workbench.button("Start again").click();
    await expect(titles(page)).toHaveText(TIMELINE);
  } finally {
    server.stop();
  }
});

test("a shallow clone says where it is cut, and a damaged object is named", async ({ page, workbench }) => {
  git("clone", "--no-local", "--depth=2", ".", "../shallow");
  writeFileSync(path.join(scratch, "shallow/report.md"), REPORT);
  await workbench.drop(path.join(scratch, "shallow"));
  await openHistory(page);
  await expect(pane(page)).toContainText(`its history is cut at ${git("rev-parse", "--short=8", "HEAD~")}`);

  await workbench.button("New case").click();
  const blob = git("rev-parse", "HEAD:shop/cart.py");
  const folder = path.join(top, ".git/objects", blob.slice(0, 2));
  rmSync(path.join(folder, blob.slice(2)));
  writeFileSync(path.join(folder, blob.slice(2)), "damaged");
  await workbench.drop(top);
  await openHistory(page);
  await expect(pane(page)).toContainText(`object ${blob} is damaged`);
  expect(await seriousFindings(page)).toEqual([]);
});

test("the history of a line that stays selected is read before it is asked for", async ({ page, workbench }) => {
  const packs = path.join(top, ".git/objects/pack");
  const { size } = statSync(path.join(packs, readdirSync(packs).find((name) => name.endsWith(".pack"))!));
  const noteSizes = `{
    const read = FileReaderSync.prototype.readAsArrayBuffer;
    self.sizes = [];
    FileReaderSync.prototype.readAsArrayBuffer = function (blob) { const bytes = read.call(this, blob); sizes.push(blob.size); return bytes; };
  }`;
  // The report comes first, to start the worker.
  renameSync(path.join(top, "report.md"), path.join(scratch, "report.md"));
  rmSync(path.join(shop, "report.md"));
  await workbench.drop(path.join(scratch, "report.md"));
  const [worker] = page.workers();
  await worker!.evaluate(noteSizes);
  await workbench.drop(top);
  await expect.poll(() => worker!.evaluate("sizes")).toContain(size);
  await expect(pane(page)).toHaveCount(0);
  rmSync(path.join(top, ".git"), { recursive: true });
  await openHistory(page);
  await expect(titles(page)).toHaveText(TIMELINE);
});
