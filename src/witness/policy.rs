//! Which witness is enough, given how a claim is worded (its framing) and what kind of doc it is in
//! (the doc's standing). In a tutorial, for example, `npm run dev` is reported if a later commit
//! removed that script, but not just because `package.json` lacks it.

use super::swapped::Tie;
use super::{Reason, Refutation, Witness};
use crate::base::paths;
use crate::code::words;
use crate::docs::{self, Framing, Mood, Owner, Span, Standing, Time};
use crate::history::Edit;
use crate::project::{DocFile, Project, Upkeep};
use Proof::{Change, Firm, OlderChange, Slip};
use Subject::{Name, Place, Value};

/// A removed name that a doc still has after so many edits likely means something else, or someone
/// would have corrected it. More than half of such names were judged to.
const FEWEST_REVISIONS: usize = 4;

/// The witnesses, from the one that is hardest to explain away to the easiest.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Proof {
    /// As `Change`, and the commit shows what replaced the thing, or is recent and removed what was
    /// surely ours, such as a public function.
    Firm,
    /// The doc said it, and then a commit made it false. The words cannot be about that commit.
    Change,
    /// A commit made it false before the doc said it.
    OlderChange,
    Slip,
    /// A closed list or a counter-example.
    List,
}

/// What a claim names. In a neglected doc, a link must still work, and a path or a command is more
/// surely ours than a name or a value, which may be another program's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Link,
    Place,
    Name,
    /// A default, a version or a port.
    Value,
}

/// In a doc that nobody keeps up, the proofs that are enough for a subject.
#[rustfmt::skip]
const NEGLECT: [(Upkeep, &[Subject], &[Proof], Reason); 3] = [
    (Upkeep::Notes,    &[Place, Name, Value], &[],               Reason::WorkingNotes),
    (Upkeep::Unlisted, &[Name, Value],        &[Firm],           Reason::Unlisted),
    (Upkeep::Unlisted, &[Place],              &[Firm, Change],   Reason::Unlisted),
];

type Row = (fn(Framing) -> bool, &'static [Proof], Reason);

/// Where a row applies, the proofs that are enough, and why another is not.
#[rustfmt::skip]
const POLICY: [Row; 12] = [
    (|it| it.standing == Standing::Vendored, &[],                                  Reason::Vendored),
    (|it| it.time == Time::Past,             &[],                                  Reason::Past),
    (|it| it.time == Time::Planned,          &[],                                  Reason::Planned),
    (|it| it.mood == Mood::Denied,           &[],                                  Reason::Denied),
    (|it| it.standing == Standing::Record,   &[],                                  Reason::Record),
    (|it| it.time == Time::Unsure,           &[Firm, Change],                      Reason::MaybePast),
    (|it| it.owner == Owner::Reader,         &[Firm, Change],                      Reason::ReadersProject),
    (|it| it.standing == Standing::Portable, &[Firm, Change],                      Reason::Portable),
    (|it| it.mood == Mood::Unread,           &[Firm, Change, Slip],                Reason::OtherLanguage),
    (|it| it.mood == Mood::ToBeMade,         &[Firm, Change, OlderChange, Slip],   Reason::ToBeMade),
    (|it| it.mood == Mood::Example,          &[Firm, Change, OlderChange, Slip],   Reason::Example),
    (is_an_example_for_users,                &[Firm, Slip],                        Reason::Example),
];

/// Such an example has the names of other libraries, and some that it makes up.
fn is_an_example_for_users(framing: Framing) -> bool {
    framing.mood == Mood::Example && !framing.is_for_contributors()
}

fn admits(framing: Framing, proof: Proof) -> Result<(), Reason> {
    POLICY.iter().try_for_each(|(applies, enough, reason)| {
        reason.when(applies(framing) && !enough.contains(&proof))
    })
}

/// Could any witness refute a claim that is framed so?
pub fn is_open_to_proof(framing: Framing) -> Result<(), Reason> {
    admits(framing, Firm)
}

/// Is this refutation enough for the claim?
pub fn is_enough(
    project: &Project,
    doc: &str,
    claim: &Span,
    (framing, subject): (Framing, Subject),
    refutation: &Refutation,
) -> Result<(), Reason> {
    Reason::Generated
        .when(refutation.witness != Witness::History && is_generated(project, doc, claim.line))?;
    let has_outlived = |edit: &Edit| {
        let mut revisions = project.history().edits_of(doc);
        revisions
            .nth(FEWEST_REVISIONS - 1)
            .is_some_and(|it| it.depth < edit.depth)
    };
    Reason::Outlived
        .when(refutation.may_be_a_namesake && refutation.edit.iter().any(has_outlived))?;
    let upkeep = project.doc(doc).map(|doc| doc.upkeep);
    let admits = |framing, proof| {
        let mut rows = NEGLECT
            .iter()
            .filter(|row| Some(row.0) == upkeep && row.1.contains(&subject));
        admits(framing, proof)?;
        rows.try_for_each(|(.., enough, reason)| reason.unless(enough.contains(&proof)))
    };
    let proof = match refutation.witness {
        Witness::History => OlderChange,
        Witness::NearMiss => Slip,
        Witness::ClosedList | Witness::CounterExample => Proof::List,
    };
    let as_it_is =
        admits(framing, proof).and(Reason::WrittenLater.when(refutation.needs_prior_mention));
    as_it_is.or_else(|reason| {
        let (edit, file) = refutation
            .edit
            .as_ref()
            .zip(project.tree.file(doc))
            .ok_or(reason)?;
        reason.unless(
            project
                .history()
                .said_before(edit, file, claim.line, &claim.text),
        )?;
        Reason::Portable.when(
            framing.standing == Standing::Portable
                && !claim.text.contains('/')
                && !knows_us(project, doc, &edit.path),
        )?;
        let is_firm =
            refutation.mend.text().is_some() || refutation.is_surely_ours && edit.is_fresh();
        // No example makes up a path of several folders.
        let is_deep = subject == Place && claim.text.matches('/').count() > 1;
        let framing = if is_deep { framing.stated() } else { framing };
        admits(framing, if is_firm { Firm } else { Change })
    })
}

/// Is a doc meant to keep up with a value? Most docs that share one with the code tell of one day's
/// state. `followed` says whether it changed along with the value before, where that is known.
pub fn must_follow(doc: &str, tie: Tie, followed: Option<bool>, is_release: bool) -> bool {
    let tells_of_today = docs::is_readme(doc) || docs::is_agent_file(doc);
    match tie {
        Tie::Default | Tie::InStep => true,
        Tie::Version => tells_of_today || followed == Some(true),
        Tie::Copy | Tie::Limit => followed.unwrap_or(tells_of_today),
        Tie::Pin => followed.unwrap_or(is_release),
    }
}

fn is_generated(project: &Project, doc: &str, line: u32) -> bool {
    let marked = project.doc(doc).map(DocFile::generated_lines);
    let mut folders = paths::ancestors(doc).filter(|it| !it.is_empty());
    marked.iter().flatten().any(|it| it.contains(&line))
        || folders.any(|it| project.tree.is_folder(&format!("{it}/.openapi-generator")))
}

/// Does a skill name the project, or the file that changed? One that was copied in does neither.
fn knows_us(project: &Project, doc: &str, changed: &str) -> bool {
    let names = project.manifests().repository_names();
    project.doc(doc).is_some_and(|doc| {
        let has_all = |text: &str| words(text).all(|word| doc.has(word));
        names.is_empty() || has_all(changed) || names.iter().any(|name| has_all(name))
    })
}
