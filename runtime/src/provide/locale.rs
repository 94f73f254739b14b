use std::fmt;
use std::str::FromStr;

use icu_locale_core::{DataLocale, LanguageIdentifier};
use icu_locale_fallback::LocaleFallbacker;
use smol_str::{SmolStr, ToSmolStr};

/// A BCP 47 language tag in canonical form.
///
/// ```
/// use yarnspool_runtime::Locale;
///
/// assert_eq!(Locale::parse("PT_br")?.as_str(), "pt-BR");
/// # Ok::<(), yarnspool_runtime::InvalidLocale>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Locale {
    code: SmolStr,
    language: LanguageIdentifier,
}

/// The text is not a language tag.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a language tag such as `en`, `pt-BR` or `zh-Hans`")]
pub struct InvalidLocale(String);

impl Locale {
    /// Reads a tag in any letter case, with `-` or `_`.
    ///
    /// # Errors
    /// If it is not well formed.
    pub fn parse(code: &str) -> Result<Self, InvalidLocale> {
        let locale = icu_locale_core::Locale::try_from_str(&code.trim().replace('_', "-"));
        let locale = locale.map_err(|_| InvalidLocale(code.to_owned()))?;
        Ok(Self { code: locale.to_smolstr(), language: locale.id })
    }

    /// The canonical form.
    pub fn as_str(&self) -> &str {
        &self.code
    }

    /// Which of `available` can stand in for this locale, nearest first: itself, then its parents
    /// by CLDR's rules. Gives their positions.
    ///
    /// ```
    /// use yarnspool_runtime::Locale;
    ///
    /// let available = ["en", "es", "es-419", "zh-Hans"].map(|code| Locale::parse(code).unwrap());
    /// assert_eq!(Locale::parse("es-MX")?.nearest(&available), [2, 1]);
    /// assert_eq!(Locale::parse("zh-CN")?.nearest(&available), [3]);
    /// assert!(Locale::parse("zh-TW")?.nearest(&available).is_empty());
    /// # Ok::<(), yarnspool_runtime::InvalidLocale>(())
    /// ```
    pub fn nearest<'a>(&self, available: impl IntoIterator<Item = &'a Locale>) -> Vec<usize> {
        let fallbacker = LocaleFallbacker::new().for_config(Default::default());
        let ancestors = self.ancestors();
        // A chain leaves out scripts that go without saying, so `zh-Hans` must be compared as `zh`.
        let distance = |other: &Locale| {
            let short = fallbacker.fallback_for((&other.language).into()).take();
            let generation = ancestors.iter().position(|ancestor| *ancestor == short);
            if other == self { Some(0) } else { generation.map(|it| it + 1) }
        };
        let found =
            available.into_iter().enumerate().filter_map(|(at, it)| Some((distance(it)?, at)));
        let mut found: Vec<_> = found.collect();
        found.sort_unstable();
        found.into_iter().map(|(_, position)| position).collect()
    }

    /// Itself and its parents.
    pub(crate) fn lineage(&self) -> Vec<Self> {
        let parents =
            self.ancestors().into_iter().map(|it| Self::parse_or_unknown(&it.to_string()));
        [self.clone()].into_iter().chain(parents).collect()
    }

    fn ancestors(&self) -> Vec<DataLocale> {
        let fallbacker = LocaleFallbacker::new().for_config(Default::default());
        let mut chain = fallbacker.fallback_for((&self.language).into());
        let mut ancestors = Vec::new();
        while !chain.get().is_unknown() {
            ancestors.push(*chain.get());
            chain.step();
        }
        ancestors
    }

    pub(crate) fn language(&self) -> &LanguageIdentifier {
        &self.language
    }

    /// For a code from a table, which only damage can have made invalid.
    pub(crate) fn parse_or_unknown(code: &str) -> Self {
        Self::parse(code)
            .unwrap_or(Self { code: code.into(), language: LanguageIdentifier::UNKNOWN })
    }
}

impl FromStr for Locale {
    type Err = InvalidLocale;

    fn from_str(code: &str) -> Result<Self, InvalidLocale> {
        Self::parse(code)
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.code)
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}
