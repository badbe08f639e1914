//! Where the tests are, how they are named, and what runs them.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::paths;
use crate::base::text::listed;
use crate::code::syntax::Language;
use crate::context::codebase::{Cited, Convention, Tests, conventions, distinct};
use crate::repo::File;

const TEST_FOLDERS: &str = "test tests Tests __tests__ spec e2e cypress androidTest";
const NAMINGS: [&str; 7] = [
    "test_*", "*_test", "*_spec", "*.test", "*.spec", "*Test", "*Tests",
];
const SERVICES: [(&str, &str); 11] = [
    ("GitHub Actions", ".github/workflows"),
    ("GitLab CI", ".gitlab-ci.yml"),
    ("CircleCI", ".circleci"),
    ("Travis CI", ".travis.yml"),
    ("Jenkins", "Jenkinsfile"),
    ("Azure Pipelines", "azure-pipelines.yml"),
    ("Buildkite", ".buildkite"),
    ("Drone", ".drone.yml"),
    ("Woodpecker", ".woodpecker.yml"),
    ("Woodpecker", ".woodpecker"),
    ("Forgejo Actions", ".forgejo/workflows"),
];

pub fn of(tests: &[(&str, Language)], files: &[&File]) -> Tests {
    let (mut folders, mut beside_code) = (BTreeSet::new(), 0);
    for (path, _) in tests.iter().filter(|(path, _)| !is_route(path)) {
        match paths::ancestors(path)
            .filter(|folder| listed(TEST_FOLDERS, paths::name(folder)))
            .last()
        {
            Some(folder) => {
                let depth = if folder.contains('/') { "**/" } else { "" };
                folders.insert(format!("{depth}{}/", paths::name(folder)));
            }
            None if beside_code < 2 => beside_code += usize::from(has_subject(path, files)),
            None => {}
        }
    }
    let service = |&(name, place): &(&str, &str)| {
        let config = files
            .iter()
            .find(|file| paths::is_within(&file.path, place))?;
        Some(Cited::new(name, &config.path, 1))
    };
    // Where the tests have folders, one `test_settings.py` beside `settings.py` is a coincidence.
    let beside_code = beside_code > usize::from(!folders.is_empty());
    Tests {
        folders: folders.into_iter().collect(),
        beside_code,
        ci: distinct(SERVICES.iter().filter_map(service).collect()),
        ..Tests::default()
    }
}

/// Where folders spell a URL, `test/` is a part of it.
fn is_route(path: &str) -> bool {
    naming_of(path).is_none()
        && (listed("route page layout +server +page", paths::stem(path))
            || path.contains("pages/api/"))
}

/// Does the file that a test is named after lie in the test's folder?
fn has_subject(test: &str, files: &[&File]) -> bool {
    let Some(naming) = naming_of(test) else {
        return false;
    };
    let stem = paths::stem(test);
    let subject = match naming.strip_prefix('*') {
        Some(ending) => &stem[..stem.len() - ending.len()],
        None => &stem[naming.len() - 1..],
    };
    let start = format!(
        "{}{subject}.",
        &test[..test.len() - paths::name(test).len()]
    );
    let from = files.partition_point(|file| file.path < start);
    let mut namesakes = files[from..]
        .iter()
        .take_while(|it| it.path.starts_with(&start));
    namesakes.any(|it| it.role == paths::Role::Product)
}

fn naming_of(path: &str) -> Option<&'static str> {
    let stem = paths::stem(path);
    NAMINGS
        .into_iter()
        .find(|naming| match naming.strip_prefix('*') {
            Some(ending) => stem.ends_with(ending),
            // Elixir's tests are scripts, so `test_view.ex` is a helper or the product's.
            None => stem.starts_with(naming.trim_end_matches('*')) && !path.ends_with(".ex"),
        })
}

pub fn naming(tests: &[(&str, Language)]) -> impl Iterator<Item = Convention> {
    let mut counts = BTreeMap::<_, BTreeMap<_, usize>>::new();
    for (path, naming) in tests
        .iter()
        .filter_map(|(path, _)| Some((path, naming_of(path)?)))
    {
        *counts
            .entry(paths::extension(path))
            .or_default()
            .entry(naming)
            .or_default() += 1;
    }
    counts.into_iter().filter_map(|(extension, namings)| {
        let (naming, _) = namings
            .iter()
            .find(|(_, count)| conventions::is_usual(**count, namings.values().sum()))?;
        Some(Convention {
            subject: format!("Names of .{extension} tests"),
            style: format!("{naming}.{extension}"),
        })
    })
}
