//! What one file offers to those who run or configure the program.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub flags: Vec<Flag>,
    pub commands: Vec<Command>,
    /// The names that a parser gives to the program itself.
    pub programs: Vec<String>,
    pub variables: Vec<Variable>,
    pub affixes: Vec<Affix>,
    pub defaults: Vec<Setting>,
    pub ports: Vec<Port>,
    /// Some flags get their names at run time.
    pub computes_flags: bool,
    /// Flags that the parser does not know are handed on.
    pub forwards_flags: bool,
    /// Subcommands that the parser does not know go to a plugin or a default command.
    pub forwards_commands: bool,
    /// The start of a flag is taken for the whole.
    pub takes_abbreviations: bool,
    /// And that of a subcommand.
    pub takes_command_prefixes: bool,
    pub leniency: Leniency,
    /// The types that it declares as groups of flags or subcommands.
    pub groups: Vec<String>,
    /// The names in each type that it takes such a group from. One that no file declares is
    /// another library's.
    pub borrowed_groups: Vec<Vec<String>>,
    /// A library gives each flag a variable of the same name.
    pub binds_flags: bool,
    /// Some subcommands get their names at run time.
    pub computes_commands: bool,
}

/// The other spellings of a name that a parser takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Leniency {
    #[default]
    Exact,
    /// `--dryRun` and `--dry-run` are one flag of this file, and `--db.host` is a part of `--db`.
    CamelCase,
    /// The program rewrites every name before it looks it up.
    Normalised,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    /// Every spelling that works, with its dashes. The main one comes first.
    pub names: Vec<String>,
    /// The subcommand that alone has it, where that is certain.
    pub owner: Option<String>,
    /// Declared to a parsing library, and not only compared with an argument.
    pub is_declared: bool,
    pub(in crate::code) line: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub name: String,
    pub aliases: Vec<String>,
    /// What follows it must be one of its own subcommands.
    pub is_group: bool,
    pub(in crate::code) line: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub usage: Usage,
    pub(in crate::code) line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Usage {
    /// The code reads exactly this name.
    Read,
    /// A settings library derives it from a field or key, and may put a prefix before it. A name
    /// that ends in `_` is a group of settings that is declared in another file.
    Derived,
    /// A deployment file or a sample sets it, which does not show that anything reads it.
    Set,
}

/// The fixed part of variable names that are put together at run time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Affix {
    /// Goes before the names that a settings library derives. Without its last `_`.
    Declared(String),
    /// `APP_` in `"APP_" + name`.
    Prefix(String),
    /// `_TOKEN` in `name + "_TOKEN"`.
    Suffix(String),
}

/// A default value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    /// A flag with its dashes, a variable, or a name as the code spells it.
    pub key: String,
    pub origin: Origin,
    pub value: Value,
    /// It is given where the setting is used, as in `options.retries ?? 3`.
    pub is_fallback: bool,
    pub(in crate::code) line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    Flag,
    Variable,
    /// A setting, a parameter or a constant.
    Name,
    /// An action's input or a chart's value, which only the docs beside it describe.
    Input,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A number, a boolean or a text. A duration is its seconds, followed by `s`.
    Literal(String),
    /// A constant of another file.
    Constant(String),
    Computed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Port {
    pub number: u16,
    pub exposure: Exposure,
    pub(in crate::code) line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Exposure {
    /// The program listens on it.
    Listens,
    /// An image exposes it.
    Exposed,
    /// A Compose file publishes it on the host.
    Published,
    /// It only occurs as a port, as in an address.
    Mentioned,
}

impl Flag {
    pub fn name(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }
}

impl Command {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name)
            .chain(&self.aliases)
            .map(String::as_str)
    }
}

/// Is it written like an environment variable?
pub fn is_shouted(name: &str) -> bool {
    let fits = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_';
    name.len() > 1 && name.starts_with(|c: char| c.is_ascii_uppercase()) && name.bytes().all(fits)
}

/// Is it `-x`, `-name` or `--name`?
pub fn is_flag(word: &str) -> bool {
    let name = word.strip_prefix("--").or_else(|| word.strip_prefix('-'));
    name.is_some_and(|name| is_word(name) && !name.bytes().all(|b| b.is_ascii_digit() || b == b'.'))
}

/// Could it name a subcommand, a key or, after dashes, a flag?
pub fn is_word(word: &str) -> bool {
    let fits = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.' | b':');
    word.len() <= 80
        && word.starts_with(|c: char| c.is_ascii_alphanumeric())
        && word.bytes().all(fits)
}
