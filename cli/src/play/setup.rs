//! The flags that stand in for a game.

use std::str::FromStr;

use clap::Args;
use yarnspool_runtime::{Dialogue, Locale, Localizer, Table, Value, ValueType};

use crate::failure::{Failure, Outcome};
use crate::output;

/// `NAME=VALUE`, with the value taken as it stands.
#[derive(Clone)]
struct Assignment {
    name: String,
    value: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').filter(|(name, _)| !name.trim().is_empty());
        let (name, value) =
            parts.ok_or("write a name, `=` and a value, in single quotes if it has a `$`")?;
        Ok(Self { name: name.trim().to_owned(), value: value.to_owned() })
    }
}

impl Assignment {
    fn value_as(&self, value_type: ValueType) -> Outcome<Value> {
        let Self { name, value } = self;
        value_type.parse(value).ok_or_else(|| {
            Failure::Input(format!("`{name}` needs a {value_type}, which `{value}` is not"))
        })
    }

    /// For a result that is only shown, which must show as it was typed.
    fn value_as_typed(&self) -> Value {
        let mut typed =
            [ValueType::Number, ValueType::Bool].into_iter().filter_map(|it| it.parse(&self.value));
        typed
            .find(|it| it.to_string().eq_ignore_ascii_case(&self.value))
            .unwrap_or_else(|| self.value.as_str().into())
    }
}

#[derive(Args)]
pub struct Variables {
    /// Set a variable as the game would
    #[arg(long = "set", value_name = "$NAME=VALUE")]
    variables: Vec<Assignment>,
}

impl Variables {
    /// Each name, and its value read as the variable's type.
    pub fn values(&self, table: &Table) -> Outcome<Vec<(String, Value)>> {
        let values = self.variables.iter().map(|assignment| {
            let name = format!("${}", assignment.name.trim_start_matches('$'));
            let variable = table.variable(&name);
            let variable = variable
                .ok_or_else(|| Failure::Input(format!("there is no variable named `{name}`")))?;
            Ok((name, assignment.value_as(variable.value_type()?)?))
        });
        values.collect()
    }
}

#[derive(Args)]
pub struct Stubs {
    /// Stand in for one of the game's functions, with any arguments
    #[arg(long = "stub", value_name = "FUNCTION=VALUE")]
    stubs: Vec<Assignment>,
}

impl Stubs {
    /// A dialogue with the stubs, and with the `assert` that test scripts expect.
    pub fn dialogue(&self, table: Table) -> Outcome<Dialogue> {
        let mut dialogue = Dialogue::new(table);
        dialogue.add_function("assert", |holds: bool| {
            holds.then_some(true).ok_or("its argument is false")
        });
        for stub in &self.stubs {
            let value = match dialogue.table().result_type(&stub.name) {
                Some(value_type) => stub.value_as(value_type)?,
                None => stub.value_as_typed(),
            };
            dialogue.add_function(&stub.name, move |_: &[Value]| value.clone());
        }
        Ok(dialogue)
    }
}

/// Says so if the table has nothing in that language, since every line would then fall back.
pub fn choose_locale(localizer: &mut Localizer, locale: Option<Locale>) {
    let Some(locale) = locale else { return };
    let codes: Vec<_> = localizer.table().locales().collect();
    let available: Vec<_> = codes.iter().filter_map(|code| Locale::parse(code).ok()).collect();
    if locale.nearest(&available).is_empty() {
        output::warning(&format!("there is no text in `{locale}`, only in {}", codes.join(", ")));
    }
    localizer.set_locale(locale);
}
