//! Step 5: cross-entropy a beat at a time, with the genetic search beside it.

use std::time::Duration;

use faultlens_core::Evidence;
use faultlens_core::wording::decimal;
use faultlens_protocol::fusion::{Film, Frame, Task};
use leptos::prelude::*;
use leptos::slice;

use super::figure::{Chart, glyph, strip};
use super::job_of;
use crate::charts::{Curve, cost_chart};
use crate::components::{Field, Lens, TaskStatus};
use crate::fuser::fuse;
use crate::shell::Shell;

const BEAT: Duration = Duration::from_millis(900);

/// An iteration has three beats.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Phase {
    Start,
    Sample,
    Cut,
    Update,
}

/// The index of the iteration that a beat belongs to, and its phase.
fn moment(beat: u32) -> (usize, Phase) {
    match beat.checked_sub(1) {
        None => (0, Phase::Start),
        Some(beat) => (beat as usize / 3, [Phase::Sample, Phase::Cut, Phase::Update][beat as usize % 3]),
    }
}

#[component]
pub fn Watch() -> impl IntoView {
    let lesson = Shell::get().lesson;
    let (film, work) = fuse::<Film>(move || {
        let mut job = job_of(&lesson.read(), 3);
        job.settings.cross_entropy = lesson.read().watched;
        Some(Task::Watch(job))
    });
    let (wanted, set_beat) = slice!(lesson.beat);
    let last = Memo::new(move |_| film.read().as_ref().map_or(0, |film| 3 * film.cross_entropy.len() as u32));
    let beat = Signal::derive(move || wanted.get().min(last.get()));
    let curves = move || {
        let film = film.get().unwrap_or_default();
        let curve = |frames: &[Frame], hue, is_faint| {
            let costs =
                frames.iter().map(|it| if is_faint { it.iteration.median } else { it.iteration.best }).collect();
            Curve { costs, hue, is_faint }
        };
        [(&film.cross_entropy, Evidence::Fused), (&film.genetic, Evidence::Report)]
            .map(|(frames, hue)| [curve(frames, hue, false), curve(frames, hue, true)])
    };
    let svg = move || {
        cost_chart(
            curves().as_flattened(),
            film.read().as_ref().and_then(|film| film.floor),
            Some(moment(beat.get()).0 as u32 + 1),
        )
    };
    let rows = move || {
        let curves = curves();
        let row = |idx: usize| {
            [(idx + 1).to_string()]
                .into_iter()
                .chain(curves.as_flattened().iter().map(|it| decimal(it.costs[idx])))
                .collect()
        };
        let head = ["Iteration", "Best", "Median", "Genetic best", "Genetic median"].map(str::to_owned).into();
        [head].into_iter().chain((0..curves[0][0].costs.len()).map(row)).collect()
    };
    view! {
        <p>
            <strong>"Cross-entropy"</strong>" keeps a table of beliefs: how likely each suspect is at each place. It starts with no opinion, and repeats three moves. "
            "It "<strong>"samples"</strong>" orders from the table, "<strong>"cuts"</strong>" off all but the cheapest few, the elite, and "<strong>"updates"</strong>
            " the table part of the way towards what the elite did. Here it runs on all three witnesses."
        </p>
        <figure>
            <Player beat=(beat, set_beat) last />
            {move || film.read().as_ref().map(|film| stage(film, beat.get()))}
            <Chart label="Best and median cost of both searches, against the optimum" svg=Signal::derive(svg) rows=Signal::derive(rows) />
            <p class="legend"><span class="hue-fused">"Cross-entropy"</span><span class="hue-report">"Genetic"</span>"thick: best; thin: median"</p>
            <div class="figure-controls"><Field label="Seed of the searches" value=slice!(lesson.watched.seed) /></div>
            <TaskStatus work />
        </figure>
        <p>
            "As the table sharpens, the typical sample gets as cheap as the best. The search stops when its best cost has been the same seven times running; it never learns whether that is the optimum. "
            "The "<strong>"genetic search"</strong>" beside it keeps no table. Its cheaper orders are copied more often, pairs swap their tails, and a few places mutate."
        </p>
    }
}

