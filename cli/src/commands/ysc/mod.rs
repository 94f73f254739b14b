//! The commands that stand in for those of `ysc`.

mod completions;
mod create_proj;
mod dump_code;
mod graph;
mod list_sources;
mod version;

use std::env;
use std::ffi::OsString;
use std::path::Path;

use clap::{Args, Subcommand};

use crate::failure::{Failure, Outcome};

#[derive(Subcommand)]
pub enum Command {
    Graph(graph::Graph),
    ListSources(list_sources::ListSources),
    CreateProj(create_proj::CreateProj),
    DumpCode(dump_code::DumpCode),
    Version(version::Version),
    Completions(completions::Completions),
    #[command(hide = true)]
    PrintTree(AnyArguments),
    #[command(hide = true)]
    PrintTokens(AnyArguments),
    #[command(hide = true)]
    BrowseBinary(AnyArguments),
    #[command(hide = true)]
    GenerateDefinitions(AnyArguments),
}

#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct AnyArguments {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    ignored: Vec<OsString>,
}

impl Command {
    pub fn run(self) -> Outcome {
        const OWN_GRAMMAR: &str = "It shows the inside of Yarn Spinner's parser. To find a mistake in a script, use `check`.";
        match self {
            Self::Graph(command) => command.run(),
            Self::ListSources(command) => command.run(),
            Self::CreateProj(command) => command.run(),
            Self::DumpCode(command) => command.run(),
            Self::Version(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::PrintTree(_) => Err(left_out("print-tree", OWN_GRAMMAR)),
            Self::PrintTokens(_) => Err(left_out("print-tokens", OWN_GRAMMAR)),
            Self::BrowseBinary(_) => Err(left_out(
                "browse-binary",
                "`dump-code` lists the same nodes, headers and initial values from the scripts.",
            )),
            Self::GenerateDefinitions(_) => Err(left_out(
                "generate-definitions",
                "Keep `ysc` or your engine for that: the `.ysls.json` files that they make are read.",
            )),
        }
    }
}

pub fn left_out(feature: &str, advice: &str) -> Failure {
    Failure::Usage(format!("`ysc {feature}` is not supported by Yarnspool. {advice}"))
}

/// Whether this program has been copied or linked under that name.
pub fn is_invoked_as_ysc() -> bool {
    let program = env::args_os().next().unwrap_or_default();
    Path::new(&program).file_stem().is_some_and(|name| name.eq_ignore_ascii_case("ysc"))
}
