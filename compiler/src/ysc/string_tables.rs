//! The two CSV files that hold the text and tags of a `.yarnc` file's lines.

use csv::{Terminator, WriterBuilder};
use rayon::prelude::*;

use crate::check::{LineRef, Program};

pub(super) struct StringTables {
    pub lines: Vec<u8>,
    pub metadata: Vec<u8>,
}

impl StringTables {
    pub fn of(program: &Program<'_>) -> Self {
        let parts: Vec<_> = (0..program.scripts.len())
            .into_par_iter()
            .map(|script| Self::rows(program, script).expect("writing to memory cannot fail"))
            .collect();
        let mut tables = Self {
            lines: b"id,text,file,node,lineNumber\r\n".into(),
            metadata: b"id,node,lineNumber,tags\r\n".into(),
        };
        for part in parts {
            tables.lines.extend(part.lines);
            tables.metadata.extend(part.metadata);
        }
        tables
    }

    // A game reads these files, so a guard against spreadsheet formulas would show up in its text.
    fn rows(program: &Program<'_>, index: usize) -> csv::Result<Self> {
        let script = &program.scripts[index];
        let source = &program.sources[script.file];
        let [mut lines, mut metadata] = [Vec::new(), Vec::new()]
            .map(|rows| WriterBuilder::new().terminator(Terminator::CRLF).from_writer(rows));
        let mut digits = itoa::Buffer::new();
        for node in &script.nodes {
            let title = node.title.map_or("", |title| script.slice(title));
            for (line, position) in node.lines.of(&script.lines).iter().zip(node.lines.start..) {
                let info = program.lines.get(LineRef::new(index, position));
                let number = digits.format(source.line_number(line.text.start));
                let text = info.shadow_source.is_none().then(|| script.yarn_spinner_text(line));
                let text = text.as_deref().unwrap_or_default();
                lines.write_record([&info.id, text, &source.name, title, number])?;

                let tags = script.tags_of(line).chain(line.is_last.then_some("lastline"));
                if tags.clone().any(|tag| tag != info.id) {
                    let tags = tags.collect::<Vec<_>>().join(" ");
                    metadata.write_record([&info.id, title, number, &tags])?;
                }
            }
        }
        let finish = |rows: csv::Writer<_>| rows.into_inner().map_err(|error| error.into_error());
        Ok(Self { lines: finish(lines)?, metadata: finish(metadata)? })
    }
}
