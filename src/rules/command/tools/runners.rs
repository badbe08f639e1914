//! make, just, task, mise, rake and composer.

use super::{Proof, Target, Use};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax, part};
use crate::rules::command::lists::List;

/// Three of the tools are English words. One of these after them makes the line a sentence.
const ENGLISH: &str = "a an the it its this that these those sure certain your you them to of and or for is \
    are be in on with as by any some no not use changes sense like more one we my our";

const COMPOSER_BUILT_IN: &str = "about archive audit browse bump cc check-platform-reqs clear-cache clearcache \
    completion config create-project depends diagnose dump dump-autoload dumpautoload exec fund global help home i info init \
    install licenses list outdated prohibits r reinstall remove req require rm search self-update selfupdate show status \
    suggests u update upgrade validate why why-not";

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
    goals
        .zip(proofs)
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
    let recipe = names(&arguments)
        .next()
        .filter(|recipe| !recipe.text.contains('/'));
    first(
        List::JustRecipe,
        recipe,
        &place(&arguments, "-f --justfile", ""),
        Proof::Absence,
    )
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
    first(List::RakeTask, task.as_ref(), &Target::Any, Proof::Likeness)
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
        verb if listed(COMPOSER_BUILT_IN, verb) => Vec::new(),
        // Plugins add commands, but none with these names.
        verb if listed("test tests lint format coverage", verb) => first(
            List::ComposerScript,
            names(&arguments).next(),
            &target,
            Proof::Absence,
        ),
        _ => first(
            List::ComposerScript,
            names(&arguments).next(),
            &target,
            Proof::Likeness,
        ),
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
        (Some(folder), Some(file)) => Target::File(format!("{folder}/{file}")),
        (None, Some(file)) => Target::File(file),
        (Some(folder), None) => Target::Folder(folder),
        (None, None) => Target::Here,
    }
}

fn first(list: List, word: Option<&Word>, target: &Target, proof: Proof) -> Vec<Use> {
    word.map(|word| Use::new(list, word, target, proof))
        .into_iter()
        .collect()
}
