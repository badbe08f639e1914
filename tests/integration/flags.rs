//! The rule `flag`.

use crate::support::Repo;

/// For each library, a file that declares `--dry-run`, and how the code spells that name.
const PARSERS: &[(&str, &str, &str)] = &[
    (
        "src/main.rs",
        "dry_run",
        "#[derive(clap::Parser)]\nstruct Cli {\n    #[arg(long)]\n    dry_run: bool,\n}\n",
    ),
    (
        "src/main.rs",
        "dry-run",
        "use clap::Arg;\nfn cli() {\n    app.arg(Arg::new(\"d\").long(\"dry-run\"));\n}\n",
    ),
    (
        "main.go",
        "dry-run",
        "package main\nimport \"flag\"\nvar d = flag.Bool(\"dry-run\", false, \"try\")\n",
    ),
    (
        "cmd/root.go",
        "dry-run",
        "package cmd\nfunc init() {\n\troot.Flags().BoolVarP(&d, \"dry-run\", \"d\", false, \"try\")\n}\n",
    ),
    (
        "main.go",
        "dry-run",
        "package main\nimport \"github.com/urfave/cli/v2\"\nvar d = &cli.BoolFlag{Name: \"dry-run\"}\n",
    ),
    (
        "main.go",
        "DryRun",
        "package main\ntype CLI struct {\n\tDryRun bool `help:\"try\"`\n}\n",
    ),
    (
        "cli.py",
        "dry-run",
        "parser.add_argument('-d', '--dry-run', action='store_true')\n",
    ),
    (
        "cli.py",
        "dry-run",
        "import click\n@click.command()\n@click.option('--dry-run/--really')\ndef main(d):\n    pass\n",
    ),
    (
        "cli.py",
        "dry_run",
        "import typer\n@app.command()\ndef main(dry_run: bool = False):\n    pass\n",
    ),
    (
        "cli.ts",
        "dry-run",
        "import { program } from 'commander';\nprogram.option('-d, --dry-run', 'try');\n",
    ),
    (
        "cli.js",
        "dryRun",
        "const yargs = require('yargs');\nyargs.option('dryRun', { type: 'boolean' });\n",
    ),
    (
        "cli.js",
        "dry-run",
        "if (process.argv.includes('--dry-run')) rehearse();\n",
    ),
    (
        "lib/cli.rb",
        "dry_run",
        "class CLI < Thor\n  method_option :dry_run, type: :boolean\n  def run; end\nend\n",
    ),
    (
        "lib/tool.rb",
        "dry-run",
        "OptionParser.new do |o|\n  o.on('-d', '--[no-]dry-run', 'try')\nend\n",
    ),
    (
        "src/Run.php",
        "dry-run",
        "<?php\nclass Run extends Command {\n  function configure() { $this->addOption('dry-run', 'd'); }\n}\n",
    ),
    (
        "src/Run.java",
        "dry-run",
        "import picocli.CommandLine.Option;\nclass Run {\n  @Option(names = {\"-d\", \"--dry-run\"}) boolean d;\n}\n",
    ),
    (
        "src/Run.kt",
        "dryRun",
        "import com.github.ajalt.clikt.core.CliktCommand\nclass Run : CliktCommand() {\n  val dryRun by option().flag()\n}\n",
    ),
    (
        "Sources/Run.swift",
        "dryRun",
        "import ArgumentParser\nstruct Run: ParsableCommand {\n  @Flag(help: \"try\") var dryRun = false\n}\n",
    ),
];

const CARGO: (&str, &str) = (
    "Cargo.toml",
    "[package]\nname = \"sift\"\nversion = \"1.0.0\"\n",
);
const CLAP: &str = r#"use clap::{Parser, Subcommand};
#[derive(Parser)]
struct Cli {
    #[arg(short, long, alias = "loud")]
    noisy: bool,
    #[command(subcommand)]
    command: Action,
}
#[derive(Subcommand)]
enum Action {
    #[command(alias = "b")]
    Build {
        #[arg(long)]
        output: String,
    },
    Publish {
        #[arg(long)]
        registry: String,
    },
}
"#;

