//! The instruction set.
//!
//! The value stack is empty between statements, so a line, option or command takes all that is on
//! it. Jumps only go forward, so nothing but entering a node can make a loop.

#![allow(missing_docs, reason = "public only for the compiler")]

use zerocopy::little_endian::U32;

use super::records::{byte_enums, records};

records! {
    Instruction(5) {
        /// An [`Opcode`].
        pub opcode: u8,
        pub operand: U32,
    }
}

impl Instruction {
    pub fn new(opcode: Opcode, operand: u32) -> Self {
        Self { opcode: opcode as u8, operand: operand.into() }
    }
}

byte_enums! {
    Opcode {
        /// A further operand of the instruction before it. Never run.
        Data = 0,
        PushNumber = 1,
        PushBool = 2,
        /// Pushes a literal.
        PushString = 3,
        Load = 4,
        Store = 5,
        /// Runs a smart variable's code, up to its `Yield`.
        Evaluate = 6,
        Yield = 7,
        Call = 8,
        Pop = 9,

        Negate = 10,
        Not = 11,
        Add = 12,
        Subtract = 13,
        Multiply = 14,
        Divide = 15,
        Modulo = 16,
        Join = 17,
        Less = 18,
        LessOrEqual = 19,
        Greater = 20,
        GreaterOrEqual = 21,
        Equal = 22,
        NotEqual = 23,
        And = 24,
        Or = 25,
        Xor = 26,
        /// Makes a large whole number that is about to be shown into all of its digits.
        Digits = 27,

        /// Skips as many instructions as the operand says.
        Skip = 28,
        SkipUnless = 29,

        Line = 30,
        /// Runs a literal as a command, with a value for each `{}` in it.
        Command = 31,
        /// Adds a line as an option, available if the lowest value on the stack is true.
        /// The `Skip` after it is run only if the option is chosen.
        Option = 32,
        ShowOptions = 33,

        /// Starts the candidates of a line group or node group.
        BeginOffers = 34,
        /// Offers a line. Three `Data` follow: how many conditions to pop, the complexity, and the
        /// view count's variable. The `Skip` after those is run only if the line is picked.
        OfferLine = 35,
        /// As `OfferLine`, for a member of a node group.
        OfferNode = 36,
        Select = 37,
        /// Pops a node's name and pushes whether it has content. For a group, that runs its
        /// code up to the `Select`.
        HasContent = 38,

        Jump = 39,
        JumpByName = 40,
        Detour = 41,
        DetourByName = 42,
        Return = 43,
        Stop = 44,
    }
}

impl Opcode {
    /// Whether it only works out part of a value.
    pub(crate) fn is_expression(self) -> bool {
        use Opcode::*;
        matches!(self, PushNumber | PushBool | PushString | Load | Evaluate | Call | HasContent)
            || (Negate as u8..=Digits as u8).contains(&(self as u8))
    }
}
