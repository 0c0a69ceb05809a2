//! Finds an element in a commit's parent.
//!
//! `search` takes the steps for a member, cheapest first. Whether two members are the same is decided in `fit`, from
//! the statements that `mapping` pairs. A variable or a block is then looked for inside the member that was found.

mod blocks;
mod elsewhere;
mod fields;
mod fit;
mod hooks;
mod mapping;
mod profile;
mod search;
mod siblings;
mod variables;

pub(crate) use mapping::Mapping;
pub(crate) use profile::Profile;
pub(crate) use search::{Search, Stop};

use crate::compare::compare;
use crate::declaration::Declaration;
use crate::element::Part;
use crate::{Change, ChangeKind, Element, HookKind, Kind};
use search::Searcher;

/// What a parent has of an element.
#[derive(Default)]
pub(crate) struct Finding {
    pub before: Option<Element>,
    pub changes: Vec<Change>,
    pub hooks: Vec<(HookKind, Declaration)>,
}

pub(crate) fn find_before(searcher: &mut Searcher<'_>, element: &Element) -> Result<Finding, Stop> {
    let (new, mut finding) = (&element.host, Finding::default());
    let origin = searcher.origin(new)?;
    let is_moved = origin.as_ref().is_some_and(|it| it.is_moved);
    let at = |host: Declaration, part| Element { host, part };
    match (origin.map(|it| it.declaration), element.part) {
        (Some(old), part) if old.own_code() == new.own_code() => finding.before = Some(at(old, part)),
        (Some(old), Part::Whole) => {
            if element.kind() == Kind::Method {
                finding.hooks.extend(hooks::joined(&old, new).into_iter().map(|(kind, source, _)| (kind, source)));
                let is_merged = finding.hooks.iter().any(|(kind, _)| *kind == HookKind::MergedFrom);
                finding.changes.extend(is_merged.then(|| ChangeKind::MethodMerge.into()));
                finding.changes.extend(hooks::was_split(&old, new).then(|| ChangeKind::MethodSplit.into()));
            }
            finding.before = Some(old.into());
        }
        (Some(old), Part::Variable(variable)) => {
            let find = |host: Declaration| {
                let before = variables::find_before(&host.unit(), &new.unit(), variable)?;
                Some(at(host, Part::Variable(before)))
            };
            let merged = || hooks::joined(&old, new).into_iter().filter(|it| it.0 == HookKind::MergedFrom);
            finding.before = find(old.clone()).or_else(|| merged().find_map(|it| find(it.1)));
        }
        (Some(old), Part::Block(block)) => blocks::find_before(&old, new, block, &mut finding),
        (None, _) if element.kind() == Kind::Class || element.kind() == Kind::Field => {}
        // An anonymous class may have been a lambda, or have had another base.
        (None, _) if let Some(outer) = element.in_outer_function() => {
            finding.before = find_before(searcher, &outer)?.before;
        }
        (None, part) if let Some((old, mapping)) = hooks::split_source(searcher, new)? => {
            finding.before = match part {
                Part::Whole => Some(part),
                Part::Block(block) => mapping.old_of(block).map(Part::Block),
                Part::Variable(variable) => {
                    variables::find_before(&old.unit(), &new.unit(), variable).map(Part::Variable)
                }
            }
            .map(|part| at(old, part));
            finding.changes.extend((part == Part::Whole).then(|| ChangeKind::MethodSplit.into()));
        }
        (None, part) => {
            for (source, mapping) in hooks::extraction_sources(searcher, new)? {
                if let (Part::Block(block), None) = (part, &finding.before) {
                    finding.before = mapping.old_of(block).map(|it| at(source.clone(), Part::Block(it)));
                }
                finding.hooks.push((HookKind::ExtractedFrom, source));
            }
        }
    }
    if let Some(before) = &finding.before {
        finding.changes.extend(compare(before, element, is_moved));
    } else {
        let unread = searcher.search.unread.take();
        let detail =
            unread.map(|path| format!("unless it came from {path}, which is missing from this clone or too large"));
        finding.changes = vec![Change { kind: ChangeKind::Introduced, detail: detail.unwrap_or_default() }];
    }
    Ok(finding)
}
