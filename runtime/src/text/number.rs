//! Numbers as text, the way current .NET writes and reads them in its invariant culture.

use std::fmt::Write;

/// Below this, every whole number is exactly an `f32`, and all of its digits are needed.
pub(crate) const EXACT_WHOLE: f32 = 16_777_216.0;

/// Appends the shortest text that reads back as `number`.
#[inline(always)]
pub(crate) fn write(number: f32, out: &mut String) {
    match as_small_whole(number) {
        Some(whole) => write_small(whole, out),
        None => write_other(number, out),
    }
}

/// The nearest whole number to one from 0 up to 2²³. Floats from there on are one apart, so adding
/// that rounds, which is quicker than a cast with its checks.
#[inline(always)]
fn nearest(number: f32) -> u32 {
    const UNIT_STEPS: f32 = EXACT_WHOLE / 2.0;
    (number + UNIT_STEPS).to_bits().wrapping_sub(UNIT_STEPS.to_bits())
}

/// A whole number from 0 to 999.
#[inline(always)]
pub(super) fn as_small_whole(number: f32) -> Option<u32> {
    Some(nearest(number)).filter(|&whole| whole < 1000 && whole as f32 == number)
}

#[inline]
pub(super) fn as_whole(number: f32) -> Option<i32> {
    let whole = number as i32;
    (whole as f32 == number && number.abs() <= EXACT_WHOLE).then_some(whole)
}

/// `000001002` and so on up to `999`.
const TRIPLES: &str = {
    const DIGITS: [u8; 3000] = {
        let (mut digits, mut at) = ([0; 3000], 0);
        #[allow(clippy::indexing_slicing, reason = "run by the compiler")]
        while at < digits.len() {
            digits[at] = b'0' + (at / 3 / [100, 10, 1][at % 3] % 10) as u8;
            at += 1;
        }
        digits
    };
    match str::from_utf8(&DIGITS) {
        Ok(text) => text,
        Err(_) => "",
    }
};

/// Appends `length` digits of the table from `start`. Copying three and taking some back is quicker
/// than a copy whose length is not known.
#[inline(always)]
fn write_digits(start: usize, length: usize, out: &mut String) {
    let end = out.len() + length;
    out.push_str(TRIPLES.get(start..start + 3).unwrap_or("000"));
    out.truncate(end);
}

#[inline(always)]
fn write_small(whole: u32, out: &mut String) {
    let zeros = usize::from(whole < 10) + usize::from(whole < 100);
    write_digits(whole as usize * 3 + zeros, 3 - zeros, out);
}

#[inline(always)]
fn write_below_a_million(whole: u32, out: &mut String) {
    match whole / 1000 {
        0 => write_small(whole, out),
        thousands => {
            write_small(thousands, out);
            write_digits(whole as usize % 1000 * 3, 3, out);
        }
    }
}

pub(super) fn write_whole(whole: i32, out: &mut String) {
    out.push_str(itoa::Buffer::new().format(whole));
}

/// Prices and percentages have a quick way. Six digits always survive a trip through `f32`, so if
/// the number's first six read back, they are its shortest form but for zeros at the end.
fn write_other(number: f32, out: &mut String) {
    let magnitude = number.abs();
    // Rounded as in `nearest`. Whatever overflows does not read back.
    let thousandths = (f64::from(magnitude) * 1000.0 + 1.0 / f64::EPSILON).to_bits() as u32;
    let most = if thousandths.is_multiple_of(10) { 10_000_000 } else { 1_000_000 };
    if thousandths >= most || thousandths as f32 / 1000.0 != magnitude {
        return write_any(number, out);
    }
    if number < 0.0 {
        out.push('-');
    }

    write_below_a_million(thousandths / 1000, out);
    let fraction = thousandths as usize % 1000;
    if fraction != 0 {
        let zeros =
            usize::from(fraction.is_multiple_of(10)) + usize::from(fraction.is_multiple_of(100));
        out.push('.');
        write_digits(fraction * 3, 3 - zeros, out);
    }
}

fn write_any(number: f32, out: &mut String) {
    if let Some(whole) = as_whole(number) {
        write_whole(whole, out);
    } else if number.is_infinite() {
        out.push_str(if number < 0.0 { "-Infinity" } else { "Infinity" });
    } else if number.is_nan() || (0.0001..1e9).contains(&number.abs()) {
        let _ = write!(out, "{number}");
    } else {
        let start = out.len();
        let _ = write!(out, "{number:E}");
        let mark = out.rfind('E').map_or(start, |mark| mark + 1);
        let exponent: i32 = out.get(mark..).and_then(|it| it.parse().ok()).unwrap_or_default();
        out.truncate(mark);
        let _ = write!(out, "{exponent:+03}");
    }
}

/// Reads a number with outer whitespace, a sign, an exponent and group separators allowed.
pub(crate) fn parse(text: &str) -> Option<f32> {
    let text = text.trim();
    let (whole, rest) = text.split_at_checked(text.find(['.', 'e', 'E']).unwrap_or(text.len()))?;
    if !whole.contains(',') {
        return text.parse().ok();
    }
    let starts_with_digit = whole.trim_start_matches(['+', '-']).starts_with(char::is_numeric);
    starts_with_digit.then(|| (whole.replace(',', "") + rest).parse().ok())?
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(number: f32) -> String {
        let mut out = String::new();
        write(number, &mut out);
        out
    }

    #[test]
    fn writes_each_range_as_dotnet_does() {
        let cases = [
            (3.0, "3"),
            (-0.0, "0"),
            (-42.0, "-42"),
            (1.0 / 3.0, "0.33333334"),
            (123_456_789.0, "123456790"),
            (0.0001, "0.0001"),
            (1e9, "1E+09"),
            (1_234_567_936.0, "1.234568E+09"),
            (1.2345e-5, "1.2345E-05"),
            (f32::NEG_INFINITY, "-Infinity"),
            (f32::NAN, "NaN"),
        ];
        for (number, expected) in cases {
            assert_eq!(text(number), expected);
        }
    }

    #[test]
    fn the_short_decimal_path_agrees_with_the_standard_library() {
        for thousandths in (1..12_000_000).step_by(37).chain((0..1100).map(|it| it * 1000)) {
            let number = thousandths as f32 / 1000.0;
            assert_eq!(text(number), number.to_string());
            assert_eq!(text(-number), (0.0 - number).to_string());
        }
    }

    #[test]
    fn reads_group_separators_only_among_the_whole_digits() {
        assert_eq!(parse(" -1,234.5e1 "), Some(-12345.0));
        assert_eq!([parse(",1"), parse("1.2,3"), parse("")], [None; 3]);
    }
}
