//! Pairs the dumps and screenshots of a case, and takes in the resources that only they need.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use faultlens_core::wording::{clip, count};
use faultlens_core::{Diagnostic, Severity, paths};
use faultlens_project::android_resource;
use faultlens_protocol::{InputName, Options, Role};
use faultlens_screens::{App, Screen};

use super::{CaseEvidence, Review};
use crate::import::{Files, Parsed, Resource, files_of};

pub(super) fn find(files: &Files, options: &Options, review: &mut Review) -> Arc<App> {
    let (dumps, mut screenshots) = (files_of!(files, Dump), files_of!(files, Screenshot));
    // A folder that is given beside the project that holds it brings its pictures twice.
    let mut seen: HashMap<_, Vec<&InputName>> = HashMap::new();
    let holds = |a: &InputName, b: &InputName| a.root != b.root && paths::ends_with(&a.to_string(), &b.to_string());
    screenshots.retain(|&(name, picture)| {
        let alike = seen.entry((name.file_name(), picture)).or_default();
        alike.push(name);
        !alike.iter().any(|other| holds(name, other) || holds(other, name))
    });
    let Some(&first) = dumps.iter().map(|it| &it.0).chain(screenshots.iter().map(|it| &it.0)).next() else {
        return Arc::default();
    };
    let paired = App::new(
        dumps.iter().map(|&(name, dump)| (name.to_string(), dump.clone())).collect(),
        screenshots.iter().map(|&(name, picture)| (name.to_string(), picture.clone())).collect(),
    );
    let (app, diagnostics) = paired.unwrap_or_else(|why| (App::default(), vec![why]));
    for diagnostic in diagnostics {
        review.flag(Role::Screens, diagnostic.file.clone().unwrap_or_else(|| first.root.clone()), diagnostic);
    }
    if !app.is_empty() {
        review.uses(dumps.iter().map(|it| it.0).chain(screenshots.iter().map(|it| it.0)));
        let n_with = |has: fn(&Screen) -> bool| app.screens().iter().filter(|screen| has(screen)).count();
        let dumps = count(n_with(|screen| screen.hierarchy.is_some()), "hierarchy dump");
        let screenshots = count(n_with(|screen| screen.screenshot.is_some()), "screenshot");
        review.found(Role::Screens, format!("{}: {dumps}, {screenshots}", count(app.screens().len(), "screen")));
    }
    if let Some(name) = options.screens.screen.as_ref().filter(|name| !app.is_empty() && app.find(name).is_none()) {
        let cause = format!("The chosen screen `{}` is not among the screens, so all of them count.", clip(name, 80));
        review.flag(Role::Screens, &first.root, Diagnostic::data_lost(cause, "Choose another."));
    }
    Arc::new(app)
}

/// With dumps, large layouts become source. Tables of strings are only looked up, and are returned by path.
pub(super) fn join<'a>(
    files: &'a Files,
    app: &App,
    sources: &mut BTreeMap<String, &'a Arc<Parsed>>,
) -> Vec<(String, Arc<Resource>)> {
    let (has_dumps, mut strings) = (app.screens().iter().any(|it| it.hierarchy.is_some()), Vec::new());
    for (name, resource) in files_of!(files, Resource).into_iter().filter(|_| has_dumps) {
        match files.path_of(name) {
            path if android_resource(&path).is_some_and(|it| it.0 == "values") => {
                strings.push((path, resource.clone()))
            }
            path => drop(sources.insert(path, resource.parsed())),
        }
    }
    strings
}

pub(super) fn flag_resources(evidence: &CaseEvidence, review: &mut Review) {
    for (path, resource) in evidence.has_dumps().then(|| evidence.resource_files()).into_iter().flatten() {
        if let Some(damage) = resource.markup.damage.clone() {
            review.flag(Role::Screens, path, Diagnostic { severity: Severity::DataLost, ..damage });
        }
    }
}
