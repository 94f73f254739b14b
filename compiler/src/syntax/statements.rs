//! The statements of a node's body.

use super::code::{Closer, strip_word};
use super::lexer::{BLANKS, Keyword, leading_identifier, skip_blanks};
use super::parser::Parser;
use super::tree::{Arrow, Condition, Run, StatementKind, Target, TermKind};
use crate::report::{Code, Finding};
use crate::source::Span;

impl<'a> Parser<'a, '_> {
    pub(super) fn body_line(&mut self, line: &'a str) {
        let content = skip_blanks(line);
        self.indent(&line[..line.len() - content.len()], content);
        self.statements(content);
    }

    /// Reads the rest of a line, in which more can follow each `>>`.
    pub(super) fn statements(&mut self, mut rest: &'a str) {
        let mut follows_command = false;
        loop {
            rest = skip_blanks(rest);
            match rest.as_bytes() {
                [] | [b'/', b'/', ..] => return,
                [b'=', b'=', b'=', ..] => return self.end_node(self.span(&rest[..3]), &rest[3..]),
                [b'-', b'>', ..] => return self.item(Arrow::Option, rest),
                [b'=', b'>', ..] => return self.item(Arrow::LineGroup, rest),
                [b'#', ..] => return self.stray_tag(rest),
                [b'<', b'<', ..] => (rest, follows_command) = self.chevrons(rest),
                _ => {
                    let line = self.text_line(rest);
                    let span = self.script.lines[line as usize].text;
                    if follows_command {
                        self.text_after_command(span);
                    }
                    return self.push_statement(StatementKind::Line(line), span);
                }
            }
        }
    }

    fn item(&mut self, arrow: Arrow, source: &'a str) {
        let (arrow_text, text) = (&source[..2], skip_blanks(&source[2..]));
        let not_text = ["//", "<<", "#", "->", "=>", "==="];
        let line = if text.is_empty() || not_text.iter().any(|it| text.starts_with(it)) {
            let finding = self.finding(
                Code::Syntax,
                "This arrow has no text after it",
                arrow_text,
                "a line should follow",
            );
            self.report(finding.help("Write the text first, as in `-> Knock. <<if $brave>>`. Commands go on indented lines below."));
            self.text_line(&text[..0])
        } else {
            self.text_line(text)
        };
        self.push_item(
            arrow,
            line,
            self.span(arrow_text).to(self.script.lines[line as usize].text),
        );
    }

    fn stray_tag(&mut self, tag: &str) {
        let finding = self.finding(
            Code::Syntax,
            "Only a line or an option can have a tag",
            tag.trim_end(),
            "this has no text before it",
        );
        self.report(
            finding.help("A comment starts with `//`. To start a line with `#`, write `\\#`."),
        );
    }

    fn text_after_command(&mut self, span: Span) {
        let finding = if self.script.slice(span).bytes().all(|byte| byte == b'>') {
            Finding::new(
                Code::ExtraChevron,
                "This command ends with too many `>`",
                self.at(span),
                "this will be shown as a line",
            )
            .help("End a command with exactly `>>`.")
        } else {
            Finding::new(
                Code::TextAfterCommand,
                "There is text after this command",
                self.at(span),
                "this will be shown as a line",
            )
            .help("Move it to a line of its own, or start it with `//` if it is a comment.")
        };
        self.report(finding);
    }

    /// Reads the `<<...>>` that `opened` starts with. Returns what follows it, and whether it was a
    /// command for the game.
    fn chevrons(&mut self, opened: &'a str) -> (&'a str, bool) {
        let inner = skip_blanks(&opened[2..]);
        if let Some((keyword, rest)) = Keyword::split(inner) {
            if Keyword::ends_before(rest) {
                return (self.keyword_statement(keyword, opened, rest), false);
            }
            let word = &inner[..inner.len() - rest.len()];
            let help = format!("Put a space after `{word}`.");
            match keyword {
                Keyword::If | Keyword::ElseIf if rest.starts_with(['(', '$', '!']) => {
                    let finding = self.finding(
                        Code::Syntax,
                        "This keyword runs into its condition",
                        word,
                        "a space should follow",
                    );
                    self.report(finding.help(help));
                    return (self.keyword_statement(keyword, opened, rest), false);
                }
                Keyword::Set | Keyword::Declare | Keyword::Jump | Keyword::Detour
                    if rest.starts_with(['$', '{']) =>
                {
                    let finding = self.finding(
                        Code::KeywordAsCommand,
                        "This will go to the game as a command",
                        word,
                        "without a space after it, this is not a keyword",
                    );
                    self.report(finding.help(help));
                }
                _ => {}
            }
        }
        (self.command(opened, inner), true)
    }

    fn command(&mut self, opened: &'a str, inner: &'a str) -> &'a str {
        let values = self.script.values.len();
        let mut rest = inner;
        while !rest.starts_with(">>") {
            rest = match rest.as_bytes().first() {
                Some(b'{') => self.inline_value(rest),
                Some(_) => {
                    &rest[memchr::memchr2(b'{', b'>', &rest.as_bytes()[1..])
                        .map_or(rest.len(), |at| at + 1)..]
                }
                None => {
                    // A value without its `}` has swallowed the `>>`, and has been reported.
                    if self.script.values[values..].iter().all(|value| value.expression.is_some()) {
                        self.report(self.unclosed(self.span(opened.trim_end()), Closer::Command));
                    }
                    return rest;
                }
            };
        }
        let (text, after) = (&inner[..inner.len() - rest.len()], &rest[2..]);
        let whole = &opened[..opened.len() - after.len()];
        if text.is_empty() {
            let finding = self.finding(
                Code::Syntax,
                "This command is empty",
                whole,
                "there is nothing in here",
            );
            self.report(finding.help("Write a command, as in `<<wait 1>>`, or remove it."));
        } else if text.starts_with('<') {
            let finding = self.finding(
                Code::ExtraChevron,
                "This command starts with too many `<`",
                &text[..1],
                "this will be part of its name",
            );
            self.report(finding.help("Start a command with exactly `<<`."));
        }
        let kind = match text.trim_end_matches(BLANKS) {
            "stop" => StatementKind::Stop,
            _ => StatementKind::Command {
                text: self.span(text),
                values: Run::since(values, &self.script.values),
            },
        };
        self.push_statement(kind, self.span(whole));
        after
    }

    /// `inner` is what follows the keyword. Returns what follows the statement.
    fn keyword_statement(&mut self, keyword: Keyword, opened: &'a str, inner: &'a str) -> &'a str {
        if keyword == Keyword::Once {
            let (condition, rest) = self.once(opened, inner, Closer::Command);
            self.open_block(keyword, condition);
            return rest;
        }
        if let Some(test) =
            strip_word(skip_blanks(inner), "if").filter(|_| keyword == Keyword::Else)
        {
            let words = &opened[..opened.len() - test.len()];
            let finding = self.finding(
                Code::Syntax,
                "`else if` is one word in Yarn",
                words,
                "this has a space in it",
            );
            self.report(finding.help("Write `<<elseif ...>>`."));
            return self.keyword_statement(Keyword::ElseIf, opened, test);
        }

        let code = self.lex(opened, inner, Closer::Command);
        let span = code.span;
        let mut statement = None;
        match keyword {
            Keyword::If | Keyword::ElseIf => {
                let condition = Condition {
                    once: false,
                    test: self.expression(&code, "<<if $coins > 2>>"),
                    span,
                };
                if keyword == Keyword::If {
                    self.open_block(keyword, condition)
                } else {
                    self.next_branch(keyword, condition)
                }
            }
            Keyword::Else => {
                self.run(|it| &it.nothing, &code, "<<else>>");
                self.next_branch(keyword, Condition { span, ..Condition::default() });
            }
            Keyword::EndIf | Keyword::EndOnce => {
                self.run(
                    |it| &it.nothing,
                    &code,
                    if keyword == Keyword::EndIf { "<<endif>>" } else { "<<endonce>>" },
                );
                self.end_block(keyword, span);
            }
            Keyword::Set => statement = self.run(|it| &it.set, &code, "<<set $coins to 5>>"),
            Keyword::Return => {
                statement =
                    self.run(|it| &it.nothing, &code, "<<return>>").and(Some(StatementKind::Return))
            }
            Keyword::Call => {
                statement =
                    self.expression(&code, "<<call ring_bell(2)>>").map(StatementKind::Call);
                if statement.is_some()
                    && !matches!(self.terms.last().map(|it| it.kind), Some(TermKind::Call { .. }))
                {
                    let finding = Finding::new(
                        Code::Syntax,
                        "`call` needs a function",
                        self.at(span),
                        "this does not call one",
                    );
                    self.report(finding.help("Write it like `<<call ring_bell(2)>>`."));
                }
            }
            Keyword::Jump | Keyword::Detour => {
                let make = if keyword == Keyword::Jump {
                    StatementKind::Jump
                } else {
                    StatementKind::Detour
                };
                let written = opened[opened.len() - inner.len()..opened.len() - code.rest.len()]
                    .strip_suffix(">>");
                statement = match written.map(|it| it.trim_matches(BLANKS)) {
                    Some(name) if !name.starts_with('{') => {
                        self.node_name(name, span).map(Target::Named)
                    }
                    _ => self
                        .run(|it| &it.braced, &code, "<<jump {$destination}>>")
                        .map(Target::Computed),
                }
                .map(make);
            }
            Keyword::Declare => {
                let declaration = self.run(|it| &it.declare, &code, "<<declare $coins = 0>>");
                self.script.declarations.extend(declaration);
                statement = Some(StatementKind::Definition);
            }
            Keyword::Enum => {
                let name = self.run(|it| &it.name, &code, "<<enum Tide>>");
                self.open_enum(name, span);
            }
            Keyword::Case => {
                let case = self.run(|it| &it.case, &code, "<<case Low>>");
                self.push_case(case, span);
            }
            Keyword::EndEnum => {
                self.run(|it| &it.nothing, &code, "<<endenum>>");
                self.end_enum(span);
            }
            Keyword::Local | Keyword::Once => {
                let finding = Finding::new(
                    Code::Syntax,
                    "Yarn has no local variables",
                    self.at(span),
                    "`local` is a reserved word",
                );
                self.report(finding.help("Use `<<declare>>`."));
            }
        }
        if let Some(kind) = statement {
            self.push_statement(kind, span);
        }
        code.rest
    }

    fn node_name(&mut self, name: &'a str, statement: Span) -> Option<Span> {
        if leading_identifier(name) == Some(name) {
            return Some(self.span(name));
        }
        let help = match name {
            _ if name.starts_with('$') => {
                format!("To go to the node that a variable names, write `{{{name}}}`.")
            }
            _ if name.contains('.') => {
                format!("To go to one member of a node group, write `{{\"{name}\"}}`.")
            }
            _ => "Write a node's title, which is one word, as in `<<jump Cellar>>`.".to_owned(),
        };
        let span = if name.is_empty() { statement } else { self.span(name) };
        let finding = Finding::new(
            Code::Syntax,
            "This does not name a node",
            self.at(span),
            "a title should be here",
        );
        self.report(finding.help(help));
        None
    }
}
