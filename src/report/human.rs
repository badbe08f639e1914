//! Findings in the manner of a compiler's warnings: the claim, then what contradicts it.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use owo_colors::OwoColorize;
use rustc_hash::FxHashMap;

use super::{REGENERATE, coverage, invocation};
use crate::base::text::{counted, inert};
use crate::context::stored::Comparison;
use crate::engine::{Checkout, Note, Report, is_concealed};
use crate::rules::Finding;

const HOOK_FINDINGS: usize = 10;
const HOOK_DIFF_LINES: usize = 40;
const DOCS_PER_CAUSE: usize = 8;
const LINES_PER_DOC: usize = 10;
const WIDTH: usize = 110;

/// What `check` prints.
pub fn whole(report: &Report, checkout: &Checkout) -> String {
    let mut text: String = causes(&report.findings)
        .iter()
        .map(|places| cause(places, checkout))
        .collect();
    text.extend(report.stale().map(stale));
    let notes = report.notes.iter();
    text.extend(notes.map(noted));
    let other_revisions = report
        .context
        .iter()
        .filter(|file| file.other_revision.is_some());
    text.extend(
        other_revisions
            .filter_map(Comparison::notice)
            .map(|notice| note(&notice)),
    );
    text.extend(
        report
            .skipped
            .iter()
            .map(|file| note(&format!("skipped {}: {}", file.path, file.reason))),
    );
    text.extend(coverage::warnings(report).map(|it| warning(&it.path, &it.reason)));
    text.extend(prunable(report).as_deref().map(note));
    let coverage = coverage::line(report);
    format!("{text}{}\n{}\n", summary(report), inert(&coverage))
}

pub(super) fn summary(report: &Report) -> String {
    format!("{}{}", verdict(report).bold(), left_out(report))
}

/// "2 contradictions, 1 stale context file (run `truedoc sync`)."
pub(super) fn verdict(report: &Report) -> String {
    let mut parts = Vec::new();
    if !report.findings.is_empty() {
        parts.push(counted(report.findings.len(), "contradiction"));
    }
    if let stale @ 1.. = report.stale().count() {
        parts.push(format!(
            "{} (run `{}`)",
            counted(stale, "stale context file"),
            invocation("sync")
        ));
    }
    match (parts.is_empty(), report.accepted.is_empty()) {
        (true, true) => "No contradictions.".into(),
        (true, false) => "No new contradictions.".into(),
        (false, _) => format!("{}.", parts.join(", ")),
    }
}

/// Sentences on the findings that are not shown, each after a space.
pub(super) fn left_out(report: &Report) -> String {
    let mut text = String::new();
    if report.older > 0 {
        text += &format!(" {} not shown.", counted(report.older, "older finding"));
    }
    if let accepted @ 1.. = report.accepted.len() {
        let accepted = counted(accepted, "finding");
        text += &format!(" The baseline holds {accepted}, which `--no-baseline` shows.");
    }
    text
}

pub(super) fn prunable(report: &Report) -> Option<String> {
    let entries = match report.prunable {
        0 => return None,
        1 => "1 entry".to_owned(),
        many => format!("{many} entries"),
    };
    Some(format!(
        "{entries} of the baseline can be pruned: run `truedoc baseline --prune`"
    ))
}

fn noted(it: &Note) -> String {
    let code = match super::machine::places(&it.evidence) {
        places if places.is_empty() => places,
        places => format!(" (see {places})"),
    };
    note(&format!("{}:{}: {}{code}", it.doc, it.line, it.message))
}

/// What a hook prints: nothing when there is no news, and never more than a screen or two.
/// `shown` counts the findings that it has printed already.
pub fn brief(report: &Report, checkout: &Checkout, shown: usize) -> String {
    let room = HOOK_FINDINGS.saturating_sub(shown);
    let causes = causes(&report.findings);
    let mut text: String = causes
        .iter()
        .take(room)
        .map(|places| cause(places, checkout))
        .collect();
    if let more @ 1.. = causes.iter().skip(room).map(Vec::len).sum::<usize>() {
        text += &note(&format!(
            "{more} more; `{}` shows them all",
            invocation("check")
        ));
    }
    let omissions = report.omissions().take(HOOK_FINDINGS);
    text.extend(omissions.map(noted));
    let diff: String = report.stale().map(stale).collect();
    text.extend(diff.split_inclusive('\n').take(HOOK_DIFF_LINES));
    if let more @ 1.. = diff
        .trim_end()
        .lines()
        .count()
        .saturating_sub(HOOK_DIFF_LINES)
    {
        text += &note(&format!(
            "{}; `{}` shows them all",
            counted(more, "more line"),
            invocation("diff")
        ));
    }
    if !diff.is_empty() {
        text += &format!(
            "{}: `{}` updates the context files\n",
            "help".cyan().bold(),
            invocation("sync")
        );
    }
    text
}

pub fn note(message: &str) -> String {
    format!("{}: {}\n", "note".green().bold(), inert(message))
}

pub(super) fn warning(path: &str, message: &str) -> String {
    let message = format!("{path}: {message}");
    format!("{}: {}\n", "warning".yellow().bold(), inert(&message))
}

