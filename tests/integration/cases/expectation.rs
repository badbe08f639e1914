//! The `^` lines of a case, which say what truedoc must make of the line above.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};

#[derive(Clone)]
pub struct Expectation {
    /// Its line in the file of cases.
    pub source: usize,
    /// The line of the doc that it is about.
    pub line: u64,
    /// The commits that it is about, from 1. With none, the last that has the doc.
    pub commits: Vec<usize>,
    pub kind: Kind,
}

#[derive(Clone)]
pub enum Kind {
    Finding(Finding, Details),
    Quiet,
    /// `why` must give this reason, or `holds`, for a claim on the line.
    Because {
        reason: String,
        claim: Option<String>,
    },
}

/// What is compared for every finding. It prints as it is written in a case.
#[derive(Clone, PartialEq)]
pub struct Finding {
    pub rule: String,
    pub claim: String,
    pub witness: String,
    /// Each as `path:line@commit`, less the parts that it lacks.
    pub evidence: Vec<String>,
    pub fix: Option<String>,
}

/// What is compared only where a case gives it.
#[derive(Clone, Default)]
pub struct Details {
    pub says: Option<String>,
    pub guess: Option<String>,
    pub column: Option<u64>,
    /// `--since` leaves the finding out.
    pub is_old: bool,
}

impl Expectation {
    pub fn parse(text: &str, source: usize, line: u64) -> Result<Self> {
        let (commits, text) = match text.strip_prefix("at ") {
            Some(rest) => {
                let (numbers, rest) = rest.split_once(':').context("`at` lacks its colon")?;
                let numbers = numbers.split(',').map(|number| number.trim().parse());
                let numbers: Result<_, _> = numbers.collect();
                (numbers.context("`at` takes commit numbers")?, rest)
            }
            None => (Vec::new(), text),
        };
        let kind = match words(text)?[..] {
            ["quiet"] => Kind::Quiet,
            ["quiet:", reason, ref claim @ ..] if claim.len() <= 1 => Kind::Because {
                reason: reason.to_owned(),
                claim: claim.first().map(|&claim| claim.to_owned()),
            },
            [rule, claim, witness, ref rest @ ..] if !rule.starts_with("quiet") => {
                finding(rule, claim, witness, rest)?
            }
            _ => bail!("expected `quiet`, `quiet: REASON` or `RULE CLAIM WITNESS EVIDENCE`"),
        };
        Ok(Self {
            source,
            line,
            commits,
            kind,
        })
    }
}

fn finding(rule: &str, claim: &str, witness: &str, rest: &[&str]) -> Result<Kind> {
    let (mut evidence, mut fix, mut details) = (Vec::new(), None, Details::default());
    let mut rest = rest.iter().map(|&word| word.to_owned());
    while let Some(word) = rest.next() {
        let mut value = || {
            rest.next()
                .with_context(|| format!("`{word}` lacks a value"))
        };
        let is_repeated = match word.as_str() {
            "->" => fix.replace(value()?).is_some(),
            "says" => details.says.replace(value()?).is_some(),
            "guess" => details.guess.replace(value()?).is_some(),
            "column" => details.column.replace(value()?.parse()?).is_some(),
            "old" => std::mem::replace(&mut details.is_old, true),
            place => {
                evidence.push(place.to_owned());
                false
            }
        };
        ensure!(!is_repeated, "`{word}` is given twice");
    }
    ensure!(!evidence.is_empty(), "a finding needs evidence");
    let finding = Finding {
        rule: rule.to_owned(),
        claim: claim.to_owned(),
        witness: witness.to_owned(),
        evidence,
        fix,
    };
    Ok(Kind::Finding(finding, details))
}

/// Splits at spaces, except between backticks or double quotes.
pub fn words(text: &str) -> Result<Vec<&str>> {
    let mut words = Vec::new();
    let mut rest = text.trim();
    while let Some(first) = rest.chars().next() {
        let (word, after) = match first {
            '`' | '"' => rest[1..]
                .split_once(first)
                .with_context(|| format!("a {first} is not closed"))?,
            _ => rest.split_once(' ').unwrap_or((rest, "")),
        };
        words.push(word);
        rest = after.trim_start();
    }
    Ok(words)
}

fn quoted(text: &str) -> String {
    let quote = if text.contains('`') { '"' } else { '`' };
    format!("{quote}{text}{quote}")
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let claim = quoted(&self.claim);
        write!(out, "{} {claim} {}", self.rule, self.witness)?;
        for place in &self.evidence {
            if place.contains(' ') {
                write!(out, " {}", quoted(place))?;
            } else {
                write!(out, " {place}")?;
            }
        }
        match &self.fix {
            Some(fix) => write!(out, " -> {}", quoted(fix)),
            None => Ok(()),
        }
    }
}
