//! The header in the repository is the one that the source gives.

use std::{env, fs};

#[test]
fn the_header_is_up_to_date() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs");
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write("include/yarnspool.h", &generated).unwrap();
    }
    let is_current = fs::read("include/yarnspool.h").unwrap() == generated;
    assert!(is_current, "run this again with UPDATE_HEADER=1, and review the change");
}
