// Writes a GZoltar report of any size, with its source.

import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import path from "node:path";

const LINES_A_CLASS = 500;
const LINES_A_METHOD = 10;
const N_FAILING = 5;

export interface Made {
  report: string;
  source: string;
}

/** Each test runs about a tenth of the methods, each up to some line. One line in fifty has two elements. */
export function writeMatrix(folder: string, nTests: number, nLines: number): Made {
  const [report, source] = [path.join(folder, "report"), path.join(folder, "source")];
  for (const made of [report, source]) mkdirSync(made, { recursive: true });
  const elements = Array.from({ length: nLines }, (_, idx) => {
    const statement = idx % 50 === 49 ? idx - 1 : idx;
    return `big$C${Math.floor(idx / LINES_A_CLASS)}#m${Math.floor(idx / LINES_A_METHOD)}():${(statement % LINES_A_CLASS) + 2}`;
  });
  writeFileSync(path.join(report, "spectra.csv"), `name\n${elements.join("\n")}\n`);
  for (let first = 0; first < nLines; first += LINES_A_CLASS) {
    const lines = Array.from({ length: LINES_A_CLASS }, (_, idx) => {
      const [opening, closing] = [idx % LINES_A_METHOD === 0, idx % LINES_A_METHOD === LINES_A_METHOD - 1];
      return `${opening ? `void m${(first + idx) / LINES_A_METHOD}() { ` : ""}total += ${idx};${closing ? " }" : ""}`;
    });
    const name = `C${first / LINES_A_CLASS}`;
    writeFileSync(path.join(source, `${name}.java`), `package big; class ${name} { int total;\n${lines.join("\n")}\n}\n`);
  }

  let state = 1;
  const below = (limit: number) => (state = (state * 48271) % 2147483647) % limit;
  const [matrix, tests] = [openSync(path.join(report, "matrix.txt"), "w"), ["name,outcome,runtime,stacktrace"]];
  const blank = Buffer.from(`${"0 ".repeat(nLines)}+\n`);
  for (let test = 0; test < nTests; test++) {
    const row = Buffer.from(blank);
    for (let start = 0; start < nLines; start += LINES_A_METHOD) {
      const end = below(10) === 0 ? start + 1 + below(LINES_A_METHOD) : start;
      for (let line = start; line < end; line++) row[2 * line] = 0x31;
    }
    if (test < N_FAILING) row.write("-", 2 * nLines);
    writeSync(matrix, row);
    tests.push(`big.SuiteTest#test${test},${test < N_FAILING ? "FAIL,1,java.lang.AssertionError: wrong total" : "PASS,1,"}`);
  }
  closeSync(matrix);
  writeFileSync(path.join(report, "tests.csv"), `${tests.join("\n")}\n`);
  return { report, source };
}
