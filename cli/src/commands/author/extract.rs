use std::path::PathBuf;

use clap::{Args, ValueEnum};
use yarnspool_compiler::author::{Casting, RecordingScript};
use yarnspool_runtime::Locale;

use super::{counted, with_progress};
use crate::failure::{Failure, Outcome};
use crate::output;
use crate::source::{Inputs, has_extension, output_file};

/// Write a recording script for voice actors
#[derive(Args)]
pub struct Extract {
    #[command(flatten)]
    inputs: Inputs,
    /// [default: xlsx if the output's name ends so, or else csv]
    #[arg(short, long, value_enum, ignore_case = true)]
    format: Option<Format>,
    /// Also: line, file, node and tags. Any other name gives a blank column
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',', default_values = RecordingScript::COLUMNS)]
    columns: Vec<String>,
    /// The character of lines that have none
    #[arg(long, value_name = "NAME", default_value = "", hide_default_value = true)]
    default_name: String,
    /// The file to write [default: lines.csv or lines.xlsx]
    #[arg(short, long, value_name = "FILE", value_parser = output_file())]
    output: Option<PathBuf>,
    /// The language to record [default: the base language]
    #[arg(long)]
    locale: Option<Locale>,
    /// Only this character's lines
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    Csv,
    Xlsx,
}

impl Extract {
    pub fn run(self) -> Outcome {
        let Self { inputs, format, columns, default_name, output, locale, character } = self;
        let columns: Vec<_> = columns.iter().map(String::as_str).collect();
        let lacks = |name: &&str| !columns.iter().any(|it| it.eq_ignore_ascii_case(name));
        if let Some(name) = ["id", "text"].into_iter().find(lacks) {
            return Err(Failure::Usage(format!("--columns must include `{name}`")));
        }
        let is_named_xlsx = output.as_ref().is_some_and(|path| has_extension(path, "xlsx"));
        let is_xlsx = format.map_or(is_named_xlsx, |it| it == Format::Xlsx);
        let path = output.unwrap_or(if is_xlsx { "lines.xlsx" } else { "lines.csv" }.into());

        let project = inputs.load()?;
        let script = with_progress("Writing the recording script", || {
            let script =
                RecordingScript::new(&project, &Casting { locale, character, default_name })?;
            let write =
                if is_xlsx { RecordingScript::write_workbook } else { RecordingScript::write_csv };
            write(&script, &path, &columns).map(|()| script)
        })?;
        if let count @ 1.. = script.untranslated() {
            let lines = counted(count, "line");
            output::warning(&format!("{lines} in the base language, for want of a translation"));
        }
        if let count @ 1.. = script.untagged() {
            let lines = counted(count, "line");
            output::warning(&format!(
                "{lines} without a lasting ID; run `spool tag` before recording"
            ));
        }
        output::note(&format!("Wrote {} to {}", counted(script.lines(), "line"), path.display()));
        Ok(())
    }
}
