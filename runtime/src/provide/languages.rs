//! The order in which a table's locales are tried.

use crate::{Locale, Table};

/// What a line shows when the chosen locale has no translation of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Fallback {
    /// The locale's parents (`pt` for `pt-BR`), and then the base language.
    #[default]
    BaseLanguage,
    /// The parents, then this locale and its parents, and then the base language.
    Through(Locale),
    /// The parents only. Failing those the line shows its ID, which makes gaps easy to spot.
    Off,
}

pub(super) struct Languages {
    pub locale: Locale,
    pub fallback: Fallback,
    /// Indexes of the table's locales, in the order to try them.
    pub chain: Vec<usize>,
    /// How many at the start of `chain` are in the language that was asked for.
    pub wanted: usize,
    /// The table's cultures whose caption timings apply, nearest first.
    pub cultures: Vec<usize>,
}

impl Languages {
    pub fn base(table: &Table) -> Self {
        let locale = Locale::parse_or_unknown(table.base_locale());
        let cultures = table.cultures_for(&locale);
        Self { locale, fallback: Fallback::default(), chain: vec![0], wanted: 1, cultures }
    }

    pub fn new(table: &Table, locale: Locale, fallback: Fallback) -> Self {
        let available: Vec<_> = table.locales().map(Locale::parse_or_unknown).collect();
        let mut chain = locale.nearest(&available);
        let wanted = chain.len();
        if let Fallback::Through(other) = &fallback {
            chain.extend(other.nearest(&available));
        }
        if fallback != Fallback::Off {
            chain.push(0);
        }
        let cultures = table.cultures_for(&locale);
        Self { locale, fallback, chain, wanted, cultures }
    }
}
