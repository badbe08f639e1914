//! `affected`: the passages that are worth reading again after a change.

use serde_json::json;

use crate::support::Repo;

pub const README: &str = "# Kiln

Kiln sends firing schedules to a pottery oven.

## Uploads

A failed upload is retried three times, and then Kiln gives up.
It waits longer after each attempt.

## Glazes

`mixGlaze` blends two glazes, and throws if their cones differ.

## Messages

When the lid is open, Kiln prints \"close the lid before firing\" and exits.

## Licence

Use it as you like.
";

pub const UPLOAD: &str = "import { post } from './net.js';

const MAX_RETRIES = 3;

export async function upload(schedule) {
  for (let attempt = 0; attempt < MAX_RETRIES; attempt++) {
    const reply = await post('/schedules', schedule);
    if (reply.ok) return reply;
  }
  throw new Error('upload failed');
}
";

pub const GLAZE: &str = "export function mixGlaze(first, second) {
  if (first.cone !== second.cone) throw new Error('cones differ');
  const colour = blend(first.colour, second.colour);
  return { colour, cone: first.cone };
}
";

pub const LID: &str = "export function guard(oven) {
  if (oven.isOpen) fail('close the lid before firing');
}
";

pub fn kiln() -> Repo {
    Repo::with(&[
        ("README.md", README),
        ("package.json", r#"{"scripts": {"build": "tsc"}}"#),
        ("src/upload.js", UPLOAD),
        ("src/glaze.js", GLAZE),
        ("src/lid.js", LID),
    ])
}

#[track_caller]
pub fn replace(repo: &Repo, path: &str, old: &str, new: &str) {
    let text = repo.read(path);
    assert!(text.contains(old), "{path} has no {old:?}");
    repo.write(path, text.replace(old, new));
}

pub fn retry_more(repo: &Repo) {
    replace(repo, "src/upload.js", "= 3", "= 5");
}

pub fn mix_anything(repo: &Repo) {
    let (old, new) = ("throw new Error('cones differ')", "return first");
    replace(repo, "src/glaze.js", old, new);
}

/// Each passage as `doc:line-end_line`.
fn affected(repo: &Repo, options: &[&str]) -> Vec<String> {
    let args = [&["affected", "--format", "json"], options].concat();
    let report = repo.truedoc(&args).ok().json();
    let passages = report["passages"].as_array().unwrap().iter();
    passages
        .map(|it| {
            format!(
                "{}:{}-{}",
                it["doc"].as_str().unwrap(),
                it["line"],
                it["end_line"]
            )
        })
        .collect()
}

const NONE: [&str; 0] = [];

#[test]
fn a_changed_default_leads_to_the_prose_that_spells_it_out() {
    let repo = kiln();
    assert_eq!(affected(&repo, &[]), NONE);
    retry_more(&repo);
    let report = repo.truedoc(&["affected", "--format", "json"]).ok().json();
    let why = report["passages"][0]["why"].as_str().unwrap();
    assert!(why.contains("`three`"), "{why}");
    let passage = json!({"doc": "README.md", "line": 5, "end_line": 8, "why": why,
        "code": [{"path": "src/upload.js", "line": 3}]});
    assert_eq!(report, json!({"schema": 1, "passages": [passage]}));
    repo.truedoc(&["affected"])
        .ok()
        .says("README.md:5-8")
        .says("7 | A failed upload is retried three times")
        .says("src/upload.js:3")
        .says("1 passage to read again.");
}

#[test]
fn an_old_value_counts_only_beside_a_word_of_its_line() {
    let repo = kiln();
    let (old, new) = ("is retried three times", "is left for three days");
    replace(&repo, "README.md", old, new);
    repo.commit(&[]);
    retry_more(&repo);
    assert_eq!(affected(&repo, &[]), NONE);
}

#[test]
fn a_changed_body_leads_to_the_passage_that_names_its_function() {
    let repo = kiln();
    replace(&repo, "src/glaze.js", "!==", "<");
    assert_eq!(affected(&repo, &[]), ["README.md:10-12"]);
    repo.truedoc(&["affected"]).says("`mixGlaze`");
}

#[test]
fn a_reworded_message_leads_to_the_passage_that_quotes_it() {
    let repo = kiln();
    replace(
        &repo,
        "src/lid.js",
        "close the lid before firing",
        "shut it",
    );
    assert_eq!(affected(&repo, &[]), ["README.md:14-16"]);
}

#[test]
fn a_passage_that_cites_the_file_is_affected() {
    let repo = kiln();
    let guide =
        "# Notes\n\n## Safety\n\n`src/lid.js` refuses a hot start.\n\n## Style\n\nUse tabs.\n";
    repo.commit(&[("AGENTS.md", guide)]);
    replace(&repo, "src/lid.js", "oven.isOpen", "oven.heat > 90");
    assert!(affected(&repo, &[]).contains(&"AGENTS.md:3-5".into()));
    repo.truedoc(&["affected"]).says("cites `src/lid.js`");
}

#[test]
fn lines_that_changed_with_the_code_before_are_affected_without_a_word_in_common() {
    let repo = kiln();
    let versions = [
        (1, "an hour"),
        (2, "a while"),
        (4, "half a day"),
        (8, "a night"),
    ];
    for (hours, told) in versions {
        let code = format!("export const REST = {hours};\n");
        let doc = format!("{README}\n## Afterwards\n\nLeave the pots for {told}.\n");
        repo.commit(&[("src/cool.js", &code), ("README.md", &doc)]);
    }
    repo.write("src/cool.js", "export const REST = 16;\n");
    assert_eq!(affected(&repo, &[]), ["README.md:22-24"]);
    repo.truedoc(&["affected"])
        .says("changed with this code before");
}

#[test]
fn refactors_tests_and_formatting_give_nothing() {
    let extracted = "function checkCones(first, second) {
  if (first.cone !== second.cone) throw new Error('cones differ');
}

export function mixGlaze(first, second) {
  checkCones(first, second);
  const colour = blend(first.colour, second.colour);
  return { colour, cone: first.cone };
}
";
    let wrapped = GLAZE
        .replace('\'', "\"")
        .replace(") throw", ") {\n    throw")
        .replace("\");", "\");\n  }")
        .replace("(first, second)", "(\n\tfirst,\n\tsecond,\n)");
    let test = "test('mixGlaze throws if cones differ', () => mixGlaze(1, 2));\n";
    let changes: [(&str, &[(&str, &str)]); 7] = [
        ("formatting", &[("src/glaze.js", &wrapped)]),
        (
            "line ends",
            &[("src/glaze.js", &GLAZE.replace('\n', "\r\n"))],
        ),
        (
            "a comment",
            &[("src/glaze.js", &format!("// Blends two glazes.\n{GLAZE}"))],
        ),
        (
            "a variable",
            &[("src/upload.js", &UPLOAD.replace("attempt", "tries"))],
        ),
        ("a helper", &[("src/glaze.js", extracted)]),
        ("a test", &[("test/glaze.test.js", test)]),
        (
            "a move",
            &[
                ("src/glaze.js", ""),
                ("src/lid.js", &format!("import './a.js';\n{LID}{GLAZE}")),
            ],
        ),
    ];
    for (kind, files) in changes {
        let repo = kiln();
        files.iter().for_each(|(path, text)| repo.write(path, text));
        assert_eq!(affected(&repo, &[]), NONE, "{kind}");
    }
}

