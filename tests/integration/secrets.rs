//! Secrets stay where they are, and hidden characters reach no output.

use crate::support::Repo;

const CONTEXT: [&str; 4] = [
    ".claude/project-context.json",
    ".claude/_extracted-business.md",
    ".claude/_extracted-codebase.md",
    ".claude/rules/project-context.md",
];

/// All that any command prints or generates.
fn everything(repo: &Repo) -> String {
    let formats = ["human", "short", "json", "github", "markdown", "sarif"];
    let checks = formats.map(|format| repo.truedoc(&["check", "--format", format]));
    let others = [
        &["hook", "session-start"][..],
        &["hook", "post-commit"],
        &["fix", "--dry-run"],
        &["context"],
        &["context", "--format", "json"],
        &["gather", "--format", "json", "stripe", "key"],
        &["init", "--claude"],
    ]
    .map(|args| repo.truedoc(args).ok());
    let printed = checks.iter().chain(&others).map(|output| output.text());
    printed.chain(CONTEXT.map(|path| repo.read(path))).collect()
}

fn documenting(key: &str, value: &str) -> String {
    format!("# App\n\n| Variable | Default |\n|-|-|\n| `{key}` | `{value}` |\n")
}

#[test]
fn a_secret_default_is_reported_but_neither_printed_nor_written() {
    for (key, documented, code) in [
        (
            "APP_STRIPE_KEY",
            "changeme",
            "K = os.environ.get('APP_STRIPE_KEY', 'made-up-SEKRET-1234567890')",
        ),
        (
            "APP_DB_URL",
            "postgres://localhost/app",
            "U = os.environ.get('APP_DB_URL', 'postgres://u:SEKRET@db/app')",
        ),
        (
            "APP_PASSWORD",
            "oldSEKRET",
            "USUAL = 'newSEKRET'\nP = os.environ.get('APP_PASSWORD', USUAL)",
        ),
        (
            "APP_ACCESS_TOKENS",
            "changeme",
            "T = os.environ.get('APP_ACCESS_TOKENS', 'SEKRET3')",
        ),
        (
            "APP_TOKEN",
            "abc",
            "T = os.environ.get(\n    'APP_TOKEN',\n    'SEKRET',\n)",
        ),
    ] {
        let readme = documenting(key, documented);
        let code = format!("import os\n{code}\n");
        let repo = Repo::with(&[("a.py", &code), ("README.md", &readme)]);
        let findings = &repo.check()["findings"];
        assert_eq!(findings[0]["line"], 5, "{key}");
        assert!(findings[0]["message"].to_string().contains(key));
        assert!(findings[0]["suggestion"].is_null());
        let said = everything(&repo);
        assert!(!said.contains("SEKRET"), "{said}");
        repo.truedoc(&["fix"]).ok();
        assert_eq!(repo.read("README.md"), readme);
    }
}

#[test]
fn an_excerpt_hides_a_secret_that_shares_the_line() {
    let code = "import os\napi_key = 'SEKRET'; n = os.environ.get('APP_WORKERS', '4')\n";
    let repo = Repo::with(&[
        ("a.py", code),
        ("README.md", &documenting("APP_WORKERS", "2")),
    ]);
    assert_eq!(repo.findings(), ["default README.md:5 2 -> 4"]);
    repo.truedoc(&["check"]).says("api_key = '******'; n =");
}

#[test]
fn the_name_of_a_secret_is_still_mended() {
    let reading = |name| format!("import os\nkey = os.environ['{name}']\n");
    let repo = Repo::with(&[
        ("a.py", &reading("APP_STRIPE_KEY")),
        ("README.md", "# App\n\nSet `APP_STRIPE_KEY` first.\n"),
    ]);
    repo.commit(&[("a.py", &reading("APP_STRIPE_SECRET"))]);
    repo.truedoc(&["fix"]).ok();
    assert!(repo.read("README.md").contains("`APP_STRIPE_SECRET`"));
}

#[test]
fn invisible_characters_reach_no_output_or_generated_file() {
    let hidden = ['\u{e0050}', '\u{202e}', '\u{2060}', '\u{200e}', '\u{e0100}'];
    let run = String::from_iter(hidden);
    let readme = format!(
        "# Kiln{run}\n\nKiln is a tool that fires{run} clay for potters.\n\n\
        ## Features\n\n- Fast{run} firing of pots\n\n[a](gone{run}.md)\n"
    );
    let package = format!(r#"{{"name": "kiln{run}", "description": "Fires{run} clay"}}"#);
    let repo = Repo::with(&[("README.md", &readme), ("package.json", &package)]);
    let said = everything(&repo);
    assert!(said.contains("gone\u{fffd}"), "{said}");
    assert!(
        !said.contains(hidden) && !said.contains("\\u202e"),
        "{said:?}"
    );
}

#[test]
fn a_password_that_left_the_code_is_not_repeated() {
    for readme in [
        "# App\n\n`log_in` uses password=oldSEKRET77.\n",
        "# App\n\n`log_in` takes the password `oldSEKRET77`.\n",
    ] {
        let code = "def log_in(password='oldSEKRET77'): pass\n";
        let repo = Repo::with(&[("a.py", code), ("README.md", readme)]);
        repo.commit(&[("a.py", "def log_in(password): pass\n")]);
        let affected = repo.truedoc(&["affected", "--since", "HEAD^", "--format", "json"]);
        let said = affected.ok().text() + &repo.check().to_string();
        assert!(!said.contains("SEKRET"), "{said}");
    }
}
