//! Numbers as spreadsheets in different countries write them.

/// Reads a number whose decimal mark is a point or a comma.
pub fn decimal(cell: &str) -> Option<f64> {
    cell.replacen(',', ".", 1).parse().ok()
}

/// Of a column's cells, the index of the first whose comma could mark thousands, unless another shows that commas mark
/// decimals. `1,200` is a thousand and more in one country, and hardly more than one in another.
pub fn ambiguous_comma<'a>(cells: impl IntoIterator<Item = &'a str>) -> Option<usize> {
    let could_be_thousands = |cell: &str| {
        let (head, tail) = cell.trim_start_matches('-').split_once(',').unwrap_or_default();
        (1..=3).contains(&head.len())
            && !head.starts_with('0')
            && tail.split([',', '.']).next().is_some_and(|it| it.len() == 3)
    };
    let with_commas: Vec<_> = cells.into_iter().enumerate().filter(|(_, cell)| cell.contains(',')).collect();
    with_commas.first().filter(|_| with_commas.iter().all(|it| could_be_thousands(it.1))).map(|it| it.0)
}
