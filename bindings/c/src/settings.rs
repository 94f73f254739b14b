//! A dialogue's language and randomness.

use yarnspool_runtime::{self as runtime, Fallback, Locale};

use crate::status::Error;
use crate::{Dialogue, Status, Text};

/// Changes the language, and with it the line or options on show. Any usual spelling will do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_set_locale(dialogue: Dialogue, locale: Text) -> Status {
    dialogue.with(|session| {
        let locale = Locale::parse(locale.read()?)?;
        Ok(session.moving_on().set_locale(locale)?)
    })
}

/// Names a locale to try for an untranslated line, before the base language. Empty text is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_dialogue_set_fallback(
    dialogue: Dialogue,
    locale: Text,
) -> Status {
    dialogue.with(|session| {
        let fallback = match locale.read()? {
            "" => Fallback::BaseLanguage,
            code => Fallback::Through(Locale::parse(code)?),
        };
        let dialogue = session.moving_on();
        dialogue.localizer_mut().set_fallback(fallback);
        Ok(dialogue.refresh()?)
    })
}

/// How to pick from a line group or node group.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum Saliency {
    /// The default: the least often picked, then the most complex, then any.
    RandomBestLeastRecent = 0,
    /// The same, but then the first.
    BestLeastRecent = 1,
    /// The most complex.
    Best = 2,
    First = 3,
}

/// Takes a `YarnspoolSaliency`.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_set_saliency(dialogue: Dialogue, saliency: u32) -> Status {
    dialogue.with(|session| {
        let is = |constant: Saliency| saliency == constant as u32;
        session.dialogue.set_saliency(match saliency {
            _ if is(Saliency::RandomBestLeastRecent) => runtime::Saliency::RandomBestLeastRecent,
            _ if is(Saliency::BestLeastRecent) => runtime::Saliency::BestLeastRecent,
            _ if is(Saliency::Best) => runtime::Saliency::Best,
            _ if is(Saliency::First) => runtime::Saliency::First,
            other => return Err(Error::NoSuchConstant(other, "YarnspoolSaliency")),
        });
        Ok(())
    })
}

/// Makes everything random repeatable from here on.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_dialogue_set_seed(dialogue: Dialogue, seed: u64) -> Status {
    dialogue.with(|session| {
        session.dialogue.set_seed(seed);
        Ok(())
    })
}
