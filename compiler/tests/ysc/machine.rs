//! Yarn Spinner 3.2's virtual machine, with best-least-recently-viewed saliency.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::mem;

use yarnspool_runtime::Value;

use crate::decode::{Message, Program};
use crate::library;

#[derive(Debug, PartialEq)]
pub enum Event {
    Line(Line),
    /// Each with whether it is available.
    Options(Vec<(Line, bool)>),
    Command(String),
    End,
}

#[derive(Debug)]
pub struct Line {
    pub id: String,
    pub values: Vec<String>,
}

impl PartialEq for Line {
    /// This machine does not know which numbers are whole, and so shows `1E+09` for a billion.
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(left, right): (&String, &String)| {
            left == right || left.contains("E+") && left.parse::<f32>() == right.parse()
        };
        (&self.id, self.values.len()) == (&other.id, other.values.len())
            && self.values.iter().zip(&other.values).all(is_same)
    }
}

struct Candidate<'a> {
    id: &'a str,
    complexity: usize,
    destination: usize,
    holds: bool,
}

type Function = Box<dyn Fn(&[Value]) -> Value>;

pub struct Machine<'a> {
    program: &'a Program<'a>,
    pub variables: HashMap<String, Value>,
    pub functions: HashMap<String, Function>,
    /// A node and its next instruction: the running one last, after those that detoured to it.
    calls: Vec<(&'a str, usize)>,
    stack: Vec<Value>,
    options: Vec<(Line, bool)>,
    destinations: Vec<usize>,
    candidates: Vec<Candidate<'a>>,
}

impl<'a> Machine<'a> {
    pub fn start(program: &'a Program<'a>, node: &str) -> Self {
        let mut machine = Self {
            program,
            variables: HashMap::new(),
            functions: HashMap::new(),
            calls: Vec::new(),
            stack: Vec::new(),
            options: Vec::new(),
            destinations: Vec::new(),
            candidates: Vec::new(),
        };
        machine.enter(node);
        machine
    }

    pub fn advance(&mut self) -> Event {
        while let Some((node, next)) = self.calls.last_mut() {
            let (number, operands) = &self.program.nodes[node].instructions[*next];
            *next += 1;
            if let Some(event) = self.step(*number, operands) {
                return event;
            }
        }
        Event::End
    }

    pub fn choose(&mut self, index: Option<usize>) {
        let destinations = mem::take(&mut self.destinations);
        self.push_pick(index.map(|index| destinations[index]));
    }

    fn step(&mut self, number: u64, operands: &Message<'a>) -> Option<Event> {
        match number {
            1 => self.go(operands.integer(1)),
            2 => self.go(self.top().as_number().unwrap() as usize),
            3 => return Some(Event::Line(self.line(operands.string(1), operands.integer(2)))),
            4 => {
                let mut text = operands.string(1).to_owned();
                for (index, value) in self.take(operands.integer(2)).iter().enumerate().rev() {
                    let marker = format!("{{{index}}}");
                    let start = operands.string(1).rfind(&marker).unwrap();
                    text.replace_range(start..start + marker.len(), &value.to_string());
                }
                return Some(Event::Command(text));
            }
            5 => {
                let line = self.line(operands.string(1), operands.integer(3));
                let is_available = operands.integer(4) == 0 || self.pop_bool();
                self.options.push((line, is_available));
                self.destinations.push(operands.integer(2));
            }
            6 => return Some(Event::Options(mem::take(&mut self.options))),
            7 => self.stack.push(operands.string(1).into()),
            8 => self.stack.push(operands.float(1).into()),
            9 => self.stack.push((operands.integer(1) != 0).into()),
            10 if self.top().as_bool().unwrap() => {}
            10 => self.go(operands.integer(1)),
            11 => _ = self.stack.pop().unwrap(),
            12 => {
                let count = self.stack.pop().unwrap().as_number().unwrap();
                let arguments = self.take(count as usize);
                let result = self.call(operands.string(1), &arguments);
                self.stack.push(result);
            }
            13 => self.stack.push(self.stored(operands.string(1))),
            14 => _ = self.variables.insert(operands.string(1).into(), self.top()),
            15 => self.leave_all(),
            16 | 17 => {
                let node = if number == 16 { operands.string(1).into() } else { self.top() };
                self.leave_all();
                self.enter(node.as_str().unwrap());
            }
            18 => self.enter(operands.string(1)),
            19 => self.enter(self.top().as_str().unwrap()),
            20 => {
                self.leave();
                assert!(!self.calls.is_empty() || self.stack.is_empty(), "{:?}", self.stack);
            }
            21 => {
                let (id, complexity) = (operands.string(1), operands.integer(2));
                let (destination, holds) = (operands.integer(3), self.pop_bool());
                self.candidates.push(Candidate { id, complexity, destination, holds });
            }
            22 => {
                let candidate = self.member(operands.string(1), operands.integer(2));
                self.candidates.push(candidate);
            }
            23 => self.select(),
            _ => panic!("there is no instruction {number}"),
        }
        None
    }

