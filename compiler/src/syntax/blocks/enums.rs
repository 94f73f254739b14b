//! `enum` blocks.

use crate::report::{Code, Finding};
use crate::source::Span;
use crate::syntax::parser::Parser;
use crate::syntax::tree::{Case, Enum, StatementKind};

pub(super) struct OpenEnum {
    opened: Span,
    /// `None` if it could not be read.
    name: Option<Span>,
    cases: Vec<Case>,
    has_cases: bool,
}

impl Parser<'_, '_> {
    pub(in crate::syntax) fn open_enum(&mut self, name: Option<Span>, opened: Span) {
        self.push_statement(StatementKind::Definition, opened);
        self.blocks.open_enum =
            Some(OpenEnum { opened, name, cases: Vec::new(), has_cases: false });
    }

    pub(in crate::syntax) fn push_case(&mut self, case: Option<Case>, span: Span) {
        let Some(open) = &mut self.blocks.open_enum else { return self.outside_enum(span) };
        open.cases.extend(case);
        open.has_cases = true;
    }

    pub(in crate::syntax) fn end_enum(&mut self, span: Span) {
        let Some(open) = self.blocks.open_enum.take() else { return self.outside_enum(span) };
        if !open.has_cases {
            let finding = Finding::new(
                Code::Syntax,
                "This enum has no cases",
                self.at(open.opened),
                "it needs at least one",
            );
            self.report(finding.help("Add a line such as `<<case Low>>` before `<<endenum>>`."));
        }
        self.keep_enum(open);
    }

    /// Ends an enum that `intruder` stands in.
    #[inline]
    pub(super) fn abandon_enum(&mut self, intruder: Span) {
        if let Some(open) = self.blocks.open_enum.take() {
            let finding = Finding::new(
                Code::UnclosedBlock,
                "This `<<enum>>` is never closed",
                self.at(open.opened),
                "the enum starts here",
            )
            .also(self.at(intruder), "this is not a `<<case>>`");
            self.report(finding.help(
                "Add `<<endenum>>` after the last case. Only cases and comments can go inside.",
            ));
            self.keep_enum(open);
        }
    }

    fn keep_enum(&mut self, OpenEnum { name, cases, .. }: OpenEnum) {
        self.script.enums.extend(name.map(|name| Enum { name, cases }));
    }

    fn outside_enum(&mut self, span: Span) {
        let finding = Finding::new(
            Code::Syntax,
            "There is no `<<enum>>` for this to belong to",
            self.at(span),
            "no enum is open here",
        );
        self.report(finding.help("Remove it, or start the enum above, as in `<<enum Tide>>`."));
    }
}
