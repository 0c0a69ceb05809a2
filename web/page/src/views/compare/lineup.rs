//! A column for each ranking, the fused one in the middle, joined by slopes. Ties are bands, and what a neighbour has
//! and a column lacks goes to the column's shelf.

use faultlens_core::Rank;
use faultlens_core::wording::{count, decimal, number};
use faultlens_protocol::fusion::{Column, Comparison};
use leptos::prelude::*;

use crate::components::{Field, Slope, Slopes};
use crate::shell::Shell;

/// How much is drawn. The CSV has the whole result.
const MOST_ROWS: usize = 100;
const MOST_LISTS: usize = 12;
const MOST_TABLE_ROWS: usize = 1000;

fn shown(column: &Column) -> &[(u32, Rank)] {
    &column.entries[..column.entries.len().min(MOST_ROWS)]
}

fn row_of(column: &Column, item: u32) -> Option<usize> {
    shown(column).iter().position(|entry| entry.0 == item)
}

/// Each column in order, with its index among the lists unless it is the fused one.
fn columns(comparison: &Comparison) -> Vec<(Option<usize>, &Column)> {
    let mut columns: Vec<_> =
        comparison.lists.iter().take(MOST_LISTS).enumerate().map(|(idx, it)| (Some(idx), it)).collect();
    columns.insert(columns.len().div_ceil(2), (None, &comparison.fused));
    columns
}

#[component]
pub fn Lineup(comparison: ReadSignal<Option<Comparison>>) -> impl IntoView {
    let lit = RwSignal::new(None);
    // The heads outlive each result, so that a weight keeps the focus while it is being changed.
    let heads = Memo::new(move |_| {
        comparison.read().iter().flat_map(columns).map(|(idx, it)| (idx, it.name.clone())).collect::<Vec<_>>()
    });
    let head = move |(idx, name): (Option<usize>, String)| view! { <Head idx name comparison /> };
    let beyond = move || {
        let (n_rows, n_lists) = comparison.read().as_ref().map(|it| (it.fused.entries.len(), it.lists.len()))?;
        let text = format!(
            "At most {MOST_ROWS} rows of {MOST_LISTS} lists are drawn. All {} were fused into {}.",
            count(n_lists, "list"),
            count(n_rows, "row")
        );
        (n_rows > MOST_ROWS || n_lists > MOST_LISTS).then(|| view! { <p class="hint">{text}</p> })
    };
    view! {
        <div class="lineup" style=move || format!("--gaps: {}", heads.read().len().max(2) - 1) on:pointerleave=move |_| lit.set(None)>
            <div class="lineup-row heads">{move || heads.get().into_iter().map(head).collect_view()}</div>
            <div class="lineup-row">{move || comparison.read().as_ref().map(|it| body(it, lit))}</div>
            {beyond}
        </div>
    }
}

#[component]
fn Head(idx: Option<usize>, name: String, comparison: ReadSignal<Option<Comparison>>) -> impl IntoView {
    let job = Shell::get().job;
    let weight = idx.map(|idx| {
        // The worker is not sent the blank texts, so it does not count them.
        let origin = move || {
            let (text_idx, list_idx) = comparison.read().as_ref()?.lists.get(idx)?.origin;
            let job = job.read();
            let mut filled = (0..job.texts.len()).filter(|&at| !job.texts[at].is_blank());
            Some((filled.nth(text_idx as usize)?, list_idx))
        };
        let get = move || origin().map_or(1.0, |(at, list_idx)| job.read().texts[at].importance(list_idx));
        let set = move |weight| _ = untrack(origin).map(|(at, list_idx)| job.write().texts[at].set_importance(list_idx, weight));
        let value = (Signal::derive(get), SignalSetter::map(set));
        let distance = move || comparison.read().as_ref()?.lists.get(idx).map(|list| format!("distance {}", decimal(list.distance)));
        view! { <span class="hint">{distance}</span><Field label=format!("Weight of {name}") value slider=[0.0, 4.0, 0.25] /> }
    });
    view! { <div class="head" class:fused=idx.is_none()><strong title=name.clone()>{name.clone()}</strong>{weight}</div> }
}

