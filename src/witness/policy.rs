//! Which witness is enough under which framing and standing.

use super::{Reason, Refutation, Witness};
use crate::code::words;
use crate::docs::{Framing, Mood, Owner, Span, Standing, Time};
use crate::project::Project;

/// The witnesses, from the one that is hardest to explain away to the easiest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Proof {
    /// The doc said it, and then a commit made it false. The words cannot be about that commit.
    Change,
    /// A commit made it false before the doc said it.
    OlderChange,
    Slip,
    /// A closed list or a counter-example.
    List,
}

type Row = (fn(Framing) -> bool, Option<Proof>, Reason);

/// Where a row applies, the weakest proof that is still enough, and why a weaker one is not.
#[rustfmt::skip]
const POLICY: [Row; 10] = [
    (|it| it.standing == Standing::Vendored, None,                Reason::Vendored),
    (|it| it.time == Time::Past,             None,                Reason::Past),
    (|it| it.time == Time::Planned,          None,                Reason::Planned),
    (|it| it.mood == Mood::Denied,           None,                Reason::Denied),
    (|it| it.standing == Standing::Record,   None,                Reason::Record),
    (|it| it.time == Time::Unsure,           Some(Proof::Change), Reason::MaybePast),
    (|it| it.owner == Owner::Reader,         Some(Proof::Change), Reason::ReadersProject),
    (|it| it.standing == Standing::Portable, Some(Proof::Change), Reason::Portable),
    (|it| it.mood == Mood::ToBeMade,         Some(Proof::Slip),   Reason::ToBeMade),
    (|it| it.mood == Mood::Example,          Some(Proof::Slip),   Reason::Example),
];

fn admits(framing: Framing, proof: Proof) -> Result<(), Reason> {
    POLICY.iter().try_for_each(|(applies, weakest, reason)| {
        reason.when(applies(framing) && Some(proof) > *weakest)
    })
}

/// Could any witness refute a claim that is framed so?
pub fn is_open_to_proof(framing: Framing) -> Result<(), Reason> {
    admits(framing, Proof::Change)
}

/// Is this refutation enough for the claim?
pub fn is_enough(
    project: &Project,
    doc: &str,
    claim: &Span,
    framing: Framing,
    refutation: &Refutation,
) -> Result<(), Reason> {
    let proof = match refutation.witness {
        Witness::History => Proof::OlderChange,
        Witness::NearMiss => Proof::Slip,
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
        admits(framing, Proof::Change)
    })
}

/// Does a skill name the project, or the file that changed? One that was copied in does neither.
fn knows_us(project: &Project, doc: &str, changed: &str) -> bool {
    let names = project.manifests().repository_names();
    project.doc(doc).is_some_and(|doc| {
        let has_all = |text: &str| words(text).all(|word| doc.has(word));
        names.is_empty() || has_all(changed) || names.iter().any(|name| has_all(name))
    })
}
