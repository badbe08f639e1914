//! A commit reuses the verdicts that it did not touch, and gives the result of a cold run.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;

use fastrand::Rng;

use crate::support::{Repo, finish};

/// The pieces of a project's files, each with the forms that it may take. Between them, they change
/// every kind of fact that a rule reads, most of them one at a time. `ABSENT` takes the file away.
#[rustfmt::skip]
const PIECES: &[(&str, &[&str])] = &[
    ("kiln/oven.py", &["", "\n"]),
    ("kiln/oven.py", &["def preheat_chamber(): pass\n", "def warm_chamber(): pass\n", ""]),
    ("kiln/oven.py", &["def measure_temperature(): pass\n"]),
    ("kiln/oven.py", &["MAX_SHELF_WEIGHT = 25\n", "MAX_SHELF_WEIGHT = 40\n"]),
    ("kiln/notes.py", &["x = 1\n", "x = 1  # measure_temprature\n"]),
    ("kiln/uses.py", &["print('we cannot cool_down now')\n", "print('we', cannot, cool_down, now)\n"]),
    ("tests/test_oven.py", &["x = 1\n", "x = 1\nstack_shelves()\n"]),
    ("kiln/cli.py", &["", "\n"]),
    ("kiln/cli.py", &["import argparse, os\nparser = argparse.ArgumentParser(prog='kiln')\nparser.add_argument('--glaze-name')\n"]),
    ("kiln/cli.py", &["parser.add_argument('--cone', default=6)\n", "parser.add_argument('--cone', default=9)\n", ""]),
    ("kiln/cli.py", &["parser.add_argument('--mode', choices=['slow', 'fast'])\n", "parser.add_argument('--mode', choices=['slow', 'quick'])\n"]),
    ("kiln/cli.py", &["os.getenv('KILN_DOOR_CODE')\n", "os.getenv('KILN_DOOR_PIN')\n"]),
    ("kiln/cli.py", &["", "parser.add_argument('--glaze-nme')\n"]),
    ("kiln/serve.py", &["app.run(port=8123)\n", "app.run(port=8124)\n"]),
    ("kiln/start.py", &["x = 1\n", "import argparse\nparser = argparse.ArgumentParser(prog='oven')\n"]),
    ("docs/shell.md", &["# Shell\n\nIt listens on port 8123.\n\n```sh\noven --glaze-nam ash\n```\n\n"]),
    ("kiln/files.py", &["open('firing.toml')\n", "open('schedule.toml')\n"]),
    ("kiln/models.py", &["", "\n"]),
    ("kiln/models.py", &["from django.db import models\nclass Pot(models.Model):\n    height = models.IntegerField()\n"]),
    ("kiln/models.py", &["", "class Shelf(models.Model):\n    pot = models.ForeignKey(Pot)\n"]),
    ("kiln/web.py", &["from flask import Flask\napp = Flask(__name__)\n"]),
    ("kiln/web.py", &["@app.get('/api/firings')\ndef all(): pass\n", "@app.get('/api/batches')\ndef all(): pass\n"]),
    ("kiln/__init__.py", &[""]),
    ("Makefile", &["glaze:\n\ttrue\n", "enamel:\n\ttrue\n"]),
    ("pyproject.toml", &["[project]\nname = 'kiln'\nscripts = { kiln = 'kiln.cli:main' }\n"]),
    ("pyproject.toml", &["requires-python = '>=3.10'\n", "requires-python = '>=3.12'\n"]),
    (".gitignore", &["", "kiln/local.py\n"]),
    ("README.md", &["# Kiln\n\n", "# Kiln\n\nIt fires pots.\n\n"]),
    ("README.md", &["Call `preheat_chamber()`, then `measure_temprature()`.\n\nCall `cool_down()` and `stack_shelves()`.\n\n"]),
    ("README.md", &["", "<!-- truedoc-ignore -->\n"]),
    ("README.md", &["Run `make glaze`. It needs Python 3.10 or later.\n\nThe code is in `kiln/oven.py` and `kiln/cli.py`, and the settings are in `kiln/local.py`.\n\n"]),
    ("README.md", &["```sh\nkiln --glaze-name ash --cone 6 --mode fast\nkiln --glaze-nme ash\n```\n\n"]),
    ("README.md", &["See [firing](docs/guide.md#firing).\n\nThe max shelf weight is 25 kilograms.\n\n"]),
    ("docs/guide.md", &["# Guide\n\n## Firing\n\n", "# Guide\n\n## Baking\n\n"]),
    ("docs/guide.md", &["Set the variable `KILN_DOOR_CODE`.\n\nThe schedule is read from `firing.toml`.\n\n"]),
    ("docs/guide.md", &["Send `GET /api/firings`.\n\n", ""]),
    ("docs/guide.md", &["| Flag | Default |\n|---|---|\n| `--cone` | `6` |\n\n"]),
    ("docs/guide.md", &["", "It follows kiln/oven.py:1, kiln/oven.py:2 and kiln/oven.py:3 closely.\n"]),
    (".claude/skills/fire/SKILL.md", &["# Fire\n\nRun `make glaze` first.\n\n"]),
    (".claude/skills/fire/SKILL.md", &["It is for any oven.\n", "It is for kiln.\n"]),
    ("docs/files.md", &["# Files\n\nSee `kiln/glazes/ash.py`, `latch.py`, [the tools](../tools/) and [cones](cones.md#sizes).\n\n"]),
    ("docs/files.md", &["Open [the vent](../kiln/vents/damper.py) and `kiln/firing.cfg`.\n\nIt has 2 recipes and 3 endpoints.\n\n"]),
    ("docs/shell.md", &["```sh\npython tools/stack.py --shelfs 2\npython sieve.py --glaze-nme ash\nnpm run polish\n```\n"]),
    ("docs/names.md", &["# Names\n\nCall `wedge_clay()` and `center_clay()`.\n\nSet the variable `KILN_WHEEL_SPEED`.\n"]),
    ("docs/other.md", &["# Other\n\n[Slips](#slips--engobes) and `preheat_chamber`.\n\n## Slips & engobes\n"]),
    ("kiln/glazes/ash.py", &["x = 1\n", ABSENT]),
    ("kiln/doors/latch.py", &["y = 2\n", ABSENT]),
    ("kiln/vents/dampers.py", &["z = 3\n", ABSENT]),
    ("kiln/vents/flue.py", &["z = 4\n"]),
    ("kiln/firing.cfg", &["[firing]\n", ABSENT]),
    ("kiln/firing.cfg.example", &[ABSENT, "[example]\n"]),
    ("kiln/clay.py", &["import os\ndef wedge_clay(): os.getenv('KILN_WHEEL_SPEED')\n", ABSENT, "\0"]),
    ("kiln/wheel.py", &["def center_clay(): pass\n", "w = 5\n"]),
    ("kiln/center_clay.png", &[ABSENT, "picture"]),
    ("kiln/more_web.py", &["from flask import Flask\napp = Flask(__name__)\n@app.get('/api/pots')\ndef a(): pass\n@app.get('/api/cups')\ndef b(): pass\n", ABSENT]),
    ("kiln/.gitignore", &[ABSENT, "glazes/\n"]),
    ("tools/stack.py", &["import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--shelves')\nparser.add_argument('--shelf')\n", ABSENT]),
    ("sieve.py", &[ABSENT, "import cli\n"]),
    ("recipes/bowl.txt", &["bowl\n"]),
    ("recipes/cup.txt", &["cup\n"]),
    ("recipes/jug.txt", &[ABSENT, "jug\n"]),
    ("package.json", &["{\"scripts\": {\"polish\": \"true\"}}", ABSENT, "{"]),
    ("mkdocs.yml", &[ABSENT, "site_name: Kiln\n"]),
    ("docs/cones.md", &["# Cones\n\n## Sizes\n\nRun `make glaze`.\n", ABSENT, "# Cones\n", "\0"]),
    ("docs/notes.org", &[ABSENT, "* Notes\n"]),
];

