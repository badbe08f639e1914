//! Flags and subcommands: one module for each language's parsing libraries.

mod by_hand;
mod clap;
mod go;
mod javascript;
mod jvm;
mod php;
mod python;
mod ruby;
mod specs;
mod swift;

use super::reader::Reader;
use crate::base::text::listed;
use crate::code::syntax::Language;

/// Settings with which a parser accepts flags that it does not know.
const FORWARDS_FLAGS: &str = "allow_hyphen_values trailing_var_arg allow_external_subcommands external_subcommand \
    DisableFlagParsing FParseErrWhitelist SetInterspersed SkipFlagParsing parse_known_args REMAINDER \
    ignore_unknown_options allowUnknownOption passThroughOptions allowUnknownOptions stop_on_unknown_option! \
    captureForPassthrough allUnrecognized Unmatched ignoreValidationErrors";
/// Settings with which a parser accepts subcommands that it does not know.
const FORWARDS_COMMANDS: &str = "allow_external_subcommands external_subcommand DefaultGroup defaultSubcommand \
    default_command get_command isDefault";

pub(super) fn read(reader: &mut Reader) {
    match reader.source.language {
        Language::Rust => clap::read(reader),
        Language::Go => go::read(reader),
        Language::Python => python::read(reader),
        Language::JavaScript => javascript::read(reader),
        Language::Ruby => ruby::read(reader),
        Language::Php => php::read(reader),
        Language::Java | Language::Kotlin => jvm::read(reader),
        Language::Swift => swift::read(reader),
        _ => {}
    }
    if !reader.found.flags.is_empty() || !reader.found.commands.is_empty() {
        reader.found.takes_abbreviations = reader.contains_any(&[
            "add_argument",
            "optparse",
            "OptionParser",
            "infer_long_args",
        ]) && !reader.contains("allow_abbrev");
        // No setting has a shorter name, and most identifiers do.
        for name in reader.source.all().idents().filter(|name| name.len() > 8) {
            reader.found.forwards_flags |= listed(FORWARDS_FLAGS, name);
            reader.found.forwards_commands |= listed(FORWARDS_COMMANDS, name);
        }
    }
    by_hand::read(reader);
}
