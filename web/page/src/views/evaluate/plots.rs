//! The two charts, each with a way to save it.

use faultlens_protocol::export::Download;
use faultlens_protocol::study::{Command, N_SHOWN_AT_FIRST, Plot, Saving, Screen};
use leptos::ev;
use leptos::prelude::*;

use super::controls::button;
use super::grid::panel;
use crate::charts::{Medium, Stroke, curve_chart, strokes};
use crate::components::{on_window, save};
use crate::study::Study;

/// The label and the stroke of each method that is shown. Those shown at first keep theirs, whichever are hidden.
fn keys(screen: &Screen) -> Vec<(String, Stroke)> {
    let drawn = screen
        .techniques
        .iter()
        .enumerate()
        .filter(|(idx, it)| *idx < N_SHOWN_AT_FIRST || screen.shown.contains(&it.id));
    let drawn: Vec<_> = drawn.map(|(_, it)| it).collect();
    let strokes = strokes(drawn.iter().map(|it| it.evidence));
    let key =
        |id: &String| drawn.iter().position(|it| it.id == *id).map(|idx| (drawn[idx].label.clone(), strokes[idx]));
    screen.shown.iter().filter_map(key).collect()
}

/// A phone gets a narrower drawing, so that its text does not shrink with it.
fn chart_width() -> f64 {
    (window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or_default() - 50.0).clamp(340.0, 520.0)
}

pub fn plots() -> AnyView {
    let study = Study::get();
    let width = RwSignal::new(chart_width());
    on_window(ev::resize, move |_| width.set(chart_width()));
    let figure = move |plot: &Plot| {
        let keys = keys(&study.screen.read());
        let svg = curve_chart(plot, &keys, Medium::Page(width.get()));
        let (saved, id) = (plot.clone(), plot.id.clone());
        let save_svg = move || {
            let svg = js_sys::encode_uri_component(&curve_chart(&saved, &keys, Medium::File));
            let address = format!("data:image/svg+xml,{svg}");
            save(&Download { name: format!("{}.svg", saved.id), address, notes: Vec::new() });
        };
        let buttons =
            [button("CSV", move || study.send(Command::Save(Saving::Csv(id.clone())))), button("SVG", save_svg)];
        let chart = view! { <div role="img" aria-label="A curve for each method; the summary and the CSV have the figures" inner_html=svg></div> };
        panel(plot.title.clone(), plot.note.clone(), buttons, chart.into_any())
    };
    view! { <div class="plots">{move || study.screen.read().plots.iter().map(figure).collect_view()}</div> }.into_any()
}
