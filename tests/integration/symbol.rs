//! The `symbol` rule.

use crate::support::Repo;

type Files<'a> = &'a [(&'a str, &'a str)];

fn found(files: Files) -> Vec<String> {
    Repo::with(files).findings()
}

/// The findings once a second commit has changed one file.
fn after(readme: &str, path: &str, old: &str, new: &str) -> Vec<String> {
    let repo = Repo::with(&[("README.md", readme), (path, old)]);
    assert_eq!(repo.findings(), NONE, "before the change to {path}");
    repo.commit(&[(path, new)]);
    repo.findings()
}

const NONE: [&str; 0] = [];

#[test]
fn a_rename_is_reported_with_the_new_name_in_every_language() {
    for (path, code) in [
        ("src/a.ts", "export function NAME() {}\n"),
        ("a.py", "def NAME():\n    pass\n"),
        ("src/lib.rs", "pub fn NAME() {}\n"),
        ("a.go", "package a\n\nfunc NAME() {}\n"),
        ("lib/a.rb", "class A\n  def NAME\n  end\nend\n"),
        (
            "src/A.php",
            "<?php\nclass A {\n  public function NAME() {}\n}\n",
        ),
        ("src/A.java", "class A {\n  public void NAME() {}\n}\n"),
        ("src/A.kt", "fun NAME() {}\n"),
        ("Sources/A.swift", "public func NAME() {}\n"),
    ] {
        let findings = after(
            "Call `loadPlan()` first.\n",
            path,
            &code.replace("NAME", "loadPlan"),
            &code.replace("NAME", "readPlan"),
        );
        assert_eq!(
            findings,
            ["symbol README.md:1 loadPlan -> readPlan"],
            "{path}"
        );
    }
}

#[test]
fn the_commit_that_removes_a_name_is_the_one_that_is_warned() {
    let repo = Repo::with(&[
        ("README.md", "Call `greet()`.\n"),
        ("a.py", "def greet():\n    pass\n"),
    ]);
    repo.truedoc(&["install"]).ok();
    repo.commit(&[("a.py", "")])
        .says("the function `greet` no longer exists");
    assert_eq!(repo.commit(&[("b.py", "")]).text(), "");
}

#[test]
fn a_comment_or_a_message_is_no_definition() {
    let new =
        "# load_plan went away.\ndef run():\n    raise Error('do not call load_plan any more')\n";
    assert_eq!(
        after(
            "Call `load_plan()`.\n",
            "a.py",
            "def load_plan():\n    pass\n\n\ndef run():\n    pass\n",
            new
        ),
        ["symbol README.md:1 load_plan"]
    );
}

#[test]
fn a_name_that_lives_on_is_left_alone() {
    let old = "def on_worker_start():\n    pass\n";
    for new in [
        "from elsewhere import on_worker_start\n",
        "def begin():\n    pass\n\non_worker_start = begin\n",
        "for part in PARTS:\n    hooks[f'on_{part}_start'] = Hook()\n",
    ] {
        assert_eq!(
            after("Call `on_worker_start()`.\n", "a.py", old, new),
            NONE,
            "{new}"
        );
    }
}

#[test]
fn talk_of_the_past_and_of_other_libraries_is_left_alone() {
    let old = "class Plan:\n    def load_all(self):\n        pass\n";
    for readme in [
        "`load_all()` was removed in 2.0.\n",
        "Do not use `load_all()`.\n",
        "Call `Yaml.load_all()`.\n",
        "```python\nfrom yaml import load_all\nload_all(text)\n```\n",
    ] {
        assert_eq!(
            after(readme, "a.py", old, "class Plan:\n    pass\n"),
            NONE,
            "{readme}"
        );
    }
}