const ABSENT: &str = "absent";

type Files = BTreeMap<&'static str, String>;

/// Makes one commit of each set of files, and gives their ids.
fn import(commits: &[Files]) -> (Repo, Vec<String>) {
    let (repo, mut stream) = (Repo::new(), String::new());
    for files in commits {
        let header = "committer Test <test@example.org> 1767268800 +0000\ndata 6\nChange";
        writeln!(stream, "commit refs/heads/main\n{header}\ndeleteall").unwrap();
        for (path, text) in files {
            writeln!(stream, "M 644 inline {path}\ndata {}\n{text}", text.len()).unwrap();
        }
    }
    finish(
        repo.command("git").args(["fast-import", "--quiet"]),
        &stream,
    )
    .ok();
    let ids = repo.git(&["rev-list", "--reverse", "main"]);
    (repo, ids.stdout.lines().map(str::to_owned).collect())
}

/// The report, which must be that of a cold run, and what `--verbose` said.
#[track_caller]
fn checked(repo: &Repo, target: &[&str]) -> (String, String) {
    let check = |option| repo.truedoc(&[&["check", "--format", "json", option], target].concat());
    let (warm, cold) = (check("--verbose"), check("--no-cache"));
    assert!(warm.code < 2, "{}", warm.text());
    assert_eq!(warm.stdout, cold.stdout, "{}", warm.stderr);
    (warm.stdout, warm.stderr)
}

