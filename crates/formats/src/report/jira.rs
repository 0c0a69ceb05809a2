//! What Jira's Export menu writes: XML, and CSV.

use faultlens_core::Diagnostic;

use super::{Issue, REMAKE, html};
use crate::table::Table;
use crate::xml::{self, Node};

/// The issues, if the text is Jira's XML: an RSS feed whose descriptions are HTML.
pub(super) fn read_xml(text: &str) -> Option<Result<Vec<Issue>, Diagnostic>> {
    (xml::root_element(text)? == "rss" && text.contains("<key")).then_some(())?;
    let (mut issues, mut open) = (Vec::<Issue>::new(), Vec::new());
    let walked = xml::walk(text.as_bytes(), REMAKE, |node| {
        match (node, &open[..], issues.last_mut()) {
            (Node::Start(name, _), ..) => {
                issues.extend((name == "item" && open.len() == 2).then(Issue::default));
                open.push(name.to_owned());
            }
            (Node::End(_), ..) => drop(open.pop()),
            (Node::Text(piece), [_, _, item, field], Some(issue)) if item == "item" => match field.as_str() {
                "summary" => issue.title += piece,
                "description" => issue.description += piece,
                _ => {}
            },
            _ => {}
        }
        Ok(())
    });
    let laid_out = |issue: Issue| Issue { description: html::text_of(&issue.description), ..issue };
    Some(walked.map(|()| issues.into_iter().map(laid_out).collect()))
}

/// The issues, if the text is Jira's CSV.
pub(super) fn read_csv(text: &str) -> Option<Result<Vec<Issue>, Diagnostic>> {
    let (table, (title, description)) = Table::find(text, |table| {
        table.column(&["issue key"])?;
        Some((table.column(&["summary"])?, table.column(&["description"])))
    })?;
    let Some(description) = description else {
        return Some(Err(Diagnostic::error("The export has no Description column.", "Export it with all fields.")));
    };
    let issues = table.read("Totals are wrong,SHOP-1,The discount is taken twice", |row| {
        let description = without_macros(row.get(description).unwrap_or_default());
        Some(Issue { title: row.get(title)?.to_owned(), description })
    });
    Some(issues.map(|(issues, _)| issues))
}

/// Takes out `{code:java}` and its like, whose names would count as words of the report.
pub(super) fn without_macros(markup: &str) -> String {
    const MACROS: [&str; 5] = ["code", "color", "noformat", "panel", "quote"];
    let mut pieces = markup.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').filter(|(tag, _)| tag.split(':').next().is_some_and(|it| MACROS.contains(&it))) {
            Some((_, rest)) => text += rest,
            None => text.extend(["{", piece]),
        }
    }
    text
}
