//! The check of a whole table, which opening leaves out in order to be quick.

use xxhash_rust::xxh3::xxh3_64;

use super::Table;
use super::code::Opcode;
use super::error::{Damage, Part};
use super::records::{Header, NONE, NodeKind, SectionKind, TextKind, TypeCode, VariableKind};
use crate::Locale;

fn require(holds: bool, part: Part) -> Result<(), Damage> {
    if holds { Ok(()) } else { Err(part.damaged()) }
}

impl Table {
    /// Checks every byte against its checksum, and that every record points at what it should.
    ///
    /// This reads the whole file. Use it on a table from outside the game, such as a mod's.
    ///
    /// # Errors
    /// Names the first part found damaged.
    pub fn verify(&self) -> Result<(), Damage> {
        self.verify_checksums()?;
        require(self.locales().all(|code| Locale::parse(code).is_ok()), Part::Manifest)?;
        self.verify_lines()?;
        self.verify_texts()?;
        self.verify_delivery()?;
        self.verify_nodes()?;
        self.verify_variables()?;
        self.verify_code()
    }

    fn verify_checksums(&self) -> Result<(), Damage> {
        let directory = &self.sections().directory;
        // Sections leave no gaps, so no byte escapes a checksum.
        let mut covered = size_of::<Header>() + size_of_val(directory.entries);
        let mut entries: Vec<_> = directory.entries.iter().collect();
        entries.sort_by_key(|entry| (entry.bytes.start, entry.bytes.end));
        for entry in entries {
            let range = entry.bytes.range();
            require(range.start == covered, Part::Directory)?;
            covered = range.end;
            let checksum = directory.file.get(range).map(xxh3_64);
            require(checksum == Some(entry.checksum.get()), part_of(entry.kind))?;
        }
        require(covered == directory.file.len(), Part::Directory)
    }

    fn verify_lines(&self) -> Result<(), Damage> {
        for line in self.lines() {
            self.sections().strings.get(line.record.tags)?;
            let found = self.line(line.id()).map(|found| found.index());
            require(found == Some(line.index()) && line.node().is_some(), Part::Lines)?;
        }
        let shadows = self.sections().shadows;
        require(shadows.is_sorted_by_key(|it| it.line), Part::Lines)?;
        shadows.iter().try_for_each(|it| self.line_at(it.source.get()).map(drop))
    }

    fn verify_texts(&self) -> Result<(), Damage> {
        let locales = &self.sections().locales;
        for texts in locales {
            for index in 0..texts.records.len() as u32 {
                texts.source(index)?;
                let Some(stored) = texts.get(index) else { continue };
                match stored.kind().ok_or(Part::Texts.damaged())? {
                    TextKind::Finished => require(stored.finished()?.is_sound(), Part::Texts)?,
                    TextKind::Template => _ = stored.template()?,
                    TextKind::Untranslated | TextKind::Unparsed => {}
                }
            }
        }
        let base = locales.first().ok_or(Part::Manifest.damaged())?;
        self.lines().try_for_each(|line| require(base.get(line.index).is_some(), Part::Texts))
    }

    fn verify_nodes(&self) -> Result<(), Damage> {
        let sections = self.sections();
        for node in self.nodes() {
            let record = node.record;
            let sound = self.node(node.name()).map(|found| found.index) == Some(node.index)
                && NodeKind::from_byte(record.kind).is_some()
                && sections.code.get(node.code()).is_some()
                && sections.lines.records.get(record.lines.range()).is_some()
                && sections.headers.get(record.headers.range()).is_some()
                && sections.files.get(record.file.get() as usize).is_some()
                && node.visits_variable().is_none_or(|visits| self.variable_at(visits).is_ok())
                && (record.group.get() == NONE || node.group().is_some());
            require(sound, Part::Nodes)?;
        }
        let headers = sections.headers.iter().flat_map(|header| [header.key, header.value]);
        let files = sections.files.iter().flat_map(|file| [file.name, file.tags]);
        headers.chain(files).try_for_each(|span| sections.strings.get(span).map(drop))
    }

    fn verify_variables(&self) -> Result<(), Damage> {
        for variable in self.variables() {
            let found = self.variable(variable.name()).map(|found| found.index);
            let kind = VariableKind::from_byte(variable.record.kind);
            require(found == Some(variable.index) && kind.is_some(), Part::Variables)?;
            let is_string = variable.value_type()? == crate::ValueType::String;
            if variable.is_smart() {
                require(
                    (variable.initial() as usize) < self.sections().code.len(),
                    Part::Variables,
                )?;
            } else if is_string {
                self.literal(variable.initial())?;
            }
        }
        Ok(())
    }

    fn verify_code(&self) -> Result<(), Damage> {
        let sections = self.sections();
        for function in sections.functions {
            sections.strings.get(function.name)?;
            require(TypeCode::from_byte(function.result).is_some(), Part::Code)?;
        }
        for (at, instruction) in sections.code.iter().enumerate() {
            let operand = instruction.operand.get();
            let sound = match Opcode::from_byte(instruction.opcode).ok_or(Part::Code.damaged())? {
                Opcode::PushString | Opcode::Command => self.literal(operand).is_ok(),
                Opcode::Load | Opcode::Store | Opcode::Evaluate => {
                    self.variable_at(operand).is_ok()
                }
                Opcode::Call => (operand as usize) < sections.functions.len(),
                Opcode::Skip | Opcode::SkipUnless => {
                    (operand as usize) < sections.code.len() - at - 1
                }
                Opcode::Line | Opcode::Option | Opcode::OfferLine => self.line_at(operand).is_ok(),
                Opcode::Jump | Opcode::Detour | Opcode::OfferNode => self.node_at(operand).is_ok(),
                _ => true,
            };
            require(sound, Part::Code)?;
        }
        Ok(())
    }
}

fn part_of(section: u8) -> Part {
    use SectionKind::*;
    match SectionKind::from_byte(section) {
        None => Part::Directory,
        Some(Manifest) => Part::Manifest,
        Some(Strings) => Part::Strings,
        Some(Lines | LineIndex | LineNumbers | Shadows) => Part::Lines,
        Some(Nodes | NodeIndex | Headers | Files) => Part::Nodes,
        Some(Variables | VariableIndex) => Part::Variables,
        Some(Functions | Literals | Code | CodePositions) => Part::Code,
        Some(Texts | TextStrings | Markup | Sources | SourceStrings) => Part::Texts,
        Some(LineDeliveries | Deliveries | DeliveryTexts | CultureTimings | Cultures) => {
            Part::Delivery
        }
    }
}