pub fn stale(comparison: &Comparison) -> String {
    let path = comparison.file.path();
    let diff = comparison
        .update
        .as_ref()
        .map(|update| super::context::changes(comparison.file, update));
    let title = format!(": {path} is stale");
    format!(
        "{}{}\n{}\n",
        "warning[context]".yellow().bold(),
        title.bold(),
        diff.unwrap_or_default()
    )
}

/// The findings that say the same, in the order of the first of each.
pub(super) fn causes(findings: &[Finding]) -> Vec<Vec<&Finding>> {
    let (mut causes, mut positions) = (Vec::<Vec<_>>::new(), FxHashMap::default());
    for finding in findings {
        let evidence = finding
            .evidence
            .first()
            .map(|evidence| (&evidence.path, evidence.line));
        let position = *positions
            .entry((
                &finding.message,
                &finding.label,
                evidence,
                finding.generated,
            ))
            .or_insert(causes.len());
        causes.resize_with(causes.len().max(position + 1), Vec::new);
        causes[position].push(finding);
    }
    causes
}

/// A line for each doc: "README.md:7, 12".
fn other_places(others: &[&Finding]) -> String {
    let in_doc = |findings: &[&Finding]| {
        let mut lines: Vec<_> = findings
            .iter()
            .map(|finding| finding.line.to_string())
            .collect();
        lines.dedup();
        let more = lines.len().saturating_sub(LINES_PER_DOC);
        lines.truncate(LINES_PER_DOC);
        let more = if more > 0 {
            format!(" and {more} more")
        } else {
            String::new()
        };
        format!("{}:{}{more}", findings[0].doc, lines.join(", "))
    };
    let mut docs: Vec<_> = others.chunk_by(|a, b| a.doc == b.doc).map(in_doc).collect();
    if docs.len() > DOCS_PER_CAUSE {
        let more = counted(docs.len() - DOCS_PER_CAUSE, "more doc");
        docs.truncate(DOCS_PER_CAUSE);
        docs.push(format!("{more}, which `--format short` lists"));
    }
    let lines = docs.iter().map(|doc| format!("\n{}", inert(doc)));
    format!(
        "also in {}:{}",
        counted(others.len(), "other place"),
        lines.collect::<String>()
    )
}

pub fn finding(finding: &Finding, checkout: &Checkout) -> String {
    cause(&[finding], checkout)
}

/// The first of the places in full, and the others listed.
fn cause(places: &[&Finding], checkout: &Checkout) -> String {
    let (finding, others) = (places[0], &places[1..]);
    let line = checkout
        .line(&finding.doc, finding.line)
        .unwrap_or_default();
    let column = (finding.column as usize).saturating_sub(1);
    let mut line = inert(&line).into_owned();
    if finding.claim.contains('*') {
        // The finding may know a secret that the line alone does not show to be one.
        let masks = std::iter::repeat_n(' ', column).chain(finding.claim.chars());
        let pairs = line.chars().zip(masks.chain(std::iter::repeat(' ')));
        line = pairs
            .map(|(c, mask)| if mask == '*' { mask } else { c })
            .collect();
    }
    let offset = |column: usize| {
        line.char_indices()
            .nth(column)
            .map_or(line.len(), |(at, _)| at)
    };
    let claim = AnnotationKind::Primary
        .span(offset(column)..offset(column + finding.claim.chars().count()));
    let label = Some(inert(&finding.label)).filter(|label| !label.is_empty());
    let title = Level::WARNING
        .primary_title(inert(&finding.message))
        .id(&finding.rule);
    let mut group = Group::with_title(title)
        .element(excerpt(&finding.doc, finding.line, &line).annotation(claim.label(label)));

    for evidence in &finding.evidence {
        let shown = evidence
            .line
            .and_then(|number| Some((number, checkout.line(&evidence.path, number)?)));
        // Where nothing in it is masked, the secret may be there in a form that we do not know.
        let shown = shown.filter(|(_, line)| !is_concealed(finding) || line.contains("***"));
        group = match shown {
            Some((number, line)) => {
                let line = inert(&line).into_owned();
                let content = line.len() - line.trim_start().len()..line.len();
                group.element(
                    excerpt(&evidence.path, number, &line)
                        .annotation(AnnotationKind::Context.span(content)),
                )
            }
            None if evidence.path == "." => group,
            None => {
                let origin = Origin::path(inert(&evidence.path));
                group.element(match evidence.line {
                    Some(number) => origin.line(number as usize),
                    None => origin,
                })
            }
        };
    }
    if !others.is_empty() {
        group = group.element(Level::NOTE.message(other_places(others)));
    }
    if let Some(help) = help(finding) {
        group = group.element(Level::HELP.message(help));
    }
    Renderer::styled().term_width(WIDTH).render(&[group]) + "\n\n"
}

fn help(finding: &Finding) -> Option<String> {
    let fix = invocation("fix");
    match (&finding.suggestion, &finding.guess) {
        (Some(text), _) => Some(format!("`{fix}` rewrites it to `{}`", inert(text))),
        (_, Some(text)) => Some(format!(
            "it may be `{}`, which `truedoc fix --guesses` writes",
            inert(text)
        )),
        _ => finding.generated.then(|| REGENERATE.to_owned()),
    }
}

fn excerpt<'a>(path: &'a str, number: u32, line: &str) -> Snippet<'a, Annotation<'a>> {
    Snippet::source(line.to_owned())
        .path(inert(path))
        .line_start(number as usize)
}
