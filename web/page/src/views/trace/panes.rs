//! What stands around the question: the likeliest causes, the answers so far, the code, and the values.

use faultlens_core::paths;
use faultlens_core::wording::count;
use faultlens_protocol::Place;
use faultlens_protocol::debugging::{Cause, ChainLink, Round, Shift};
use faultlens_protocol::inquiry::{StepRow, TraceScreen, TracedLine};
use leptos::prelude::*;

use super::state::Tracer;
use crate::components::{coloured, reveal};

fn short(place: &Place) -> String {
    format!("{}:{}", paths::file_name(&place.path), place.line)
}

/// A button that shows a step. `share` fills a bar under it.
fn row(tracer: Tracer, StepRow { step, place, text, note }: StepRow, share: Option<f64>) -> AnyView {
    let is_shown = move || tracer.read(|it| it.shown.instance.step == step).then_some("step");
    view! {
        <li>
            <button class="trace-row" aria-current=is_shown on:click=move |_| tracer.pick(Some(step))>
                <span>{place}</span><b>{note}</b><code>{text}</code>
                {share.map(|it| view! { <i style:width=format!("{}%", (100.0 * it) as u32)></i> })}
            </button>
        </li>
    }
    .into_any()
}

/// Each with its probability, if it is a cause.
type Rows = Vec<(StepRow, Option<f64>)>;

/// Rows that stay keep their elements, and so the focus.
fn list(tracer: Tracer, label: &'static str, rows: fn(&TraceScreen) -> Rows) -> AnyView {
    view! {
        <ol aria-label=label>
            <For
                each=move || tracer.read(rows)
                key=|(it, _)| format!("{} {} {}", it.step, it.place, it.note)
                children=move |(it, share)| row(tracer, it, share)
            />
        </ol>
    }
    .into_any()
}

pub fn causes(tracer: Tracer) -> AnyView {
    fn cause(Cause { instance, probability, chance }: &Cause) -> (StepRow, Option<f64>) {
        let (step, place, text) = (instance.step, short(&instance.place), instance.code.clone());
        (StepRow { step, place, text, note: chance.clone() }, Some(*probability))
    }
    let rounds = Memo::new(move |_| tracer.read(|it| it.session.rounds.clone()));
    let shift = |Shift { place, before, after, has_risen, .. }| {
        let class = if has_risen { "risen" } else { "fallen" };
        view! { <li class=class><span>{short(&place)}</span><span>{format!("{before} → {after}")}</span></li> }
    };
    let round = move |(index, Round { instance, summary, shifts }): (usize, Round)| {
        let head = format!("{}. {}", index + 1, short(&instance.place));
        view! { <li><p><b>{head}</b>" "{summary}</p><ul>{shifts.into_iter().map(shift).collect_view()}</ul></li> }
    };
    view! {
        <section class="pane trace-causes" aria-label="Causes" tabindex="0">
            <h2>"Likeliest root causes"</h2>
            {list(tracer, "Root causes", |it| it.session.causes.iter().map(cause).collect())}
            <h2>"How your answers moved them"</h2>
            <p class="empty" hidden=move || !rounds.read().is_empty()>"No answer yet. One is evidence and not proof, so a slip can be survived."</p>
            <ul class="rounds" aria-label="Answers">{move || rounds.get().into_iter().enumerate().rev().map(round).collect_view()}</ul>
        </section>
    }
    .into_any()
}

pub fn values(tracer: Tracer) -> AnyView {
    fn link(ChainLink { instance, operand, n_skipped }: &ChainLink) -> (StepRow, Option<f64>) {
        let gap =
            if *n_skipped > 0 { format!("after {}, ", count(*n_skipped as usize, "more step")) } else { String::new() };
        let (text, note) = match operand {
            Some(it) => (format!("{} = {}", it.name, it.value), format!("{} wrong", it.chance_wrong)),
            None => (instance.code.clone(), String::new()),
        };
        (StepRow { step: instance.step, place: gap + &short(&instance.place), text, note }, None)
    }
    let shows_steps = RwSignal::new(false);
    Effect::new(move |_| {
        tracer.screen.track();
        shows_steps.track();
        reveal(".trace-values [aria-current]");
    });
    let tab = move |(name, is_steps): (&'static str, bool)| {
        view! { <button aria-pressed=move || (shows_steps.get() == is_steps).to_string() on:click=move |_| shows_steps.set(is_steps)>{name}</button> }
    };
    let content = move || match shows_steps.get() {
        true => list(tracer, "Steps", |it| it.steps.iter().map(|it| (it.clone(), None)).collect()),
        false => list(tracer, "Chain", |it| it.session.chain.iter().map(link).collect()),
    };
    let hint = move || match shows_steps.get() {
        true => "The steps that the failure depends on, around this one. j and k walk them.",
        false => "From the likeliest root cause to the failure.",
    };
    view! {
        <section class="pane trace-values" aria-label="Values">
            <div class="tabs">{[("Chain of values", false), ("Steps", true)].map(tab)}</div>
            <p class="hint">{hint}</p>
            <div class="scroller">{content}</div>
        </section>
    }
    .into_any()
}

pub fn code(tracer: Tracer) -> AnyView {
    let lines = Memo::new(move |_| tracer.read(|it| it.code.clone()));
    Effect::new(move |_| {
        lines.track();
        tracer.pane.track();
        reveal(".trace-code .selected");
    });
    let line = move |TracedLine { line, segments, is_shown, latest }| {
        let value = |(step, text): (u32, String)| view! { <span class="latest" on:click=move |_| tracer.pick(Some(step))>{text}</span> };
        view! {
            <div class="line" class:selected=is_shown>
                <span class="gutter"><span class="number">{line}</span></span>
                <code>{coloured(segments)}</code>
                {latest.map(value)}
            </div>
        }
    };
    view! {
        <div class="scroller trace-code" tabindex="0" role="group" aria-label="Source">
            <div class="lines">{move || lines.get().into_iter().map(line).collect_view()}</div>
        </div>
    }
    .into_any()
}
