//! One script's share of the sections that do not depend on the locale.

use yarnspool_runtime::internal::{
    CodePosition, FileRecord, HeaderRecord, Instruction, LineRecord, NONE, NodeKind, NodeRecord,
    Opcode, SectionKind, Span, narrow, push_word, push_words,
};
use zerocopy::little_endian::U32;

use super::code::CodeWriter;
use super::image::Sections;
use crate::check::{Constant, Program, Purpose};
use crate::emit::lower::{Lowering, Sink, Step, complexity};
use crate::syntax::Expression;

#[derive(Default)]
pub(super) struct Part {
    pub strings: String,
    pub code: Vec<Instruction>,
    pub code_positions: Vec<CodePosition>,
    literals: Vec<Span>,
    lines: Vec<LineRecord>,
    line_numbers: Vec<U32>,
    nodes: Vec<NodeRecord>,
    headers: Vec<HeaderRecord>,
    files: Vec<FileRecord>,
}

/// How much of each section comes before a part.
#[derive(Clone, Copy, Default)]
pub(super) struct Offsets {
    pub strings: usize,
    pub code: usize,
    pub literals: usize,
    lines: usize,
    headers: usize,
}

impl Offsets {
    pub fn of_each(parts: &[Part]) -> Vec<Self> {
        let each = parts.iter().scan(Self::default(), |next, part| {
            let own = *next;
            next.strings += part.strings.len();
            next.code += part.code.len();
            next.literals += part.literals.len();
            next.lines += part.lines.len();
            next.headers += part.headers.len();
            Some(own)
        });
        each.collect()
    }
}

impl Part {
    pub fn of_script(program: &Program<'_>, index: usize) -> Self {
        let script = &program.scripts[index];
        let source = &program.sources[script.file];
        let mut part = Self::default();
        part.strings.reserve(
            script.tags.iter().map(|tag| tag.range().len()).sum::<usize>() + script.text.len() / 8,
        );
        part.code.reserve(script.statements.len() * 2 + script.terms.len());
        part.add_lines(program, index);

        let name = Span::append(&mut part.strings, &source.name);
        let tags =
            push_words(&mut part.strings, script.file_tags.iter().map(|&tag| script.slice(tag)));
        part.files.push(FileRecord { name, tags });

        for (node, node_index) in script.nodes.iter().zip(program.nodes.first_in(index)..) {
            let (first_header, start) = (part.headers.len(), part.code.len());
            for header in &node.headers {
                let [key, value] = [header.key, header.value]
                    .map(|it| Span::append(&mut part.strings, script.slice(it)));
                part.headers.push(HeaderRecord { key, value });
            }
            let mut writer = CodeWriter::new(program, &mut part, index);
            Lowering::new(program, index, &mut writer).block(node.body);
            writer.push(Step::Return);

            let info = &program.nodes.written[node_index as usize];
            let kind = if info.group.is_some() { NodeKind::Member } else { NodeKind::Plain };
            let record = NodeRecord {
                lines: Span::new(node.lines.range()),
                headers: Span::new(first_header..part.headers.len()),
                group: info.group.unwrap_or(NONE).into(),
                ..part.node_record(program, node_index, &info.name, kind, start, node_index)
            };
            part.nodes.push(record);
        }
        part
    }

    fn add_lines(&mut self, program: &Program<'_>, index: usize) {
        let script = &program.scripts[index];
        let line_starts = program.sources[script.file].line_starts();
        let mut line_number = 0;
        self.lines.reserve_exact(script.lines.len());
        self.line_numbers.reserve_exact(script.lines.len());
        for (line, info) in script.lines.iter().zip(&program.lines.by_script[index]) {
            let (start, mut written_id) = (self.strings.len(), None);
            for tag in script.tags_of(line).chain(line.is_last.then_some("lastline")) {
                let span = push_word(&mut self.strings, tag);
                written_id = written_id.or((tag == info.id).then_some(span));
            }
            let tags = Span::new(start..self.strings.len());
            let id = written_id.unwrap_or_else(|| Span::append(&mut self.strings, &info.id));
            self.lines.push(LineRecord { id, tags });

            let passed = line_starts[line_number..].iter().take_while(|&&it| it <= line.text.start);
            line_number += passed.count();
            self.line_numbers.push(narrow(line_number));
        }
    }

