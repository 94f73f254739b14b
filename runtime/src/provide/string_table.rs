//! Line providers whose text comes from the game at run time.

#[cfg(feature = "csv")]
mod csv;

use std::borrow::Cow;

use rustc_hash::FxHashMap;

#[cfg(feature = "csv")]
pub use self::csv::StringTableError;
use super::stale::without_stale_marker;
use crate::{Fallback, LineError, LineProvider, LineRequest, Locale, LocalizedLine, TextProblem};

/// Texts in one language by line ID, with or without `line:`. As a provider it gives them whatever
/// the locale, and the built-in text for any other line.
///
/// ```
/// use yarnspool_runtime::{Locale, Localizer, StringTable};
///
/// # let table = yarnspool_compiler::compile_text(
/// #     "title: Start\n---\nRosa: Hello. #line:hello\nRosa: Bye. #line:bye\n===")?;
/// let mut strings = StringTable::new(Locale::parse("fr")?);
/// strings.insert("hello", "Rosa: Salut.");
///
/// let mut localizer = Localizer::new(table);
/// localizer.set_provider(strings);
/// assert_eq!(localizer.line("line:hello", &[])?.text(), "Rosa: Salut.");
/// assert_eq!(localizer.line("line:bye", &[])?.text(), "Rosa: Bye.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct StringTable {
    locale: Locale,
    texts: FxHashMap<Box<str>, Box<str>>,
}

impl StringTable {
    /// An empty table. Its locale picks the plural rules.
    pub fn new(locale: Locale) -> Self {
        Self { locale, texts: FxHashMap::default() }
    }

    /// The language of its texts.
    pub fn locale(&self) -> &Locale {
        &self.locale
    }

    /// Sets a line's text, written as in a translation sheet. A blank one is untranslated.
    pub fn insert(&mut self, id: &str, text: &str) {
        match &*without_marker(text) {
            "" => self.texts.remove(bare(id)),
            text => self.texts.insert(bare(id).into(), text.into()),
        };
    }

    /// A line's text.
    pub fn get(&self, id: &str) -> Option<&str> {
        self.texts.get(bare(id)).map(|text| &**text)
    }
}

fn bare(id: &str) -> &str {
    id.strip_prefix("line:").unwrap_or(id)
}

fn without_marker(text: &str) -> Cow<'_, str> {
    without_stale_marker(text).map_or(text.trim().into(), |text| text.trim().to_owned().into())
}

impl<K: AsRef<str>, T: AsRef<str>> Extend<(K, T)> for StringTable {
    fn extend<I: IntoIterator<Item = (K, T)>>(&mut self, texts: I) {
        texts.into_iter().for_each(|(id, text)| self.insert(id.as_ref(), text.as_ref()));
    }
}

impl LineProvider for StringTable {
    fn localize<'a>(&mut self, request: LineRequest<'a>) -> Result<LocalizedLine<'a>, LineError> {
        match self.get(request.source().id()) {
            Some(text) => Ok(request.finish(text, self.locale.as_str())),
            None => request.built_in(),
        }
    }
}

/// A provider that picks among [`StringTable`]s by the locale that the game asked for.
///
/// Line by line it tries the tables for that locale and its parents, then the built-in translation,
/// then the tables for the [fallback locale](Fallback::Through), and then the built-in fallback.
#[derive(Clone, Debug, Default)]
pub struct LocaleTables {
    tables: Vec<StringTable>,
    /// Worked out once for each locale and fallback, since that allocates.
    order: Option<Order>,
}

#[derive(Clone, Debug)]
struct Order {
    locale: Locale,
    fallback: Fallback,
    wanted: Vec<usize>,
    standing_in: Vec<usize>,
}

impl LocaleTables {
    /// Adds a table, in place of any for the same locale.
    pub fn insert(&mut self, table: StringTable) {
        self.tables.retain(|it| it.locale != table.locale);
        self.tables.push(table);
        self.order = None;
    }
}

impl FromIterator<StringTable> for LocaleTables {
    fn from_iter<I: IntoIterator<Item = StringTable>>(tables: I) -> Self {
        let mut all = Self::default();
        tables.into_iter().for_each(|table| all.insert(table));
        all
    }
}

impl LineProvider for LocaleTables {
    fn localize<'a>(&mut self, request: LineRequest<'a>) -> Result<LocalizedLine<'a>, LineError> {
        let Self { tables, order } = self;
        let (locale, fallback) = (request.locale(), &request.languages.fallback);
        order.take_if(|it| it.locale != *locale || it.fallback != *fallback);
        let order = order.get_or_insert_with(|| {
            let nearest = |locale: &Locale| locale.nearest(tables.iter().map(StringTable::locale));
            let standing_in = fallback.locale().map(nearest).unwrap_or_default();
            Order {
                locale: locale.clone(),
                fallback: fallback.clone(),
                wanted: nearest(locale),
                standing_in,
            }
        });

        let id = request.source().id();
        let find = |chain: &[usize]| {
            let mut chain = chain.iter().filter_map(|&index| tables.get(index));
            chain.find_map(|table| Some((table.get(id)?, table.locale.as_str())))
        };
        if let Some((text, locale)) = find(&order.wanted) {
            return Ok(request.finish(text, locale));
        }
        match find(&order.standing_in).filter(|_| !request.is_translated()) {
            Some((text, locale)) => {
                Ok(request.finish_with(text, locale, Some(TextProblem::Untranslated)))
            }
            None => request.built_in(),
        }
    }
}
