//! What a presenter can reach of its runner.

use std::time::Duration;

use super::problem::Problems;
use super::{Pace, ProblemKind};
use crate::{
    AssetKind, AssetProvider, AssetQuery, AssetStatus, Event, Line, Locale, LocalizedLine,
    Localizer, Node, TagAssetProvider, TextProblem,
};

/// The part of a runner that it lends to presenters, less the localizer, which the dialogue has.
pub(super) struct Backstage {
    pub assets: Box<dyn AssetProvider>,
    pub voice_locale: Option<Locale>,
    pub problems: Problems,
    pub reports_untranslated: bool,
    pub pace: Pace,
    pub is_stopping: bool,
    /// The assets whose failure has been reported during this line, by line index.
    pub failed: Vec<(usize, AssetKind)>,
}

impl Default for Backstage {
    fn default() -> Self {
        Self {
            assets: Box::new(TagAssetProvider::default()),
            voice_locale: None,
            problems: Problems::default(),
            reports_untranslated: false,
            pace: Pace::Normal,
            is_stopping: false,
            failed: Vec::new(),
        }
    }
}

impl Backstage {
    pub fn report_texts(&mut self, event: Event<'_>) {
        match event {
            Event::Line(line) => self.report_text(line),
            Event::Options(options) => options.iter().for_each(|it| self.report_text(it.line)),
            _ => {}
        }
    }

    fn report_text(&mut self, line: LocalizedLine<'_>) {
        let texts = line.delivery().map(|it| [it.written(), it.caption()]).into_iter().flatten();
        for text in [line].into_iter().chain(texts.filter(|text| text.id() != line.id())) {
            for problem in text.problems() {
                if self.reports_untranslated || *problem != TextProblem::Untranslated {
                    let (id, problem) = (text.id().to_owned(), problem.clone());
                    self.problems.add_at(line.line(), ProblemKind::Text { id, problem });
                }
            }
        }
    }
}

/// A [`Presenter`](super::Presenter)'s way to the clock, the two providers and the runner.
pub struct Stage<'a> {
    pub(super) localizer: &'a mut Localizer,
    pub(super) backstage: &'a mut Backstage,
    pub(super) elapsed: Duration,
}

impl Stage<'_> {
    /// The time since this presenter's last update of the line or options. Zero at their start.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// How soon the line should be over.
    pub fn pace(&self) -> Pace {
        self.backstage.pace
    }

    /// As [`Runner::hurry_up`](super::Runner::hurry_up).
    pub fn hurry_up(&mut self) {
        self.backstage.pace = self.pace().max(Pace::HurryUp);
    }

    /// As [`Runner::next_line`](super::Runner::next_line).
    pub fn next_line(&mut self) {
        self.backstage.pace = Pace::NextLine;
    }

    /// Stops the dialogue before it goes any further.
    pub fn stop(&mut self) {
        self.backstage.is_stopping = true;
    }

    /// The line provider and the marker processors, and other lines by ID.
    pub fn localizer(&mut self) -> &mut Localizer {
        self.localizer
    }

    /// Asks the asset provider, in the voice locale. A failure is also reported, once a line.
    pub fn asset(&mut self, line: Line<'_>, kind: AssetKind) -> AssetStatus {
        let (provider, query) = self.asset_provider(kind);
        let status = provider.asset(line, query);
        if let AssetStatus::Failed(error) = &status
            && !self.backstage.failed.contains(&(line.index(), kind))
        {
            self.backstage.failed.push((line.index(), kind));
            self.report(line, error.clone().into());
        }
        status
    }

    /// Has the asset provider load the node's assets of `kind` ahead.
    pub fn prepare_assets(&mut self, node: Node<'_>, kind: AssetKind) {
        let (provider, query) = self.asset_provider(kind);
        provider.prepare(&mut node.lines(), query);
    }

    /// The asset provider itself, and the query that asks it for `kind` in the voice locale.
    pub fn asset_provider(&mut self, kind: AssetKind) -> (&mut dyn AssetProvider, AssetQuery<'_>) {
        let Backstage { assets, voice_locale, .. } = self.backstage;
        let locale = voice_locale.as_ref().unwrap_or(self.localizer.locale());
        (&mut **assets, AssetQuery { kind, locale, fallback: self.localizer.fallback() })
    }

    /// Adds to the runner's [problems](super::Runner::take_problems).
    pub fn report(&mut self, line: Line<'_>, problem: ProblemKind) {
        self.backstage.problems.add_at(line, problem);
    }
}
