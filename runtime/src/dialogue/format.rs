//! The `format` function: the part of .NET's composite formatting that scripts use.

use fixed_decimal::{Decimal, SignedRoundingMode, UnsignedRoundingMode};

use crate::value::YarnStringBuilder;
use crate::{Value, YarnString, limits};

/// More digits than any `f32` has on either side of its point.
const MOST_DIGITS: usize = 99;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(super) enum FormatError {
    #[error(
        "braces must be `{{0}}`, `{{0,width}}` or `{{0:format}}`; write `{{{{` or `}}}}` for a plain one"
    )]
    Braces,
    #[error(
        "`{0}` is not a format; use F, N, P or D with up to 99 digits, or a pattern of `0`, `#`, `.` and `,`"
    )]
    Unsupported(String),
    #[error("the D format needs a whole number")]
    NotWhole,
    #[error("the result would be longer than the limit of {} bytes", limits::STRING_BYTES)]
    TooLong,
}

/// The pattern and the value each keep their own markup.
pub(super) fn format(pattern: &YarnString, value: &Value) -> Result<YarnString, FormatError> {
    let mut out = YarnStringBuilder::default();
    let mut rest = pattern.as_str();
    while let Some(brace) = rest.find(['{', '}']) {
        let at = pattern.len() - rest.len();
        let from_brace = rest.get(brace..).unwrap_or_default();
        if let Some(after) = from_brace.strip_prefix("{{").or(from_brace.strip_prefix("}}")) {
            out.push_part(pattern, at..at + brace + 1);
            rest = after;
            continue;
        }
        out.push_part(pattern, at..at + brace);
        let item = from_brace.strip_prefix('{').and_then(|it| it.split_once('}'));
        let (item, after) = item.ok_or(FormatError::Braces)?;
        push_item(&mut out, item, value)?;
        rest = after;
    }
    out.push_part(pattern, pattern.len() - rest.len()..pattern.len());
    if out.len() > limits::STRING_BYTES { Err(FormatError::TooLong) } else { Ok(out.finish()) }
}

fn push_item(out: &mut YarnStringBuilder, item: &str, value: &Value) -> Result<(), FormatError> {
    let (head, spec) = item.split_once(':').unwrap_or((item, ""));
    let (index, width) = head.split_once(',').unwrap_or((head, "0"));
    let width: i32 = width.trim().parse().map_err(|_| FormatError::Braces)?;
    if index.trim_end().parse() != Ok(0u8) {
        return Err(FormatError::Braces);
    }
    let text = match value {
        Value::String(string) => string.clone(),
        Value::Number(number) if !spec.is_empty() && number.is_finite() => {
            format_number(*number, spec)?.into()
        }
        other => other.to_string().into(),
    };
    let padding = (width.unsigned_abs() as usize).saturating_sub(text.encode_utf16().count());
    if out.len() + text.len() + padding > limits::STRING_BYTES {
        return Err(FormatError::TooLong);
    }
    let padding = YarnString::from(" ".repeat(padding));
    for part in if width < 0 { [&text, &padding] } else { [&padding, &text] } {
        out.push(part);
    }
    Ok(())
}

fn format_number(number: f32, spec: &str) -> Result<String, FormatError> {
    let unsupported = || FormatError::Unsupported(spec.to_owned());
    let mut characters = spec.chars();
    let letter = characters.next().map(|letter| letter.to_ascii_uppercase());
    let precision = |default| match characters.as_str() {
        "" => Ok(default),
        digits => digits.parse().ok().filter(|&it| it <= MOST_DIGITS).ok_or_else(unsupported),
    };
    let magnitude = f64::from(number.abs());
    let digits = match letter {
        Some('F') => format!("{magnitude:.*}", precision(2)?),
        Some('N') => grouped(&format!("{magnitude:.*}", precision(2)?)),
        Some('P') => grouped(&format!("{:.*}", precision(2)?, magnitude * 100.0)) + " %",
        Some('D') if number.fract() != 0.0 => return Err(FormatError::NotWhole),
        Some('D') => format!("{magnitude:0width$.0}", width = precision(1)?),
        _ => custom(magnitude, spec).ok_or_else(unsupported)?,
    };
    let is_negative = number < 0.0 && digits.bytes().any(|digit| matches!(digit, b'1'..=b'9'));
    Ok(if is_negative { format!("-{digits}") } else { digits })
}

