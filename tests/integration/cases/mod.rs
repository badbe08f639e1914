//! Runs the Markdown under `tests/cases/`. The README there gives the syntax.

mod expectation;
mod parse;
mod run;
mod tests;

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use rayon::prelude::*;

use crate::support::BINARY;

struct Failure {
    /// A line of the file of cases.
    source: usize,
    text: String,
}

impl Failure {
    fn new(source: usize, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { source, text }
    }
}

#[test]
fn all() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let filter = env::var("CASES").unwrap_or_default().to_lowercase();
    let binary = env::var("CASES_BINARY").map_or(BINARY.into(), |path| root.join(path));
    assert!(binary.is_file(), "there is no {}", binary.display());
    let is_wanted = |name: &str| name.to_lowercase().contains(&filter);

    let (mut cases, mut reports) = (Vec::new(), Vec::new());
    for path in files_under(&root.join("tests/cases")) {
        let file = path.strip_prefix(root).unwrap().to_str().unwrap();
        let file = file.replace('\\', "/");
        if file == "tests/cases/README.md" {
            continue;
        }
        match parse::cases(&fs::read_to_string(&path).unwrap()) {
            Ok(parsed) => cases.extend(parsed.into_iter().map(|case| (file.clone(), case))),
            Err(failure) => reports.push(report(&file, "Malformed", vec![failure])),
        }
    }
    cases.retain(|(file, case)| is_wanted(&format!("{file} {}", case.name)));
    reports.par_extend(cases.par_iter().filter_map(|(file, case)| {
        let failures = run::failures(case, binary.to_str().unwrap());
        (!failures.is_empty()).then(|| report(file, &case.name, failures))
    }));

    let (failed, ran) = (reports.len(), cases.len());
    assert!(
        failed == 0,
        "\n{}{failed} failed; {ran} ran",
        reports.concat()
    );
    assert!(ran > 0, "no case matches CASES={filter}");
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else if path.extension().is_some_and(|ending| ending == "md") {
            files.push(path);
        }
    }
    files.sort();
    files
}

fn report(file: &str, name: &str, mut failures: Vec<Failure>) -> String {
    failures.sort_by_key(|failure| failure.source);
    let mut report = format!("{name}\n");
    for Failure { source, text } in failures {
        writeln!(report, "  {file}:{source}: {text}").unwrap();
    }
    report + "\n"
}
