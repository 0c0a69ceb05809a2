//! From a failing test's name to its file and its code, whichever runner named it.

use faultlens_core::FileId;
use faultlens_syntax::Span;

use super::sites::Sites;
use crate::clues::{Clues, File, identifiers};
use crate::frames::Traces;
use crate::shape::{Form, Usage};

/// A test's suite and its own name, without parameters. `org.a.CartTest#total`, `tests/test_cart.py::test_total[2]`,
/// `shop/cart.TestTotal/empty` and `cart::tests::total` all split before "total". A sentence has no suite.
pub(super) fn split(name: &str) -> (&str, &str) {
    let bare = name.split(['[', '(']).next().filter(|bare| !bare.is_empty()).unwrap_or(name);
    let dotted = || bare.rsplit_once('.').filter(|_| !bare.contains(' '));
    bare.rsplit_once("::").or_else(|| bare.split_once('#')).or_else(dotted).unwrap_or(("", bare))
}

/// What the case has of one test.
pub(super) struct TestCode<'a> {
    pub(super) file: FileId,
    /// Its body as far as it ran. This is empty if only the file is known.
    pub(super) text: &'a str,
    pub(super) calls: Vec<&'a str>,
}

impl<'a> TestCode<'a> {
    pub(super) fn find(clues: &Clues<'a>, sites: &Sites<'a>, name: &str, traces: &Traces) -> Option<Self> {
        let (suite, own_name) = split(name);
        let function = own_name.split('/').next().unwrap_or_default();
        let frames = traces.stacks.iter().flatten().filter(|it| it.function.as_deref().is_none_or(|it| it == function));
        let on_trace = frames
            .filter_map(|frame| sites.find(frame))
            .find(|site| clues.file(site.unit.file).function_name(site.unit.function) == Some(function));
        let id = on_trace.map(|site| site.unit.file).or_else(|| by_name(sites, suite))?;
        let (file, mut code) = (clues.file(id), Self { file: id, text: "", calls: Vec::new() });

        let named = || file.functions().iter().find(|it| file.slice(it.name) == function);
        let definition = on_trace.and_then(|site| file.functions().get(site.unit.function? as usize)).or_else(named);
        if let Some((definition, source)) = definition.zip(file.source()) {
            let (first, last) = source.lines_of(definition.span).into_inner();
            let failed = on_trace.and_then(|site| site.line).unwrap_or(last);
            let rest = (failed + 1..=last).take_while(|&line| file.line(line).form == Form::Continuation);
            let last = rest.last().unwrap_or(failed);
            let end = source.line_span(last).map_or(definition.span.end, |line| line.end).max(definition.name.end);
            code.text = source.slice(Span { start: definition.name.end, end });
            let names = (first..=last).flat_map(|line| file.names(line));
            code.calls = names.filter(|it| it.1 == Usage::Call).map(|it| it.0).collect();
        }
        Some(code)
    }
}

/// The file of test code that is named like a part of the suite, and has most of its other parts in its path.
fn by_name(sites: &Sites<'_>, suite: &str) -> Option<FileId> {
    let parts: Vec<_> = identifiers(suite).map(|it| it.1).collect();
    let n_shared = |file: File<'_>| identifiers(file.path).filter(|it| parts.contains(&it.1)).count();
    let files = parts.iter().flat_map(|part| sites.with_stem(part)).filter(|it| it.1.is_test);
    files.max_by_key(|it| n_shared(it.1)).map(|it| it.0)
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn each_runner_has_its_own_way_to_name_a_test() {
        assert_eq!(split("org.a.CartTest#total[1]"), ("org.a.CartTest", "total"));
        assert_eq!(split("org.a.CartTest.total(int)"), ("org.a.CartTest", "total"));
        assert_eq!(split("tests/test_cart.py::Sums::test_total[a::b.c]"), ("tests/test_cart.py::Sums", "test_total"));
        assert_eq!(split("example.org/cart.TestTotal/empty"), ("example.org/cart", "TestTotal/empty"));
        assert_eq!(split("a cart adds 2.5 items"), ("", "a cart adds 2.5 items"));
    }
}
