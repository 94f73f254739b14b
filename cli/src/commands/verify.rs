use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::open_table;

/// Check every byte of a table
#[derive(Args)]
pub struct Verify {
    /// A .spool table
    table: PathBuf,
}

impl Verify {
    pub fn run(self) -> Outcome {
        let (table, path) = (open_table(&self.table)?, self.table.display());
        table.verify().map_err(|damage| Failure::Input(format!("{path}: {damage}")))?;
        let (lines, nodes) = (table.lines().len(), table.nodes().len());
        let locales = table.locales().collect::<Vec<_>>().join(", ");
        let mut out = output::results();
        writeln!(out, "{path} is sound. Lines: {lines}. Nodes: {nodes}. Locales: {locales}.")?;
        Ok(out.flush()?)
    }
}
