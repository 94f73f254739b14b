//! Yarn Spinner's `.testplan` files.

mod parse;
mod play;
mod record;

use std::path::Path;
use std::sync::Arc;

use yarnspool_runtime::{Dialogue, Locale, Saliency, Value};

pub use self::record::PlanRecorder;

use crate::project::{FileError, Loaded, display_name};
use crate::report::{Diagnostics, Finding};
use crate::source::{FileId, Sources, Span};

/// What a story should say when it is played with given choices.
///
/// ```
/// use yarnspool_compiler::{compile_text, playtest::TestPlan};
/// use yarnspool_runtime::Dialogue;
///
/// let table = compile_text("title: Start\n---\n-> Knock.\n    Rosa: Come in.\n===")?;
/// let plan = TestPlan::from_text("Door.testplan", "option: `Knock.` select: 1 line: `Rosa: Come in.` stop");
/// plan.run(&mut Dialogue::new(table))?;
/// # Ok::<(), yarnspool_compiler::Diagnostics>(())
/// ```
pub struct TestPlan {
    sources: Arc<Sources>,
    file: FileId,
    steps: Result<Vec<Step>, Finding>,
    checks_tags: bool,
}

struct Step {
    kind: StepKind,
    span: Span,
}

enum StepKind {
    /// `---`, which starts another run.
    Restart,
    Line(Expected),
    Option {
        expected: Expected,
        is_available: bool,
    },
    /// Counts from 1, with 0 for none.
    Select {
        number: usize,
        is_forced: bool,
    },
    Command(String),
    Stop,
    Set(String, Value),
    Node(String),
    Saliency(Saliency),
    Seed(u64),
    Locale(Locale),
}

struct Expected {
    /// `None` for any text.
    text: Option<String>,
    tags: Vec<String>,
}

impl TestPlan {
    /// Reads a plan. A mistake in it is reported when it is run.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Loaded::read(display_name(path.as_ref()), path.as_ref()).map(Self::new)
    }

    /// A plan that is already in memory, with a name for diagnostics to use.
    pub fn from_text(name: &str, text: &str) -> Self {
        Self::new(Loaded::decode(name.to_owned(), text.as_bytes()))
    }

    fn new(loaded: Loaded) -> Self {
        let mut sources = Sources::default();
        let (file, fault) = loaded.add_to(&mut sources);
        let steps = fault.map_or_else(|| parse::steps(file, &sources[file].text), Err);
        Self { sources: Arc::new(sources), file, steps, checks_tags: false }
    }

    /// Whether the hashtags after a step must be among its line's. Yarn Spinner reads them as
    /// comments, and so by default do we.
    #[must_use]
    pub fn checking_tags(self, checks_tags: bool) -> Self {
        Self { checks_tags, ..self }
    }

    /// Plays `dialogue` from `Start`, with a fixed seed. Give it a new one, with the game's functions added.
    ///
    /// # Errors
    /// The first step that does not hold, with what happened instead.
    pub fn run(&self, dialogue: &mut Dialogue) -> Result<(), Diagnostics> {
        let steps = self.steps.as_deref().map_err(Finding::clone);
        let outcome =
            steps.and_then(|steps| play::play(steps, dialogue, self.file, self.checks_tags));
        outcome.map_err(|finding| {
            Diagnostics::new(self.sources.clone(), vec![finding], &Default::default())
        })
    }
}
