//! The codebase model, and the file that is written from it.

mod brief;
mod commands;
mod diffs;
mod dotnet;
mod entities;
mod file;
mod flutter;
mod leftovers;
mod lookalikes;
mod miscounts;
mod mistaken;
mod overreach;
mod practice;
mod proofs;
mod routes;
mod signals;

use serde_json::Value;

use crate::support::Repo;

/// The `codebase` object of a repository with these files. Every place in it must resolve.
fn codebase(files: &[(&str, &str)]) -> Value {
    let codebase = Repo::with(files).context()["codebase"].take();
    for item in codebase
        .as_object()
        .unwrap()
        .values()
        .filter_map(Value::as_array)
        .flatten()
    {
        if let (Some(path), Some(line)) = (item["path"].as_str(), item["line"].as_u64()) {
            let (_, text) = files.iter().find(|(name, _)| *name == path).unwrap();
            assert!(
                (1..=text.lines().count().max(1) as u64).contains(&line),
                "{item}"
            );
        }
    }
    codebase
}

/// The codebase file of a repository with these files.
fn written(files: &[(&str, &str)]) -> String {
    let repo = Repo::with(files);
    repo.truedoc(&["sync"]).ok();
    repo.read(".claude/_extracted-codebase.md")
}

#[track_caller]
fn has_all(text: &str, lines: &[&str]) {
    for line in lines {
        assert!(text.contains(line), "expected {line:?} in:\n{text}");
    }
}

fn names(list: &Value) -> Vec<&str> {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item["name"].as_str().unwrap()).collect()
}
