//! Keeps the manual in step with the code.

use std::fs;
use std::path::{Path, PathBuf};

use yarnspool_compiler::Code;

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

#[test]
fn every_diagnostic_is_listed_with_its_severity() {
    let page = fs::read_to_string(in_repository("docs/diagnostics.md")).unwrap();
    for code in Code::ALL {
        let row = format!("| {code} | {} |", code.default_severity());
        assert!(page.contains(&row), "there is no `{row}`");
    }
}

#[test]
fn every_link_leads_to_a_file() {
    let pages = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut broken = Vec::new();
    for page in pages.chain([in_repository("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        let local = links.filter(|link| !link.contains("://") && !link.is_empty());
        broken.extend(local.map(|link| page.with_file_name(link)).filter(|path| !path.exists()));
    }
    assert_eq!(broken, [] as [PathBuf; 0]);
}
