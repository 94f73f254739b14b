//! Numbers as text, the way current .NET writes and reads them in its invariant culture.

use std::fmt::Write;

/// Below this, every whole number is exactly an `f32`, and all of its digits are needed.
pub(crate) const EXACT_WHOLE: f32 = 16_777_216.0;

/// Appends the shortest text that reads back as `number`.
#[inline(always)]
pub(crate) fn write(number: f32, out: &mut String) {
    match as_whole(number) {
        Some(whole) => write_whole(whole, out),
        None => write_fractional(number, out),
    }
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
pub(super) fn write_whole(whole: i32, out: &mut String) {
    match usize::try_from(whole) {
        Ok(small @ ..1000) => {
            let zeros = usize::from(small < 10) + usize::from(small < 100);
            write_digits(small * 3 + zeros, 3 - zeros, out);
        }
        _ => write_large(whole, out),
    }
}

fn write_large(whole: i32, out: &mut String) {
    out.push_str(itoa::Buffer::new().format(whole));
}

/// Prices and percentages have a quick way. Six digits always survive a trip through `f32`, so if
/// the number's first six read back, they are its shortest form but for zeros at the end.
fn write_fractional(number: f32, out: &mut String) {
    let magnitude = number.abs();
    let (scale, to_thousandths) = if magnitude < 1000.0 { (1000.0, 1) } else { (100.0, 10) };
    let scaled = (f64::from(magnitude) * scale + 0.5) as u32;
    if scaled >= 1_000_000 || (f64::from(scaled) / scale) as f32 != magnitude {
        return write_any(number, out);
    }
    if number < 0.0 {
        out.push('-');
    }
    let thousandths = scaled * to_thousandths;
    write_whole((thousandths / 1000) as i32, out);
    out.push('.');
    let fraction = thousandths as usize % 1000;
    let zeros =
        usize::from(fraction.is_multiple_of(10)) + usize::from(fraction.is_multiple_of(100));
    write_digits(fraction * 3, 3 - zeros, out);
}

fn write_any(number: f32, out: &mut String) {
    if number.is_infinite() {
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
