//! Route groups and their guards.

use super::{codebase, names};

/// Each group as `name: routes; guards`.
fn groups(files: &[(&str, &str)]) -> Vec<String> {
    let describe = |group: &serde_json::Value| {
        let guards: Vec<_> = group["auth"]
            .as_array()
            .unwrap()
            .iter()
            .map(|guard| guard.as_str().unwrap())
            .collect();
        format!(
            "{}: {}; {}",
            group["name"].as_str().unwrap(),
            names(&group["routes"]).join(", "),
            guards.join(" ")
        )
    };
    codebase(files)["routes"]
        .as_array()
        .unwrap()
        .iter()
        .map(describe)
        .collect()
}

#[test]
fn routes_are_read_with_their_guards() {
    for (path, text, expected) in [
        (
            "a.js",
            "const express = require('express');\nrouter.get('/pies', requireAuth, list);\naxios.get('/other', options);",
            "a.js: GET /pies; requireAuth",
        ),
        (
            "a.py",
            "router = APIRouter(prefix='/pies')\n@router.post('/{id}')\ndef bake(user = Depends(get_current_user)): pass",
            "a.py: POST /pies/{id}; get_current_user",
        ),
        (
            "a.ts",
            "@Controller('pies')\n@UseGuards(JwtGuard)\nclass Pies {\n  @Get(':id')\n  one() {}\n}",
            "Pies: GET /pies/:id; JwtGuard",
        ),
        (
            "A.java",
            "@RequestMapping(\"/pies\")\nclass Pies {\n  @PreAuthorize(\"x\") @DeleteMapping\n  void drop() {}\n}",
            "Pies: DELETE /pies; PreAuthorize",
        ),
        (
            "a.go",
            "package a\nfunc f() {\n\tr.Use(RequireLogin)\n\tr.GET(\"/pies\", list)\n\tmux.HandleFunc(\"PUT /pies\", put)\n}",
            "a.go: GET /pies, PUT /pies; RequireLogin",
        ),
        (
            "a.rs",
            "use crate::auth::Baker;\n#[get(\"/pies\")]\nfn list(baker: Baker, db: Db) {}",
            "a.rs: GET /pies; Baker",
        ),
        (
            "web.php",
            "<?php Route::get('/pies', [Pies::class, 'all'])->middleware('auth:sanctum');",
            "web.php: GET /pies; auth:sanctum",
        ),
        (
            "app/(shop)/api/pies/[id]/route.ts",
            "export const GET = withAuth(read);",
            "/api/pies: GET /api/pies/[id]; withAuth",
        ),
        (
            "a.ts",
            "export const pies = router({ all: publicProcedure.query(f), add: adminProcedure.mutation(f) });",
            "pies: all, add; adminProcedure",
        ),
        (
            "a.proto",
            "service Pies {\n  rpc Bake(Order) returns (Pie) {}\n}",
            "gRPC Pies: Bake; ",
        ),
        (
            "A.cs",
            "app.MapGet(\"/pies\", List).RequireAuthorization();",
            "A.cs: GET /pies; RequireAuthorization",
        ),
        (
            "a.py",
            "@router.get('/pies', response_model=UserWithRoles)\ndef all(): pass",
            "a.py: GET /pies; ",
        ),
    ] {
        assert_eq!(groups(&[(path, text)]), [expected]);
    }
}

#[test]
fn a_rails_controller_inherits_the_filters_that_it_does_not_skip() {
    let files = [
        (
            "application_controller.rb",
            "class ApplicationController < ActionController::Base\n  before_action :authenticate_user!\nend\n",
        ),
        (
            "menu_controller.rb",
            "class MenuController < ApplicationController\n  skip_before_action :authenticate_user!\n  def show\n  end\nend\n",
        ),
        (
            "pies_controller.rb",
            "class PiesController < ApplicationController\n  def index\n  end\n  private\n  def help\n  end\nend\n",
        ),
    ];
    assert_eq!(
        groups(&files),
        [
            "MenuController: show; ",
            "PiesController: index; authenticate_user!"
        ]
    );
}

#[test]
fn django_urls_have_the_guards_of_their_views() {
    let urls = (
        "shop/urls.py",
        "from django.urls import path\nurlpatterns = [path('pies/', views.pies)]\n",
    );
    let views = (
        "shop/views.py",
        "from django.contrib.auth.decorators import login_required\n@login_required\ndef pies(request): pass\n",
    );
    assert_eq!(
        groups(&[urls, views]),
        ["shop/urls.py: /pies; login_required"]
    );
}