    /// The nodes that stand for node groups. Each offers its members, and detours to the one picked.
    pub fn of_groups(program: &Program<'_>) -> Self {
        let mut part = Self::default();
        for (group, index) in program.nodes.groups.iter().zip(program.nodes.written.len() as u32..)
        {
            let start = part.code.len();
            let mut writer = CodeWriter::new(program, &mut part, 0);
            let members: Vec<_> =
                group.members.iter().map(|&member| (member, writer.new_label())).collect();
            let once_of = |member| program.generated.get(Purpose::NodeOnce(member));

            writer.push(Step::BeginOffers);
            for &(member, label) in &members {
                let info = &program.nodes.written[member as usize];
                let (script, node) = info.of(&program.scripts);
                writer.script = info.script;
                for condition in &node.when {
                    let once = once_of(member).filter(|_| condition.once);
                    Lowering::new(program, info.script, &mut writer).condition(condition, once);
                }
                let complexity =
                    node.when.iter().map(|condition| complexity(script, condition)).sum();
                let operands = [
                    node.when.len() as u32,
                    complexity,
                    program.generated[Purpose::NodeViews(member)],
                ];
                writer.push(Step::Position(node.start));
                writer.offer(Opcode::OfferNode, member, operands, label);
            }
            writer.push(Step::Select);
            writer.push(Step::Return);
            for (member, label) in members {
                writer.push(Step::Label(label));
                Lowering::new(program, writer.script, &mut writer).mark_done(once_of(member));
                writer.push(Step::Detour(Some(member)));
                writer.push(Step::Return);
            }
            let record = part.node_record(
                program,
                index,
                &group.name,
                NodeKind::Group,
                start,
                group.members[0],
            );
            part.nodes.push(record);
        }
        part
    }

    /// A node with no lines or headers, whose code runs from `start` to the end so far, and whose
    /// position is that of the written node `place`.
    fn node_record(
        &mut self,
        program: &Program<'_>,
        index: u32,
        name: &str,
        kind: NodeKind,
        start: usize,
        place: u32,
    ) -> NodeRecord {
        let info = &program.nodes.written[place as usize];
        let (script, node) = info.of(&program.scripts);
        NodeRecord {
            name: Span::append(&mut self.strings, name),
            kind: kind as u8,
            code: Span::new(start..self.code.len()),
            lines: Span::default(),
            headers: Span::default(),
            visits: program.generated.get(Purpose::Visits(index)).unwrap_or(NONE).into(),
            group: NONE.into(),
            file: narrow(info.script),
            line_number: program.sources[script.file].line_number(node.start.start).into(),
        }
    }

    /// Returns where its code starts.
    pub fn smart_variable(
        &mut self,
        program: &Program<'_>,
        script: usize,
        expression: Expression,
    ) -> u32 {
        let start = self.code.len() as u32;
        let mut writer = CodeWriter::new(program, self, script);
        Lowering::new(program, script, &mut writer).expression(expression);
        writer.emit(Opcode::Yield, 0);
        start
    }

    /// A variable's initial value, as its record holds it.
    pub fn constant(&mut self, constant: &Constant) -> u32 {
        match constant {
            Constant::Number(number) => number.to_bits(),
            Constant::Bool(flag) => u32::from(*flag),
            Constant::String(text) => self.literal(text),
        }
    }

    pub fn literal(&mut self, text: &str) -> u32 {
        self.literals.push(Span::append(&mut self.strings, text));
        self.literals.len() as u32 - 1
    }

    /// Makes every offset count from the start of its whole section.
    pub fn shift(&mut self, by: &Offsets) {
        let strings = (self.literals.iter_mut())
            .chain(self.lines.iter_mut().flat_map(|it| [&mut it.id, &mut it.tags]))
            .chain(self.headers.iter_mut().flat_map(|it| [&mut it.key, &mut it.value]))
            .chain(self.files.iter_mut().flat_map(|it| [&mut it.name, &mut it.tags]));
        strings.for_each(|span| *span = span.shifted(by.strings));
        for node in &mut self.nodes {
            node.name = node.name.shifted(by.strings);
            node.code = node.code.shifted(by.code);
            node.lines = node.lines.shifted(by.lines);
            node.headers = node.headers.shifted(by.headers);
        }
        let names_literal = |it: &&mut Instruction| {
            matches!(Opcode::from_byte(it.opcode), Some(Opcode::PushString | Opcode::Command))
        };
        self.code.iter_mut().filter(names_literal).for_each(|it| it.operand += by.literals as u32);
        self.code_positions.iter_mut().for_each(|it| it.instruction += by.code as u32);
    }

    pub fn add_to(self, sections: &mut Sections) {
        sections.push(SectionKind::Strings, 0, self.strings.into_bytes());
        sections.push(SectionKind::Code, 0, self.code);
        sections.push(SectionKind::CodePositions, 0, self.code_positions);
        sections.push(SectionKind::Literals, 0, self.literals);
        sections.push(SectionKind::Lines, 0, self.lines);
        sections.push(SectionKind::LineNumbers, 0, self.line_numbers);
        sections.push(SectionKind::Nodes, 0, self.nodes);
        sections.push(SectionKind::Headers, 0, self.headers);
        sections.push(SectionKind::Files, 0, self.files);
    }
}
