//! Recording scripts, for actors and directors.

mod runs;
mod write;

use std::collections::BTreeSet;

use rayon::prelude::*;
use yarnspool_runtime::Locale;

use super::AuthorError;
use super::catalog::Catalog;
use crate::check::{IdKind, LineRef};
use crate::project::Project;
use crate::report::Suggester;

/// Whose lines go in a [`RecordingScript`].
#[derive(Clone, Debug, Default)]
pub struct Casting {
    /// The language to record, if not the base language.
    pub locale: Option<Locale>,
    /// Only this speaker, named in either language and any letter case.
    pub character: Option<String>,
    /// The speaker of lines that have none.
    pub default_name: String,
}

/// Lines without markup, in script order, in runs that are heard one after another.
pub struct RecordingScript<'a> {
    project: &'a Project,
    runs: Vec<Vec<Take>>,
}

/// One line to record.
struct Take {
    id: String,
    speech: Speech,
    previous: String,
    notes: String,
    tags: String,
    file: String,
    node: String,
    line_number: String,
    is_tagged: bool,
}

#[derive(Clone, Default)]
pub(super) struct Speech {
    pub character: Option<String>,
    base_character: Option<String>,
    pub text: String,
    is_translated: bool,
}

impl Catalog<'_> {
    /// What is said in each line of the table. Shadows are left empty.
    pub(super) fn speeches(&self, locale: &Locale) -> Result<Vec<Speech>, AuthorError> {
        let entries = self.entries.list.par_iter().zip(self.texts_in(locale)?);
        let said = entries.map_init(
            || self.text_compiler(),
            |compiler, (entry, text)| {
                let index = self.program.lines.index(entry.own_line()?);
                let mut base = compiler.compile(&entry.text, false);
                let base_character = base.outline().character().map(|it| it.trim().to_owned());
                let shown = text.as_ref().unwrap_or(&entry.text);
                let mut shown = compiler.compile(shown, text.is_some() && base_character.is_some());
                let shown = shown.outline();
                let speech = Speech {
                    character: shown.character().map(|it| it.trim().to_owned()),
                    base_character,
                    text: shown.without_character().trim().to_owned(),
                    is_translated: text.is_some(),
                };
                Some((index, speech))
            },
        );
        let mut speeches = vec![Speech::default(); self.program.lines.iter().count()];
        for (index, speech) in said.flatten_iter().collect::<Vec<_>>() {
            speeches[index as usize] = speech;
        }
        Ok(speeches)
    }
}

impl<'a> RecordingScript<'a> {
    /// Gathers the lines. Shadows are left out, since they use their source's recording.
    ///
    /// # Errors
    /// If a script or sheet has an error, or the locale or character is unknown.
    pub fn new(project: &'a Project, casting: &Casting) -> Result<Self, AuthorError> {
        let runs = project.with_catalog(|catalog| {
            let speeches = catalog
                .speeches(casting.locale.as_ref().unwrap_or(project.config.base_locale()))?;
            let scripts = (0..catalog.program.scripts.len()).into_par_iter();
            let runs: Vec<_> =
                scripts.flat_map_iter(|it| casting.runs(catalog, &speeches, it)).collect();
            match &casting.character {
                Some(name) if runs.is_empty() => {
                    let known = speeches.iter().filter_map(|it| it.base_character.as_deref());
                    let like = Suggester::default().closest(name, BTreeSet::from_iter(known));
                    Err(AuthorError::UnknownCharacter(name.clone(), like.map(str::to_owned)))
                }
                _ => Ok(runs),
            }
        })?;
        Ok(Self { project, runs })
    }

    /// How many lines it has.
    pub fn lines(&self) -> usize {
        self.takes().count()
    }

    /// How many of them are in the base language for want of a translation.
    pub fn untranslated(&self) -> usize {
        self.takes().filter(|take| !take.speech.is_translated).count()
    }

    /// How many of them have only an implicit ID, which changes when the line is edited.
    pub fn untagged(&self) -> usize {
        self.takes().filter(|take| !take.is_tagged).count()
    }

    fn takes(&self) -> impl Iterator<Item = &Take> {
        self.runs.iter().flatten()
    }
}

impl Casting {
    fn runs(&self, catalog: &Catalog<'_>, speeches: &[Speech], script: usize) -> Vec<Vec<Take>> {
        let lines = &catalog.program.lines;
        let said =
            |line| &speeches[lines.index(lines.get(line).shadow_source.unwrap_or(line)) as usize];
        let take = |cue: &runs::Cue| {
            let line = LineRef::new(script, cue.line);
            let info = lines.get(line);
            if info.shadow_source.is_some() || !self.includes(said(line)) {
                return None;
            }
            let (mut speech, context) = (said(line).clone(), catalog.line_context(line));
            speech.character = speech
                .character
                .or(speech.base_character.clone())
                .or(Some(self.default_name.clone()));
            let previous = cue.previous.map(|it| match said(LineRef::new(script, it)) {
                Speech { character: Some(name), text, .. } => format!("{name}: {text}"),
                Speech { text, .. } => text.clone(),
            });
            Some(Take {
                id: info.id.to_string(),
                speech,
                previous: previous.unwrap_or_default(),
                notes: context.comment.into(),
                tags: context.tags,
                file: context.file.into(),
                node: context.node.into(),
                line_number: context.line_number.to_string(),
                is_tagged: matches!(info.kind, IdKind::Written(_)),
            })
        };
        let cues = runs::cues(&catalog.program.scripts[script]);
        let runs = cues
            .chunk_by(|a, b| a.run == b.run)
            .map(|run| Vec::from_iter(run.iter().filter_map(take)));
        runs.filter(|run| !run.is_empty()).collect()
    }

    fn includes(&self, speech: &Speech) -> bool {
        self.character.as_ref().is_none_or(|wanted| {
            let base = speech.base_character.as_ref().unwrap_or(&self.default_name);
            let mut names = speech.character.iter().chain([base]);
            names.any(|name| name.to_lowercase() == wanted.trim().to_lowercase())
        })
    }
}
