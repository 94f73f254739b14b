//! The syntax tree. It is a few flat lists, so that a plain line allocates nothing and no depth of
//! nesting needs recursion to check or drop.

use std::ops::Range;

use crate::source::{FileId, Location, Span};

/// Neighbouring items in one of a [`Script`]'s lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    /// From `start` to the end of `list`.
    pub fn since<T>(start: usize, list: &[T]) -> Self {
        Self { start: start as u32, end: list.len() as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn of<T>(self, list: &[T]) -> &[T] {
        &list[self.range()]
    }
}

pub(crate) struct Script<'a> {
    pub file: FileId,
    pub text: &'a str,
    pub file_tags: Vec<Span>,
    pub nodes: Vec<Node>,
    pub statements: Vec<Statement>,
    pub lines: Vec<Line>,
    pub tags: Vec<Span>,
    pub values: Vec<InlineValue>,
    pub terms: Vec<Term>,
    pub declarations: Vec<Declaration>,
    pub enums: Vec<Enum>,
    /// Variables in code that could not be read, about which nothing more should be said.
    pub unread_variables: Vec<Span>,
}

impl<'a> Script<'a> {
    pub fn new(file: FileId, text: &'a str) -> Self {
        Self {
            file,
            text,
            file_tags: Vec::new(),
            nodes: Vec::new(),
            statements: Vec::new(),
            lines: Vec::new(),
            tags: Vec::new(),
            values: Vec::new(),
            terms: Vec::new(),
            declarations: Vec::new(),
            enums: Vec::new(),
            unread_variables: Vec::new(),
        }
    }

    pub fn slice(&self, span: Span) -> &'a str {
        span.of(self.text)
    }

    pub fn at(&self, span: Span) -> Location {
        self.file.at(span)
    }

    /// The statements directly in `block`, each with the block of those inside it.
    pub fn children(&self, block: Run) -> impl Iterator<Item = (&Statement, Run)> + Clone {
        let mut next = block.start;
        std::iter::from_fn(move || {
            let statement = self.statements.get(next as usize).filter(|_| next < block.end)?;
            let inner = Run { start: next + 1, end: statement.end };
            next = statement.end;
            Some((statement, inner))
        })
    }

    /// The index of the first line, option or line-group item anywhere in `block`.
    pub fn first_line(&self, block: Run) -> Option<u32> {
        block.of(&self.statements).iter().find_map(|statement| statement.kind.line())
    }

    pub fn tags_of(&self, line: &Line) -> impl Iterator<Item = &'a str> + Clone {
        line.tags.of(&self.tags).iter().map(|&tag| self.slice(tag))
    }

    /// The term that gives an expression its value.
    pub fn root(&self, expression: Expression) -> &Term {
        &self.terms[expression.end as usize - 1]
    }
}

#[derive(Default)]
pub(crate) struct Node {
    /// The first header's line.
    pub start: Span,
    /// `None` if it is missing or invalid, which has been reported.
    pub title: Option<Span>,
    /// All but `when`.
    pub headers: Vec<Header>,
    pub when: Vec<Condition>,
    pub body: Run,
    pub lines: Run,
    /// Whether part of it was dropped for a syntax error.
    pub is_broken: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub key: Span,
    /// Trimmed, and without any comment.
    pub value: Span,
}

#[derive(Clone, Copy)]
pub(crate) struct Statement {
    pub kind: StatementKind,
    pub span: Span,
    /// The index after the last statement inside this one.
    pub end: u32,
}

#[derive(Clone, Copy)]
pub(crate) enum StatementKind {
    Line(u32),
    /// Holds `Item`s.
    Group(Arrow),
    /// A line, holding its body.
    Item(u32),
    /// An `if` or `once` block. Holds `Branch`es.
    Branches,
    /// Holds its body. The condition of an `else` is empty.
    Branch(Condition),
    /// `variable` is a term. For `+=` and the like, `value` starts with that term.
    Set {
        variable: u32,
        value: Expression,
    },
    Call(Expression),
    Jump(Target),
    Detour(Target),
    Return,
    Stop,
    Command {
        text: Span,
        values: Run,
    },
    /// A `declare` or an `enum`, which does nothing when it is reached.
    Definition,
}

impl StatementKind {
    pub fn line(self) -> Option<u32> {
        if let Self::Line(line) | Self::Item(line) = self { Some(line) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Arrow {
    /// `->`
    Option,
    /// `=>`
    LineGroup,
}

#[derive(Clone, Copy)]
pub(crate) enum Target {
    Named(Span),
    Computed(Expression),
}

/// With neither part, it always holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Condition {
    pub once: bool,
    pub test: Option<Expression>,
    pub span: Span,
}

impl Condition {
    pub fn is_empty(&self) -> bool {
        !self.once && self.test.is_none()
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Line {
    /// Trimmed, with its escapes and `{values}` as they were written.
    pub text: Span,
    pub has_escapes: bool,
    pub values: Run,
    pub condition: Condition,
    pub tags: Run,
    /// Where the text, condition or last tag ends, whichever is last.
    pub end: u32,
    /// What follows `//`, trimmed. Empty if there is no comment.
    pub comment: Span,
    /// Whether options come straight after it, which gives it the `lastline` tag.
    pub is_last: bool,
}

/// A `{value}` in a line or command.
#[derive(Clone, Copy)]
pub(crate) struct InlineValue {
    /// With its braces.
    pub span: Span,
    /// `None` if it could not be read.
    pub expression: Option<Expression>,
}

/// Terms in postfix order.
pub(crate) type Expression = Run;

#[derive(Clone, Copy)]
pub(crate) struct Term {
    pub kind: TermKind,
    /// Of the term and all its operands.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TermKind {
    Number,
    String,
    Bool(bool),
    Variable,
    /// `Type.Case` or `.Case`.
    Case,
    Call {
        name_end: u32,
        arguments: u32,
    },
    Parentheses,
    Negate,
    Not,
    Binary(Operator),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Multiply,
    Divide,
    Modulo,
    Add,
    Subtract,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}

impl Operator {
    pub fn is_logical(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Declaration {
    pub name: Span,
    pub value: Expression,
    /// The name after `as`.
    pub type_name: Option<Span>,
}

pub(crate) struct Enum {
    pub name: Span,
    pub cases: Vec<Case>,
}

#[derive(Clone, Copy)]
pub(crate) struct Case {
    pub name: Span,
    pub raw_value: Option<Expression>,
}
