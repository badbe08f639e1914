//! npm, pnpm, yarn, bun and turbo.

use super::{Proof, Target, Use, installed_program};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax, part};
use crate::rules::command::lists::List;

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

/// The subcommands that pnpm, yarn or bun has of its own. None of them is looked up as a script.
const BUILT_IN: &str = "a access add approve-builds audit autoclean bin bugs c cache cat-file cat-index \
    catalog check ci clean clean-install completion completions config constraints create dedupe deploy deprecate dist-tag dlx docs \
    doctor env exec explain fetch find-hash generate-lock-entry get global help home i ignored-builds import info init install \
    install-test it la licenses link list ll ln login logout ls m multi node npm outdated owner pack patch \
    patch-commit patch-remove peers ping pkg plugin pm policies prefix prune publish rb rebuild recursive remove repl repo rm root \
    runtime sbom search self-update server set setup show stage store tag team un uninstall unlink unplug unpublish up \
    update upgrade upgrade-interactive version versions view whoami why workspaces x";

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
        (Some(member), _) if member.text.starts_with("./") && !member.text.contains('*') => {
            Target::Folder(member.text.clone())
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
        _ if tool == "turbo" || arguments.has("-r --recursive --workspaces -ws -w -T") => {
            Target::Any
        }
        _ => Target::Here,
    };

    let script = match operands {
        [verb, name, ..] if listed("run run-script", &verb.text) => Some(name),
        [verb, packages @ ..] if listed("install i add", &verb.text) => {
            uses.extend(packages.iter().map(published));
            None
        }
        [name, ..] if tool == "npm" => Some(name).filter(|name| listed("start test", &name.text)),
        [name, ..] if tool == "bun" && listed("test build", &name.text) => None,
        [name, ..] if tool != "turbo" && !listed("run workspace", &name.text) => {
            Some(name).filter(|name| !listed(BUILT_IN, &name.text))
        }
        _ => None,
    };
    // bun also runs files.
    let script = script.filter(|name| !name.text.contains(['/', '.']) || tool != "bun");
    if let Some(name) = script.filter(|_| !arguments.has("--if-present")) {
        let only_scripts = tool == "npm" || (tool == "pnpm" && operands[0].text == "run");
        let is_script = only_scripts || name.text.contains(':') || listed(SCRIPT_NAMES, &name.text);
        // Yarn finds a name with a colon in any workspace.
        let is_global = tool == "yarn" && name.text.contains(':') && target == Target::Here;
        let target = if is_global { Target::Any } else { target };
        uses.push(Use::new(
            List::NpmScript,
            name,
            &target,
            if is_script {
                Proof::Absence
            } else {
                Proof::Likeness
            },
        ));
    }
    uses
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
