//! The text of every line in one locale.

use super::error::{Damage, Part};
use super::records::{SourceRecord, TextKind, TextRecord};
use super::strings::Strings;
use crate::text::{MarkedText, Speaker, TemplateRef};

pub(crate) struct LocaleTexts<'a> {
    pub(super) records: &'a [TextRecord],
    pub(super) strings: Strings<'a>,
    pub(super) markup: &'a [u8],
    pub(super) sources: &'a [SourceRecord],
    pub(super) source_strings: Strings<'a>,
}

/// A line's text, as far as the compiler could take it.
#[derive(Clone, Copy)]
pub(crate) struct StoredText<'a> {
    texts: &'a LocaleTexts<'a>,
    record: &'a TextRecord,
}

impl<'a> StoredText<'a> {
    #[inline(always)]
    pub fn kind(self) -> Option<TextKind> {
        TextKind::from_byte(self.record.kind)
    }

    /// For [`TextKind::Finished`].
    #[inline(always)]
    pub fn finished(self) -> Result<MarkedText<'a>, Damage> {
        Ok(MarkedText::stored(self.strings()?, self.speaker(), self.markup()))
    }

    /// For [`TextKind::Template`].
    #[inline(always)]
    pub fn template(self) -> Result<TemplateRef<'a>, Damage> {
        let template = TemplateRef::decode(self.strings()?, self.speaker(), self.markup());
        template.ok_or(Part::Texts.damaged())
    }

    #[inline(always)]
    fn strings(self) -> Result<&'a str, Damage> {
        self.texts.strings.get(self.record.text)
    }

    #[inline(always)]
    fn markup(self) -> &'a [u8] {
        self.texts.markup.get(self.record.markup.get() as usize..).unwrap_or_default()
    }

    #[inline(always)]
    fn speaker(self) -> Speaker {
        let name = u32::from(self.record.speaker_name.get());
        Speaker { name, end: name + u32::from(self.record.speaker_gap) }
    }
}

impl<'a> LocaleTexts<'a> {
    /// The text of `line`, or `None` if it is not translated.
    #[inline(always)]
    pub fn get(&'a self, line: u32) -> Option<StoredText<'a>> {
        let record = self.records.get(line as usize)?;
        (record.kind != TextKind::Untranslated as u8).then_some(StoredText { texts: self, record })
    }

    pub fn has_speaker(&self, line: u32) -> bool {
        self.records.get(line as usize).is_some_and(|record| record.speaker_gap != 0)
    }

    /// The text of `line` as it was written, with its markup and placeholders.
    pub fn source(&'a self, line: u32) -> Result<Option<&'a str>, Damage> {
        let found = self.sources.binary_search_by_key(&line, |source| source.line.get()).ok();
        if let Some(source) = found.and_then(|index| self.sources.get(index)) {
            return self.source_strings.get(source.text).map(Some);
        }
        self.get(line).map(StoredText::strings).transpose()
    }
}
