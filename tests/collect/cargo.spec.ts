import { existsSync, readdirSync } from "node:fs";
import path from "node:path";

import { expect, test } from "../support/project";

const files = {
  "Cargo.toml": '[package]\nname = "shop"\nedition = "2024"\n',
  "src/lib.rs": `pub fn cost(weight: u32) -> u32 {
    if weight == 0 { std::process::abort() }
    if weight > 10 {
        weight * 3 + 1
    } else {
        5
    }
}
`,
  "src/main.rs": "fn main() { shop::cost(2); }\n",
  "tests/prices.rs": `use shop::cost;
#[test] fn light() { assert_eq!(cost(1), 5) }
#[test] fn heavy() { assert_eq!(cost(11), 33) }
#[test] fn crash() { cost(0); }
#[test] fn hang() { cost(1); loop { std::thread::park() } }
#[test] #[ignore] fn ignored() {}
#[test] fn program() { std::process::Command::new(env!("CARGO_BIN_EXE_shop")).status().unwrap(); }
`,
};

test("cargo test: a crash, a hang and a program that a test starts", async ({ project }) => {
  project.write(files);
  const { code, tests, messages } = await project.collect(["cargo", "test", "-q"], "--timeout=4");
  expect(tests).toEqual({
    "prices::crash": expect.stringMatching(process.platform === "linux" ? /^fail 1 2/ : /^fail/),
    "prices::hang": process.platform === "linux" ? "fail 1 2 3 6 8" : "fail",
    "prices::heavy": "fail 1 2 3 4 8",
    "prices::ignored": "skip",
    "prices::light": "pass 1 2 3 6 8",
    "prices::program": "pass 1 2 3 6 8",
  });
  expect(code).toBe(0);
  expect(messages["prices::heavy"]).toMatch(/left: 34[^]*prices::heavy/);
  expect(readdirSync(project.folder).sort()).toEqual(["Cargo.lock", "Cargo.toml", "src", "target", "tests"]);
  expect(existsSync(path.join(project.folder, "target/debug"))).toBe(false);

  const filtered = await project.collect(["cargo", "test", "--", "heavy", "light"]);
  expect([Object.keys(filtered.tests), filtered.first]).toEqual([["prices::heavy", "prices::light"], ["src/lib.rs:4"]]);

  project.write({ "src/lib.rs": "pub fn cost(_: u32) -> u32 { missing }\n" });
  expect((await project.collect(["cargo", "test"])).errors).toMatch(/cannot find value `missing`[^]*no test was seen to run/);
  project.env.LLVM_COV = "no-such-llvm-cov";
  expect((await project.collect(["cargo", "test"])).errors).toContain("Run: rustup component add llvm-tools");
});
