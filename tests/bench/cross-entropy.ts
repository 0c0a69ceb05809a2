// SBIR's search in Chromium, beside R's RankAggreg on the same lists with the paper's settings.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import type { Browser } from "@playwright/test";

import { probe } from "./probe";

const K = 100;
const N_SEEDS = 10;
const N_R_ITERATIONS = 5;

/** RankAggreg reports each iteration's minimum in one row of `summary`, which gives the true number of iterations. */
const R = `
  lists <- as.matrix(read.csv(commandArgs(TRUE)[1], header = FALSE))
  seconds <- system.time(capture.output(result <- RankAggreg::RankAggreg(
    lists, ${K}, method = "CE", distance = "Spearman", seed = 1, N = 10000, rho = 0.01, weight = 0.25,
    convIn = 7, maxIter = ${N_R_ITERATIONS}, verbose = FALSE)))[["elapsed"]]
  cat(1000 * seconds / nrow(result$summary), nrow(result$summary))`;

export async function crossEntropy(browser: Browser, url: string, [file = ""]: string[]): Promise<void> {
  const lists = readFileSync(file, "utf8").trim();
  const seeds = Array.from({ length: N_SEEDS }, (_, idx) => [lists, K, idx + 1]);
  const { ms, results } = await probe<[number, number]>(browser, url, "cross_entropy", seeds);
  const nIterations = results.reduce((sum, [n]) => sum + n, 0);
  const objective = results.reduce((sum, [, objective]) => sum + objective, 0) / N_SEEDS;
  const output = execFileSync(process.env.RSCRIPT ?? "Rscript", ["-e", R.replaceAll(/([,(])\n/g, "$1").trim().replaceAll("\n", ";"), file]);
  const [theirs = NaN, nTheirs] = output.toString().split(" ").map(Number);

  console.log(`Chromium, one worker: ${(ms / nIterations).toFixed(2)} ms an iteration, over ${nIterations} iterations`);
  console.log(`RankAggreg: ${theirs.toFixed(0)} ms an iteration, over ${nTheirs}`);
  console.log(`Ratio: ${(theirs / (ms / nIterations)).toFixed(0)}`);
  console.log(`Mean final objective of ${N_SEEDS} seeds: ${objective.toFixed(1)}`);
}
