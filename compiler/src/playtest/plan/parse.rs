//! The syntax of a test plan.

use std::str::FromStr;

use logos::{Lexer, Logos};
use yarnspool_runtime::{Saliency, Value};

use super::{Expected, Step, StepKind};
use crate::report::{Code, Finding};
use crate::source::{FileId, Span};

pub(super) const SALIENCY_NAMES: [(&str, Saliency); 4] = [
    ("first", Saliency::First),
    ("best", Saliency::Best),
    ("best_least_recently_seen", Saliency::BestLeastRecent),
    ("random_best_least_recently_seen", Saliency::RandomBestLeastRecent),
];

#[derive(Logos, Clone, Copy, PartialEq)]
#[logos(skip r"\s+")]
#[logos(skip(r"#[^\r\n]*", allow_greedy = true))]
enum Token {
    #[token("---")]
    Separator,
    #[regex(r"[\p{L}_][\p{L}\p{N}_.]*")]
    Word,
    #[regex(r"\$[^\s=]+")]
    Variable,
    #[regex(r"-?[0-9]+(\.[0-9]+)?")]
    Number,
    /// A backtick inside is written twice.
    #[regex("(`[^`]*`)+")]
    Text,
    #[token(":")]
    Colon,
    #[token("=")]
    Equals,
    #[token("*")]
    Any,
    #[token("[disabled]")]
    Disabled,
}

pub(super) fn steps(file: FileId, text: &str) -> Result<Vec<Step>, Finding> {
    let mut parser = Parser { file, lexer: Token::lexer(text) };
    let mut steps = Vec::new();
    while let Some(token) = parser.lexer.next() {
        let start = parser.lexer.span().start;
        let kind = if token == Ok(Token::Separator) { StepKind::Restart } else { parser.step()? };
        steps.push(Step { kind, span: Span::new(start..parser.lexer.span().end) });
    }
    if steps.is_empty() { Err(parser.mistake("a step")) } else { Ok(steps) }
}

fn unquoted(text: &str) -> String {
    text[1..text.len() - 1].replace("``", "`")
}

struct Parser<'a> {
    file: FileId,
    lexer: Lexer<'a, Token>,
}

impl<'a> Parser<'a> {
    fn step(&mut self) -> Result<StepKind, Finding> {
        let keyword = self.lexer.slice();
        if keyword == "stop" {
            return Ok(StepKind::Stop);
        }
        let unknown = self.mistake(
            "a step: `line`, `option`, `select`, `command`, `stop`, `set`, `node` or `saliency`",
        );
        if !self.eat(Token::Colon) {
            return Err(unknown);
        }
        Ok(match keyword {
            "line" => StepKind::Line(Expected { text: self.text_or_any()?, tags: self.tags() }),
            "option" => {
                let (text, mut tags) = (self.text_or_any()?, self.tags());
                let is_available = !self.eat(Token::Disabled);
                tags.extend(if is_available { Vec::new() } else { self.tags() });
                StepKind::Option { expected: Expected { text, tags }, is_available }
            }
            "select" | "force" => StepKind::Select {
                number: self.whole("an option's number")?,
                is_forced: keyword == "force",
            },
            "seed" => StepKind::Seed(self.whole("a whole number")?),
            "locale" => StepKind::Locale(
                self.text()?.parse().map_err(|_| self.mistake("a locale, such as `pt-BR`"))?,
            ),
            "command" => StepKind::Command(self.text()?),
            "set" => {
                let name = self.expect(Token::Variable, "a variable")?;
                self.expect(Token::Equals, "`=`")?;
                StepKind::Set(name.to_owned(), self.value()?)
            }
            "node" if self.eat(Token::Text) => StepKind::Node(unquoted(self.lexer.slice())),
            "node" => StepKind::Node(self.expect(Token::Word, "a node's title")?.to_owned()),
            "saliency" => StepKind::Saliency(self.saliency()?),
            _ => return Err(unknown),
        })
    }

    fn text_or_any(&mut self) -> Result<Option<String>, Finding> {
        if self.eat(Token::Any) { Ok(None) } else { self.text().map(Some) }
    }

    fn text(&mut self) -> Result<String, Finding> {
        self.expect(Token::Text, "text in backticks").map(unquoted)
    }

    fn whole<T: FromStr>(&mut self, wanted: &str) -> Result<T, Finding> {
        self.expect(Token::Number, wanted)?.parse().map_err(|_| self.mistake(wanted))
    }

    /// The hashtags in the comment that follows on this line.
    fn tags(&self) -> Vec<String> {
        let words = self.lexer.remainder().trim_start_matches([' ', '\t']);
        let comment = words.starts_with('#').then(|| words.split(['\r', '\n']).next()).flatten();
        let tags =
            comment.unwrap_or_default().split_whitespace().map_while(|word| word.strip_prefix('#'));
        tags.take_while(|tag| !tag.is_empty()).map(Into::into).collect()
    }

    fn value(&mut self) -> Result<Value, Finding> {
        let value = match (self.lexer.next(), self.lexer.slice()) {
            (Some(Ok(Token::Number)), digits) => digits.parse().ok().map(Value::Number),
            (Some(Ok(Token::Word)), word) => word.parse().ok().map(Value::Bool),
            (Some(Ok(Token::Text)), text) => Some(unquoted(text).into()),
            _ => None,
        };
        value.ok_or_else(|| self.mistake("a number, `true`, `false`, or text in backticks"))
    }

    fn saliency(&mut self) -> Result<Saliency, Finding> {
        const WANTED: &str = "`first`, `best` or `best_least_recently_seen`";
        let word = self.expect(Token::Word, WANTED)?;
        let found = SALIENCY_NAMES.iter().find(|(name, _)| *name == word);
        found.map(|&(_, saliency)| saliency).ok_or_else(|| self.mistake(WANTED))
    }

    fn eat(&mut self, token: Token) -> bool {
        let mut ahead = self.lexer.clone();
        let is_next = ahead.next() == Some(Ok(token));
        if is_next {
            self.lexer = ahead;
        }
        is_next
    }

    fn expect(&mut self, token: Token, wanted: &str) -> Result<&'a str, Finding> {
        if self.lexer.next() == Some(Ok(token)) {
            Ok(self.lexer.slice())
        } else {
            Err(self.mistake(wanted))
        }
    }

    fn mistake(&self, wanted: &str) -> Finding {
        let at = self.file.at(Span::new(self.lexer.span()));
        Finding::new(
            Code::InvalidTestPlan,
            "This test plan cannot be read",
            at,
            format!("this should be {wanted}"),
        )
    }
}