/// How many results of a kind `--verbose` said were reused, and how many were worked out.
fn tally(log: &str, kind: &str) -> (usize, usize) {
    let start = format!("truedoc: {kind}: ");
    let line = log.lines().find_map(|it| it.strip_prefix(&start));
    let mut counts = (line.unwrap_or_default().split(' ')).filter_map(|it| it.parse().ok());
    (counts.next().unwrap_or(0), counts.next().unwrap_or(0))
}

#[test]
fn random_edits_give_the_results_of_cold_runs() {
    let mut random = Rng::with_seed(1);
    let mut forms = vec![0; PIECES.len()];
    let files = |forms: &[usize]| {
        let mut files = Files::new();
        for ((path, texts), form) in PIECES.iter().zip(forms) {
            *files.entry(path).or_default() += texts[form % texts.len()];
        }
        files.retain(|_, text| text != ABSENT);
        files
    };
    let mut commits = vec![files(&forms)];
    let first = Repo::with(&Vec::from_iter(
        commits[0].iter().map(|(path, text)| (*path, &**text)),
    ));
    first.truedoc(&["sync"]).ok();
    let stored = [
        ".claude/project-context.json",
        ".claude/_extracted-codebase.md",
        ".claude/_extracted-business.md",
    ];
    let stored = stored.map(|path| (path, first.read(path)));
    let mut turns = Vec::from_iter((0..PIECES.len()).filter(|at| PIECES[*at].1.len() > 1));
    for _ in 0..3 {
        random.shuffle(&mut turns);
        for piece in &turns {
            forms[*piece] += 1;
            commits.push(files(&forms));
        }
    }

    // The report then shows how each context file differs from these.
    for files in &mut commits {
        files.extend(stored.clone());
    }
    let (repo, ids) = import(&commits);
    let mut texts_reused = 0;
    let (mut reports, mut reused, mut models_reused) = (BTreeSet::new(), 0, 0);
    for (number, id) in ids.iter().enumerate() {
        // Now and then, the next edit is also checked before it is committed.
        if number % 8 == 1 {
            repo.git(&["reset", "-q", "--hard", id]);
            repo.git(&["reset", "-q", "--soft", &ids[number - 1]]);
            checked(&repo, &[]);
        }
        let (report, log) = checked(&repo, &["--rev", id]);
        texts_reused += tally(&log, "context text").0;
        reports.insert(report);
        let context = |option| repo.truedoc(&["context", "--format", "json", "--rev", id, option]);
        let (warm, cold) = (context("--verbose"), context("--no-cache"));
        assert_eq!(warm.stdout, cold.stdout);
        models_reused += usize::from(warm.stderr.contains("codebase: 1 reused"));
        reused += usize::from(tally(&log, "verdicts of symbol").1 == 0);
    }
    assert!(
        reports.len() > ids.len() / 2,
        "most edits change the report"
    );
    assert!(reused > ids.len() / 8, "many edits leave a rule alone");
    assert!(models_reused > ids.len() / 8, "and the codebase's model");
    assert!(texts_reused > ids.len() / 4, "and a context file");
}

