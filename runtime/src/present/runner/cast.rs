//! A runner's presenters, and the order in which they are told things.

use std::mem;
use std::time::Duration;

use crate::present::stage::Backstage;
use crate::present::{Pace, Presenter, ProblemKind, Progress, Stage};
use crate::{Dialogue, Event, LocalizedLine, Localizer, Node, Options};

#[derive(Default)]
pub(super) struct Cast {
    members: Vec<Member>,
    pub backstage: Backstage,
}

struct Member {
    presenter: Box<dyn Presenter>,
    /// With the line or options on show; `None` until it has been shown them.
    progress: Option<Progress>,
    /// The time that has passed since its last update of the line, while it was finished.
    unseen: Duration,
}

impl Cast {
    pub fn add(
        &mut self,
        mut presenter: Box<dyn Presenter>,
        dialogue: &mut Dialogue,
        is_running: bool,
    ) {
        let (table, node) = (dialogue.table().clone(), dialogue.node().map(|node| node.index));
        let stage = &mut stage(dialogue.localizer_mut(), &mut self.backstage);
        presenter.attach(stage);
        if is_running {
            presenter.dialogue_started(stage);
            if let Some(node) = node.and_then(|index| table.node_at(index).ok()) {
                presenter.prepare(node, stage);
            }
        }
        self.members.push(Member { presenter, progress: None, unseen: Duration::ZERO });
    }

    pub fn presenters(&self) -> impl Iterator<Item = &dyn Presenter> {
        self.members.iter().map(|member| &*member.presenter)
    }

    pub fn presenters_mut(&mut self) -> impl Iterator<Item = &mut dyn Presenter> {
        self.members.iter_mut().map(|member| &mut *member.presenter)
    }

    pub fn tell_all(
        &mut self,
        localizer: &mut Localizer,
        tell: impl Fn(&mut dyn Presenter, &mut Stage<'_>),
    ) {
        let stage = &mut stage(localizer, &mut self.backstage);
        self.members.iter_mut().for_each(|member| tell(&mut *member.presenter, stage));
    }

    pub fn prepare(&mut self, node: Node<'_>, localizer: &mut Localizer) {
        self.tell_all(localizer, |presenter, stage| presenter.prepare(node, stage));
    }

    /// If not, the dialogue falls through.
    pub fn can_offer(&mut self, options: Options<'_>) -> bool {
        let Some(first) = options.iter().find(|option| option.is_available) else { return false };
        let is_handled = self.presenters().any(Presenter::handles_options);
        if !is_handled {
            self.backstage.problems.add_at(first.line.line(), ProblemKind::OptionsUnhandled);
        }
        is_handled
    }

    /// Forgets what was asked during the last event.
    pub fn reset(&mut self) {
        self.backstage.pace = Pace::Normal;
        self.backstage.failed.clear();
    }

    pub fn update_line(
        &mut self,
        line: LocalizedLine<'_>,
        localizer: &mut Localizer,
        elapsed: Duration,
    ) -> Progress {
        let stage = &mut stage(localizer, &mut self.backstage);
        let mut all = Progress::Finished;
        for Member { presenter, progress, unseen } in &mut self.members {
            *unseen = progress.map_or(Duration::ZERO, |_| unseen.saturating_add(elapsed));
            if *progress == Some(Progress::Finished) {
                continue;
            }
            stage.elapsed = mem::take(unseen);
            if progress.is_none() {
                presenter.line_started(line, stage);
            }
            if *progress.insert(presenter.update_line(line, stage)) == Progress::Busy {
                all = Progress::Busy;
            }
        }
        all
    }

    /// Gives the first choice that a presenter makes.
    pub fn update_options(
        &mut self,
        options: Options<'_>,
        localizer: &mut Localizer,
        elapsed: Duration,
    ) -> Option<usize> {
        let stage = &mut stage(localizer, &mut self.backstage);
        let mut choice = None;
        for member in self.members.iter_mut().filter(|it| it.presenter.handles_options()) {
            stage.elapsed = member.progress.map_or(Duration::ZERO, |_| elapsed);
            if member.progress.replace(Progress::Busy).is_none() {
                member.presenter.show_options(options, stage);
            }
            choice = choice.or_else(|| member.presenter.update_options(options, stage));
        }
        choice
    }

    /// Gives the event on show again to those that have been shown it.
    pub fn show_change(&mut self, dialogue: &mut Dialogue) {
        let (event, localizer) = dialogue.current_and_localizer();
        event.into_iter().for_each(|event| self.backstage.report_texts(event));
        let stage = &mut stage(localizer, &mut self.backstage);
        for member in self.members.iter_mut().filter(|it| it.progress.is_some()) {
            // Another language or build may give one that had finished more to do.
            member.progress = Some(Progress::Busy);
            match event {
                Some(Event::Line(line)) => member.presenter.line_changed(line, stage),
                Some(Event::Options(options)) => member.presenter.show_options(options, stage),
                _ => {}
            }
        }
    }

    /// Tells those that have been shown the line or options that it is over.
    pub fn dismiss(
        &mut self,
        localizer: &mut Localizer,
        tell: impl Fn(&mut dyn Presenter, &mut Stage<'_>),
    ) {
        let stage = &mut stage(localizer, &mut self.backstage);
        for member in &mut self.members {
            if member.progress.take().is_some() {
                tell(&mut *member.presenter, stage);
            }
        }
    }
}

fn stage<'a>(localizer: &'a mut Localizer, backstage: &'a mut Backstage) -> Stage<'a> {
    Stage { localizer, backstage, elapsed: Duration::ZERO }
}
