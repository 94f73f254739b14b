//! The parser's state, and its loop over a file's lines.

use bumpalo::Bump;
use yarnspool_runtime::limits;

use super::blocks::Blocks;
use super::grammar::{Grammar, Terms};
use super::lexer::{BLANKS, Keyword, Token};
use super::nodes::Place;
use super::tree::{Node, Script};
use crate::report::{Code, Finding};
use crate::source::{FileId, Location, Span};

/// Every mistake goes to `findings`, and what it spoils is left out of the tree.
pub(crate) fn parse<'a>(file: FileId, text: &'a str, findings: &mut Vec<Finding>) -> Script<'a> {
    let arena = Bump::new();
    let mut parser = Parser {
        script: Script::new(file, text),
        findings: Vec::new(),
        grammar: Grammar::new(),
        arena: &arena,
        tokens: Vec::new(),
        terms: Terms::default(),
        place: Place::default(),
        node: Node::default(),
        blocks: Blocks::default(),
    };
    for line in physical_lines(text) {
        if line.len() <= limits::STRING_BYTES {
            parser.line(line);
        } else {
            parser.refuse_long(line);
        }
    }
    parser.end_of_file();
    findings.append(&mut parser.findings);
    Script { terms: parser.terms.0, ..parser.script }
}

pub(super) struct Parser<'a, 't> {
    pub script: Script<'a>,
    findings: Vec<Finding>,
    pub grammar: Grammar<'t>,
    /// The grammar's type names the lifetime of its input, so all tokens must live as long.
    pub arena: &'t Bump,
    pub tokens: Vec<(Token, Span)>,
    pub terms: Terms,
    pub place: Place,
    /// The node that is being read.
    pub node: Node,
    pub blocks: Blocks,
}

impl<'a> Parser<'a, '_> {
    pub fn span(&self, part: &str) -> Span {
        Span::of_slice(part, self.script.text)
    }

    pub fn at(&self, span: Span) -> Location {
        self.script.at(span)
    }

    pub fn report(&mut self, finding: Finding) {
        self.node.is_broken |= finding.is_error();
        self.findings.push(finding);
    }

    pub fn finding(
        &self,
        code: Code,
        message: &'static str,
        part: &str,
        label: &'static str,
    ) -> Finding {
        Finding::new(code, message, self.at(self.span(part)), label)
    }

    /// The lines after the one that `part` is in.
    pub fn lines_after(&self, part: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        physical_lines(&self.script.text[self.span(part).end as usize..]).skip(1)
    }

    fn refuse_long(&mut self, line: &str) {
        let message =
            format!("This line is longer than the limit of {} bytes", limits::STRING_BYTES);
        let finding =
            Finding::new(Code::PastLimit, message, self.at(self.span(line)), "it is too long");
        self.report(finding.help("Split it into several lines."));
    }
}

/// Lines end at LF, CRLF or a lone CR.
fn physical_lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes());
        let (line, rest) = text.split_at(end.or((!text.is_empty()).then_some(text.len()))?);
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or(rest);
        Some(line)
    })
}

/// Whether `text` would be a valid `set`, `declare`, `jump` or `detour` if it had `<< >>`.
pub(crate) fn is_statement(file: FileId, text: &str) -> bool {
    let starts_like_one = Keyword::split(text).is_some_and(|(keyword, rest)| {
        matches!(keyword, Keyword::Set | Keyword::Declare | Keyword::Jump | Keyword::Detour)
            && rest.starts_with(BLANKS)
    });
    starts_like_one && {
        let mut findings = Vec::new();
        parse(file, &format!("title: A\n---\n<<{text}>>\n==="), &mut findings);
        findings.is_empty()
    }
}