fn sift(readme: &str) -> Repo {
    Repo::with(&[CARGO, ("src/main.rs", CLAP), ("README.md", readme)])
}

#[test]
fn a_rename_is_followed_in_every_library() {
    for (path, spelling, code) in PARSERS {
        let repo = Repo::with(&[
            (path, code),
            ("README.md", "Pass `--dry-run` to rehearse.\n"),
        ]);
        assert_eq!(repo.findings(), [""; 0], "{code}");
        let renamed = spelling.replace("dry", "test").replace("Dry", "Test");
        repo.commit(&[(path, &code.replace(spelling, &renamed))]);
        assert_eq!(
            repo.findings(),
            ["flag README.md:1 --dry-run -> --test-run"],
            "{code}"
        );
    }
}

#[test]
fn a_comment_or_a_message_does_not_keep_a_flag_alive() {
    let repo = Repo::with(&[
        ("tool.py", "parser.add_argument('--fast')\n"),
        ("README.md", "```sh\npython tool.py --fast\n```\n"),
    ]);
    repo.commit(&[(
        "tool.py",
        "# parser.add_argument('--fast')\nprint('--fast', 'is gone')\n",
    )]);
    assert_eq!(repo.findings(), ["flag README.md:2 --fast"]);
    assert_eq!(repo.check()["findings"][0]["witness"], "history");
}

#[test]
fn a_parser_is_a_closed_list() {
    let repo = sift(
        "```sh\nsift build --output x --loud\nsift b --minify\nsift publish --registery r\nsift --help\n```\n",
    );
    assert_eq!(
        repo.findings(),
        [
            "flag README.md:3 --minify",
            "flag README.md:4 --registery -> --registry"
        ]
    );
}

#[test]
fn a_flag_of_another_subcommand_is_reported() {
    let repo = sift("```sh\nsift publish --output x\nsift b --output x --noisy\n```\n");
    assert_eq!(repo.findings(), ["flag README.md:2 --output"]);
}

#[test]
fn subcommands_are_checked() {
    let repo = sift("```sh\nsift build\nsift publish\nsift estimate\nsift help\n```\n");
    assert_eq!(repo.findings(), ["flag README.md:4 estimate"]);
    repo.commit(&[
        ("src/main.rs", &CLAP.replace("Publish", "Release")),
        ("README.md", "Run `sift publish`.\n"),
    ]);
    assert_eq!(repo.findings(), ["flag README.md:1 publish -> release"]);
}

#[test]
fn a_listing_must_pair_the_right_letter() {
    let repo = sift("```\n-l, --noisy    Say more\n    --output   Where to\n```\n");
    assert_eq!(repo.findings(), ["flag README.md:2 -l -> -n"]);
}

#[test]
fn other_programs_flags_and_the_past_are_left_alone() {
    let repo = sift(
        "```sh\ndocker run --registry r sift build --output x\nsift build -- --registry\n```\n\n\
         Give `--registry` to npm.\n\nThe `--registry` flag was removed.\n",
    );
    repo.commit(&[("src/main.rs", &CLAP.replace("registry", "target"))]);
    assert_eq!(repo.findings(), [""; 0]);
}

#[test]
fn flags_that_are_named_at_run_time_leave_the_list_open() {
    let code = "parser.add_argument('--fast')\nfor name in plugins():\n    parser.add_argument(f'--{name}')\n";
    let repo = Repo::with(&[
        ("tool.py", code),
        ("README.md", "Run `tool --fast --spelling`.\n"),
    ]);
    assert_eq!(repo.findings(), [""; 0]);
    repo.commit(&[("tool.py", "parser.add_argument('--fast')\n")]);
    assert_eq!(repo.findings(), ["flag README.md:1 --spelling"]);
}
