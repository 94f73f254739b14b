//! A line provider: a `#radio` line ends as a call on the radio does.

use yarnspool_runtime::{LineError, LineProvider, LineRequest, LocalizedLine};

pub struct Radio;

impl LineProvider for Radio {
    fn localize<'a>(
        &mut self,
        mut request: LineRequest<'a>,
    ) -> Result<LocalizedLine<'a>, LineError> {
        if !request.line().tags().any(|tag| tag == "radio") {
            return request.built_in();
        }
        let usual = request.reborrow().built_in()?;
        // The locale of the text that was found, which after a fallback is not the player's.
        let locale = usual.locale().to_owned();
        let over = match locale.as_str() {
            "de" => "Kommen.",
            "pl" => "Odbiór.",
            _ => "Over.",
        };
        let raw_text = format!("{} {over}", usual.raw_text());
        Ok(request.finish(&raw_text, &locale))
    }
}
