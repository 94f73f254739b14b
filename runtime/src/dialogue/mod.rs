//! Plays a table's bytecode.

mod command;
mod error;
mod event;
mod format;
mod functions;
mod library;
mod look_ahead;
mod machine;
mod random;
mod saliency;
mod save;
mod shown;
mod storage;
mod variables;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::command::{COMMAND_VALUE, Command, OwnedCommand};
pub use self::error::{DialogueError, DialogueErrorKind, FunctionError};
pub use self::event::{DialogueOption, Event, Options, OptionsIter, OwnedOptions};
use self::functions::Functions;
pub use self::functions::{Argument, FunctionResult, GameFunction};
pub use self::library::{STANDARD_FUNCTIONS, StandardFunction};
pub use self::look_ahead::Upcoming;
use self::machine::{Interpreter, Machine, Pause, Scope, World};
pub use self::random::Random;
use self::saliency::Strategy;
pub use self::saliency::{Candidate, Content, Saliency, SaliencyStrategy};
pub use self::save::{
    IfLost, InvalidUnityVariables, LostPlace, RestoreError, Restored, Retyped, Snapshot,
    UnityImport, UnityVariables,
};
use self::shown::Shown;
pub use self::storage::{SharedVariables, VariableStorage};
use self::variables::{Slots, Variables};
use crate::{Locale, Localizer, Node, Table, Value, Variable, limits};
use DialogueErrorKind as Kind;

/// One conversation: where it is, its variables, and the game's functions.
///
/// It is `Send`, `Sync` and `'static`, so it can be an engine's component. The [crate's
/// documentation](crate) shows the loop that plays it.
pub struct Dialogue {
    table: Table,
    machine: Machine,
    world: World,
    /// Locked so that reading a smart variable, which may call one, needs only `&self`.
    functions: Mutex<Functions>,
    localizer: Localizer,
    shown: Shown,
    /// False until it is started, and after an error.
    can_advance: bool,
}

impl Dialogue {
    /// A dialogue that keeps its own variables.
    pub fn new(table: Table) -> Self {
        Self::with_variables(table, Variables::default())
    }

    /// A dialogue whose variables are in `storage`, such as [`SharedVariables`].
    pub fn with_storage(table: Table, storage: impl VariableStorage + 'static) -> Self {
        Self::with_variables(table, Variables::Game(Box::new(storage)))
    }

    fn with_variables(table: Table, variables: Variables) -> Self {
        Self {
            machine: Machine::new(Random::from_entropy()),
            world: World { variables, strategy: Strategy::BuiltIn(Saliency::default()) },
            functions: Mutex::default(),
            localizer: Localizer::new(table.clone()),
            shown: Shown::default(),
            can_advance: false,
            table,
        }
    }

    /// The table that is being played.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Drops whatever was running, and makes `node` the next to run. Variables are kept.
    ///
    /// # Errors
    /// If there is no such node, in which case nothing changes.
    pub fn start(&mut self, node: &str) -> Result<(), DialogueError> {
        let node = self.table.node(node).ok_or_else(|| Kind::UnknownNode(node.to_owned()))?;
        self.machine.stop();
        self.machine.enter(node);
        self.shown.pause = None;
        self.can_advance = true;
        Ok(())
    }

