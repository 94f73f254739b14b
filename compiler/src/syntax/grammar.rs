//! The grammar of expressions, and of the statements that are made of them.
//!
//! Terms are pushed onto the parser's state as they are recognised, which is postfix order. No
//! rule backtracks over a finished term.

use std::ops::Range;

use chumsky::error::{Error, LabelError};
use chumsky::extra::{Full, SimpleState};
use chumsky::input::{MapExtra, MappedInput};
use chumsky::pratt::{infix, left, prefix};
use chumsky::prelude::*;
use chumsky::util::MaybeRef;
use chumsky::{Boxed, DefaultExpected};

use super::lexer::Token;
use super::tree::{Case, Declaration, Expression, Operator, Run, StatementKind, Term, TermKind};
use crate::source::Span;

pub(super) type Tokens<'t> = MappedInput<'t, Token, Span, &'t [(Token, Span)]>;
pub(super) type Terms = SimpleState<Vec<Term>>;
type Extra = Full<Mismatch, Terms, ()>;
pub(super) type Rule<'t, Output> = Boxed<'t, 't, Tokens<'t>, Output, Extra>;

/// Each rule is for what follows the keyword.
pub(super) struct Grammar<'t> {
    pub expression: Rule<'t, Expression>,
    pub braced: Rule<'t, Expression>,
    pub set: Rule<'t, StatementKind>,
    pub declare: Rule<'t, Declaration>,
    pub case: Rule<'t, Case>,
    pub name: Rule<'t, Span>,
    pub nothing: Rule<'t, ()>,
}

impl<'t> Grammar<'t> {
    pub fn new() -> Self {
        let operand = operand();
        let expression = operand.clone().map_with(|it, extra| it.finish(extra)).boxed();
        let assigned = just(Token::Assign).ignore_then(expression.clone());
        let name = just(Token::Name).to_span();

        let compound = select! {
            Token::AddAssign => Operator::Add,
            Token::SubtractAssign => Operator::Subtract,
            Token::MultiplyAssign => Operator::Multiply,
            Token::DivideAssign => Operator::Divide,
            Token::ModuloAssign => Operator::Modulo,
        };
        let set = just(Token::Variable)
            .map_with(|_, extra| leaf(TermKind::Variable, extra))
            .then(just(Token::Assign).to(None).or(compound.map(Some)))
            .then(operand)
            .map_with(|((variable, operator), value), extra| {
                let value = operator.map_or(value, |it| binary(variable, it, value, extra));
                StatementKind::Set { variable: variable.first, value: value.finish(extra) }
            });

        let declare = just(Token::Variable)
            .to_span()
            .then(assigned.clone())
            .then(just(Token::As).ignore_then(name).or_not())
            .map(|((name, value), type_name)| Declaration { name, value, type_name });

        let case = name.then(assigned.or_not()).map(|(name, raw_value)| Case { name, raw_value });

        Self {
            braced: expression
                .clone()
                .delimited_by(just(Token::OpenBrace), just(Token::CloseBrace))
                .boxed(),
            expression,
            set: set.boxed(),
            declare: declare.boxed(),
            case: case.boxed(),
            name: name.boxed(),
            nothing: empty().boxed(),
        }
    }
}

/// An expression whose terms are the last ones in the state.
#[derive(Clone, Copy)]
struct Operand {
    first: u32,
    span: Span,
}

type Context<'t, 'b> = MapExtra<'t, 'b, Tokens<'t>, Extra>;

impl Operand {
    fn finish(self, extra: &mut Context<'_, '_>) -> Expression {
        Run::since(self.first as usize, extra.state())
    }
}

fn push(kind: TermKind, first: Option<u32>, span: Span, extra: &mut Context<'_, '_>) -> Operand {
    let terms = extra.state();
    let first = first.unwrap_or(terms.len() as u32);
    terms.push(Term { kind, span });
    Operand { first, span }
}

fn leaf(kind: TermKind, extra: &mut Context<'_, '_>) -> Operand {
    push(kind, None, extra.span(), extra)
}

fn unary(kind: TermKind, operand: Operand, extra: &mut Context<'_, '_>) -> Operand {
    push(kind, Some(operand.first), extra.span(), extra)
}

fn binary(
    left: Operand,
    operator: Operator,
    right: Operand,
    extra: &mut Context<'_, '_>,
) -> Operand {
    push(TermKind::Binary(operator), Some(left.first), left.span.to(right.span), extra)
}

