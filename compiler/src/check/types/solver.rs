//! Types, and union-find over those that are not known yet.

use yarnspool_runtime::ValueType;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Type {
    Basic(ValueType),
    Enum(u32),
    Unknown(u32),
    /// The type of a mistake that has been reported. It fits anywhere, so that one mistake does not
    /// become many.
    Mistake,
}

pub(super) const NUMBER: Type = Type::Basic(ValueType::Number);
pub(super) const BOOL: Type = Type::Basic(ValueType::Bool);
pub(super) const STRING: Type = Type::Basic(ValueType::String);

#[derive(Default)]
pub(super) struct Solver {
    bindings: Vec<Option<Type>>,
}

impl Solver {
    pub fn unknown(&mut self) -> Type {
        self.bindings.push(None);
        Type::Unknown(self.bindings.len() as u32 - 1)
    }

    /// As much as is known about `start`.
    #[inline]
    pub fn resolve(&mut self, start: Type) -> Type {
        let mut end = start;
        while let Type::Unknown(index) = end
            && let Some(next) = self.bindings[index as usize]
        {
            end = next;
        }
        // Shortens the chain for next time.
        let mut step = start;
        while let Type::Unknown(index) = step
            && let Some(next) = &mut self.bindings[index as usize]
        {
            step = std::mem::replace(next, end);
        }
        end
    }

    /// Makes the two the same, and returns whether they can be.
    #[inline]
    pub fn unify(&mut self, left: Type, right: Type) -> bool {
        match (self.resolve(left), self.resolve(right)) {
            (left, right) if left == right => true,
            (Type::Unknown(index), other) | (other, Type::Unknown(index)) => {
                self.bindings[index as usize] = Some(other);
                true
            }
            (left, right) => left == Type::Mistake || right == Type::Mistake,
        }
    }
}
