//! cargo.

use super::{Proof, Target, Use};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax, items, part};
use crate::rules::command::lists::List;

const SYNTAX: Syntax = Syntax {
    valued: "-p --package --bin --example -F --features --manifest-path --path --git --target --profile --test --bench",
    switches: "--release -r --locked --force -f --no-default-features --all-features -q --quiet",
};

/// The subcommands whose options name the packages and targets of the workspace.
const BUILDING: &str = "b bench build c check clippy d doc install nextest r run t test";

/// Those that make sense for a dependency too, however indirect.
const FOR_ANY_CRATE: &str = "b build c check clippy d doc";

pub fn uses(words: &[Word]) -> Vec<Use> {
    let toolchain = usize::from(words.first().is_some_and(|word| word.text.starts_with('+')));
    let arguments = Arguments::parse(&words[toolchain..], SYNTAX);
    let mut uses = Vec::new();
    let target = match (arguments.text(0), arguments.operands().get(1)) {
        ("install" | "add" | "binstall", Some(name)) => {
            uses.push(Use::new(
                List::CargoPackage,
                name,
                &Target::Registry,
                Proof::History,
            ));
            Target::Published(name.text.clone())
        }
        (verb, _) if !listed(BUILDING, verb) || arguments.has("--git") => return uses,
        (verb, _) => {
            let proof = if listed(FOR_ANY_CRATE, verb) {
                Proof::Likeness
            } else {
                Proof::Absence
            };
            // A package's id may go on with its version.
            let names = arguments
                .values("-p --package")
                .map(|id| part(id, id.text.split(['@', ':']).next().unwrap_or_default()));
            uses.extend(names.map(|name| Use::new(List::CargoPackage, &name, &Target::Any, proof)));
            match &uses[..] {
                [only] => Target::Member(only.word.text.clone()),
                _ => Target::Any,
            }
        }
    };
    for (option, list) in [("--bin", List::CargoBin), ("--example", List::CargoExample)] {
        uses.extend(
            arguments
                .values(option)
                .map(|name| Use::new(list, name, &target, Proof::Absence)),
        );
    }
    // `dependency/feature` is another package's, and `default` need not be declared.
    let features = arguments.values("-F --features").flat_map(items);
    let own = features.filter(|name| !name.text.contains('/') && name.text != "default");
    uses.extend(own.map(|name| Use::new(List::CargoFeature, &name, &target, Proof::Absence)));
    uses
}
