//! The rule `version`.

use super::{NONE, found};
use crate::support::Repo;

#[test]
fn each_runtimes_minimum_is_compared() {
    for (path, manifest, name, wrong, right) in [
        (
            "package.json",
            r#"{"engines": {"node": "^20.9 || >=22"}}"#,
            "Node.js",
            "18",
            "20",
        ),
        (
            "pyproject.toml",
            "[project]\nrequires-python = '>=3.10'",
            "Python",
            "3.9",
            "3.10",
        ),
        (
            "Cargo.toml",
            "[workspace.package]\nrust-version = '1.85'",
            "[Rust](https://h.org/1.2)",
            "1.70",
            "1.85",
        ),
        ("go.mod", "go 1.24.6", "Go", "1.25", "1.24"),
        (
            "a.gemspec",
            "s.required_ruby_version = '>= 3.2'",
            "Ruby",
            "2.7",
            "3.2",
        ),
        (
            "composer.json",
            r#"{"require": {"php": "^8.2"}}"#,
            "**PHP**",
            "7.4",
            "8.2",
        ),
        (
            "build.gradle",
            "sourceCompatibility = '17'",
            "JDK",
            "11",
            "17",
        ),
        (
            "Package.swift",
            "// swift-tools-version:6.0",
            "Swift",
            "5.9",
            "6.0",
        ),
    ] {
        let readme = |version| format!("# A\n\n## Requirements\n\n- {name} {version} or later\n");
        let repo = Repo::with(&[(path, manifest), ("README.md", &readme(wrong))]);
        assert_eq!(found(&repo), [format!("README.md:5 {wrong} -> {right}")]);
        repo.write("README.md", readme(right));
        assert_eq!(found(&repo), NONE, "{path}");
    }
}

#[test]
fn versions_that_are_not_the_projects_minimum_are_left_alone() {
    let repo = Repo::with(&[
        ("package.json", r#"{"engines": {"node": ">=20"}}"#),
        (".python-version", "3.13\n"),
        (
            "README.md",
            "# A\n\nRequires Python 3.11+.\n\n## Types\n\nThe native loader requires Node 22.18+.\n\n## Setup\n\nZstd support requires Node 16+.\n\n## History\n\nVersion 2.x requires Node 12+.\n",
        ),
        (
            "CONTRIBUTING.md",
            "## Prerequisites\n\n- Node 24 or later\n",
        ),
    ]);
    assert_eq!(found(&repo), NONE);
}

#[test]
fn badges_pins_frameworks_and_the_projects_own_version() {
    let package = |own, node, react| {
        format!(
            r#"{{"version": "{own}", "engines": {{"node": ">={node}"}}, "dependencies": {{"react": "^{react}"}}}}"#
        )
    };
    let readme = "# A\n\n![](https://img.shields.io/badge/node-%3E%3D18-green)\n\nLatest release: **v1.4.0**\n\nMade with React 18.\n\nThis app uses Ruby 3.1.2.\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        ("package.json", &package("1.4.0", 18, 18)),
        (".ruby-version", "3.1.2"),
    ]);
    assert_eq!(found(&repo), NONE);
    repo.commit(&[
        ("package.json", &package("1.5.0", 20, 19)),
        (".ruby-version", "3.3.0"),
    ]);
    assert_eq!(
        found(&repo),
        [
            "README.md:3 18 -> 20",
            "README.md:5 1.4.0 -> 1.5.0",
            "README.md:7 18 -> 19",
            "README.md:9 3.1.2 -> 3.3.0"
        ]
    );
}

#[test]
fn a_snippet_asks_for_a_release_that_is_out_of_date() {
    let readme = "```toml\nkiln = \"0.3\"\nother = \"0.3\"\n```\n\n```xml\n<artifactId>awl</artifactId>\n<version>1.0.0</version>\n```\n";
    let cargo = |version| format!("[package]\nname = 'kiln'\nversion = '{version}'");
    let pom = |version| {
        format!("<project><artifactId>awl</artifactId><version>{version}</version></project>")
    };
    let repo = Repo::with(&[
        ("README.md", readme),
        ("Cargo.toml", &cargo("0.3.0")),
        ("pom.xml", &pom("1.0.0")),
    ]);
    repo.commit(&[
        ("Cargo.toml", &cargo("0.3.9")),
        ("pom.xml", &pom("1.0.1-SNAPSHOT")),
    ]);
    assert_eq!(found(&repo), NONE);
    repo.commit(&[("Cargo.toml", &cargo("0.4.0")), ("pom.xml", &pom("1.0.1"))]);
    assert_eq!(
        found(&repo),
        ["README.md:2 0.3 -> 0.4", "README.md:8 1.0.0 -> 1.0.1"]
    );
}
