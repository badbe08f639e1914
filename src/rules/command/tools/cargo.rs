//! cargo.

use super::{Proof, Target, Use};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax, items};
use crate::rules::command::lists::List;

const SYNTAX: Syntax = Syntax {
    valued: "-p --package --bin --example -F --features --manifest-path --path --git --target --profile --test --bench",
    switches: "--release -r --locked --force -f --no-default-features --all-features -q --quiet",
};

/// The subcommands whose options name the packages and targets of the workspace.
const BUILDING: &str = "b bench build c check clippy doc install nextest r run t test";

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
        _ => {
            let packages = arguments.values("-p --package");
            uses.extend(
                packages
                    .map(|name| Use::new(List::CargoPackage, name, &Target::Any, Proof::Absence)),
            );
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
