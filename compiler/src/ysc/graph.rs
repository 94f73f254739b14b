//! Draws which nodes jump and detour to which.

use std::borrow::Cow;
use std::fmt::{self, Formatter, Write};
use std::ops::Range;
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::check::Program;
use crate::project::replace_output;
use crate::syntax::{Node, Script, StatementKind, Target};
use crate::{Diagnostics, FileError, Project, printable};

/// The language that a [`Graph`] is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// For Graphviz.
    Dot,
    /// A Mermaid flowchart.
    Mermaid,
}

/// A story's nodes, with a solid arrow for each jump and a dashed one for each detour.
///
/// ```
/// use yarnspool_compiler::Project;
/// use yarnspool_compiler::ysc::{Graph, GraphFormat};
///
/// let script = "title: Quay\n---\n<<detour Inn>>\n===\ntitle: Inn\n---\nWarm.\n===";
/// let graph = Graph::of(&Project::from_scripts([("Town.yarn", script)]))?;
/// assert!(graph.display(GraphFormat::Mermaid).to_string().contains("Quay-.->Inn"));
/// # Ok::<(), yarnspool_compiler::Diagnostics>(())
/// ```
pub struct Graph {
    drawing: Drawing,
    is_clustered: bool,
    diagnostics: Diagnostics,
}

#[derive(Default)]
struct Drawing {
    /// The members of a node group are one vertex. Missing and computed targets come last.
    vertices: Vec<Vertex>,
    by_name: FxHashMap<String, usize>,
    files: Vec<Cluster>,
    edges: Vec<Edge>,
}

struct Vertex {
    name: String,
    position: Option<(i32, i32)>,
}

struct Edge {
    from: usize,
    to: usize,
    is_detour: bool,
}

impl Graph {
    /// Reads the graph from a project's scripts.
    ///
    /// # Errors
    /// All of the diagnostics, if any of them is an error.
    pub fn of(project: &Project) -> Result<Self, Diagnostics> {
        let (compiled, drawing) = project.compile_and(Drawing::of)?;
        Ok(Self { drawing, is_clustered: false, diagnostics: compiled.diagnostics().clone() })
    }

    /// Whether to draw a box around the nodes of each script.
    #[must_use]
    pub fn clustered(self, is_clustered: bool) -> Self {
        Self { is_clustered, ..self }
    }

    /// The warnings and notes about the scripts.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// The graph as text.
    pub fn display(&self, format: GraphFormat) -> impl fmt::Display {
        let clusters = if self.is_clustered { &self.drawing.files[..] } else { &[] };
        fmt::from_fn(move |out| match format {
            GraphFormat::Dot => self.drawing.dot(clusters, out),
            GraphFormat::Mermaid => self.drawing.mermaid(clusters, out),
        })
    }

    /// Writes the graph to `path`, making its folder if need be.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(&self, path: &Path, format: GraphFormat) -> Result<(), FileError> {
        replace_output(path, |out| write!(out, "{}", self.display(format)))
    }
}

/// A script's name, and the vertices that it is the first to have.
type Cluster = (String, Range<usize>);

impl Drawing {
    fn of(program: &Program<'_>) -> Self {
        let mut drawing = Self::default();
        let mut written = Vec::new();
        for script in &program.scripts {
            let first = drawing.vertices.len();
            for node in &script.nodes {
                let title = node.title.map_or("", |title| script.slice(title));
                written.push((script, node, drawing.vertex(title, position(script, node))));
            }
            let name = program.sources[script.file].name.clone();
            drawing.files.push((name, first..drawing.vertices.len()));
        }
        drawing.files.retain(|(_, vertices)| !vertices.is_empty());

        for (script, node, from) in written {
            for statement in node.body.of(&script.statements) {
                let (target, is_detour) = match statement.kind {
                    StatementKind::Jump(target) => (target, false),
                    StatementKind::Detour(target) => (target, true),
                    _ => continue,
                };
                let to = drawing.vertex(&target_name(script, target), None);
                drawing.edges.push(Edge { from, to, is_detour });
            }
        }
        drawing
    }

