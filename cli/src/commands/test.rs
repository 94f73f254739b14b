use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use yarnspool_compiler::playtest::TestPlan;

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::play::Stubs;
use crate::source::{Assets, Source, has_extension};

/// Play a story against .testplan files
#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    assets: Assets,
    /// A table, a project or scripts, and then the .testplan files
    #[arg(required = true, num_args = 2.., value_name = "SOURCE PLAN")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    stubs: Stubs,
    /// Also check the hashtags after a plan's lines and options
    #[arg(long)]
    tags: bool,
}

impl Test {
    pub fn run(self) -> Outcome {
        let (plans, paths): (Vec<_>, Vec<_>) =
            self.paths.into_iter().partition(|it| has_extension(it, "testplan"));
        if plans.is_empty() || paths.is_empty() {
            return Err(Failure::Usage(
                "give a story and at least one file that ends in .testplan".to_owned(),
            ));
        }
        let table = Source { paths, assets: self.assets }.table()?;

        let mut failed = 0;
        for path in &plans {
            let mut dialogue = self.stubs.dialogue(table.clone())?;
            if let Err(failure) = TestPlan::load(path)?.checking_tags(self.tags).run(&mut dialogue)
            {
                output::report(&failure);
                failed += 1;
            }
        }
        let mut out = output::results();
        let printed = writeln!(out, "{} passed, {failed} failed", plans.len() - failed)
            .and_then(|()| out.flush());
        if failed > 0 { Err(Failure::Reported) } else { Ok(printed?) }
    }
}
