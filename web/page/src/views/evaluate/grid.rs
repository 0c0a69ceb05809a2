//! A table, with ways to save it.

use faultlens_core::Rank;
use faultlens_protocol::study::{Command, Entry, Grid, GridRow, Look, Saving};
use leptos::prelude::*;

use super::controls::button;
use crate::study::Study;
use crate::views::locate::heat;

/// The frame of a table or a chart.
pub fn panel(title: String, note: String, buttons: [AnyView; 2], body: AnyView) -> AnyView {
    view! {
        <section class="panel" aria-label=title.clone()>
            <header><h2>{title.clone()}</h2>{buttons}</header>
            <p class="hint">{note}</p>
            {body}
        </section>
    }
    .into_any()
}

pub fn grid(Grid { id, title, note, columns, rows }: Grid) -> AnyView {
    let study = Study::get();
    let save = |label, saving: Saving| button(label, move || study.send(Command::Save(saving.clone())));
    let side = |is_numeric: bool| if is_numeric { "figure" } else { "words" };
    let row = |row: GridRow| {
        let class =
            format!("{} {}", if row.is_published { "published" } else { "" }, if row.goes_on { "goes-on" } else { "" });
        let cells = row.entries.into_iter().zip(&columns).map(|(it, column)| cell(study, it, side(column.1)));
        view! { <tr class=class>{cells.collect_view()}</tr> }
    };
    let rows = rows.into_iter().map(row).collect_view();
    let heading = |(name, is_numeric)| view! { <th class=side(is_numeric)>{name}</th> };
    let table = view! {
        <div class="grid" tabindex="0" data-table=id.clone()>
            <table><thead><tr>{columns.into_iter().map(heading).collect_view()}</tr></thead><tbody>{rows}</tbody></table>
        </div>
    };
    panel(title, note, [save("CSV", Saving::Csv(id.clone())), save("LaTeX", Saving::Latex(id))], table.into_any())
}

fn cell(study: Study, Entry { text, detail, look }: Entry, side: &str) -> AnyView {
    let (class, style) = match look {
        Look::Plain | Look::Case => ("", None),
        Look::Best => ("best", None),
        Look::Bad => ("bad", None),
        Look::Faint => ("faint", None),
        Look::Prose => ("prose", None),
        Look::Rank(rank) => (heat(Rank { first: rank, last: rank }), None),
        Look::Rate(percent) => ("rate", Some(format!("--rate: {percent}%"))),
    };
    let value = match look {
        Look::Case => button(text.clone(), move || study.send(Command::Open(text.clone()))),
        _ => view! { <span>{text}</span> }.into_any(),
    };
    view! { <td class=format!("{side} {class}") style=style>{value}<small>{detail}</small></td> }.into_any()
}
