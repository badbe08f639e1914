//! The language server, through a client of our own and through Neovim.
#![cfg(unix)]

mod client;
mod neovim;

use serde_json::{Value, json};

use crate::hooks::{README, loom, manifest, rename_script};
use crate::support::Repo;
use client::Client;

const IN_DOC: &str = "README.md 5:8-11 command";
const IN_CODE: &str = "package.json 3:4-19 command";
const NOTHING: [&str; 0] = [];

fn drifted() -> Repo {
    let repo = loom();
    rename_script(&repo);
    repo
}

fn titled<'a>(actions: &'a [Value], words: &str) -> Option<&'a Value> {
    (actions.iter()).find(|it| it["title"].as_str().unwrap().contains(words))
}

#[test]
fn an_unsaved_doc_is_checked_until_it_is_closed() {
    let repo = loom();
    let mut client = Client::start(&repo);
    client.open("README.md", README);
    assert_eq!(client.shown(), NOTHING);
    client.edit("README.md", "# Loom\r\n\r\n🦀 é語 [x](gone-🐍.md)\r\n");
    assert_eq!(client.shown(), ["README.md 2:10-20 link"]);
    let crab = json!({"start": {"line": 2, "character": 0}, "end": {"line": 2, "character": 2}});
    client.change("README.md", json!([{"range": crab, "text": "a"}]));
    assert_eq!(client.shown(), ["README.md 2:9-19 link"]);
    let file = json!({"textDocument": {"uri": client.uri("README.md")}});
    client.tell("textDocument/didClose", file);
    client.until_shown(&[]);
    assert_eq!(repo.git(&["status", "--porcelain"]).stdout, "");
}

#[test]
fn an_edit_of_code_is_marked_on_both_sides_until_it_is_committed() {
    let repo = loom();
    let mut client = Client::start(&repo);
    client.open("package.json", &manifest("dev"));
    client.edit("package.json", &manifest("start"));
    assert_eq!(client.shown(), [IN_DOC, IN_CODE]);
    let related =
        |path: &str| client.diagnostics[path][0]["relatedInformation"][0]["location"].clone();
    assert_eq!(related("README.md")["uri"], client.uri("package.json"));
    assert_eq!(
        related("package.json"),
        json!({"uri": client.uri("README.md"), "range": client.diagnostics["README.md"][0]["range"]})
    );
    let actions = client.actions("package.json", 3);
    let edit = &titled(&actions, "Update 1 mention").unwrap()["edit"]["changes"];
    assert_eq!(edit[client.uri("README.md")][0]["newText"], "start");

    rename_script(&repo);
    client.until_shown(&[IN_DOC]);
    client.edit(
        "package.json",
        &manifest("start").replace("vite", "vite --open"),
    );
    assert_eq!(client.shown(), [IN_DOC]);
}

#[test]
fn changes_on_disk_are_noticed_with_no_word_from_the_editor() {
    let repo = drifted();
    let mut client = Client::start(&repo);
    client.until_shown(&[IN_DOC]);
    repo.git(&["checkout", "-q", "HEAD^"]);
    client.until_shown(&[]);
    repo.write("docs/new.md", "[x](gone.md)\n");
    client.until_shown(&["docs/new.md 0:4-11 link"]);
}

#[test]
fn hover_says_what_why_says() {
    let repo = drifted();
    let text = "Run 🦀 `npm run start`, not `npm run dev`.\n\nRun `npm run dev`.\n";
    repo.write("README.md", text);
    let mut client = Client::start(&repo);
    client.open("README.md", text);
    let why = repo.truedoc(&["why", "README.md"]).ok().stdout;
    for (line, character, verdict) in [(0, 16, "holds"), (0, 37, "unjudged"), (2, 15, "refuted")] {
        let hover = client.hover("README.md", line, character);
        let said = hover["contents"]["value"].as_str().expect(&why);
        assert!(
            said.starts_with(verdict) && why.contains(said),
            "{said}\n{why}"
        );
    }
    assert_eq!(client.hover("README.md", 0, 1), Value::Null);
    assert_eq!(client.hover("README.md", u32::MAX, u32::MAX), Value::Null);
    client.open("package.json", &manifest("start"));
    assert_eq!(client.hover("package.json", 3, 6), Value::Null);
}

