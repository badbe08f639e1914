//! The rules `default` and `port`.

use crate::support::Repo;

const FLAGS: (&str, &str) = (
    "main.go",
    "package main\nimport \"flag\"\nconst patience = 30 * time.Minute\n\
     var wait = flag.Duration(\"wait\", patience, \"\")\nvar retries = flag.Int(\"retries\", 3, \"\")\n\
     var workers = flag.Int(\"workers\", 0, \"\")\n",
);

#[test]
fn a_default_is_paired_with_its_key_in_every_layout() {
    for (layout, line) in [
        ("- `--retries`: how often to try (default: 5)\n", 1),
        ("The `--retries` flag defaults to `5`.\n", 1),
        ("| Flag | Default |\n|---|---|\n| `--retries` | `5` |\n", 3),
        ("## `--retries`\n\nHow often to try.\n\nDefault: 5\n", 5),
        (
            "```\n  --retries <N>\n        How often to try [default: 5]\n```\n",
            3,
        ),
    ] {
        let findings = |text: &str| Repo::with(&[FLAGS, ("README.md", text)]).findings();
        assert_eq!(
            findings(layout),
            [format!("default README.md:{line} 5 -> 3")],
            "{layout}"
        );
        assert_eq!(findings(&layout.replace('5', "3")), [""; 0], "{layout}");
    }
}

#[test]
fn constants_are_followed_and_units_converted() {
    let readme = "- `--wait` (default: 1800s)\n- `--wait` (default: 30 minutes)\n- `--wait` (default: 15 minutes)\n\
                  - `--workers` (default: 8)\n";
    assert_eq!(
        Repo::with(&[FLAGS, ("README.md", readme)]).findings(),
        ["default README.md:3 15 minutes"]
    );
}

#[test]
fn variables_settings_and_inputs_have_defaults() {
    let repo = Repo::with(&[
        (
            "app.py",
            "level = os.getenv('LOG_LEVEL', 'info')\nDEFAULT_BATCH_SIZE = 50\n",
        ),
        ("action.yml", "inputs:\n  depth:\n    default: 2\n"),
        (
            "README.md",
            "| Name | Default |\n|---|---|\n| `LOG_LEVEL` | `debug` |\n| `batch_size` | 20 |\n| `depth` | 1 |\n",
        ),
    ]);
    assert_eq!(
        repo.findings(),
        [
            "default README.md:3 debug -> info",
            "default README.md:4 20 -> 50",
            "default README.md:5 1 -> 2"
        ]
    );
}

#[test]
fn a_one_word_setting_needs_history() {
    let repo = Repo::with(&[
        ("app.js", "const DEFAULTS = { limit: 10 };\n"),
        ("README.md", "`limit` defaults to 20.\n"),
    ]);
    assert_eq!(repo.findings(), [""; 0]);
    repo.commit(&[("app.js", "const DEFAULTS = { limit: 20 };\n")]);
    repo.commit(&[("app.js", "const DEFAULTS = { limit: 30 };\n")]);
    assert_eq!(repo.findings(), ["default README.md:1 20 -> 30"]);
}

#[test]
fn a_changed_port_is_reported() {
    let repo = Repo::with(&[
        ("app.js", "app.listen(process.env.PORT || 3000);\n"),
        ("docs/api.md", "```sh\ncurl http://localhost:3000/up\n```\n"),
    ]);
    assert_eq!(repo.findings(), [""; 0]);
    repo.commit(&[("app.js", "app.listen(process.env.PORT || 4100);\n")]);
    assert_eq!(repo.findings(), ["port docs/api.md:2 3000 -> 4100"]);
}

#[test]
fn a_readme_must_send_its_reader_to_a_port_of_the_project() {
    let readme = "Open http://localhost:8081 in a browser.\n\nPostgres is running on port 5432.\n\n\
                  Run `shop --port 9100` and visit http://localhost:9100.\n\n\
                  ```sh\ndocker run -p 80:8000 acme/shop\ndocker run -p 81:8001 acme/other\n```\n";
    let repo = Repo::with(&[
        ("go.mod", "module example.org/acme/shop\n"),
        (
            "main.go",
            "package main\nfunc main() { http.ListenAndServe(\":7070\", nil) }\n",
        ),
        ("README.md", readme),
    ]);
    assert_eq!(
        repo.findings(),
        [
            "port README.md:1 8081 -> 7070",
            "port README.md:8 8000 -> 7070"
        ]
    );
}
