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
