//! Default values in docs that are not the code's.

mod amount;
mod claim;
mod judge;
mod neighbours;
mod phrase;

use super::{Docket, Rule, Verdicts, rule};
use crate::docs::{Claim, Doc};
use crate::project::{Project, Rows, Share};
use claim::Keyed;
use judge::Judge;

rule! {
    /// Finds a documented default that differs from the one in the code.
    ///
    /// A value is paired with its key in a table's "Default" column, in a list entry, under a
    /// heading, in pasted help text, and in a sentence. The key is a flag, an environment variable,
    /// a setting, a constructor's parameter, a constant, an action's input or a chart's value.
    /// Constants are followed, and units are converted: `1800s` is `30m`.
    ///
    /// The witness is the value in the code, or the commit that changed it. If `--retries` is
    /// declared with a default of 3, this is reported:
    ///
    /// ```text
    /// - `--retries`: how often to try (default: 5)
    /// ```
    ///
    /// No library needs to be recognised if the code has most of a section's defaults on one line
    /// with their keys. Beside `register("heat", 900)` and two more that match the doc,
    /// `register("vent", 40)` refutes a documented 45.
    ///
    /// After a commit changes `MAX_LABEL_LENGTH` from 63 to 48, the old value is reported where a
    /// doc gives it as that key's default, copies the wording of the code's line, or has every word
    /// of the name: "the label length is at most 63". The last two count only in a doc that was
    /// updated when the value last changed or, where that is unknown, in a README or an agent file.
    ///
    /// Left alone: a default that is computed; one that is empty or zero in the code, which often
    /// means "choose at run time"; a value that some other file assigns to the same key. A setting
    /// with a one-word name, such as `timeout`, is reported only if a commit changed it.
    DefaultValue = "default"
}

impl Rule for DefaultValue {
    type What = Keyed;
    const SUBJECT: super::Subject = super::Subject::Value;

    fn claims(doc: &Doc) -> Vec<Claim<Keyed>> {
        claim::claims(doc)
    }

    fn share(claim: &Claim<Keyed>) -> Option<Share> {
        Some(Share::of((&claim.doc, claim.text(), &claim.keys)))
    }

    fn learn(project: &Project, claims: &[Claim<Keyed>], lessons: &mut Rows) {
        Judge::new(project).teach(claims, lessons);
    }

    fn judge(project: &Project, docket: &Docket<Keyed>) -> Verdicts {
        let judge = Judge::new(project);
        docket.each_doc(|claims| {
            let mut verdicts = judge.verdicts(claims, docket.lessons);
            neighbours::read_like_the_rest(project, claims, &mut verdicts);
            verdicts
        })
    }
}
