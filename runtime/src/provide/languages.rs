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

impl Fallback {
    pub(super) fn locale(&self) -> Option<&Locale> {
        if let Self::Through(locale) = self { Some(locale) } else { None }
    }

    /// Which of `available` stand in, in order. The base language must be the first of them.
    pub(super) fn among(&self, available: &[Locale]) -> impl Iterator<Item = usize> {
        let through = self.locale().map(|locale| locale.nearest(available));
        through.into_iter().flatten().chain((*self != Self::Off).then_some(0))
    }
}

pub(super) struct Languages {
    pub locale: Locale,
    pub fallback: Fallback,
    /// Indexes of the table's locales, in the order to try them.
    pub chain: Vec<usize>,
    /// How many at the start of `chain` are in the language that was asked for.
    pub wanted: usize,
    /// The first of those, which has nearly every line. If there are none, it is past every locale.
    pub nearest: usize,
    /// The table's cultures whose caption timings apply, nearest first.
    pub cultures: Vec<usize>,
}

impl Languages {
    pub fn base(table: &Table) -> Self {
        let locale = Locale::parse_or_unknown(table.base_locale());
        let cultures = table.cultures_for(&locale);
        Self {
            locale,
            fallback: Fallback::default(),
            chain: vec![0],
            wanted: 1,
            nearest: 0,
            cultures,
        }
    }

    pub fn new(table: &Table, locale: Locale, fallback: Fallback) -> Self {
        let available: Vec<_> = table.locales().map(Locale::parse_or_unknown).collect();
        let mut chain = locale.nearest(&available);
        let (wanted, nearest) = (chain.len(), chain.first().copied().unwrap_or(usize::MAX));
        chain.extend(fallback.among(&available));
        let cultures = table.cultures_for(&locale);
        Self { locale, fallback, chain, wanted, nearest, cultures }
    }
}
