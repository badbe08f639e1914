//! python, and its installers and task runners.

use super::{Lookup, Proof, Target, Use};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax, items, part};
use crate::rules::command::lists::List;

const SYNTAX: Syntax = Syntax {
    valued: "-E --extra --extras --group --only-group --with --only -G --package --project --directory --python -p -r -c --from",
    switches: "-e --editable -U --upgrade --user --pre -q --system --dev --frozen --locked --all-extras",
};

pub fn interpreter(words: &[Word]) -> Vec<Use> {
    match words {
        [option, module, ..] if option.text == "-m" => vec![Use::new(
            List::PythonModule,
            module,
            &Target::Here,
            Proof::Absence,
        )],
        _ => Vec::new(),
    }
}

pub fn poe(words: &[Word]) -> Vec<Use> {
    let task = words.first().filter(|word| !word.text.starts_with('-'));
    task.map(|task| Use::new(List::PythonTask, task, &Target::Here, Proof::Absence))
        .into_iter()
        .collect()
}

/// pip, pipx, uv, poetry and pdm spell these things alike.
pub fn installer(tool: &str, words: &[Word]) -> Vec<Use> {
    let arguments = Arguments::parse(words, SYNTAX);
    let mut uses = Vec::new();
    let verb = usize::from(listed("pip tool", arguments.text(0)));
    let operands = arguments.operands().get(verb + 1..).unwrap_or_default();
    match arguments.text(verb) {
        "install" | "add" if !operands.is_empty() => operands
            .iter()
            .for_each(|word| requirement(word, &mut uses)),
        "install" | "sync" | "export" => {
            uses.extend(extras(arguments.values("-E --extra --extras")));
            // For uv, `--with` adds a package.
            let options = match tool {
                "uv" => "--group --only-group",
                _ => "--group --with --only -G",
            };
            uses.extend(groups(tool, arguments.values(options)));
        }
        "run" => {
            uses.extend(extras(arguments.values_before("--extra", verb + 1)));
            uses.extend(groups(
                tool,
                arguments.values_before("--group --only-group", verb + 1),
            ));
            let lists = [List::PythonTask, List::Program].into_iter();
            uses.extend(lists.filter_map(|list| {
                Some(Use::new(
                    list,
                    operands.first()?,
                    &Target::Any,
                    Proof::History,
                ))
            }));
        }
        _ => {}
    }
    uses
}

fn extras<'a>(values: impl Iterator<Item = &'a Word>) -> impl Iterator<Item = Use> {
    let names = values.flat_map(items);
    names.map(|name| Use::new(List::PythonExtra, &name, &Target::Any, Proof::Absence))
}

fn groups<'a>(tool: &str, values: impl Iterator<Item = &'a Word>) -> impl Iterator<Item = Use> {
    // Poetry and PDM each have a name for what is in no group.
    let (ungrouped, lookup) = match tool {
        "pdm" => ("default", Lookup::OrExtra),
        _ => ("main", Lookup::Exact),
    };
    // A colon brings a file's path, or PDM's `:all`.
    let names = (values.flat_map(items))
        .filter(move |name| name.text != ungrouped && !name.text.contains(':'));
    names.map(move |name| {
        Use::new(List::PythonGroup, &name, &Target::Any, Proof::Absence).by(lookup.clone())
    })
}

/// Reads `name`, `name[extra,…]` and `.[extra,…]`.
fn requirement(word: &Word, uses: &mut Vec<Use>) {
    let Some((name, rest)) = word.text.split_once('[') else {
        return uses.push(Use::new(
            List::PythonPackage,
            word,
            &Target::Registry,
            Proof::History,
        ));
    };
    // `kiln[glaze]==1.2` is about that release, which may have had other extras.
    let Some(extras) = rest.strip_suffix(']') else {
        return;
    };
    let target = match name.trim_end_matches('\\') {
        "." | "./" => Target::Here,
        name if name.contains('/') => Target::Folder(name.to_owned()),
        name => Target::Published(name.to_owned()),
    };
    let extras = part(word, extras);
    uses.extend(
        items(&extras).map(|extra| Use::new(List::PythonExtra, &extra, &target, Proof::Absence)),
    );
}
