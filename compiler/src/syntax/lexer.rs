//! The lexer's modes. Each is given one line at a time, so none knows about line ends.

use logos::Logos;

/// The text of a line, option or line-group item.
#[derive(Logos, Clone, Copy, PartialEq, Eq)]
#[logos(utf8 = false)]
pub(super) enum TextToken {
    #[regex(br"[^\\{#</]+", allow_greedy = true)]
    #[token(b"<")]
    #[token(b"/")]
    Plain,
    #[regex(br"\\[\\<>{}#/\[\]:]")]
    Escape,
    #[token(b"\\")]
    BadEscape,
    #[token(b"{")]
    Value,
    #[token(b"#")]
    #[token(b"<<")]
    #[token(b"//")]
    End,
}

/// What may follow a line's text.
#[derive(Logos, Clone, Copy, PartialEq, Eq)]
#[logos(utf8 = false, skip br"[ \t]+")]
pub(super) enum TrailerToken {
    #[regex(br"#[ \t]*[^ \t#$<]+", allow_greedy = true)]
    Tag,
    #[token(b"<<")]
    Condition,
    #[token(b"//")]
    Comment,
}

/// The words that make `<<...>>` a statement of the language and not a command for the game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keyword {
    If,
    ElseIf,
    Else,
    EndIf,
    Once,
    EndOnce,
    Set,
    Call,
    Declare,
    Jump,
    Detour,
    Return,
    Enum,
    Case,
    EndEnum,
    Local,
}

impl Keyword {
    /// The keyword that `text` starts with, and the rest of it.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let rest = text.trim_start_matches(|it: char| it.is_ascii_lowercase());
        let keyword = match &text[..text.len() - rest.len()] {
            "if" => Self::If,
            "elseif" => Self::ElseIf,
            "else" => Self::Else,
            "endif" => Self::EndIf,
            "once" => Self::Once,
            "endonce" => Self::EndOnce,
            "set" => Self::Set,
            "call" => Self::Call,
            "declare" => Self::Declare,
            "jump" => Self::Jump,
            "detour" => Self::Detour,
            "return" => Self::Return,
            "enum" => Self::Enum,
            "case" => Self::Case,
            "endenum" => Self::EndEnum,
            "local" => Self::Local,
            _ => return None,
        };
        Some((keyword, rest))
    }

    /// Whether a keyword followed by `rest` stands alone, unlike the `set` of `<<set_music>>`.
    pub fn ends_before(rest: &str) -> bool {
        rest.is_empty() || rest.starts_with(|it: char| it.is_whitespace() || it == '>')
    }
}

/// Code: what stands in `{ }`, in a statement's `<< >>`, or in a `when` header.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t]+")]
#[logos(subpattern first = r"[a-zA-Z_\u{A8}\u{AA}\u{AD}\u{AF}\u{B2}-\u{B5}\u{B7}-\u{BA}\u{BC}-\u{BE}\u{C0}-\u{D6}\u{D8}-\u{F6}\u{F8}-\u{2FF}\u{370}-\u{167F}\u{1681}-\u{180D}\u{180F}-\u{1DBF}\u{1E00}-\u{1FFF}]")]
#[logos(subpattern second = r"[\u{200B}-\u{200D}\u{202A}-\u{202E}\u{203F}\u{2040}\u{2054}\u{2060}-\u{20CF}\u{2100}-\u{218F}\u{2460}-\u{24FF}\u{2776}-\u{2793}\u{2C00}-\u{2DFF}\u{2E80}-\u{2FFF}]")]
#[logos(subpattern third = r"[\u{3004}-\u{3007}\u{3021}-\u{302F}\u{3031}-\u{D7FF}\u{F900}-\u{FD3D}\u{FD40}-\u{FDCF}\u{FDF0}-\u{FE1F}\u{FE30}-\u{FE44}\u{FE47}-\u{FFFD}\u{10000}-\u{EFFFD}]")]
#[logos(subpattern head = r"(?&first)|(?&second)|(?&third)")]
#[logos(subpattern tail = r"(?&head)|[0-9\u{300}-\u{36F}\u{1DC0}-\u{1DFF}\u{20D0}-\u{20FF}\u{FE20}-\u{FE2F}]")]
pub(super) enum Token {
    #[regex(r"[0-9]+(\.[0-9]+)?")]
    Number,
    #[regex(r#""([^"\\]|\\["\\])*""#)]
    String,
    #[regex(r"\$(?&head)(?&tail)*")]
    Variable,
    #[regex(r"(?&head)(?&tail)*")]
    Name,
    #[token("true")]
    True,
    #[token("false")]
    False,
    #[token("null")]
    Null,
    #[token("as")]
    As,

    #[token("=")]
    #[token("to")]
    Assign,
    #[token("+=")]
    AddAssign,
    #[token("-=")]
    SubtractAssign,
    #[token("*=")]
    MultiplyAssign,
    #[token("/=")]
    DivideAssign,
    #[token("%=")]
    ModuloAssign,

    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("/")]
    Slash,
    #[token("%")]
    Percent,
    #[token("<")]
    #[token("lt")]
    Less,
    #[token("<=")]
    #[token("lte")]
    LessOrEqual,
    #[token(">")]
    #[token("gt")]
    Greater,
    #[token(">=")]
    #[token("gte")]
    GreaterOrEqual,
    #[token("==")]
    #[token("is")]
    #[token("eq")]
    Equal,
    #[token("!=")]
    #[token("neq")]
    NotEqual,
    #[token("&&")]
    #[token("and")]
    And,
    #[token("||")]
    #[token("or")]
    Or,
    #[token("^")]
    #[token("xor")]
    Xor,
    #[token("!")]
    #[token("not")]
    Not,

    #[token("(")]
    OpenParenthesis,
    #[token(")")]
    CloseParenthesis,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token(",")]
    Comma,
    #[token(".")]
    Dot,
    #[token(">>")]
    CloseCommand,
    #[token("//")]
    Comment,
    /// Anything else.
    Unknown,
}

/// The identifier that `text` starts with, which may be a word that is reserved in expressions.
pub(super) fn leading_identifier(text: &str) -> Option<&str> {
    let mut lexer = Token::lexer(text);
    let is_name = lexer.next()? == Ok(Token::Name);
    let is_word = is_name || lexer.slice().bytes().all(|byte| byte.is_ascii_lowercase());
    (is_word && lexer.span().start == 0).then(|| lexer.slice())
}

pub(super) const BLANKS: [char; 2] = [' ', '\t'];

pub(super) fn skip_blanks(text: &str) -> &str {
    &text[text.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()..]
}
