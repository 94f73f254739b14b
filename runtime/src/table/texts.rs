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
pub(crate) enum StoredText<'a> {
    Finished(MarkedText<'a>),
    Template(TemplateRef<'a>),
    Unparsed,
}

impl<'a> LocaleTexts<'a> {
    /// The text of `line`, or `None` if it is not translated.
    #[inline(always)]
    pub fn get(&self, line: u32) -> Result<Option<StoredText<'a>>, Damage> {
        let damaged = Part::Texts.damaged();
        let Some(record) = self.records.get(line as usize) else { return Ok(None) };
        let text = self.strings.get(record.text)?;
        let markup = self.markup.get(record.markup.get() as usize..).unwrap_or_default();
        let name = u32::from(record.speaker_name.get());
        let speaker = Speaker { name, end: name + u32::from(record.speaker_gap) };
        Ok(Some(match TextKind::from_byte(record.kind).ok_or(damaged)? {
            TextKind::Untranslated => return Ok(None),
            TextKind::Finished => StoredText::Finished(MarkedText::stored(text, speaker, markup)),
            TextKind::Template => {
                StoredText::Template(TemplateRef::decode(text, speaker, markup).ok_or(damaged)?)
            }
            TextKind::Unparsed => StoredText::Unparsed,
        }))
    }

    pub fn has_speaker(&self, line: u32) -> bool {
        self.records.get(line as usize).is_some_and(|record| record.speaker_gap != 0)
    }

    /// The text of `line` as it was written, with its markup and placeholders.
    pub fn source(&self, line: u32) -> Result<Option<&'a str>, Damage> {
        let found = self.sources.binary_search_by_key(&line, |source| source.line.get()).ok();
        if let Some(source) = found.and_then(|index| self.sources.get(index)) {
            return self.source_strings.get(source.text).map(Some);
        }
        match self.records.get(line as usize) {
            Some(record) if record.kind != TextKind::Untranslated as u8 => {
                self.strings.get(record.text).map(Some)
            }
            _ => Ok(None),
        }
    }
}
