// Benchmarks in Chromium, on the release build. docs/benchmarks.md has the commands and the figures.

import { chromium } from "@playwright/test";

import { launchOptions, serve } from "../support/program";
import { aggregate } from "./aggregate";
import { agree } from "./agree";
import { arrival } from "./arrival";
import { blues } from "./blues";
import { evaluate } from "./evaluate";
import { everything } from "./everything";
import { history } from "./history";
import { limits } from "./limits";
import { links } from "./links";
import { matrix } from "./matrix";
import { models } from "./models";
import { recency } from "./recency";
import { repository } from "./repository";
import { samples } from "./samples";
import { screens } from "./screens";
import { answers, trace } from "./trace";

const benchmarks = { aggregate, agree, answers, arrival, blues, evaluate, everything, history, limits, links, matrix, models, recency, repository, samples, screens, trace };
const [name = "", ...paths] = process.argv.slice(2);
if (!(name in benchmarks) || paths.length === 0) {
  console.error("usage: cargo xtask bench agree PATH... | blues FOLDER... | evaluate FOLDER... | aggregate LISTS.csv | repository SCRATCH");
  console.error("                         | samples FOLDER [NAME] | matrix SCRATCH [RUNS] | limits SCRATCH | arrival EXAMPLE...");
  console.error("                         | everything SCRATCH INPUTS [PATTERN] | links FOLDER... | trace SCRATCH | answers FOLDER...");
  console.error("                         | history SCRATCH METHODS.jsonl REPOSITORY... | recency CASES.csv | screens SCRATCH MODEL APP... | models PYTHON MINILM SIGLIP");
  process.exit(2);
}

const server = await serve();
const browser = await chromium.launch(launchOptions);
try {
  console.log(`Chromium ${browser.version()}`);
  await benchmarks[name as keyof typeof benchmarks](browser, server.url, paths);
} finally {
  await browser.close();
  server.stop();
}
