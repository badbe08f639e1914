//! `.truedoc.toml` and inline ignores.

use crate::support::Repo;

#[test]
fn settings_choose_docs_rules_and_findings() {
    let links = "[a](one.md) [b](#two)\n";
    let repo = Repo::with(&[
        ("README.md", links),
        ("notes/a.md", links),
        ("docs/draft/a.md", links),
        ("docs/b.md", links),
    ]);
    let settings = "docs = [\"notes/*.md\"]\nexclude = [\"docs/draft\"]\nignore = [{ doc = \"docs/*.md\", claim = \"one.md\", reason = \"soon\" }]\n\n[rules]\nanchor = \"off\"\n";
    repo.write(".truedoc.toml", settings);
    assert_eq!(
        repo.findings(),
        ["link README.md:1 one.md", "link notes/a.md:1 one.md"]
    );
    repo.write(".truedoc.toml", "[rules]\nlink = false\nanchor = false\n");
    repo.truedoc(&["check"]).ok();
}

#[test]
fn broken_settings_name_the_line_and_the_nearest_key() {
    let repo = Repo::with(&[("README.md", "# Kiln\n")]);
    for (settings, message) in [
        (
            "\nexlude = []\n",
            ".truedoc.toml:2: unknown key `exlude`; the nearest known key is `exclude`",
        ),
        (
            "[rules]\nlinks = false\n",
            ".truedoc.toml:2: unknown key `links`; the nearest known key is `link`",
        ),
        (
            "[answers]\nmision = \"x\"\n",
            "the nearest known key is `mission`",
        ),
        ("strict = \"yes\"\n", ".truedoc.toml:1: invalid type"),
        ("docs = [\"[\"]\n", ".truedoc.toml:1: error parsing glob"),
    ] {
        repo.write(".truedoc.toml", settings);
        let failed = repo.truedoc(&["check"]).says(message);
        assert_eq!((failed.code, failed.text().lines().count()), (2, 1));
    }
}

#[test]
fn an_inline_ignore_covers_its_line_or_the_next_block() {
    let readme = "[a](1.md) <!-- truedoc-ignore -->\n[b](2.md)\n\n\
        <!-- truedoc-ignore link -->\n- [c](3.md)\n- [d](4.md)\n  [e](#five)\n\n[f](6.md)\n\n\
        <!-- truedoc-ignore: still being written -->\n\n| [g](7.md) |\n|---|\n| [h](8.md) |\n\n\
        `<!-- truedoc-ignore-file -->` [i](9.md)\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        (
            "docs/a.md",
            "[a](1.md) [b](#two)\n\n<!-- truedoc-ignore-file anchor -->\n",
        ),
        ("docs/b.mdx", "{/* truedoc-ignore */}\n\n[a](1.md)\n"),
    ]);
    let left = [
        "link README.md:2 2.md",
        "anchor README.md:7 #five",
        "link README.md:9 6.md",
        "link README.md:17 9.md",
        "link docs/a.md:1 1.md",
    ];
    assert_eq!(repo.findings(), left);
}

#[test]
fn the_schema_lists_the_keys_that_are_accepted() {
    let schema: serde_json::Value =
        serde_json::from_str(include_str!("../../docs/truedoc.schema.json")).unwrap();
    let keys = |table: &serde_json::Value| {
        table["properties"]
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<Vec<_>>()
    };
    let repo = Repo::new();
    let rules = repo.truedoc(&["explain"]).ok().stdout;
    let rules: Vec<_> = rules
        .lines()
        .filter_map(|line| line.split(' ').next())
        .chain(["undocumented"])
        .collect();
    assert_eq!(
        schema["definitions"]["rule"]["enum"],
        serde_json::json!(rules)
    );

    let tables = &schema["properties"];
    let mut settings = String::from(
        "docs = []\nexclude = []\nstrict = true\nundocumented = 'fail'\nignore = []\n[rules]\n",
    );
    assert_eq!(
        keys(&schema),
        [
            "docs",
            "exclude",
            "strict",
            "undocumented",
            "ignore",
            "rules",
            "affected",
            "context",
            "answers"
        ]
    );
    for table in ["affected", "context", "answers"] {
        settings += &format!("[{table}]\n");
        for (key, about) in tables[table]["properties"].as_object().unwrap() {
            let value = match &about["default"] {
                _ if about["type"] == "boolean" => "true".into(),
                default if default.is_string() => default.to_string(),
                _ => "'Kilns'".into(),
            };
            settings += &format!("{key} = {value}\n");
        }
    }
    repo.write(".truedoc.toml", settings);
    repo.truedoc(&["check"]).ok();
}