fn operand<'t>() -> Rule<'t, Operand> {
    recursive(|operand| {
        let simple = select! {
            Token::Variable => TermKind::Variable,
            Token::Number => TermKind::Number,
            Token::String => TermKind::String,
            Token::True => TermKind::Bool(true),
            Token::False => TermKind::Bool(false),
        };
        let (open, close) = (just(Token::OpenParenthesis), just(Token::CloseParenthesis));
        let arguments = operand.clone().separated_by(just(Token::Comma)).collect::<Vec<Operand>>();
        let call = just(Token::Name).to_span().then(arguments.delimited_by(open, close)).map_with(
            |(name, arguments): (Span, _), extra| {
                let kind = TermKind::Call { name_end: name.end, arguments: arguments.len() as u32 };
                push(kind, arguments.first().map(|it| it.first), extra.span(), extra)
            },
        );
        let case = just(Token::Name).or_not().then(just(Token::Dot)).then(just(Token::Name));
        let atom = choice((
            simple.map_with(leaf),
            operand
                .delimited_by(open, close)
                .map_with(|it, extra| unary(TermKind::Parentheses, it, extra)),
            call,
            case.map_with(|_, extra| leaf(TermKind::Case, extra)),
        ));

        let sign = select! { Token::Minus => TermKind::Negate, Token::Not => TermKind::Not };
        let level = |power: u16| {
            let operator =
                any().filter_map(move |token| binary_operator(token).filter(|it| it.0 == power));
            infix(left(power), operator.map(|it| it.1), binary)
        };
        atom.boxed().pratt((
            prefix(6, sign, unary),
            level(5),
            level(4),
            level(3),
            level(2),
            level(1),
        ))
    })
    .boxed()
}

/// The binding power and the operator. `and`, `or` and `xor` share one level.
fn binary_operator(token: Token) -> Option<(u16, Operator)> {
    Some(match token {
        Token::Star => (5, Operator::Multiply),
        Token::Slash => (5, Operator::Divide),
        Token::Percent => (5, Operator::Modulo),
        Token::Plus => (4, Operator::Add),
        Token::Minus => (4, Operator::Subtract),
        Token::Less => (3, Operator::Less),
        Token::LessOrEqual => (3, Operator::LessOrEqual),
        Token::Greater => (3, Operator::Greater),
        Token::GreaterOrEqual => (3, Operator::GreaterOrEqual),
        Token::Equal => (2, Operator::Equal),
        Token::NotEqual => (2, Operator::NotEqual),
        Token::And => (1, Operator::And),
        Token::Or => (1, Operator::Or),
        Token::Xor => (1, Operator::Xor),
        _ => return None,
    })
}

/// Where parsing got stuck. It is as cheap as an error can be, since alternatives fail all the
/// time on good code, yet says enough that nothing has to be parsed twice.
#[derive(Clone, Copy)]
pub(super) struct Mismatch {
    /// `None` at the end of the code.
    pub found: Option<Token>,
    pub span: Span,
    /// A bit for each token.
    expected: u64,
}

impl Mismatch {
    pub fn expects(&self, token: Token) -> bool {
        self.expected & 1 << token as u8 != 0
    }
}

impl<'t> Error<'t, Tokens<'t>> for Mismatch {
    fn merge(self, other: Self) -> Self {
        Self { expected: self.expected | other.expected, ..self }
    }
}

impl<'t> LabelError<'t, Tokens<'t>, DefaultExpected<'t, Token>> for Mismatch {
    fn expected_found<E>(expected: E, found: Option<MaybeRef<'t, Token>>, span: Span) -> Self
    where
        E: IntoIterator<Item = DefaultExpected<'t, Token>>,
    {
        let bit = |expected| match expected {
            DefaultExpected::Token(token) => 1 << *token as u8,
            _ => 0,
        };
        let expected = expected.into_iter().map(bit).fold(0, |all, bit| all | bit);
        Self { found: found.map(|token| *token), span, expected }
    }
}

impl chumsky::span::Span for Span {
    type Context = ();
    type Offset = u32;

    fn new((): (), Range { start, end }: Range<u32>) -> Self {
        Self { start, end }
    }

    fn context(&self) {}

    fn start(&self) -> u32 {
        self.start
    }

    fn end(&self) -> u32 {
        self.end
    }
}
