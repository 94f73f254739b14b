//! Uses untrusted input in every way that a game could. The fuzzers and the damage tests share
//! these, and each panics if a promise is broken.

use std::hint::black_box;

use yarnspool_runtime::{
    Attribute, Contents, Dialogue, Event, IfLost, Line, LineError, LineProvider, LineRequest,
    Locale, LocalizedLine, Localizer, Snapshot, Table, Value,
};

const EVENTS: usize = 60;

/// Reads everything in the table, and plays from its first few nodes.
pub fn table(table: &Table) {
    let mut localizer = Localizer::new(table.clone());
    for locale in table.locales().take(3).filter_map(|code| Locale::parse(code).ok()) {
        localizer.set_locale(locale);
        for line in table.lines().take(200) {
            black_box((line.raw_text(), line.file(), line.line_number(), line.shadow_source()));
            if let Ok(line) = localizer.line(line.id(), &[2.into(), "fog".into()]) {
                read(line);
            }
        }
    }
    let mut dialogue = bounded_dialogue(table);
    black_box(dialogue.missing_functions());
    for variable in table.variables().take(20) {
        black_box(dialogue.variable(variable.name()).ok());
    }
    for node in table.nodes().take(4) {
        black_box((node.title(), node.headers().count(), node.file_tags().count()));
        if dialogue.start(node.name()).is_ok() {
            play(&mut dialogue);
        }
    }
}

/// Restores the snapshot in each way, and plays on.
pub fn snapshot(table: &Table, snapshot: &Snapshot) {
    for if_lost in [IfLost::Refuse, IfLost::RestartNode, IfLost::KeepVariables] {
        let mut dialogue = bounded_dialogue(table);
        if dialogue.restore(snapshot, if_lost).is_ok() {
            play(&mut dialogue);
        }
    }
}

/// Gives every line the one text, as a game's own provider might.
pub struct FixedText(pub String);

impl LineProvider for FixedText {
    fn localize<'a>(&mut self, request: LineRequest<'a>) -> Result<LocalizedLine<'a>, LineError> {
        Ok(request.finish(&self.0, "en"))
    }
}

/// Parses `text` at run time, with and without marker processors.
pub fn markup(table: &Table, text: &str, values: &[Value]) {
    let id = table.lines().next().map(Line::id).unwrap();
    let mut localizer = Localizer::new(table.clone());
    localizer.set_provider(FixedText(text.into()));
    for _ in 0..2 {
        let line = localizer.line(id, values).unwrap();
        for attribute in line.attributes() {
            assert!(line.text().get(attribute.range()).is_some(), "{line:?}");
        }
        read(line);
        _ = localizer.add_processor("b", |_: Attribute<'_>, contents: &mut Contents<'_>| {
            contents.wrap_invisible("<é>", "</é>");
        });
    }
}

fn bounded_dialogue(table: &Table) -> Dialogue {
    let mut dialogue = crate::dialogue(table.clone());
    dialogue.set_instruction_limit(2_000);
    dialogue
}

fn play(dialogue: &mut Dialogue) {
    for step in 0..EVENTS {
        if step % 7 == 3 {
            black_box(dialogue.upcoming());
            _ = dialogue.restore(&dialogue.snapshot(), IfLost::Refuse);
        }
        match dialogue.current() {
            Some(Event::Line(line)) => read(line),
            Some(Event::Command(command)) => _ = black_box(command.arguments().count()),
            Some(Event::Options(options)) => {
                options.iter().for_each(|option| read(option.line));
                _ = dialogue.choose(step % options.len().max(1));
            }
            _ => {}
        }
        if !matches!(dialogue.advance(), Ok(Some(_))) {
            return;
        }
    }
}

fn read(line: LocalizedLine<'_>) {
    black_box((line.text_without_character(), line.character(), line.raw_text(), line.locale()));
    black_box((line.tags().count(), line.into_owned().get().text().len()));
    if let Some(delivery) = line.delivery() {
        black_box((delivery.written().text(), delivery.caption().raw_text()));
        black_box((delivery.mode(), delivery.voice_asset(), delivery.timing()));
    }
    let text = line.marked_text();
    for attribute in line.attributes().take(8) {
        black_box((attribute.properties().count(), text.visible_offset(attribute.range().end)));
        black_box(text.delete_range(&attribute));
    }
}
