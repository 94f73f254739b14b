//! What can change under a running dialogue: its language, providers, place and table.

use super::{Runner, State};
use crate::{
    AssetProvider, DialogueError, Fallback, IfLost, LineProvider, Locale, RestoreError, Restored,
    Snapshot, Table,
};

impl Runner {
    /// Changes the language, and with it the line or options on show.
    ///
    /// # Errors
    /// As [`refresh`](Self::refresh).
    pub fn set_locale(&mut self, locale: Locale) -> Result<(), DialogueError> {
        self.dialogue.localizer_mut().set_locale(locale);
        self.refresh()
    }

    /// Changes what stands in for a missing translation or recording.
    ///
    /// # Errors
    /// As [`refresh`](Self::refresh).
    pub fn set_fallback(&mut self, fallback: Fallback) -> Result<(), DialogueError> {
        self.dialogue.localizer_mut().set_fallback(fallback);
        self.refresh()
    }

    /// Takes text from `provider`, starting with what is on show. The marker processors stay.
    ///
    /// # Errors
    /// As [`refresh`](Self::refresh).
    pub fn set_line_provider(
        &mut self,
        provider: impl LineProvider + 'static,
    ) -> Result<(), DialogueError> {
        self.dialogue.localizer_mut().set_provider(provider);
        self.refresh()
    }

    /// Changes the language of assets, or with `None` has it follow that of the text. A clip that
    /// is playing goes on.
    pub fn set_voice_locale(&mut self, locale: Option<Locale>) {
        self.cast.backstage.voice_locale = locale;
        self.prepare_again();
    }

    /// Takes assets from `provider`. A clip that is playing goes on.
    pub fn set_asset_provider(&mut self, provider: impl AssetProvider + 'static) {
        self.cast.backstage.assets = Box::new(provider);
        self.prepare_again();
    }

    /// The asset provider, for asking it about a line that no presenter has.
    pub fn asset_provider(&mut self) -> &mut dyn AssetProvider {
        &mut *self.cast.backstage.assets
    }

    /// Makes the text on show again, as is needed after adding a marker processor.
    ///
    /// # Errors
    /// If the line provider fails, which ends the dialogue.
    pub fn refresh(&mut self) -> Result<(), DialogueError> {
        self.prepare_again();
        self.dialogue.refresh().inspect_err(|_| self.stop())?;
        self.cast.show_change(&mut self.dialogue);
        Ok(())
    }

    /// As [`Dialogue::snapshot`](crate::Dialogue::snapshot).
    pub fn snapshot(&self) -> Snapshot {
        self.dialogue.snapshot()
    }

    /// Ends whatever was running and goes on from a save. Its line or options are presented from
    /// their start. A command that was under way is not carried out again.
    ///
    /// # Errors
    /// As [`Dialogue::restore`](crate::Dialogue::restore).
    pub fn restore(
        &mut self,
        snapshot: &Snapshot,
        if_lost: IfLost,
    ) -> Result<Restored, RestoreError> {
        let restored = self.dialogue.restore(snapshot, if_lost)?;
        self.end();

        Ok(restored)
    }

    /// Swaps in another build of the table. The line or options on show get their new text, and a
    /// clip or command that is under way goes on.
    ///
    /// # Errors
    /// As [`Dialogue::reload`](crate::Dialogue::reload).
    pub fn reload(&mut self, table: Table, if_lost: IfLost) -> Result<Restored, RestoreError> {
        let restored = self.dialogue.reload(table, if_lost)?;
        self.prepare_again();
        let is_dead_end = self.options().is_some_and(|options| !options.any_available());
        if is_dead_end {
            self.dialogue.choose_none()?;
        }
        if is_dead_end || restored.lost.is_some() {
            self.leave_event();
        }
        self.cast.show_change(&mut self.dialogue);
        Ok(restored)
    }

    /// As if the running node had just started.
    pub(super) fn prepare_again(&mut self) {
        let table = self.dialogue.table().clone();
        let node = self.dialogue.node().and_then(|node| table.node_at(node.index).ok());
        if let Some(node) = node.filter(|_| !matches!(self.state, State::Ended)) {
            self.dialogue.localizer_mut().prepare(node);
            self.cast.prepare(node, self.dialogue.localizer_mut());
        }
    }
}
