use std::ops::Range;

use crate::limits;

/// Something wrong with a line's text. The line is still shown, as well as it can be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextProblem {
    /// Neither the locale nor a parent of it has this line.
    #[error("it has no translation")]
    Untranslated,
    /// A placeholder has no value, and is shown as it stands.
    #[error("it has no value for {{{0}}}")]
    MissingValue(u32),
    /// The markup could not be read, and is shown as it stands.
    #[error(transparent)]
    Markup(MarkupError),
    /// A `select`, `plural` or `ordinal` has no case for this value, and no `other`.
    #[error("it has no case for `{0}`, and no `other`")]
    MissingCase(String),
    /// A `plural` or `ordinal` was given this text.
    #[error("a plural needs a number, not `{0}`")]
    NotANumber(String),
    /// What a [`MarkerProcessor`](crate::MarkerProcessor) reported.
    #[error("{0}")]
    Processor(String),
}

/// A mistake in a line's markup.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct MarkupError {
    /// What is wrong.
    pub kind: MarkupErrorKind,
    /// The bytes of the line's raw text that are at fault.
    pub range: Range<usize>,
}

/// The kinds of [`MarkupError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum MarkupErrorKind {
    #[error("this tag is never closed")]
    Unclosed,
    #[error("this closes a tag that is not open")]
    NotOpen,
    #[error("a tag needs a name made of letters and digits")]
    MissingName,
    #[error("this property has no value")]
    MissingValue,
    #[error("this is not a number")]
    BadNumber,
    #[error("this quoted value has no closing quote")]
    UnclosedQuote,
    #[error("the tag should end here, with `]`")]
    MissingBracket,
    #[error("the tag already has this property")]
    RepeatedProperty,
    #[error("this tag needs a `value`")]
    ChoiceWithoutValue,
    #[error("this tag cannot have text inside it")]
    ChoiceWithContents,
    #[error("this value cannot be part of a tag's name")]
    UnfitName,
    #[error("tags are nested more than {} deep, which is the limit", limits::NESTING)]
    TooDeep,
}

impl MarkupErrorKind {
    pub(super) fn at(self, range: Range<usize>) -> MarkupError {
        MarkupError { kind: self, range }
    }
}
