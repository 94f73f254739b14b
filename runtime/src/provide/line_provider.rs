//! The seam between a line and its text.

use super::languages::Languages;
use super::localized::{LineBuffer, LocalizedLine, Origin};
use crate::table::records::TextKind;
use crate::table::{Part, StoredText};
use crate::text::{Finisher, Language};
use crate::{Damage, Line, Locale, Node, TextProblem, Value};

/// Finds the text of each line and option.
///
/// A provider only has to find raw text. [`LineRequest::finish`] does the rest: values, markup and
/// the registered marker processors.
///
/// ```
/// use yarnspool_runtime::{LineError, LineProvider, LineRequest, LocalizedLine, Localizer};
///
/// struct Pirate;
///
/// impl LineProvider for Pirate {
///     fn localize<'a>(&mut self, request: LineRequest<'a>) -> Result<LocalizedLine<'a>, LineError> {
///         match request.source().id() {
///             "line:hello" => Ok(request.finish("Rosa: Ahoy, [b]{0}[/b]!", "en")),
///             _ => request.built_in(),
///         }
///     }
/// }
///
/// # let table = yarnspool_compiler::compile_text(
/// #     "title: Start\n---\nRosa: Hello, {\"you\"}. #line:hello\n===")?;
/// let mut localizer = Localizer::new(table);
/// localizer.set_provider(Pirate);
/// assert_eq!(localizer.line("line:hello", &["Wren".into()])?.text(), "Rosa: Ahoy, Wren!");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait LineProvider: Send + Sync {
    /// Answers `request` with [`LineRequest::finish`] or [`LineRequest::built_in`], or by handing
    /// it to another provider.
    ///
    /// # Errors
    /// An error stops the dialogue. For a line that is merely missing, fall back instead.
    fn localize<'a>(&mut self, request: LineRequest<'a>) -> Result<LocalizedLine<'a>, LineError>;

    /// Called as a node starts: any of [its lines](Node::lines) may be asked for next.
    fn prepare(&mut self, _node: Node<'_>, _locale: &Locale) {}
}

/// The default provider, which takes text from the table.
#[derive(Clone, Copy, Debug, Default)]
pub struct BuiltInLineProvider;

impl LineProvider for BuiltInLineProvider {
    fn localize<'a>(&mut self, request: LineRequest<'a>) -> Result<LocalizedLine<'a>, LineError> {
        request.built_in()
    }
}

/// Why a line could not be given at all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The table has no line with this ID.
    #[error("there is no line with the ID `{0}`")]
    Unknown(String),
    /// The table is damaged.
    #[error(transparent)]
    Damaged(#[from] Damage),
    /// A game's own provider failed.
    #[error("the line provider failed: {0}")]
    Provider(Box<dyn std::error::Error + Send + Sync>),
}

/// A line that needs text, and the means to finish it.
pub struct LineRequest<'a> {
    pub(super) line: Line<'a>,
    pub(super) values: &'a [Value],
    pub(super) languages: &'a Languages,
    pub(super) finisher: &'a mut Finisher,
    pub(super) buffer: &'a mut LineBuffer,
}

