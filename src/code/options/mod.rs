//! Flags, subcommands, environment variables, default values and ports, as the code defines them.

mod cli;
mod defaults;
mod deployment;
mod env;
mod inputs;
mod interface;
mod literals;
mod model;
mod ports;
mod reader;
mod value;

pub use interface::{Interface, Located};
pub use literals::Literals;
pub use model::{
    Affix, Command, Exposure, Flag, Leniency, Options, Origin, Port, Setting, Usage, Value,
    Variable, is_flag, is_shouted, is_word,
};

use crate::code::syntax::Source;
use reader::Reader;

/// Nothing, for the many files that have no options.
pub fn extract(source: &Source) -> Option<Options> {
    let mut reader = Reader::new(source);
    if source.language.is_program() {
        cli::read(&mut reader);
        env::read(&mut reader);
        defaults::read(&mut reader);
    } else {
        deployment::read(&mut reader);
        inputs::read(&mut reader);
    }
    cli::bare::read(&mut reader);
    ports::read(&mut reader);
    Some(reader.finish()).filter(|found| *found != Options::default())
}
