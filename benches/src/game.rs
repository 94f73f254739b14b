//! Synthetic games, in the Yarn 2 syntax that every peer reads.
//!
//! Of the lines, 70% are plain, 12% have values, 13% have markup and 5% have a plural or select.
//! Any route from `Start` visits each node once.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use tempfile::TempDir;
use yarnspool_compiler::Project;
use yarnspool_runtime::Table;

const LINES_PER_NODE: usize = 40;
const NODES_PER_FILE: usize = 25;
const VARIABLES: usize = 50;

const WORDS: &str = "a the my our of on in by and but if so not is was are will we you they \
    tide rope lantern gull ferry stair signal chart anchor kettle ledger cliff morning evening \
    carry mend watch wait listen answer slowly almost already beyond can't we'll façade rosé …";
const CAST: [&str; 6] = ["Rosa", "Pilot", "Marit", "Old Ness", "Zoë", "Clerk"];

/// Random prose.
pub struct Prose {
    pub random: Rng,
    words: Vec<&'static str>,
}

impl Prose {
    pub fn new() -> Self {
        Self { random: Rng::with_seed(1), words: WORDS.split_whitespace().collect() }
    }

    pub fn words(&mut self, least: usize, most: usize) -> String {
        let count = self.random.usize(least..=most);
        (0..count)
            .map(|_| self.words[self.random.usize(..self.words.len())])
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn speaker(&mut self) -> &'static str {
        CAST[self.random.usize(..CAST.len())]
    }

    pub fn marked_up(&mut self) -> String {
        let [start, bold, wave, end] =
            [(2, 8), (1, 2), (1, 3), (1, 4)].map(|(least, most)| self.words(least, most));
        format!("{start} [b]{bold}[/b] [wave size=2]{wave}[/wave].[pause=500/] {end}.")
    }
}

/// Spreads IDs over their range, as a tagger would.
pub fn line_id(index: usize) -> String {
    format!("line:{:08x}", (index as u32).wrapping_mul(0x9E37_79B1))
}

/// A project in a temporary folder.
pub struct Game {
    folder: TempDir,
}

impl Game {
    /// About `lines` lines, tagged, in English only.
    pub fn new(lines: usize) -> Self {
        Self::translated(lines, &[])
    }

    /// With a full CSV sheet, `LOCALE.csv`, for each of `locales`.
    pub fn translated(lines: usize, locales: &[&str]) -> Self {
        let game = Self { folder: TempDir::new().unwrap() };
        let mut writer = Writer { prose: Prose::new(), texts: Vec::new(), script: String::new() };
        let nodes = lines.div_ceil(LINES_PER_NODE);
        for node in 0..nodes {
            writer.node(node, nodes);
            if (node + 1).is_multiple_of(NODES_PER_FILE) || node + 1 == nodes {
                game.write(
                    &format!("Part{:04}.yarn", node / NODES_PER_FILE),
                    &std::mem::take(&mut writer.script),
                );
            }
        }
        let declarations = (0..VARIABLES)
            .map(|it| format!("<<declare $n{it} = {}>>\n<<declare $is{it} = false>>\n", it % 7));
        let declarations: String = declarations.collect();
        game.write("Variables.yarn", &format!("title: Variables\n---\n<<declare $name = \"Wren\">>\n<<declare $sky = \"fog\">>\n{declarations}===\n"));

        for locale in locales {
            let rows = writer.texts.iter().enumerate().map(|(index, text)| {
                format!("{},\"{} ({locale})\"\n", line_id(index), text.replace('"', "\"\""))
            });
            game.write(&format!("{locale}.csv"), &format!("id,text\n{}", rows.collect::<String>()));
        }
        let sheets: Vec<_> =
            locales.iter().map(|it| format!(r#""{it}": {{ "strings": "{it}.csv" }}"#)).collect();
        let sheets = sheets.join(", ");
        game.write("Game.yarnproject", &format!(r#"{{ "projectFileVersion": 4, "baseLanguage": "en", "localisation": {{ {sheets} }} }}"#));
        game
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn project(&self) -> PathBuf {
        self.folder().join("Game.yarnproject")
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.folder().join(name), text).unwrap();
    }

    /// Compiles it, and returns where the table is.
    pub fn compile(&self) -> PathBuf {
        let path = self.folder().join("Game.spool");
        Project::load(&[self.project()]).unwrap().compile().unwrap().write(&path).unwrap();
        path
    }

    /// Compiles it and maps the table.
    pub fn table(&self) -> Table {
        Table::open(self.compile()).unwrap()
    }
}

/// The `.yarn` files in a folder, sorted.
pub fn scripts_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut scripts: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "yarn")).collect();
    scripts.sort();
    scripts
}

struct Writer {
    prose: Prose,
    /// Each line as a sheet has it.
    texts: Vec<String>,
    script: String,
}

impl Writer {
    fn node(&mut self, index: usize, count: usize) {
        let title = |index| if index == 0 { "Start".to_owned() } else { format!("Scene{index}") };
        self.script += &format!("title: {}\n---\n", title(index));
        let end = (index + 1) * LINES_PER_NODE;
        while self.texts.len() < end {
            self.statement();
        }
        if index + 1 < count {
            self.script += &format!("<<jump {}>>\n", title(index + 1));
        }
        self.script += "===\n\n";
    }

