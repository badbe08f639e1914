//! Notes on what a change added to a list that a doc had in full.

use crate::support::Repo;

const FLAGS: [&str; 4] = ["--cone", "--soak", "--vent", "--fuel"];

fn parser(more: &str) -> String {
    let flags = FLAGS
        .map(|flag| format!("p.add_argument('{flag}')\n"))
        .concat();
    format!("import argparse\np = argparse.ArgumentParser()\n{flags}{more}")
}

fn table(flags: &[&str]) -> String {
    let rows: String = flags.iter().map(|it| format!("| `{it}` | … |\n")).collect();
    format!("# Kiln\n\n| Flag | Does |\n|---|---|\n{rows}")
}

fn notes_after(repo: &Repo, files: &[(&str, &str)]) -> Vec<String> {
    repo.commit(files);
    let report = repo.truedoc(&["check", "--since", "HEAD^", "--format", "json"]);
    let notes = report.ok().json()["notes"].as_array().unwrap().clone();
    let text = |it: &serde_json::Value| it.as_str().unwrap().to_owned();
    let note = |it: &serde_json::Value| {
        assert_eq!(it["rule"], "undocumented");
        format!("{}:{} {}", text(&it["doc"]), it["line"], text(&it["claim"]))
    };
    notes.iter().map(note).collect()
}

#[test]
fn a_new_flag_is_noted_only_where_a_doc_had_them_all() {
    let new = parser("p.add_argument('--door')\n");
    let hidden = parser("p.add_argument('--door', help=argparse.SUPPRESS)\n");
    let prose = "# Kiln\n\nGive `--cone` and `--soak`, or else `--vent` with `--fuel`.\n";
    let none: &[&str] = &[];
    for (readme, code, expected) in [
        (table(&FLAGS), &new, &["README.md:8 --door"][..]),
        (table(&FLAGS[..3]), &new, none),
        (table(&FLAGS) + "\nTry `--door` too.\n", &new, none),
        (table(&FLAGS), &hidden, none),
        (prose.to_owned(), &new, none),
    ] {
        let repo = Repo::with(&[("cli.py", &parser("")), ("README.md", &readme)]);
        assert_eq!(
            notes_after(&repo, &[("cli.py", code)]),
            expected,
            "{readme}"
        );
    }
}

#[test]
fn variables_tools_and_inputs_are_noted_too() {
    let names = ["cone", "soak", "vent", "fuel", "door"];
    let kinds = [
        (
            "app.js",
            "",
            "use(process.env.KILN_NAME);\n",
            ".env.example",
            "KILN_NAME=\n",
        ),
        (
            "server.py",
            "import mcp\n",
            "@app.tool()\ndef set_name(): pass\n",
            "README.md",
            "- `set_name`: sets it\n",
        ),
        (
            "action.yml",
            "inputs:\n",
            "  kiln-name:\n    required: true\n",
            "README.md",
            "## `kiln-name`\n",
        ),
    ];
    for (file, head, code, doc, entry) in kinds {
        let each = |form: &str, count: usize| -> String {
            let fill = |name: &&str| {
                form.replace("name", name)
                    .replace("NAME", &name.to_uppercase())
            };
            names[..count].iter().map(fill).collect()
        };
        let source = |count| head.to_owned() + &each(code, count);
        let repo = Repo::with(&[(file, &source(4)), (doc, &each(entry, 4))]);
        let notes = notes_after(&repo, &[(file, &source(5))]);
        assert_eq!(notes.len(), 1, "{file}");
        assert!(
            notes[0].starts_with(&format!("{doc}:4")) && notes[0].to_lowercase().ends_with("door")
        );
    }
}

#[test]
fn a_flag_that_only_moved_is_not_new() {
    let door = "import argparse\np = argparse.ArgumentParser()\np.add_argument('--door')\n";
    let repo = Repo::with(&[
        ("cli.py", &parser("")),
        ("old.py", door),
        ("README.md", &table(&FLAGS)),
    ]);
    let change = [
        ("cli.py", &*parser("p.add_argument('--door')\n")),
        ("old.py", "\n"),
    ];
    assert_eq!(notes_after(&repo, &change), [""; 0]);
}

#[test]
fn the_hook_says_it_once_and_only_a_setting_makes_it_count() {
    let repo = Repo::with(&[("cli.py", &parser("")), ("README.md", &table(&FLAGS))]);
    repo.truedoc(&["install"]).ok();
    let code = parser("p.add_argument('--door')\n");
    repo.commit(&[("cli.py", &code)]).says(
        "README.md:8: the new flag `--door` is not among the 4 that are listed here (see cli.py:7)",
    );
    assert!(
        !repo
            .commit(&[("cli.py", &(code + "p.parse_args()\n"))])
            .text()
            .contains("--door")
    );
    assert!(!repo.truedoc(&["check"]).ok().text().contains("--door"));

    let is_noted_under = |rule| {
        let output = repo.truedoc(&["check", "--since", "HEAD~2", "--rule", rule]);
        output.ok().text().contains("`--door` is not")
    };
    assert!(is_noted_under("undocumented") && !is_noted_under("flag"));

    let check = |settings: &str| {
        repo.write(".truedoc.toml", settings);
        let output = repo.truedoc(&["check", "--since", "HEAD~2"]);
        (output.code, output.text().contains("`--door` is not"))
    };
    assert_eq!(check("strict = true\n"), (0, true));
    assert_eq!(check("undocumented = 'fail'\n"), (1, true));
    assert_eq!(check("[rules]\nundocumented = false\n"), (0, false));
    assert_eq!(
        check("ignore = [{ rule = 'undocumented', claim = '--door' }]\n"),
        (0, false)
    );
}

#[test]
fn what_is_not_for_users_gets_no_note() {
    let names = ["KILN_CONE", "KILN_SOAK", "KILN_VENT", "KILN_FUEL"];
    let reads = names.map(|it| format!("use(process.env.{it});\n")).concat();
    let door = "use(process.env.KILN_DOOR);\n";
    for (files, count) in [
        (&[("door.js", door)][..], 1),
        (&[("templates/app/door.js", door)], 0),
        (
            &[("door.js", door), ("bin/kiln.sh", "export KILN_DOOR=1\n")],
            0,
        ),
    ] {
        let repo = Repo::with(&[("app.js", &reads), ("README.md", &table(&names))]);
        assert_eq!(notes_after(&repo, files).len(), count, "{files:?}");
    }
}
