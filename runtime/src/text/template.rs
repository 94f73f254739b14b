//! What the markup parser makes and the renderer runs.

use zerocopy::little_endian::U32;
use zerocopy::{FromBytes, IntoBytes};

use super::marked::Speaker;
use crate::span::{Span, narrow};
use crate::table::records::{byte_enums, records};

records! {
    Op(9) {
        /// An [`OpKind`].
        pub kind: u8,
        /// A range of the template's strings, or two numbers.
        pub operands: Span,
    }
}

byte_enums! {
    /// "Parts" are `Text`, `Value` and `Chosen`. The operands are in brackets.
    OpKind {
        /// \[text\]
        Text = 0,
        /// \[placeholder\]
        Value = 1,
        /// The text so far is the speaker. \[bytes from the colon on, whether a value follows\]
        Speaker = 2,
        /// Starts the next attribute. \[name\]
        Open = 3,
        /// \[attribute, whether it trims the text after it\]
        Close = 4,
        /// A property of the attribute just opened, whose value follows. \[name\]
        Property = 5,
        /// \[bits\]
        Integer = 6,
        /// \[bits\]
        Float = 7,
        /// \[0 or 1\]
        Bool = 8,
        /// \[text\]
        String = 9,
        /// A value made of the parts that follow. \[how many, whether it was quoted\]
        Joined = 10,
        /// The parts of a value follow, and then cases. \[ops in the value, ops in the cases\]
        Select = 11,
        /// As `Select`.
        Plural = 12,
        /// As `Select`.
        Ordinal = 13,
        /// A case of a `Select`, up to the next. \[name\]
        Case = 14,
        /// A case of a `Plural` or `Ordinal`, up to the next. \[category, from zero to other\]
        Category = 15,
        /// The `%` in a case.
        Chosen = 16,
        /// Carries on with an attribute that was closed for another's sake. Only made for marker
        /// processors, so never stored. \[attribute\]
        Reopen = 17,
    }
}

impl Op {
    #[inline]
    pub fn text(kind: OpKind, text: Span) -> Self {
        Self { kind: kind as u8, operands: text }
    }

    #[inline]
    pub fn new(kind: OpKind, first: u32, second: u32) -> Self {
        Self { kind: kind as u8, operands: Span { start: first.into(), end: second.into() } }
    }

    #[inline]
    pub fn kind(&self) -> Option<OpKind> {
        OpKind::from_byte(self.kind)
    }

    #[inline]
    pub fn is(&self, kind: OpKind) -> bool {
        self.kind == kind as u8
    }

    fn has_text(&self) -> bool {
        use OpKind::*;
        matches!(self.kind(), Some(Text | Open | Property | String | Case))
    }

    #[inline]
    pub fn first(&self) -> u32 {
        self.operands.start.get()
    }

    #[inline]
    pub fn second(&self) -> u32 {
        self.operands.end.get()
    }
}

/// A template, in a table or fresh from the parser.
#[derive(Clone, Copy)]
pub(crate) struct TemplateRef<'a> {
    pub(super) strings: &'a str,
    pub(super) ops: &'a [Op],
    /// Known beforehand, so that no op marks it. A `Speaker` op takes its place.
    pub(super) speaker: Speaker,
}

impl<'a> TemplateRef<'a> {
    #[inline(always)]
    pub fn decode(strings: &'a str, speaker: Speaker, markup: &'a [u8]) -> Option<Self> {
        let (count, rest) = U32::ref_from_prefix(markup).ok()?;
        let (ops, _) = <[Op]>::ref_from_prefix_with_elems(rest, count.get() as usize).ok()?;
        Some(Self { strings, ops, speaker })
    }

    /// Appends the ops and only those strings that they use. If the line starts with its speaker in
    /// plain text, that is returned and not stored, which leaves two ops fewer to run.
    pub(super) fn encode(self, strings: &mut String, markup: &mut Vec<u8>) -> Option<(u16, u8)> {
        let (base, mut ops) = (strings.len(), self.ops);
        let mut copy = |text: Span| {
            let start = strings.len() - base;
            strings.push_str(text.of(self.strings));
            Span::new(start..strings.len() - base)
        };
        let speaker = self.fixed_speaker();
        let lead = speaker.and_then(|_| take(&mut ops, 2)?.first()).map(|name| {
            let mut text = copy(name.operands);
            if let Some((more, rest)) = ops.split_first().filter(|(it, _)| it.is(OpKind::Text)) {
                (text.end, ops) = (copy(more.operands).end, rest);
            }
            Op::text(OpKind::Text, text)
        });
        markup.extend_from_slice(narrow(usize::from(lead.is_some()) + ops.len()).as_bytes());
        let rest = ops
            .iter()
            .map(|&op| if op.has_text() { Op { operands: copy(op.operands), ..op } } else { op });
        lead.into_iter().chain(rest).for_each(|op| markup.extend_from_slice(op.as_bytes()));
        speaker
    }

    fn fixed_speaker(self) -> Option<(u16, u8)> {
        let [text, speaker] = self.ops.first_chunk()?;
        let is_fixed =
            text.is(OpKind::Text) && speaker.is(OpKind::Speaker) && speaker.second() == 0;
        let name = text
            .operands
            .range()
            .len()
            .checked_sub(speaker.first() as usize)
            .filter(|_| is_fixed)?;
        Some((name.try_into().ok()?, speaker.first().try_into().ok()?))
    }

    pub(super) fn tag_names(self) -> impl Iterator<Item = &'a str> {
        let opens = self.ops.iter().filter(|op| op.is(OpKind::Open));
        opens.map(move |op| op.operands.of(self.strings))
    }
}

/// Takes the next `count` ops off the front of `ops`.
#[inline]
pub(super) fn take<'a>(ops: &mut &'a [Op], count: u32) -> Option<&'a [Op]> {
    ops.split_off(..count as usize)
}