#[test]
fn a_comment_goes_where_it_is_read_and_spoils_nothing() {
    let repo = drifted();
    let mut client = Client::start(&repo);
    let cases = [
        (
            "A.md",
            0,
            "Run `npm run dev`.  \nThen rest.\n",
            "Run `npm run dev`. @  \nThen rest.\n",
        ),
        (
            "B.md",
            2,
            "| Run |\n|-|\n| `npm run dev` |\n",
            "| Run |\n|-|\n| `npm run dev` @ |\n",
        ),
        (
            "C.md",
            0,
            "# Run `npm run dev`\n",
            "@\n# Run `npm run dev`\n",
        ),
        (
            "D.md",
            2,
            "- Run:\n  ```sh\n  npm run dev\n  ```\n",
            "- Run:\n  @\n  ```sh\n  npm run dev\n  ```\n",
        ),
        (
            "E.md",
            1,
            "```sh\r\nnpm run dev\r\n```\r\n",
            "@\r\n```sh\r\nnpm run dev\r\n```\r\n",
        ),
        (
            "F.mdx",
            0,
            "Run `npm run dev`.\n",
            "Run `npm run dev`. {/* truedoc-ignore command */}\n",
        ),
    ];
    for (path, line, before, after) in cases {
        client.open(path, before);
        assert_eq!(client.diagnostics[path].len(), 1, "{path}");
        let actions = client.actions(path, line);
        let edit = &titled(&actions, "with a comment").expect(path)["edit"]["changes"]
            [client.uri(path)][0];
        let at = |key: &str| edit["range"]["start"][key].as_u64().unwrap() as usize;
        let start: usize = before
            .split_inclusive('\n')
            .take(at("line"))
            .map(str::len)
            .sum();
        let mut text = before.to_owned();
        text.insert_str(start + at("character"), edit["newText"].as_str().unwrap());
        assert_eq!(text, after.replace('@', "<!-- truedoc-ignore command -->"));
        client.edit(path, &text);
        assert_eq!(client.diagnostics[path].len(), 0, "{path}");
    }
}

#[test]
fn an_ignore_entry_joins_the_settings_however_they_are_written() {
    let entry = r#"rule = "command", doc = "README.md", claim = "dev""#;
    let table = format!("[[ignore]]\n{}\n", entry.replace(", ", "\n"));
    let cases = [
        ("", table.clone()),
        (
            "[rules]\nport = false # no\n",
            format!("[rules]\nport = false # no\n\n{table}"),
        ),
        ("ignore = []", format!("ignore = [{{ {entry} }}]")),
        (
            "ignore = [ # old\r\n  { rule = 'port' },\r\n]\r\nrules.port = false\r\n",
            format!(
                "ignore = [ # old\r\n  {{ {entry} }},\r\n  {{ rule = 'port' }},\r\n]\r\nrules.port = false\r\n"
            ),
        ),
    ];
    let repo = drifted();
    for (before, after) in cases {
        repo.write(".truedoc.toml", before);
        let mut client = Client::start(&repo);
        client.open("README.md", README);
        let actions = client.actions("README.md", 5);
        let command = &titled(&actions, ".truedoc.toml").unwrap()["command"];
        assert_eq!(
            client.ask("workspace/executeCommand", command.clone())["error"],
            Value::Null
        );
        client.until_shown(&[]);
        let again = client.ask("workspace/executeCommand", command.clone());
        assert_eq!(again["error"]["message"], "that finding is no longer there");
        assert_eq!(repo.read(".truedoc.toml"), after);
    }
}

#[test]
fn a_finding_in_the_baseline_is_only_a_hint_in_an_open_doc() {
    let repo = drifted();
    repo.truedoc(&["baseline"]).ok();
    let mut client = Client::start(&repo);
    client.open("package.json", &manifest("start"));
    assert_eq!(client.shown(), NOTHING);
    client.open("README.md", README);
    assert_eq!(client.diagnostics["README.md"][0]["severity"], 4);
    let actions = client.actions("README.md", 5);
    assert_eq!(
        titled(&actions, "with `start`").unwrap()["isPreferred"],
        true
    );
}

#[test]
fn settings_count_unsaved_and_broken_ones_are_named_once() {
    let repo = drifted();
    let mut client = Client::start(&repo);
    client.open(".truedoc.toml", "[rules]\ncommand = false\n");
    assert_eq!(client.shown(), NOTHING);
    client.edit(".truedoc.toml", "[rules]\ncommand = fa");
    assert_eq!(client.shown(), [IN_DOC]);
    assert_eq!(client.shown_messages, NOTHING);

    repo.write(".truedoc.toml", "strikt = true\n");
    client.until_shown(&[]);
    client.edit(".truedoc.toml", "strik = true\n");
    assert_eq!(client.shown_messages.len(), 1);
    assert!(client.shown_messages[0].contains(".truedoc.toml:1"));
    repo.write(".truedoc.toml", "strict = true\n");
    client.until_shown(&[IN_DOC]);
}

