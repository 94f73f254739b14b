//! What a table or a document says about one line.

use smol_str::SmolStr;
use yarnspool_runtime::{DeliveryMode, Guid, Timing, ValueType};

/// What a line's ID has in front of its `textId`.
pub(super) const LINE_PREFIX: &str = "line:";

/// One line's delivery data.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The line's ID without `line:`, which is the row's only identity.
    pub text_id: SmolStr,
    /// Whether the line is read, captioned or spoken.
    pub mode: DeliveryMode,
    /// What is shown when the line is read.
    pub written: Override,
    /// What is shown when it is captioned.
    pub caption: Override,
    /// A path as in an `#audio:` tag, which it overrides.
    pub voice_asset: Option<SmolStr>,
    /// The caption's timing in a locale that has none of its own.
    pub timing: Timing,
    /// Timings for cultures, each spelt and placed as it was given.
    pub culture_timings: Vec<(SmolStr, Timing)>,
}

/// A text that stands in for a line's own.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Override {
    /// With markup and placeholders. Empty means the line's own text.
    pub text: String,
    /// The variables that it may show, without their `$`.
    pub arguments: Vec<(SmolStr, ValueType)>,
}

/// Which of a row's two texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextRole {
    /// The written text.
    Written,
    /// The caption.
    Caption,
}

impl TextRole {
    pub(crate) const BOTH: [Self; 2] = [Self::Written, Self::Caption];

    /// What translation sheets know this text of a row by.
    ///
    /// ```
    /// use yarnspool_compiler::delivery::TextRole;
    ///
    /// let key = TextRole::Caption.key("3d0b7e52c1a94f6688d07b1e95a2c4f1".parse()?, "lamp");
    /// assert_eq!(key, "3d0b7e52-c1a9-4f66-88d0-7b1e95a2c4f1.lamp.Caption");
    /// # Ok::<(), yarnspool_runtime::InvalidGuid>(())
    /// ```
    pub fn key(self, text_guid: Guid, text_id: &str) -> String {
        self.key_after(&key_prefix(text_guid), text_id)
    }

    pub(super) fn key_after(self, prefix: &str, text_id: &str) -> String {
        let suffix = match self {
            Self::Written => ".Written",
            Self::Caption => ".Caption",
        };
        [prefix, text_id, suffix].concat()
    }

    /// The fields that hold the text and its arguments.
    pub(super) fn fields(self) -> [&'static str; 2] {
        match self {
            Self::Written => [field::WRITTEN_TEXT, field::WRITTEN_ARGUMENTS],
            Self::Caption => [field::CAPTION_TEXT, field::CAPTION_ARGUMENTS],
        }
    }
}

/// What every translation key of one project starts with. Sheets hold these, so it must not change.
pub(super) fn key_prefix(text_guid: Guid) -> String {
    format!("{text_guid}.")
}

/// The names of a row's fields, which are the same in a table and a document.
pub(super) mod field {
    pub const TEXT_ID: &str = "textId";
    pub const MODE: &str = "deliveryMode";
    pub const WRITTEN_TEXT: &str = "writtenText";
    pub const WRITTEN_ARGUMENTS: &str = "writtenFormatArguments";
    pub const CAPTION_TEXT: &str = "captionText";
    pub const CAPTION_ARGUMENTS: &str = "captionFormatArguments";
    pub const VOICE_ASSET: &str = "voiceAsset";
    pub const TIMING: &str = "defaultCaptionTiming";
    pub const CULTURE_TIMINGS: &str = "cultureTimingOverrides";

    pub const ALL: [&str; 9] = [
        TEXT_ID,
        MODE,
        WRITTEN_TEXT,
        WRITTEN_ARGUMENTS,
        CAPTION_TEXT,
        CAPTION_ARGUMENTS,
        VOICE_ASSET,
        TIMING,
        CULTURE_TIMINGS,
    ];
}

pub(super) const ARGUMENT_TYPES: [ValueType; 3] =
    [ValueType::Number, ValueType::String, ValueType::Bool];

pub(super) fn type_name(value_type: ValueType) -> &'static str {
    match value_type {
        ValueType::Number => "Number",
        ValueType::String => "String",
        ValueType::Bool => "Bool",
    }
}

impl Row {
    pub(crate) fn text(&self, role: TextRole) -> &Override {
        match role {
            TextRole::Written => &self.written,
            TextRole::Caption => &self.caption,
        }
    }

    /// The clip that the row plays, if its mode plays one.
    pub(crate) fn played_asset(&self) -> Option<&str> {
        self.voice_asset.as_deref().filter(|_| self.mode.has_voice())
    }
}
