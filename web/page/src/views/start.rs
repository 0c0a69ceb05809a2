//! The first thing one sees: where to drop, the examples, and how to get coverage.

use faultlens_core::Evidence;
use faultlens_protocol::Marks;
use leptos::prelude::*;

use super::recent::Recent;
use crate::charts::hue;
use crate::components::{Pickers, ReportEditor};
use crate::state::Workbench;

struct Example {
    /// Its folder under web/examples.
    name: &'static str,
    language: &'static str,
    /// The method that finds the fault, which the example opens on.
    method: &'static str,
    finder: Evidence,
    title: &'static str,
    story: &'static str,
}

static EXAMPLES: [Example; 5] = [
    Example {
        name: "timetable",
        language: "Python",
        method: "ochiai",
        finder: Evidence::Tests,
        title: "The tests find it",
        story: "The report is vague, but one line runs in the failing tests and hardly anywhere else.",
    },
    Example {
        name: "ledger",
        language: "Java",
        method: "blues",
        finder: Evidence::Report,
        title: "The report finds it",
        story: "Nearly every test runs the faulty line, so coverage buries it. The report's words do not.",
    },
    Example {
        name: "depot",
        language: "Python",
        method: "blend",
        finder: Evidence::Fused,
        title: "Only both together do",
        story: "The tests leave six lines tied, and the report puts four others first. Blended, they agree. Its history shows which commit did it.",
    },
    Example {
        name: "courier",
        language: "Python",
        method: "trace",
        finder: Evidence::Trace,
        title: "A traced run finds it",
        story: "One failing test runs every line. Its values lead back to where an address is encoded twice.",
    },
    Example {
        name: "sprout",
        language: "Android",
        method: "screens",
        finder: Evidence::Screens,
        title: "The screens find it",
        story: "A user describes what they saw, and the words find the screen. Click its alarm clock to reach the code.",
    },
];

const RECIPES: [(&str, &str, &str); 2] = [
    (
        "With the faultlens program",
        include_str!("../../../recipes/collect.txt"),
        "It runs your tests, and opens the suspects here. Gradle, Jest and Vitest work too.",
    ),
    (
        "Python, without it",
        include_str!("../../../recipes/pytest.txt"),
        "It writes junit.xml and the hidden file .coverage. Then drop the folder.",
    ),
];

pub fn open_example(workbench: Workbench, name: &str, method: &str) {
    workbench.start_anew(Marks { method: Some(method.to_owned()), ..Marks::default() });
    workbench.open_example(name);
}

#[component]
pub fn Start() -> impl IntoView {
    let workbench = Workbench::get();
    let example = move |example: &'static Example| {
        let open = move |_| open_example(workbench, example.name, example.method);
        view! {
            <button class=format!("example {}", hue(example.finder)) on:click=open disabled=move || workbench.progress.with(Option::is_some)>
                <strong>{example.title}</strong>
                <span>{example.story}</span>
                <span class="origin">{example.name}" · "{example.language}</span>
            </button>
        }
    };
    let recipe = |(language, command, result): (&'static str, &'static str, &'static str)| {
        view! { <div class="recipe"><h3>{language}</h3><pre tabindex="0">{command.trim_end()}</pre><p>{result}</p></div> }
    };
    view! {
        <main class="start">
            <h1>"Which lines to look at, and why."</h1>
            <p class="lead">"Give Faultlens your code, its test coverage and the bug report. It ranks the suspicious lines and shows its reasons."</p>
            {move || workbench.keeping.lacks_files.get().then(|| view! {
                <div class="awaited" role="status">
                    <p>
                        <strong>"Give the files of "{workbench.keeping.about.get().title}" again. "</strong>
                        "They are not stored in this browser. Your report, settings and verdicts are, and will be applied."
                    </p>
                    <button on:click=move |_| workbench.start_anew(Marks::default())>"Not now"</button>
                </div>
            })}
            <div class="doors">
                <section class="drop-zone" aria-label="Files">
                    <img src="logo.svg" alt="" width="44" height="44" />
                    <strong>"Drop a project folder, a zip, a bundle or files"</strong>
                    <span>"Source in any language, with per-test coverage or a bug report"</span>
                    <Pickers folder_label="Choose a folder" files_label="Choose files" />
                </section>
                <section class="paste-zone">
                    <h2>"Bug report or stack trace "<span>"optional if you have coverage"</span></h2>
                    <ReportEditor />
                </section>
            </div>
            <p class="privacy">"Your files stay in this browser. Nothing is uploaded."</p>
            <Recent />
            <h2>"Or open an example"</h2>
            <div class="examples">{EXAMPLES.each_ref().map(example)}</div>
            <h2>"Get per-test coverage"</h2>
            <div class="recipes">{RECIPES.map(recipe)}</div>
        </main>
    }
}
