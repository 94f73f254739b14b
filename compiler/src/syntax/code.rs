//! Lexes a stretch of code, runs a rule of the grammar on it, and explains any mistake.

use chumsky::Parser as _;
use chumsky::input::Input;
use logos::Logos;
use yarnspool_runtime::limits;

use super::grammar::{Grammar, Mismatch, Rule};
use super::lexer::{Token, skip_blanks};
use super::parser::Parser;
use super::tree::{Condition, Expression};
use crate::report::{Code, Finding};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Closer {
    /// `>>`
    Command,
    /// `}`
    Brace,
    /// A comment or the end of the line, as in a header.
    LineEnd,
}

/// Code, lexed up to its closer.
pub(super) struct Lexed<'a, 't> {
    tokens: &'t [(Token, Span)],
    /// From the opener to the closer.
    pub span: Span,
    /// What follows on the line.
    pub rest: &'a str,
    is_closed: bool,
    closer: Closer,
    closer_span: Span,
}

impl<'a, 't> Parser<'a, 't> {
    /// `opened` is the line from the code's opener on, and `code` a tail of it.
    pub(super) fn lex(&mut self, opened: &'a str, code: &'a str, closer: Closer) -> Lexed<'a, 't> {
        let base = self.span(code).start as usize;
        let closing = match closer {
            Closer::Command => Token::CloseCommand,
            Closer::Brace => Token::CloseBrace,
            Closer::LineEnd => Token::Comment,
        };
        self.tokens.clear();
        let mut lexer = Token::lexer(code);
        let mut closed_at = None;
        while let Some(token) = lexer.next() {
            let mut token = token.unwrap_or(Token::Unknown);
            if token == Token::Unknown && lexer.slice().starts_with('"') {
                // A broken string has run to the end of the line, past the closer.
                let quote = lexer.span().start;
                self.tokens.push((token, Span::new(base + quote..base + quote + 1)));
                let closer_text = if closer == Closer::Brace { "}" } else { ">>" };
                closed_at = code[quote..]
                    .find(closer_text)
                    .map(|at| quote + at..quote + at + closer_text.len());
                break;
            }
            if token == closing {
                closed_at = Some(lexer.span());
                break;
            }
            if token == Token::Comment {
                token = Token::Unknown;
            }
            self.tokens
                .push((token, Span::new(base + lexer.span().start..base + lexer.span().end)));
        }
        let is_closed = closed_at.is_some() || closer == Closer::LineEnd;
        let end = closed_at.unwrap_or(code.trim_end().len()..code.trim_end().len());
        let closer_span = Span::new(base + end.start..base + end.end);
        Lexed {
            tokens: self.arena.alloc_slice_copy(&self.tokens),
            span: self.span(opened).to(closer_span),
            rest: &code[end.end..],
            is_closed,
            closer,
            closer_span,
        }
    }

    /// Gives `None` after reporting what is wrong. `example` shows the statement done right.
    pub(super) fn run<T>(
        &mut self,
        rule: for<'g> fn(&'g Grammar<'t>) -> &'g Rule<'t, T>,
        code: &Lexed<'a, 't>,
        example: &str,
    ) -> Option<T> {
        let terms = self.terms.len();
        let finding = if !code.is_closed {
            self.unclosed(code.span, code.closer)
        } else if let Some(span) = too_deep(code.tokens) {
            self.too_deep("Expressions", span)
        } else {
            let tokens = code.tokens.split_token_span(code.closer_span);
            match rule(&self.grammar).parse_with_state(tokens, &mut self.terms).into_result() {
                Ok(parsed) => return Some(parsed),
                Err(mismatches) => self.explain(mismatches[0], code, example),
            }
        };
        self.terms.truncate(terms);
        let variables = code.tokens.iter().filter(|(token, _)| *token == Token::Variable);
        self.script.unread_variables.extend(variables.map(|(_, span)| *span));
        self.report(finding);
        None
    }

    pub(super) fn expression(&mut self, code: &Lexed<'a, 't>, example: &str) -> Option<Expression> {
        self.run(|it| &it.expression, code, example)
    }

    /// Reads what follows `once`, which is nothing or `if` and an expression.
    pub(super) fn once(
        &mut self,
        opened: &'a str,
        after_once: &'a str,
        closer: Closer,
    ) -> (Condition, &'a str) {
        const EXAMPLE: &str = "once if $lamp_lit";
        let test = strip_word(skip_blanks(after_once), "if");
        let code = self.lex(opened, test.unwrap_or(after_once), closer);
        let example = if closer == Closer::Command {
            format!("<<{EXAMPLE}>>")
        } else {
            format!("when: {EXAMPLE}")
        };
        let test = match test {
            Some(_) => self.expression(&code, &example),
            None => self.run(|it| &it.nothing, &code, &example).and(None),
        };
        (Condition { once: true, test, span: code.span }, code.rest)
    }

