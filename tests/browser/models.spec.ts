// Getting a model into the page, and what the browser keeps. The hub is a stand-in that serves the real MiniLM.

import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { type BrowserContext, expect, type Page, type Request, type Route, test } from "@playwright/test";

import { seriousFindings } from "../support/accessibility";
import { dist, Host } from "../support/host";
import { modelFolder, Picker, useTextModel } from "../support/models";
import { launchOptions } from "../support/program";
import { ScreensView } from "../support/screens";
import { Workbench } from "../support/workbench";

// A request that no stand-in answers goes nowhere.
test.use({ launchOptions: { ...launchOptions, args: [...launchOptions.args, "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"] } });

const FUSED = "lexical sentence";
const headers = { "Access-Control-Allow-Origin": "*" };
let host: Host;
test.beforeEach(async () => void (host = await Host.start()));
test.afterEach(() => host.stop());

/** Like the hub, it sends the browser on to a file server. The policy allows no other stand-in than the site's host. */
const publish = (route: Route) => route.fulfill({ status: 302, headers: { ...headers, Location: host.url + path.basename(route.request().url()) } });

/** Answers for the hub, and gives the requests as they come. */
async function hub(context: BrowserContext, answer: (route: Route) => Promise<void> | undefined): Promise<Request[]> {
  const requests: Request[] = [];
  await context.unrouteAll({ behavior: "ignoreErrors" });
  await context.route("https://huggingface.co/**", (route) => (requests.push(route.request()), answer(route)));
  return requests;
}

async function visit(page: Page): Promise<{ workbench: Workbench; view: ScreensView; picker: Picker }> {
  const [workbench, view] = [new Workbench(page), new ScreensView(page)];
  await workbench.open(host.url);
  await workbench.openExample("sprout");
  await view.rankedBy("lexical");
  return { workbench, view, picker: new Picker(page) };
}

/** How many entries the caches hold whose names start so. */
function nKept(page: Page, prefix: string): Promise<number> {
  return page.evaluate(async (prefix) => {
    const names = (await caches.keys()).filter((name) => name.startsWith(prefix));
    return (await Promise.all(names.map(async (name) => (await caches.open(name)).keys()))).flat().length;
  }, prefix);
}

test("a download waits for consent, shows its progress, can be cancelled, and sends nothing", async ({ page, context }, info) => {
  [dist, modelFolder()].forEach((folder) => cpSync(folder, info.outputPath("site"), { recursive: true }));
  Object.assign(host, { folder: info.outputPath("site"), headers });
  const isWeights = (route: Route) => route.request().url().endsWith(".safetensors");
  await context.addCookies([{ name: "token", value: "secret", url: "https://huggingface.co", sameSite: "None", secure: true }]);
  const stalled = await hub(context, (route) => (isWeights(route) ? undefined : publish(route)));
  const { view, picker } = await visit(page);
  await picker.open();
  const download = picker.row.getByRole("button", { name: "Download 92 MB" });
  await expect(new Picker(page, "SigLIP").row.getByRole("button", { name: "Download 816 MB" })).toBeVisible();
  expect([stalled, host.requests.filter(({ url }) => url?.includes("encoder"))]).toEqual([[], []]);

  await download.press("Enter");
  await expect(picker.status).toContainText(/Downloading MiniLM\s*\d MB of 92 MB/);
  await expect.poll(() => stalled.length).toBe(2);
  expect(await seriousFindings(page)).toEqual([]);
  await view.say("The daily reminder does not vibrate");
  await expect(view.chosenCard).toHaveAttribute("title", "07-settings");
  await picker.status.getByRole("button", { name: "Cancel" }).click();
  await expect(picker.status).toHaveText("");
  expect(await nKept(page, "faultlens-model")).toBe(0);

  const requests = await hub(context, publish);
  await download.press("Enter");
  await picker.ready();
  await expect(picker.row).toBeFocused();
  await view.rankedBy(FUSED);
  const repository = /^GET https:\/\/huggingface.co\/sentence-transformers\/all-MiniLM-L6-v2\/resolve\/[0-9a-f]{40}\//;
  expect(requests.map((it) => `${it.method()} ${it.url()}`.replace(repository, ""))).toEqual(["tokenizer.json", "model.safetensors"]);
  for (const sent of await Promise.all(requests.map((request) => request.allHeaders()))) {
    expect([sent.cookie, sent.referer].filter(Boolean)).toEqual([]);
  }
});

