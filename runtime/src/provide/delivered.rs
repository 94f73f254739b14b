//! A line's delivery data in the player's language.

use std::fmt;

use super::localized::{LineBuffer, LocalizedLine};
use crate::{Delivery, DeliveryMode, Timing};

/// What a line with delivery data needs besides its own text.
#[derive(Clone, Default)]
pub(super) struct DeliveryBuffer {
    /// The written text and the caption.
    pub texts: [LineBuffer; 2],
    pub timing: Timing,
}

/// How a [`LocalizedLine`] reaches the player. Reading it parses and allocates nothing.
///
/// ```
/// use yarnspool_runtime::LocalizedLine;
///
/// /// What to put on the screen, if anything.
/// fn shown(line: LocalizedLine<'_>) -> Option<&str> {
///     match line.delivery() {
///         None => Some(line.text()),
///         Some(it) if it.mode().is_written() => Some(it.written().text()),
///         Some(it) => it.mode().has_caption().then(|| it.caption().text()),
///     }
/// }
/// # let table = yarnspool_compiler::compile_text("title: Start\n---\nHello. #line:hello\n===")?;
/// # let mut localizer = yarnspool_runtime::Localizer::new(table);
/// assert_eq!(shown(localizer.line("line:hello", &[])?), Some("Hello."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct LocalizedDelivery<'a> {
    line: LocalizedLine<'a>,
    row: Delivery<'a>,
    buffer: &'a DeliveryBuffer,
}

impl<'a> LocalizedLine<'a> {
    /// How the line is delivered, if the project says. A shadow line with no row has its source's.
    #[inline]
    pub fn delivery(&self) -> Option<LocalizedDelivery<'a>> {
        let row = self.line.delivery()?;
        Some(LocalizedDelivery { line: *self, row, buffer: self.buffer.delivery.as_deref()? })
    }
}

impl<'a> LocalizedDelivery<'a> {
    /// Whether the line is read, captioned or spoken.
    pub fn mode(&self) -> DeliveryMode {
        self.row.mode()
    }

    /// What is shown when the line is read: the row's written text, or else the line itself.
    ///
    /// A row's text has no tags, and its translation key for an ID.
    pub fn written(&self) -> LocalizedLine<'a> {
        let ([written, _], [buffer, _]) = (self.row.overrides(), &self.buffer.texts);
        written.map_or(self.line, |text| buffer.view(text, self.line.values))
    }

    /// What is shown when the line is captioned, in the same way as [`written`](Self::written).
    pub fn caption(&self) -> LocalizedLine<'a> {
        let ([_, caption], [_, buffer]) = (self.row.overrides(), &self.buffer.texts);
        caption.map_or(self.line, |text| buffer.view(text, self.line.values))
    }

    /// The path of the clip to play, as in an `#audio:` tag. `None` in the two silent modes.
    pub fn voice_asset(&self) -> Option<&'a str> {
        self.row.voice_asset()
    }

    /// The caption's timing for the locale that the game asked for: that culture's, else its
    /// nearest parent's, else the default.
    pub fn timing(&self) -> Timing {
        self.buffer.timing
    }
}

impl fmt::Debug for LocalizedDelivery<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("LocalizedDelivery").field(&self.row).field(&self.timing()).finish()
    }
}
