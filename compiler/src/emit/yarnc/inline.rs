//! Yarn Spinner cannot call a smart variable, so its code is copied to every use.
//!
//! Thirty variables that each use the one before twice would fill a disk, so the size of all the
//! copies is worked out before any is made.

use super::code::Code;
use crate::check::{Meaning, Program, Storage};
use crate::emit::lower::Lowering;
use crate::report::{Code as DiagnosticCode, Finding};
use crate::syntax::Expression;

/// Bytes of copied code in one program.
const COPIED_BYTES: u64 = 128 << 20;

/// By variable. Only the smart ones have any code.
pub(super) struct SmartVariables(Vec<Expansion>);

#[derive(Clone, Default)]
struct Expansion {
    code: Vec<u8>,
    instructions: i32,
}

impl SmartVariables {
    pub fn expand(program: &Program<'_>) -> Result<Self, Finding> {
        let mut smart = Self(vec![Expansion::default(); program.types.variables.len()]);
        smart.check_size(program)?;
        for (variable, script, expression) in in_dependency_order(program) {
            smart.0[variable] = smart.lower(program, script, expression);
        }
        Ok(smart)
    }

    pub fn code(&self, variable: u32) -> &[u8] {
        &self.0[variable as usize].code
    }

    /// In instructions.
    pub fn length(&self, variable: u32) -> i32 {
        self.0[variable as usize].instructions
    }

    fn lower(&self, program: &Program<'_>, script: usize, expression: Expression) -> Expansion {
        let mut code = Code::new(program, self);
        Lowering::new(program, script, &mut code).expression(expression);
        Expansion { instructions: code.length(), code: code.encode() }
    }

    /// Nothing has been expanded yet, so lowering a variable gives only its own share of its code.
    fn check_size(&self, program: &Program<'_>) -> Result<(), Finding> {
        let copied = |sizes: &[u64], meanings: &[Meaning]| {
            meanings.iter().fold(0, |sum: u64, meaning| match *meaning {
                Meaning::Variable(variable) => sum.saturating_add(sizes[variable as usize]),
                _ => sum,
            })
        };
        let meanings = &program.types.meanings;
        let mut sizes = vec![0; self.0.len()];
        let mut culprit = None;
        let mut largest = 0;
        for (variable, script, expression) in in_dependency_order(program) {
            let own = self.lower(program, script, expression).code.len() as u64;
            sizes[variable] = copied(&sizes, expression.of(&meanings[script])).saturating_add(own);
            // Past the limit, the first to pass it is the one to look at.
            if sizes[variable] > largest && largest <= COPIED_BYTES {
                (culprit, largest) = (Some((variable, script, expression)), sizes[variable]);
            }
        }
        let total = meanings.iter().map(|it| copied(&sizes, it)).fold(0, u64::saturating_add);
        let Some((variable, script, expression)) = culprit.filter(|_| total > COPIED_BYTES) else {
            return Ok(());
        };
        let (script, name) = (&program.scripts[script], &program.types.variables[variable].name);
        let message = format!(
            "Smart variables would take more than the limit of {} MiB in a `.yarnc` file",
            COPIED_BYTES >> 20
        );
        let label = format!("`{name}` comes to {largest} bytes, which are copied to each use");
        let help = "Keep a result that others build on in a stored variable, with `<<set>>`. A `.spool` table has no such limit.";
        let at = script.at(script.root(expression).span);
        Err(Finding::new(DiagnosticCode::PastLimit, message, at, label).help(help))
    }
}

/// Each smart variable with its script and value.
fn in_dependency_order(program: &Program<'_>) -> impl Iterator<Item = (usize, usize, Expression)> {
    let types = &program.types;
    types.dependency_order.iter().filter_map(|&variable| match types.variables[variable].storage {
        Storage::Smart { script, expression, .. } => Some((variable, script, expression)),
        _ => None,
    })
}
