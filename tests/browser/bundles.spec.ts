// A whole case as one file, between the page and the command line.

import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

import { strFromU8, unzipSync, zipSync } from "fflate";

import { seriousFindings } from "../support/accessibility";
import { Evaluate } from "../support/evaluate";
import { expect, test } from "../support/fixtures";
import { example, locate, root, run, serve } from "../support/program";

test("a bundle from the page gives the command line its ranks, verdicts and settings", async ({ workbench, page, copy }, info) => {
  const folder = copy("depot");
  mkdirSync(path.join(folder, ".git"));
  for (const name of [".git/config", ".env", "notes.txt"]) writeFileSync(path.join(folder, name), "stray");
  appendFileSync(path.join(folder, "pyproject.toml"), 'password = "stray"\n');
  await workbench.drop(folder);
  await workbench.typeReport("Released stock stays reserved");
  await workbench.button("Done").click();
  await expect(page.locator(".report-text")).toHaveText("Released stock stays reserved");
  await workbench.button("Settings").click();
  await page.getByLabel("Seed of SBIR's search").fill("7");
  await page.getByLabel(/test code/).check();
  await page.keyboard.press("Escape");
  await workbench.idle();
  const ruledOut = await workbench.ruleOut();

  const { name, bytes } = await workbench.saveBundle();
  await expect(page.locator(".save-bundle")).toContainText(/Saved as depot\.faultlens.*masked in 1 file: pyproject\.toml/);
  const bundle = info.outputPath(name);
  writeFileSync(bundle, bytes);
  const ranks = locate(bundle);
  expect(ranks.at(-1)).toContain(ruledOut);
  await page.keyboard.press("Escape");
  await workbench.expectRanking(ranks.slice(0, 50));
  expect(run("locate", bundle, "--method", "sbir")).toContain("SBIR (seed 7)");
  await workbench.rankBy("sbir");
  await workbench.expectRanking(locate(bundle, "--method", "sbir", "--top", "25"));

  const text = Object.entries(unzipSync(bytes)).map(([entry, content]) => entry + strFromU8(content)).join("\n");
  expect(text).toContain("Released stock stays reserved");
  expect(text).not.toMatch(/stray|\.git|\.env/);
  expect(text).not.toContain(info.outputDir);
});

test("a bundle from the command line opens as a case of its own, under any name", async ({ workbench, page }, info) => {
  const [bundle, flags] = [info.outputPath("attachment"), ["--rule-out", "depot/reservations.py:53", "--seed", "7"]];
  run("bundle", example("depot"), ...flags, "--output", bundle);
  await workbench.drop(example("ledger"));
  await workbench.ruleOut();
  await workbench.drop(bundle);
  await expect(page.locator(".case-title")).toHaveText("depot");
  await workbench.expectRanking(locate(example("depot"), ...flags));
  await expect(page.locator(".suspect.ruled-out")).toHaveAttribute("title", "depot/reservations.py:53");
  await expect(workbench.charts).toBeVisible();

  const again = info.outputPath("again.faultlens");
  writeFileSync(again, (await workbench.saveBundle()).bytes);
  const contents = (file: string) => strFromU8(unzipSync(readFileSync(file))["case.json"] ?? new Uint8Array());
  expect(contents(again)).toContain('"seed":7');
  expect(contents(again)).toEqual(contents(bundle));

  await page.keyboard.press("Escape");
  await workbench.button("New case").click();
  await expect(workbench.recent).toHaveText([/^depot Case · 1 verdict/, /^ledger Case · 1 verdict/]);
});

test("a traced run is stored, but enters a bundle only when it is ticked", async ({ workbench, page }) => {
  const traces = (bytes: Buffer) => Object.keys(unzipSync(bytes)).filter((entry) => entry.startsWith("traces/"));
  await workbench.drop(example("depot"), path.join(root, "crates/trace/tests/format-1.trace"));
  await page.locator(".trace").waitFor();
  await page.getByRole("link", { name: "Locate" }).click();
  await workbench.stored();
  await workbench.reload();
  expect(traces((await workbench.saveBundle()).bytes)).toEqual([]);
  await expect(page.locator(".save-bundle")).toContainText("The traced run is left out");
  await page.getByLabel("With the traced run").check();
  expect(traces((await workbench.save(workbench.button("Save bundle"))).bytes)).toHaveLength(1);
  expect(await seriousFindings(page)).toEqual([]);
});

test("a damaged or newer bundle says so, and the open case stays", async ({ workbench, page }, info) => {
  const bundle = info.outputPath("sent.faultlens");
  run("bundle", example("depot"), "--output", bundle);
  const bytes = readFileSync(bundle);
  const stamp = Buffer.from('{"format":3,"writer":"Faultlens 9"}');
  await workbench.drop(example("timetable"));
  for (const [content, message] of [
    [bytes.subarray(0, -100), "The bundle is cut short or damaged"],
    [zipSync({ ...unzipSync(bytes), "faultlens-bundle.json": stamp }), "The bundle is from a newer Faultlens"],
  ] as const) {
    writeFileSync(bundle, content);
    await workbench.drop(bundle);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await workbench.expectRanking(locate(example("timetable"), "--top", "25"));
});

test("faultlens serve and Evaluate take a bundle", async ({ workbench, page }, info) => {
  const bundle = info.outputPath("Books-1.faultlens");
  run("bundle", example("ledger"), "--method", "blues", "--output", bundle);
  const server = await serve(bundle);
  try {
    await workbench.open(server.url);
    await workbench.shows("blues");
    await workbench.rankBy("ochiai");
    await workbench.stored();
    await workbench.reload();
    await workbench.shows("ochiai");

    await new Evaluate(page).open();
    await workbench.startDrop(bundle);
    await workbench.button("1 in all").click();
    await workbench.button("Books-1").click();
    await workbench.shows("blues");
    await workbench.expectRanking(locate(example("ledger"), "--method", "blues", "--top", "25"));
  } finally {
    server.stop();
  }
});
