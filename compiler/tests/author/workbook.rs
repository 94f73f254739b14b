//! Sending workbooks out and taking them back.

use std::fs::File;
use std::io::{self, Read, Write};

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook, Worksheet};
use yarnspool_compiler::author::ChangeKind::{Added, Changed, Confirmed};
use yarnspool_compiler::author::{self, Casting, RecordingScript};
use zip::write::SimpleFileOptions;

use crate::Game;

const NAME: &str = "out.xlsx";

fn export(game: &Game) {
    author::export_workbook(&game.project(), None, &game.path(NAME)).unwrap();
}

/// Those of the first worksheet, which must all be strings.
fn cells(game: &Game) -> Vec<Vec<String>> {
    let mut book: Xlsx<_> = calamine::open_workbook(game.path(NAME)).unwrap();
    let range = book.worksheet_range_at(0).unwrap().unwrap();
    assert!(range.cells().all(|(.., cell)| matches!(cell, Data::String(_) | Data::Empty)));
    range.rows().map(|row| row.iter().map(Data::to_string).collect()).collect()
}

fn save(game: &Game, fill: impl FnOnce(&mut Worksheet)) {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Read me first").unwrap();
    fill(book.add_worksheet());
    book.save(game.path(NAME)).unwrap();
}

/// Types into the workbook, by row and heading.
fn edit(game: &Game, edits: &[(usize, &str, &str)]) {
    let mut rows = cells(game);
    for &(row, heading, text) in edits {
        let column = rows[0].iter().position(|it| it == heading).unwrap();
        rows[row][column] = text.into();
    }
    save(game, |sheet| _ = sheet.write_row_matrix(0, 0, rows).unwrap());
}

fn refusal(game: &Game) -> String {
    author::import_translations(&game.project(), &game.path(NAME), None).unwrap_err().to_string()
}

#[test]
fn a_workbook_holds_only_text_and_comes_back_unchanged() {
    let texts = ["=1+1", " 007 ", "<r><t>Hi</t></r>", "a\r\n_x0041_\tb\u{1}", "TRUE"];
    let body: String = (0..texts.len()).map(|at| format!("={at} #line:{at}\n")).collect();
    let rows: String =
        texts.iter().enumerate().map(|(at, it)| format!("{at},\"{it}\"\n")).collect();
    let game = Game::new("de.csv", &body).with_sheet(format!("id,text\n{rows}"));
    export(&game);
    assert_eq!(cells(&game)[1][..4], ["0", "", "=0", "=1+1"]);
    game.write("de.csv", "");
    game.import(NAME);
    assert_eq!(game.column("text"), texts);

    let mut xml = String::new();
    let mut archive = zip::ZipArchive::new(File::open(game.path(NAME)).unwrap()).unwrap();
    archive.by_name("xl/worksheets/sheet1.xml").unwrap().read_to_string(&mut xml).unwrap();
    assert!(xml.contains("state=\"frozen\"") && !xml.contains("<f>"));
}

#[test]
fn an_export_does_not_overwrite_work_that_has_not_been_imported() {
    let game = Game::new("de.csv", "A #line:a\nB #line:b").with_sheet("id,text\nb,Be");
    export(&game);
    game.set_body("A #line:a\nNew B #line:b");
    export(&game);
    edit(&game, &[(1, "text", "Ah")]);
    let refused = author::export_workbook(&game.project(), None, &game.path(NAME));
    assert!(matches!(refused, Err(author::AuthorError::NotImported(_))));
    assert_eq!(game.import(NAME), [("line:a".to_owned(), Added)]);
    export(&game);
}

#[test]
fn a_fault_in_the_sheet_is_not_blamed_on_an_earlier_export() {
    let game = Game::new("de.csv", "A #line:a").with_sheet("id,text\na,Ah");
    export(&game);
    game.write("de.csv", "id,text\na,Ah\na,Oh");
    let refused = author::export_workbook(&game.project(), None, &game.path(NAME));
    assert!(refused.unwrap_err().to_string().contains("two different translations"));
}

#[test]
fn a_stale_row_is_cleared_by_retranslating_it_or_emptying_its_status() {
    let sheet = "id,text,original\na,Alt,Old\nb,Alt,Old\nc,Alt,Old";
    let game = Game::new("de.csv", "A #line:a\nB #line:b\nC #line:c").with_sheet(sheet);
    export(&game);
    assert_eq!(cells(&game)[1][4..6], ["stale", "Old"]);
    edit(&game, &[(1, "text", "Neu"), (2, "status", "")]);
    assert_eq!(game.import(NAME), [("a".to_owned(), Changed), ("b".to_owned(), Confirmed)]);
    assert_eq!(game.column("status"), ["", "", "stale"]);
    assert_eq!(game.import(NAME), []);
}

