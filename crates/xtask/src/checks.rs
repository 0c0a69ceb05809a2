//! Tests, lints and benchmarks.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::site;
use crate::tools::{self, WASM};

/// These only build for the browser, where the browser tests cover them.
const WEB_PACKAGES: [&str; 5] =
    ["faultlens-encoder", "faultlens-fuser", "faultlens-page", "faultlens-worker", "faultlens-probe"];

fn each(flag: &'static str, packages: &[&'static str]) -> Vec<&'static str> {
    packages.iter().flat_map(|&package| [flag, package]).collect()
}

/// Tells the scripts in tests/ where the program and the browser are.
fn prepare_browser(shell: &Shell) -> Result<()> {
    shell.set_var("FAULTLENS", site::build(shell)?);
    shell.set_var("CHROMIUM", tools::chromium(shell)?);
    tools::node_packages(shell)
}

pub fn test(shell: &Shell, playwright_arguments: &[String]) -> Result<()> {
    prepare_browser(shell)?;
    shell.set_var("FIREFOX", tools::firefox(shell)?);
    tools::toolchains(shell)?;
    tools::python_packages(shell)?;
    shell.set_var("JAVA_LIBRARIES", tools::java_libraries(shell)?.unwrap_or_default());
    if playwright_arguments.is_empty() {
        let not_web = each("--exclude", &WEB_PACKAGES);
        cmd!(shell, "cargo test --locked --workspace {not_web...}").run()?;
    }
    let _in_tests = shell.push_dir("tests");
    Ok(cmd!(shell, "npx playwright test {playwright_arguments...}").run()?)
}

pub fn bench(shell: &Shell, arguments: &[String]) -> Result<()> {
    prepare_browser(shell)?;
    let probe = site::target(shell).join(WASM).join("release/faultlens_probe.wasm");
    cmd!(shell, "cargo build --release --locked --target {WASM} --package faultlens-probe --lib").run()?;
    cmd!(shell, "cargo build --release --locked --package faultlens-probe --bins").run()?;
    cmd!(shell, "wasm-bindgen --target=no-modules --out-dir=target/site/probe --out-name=probe {probe}").run()?;
    let _in_tests = shell.push_dir("tests");
    Ok(cmd!(shell, "npx tsx bench/main.ts {arguments...}").run()?)
}

pub fn lint(shell: &Shell) -> Result<()> {
    lint_rust(shell)?;
    lint_python(shell)?;

    tools::node_packages(shell)?;
    cmd!(shell, "npm run --prefix tests lint").run()?;

    let shellcheck = tools::shellcheck(shell)?;
    cmd!(shell, "{shellcheck} .ci/run tools/wasm-cc web/examples/record.sh").run()?;

    let (javac, libraries) = (tools::javac(shell)?, tools::java_libraries(shell)?);
    let mut sources = tracked(shell, if libraries.is_some() { "*.java" } else { "*/src/main/*.java" })?;
    // The example app would need Android's libraries.
    sources.retain(|path| !path.starts_with("web/examples/sprout/"));
    let classpath = libraries.unwrap_or(".".into());
    Ok(cmd!(shell, "{javac} -Xlint:all,-path -Werror -d target/site/classes -cp {classpath} {sources...}").run()?)
}

fn tracked(shell: &Shell, pattern: &str) -> Result<Vec<String>> {
    Ok(cmd!(shell, "git ls-files {pattern}").quiet().read()?.lines().map(str::to_owned).collect())
}

fn lint_rust(shell: &Shell) -> Result<()> {
    tools::rust_linters(shell)?;
    tools::wasm_compilers(shell)?;
    let (not_web, web) = (each("--exclude", &WEB_PACKAGES), each("--package", &WEB_PACKAGES));
    let bindgen = ["--manifest-path", "tools/wasm-bindgen/Cargo.toml"];
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo fmt {bindgen...} --check").run()?;
    cmd!(shell, "cargo clippy --locked --workspace {not_web...} --all-targets -- -D warnings").run()?;
    // The engine's crates are in the worker, so this lints them for the browser too.
    cmd!(shell, "cargo clippy --locked --target {WASM} {web...} -- -D warnings").run()?;
    Ok(cmd!(shell, "cargo clippy --locked {bindgen...} --target-dir target/tools/build -- -D warnings").run()?)
}

fn lint_python(shell: &Shell) -> Result<()> {
    let (bin, all) = (tools::python_packages(shell)?, &tracked(shell, "*.py")?);
    cmd!(shell, "{bin}/ruff check --no-cache {all...}").quiet().run()?;
    cmd!(shell, "{bin}/ruff format --no-cache --check {all...}").quiet().run()?;
    let source = all.iter().filter(|path| !Path::new(path).iter().any(|part| part == "tests"));
    Ok(cmd!(shell, "{bin}/mypy --strict --cache-dir target/tools/mypy {source...}").quiet().run()?)
}
