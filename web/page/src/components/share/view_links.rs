//! The links that hold settings and no ranks: to Compare, the lesson, Evaluate and an example.

use faultlens_core::wording::some_of;
use faultlens_protocol::fusion::Job;
use faultlens_protocol::link::{Example, Link};
use faultlens_protocol::share::Preview;
use faultlens_protocol::study::Command;
use leptos::prelude::*;

use crate::components::link_button::address_of;
use crate::shell::{Shell, View};
use crate::state::Workbench;
use crate::study::Study;
use crate::views::lesson_link;

/// `None` while it is being made.
pub type Made = Signal<Option<Result<Preview, &'static str>>>;

fn of(text: &str, view: &str, data: String) -> Option<Result<Preview, &'static str>> {
    let contents = vec![("View".to_owned(), view.to_owned()), ("Of yours".to_owned(), data)];
    Some(Ok(Preview { address: address_of(text), contents, rows: Vec::new(), cuts: String::new() }))
}

fn lists(job: &Job) -> String {
    format!("the whole text of {}", some_of(&job.texts.iter().map(|list| &list.name).collect::<Vec<_>>()))
}

/// `None` where the view needs a result link.
pub fn preview(shell: Shell, workbench: Workbench) -> Option<Made> {
    let nothing = || "no file, list or report".to_owned();
    Some(match shell.view.get() {
        View::Compare => Signal::derive(move || {
            let job = shell.job.get();
            let lists = lists(&job);
            of(&Link::Compare(job).encode(), "Compare, with its method, weights and seed", lists)
        }),
        View::Learn => {
            let middle = window().inner_height().ok()?.as_f64()? / 2.0;
            let top =
                |step| Some(document().get_element_by_id(&format!("step-{step}"))?.get_bounding_client_rect().top());
            let step = (1..=6).rfind(|&step| top(step).is_some_and(|top| top < middle)).unwrap_or(1);
            let link = lesson_link(shell, step);
            let data = if let Link::Learn(_, Some(job)) = &link { lists(job) } else { nothing() };
            Signal::stored(of(&link.encode(), &format!("Step {step} of the lesson, with every control and seed"), data))
        }
        View::Evaluate => {
            let study = Study::get();
            study.link.set(None);
            Effect::new(move || study.screen.with(|_| study.send(Command::Link)));
            Signal::derive(move || {
                let own = "your cases' and methods' names, and the rank of each fault; no source and no report";
                let data = if study.screen.read().origin.is_empty() { nothing() } else { own.to_owned() };
                of(study.link.read().as_ref()?, "Evaluate, with its section, rules and methods", data)
            })
        }
        _ => {
            // An edited report is the user's own text.
            let options = Some(workbench.options.get()).filter(|options| options.report.is_none())?;
            let (name, outlook) = (workbench.linked.example.get()?, workbench.linked.outlook.get()?);
            let view = format!("The example {name}, with its settings, filter, selection and verdicts");
            let data = if options.screens.sentences.is_some() {
                "the sentences that you chose or typed".to_owned()
            } else {
                nothing()
            };
            let link = Link::Example(Example {
                name,
                seed: options.seed,
                include_test_code: options.include_test_code,
                ignored_tests: Vec::from_iter(options.ignored_tests),
                outlook,
                screens: workbench.marks.screens.get().map(|marks| (options.screens, marks)),
                shows_screens: shell.view.get() == View::Screens,
            });
            Signal::stored(of(&link.encode(), &view, data))
        }
    })
}
