//! Nests statements: branches by their keywords, and the bodies of arrows by indentation.

mod branches;
mod enums;
mod indentation;

use yarnspool_runtime::limits;

use self::enums::OpenEnum;
use self::indentation::Indentation;
use super::lexer::Keyword;
use super::parser::Parser;
use super::tree::{Arrow, Statement, StatementKind};
use crate::source::Span;

/// A statement that is still taking others into it.
#[derive(Clone, Copy)]
enum Open {
    Group { statement: usize, arrow: Arrow },
    Body { item: usize },
    Branches { statement: usize, branch: usize, keyword: Keyword, has_else: bool },
}

#[derive(Default)]
pub(super) struct Blocks {
    open: Vec<Open>,
    /// How many of `open` are bodies and branches.
    depth: usize,
    is_too_deep: bool,
    indentation: Indentation,
    open_enum: Option<OpenEnum>,
    /// The statement before the next one in its block, if that is a plain line.
    previous_line: Option<u32>,
    /// Blocks that were cut off and reported, whose own ends are then no further mistake.
    abandoned: usize,
}

impl Parser<'_, '_> {
    /// Adds a statement to the innermost block, ending any group there.
    pub(super) fn push_statement(&mut self, kind: StatementKind, span: Span) {
        self.close_group();
        self.append(kind, span);
        self.blocks.previous_line = kind.line();
    }

    pub(super) fn push_item(&mut self, arrow: Arrow, line: u32, span: Span) {
        if !matches!(self.blocks.open.last(), Some(Open::Group { arrow: open, .. }) if *open == arrow)
        {
            if let Some(before) = self.blocks.previous_line.filter(|_| arrow == Arrow::Option) {
                self.script.lines[before as usize].is_last = true;
            }
            self.push_statement(StatementKind::Group(arrow), span);
            self.blocks
                .open
                .push(Open::Group { statement: self.script.statements.len() - 1, arrow });
        }
        let item = self.append(StatementKind::Item(line), span);
        self.blocks.indentation.saw_arrow(item);
    }

    fn append(&mut self, kind: StatementKind, span: Span) -> usize {
        self.abandon_enum(span);
        let index = self.script.statements.len();
        self.script.statements.push(Statement { kind, span, end: index as u32 + 1 });
        index
    }

    fn enter(&mut self, block: Open, span: Span) {
        self.blocks.open.push(block);
        self.blocks.depth += 1;
        if self.blocks.depth > limits::NESTING
            && !std::mem::replace(&mut self.blocks.is_too_deep, true)
        {
            self.report(self.too_deep("Blocks", span));
        }
    }

    fn end_statement(&mut self, index: usize) {
        self.script.statements[index].end = self.script.statements.len() as u32;
        self.blocks.previous_line = None;
    }

    fn close_innermost(&mut self) -> Option<Open> {
        let block = self.blocks.open.pop()?;
        match block {
            Open::Group { statement, .. } => self.end_statement(statement),
            Open::Body { item } => {
                self.blocks.indentation.close_body();
                self.end_statement(item);
            }
            Open::Branches { statement, branch, .. } => {
                self.end_statement(branch);
                self.end_statement(statement);
            }
        }
        self.blocks.depth -= usize::from(!matches!(block, Open::Group { .. }));
        Some(block)
    }

    fn close_group(&mut self) {
        if let Some(Open::Group { .. }) = self.blocks.open.last() {
            self.close_innermost();
        }
    }

    pub(super) fn close_all_blocks(&mut self, node_end: Span) {
        self.abandon_enum(node_end);
        while let Some(block) = self.close_innermost() {
            if let Open::Branches { statement, keyword, .. } = block {
                let finding = self
                    .unclosed_block(statement, keyword)
                    .also(self.at(node_end), "the node ends here");
                self.report(finding);
            }
        }
        self.blocks = Blocks { open: std::mem::take(&mut self.blocks.open), ..Blocks::default() };
    }
}
