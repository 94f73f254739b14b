//! The `yarnspinner` crate, driven as its documentation says.

use std::hint::black_box;
use std::path::Path;

use yarnspinner::prelude::{Compilation, Dialogue, DialogueEvent, Language, YarnCompiler};
use yarnspinner::runtime::{MemoryVariableStorage, StringTableTextProvider};

use crate::game::scripts_in;

/// Compiles the scripts in a folder.
pub fn compile(folder: &Path) -> Compilation {
    let mut compiler = YarnCompiler::new();
    for script in scripts_in(folder) {
        compiler.read_file(script);
    }
    compiler.compile().unwrap()
}

pub(crate) fn dialogue(folder: &Path) -> Dialogue {
    let Compilation { program, string_table, .. } = compile(folder);
    let mut text = StringTableTextProvider::new();
    text.extend_base_language(string_table.into_iter().map(|(id, info)| (id, info.text)));
    let mut dialogue = Dialogue::new(Box::new(MemoryVariableStorage::new()), Box::new(text));
    dialogue.set_language_code(Language::new("en"));
    dialogue.add_program(program.unwrap());
    dialogue
}

/// Plays from `Start`, always taking the first option. Returns how many lines, option groups and
/// commands there were.
pub(crate) fn play(dialogue: &mut Dialogue) -> usize {
    dialogue.set_node("Start").unwrap();
    let mut events = 0;
    loop {
        for event in dialogue.continue_().unwrap() {
            match black_box(event) {
                DialogueEvent::Line(_) | DialogueEvent::Command(_) => events += 1,
                DialogueEvent::Options(options) => {
                    events += 1;
                    dialogue.set_selected_option(options[0].id).unwrap();
                }
                DialogueEvent::DialogueComplete => return events,
                _ => {}
            }
        }
    }
}
