//! Statements that a name or a manifest suggests, and that the code around it must bear out.

use serde_json::json;

use super::{codebase, has_all, names, written};
use crate::support::Repo;

#[track_caller]
fn has_none(text: &str, lines: &[&str]) {
    for line in lines {
        assert!(!text.contains(line), "unexpected {line:?} in:\n{text}");
    }
}

#[test]
fn a_python_package_is_in_the_stack_only_as_what_it_is_used_for() {
    let text = written(&[
        (
            "requirements.txt",
            "aiohttp==3\nclick==8\nfastapi==1\nsetuptools==80\n",
        ),
        (
            "app.py",
            "import aiohttp\nimport tracing.click\nfrom fastapi import FastAPI\n",
        ),
        ("page.js", "button.click();"),
        (
            "scripts/package.json",
            r#"{"dependencies": {"express": "5"}}"#,
        ),
    ]);
    has_all(&text, &["Framework: FastAPI"]);
    has_none(&text, &["Click", "aiohttp", "setuptools", "Express"]);

    let project = "[build-system]\nrequires = ['hatchling']\n[dependency-groups]\nmain = ['django', 'setuptools']\n";
    let text = written(&[("pyproject.toml", project), ("app.py", "import django\n")]);
    has_all(&text, &["Framework: Django", "Build tool: Hatch"]);
    has_none(&text, &["setuptools", "ORM:"]);
}

#[test]
fn a_bundled_framework_is_known_by_its_files() {
    let package = r#"{"devDependencies": {"svelte": "5", "react": "19"}}"#;
    let text = written(&[("package.json", package), ("src/Pot.svelte", "<p>a</p>")]);
    has_all(&text, &["Framework: Svelte"]);
    has_none(&text, &["Build tool", "React"]);
}

#[test]
fn a_module_called_setup_and_a_list_of_tools_are_no_members() {
    let text = written(&[
        ("pyproject.toml", "[project]\nname = 'kiln'\n"),
        ("kiln/views/__init__.py", ""),
        ("kiln/views/setup.py", "class Wizard:\n    pass\n"),
        (
            "linting/package.json",
            r#"{"devDependencies": {"eslint": "9"}}"#,
        ),
    ]);
    has_all(&text, &["Shape: `single`"]);
    has_none(&text, &["Member"]);
}

#[test]
fn tests_lie_beside_the_code_only_where_their_subject_does() {
    let beside =
        |other| codebase(&[("lib/api_spec.rb", ""), (other, "")])["tests"]["beside_code"].take();
    assert_eq!(beside("lib/api.rb"), true);
    assert_eq!(beside("lib/pot.rb"), false);
}

#[test]
fn what_configures_a_middleware_is_no_guard_and_a_guard_is_cited_where_it_applies() {
    let routes = "package app\nfunc routes(e *echo.Echo) {\n\te.GET(\"/health\", health)\n\tg := e.Group(\"\")\n\
        \tg.Use(lib.With(lib.Config{Key: a.jwtSigner()}))\n\tg.Use(lib.Sign(jwtSecret))\n\tg.Use(requireUser)\n\tg.GET(\"/pots\", pots)\n\tg.GET(\"/lids\", lids)\n}\n";
    has_all(
        &written(&[("app/routes.go", routes)]),
        &[
            "guards include `requireUser` [inferred: what is put before some or all of them, as at app/routes.go:7]",
        ],
    );
}

#[test]
fn a_guard_does_not_count_for_the_routes_that_it_lets_by() {
    let guarded = |filter: &str, skip: &str| {
        let base = format!(
            "class BaseController < ActionController::API\n  before_action :authenticate_user!{filter}\nend\n"
        );
        let own = format!(
            "class PotsController < BaseController\n  {skip}\n  def create\n  end\n  def destroy\n  end\nend\n"
        );
        let files = [
            ("app/controllers/base_controller.rb", base.as_str()),
            ("app/controllers/pots_controller.rb", &own),
        ];
        codebase(&files)["routes"][0]["guarded"].take()
    };
    let skip = |options| format!("skip_before_action :authenticate_user!, {options}");
    assert_eq!(guarded("", ""), json!({"authenticate_user!": 2}));
    assert_eq!(guarded(", except: [:create, :destroy]", ""), json!({}));
    assert_eq!(guarded(", except: %i[create destroy]", ""), json!({}));
    assert_eq!(
        guarded("", &skip("only: :create")),
        json!({"authenticate_user!": 1})
    );
    assert_eq!(guarded("", &skip("raise: false")), json!({}));

    let controller = "[Authorize]\npublic class PotsController : Controller {\n[HttpGet(\"a\")] public int A() { }\n[AllowAnonymous] [HttpGet(\"b\")] public int B() { }\n}\n";
    assert_eq!(
        codebase(&[("PotsController.cs", controller)])["routes"][0]["guarded"],
        json!({"Authorize": 1})
    );
}

