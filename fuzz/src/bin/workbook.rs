//! Workbooks that come back from a translator: the input is a worksheet's XML.

#![no_main]

use std::io::{Cursor, Write};

use yarnspool_compiler::{Project, author};
use yarnspool_fuzz::{compile, harbour, write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn workbook(worksheet: &[u8]) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="{OFFICE}/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let sheets = format!(
        r#"<workbook xmlns:r="{OFFICE}"><sheets><sheet name="de" r:id="a"/></sheets></workbook>"#
    );
    let parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").into_bytes()),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/de.xml").into_bytes()),
        ("xl/workbook.xml", sheets.into_bytes()),
        ("xl/sharedStrings.xml", b"<sst><si><t>id</t></si><si><t>text</t></si></sst>".into()),
        ("xl/worksheets/de.xml", worksheet.into()),
    ];
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

libfuzzer_sys::fuzz_target!(|worksheet: &[u8]| {
    write("de.csv", "id,text\nline:pay,Bezahlen.\n");
    let project = [harbour("de.csv", None)];
    let returned = write("de.xlsx", workbook(worksheet));
    if author::import_translations(&Project::load(&project).unwrap(), &returned, None).is_ok() {
        let project = Project::load(&project).unwrap();
        author::sheet_status(&project).unwrap();
        compile(&project);
    }
});
