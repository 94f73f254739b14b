//! Gives a project an identity, and a row for each line that has a clip.

use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;
use yarnspool_runtime::{DeliveryMode, Guid, Identity, Locale, Timing};

use super::build::Built;
use super::paths::is_same;
use super::{Changes, DeliveryError, Workspace};
use crate::check::{LineRef, Program};
use crate::delivery::row::LINE_PREFIX;
use crate::delivery::{Asset, AssetRegistry, DeliveryTable, FolderRegistry, Override, Row};
use crate::report::{Code, Finding};
use crate::{Project, parallel};

impl Workspace {
    /// Gives `project` an identity if it has none, and a table with a row for each line that has an
    /// `#audio:` tag, whose caption lasts as long as the clip. Rows that it has already are kept as
    /// they are. Nothing is written until [`Project::save_delivery`].
    ///
    /// A new table goes to `destination`, or else beside the project's file.
    ///
    /// # Errors
    /// If the scripts or the table have faults, or the table's place is taken.
    pub fn init(
        &self,
        project: &mut Project,
        destination: Option<&Path>,
    ) -> Result<Changes, DeliveryError> {
        let file = project.sound_file()?;
        let named = project.delivery.table_path();
        let path = destination.or(named).map_or_else(|| default_table(file), Into::into);
        let earlier = match project.existing_table() {
            Some(own) if !is_same(&own.path, &path) => {
                return Err(DeliveryError::HasTable(own.path.clone()));
            }
            Some(_) => self
                .require_no_other_owner(&path, Some(file))
                .and(project.sound_table())
                .map(|it| Some(it.1))?,
            None => self.require_free(&path, Some(file)).map(|()| None)?,
        };
        let (mut rows, warnings) = parallel::run(|| new_rows(project, earlier))?;
        rows.extend(earlier.into_iter().flat_map(DeliveryTable::rows).cloned());
        rows.sort_by(|one, other| one.text_id.cmp(&other.text_id));

        let identity = project.identity().cloned().unwrap_or_else(|| new_identity(file));
        let built = Built::new(identity, rows.into_iter(), earlier);
        let changes = Changes::between(earlier, &built.table, project.diagnostics(warnings));
        project.put_table(path, built);
        Ok(changes)
    }
}

/// For the project whose file is `project`.
pub(super) fn new_identity(project: &Path) -> Identity {
    let [guid, text_guid] = [(); 2].map(|()| Guid::from_bytes(uuid::Uuid::new_v4().into_bytes()));
    let stable_id = project.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    Identity { stable_id, guid, text_guid }
}

pub(super) fn default_table(project: &Path) -> PathBuf {
    project.with_extension("delivery.json")
}

fn new_rows(
    project: &Project,
    earlier: Option<&DeliveryTable>,
) -> Result<(Vec<Row>, Vec<Finding>), DeliveryError> {
    let mut findings = Vec::new();
    let program = project.check_scripts(&mut findings);
    project.require_no_errors(&findings)?;

    let clips = Clips::of(project);
    let lines: Vec<_> = program.lines.iter().map(|(line, _)| line).collect();
    let is_new =
        |line: &&LineRef| earlier.is_none_or(|it| it.row(text_id(&program, **line)).is_none());
    let rows = lines.par_iter().filter(is_new).filter_map(|&line| clips.row(&program, line));
    let (rows, warnings): (Vec<_>, Vec<_>) = rows.unzip();
    // Without a root, every row has the same to say.
    let most = if clips.root.is_some() { usize::MAX } else { 1 };
    Ok((rows, warnings.into_iter().flatten().take(most).collect()))
}

fn text_id<'a>(program: &'a Program<'_>, line: LineRef) -> &'a str {
    let id = &program.lines.get(line).id;
    id.strip_prefix(LINE_PREFIX).unwrap_or(id)
}

/// Where a project's clips are.
struct Clips<'a> {
    root: Option<FolderRegistry>,
    /// For each locale but the base language: its `assets` folder, or else its folder in the root.
    locales: Vec<(&'a Locale, FolderRegistry)>,
}

impl<'a> Clips<'a> {
    fn of(project: &'a Project) -> Self {
        let locales = project.config.locales.iter().skip(1).filter_map(|it| {
            let named = it.assets.as_ref().map(|name| project.folder().join(name));
            let folder = named.or_else(|| Some(project.asset_root()?.join(it.locale.as_str())))?;
            folder.is_dir().then(|| (&it.locale, FolderRegistry::new(folder)))
        });
        Self { root: project.asset_registry(), locales: locales.collect() }
    }

    /// The row for `line` if it has an `#audio:` tag, and what stands in the way of playing that.
    fn row(&self, program: &Program<'_>, line: LineRef) -> Option<(Row, Option<Finding>)> {
        let (script, written) = line.of(&program.scripts);
        let mut tags = written.tags.of(&script.tags).iter();
        let (path, tag) =
            tags.find_map(|&tag| Some((script.slice(tag).strip_prefix("audio:")?, tag)))?;
        let warning = |message, label, help: &'static str| {
            Some(
                Finding::new(Code::UncheckedVoiceAssets, message, script.at(tag), label).help(help),
            )
        };
        let (mode, warning) = match self.root.as_ref().map(|it| it.look_up(path)) {
            _ if path.is_empty() => return None,
            Some(Asset::Sound) => (DeliveryMode::VoiceAndCaption, None),
            Some(Asset::NotASound | Asset::Missing) => (
                DeliveryMode::CaptionOnly,
                warning(
                    "This line has no clip, so its row is `CaptionOnly`",
                    "there is no such sound",
                    "Once it is recorded, change the row's `deliveryMode` to `VoiceAndCaption`.",
                ),
            ),
            None => (
                DeliveryMode::VoiceAndCaption,
                warning(
                    "There is no asset root, so captions are not timed from the clips",
                    "this and the other clips were not looked for",
                    "Name a folder that exists, with `--assets` or as `assetRoot` under the project's `spool` key.",
                ),
            ),
        };
        let recorded_as = text_id(program, program.lines.get(line).shadow_source.unwrap_or(line));
        let culture_timings = self.locales.iter().filter_map(|(locale, folder)| {
            let clip = folder.clip(recorded_as).or_else(|| folder.clip(path))?;
            Some((locale.as_str().into(), timing_of(&clip)?))
        });
        let row = Row {
            text_id: text_id(program, line).into(),
            mode,
            written: Override::default(),
            caption: Override::default(),
            voice_asset: Some(path.into()),
            timing: self
                .root
                .as_ref()
                .and_then(|it| timing_of(&it.clip(path)?))
                .unwrap_or_default(),
            culture_timings: culture_timings.collect(),
        };
        Some((row, warning))
    }
}

/// From the start of the clip to its end, to the millisecond. Nothing is decoded.
fn timing_of(clip: &Path) -> Option<Timing> {
    let stream = MediaSourceStream::new(Box::new(File::open(clip).ok()?), Default::default());
    let probe = symphonia::default::get_probe();
    let mut format =
        probe.probe(&Hint::new(), stream, Default::default(), Default::default()).ok()?;
    let track = format.default_track(TrackType::Audio)?;
    let (time_base, stated) = (track.time_base?, track.duration);
    // A file that was written as a stream does not say how long it is.
    let packets = std::iter::from_fn(|| format.next_packet().ok()?);
    let duration = stated.unwrap_or_else(|| packets.map(|it| it.dur.get()).sum::<u64>().into());
    let seconds = time_base.calc_duration(duration)?.as_secs_f64();
    Some(Timing { start_seconds: 0.0, duration_seconds: (seconds * 1000.0).round() / 1000.0 })
}