#[test]
fn a_file_keeps_the_address_by_which_it_was_opened() {
    let repo = drifted();
    repo.sh("ln -s README.md CLAUDE.md && echo local > .gitignore");
    let mut client = Client::start(&repo);
    client.open("CLAUDE.md", README);
    assert_eq!(client.shown(), ["CLAUDE.md 5:8-11 command"]);
    client.open("docs/[id]/read me é.md", "[x](gone.md)\n");
    let odd = "docs/%5Bid%5D/read%20me%20%C3%A9.md 0:4-11 link";
    assert_eq!(client.shown()[1..], [odd]);
    client.open("local/README.md", "[x](gone.md)\n");
    assert_eq!(client.shown().len(), 2);
}

#[test]
fn a_buffer_under_another_spelling_stands_for_the_tracked_file() {
    let repo = drifted();
    repo.git(&["config", "core.ignoreCase", "true"]);
    let mut client = Client::start(&repo);
    client.open("readme.md", README);
    assert_eq!(client.shown(), ["readme.md 5:8-11 command"]);
}

#[test]
fn repositories_under_the_editors_folder_are_served_and_others_left_alone() {
    let repo = drifted();
    repo.git(&["clone", "-q", ".", "../all/one"]);
    repo.git(&["clone", "-q", ".", "../all/two"]);
    let mut client = Client::start(&repo.at("../all"));
    let outside = json!({"uri": client.uri("../repo/README.md"), "languageId": "", "version": 0, "text": README});
    client.tell("textDocument/didOpen", json!({"textDocument": outside}));
    client.open("one/README.md", README);
    client.open("two/README.md", "# Loom\n");
    assert_eq!(client.shown(), [format!("one/{IN_DOC}")]);
    client.ask("shutdown", Value::Null);
    assert!(!repo.root.join(".git/truedoc").exists());
}

#[test]
fn a_secret_is_in_no_message_and_unsaved_text_not_in_the_cache() {
    let table = "| Variable | Default |\n|-|-|\n| `APP_PASSWORD` | `oldSEKRET` |\n";
    let code = "import os\nP = os.environ.get('APP_PASSWORD', 'newSEKRET')\n";
    let repo = Repo::with(&[("README.md", table), ("app.py", code)]);
    let mut client = Client::start(&repo);
    client.open("README.md", &format!("{table}\n[x](never-saved.md)\n"));
    assert_eq!(client.shown().len(), 2);
    let (actions, hover) = (
        client.actions("README.md", 2),
        client.hover("README.md", 2, 22),
    );
    assert!(hover.is_object());
    let said = json!([actions, hover, client.diagnostics]).to_string();
    assert!(!said.contains("SEKRET"), "{said}");
    client.end();
    assert_eq!(
        repo.run("grep", &["-r", "never-saved", ".git/truedoc"])
            .code,
        1
    );
}

#[test]
fn malformed_messages_are_refused_and_the_server_goes_on() {
    let repo = drifted();
    let mut client = Client::spawn(&repo);
    let mut code = |method, params| client.ask(method, params)["error"]["code"].clone();
    assert_eq!(code("textDocument/hover", json!({})), -32002);
    assert_eq!(code("initialize", json!({"capabilities": 7})), Value::Null);
    assert_eq!(
        code("textDocument/hover", json!({"position": "here"})),
        -32602
    );
    assert_eq!(code("textDocument/rename", json!({})), -32601);
    for (body, code) in [
        ("{\"id\": ", "-32700"),
        ("[]", "-32600"),
        ("{\"id\": 9, \"method\": 1}", "-32600"),
    ] {
        client.frame(body);
        let refusal = client.until(|_, _| true).to_string();
        assert!(refusal.contains(code), "{refusal}");
    }
    client.write(b"Content-Length: many\r\n\r\n{}\xff\xfeContent-Length: 3\r\n\r\n{\"cut\": 1}");
    client.tell("textDocument/didOpen", json!({"textDocument": null}));
    let unnamed = json!({"uri": "untitled:1", "languageId": "", "version": 0, "text": README});
    client.tell("textDocument/didOpen", json!({"textDocument": unnamed}));
    client.open("README.md", README);
    assert_eq!(client.shown(), [IN_DOC]);
    client.ask("shutdown", Value::Null);
    client.tell("exit", Value::Null);
    assert_eq!(client.end(), Some(0));
    assert_eq!(Client::start(&repo).end(), Some(1));
}