#[test]
fn an_edit_that_nothing_read_judges_nothing() {
    let repo = Repo::with(&[
        (
            "README.md",
            "# Kiln\n\nCall `fire_kiln()`, and run `make glaze`.\n",
        ),
        ("Makefile", "glaze:\n\ttrue\n"),
        ("kiln.py", "def fire_kiln(): pass\n"),
        ("shelf.py", "def stack(): pass\n"),
    ]);
    let log_after = |files: &[(&str, &str)]| {
        repo.commit(files);
        checked(&repo, &["--rev", "HEAD"]).1
    };
    log_after(&[]);
    let log = log_after(&[("shelf.py", "\ndef stack(): return pots\n")]);
    assert!(log.contains("sum of verdicts: 1 reused"), "{log}");
    assert!(
        !log.lines()
            .any(|it| it.contains("verdicts") && it.contains("1 extracted")),
        "{log}"
    );
    let log = log_after(&[("kiln.py", "def light_kiln(): pass\n")]);
    assert!(log.contains("verdicts of symbol: 0 reused"), "{log}");
    assert!(log.contains("verdicts of command: 1 reused"), "{log}");
}

#[test]
fn an_edit_of_one_doc_judges_no_other() {
    let repo = Repo::with(&[
        ("README.md", "# Kiln\n\nCall `fire_kiln()`.\n"),
        ("docs/guide.md", "# Guide\n\nCall `fire_kilm()`.\n"),
        ("docs/shelves.md", "# Shelves\n\nSee `kiln.py`.\n"),
        ("kiln.py", "def fire_kiln(): pass\n"),
    ]);
    checked(&repo, &["--rev", "HEAD"]);
    repo.commit(&[(
        "README.md",
        "# Kiln\n\nFirst of all:\n\nCall `fire_kiln()`.\n",
    )]);
    let (report, log) = checked(&repo, &["--rev", "HEAD"]);
    assert!(report.contains("fire_kilm"), "{report}");
    assert!(log.contains("verdicts of path: 1 reused"), "{log}");
    assert_eq!(tally(&log, "verdicts of symbol"), (1, 1), "{log}");
    assert_eq!(tally(&log, "sum of a doc"), (2, 1), "{log}");

    // What the kept verdicts read still counts.
    repo.commit(&[("kiln.py", "def fire_kiln(): pass\ndef fire_kilm(): pass\n")]);
    assert!(!checked(&repo, &["--rev", "HEAD"]).0.contains("fire_kilm"));
}

#[test]
fn a_change_of_the_code_judges_only_the_docs_that_asked_about_it() {
    let repo = Repo::with(&[
        ("README.md", "# Kiln\n\nCall `fire_kiln()` in `kiln.py`.\n"),
        (
            "docs/clay.md",
            "# Clay\n\nCall `wedge_clay()` in `clay.py`.\n",
        ),
        (
            "docs/wheel.md",
            "# Wheel\n\nCall `spin_wheel()` in `wheel.py`.\n",
        ),
        ("kiln.py", "def fire_kiln(): pass\n"),
        ("clay.py", "def wedge_clay(): pass\n"),
    ]);
    checked(&repo, &["--rev", "HEAD"]);
    let docs_judged = || {
        let log = checked(&repo, &["--rev", "HEAD"]).1;
        ["verdicts of symbol", "verdicts of path", "sum of a doc"].map(|it| tally(&log, it).1)
    };
    repo.commit(&[("clay.py", "def knead(): pass\n")]);
    assert_eq!(docs_judged(), [1, 0, 1], "an edit");
    repo.commit(&[("shelf.py", "def stack(): pass\n")]);
    assert_eq!(docs_judged(), [0, 0, 0], "a new file that no doc names");
    repo.commit(&[("wheel.py", "def spin_wheel(): pass\n")]);
    assert_eq!(docs_judged(), [1, 1, 1], "a new file that one doc names");
    repo.commit(&[("docs/shelf.md", "# Shelf\n\nSee `shelf.py`.\n")]);
    assert_eq!(docs_judged(), [0, 1, 1], "a new doc");
    repo.git(&["rm", "-q", "wheel.py"]);
    repo.commit(&[]);
    assert_eq!(docs_judged(), [1, 1, 1], "a deletion");
}