#[test]
fn the_guard_for_a_new_route_does_not_come_and_go_around_one_half() {
    let routes = |guarded: usize, open: usize| {
        let guarded = (0..guarded).map(|at| format!("router.get('/a{at}', requireAuth, show);\n"));
        let open = (0..open).map(|at| format!("router.get('/b{at}', show);\n"));
        guarded.chain(open).collect::<String>()
    };
    let repo = Repo::with(&[("src/routes/pots.js", &routes(4, 4))]);
    for (guarded, open, is_stated) in [
        (4, 4, false),
        (6, 5, false),
        (7, 4, true),
        (7, 6, true),
        (7, 7, false),
    ] {
        repo.write("src/routes/pots.js", routes(guarded, open));
        repo.truedoc(&["sync"]).ok();
        let text = repo.read(".claude/_extracted-codebase.md");
        assert_eq!(
            text.contains("Guard for a new route"),
            is_stated,
            "{guarded} {open}"
        );
    }
}

#[test]
fn a_folders_guard_stays_while_other_folders_grow() {
    let routes = |count: usize, guard: &str| {
        let lines = (0..count).map(|at| format!("router.get('/a{at}', {guard}show);\n"));
        lines.collect::<String>()
    };
    let repo = Repo::with(&[
        ("routes/api/pots.js", &routes(3, "requireAuth, ")),
        ("routes/pages.js", &routes(20, "")),
    ]);
    for pages in [20, 40] {
        repo.write("routes/pages.js", routes(pages, ""));
        repo.truedoc(&["sync"]).ok();
        has_all(
            &repo.read(".claude/_extracted-codebase.md"),
            &["Guard for a new route in `routes/api/`"],
        );
    }
}

#[test]
fn djangos_roles_are_those_that_the_product_asks_for_or_creates() {
    let user = (
        "shop/models.py",
        "from django.contrib.auth.models import AbstractUser\nclass User(AbstractUser):\n    pass\n",
    );
    let roles = |code| codebase(&[user, ("shop/more.py", code)])["roles"].take();
    assert_eq!(names(&roles("user.is_staff = True\n")), [""; 0]);
    assert_eq!(
        names(&roles("if request.user.is_staff:\n    go()\n")),
        ["staff"]
    );
    assert_eq!(
        names(&roles(
            "from rest_framework.permissions import IsAdminUser\n"
        )),
        ["staff"]
    );
    let seed = "from django.contrib.auth.models import Group\ngroups = ['admin', 'editor']\nfor group in groups:\n    Group.objects.get_or_create(name=group)\n";
    assert_eq!(names(&roles(seed)), ["admin", "editor"]);
}

#[test]
fn the_subclasses_in_the_users_table_are_roles() {
    let found = codebase(&[
        (
            "db/schema.rb",
            "ActiveRecord::Schema.define do\n  create_table \"users\" do |t|\n    t.string \"type\"\n  end\nend\n",
        ),
        (
            "app/models/user.rb",
            "class User < ApplicationRecord\nend\n",
        ),
        ("app/models/potter.rb", "class Potter < User\nend\n"),
    ]);
    assert_eq!(names(&found["roles"]), ["Potter"]);
}

#[test]
fn roles_that_only_a_name_suggests_are_inferred_and_stay_out_of_the_brief() {
    let repo = Repo::with(&[
        (".truedoc.toml", "[context]\nbrief = true\n"),
        (
            "a.ts",
            "export enum UserRole { Admin = 'admin', Guest = 'guest' }",
        ),
    ]);
    repo.truedoc(&["sync"]).ok();
    has_all(
        &repo.read(".claude/_extracted-codebase.md"),
        &["`admin` and `guest` [inferred: "],
    );
    has_none(&repo.read(".claude/rules/project-context.md"), &["guest"]);
    assert_eq!(
        repo.context()["business"]["facets"]["target_users"]["confidence"],
        "INFERRED"
    );
}

