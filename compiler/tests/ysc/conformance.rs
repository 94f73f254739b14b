//! The three files, played as a host would, give the transcripts that Yarn Spinner gave.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use serde_json::{Value as Json, json};
use yarnspool_compiler::{Project, ysc};
use yarnspool_runtime::{LineError, LineProvider, LineRequest, LocalizedLine, Localizer, Value};

use crate::decode::Program;
use crate::machine::{Event, Line, Machine};

macro_rules! folders {
    ($($name:ident)*) => {$(
        #[test]
        #[ignore = "needs ../shared"]
        fn $name() {
            let cases = fs::read_dir(concat!("../../shared/conformance/", stringify!($name)));
            let walks: usize = cases.unwrap().map(|case| play_case(&case.unwrap().path())).sum();
            assert!(walks > 0);
        }
    )*};
}

folders!(upstream games generated reports);

/// Returns how many walks it has.
fn play_case(folder: &Path) -> usize {
    let Ok(case) = fs::read(folder.join("expected.json")) else { return 0 };
    let case: Json = serde_json::from_slice(&case).unwrap();
    if list(&case["walks"]).is_empty() {
        return 0;
    }
    let inputs: Vec<_> = list(&case["inputs"]).iter().map(|it| folder.join(text(it))).collect();
    let output = ysc::compile(&Project::load(&inputs).unwrap()).unwrap();
    let (program, mut host) = (Program::decode(output.program()), Host::new(&output));

    for walk in list(&case["walks"]) {
        let mut machine = Machine::start(&program, text(&walk["node"]));
        machine.functions.insert("assert".into(), Box::new(|all| all[0].clone()));
        for flag in list(&walk["args"]).chunks(2) {
            assert_eq!(flag[0], "--stub");
            let (name, value) = text(&flag[1]).split_once('=').unwrap();
            let value = Value::from(value);
            machine.functions.insert(name.into(), Box::new(move |_| value.clone()));
        }
        let mut choices = list(&walk["choices"]).iter().map(|it| it.as_u64().unwrap() as usize);
        for expected in list(&walk["events"]) {
            let event = machine.advance();
            let actual = host.describe(&event);
            let place = format!("{}, node {}", folder.display(), walk["node"]);
            assert!(agrees(&actual, expected), "{place}:\n{actual}\nshould be\n{expected}");
            if let Event::Options(_) = event {
                machine.choose(choices.next().and_then(|number| number.checked_sub(1)));
            }
        }
    }
    list(&case["walks"]).len()
}

/// In every key that both have.
fn agrees(actual: &Json, expected: &Json) -> bool {
    match (actual, expected) {
        (Json::Object(actual), Json::Object(expected)) => {
            actual.iter().all(|(key, it)| expected.get(key).is_none_or(|other| agrees(it, other)))
        }
        (Json::Array(actual), Json::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| agrees(a, b))
        }
        _ => actual == expected,
    }
}

/// Takes text and tags from the CSV files alone. The localizer is there to read markup.
struct Host {
    texts: HashMap<String, String>,
    tags: HashMap<String, String>,
    localizer: Localizer,
}

impl Host {
    fn new(output: &ysc::Output) -> Self {
        let column = |bytes, index: usize| {
            let rows = csv::Reader::from_reader(bytes).into_records().map(Result::unwrap);
            rows.map(|row| (row[0].to_owned(), row[index].to_owned())).collect()
        };
        let mut localizer = Localizer::new(output.compiled().to_table());
        localizer.set_provider(FirstValue);
        Self {
            texts: column(output.lines_csv(), 1),
            tags: column(output.metadata_csv(), 3),
            localizer,
        }
    }

    fn describe(&mut self, event: &Event) -> Json {
        match event {
            Event::Line(line) => self.line(line, true),
            Event::Options(options) => {
                let options: Vec<_> = options.iter().map(|it| self.line(&it.0, it.1)).collect();
                json!({ "event": "options", "options": options })
            }
            Event::Command(text) => json!({ "event": "command", "text": text }),
            Event::End => json!({ "event": "end" }),
        }
    }

    fn line(&mut self, Line { id, values }: &Line, is_available: bool) -> Json {
        let tags = self.tags.get(id).map(|it| it.split(' ').collect::<Vec<_>>());
        let shadow = tags.iter().flatten().find_map(|tag| tag.strip_prefix("shadow:"));
        let mut raw = self.texts[&shadow.map_or(id.clone(), |it| format!("line:{it}"))].clone();
        for (index, value) in values.iter().enumerate() {
            raw = raw.replace(&format!("{{{index}}}"), value);
        }
        // What is left in braces is text.
        let raw = [raw.replace("{0}", r"\{0\}").into()];
        let line = self.localizer.line(id, &raw).unwrap();
        let mut described = json!({
            "event": "line", "id": id, "text": line.text(), "available": is_available,
        });
        // A line whose only tag is its ID has no row.
        if let Some(tags) = tags {
            described["metadata"] = tags.into();
        }
        described
    }
}

struct FirstValue;

impl LineProvider for FirstValue {
    fn localize<'a>(&mut self, request: LineRequest<'a>) -> Result<LocalizedLine<'a>, LineError> {
        let raw = request.values()[0].as_str().unwrap();
        Ok(request.finish(raw, "en"))
    }
}

fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap()
}
