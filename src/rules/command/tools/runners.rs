//! make, just, task, mise, rake and composer.

use super::{Lookup, Proof, Target, Use};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax, part};
use crate::rules::command::lists::List;
use crate::world::tools::{COMPOSER_BUILT_IN, RAKE_BUILT_IN};

/// `make`, `just` and `task` are English words too. One of these after them, as in "make sure",
/// shows the line to be a sentence.
const ENGLISH: &str = "a an the it its this that these those sure certain your you them to of and or for is \
    are be in on with as by any some no not use changes sense like more one we my our";

/// How many modules deep `just a b c` is followed.
const MAX_MODULES: usize = 3;

pub fn make(words: &[Word]) -> Vec<Use> {
    let syntax = Syntax {
        valued: "-C --directory -f --file --makefile -I",
        switches: "-B -s -k -n -i -e",
    };
    let arguments = Arguments::parse(words, syntax);
    let target = place(&arguments, "-f --file --makefile", "-C --directory");
    // A target with a slash or a dot is a file, which rules that are not written down can make.
    let goals = names(&arguments).filter(|goal| !goal.text.contains(['/', '.']));
    // Makefiles often read the words after the first as arguments.
    let proofs = std::iter::once(Proof::Absence).chain(std::iter::repeat(Proof::History));
    // In `make docs-fr LANG=fr`, the variable may be a part of the target's name.
    let is_put_together = |goal: &Word| {
        let mut values = words.iter().filter_map(|word| word.text.split_once('='));
        values.any(|(_, value)| goal.text.split(['-', '_']).any(|piece| piece == value))
    };
    goals
        .zip(proofs)
        .filter(|(goal, _)| !is_put_together(goal))
        .map(|(goal, proof)| Use::new(List::MakeTarget, goal, &target, proof))
        .collect()
}

pub fn just(words: &[Word]) -> Vec<Use> {
    let arguments = Arguments::parse(
        words,
        Syntax {
            valued: "-f --justfile -d",
            switches: "-n --dry-run -q --yes",
        },
    );
    let target = place(&arguments, "-f --justfile", "");
    let mut module = String::new();
    let mut uses = Vec::new();
    let words = names(&arguments).take(MAX_MODULES + 1);
    for word in words.take_while(|word| !word.text.contains('/')) {
        let recipe = Use::new(List::JustRecipe, word, &target, Proof::Absence);
        uses.push(match module.as_str() {
            "" => recipe,
            _ => recipe.by(Lookup::InModule(module.clone())),
        });
        module = format!("{module}{}::", word.text);
    }
    uses
}

pub fn task(words: &[Word]) -> Vec<Use> {
    let arguments = Arguments::parse(
        words,
        Syntax {
            valued: "-d --dir -t --taskfile",
            switches: "-w --watch -f --force -s -v -p",
        },
    );
    first(
        List::TaskfileTask,
        names(&arguments).next(),
        &place(&arguments, "-t --taskfile", "-d --dir"),
        Proof::Absence,
    )
}

pub fn mise(words: &[Word]) -> Vec<Use> {
    let arguments = Arguments::parse(
        words,
        Syntax {
            valued: "-C --cd -E --env",
            switches: "-f --force -q",
        },
    );
    let task = arguments
        .operands()
        .get(1)
        .filter(|task| listed("run r", arguments.text(0)) && !task.text.contains('/'));
    first(
        List::MiseTask,
        task,
        &place(&arguments, "", "-C --cd"),
        Proof::Absence,
    )
}

pub fn rake(tool: &str, words: &[Word]) -> Vec<Use> {
    let arguments = Arguments::parse(
        words,
        Syntax {
            valued: "-f -C",
            switches: "--trace -t",
        },
    );
    // Without a colon, a word after `rails` is one of its own commands.
    let task = names(&arguments)
        .next()
        .filter(|task| tool == "rake" || task.text.contains(':'));
    let task = task.map(|task| {
        part(
            task,
            task.text.split(['[', '\\']).next().unwrap_or_default(),
        )
    });
    // `test` and `build` usually come from a library, so they are reported only if a commit removed
    // them from the Rakefile.
    let proof = match &task {
        Some(task) if !listed(RAKE_BUILT_IN, &task.text) => Proof::Likeness,
        Some(task) if !task.text.contains(':') => Proof::History,
        _ => return Vec::new(),
    };
    first(List::RakeTask, task.as_ref(), &Target::Any, proof)
}

pub fn composer(words: &[Word]) -> Vec<Use> {
    let arguments = Arguments::parse(
        words,
        Syntax {
            valued: "-d --working-dir --timeout",
            switches: "-n -q --dev --no-dev",
        },
    );
    let target = place(&arguments, "", "-d --working-dir");
    match arguments.text(0) {
        "run" | "run-script" => first(
            List::ComposerScript,
            arguments.operands().get(1),
            &target,
            Proof::Absence,
        ),
        verb if COMPOSER_BUILT_IN
            .split_whitespace()
            .any(|own| own.starts_with(verb)) =>
        {
            Vec::new()
        }
        verb => {
            // Plugins add commands, but none with these names.
            let is_script = listed("test tests lint format coverage", verb);
            let proof = if is_script {
                Proof::Absence
            } else {
                Proof::Likeness
            };
            let script =
                |name| Use::new(List::ComposerScript, name, &target, proof).by(Lookup::Abbreviated);
            names(&arguments).take(1).map(script).collect()
        }
    }
}

/// The operands that are not `NAME=value`; none, if the line reads as a sentence.
fn names(arguments: &Arguments) -> impl Iterator<Item = &Word> {
    let is_prose = arguments
        .operands()
        .iter()
        .any(|word| listed(ENGLISH, &word.text));
    arguments
        .operands()
        .iter()
        .filter(move |word| !is_prose && !word.text.contains('='))
}

fn place(arguments: &Arguments, file_options: &str, folder_options: &str) -> Target {
    match (
        arguments.value(folder_options),
        arguments.value(file_options),
    ) {
        (Some(folder), Some(file)) => Target::Files(vec![format!("{folder}/{file}")]),
        (None, Some(file)) => Target::Files(vec![file]),
        (Some(folder), None) => Target::Folder(folder),
        (None, None) => Target::Here,
    }
}

fn first(list: List, word: Option<&Word>, target: &Target, proof: Proof) -> Vec<Use> {
    word.map(|word| Use::new(list, word, target, proof))
        .into_iter()
        .collect()
}
