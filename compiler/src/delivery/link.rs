//! Ties rows to the scripts' lines and variables, and reports those that do not fit.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use smol_str::format_smolstr;
use yarnspool_runtime::internal::{NONE, number_placeholders};
use yarnspool_runtime::{Identity, ValueType};

use super::json::{self, Reader};
use super::read_rows::Placed;
use super::row::{LINE_PREFIX, Row, TextRole, field, key_prefix, type_name};
use crate::check::{LineRef, Program, Storage};
use crate::report::{Code, Finding, Suggester};
use crate::source::Location;

/// A project's delivery data, as the table writer and the translation sheets need it.
#[derive(Default)]
pub(crate) struct Linked<'a> {
    pub identity: Option<&'a Identity>,
    /// In script order, and then those for no line.
    pub rows: Vec<LinkedRow<'a>>,
    /// For each line of the table, a position in `rows` or [`NONE`]. Empty if there are no rows.
    pub by_line: Vec<u32>,
    key_prefix: String,
}

pub(crate) struct LinkedRow<'a> {
    pub row: &'a Row,
    pub line: Option<LineRef>,
    pub place: Location,
    /// How many values the line has in its script.
    pub own_values: u32,
    /// The variables that its written text may show and then its caption's, each in order of name and
    /// with its index in the program. Their values follow the line's own.
    pub variables: Vec<(&'a str, u32)>,
    /// Where in `variables` the caption's start.
    caption_start: usize,
}

/// A written or caption text that is not empty.
#[derive(Clone, Copy)]
pub(crate) struct LinkedText<'a> {
    pub of: &'a LinkedRow<'a>,
    pub role: TextRole,
}

impl<'a> Linked<'a> {
    pub(super) fn new(
        rows: &'a [Placed],
        file: &Reader<'_>,
        program: &Program<'_>,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let mut linker = Linker::new(file, program);
        let find =
            |it: &Placed| program.lines.find(&format_smolstr!("{LINE_PREFIX}{}", it.row.text_id));
        let lines: Vec<_> = rows.par_iter().map(find).collect();
        let mut rows: Vec<_> =
            rows.iter().zip(lines).map(|(row, line)| linker.link(row, line)).collect();
        findings.append(&mut linker.findings);
        rows.par_sort_by_key(|it| it.line.map_or(NONE, |line| program.lines.index(line)));

        let mut by_line = Vec::new();
        if !rows.is_empty() {
            by_line.resize(program.lines.by_script.iter().map(Vec::len).sum(), NONE);
            let at = |line| program.lines.index(line) as usize;
            for (position, line) in (0..).zip(rows.iter().map_while(|it| it.line)) {
                by_line[at(line)] = position;
            }
            for (line, info) in program.lines.iter() {
                if let Some(source) = info.shadow_source.filter(|_| by_line[at(line)] == NONE) {
                    by_line[at(line)] = by_line[at(source)];
                }
            }
        }
        Self { rows, by_line, ..Self::default() }
    }

    pub(super) fn of(self, identity: Option<&'a Identity>) -> Self {
        let key_prefix = identity.map(|it| key_prefix(it.text_guid)).unwrap_or_default();
        Self { identity, key_prefix, ..self }
    }

    /// The row that the line at this index of the table is delivered by.
    #[inline]
    pub fn row_of(&self, line: u32) -> Option<&LinkedRow<'a>> {
        self.rows.get(*self.by_line.get(line as usize)? as usize)
    }

    /// In the order that each locale keeps them, after its lines.
    pub fn texts(&self) -> impl Iterator<Item = LinkedText<'_>> {
        self.rows.iter().flat_map(|row| row.texts().into_iter().flatten())
    }

    /// What translation sheets know `text` by.
    pub fn key(&self, text: LinkedText<'_>) -> String {
        text.role.key_after(&self.key_prefix, &text.of.row.text_id)
    }
}

impl LinkedRow<'_> {
    /// The written text and the caption, where they are not the line's own.
    pub fn texts(&self) -> [Option<LinkedText<'_>>; 2] {
        TextRole::BOTH
            .map(|role| Some(LinkedText { of: self, role }).filter(|it| !it.base().is_empty()))
    }
}

impl<'a> LinkedText<'a> {
    /// In the base language.
    pub fn base(self) -> &'a str {
        &self.of.row.text(self.role).text
    }

    /// Which value `{name}` shows, if it is declared for this text.
    pub fn slot_of(self, name: &str) -> Option<usize> {
        let (written, caption) = self.of.variables.split_at(self.of.caption_start);
        let (before, own) = match self.role {
            TextRole::Written => (0, written),
            TextRole::Caption => (written.len(), caption),
        };
        Some(
            self.of.own_values as usize
                + before
                + own.binary_search_by_key(&name, |it| it.0).ok()?,
        )
    }
}

struct Linker<'a> {
    file: &'a Reader<'a>,
    program: &'a Program<'a>,
    /// By name without `$`.
    variables: FxHashMap<&'a str, (u32, ValueType)>,
    suggester: Suggester,
    numbered: String,
    findings: Vec<Finding>,
}

