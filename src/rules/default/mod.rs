//! Default values in docs that are not the code's.

mod amount;
mod claim;
mod judge;
mod neighbours;
mod phrase;

use super::{Rule, rule};
use crate::docs::{Claim, Doc};
use crate::project::Project;
use crate::witness::Verdict;
use claim::Keyed;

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
    /// Where no library is recognised, a section's true defaults show how to read the others. A value
    /// that a commit swapped is reported where the doc gives it as that key's default, copies the
    /// line's wording, or names every word of its constant. The last two count only in a doc that
    /// changed along with the value before or, where that is unknown, in a README or an agent file.
    ///
    /// A default that is computed, or that is empty or zero in the code and may stand for another,
    /// is left alone, and so is one that some other file assigns to the same key. A setting whose
    /// name is a single word needs history.
    DefaultValue = "default"
}

impl Rule for DefaultValue {
    type What = Keyed;
    const SUBJECT: super::Subject = super::Subject::Value;

    fn claims(doc: &Doc) -> Vec<Claim<Keyed>> {
        claim::claims(doc)
    }

    fn words(claim: &Claim<Keyed>) -> Vec<&str> {
        claim.keys.iter().map(|key| judge::last_part(key)).collect()
    }

    fn judge(project: &Project, claims: &[Claim<Keyed>]) -> Vec<Verdict> {
        let mut verdicts = judge::verdicts(project, claims);
        neighbours::read_like_the_rest(project, claims, &mut verdicts);
        verdicts
    }
}