#[test]
fn a_verdict_loads_only_the_files_that_have_its_name() {
    let source = |number: usize, verb: &str| {
        let names = (0..8).map(|it| format!("def {verb}_pot_{number}_{it}(): pass\n"));
        (format!("pots/pot{number}.py"), names.collect::<String>())
    };
    let repo = Repo::with(&[("README.md", "# Kiln\n\nCall `fire_pot_7_0()`.\n")]);
    let check_after = |files: Vec<(String, String)>| {
        repo.commit(&Vec::from_iter(
            files.iter().map(|(path, text)| (&**path, &**text)),
        ));
        checked(&repo, &["--rev", "HEAD"])
    };
    check_after((0..64).map(|it| source(it, "fire")).collect());
    let (report, log) = check_after(vec![source(7, "bake")]);
    assert!(report.contains("bake_pot_7_0"), "{report}");
    assert_eq!(tally(&log, "concordance"), (1, 0), "{log}");
    assert!(tally(&log, "source").0 < 8, "{log}");

    // So many names are looked up in a concordance of the changed files too.
    let names =
        (0..64).flat_map(|pot| (0..8).map(move |it| format!("Call `fire_pot_{pot}_{it}()`.\n\n")));
    let mut files: Vec<_> = (10..20).map(|it| source(it, "bake")).collect();
    files.push(("README.md".into(), names.collect()));
    files.push(("pots/a_new_one.py".into(), source(11, "fire").1));
    let (report, log) = check_after(files);
    assert!(
        report.contains("bake_pot_19_7") && !report.contains("fire_pot_11_0"),
        "{report}"
    );
    assert_eq!(tally(&log, "concordance"), (1, 0), "{log}");

    let (_, log) = check_after((20..40).map(|it| source(it, "bake")).collect());
    assert_eq!(tally(&log, "concordance"), (0, 1), "{log}");
    let volumes = || {
        let files = fs::read_dir(repo.root.join(".git/truedoc")).unwrap();
        let files = files.map(|it| it.unwrap().path());
        Vec::from_iter(files.filter(|it| it.extension().is_some_and(|it| it == "volume")))
    };
    let [volume] = &volumes()[..] else {
        panic!("only the latest is kept");
    };

    // The shards of the words lie in its second half.
    let mut bytes = fs::read(volume).unwrap();
    let half = bytes.len() / 2;
    bytes[half..].fill(0);
    fs::write(volume, bytes).unwrap();
    let (report, log) = check_after(vec![source(50, "bake")]);
    assert!(report.contains("bake_pot_50_0"), "{report}");
    assert!(tally(&log, "source").0 > 60, "{log}");
}

/// Each doc has only the claims at stake, so that no other read gets it judged again.
#[test]
fn a_file_changes_a_verdict_that_read_only_one_thing_of_it() {
    let parser = |names: &str| {
        let commands = (names.split(' ')).map(|it| format!("commands.add_parser('{it}')\n"));
        format!(
            "import argparse\nparser = argparse.ArgumentParser()\ncommands = parser.add_subparsers()\nsprinkle = 1\n{}",
            commands.collect::<String>()
        )
    };
    let strings = "known = ['kiln_door_code']\n";
    let runs = "```sh\npython kiln.py ash\npython kiln.py clay\npython kiln.py sprinkle\n```\n";
    #[rustfmt::skip]
    let changes = [
        ("its strings", "```sh\nexport KILN_DOOR_CODE=1\n```\n", ("oven.py", format!("{strings}known = ['KILN_DOOR_CODE']\n"))),
        ("its name", "The code is in `latch.py`.\n", ("doors/latch.py", String::new())),
        ("a script's name", runs, ("a/kiln.py", String::new())),
        ("what it offers", "It has 5 subcommands.\n", ("more/shelf.py", parser("glaze"))),
    ];
    for (what, claim, change) in changes {
        let mut files = Files::from([
            ("README.md", format!("# Kiln\n\n{claim}")),
            ("oven.py", strings.to_owned()),
            ("tools/kiln.py", parser("ash clay cone door fuel")),
        ]);
        let before = files.clone();
        files.extend([change]);
        let (repo, ids) = import(&[before, files]);
        let [before, after] = [0, 1].map(|at| checked(&repo, &["--rev", &ids[at]]).0);
        assert_ne!(before, after, "{what}");
    }
}

