//! A table of the defects that repair tools patched under each technique of fault localization.
//!
//! A row is either one try (`tool,technique,defect,correct`) or one defect with a column for each technique.

use csv::StringRecord;
use faultlens_core::{Diagnostic, Repair};

use crate::Reading;
use crate::table::Table;
use crate::text::filled_lines;

const DEFECT: &[&str] = &["defect", "bug", "case", "defect id", "bug id", "defect_id", "bug_id", "bugid", "id"];
const TOOL: &[&str] = &["tool", "repair tool", "repair_tool", "apr tool", "apr_tool", "apr"];
const TECHNIQUE: &[&str] = &["technique", "fl technique", "fl_technique", "fl", "method", "localization"];
const VERDICT: &[&str] = &["correct", "fixed", "patched", "repaired", "result", "outcome", "status"];
const REMARKS: &[&str] = &["", "#", "comment", "comments", "note", "notes", "remarks", "total"];

const YES: &[&str] = &["1", "1.0", "yes", "y", "true", "x", "✓", "✔", "correct", "fixed", "patched"];
/// A plausible patch passes the tests and is wrong, so the paper does not count it.
const NO: &[&str] =
    &["", "0", "0.0", "no", "n", "false", "-", "–", "✗", "✘", "na", "n/a", "none", "incorrect", "plausible", "failed"];

struct Layout {
    defect: usize,
    project: Option<usize>,
    tool: Option<usize>,
    technique: Option<usize>,
    verdict: Option<usize>,
    /// The columns that are none of those, and hold no remarks.
    others: Vec<usize>,
}

fn layout(table: &Table<'_>) -> Option<Layout> {
    let defect = DEFECT.iter().find_map(|&name| table.column(&[name]))?;
    let [project, tool, technique, verdict] = [&["project"], TOOL, TECHNIQUE, VERDICT].map(|names| table.column(names));
    let is_other = |idx: &usize| {
        let name = &table.header[*idx].as_str();
        ![project, tool, technique].contains(&Some(*idx)) && !DEFECT.contains(name) && !REMARKS.contains(name)
    };
    let others: Vec<_> = (0..table.header.len()).filter(is_other).collect();
    (technique.is_some() || !others.is_empty()).then_some(Layout { defect, project, tool, technique, verdict, others })
}

fn is_correct(mark: &str) -> Option<bool> {
    let mark = mark.to_lowercase();
    YES.contains(&&*mark).then_some(true).or(NO.contains(&&*mark).then_some(false))
}

/// Reads every try. A row that cannot be read would change the counts, so it makes the table an error.
pub fn read(text: &str) -> Reading<Vec<Repair>> {
    let (table, layout) = Table::find(text, layout).ok_or_else(|| {
        let remedy = "A table of repairs starts with `tool,technique,defect` or `tool,defect,SBFL,Blues,SBIR,perfect`.";
        Diagnostic::error("It is no archive, results file or table of repairs.", remedy)
    })?;
    // The table's own header is in lower case, and a technique is shown as the user wrote it.
    let header = filled_lines(text).find(|line| line.0 == table.header_line).map_or("", |line| line.1);
    let written = header.split(char::from(table.delimiter)).map(|name| name.trim().trim_matches('"').trim());
    let name_of = |idx: usize| written.clone().find(|name| name.to_lowercase() == table.header[idx]);

    let parse = |record: &StringRecord| {
        let cell = |idx: usize| record.get(idx).unwrap_or_default();
        let is_total = record.iter().any(|cell| ["total", "totals", "sum"].contains(&&*cell.to_lowercase()));
        if is_total || record.iter().map(str::to_lowercase).eq(table.header.iter().cloned()) {
            return Some(vec![]);
        }
        let filled = |idx: usize| Some(cell(idx)).filter(|it| !it.is_empty());
        let defect = format!("{} {}", layout.project.map_or(Some(""), filled)?, filled(layout.defect)?);
        let tool = layout.tool.map_or(Some(""), filled)?;
        let repair = |technique: &str, is_correct| Repair {
            tool: tool.to_owned(),
            technique: technique.to_owned(),
            defect: defect.trim().to_owned(),
            is_correct,
        };
        match layout.technique {
            Some(idx) => {
                Some(vec![repair(filled(idx)?, layout.verdict.map_or(Some(true), |it| is_correct(cell(it)))?)])
            }
            None => layout.others.iter().map(|&idx| Some(repair(name_of(idx)?, is_correct(cell(idx))?))).collect(),
        }
    };
    let (rows, mut lost) = table.read("", parse).map_err(with_remedy)?;
    if let Some(diagnostic) = lost.pop() {
        return Err(with_remedy(diagnostic));
    }
    let unread: Vec<_> = layout.others.iter().filter_map(|&idx| name_of(idx)).collect();
    let doubt = (layout.technique.is_some() && layout.verdict.is_none() && !unread.is_empty()).then(|| {
        let cause = format!("Every row counts as a correct patch, whatever is under `{}`.", unread.join("`, `"));
        Diagnostic::data_lost(cause, "If a column says which patches are correct, name it `correct`.")
    });
    Ok((rows.concat(), Vec::from_iter(doubt)))
}

fn with_remedy(diagnostic: Diagnostic) -> Diagnostic {
    let remedy =
        "Fill in each row's names, and mark a correct patch with 1 or yes and any other with 0, no or nothing.";
    Diagnostic { severity: faultlens_core::Severity::Error, remedy: remedy.to_owned(), ..diagnostic }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn patched(text: &str) -> Vec<String> {
        let correct = read(text).unwrap().0.into_iter().filter(|it| it.is_correct);
        correct.map(|it| format!("{}/{}/{}", it.tool, it.technique, it.defect)).collect()
    }

    #[test]
    fn both_layouts_read_alike() {
        let expected = ["Arja/SBFL/Lang 6", "Arja/Perfect FL/Lang 6", "Arja/Perfect FL/Math 2"];
        let tries = "Tool,FL,Bug,Result\nArja,SBFL,Lang 6,correct\nArja,SBFL,Math 2,plausible\n\
                     Arja,Perfect FL,Lang 6,TRUE\nArja,Perfect FL,Math 2,1\n";
        assert_eq!(patched(tries), expected);
        let sheet = "Repairs;;;;;\r\n\r\nTool;Project;Bug ID;SBFL;\"Perfect FL\";Notes;\r\nArja;Lang;6;x;✓;slow;\r\n\
                     ;;;;;;\r\nArja;Math;2;;yes\r\nTotal;;;1;2;;\r\n";
        assert_eq!(patched(sheet), expected);
        assert_eq!(patched("technique\tdefect\nSBIR\tCsv-1\n"), ["/SBIR/Csv-1"]);
    }

    #[test]
    fn a_doubtful_table_is_not_counted_silently() {
        let error = read("defect,SBFL\nCsv-1,1\nCsv-2,maybe\n").unwrap_err();
        assert_eq!((error.line, &*error.cause), (Some(3), "1 row cannot be read, the first being `Csv-2,maybe`."));
        assert!(read("defect,technique,good\nCsv-1,SBFL,0\n").unwrap().1[0].cause.contains("under `good`"));
        assert!(read("file,line\na.py,1\n").is_err());
    }
}