    fn select(&mut self) {
        let views = |it: &Candidate| format!("$Yarn.Internal.Content.ViewCount.{}", it.id);
        let candidates = mem::take(&mut self.candidates).into_iter().filter(|it| it.holds);
        let best = candidates.min_by_key(|it| (self.count(&views(it)), Reverse(it.complexity)));
        if let Some(best) = &best {
            self.variables.insert(views(best), (self.count(&views(best)) + 1).into());
        }
        self.push_pick(best.map(|it| it.destination));
    }

    fn member(&mut self, id: &'a str, destination: usize) -> Candidate<'a> {
        let node = &self.program.nodes[id];
        let conditions = node.header("$Yarn.Internal.ContentSaliencyVariables").unwrap().split(';');
        let failing = conditions.filter(|name| self.smart(name) != Value::Bool(true)).count();
        let complexity = node.header("$Yarn.Internal.ContentSaliencyComplexity").unwrap();
        Candidate { id, complexity: complexity.parse().unwrap(), destination, holds: failing == 0 }
    }

    /// Smart variables have a smaller machine, with a stack of its own.
    pub fn smart(&mut self, name: &str) -> Value {
        let node = &self.program.nodes[name];
        assert_eq!(node.header("tags"), Some("Yarn.SmartVariable"));
        let outer = mem::take(&mut self.stack);
        for (number, operands) in &node.instructions {
            assert!(matches!(number, 7..=9 | 11..=13), "{name} has instruction {number}");
            self.step(*number, operands);
        }
        let [value] = mem::replace(&mut self.stack, outer).try_into().unwrap();
        value
    }

    fn call(&mut self, name: &str, arguments: &[Value]) -> Value {
        let node = || arguments[0].as_str().unwrap();
        let visits = || self.count(&format!("$Yarn.Internal.Visiting.{}", node()));
        match (name, name.split_once('.')) {
            (_, Some((owner, method))) => library::operator(owner, method, arguments),
            _ if self.functions.contains_key(name) => self.functions[name](arguments),
            ("visited", _) => (visits() > 0).into(),
            ("visited_count", _) => visits().into(),
            ("has_any_content", _) => self.has_content(node()).into(),
            _ => library::standard(name, arguments),
        }
    }

    fn has_content(&mut self, name: &str) -> bool {
        let nodes = &self.program.nodes;
        let Some(node) = nodes.get(name) else { return false };
        let mut members =
            nodes.iter().filter(|(_, it)| it.header("$Yarn.Internal.NodeGroup") == Some(name));
        node.header("$Yarn.Internal.NodeGroupHub").is_none()
            || members.any(|(member, _)| self.member(member, 0).holds)
    }

    pub fn stored(&self, name: &str) -> Value {
        self.variables.get(name).unwrap_or_else(|| &self.program.initial_values[name]).clone()
    }

    fn count(&self, name: &str) -> u32 {
        self.variables.get(name).map_or(0, |it| it.as_number().unwrap() as u32)
    }

    fn enter(&mut self, node: &str) {
        self.calls.push((self.program.nodes.get_key_value(node).unwrap().0, 0));
    }

    fn leave(&mut self) {
        let (node, _) = self.calls.pop().unwrap();
        if let Some(name) = self.program.nodes[node].header("$Yarn.Internal.TrackingVariable") {
            let visits = self.stored(name).as_number().unwrap();
            self.variables.insert(name.into(), (visits + 1.0).into());
        }
    }

    fn leave_all(&mut self) {
        while !self.calls.is_empty() {
            self.leave();
        }
        self.stack.clear();
    }

    fn go(&mut self, destination: usize) {
        self.calls.last_mut().unwrap().1 = destination;
    }

    fn push_pick(&mut self, destination: Option<usize>) {
        self.stack.extend(destination.map(Value::from));
        self.stack.push(destination.is_some().into());
    }

    fn line(&mut self, id: &str, values: usize) -> Line {
        Line { id: id.into(), values: self.take(values).iter().map(Value::to_string).collect() }
    }

    fn take(&mut self, count: usize) -> Vec<Value> {
        self.stack.split_off(self.stack.len() - count)
    }

    fn top(&self) -> Value {
        self.stack.last().unwrap().clone()
    }

    fn pop_bool(&mut self) -> bool {
        self.stack.pop().unwrap().as_bool().unwrap()
    }
}
