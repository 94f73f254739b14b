//! Reads protocol buffers by field number.

use std::collections::BTreeMap;

use yarnspool_runtime::Value;

pub struct Program<'a> {
    /// In the order of the file.
    pub names: Vec<&'a str>,
    pub nodes: BTreeMap<&'a str, Node<'a>>,
    pub initial_values: BTreeMap<&'a str, Value>,
    pub language_version: usize,
}

pub struct Node<'a> {
    pub headers: Vec<(&'a str, &'a str)>,
    /// Each has its number and operands.
    pub instructions: Vec<(u64, Message<'a>)>,
}

impl<'a> Program<'a> {
    pub fn decode(bytes: &'a [u8]) -> Self {
        let program = Message::decode(bytes);
        let names: Vec<_> = program.messages(2).map(|entry| entry.string(1)).collect();
        let nodes: BTreeMap<_, _> = program.messages(2).map(Node::from_entry).collect();
        assert_eq!(names.len(), nodes.len(), "two nodes share a name");
        let initial_values = program.messages(3).map(|entry| {
            let operand = entry.messages(2).next().unwrap();
            let value = match operand.only_field() {
                1 => operand.string(1).into(),
                2 => (operand.integer(2) != 0).into(),
                3 => operand.float(3).into(),
                other => panic!("an operand has field {other}"),
            };
            (entry.string(1), value)
        });
        let (initial_values, language_version) = (initial_values.collect(), program.integer(4));
        Self { names, nodes, initial_values, language_version }
    }
}

impl<'a> Node<'a> {
    fn from_entry(entry: Message<'a>) -> (&'a str, Self) {
        let node = entry.messages(2).next().unwrap();
        assert_eq!(node.string(1), entry.string(1));
        let headers = node.messages(6).map(|it| (it.string(1), it.string(2))).collect();
        let instructions = node.messages(7).map(|instruction| {
            let number = instruction.only_field();
            (number, instruction.messages(number).next().unwrap())
        });
        (node.string(1), Self { headers, instructions: instructions.collect() })
    }

    pub fn header(&self, key: &str) -> Option<&'a str> {
        self.headers.iter().find(|it| it.0 == key).map(|it| it.1)
    }
}

pub struct Message<'a>(Vec<(u64, Field<'a>)>);

#[derive(Clone, Copy)]
enum Field<'a> {
    Integer(u64),
    Bytes(&'a [u8]),
    Float(f32),
}

impl<'a> Message<'a> {
    fn decode(mut bytes: &'a [u8]) -> Self {
        let mut fields = Vec::new();
        while !bytes.is_empty() {
            let key = varint(&mut bytes);
            let field = match key & 7 {
                0 => Field::Integer(varint(&mut bytes)),
                2 => {
                    let length = varint(&mut bytes) as usize;
                    Field::Bytes(bytes.split_off(..length).unwrap())
                }
                5 => Field::Float(f32::from_le_bytes(
                    bytes.split_off(..4).unwrap().try_into().unwrap(),
                )),
                other => panic!("wire type {other}"),
            };
            fields.push((key >> 3, field));
        }
        Self(fields)
    }

    fn only_field(&self) -> u64 {
        assert_eq!(self.0.len(), 1, "exactly one member of a one-of is written");
        self.0[0].0
    }

    fn fields(&self, number: u64) -> impl Iterator<Item = Field<'a>> {
        self.0.iter().filter(move |it| it.0 == number).map(|it| it.1)
    }

    fn messages(&self, number: u64) -> impl Iterator<Item = Self> {
        self.fields(number).map(move |field| match field {
            Field::Bytes(bytes) => Self::decode(bytes),
            _ => panic!("field {number} is not a message"),
        })
    }

    pub fn string(&self, number: u64) -> &'a str {
        match self.fields(number).last() {
            Some(Field::Bytes(bytes)) => str::from_utf8(bytes).unwrap(),
            None => "",
            _ => panic!("field {number} is not a string"),
        }
    }

    pub fn integer(&self, number: u64) -> usize {
        match self.fields(number).last() {
            Some(Field::Integer(integer)) => integer as usize,
            None => 0,
            _ => panic!("field {number} is not an integer"),
        }
    }

    pub fn float(&self, number: u64) -> f32 {
        match self.fields(number).last() {
            Some(Field::Float(float)) => float,
            None => 0.0,
            _ => panic!("field {number} is not a float"),
        }
    }
}

fn varint(bytes: &mut &[u8]) -> u64 {
    let length = bytes.iter().position(|byte| byte & 0x80 == 0).unwrap() + 1;
    let groups = bytes.split_off(..length).unwrap().iter().rev();
    groups.fold(0, |value, byte| value << 7 | u64::from(byte & 0x7f))
}
