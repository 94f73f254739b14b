use std::path::PathBuf;

use clap::{Args, ValueEnum};
use yarnspool_compiler::playtest::PlanRecorder;
use yarnspool_runtime::{Dialogue, Locale, Saliency, Table};

use crate::failure::Outcome;
use crate::output;
use crate::play::save::{self, IfLostName};
use crate::play::{
    Input, JsonPlayer, Player, Playthrough, Sounds, Stop, Stubs, TerminalPlayer, Variables,
    choose_locale,
};
use crate::source::{Source, output_file};
use crate::watch::Changes;

/// Play a story in the terminal
#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    source: Source,
    /// The node to start at
    #[arg(short, long, value_name = "NODE", default_value = "Start")]
    start_node: String,
    /// Do not wait for Enter after each line
    #[arg(short, long)]
    auto_advance: bool,
    /// Print one JSON object for each event, and read an option's number after each choice
    #[arg(long)]
    json: bool,
    /// The language of the text
    #[arg(long, value_name = "L")]
    locale: Option<Locale>,
    /// How line groups and node groups pick
    #[arg(long, value_name = "S", default_value = "random-best-least-recent")]
    saliency: SaliencyName,
    /// Make everything random repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    variables: Variables,
    #[command(flatten)]
    stubs: Stubs,
    /// When input ends at a choice, save there
    #[arg(long, value_name = "FILE", value_parser = output_file())]
    save: Option<PathBuf>,
    /// Go on from a save
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// What to do if the saved place is no longer in the scripts [default: fail]
    #[arg(long, value_name = "HOW", requires = "load")]
    if_lost: Option<IfLostName>,
    /// Write the play-through as a .testplan, for `spool test`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["load", "watch"], value_parser = output_file())]
    record: Option<PathBuf>,
    /// Reload the story when its files change, and stay on the line
    #[arg(long)]
    watch: bool,
    /// Taken for the sake of `ysc`, where it also does nothing
    #[arg(short = 'p', long, hide = true)]
    allow_preview_features: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum SaliencyName {
    First,
    Best,
    BestLeastRecent,
    RandomBestLeastRecent,
}

impl From<SaliencyName> for Saliency {
    fn from(name: SaliencyName) -> Self {
        match name {
            SaliencyName::First => Self::First,
            SaliencyName::Best => Self::Best,
            SaliencyName::BestLeastRecent => Self::BestLeastRecent,
            SaliencyName::RandomBestLeastRecent => Self::RandomBestLeastRecent,
        }
    }
}

impl Run {
    pub fn run(self) -> Outcome {
        // Before compiling, so that no edit falls between the two.
        let changes = self.watch.then(|| Changes::watch(&self.source.paths)).transpose()?;
        let mut recorder = PlanRecorder::default();
        let (table, places) = self.source.table_and_places()?;
        let mut dialogue = self.dialogue(table, &mut recorder)?;

        let input = changes.map_or(Input::Direct, Input::watching);
        let player: &mut dyn Player = match self.json {
            true => &mut JsonPlayer::new(input, Sounds::new(places, dialogue.localizer())),
            false => &mut TerminalPlayer::new(input, self.auto_advance),
        };
        let playthrough = Playthrough {
            dialogue: &mut dialogue,
            source: &self.source,
            player,
            recorder: self.record.is_some().then_some(&mut recorder),
        };
        let stop = playthrough.play();

        // A play-through that failed is worth keeping too, as far as it went.
        if let Some(path) = &self.record {
            recorder.simplify(&mut self.stubs.dialogue(dialogue.table().clone())?);
            recorder.write(path)?;
            output::note(&format!("Wrote {}", path.display()));
        }
        match (stop?, &self.save) {
            (Stop::AtChoice, Some(path)) => save::store(&dialogue, path)?,
            (Stop::StoryEnded, Some(_)) => output::note("The story ended, so nothing was saved."),
            (_, None) => {}
        }
        Ok(())
    }

    /// One that is started or restored.
    fn dialogue(&self, table: Table, recorder: &mut PlanRecorder) -> Outcome<Dialogue> {
        let mut dialogue = self.stubs.dialogue(table)?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u32(..).into());
        dialogue.set_seed(seed);
        dialogue.set_saliency(self.saliency.into());
        recorder.randomness(seed, self.saliency.into());
        choose_locale(dialogue.localizer_mut(), self.locale.clone());
        self.locale.iter().for_each(|locale| recorder.locale(locale));

        if let Some(path) = &self.load {
            save::load(&mut dialogue, path, self.if_lost)?;
        }
        for (name, value) in self.variables.values(dialogue.table())? {
            recorder.set(&name, &value);
            dialogue.set_variable(&name, value)?;
        }
        if !dialogue.is_running() {
            recorder.start(&self.start_node);
            dialogue.start(&self.start_node)?;
        }
        Ok(dialogue)
    }
}
