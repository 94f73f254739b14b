//! Delivery tables and interchange documents: the input is tried as each.

#![no_main]

use yarnspool_compiler::Project;
use yarnspool_compiler::delivery::{Document, ImportMode, Workspace};
use yarnspool_fuzz::{compile, harbour, write};

const TABLE: &str = "Harbour.delivery.json";

/// Imports in memory, and exports again.
fn round_trip(project: &mut Project, document: &str) -> Option<String> {
    let (workspace, document) =
        (Workspace::new(project.folder()), Document::from_text("A.json", document));
    let imported =
        workspace.import(&document, project, ImportMode::UpdateExisting { table: None }, None);
    imported.inspect_err(|error| _ = error.to_string()).ok()?;
    Some(project.export_delivery().unwrap())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    write("de.csv", "id,text\n");
    let path = [harbour("de.csv", Some(TABLE))];
    write(TABLE, text);
    compile(&Project::load(&path).unwrap());

    write(TABLE, include_str!("../../seeds/delivery/table"));
    let mut project = Project::load(&path).unwrap();
    if let Some(exported) = round_trip(&mut project, text) {
        compile(&project);
        assert_eq!(round_trip(&mut project, &exported), Some(exported));
    }
});
