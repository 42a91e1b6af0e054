//! Numbers as gradebooks write them, with a decimal point or a decimal comma.

use crate::game::text::is_digits;

/// Only plain decimals count. `EX`, `85%` and `1e3` are not numbers here.
pub(crate) fn parse_number(cell: &str) -> Option<f64> {
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    let is_plain = digits.splitn(2, ['.', ',']).all(is_digits);
    is_plain.then(|| cell.replace(',', ".").parse().ok()).flatten()
}

/// Whether more of these numbers have a decimal comma than a point.
pub(crate) fn have_decimal_commas<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers = cells.map(|cell| cell.trim_end_matches([' ', '%']));
    let numbers = numbers.filter(|cell| parse_number(cell).is_some());
    let vote = |number: &str| i64::from(number.contains(',')) - i64::from(number.contains('.'));
    numbers.map(vote).sum::<i64>() > 0
}
