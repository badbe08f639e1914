//! A claim holds, is refuted, or is left unjudged for a reason.

use serde::{Deserialize, Serialize};

use super::{Evidence, Finding, Mend, Witness};
use crate::docs::Span;
use crate::history::Edit;

/// An `Err` leaves the claim unjudged, so a rule gives up with
/// `Reason::OpenList.when(has_pattern)?`.
pub type Verdict = Result<Ruling, Reason>;

#[derive(Clone, Serialize, Deserialize)]
pub enum Ruling {
    /// The evidence is not cached, since most edits move its line. Only `why` shows it, and `why`
    /// judges afresh.
    Holds(#[serde(skip)] Evidence),
    Refuted(Box<Refutation>),
}

pub fn holds(evidence: Evidence) -> Verdict {
    Ok(Ruling::Holds(evidence))
}

macro_rules! reasons {
    ($($name:ident = $explanation:literal,)+) => {
        /// Why a claim was not judged.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Reason {
            $(#[doc = $explanation] $name,)+
        }

        impl Reason {
            pub fn explanation(self) -> &'static str {
                match self {
                    $(Self::$name => $explanation,)+
                }
            }
        }
    };
}

reasons! {
    Past = "the text speaks of the past",
    Planned = "the text speaks of a plan",
    Denied = "the text says that it is absent, or not to be used",
    Record = "the doc is a record of one piece of work",
    Vendored = "the doc came with another project's code, which has a licence of its own",
    WorkingNotes = "the doc looks like notes from one task: it is numbered, is one of very many, or cites lines, commits or dates",
    Generated = "a tool wrote the text, and no commit shows that running it again would help",
    Unlisted = "the doc is one of many, and no front page or site leads to it",
    MaybePast = "the text speaks of something deprecated or gone",
    OtherLanguage = "the doc is not in English, so a plan or an example cannot be told from a claim",
    Outlived = "the name left the code, but several edits of the doc have kept it, so it may mean something else",
    Example = "it is only an example",
    ToBeMade = "it is to be created or generated",
    ReadersProject = "it may belong to the reader's own project",
    Portable = "a skill or a command may be written for any project",
    Placeholder = "it is a name for the reader to replace",
    WrittenLater = "it was written after the code had lost the name, so it may mean something else",
    ReadElsewhere = "the code no longer reads it, but a library or a tool that it still uses may",
    AnothersName = "it may belong to another program or library",
    Outside = "it leads out of the repository",
    CommonName = "many things have such a name",
    MadeAtRunTime = "the code may put it together when it runs",
    MayHaveMoved = "the commit may only have moved it to where it cannot be seen",
    MayExist = "git ignores it, or a build may make it",
    OpenList = "the list that would hold it is not known to be complete",
    Partial = "it may be meant for only a part of the project",
    NotComparable = "the code's value is computed, or of another kind",
    Unreadable = "a file that would tell cannot be read",
    NoWitness = "the code does not have it, and nothing shows that it should",
    Ignored = "the settings or a comment ignore it",
}

impl Reason {
    pub fn when(self, applies: bool) -> Result<(), Self> {
        if applies { Err(self) } else { Ok(()) }
    }

    pub fn unless(self, holds: bool) -> Result<(), Self> {
        self.when(!holds)
    }
}

/// The code's side of a contradiction. It cannot be made without a witness and its evidence.
#[derive(Clone, Serialize, Deserialize)]
pub struct Refutation {
    pub witness: Witness,
    pub message: String,
    pub label: String,
    pub evidence: Vec<Evidence>,
    pub mend: Mend,
    /// The part of the claim that is wrong, if not all of it.
    pub part: Option<Span>,
    /// The edit that made the claim false.
    pub edit: Option<Edit>,
    /// Counts only if the doc had the name before that edit. A line about Travis that was written
    /// after `.travis.yml` was deleted may be about that very deletion.
    pub needs_prior_mention: bool,
    /// The name has left the project, so its other mentions are stale too.
    pub is_gone: bool,
    /// What went was a public declaration, or an entry of a list that is ours.
    pub is_surely_ours: bool,
    /// Only the spelling ties the doc's name to the removed one, as for the string `"wood_fired"`
    /// that left a list. The policy drops such a finding once the doc has had four more edits.
    pub may_be_a_namesake: bool,
    /// The evidence is only another name of the same kind. No one line lists all environment
    /// variables, so a finding about one that nothing reads cites one that is read.
    pub cites_a_sibling: bool,
}

