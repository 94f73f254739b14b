//! Writes the `.spool` table, with the runtime's own records.
//!
//! Each script becomes a [`Part`] in parallel, with offsets that count from the part's start.
//! Joining the parts moves those offsets, and copies no text.

mod code;
mod delivery;
mod image;
mod part;
mod texts;

use rayon::prelude::*;
use yarnspool_runtime::internal::{
    FunctionRecord, LocaleEntry, Manifest, SectionKind, ShadowRecord, Span, TypeCode, VariableKind,
    VariableRecord, build_index, hash_key,
};
use zerocopy::little_endian::U32;

use self::delivery::DeliveryRecords;
use self::image::Sections;
pub(crate) use self::image::{Image, TooLarge};
use self::part::{Offsets, Part};
pub(crate) use self::texts::{
    LocaleTexts, TextPart, base_texts, broken_markup, missing_categories,
};
use crate::check::{Constant, Program, Storage};

/// `locales` starts with the base language.
pub(crate) fn write_table(
    program: &Program<'_>,
    locales: Vec<(LocaleEntry, LocaleTexts)>,
) -> Result<Image, TooLarge> {
    let scripts =
        (0..program.scripts.len()).into_par_iter().map(|script| Part::of_script(program, script));
    let (mut parts, line_index) =
        rayon::join(|| scripts.collect::<Vec<_>>(), || line_index(program));

    let mut shared = Part::of_groups(program);
    let mut variables = variables(program, &mut shared);
    let mut functions = functions(program, &mut shared);
    let delivery = DeliveryRecords::new(program, &mut shared.strings);
    parts.push(shared);

    let offsets = Offsets::of_each(&parts);
    parts.par_iter_mut().zip(&offsets).for_each(|(part, offsets)| part.shift(offsets));
    let last = offsets.last().expect("there is the shared part");
    functions.iter_mut().for_each(|it| it.name = it.name.shifted(last.strings));
    for (record, variable) in variables.iter_mut().zip(&program.types.variables) {
        record.name = record.name.shifted(last.strings);
        match variable.storage {
            Storage::Stored(Constant::String(_)) => record.initial += last.literals as u32,
            Storage::Smart { .. } => record.initial += last.code as u32,
            _ => {}
        }
    }

    let mut sections = Sections::default();
    sections.push(SectionKind::LineIndex, 0, line_index);
    sections.push(SectionKind::NodeIndex, 0, name_index(program.nodes.all().map(|(name, _)| name)));
    sections.push(
        SectionKind::VariableIndex,
        0,
        name_index(program.types.variables.iter().map(|it| it.name.as_str())),
    );
    sections.push(SectionKind::Variables, 0, variables);
    sections.push(SectionKind::Functions, 0, functions);
    delivery.add_to(&mut sections, last.strings);
    let shadows = shadows(program);
    parts.into_iter().for_each(|part| part.add_to(&mut sections));

    let mut manifest =
        Manifest { identity: program.delivery.identity.cloned(), ..Manifest::default() };
    for (index, (entry, texts)) in (0..).zip(locales) {
        manifest.locales.push(entry);
        texts.add_to(&mut sections, index, &shadows);
    }
    sections.push(SectionKind::Shadows, 0, shadows);
    sections.push(SectionKind::Manifest, 0, manifest.encode());
    sections.finish()
}

fn line_index(program: &Program<'_>) -> Vec<U32> {
    build_index(&program.lines.iter().map(|(_, line)| line.hash).collect::<Vec<_>>())
}

fn shadows(program: &Program<'_>) -> Vec<ShadowRecord> {
    let record = |line, source| ShadowRecord {
        line: program.lines.index(line).into(),
        source: program.lines.index(source).into(),
    };
    program
        .lines
        .iter()
        .filter_map(|(line, info)| Some(record(line, info.shadow_source?)))
        .collect()
}

fn name_index<'a>(names: impl Iterator<Item = &'a str>) -> Vec<U32> {
    build_index(&names.map(hash_key).collect::<Vec<_>>())
}

fn variables(program: &Program<'_>, part: &mut Part) -> Vec<VariableRecord> {
    let records = program.types.variables.iter().map(|variable| {
        let (kind, value_type, initial) = match &variable.storage {
            Storage::Stored(value) => {
                (VariableKind::Stored, value.value_type(), part.constant(value))
            }
            Storage::Generated(value) => {
                (VariableKind::Generated, value.value_type(), part.constant(value))
            }
            &Storage::Smart { script, expression, value_type } => {
                (VariableKind::Smart, value_type, part.smart_variable(program, script, expression))
            }
        };
        VariableRecord {
            name: Span::append(&mut part.strings, &variable.name),
            kind: kind as u8,
            value_type: TypeCode::from(Some(value_type)) as u8,
            initial: initial.into(),
        }
    });
    records.collect()
}

fn functions(program: &Program<'_>, part: &mut Part) -> Vec<FunctionRecord> {
    let records = program.types.calls.iter().map(|call| FunctionRecord {
        name: Span::append(&mut part.strings, &call.name),
        arguments: call.arguments.into(),
        result: TypeCode::from(call.result) as u8,
    });
    records.collect()
}
