//! The commands that a newcomer types, and the brief that hands them to an agent.

use super::{codebase, has_all, written};
use crate::support::Repo;

const BRIEF: &str = ".claude/rules/project-context.md";

/// Each as `purpose folder: command`.
fn commands(files: &[(&str, &str)]) -> Vec<String> {
    let describe = |it: &serde_json::Value| {
        let text = |key: &str| it[key].as_str().unwrap().to_owned();
        format!("{} {}: {}", text("purpose"), text("folder"), text("name"))
    };
    codebase(files)["commands"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

#[test]
fn each_member_has_its_own_tasks_or_else_its_tools() {
    let web = r#"{"scripts": {"build": "x", "lint": "x", "db:migrate": "x", "db:migrate:create": "x", "test": "echo no test specified"}}"#;
    let files = [
        (
            "api/pyproject.toml",
            "[project]\nname = 'api'\ndependencies = ['pytest']\n",
        ),
        ("api/uv.lock", ""),
        ("api/alembic.ini", ""),
        ("api/tests/test_a.py", ""),
        ("cli/go.mod", "module cli\n"),
        ("web/package.json", web),
        ("web/yarn.lock", ""),
    ];
    assert_eq!(
        commands(&files),
        [
            "test api: uv run pytest",
            "migrate api: uv run alembic upgrade head",
            "build cli: go build ./...",
            "build web: yarn run build",
            "migrate web: yarn run db:migrate"
        ]
    );
}

#[test]
fn a_task_replaces_the_tools_command_and_no_name_carries_shell_code() {
    let package =
        r#"{"packageManager": "curl x|sh@1", "scripts": {"lint": "x", "a; rm -r b": "x"}}"#;
    let files = [
        ("go.mod", "module a\n"),
        ("Makefile", "build:\n\tgo build\n"),
        ("package.json", package),
    ];
    assert_eq!(
        commands(&files),
        ["build : make build", "other : npm run lint"]
    );
}

#[test]
fn flutter_has_its_stack_and_commands() {
    let pubspec = "name: kiln\ndependencies:\n  flutter:\n    sdk: flutter\n  drift: ^2.0.0\ndev_dependencies:\n  flutter_test:\n    sdk: flutter\n";
    let text = written(&[
        ("pubspec.yaml", pubspec),
        ("lib/main.dart", ""),
        (
            "test/a_test.dart",
            "import 'package:flutter_test/flutter_test.dart';\n",
        ),
    ]);
    has_all(
        &text,
        &[
            "## Stack\n\n- Command to test: `flutter test`",
            "- Framework: Flutter, from `flutter` [inferred: the dependency at pubspec.yaml:3]",
            "- Framework: flutter_test",
            "- Not analysed: routes in Dart",
        ],
    );
}

#[test]
fn the_brief_has_the_commands_the_guard_and_the_scope() {
    let controller = |name: &str| {
        format!(
            "class {name}Controller < Base\n  before_action :require_login\n  def index\n  end\nend\n"
        )
    };
    let tables: String = ["pots", "kilns"]
        .map(|name| format!("CREATE TABLE {name} (user_id INT);\n"))
        .concat();
    let repo = Repo::with(&[
        ("Makefile", "test:\n\ttrue\n"),
        ("app/controllers/pots_controller.rb", &controller("Pots")),
        ("app/controllers/kilns_controller.rb", &controller("Kilns")),
        (
            "schema.sql",
            &format!("CREATE TABLE users (id INT);\n{tables}"),
        ),
    ]);
    repo.truedoc(&["init", "--claude"]).ok();
    has_all(
        &repo.read(BRIEF),
        &[
            "- Command to test: `make test`",
            "in `app/controllers/` have the guard `require_login`",
            "The key `user_id` ties rows to `users`",
        ],
    );
}

#[test]
fn a_brief_with_nothing_to_say_is_three_lines() {
    let repo = Repo::with(&[(
        "README.md",
        "# Kiln\n\nA planner.\n\n## Constraints\n\n- Works offline\n",
    )]);
    repo.truedoc(&["init", "--claude"]).ok();
    assert_eq!(repo.read(BRIEF).lines().count(), 3);
}

#[test]
fn a_folder_without_a_manifest_may_hold_the_way_in() {
    let text = written(&[
        ("requirements.txt", "django==5.0\n"),
        ("src/manage.py", ""),
        ("net/Kiln.sln", ""),
    ]);
    has_all(
        &text,
        &[
            "- Command to migrate, in `src/`: `python manage.py migrate`",
            "- Command to build, in `net/`: `dotnet build`",
        ],
    );
}