#[component]
fn Player(beat: Lens<u32>, last: Memo<u32>) -> impl IntoView {
    let (beat, set_beat) = beat;
    let is_playing = RwSignal::new(false);
    let tick = move || match beat.get_untracked() {
        _ if !is_playing.get_untracked() => {}
        now if now < last.get_untracked() => set_beat.set(now + 1),
        _ => is_playing.set(false),
    };
    let timer = set_interval_with_handle(tick, BEAT);
    on_cleanup(move || _ = timer.map(|timer| timer.clear()));
    let go_to = move |to: u32| {
        is_playing.set(false);
        set_beat.set(to.min(last.get_untracked()));
    };
    let play = move |_| {
        if beat.get_untracked() == last.get_untracked() {
            set_beat.set(0);
        }
        is_playing.update(|is_on| *is_on = !*is_on);
    };
    // The slider's value is set after its range, which would otherwise clamp it.
    let position = move || (last.get(), beat.get()).1;
    view! {
        <fieldset class="figure-controls player" disabled=move || last.get() == 0>
            <button class="primary" on:click=play>{move || if is_playing.get() { "Pause" } else { "Play" }}</button>
            <button on:click=move |_| go_to(beat.get_untracked().saturating_sub(1))>"Back"</button>
            <button on:click=move |_| go_to(beat.get_untracked() + 1)>"Step"</button>
            <input type="range" aria-label="Moment of the search" min="0" max=move || last.get() prop:value=position on:input=move |event| _ = event_target_value(&event).parse().map(go_to) />
        </fieldset>
    }
}

fn stage(film: &Film, beat: u32) -> AnyView {
    let (idx, phase) = moment(beat);
    let (Some(frame), Some(generation)) = (film.cross_entropy.get(idx), film.genetic.get(idx)) else {
        return ().into_any();
    };
    let before = idx.checked_sub(1).map_or(&film.start, |idx| &film.cross_entropy[idx].matrix);
    let cut = frame.samples[..frame.n_elite as usize].last().map_or(0.0, |sample| sample.cost);
    let caption = match phase {
        Phase::Start => "Before the first iteration, every suspect is equally likely at every place.".to_owned(),
        Phase::Sample => format!(
            "Iteration {}, sample: {} orders are drawn from the table, place by place, without repeats.",
            idx + 1,
            frame.samples.len()
        ),
        Phase::Cut => format!(
            "Iteration {}, cut: the {} orders that cost {} or less are the elite.",
            idx + 1,
            frame.n_elite,
            decimal(cut)
        ),
        Phase::Update if frame.iteration.done => {
            format!("Iteration {}, update: the search ends, at cost {}.", idx + 1, decimal(frame.iteration.best))
        }
        Phase::Update => {
            format!("Iteration {}, update: the table moves towards the elite. Arrows mark what rose.", idx + 1)
        }
    };
    let samples = |frame: &Frame, n_elite: Option<u32>| {
        let row = |(sample, place): (&faultlens_protocol::fusion::Sample, u32)| {
            let class = n_elite.map(|n_elite| if place < n_elite { "marked" } else { "dropped" });
            view! { <li class=class>{strip(&film.items, &sample.order)}{decimal(sample.cost)}</li> }
        };
        view! { <ul class="orders samples">{frame.samples.iter().zip(0..).filter(|_| phase > Phase::Start).map(row).collect_view()}</ul> }
    };
    view! {
        <p class="caption" aria-live="polite">{caption}</p>
        <div class="stage-set">
            <div><h3>"The table, in per cent"</h3>{heat_map(&film.items, if phase == Phase::Update { &frame.matrix } else { before }, before)}</div>
            <div><h3>"Samples and costs"</h3>{samples(frame, (phase >= Phase::Cut).then_some(frame.n_elite))}</div>
            <div><h3>"Genetic population"</h3>{samples(generation, None)}</div>
        </div>
    }
    .into_any()
}

fn heat_map(items: &[String], matrix: &[Vec<f64>], before: &[Vec<f64>]) -> impl IntoView + use<> {
    let mut rows: Vec<_> = items.iter().enumerate().collect();
    rows.sort_by_key(|row| row.1);
    let row = |(item, name): (usize, &String)| {
        let cell = |(now, then): (&Vec<f64>, &Vec<f64>)| {
            let text = format!("{:.0}{}", 100.0 * now[item], if now[item] > then[item] + 0.005 { "↑" } else { "" });
            view! { <td style=format!("--share: {:.0}%", 62.0 * now[item])>{text}</td> }
        };
        view! { <tr><th scope="row" aria-label=name.clone()>{glyph(name)}</th>{matrix.iter().zip(before).map(cell).collect_view()}</tr> }
    };
    view! {
        <table class="heat-map">
            <thead><tr><td></td>{["1st", "2nd", "3rd", "4th", "5th"].map(|place| view! { <th>{place}</th> })}</tr></thead>
            <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
        </table>
    }
}
