//! Tells which assets a line has. Loading them is the engine's work.

use std::mem::MaybeUninit;

use yarnspool_runtime::{AUDIO_TAG, AssetKind, AssetPath, Fallback, LanguageFolders, Locale};

use crate::output::{List, required};
use crate::status::guarded;
use crate::text::{made, made_one};
use crate::{Status, Table, Text};

/// Gives the name of a line's sound as it was written, such as `/Game/Voice/Hello`, or empty text.
/// Delivery data decides if the line has any, and otherwise its `#audio:` tag. Lifetime: table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_line_sound(
    table: Table,
    line_id: Text,
    name: Option<&mut MaybeUninit<Text>>,
) -> Status {
    table.with_line(line_id, |line| {
        required(name)?.write(line.asset_name(AUDIO_TAG, AssetKind::SOUND).into());
        Ok(())
    })
}

/// Gives the asset that a line names in a tag such as `picture`, or empty text. A shadow line with
/// no such tag has its source's. Lifetime: table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_line_asset(
    table: Table,
    line_id: Text,
    tag: Text,
    name: Option<&mut MaybeUninit<Text>>,
) -> Status {
    table.with_line(line_id, |line| {
        required(name)?.write(line.asset_tag(tag.read()?).into());
        Ok(())
    })
}

/// Lists where a recording that is named by the line's ID may be, in the order to try: in the
/// project's `assets` folder for `locale`, its parents' and the base language's. The paths have no
/// extension, and start from the project's folder. A silent line has none. Lifetime: made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_table_line_recordings(
    table: Table,
    line_id: Text,
    locale: Text,
    paths: *mut Text,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    table.with_line(line_id, |line| {
        let (list, locale) = (List::new(paths, capacity, count)?, Locale::parse(locale.read()?)?);
        let folders = match line.delivery() {
            Some(row) if !row.mode().has_voice() => Vec::new(),
            _ => LanguageFolders::FromProject.search_order(
                line.table(),
                &locale,
                &Fallback::default(),
            ),
        };
        let paths =
            folders.iter().map(|it| AssetPath::from_line(it, line).map(|it| it.to_string()));
        list.fill(made(paths.collect::<Result<_, _>>()?))
    })
}

/// Turns an asset's name into a path under the asset root: `/Game/Voice/Hello` is `Voice/Hello`.
/// One that could lead out of the root is refused. Lifetime: made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_asset_path(
    name: Text,
    path: Option<&mut MaybeUninit<Text>>,
) -> Status {
    guarded(|| {
        required(path)?.write(made_one(AssetPath::from_tag(name.read()?)?.to_string()));
        Ok(())
    })
}
