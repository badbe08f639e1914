//! The rules `link` and `anchor`.

use crate::support::Repo;

const NONE: [&str; 0] = [];

#[test]
fn every_form_of_link_is_read_at_its_exact_place() {
    let readme = "# Été\n\nÉté [a](one.md) ![b](two.png \"Title\") [c][ref] [again][ref]\n\n\
        [![badge](four.svg)](five.md) <a href='six.md'>d</a>\n\n<p>\n  <img src=\"seven.png\">\n</p>\n\n\
        | Page |\n|---|\n| [e](eight%20b.md?raw=true) |\n\n[ref]: <three.md>\n";
    let repo = Repo::with(&[("README.md", readme)]);
    let claims = [
        "3 one.md",
        "3 two.png",
        "5 four.svg",
        "5 five.md",
        "5 six.md",
        "8 seven.png",
        "13 eight%20b.md?raw=true",
        "15 three.md",
    ];
    assert_eq!(
        repo.findings(),
        claims.map(|claim| format!("link README.md:{claim}"))
    );
    assert_eq!(repo.check()["findings"][0]["column"], 9);
}

#[test]
fn links_that_may_be_right_are_left_alone() {
    let readme = "[a](https://example.org/x.md) [b](mailto:a@example.org) [c](../../issues) [d](out/api.md) [e](src)\n\
        [f](my%20notes.md) [g](url) [h]({{base}}/x.md) [i](/src/lib.rs#L3) `[j](code.md)` <!-- [k](hidden.md) -->\n\n\
        ```\n[l](block.md)\n```\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        (".gitignore", "out/\n"),
        ("src/lib.rs", ""),
        ("my notes.md", ""),
    ]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn letter_case_and_moves_are_suggested() {
    let repo = Repo::with(&[
        ("docs/a.md", "[1](./setup.md#top) [2](Usage.md)\n"),
        ("docs/setup.md", "# Setup\n\nRun it.\n"),
        ("docs/usage.md", ""),
    ]);
    repo.git(&["mv", "docs/setup.md", "docs/install.md"]);
    repo.commit(&[]);
    repo.git(&["mv", "docs/install.md", "INSTALL.md"]);
    repo.commit(&[]);
    assert_eq!(
        repo.findings(),
        [
            "link docs/a.md:1 ./setup.md#top -> ../INSTALL.md#top",
            "link docs/a.md:1 Usage.md -> usage.md"
        ]
    );
    let findings = &repo.check()["findings"];
    assert_eq!(
        [&findings[0]["witness"], &findings[1]["witness"]],
        ["history", "near-miss"]
    );
    assert_eq!(
        findings[0]["evidence"][0]["commit"],
        repo.git(&["rev-parse", "HEAD~"]).stdout.trim()
    );
}

#[test]
fn anchors_follow_githubs_slugs() {
    let readme = "[1](#load--save) [2](#-go) [3](#use_it-now) [4](#again-1) [5](#caf%C3%A9) [6](#mass) [7](#Centred) [8](#top)\n\
        [9](#again-2) [10](#use-it-now) [11](NEWS.md#v2)\n\n\
        ## Load & save\n## 🚀 Go\n## `use_it` *now*\n## Again\n## Again\n## Café\n<a name='mass'></a>\n\n<h2 align=\"center\">Centred</h2>\n";
    let repo = Repo::with(&[("README.md", readme), ("NEWS.md", "# v1\n")]);
    assert_eq!(
        repo.findings(),
        [
            "anchor README.md:2 #again-2",
            "anchor README.md:2 #use-it-now -> #use_it-now",
            "anchor README.md:2 NEWS.md#v2"
        ]
    );
}

#[test]
fn a_reworded_heading_is_followed() {
    let repo = Repo::with(&[
        ("README.md", "[Start](docs/a.md#setup)\n"),
        ("docs/a.md", "# A\n\n## Setup\n\nText.\n"),
    ]);
    repo.commit(&[("docs/a.md", "# A\n\n## Getting going\n\nText.\n")]);
    assert_eq!(
        repo.findings(),
        ["anchor README.md:1 docs/a.md#setup -> docs/a.md#getting-going"]
    );
}

#[test]
fn vitepress_routes_and_slugs() {
    let page = "[1](/config/) [2](/config/build.html#build-minify) [3](../config/build#_2-more) [4](/logo.svg) [5](/config/build#own)\n\n\
        [6](/config/serve) [7](/config/build#build-target)\n";
    let repo = Repo::with(&[
        ("docs/.vitepress/config.ts", "export default {}\n"),
        ("docs/guide/start.md", page),
        ("docs/config/index.md", ""),
        (
            "docs/config/build.md",
            "## build.minify\n## 2 more\n## Other {#own}\n",
        ),
        ("docs/public/logo.svg", ""),
    ]);
    assert_eq!(
        repo.findings(),
        [
            "link docs/guide/start.md:3 /config/serve",
            "anchor docs/guide/start.md:3 /config/build#build-target"
        ]
    );
}

#[test]
fn mkdocs_routes_slugs_and_includes() {
    let repo = Repo::with(&[
        ("mkdocs.yml", "site_name: Kiln\n"),
        (
            "docs/start.md",
            "[1](../usage/#load-save) [2](usage.md#cafe) [3](api.md#kiln.fire)\n\n[4](gone.md) [5](usage.md#other)\n",
        ),
        ("docs/usage.md", "## Load & save\n## Café\n"),
        ("docs/api.md", "::: kiln\n"),
    ]);
    assert_eq!(
        repo.findings(),
        [
            "link docs/start.md:3 gone.md",
            "anchor docs/start.md:3 usage.md#other"
        ]
    );
}

#[test]
fn docusaurus_and_mdbook_routes() {
    let repo = Repo::with(&[
        ("site/docusaurus.config.js", "module.exports = {}\n"),
        (
            "site/docs/a.md",
            "[1](/docs/intro) [2](/docs/renamed) [3](/img/a.png) [4](/blog)\n\n[5](/docs/nowhere)\n",
        ),
        ("site/docs/01-intro.md", ""),
        ("site/docs/b.md", "---\nslug: /renamed\n---\n"),
        ("site/static/img/a.png", ""),
        ("doc/book.toml", "[book]\n"),
        ("doc/src/a.md", "[1](b.html)\n\n[2](c.html)\n"),
        ("doc/src/b.md", ""),
    ]);
    assert_eq!(
        repo.findings(),
        [
            "link doc/src/a.md:3 c.html",
            "link site/docs/a.md:3 /docs/nowhere"
        ]
    );
}

#[test]
fn records_fixtures_and_vendored_docs_are_not_checked() {
    let checked = [
        ".claude/skills/plan/SKILL.md",
        ".github/CONTRIBUTING.md",
        "USAGE.MD",
        "api/AGENTS.md",
        "api/docs/a.mdx",
        "api/readme.md",
    ];
    let left_out = [
        "CHANGELOG.md",
        "docs/adr/001.md",
        "docs/rfd-012-storage.md",
        "docs/_snippets/a.md",
        "docs/blog/a.md",
        "docs/2025-01-02-idea.md",
        "docs/v1.2/a.md",
        "tests/fixtures/a/README.md",
        "vendor/a/README.md",
        "src/prompt.md",
    ];
    let repo = Repo::with(
        &checked
            .iter()
            .chain(&left_out)
            .map(|path| (*path, "[a](gone.md)\n"))
            .collect::<Vec<_>>(),
    );
    assert_eq!(
        repo.findings(),
        checked.map(|path| format!("link {path}:1 gone.md"))
    );
}