/// One doc gains and loses a text that decides a verdict in another, which is edited in between.
#[test]
fn a_doc_that_is_judged_alone_still_learns_from_the_others() {
    let argparse = "import argparse\nparser = argparse.ArgumentParser(prog='kiln')\nparser.add_argument('--glaze')\n";
    let manifest = "[project]\nname = 'kiln'\nscripts = { kiln = 'kiln:main' }\nurls = { Repository = 'https://github.com/potters/kiln' }\n";
    let addresses = ["kiln.py", "pyproject.toml", "README.md"]
        .map(|it| format!("See <https://github.com/potters/kiln/blob/main/{it}>.\n\n"));
    let step = |inputs: &str| {
        format!("```yaml\nsteps:\n  - uses: friends/oven@v1\n    with:\n{inputs}```\n")
    };
    #[rustfmt::skip]
    let lessons = [
        ("flag", ("kiln.py", argparse), "```sh\nkiln --glaze ash\n```\n", "```sh\nkiln --sprinkle\n```\n"),
        ("env", ("kiln.py", "import os\nos.getenv('KILN_DOOR')\nos.getenv('KILN_FUEL')\nos.getenv('KILN_CONE')\n"),
            "Set the variables `KILN_DOOR` and `KILN_FUEL`.\n", "Set the variable `KILN_SPRINKLER`.\n"),
        ("default", ("kiln.py", "class Settings:\n    def __init__(self, shelf_weight=40): pass\n"),
            "`shelf_weight` defaults to `40`.\n", "`shelf_weight` defaults to `25`.\n"),
        ("symbol", ("kiln.py", "def measure_temperature(): pass\n"),
            "```py\nfrom probes import measure_temprature\n```\n", "Call `measure_temprature()`.\n"),
        ("path", ("kiln.py", ""), &addresses.concat(), "See <https://github.com/potters/kiln/blob/main/shelf.py>.\n"),
        ("input", ("action.yml", "name: Firing\ninputs:\n  door_code: {}\n  fuel: {}\n  cone: {}\n  glaze: {}\nruns: {using: composite, steps: []}\n"),
            &step("      door_code: a\n      fuel: b\n      cone: c\n      glaze: d\n"), &step("      sprinkler: on\n")),
    ];
    for (rule, (path, code), lesson, claim) in lessons {
        let files = |(has_lesson, lead): (bool, &str)| {
            let lesson = if has_lesson { lesson } else { "" };
            Files::from([
                (path, code.to_owned()),
                ("pyproject.toml", manifest.to_owned()),
                ("README.md", format!("# Kiln\n\n{lead}{claim}")),
                ("docs/guide.md", format!("# Guide\n\n{lesson}")),
            ])
        };
        let lead = "It fires pots.\n\n";
        let states = [(false, ""), (true, ""), (true, lead), (false, lead)];
        let (repo, ids) = import(&states.map(files));
        let is_refuted = |id: &String| {
            let (report, _) = checked(&repo, &["--rev", id]);
            report.contains(&format!("\"rule\": \"{rule}\""))
        };
        let found = Vec::from_iter(ids.iter().map(is_refuted));
        assert_eq!(found[1], found[2], "{rule}");
        assert_ne!(found[0], found[1], "{rule}: the other doc decides");
    }
}

