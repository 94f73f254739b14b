//! Numbers as text, the way current .NET writes and reads them in its invariant culture.

use std::fmt::Write;

/// Below this, every whole number is exactly an `f32`, and all of its digits are needed.
pub(crate) const EXACT_WHOLE: f32 = 16_777_216.0;

/// Appends the shortest text that reads back as `number`.
#[inline]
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

#[inline]
pub(super) fn write_whole(whole: i32, out: &mut String) {
    let digit = |value: i32| char::from(b'0' + value as u8);
    match whole {
        0..10 => out.push(digit(whole)),
        10..100 => {
            out.push(digit(whole / 10));
            out.push(digit(whole % 10));
        }
        _ => out.push_str(itoa::Buffer::new().format(whole)),
    }
}

fn write_fractional(number: f32, out: &mut String) {
    if !write_short_decimal(number, out) {
        write_any(number, out);
    }
}

/// Prices and percentages. Six digits always survive a trip through `f32`, so the first scale that
/// reads back is the shortest form.
fn write_short_decimal(number: f32, out: &mut String) -> bool {
    let magnitude = number.abs();
    for scale in [10, 100, 1000] {
        let scaled = (f64::from(magnitude) * f64::from(scale) + 0.5) as i32;
        if scaled < 1_000_000 && (f64::from(scaled) / f64::from(scale)) as f32 == magnitude {
            if number < 0.0 {
                out.push('-');
            }
            write_whole(scaled / scale, out);
            out.push('.');
            // The leading 1 keeps the fraction's zeros.
            out.extend(itoa::Buffer::new().format(scale + scaled % scale).chars().skip(1));
            return true;
        }
    }
    false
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
        for thousandths in (1..2_000_000).step_by(37) {
            let number = thousandths as f32 / 1000.0;
            assert_eq!(text(number), number.to_string());
            assert_eq!(text(-number), (-number).to_string());
        }
    }

    #[test]
    fn reads_group_separators_only_among_the_whole_digits() {
        assert_eq!(parse(" -1,234.5e1 "), Some(-12345.0));
        assert_eq!([parse(",1"), parse("1.2,3"), parse("")], [None; 3]);
    }
}