#[test]
fn what_happened_in_the_project_meanwhile_is_respected() {
    let game =
        Game::new("de.csv", "A #line:a\nB #line:b\nC #line:c").with_sheet("id,text\nb,Tpyo\nc,Ce");
    export(&game);
    game.set_body("Another A #line:a\nB #line:b\nAnother C #line:c");
    game.write("de.csv", "id,text\nb,Typo\nc,Ce");
    edit(&game, &[(1, "text", "Ah"), (3, "text", "Zeh")]);
    assert_eq!(game.import(NAME), [("line:a".to_owned(), Added), ("c".to_owned(), Changed)]);
    assert_eq!(game.column("text"), ["Ah", "Typo", "Zeh"]);
    assert_eq!(game.column("status"), ["stale", "", "stale"]);
    assert_eq!(game.column("previousOriginal"), ["A", "", "C"]);
}

#[test]
fn each_locale_has_a_worksheet() {
    let game = Game::new("de.csv", "A #line:a").with_sheet("id,text\na,Ah");
    game.set_locales(r#""de": { "strings": "de.csv" }, "fr": { "strings": "fr.csv" }"#);
    game.write("fr.csv", "id,text\na,Oh");
    export(&game);
    ["de.csv", "fr.csv"].iter().for_each(|name| game.write(name, ""));
    let imported =
        author::import_translations(&game.project(), &game.path(NAME), Some(&game.locale));
    assert_eq!((imported.unwrap().len(), game.read("fr.csv")), (1, String::new()));
    game.import(NAME);
    assert!(game.read("de.csv").contains(",Ah,") && game.read("fr.csv").contains(",Oh,"));
}

#[test]
fn a_workbook_made_by_hand_may_have_a_title_numbers_and_stray_notes() {
    let game = Game::new("de.csv", "Seven #line:12");
    save(&game, |sheet| {
        sheet.write(0, 1, "Act one").unwrap().write_row(2, 1, ["Text", "ID"]).unwrap();
        sheet.write_row(4, 1, [7, 12]).unwrap().write(1_000_000, 16_000, "A note").unwrap();
    });
    game.import(NAME);
    assert_eq!(game.column("text"), ["7"]);
}

#[test]
fn a_translation_that_became_a_date_is_refused() {
    let game = Game::new("de.csv", "Half #line:a");
    save(&game, |sheet| {
        sheet.write_row(0, 0, ["id", "text"]).unwrap().write(1, 0, "a").unwrap();
        let (date, format) =
            (ExcelDateTime::from_ymd(2027, 1, 2).unwrap(), Format::new().set_num_format("d-mmm"));
        sheet.write_with_format(1, 1, &date, &format).unwrap();
    });
    assert!(refusal(&game).contains("row 2 of worksheet `Sheet2` has become a date"));
}

#[test]
fn a_workbook_past_the_limit_is_refused_whatever_size_it_states() {
    let game = Game::new("de.csv", "A #line:a");
    let mut archive = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    archive.start_file("0", SimpleFileOptions::default()).unwrap();
    archive.write_all(&vec![b' '; 1 << 20]).unwrap();
    (1..3000).for_each(|copy| archive.shallow_copy_file("0", &copy.to_string()).unwrap());
    game.write(NAME, archive.finish().unwrap().into_inner());
    assert!(refusal(&game).ends_with("more than the limit of 256 MiB"));

    std::fs::remove_file(game.path(NAME)).unwrap();
    export(&game);
    let mut bytes = std::fs::read(game.path(NAME)).unwrap();
    for entry in memchr::memmem::find_iter(&bytes.clone(), b"PK\x01\x02") {
        bytes[entry + 24..entry + 28].copy_from_slice(&1u32.to_le_bytes());
    }
    game.write(NAME, &bytes);
    assert!(refusal(&game).contains("larger than its declared"), "{}", refusal(&game));

    game.write(NAME, "id,text");
    assert!(refusal(&game).contains("not an XLSX workbook"));
}

#[test]
fn a_text_too_long_for_a_cell_is_named() {
    let game = Game::new("de.csv", &format!("{} #line:long", "a".repeat(40_000)));
    let error = author::export_workbook(&game.project(), None, &game.path(NAME)).unwrap_err();
    assert!(error.to_string().contains("`line:long` does not fit") && !game.path(NAME).exists());
}

#[test]
fn a_recording_workbook_has_a_row_for_each_line() {
    let game = Game::new("de.csv", "Rosa: =1 #line:a\n-> [b]Go[/b]. #line:b");
    let project = game.project();
    let script = RecordingScript::new(&project, &Casting::default()).unwrap();
    script.write_workbook(&game.path(NAME), &["id", "text"]).unwrap();
    assert_eq!(cells(&game), [["id", "text"], ["line:a", "=1"], ["line:b", "Go."]]);
}

#[test]
fn cells_scattered_over_a_huge_range_are_refused() {
    let game = Game::new("de.csv", "A #line:a");
    save(&game, |sheet| {
        sheet.write_row(0, 0, ["id", "text"]).unwrap();
        sheet.write_column(1, 16_383, [1; 200]).unwrap();
    });
    assert!(refusal(&game).contains("scattered over millions of empty ones"));
}