#[test]
fn a_test_beside_the_code_gives_nothing() {
    let code = "pub fn mix_glaze() -> u32 {\n    6\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn cones() {\n        assert!(mix_glaze() > 1);\n    }\n}\n";
    let repo = Repo::with(&[("README.md", README), ("src/glaze.rs", code)]);
    let change = r#"panic!("cones differ")"#;
    replace(&repo, "src/glaze.rs", "> 1", &format!("> {change}"));
    assert_eq!(affected(&repo, &[]), NONE);
    replace(&repo, "src/glaze.rs", "6", change);
    assert_eq!(affected(&repo, &[]), ["README.md:10-12"]);
}

#[test]
fn a_passage_that_the_change_edited_is_left_out_and_the_others_are_not() {
    let repo = kiln();
    retry_more(&repo);
    mix_anything(&repo);
    assert_eq!(affected(&repo, &[]).len(), 2);
    replace(&repo, "README.md", "three times", "five times");
    assert_eq!(affected(&repo, &[]), ["README.md:10-12"]);
    repo.git(&["checkout", "README.md"]);
    replace(
        &repo,
        "README.md",
        "It waits longer after each attempt.\n",
        "",
    );
    assert_eq!(affected(&repo, &[]), ["README.md:9-11"]);
}

#[test]
fn a_doc_that_only_moved_was_not_edited() {
    let repo = kiln();
    retry_more(&repo);
    repo.git(&["mv", "README.md", "GUIDE.md"]);
    assert_eq!(affected(&repo, &[]), ["GUIDE.md:5-8"]);
}

