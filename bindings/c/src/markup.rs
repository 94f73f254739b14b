//! A line's attributes and their properties.

use std::mem::MaybeUninit;

use yarnspool_runtime::PropertyValue;

use crate::line::with_line;
use crate::output::{List, required};
use crate::{Line, Status, Text, Value};

/// A tag of the markup, and the bytes of the line's `text` that it covers.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub name: Text,
    pub start: usize,
    pub end: usize,
}

/// As `size=2` in `[wave size=2]`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Property {
    /// The index of its attribute.
    pub attribute: usize,
    pub name: Text,
    pub value: Value,
}

/// Lists a line's attributes in the order that they open. A speaker comes first, as `character`.
/// Lifetime: the line's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_line_attributes(
    line: Option<&Line>,
    attributes: *mut Attribute,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    with_line(line, |line, _| {
        List::new(attributes, capacity, count)?.fill(line.attributes().map(|it| Attribute {
            name: it.name().into(),
            start: it.range().start,
            end: it.range().end,
        }))
    })
}

/// Lists the properties of all of a line's attributes. Lifetime: the line's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yarnspool_line_properties(
    line: Option<&Line>,
    properties: *mut Property,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    with_line(line, |line, _| {
        let all = line.attributes().enumerate().flat_map(|(attribute, it)| {
            it.properties().map(move |(name, value)| {
                let value = match value {
                    PropertyValue::Integer(integer) => Value::number(integer.into()),
                    PropertyValue::Float(float) => Value::number(float.into()),
                    PropertyValue::Bool(flag) => Value::boolean(flag),
                    PropertyValue::String(text) => Value::string(text.into()),
                };
                Property { attribute, name: name.into(), value }
            })
        });
        List::new(properties, capacity, count)?.fill(all)
    })
}

/// Gives how many UTF-16 units come before byte `offset` of a line's `text`, as Unreal and C# count.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_line_utf16_offset(
    line: Option<&Line>,
    offset: usize,
    units: Option<&mut MaybeUninit<usize>>,
) -> Status {
    with_line(line, |line, _| {
        required(units)?.write(line.marked_text().utf16_offset(offset));
        Ok(())
    })
}

/// Gives how many code points come before byte `offset` of a line's `text`, as Godot counts.
#[unsafe(no_mangle)]
pub extern "C" fn yarnspool_line_char_offset(
    line: Option<&Line>,
    offset: usize,
    characters: Option<&mut MaybeUninit<usize>>,
) -> Status {
    with_line(line, |line, _| {
        required(characters)?.write(line.marked_text().char_offset(offset));
        Ok(())
    })
}
