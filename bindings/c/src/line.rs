//! Lines that are ready to show, and their delivery.

use std::mem::MaybeUninit;

use yarnspool_runtime::{self as runtime, LocalizedLine};

use crate::dialogue::Session;
use crate::output::required;
use crate::status::{Error, guarded};
use crate::text::array;
use crate::{Dialogue, Status, Text, Value};

/// A line in the player's language, with its values filled in and its markup read. It has the
/// lifetime of the event or look-up that gave it. Past that, a call that takes it gives an error.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// With its `line:`. This also has the table's lifetime.
    pub id: Text,
    /// The whole text, the speaker included.
    pub text: Text,
    pub character: Text,
    pub text_without_character: Text,
    pub source: LineSource,
}

/// How Yarnspool finds the line again. Its fields are private.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct LineSource {
    dialogue: Dialogue,
    serial: u64,
    /// An option's index, or one of two numbers for lines that are not options.
    place: u32,
    /// The line itself, its written text or its caption.
    part: u32,
}

pub(crate) const SHOWN: u32 = u32::MAX;
const LOOKED_UP: u32 = u32::MAX - 1;

const WHOLE: u32 = 0;
const WRITTEN: u32 = 1;
const CAPTION: u32 = 2;

impl LineSource {
    #[inline]
    pub(crate) fn new(dialogue: Dialogue, serial: u64, place: u32) -> Self {
        Self { dialogue, serial, place, part: WHOLE }
    }

    fn find(self, session: &Session) -> Option<LocalizedLine<'_>> {
        let line = match (self.place, session.dialogue.current()) {
            (LOOKED_UP, _) if self.serial == session.look_up_serial => {
                session.looked_up.as_ref()?.get()
            }
            _ if self.place == LOOKED_UP || self.serial != session.event_serial => return None,
            (SHOWN, Some(runtime::Event::Line(line))) => line,
            (index, Some(runtime::Event::Options(options))) => options.get(index as usize)?.line,
            _ => return None,
        };
        match self.part {
            WRITTEN => Some(line.delivery()?.written()),
            CAPTION => Some(line.delivery()?.caption()),
            _ => Some(line),
        }
    }
}

impl Line {
    #[inline]
    pub(crate) fn new(line: LocalizedLine<'_>, source: LineSource) -> Self {
        Self {
            id: line.id().into(),
            text: line.text().into(),
            character: line.character().into(),
            text_without_character: line.text_without_character().into(),
            source,
        }
    }
}

pub(crate) fn with_line(
    line: Option<&Line>,
    work: impl FnOnce(LocalizedLine<'_>, LineSource) -> Result<(), Error>,
) -> Status {
    let Some(&Line { source, .. }) = line else { return guarded(|| Err(Error::Null)) };
    source.dialogue.with(|session| work(source.find(session).ok_or(Error::StaleLine)?, source))
}

/// Gives any line by its ID, with `values` for its placeholders, as for a bark or a menu. The event
/// on show is not disturbed. Lifetime: look-up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_look_up(
    dialogue: Dialogue,
    line_id: Text,
    values: *const Value,
    value_count: usize,
    line: Option<&mut MaybeUninit<Line>>,
) -> Status {
    dialogue.with(|session| {
        let (out, id) = (required(line)?, line_id.read()?);
        session.look_up_serial += 1;
        session.values.clear();
        for value in array(values, value_count)? {
            session.values.push(value.read()?);
        }
        let line = session.dialogue.localizer_mut().line(id, &session.values)?;
        out.write(Line::new(line, LineSource::new(dialogue, session.look_up_serial, LOOKED_UP)));
        match &mut session.looked_up {
            Some(kept) => kept.set(line),
            none => *none = Some(line.into_owned()),
        }
        Ok(())
    })
}

/// Gives the locale of a line's text, which after a fallback is not the one that was asked for.
/// Lifetime: the line's.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_line_locale(
    line: Option<&Line>,
    locale: Option<&mut MaybeUninit<Text>>,
) -> Status {
    with_line(line, |line, _| {
        required(locale)?.write(line.locale().into());
        Ok(())
    })
}

/// Whether a line is read, captioned or spoken.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DeliveryMode {
    /// The project has no delivery data for the line.
    #[default]
    None = 0,
    WrittenOnly = 1,
    CaptionOnly = 2,
    VoiceOnly = 3,
    VoiceAndCaption = 4,
}

/// How a line reaches the player. Lifetime: the line's.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Delivery {
    pub mode: DeliveryMode,
    /// What is shown when the line is read. Unless the data says otherwise, the line itself.
    pub written: Line,
    /// What is shown when it is captioned, in the same way.
    pub caption: Line,
    /// The name of the clip to play.
    pub voice_asset: Text,
    /// When the caption appears, in the dialogue's locale.
    pub start_seconds: f64,
    /// How long it stays, where 0 means until the line ends.
    pub duration_seconds: f64,
}

/// Gives a line's delivery. A shadow line with none of its own has its source's.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_line_delivery(
    line: Option<&Line>,
    delivery: Option<&mut MaybeUninit<Delivery>>,
) -> Status {
    with_line(line, |line, source| {
        let out = required(delivery)?;
        let Some(delivery) = line.delivery() else {
            let line = Line::new(line, source);
            out.write(Delivery { written: line, caption: line, ..Delivery::default() });
            return Ok(());
        };
        out.write(Delivery {
            mode: match delivery.mode() {
                runtime::DeliveryMode::WrittenOnly => DeliveryMode::WrittenOnly,
                runtime::DeliveryMode::CaptionOnly => DeliveryMode::CaptionOnly,
                runtime::DeliveryMode::VoiceOnly => DeliveryMode::VoiceOnly,
                runtime::DeliveryMode::VoiceAndCaption => DeliveryMode::VoiceAndCaption,
            },
            written: Line::new(delivery.written(), LineSource { part: WRITTEN, ..source }),
            caption: Line::new(delivery.caption(), LineSource { part: CAPTION, ..source }),
            voice_asset: delivery.voice_asset().into(),
            start_seconds: delivery.timing().start_seconds,
            duration_seconds: delivery.timing().duration_seconds,
        });
        Ok(())
    })
}