fn body(comparison: &Comparison, lit: RwSignal<Option<u32>>) -> impl IntoView + use<> {
    let columns = columns(comparison);
    let n_rows = columns.iter().map(|it| shown(it.1).len()).max().unwrap_or(0) + 2;
    let mut parts = Vec::new();
    for (at, &(idx, column)) in columns.iter().enumerate() {
        if let Some(&(_, left)) = at.checked_sub(1).map(|at| &columns[at]) {
            let items = shown(left).iter().chain(shown(column).iter().filter(|it| row_of(left, it.0).is_none()));
            let slopes =
                items.map(|&(item, _)| Slope { item, ends: [row_of(left, item), row_of(column, item)] }).collect();
            parts.push(view! { <Slopes slopes n_rows lit /> }.into_any());
        }
        let cells = shown(column).iter().zip(1..).map(|(&(item, rank), place)| {
            let whisker = comparison.whiskers.get(place as usize - 1).filter(|_| idx.is_none());
            cell(
                &comparison.items[item as usize],
                (item, rank),
                place,
                whisker.map(|it| (*it, column.entries.len())),
                lit,
            )
        });
        let absent: Vec<u32> = (0..comparison.items.len() as u32)
            .filter(|&it| columns.iter().any(|other| row_of(other.1, it).is_some()) && row_of(column, it).is_none())
            .collect();
        let label = format!("{} not here", number(absent.len() as u64));
        let column = view! {
            <div class="lineup-column" class:fused=idx.is_none() style=format!("--rows: {n_rows}")>
                <ol>{cells.collect_view()}</ol>
                <div class="shelf" class:lit=move || lit.get().is_some_and(|item| absent.contains(&item))>{label}</div>
            </div>
        };
        parts.push(column.into_any());
    }
    parts
}

fn cell(
    text: &str,
    (item, rank): (u32, Rank),
    place: u32,
    whisker: Option<(Rank, usize)>,
    lit: RwSignal<Option<u32>>,
) -> impl IntoView + use<> {
    let band = match (place == rank.first, place == rank.last) {
        (true, true) => "",
        (true, false) => "tied tie-start",
        (false, true) => "tied tie-end",
        (false, false) => "tied",
    };
    let whisker = whisker.map(|(range, k)| {
        let at = |place: u32| 100.0 * f64::from(place - 1) / k as f64;
        let style = format!("--from: {:.0}%; --to: {:.0}%; --at: {:.0}%", at(range.first), at(range.last), at(place));
        view! { <span class="whisker" style=style title=format!("Over the seeds: {}", spread(range, k))></span> }
    });
    view! {
        <li class=band class:lit=move || lit.get() == Some(item) title=text.to_owned() on:pointerenter=move |_| lit.set(Some(item))>
            <span class="place">{(place == rank.first).then(|| rank.to_string())}</span>
            <span class="item" class:is-path=text.contains('/')><bdi>{text.to_owned()}</bdi></span>
            {whisker}
        </li>
    }
}

fn spread(range: Rank, k: usize) -> String {
    if range.last as usize > k { format!("{} to left out", range.first) } else { range.to_string() }
}

/// The same figures for a keyboard or a screen reader.
pub fn table(comparison: &Comparison) -> impl IntoView + use<> {
    let lists = &comparison.lists[..comparison.lists.len().min(MOST_LISTS)];
    let row = |(idx, &(item, rank)): (usize, &(u32, Rank))| {
        let rank_in = |list: &Column| {
            list.entries.iter().find(|it| it.0 == item).map_or_else(|| "·".to_owned(), |it| it.1.to_string())
        };
        view! {
            <tr>
                <th scope="row">{comparison.items[item as usize].clone()}</th>
                <td>{rank.to_string()}</td>
                {comparison.whiskers.get(idx).map(|&it| view! { <td>{spread(it, comparison.fused.entries.len())}</td> })}
                {lists.iter().map(|list| view! { <td>{rank_in(list)}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <table class="ranks">
            <thead>
                <tr>
                    <th>"Item"</th><th>"Fused"</th>
                    {(!comparison.whiskers.is_empty()).then(|| view! { <th>"Over the seeds"</th> })}
                    {lists.iter().map(|list| view! { <th>{list.name.clone()}</th> }).collect_view()}
                </tr>
            </thead>
            <tbody>{comparison.fused.entries.iter().take(MOST_TABLE_ROWS).enumerate().map(row).collect_view()}</tbody>
        </table>
    }
}
