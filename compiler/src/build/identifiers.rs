//! Turns Yarn's names, which can hold almost anything, into Rust's.

use std::fmt::Write;

use heck::{ToShoutySnakeCase, ToUpperCamelCase};
use rustc_hash::FxHashMap;
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy)]
pub(super) enum Style {
    Constant,
    Type,
}

/// An identifier for each of some distinct names.
///
/// Where names would come out alike, each gets a hash of its own spelling. Numbering them, or
/// letting one keep the plain form, would let an edit make a constant mean something else.
pub(super) fn identifiers(names: &[&str], style: Style) -> Vec<String> {
    let plain: Vec<_> = names.iter().map(|name| identifier(name, style)).collect();
    let mut counts = FxHashMap::<&str, u32>::default();
    for identifier in &plain {
        *counts.entry(identifier).or_default() += 1;
    }
    let distinct = plain.iter().zip(names).map(|(plain, name)| match counts[plain.as_str()] {
        1 => plain.clone(),
        _ => format!("{plain}_{:08X}", xxh3_64(name.as_bytes()) >> 32),
    });
    distinct.collect()
}

fn identifier(name: &str, style: Style) -> String {
    let mut spelt = String::new();
    for character in name.nfc() {
        // The zero-width joiners pass as parts of an identifier, but cannot be seen.
        match character {
            '\u{200c}' | '\u{200d}' => {}
            _ if is_xid_continue(character) => spelt.push(character),
            _ => _ = write!(spelt, "_u{:x}_", u32::from(character)),
        }
    }
    let cased = match style {
        Style::Constant => spelt.to_shouty_snake_case(),
        Style::Type => spelt.to_upper_camel_case(),
    };
    match cased.nfc().collect::<String>() {
        // The only keyword that starts with a capital.
        cased if cased == "Self" => cased + "_",
        cased if cased.starts_with(is_xid_start) => cased,
        cased => format!("X{cased}"),
    }
}
