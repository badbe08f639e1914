//! Default values in docs that are not the code's.

mod amount;
mod claim;
mod judge;
mod phrase;

use super::{Finding, Rule, rule};
use crate::docs::Doc;
use crate::project::{DocFile, Project};
use claim::Claim;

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
    /// A default that is computed, or that is empty or zero in the code and may stand for another,
    /// is left alone, and so is one that some other file assigns to the same key. A setting whose
    /// name is a single word needs history.
    DefaultValue = "default"
}

impl Rule for DefaultValue {
    type Claim = Claim;

    fn claims(doc: &Doc) -> Vec<Claim> {
        claim::claims(doc)
    }

    fn words(claim: &Claim) -> Vec<&str> {
        claim.keys.iter().map(|key| judge::last_part(key)).collect()
    }

    fn check(project: &Project, claims: &[(&DocFile, Claim)]) -> Vec<Finding> {
        if claims.is_empty() {
            return Vec::new();
        }
        judge::findings(project, claims)
    }
}