    pub(super) fn unclosed(&self, span: Span, closer: Closer) -> Finding {
        let at = self.at(span);
        if closer == Closer::Brace {
            Finding::new(Code::Syntax, "This `{` is never closed", at, "a value starts here")
                .help("Add `}` after the value. To show the brace itself, write `\\{`.")
        } else {
            Finding::new(
                Code::UnclosedCommand,
                "This command is never closed",
                at,
                "there is no `>>` on this line",
            )
            .help("Add `>>`. A command cannot go on to the next line.")
        }
    }

    pub(super) fn too_deep(&self, what: &str, span: Span) -> Finding {
        let message =
            format!("{what} are nested more than {} deep, which is the limit", limits::NESTING);
        Finding::new(Code::PastLimit, message, self.at(span), "this is one too many")
            .help("Move some of the inner part to a node or a smart variable of its own.")
    }

    fn explain(&self, mismatch: Mismatch, code: &Lexed<'_, '_>, example: &str) -> Finding {
        let span = if mismatch.found.is_some() { mismatch.span } else { code.closer_span };
        let found = self.script.slice(span);
        let syntax = |message: String, span, label: &'static str| {
            Finding::new(Code::Syntax, message, self.at(span), label)
        };

        // The parser takes a bare word for the start of a call, and trips on what follows it.
        let before = code.tokens.iter().rev().find(|(_, it)| it.end <= span.start);
        if let Some(&(Token::Name, name)) =
            before.filter(|_| mismatch.expects(Token::OpenParenthesis))
        {
            let word = self.script.slice(name);
            let help = match word.to_lowercase().as_str() {
                lower @ ("true" | "false" | "not") => format!("Write it in lower case: `{lower}`."),
                _ => format!(
                    "A variable needs a `$`, as in `${word}`. Text needs quotes, as in `\"{word}\"`."
                ),
            };
            return syntax(format!("`{word}` is not a value"), name, "this is a bare word")
                .help(help);
        }
        match mismatch.found {
            Some(Token::Unknown) if found == "\"" => {
                return syntax("This text is not closed properly".into(), span, "it starts here")
                    .help("End it with `\"` on the same line. Inside it, `\\` can only come before `\"` or `\\`.");
            }
            Some(Token::Unknown) if found.contains(['“', '”', '\'', '‘', '’']) => {
                return syntax(
                    format!("`{found}` cannot start text"),
                    span,
                    "this is the wrong kind of quote",
                )
                .help("Put text in straight double quotes, as in `\"Rosa\"`.");
            }
            Some(Token::Null) => {
                return syntax(
                    "Yarn has no `null`".into(),
                    span,
                    "every variable always has a value",
                )
                .help("Use `0`, `\"\"` or `false`.");
            }
            Some(Token::Name) if mismatch.expects(Token::Variable) => {
                return syntax("A variable's name starts with `$`".into(), span, "this has none")
                    .help(format!("Write `${found}`."));
            }
            Some(Token::Assign)
                if !mismatch.expects(Token::OpenParenthesis) && before.is_some() =>
            {
                return syntax(
                    format!("`{found}` sets a variable, and cannot be used here"),
                    span,
                    "this does not compare",
                )
                .help("To compare two values, write `==` or `is`.");
            }
            _ => {}
        }
        let wanted = [
            (Token::OpenParenthesis, "a value"),
            (Token::CloseParenthesis, "`)`"),
            (Token::CloseBrace, "`}`"),
            (Token::Variable, "a variable"),
            (Token::Name, "a name"),
            (Token::Assign, "`=` and a value"),
        ];
        let finding = match wanted.into_iter().find(|(token, _)| mismatch.expects(*token)) {
            Some((_, wanted)) if mismatch.found.is_none() => {
                syntax(format!("This stops short of {wanted}"), span, "something is missing here")
            }
            Some((_, wanted)) => syntax(
                format!("There should be {wanted} here, not `{found}`"),
                span,
                "this does not fit",
            ),
            None => syntax(
                format!("`{found}` does not belong here"),
                span,
                "the code should have ended before this",
            ),
        };
        finding.help(format!("Write it like `{example}`."))
    }
}

/// What follows `word`, if `text` starts with that word and not a longer one.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(word)?;
    super::lexer::leading_identifier(text).is_some_and(|it| it == word).then_some(rest)
}

/// The token at which the parser's recursion would pass the limit.
fn too_deep(tokens: &[(Token, Span)]) -> Option<Span> {
    if tokens.len() <= limits::NESTING {
        return None;
    }
    let mut enclosing = Vec::new();
    let (mut base, mut depth, mut expects_operand) = (0, 0, true);
    for &(token, span) in tokens {
        match token {
            Token::OpenParenthesis => {
                enclosing.push(base);
                depth += 1;
                base = depth;
            }
            Token::Minus | Token::Not if expects_operand => depth += 1,
            Token::CloseParenthesis => {
                base = enclosing.pop().unwrap_or(0);
                depth = base;
            }
            Token::Name => {}
            _ => depth = base,
        }
        use Token::{CloseParenthesis, False, Name, Number, String, True, Variable};
        expects_operand =
            !matches!(token, Number | String | Variable | Name | True | False | CloseParenthesis);
        if depth > limits::NESTING {
            return Some(span);
        }
    }
    None
}
