use std::fmt;

use super::Table;
use super::error::{Damage, Part};
use super::records::{TypeCode, VariableKind, VariableRecord};
use crate::ValueType;

/// A variable that a [`Table`] declares.
#[derive(Clone, Copy)]
pub struct Variable<'a> {
    pub(super) table: &'a Table,
    pub(crate) index: u32,
    pub(super) record: &'a VariableRecord,
}

impl<'a> Variable<'a> {
    /// The name, with its `$`.
    pub fn name(self) -> &'a str {
        self.table.sections().strings.get_or_empty(self.record.name)
    }

    /// The type of its values; for an enum, that of the raw values.
    ///
    /// # Errors
    /// If the table is damaged.
    #[inline]
    pub fn value_type(self) -> Result<ValueType, Damage> {
        let code = TypeCode::from_byte(self.record.value_type);
        code.and_then(TypeCode::value_type).ok_or(Part::Variables.damaged())
    }

    /// Whether it is worked out each time it is read, and so cannot be set.
    pub fn is_smart(self) -> bool {
        self.record.kind == VariableKind::Smart as u8
    }

    /// Whether the compiler made it, as a `once` flag, visit count or view count.
    pub fn is_generated(self) -> bool {
        self.record.kind == VariableKind::Generated as u8
    }

    #[inline]
    pub(crate) fn initial(self) -> u32 {
        self.record.initial.get()
    }
}

impl fmt::Debug for Variable<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Variable").field(&self.name()).finish()
    }
}
