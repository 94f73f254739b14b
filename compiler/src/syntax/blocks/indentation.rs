//! Opens and closes the bodies of `->` and `=>` items, exactly as Yarn Spinner does.

use super::Open;
use crate::report::{Code, Finding};
use crate::source::Span;
use crate::syntax::parser::Parser;

const TAB_WIDTH: usize = 8;

#[derive(Default)]
pub(super) struct Indentation {
    /// Of the current line.
    width: usize,
    /// The item on the current line.
    arrow: Option<usize>,
    /// The widths of the open bodies.
    bodies: Vec<usize>,
    /// An empty line or a comment that has ended a body, and the least width that would have been
    /// inside it.
    cut: Option<(Span, usize)>,
}

impl Indentation {
    pub(super) fn saw_arrow(&mut self, item: usize) {
        self.arrow = Some(item);
    }

    pub(super) fn open_bodies(&self) -> usize {
        self.bodies.len()
    }

    pub(super) fn close_body(&mut self) {
        self.bodies.pop();
    }
}

impl Parser<'_, '_> {
    /// Every line has a width, empty lines and comments too.
    pub(in crate::syntax) fn indent(&mut self, blanks: &str, content: &str) {
        let width = blanks.bytes().map(|blank| if blank == b'\t' { TAB_WIDTH } else { 1 }).sum();
        let state = &mut self.blocks.indentation;
        let (arrow, arrow_width) = (state.arrow.take(), std::mem::replace(&mut state.width, width));
        if arrow.is_none() && state.bodies.is_empty() && state.cut.is_none() {
            return;
        }
        let line = self.span(blanks).to(self.span(content));

        let mut ended = None;
        match arrow {
            Some(_) if width > arrow_width && content.is_empty() => {
                let finding = Finding::new(
                    Code::Syntax,
                    "The indented line under this arrow is empty",
                    self.at(line),
                    "there are only blanks here",
                );
                self.report(finding.help("Remove the blanks, or write something here."));
            }
            Some(item) if width > arrow_width => {
                self.blocks.indentation.bodies.push(width);
                self.enter(Open::Body { item }, line);
            }
            Some(_) => ended = Some(arrow_width + 1),
            None => {}
        }
        while let Some(&body) = self.blocks.indentation.bodies.last().filter(|&&body| width < body)
        {
            self.close_body(line, content.is_empty());
            ended = Some(body);
        }
        if content.is_empty()
            && (arrow.is_some() || ended.is_some() && self.blocks.indentation.bodies.is_empty())
        {
            self.close_group();
        }

        if content.is_empty() || content.starts_with("//") {
            let cut = &mut self.blocks.indentation.cut;
            *cut = ended.map(|least| (line, least)).or(*cut);
        } else if let Some((cut, least)) = self.blocks.indentation.cut.take() {
            let ends_block = ["===", "<<else", "<<end"].iter().any(|it| content.starts_with(it));
            if width >= least && !ends_block && self.blocks.abandoned == 0 {
                self.warn_of_cut(cut, self.span(content));
            }
        }
    }

    fn close_body(&mut self, line: Span, is_empty: bool) {
        while let Some(block @ (Open::Group { .. } | Open::Branches { .. })) =
            self.close_innermost()
        {
            let Open::Branches { statement, keyword, .. } = block else { continue };
            self.blocks.abandoned += 1;
            let finding = self
                .unclosed_block(statement, keyword)
                .also(self.at(line), "the option's body ends here");
            self.report(finding.help(match is_empty {
                true => "An empty line ends an option's body. Remove it, or indent it as far as the body.",
                false => "A block that starts under an option must end there, indented at least as far.",
            }));
        }
    }

    fn warn_of_cut(&mut self, cut: Span, line: Span) {
        let finding = Finding::new(
            Code::BodyCutShort,
            "This looks like part of an option, but is not",
            self.at(line),
            "this runs whichever option is picked",
        )
        .also(self.at(cut), "this line ends the option's body")
        .help("Remove the line that ends the body, or indent it as far as the body.");
        self.report(finding);
    }
}