#[test]
fn records_and_ignored_passages_are_left_out() {
    let repo = kiln();
    let ignored = README.replace("A failed", "<!-- truedoc-ignore -->\nA failed");
    repo.commit(&[
        ("README.md", &ignored),
        ("CHANGELOG.md", README),
        ("docs/upgrading.md", README),
        ("docs/drafts/a.md", README),
        (".truedoc.toml", "exclude = ['docs/drafts']\n"),
    ]);
    retry_more(&repo);
    assert_eq!(affected(&repo, &[]), NONE);
}

#[test]
fn the_change_is_the_work_tree_the_index_a_commit_or_a_branch() {
    let (uploads, glazes) = (["README.md:5-8"], ["README.md:10-12"]);
    let repo = kiln();
    repo.git(&["checkout", "-qb", "topic"]);
    retry_more(&repo);
    assert_eq!(affected(&repo, &["--staged"]), NONE);
    repo.git(&["add", "-A"]);
    assert_eq!(affected(&repo, &["--staged"]), uploads);
    repo.commit(&[]);
    assert_eq!(affected(&repo, &[]), NONE);
    assert_eq!(affected(&repo, &["--rev", "HEAD"]), uploads);
    assert_eq!(affected(&repo, &["--rev", "HEAD^"]), NONE);

    repo.git(&["checkout", "-q", "main"]);
    mix_anything(&repo);
    repo.commit(&[]);
    assert_eq!(affected(&repo, &["--rev", "main", "--no-cache"]), glazes);
    repo.git(&["checkout", "-q", "topic"]);
    assert_eq!(affected(&repo.at("src"), &["--since", "main"]), uploads);
    repo.git(&["merge", "-q", "--no-edit", "main"]);
    assert_eq!(affected(&repo, &["--since", "main"]), uploads);
    assert_eq!(affected(&repo, &["--rev", "HEAD"]), NONE);

    let unknown = repo.truedoc(&["affected", "--since", "nowhere"]);
    assert_eq!(unknown.says("unknown revision").code, 2);
    assert_eq!(affected(&Repo::new(), &[]), NONE);
}

#[test]
fn docs_as_people_save_them_give_the_same_passages() {
    let windows = README.replace('\n', "\r\n");
    let wide = format!("\u{feff}{windows}");
    let wide: Vec<_> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [format!("\u{feff}{windows}").into_bytes(), wide] {
        let repo = kiln();
        repo.write("README.md", bytes);
        repo.commit(&[]);
        retry_more(&repo);
        assert_eq!(affected(&repo, &[]), ["README.md:5-8"]);
    }
}

#[test]
fn no_secret_and_no_escape_is_shown() {
    let secret = "Zq8vLm2Xw9Rt4Kp7";
    let doc =
        format!("# Kiln\n\n`connectOven` logs in \u{1b}[31mwith DB_PASSWORD={secret} first.\n");
    let code = format!("export function connectOven() {{\n  return login('{secret}');\n}}\n");
    let repo = Repo::with(&[("README.md", &doc), ("src/oven.js", &code)]);
    replace(&repo, "src/oven.js", secret, "none");
    for format in ["human", "json"] {
        let said = repo.truedoc(&["affected", "--format", format]);
        let said = said.says("connectOven").text();
        assert!(!said.contains("Zq8") && !said.contains("Kp7"), "{said}");
        assert!(!said.contains('\u{1b}'), "{said}");
    }
}

#[test]
fn git_hooks_show_passages_only_if_asked_and_never_stop_for_them() {
    let repo = kiln();
    repo.git(&["init", "-q", "--bare", "../remote.git"]);
    repo.git(&["remote", "add", "origin", "../remote.git"]);
    repo.truedoc(&["install", "--pre-commit"]).ok();
    retry_more(&repo);
    assert_eq!(repo.commit(&[]).text(), "");
    repo.commit(&[(
        ".truedoc.toml",
        "strict = true\n[affected]\ngit_hooks = true\n",
    )]);
    repo.git(&["push", "-q", "origin", "main"]);

    mix_anything(&repo);
    repo.commit(&[]).says("README.md:10-12");
    let pushed = repo
        .git(&["push", "-q", "origin", "main", "main:copy"])
        .text();
    assert_eq!(pushed.matches("README.md:").count(), 1, "{pushed}");
}
