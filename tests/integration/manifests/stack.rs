//! The Stack and Repository shape sections.

use crate::support::Repo;

/// The lines of one section of the codebase file.
fn section(repo: &Repo, heading: &str) -> Vec<String> {
    repo.truedoc(&["sync"]).ok();
    let file = repo.read(".claude/_extracted-codebase.md");
    let lines = file
        .lines()
        .skip_while(|line| *line != format!("## {heading}"))
        .skip(1);
    lines
        .take_while(|line| !line.starts_with('#'))
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn the_stack_names_what_is_used_and_outlives_an_update() {
    let package = |version| {
        format!(
            r#"{{"license": "MIT", "engines": {{"node": ">=20.9"}},
        "scripts": {{"dev": "x", "postinstall": "x"}},
        "dependencies": {{"next": "{version}", "pg": "8"}}, "devDependencies": {{"vitest": "3", "express": "5"}}}}"#
        )
    };
    let repo = Repo::with(&[
        ("package.json", &package("14")),
        ("pnpm-lock.yaml", ""),
        ("src/a.ts", ""),
    ]);
    let stack = [
        "- Language: TypeScript [inferred: file extensions]",
        "- Runtime: Node.js [found: package.json:1]",
        "- Framework: Next.js, from `next` [inferred: the dependency at package.json:3]",
        "- Database: PostgreSQL [inferred: the dependency at package.json:3]",
        "- Test tool: Vitest, from `vitest` [inferred: the dependency at package.json:3]",
        "- Package manager: pnpm [found: pnpm-lock.yaml:1]",
        "- Licence: MIT [found: package.json:1]",
        "- Command: `pnpm run dev` [found: package.json:2]",
    ];
    assert_eq!(section(&repo, "Stack"), stack);
    repo.commit(&[("package.json", &package("15"))]);
    assert_eq!(section(&repo, "Stack"), stack);
}

#[test]
fn the_shape_is_single_workspace_or_monorepo() {
    let repo = Repo::with(&[
        ("Cargo.toml", "[package]\nname = 'kiln'"),
        ("examples/a/Cargo.toml", ""),
    ]);
    assert_eq!(
        section(&repo, "Repository shape"),
        ["- Shape: `single` [found: Cargo.toml:1]"]
    );

    repo.commit(&[
        ("Cargo.toml", "[workspace]\nmembers = ['crates/*']"),
        ("crates/core/Cargo.toml", "[package]\nname = 'core'"),
    ]);
    let member = "- Member: `core` in `crates/core/` [found: crates/core/Cargo.toml:2]";
    assert_eq!(
        section(&repo, "Repository shape"),
        ["- Shape: `workspace` [found: Cargo.toml:2]", member]
    );

    repo.commit(&[("web/package.json", "{}")]);
    assert!(
        section(&repo, "Repository shape")
            .iter()
            .any(|line| line.starts_with("- Shape: `monorepo`"))
    );
}

#[test]
fn a_manifest_says_how_several_licence_texts_combine() {
    let repo = Repo::with(&[
        (
            "Cargo.toml",
            "[package]\nname = 'kiln'\nlicense = 'MIT OR Apache-2.0'",
        ),
        ("LICENSE-APACHE", "Apache License, Version 2.0"),
        (
            "LICENSE-MIT",
            "Permission is hereby granted, free of charge, to any person obtaining a copy",
        ),
    ]);
    assert_eq!(repo.context()["codebase"]["license"], "MIT OR Apache-2.0");
}
