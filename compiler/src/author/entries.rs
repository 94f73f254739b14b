//! The one list of what can be translated. Sheets and translated tables know nothing else about
//! the scripts, so whatever is added to the list is translated like a line.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::check::{IdKind, LineRef, Program};
use crate::delivery::LinkedText;
use crate::project::Project;

pub(crate) const LINE_PREFIX: &str = "line:";

/// One text in the base language.
pub(crate) struct Entry<'a> {
    /// What a sheet's row is found by. For a line, its ID.
    pub key: Cow<'a, str>,
    /// As a table holds it and a translator sees it.
    pub text: Cow<'a, str>,
    /// How many values it is given: a translation may use `{0}` up to one less than this.
    pub values: u32,
    /// Its position among each locale's texts in the table. These rise along the list.
    pub slot: u32,
    /// The line that gives it its context: its file, node, comment and tags.
    pub line: Option<LineRef>,
    /// For a written or caption text, which has placeholders with names too.
    pub delivery: Option<LinkedText<'a>>,
}

pub(crate) struct Entries<'a> {
    /// The lines and then their written and caption texts, each in script order.
    pub list: Vec<Entry<'a>>,
    /// How many texts each locale has in the table, shadow lines included.
    pub slots: u32,
    by_key: FxHashMap<Cow<'a, str>, u32>,
}

impl Project {
    /// Call it inside [`crate::parallel::run`].
    pub(crate) fn entries<'a>(&'a self, program: &'a Program<'_>) -> Entries<'a> {
        let mut slots = program.scripts.iter().map(|script| script.lines.len() as u32).sum();
        let mut list = line_entries(program);
        for text in program.delivery.texts() {
            list.push(Entry {
                key: program.delivery.key(text).into(),
                text: text.base().into(),
                values: text.of.own_values,
                slot: slots,
                line: text.of.line,
                delivery: Some(text),
            });
            slots += 1;
        }
        Entries::new(list, slots)
    }
}

fn line_entries<'a>(program: &'a Program<'_>) -> Vec<Entry<'a>> {
    let scripts = program.scripts.par_iter().zip(&program.lines.by_script).enumerate();
    let entries = scripts.flat_map_iter(|(index, (script, infos))| {
        let lines = (0..).zip(script.lines.iter().zip(infos));
        let own = lines.filter(|(_, (_, info))| !matches!(info.kind, IdKind::Shadow(_)));
        own.map(move |(position, (line, info))| {
            let reference = LineRef::new(index, position);
            Entry {
                key: info.id.as_str().into(),
                text: script.table_text(line),
                values: line.values.range().len() as u32,
                slot: program.lines.index(reference),
                line: Some(reference),
                delivery: None,
            }
        })
    });
    entries.collect()
}

impl<'a> Entries<'a> {
    fn new(list: Vec<Entry<'a>>, slots: u32) -> Self {
        let by_key = list.iter().map(|entry| entry.key.clone()).zip(0..).collect();
        Self { list, slots, by_key }
    }

    /// The position of the entry that a sheet means by `key`.
    pub fn find(&self, key: &str) -> Option<usize> {
        spellings(key).find_map(|key| self.by_key.get(&*key)).map(|&index| index as usize)
    }
}

/// What a key in a sheet may stand for, likeliest first. It may lack `line:`, and may be
/// `Namespace,Key`, as Unreal writes a PO file's contexts.
pub(super) fn spellings(key: &str) -> impl Iterator<Item = Cow<'_, str>> {
    let key = key.trim();
    let in_namespace = std::iter::once_with(move || key.split_once(',').map(|(_, key)| key.trim()));
    let whole = Some(key).filter(|it| !it.is_empty());
    let keys = whole.into_iter().chain(in_namespace.flatten().filter(move |_| !is_line_id(key)));
    keys.flat_map(|key| {
        let prefixed = (!is_line_id(key)).then_some(key).into_iter();
        std::iter::once(key.into()).chain(prefixed.map(|key| format!("{LINE_PREFIX}{key}").into()))
    })
}

fn is_line_id(key: &str) -> bool {
    key.starts_with(LINE_PREFIX)
}
