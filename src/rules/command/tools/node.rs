//! npm, pnpm, yarn, bun and turbo.

use super::{Lookup, Proof, Target, Use, installed_program};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax, part};
use crate::rules::command::lists::List;
use crate::world::tools::{BUN_LATE_BUILT_IN, MANAGERS_BUILT_IN};

const NPM: Syntax = Syntax {
    valued: "--prefix -C -w --workspace",
    switches: SWITCHES,
};
const OTHERS: Syntax = Syntax {
    valued: "-C --dir --cwd --prefix -F --filter",
    switches: SWITCHES,
};
const SWITCHES: &str = "-r --recursive -w --workspace-root --workspaces -ws -s --silent --parallel --stream \
    --bun -g --global -D --save-dev --save -S -y --yes -T";

/// Names that are scripts wherever they occur, and no package's program.
const SCRIPT_NAMES: &str =
    "build dev start test lint format fmt typecheck type-check preview watch coverage e2e";

pub fn manager(tool: &str, words: &[Word]) -> Vec<Use> {
    let arguments = Arguments::parse(words, if tool == "npm" { NPM } else { OTHERS });
    let mut operands = arguments.operands();
    let selectors = if tool == "npm" {
        "-w --workspace"
    } else {
        "-F --filter"
    };
    let mut member = arguments.values(selectors).next();
    if let ("yarn", [verb, name, rest @ ..]) = (tool, operands)
        && verb.text == "workspace"
    {
        (member, operands) = (Some(name), rest);
    }

    let mut uses = Vec::new();
    let target = match (member, arguments.value("-C --dir --cwd --prefix")) {
        // After the script's name, the option belongs to the script.
        (Some(member), _)
            if tool != "npm"
                && operands
                    .last()
                    .is_some_and(|last| last.start < member.start) =>
        {
            Target::Any
        }
        _ if arguments.values(selectors).nth(1).is_some() => Target::Any,
        (Some(member), _) if member.text.starts_with("./") && !member.text.contains('*') => {
            Target::Packages(member.text.clone())
        }
        (Some(member), _)
            if member.text.contains(['*', '.', '!', '{', '[', '^']) || tool == "turbo" =>
        {
            Target::Any
        }
        (Some(member), _) => {
            uses.push(Use::new(
                List::NpmPackage,
                member,
                &Target::Any,
                Proof::Absence,
            ));
            Target::Member(member.text.clone())
        }
        (None, Some(folder)) => Target::Folder(folder),
        _ if tool == "turbo" || arguments.has("-r --recursive --workspaces -ws -T") => Target::Any,
        _ if arguments.has("-w --workspace-root") => match tool {
            "pnpm" => Target::WorkspaceRoot,
            _ => Target::Any,
        },
        _ => Target::Here,
    };

    let script = match operands {
        [verb, name, ..] if listed("run run-script", &verb.text) => Some(name),
        [verb, packages @ ..] if listed("install i add", &verb.text) => {
            uses.extend(packages.iter().map(published));
            None
        }
        [name, ..] if tool == "npm" => Some(name).filter(|name| listed("start test", &name.text)),
        [name, ..] if tool != "turbo" && !listed("run workspace", &name.text) => {
            Some(name).filter(|name| !is_built_in(tool, &name.text))
        }
        _ => None,
    };
    // bun also runs files, and pnpm takes a `/pattern/`.
    let script = script.filter(|name| match tool {
        "bun" => !name.text.contains(['/', '.']),
        _ => !name.text.starts_with('/'),
    });
    if let Some(name) = script.filter(|_| !arguments.has("--if-present")) {
        // Yarn finds a name with a colon in any workspace.
        let is_global = tool == "yarn" && name.text.contains(':') && target == Target::Here;
        let target = if is_global { Target::Any } else { target };
        let lookup = match tool {
            "bun" => Lookup::OrFile,
            "turbo" => Lookup::OrTurboTask,
            _ => Lookup::Exact,
        };
        let proof = proof(tool, &operands[0].text, &name.text);
        uses.push(Use::new(List::NpmScript, name, &target, proof).by(lookup));
    }
    uses
}

fn is_built_in(tool: &str, verb: &str) -> bool {
    let mut tables = MANAGERS_BUILT_IN.iter();
    tables.any(|(manager, verbs)| *manager == tool && listed(verbs, verb))
}

/// `npm run x` needs a script `x`, but `yarn x` also runs a dependency's program.
fn proof(tool: &str, verb: &str, name: &str) -> Proof {
    let runs_only_scripts = tool == "npm" || (tool == "pnpm" && verb == "run");
    match () {
        () if tool == "bun" && listed(BUN_LATE_BUILT_IN, verb) => Proof::History,
        () if runs_only_scripts || name.contains(':') || listed(SCRIPT_NAMES, name) => {
            Proof::Absence
        }
        () => Proof::Likeness,
    }
}

/// `npx NAME` runs a package or one of its programs.
pub fn execute(words: &[Word]) -> Vec<Use> {
    let arguments = Arguments::parse(
        words,
        Syntax {
            valued: "-p --package",
            switches: SWITCHES,
        },
    );
    let Some(name) = arguments.operands().first() else {
        return Vec::new();
    };
    let mut uses = installed_program(name);
    uses.push(published(name));
    uses
}

/// A name on the registry. One with a fixed version may well be an old name on purpose.
fn published(word: &Word) -> Use {
    let name = part(word, word.text.trim_end_matches("@latest"));
    Use::new(List::NpmPackage, &name, &Target::Registry, Proof::History)
}