    /// Runs up to the next event, or returns `None` if the dialogue has ended.
    ///
    /// # Errors
    /// If it was not started, options are waiting for a choice, or the script fails.
    #[inline]
    pub fn advance(&mut self) -> Result<Option<Event<'_>>, DialogueError> {
        let Self { table, machine, world, functions, localizer, shown, can_advance } = self;
        if !*can_advance {
            return Err(Kind::NotRunning.into());
        }
        if shown.pause == Some(Pause::Options) {
            return Err(Kind::ChoiceNeeded.into());
        }
        (*can_advance, shown.pause) = (false, None);
        let functions = unlocked(functions);
        let pause = Interpreter {
            table,
            machine,
            scope: Scope::Live(world),
            functions,
            may_ask_game: true,
        }
        .run()?;
        let event = shown.render(pause, table, machine, localizer)?;
        *can_advance = true;
        Ok(event)
    }

    /// The event that [`advance`](Self::advance) last gave, unless it has been answered.
    pub fn current(&self) -> Option<Event<'_>> {
        self.shown.event(&self.table, &self.machine)
    }

    /// Picks the option at `index`, counting from 0. It need not be available.
    ///
    /// # Errors
    /// If no options are on show or there is no such one, in which case nothing changes.
    pub fn choose(&mut self, index: usize) -> Result<(), DialogueError> {
        self.answer(Some(index))
    }

    /// Picks no option, so that the dialogue goes on after the group.
    ///
    /// # Errors
    /// If no options are on show.
    pub fn choose_none(&mut self) -> Result<(), DialogueError> {
        self.answer(None)
    }

    fn answer(&mut self, index: Option<usize>) -> Result<(), DialogueError> {
        if self.shown.pause != Some(Pause::Options) {
            return Err(Kind::NoOptions.into());
        }
        if let Some(index) = index {
            let choices = &self.machine.choices.list;
            let choice =
                choices.get(index).ok_or(Kind::NoSuchOption { index, count: choices.len() })?;
            self.machine.next = choice.entry;
        }
        self.machine.choices.clear();
        self.shown.pause = None;
        Ok(())
    }

    /// Ends the dialogue where it is. No visit is counted.
    pub fn stop(&mut self) {
        self.machine.stop();
        self.shown.pause = None;
    }

    /// Whether it has been started and has events left to give.
    pub fn is_running(&self) -> bool {
        self.can_advance && (self.machine.node.is_some() || !self.machine.notices.is_empty())
    }

    /// The node that is running.
    pub fn node(&self) -> Option<Node<'_>> {
        self.table.node_at(self.machine.node.filter(|_| self.can_advance)?).ok()
    }

    /// The value of a variable, whose name includes `$`. One that was never set has its declared
    /// value, and a smart one is worked out now.
    ///
    /// # Errors
    /// If there is no such variable, or a smart one fails.
    pub fn variable(&self, name: &str) -> Result<Value, DialogueError> {
        let variable = find_variable(&self.table, name)?;
        self.with_trial(self.machine.sibling(), |interpreter| interpreter.read(variable))
    }

    /// Sets a variable. A string stays text in any line that shows it.
    ///
    /// # Errors
    /// If there is no such variable, it is smart, or the value is of another type or too long.
    pub fn set_variable(
        &mut self,
        name: &str,
        value: impl Into<Value>,
    ) -> Result<(), DialogueError> {
        let variable = find_variable(&self.table, name)?;
        if variable.is_smart() {
            return Err(Kind::ReadOnly(name.to_owned()).into());
        }
        let value = variables::typed(variable, value.into())?;
        if value.as_str().is_some_and(|text| text.len() > limits::STRING_BYTES) {
            return Err(Kind::StringTooLong.into());
        }
        self.world.variables.set(variable, value);
        Ok(())
    }

    /// Puts every variable back to its declared value, and forgets visits and `once` flags.
    pub fn clear_variables(&mut self) {
        self.world.variables.clear();
    }

    /// Lets scripts call `function`, in place of any that had this name, a standard one included.
    ///
    /// ```
    /// # use yarnspool_runtime::{Dialogue, Value};
    /// # let mut dialogue = Dialogue::new(yarnspool_compiler::compile_text("title: Start\n---\nHi\n===")?);
    /// dialogue.add_function("has_item", |item: &str, count: u32| item == "oil" && count <= 2);
    /// dialogue.add_function("parse", |text: &str| text.parse::<f32>());
    /// dialogue.add_function("count", |all: &[Value]| all.len());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn add_function<Signature>(&mut self, name: &str, function: impl GameFunction<Signature>) {
        unlocked(&mut self.functions).add(name, function);
    }

    /// The functions that scripts call and the game has not added, in alphabetical order.
    pub fn missing_functions(&self) -> Vec<&str> {
        let called =
            (0..self.table.sections().functions.len()).map(|it| self.table.function_name(it));
        let mut missing: Vec<_> =
            called.filter(|name| self.lock_functions().find(name).is_none()).collect();
        missing.sort_unstable();
        missing.dedup();
        missing
    }

    /// Picks from line groups and node groups in one of the built-in ways.
    pub fn set_saliency(&mut self, saliency: Saliency) {
        self.world.strategy = Strategy::BuiltIn(saliency);
    }

    /// Picks from line groups and node groups in the game's own way.
    pub fn set_saliency_strategy(&mut self, strategy: impl SaliencyStrategy + 'static) {
        self.world.strategy = Strategy::Custom(Box::new(strategy));
    }

    /// Makes everything random repeatable from here on.
    pub fn set_seed(&mut self, seed: u64) {
        self.machine.random = Random::from_state(seed);
    }

    /// Changes how long a script may run without a line, options or a command. The default is
    /// [`limits::INSTRUCTIONS`].
    pub fn set_instruction_limit(&mut self, limit: u64) {
        self.machine.instruction_limit = limit;
    }

    /// Changes the language, and with it the line or options on show.
    ///
    /// # Errors
    /// As [`refresh`](Self::refresh).
    pub fn set_locale(&mut self, locale: Locale) -> Result<(), DialogueError> {
        self.localizer.set_locale(locale);
        self.refresh()
    }

    /// What gives this dialogue its text.
    pub fn localizer(&self) -> &Localizer {
        &self.localizer
    }

    /// For changing the line provider, fallback or marker processors, and for looking lines up.
    /// Changes apply from the next line, or after [`refresh`](Self::refresh).
    pub fn localizer_mut(&mut self) -> &mut Localizer {
        &mut self.localizer
    }

    /// Makes the text of the line or options on show again, without advancing.
    ///
    /// # Errors
    /// If the line provider fails, which ends the run.
    pub fn refresh(&mut self) -> Result<(), DialogueError> {
        if let Some(pause @ (Pause::Line(_) | Pause::Options)) = self.shown.pause {
            let rendered =
                self.shown.render(pause, &self.table, &self.machine, &mut self.localizer);
            self.can_advance = rendered.is_ok();
            rendered?;
        }
        Ok(())
    }

    /// For presenters, which use the localizer while they show the event.
    pub(crate) fn current_and_localizer(&mut self) -> (Option<Event<'_>>, &mut Localizer) {
        (self.shown.event(&self.table, &self.machine), &mut self.localizer)
    }

    /// The file and line number of the event on show.
    pub(crate) fn position(&self) -> Option<(&str, u32)> {
        self.table.position_of(self.machine.next.checked_sub(1)?)
    }

    /// Runs `machine` against this dialogue's variables without changing them.
    fn with_trial<T>(
        &self,
        mut machine: Machine,
        run: impl FnOnce(&mut Interpreter<'_>) -> T,
    ) -> T {
        run(&mut Interpreter {
            table: &self.table,
            machine: &mut machine,
            scope: Scope::Trial(&self.world, Slots::default()),
            // A function is `'static`, so it cannot reach this dialogue and lock a second time.
            functions: &mut self.lock_functions(),
            may_ask_game: true,
        })
    }

    fn lock_functions(&self) -> MutexGuard<'_, Functions> {
        self.functions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[inline]
fn unlocked(functions: &mut Mutex<Functions>) -> &mut Functions {
    functions.get_mut().unwrap_or_else(PoisonError::into_inner)
}

fn find_variable<'a>(table: &'a Table, name: &str) -> Result<Variable<'a>, DialogueError> {
    table.variable(name).ok_or_else(|| Kind::UnknownVariable(name.to_owned()).into())
}
