//! Flags and subcommands: one module for each language's parsing libraries.

pub(super) mod bare;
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
mod yargs;

use super::Leniency;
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

/// Settings with which a parser takes the start of a flag, or of a subcommand, for the whole.
const ABBREVIATES_FLAGS: &[&str] = &["infer_long_args", "setAbbreviatedOptionsAllowed"];
const ABBREVIATES_COMMANDS: &[&str] = &[
    "infer_subcommands",
    "InferSubcommands",
    "EnablePrefixMatching",
    "PrefixMatchCommands",
    "setAbbreviatedSubcommandsAllowed",
];
/// Settings with which a parser rewrites the names that it is given.
const NORMALISES: &[&str] = &[
    "SetNormalizeFunc",
    "SetGlobalNormalizationFunc",
    "EnableCaseInsensitive",
    "token_normalize_func",
    "setOptionsCaseInsensitive",
    "setSubcommandsCaseInsensitive",
    "tokenTransformer",
    "transformToken",
];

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
        let is_strict = setting(reader, &["allow_abbrev"]) == Some(false)
            || setting(reader, &["require_exact"]) == Some(true);
        reader.found.takes_abbreviations =
            reader.contains_any(&["add_argument", "optparse", "OptionParser"]) && !is_strict;
        // Thor and Symfony's console always do.
        reader.found.takes_command_prefixes = !reader.found.commands.is_empty()
            && matches!(reader.source.language, Language::Ruby | Language::Php);
        // No setting has a shorter name, and most identifiers do.
        for name in reader.source.all().idents().filter(|name| name.len() > 8) {
            reader.found.forwards_flags |= listed(FORWARDS_FLAGS, name);
            reader.found.forwards_commands |= listed(FORWARDS_COMMANDS, name);
        }
    }
    // These may stand in a file that declares nothing.
    reader.found.takes_abbreviations |= setting(reader, ABBREVIATES_FLAGS) == Some(true);
    reader.found.takes_command_prefixes |= setting(reader, ABBREVIATES_COMMANDS) == Some(true);
    if setting(reader, NORMALISES) == Some(true) {
        reader.found.leniency = Leniency::Normalised;
    }
    by_hand::read(reader);
}

/// Is one of these settings on? Nothing, if the code names none of them.
fn setting(reader: &Reader, names: &[&'static str]) -> Option<bool> {
    let named = names.iter().filter(|name| reader.contains(name));
    named
        .flat_map(|name| {
            reader
                .source
                .all()
                .tokens()
                .filter(|tok| tok.name() == Some(name))
        })
        .map(|tok| !tok.ahead(2).is_any(&["false", "False"]))
        .max()
}