/// Each history has two commits, and then empty ones up to the length by which the report has changed.
#[test]
fn a_commit_that_touches_nothing_still_ages_the_others() {
    let commands = |names: &str| {
        let commands = names
            .split(' ')
            .map(|it| format!("commands.add_parser('{it}')\n"));
        format!(
            "import argparse\nparser = argparse.ArgumentParser()\ncommands = parser.add_subparsers()\n{}",
            commands.collect::<String>()
        )
    };
    let (many, fewer) = (
        commands("ash clay cone door fuel"),
        commands("ash clay cone door"),
    );
    #[rustfmt::skip]
    let horizons = [
        ("a change is fresh", 22, ("docs/guide.md", "# Guide\n\nFor example, call `fire_big_kiln()`.\n"),
            ("kiln.py", "def fire_big_kiln(): pass\n", Some("x = 1\n"))),
        ("a history is short", 30, ("docs/guide.md", "# Guide\n\nWritten on 2025-03-01.\n\nCall `fire_big_kiln()`.\n"),
            ("kiln.py", "def fire_big_kiln(): pass\n", Some("def light_big_kiln(): pass\n"))),
        ("a list is undone", 302, ("README.md", "# Kiln\n\nIt has 5 subcommands.\n"),
            ("kiln.py", &many, Some(&fewer))),
        ("names are traced", 1002, ("README.md", "# Kiln\n\nCall `fire_big_kiln()`.\n"),
            ("kiln.py", "def fire_big_kiln(): pass\n", Some("x = 1\n"))),
        ("swaps are traced", 1002, ("README.md", "# Kiln\n\nThe max shelf weight is 25 kilograms.\n"),
            ("kiln.py", "MAX_SHELF_WEIGHT = 25\n", Some("MAX_SHELF_WEIGHT = 40\n"))),
        ("paths are traced", 2002, ("README.md", "# Kiln\n\nSee `kiln/doors/latch.py`.\n"),
            ("kiln/doors/latch.py", "x = 1\n", None)),
    ];
    for (what, length, (doc, text), (path, old, new)) in horizons {
        let files = |code: Option<&str>| {
            let files = [(doc, text)].into_iter().chain(code.map(|it| (path, it)));
            Files::from_iter(files.map(|(path, text)| (path, text.to_owned())))
        };
        let mut commits = vec![files(new); length];
        commits[0] = files(Some(old));
        let (repo, ids) = import(&commits);
        let cold = |id: &String| {
            let run = repo.truedoc(&["check", "--format", "json", "--no-cache", "--rev", id]);
            run.json()["findings"].clone()
        };
        // A search ends up to an eighth before its limit.
        let (earliest, last) = (length - length / 8 - 2, cold(&ids[length - 1]));
        let end = earliest + ids[earliest..].partition_point(|id| cold(id) != last);
        let [_, (before, log), (after, _)] =
            [2, 1, 0].map(|back| checked(&repo, &["--rev", &ids[end - back]]));
        assert!(
            what.contains("short") || log.contains("sum of verdicts: 1 reused"),
            "{what}: {log}"
        );
        assert_ne!(
            before, after,
            "the last commit ends the time in which {what}"
        );
    }
}

#[test]
fn most_commits_push_no_other_out_of_sight() {
    let mut commits = Vec::new();
    for number in 0..1040 {
        // Every commit of the history has a swap, and none of the last 32.
        let code = format!("MAX_SHELF_WEIGHT = {}\n", number.min(1007));
        let readme = "# Kiln\n\nIt has a max shelf weight.\n".to_owned();
        commits.push(Files::from([("kiln.py", code), ("README.md", readme)]));
    }
    let (repo, ids) = import(&commits);
    let is_reused = |id: &&String| {
        let run = repo.truedoc(&["check", "--verbose", "--rev", id]);
        tally(&run.stderr, "verdicts of swaps").1 == 0
    };
    let reused = ids[1008..].iter().filter(is_reused).count();
    assert!(reused >= 22, "{reused} of 32");
}

#[test]
fn an_edit_that_changes_no_claim_may_change_a_docs_standing() {
    let mit = "MIT License\n\nPermission is hereby granted, free of charge, to any person\n";
    let before = [
        ("README.md", "# Kiln\n"),
        ("LICENSE", mit),
        (
            "glazes/LICENSE",
            "Apache License\nVersion 2.0, January 2004\n",
        ),
        ("glazes/README.md", "# Glazes\n\nCall `mix_glaze()`.\n"),
        (
            "docs/guide.md",
            "# Guide\n\nWritten on 2025-03-01.\n\nCall `fire_pots()`.\n",
        ),
    ];
    let mut commits = vec![Files::from(before.map(|(path, text)| (path, text.to_owned()))); 30];
    // One doc shows that it knows the project, and the other that someone keeps it up.
    for (doc, more) in [
        ("glazes/README.md", "\nIt is part of kiln.\n"),
        ("docs/guide.md", "\n"),
    ] {
        let mut files = commits.last().unwrap().clone();
        *files.entry(doc).or_default() += more;
        commits.push(files);
    }
    let (repo, ids) = import(&commits);
    let reports = ids[29..].iter().map(|id| checked(&repo, &["--rev", id]).0);
    assert_eq!(reports.collect::<BTreeSet<_>>().len(), 3);
}
