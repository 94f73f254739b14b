//! What a save holds. Games store this, so a change to any type here needs a new [`FORMAT`] and a
//! way to read the old one.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Value, YarnString, limits};

const FORMAT: u32 = 1;

/// A dialogue's variables and its place, from [`Dialogue::snapshot`](crate::Dialogue::snapshot).
///
/// It is a serde type, for any format, so it can be a field of the game's own save. It names things
/// by title, ID and name, so it still fits the table after a patch. One from a later version of
/// Yarnspool is refused when it is deserialised.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// First in both field order and alphabetical order, so that it is read first.
    #[serde(deserialize_with = "readable_format")]
    format: u32,
    pub(super) state: State,
}

impl Snapshot {
    pub(super) fn new(state: State) -> Self {
        Self { format: FORMAT, state }
    }

    /// The title of the node that was running, if any was.
    pub fn node_title(&self) -> Option<&str> {
        self.state.frames.last().map(|frame| frame.title.as_str())
    }
}

fn readable_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT => Ok(FORMAT),
        0 => Err(D::Error::custom("this save is damaged: there is no format 0")),
        found => Err(D::Error::custom(format_args!(
            "this save uses format {found}, but the newest readable is {FORMAT}; update the game"
        ))),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct State {
    /// Only those that have been set.
    pub variables: BTreeMap<String, SavedValue>,
    /// High half first. Many JSON readers would round a single 64-bit number.
    pub random: [u32; 2],
    /// The callers of pending detours, and then the running node. Empty if nothing is running.
    pub frames: Vec<Frame>,
    pub shown: Shown,
    /// Node events that have not been given yet.
    pub notices: Vec<Notice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Frame {
    pub node: String,
    pub title: String,
    /// For a member of a node group: the IDs of its first and last lines, which find it again if
    /// its generated name changes.
    pub landmarks: Vec<String>,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Place {
    Start,
    /// Just past a line, a command or a detour, or at the start of a chosen option's body.
    After(Anchor),
    /// At a group of these options, or past it if none is on show.
    Options(Vec<Anchor>),
    /// In a node group, whose member is running or has finished.
    GroupEnd,
}

/// Finds a statement again. The hashes are of content.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Anchor {
    /// A line or option with a `#line:` tag.
    Tagged(String),
    Untagged(Context),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Context {
    /// For a line or option, its implicit ID.
    pub id: Option<String>,
    pub own: Hash,
    /// The statements on each side, nearest first.
    pub before: Vec<Hash>,
    pub after: Vec<Hash>,
    /// If the node had others just like it: how many of the neighbours the closest of them shared.
    pub rival: Option<u32>,
    /// The whole node, and the statement's position in it, for when nothing has changed.
    pub node: Hash,
    pub position: u32,
}

/// 48 bits, which JSON readers keep exactly.
pub(super) type Hash = u64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Shown {
    Nothing,
    Line(SavedValues),
    Command(SavedValues),
    /// One for each of the place's anchors, with whether it was available.
    Options(Vec<(bool, SavedValues)>),
    Notice(Notice),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedValues {
    pub values: Vec<SavedValue>,
    /// Of the expressions that gave them.
    pub recipe: Hash,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Notice {
    Started(String),
    Finished(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct SavedValue(pub Value);

#[derive(Serialize, Deserialize)]
enum Stored {
    Number(f32),
    /// The bits of an infinity or NaN, which JSON has no way to write.
    NotFinite(u32),
    Bool(bool),
    String(String),
    /// With the ranges of it that are markup.
    Markup(String, Vec<(usize, usize)>),
}

impl Serialize for SavedValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = match &self.0 {
            Value::Number(number) if number.is_finite() => Stored::Number(*number),
            Value::Number(number) => Stored::NotFinite(number.to_bits()),
            Value::Bool(flag) => Stored::Bool(*flag),
            Value::String(string) => match string.markup_ranges() {
                [] => Stored::String(string.to_string()),
                ranges => Stored::Markup(
                    string.to_string(),
                    ranges.iter().map(|it| (it.start, it.end)).collect(),
                ),
            },
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (text, ranges) = match Stored::deserialize(deserializer)? {
            Stored::Number(number) => return Ok(Self(number.into())),
            Stored::NotFinite(bits) => return Ok(Self(f32::from_bits(bits).into())),
            Stored::Bool(flag) => return Ok(Self(flag.into())),
            Stored::String(text) => (text, Vec::new()),
            Stored::Markup(text, ranges) => (text, ranges),
        };
        if text.len() > limits::STRING_BYTES {
            return Err(D::Error::custom(crate::DialogueErrorKind::StringTooLong));
        }
        let fits = |&(start, end): &(usize, usize)| start < end && text.get(start..end).is_some();
        if !ranges.iter().all(fits) || !ranges.array_windows().all(|[left, right]| left.1 < right.0)
        {
            return Err(D::Error::custom(
                "this save is damaged: a string's markup does not fit its text",
            ));
        }
        let ranges = ranges.into_iter().map(|(start, end)| start..end).collect();
        Ok(Self(YarnString::with_markup(text.into(), ranges).into()))
    }
}
