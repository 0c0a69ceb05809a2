//! Numbers as spreadsheets in different countries write them.

/// Reads a number whose decimal mark is a point or a comma. Thousands may be set off by spaces, or by the other mark
/// where the number has both.
pub fn decimal(cell: &str) -> Option<f64> {
    cell.parse().ok().or_else(|| {
        let (whole, fraction) = cell.rsplit_once([',', '.']).unwrap_or((cell, ""));
        let other_mark = if cell[whole.len()..].starts_with(',') { '.' } else { ',' };
        let groups: Vec<_> = whole.split([other_mark, ' ', '\u{a0}', '\u{202f}']).collect();
        groups[1..]
            .iter()
            .all(|group| group.len() == 3)
            .then(|| format!("{}.{fraction}", groups.concat()).parse().ok())?
    })
}

/// Of a column's cells, the index of the first whose one mark could set off thousands or decimals. `1,200` is a thousand
/// and more in one country, and hardly more than one in another. A comma is taken for a decimal mark if another cell
/// shows that it is one, and a point unless one does.
pub fn ambiguous<'a>(mut cells: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let could_be_thousands = |cell: &str, mark| {
        let (head, tail) = cell.trim_start_matches('-').split_once(mark).unwrap_or_default();
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        (1..=3).contains(&head.len()) && !head.starts_with('0') && tail.len() == 3 && is_digits(head) && is_digits(tail)
    };
    let has_decimal_comma = |cell: &str| cell.rfind(',') > cell.rfind('.') && !could_be_thousands(cell, ',');
    let mark = if cells.clone().any(has_decimal_comma) { '.' } else { ',' };
    cells.position(|cell| could_be_thousands(cell, mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_country_reads_alike() {
        assert_eq!(["1200.5", "1200,5", "1,200.5", "1.200,5", "1 200,5"].map(decimal), [Some(1200.5); 5]);
        assert_eq!(["1,200,000", "1 2", "1.2,5", ",", ""].map(decimal), [None; 5]);
    }

    #[test]
    fn a_lone_mark_before_three_digits_needs_another_cell_to_explain_it() {
        let columns = [["900", "1,200"], ["0,9", "1,200"], ["0,9", "1.200"], ["0.9", "1.200"], ["1,200.5", "1,200"]];
        assert_eq!(columns.map(|cells| ambiguous(cells.into_iter())), [Some(1), None, Some(1), None, Some(1)]);
    }
}
