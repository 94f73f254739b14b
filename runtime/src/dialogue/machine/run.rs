//! The instruction loop, and the instructions that only compute.

use super::{Machine, Pause, Scope};
use crate::dialogue::error::{DialogueError, DialogueErrorKind as Kind};
use crate::dialogue::functions::Functions;
use crate::table::Part;
use crate::table::code::Opcode;
use crate::text::number::EXACT_WHOLE;
use crate::{Damage, Table, Value, ValueType, Variable, YarnString, limits};

/// The compiler has checked the types, so a value of the wrong one means damage.
pub(super) const BAD_CODE: Damage = Part::Code.damaged();

/// Copying this many bytes of a string counts as one instruction, so that an endless loop over
/// long strings is stopped as soon as any other.
pub(super) const BYTES_PER_INSTRUCTION: usize = 64;

pub(in crate::dialogue) struct Interpreter<'a> {
    pub table: &'a Table,
    pub machine: &'a mut Machine,
    pub scope: Scope<'a>,
    pub functions: &'a mut Functions,
    /// Whether the game's functions and saliency strategy may be called.
    pub may_ask_game: bool,
}

impl Interpreter<'_> {
    /// Runs up to the next thing that the game must hear of.
    #[inline]
    pub fn run(&mut self) -> Result<Pause, DialogueError> {
        self.machine.stack.clear();
        match self.machine.notices.pop_front() {
            Some(notice) => Ok(Pause::Notice(notice)),
            None if self.machine.node.is_none() => Ok(Pause::End),
            None => self.execute().map_err(|error| self.locate(error)),
        }
    }

    /// The value of any variable. For a smart one, the machine must be stopped.
    pub fn read(&mut self, variable: Variable<'_>) -> Result<Value, DialogueError> {
        if !variable.is_smart() {
            return self.load(variable);
        }
        self.machine.next = variable.initial() as usize;
        match self.execute().map_err(|error| self.locate(error))? {
            Pause::Evaluated => Ok(self.pop()?),
            _ => Err(BAD_CODE.into()),
        }
    }

    #[cold]
    fn locate(&self, error: DialogueError) -> DialogueError {
        error.at(self.table.position_of(self.machine.next.saturating_sub(1)))
    }

    fn execute(&mut self) -> Result<Pause, DialogueError> {
        let table = self.table;
        loop {
            let (opcode, operand) = self.fetch()?;
            self.machine.spent += 1;
            match opcode {
                Opcode::Line => return Ok(self.pause(Pause::Line(operand))),
                Opcode::Command => return Ok(self.pause(Pause::Command(operand))),
                Opcode::Option => self.add_option(operand)?,
                Opcode::ShowOptions if self.machine.choices.list.is_empty() => {
                    return Err(BAD_CODE.into());
                }
                Opcode::ShowOptions => return Ok(self.pause(Pause::Options)),

                Opcode::PushNumber => self.push(f32::from_bits(operand)),
                Opcode::PushBool => self.push(operand != 0),
                Opcode::PushString => self.literal(operand).map(|string| self.push(string))?,
                Opcode::Load => {
                    self.load(table.variable_at(operand)?).map(|value| self.push(value))?
                }
                Opcode::Store => {
                    let value = self.pop()?;
                    self.scope.set(table.variable_at(operand)?, value);
                }
                Opcode::Evaluate => self.evaluate(table.variable_at(operand)?)?,
                Opcode::Yield => match self.machine.returns.pop() {
                    Some(resume) => self.machine.next = resume,
                    None => return Ok(Pause::Evaluated),
                },
                Opcode::Call if !self.may_ask_game && !self.is_standard(operand as usize) => {
                    return Ok(Pause::NeedsGame);
                }
                Opcode::Call => self.call(operand as usize)?,
                Opcode::Pop => drop(self.pop()?),

                Opcode::Negate => self.pop_number().map(|number| self.push(-number))?,
                Opcode::Not => self.pop_bool().map(|flag| self.push(!flag))?,
                Opcode::Add => self.on_numbers(|left, right| left + right)?,
                Opcode::Subtract => self.on_numbers(|left, right| left - right)?,
                Opcode::Multiply => self.on_numbers(|left, right| left * right)?,
                Opcode::Divide => self.on_numbers(|left, right| left / right)?,
                Opcode::Modulo => self.modulo()?,
                Opcode::Join => self.join()?,
                Opcode::Less => self.on_numbers(|left, right| left < right)?,
                Opcode::LessOrEqual => self.on_numbers(|left, right| left <= right)?,
                Opcode::Greater => self.on_numbers(|left, right| left > right)?,
                Opcode::GreaterOrEqual => self.on_numbers(|left, right| left >= right)?,
                Opcode::Equal => self.pop_equal().map(|equal| self.push(equal))?,
                Opcode::NotEqual => self.pop_equal().map(|equal| self.push(!equal))?,
                Opcode::And => self.on_bools(|left, right| left & right)?,
                Opcode::Or => self.on_bools(|left, right| left | right)?,
                Opcode::Xor => self.on_bools(|left, right| left ^ right)?,
                Opcode::Digits => self.digits(),

                Opcode::Skip => self.skip(operand),
                Opcode::SkipUnless if self.pop_bool()? => {}
                Opcode::SkipUnless => self.skip(operand),

                Opcode::BeginOffers => self.begin_offers(None)?,
                Opcode::OfferLine => self.offer(operand, false)?,
                Opcode::OfferNode => self.offer(operand, true)?,
                Opcode::Select if !self.may_ask_game && self.has_custom_strategy() => {
                    self.machine.next -= 1;
                    return Ok(Pause::NeedsGame);
                }
                Opcode::Select => self.select()?,
                Opcode::HasContent => self.has_content()?,

                Opcode::Jump => return self.jump(table.node_at(operand)?),
                Opcode::JumpByName => return self.pop_node(table).and_then(|node| self.jump(node)),
                Opcode::Detour => return self.detour(table.node_at(operand)?),
                Opcode::DetourByName => {
                    return self.pop_node(table).and_then(|node| self.detour(node));
                }
                Opcode::Return => return self.return_to_caller(),
                Opcode::Stop => return self.stop(),
                Opcode::Data => return Err(BAD_CODE.into()),
            }
        }
    }

    #[inline]
    pub(super) fn fetch(&mut self) -> Result<(Opcode, u32), Damage> {
        let instruction = self.table.instruction(self.machine.next).ok_or(BAD_CODE)?;
        self.machine.next += 1;
        Ok(instruction)
    }

    #[inline]
    fn pause(&mut self, pause: Pause) -> Pause {
        self.machine.spent = 0;
        pause
    }

    /// Called wherever code can run again or do unbounded work, which is enough as skips only go forward.
    #[inline]
    pub(super) fn spend(&mut self, extra: usize) -> Result<(), DialogueError> {
        self.machine.spent += extra as u64;
        let limit = self.machine.instruction_limit;
        if self.machine.spent > limit {
            Err(Kind::TooManyInstructions(limit).into())
        } else {
            Ok(())
        }
    }

    #[inline]
    fn skip(&mut self, count: u32) {
        self.machine.next = self.machine.next.saturating_add(count as usize);
    }

    fn add_option(&mut self, line: u32) -> Result<(), Damage> {
        let Machine { stack, choices, next, .. } = self.machine;
        let mut values = stack.drain(..);
        let is_available = values.next().and_then(|it| it.as_bool()).ok_or(BAD_CODE)?;
        choices.push(line, is_available, *next, values);
        *next += 1;
        Ok(())
    }

    #[inline]
    fn load(&mut self, variable: Variable<'_>) -> Result<Value, DialogueError> {
        if let Some(value) = self.scope.get(variable)? {
            return Ok(value);
        }
        Ok(match variable.value_type()? {
            ValueType::Number => Value::Number(f32::from_bits(variable.initial())),
            ValueType::Bool => Value::Bool(variable.initial() != 0),
            ValueType::String => self.literal(variable.initial())?,
        })
    }

    fn evaluate(&mut self, variable: Variable<'_>) -> Result<(), DialogueError> {
        // The compiler refuses cycles, so no variable is being worked out twice at once.
        if self.machine.returns.len()
            > self.table.variables().len() * (self.machine.groups.len() + 1)
        {
            return Err(BAD_CODE.into());
        }
        self.spend(0)?;
        self.machine.returns.push(self.machine.next);
        self.machine.next = variable.initial() as usize;
        Ok(())
    }

    fn literal(&mut self, index: u32) -> Result<Value, Damage> {
        if let Some(known) = self.machine.literals.get(&index) {
            return Ok(known.clone());
        }
        let string = Value::String(YarnString::markup(self.table.literal(index)?));
        self.machine.literals.insert(index, string.clone());
        Ok(string)
    }

    /// Yarn's `%` is on whole numbers: it rounds both sides first.
    fn modulo(&mut self) -> Result<(), DialogueError> {
        let (right, left) =
            (self.pop_number()?.round_ties_even(), self.pop_number()?.round_ties_even());
        if right == 0.0 || !left.is_finite() || !right.is_finite() {
            return Err(Kind::Remainder.into());
        }
        let is_small = left.abs() <= EXACT_WHOLE && right.abs() <= EXACT_WHOLE;
        self.push(if is_small { (left as i32 % right as i32) as f32 } else { left % right });
        Ok(())
    }

    fn join(&mut self) -> Result<(), DialogueError> {
        let (right, left) = (self.pop_string()?, self.pop_string()?);
        if left.len() + right.len() > limits::STRING_BYTES {
            return Err(Kind::StringTooLong.into());
        }
        self.spend(
            (left.len() + right.len()) / BYTES_PER_INSTRUCTION + left.markup_ranges().len(),
        )?;
        self.push(left.join(&right));
        Ok(())
    }

    fn digits(&mut self) {
        if let Some(top) = self.machine.stack.last_mut()
            && let Some(number) =
                top.as_number().filter(|it| it.is_finite() && it.abs() > EXACT_WHOLE)
        {
            *top = format!("{number:.0}").into();
        }
    }

    #[inline]
    fn on_numbers<T: Into<Value>>(
        &mut self,
        operator: impl Fn(f32, f32) -> T,
    ) -> Result<(), Damage> {
        let (right, left) = (self.pop_number()?, self.pop_number()?);
        self.push(operator(left, right));
        Ok(())
    }

    #[inline]
    fn on_bools(&mut self, operator: impl Fn(bool, bool) -> bool) -> Result<(), Damage> {
        let (right, left) = (self.pop_bool()?, self.pop_bool()?);
        self.push(operator(left, right));
        Ok(())
    }

    #[inline]
    pub(super) fn push(&mut self, value: impl Into<Value>) {
        self.machine.stack.push(value.into());
    }

    #[inline]
    fn pop(&mut self) -> Result<Value, Damage> {
        self.machine.stack.pop().ok_or(BAD_CODE)
    }

    #[inline]
    fn pop_equal(&mut self) -> Result<bool, Damage> {
        let (right, left) = (self.pop()?, self.pop()?);
        self.machine.spent +=
            right.as_str().map_or(0, |text| text.len() / BYTES_PER_INSTRUCTION) as u64;
        Ok(left == right)
    }

    #[inline]
    fn pop_number(&mut self) -> Result<f32, Damage> {
        self.pop()?.as_number().ok_or(BAD_CODE)
    }

    #[inline]
    pub(super) fn pop_bool(&mut self) -> Result<bool, Damage> {
        self.pop()?.as_bool().ok_or(BAD_CODE)
    }

    pub(super) fn pop_string(&mut self) -> Result<YarnString, Damage> {
        if let Value::String(string) = self.pop()? { Ok(string) } else { Err(BAD_CODE) }
    }
}
