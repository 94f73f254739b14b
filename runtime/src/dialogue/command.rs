//! Commands, with their values filled in and split into words.

use std::fmt;

use crate::Value;
use crate::span::Span;

/// Stands for a value in a command's stored text, which can have no other `{`.
pub const COMMAND_VALUE: &str = "{}";

/// A `<<command>>` for the game to carry out.
///
/// Whitespace separates words, except between double quotes, where `\"` and `\\` are escapes.
/// A `{value}` never splits a word or ends a quote, so `<<greet {$name}>>` has one argument
/// whatever the player is called. Only a value that starts the command is split like script text.
#[derive(Clone, Copy)]
pub struct Command<'a>(&'a OwnedCommand);

impl<'a> Command<'a> {
    /// All that stands between `<<` and `>>`, with the values filled in.
    #[inline]
    pub fn text(self) -> &'a str {
        &self.0.text
    }

    /// The first word.
    #[inline]
    pub fn name(self) -> &'a str {
        self.word(0).unwrap_or_default()
    }

    /// The words after the name, without their quotes.
    #[inline]
    pub fn arguments(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.0.spans.iter().skip(1).map(|word| word.of(&self.0.words))
    }

    /// One of the [`arguments`](Self::arguments), counting from 0.
    pub fn argument(self, index: usize) -> Option<&'a str> {
        self.word(index.checked_add(1)?)
    }

    /// A copy that borrows nothing.
    pub fn into_owned(self) -> OwnedCommand {
        self.0.clone()
    }

    fn word(self, index: usize) -> Option<&'a str> {
        self.0.spans.get(index).map(|word| word.of(&self.0.words))
    }
}

impl fmt::Debug for Command<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Command").field(&self.text()).finish()
    }
}

/// A [`Command`] that can be kept.
///
/// ```
/// use yarnspool_runtime::OwnedCommand;
///
/// let command = OwnedCommand::parse(r#"hail "Grey Petrel" twice"#);
/// assert_eq!(command.get().name(), "hail");
/// assert!(command.get().arguments().eq(["Grey Petrel", "twice"]));
/// ```
#[derive(Clone, Debug, Default)]
pub struct OwnedCommand {
    text: String,
    /// The words, end to end.
    words: String,
    spans: Vec<Span>,
    is_in_word: bool,
    is_in_quotes: bool,
}

impl OwnedCommand {
    /// Splits `text` as the text of a command is split.
    pub fn parse(text: &str) -> Self {
        let mut command = Self::default();
        command.fill(text, &[]);
        command
    }

    /// The command.
    #[inline]
    pub fn get(&self) -> Command<'_> {
        Command(self)
    }

    pub(super) fn fill(&mut self, mut stored: &str, values: &[Value]) {
        self.text.clear();
        self.words.clear();
        self.spans.clear();
        (self.is_in_word, self.is_in_quotes) = (false, false);
        for value in values {
            let Some((before, after)) = stored.split_once('{') else { break };
            stored = after.strip_prefix('}').unwrap_or(after);
            self.push_script(before);
            match value {
                Value::String(whole_command) if self.text.is_empty() => {
                    self.push_script(whole_command)
                }
                _ => self.push_value(value),
            }
        }
        self.push_script(stored);
    }

    fn push_value(&mut self, value: &Value) {
        let start = self.text.len();
        value.write_to(&mut self.text);
        let text = std::mem::take(&mut self.text);
        self.extend_word(text.get(start..).unwrap_or_default());
        self.text = text;
    }

    fn push_script(&mut self, mut script: &str) {
        self.text.push_str(script);
        while !script.is_empty() {
            let is_quoted = self.is_in_quotes;
            let is_special =
                |it: char| it == '"' || if is_quoted { it == '\\' } else { it.is_whitespace() };
            let end = script.find(is_special).unwrap_or(script.len());
            let (plain, rest) = script.split_at_checked(end).unwrap_or((script, ""));
            if !plain.is_empty() {
                self.extend_word(plain);
            }
            let mut rest = rest.chars();
            match rest.next() {
                Some('"') => {
                    self.is_in_quotes = !is_quoted;
                    self.extend_word("");
                }
                Some('\\') => {
                    let escaped = ["\"", "\\"].into_iter().find(|it| rest.as_str().starts_with(it));
                    self.extend_word(escaped.inspect(|_| _ = rest.next()).unwrap_or("\\"));
                }
                Some(_) => self.is_in_word = false,
                None => {}
            }
            script = rest.as_str();
        }
    }

    fn extend_word(&mut self, text: &str) {
        let added = Span::append(&mut self.words, text);
        match self.spans.last_mut() {
            Some(word) if self.is_in_word => word.end = added.end,
            _ => self.spans.push(added),
        }
        self.is_in_word = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(stored: &str, values: &[Value]) -> Vec<String> {
        let mut command = OwnedCommand::default();
        command.fill(stored, values);
        [command.get().name()]
            .into_iter()
            .chain(command.get().arguments())
            .map(Into::into)
            .collect()
    }

    #[test]
    fn quotes_join_words_and_take_escapes() {
        assert_eq!(
            words(r#"say  "a \"b\" \\ \c" "" c:\d "open end"#, &[]),
            ["say", r#"a "b" \ \c"#, "", r"c:\d", "open end"]
        );
    }

    #[test]
    fn a_value_stays_inside_its_word() {
        let values = [r#"Old "Tom"#.into(), "".into(), 0.25.into()];
        assert_eq!(
            words(r#"greet {} {} "at {}s""#, &values),
            ["greet", r#"Old "Tom"#, "", "at 0.25s"]
        );
    }

    #[test]
    fn a_value_can_be_the_whole_command() {
        assert_eq!(words("{} {}", &["walk left".into(), "a b".into()]), ["walk", "left", "a b"]);
    }
}