impl<'a> LineRequest<'a> {
    /// The line that is being played. A written or caption text is asked for in the same way, as a
    /// line whose ID is its translation key and which is not among [`Table::lines`](crate::Table::lines).
    pub fn line(&self) -> Line<'a> {
        self.line
    }

    /// The line to look text up by: the source of a shadow line, and otherwise the line itself.
    #[inline]
    pub fn source(&self) -> Line<'a> {
        self.line.shadow_source().unwrap_or(self.line)
    }

    /// The values of the line's `{expressions}`.
    pub fn values(&self) -> &'a [Value] {
        self.line.own_values(self.values)
    }

    /// The locale that the game asked for.
    pub fn locale(&self) -> &'a Locale {
        &self.languages.locale
    }

    /// The same request for a shorter while, to see what another provider says and then change it.
    pub fn reborrow(&mut self) -> LineRequest<'_> {
        let Self { line, values, languages, .. } = *self;
        LineRequest { line, values, languages, finisher: self.finisher, buffer: self.buffer }
    }

    /// Finishes `raw_text`, which is written as in a translation sheet, with markup and `{0}`.
    /// Its `locale` picks the plural rules.
    #[inline]
    pub fn finish(self, raw_text: &str, locale: &str) -> LocalizedLine<'a> {
        self.finish_with(raw_text, locale, None)
    }

    /// Whether the table has the line in the locale that was asked for, or in a parent of it.
    pub fn is_translated(&self) -> bool {
        let mut wanted = self.languages.chain.iter().take(self.languages.wanted);
        wanted.any(|&locale| self.line.raw_text_at(locale).is_some())
    }

    #[inline]
    pub(super) fn finish_with(
        mut self,
        raw_text: &str,
        locale: &str,
        problem: Option<TextProblem>,
    ) -> LocalizedLine<'a> {
        self.buffer.problems.clear();
        self.buffer.problems.extend(problem);
        self.record_provided(raw_text, locale);
        self.parse(raw_text, Language { locale, wide_colon: self.base_has_speaker() });
        self.rendered()
    }

    /// Answers from the table, trying the locale, its parents and then the [`Fallback`](crate::Fallback).
    ///
    /// # Errors
    /// If the table is damaged.
    #[inline(always)]
    pub fn built_in(mut self) -> Result<LocalizedLine<'a>, LineError> {
        let Self { line, values, languages, .. } = self;
        self.buffer.problems.clear();
        let nearest = line.table().text_at(languages.nearest, line.index);
        let found = nearest.map(|stored| (languages.nearest, stored));
        let Some((locale, stored)) =
            found.or_else(|| fall_back(line, languages, &mut self.buffer.problems))
        else {
            self.reborrow().show_id()?;
            return Ok(self.rendered());
        };
        if stored.kind() == Some(TextKind::Finished)
            && let text = stored.finished()?
            && self.finisher.can_show(&text)
        {
            self.buffer.origin = Origin::Stored(locale);
            return Ok(LocalizedLine { line, values, text, buffer: self.buffer });
        }
        self.buffer.origin = Origin::Rendered(locale);
        if stored.kind() == Some(TextKind::Template)
            && let template = stored.template()?
            && self.finisher.can_render(template, values)
        {
            let LineBuffer { rendered, problems, .. } = self.buffer;
            let locale = line.table().locale_code(locale);
            let done = self.finisher.render(template, values, locale, rendered, problems);
            done.ok_or(Part::Texts.damaged())?;
        } else {
            self.reborrow().parse_source(locale)?;
        }
        Ok(self.rendered())
    }

    #[inline(never)]
    fn parse_source(mut self, index: usize) -> Result<(), Damage> {
        let source = self.line.raw_text_at(index).ok_or(Part::Texts.damaged())?;
        let locale = self.line.table().locale_code(index);
        self.parse(source, Language { locale, wide_colon: index != 0 && self.base_has_speaker() });
        Ok(())
    }

    #[cold]
    fn show_id(mut self) -> Result<(), Damage> {
        if self.languages.chain.contains(&0) {
            return Err(Part::Texts.damaged());
        }
        let id = self.source().id();
        self.record_provided(id, self.locale().as_str());
        self.buffer.rendered.set_plain(id);
        self.buffer.problems.push(TextProblem::Untranslated);
        Ok(())
    }

    fn base_has_speaker(&self) -> bool {
        let base = self.line.table().sections().locales.first();
        base.is_some_and(|texts| texts.has_speaker(self.line.index))
    }

    fn record_provided(&mut self, raw_text: &str, locale: &str) {
        self.buffer.origin = Origin::Provided;
        raw_text.clone_into(&mut self.buffer.provided_text);
        locale.clone_into(&mut self.buffer.provided_locale);
    }

    fn parse(&mut self, source: &str, language: Language<'_>) {
        let LineBuffer { rendered, problems, numbered, .. } = self.buffer;
        let source = match self.line.overriding() {
            Some(row) => {
                row.number_placeholders(source, numbered);
                numbered
            }
            None => source,
        };
        self.finisher.parse_and_render(source, self.values, language, rendered, problems);
    }

    #[inline]
    fn rendered(self) -> LocalizedLine<'a> {
        let buffer = &*self.buffer;
        LocalizedLine {
            line: self.line,
            values: self.values,
            text: buffer.rendered.as_text(),
            buffer,
        }
    }
}

/// The first locale of the chain that has the line, and its text there.
#[cold]
fn fall_back<'a>(
    line: Line<'a>,
    languages: &Languages,
    problems: &mut Vec<TextProblem>,
) -> Option<(usize, StoredText<'a>)> {
    languages.chain.iter().enumerate().find_map(|(rank, &locale)| {
        let stored = line.table().text_at(locale, line.index)?;
        problems.extend((rank >= languages.wanted).then_some(TextProblem::Untranslated));
        Some((locale, stored))
    })
}
