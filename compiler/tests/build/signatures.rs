use yarnspool_compiler::Code;
use yarnspool_compiler::build::{Build, BuildError, Parameters, Type};

use crate::{Package, node};

const MOOD: &str = "<<enum Mood>>\n<<case Calm>>\n<<endenum>>";

fn game(build: Build) -> Build {
    build
        .function("has_item", [Type::String], Type::Bool)
        .function("mood", [], Type::Enum("Mood"))
        .function("sum", Parameters::from([]).rest(Type::Number), Type::Number)
        .command("walk", Parameters::from([Type::String]).optional([Type::Number, Type::Bool]))
}

fn codes(body: &str, declare: fn(Build) -> Build) -> Vec<Code> {
    let package = Package::with(&[("A.yarn", &node("A", &format!("{MOOD}\n{body}")))]);
    match package.run(declare(package.story("A.yarn")).deny_warnings(true)) {
        Ok(_) => Vec::new(),
        Err(BuildError::Mistakes(found) | BuildError::DeniedWarnings(found)) => {
            found.iter().map(|it| it.code()).collect()
        }
        Err(other) => panic!("{other}"),
    }
}

#[test]
fn calls_that_fit_pass() {
    let body = "{has_item(\"oil\") and mood() == .Calm} {sum()} {sum(1, floor(2))}
<<walk Rosa>>\n<<walk \"Old Tom\" 1.5 true>>\n<<walk Rosa {1 + 1}>>\n<<wait 2>>";
    assert_eq!(codes(body, game), []);
}

#[test]
fn each_misfit_is_reported() {
    for (body, code) in [
        ("{has_item()}", Code::WrongArgumentCount),
        ("{has_itme(\"oil\")}", Code::UnknownFunction),
        ("<<wlak Rosa>>", Code::UnknownCommand),
        ("<<walk>>", Code::WrongCommandArgumentCount),
        ("<<walk Rosa fast>>", Code::WrongCommandArgument),
        ("<<walk Rosa 1 maybe>>", Code::WrongCommandArgument),
        ("<<wait $seconds>>", Code::WrongCommandArgument),
    ] {
        assert_eq!(codes(body, game), [code], "{body}");
    }
    for body in ["{has_item(3)}", "{mood() == 0}", "{sum(1, true)}"] {
        assert_eq!(codes(body, game).len(), 1, "{body}");
    }
}

#[test]
fn declaring_one_kind_says_nothing_of_the_other() {
    assert_eq!(codes("<<wave>>", |it| it.function("tide", [], Type::Number)), []);
    assert_eq!(codes("{tide()}", |it| it.command("wave", [])), []);
}

#[test]
fn signatures_add_to_those_of_the_project() {
    let project =
        r#"{"projectFileVersion": 3, "baseLanguage": "en", "definitions": "a.ysls.json"}"#;
    let definitions = r#"{"version": 2, "functions": [],
        "commands": [{"yarnName": "leap", "parameters": [{"name": "wait", "type": "bool"}]}]}"#;
    let package = Package::with(&[
        ("story/Game.yarnproject", project),
        ("story/a.ysls.json", definitions),
        ("story/A.yarn", &node("A", "<<leap wait>>\n<<wave>>")),
    ]);
    let build = package.story("story/Game.yarnproject").command("wave", []);
    assert_eq!(package.run(build).unwrap(), ["rerun-if-changed=story"]);
}

#[test]
fn an_enum_that_no_script_declares_is_an_error() {
    let package = Package::with(&[("A.yarn", &node("A", "Hello."))]);
    let error = package.run(game(package.story("A.yarn"))).unwrap_err().to_string();
    assert_eq!(error, "the signature of `mood` names the enum `Mood`, which no script declares");
}
