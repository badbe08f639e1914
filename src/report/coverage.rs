//! The line that ends a check: how much was read, and what was not.

use crate::base::text::counted;
use crate::engine::{Gap, Report, Unread};

/// Its text is the repository's, and still has to be made inert.
pub fn line(report: &Report) -> String {
    let counts = &report.counts;
    let mut line = format!(
        "Read {} with {}",
        counted(counts.docs, "doc"),
        counted(counts.claims, "claim")
    );
    if let unjudged @ 1.. = counts.unjudged.values().sum::<usize>() {
        line += &format!(", and left {unjudged} unjudged");
    }
    let alike = (report.unread).chunk_by(|a, b| (a.kind, &a.subject) == (b.kind, &b.subject));
    let mut gaps: Vec<_> = alike.filter_map(gap).collect();
    if !report.skipped.is_empty() {
        gaps.push(counted(report.skipped.len(), "skipped file"));
    }
    if !gaps.is_empty() {
        line += &format!(". Not read: {}", gaps.join("; "));
    }
    line + "."
}

/// The gaps that are a mistake in the settings, which every format warns of.
pub fn warnings(report: &Report) -> impl Iterator<Item = &Unread> {
    report.unread.iter().filter(|it| it.kind == Gap::Glob)
}

fn gap(alike: &[Unread]) -> Option<String> {
    let Unread { path, subject, .. } = &alike[0];
    Some(match alike[0].kind {
        Gap::Format if alike.len() == 1 => format!("`{path}`"),
        Gap::Format => format!("{} `{subject}` docs", alike.len()),
        Gap::Language => format!("the `{subject}` code, apart from its words"),
        Gap::History => format!("the history that this {subject} clone lacks"),
        Gap::Glob => return None,
    })
}
