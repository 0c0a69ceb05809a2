// Whole projects: every language, every container, and what a project ignores.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";

import { expect, test } from "../support/fixtures";
import { example, locate, root, serve } from "../support/program";

const samples = path.join(root, "crates/syntax/tests/samples");

function write(folder: string, files: Record<string, string>): string {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

test("every language ranks as on the command line, and is coloured", async ({ workbench, page }, info) => {
  const folder = write(info.outputPath("shop"), {
    "cart.rb": "def total(items)\n  items.sum * rate\nend\n",
    "build.log": "total items rate price\n",
    "report.md": "The total of the items ignores the rate and the price",
  });
  cpSync(samples, folder, { recursive: true });
  await workbench.drop(folder);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await workbench.rankBy("bluir");
  await workbench.expectRanking(locate(folder, "--method", "bluir"));

  await workbench.button("Files").click();
  await expect(workbench.rows).toHaveCount(readdirSync(samples).length + 1);
  for (const name of readdirSync(samples)) {
    await page.locator(`.suspect[title^="${name}:"]`).click();
    await expect(workbench.code).toContainText(name);
    await expect(workbench.code.locator(".syntax-keyword").filter({ hasText: "return" }).first()).toBeAttached();
  }
});

test("a large grammar is loaded once, and only when a file needs it", async ({ workbench, page }, info) => {
  const loaded: string[] = [];
  page.context().on("request", (request) => loaded.push(...(/grammars\/(\w+)/.exec(request.url())?.slice(1) ?? [])));
  await workbench.drop(example("ledger"));
  await workbench.drop(example("depot"));
  expect(loaded).toEqual([]);
  await workbench.drop(write(info.outputPath("more"), { "a.cpp": "int a;", "a.h": "int b;", "a.kt": "val c = 1\n" }));
  expect(loaded.toSorted()).toEqual(["cpp", "kotlin"]);
});

test("a grammar that does not arrive is named, and asked for again", async ({ workbench, page }, info) => {
  const folder = write(info.outputPath("more"), { "fee.rs": "fn release_lots() { quantity(); }" });
  await workbench.drop(example("depot"));
  await page.context().route("**/grammars/*", (route) => route.fulfill({ body: "<html>Sign in</html>" }), { times: 1 });
  await workbench.drop(folder);
  await expect(page.getByRole("alert")).toContainText("more: The grammar for Rust cannot be loaded");
  await workbench.expectRanking(locate(example("depot"), "--top", "10"));
  await workbench.drop(folder);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await workbench.rankBy("bluir");
  await page.getByLabel("Filter the suspects").fill("fee.rs");
  await expect(workbench.rows.first()).toHaveAttribute("title", "more/fee.rs:1");
});

test("tests inside a Rust file are suspects only on request", async ({ workbench, page }, info) => {
  const source = "const SURCHARGE: u32 = 2;\n#[test]\nfn surcharge() { check(SURCHARGE); }\n";
  await workbench.drop(write(info.outputPath("fee"), { "src/lib.rs": source, "report.md": "surcharge" }));
  await workbench.rankBy("bluir");
  await expect(workbench.rows).toHaveCount(1);
  await workbench.button("Settings").click();
  await page.getByLabel("Suspect test code too (1 file)").check();
  await expect(workbench.rows).toHaveCount(2);
});

/** The example with decoys where a project ignores them, and its results there too. Returns its archive. */
function clutter(folder: string): string {
  const decoy = "def release_lots(quantity):\n    return quantity\n";
  write(folder, {
    ".gitignore": ".coverage\ngenerated/\n*_pb2.py\n",
    "depot/stock_pb2.py": decoy,
    "generated/a.py": decoy,
    "node_modules/a/a.py": decoy,
    "env/pyvenv.cfg": "",
    "env/bin/a.py": decoy,
    "target/surefire-reports/a.py": decoy,
  });
  renameSync(path.join(folder, "junit.xml"), path.join(folder, "target/surefire-reports/all.xml"));
  execFileSync("tar", ["-czf", `${folder}.tar.gz`, "-C", path.dirname(folder), path.basename(folder)]);
  return `${folder}.tar.gz`;
}

for (const way of ["dropped folder", "picked folder", "served folder", "dropped archive", "served archive"]) {
  test(`of a ${way}, ignored files are passed over and results are found`, async ({ workbench, page, copy }) => {
    const folder = copy("depot");
    const archive = clutter(folder);
    const given = way.endsWith("archive") ? archive : folder;
    const server = way.startsWith("served") ? await serve(given) : undefined;
    try {
      if (server) await workbench.open(server.url);
      else if (way.startsWith("picked")) await page.getByLabel("Choose a folder").setInputFiles(given);
      else await workbench.drop(given);
      const expected = locate(example("depot"));
      await workbench.shows("blend");
      await workbench.expectRanking(expected);
      await expect(page.getByRole("alert")).toHaveCount(0);
      expect(locate(given)).toEqual(expected);
    } finally {
      server?.stop();
    }
  });
}

test("a drop does not even ask the browser for ignored files", async ({ workbench, page }, info) => {
  await page.evaluate(`window.asked = [];
    addEventListener("drop", (event) => event.dataTransfer.items[0].webkitGetAsEntry().getFile("a.py", {}, (entry) => {
      const [prototype, { file }] = [Object.getPrototypeOf(entry), entry];
      prototype.file = function (...rest) { asked.push(this.name); return file.apply(this, rest); };
    }), { capture: true, once: true })`);
  const folder = write(info.outputPath("shop"), { ".gitignore": "generated", "a.py": "", "generated/b.py": "", "target/c.py": "" });
  await workbench.drop(folder);
  await workbench.drop(folder);
  expect(new Set(await page.evaluate<string[]>("asked"))).toEqual(new Set([".gitignore", "a.py"]));
});
