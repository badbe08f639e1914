//! A report for a job summary or a comment on a pull request. A repository's text is escaped or
//! stands in a code span, so that it makes no link, image, mention or HTML there.

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::machine::{STALE, places};
use super::{REGENERATE, coverage, human, patch};
use crate::base::text::{counted, inert};
use crate::context::prose::clipped;
use crate::engine::{Checkout, Report};
use crate::rules::Finding;

// Together these keep it under the 1 MiB beyond which GitHub drops a summary.
const MOST_ITEMS: usize = 100;
const MOST_PLACES: usize = 5;
const LONGEST_TEXT: usize = 400;
const MOST_PATCH_BYTES: usize = 256 << 10;

pub fn summary(report: &Report, checkout: &Checkout) -> Result<String> {
    let verdict = human::verdict(report);
    let mut text = format!("## truedoc\n\n**{verdict}**{}\n", human::left_out(report));

    let causes = report.causes(checkout)?;
    let mut changes = FxHashMap::default();
    for cause in &causes {
        let line = cause.line.map(|line| format!(":{line}"));
        let place = format!("{}{}", cause.path, line.unwrap_or_default());
        let findings = cause.findings.iter();
        changes.extend(findings.map(|it| ((&it.doc, it.line, it.column), place.clone())));
    }
    let findings = human::causes(&report.findings).into_iter().map(|alike| {
        let first = alike[0];
        let change = changes.get(&(&first.doc, first.line, first.column));
        item(&alike, change.map(String::as_str))
    });
    let stale = (report.stale()).map(|it| format!("{}: {STALE}", code(it.file.path())));
    text += &list(findings.chain(stale).collect());
    text += &edits(report, checkout)?;

    let about = |path: &str, message: &str| format!("{}: {}", code(path), prose(message));
    let notes = (coverage::warnings(report))
        .map(|it| format!("**warning** {}", about(&it.path, &it.reason)))
        .chain(
            (report.notes.iter()).map(|it| about(&format!("{}:{}", it.doc, it.line), &it.message)),
        )
        .chain(human::prunable(report))
        .chain(
            (report.skipped.iter()).map(|it| format!("Skipped {}", about(&it.path, &it.reason))),
        );
    if let notes @ [_, ..] = &notes.collect::<Vec<_>>()[..] {
        text += &format!("\n### Notes\n{}", list(notes.to_vec()));
    }
    Ok(format!("{text}\n{}\n", prose(&coverage::line(report))))
}

fn list(mut items: Vec<String>) -> String {
    if let more @ 1.. = items.split_off(items.len().min(MOST_ITEMS)).len() {
        items.push(format!("{more} more, which `truedoc check` shows"));
    }
    let lines: String = items.iter().map(|item| format!("- {item}\n")).collect();
    if lines.is_empty() {
        lines
    } else {
        format!("\n{lines}")
    }
}

/// The findings that say the same, with the changed line that caused them if that is known.
fn item(alike: &[&Finding], change: Option<&str>) -> String {
    let first = alike[0];
    let mut text = format!("**{}**: {}", first.rule, prose(&first.message));
    if !first.label.is_empty() {
        text += &format!(": {}", prose(&first.label));
    }
    let named = alike.iter().take(MOST_PLACES);
    let named: Vec<_> = (named.map(|it| code(&format!("{}:{}", it.doc, it.line)))).collect();
    text += &format!("\n  - Doc: {}", named.join(", "));
    if let more @ 1.. = alike.len() - named.len() {
        text += &format!(" and {more} more");
    }
    match (change, places(&first.evidence)) {
        (Some(change), _) => text += &format!("\n  - Change: {}", code(change)),
        (None, root) if root == "." => {}
        (None, evidence) => text += &format!("\n  - See: {}", code(&evidence)),
    }
    if let Some(guess) = &first.guess {
        text += &format!("\n  - It may be {}", code(guess));
    }
    if first.generated {
        text += &format!("\n  - Note: {REGENERATE}");
    }
    text
}

fn edits(report: &Report, checkout: &Checkout) -> Result<String> {
    if report.findings.iter().all(|it| it.suggestion.is_none()) {
        return Ok(String::new());
    }
    let edits = checkout.edits(&report.findings, false)?.safe;
    if edits.is_empty() {
        return Ok(String::new());
    }
    let patch = patch::patch(&edits, checkout, MOST_PATCH_BYTES)?;
    let count = counted(edits.len(), "sure edit");
    let mut text = format!("\n### Fix\n\n`truedoc fix` makes {count}.");
    if !patch.text.is_empty() {
        text += &match patch.left_out {
            0 => " So does this patch, with `git apply`:".to_owned(),
            some => format!(" This patch for `git apply` has all but {some} of them:"),
        };
        let fence = "`".repeat(longest_backticks(&patch.text).max(2) + 1);
        text += &format!("\n\n{fence}diff\n{}{fence}", patch.text);
    }
    Ok(text + "\n")
}

/// A message, whose backticks quote the repository.
fn prose(message: &str) -> String {
    let message = clipped(&inert(message), LONGEST_TEXT);
    let escaped = |text: &str| {
        let chars = text.chars().map(|c| match c {
            '\\' | '*' | '_' | '[' | ']' | '<' | '>' | '&' | '~' | '$' | '|' => format!("\\{c}"),
            c => c.into(),
        });
        chars.collect::<String>()
    };
    // A backtick in a quoted value leaves no telling which parts are quoted.
    if message.matches('`').count() % 2 == 1 || message.contains("``") {
        return code(&message);
    }
    let part = |(index, part): (usize, &str)| match index % 2 {
        1 => code(part),
        // Addresses, mentions and issue numbers become links even when they are escaped.
        _ => String::from_iter(part.split_inclusive(' ').map(|word| {
            match ["@", "#", "://", "www."].iter().any(|it| word.contains(it)) {
                true => format!(" {} ", code(word.trim_end())),
                false => escaped(word),
            }
        })),
    };
    message.split('`').enumerate().map(part).collect()
}

fn code(text: &str) -> String {
    let text = clipped(&inert(text), LONGEST_TEXT);
    match longest_backticks(&text) {
        0 => format!("`{text}`"),
        run => format!("{0} {text} {0}", "`".repeat(run + 1)),
    }
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

#[test]
fn no_message_makes_anything_but_text_and_code() {
    use pulldown_cmark::{Event, Options, Parser, Tag};
    const PIECES: [&str; 14] = [
        "`",
        "`",
        " ",
        "a",
        "\\",
        "*",
        "_",
        "~",
        "<b>",
        "![x](y)",
        "@team",
        "http://x.y",
        "&amp;",
        "\n",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let message: String = (0..8)
            .map(|_| PIECES[random.usize(..PIECES.len())])
            .collect();
        let line = format!("Doc: {}", prose(&message));
        for event in Parser::new_ext(&line, Options::ENABLE_STRIKETHROUGH) {
            let is_inert = match &event {
                Event::Text(text) => !text.contains('@') && !text.contains("://"),
                Event::Code(_) | Event::Start(Tag::Paragraph) | Event::End(_) => true,
                _ => false,
            };
            assert!(is_inert, "{message:?} gave {event:?} in {line:?}");
        }
    }
}
