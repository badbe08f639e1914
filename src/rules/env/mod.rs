//! Environment variables in docs that the code does not read.

mod claim;
mod derived;
mod foreign;
mod judge;
mod known;
mod slips;

use super::{Docket, Rule, Verdicts, rule};
use crate::docs::{Claim, Doc};
use crate::project::{Project, Rows, Share};
use claim::Variable;
use judge::Judge;

rule! {
    /// Finds a documented environment variable that the project does not read.
    ///
    /// Variables are those that the code reads by name, directly or through a helper, those bound
    /// to a flag, and those that a library derives, with its prefix: viper, envconfig and other Go
    /// struct tags, pydantic-settings, zod and its like, and serde through envy, figment or config.
    /// Setting a variable in a Dockerfile, a Compose file or `.env.example` does not make it read.
    ///
    /// The witness is the commit that removed or renamed it, or a near miss. If the code reads
    /// `REDIS_PORT`, this is reported:
    ///
    /// ```text
    /// export REDIS_POST=6380
    /// ```
    ///
    /// A variable that no file has is also reported if it has the project's own prefix or stands in
    /// a table, and the code reads nearly all the others of that prefix or table. For example, the
    /// docs give `APP_MAIL_HOST`, `APP_MAIL_ENABLED` and `APP_MAIL_SENDER`, and the code reads only
    /// the first two.
    ///
    /// Left alone: variables of well-known tools and libraries, the API key of a service that the
    /// code still uses, names that the code puts together at run time, and those that the doc's own
    /// snippets use.
    Env = "env"
}

impl Rule for Env {
    type What = Variable;
    const READS_SAMPLES: bool = true;

    fn claims(doc: &Doc) -> Vec<Claim<Variable>> {
        claim::claims(doc)
    }

    fn share(claim: &Claim<Variable>) -> Option<Share> {
        let is_listed = claim.listing.is_some();
        Some(Share::of((claim.text(), claim.is_variable, is_listed)))
    }

    fn learn(project: &Project, claims: &[Claim<Variable>], lessons: &mut Rows) {
        Judge::new(project).teach(claims, lessons);
    }

    fn judge(project: &Project, docket: &Docket<Variable>) -> Verdicts {
        let judge = Judge::new(project);
        docket.each_doc(|claims| judge.verdicts(claims, docket.lessons))
    }
}
