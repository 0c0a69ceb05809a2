//! What is run on the user's cases: methods, fusions of them or of ranking files, and seeds.

use faultlens_core::Evidence;
use faultlens_protocol::fusion::{Method, label};
use leptos::html::Dialog;
use leptos::prelude::*;

use super::controls::{Options, button, flip, group, menu, tick};
use crate::study::Study;

const SETS: [(&str, &str); 2] =
    [("headline", "The main methods, and every ranking file"), ("paper", "Those of the paper's figures")];
const SEED_COUNTS: [u32; 6] = [1, 2, 3, 5, 10, 30];

pub fn setup() -> AnyView {
    let study = Study::get();
    let dialog = NodeRef::<Dialog>::new();
    let wanted = move |(id, label): (String, String)| {
        let name = id.clone();
        let flip_it = move || study.settings.update(|settings| flip(&mut settings.methods, &name));
        tick(label, move || study.settings.read().methods.contains(&id), flip_it)
    };
    let offered = Memo::new(move |_| -> Options {
        study.screen.read().offered.iter().map(|it| (it.id.clone(), it.label.clone())).collect()
    });
    let fusions = RwSignal::new(Vec::<String>::new());
    fusions.set(study.settings.get_untracked().methods.into_iter().filter(|id| id.contains('(')).collect());
    let seeds = menu(
        "Seeds",
        move || {
            let counts = SEED_COUNTS.map(|n| (n.to_string(), format!("{n}, with SBIR")));
            let options = [(String::new(), "1, with SBIR only if ticked".to_owned())].into_iter().chain(counts);
            (options.collect(), study.settings.read().n_seeds.map(|n| n.to_string()).unwrap_or_default())
        },
        move |text| study.settings.update(|settings| settings.n_seeds = text.parse().ok()),
    );
    let close = move || dialog.get_untracked().iter().for_each(|dialog| dialog.close());
    let run = move || {
        let act = move || {
            close();
            study.run_again();
        };
        (study.screen.read().can_run && study.progress.read().is_none()).then(|| button("Run on my cases", act))
    };
    let parts = vec![
        group("Sets", move || SETS.map(|(id, label)| wanted((id.to_owned(), label.to_owned()))).into()),
        group("Single methods", move || offered.get().into_iter().map(wanted).collect()),
        fuser(fusions),
        group("Fusions", move || fusions.get().into_iter().map(|id| wanted((id.clone(), id))).collect()),
        seeds,
    ];
    view! {
        {button("What to run…", move || _ = dialog.get_untracked().map(|dialog| dialog.show_modal()))}
        <dialog node_ref=dialog class="help setup" aria-label="What to run" closedby="any">
            <h2>"What to run on your cases"</h2>
            {parts}
            <p class="hint">"SBIR's search takes a second or more for each case and seed."</p>
            <div class="actions">{button("Close", close)}{run}</div>
        </dialog>
    }
    .into_any()
}

/// Builds a name such as `rrf(ochiai+mytool.csv)`. Ranking files are known once the cases have been run.
fn fuser(fusions: RwSignal<Vec<String>>) -> AnyView {
    let study = Study::get();
    let (method, parts) = (RwSignal::new(Method::Rrf.name().to_owned()), RwSignal::new(Vec::<String>::new()));
    let candidates = Memo::new(move |_| -> Options {
        let screen = study.screen.read();
        let files =
            screen.techniques.iter().filter(|it| it.evidence == Evidence::Imported && !screen.origin.is_empty());
        files
            .chain(screen.offered.iter().filter(|it| !it.is_learned))
            .map(|it| (it.id.clone(), it.label.clone()))
            .collect()
    });
    let part = move |(id, label): (String, String)| {
        let name = id.clone();
        tick(label, move || parts.read().contains(&id), move || parts.update(|parts| flip(parts, &name)))
    };
    let by = menu(
        "Fuse by",
        move || (Method::ALL.map(|it| (it.name().to_owned(), label(it).to_owned())).into(), method.get()),
        move |name| method.set(name),
    );
    let add = move |_| {
        let id = format!("{}({})", method.get(), parts.read().join("+"));
        for list in [&mut *fusions.write(), &mut study.settings.write().methods] {
            list.retain(|it| *it != id);
            list.push(id.clone());
        }
    };
    view! {
        <details>
            <summary>"Fuse methods or ranking files"</summary>
            {group("Two or more to fuse", move || candidates.get().into_iter().map(part).collect())}
            <div class="actions">{by}<button disabled=move || parts.read().len().lt(&2) on:click=add>"Add the fusion"</button></div>
        </details>
    }
    .into_any()
}
