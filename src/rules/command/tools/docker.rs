//! docker and docker compose.

use super::{Proof, Target, Use};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax};
use crate::rules::command::lists::List;

const SYNTAX: Syntax = Syntax {
    valued: "--file -p --project-name --profile --env-file -e --env -u --user -w --workdir --tail --since --name --entrypoint --scale",
    switches: "-d --detach -f --follow -i -t -T -it -ti --rm --build --no-deps --no-cache --force-recreate --service-ports --wait",
};

/// Before the subcommand, `-f` names a file; after `logs`, it follows.
const COMPOSE_SYNTAX: Syntax = Syntax {
    valued: "-f --file -p --project-name --profile --env-file --project-directory",
    switches: "--dry-run --compatibility --verbose",
};

pub fn docker(words: &[Word]) -> Vec<Use> {
    if words.first().is_some_and(|word| word.text == "compose") {
        return compose(&words[1..]);
    }
    let arguments = Arguments::parse(words, SYNTAX);
    let container = arguments
        .operands()
        .get(1)
        .filter(|_| listed("exec logs attach restart start stop", arguments.text(0)));
    container
        .map(|name| Use::new(List::Container, name, &Target::Any, Proof::Likeness))
        .into_iter()
        .collect()
}

pub fn compose(words: &[Word]) -> Vec<Use> {
    let global = Arguments::parse(words, COMPOSE_SYNTAX);
    let Some(verb) = global.operands().first() else {
        return Vec::new();
    };
    let files = global.values_before("-f --file", 0);
    let files: Vec<_> = files.map(|file| file.text.clone()).collect();
    let words = &words[words.partition_point(|word| word.start < verb.start)..];
    let arguments = Arguments::parse(words, SYNTAX);
    let count = match arguments.text(0) {
        "exec" | "run" => 1,
        "up" | "build" | "logs" | "pull" | "restart" | "start" | "stop" => usize::MAX,
        _ => 0,
    };
    let target = if files.is_empty() {
        Target::Any
    } else {
        Target::Files(files)
    };
    let services = arguments.operands().iter().skip(1).take(count);
    services
        .map(|name| Use::new(List::Service, name, &target, Proof::Absence))
        .collect()
}
