//! `if` and `once` blocks.

use super::Open;
use crate::report::{Code, Finding};
use crate::source::Span;
use crate::syntax::lexer::Keyword;
use crate::syntax::parser::Parser;
use crate::syntax::tree::{Condition, StatementKind};

fn word(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::If | Keyword::EndIf => "if",
        _ => "once",
    }
}

impl Parser<'_, '_> {
    pub(in crate::syntax) fn open_block(&mut self, keyword: Keyword, condition: Condition) {
        self.push_statement(StatementKind::Branches, condition.span);
        let branch = self.append(StatementKind::Branch(condition), condition.span);
        self.enter(
            Open::Branches { statement: branch - 1, branch, keyword, has_else: false },
            condition.span,
        );
    }

    /// For `elseif` and `else`.
    pub(in crate::syntax) fn next_branch(&mut self, keyword: Keyword, condition: Condition) {
        let Some(Open::Branches { statement, branch, keyword: opener, has_else }) =
            self.reach_block(condition.span)
        else {
            return self.stray(condition.span, "if");
        };
        let here = self.at(condition.span);
        if has_else {
            let finding = Finding::new(
                Code::Syntax,
                "Nothing can follow `<<else>>` in a block",
                here,
                "this could never run",
            )
            .also(
                self.at(self.script.statements[branch].span),
                "this already takes every other case",
            );
            self.report(finding.help("Put `<<else>>` last, and have only one."));
        } else if (opener, keyword) == (Keyword::Once, Keyword::ElseIf) {
            let finding = Finding::new(
                Code::Syntax,
                "A `<<once>>` block cannot have `<<elseif>>`",
                here,
                "only `<<else>>` can go here",
            );
            self.report(finding.help("Write `<<else>>`, and an `<<if>>` block inside it."));
        }
        self.end_statement(branch);
        let branch = self.append(StatementKind::Branch(condition), condition.span);
        self.blocks.open.pop();
        self.blocks.open.push(Open::Branches {
            statement,
            branch,
            keyword: opener,
            has_else: keyword == Keyword::Else,
        });
    }

    /// For `endif` and `endonce`.
    pub(in crate::syntax) fn end_block(&mut self, keyword: Keyword, span: Span) {
        let Some(Open::Branches { statement, keyword: opener, .. }) = self.reach_block(span) else {
            self.stray(span, word(keyword));
            self.blocks.abandoned = self.blocks.abandoned.saturating_sub(1);
            return;
        };
        if word(opener) != word(keyword) {
            let message = format!(
                "`<<end{}>>` cannot end a block that `<<{}>>` starts",
                word(keyword),
                word(opener)
            );
            let finding =
                Finding::new(Code::Syntax, message, self.at(span), "this is the wrong end")
                    .also(self.at(self.script.statements[statement].span), "the block starts here");
            self.report(finding.help(format!("Write `<<end{}>>`.", word(opener))));
        }
        self.close_innermost();
    }

    /// Makes the innermost block of branches the innermost block of all, and returns it.
    fn reach_block(&mut self, span: Span) -> Option<Open> {
        self.abandon_enum(span);
        if self.blocks.abandoned > 0 || self.blocks.depth == self.blocks.indentation.open_bodies() {
            return None;
        }
        self.close_group();
        if let Some(&Open::Body { item }) = self.blocks.open.last() {
            let finding = Finding::new(
                Code::Syntax,
                "This is inside an option, but its block starts outside",
                self.at(span),
                "this is indented too far",
            )
            .also(self.at(self.script.statements[item].span), "which makes it part of this option");
            self.report(finding.help("Indent it no further than the option's arrow."));
        }
        while !matches!(self.blocks.open.last()?, Open::Branches { .. }) {
            self.close_innermost();
        }
        self.blocks.open.last().copied()
    }

    fn stray(&mut self, span: Span, opener: &str) {
        if self.blocks.abandoned == 0 {
            let finding = Finding::new(
                Code::Syntax,
                format!("There is no `<<{opener}>>` for this to belong to"),
                self.at(span),
                "no block is open here",
            );
            self.report(
                finding.help(format!("Remove it, or start the block above with `<<{opener}>>`.")),
            );
        }
    }

    pub(super) fn unclosed_block(&self, statement: usize, keyword: Keyword) -> Finding {
        let (word, opened) = (word(keyword), self.at(self.script.statements[statement].span));
        Finding::new(
            Code::UnclosedBlock,
            format!("This `<<{word}>>` is never closed"),
            opened,
            "the block starts here",
        )
        .help(format!("Add `<<end{word}>>` after the block's last line."))
    }
}