#[test]
fn a_key_to_a_librarys_model_is_none_to_its_namesake() {
    let group = (
        "shop/models/group.py",
        "from django.db import models\nclass Group(models.Model):\n    name = models.CharField()\n",
    );
    for (import, target, is_ours) in [
        ("from shop.models.group import Group", "Group", true),
        (
            "from django.contrib.auth.models import Group",
            "Group",
            false,
        ),
        (
            "import django.contrib.auth.models as theirs",
            "theirs.Group",
            false,
        ),
        ("", "'auth.Group'", false),
    ] {
        let site = format!(
            "from django.db import models\n{import}\nclass Site(models.Model):\n    default = models.ForeignKey({target})\n"
        );
        let text = written(&[group, ("shop/models/site.py", &site)]);
        assert_eq!(text.contains("belongs to `Group`"), is_ours, "{target}");
    }
}

#[test]
fn a_list_of_rows_or_a_polymorphic_key_implies_no_owner() {
    let text = written(&[
        (
            "db/schema.rb",
            "ActiveRecord::Schema.define do\n  create_table \"trades\" do |t|\n    t.boolean \"split\"\n  end\nend\n",
        ),
        (
            "app/models/trade.rb",
            "class Trade < ApplicationRecord\n  has_many :notes\nend\n",
        ),
        (
            "app/models/split.rb",
            "class Split < ApplicationRecord\n  has_many :trades\n  belongs_to :note, polymorphic: true\nend\n",
        ),
        (
            "app/models/note.rb",
            "class Note < ApplicationRecord\n  has_many :trades\nend\n",
        ),
    ]);
    has_all(
        &text,
        &[
            "Entity `Trade`, table `trades` [",
            "Entity `Split` [",
            "Entity `Note` [",
        ],
    );
}

#[test]
fn what_runs_every_job_is_no_job() {
    let go = "package jobs\nimport \"github.com/robfig/cron\"\nfunc Start() {\n\tfor kind, a := range all {\n\t\tc.AddFunc(a.spec, func() { RunOnce(kind) })\n\t}\n\
        \tc.AddFunc(conf.When, func() { SweepFloor() })\n}\nfunc add(when string, kind int) {\n\tc.AddFunc(when, func() { RunKind(kind) })\n}\n";
    let script = "function start() {\n  const jobHandler = make();\n  cron.schedule(when(), jobHandler);\n  cron.schedule(when(), fireKiln);\n}\n";
    let found = codebase(&[("jobs/cron.go", go), ("timer.js", script)]);
    assert_eq!(names(&found["jobs"]), ["SweepFloor", "fireKiln"]);
}

#[test]
fn a_developers_script_shows_no_concern() {
    let concerns = |path| codebase(&[(path, "import OpenAI from 'openai';")])["concerns"].take();
    assert_eq!(concerns("scripts/translate.js"), json!([]));
    assert_ne!(concerns("src/translate.js"), json!([]));
}

#[test]
fn a_released_product_is_no_mvp_and_a_closed_licence_is_not_open_source() {
    let values = |files: &[(&str, &str)], facet: &str| {
        Repo::with(files).context()["business"]["facets"][facet]["values"].take()
    };
    let stage = |module| {
        values(
            &[("go.mod", module), ("a.go", "package a")],
            "maturity_stage",
        )
    };
    assert_eq!(stage("module example.org/kiln"), json!(["prototype"]));
    assert_eq!(stage("module example.org/kiln/v2"), json!([]));

    let readme = ("README.md", "# Kiln\n\nKiln is an open-source planner.\n");
    let model = |manifest| values(&[readme, ("package.json", manifest)], "business_model");
    assert_eq!(model(r#"{"license": "MIT"}"#), json!(["open-source"]));
    assert_eq!(model(r#"{"license": "BUSL-1.1"}"#), json!([]));
}

#[test]
fn both_files_give_one_age_and_count_no_service_as_an_author() {
    let repo = Repo::new();
    for (date, author) in [
        ("2020-01-01", "Ann <a@example.org>"),
        ("2022-09-01", "Ann <a@example.org>"),
        ("2022-10-01", "Shift <shift@laravelshift.com>"),
    ] {
        repo.write("a.py", format!("day = '{date}'\n"));
        repo.sh(&format!("git add a.py && GIT_COMMITTER_DATE={date}T12:00:00Z git commit -qm Step --date={date}T12:00:00Z --author='{author}'")).ok();
    }
    repo.truedoc(&["sync"]).ok();
    has_all(
        &repo.read(".claude/_extracted-codebase.md"),
        &["Age: 1–3 years"],
    );
    has_all(
        &repo.read(".claude/_extracted-business.md"),
        &["1–3 years of history", "Team size: 1 in"],
    );
}
