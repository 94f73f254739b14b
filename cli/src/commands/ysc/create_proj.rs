use std::path::PathBuf;

use clap::Args;
use yarnspool_compiler::ysc::NewProject;
use yarnspool_runtime::Locale;

use crate::failure::Outcome;
use crate::output;
use crate::source::has_extension;

/// Start a .yarnproject that takes in every script beside and below it
#[derive(Args)]
pub struct CreateProj {
    /// The project's name. A file that exists is never overwritten
    name: PathBuf,
    /// Leave out folders whose names end in ~, which Unity hides
    #[arg(short, long)]
    unity_exclusion: bool,
    /// The language that the scripts are written in
    #[arg(long, value_name = "L", default_value = "en")]
    base_language: Locale,
}

impl CreateProj {
    pub fn run(self) -> Outcome {
        let mut path = self.name;
        if !has_extension(&path, "yarnproject") {
            path.add_extension("yarnproject");
        }
        NewProject::new(self.base_language).for_unity(self.unity_exclusion).create(&path)?;
        output::note(&format!("Wrote {}", path.display()));
        Ok(())
    }
}
