//! For scripts and spreadsheets. `rank` is the first place of a tie, and `tied` its size.

use faultlens_core::Diagnostic;
use faultlens_core::wording::as_cell;
use faultlens_protocol::{Level, Place, Suspect};

use super::{Export, Request};

pub(super) fn write(request: &Request<'_>) -> Result<Export, Diagnostic> {
    let methods: Vec<_> = request.analysis.ready().into_iter().map(|(method, _)| method.id).collect();
    let header = ["rank", "file", "line", "score", "tied", "scope"].map(str::to_owned);
    let header = header.into_iter().chain(methods.iter().map(|id| as_cell(&format!("{id}_rank"))));
    // Methods differ in a unit's best line, so that cannot tell which rows of their lists are one.
    let (program, level) = (&request.analysis.case.evidence.program, request.question.level);
    let header = header.chain((level != Level::Line).then(|| "item".to_owned())).collect();
    let item = |place: &Place| match program.location_of(place).map_or(0, |at| program.unit_of(at, level).line) {
        0 => as_cell(&place.path),
        start => as_cell(&format!("{}:{start}", place.path)),
    };
    let record = |row: &Suspect| {
        let cells = [
            row.rank.first.to_string(),
            as_cell(&row.place.path),
            row.place.line.to_string(),
            format!("{:?}", row.score),
            row.rank.n_tied().to_string(),
            as_cell(row.scope.as_deref().unwrap_or_default()),
        ];
        let rank = |id: &String| row.standings.iter().find(|it| it.method == *id).map(|it| it.rank.first.to_string());
        cells
            .into_iter()
            .chain(methods.iter().map(|id| rank(id).unwrap_or_default()))
            .chain((level != Level::Line).then(|| item(&row.place)))
            .collect()
    };
    Ok(Export::of("suspects.csv", text([header].into_iter().chain(request.suspects().rows.iter().map(record)))))
}

/// Records of equal length, with their cells quoted where they must be.
pub(crate) fn text(records: impl Iterator<Item = Vec<String>>) -> String {
    let mut csv = csv::Writer::from_writer(Vec::new());
    records.for_each(|record| csv.write_record(record).expect("the records are of equal length"));
    String::from_utf8(csv.into_inner().expect("writing to memory does not fail")).expect("the cells are text")
}
