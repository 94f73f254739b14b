//! Brings in what a build script made: the table, and names for the things in it.

use std::fmt;
use std::marker::PhantomData;

use crate::{Argument, Dialogue, DialogueError, DialogueErrorKind, Value};

/// Embeds the table that `yarnspool_compiler::build` made, and opens it in place.
///
/// The name is that of the project file or folder, without its extension. The result is that of
/// [`Table::from_static`](crate::Table::from_static).
///
/// ```ignore
/// let table = yarnspool_runtime::include_table!("dialogue")?;
/// ```
#[macro_export]
macro_rules! include_table {
    ($name:literal) => {{
        static BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".spool"));
        $crate::Table::from_static(BYTES)
    }};
}

/// Declares the modules `nodes`, `variables` and `enums`, which `yarnspool_compiler::build` made
/// from the scripts. The name is as for [`include_table!`].
///
/// ```ignore
/// mod story {
///     yarnspool_runtime::include_names!("dialogue");
/// }
///
/// dialogue.start(story::nodes::START)?;
/// story::variables::MOOD.set(&mut dialogue, story::enums::Mood::Wary)?;
/// ```
#[macro_export]
macro_rules! include_names {
    ($name:literal) => {
        #[allow(unused_imports)]
        use $crate as runtime;
        include!(concat!(env!("OUT_DIR"), "/", $name, ".spool.rs"));
    };
}

/// A variable's name and type. A build script makes one for each variable that can be set.
///
/// ```
/// use yarnspool_runtime::{Dialogue, StoredVariable};
///
/// const COINS: StoredVariable<f32> = StoredVariable::new("$coins");
///
/// # let table = yarnspool_compiler::compile_text("title: A\n---\n<<declare $coins = 2>>\n===")?;
/// let mut dialogue = Dialogue::new(table);
/// let coins = COINS.get(&dialogue)?;
/// COINS.set(&mut dialogue, coins + 1.0)?;
/// assert_eq!(COINS.get(&dialogue)?, 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct StoredVariable<T>(&'static str, PhantomData<fn() -> T>);

/// A smart variable's name and type. Unlike a [`StoredVariable`], it cannot be set.
pub struct SmartVariable<T>(&'static str, PhantomData<fn() -> T>);

impl<T: Into<Value>> StoredVariable<T> {
    /// Sets it.
    ///
    /// # Errors
    /// As [`Dialogue::set_variable`].
    pub fn set(self, dialogue: &mut Dialogue, value: T) -> Result<(), DialogueError> {
        dialogue.set_variable(self.0, value)
    }
}

macro_rules! readable {
    ($($variable:ident)*) => {$(
        impl<T> $variable<T> {
            /// The variable with this name, which includes `$`.
            pub const fn new(name: &'static str) -> Self {
                Self(name, PhantomData)
            }

            /// Its name.
            pub const fn name(self) -> &'static str {
                self.0
            }
        }

        impl<T: for<'a> Argument<Borrowed<'a> = T>> $variable<T> {
            /// Its value.
            ///
            /// # Errors
            /// As [`Dialogue::variable`], or if the value is not a `T`, as when an old save holds a
            /// case that its enum has lost.
            pub fn get(self, dialogue: &Dialogue) -> Result<T, DialogueError> {
                let (name, found) = (self.0, dialogue.variable(self.0)?);
                T::from_value(&found).ok_or_else(|| {
                    DialogueErrorKind::UnexpectedValue { name, expected: T::EXPECTED, found }.into()
                })
            }
        }

        // Deriving these would ask the same of `T`.
        impl<T> Copy for $variable<T> {}

        impl<T> Clone for $variable<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> fmt::Debug for $variable<T> {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.debug_tuple(stringify!($variable)).field(&self.0).finish()
            }
        }
    )*};
}

readable!(StoredVariable SmartVariable);
