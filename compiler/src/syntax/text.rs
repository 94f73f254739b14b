//! A line of text, with its values, condition and tags.

use logos::Logos;

use super::code::Closer;
use super::lexer::{Keyword, TextToken, TrailerToken, skip_blanks};
use super::parser::Parser;
use super::tree::{Condition, InlineValue, Line, Run};
use crate::report::{Code, Finding};
use crate::source::Span;

impl<'a> Parser<'a, '_> {
    /// Reads all of `source` as a line, and returns its index.
    pub(super) fn text_line(&mut self, source: &'a str) -> u32 {
        let (values, tags) = (self.script.values.len(), self.script.tags.len());
        let mut has_escapes = false;
        let mut lexer = TextToken::lexer(source.as_bytes());
        let end = loop {
            let Some(token) = lexer.next() else { break source.len() };
            let start = lexer.span().start;
            match token {
                Ok(TextToken::Plain) | Err(()) => {}
                Ok(TextToken::End) => break start,
                Ok(TextToken::Escape) => has_escapes = true,
                Ok(TextToken::BadEscape) => self.bad_escape(&source[start..]),
                Ok(TextToken::Value) => {
                    let rest = self.inline_value(&source[start..]);
                    lexer.bump(lexer.remainder().len() - rest.len());
                }
            }
        };
        let text = self.span(source[..end].trim());
        let (condition, comment) = self.trailer(&source[end..], true);
        let last_tag = self.script.tags[tags..].last().map_or(0, |tag| tag.end);
        self.script.lines.push(Line {
            text,
            has_escapes,
            values: Run::since(values, &self.script.values),
            condition,
            tags: Run::since(tags, &self.script.tags),
            end: text.end.max(condition.span.end).max(last_tag),
            comment,
            is_last: false,
        });
        self.script.lines.len() as u32 - 1
    }

    /// Reads the `{value}` that `opened` starts with, and returns what follows it.
    pub(super) fn inline_value(&mut self, opened: &'a str) -> &'a str {
        let code = self.lex(opened, &opened[1..], Closer::Brace);
        let expression = self.expression(&code, "{$coins}");
        self.script.values.push(InlineValue { span: code.span, expression });
        code.rest
    }

    fn bad_escape(&mut self, from_backslash: &str) {
        let escape = &from_backslash[..from_backslash.ceil_char_boundary(2)];
        let message = format!("`{escape}` is not an escape");
        let finding = Finding::new(
            Code::Syntax,
            message,
            self.at(self.span(escape)),
            "a backslash cannot come before this",
        );
        self.report(finding.help("To show a backslash, write two. The characters that can follow one are `\\ < > { } [ ] # / :`."));
    }

    /// Reads a condition, tags and a comment, each of which may be missing.
    pub(super) fn trailer(
        &mut self,
        source: &'a str,
        mut allows_condition: bool,
    ) -> (Condition, Span) {
        let mut condition = Condition::default();
        let mut lexer = TrailerToken::lexer(source.as_bytes());
        while let Some(token) = lexer.next() {
            let from_token = &source[lexer.span().start..];
            match token {
                Ok(TrailerToken::Tag) => {
                    let tag = skip_blanks(&from_token[1..lexer.span().len()]);
                    self.script.tags.push(self.span(tag));
                }
                Ok(TrailerToken::Comment) => return (condition, self.span(from_token[2..].trim())),
                Ok(TrailerToken::Condition) if allows_condition => {
                    let Some((parsed, rest)) = self.line_condition(from_token) else { break };
                    lexer.bump(lexer.remainder().len() - rest.len());
                    condition = parsed;
                }
                _ => {
                    self.misplaced_in_trailer(from_token.trim_end());
                    break;
                }
            }
            allows_condition = false;
        }
        (condition, Span::default())
    }

    fn line_condition(&mut self, opened: &'a str) -> Option<(Condition, &'a str)> {
        let keyword = Keyword::split(skip_blanks(&opened[2..]));
        match keyword.filter(|(_, rest)| Keyword::ends_before(rest)) {
            Some((Keyword::Once, rest)) => Some(self.once(opened, rest, Closer::Command)),
            Some((Keyword::If, rest)) => {
                let code = self.lex(opened, rest, Closer::Command);
                let test = self.expression(&code, "<<if $lamp_lit>>");
                Some((Condition { once: false, test, span: code.span }, code.rest))
            }
            other => {
                let command = opened.find(">>").map_or(opened, |end| &opened[..end + 2]);
                let finding = self.finding(
                    Code::CommandAfterText,
                    "A command cannot follow text on the same line",
                    command,
                    "only `<<if ...>>` or `<<once>>` can go here",
                );
                self.report(
                    finding.help("Move it to a line of its own. To show `<<`, write `\\<\\<`."),
                );
                // Taken as if it were on its own line, so that the block is not also reported.
                if let Some((keyword @ (Keyword::EndIf | Keyword::EndOnce), _)) = other {
                    self.end_block(keyword, self.span(command));
                }
                None
            }
        }
    }

    fn misplaced_in_trailer(&mut self, rest: &str) {
        let finding = if rest.starts_with("<<") {
            self.finding(Code::Syntax, "A line can have one condition, before its tags", rest, "this comes too late")
                .help("Write the text, then the condition, then the tags. Join two conditions with `and`.")
        } else if rest.starts_with('#') {
            self.finding(
                Code::Syntax,
                "This `#` starts a tag with no name",
                &rest[..1],
                "a name should follow",
            )
            .help("To show `#`, write `\\#`.")
        } else {
            self.finding(
                Code::Syntax,
                "Only tags and a comment can come after a line's tags or condition",
                rest,
                "this is neither",
            )
            .help("A tag is one word, without `$` or `<`. To show `#` in the text, write `\\#`.")
        };
        self.report(finding);
    }
}
