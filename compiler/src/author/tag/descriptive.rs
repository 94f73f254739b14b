//! IDs such as `line:Pier_0200_Rosa`, numbered as Yarn Spinner numbers them: a new line's number
//! falls between its neighbours', so that IDs sort in script order.

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};
use yarnspool_runtime::internal::TextCompiler;

use super::ids::Ids;
use crate::author::entries::LINE_PREFIX;
use crate::check::{IdKind, LineRef};

const STEP: u64 = 100;

/// A line's position in its node, and the number in its ID.
type Neighbour = (u64, u64);

pub(super) fn choose(ids: &mut Ids<'_>, index: usize) -> Vec<(u32, SmolStr)> {
    let (program, mut chosen) = (ids.program, Vec::new());
    let (script, mut compiler) = (&program.scripts[index], TextCompiler::new("und"));
    let infos = &program.nodes.written[program.nodes.first_in(index) as usize..];
    for (node, info) in script.nodes.iter().zip(infos) {
        let prefix = format!("{LINE_PREFIX}{}_", word(&info.name));
        let lines = node.lines.of(&program.lines.by_script[index]);
        // The next free generation of each number.
        let (mut generations, mut numbered) = (FxHashMap::<u64, u64>::default(), Vec::new());
        for (position, line) in
            (0..).zip(lines).filter(|(_, it)| matches!(it.kind, IdKind::Written(_)))
        {
            let Some((number, generation)) = number_in(&line.id, &prefix) else { continue };
            numbered.push((position, number));
            let next = generations.entry(number).or_default();
            *next = (generation + 1).max(*next);
        }
        for (position, _) in
            (0..).zip(lines).filter(|(_, it)| matches!(it.kind, IdKind::Implicit { .. }))
        {
            let line = node.lines.start + position as u32;
            let (before, after) = numbered.split_at(numbered.partition_point(|it| it.0 < position));
            let number = number_at(position, before.last().copied(), after.first().copied());
            let mut text =
                compiler.compile(&script.table_text(&script.lines[line as usize]), false);
            let speaker = text.outline().character().filter(|name| !name.contains('{')).map(word);
            let speaker =
                speaker.filter(|it| !it.is_empty()).map_or(String::new(), |it| format!("_{it}"));
            let next = generations.entry(number).or_default();
            let id = ids.pinned(LineRef::new(index, line)).unwrap_or_else(|| {
                loop {
                    let id = match std::mem::replace(next, *next + 1) {
                        0 => format_smolstr!("{prefix}{number:04}{speaker}"),
                        generation => format_smolstr!("{prefix}{number:04}_g{generation}{speaker}"),
                    };
                    if ids.claim(&id) {
                        break id;
                    }
                }
            });
            chosen.push((line, id));
        }
    }
    chosen
}

/// An ID has to be one tag, and is also the name of a clip.
fn word(name: &str) -> String {
    name.chars().filter(|&it| it.is_alphanumeric() || matches!(it, '_' | '-' | '.')).collect()
}

/// The number and generation in an ID, which may be from when the node had another title.
fn number_in(id: &str, prefix: &str) -> Option<(u64, u64)> {
    let rest = id.strip_prefix(prefix).or_else(|| Some(id.split_once('_')?.1))?;
    let is_number = |piece: &str| piece.len() >= 4 && piece.bytes().all(|it| it.is_ascii_digit());
    let mut pieces = rest.split('_').skip_while(|piece| !is_number(piece));
    let number: u32 = pieces.next()?.parse().ok()?;
    let generation = pieces.next().and_then(|it| it.strip_prefix('g')?.parse::<u32>().ok());
    Some((number.into(), generation.unwrap_or(0).into()))
}

fn number_at(position: u64, before: Option<Neighbour>, after: Option<Neighbour>) -> u64 {
    // Lines that were reordered leave nothing between them, so the count goes on from the first.
    let after = after.filter(|(_, high)| before.is_none_or(|(_, low)| low <= *high));
    let (low, steps, step, crowded) = match (before, after) {
        (None, None) => return STEP * (position + 1),
        (Some((at, low)), None) => return low.next_multiple_of(STEP) + STEP * (position - at),
        (None, Some((at, high))) => (0, position + 1, high / (at + 1), position.min(high)),
        (Some((from, low)), Some((to, high))) => {
            (low, position - from, (high - low) / (to - from), (low + position - from).min(high))
        }
    };
    match step {
        0 => crowded,
        1..=5 => low + step * steps,
        _ => (low + step * steps).next_multiple_of(5),
    }
}
