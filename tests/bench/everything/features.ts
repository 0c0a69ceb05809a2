// What is timed. A feature gives the program's timing and then the page's.

import path from "node:path";

import { Evaluate } from "../../support/evaluate";
import { program, run } from "../../support/program";
import { Workbench } from "../../support/workbench";
import { timed, timeUntil } from "../timing";
import { Inputs, type Size } from "./inputs";
import { type Bench, has, quickest, type Timing } from "./measure";

type Features = Record<string, () => Promise<Timing[]>>;

const LANGUAGES = { Java: "java", Python: "py", JavaScript: "js", TypeScript: "ts", C: "c", "C++": "cc", Go: "go", Rust: "rs", Kotlin: "kt", "C#": "cs" };
/** As crates/engine/tests/cases/writers.rs names them. */
const COVERAGE = ["LCOV", "LCOV files", "Go profiles", "gcov", "gcov JSON", "Istanbul", "JaCoCo", "Cobertura", "coverage.py JSON", "coverage.py database", "TCM", "GZoltar", "a row for each test", "a row for each line"];
const OUTCOMES = ["JUnit XML", "go test", "Jest", "mocha", "TRX", "table"];
const RANKERS = ["ochiai", "blend", "blues", "sbir"];
const AGGREGATORS = ["ce", "ga", "brute", "exact", "borda", "rrf", "combsum", "combmnz", "copeland", "mc4", "rra"];
const EXPORTS = { text: "Text", csv: "CSV", json: "JSON", html: "HTML", markdown: "Markdown", sarif: "SARIF" };
/** These name Java classes. */
const REPAIR_EXPORTS = { "stmt-susps": "stmt-susps.txt", arja: "Arja", simfix: "SimFix", sequencer: "SequenceR", tbar: "TBar" };

const isRanked = (method: string) => has(`[aria-label="Rank by"] option[value="${method}"]:enabled`);

function each<T>(items: [string, T][], prefix: string, time: (item: T, name: string) => Promise<Timing[]>): Features {
  return Object.fromEntries(items.map(([name, item]) => [`${prefix}: ${name}`, () => time(item, name)]));
}

const named = (names: string[]) => names.map((name) => [name, name] as [string, string]);

export function features(bench: Bench, size: Size, given: string, scratch: string): Features {
  const inputs = new Inputs(size, given, scratch);

  const rank = async (method: string, ...paths: string[]) => [
    bench.command("locate", paths, "--method", method),
    await bench.drop(paths, `${isRanked(method)} && ${has(".suspect")}`),
  ];

  const fuse = async (method: string) => {
    const lists = inputs.lists(inputs.size.nItems[method] ?? inputs.size.nItems.others ?? 0);
    const choose = async ({ page }: Workbench) => {
      await page.getByRole("link", { name: "Compare" }).click();
      await page.getByLabel("Method").selectOption(method);
      await page.locator(".task-status[data-working=false]").waitFor({ state: "attached" });
    };
    const isFused = `${has(".lineup-column.fused .item")}?.textContent.startsWith("gene")`;
    return [bench.command("aggregate", lists, "--method", method), await bench.drop(lists, isFused, choose)];
  };

  const save = async (folder: string, format: string, label: string) => [
    bench.beside([program, "locate", folder], "locate", folder, "--format", format, "--output", inputs.made(`export-${format}`)),
    await bench.save([folder], "Export", label),
  ];

  const link = async () => {
    const args = ["locate", inputs.case, "--format", "link", "--site", bench.url];
    const visit = (address: string, selector: string) =>
      bench.inPage(NaN, async ({ page }) => {
        await page.goto("about:blank");
        return timed(() => page.goto(address).then(() => page.locator(selector).waitFor()));
      });
    const floorMs = (await visit(bench.url, ".app[data-busy]")).ms;
    const inPage = { ...(await visit(run(...args).trim(), ".standings")), floorMs };
    return [bench.beside([program, "locate", inputs.case], ...args), inPage];
  };

  const history = async () => {
    const [, file = "", line = ""] = run("locate", inputs.case, "--format", "csv", "--top", "1").split("\n")[1]?.split(",") ?? [];
    const git = ["git", "-C", inputs.case, "log", "-L", `${line},+1:${file}`];
    const inPage = await bench.inPage(quickest(git).ms, async (workbench) => {
      await workbench.drop(inputs.case);
      await workbench.stored();
      return timeUntil(workbench.page, "click", `${has(".history-end")}?.textContent`, () => workbench.button("History").click());
    });
    return [bench.beside(git, "history", inputs.case, "--file", file, "--line", line), inPage];
  };

  const evaluate = async () => {
    const folder = path.dirname(inputs.cases()[0] ?? "");
    const isScored = `${has(".evaluate[data-working=false] h1")}?.textContent === "cases"`;
    return [bench.command("evaluate", [folder]), await bench.drop([folder], isScored, ({ page }) => new Evaluate(page).open())];
  };

  return {
    ...each(Object.entries(LANGUAGES), "Source", (extension) => rank("blend", inputs.source(extension))),
    ...each(named(COVERAGE), "Coverage", (format) => rank("ochiai", inputs.run(format))),
    ...each(named(OUTCOMES), "Outcomes", (format) => rank("blend", inputs.run(format))),
    "Archive: zip": () => rank("blend", inputs.archive("case.zip")),
    "Archive: tar.gz": () => rank("blend", inputs.archive("case.tar.gz")),
    ...each(named(RANKERS), "Ranker", (method) => rank(method, inputs.case)),
    "Ranker: a ranking file": () => rank("theirs.csv", inputs.ranking()),
    ...each(named(AGGREGATORS), "Aggregate", fuse),
    ...each(Object.entries(EXPORTS), "Export", (label, format) => save(inputs.case, format, label)),
    ...each(Object.entries(REPAIR_EXPORTS), "Export", (label, format) => save(inputs.gzoltar(), format, label)),
    Link: link,
    "Bundle: save": async () => [
      bench.beside([program, "locate", inputs.case], "bundle", inputs.case, "--output", inputs.made("saved.faultlens")),
      await bench.save([inputs.case], "Share", "Save bundle"),
    ],
    "Bundle: open": () => rank("blend", inputs.bundle()),
    Evaluate: evaluate,
    History: history,
    "App screens": async () => [bench.command("screens", [inputs.app], "--method", "lexical"), await bench.drop([inputs.app], has(".component"))],
    Trace: async () => [bench.command("debug", [inputs.trace()], "--format", "csv"), await bench.drop([inputs.trace()], has(".trace[aria-busy=false] .operands"))],
  };
}
