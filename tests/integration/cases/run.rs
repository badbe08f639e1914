//! Builds a case's repository, and compares what the binary says with what the case expects.

use std::fmt::Write;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Failure;
use super::expectation::{Details, Expectation, Finding, Kind};
use super::parse::{Case, Files};
use crate::support::{Output, Repo, finish};

#[derive(Deserialize)]
struct Report {
    findings: Vec<Found>,
}

#[derive(Deserialize)]
struct Found {
    rule: String,
    doc: String,
    line: u64,
    column: u64,
    claim: String,
    message: String,
    #[serde(default)]
    label: String,
    witness: String,
    evidence: Vec<Evidence>,
    suggestion: Option<String>,
    guess: Option<String>,
}

#[derive(Deserialize)]
struct Evidence {
    path: String,
    line: Option<u64>,
    commit: Option<String>,
}

#[derive(Deserialize)]
struct Why {
    claims: Vec<Claim>,
}

#[derive(Deserialize)]
struct Claim {
    rule: String,
    claim: String,
    verdict: String,
    reason: Option<String>,
}

impl Found {
    fn words(&self) -> String {
        format!("{}: {}", self.message, self.label)
    }

    fn has(&self, details: &Details) -> bool {
        let says = details.says.as_deref().unwrap_or_default();
        self.words().contains(says)
            && details.column.is_none_or(|column| column == self.column)
            && (details.guess.is_none() || details.guess == self.guess)
    }
}

struct Run<'a> {
    case: &'a Case,
    binary: &'a str,
    repo: Repo,
    ids: Vec<String>,
    failures: Vec<Failure>,
}

pub fn failures(case: &Case, binary: &str) -> Vec<Failure> {
    let repo = Repo::init(&["--template="]);
    let mut run = Run {
        case,
        binary,
        ids: import(&repo, case),
        repo,
        failures: Vec::new(),
    };
    for number in 1..=case.commits.len() {
        run.commit(number);
    }
    if let Some(fixed) = &case.fixed {
        run.fix(fixed);
    }
    run.failures
}

/// Makes all the commits with one process, and returns their ids.
fn import(repo: &Repo, case: &Case) -> Vec<String> {
    let mut stream = String::new();
    for (commit, number) in case.commits.iter().zip(1..) {
        let header = "committer Test <test@example.org> 1767268800 +0000\ndata 7\nChange";
        writeln!(stream, "commit refs/heads/main\nmark :{number}\n{header}").unwrap();
        stream += "deleteall\n";
        for (path, file) in &commit.files {
            let (size, text) = (file.text.len(), &file.text);
            writeln!(stream, "M 644 inline {path}\ndata {size}\n{text}").unwrap();
        }
        writeln!(stream, "\nget-mark :{number}").unwrap();
    }
    // Otherwise git starts another process to unpack a small pack.
    let args = ["-c", "fastimport.unpackLimit=0", "fast-import", "--quiet"];
    let output = finish(repo.command("git").args(args), &stream).ok();
    output.stdout.lines().map(str::to_owned).collect()
}

