//! The tasks of deno, hatch, gradle, mix and melos, and the packages of dart.

use super::{Lookup, Proof, Target, Use, of_program};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax, part};
use crate::rules::command::lists::List;
use crate::world::tools::{GRADLE_BUILT_IN, MELOS_BUILT_IN, MIX_BUILT_IN};

pub fn deno(words: &[Word]) -> Vec<Use> {
    let syntax = Syntax {
        valued: "-c --config --cwd -f --filter",
        switches: "-r --recursive -q --quiet",
    };
    let arguments = Arguments::parse(words, syntax);
    let target = match arguments.values_before("-c --config", 1).next() {
        Some(file) => Target::Files(vec![file.text.clone()]),
        None => Target::Any,
    };
    let is_task = arguments.text(0) == "task" && !arguments.has("--eval");
    let task = arguments.operands().get(1).filter(|_| is_task);
    Vec::from_iter(task.map(|task| Use::new(List::DenoTask, task, &target, Proof::Absence)))
}

/// `hatch run [environment:]script`, where the script may be any program.
pub fn hatch(words: &[Word]) -> Vec<Use> {
    let (chosen, words) = match words {
        [option, name, rest @ ..] if listed("-e --env", &option.text) => (Some(name.clone()), rest),
        _ => (None, words),
    };
    let Some((_, rest)) = words.split_first().filter(|(verb, _)| verb.text == "run") else {
        return Vec::new();
    };
    // `+py=3.12` selects from a matrix.
    let rest = &rest[rest
        .iter()
        .take_while(|word| word.text.starts_with(['+', '-']))
        .count()..];
    let Some(first) = rest.first() else {
        return Vec::new();
    };
    let (environment, script) = match first.text.split_once(':') {
        Some((environment, script)) => (Some(part(first, environment)), part(first, script)),
        None => (chosen, first.clone()),
    };
    let is_built_in = |name: &Word| name.text == "default" || name.text.starts_with("hatch-");
    // A matrix makes `test.py3.12` of `test`, and `py3.12` of the default.
    let environment = environment.filter(|name| {
        !is_built_in(name) && !name.text.contains(|c: char| c == '.' || c.is_ascii_digit())
    });
    let mut found = Vec::from_iter(
        environment
            .map(|name| Use::new(List::HatchEnvironment, &name, &Target::Any, Proof::Absence)),
    );
    found.push(Use::new(
        List::HatchScript,
        &script,
        &Target::Any,
        Proof::Likeness,
    ));
    if script.text == first.text && !first.text.ends_with("hatch") {
        found.extend(of_program(rest, true));
    }
    found
}

pub fn gradle(words: &[Word]) -> Vec<Use> {
    let syntax = Syntax {
        valued: "-x --exclude-task -p --project-dir --tests --args",
        switches: "--no-daemon --daemon --parallel --scan --stacktrace --info -i -q --quiet --offline --continue",
    };
    let mut found = Vec::new();
    for word in Arguments::parse(words, syntax).operands() {
        let (project, task) = word.text.rsplit_once(':').unwrap_or(("", &word.text));
        let project = project.trim_start_matches(':');
        let mut add = |list, name| {
            found.push(
                Use::new(list, &part(word, name), &Target::Any, Proof::Likeness)
                    .by(Lookup::Abbreviated),
            )
        };
        if !project.is_empty() {
            add(List::GradleProject, project);
        }
        if !listed(GRADLE_BUILT_IN, task) {
            add(List::GradleTask, task);
        }
    }
    found
}

pub fn mix(words: &[Word]) -> Vec<Use> {
    let task = words
        .first()
        .filter(|task| !task.text.starts_with('-') && !listed(MIX_BUILT_IN, &task.text));
    Vec::from_iter(task.map(|task| Use::new(List::MixTask, task, &Target::Any, Proof::Likeness)))
}

/// `dart` and `flutter` take the same commands for packages.
pub fn dart(words: &[Word]) -> Vec<Use> {
    let syntax = Syntax {
        valued: "-s --source -C --directory",
        switches: "-d --dev",
    };
    let arguments = Arguments::parse(words, syntax);
    let name = match (arguments.text(0), arguments.text(1), arguments.text(2)) {
        ("run", "melos", _) => return melos(&words[2..]),
        ("pub", "add", _) => arguments.operands().get(2),
        ("pub", "global", "activate") => arguments.operands().get(3),
        _ => None,
    };
    Vec::from_iter(
        name.map(|name| Use::new(List::DartPackage, name, &Target::Registry, Proof::History)),
    )
}

pub fn melos(words: &[Word]) -> Vec<Use> {
    let script = match words {
        [verb, name, ..] if verb.text == "run" => Some(name),
        _ => words
            .first()
            .filter(|verb| !listed(MELOS_BUILT_IN, &verb.text)),
    };
    let script = script.filter(|name| !name.text.starts_with('-'));
    Vec::from_iter(
        script.map(|name| Use::new(List::MelosScript, name, &Target::Any, Proof::Absence)),
    )
}
