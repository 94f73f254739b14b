//! Reads `<<declare>>` statements.

use super::enums::literal;
use super::solver::Type;
use super::{Checker, Origin, Symbol};
use crate::check::lints::{YARN_3, needs_yarn_3};
use crate::report::{Code, Finding};
use crate::syntax::{Declaration, TermKind};

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Open,
    Done,
}

impl<'a> Checker<'_, 'a> {
    /// Returns the declared variables, each after those that its value reads.
    pub(super) fn read_declarations(&mut self) -> Vec<usize> {
        let scripts = self.scripts.iter().enumerate();
        let all = scripts
            .flat_map(|(index, script)| script.declarations.iter().map(move |it| (index, it)));
        let declared: Vec<_> = all.filter(|&(script, it)| self.declare(script, it)).collect();
        self.excuse_unread_variables();
        let order = self.dependency_order(declared.len());
        for &index in &order {
            let (script, declaration) = declared[index];
            self.check_value(index, script, declaration);
        }
        order
    }

    /// Returns whether it is the variable's first declaration.
    fn declare(
        &mut self,
        script_index: usize,
        &Declaration { name, value, .. }: &Declaration,
    ) -> bool {
        let script = &self.scripts[script_index];
        let (name, location) = (script.slice(name), script.at(name));
        if let Some(&earlier) = self.variable_names.get(name) {
            let finding = Finding::new(
                Code::RedeclaredVariable,
                format!("`{name}` is declared twice"),
                location,
                "it is declared again here",
            )
            .also(self.variables[earlier as usize].location, "it is first declared here");
            self.findings.push(finding.help("Remove one: a declaration holds for every script. To change the value, use `<<set>>`."));
            return false;
        }
        let is_stored =
            literal(script, value).is_some() || script.root(value).kind == TermKind::Case;
        if !is_stored && self.settings.language_version < YARN_3 {
            self.findings.push(needs_yarn_3("Smart variables", location));
        }
        let origin = if is_stored {
            Origin::Stored { script: script_index, value }
        } else {
            Origin::Smart { script: script_index, value }
        };
        let of = self.solver.unknown();
        self.add_variable(Symbol { name, of, origin, location, is_used: false });
        true
    }

    pub(super) fn add_variable(&mut self, symbol: Symbol<'a>) -> u32 {
        let index = self.variables.len() as u32;
        self.variable_names.insert(symbol.name, index);
        self.variables.push(symbol);
        index
    }

    /// The code that could not be read may have declared, typed or used them.
    fn excuse_unread_variables(&mut self) {
        for script in self.scripts {
            for &span in &script.unread_variables {
                let (name, location) = (script.slice(span), script.at(span));
                match self.variable_names.get(name) {
                    Some(&index) => self.variables[index as usize].is_used = true,
                    None => {
                        _ = self.add_variable(Symbol {
                            name,
                            of: Type::Mistake,
                            origin: Origin::Undeclared,
                            location,
                            is_used: true,
                        })
                    }
                }
            }
        }
    }

    /// The first `count` variables, each after those that its value reads. Reports any loop.
    fn dependency_order(&mut self, count: usize) -> Vec<usize> {
        let mut progress = vec![Progress::Waiting; count];
        let mut order = Vec::with_capacity(count);
        // A stack of our own, since a chain of smart variables can be of any length.
        let mut path = Vec::new();
        for root in 0..count {
            let mut next = Some(root);
            loop {
                if let Some(index) = next.filter(|&index| progress[index] == Progress::Waiting) {
                    progress[index] = Progress::Open;
                    path.push((index, self.dependencies(index, count).into_iter()));
                }
                let Some((index, dependencies)) = path.last_mut() else { break };
                next = dependencies.next();
                match next {
                    Some(other) if progress[other] == Progress::Open => {
                        self.report_loop(other, *index)
                    }
                    Some(_) => {}
                    None => {
                        progress[*index] = Progress::Done;
                        order.push(*index);
                        path.pop();
                    }
                }
            }
        }
        order
    }

    fn dependencies(&self, index: usize, count: usize) -> Vec<usize> {
        let Origin::Smart { script, value } = self.variables[index].origin else {
            return Vec::new();
        };
        let script = &self.scripts[script];
        let variables =
            value.of(&script.terms).iter().filter(|term| term.kind == TermKind::Variable);
        let known = variables.filter_map(|term| self.variable_names.get(script.slice(term.span)));
        known.map(|&index| index as usize).filter(|&index| index < count).collect()
    }

    fn report_loop(&mut self, start: usize, end: usize) {
        let Symbol { name, location, of, .. } = self.variables[start];
        if self.solver.resolve(of) == Type::Mistake {
            return;
        }
        self.solver.unify(of, Type::Mistake);
        let mut finding = Finding::new(
            Code::SmartVariableLoop,
            format!("`{name}` depends on itself"),
            location,
            "this could never be worked out",
        );
        if start != end {
            finding = finding
                .also(self.variables[end].location, format!("it needs this, which needs `{name}`"));
        }
        self.findings
            .push(finding.help("Declare it with a plain value, and change it with `<<set>>`."));
    }

    fn check_value(&mut self, index: usize, script_index: usize, declaration: &Declaration) {
        let value = self.expression(script_index, declaration.value);
        let mut of = value.of;
        if let Some(span) = declaration.type_name {
            let script = &self.scripts[script_index];
            let (name, at) = (script.slice(span), script.at(span));
            match self.enums.named_type(name) {
                Some(declared) if self.solver.unify(declared, of) => of = declared,
                Some(declared) => {
                    let found = self.enums.describe(self.solver.resolve(of));
                    let message = format!(
                        "This is declared as {}, but its value is {found}",
                        self.enums.describe(declared)
                    );
                    let finding = Finding::new(
                        Code::DeclaredTypeDiffers,
                        message,
                        at,
                        "this is the declared type",
                    )
                    .also(self.location(value.site), format!("this is {found}"));
                    self.findings
                        .push(finding.help("Change the value, or leave out the `as` part."));
                    of = Type::Mistake;
                }
                None => {
                    let known = self
                        .enums
                        .list
                        .iter()
                        .map(|it| it.name)
                        .chain(["number", "string", "bool"]);
                    let finding = Finding::new(
                        Code::DeclaredTypeDiffers,
                        format!("There is no type named `{name}`"),
                        at,
                        "this is not a type",
                    )
                    .help("The types are `number`, `string`, `bool` and your enums.");
                    self.findings.push(finding.suggest(self.suggester.closest(name, known)));
                }
            }
        }
        self.solver.unify(self.variables[index].of, of);
    }
}
