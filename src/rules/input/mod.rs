//! The `input` rule.

mod claims;
mod judge;
mod module;
mod sources;

use super::{Docket, Rule, Verdicts, rule};
use crate::code::manifests::Defined;
use crate::docs::{Claim, Doc};
use crate::project::{Project, Rows, Share};
use claims::Naming;

rule! {
    /// Finds an input or an output that its Terraform module, GitHub Action or Ansible role lacks.
    ///
    /// | Claim | Compared with |
    /// |---|---|
    /// | An argument of a sample's `module` block, or `module.name.output` | That module's variables and outputs |
    /// | A key under `with:` in a sample workflow | That action's inputs |
    /// | An entry of a list or a table in the README beside it | Its inputs, outputs or resources |
    /// | A name in that README's text | Its inputs, for a typo or for words in another order |
    /// | `var.name` in any text | The variables that a commit took from the nearest module |
    /// | `name: value` in a role's README | Its variables, and the default that a commit changed |
    ///
    /// The witness is the module's own list, or the commit that removed or renamed the name. If
    /// `action.yml` has no input `post-comment`, this is reported:
    ///
    /// ```text
    /// - uses: example/tidy-action@v1
    ///   with:
    ///     post-comment: true
    /// ```
    ///
    /// `example/tidy-action` is taken for this repository if it has the project's name, or else if
    /// the inputs that samples give it match ours better than those of any other address do.
    ///
    /// Left alone: samples for an older major version, and a list of which the module has only a
    /// few entries.
    Input = "input"
}

impl Rule for Input {
    type What = Naming;

    fn claims(doc: &Doc) -> Vec<Claim<Naming>> {
        claims::of(doc)
    }

    /// Few repositories have a module, and few names are missing from one.
    fn share(claim: &Claim<Naming>) -> Option<Share> {
        match &claim.what {
            Naming::Passed(address, Defined::Input) => {
                Some(Share::of((&claim.doc, claim.text(), address)))
            }
            _ => None,
        }
    }

    fn learn(project: &Project, claims: &[Claim<Naming>], lessons: &mut Rows) {
        sources::learn(project, &module::all(project), claims, lessons);
    }

    fn judge(project: &Project, docket: &Docket<Naming>) -> Verdicts {
        judge::verdicts(project, docket)
    }
}