#[test]
fn a_name_written_down_after_its_removal_means_something_else() {
    let repo = Repo::with(&[
        ("README.md", "Plans.\n"),
        ("a.py", "def load_all():\n    pass\n"),
    ]);
    repo.commit(&[("a.py", "")]);
    repo.commit(&[("README.md", "PyYAML offers `load_all()`.\n")]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn code_that_was_traded_for_a_library_may_be_in_that_library() {
    let repo = Repo::with(&[
        ("README.md", "Call `dialAgain()`.\n"),
        ("package.json", "{}"),
        (
            "net.js",
            "export function dialAgain() {}\nexport function hangUp() {}\n",
        ),
    ]);
    repo.commit(&[
        ("package.json", r#"{"dependencies": {"dialer": "1"}}"#),
        ("net.js", "export * from 'dialer'\n"),
    ]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn a_member_is_judged_on_its_own_type() {
    let other = "class Pool:\n    def close(self):\n        pass\n";
    let repo = Repo::with(&[
        ("README.md", "Call `Client.close()`, then `Pool.close()`.\n"),
        ("pool.py", other),
        ("client.py", &other.replace("Pool", "Client")),
    ]);
    repo.commit(&[("client.py", "class Client:\n    pass\n")]);
    assert_eq!(repo.findings(), ["symbol README.md:1 close"]);
}

#[test]
fn a_types_members_are_a_closed_list_unless_it_is_open() {
    let with = |code: &str| {
        found(&[
            ("README.md", "```ruby\nQueue.drain_jobs(1)\n```\n"),
            ("lib/queue.rb", code),
        ])
    };
    assert_eq!(
        with("module Queue\n  extend self\n  def push\n  end\nend\n"),
        ["symbol README.md:2 drain_jobs"]
    );
    assert_eq!(
        with("class Queue < Other::Base\n  def push\n  end\nend\n"),
        NONE
    );
    assert_eq!(
        with("class Queue\n  def self.method_missing(name)\n  end\nend\n"),
        NONE
    );
}

#[test]
fn imports_of_our_own_package_are_followed() {
    let readme = "```python\nfrom kiln.ovens import Oven, Tray\nfrom kiln.oven import Oven\nfrom other.ovens import Rack\n```\n";
    let files = [
        ("README.md", readme),
        ("kiln/__init__.py", ""),
        ("kiln/ovens.py", "class Oven: pass\n"),
        ("kiln/trays.py", "class Tray: pass\n"),
    ];
    assert_eq!(
        found(&files),
        ["symbol README.md:2 Tray", "symbol README.md:3 oven"]
    );

    let readme = "```js\nimport { fire, glaze } from 'kiln'\n```\n";
    let with = |code| {
        found(&[
            ("README.md", readme),
            ("package.json", r#"{"name": "kiln"}"#),
            ("index.js", code),
        ])
    };
    assert_eq!(
        with("export function fire() {}\n"),
        ["symbol README.md:2 glaze"]
    );
    assert_eq!(
        with("export function fire() {}\nexport * from 'paints'\n"),
        NONE
    );
}

#[test]
fn a_function_that_is_no_longer_exported_cannot_be_imported() {
    let readme = "```js\nimport { fire } from 'kiln'\n```\n";
    let repo = Repo::with(&[
        ("README.md", readme),
        ("package.json", r#"{"name": "kiln"}"#),
        ("index.js", "export function fire() {}\n"),
    ]);
    repo.commit(&[("index.js", "function fire() {}\n")]);
    assert_eq!(repo.findings(), ["symbol README.md:2 fire"]);
}

#[test]
fn a_renamed_key_is_suggested_in_the_docs_spelling() {
    let readme = "```yaml\nserver:\n  idle-limit: 5\n```\n";
    for (path, code, old, new) in [
        (
            "src/config.rs",
            "#[derive(Deserialize)]\n#[serde(rename_all = \"kebab-case\")]\nstruct Server {\n    NAME: u8,\n}\n",
            "idle_limit",
            "idle_cap",
        ),
        (
            "config.go",
            "package a\ntype Server struct {\n\tMax int `yaml:\"NAME\"`\n}\n",
            "idle-limit",
            "idle-cap",
        ),
        (
            "main.go",
            "package a\nvar n = viper.GetInt(\"server.NAME\")\n",
            "idle-limit",
            "idle-cap",
        ),
        (
            "settings.py",
            "class Server(BaseSettings):\n    NAME: int = 1\n",
            "idle_limit",
            "idle_cap",
        ),
        (
            "schema.ts",
            "const server = z.object({\n  NAME: z.number(),\n})\n",
            "idleLimit",
            "idleCap",
        ),
    ] {
        let findings = after(
            readme,
            path,
            &code.replace("NAME", old),
            &code.replace("NAME", new),
        );
        assert_eq!(
            findings,
            ["symbol README.md:3 idle-limit -> idle-cap"],
            "{path}"
        );
    }
}

#[test]
fn an_alias_keeps_a_key_alive() {
    let code =
        |field: &str| format!("#[derive(Deserialize)]\nstruct Server {{\n    {field}: u8,\n}}\n");
    assert_eq!(
        after(
            "```toml\nidle_limit = 5\n```\n",
            "src/config.rs",
            &code("idle_limit"),
            &code("#[serde(alias = \"idle_limit\")]\n    idle_cap")
        ),
        NONE
    );
}

#[test]
fn a_settings_type_is_a_closed_list_of_keys() {
    let readme = "```toml\nhost = 'a'\nport = 1\nmax_body = 2\nturbo = true\n```\n";
    let with = |last: &str| {
        let code = format!(
            "#[derive(Deserialize)]\nstruct Server {{ host: String, port: u16, max_body: u32, {last} }}\n"
        );
        found(&[("README.md", readme), ("src/config.rs", &code)])
    };
    assert_eq!(with(""), ["symbol README.md:5 turbo"]);
    assert_eq!(with("#[serde(flatten)] rest: Map"), NONE);
}

#[test]
fn the_odd_entry_of_a_list_is_reported() {
    let code = "tool('list_pots')\ntool('fire_pot')\ntool('glaze_pot')\n";
    let with = |entries: &str| {
        let readme: String = entries
            .split(' ')
            .map(|name| format!("- `{name}`: a tool\n"))
            .collect();
        found(&[("README.md", &readme), ("tools.py", code)])
    };
    assert_eq!(
        with("list_pots fire_pot glaze_pot sell_pot"),
        ["symbol README.md:4 sell_pot"]
    );
    assert_eq!(with("list_pots buy_clay mix_clay sell_pot"), NONE);
}

#[test]
fn a_slip_is_a_near_miss_but_another_word_is_not() {
    let with = |readme| {
        found(&[
            ("README.md", readme),
            ("a.js", "export function getTemperature(set) {}\n"),
        ])
    };
    assert_eq!(
        with("Call `getTemprature()`.\n"),
        ["symbol README.md:1 getTemprature -> getTemperature"]
    );
    assert_eq!(
        with("Call `setTemperature()` or `getTemperatures()`.\n"),
        NONE
    );
}

#[test]
fn a_name_said_to_be_in_a_file_must_be_somewhere() {
    let files = [
        (
            "CLAUDE.md",
            "See `check_token()` in `src/auth.py`, and `other_thing()`.\n",
        ),
        ("src/auth.py", "def verify(): pass\n"),
    ];
    assert_eq!(found(&files), ["symbol CLAUDE.md:1 check_token"]);
}

#[test]
fn a_route_is_reported_once_a_commit_removes_it() {
    let readme = "`DELETE /api/pots/{id}` breaks a pot, and `GET /api/kilns` lists the kilns.\n";
    let code = |lines: &[&str]| {
        lines.iter().fold(
            "import express from 'express'\nconst app = express()\n".to_owned(),
            |all, line| format!("{all}app.{line}', handle)\n"),
        )
    };
    let old = code(&["get('/kilns", "get('/pots/:id", "delete('/pots/:id"]);
    assert_eq!(
        after(
            readme,
            "app.js",
            &old,
            &code(&["get('/kilns", "get('/pots/:id"])
        ),
        ["symbol README.md:1 /api/pots/{id}"]
    );
    let renamed = old.replace("kilns", "ovens");
    assert_eq!(
        after(readme, "app.js", &old, &renamed),
        ["symbol README.md:1 /api/kilns -> /api/ovens"]
    );
}

#[test]
fn a_namesake_in_another_spelling_does_not_keep_a_name_alive() {
    let user = "def draw(widget):\n    pass\n";
    let old = format!("class Widget:\n    pass\n\n\n{user}");
    assert_eq!(
        after("Subclass `Widget`.\n", "a.py", &old, user),
        ["symbol README.md:1 Widget"]
    );
    let findings = after(
        "Call `getUser()`.\n",
        "a.py",
        "def getUser():\n    pass\n",
        "def get_user():\n    pass\n",
    );
    assert_eq!(findings, ["symbol README.md:1 getUser -> get_user"]);
}

#[test]
fn a_doc_that_gives_a_type_many_unknown_members_is_about_a_namesake() {
    let readme = "```ruby\nKiln.list_pots\nKiln.fire_pot\nKiln.sell_pot\n```\n";
    assert_eq!(
        found(&[
            ("README.md", readme),
            (
                "lib/kiln.rb",
                "module Kiln\n  def self.version\n  end\nend\n"
            )
        ]),
        NONE
    );
}

#[test]
fn a_route_that_became_a_group_is_left_alone() {
    let code = |line: &str| {
        format!(
            "package api\n\nimport \"github.com/go-chi/chi\"\n\nfunc mount(r chi.Router) {{\n\tr.Get(\"/health\", h)\n\t{line}\n}}\n"
        )
    };
    let old = code("r.Post(\"/signup\", h)");
    assert_eq!(
        after(
            "`POST /signup`\n",
            "api.go",
            &old,
            &code("r.Route(\"/signup\", signups)")
        ),
        NONE
    );
    assert_eq!(
        after("`POST /signup`\n", "api.go", &old, &code("")),
        ["symbol README.md:1 /signup"]
    );
}

#[test]
fn a_member_that_is_now_made_at_run_time_is_left_alone() {
    let code = |body: &str| format!("module Kiln\n  {body}\nend\n");
    let repo = Repo::with(&[
        ("README.md", "Call `Kiln.on_start`.\n"),
        ("test/kiln_test.rb", "Kiln.on_start\n"),
        ("lib/kiln.rb", &code("def on_start; end")),
    ]);
    repo.commit(&[(
        "lib/kiln.rb",
        &code("HOOKS.each { |hook| define_method(hook) }"),
    )]);
    assert_eq!(repo.findings(), NONE);
}