test("a failed download says why, keeps nothing and leaves the lexical ranking", async ({ page, context }) => {
  const { view, picker } = await visit(page);
  const failures: [(route: Route) => Promise<void>, string][] = [
    [(route) => route.abort(), "huggingface.co cannot be reached"],
    [(route) => route.fulfill({ headers, status: 403, body: "No" }), "status 403"],
    [(route) => route.fulfill({ headers, body: "Please sign in" }), "it has 14 of 466,247 bytes"],
    [(route) => route.fulfill({ headers, body: "x".repeat(466_247) }), "SHA-256 differs"],
  ];
  for (const [answer, cause] of failures) {
    await hub(context, answer);
    await picker.download();
    await expect(picker.status.getByRole("alert")).toContainText(cause);
    await view.rankedBy("lexical");
  }
  await expect(view.chosenCard).toHaveAttribute("title", "02-plant");
  expect(await nKept(page, "faultlens-model")).toBe(0);
  expect(await seriousFindings(page)).toEqual([]);
});

test("a folder must hold the published files, and may hold more", async ({ page }, info) => {
  const { view, picker } = await visit(page);
  const folder = info.outputPath("models");
  const write = (name: string, content: string) => writeFileSync(path.join(folder, name), content);
  mkdirSync(folder, { recursive: true });
  write("tokenizer.json", readFileSync(path.join(modelFolder(), "tokenizer.json"), "utf8"));
  await picker.choose(folder);
  await expect(picker.status.getByRole("alert")).toContainText("It has no model.safetensors");
  write("model.safetensors", "version https://git-lfs.github.com/spec/v1\n");
  await picker.choose(folder);
  await expect(picker.status.getByRole("alert")).toContainText("git lfs pull");

  cpSync(modelFolder(), path.join(folder, "whole"), { recursive: true });
  await new Picker(page, "SigLIP").choose(folder);
  await expect(page.getByRole("alert").last()).toContainText("This folder does not hold SigLIP");
  await picker.choose(folder);
  await view.rankedBy(FUSED);
  await picker.use.uncheck();
  await view.rankedBy("lexical");
  await picker.use.check();
  await view.say("my phone stays silent");
  await view.rankedBy(FUSED);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a model works with no network on a later visit, until it is removed", async ({ page }) => {
    const { workbench, view, picker } = await visit(page);
    await useTextModel(page);
    await view.rankedBy(FUSED);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await workbench.stored();
    const nBefore = await nKept(page, "faultlens-vectors");
    host.isUp = false;
    await workbench.reload();
    await view.rankedBy(FUSED);
    await view.say("my phone stays silent");
    await expect.poll(() => nKept(page, "faultlens-vectors")).toBeGreaterThan(nBefore);

    await picker.open();
    await picker.row.getByRole("button", { name: "Remove" }).click();
    await view.rankedBy("lexical");
    await expect(picker.row.getByRole("button", { name: "Download 92 MB" })).toBeVisible();
    expect(await nKept(page, "faultlens-model")).toBe(0);
  });
});

test("a second visit needs only the vectors, and a model that is damaged meanwhile says so", async ({ page }) => {
  const { workbench, view, picker } = await visit(page);
  await useTextModel(page);
  await view.rankedBy(FUSED);
  await workbench.stored();
  await page.evaluate(async () => {
    const cache = await caches.open("faultlens-model-1-minilm");
    for (const request of await cache.keys()) await cache.put(request, new Response("damaged"));
  });
  await workbench.reload();
  await view.rankedBy(FUSED);
  await view.say("my phone stays silent");
  await expect(picker.status.getByRole("alert")).toContainText("tokenizer cannot be used");
  await view.rankedBy("lexical");
});

test("forgetting a case takes the vectors along, and leaves the model", async ({ page }) => {
  const { workbench, view } = await visit(page);
  await useTextModel(page);
  await view.rankedBy(FUSED);
  await workbench.stored();
  expect(await nKept(page, "faultlens-vectors")).toBeGreaterThan(8);
  await page.getByRole("link", { name: "Locate", exact: true }).click();
  await workbench.button("New case").click();
  page.once("dialog", (dialog) => void dialog.accept());
  await workbench.button("Forget all").click();
  await expect.poll(() => nKept(page, "faultlens-vectors")).toBe(0);
  expect(await nKept(page, "faultlens-model")).toBe(2);
});

test("a browser with no room still runs the model, and the policy lets its worker reach the hub's file servers", async ({ page, context }) => {
  const { view, picker } = await visit(page);
  const devtools = await context.newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.url).origin, quotaSize: 20_000_000 });
  const started = page.waitForEvent("worker");
  await useTextModel(page);
  await view.rankedBy(FUSED);
  await expect(picker.status).toContainText("for this visit only");

  await context.route(/^https:/, (route) => route.fulfill({ headers, body: "" }));
  const reach = (hosts: string[]) => Promise.all(hosts.map((it) => fetch(`https://${it}/`).then(() => "reached", () => "stopped")));
  expect(await (await started).evaluate(reach, ["cas-bridge.xethub.hf.co", "models.example"])).toEqual(["reached", "stopped"]);
});