impl Run<'_> {
    fn commit(&mut self, number: usize) {
        let case = self.case;
        let expectations = case.expectations(number);
        let id = self.ids[number - 1].clone();
        let parent = self.ids[number.saturating_sub(2)].clone();
        let is_last = number == case.commits.len();
        let asks_why = |it: &(_, &Expectation)| matches!(it.1.kind, Kind::Because { .. });

        let mut check = vec!["check", "--format", "json"];
        if is_last || expectations.iter().any(asks_why) {
            self.repo.git(&["reset", "-q", "--hard", &id]);
        } else {
            check.extend(["--rev", &id]);
        }
        if is_last && case.is_uncommitted {
            self.repo.git(&["reset", "-q", "--soft", &parent]);
        }
        if let Some(Report { findings }) = self.json(&check) {
            self.compare(number, false, &findings);
        }
        if case.commits[number - 1].checks_since {
            check.extend(["--since", &parent]);
            if let Some(Report { findings }) = self.json(&check) {
                self.compare(number, true, &findings);
            }
        }
        for (doc, expectation) in expectations {
            if let Kind::Because { reason, claim } = &expectation.kind {
                self.why(doc, expectation, reason, claim.as_deref());
            }
        }
    }

    fn compare(&mut self, number: usize, is_since: bool, findings: &[Found]) {
        let case = self.case;
        let option = if is_since { " with --since" } else { "" };
        let when = format!("commit {number} of {}{option}", case.commits.len());
        if !findings.is_sorted_by_key(|it| (&it.doc, it.line, it.column)) {
            self.fail(case.source, format!("{when}: findings are out of order"));
        }
        let mut left: Vec<_> = findings.iter().collect();
        for (doc, expectation) in case.expectations(number) {
            let is_here = |found: &Found| found.doc == doc && found.line == expectation.line;
            match &expectation.kind {
                Kind::Finding(_, details) if is_since && details.is_old => {}
                Kind::Finding(finding, details) => {
                    let is_it = |it: &&Found| {
                        is_here(it) && it.has(details) && self.as_written(it) == *finding
                    };
                    match left.iter().position(is_it) {
                        Some(index) => drop(left.remove(index)),
                        None => {
                            self.fail(expectation.source, format!("{when}: missing ^ {finding}"));
                        }
                    }
                }
                Kind::Quiet | Kind::Because { claim: None, .. } if findings.iter().any(is_here) => {
                    self.fail(expectation.source, format!("{when}: not quiet"));
                }
                Kind::Quiet | Kind::Because { .. } => {}
            }
        }
        for found in left {
            let file = case.commits[number - 1].files.get(&found.doc);
            let index = found.line.saturating_sub(1) as usize;
            let source = file.and_then(|file| file.sources.get(index));
            let (doc, line, column) = (&found.doc, found.line, found.column);
            let guess = found.guess.as_ref().map(|it| format!(" (guess `{it}`)"));
            let text = format!(
                "{when}: found   ^ {}\n      {doc}:{line}:{column}: {}{}",
                self.as_written(found),
                found.words(),
                guess.unwrap_or_default()
            );
            self.fail(*source.unwrap_or(&case.source), text);
        }
    }

    fn as_written(&self, found: &Found) -> Finding {
        let place = |evidence: &Evidence| {
            let mut place = evidence.path.clone();
            place.extend(evidence.line.map(|line| format!(":{line}")));
            place.extend(evidence.commit.as_ref().map(|id| {
                match self.ids.iter().position(|it| it == id) {
                    Some(index) => format!("@{}", index + 1),
                    None => format!("@{id}"),
                }
            }));
            place
        };
        Finding {
            rule: found.rule.clone(),
            claim: found.claim.clone(),
            witness: found.witness.clone(),
            evidence: found.evidence.iter().map(place).collect(),
            fix: found.suggestion.clone(),
        }
    }

    fn why(&mut self, doc: &str, expectation: &Expectation, reason: &str, claim: Option<&str>) {
        let place = format!("{doc}:{}", expectation.line);
        let Some(Why { claims }) = self.json(&["why", &place, "--format", "json"]) else {
            return;
        };
        let verdict = |it: &Claim| match &it.reason {
            Some(reason) if it.verdict == "unjudged" => reason.clone(),
            _ => it.verdict.clone(),
        };
        let is_it = |it: &Claim| claim.is_none_or(|text| text == it.claim) && verdict(it) == reason;
        if !claims.iter().any(is_it) {
            let count = claims.len();
            let mut text = format!("expected {reason}, and {place} has {count} claims");
            for it in &claims {
                write!(text, "\n      {} `{}`: {}", it.rule, it.claim, verdict(it)).unwrap();
            }
            self.fail(expectation.source, text);
        }
    }

    fn fix(&mut self, fixed: &Files) {
        if self.truedoc(&["fix"]).is_none() {
            return;
        }
        let mut files = self.case.commits.last().unwrap().files.clone();
        files.extend(fixed.clone());
        for (path, file) in files {
            let text = std::fs::read_to_string(self.repo.root.join(&path)).unwrap_or_default();
            if text != file.text {
                let message = format!("{path} after fix:\n{text}\nexpected:\n{}", file.text);
                self.fail(file.source, message);
            }
        }
    }

    fn truedoc(&mut self, args: &[&str]) -> Option<Output> {
        let output = self.repo.run(self.binary, args);
        if matches!(output.code, 0 | 1) {
            return Some(output);
        }
        let text = format!("`{}` exited with {}", args.join(" "), output.code);
        self.fail(self.case.source, format!("{text}:\n{}", output.text()));
        None
    }

    fn json<T: DeserializeOwned>(&mut self, args: &[&str]) -> Option<T> {
        let output = self.truedoc(args)?;
        let complain = |error: &serde_json::Error| {
            let text = format!("`{}`: {error}:\n{}", args.join(" "), output.text());
            self.fail(self.case.source, text);
        };
        serde_json::from_str(&output.stdout)
            .inspect_err(complain)
            .ok()
    }

    fn fail(&mut self, source: usize, text: String) {
        self.failures.push(Failure::new(source, text));
    }
}
