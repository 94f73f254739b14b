//! Works out the type of every variable, function and expression.
//!
//! All enums and declarations are read first, so the order of the scripts never matters. The rest
//! is unification, in one pass.

mod calls;
mod declarations;
mod enums;
mod expressions;
mod solver;
mod verdicts;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use yarnspool_runtime::ValueType;

use self::calls::Function;
use self::enums::Enums;
use self::solver::{Solver, Type};
use self::verdicts::Pending;
use super::Settings;
use crate::report::{Finding, Suggester};
use crate::source::Location;
use crate::syntax::{Expression, Script};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Constant {
    Number(f32),
    Bool(bool),
    String(SmolStr),
}

impl Constant {
    pub fn value_type(&self) -> ValueType {
        match self {
            Self::Number(_) => ValueType::Number,
            Self::Bool(_) => ValueType::Bool,
            Self::String(_) => ValueType::String,
        }
    }
}

pub(crate) enum Storage {
    Stored(Constant),
    Generated(Constant),
    Smart { script: usize, expression: Expression, value_type: ValueType },
}

pub(crate) struct Variable {
    pub name: SmolStr,
    pub storage: Storage,
    /// If its type is an enum, which one, counting through the scripts.
    pub of_enum: Option<u32>,
}

/// A function, once for each number of arguments that it is called with.
pub(crate) struct Call {
    pub name: SmolStr,
    pub arguments: u32,
    /// `None` if its result is only shown or dropped.
    pub result: Option<ValueType>,
    /// Whether it is a standard function whose result is always whole.
    pub is_whole: bool,
}

/// What a term refers to, where its text does not say.
#[derive(Clone, Copy, Default)]
pub(crate) enum Meaning {
    #[default]
    Plain,
    Variable(u32),
    Call(u32),
    /// A call of `has_any_content`.
    HasContent,
    /// An index of [`Types::cases`].
    Case(u32),
    /// For `+`, `==` and `!=`, the type of the operands' values.
    Operands(ValueType),
    /// The same, where the operands are cases of an enum.
    CaseOperands(ValueType),
}

pub(crate) struct Types {
    pub variables: Vec<Variable>,
    /// The declared variables, each after those that its value reads.
    #[cfg_attr(not(feature = "ysc"), expect(dead_code, reason = "only `.yarnc` inlines them"))]
    pub dependency_order: Vec<usize>,
    pub calls: Vec<Call>,
    /// The raw value of every case of every enum.
    pub cases: Vec<Constant>,
    /// Per script, per term.
    pub meanings: Vec<Vec<Meaning>>,
}

impl Types {
    pub(super) fn infer(
        scripts: &[Script<'_>],
        settings: Settings<'_>,
        findings: &mut Vec<Finding>,
    ) -> Self {
        let mut checker = Checker {
            enums: Enums::read(scripts, findings),
            meanings: scripts.iter().map(|it| vec![Meaning::Plain; it.terms.len()]).collect(),
            scripts,
            settings,
            findings,
            solver: Solver::default(),
            variables: Vec::new(),
            variable_names: FxHashMap::default(),
            functions: Vec::new(),
            function_names: FxHashMap::default(),
            calls: Vec::new(),
            operands: Vec::new(),
            pending: Vec::new(),
            suggester: Suggester::default(),
        };
        let dependency_order = checker.read_declarations();
        for script in 0..scripts.len() {
            checker.script(script);
        }
        checker.finish(dependency_order)
    }

    pub(super) fn add_generated(&mut self, name: SmolStr, initial: Constant) -> u32 {
        self.variables.push(Variable { name, storage: Storage::Generated(initial), of_enum: None });
        self.variables.len() as u32 - 1
    }
}

/// A term of a script.
#[derive(Clone, Copy)]
struct Site {
    script: usize,
    term: u32,
}

/// An expression and its type.
#[derive(Clone, Copy)]
struct Typed {
    of: Type,
    site: Site,
}

/// A variable while its type is being worked out.
struct Symbol<'a> {
    name: &'a str,
    of: Type,
    origin: Origin,
    /// Its declaration, or its first use if it has none.
    location: Location,
    is_used: bool,
}

#[derive(Clone, Copy)]
enum Origin {
    Stored { script: usize, value: Expression },
    Smart { script: usize, value: Expression },
    Undeclared,
}

struct Checker<'s, 'a> {
    scripts: &'s [Script<'a>],
    settings: Settings<'s>,
    findings: &'s mut Vec<Finding>,
    enums: Enums<'a>,
    solver: Solver,
    variables: Vec<Symbol<'a>>,
    variable_names: FxHashMap<&'a str, u32>,
    functions: Vec<Function<'a>>,
    function_names: FxHashMap<&'a str, usize>,
    /// Each is a function and a number of arguments.
    calls: Vec<(usize, u32)>,
    meanings: Vec<Vec<Meaning>>,
    /// The stack for postfix terms.
    operands: Vec<Typed>,
    /// What cannot be judged until everything else has been read.
    pending: Vec<Pending>,
    suggester: Suggester,
}

impl<'a> Checker<'_, 'a> {
    fn location(&self, Site { script, term }: Site) -> Location {
        self.scripts[script].at(self.scripts[script].terms[term as usize].span)
    }

    fn text(&self, site: Site) -> &'a str {
        self.scripts[site.script].slice(self.location(site).span)
    }

    fn meaning(&mut self, site: Site) -> &mut Meaning {
        &mut self.meanings[site.script][site.term as usize]
    }
}