/// A pattern such as `#,##0.0#`. Unlike `F`, these keep seven digits and round halves up.
fn custom(magnitude: f64, pattern: &str) -> Option<String> {
    let (whole, fraction) = pattern.split_once('.').unwrap_or((pattern, ""));
    let is_valid = whole.bytes().all(|it| b"0#,".contains(&it))
        && fraction.bytes().all(|it| b"0#".contains(&it))
        && pattern.len() <= MOST_DIGITS;
    if !is_valid {
        return None;
    }
    // Each comma just before the point divides by a thousand.
    let places = whole.trim_end_matches(',');
    let thousands = (whole.len() - places.len()) as i16;

    let scientific = format!("{magnitude:.6e}");
    let (mantissa, exponent) = scientific.split_once('e')?;
    let mut decimal = Decimal::try_from_str(mantissa).ok()?;
    decimal.multiply_pow10(exponent.parse::<i16>().ok()? - 3 * thousands);
    let half_up = SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand);
    decimal.round_with_mode(-(fraction.len() as i16), half_up);

    let rounded = decimal.to_string();
    let (before, after) = rounded.split_once('.').unwrap_or((&rounded, ""));
    let least_before =
        places.trim_start_matches(['#', ',']).bytes().filter(|&it| it != b',').count();
    let least_after = fraction.trim_end_matches('#').len();
    let before = format!("{:0>least_before$}", before.trim_start_matches('0'));
    let after = format!("{:0<least_after$}", after.trim_end_matches('0'));
    let before =
        if places.trim_start_matches(',').contains(',') { grouped(&before) } else { before };
    Some(if after.is_empty() { before } else { format!("{before}.{after}") })
}

fn grouped(digits: &str) -> String {
    let whole = digits.find('.').unwrap_or(digits.len());
    let mut out = String::new();
    for (index, digit) in digits.char_indices() {
        if (1..whole).contains(&index) && (whole - index).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formats_numbers_as_dotnet_does() {
        let cases = [
            ("{0:F2}", 1234.5, "1234.50"),
            ("{0:N0}", 1234.5, "1,234"),
            ("{0:P0}", 1234.5, "123,450 %"),
            ("{0:F0} {0:0}", 2.5, "2 3"),
            ("{0:D3} {0:n}", -7.0, "-007 -7.00"),
            ("{0:#,##0.0#}", 1_234_567.0, "1,234,567.0"),
            ("{0:#.##} {0:00.000}", 0.25, ".25 00.250"),
            ("{0:0,.0}k", 12345.0, "12.3k"),
            ("{0:F1}", -0.01, "0.0"),
            ("{{{0,4}|{0,-4}}}", 1.5, "{ 1.5|1.5 }"),
        ];
        for (pattern, number, expected) in cases {
            assert_eq!(format(&pattern.into(), &Value::Number(number)).unwrap().as_str(), expected);
        }
    }

    #[test]
    fn refuses_what_it_does_not_support() {
        let error = |pattern: &str| format(&pattern.into(), &1.5.into()).unwrap_err();
        assert_eq!(error("{0:C}"), FormatError::Unsupported("C".into()));
        assert_eq!(error("{0:D2}"), FormatError::NotWhole);
        assert_eq!(error("{0,2000000}"), FormatError::TooLong);
        assert_eq!(["{1}", "{0", "a}"].map(error), [const { FormatError::Braces }; 3]);
    }

    #[test]
    fn a_value_does_not_become_markup_by_being_formatted() {
        let formatted = format(&YarnString::markup("[b]{0}[/b]"), &"[i]".into()).unwrap();
        assert_eq!(formatted.markup_ranges(), [0..3, 6..10]);
    }
}
