//! Docs that are right, although the code no longer spells out what they name.

use crate::support::Repo;

const NONE: [&str; 0] = [];
const WITH_FLAG: &str = "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--dry-run')\nparser.add_argument('--output')\n";
const PROGRAM: (&str, &str) = (
    "pyproject.toml",
    "[project]\nname = \"sift\"\n[project.scripts]\nsift = \"cli:main\"\n",
);

fn without_flag() -> String {
    WITH_FLAG.replace("parser.add_argument('--dry-run')\n", "")
}

#[test]
fn code_that_left_for_another_repository_takes_its_names_along() {
    for (helpers, findings) in [(2, 1), (25, 0)] {
        let repo = Repo::with(&[
            PROGRAM,
            ("README.md", "Call `fetch_rows()`.\n"),
            ("core/rows.py", "def fetch_rows(): pass\n"),
        ]);
        (0..helpers).for_each(|number| repo.write(&format!("core/part{number}.py"), "pass\n"));
        repo.commit(&[]);
        repo.git(&["rm", "-rq", "core"]);
        repo.commit(&[]);
        assert_eq!(repo.findings().len(), findings, "{helpers}");
    }
}

#[test]
fn a_flag_that_another_file_still_spells_out_may_be_parsed_there() {
    let repo = Repo::with(&[
        PROGRAM,
        ("README.md", "Run `sift --dry-run`.\n"),
        ("cli.py", WITH_FLAG),
    ]);
    repo.commit(&[("cli.py", &without_flag())]);
    assert_eq!(repo.findings(), ["flag README.md:1 --dry-run"]);
    repo.commit(&[("options.py", "dry = homemade('--dry-run')\n")]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn upgrade_guides_and_sentences_about_a_change_speak_of_the_past() {
    let repo = Repo::with(&[
        PROGRAM,
        ("cli.py", WITH_FLAG),
        ("UPGRADE.md", "Run `sift --dry-run`.\n"),
        ("README.md", "`sift --dry-run` is now the default.\n"),
        ("USAGE.md", "Run `sift --dry-run`.\n"),
    ]);
    repo.commit(&[("cli.py", &without_flag())]);
    assert_eq!(repo.findings(), ["flag USAGE.md:1 --dry-run"]);
}

#[test]
fn extras_that_became_dynamic_may_still_be_there() {
    let manifest = |rest: &str| format!("[project]\nname = \"sift\"\n{rest}");
    let repo = Repo::with(&[
        ("README.md", "```sh\npip install 'sift[excel]'\n```\n"),
        (
            "pyproject.toml",
            &manifest("[project.optional-dependencies]\nexcel = []\n"),
        ),
    ]);
    repo.commit(&[("pyproject.toml", &manifest(""))]);
    assert_eq!(repo.findings(), ["command README.md:2 excel"]);
    repo.commit(&[(
        "pyproject.toml",
        &manifest("dynamic = [\"optional-dependencies\"]\n"),
    )]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn another_owners_member_is_not_our_removed_namesake() {
    let readme = "Use `React.createContext`, or our `createContext()`.\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        (
            "src/a.ts",
            "import React from 'react'\nexport function createContext() {}\n",
        ),
    ]);
    repo.commit(&[("src/a.ts", "import React from 'react'\n")]);
    let findings = &repo.check()["findings"];
    assert_eq!(
        (findings.as_array().unwrap().len(), &findings[0]["column"]),
        (1, &36.into())
    );
}

#[test]
fn a_variable_may_be_derived_from_a_nested_key() {
    let keys = [
        "host", "user", "mode", "port", "log", "zone", "team", "lang",
    ];
    let reads: String = keys
        .iter()
        .map(|key| format!("\tviper.GetString(\"{key}\")\n"))
        .collect();
    let code = &format!(
        "package main\nimport \"github.com/spf13/viper\"\nfunc main() {{\n\tviper.SetEnvPrefix(\"SIFT\")\n\tviper.AutomaticEnv()\n{reads}}}\n"
    );
    let names = keys.iter().chain(&["sync_push_interval", "nowhere_at_all"]);
    let readme: String = names
        .map(|name| format!("export SIFT_{}=1\n", name.to_uppercase()))
        .collect();
    let other = "package main\nvar every = wrapped.Duration(\"sync.push-interval\")\n";
    let repo = Repo::with(&[
        ("README.md", &format!("```sh\n{readme}```\n")),
        ("main.go", code),
        ("sync.go", other),
    ]);
    assert_eq!(repo.findings(), ["env README.md:11 SIFT_NOWHERE_AT_ALL"]);
}

#[test]
fn a_stray_nul_does_not_hide_a_source_file() {
    let repo = Repo::with(&[
        PROGRAM,
        ("README.md", "Run `sift --dry-run`.\n"),
        ("cli.py", WITH_FLAG),
    ]);
    repo.commit(&[("cli.py", &without_flag())]);
    repo.commit(&[("cli.py", &format!("{WITH_FLAG}separator = '\0'\n"))]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn a_file_that_the_code_still_looks_for_need_not_be_in_the_repository() {
    let readme = "Sift reads its notes from `SIEVE.md`.\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        ("SIEVE.md", "Notes.\n"),
        ("cli.py", "notes = open('SIEVE.md')\n"),
    ]);
    repo.git(&["rm", "-q", "SIEVE.md"]);
    assert_eq!(repo.findings(), NONE);
    repo.write("cli.py", "notes = ''\n");
    assert_eq!(repo.findings(), ["path README.md:1 SIEVE.md"]);
}

#[test]
fn links_that_a_generator_owns_are_left_alone() {
    let readme = "<!-- ALL-CONTRIBUTORS-LIST:START -->\n<a href=\"#ideas-one\">💡</a>\n<!-- ALL-CONTRIBUTORS-LIST:END -->\n\n[Ideas](#ideas)\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        ("internal/README.src.md", "[Usage](usage.md)\n"),
    ]);
    assert_eq!(repo.findings(), ["anchor README.md:5 #ideas"]);
}

#[test]
fn a_well_known_variable_is_not_renamed_to_a_stranger() {
    let code = |name: &str| format!("const local = process.env.{name};\n");
    let repo = Repo::with(&[
        ("README.md", "Set the variable `NODE_ENV`.\n"),
        ("site.js", &code("NODE_ENV")),
    ]);
    repo.commit(&[("site.js", &code("DOCS_LOCAL"))]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn a_tools_readme_may_speak_of_its_users_scripts() {
    let readme = "# Duo\n\nIt runs, among others, `npm run watch-js`.\n\n## Contributing\n\nRun `npm run check-types`.\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        (
            "package.json",
            r#"{"name": "duo", "bin": {"duo": "duo.js"}, "scripts": {}}"#,
        ),
    ]);
    assert_eq!(repo.findings(), ["command README.md:7 check-types"]);
}

#[test]
fn rakes_task_libraries_define_their_usual_task() {
    let repo = Repo::with(&[
        ("CONTRIBUTING.md", "Run `rake test`.\n"),
        ("Rakefile", "task :test do\nend\n"),
    ]);
    repo.commit(&[("Rakefile", "Rake::TestTask.new do |t|\nend\n")]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn a_swift_package_may_have_a_manifest_for_an_older_toolchain() {
    let repo = Repo::with(&[
        ("README.md", "Requires Swift 5.9 or later.\n"),
        ("Package.swift", "// swift-tools-version: 6.0\n"),
    ]);
    assert_eq!(repo.findings().len(), 1);
    repo.commit(&[("Package@swift-5.9.swift", "// swift-tools-version: 5.9\n")]);
    assert_eq!(repo.findings(), NONE);
}
