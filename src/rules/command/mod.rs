//! Commands in docs that name a script, target, package or service which is not there.

mod allowances;
mod annexes;
mod arguments;
mod catalog;
mod claim;
mod files;
mod judge;
mod lists;
mod methods;
mod projects;
mod scope;
mod shell_state;
mod snippets;
mod tools;

use super::{Docket, Rule, Verdicts, rule};
use crate::docs::{Claim, Doc};
use crate::project::Project;
use claim::Call;

rule! {
    /// Finds a documented command that names something which the project does not define.
    ///
    /// | Tool | What is checked |
    /// |---|---|
    /// | npm, pnpm, yarn, bun, turbo | Scripts and workspace packages, with `--filter`, `-w`, `-C` and `--prefix` |
    /// | make, just, task, mise, rake, composer | Targets, recipes, tasks and scripts, with includes, modules and aliases |
    /// | deno, hatch, gradle, mix, melos | Tasks, scripts and aliases, Hatch's environments and Gradle's subprojects |
    /// | cargo | Packages, binaries, examples and features, also those in a `Cargo.toml` snippet |
    /// | cmake | The source folder, `-D` options and `--target` |
    /// | dotnet | The project or solution, and `--framework` |
    /// | grpcurl | A method of a service in a `.proto` file |
    /// | `npm install` and its like | In a doc for contributors, that it is the project's package manager |
    /// | pip, uv, poetry, pdm, poe, python | Extras, groups, scripts, tasks and `-m` modules |
    /// | go | The packages given to `run`, `build`, `install` and `get` |
    /// | docker, docker compose | Services and container names |
    /// | npx, uv run, bundle exec, a test runner | A tool whose dependency was removed |
    /// | any | A program or package of the project's that was renamed or removed |
    ///
    /// The witness is the manifest's closed list, or the commit that removed or renamed the name.
    /// With `"start"` as the only script in `package.json`, this is reported:
    ///
    /// ```text
    /// npm run dev
    /// ```
    ///
    /// A name that any manifest defines is accepted, unless the doc says where the command runs:
    /// `cd web && npm run dev` needs the script in `web/package.json`.
    ///
    /// Only a removed name or a typo is reported in a guide for users, who may have scripts of
    /// their own. The same holds where something else may supply the name: a Makefile's pattern
    /// rule, a gem's rake tasks, a dependency's program.
    ///
    /// Left alone: the tools' own subcommands, placeholders, names that the doc itself defines,
    /// commands for the reader's own project, and names that `turbo.json`, `poe_tasks.toml`,
    /// `Cargo.lock` or the like spell out. So are all targets of a generated Makefile, and all
    /// names of a manifest that includes a file which cannot be read.
    Command = "command"
}

impl Rule for Command {
    type What = Call;
    const SUBJECT: super::Subject = super::Subject::Place;

    fn claims(doc: &Doc) -> Vec<Claim<Call>> {
        let mut claims = claim::claims(doc);
        claims.extend(snippets::claims(doc));
        claims
    }

    fn judge(project: &Project, docket: &Docket<Call>) -> Verdicts {
        let judge = judge::Judge::new(project);
        docket.each_doc(|claims| judge.verdicts(claims))
    }
}
