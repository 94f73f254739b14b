//! The generated code is kept in the repository, so that this test compiles and uses it.

use std::fs;

use yarnspool_compiler::build::Build;
use yarnspool_runtime::{Dialogue, Table};

use self::story::enums::{Case, Option};
use self::story::{nodes, variables};
use crate::Package;

mod story {
    use yarnspool_runtime as runtime;
    include!("awkward/names.generated");
}

fn build() -> Package {
    let package = Package::with(&[]);
    package.run(Build::new("tests/build/awkward")).unwrap();
    package
}

fn dialogue() -> Dialogue {
    Dialogue::new(Table::from_bytes(fs::read(build().path("out/awkward.spool")).unwrap()).unwrap())
}

#[test]
fn the_kept_code_is_what_is_generated() {
    let generated = fs::read_to_string(build().path("out/awkward.spool.rs")).unwrap();
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        fs::write("tests/build/awkward/names.generated", &generated).unwrap();
    }
    assert_eq!(
        generated,
        include_str!("awkward/names.generated"),
        "set UPDATE_GENERATED to accept"
    );
}

#[test]
fn every_constant_names_a_node() {
    let titles = [
        nodes::START_B0F41DC3,
        nodes::START_AFD8BC60,
        nodes::X2ND,
        nodes::灯台_U1F30A,
        nodes::HARBOUR_BARK,
    ];
    assert_eq!(titles, ["Start", "start", "_2nd", "灯台🌊", "HarbourBark"]);
    let mut dialogue = dialogue();
    titles.iter().for_each(|title| dialogue.start(title).unwrap());
}

#[test]
fn variables_are_read_and_set_as_their_types() {
    let mut dialogue = dialogue();
    assert_eq!(variables::PLAYER_NAME.get(&dialogue).unwrap(), "Wren");
    assert_eq!(variables::X.get(&dialogue).unwrap(), 2.0);
    assert_eq!(variables::TIDE.get(&dialogue).unwrap(), Case::LowTide);
    assert!(!variables::IS_HIGH.get(&dialogue).unwrap());

    variables::TIDE.set(&mut dialogue, Case::HighTide).unwrap();
    assert!(variables::IS_HIGH.get(&dialogue).unwrap());
    variables::TYPE.set(&mut dialogue, Option::Some).unwrap();
    assert_eq!(dialogue.variable("$type").unwrap(), r#""); panic!("\"#.into());
}

#[test]
fn a_value_that_is_no_case_is_an_error() {
    let mut dialogue = dialogue();
    dialogue.set_variable(variables::TIDE.name(), 7).unwrap();
    let error = variables::TIDE.get(&dialogue).unwrap_err();
    assert_eq!(error.to_string(), "`$tide` should be a case of `Case`, but is `7`");
}