impl Refutation {
    pub fn new(witness: Witness, message: String, evidence: Evidence) -> Self {
        Self {
            witness,
            message,
            label: String::new(),
            evidence: vec![evidence],
            mend: Mend::None,
            part: None,
            edit: None,
            needs_prior_mention: false,
            is_gone: false,
            is_surely_ours: false,
            may_be_a_namesake: false,
            cites_a_sibling: false,
        }
    }

    pub fn unlisted(message: String, evidence: Evidence) -> Self {
        Self::new(Witness::ClosedList, message, evidence)
    }

    pub fn unlike_its_sibling(message: String, sibling: Evidence) -> Self {
        Self {
            cites_a_sibling: true,
            ..Self::unlisted(message, sibling)
        }
    }

    pub fn slip(message: String, meant: &str, evidence: Evidence) -> Self {
        let slip = Self::new(Witness::NearMiss, message, evidence);
        slip.label(format!("did you mean `{meant}`?"))
            .suggest(Some(meant.to_owned()))
    }

    /// `did` is what the edit did: "removed", "changed".
    pub fn history(message: String, did: &str, edit: &Edit, evidence: Evidence) -> Self {
        let refutation = Self::new(Witness::History, message, evidence.commit(edit.commit));
        Self {
            edit: Some(edit.clone()),
            ..refutation.label(format!("{did} {}", edit.when()))
        }
    }

    /// The edit removed a name. If that was a rename, `heir` is the new name and its definition.
    pub fn removed(message: String, edit: &Edit, heir: Option<(String, Evidence)>) -> Self {
        match heir {
            Some((name, evidence)) => {
                let did = format!("renamed to `{name}`");
                Self {
                    mend: Mend::Heir(name),
                    ..Self::history(message, &did, edit, evidence)
                }
            }
            None => Self::history(message, "removed", edit, Evidence::path(&edit.path)),
        }
    }

    /// A few words that stand under the claim.
    pub fn label(self, label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            ..self
        }
    }

    /// Only for what was certainly meant, since plain `fix` writes it.
    pub fn suggest(self, text: Option<String>) -> Self {
        let mend = text.map_or(Mend::None, Mend::Sure);
        Self { mend, ..self }
    }

    /// For a replacement that is only likely.
    pub fn guess(self, text: Option<String>) -> Self {
        self.suggest(text).sure_if(false)
    }

    /// Makes a guess of the replacement, unless the condition holds.
    pub fn sure_if(mut self, is_sure: bool) -> Self {
        if !is_sure {
            self.doubt();
        }
        self
    }

    /// Turns the replacement into a guess, and "renamed to X" into "removed, and X took its place".
    pub(super) fn doubt(&mut self) {
        if let (Mend::Heir(heir), Some(edit)) = (&self.mend, &self.edit) {
            self.label = format!("removed {}, and `{heir}` took its place", edit.when());
        }
        self.mend.doubt();
    }

    pub fn at(self, part: Span) -> Self {
        Self {
            part: Some(part),
            ..self
        }
    }

    pub fn if_mentioned_before(self) -> Self {
        Self {
            needs_prior_mention: true,
            ..self
        }
    }

    pub fn everywhere(self) -> Self {
        Self {
            is_gone: true,
            ..self
        }
    }

    pub fn finding(&self, rule: &str, doc: &str, claim: &Span) -> Finding {
        let first = self.evidence[0].clone();
        let finding = Finding::new(doc, claim, self.message.clone(), self.witness, first);
        let text = (self.mend.text())
            .filter(|text| *text != claim.text && !text.contains(char::is_control))
            .map(str::to_owned);
        let is_sure = matches!(self.mend, Mend::Sure(_));
        Finding {
            rule: rule.to_owned(),
            evidence: self.evidence.clone(),
            suggestion: text.clone().filter(|_| is_sure),
            guess: text.filter(|_| !is_sure),
            generated: self.mend == Mend::Regenerate,
            cites_a_sibling: self.cites_a_sibling,
            ..finding.label(&self.label)
        }
    }
}

impl From<Finding> for Refutation {
    fn from(finding: Finding) -> Self {
        let first = Self::new(
            finding.witness,
            finding.message,
            finding.evidence[0].clone(),
        );
        Self {
            evidence: finding.evidence,
            ..first.label(finding.label).suggest(finding.suggestion)
        }
    }
}

impl From<Refutation> for Ruling {
    fn from(refutation: Refutation) -> Self {
        Self::Refuted(refutation.into())
    }
}

impl From<Refutation> for Verdict {
    fn from(refutation: Refutation) -> Self {
        Ok(refutation.into())
    }
}