    fn statement(&mut self) {
        let (number, flag) = (self.variable("n"), self.variable("is"));
        match self.prose.random.u32(..100) {
            0..65 => self.line(""),
            65..75 => {
                for _ in 0..self.prose.random.u32(2..=3) {
                    self.line("-> ");
                    self.line("    ");
                    self.script += &format!("    <<set {number} to ({number} + 1) % 20>>\n");
                }
                self.line("");
            }
            75..85 => {
                self.script += &format!("<<if {number} > 2 and not {flag}>>\n");
                self.line("    ");
                self.script += "<<else>>\n";
                self.line("    ");
                self.script += "<<endif>>\n";
            }
            85..92 => self.script += &format!("<<set {flag} to {number} < 3>>\n"),
            _ => self.script += &format!("<<pan left 0.{}>>\n", self.prose.random.u32(1..10)),
        }
    }

    fn line(&mut self, prefix: &str) {
        let (number, start) = (self.variable("n"), self.prose.words(2, 8));
        let (mut text, values) = match self.prose.random.u32(..100) {
            0..70 => (format!("{start} {}.", self.prose.words(2, 9)), vec![]),
            70..82 => (
                format!("{start} {{0}} {}, {{1}}.", self.prose.words(1, 5)),
                vec![&*number, "$name"],
            ),
            82..95 => (self.prose.marked_up(), vec![]),
            95..98 => (
                format!(r#"{start} [plural value={{0}} one="% gull" other="% gulls"/]."#),
                vec![&*number],
            ),
            _ => {
                (format!(r#"{start} [select value={{0}} sun="clear" fog="grey"/]."#), vec!["$sky"])
            }
        };
        let id = line_id(self.texts.len());
        let mut tags = format!("#{id}");
        if prefix != "-> " {
            text = format!("{}: {text}", self.prose.speaker());
            if self.prose.random.bool() {
                tags += &format!(" #audio:/Game/Dialogue/Voice/{}", &id["line:".len()..]);
            }
        }
        let written = (0..).zip(values).fold(text.clone(), |text, (slot, value): (u8, _)| {
            text.replace(&format!("{{{slot}}}"), &format!("{{{value}}}"))
        });
        self.script += &format!("{prefix}{written} {tags}\n");
        self.texts.push(text);
    }

    fn variable(&mut self, stem: &str) -> String {
        format!("${stem}{}", self.prose.random.usize(..VARIABLES))
    }
}
