//! Events as JSON, one object a line.

use std::io::{self, BufWriter, StdoutLock, Write};

use serde::{Serialize, Serializer};
use yarnspool_runtime::{
    Attribute, Command, Line, LocalizedDelivery, LocalizedLine, Options, PropertyValue,
};

use super::input::{Input, Reply};
use super::{Answer, Player, Sounds};
use crate::failure::{Failure, Outcome};
use crate::output;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum JsonEvent<'a> {
    Line(JsonLine<'a>),
    Options { options: Vec<JsonLine<'a>> },
    Command { text: &'a str, name: &'a str, arguments: Vec<&'a str> },
    End,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    id: &'a str,
    text: &'a str,
    character: Option<&'a str>,
    locale: &'a str,
    attributes: Vec<JsonAttribute<'a>>,
    metadata: Vec<&'a str>,
    shadow_of: Option<&'a str>,
    asset: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    delivery: Option<JsonDelivery<'a>>,
    /// Only for an option.
    #[serde(skip_serializing_if = "Option::is_none")]
    available: Option<bool>,
}

impl<'a> JsonLine<'a> {
    fn new(line: LocalizedLine<'a>, available: Option<bool>, sounds: &Sounds) -> Self {
        let attribute = |it: Attribute<'a>| JsonAttribute {
            name: it.name(),
            start: it.range().start,
            end: it.range().end,
            properties: it,
        };
        Self {
            id: line.id(),
            text: line.text(),
            character: line.character(),
            locale: line.locale(),
            attributes: line.attributes().map(attribute).collect(),
            metadata: line.tags().collect(),
            shadow_of: line.shadow_source().map(Line::id),
            asset: sounds.find(line.line()),
            delivery: line.delivery().map(JsonDelivery::new),
            available,
        }
    }
}

#[derive(Serialize)]
struct JsonDelivery<'a> {
    mode: &'a str,
    written: Option<&'a str>,
    caption: Option<&'a str>,
    voice: Option<&'a str>,
    #[serde(serialize_with = "seconds")]
    start: f64,
    #[serde(serialize_with = "seconds")]
    duration: f64,
}

impl<'a> JsonDelivery<'a> {
    fn new(delivery: LocalizedDelivery<'a>) -> Self {
        let (mode, timing) = (delivery.mode(), delivery.timing());
        Self {
            mode: mode.as_str(),
            written: mode.is_written().then(|| delivery.written().text()),
            caption: mode.has_caption().then(|| delivery.caption().text()),
            voice: delivery.voice_asset(),
            start: timing.start_seconds,
            duration: timing.duration_seconds,
        }
    }
}

/// A whole number has no fraction, as in a LineDelivery document.
fn seconds<S: Serializer>(&seconds: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    match seconds as u32 {
        whole if f64::from(whole) == seconds => serializer.serialize_u32(whole),
        _ => serializer.serialize_f64(seconds),
    }
}

#[derive(Serialize)]
struct JsonAttribute<'a> {
    name: &'a str,
    start: usize,
    end: usize,
    #[serde(serialize_with = "properties")]
    properties: Attribute<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum JsonValue<'a> {
    Integer(i32),
    Float(f32),
    Bool(bool),
    String(&'a str),
}

fn properties<S: Serializer>(attribute: &Attribute<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(attribute.properties().map(|(name, value)| {
        let value = match value {
            PropertyValue::Integer(integer) => JsonValue::Integer(integer),
            PropertyValue::Float(float) => JsonValue::Float(float),
            PropertyValue::Bool(flag) => JsonValue::Bool(flag),
            PropertyValue::String(text) => JsonValue::String(text),
        };
        (name, value)
    }))
}

pub struct JsonPlayer {
    out: BufWriter<StdoutLock<'static>>,
    input: Input,
    sounds: Sounds,
}

impl JsonPlayer {
    pub fn new(input: Input, sounds: Sounds) -> Self {
        Self { out: output::results(), input, sounds }
    }

    fn write(&mut self, event: JsonEvent<'_>) -> Outcome {
        Ok(output::json_line(&mut self.out, &event)?)
    }
}

impl Player for JsonPlayer {
    fn line(&mut self, line: LocalizedLine<'_>) -> Outcome<Answer> {
        self.write(JsonEvent::Line(JsonLine::new(line, None, &self.sounds))).map(|()| Answer::GoOn)
    }

    fn command(&mut self, command: Command<'_>) -> Outcome {
        let arguments = command.arguments().collect();
        self.write(JsonEvent::Command { text: command.text(), name: command.name(), arguments })
    }

    fn options(&mut self, options: Options<'_>) -> Outcome<Answer> {
        let lines =
            options.iter().map(|it| JsonLine::new(it.line, Some(it.is_available), &self.sounds));
        self.write(JsonEvent::Options { options: lines.collect() })?;
        self.flush()?;
        let input = match self.input.wait()? {
            Reply::Typed(input) => input,
            Reply::Ended => return Ok(Answer::InputEnded),
            Reply::StoryChanged => return Ok(Answer::StoryChanged),
        };
        match input.parse::<usize>() {
            Ok(number) if number <= options.len() => Ok(Answer::Choose(number.checked_sub(1))),
            _ => Err(Failure::Input(format!(
                "`{input}` is not an option's number from 1 to {}, or 0 for none",
                options.len()
            ))),
        }
    }

    fn end(&mut self) -> Outcome {
        self.write(JsonEvent::End)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