impl<'a> Linker<'a> {
    fn new(file: &'a Reader<'a>, program: &'a Program<'a>) -> Self {
        let variables = (0..).zip(&program.types.variables).filter_map(|(index, variable)| {
            let value_type = match &variable.storage {
                Storage::Stored(initial) => initial.value_type(),
                Storage::Smart { value_type, .. } => *value_type,
                Storage::Generated(_) => return None,
            };
            Some((variable.name.strip_prefix('$')?, (index, value_type)))
        });
        let (suggester, numbered, findings) = Default::default();
        Self { file, program, variables: variables.collect(), suggester, numbered, findings }
    }

    fn link<'r>(&mut self, placed: &'r Placed, line: Option<LineRef>) -> LinkedRow<'r> {
        let row = &placed.row;
        if line.is_none() && !row.text_id.is_empty() {
            self.report_no_line(placed);
        }
        let values = line.map(|it| it.of(&self.program.scripts).1.values.range().len() as u32);
        let (mut variables, mut shown) = (Vec::new(), 0);
        let [_, caption_start] = TextRole::BOTH.map(|role| {
            self.check_arguments(placed, role, values);
            let (text, start) = (row.text(role), variables.len());
            if !text.text.is_empty() {
                shown = shown.max(self.check_values(placed, role, values));
                let index_of = |name: &'r str| Some((name, self.variables.get(name)?.0));
                variables.extend(text.arguments.iter().filter_map(|(name, _)| index_of(name)));
                variables[start..].sort_unstable();
            }
            start
        });
        let place = self.file.location(self.file.slice(placed.span));
        LinkedRow {
            row,
            line,
            place,
            own_values: values.unwrap_or(shown),
            variables,
            caption_start,
        }
    }

    fn report_no_line(&mut self, placed: &Placed) {
        let help = match placed.row.text_id.starts_with(LINE_PREFIX) {
            true => "Write the line's ID without `line:`.",
            false => {
                "The row is kept, in case the line comes back. If it will not, remove the row."
            }
        };
        let (json, field) = placed.field(self.file, field::TEXT_ID);
        self.findings
            .push(json.finding(Code::DeliveryWithoutLine, field, "is that of no line").help(help));
    }

    /// Returns how many of the line's own values the text needs.
    fn check_values(&mut self, placed: &Placed, role: TextRole, values: Option<u32>) -> u32 {
        let needed = number_placeholders(&placed.row.text(role).text, &mut self.numbered, |_| None);
        if let Some(values) = values.filter(|&it| it < needed) {
            let (json, field) = placed.field(self.file, role.fields()[0]);
            let problem = format_args!("shows `{{{}}}`, a value that the line lacks", needed - 1);
            self.findings.push(
                json.finding(Code::InvalidDelivery, field, problem).help(own_values_help(values)),
            );
        }
        needed
    }

    fn check_arguments(&mut self, placed: &Placed, role: TextRole, values: Option<u32>) {
        let arguments = placed.row.text(role).arguments.iter();
        let faults: Vec<_> = arguments
            .filter_map(|(name, of)| Some((name, self.argument_fault(name, *of, values)?)))
            .collect();
        if faults.is_empty() {
            return;
        }
        let (json, list) = placed.field(self.file, role.fields()[1]);
        let places = json::elements(list.raw).into_iter().flatten().filter_map(|argument| {
            let raw = json::member(&json::members(argument).ok()?, "name")?;
            Some((json::string(raw)?, raw))
        });
        let places: FxHashMap<_, _> = places.collect();
        for (name, (problem, help)) in faults {
            let field = places.get(name.as_str()).map_or(list, |raw| list.at(raw));
            self.findings.push(json.finding(Code::InvalidDelivery, field, problem).help(help));
        }
    }

    /// What is wrong, and how to mend it.
    fn argument_fault(
        &mut self,
        name: &str,
        of: ValueType,
        values: Option<u32>,
    ) -> Option<(String, String)> {
        // The line's own values need no declaring, but a tool may list them all the same.
        if let Ok(slot) = name.parse::<u32>() {
            let values = values.filter(|&it| it <= slot)?;
            return Some((
                format!("declares `{name}`, a value that the line lacks"),
                own_values_help(values),
            ));
        }
        match self.variables.get(name) {
            Some(&(_, actual)) if actual == of => None,
            Some(&(_, actual)) => Some((
                format!(
                    "declares `{name}` as a {}, but `${name}` is a {}",
                    type_name(of),
                    type_name(actual)
                ),
                format!("Make its `type` `{}`.", type_name(actual)),
            )),
            None => {
                let help = match self.suggester.closest(name, self.variables.keys().copied()) {
                    Some(known) => format!("Did you mean `{known}`?"),
                    None => format!("Add `<<declare ${name} = ...>>` to any node."),
                };
                Some((
                    format!("declares `{name}`, but the scripts have no variable `${name}`"),
                    help,
                ))
            }
        }
    }
}

fn own_values_help(values: u32) -> String {
    match values {
        0 => "The line has no `{expressions}`. To show a variable, declare it and write its name."
            .into(),
        1 => "The line's only value is `{0}`.".into(),
        _ => format!("The line's values are `{{0}}` to `{{{}}}`.", values - 1),
    }
}