    fn vertex(&mut self, name: &str, position: Option<(i32, i32)>) -> usize {
        *self.by_name.entry(name.to_owned()).or_insert_with(|| {
            self.vertices.push(Vertex { name: name.to_owned(), position });
            self.vertices.len() - 1
        })
    }

    fn dot(&self, clusters: &[Cluster], out: &mut Formatter<'_>) -> fmt::Result {
        let id = |vertex: usize| dot_string(&self.vertices[vertex].name);
        writeln!(out, "digraph dialogue {{")?;
        for (index, vertex) in self.vertices.iter().enumerate() {
            match vertex.position {
                Some((x, y)) => writeln!(out, "\t{} [pos = \"{x},{y}\"];", id(index))?,
                None => writeln!(out, "\t{};", id(index))?,
            }
        }
        for edge in &self.edges {
            let style = if edge.is_detour { " [style = dashed]" } else { "" };
            writeln!(out, "\t{} -> {}{style};", id(edge.from), id(edge.to))?;
        }
        for (index, (file, vertices)) in clusters.iter().enumerate() {
            writeln!(out, "\tsubgraph cluster{index} {{\n\t\tlabel = {};", dot_string(file))?;
            vertices.clone().try_for_each(|vertex| writeln!(out, "\t\t{};", id(vertex)))?;
            writeln!(out, "\t}}")?;
        }
        writeln!(out, "}}")
    }

    fn mermaid(&self, clusters: &[Cluster], out: &mut Formatter<'_>) -> fmt::Result {
        // Mermaid's keywords start in lower case, as do the IDs that are made up here.
        let is_plain = |name: &str| {
            name.starts_with(|it: char| it.is_ascii_uppercase())
                && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        };
        let id = |vertex: usize| match self.vertices[vertex].name.as_str() {
            name if is_plain(name) => Cow::Borrowed(name),
            _ => format!("n{vertex}").into(),
        };
        writeln!(out, "flowchart TB")?;
        for (index, Vertex { name, .. }) in self.vertices.iter().enumerate() {
            match is_plain(name) {
                true => writeln!(out, "\t{name}")?,
                false => writeln!(out, "\t{}[{}]", id(index), mermaid_string(name))?,
            }
        }
        for edge in &self.edges {
            let arrow = if edge.is_detour { "-.->" } else { "-->" };
            writeln!(out, "\t{}{arrow}{}", id(edge.from), id(edge.to))?;
        }
        for (index, (file, vertices)) in clusters.iter().enumerate() {
            writeln!(out, "\tsubgraph a{index}[{}]", mermaid_string(file))?;
            vertices.clone().try_for_each(|vertex| writeln!(out, "\t\t{}", id(vertex)))?;
            writeln!(out, "\tend")?;
        }
        Ok(())
    }
}

fn position(script: &Script<'_>, node: &Node) -> Option<(i32, i32)> {
    let header = node.headers.iter().find(|it| script.slice(it.key) == "position")?;
    let (x, y) = script.slice(header.value).split_once(',')?;
    Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
}

fn target_name<'a>(script: &Script<'a>, target: Target) -> Cow<'a, str> {
    match target {
        Target::Named(name) => script.slice(name).into(),
        Target::Computed(name) => format!("{{{}}}", script.slice(script.root(name).span)).into(),
    }
}

fn dot_string(text: &str) -> String {
    format!(
        "\"{}\"",
        printable(text).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
    )
}

fn mermaid_string(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in printable(text).chars() {
        if character.is_ascii_punctuation() && !"./-".contains(character) {
            _ = write!(quoted, "#{};", u32::from(character));
        } else {
            quoted.push(character);
        }
    }
    quoted + "\""
}
