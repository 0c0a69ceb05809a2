//! How the results are read: the size of a suspect, the rules, which cases, and which methods.

use faultlens_protocol::Level;
use faultlens_protocol::evaluation::{ExamRule, Question, Technique, Ties};
use leptos::prelude::*;

use super::controls::{Options, flip, group, menu, switch, tick};
use crate::study::Study;

/// The methods of the results, each labelled after a few words.
pub fn methods(study: Study, prefix: &str) -> Options {
    study.screen.read().techniques.iter().map(|it| (it.id.clone(), format!("{prefix}{}", it.label))).collect()
}

/// Options for some rules, whose labels are their values.
fn by_label(labels: &[&str], chosen: &str) -> (Options, String) {
    (labels.iter().map(|&label| (label.to_owned(), label.to_owned())).collect(), chosen.to_owned())
}

/// Options after a first that stands for none of them.
fn or_all(label: &str, mut options: Options, chosen: Option<String>) -> (Options, String) {
    options.insert(0, (String::new(), label.to_owned()));
    (options, chosen.unwrap_or_default())
}

pub fn rules() -> AnyView {
    let study = Study::get();
    let asked = move || study.reading.read().question.clone();
    let ask = move |change: &dyn Fn(&mut Question)| study.read(|reading| change(&mut reading.question));
    let named = |name: &String| Some(name.clone()).filter(|name| !name.is_empty());
    let level =
        move |(level, label)| switch(label, move || asked().level == level, move || ask(&|it| it.level = level));
    let menus = vec![
        menu(
            "Ties",
            move || by_label(&Ties::ALL.map(Ties::label), asked().ties.label()),
            move |label| ask(&|it| it.ties = Ties::ALL.into_iter().find(|it| it.label() == label).unwrap_or_default()),
        ),
        menu(
            "EXAM curve of",
            move || by_label(&ExamRule::ALL.map(ExamRule::label), asked().exam.label()),
            move |label| {
                ask(&|it| it.exam = ExamRule::ALL.into_iter().find(|it| it.label() == label).unwrap_or_default())
            },
        ),
        menu(
            "Project",
            move || {
                let projects = study.screen.read().projects.iter().map(|it| (it.clone(), it.clone())).collect();
                or_all("all projects", projects, asked().project)
            },
            move |name| ask(&|it| it.project = named(&name)),
        ),
        menu(
            "Score",
            move || or_all("all labelled cases", methods(study, "cases with a result from "), asked().having.pop()),
            move |id| ask(&|it| it.having = named(&id).into_iter().collect()),
        ),
    ];
    let techniques = Memo::new(move |_| study.screen.read().techniques.clone());
    let shown = move || match asked().methods {
        methods if methods.is_empty() => study.screen.read().shown.clone(),
        methods => methods,
    };
    let method = move |Technique { id, label, .. }| {
        let name = id.clone();
        let flip_it = move || {
            let mut shown = untrack(shown);
            flip(&mut shown, &name);
            // With none ticked there would be nothing to see, so the last stays.
            if shown.is_empty() {
                shown.push(name.clone());
            }
            let ids = techniques.get_untracked().into_iter().map(|it| it.id);
            ask(&|it| it.methods = ids.clone().filter(|id| shown.contains(id)).collect());
        };
        tick(label, move || shown().contains(&id), flip_it)
    };
    view! {
        <section class="rules">
            <h2>"Reading"</h2>
            <span class="segments" role="group" aria-label="Suspects are">
                {[(Level::Line, "Lines"), (Level::Method, "Methods"), (Level::File, "Files")].map(level)}
            </span>
            {menus}
            {group("Methods shown", move || techniques.get().into_iter().map(method).collect())}
        </section>
    }
    .into_any()
}
