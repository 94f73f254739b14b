//! Everything outside a node's body: file tags, headers, `---` and `===`.

use std::mem;

use super::code::{Closer, strip_word};
use super::lexer::{BLANKS, leading_identifier, skip_blanks};
use super::parser::Parser;
use super::tree::{Condition, Header, Run};
use crate::report::{Code, Finding};
use crate::source::Span;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Place {
    #[default]
    BetweenNodes,
    /// Between nodes, in text that has been reported.
    Stray,
    Headers {
        /// Whether a `---` is known to be coming.
        has_body: bool,
    },
    Body,
}

impl<'a> Parser<'a, '_> {
    pub(super) fn line(&mut self, line: &'a str) {
        if self.place == Place::Body { self.body_line(line) } else { self.outer_line(line) }
    }

    fn outer_line(&mut self, line: &'a str) {
        let content = skip_blanks(line);
        if content.is_empty() || content.starts_with("//") {
            return;
        }
        let in_headers = matches!(self.place, Place::Headers { .. });
        if let Some(rest) = content.strip_prefix("---") {
            self.begin_headers(&content[..3]);
            self.begin_body();
            self.statements(rest);
        } else if let Some((key, value)) = split_header(content) {
            self.begin_headers(content);
            self.header(key, value);
        } else if in_headers {
            self.not_a_header(line, content.trim_end());
        } else if content.starts_with('#') && self.script.nodes.is_empty() {
            let tags = self.script.tags.len();
            self.trailer(content, false);
            self.script.file_tags.extend(self.script.tags.drain(tags..));
        } else if mem::replace(&mut self.place, Place::Stray) != Place::Stray {
            let finding = self.finding(
                Code::Syntax,
                "This is outside any node",
                content,
                "it would never be used",
            );
            self.report(finding.help("Move it between a node's `---` and `===`, or start it with `//` to make it a comment."));
        }
    }

    fn begin_headers(&mut self, first: &str) {
        if !matches!(self.place, Place::Headers { .. }) {
            self.place = Place::Headers { has_body: false };
            self.node = Default::default();
            self.node.start = self.span(first);
        }
    }

    /// Either one header is wrong, or the body has begun without its `---`.
    fn not_a_header(&mut self, line: &'a str, content: &'a str) {
        let is_delimiter = |line: &&str| line.starts_with("---") || line.starts_with("===");
        let has_body = self.place == Place::Headers { has_body: true }
            || !content.starts_with("===")
                && self
                    .lines_after(line)
                    .map(skip_blanks)
                    .find(is_delimiter)
                    .is_some_and(|it| it.starts_with('-'));
        if has_body {
            self.place = Place::Headers { has_body };
            let finding = self.finding(
                Code::MissingDelimiter,
                "This is not a header",
                content,
                "it is above the node's `---`",
            );
            self.report(
                finding.help("A header is one word, a colon and a value, as in `title: Start`."),
            );
        } else {
            self.report_missing_body();
            self.begin_body();
            self.body_line(line);
        }
    }

    fn report_missing_body(&mut self) {
        let finding = Finding::new(
            Code::MissingDelimiter,
            "This node has no `---`",
            self.at(self.node.start),
            "the node starts here",
        );
        self.report(finding.help(
            "Add a line with `---` after the headers, and one with `===` after the last line.",
        ));
    }

    fn header(&mut self, key: &'a str, value: &'a str) {
        if key == "when" {
            return self.when(skip_blanks(value));
        }
        let value = value.split_once("//").map_or(value, |(before, _)| before).trim_matches(BLANKS);
        if key == "title" {
            self.title(key, value);
        }
        self.node.headers.push(Header { key: self.span(key), value: self.span(value) });
    }

    fn first_title(&self) -> Option<Header> {
        self.node.headers.iter().copied().find(|header| self.script.slice(header.key) == "title")
    }

    fn title(&mut self, key: &'a str, title: &'a str) {
        const HELP: &str =
            "A title is one word of letters, digits and `_`, and does not start with a digit.";
        if let Some(first) = self.first_title() {
            let finding = self.finding(
                Code::SeveralTitles,
                "This node has more than one title",
                title,
                "this is the second",
            );
            let finding = finding.also(self.at(first.value), "this is the first");
            return self.report(
                finding.help(
                    "Remove one. If these are two nodes, each needs its own `---` and `===`.",
                ),
            );
        }
        // A bad title is still kept, so that jumps to it are not reported as well.
        self.node.title = Some(self.span(title)).filter(|_| !title.is_empty());
        if title.is_empty() {
            self.report(
                self.finding(Code::Syntax, "This title is empty", key, "a name should follow")
                    .help(HELP),
            );
        } else if leading_identifier(title) != Some(title) {
            let code = if title.contains(BLANKS) { Code::Syntax } else { Code::InvalidNodeName };
            let message = format!("`{title}` cannot be a title");
            self.report(
                Finding::new(code, message, self.at(self.span(title)), "this is not a valid name")
                    .help(HELP),
            );
        }
    }

    fn when(&mut self, value: &'a str) {
        const EXAMPLE: &str = "when: $lamp_lit";
        let condition = if let Some(rest) = strip_word(value, "once") {
            self.once(value, rest, Closer::LineEnd).0
        } else {
            let always = strip_word(value, "always");
            let code = self.lex(value, always.unwrap_or(value), Closer::LineEnd);
            let test = match always {
                Some(_) => self.run(|it| &it.nothing, &code, "when: always").and(None),
                None => self.expression(&code, EXAMPLE),
            };
            Condition { once: false, test, span: code.span }
        };
        self.node.when.push(condition);
    }

    fn begin_body(&mut self) {
        if self.first_title().is_none() {
            let is_title =
                |header: &&Header| self.script.slice(header.key).eq_ignore_ascii_case("title");
            let help = match self.node.headers.iter().find(is_title) {
                Some(_) => "Write `title` in lower case.",
                None => "Add a header such as `title: Start` above the `---`.",
            };
            let finding = Finding::new(
                Code::MissingTitle,
                "This node has no title",
                self.at(self.node.start),
                "the node starts here",
            );
            self.report(finding.help(help));
        }
        self.place = Place::Body;
        self.node.body.start = self.script.statements.len() as u32;
        self.node.lines.start = self.script.lines.len() as u32;
    }

    /// `rest` is what follows the `===`.
    pub(super) fn end_node(&mut self, end: Span, rest: &'a str) {
        self.close_all_blocks(end);
        self.node.body = Run::since(self.node.body.start as usize, &self.script.statements);
        self.node.lines = Run::since(self.node.lines.start as usize, &self.script.lines);
        self.script.nodes.push(mem::take(&mut self.node));
        self.place = Place::BetweenNodes;
        self.outer_line(rest.trim_start_matches('='));
    }

    pub(super) fn end_of_file(&mut self) {
        let text = self.script.text;
        let last = text.trim_end();
        let last_line = &last[last.rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        match self.place {
            Place::Body => {
                let finding = self.finding(
                    Code::MissingDelimiter,
                    "The file ends in the middle of a node",
                    last_line,
                    "nothing comes after this",
                );
                let finding = finding.also(self.at(self.node.start), "the node starts here");
                self.report(finding.help("Add a line with `===` to end the node."));
                self.end_node(self.span(last_line), &text[text.len()..]);
            }
            Place::Headers { .. } => self.report_missing_body(),
            Place::BetweenNodes if self.script.nodes.is_empty() => {
                let finding = self.finding(
                    Code::Syntax,
                    "This script has no nodes",
                    last_line,
                    "the file ends here",
                );
                self.report(finding.help("A node is `title: Start`, then `---`, its lines, and `===`, each on a line of its own."));
            }
            Place::BetweenNodes | Place::Stray => {}
        }
    }
}

fn split_header(content: &str) -> Option<(&str, &str)> {
    let key = leading_identifier(content)?;
    Some((key, skip_blanks(&content[key.len()..]).strip_prefix(':')?))
}
