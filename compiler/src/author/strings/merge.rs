//! Decides, row by row, what to take from a file that has come back from a translator.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use yarnspool_runtime::Locale;

use super::update::Updated;
use crate::author::catalog::{Catalog, Lock, Matched};
use crate::author::entries::spellings;
use crate::author::sheet::{Column, Row, Sheet};
use crate::author::translate::{Checker, lost_translation};
use crate::report::Finding;

/// What an import did about one row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The row's ID.
    pub id: String,
    /// What was done.
    pub kind: ChangeKind,
    /// The translation that the project had.
    pub ours: String,
    /// The translation in the file.
    pub theirs: String,
    /// Whether the row is stale afterwards.
    pub is_stale: bool,
}

/// See [`Change`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    /// The line had no translation.
    Added,
    /// Its translation was replaced.
    Changed,
    /// The translator cleared a stale row without changing it.
    Confirmed,
    /// Only the translator's comment or status is new.
    Commented,
    /// Not taken: it is for an older base text, and the project has a translation of today's.
    Superseded,
    /// Not taken: neither the scripts nor the sheet have this ID.
    Unknown,
}

/// Also returns what is wrong with the translations that were taken.
pub(super) fn merge(
    catalog: &Catalog<'_>,
    locale: &Locale,
    ours: &mut Updated<'_>,
    theirs: &Matched<'_>,
) -> (Vec<Change>, Vec<Finding>) {
    let merger = Merger { sheet: &theirs.sheet, into_po: ours.sheet.is_po() };
    let (mut changes, mut findings) = (Vec::new(), Vec::new());
    let mut checker = Checker::new(locale.as_str());
    for (index, entry) in catalog.entries.list.iter().enumerate() {
        let Some(row) = theirs.row(index) else { continue };
        if row.has_lost_translation(&entry.text) {
            findings.extend(row.place.map(|place| lost_translation(entry, place)));
            continue;
        }
        let target = &mut ours.sheet.rows[ours.positions[index]];
        let Some(change) = merger.row(target, row, catalog.is_outdated(entry, row)) else {
            continue;
        };
        if matches!(change.kind, ChangeKind::Added | ChangeKind::Changed) {
            checker.playable(entry, row, &mut findings);
        }
        changes.push(change);
    }

    // Work on a line that was removed meanwhile is kept, in case the line comes back.
    let obsolete = ours.sheet.rows.iter().enumerate().filter(|(_, row)| row.is_obsolete);
    let obsolete: FxHashMap<_, _> =
        obsolete.map(|(at, row)| (row.key.trim().to_owned(), at)).collect();
    for row in theirs.spare_rows().filter(|row| catalog.entries.find(&row.key).is_none()) {
        match spellings(&row.key).find_map(|key| obsolete.get(&*key)) {
            Some(_) if row.is_formula_error() => {}
            Some(&position) => {
                let target = &mut ours.sheet.rows[position];
                let is_outdated = !row.original.is_empty() && row.original != target.original;
                changes.extend(merger.row(target, row, is_outdated));
            }
            None if row.is_translated() && !row.is_obsolete => changes.push(Change {
                id: row.key.to_string(),
                kind: ChangeKind::Unknown,
                ours: String::new(),
                theirs: row.text.to_string(),
                is_stale: false,
            }),
            None => {}
        }
    }
    (changes, findings)
}

struct Merger<'a> {
    sheet: &'a Sheet<'a>,
    into_po: bool,
}

impl Merger<'_> {
    /// `is_outdated` is whether the base text has changed since `theirs` was sent out.
    fn row(&self, ours: &mut Row<'_>, theirs: &Row<'_>, is_outdated: bool) -> Option<Change> {
        let had = ours.text.clone();
        let has_notes = ours.add_comment(&theirs.comment) | self.take_flags(ours, theirs);
        let kind = self.translation(ours, theirs, is_outdated);
        Some(Change {
            id: ours.key.to_string(),
            kind: kind.or(has_notes.then_some(ChangeKind::Commented))?,
            ours: had.into(),
            theirs: theirs.text.to_string(),
            is_stale: ours.is_stale,
        })
    }

    fn translation(
        &self,
        ours: &mut Row<'_>,
        theirs: &Row<'_>,
        is_outdated: bool,
    ) -> Option<ChangeKind> {
        // gettext refuses a translation that starts or ends with a line break, if its base does not.
        let text = if self.into_po { theirs.text.trim_matches(['\r', '\n']) } else { &theirs.text };
        let sent = self.sheet.cell(theirs, Column::Sent);
        let was_sent = |text: &str| sent.is_some_and(|sent| Lock::of(text).matches(sent));
        let is_doubtful = is_outdated || theirs.is_stale;
        if text == ours.text {
            let is_cleared = ours.is_stale && !is_doubtful && self.sheet.has_statuses();
            return is_cleared.then(|| {
                (ours.is_stale, ours.previous) = (false, Cow::default());
                ChangeKind::Confirmed
            });
        }
        // A cell that the translator left alone must not undo what others have done meanwhile.
        if !theirs.is_translated() || ours.is_translated() && was_sent(text) {
            return None;
        }
        if is_doubtful && ours.is_translated() && !ours.is_stale && !was_sent(&ours.text) {
            return Some(ChangeKind::Superseded);
        }
        let kind = if ours.is_translated() { ChangeKind::Changed } else { ChangeKind::Added };
        // Retranslating a stale row clears it. PO editors do that themselves, so a flag there is meant.
        let is_retranslated = ours.is_stale && !self.sheet.is_po();
        ours.is_stale = is_outdated || theirs.is_stale && !is_retranslated;
        let previous = if is_outdated { &theirs.original } else { &theirs.previous };
        ours.previous = if ours.is_stale { previous.to_string().into() } else { Cow::default() };
        ours.text = text.to_owned().into();
        Some(kind)
    }

    /// A PO file's flags mean nothing in a status column, and the other way round.
    fn take_flags(&self, ours: &mut Row<'_>, theirs: &Row<'_>) -> bool {
        let is_new = self.into_po == self.sheet.is_po()
            && !theirs.flags.is_empty()
            && theirs.flags != ours.flags;
        if is_new {
            ours.flags = theirs.flags.to_string().into();
        }
        is_new
    }
}
