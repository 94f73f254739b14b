use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use yarnspool_compiler::{Compiled, Project, ysc};

use super::ysc::{is_invoked_as_ysc, left_out};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::{Assets, Inputs, refuse_input};
use crate::watch::Changes;

const DEFAULT_NAME: &str = "Output";

/// Compile scripts into a .spool table, or for Yarn Spinner's own runtimes
#[derive(Args)]
pub struct Compile {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    assets: Assets,
    /// The folder to write to, which is made if need be
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    output_directory: PathBuf,
    /// The files' name without its extension [default: the one input's name, or Output]
    #[arg(short = 'n', long, value_name = "NAME")]
    output_name: Option<String>,
    /// What to write [default: spool, or ysc if this program is named so]
    #[arg(long, value_name = "FORMATS", value_delimiter = ',')]
    emit: Vec<Format>,
    /// With `--emit ysc`, the file for the lines' text [default: NAME-Lines.csv]
    #[arg(short = 't', long, value_name = "FILE")]
    output_string_table_name: Option<PathBuf>,
    /// With `--emit ysc`, the file for the lines' tags [default: NAME-Metadata.csv]
    #[arg(short = 'm', long, value_name = "FILE")]
    output_metadata_table_name: Option<PathBuf>,
    /// Keep running, and compile again whenever a script, sheet or delivery table changes
    #[arg(long)]
    watch: bool,
    #[arg(long, hide = true)]
    stdout: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// NAME.spool
    Spool,
    /// NAME.yarnc, NAME-Lines.csv and NAME-Metadata.csv
    Ysc,
}

impl Compile {
    pub fn run(self) -> Outcome {
        if self.stdout {
            return Err(left_out("compile --stdout", "Write the files with `--emit ysc`."));
        }
        if !self.watch {
            return self.compile();
        }
        let mut changes = Changes::watch(&self.inputs.paths)?;
        loop {
            match self.compile() {
                Err(failure) if failure.is_wrong_call() => return Err(failure),
                Err(failure) => _ = failure.report(),
                Ok(()) => {}
            }
            changes.wait();
        }
    }

    fn compile(&self) -> Outcome {
        let table_path = self.emits(Format::Spool).then(|| self.path(None, ".spool"));
        let ysc_paths = self.ysc_paths()?;
        let paths: Vec<_> = table_path.iter().chain(ysc_paths.iter().flatten()).collect();
        let project = self.assets.given_to(self.inputs.load()?);
        check_destinations(&paths, &project)?;
        let write_table = |compiled: &Compiled| {
            output::report(compiled.diagnostics());
            table_path.iter().try_for_each(|path| compiled.write(path))
        };
        match &ysc_paths {
            None => write_table(&project.compile()?)?,
            Some([program, lines, metadata]) => {
                let files = ysc::compile(&project)?;
                write_table(files.compiled())?;
                files.write(program, lines, metadata)?;
            }
        }
        paths.iter().for_each(|path| output::note(&format!("Wrote {}", path.display())));
        Ok(())
    }

    fn emits(&self, format: Format) -> bool {
        let default = if is_invoked_as_ysc() { Format::Ysc } else { Format::Spool };
        self.emit.contains(&format) || self.emit.is_empty() && format == default
    }

    fn ysc_paths(&self) -> Outcome<Option<[PathBuf; 3]>> {
        let lines = self.output_string_table_name.as_deref();
        let metadata = self.output_metadata_table_name.as_deref();
        if !self.emits(Format::Ysc) && lines.or(metadata).is_some() {
            return Err(Failure::Usage("`-t` and `-m` name files of `--emit ysc`".into()));
        }
        let files = [(None, ".yarnc"), (lines, "-Lines.csv"), (metadata, "-Metadata.csv")];
        Ok(self.emits(Format::Ysc).then(|| files.map(|(file, ending)| self.path(file, ending))))
    }

    fn path(&self, file: Option<&Path>, ending: &str) -> PathBuf {
        let default = self.name() + ending;
        self.output_directory.join(file.unwrap_or(default.as_ref()))
    }

    fn name(&self) -> String {
        let stem = match &self.inputs.paths[..] {
            [only] => only.file_stem().map(|stem| stem.to_string_lossy().into_owned()),
            _ => None,
        };
        // `ysc` cannot tell its default from the same name given on purpose.
        let given =
            self.output_name.clone().filter(|it| it != DEFAULT_NAME || !is_invoked_as_ysc());
        given.or(stem).unwrap_or_else(|| DEFAULT_NAME.to_owned())
    }
}

/// Finds what would otherwise destroy a source, or leave some of the files written and others not.
fn check_destinations(paths: &[&PathBuf], project: &Project) -> Outcome {
    for (index, path) in paths.iter().enumerate() {
        if paths[..index].contains(path) {
            return Err(Failure::Usage(format!("two files would be named {}", path.display())));
        }
        refuse_input(path, project)?;
        if path.is_dir() {
            return Err(Failure::Input(format!("cannot write {}: it is a folder", path.display())));
        }
    }
    Ok(())
}
