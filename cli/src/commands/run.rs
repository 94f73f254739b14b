use clap::{Args, ValueEnum};
use yarnspool_runtime::{Dialogue, Locale, Saliency};

use crate::failure::{Failure, Outcome};
use crate::play::{self, Assignment, JsonPlayer, Stubs, TerminalPlayer, choose_locale};
use crate::source::Source;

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
    /// Set a variable as the game would
    #[arg(long = "set", value_name = "$NAME=VALUE")]
    variables: Vec<Assignment>,
    #[command(flatten)]
    stubs: Stubs,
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

impl Run {
    pub fn run(self) -> Outcome {
        let mut dialogue = self.stubs.dialogue(self.source.table()?)?;
        choose_locale(dialogue.localizer_mut(), self.locale);
        dialogue.set_saliency(match self.saliency {
            SaliencyName::First => Saliency::First,
            SaliencyName::Best => Saliency::Best,
            SaliencyName::BestLeastRecent => Saliency::BestLeastRecent,
            SaliencyName::RandomBestLeastRecent => Saliency::RandomBestLeastRecent,
        });
        if let Some(seed) = self.seed {
            dialogue.set_seed(seed);
        }
        for assignment in &self.variables {
            set(&mut dialogue, assignment)?;
        }
        dialogue.start(&self.start_node)?;
        if self.json {
            play::play(&mut dialogue, &mut JsonPlayer::new())
        } else {
            play::play(&mut dialogue, &mut TerminalPlayer::new(self.auto_advance))
        }
    }
}

fn set(dialogue: &mut Dialogue, assignment: &Assignment) -> Outcome {
    let name = format!("${}", assignment.name.trim_start_matches('$'));
    let variable = dialogue.table().variable(&name);
    let variable =
        variable.ok_or_else(|| Failure::Input(format!("there is no variable named `{name}`")))?;
    let value = assignment.value_as(variable.value_type()?)?;
    Ok(dialogue.set_variable(&name, value)?)
}