/// The guards for a new route, each as `folder: name`.
fn usual(files: &[(&str, &str)]) -> Vec<String> {
    let found = codebase(files);
    let guards = found["usual_guards"].as_array().unwrap().iter();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    guards
        .map(|it| format!("{}: {}", text(&it["folder"]), text(&it["name"])))
        .collect()
}

#[test]
fn the_guard_for_a_new_route_stands_before_most_routes() {
    let spring = |shared: &str| {
        format!(
            "{shared} class Pies {{\n  @PreAuthorize(\"x\") @DeleteMapping void a() {{}}\n  @GetMapping void b() {{}}\n  @PutMapping void c() {{}}\n}}"
        )
    };
    assert_eq!(
        usual(&[("api/A.java", &spring("")), ("api/B.java", &spring(""))]),
        [""; 0]
    );
    assert_eq!(
        usual(&[("api/A.java", &spring("@Secured(\"cook\")"))]),
        ["api: Secured"]
    );

    let gin = "package a\nfunc f() {\n\tg.GET(\"/health\", up)\n\tin := g.Group(\"\")\n\tin.Use(auth.RequireClient)\n\tpies := in.Group(\"/pies\")\n\
        \tpies.GET(\"/a\", a)\n\tpies.GET(\"/b\", b)\n\tin.GET(\"/c\", c)\n\tboss := g.Group(\"/boss\", RequireAdmin)\n\tboss.GET(\"/d\", d)\n}";
    let found = codebase(&[("api/a.go", gin)]);
    assert_eq!(
        found["routes"][0]["guarded"],
        serde_json::json!({"RequireAdmin": 1, "RequireClient": 3})
    );

    let laravel = "<?php Route::get('/', 'a');\nRoute::group(['middleware' => 'auth'], function () {\n  Route::get('/b', 'b');\n  Route::get('/c', 'c')->middleware('can:bake');\n});";
    assert_eq!(usual(&[("routes/web.php", laravel)]), ["routes: auth"]);

    let rails = |options: &str| {
        let text = format!(
            "class PiesController < ApplicationController\n  before_action :require_admin{options}\n  def a\n  end\n  def b\n  end\n  def c\n  end\nend\n"
        );
        usual(&[("controllers/pies_controller.rb", &text)]).len()
    };
    assert_eq!(
        [rails(""), rails(", only: [:a]"), rails(", if: :late?")],
        [1, 0, 0]
    );
}

#[test]
fn only_a_controllers_own_actions_are_routes() {
    let class = |head: &str| format!("class {head}\n  def show\n  end\nend\n");
    let files = [
        (
            "base_controller.rb",
            &*class("BaseController < ApplicationController"),
        ),
        (
            "lint_controller.rb",
            &*class("LintController < RuboCop::Cop::Base"),
        ),
        (
            "pies_controller.rb",
            &*class("PiesController < BaseController"),
        ),
    ];
    assert_eq!(groups(&files), ["PiesController: show; "]);
}

#[test]
fn a_route_has_only_the_guards_that_run_before_it() {
    let fastapi = "@router.post('/a')\ndef a(form: DeviceAuthInit): pass\n@protected_route(router.get, '/b')\ndef b(): pass";
    assert_eq!(
        groups(&[("a.py", fastapi)]),
        ["a.py: POST /a, GET /b; protected_route"]
    );
    let base = "class ApplicationController < ActionController::Base\n  before_action :require_login\nend\n";
    let open = "class DoorsController < ApplicationController\n  skip_before_action :require_login, only: [:new]\n  def new\n  end\nend\n";
    assert_eq!(
        groups(&[
            ("application_controller.rb", base),
            ("doors_controller.rb", open)
        ]),
        ["DoorsController: new; "]
    );
    let twice = "package a\nfunc f() {\n\tr.Get(\"/a\", a)\n\tr.Use(IsAuthorized(1))\n\tr.Use(IsAuthorized(2))\n\tr.Get(\"/b\", b)\n}";
    assert_eq!(
        codebase(&[("a.go", twice)])["routes"][0]["guarded"]["IsAuthorized"],
        1
    );
}

#[test]
fn a_verb_may_be_an_argument_and_a_guards_argument_is_no_guard() {
    let text = "package a\nfunc f() {\n\th.Use(BearerAuth(c.AuthClient()))\n\th.register(r, http.MethodGet, \"/pies\", h.List)\n\thttp.NewRequest(http.MethodGet, \"/other\", body)\n}";
    assert_eq!(groups(&[("a.go", text)]), ["a.go: GET /pies; BearerAuth"]);
    let elsewhere = text.replace("h.Use", "other.Use");
    assert_eq!(groups(&[("a.go", &elsewhere)]), ["a.go: GET /pies; "]);
}
