//! Files and folders that a doc names.

mod addresses;
mod claims;
mod deleted;
mod drawings;
mod judge;
mod never_there;
mod run_time;
mod scopes;

use super::{Docket, Rule, Verdicts, rule};
use crate::base::paths;
use crate::docs::{Claim, Doc};
use crate::project::{Project, Rows, Share};
use claims::{Form, Mention};
use judge::Judge;

rule! {
    /// A doc names a file or a folder that is not there.
    ///
    /// Paths are read from code spans, prose, commands, tree drawings and the `@imports` of agent
    /// files. One may be relative to the doc's folder, to any folder above it or to an earlier
    /// `cd`. It may also be only the end of a real path, as `light/brightness.ts` is.
    ///
    /// The usual witness is the commit that moved or deleted it. A path that never existed is
    /// reported only if it leads into a folder that does, and the text states that it is there.
    ///
    /// ```markdown
    /// Brightness logic lives in `src/light/dimmer.ts`.   <!-- now src/light/brightness.ts -->
    /// ```
    ///
    /// A web address into this repository's `main` or `master` is a path too, where a manifest says
    /// which repository this is. So is a glob in the `paths:`, `globs:` or `applyTo:` of an agent's
    /// rule, once a commit has taken away all that it matched.
    ///
    /// A file that the product reads or writes when it runs is in no commit, so it is compared with
    /// the strings in the code. `kiln-state.json` is reported if a commit renamed that string, or
    /// if the code has `kiln_state.json`.
    ///
    /// Left alone: what git ignores, globs and placeholders, examples, files that are to be created
    /// or are said to be gone, and paths in the reader's own project.
    Path = "path"
}

impl Rule for Path {
    type What = Mention;
    const SUBJECT: super::Subject = super::Subject::Place;

    fn claims(doc: &Doc) -> Vec<Claim<Mention>> {
        claims::claims(doc)
    }

    fn share(claim: &Claim<Mention>) -> Option<Share> {
        (claim.form == Form::Address).then(|| Share::of((&claim.dir, &claim.path)))
    }

    fn learn(project: &Project, claims: &[Claim<Mention>], lessons: &mut Rows) {
        addresses::learn(project, claims, lessons);
    }

    fn judge(project: &Project, docket: &Docket<Mention>) -> Verdicts {
        let file_names = run_time::tracer(project);
        docket.each_doc(|in_doc| {
            let mut verdicts = Vec::new();
            let judge = Judge::new(project, in_doc);
            for group in in_doc.chunk_by(|a, b| a.form == b.form) {
                let in_tree = match group[0].form {
                    Form::Drawn(_) => drawings::judge(project, group),
                    Form::Scope => {
                        verdicts.extend(scopes::judge(project, group));
                        continue;
                    }
                    Form::Address => {
                        let judge = |claim| addresses::verdict(project, docket.lessons, claim);
                        verdicts.extend(group.iter().map(judge));
                        continue;
                    }
                    _ => group.iter().map(|claim| judge.verdict(claim)).collect(),
                };
                verdicts.extend(group.iter().zip(in_tree).map(|(claim, verdict)| {
                    let is_in_no_tree = || {
                        project
                            .tree
                            .named(paths::name(&claim.path))
                            .next()
                            .is_none()
                    };
                    verdict.or_else(|reason| {
                        run_time::judge(project, &file_names, claim)
                            .filter(|_| is_in_no_tree())
                            .ok_or(reason)
                    })
                }));
            }
            verdicts
        })
    }
}
