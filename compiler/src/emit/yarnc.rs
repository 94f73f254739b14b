//! Writes `.yarnc`, the program that Yarn Spinner's own virtual machine plays.
//!
//! Protocol buffers that are put end to end read as one, so each node is encoded by itself, in
//! parallel, and no tree of the whole program is ever built.

mod code;
mod inline;
pub(crate) mod messages;

use prost::Message;
use rayon::prelude::*;

use self::code::Code;
use self::inline::SmartVariables;
use self::messages::{Header, InitialValue, Node, NodeEntry, Operand, Raw};
use super::lower::{Lowering, Sink, Step, complexity};
use crate::check::{Constant, Program, Purpose, Storage};
use crate::report::Finding;

/// That of Yarn Spinner 3.2, whose instructions these are whatever the project's own version.
const LANGUAGE_VERSION: i32 = 4;

/// # Errors
/// If copying out the smart variables would pass the limit.
pub(crate) fn write_program(program: &Program<'_>) -> Result<Vec<u8>, Finding> {
    let writer = Writer { program, smart: SmartVariables::expand(program)? };
    let written = program.nodes.written.len();
    let nodes = (0..written).into_par_iter().map(|index| writer.written_node(index as u32));
    let hubs = (0..program.nodes.groups.len()).into_par_iter().map(|group| writer.hub(group));
    let mut parts: Vec<_> = nodes.chain(hubs).collect();
    parts.push(writer.variables());
    Ok(parts.concat())
}

struct Writer<'a> {
    program: &'a Program<'a>,
    smart: SmartVariables,
}

impl Writer<'_> {
    /// For a member of a group, its conditions follow as nodes of their own.
    fn written_node(&self, index: u32) -> Vec<u8> {
        let info = &self.program.nodes.written[index as usize];
        let (script, node) = info.of(&self.program.scripts);
        let mut headers = vec![Header::new("title", info.name.as_str())];
        let own = node.headers.iter().map(|it| [it.key, it.value].map(|span| script.slice(span)));
        headers
            .extend(own.filter(|[key, _]| *key != "title").map(|[key, it]| Header::new(key, it)));
        headers.extend(self.tracking_header(index));

        let mut conditions = Vec::new();
        if let Some(title) = node.title.filter(|_| info.group.is_some()) {
            let group = script.slice(title);
            let once = self.program.generated.get(Purpose::NodeOnce(index));
            let mut names = Vec::new();
            for (position, condition) in node.when.iter().enumerate() {
                let mut code = self.code();
                Lowering::new(self.program, info.script, &mut code)
                    .condition(condition, once.filter(|_| condition.once));
                let name = condition_name(group, &info.name, position);
                conditions.extend(smart_node(&name, &code.encode()));
                names.push(name);
            }
            let score: u32 = node.when.iter().map(|it| complexity(script, it)).sum();
            headers.extend([
                Header::new("$Yarn.Internal.NodeGroup", group),
                Header::new("$Yarn.Internal.ContentSaliencyVariables", names.join(";")),
                Header::new("$Yarn.Internal.ContentSaliencyComplexity", score.to_string()),
            ]);
        }

        let mut code = self.code();
        Lowering::new(self.program, info.script, &mut code).block(node.body);
        code.end_node();
        let mut bytes = encode_node(&info.name, headers, &code.encode());
        bytes.append(&mut conditions);
        bytes
    }

    /// The node that stands for a group. It offers the members, and detours to the one picked.
    fn hub(&self, position: usize) -> Vec<u8> {
        let nodes = &self.program.nodes;
        let group = &nodes.groups[position];
        let mut code = self.code();
        let labels: Vec<_> = group.members.iter().map(|_| code.new_label()).collect();
        for (&member, &label) in group.members.iter().zip(&labels) {
            code.offer_node(member, label);
        }
        code.push(Step::Select);
        code.push(Step::Return);
        for (&member, label) in group.members.iter().zip(labels) {
            code.push(Step::Label(label));
            Lowering::new(self.program, nodes.written[member as usize].script, &mut code)
                .mark_done(self.program.generated.get(Purpose::NodeOnce(member)));
            code.push(Step::Detour(Some(member)));
            code.push(Step::Return);
        }
        let mut headers = vec![Header::new("$Yarn.Internal.NodeGroupHub", "1")];
        headers.extend(self.tracking_header((nodes.written.len() + position) as u32));
        encode_node(&group.name, headers, &code.encode())
    }

    fn tracking_header(&self, node: u32) -> Option<Header> {
        let variable = self.program.generated.get(Purpose::Visits(node))?;
        let name = &self.program.types.variables[variable as usize].name;
        Some(Header::new("$Yarn.Internal.TrackingVariable", name.as_str()))
    }

    /// The end of the file: a node for each smart variable, and the others' initial values.
    fn variables(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut rest = messages::Program { language_version: LANGUAGE_VERSION, ..<_>::default() };
        for (index, variable) in (0..).zip(&self.program.types.variables) {
            let name = variable.name.as_str();
            match &variable.storage {
                Storage::Smart { .. } => bytes.extend(smart_node(name, self.smart.code(index))),
                // These belong to the saliency strategy, which takes a missing one as 0.
                Storage::Generated(_) if name.starts_with("$Yarn.Internal.Content.") => {}
                Storage::Stored(value) | Storage::Generated(value) => {
                    let value = Some(Operand { raw: Some(raw(value)) });
                    rest.initial_values.push(InitialValue { name: name.into(), value });
                }
            }
        }
        bytes.extend(rest.encode_to_vec());
        bytes
    }

    fn code(&self) -> Code<'_> {
        Code::new(self.program, &self.smart)
    }
}

/// The names are listed with `;` between them, which a subtitle or line ID may also hold.
fn condition_name(group: &str, member: &str, position: usize) -> String {
    let member = member.replace('%', "%25").replace(';', "%3B");
    format!("$Yarn.Internal.{group}.{member}.Condition.{position}")
}

fn smart_node(name: &str, code: &[u8]) -> Vec<u8> {
    encode_node(name, vec![Header::new("tags", "Yarn.SmartVariable")], code)
}

/// A program of this one node.
fn encode_node(name: &str, headers: Vec<Header>, code: &[u8]) -> Vec<u8> {
    let mut node = Node { name: name.into(), headers, instructions: Vec::new() }.encode_to_vec();
    node.extend_from_slice(code);
    let nodes = vec![NodeEntry { name: name.into(), node }];
    messages::Program { nodes, ..<_>::default() }.encode_to_vec()
}

fn raw(constant: &Constant) -> Raw {
    match constant {
        Constant::Number(number) => Raw::Float(*number),
        Constant::Bool(flag) => Raw::Bool(*flag),
        Constant::String(text) => Raw::String(text.to_string()),
    }
}
