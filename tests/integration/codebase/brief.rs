//! The brief holds only what is proven, and the codebase file marks the rest as inferred.

use super::{has_all, mistaken::sql, written};
use crate::support::Repo;

const SERVER: (&str, &str) = (
    "server.js",
    "import express from 'express';\napp.get('/pots', list);\n",
);

/// The brief and the codebase file.
fn both(files: &[(&str, &str)]) -> (String, String) {
    let repo = Repo::with(files);
    repo.truedoc(&["init", "--claude"]).ok();
    (
        repo.read(".claude/rules/project-context.md"),
        repo.read(".claude/_extracted-codebase.md"),
    )
}

#[test]
fn a_tenant_key_needs_members_and_one_spelling() {
    let is_in_brief = |tables: &str| {
        let (brief, codebase) = both(&[SERVER, ("schema.sql", &sql(tables))]);
        let line = "- Tenant key: `studio_id` ties rows to `studios` [inferred: ";
        has_all(&codebase, &[line]);
        brief.contains("The key `studio_id`")
    };
    let rows = "studios, pots studio_id, glazes studio_id, kilns studio_id";
    assert!(is_in_brief(&format!("users studio_id, {rows}")));
    // A bare link may be a favourite.
    assert!(!is_in_brief(&format!(
        "users, user_studio user_id studio_id, {rows}"
    )));
    let others = "lids studio_uuid, marks studio_uuid";
    assert!(!is_in_brief(&format!("users studio_id, {rows}, {others}")));
}

#[test]
fn a_guard_needs_two_routes_in_three() {
    let is_in_brief = |guarded: usize| {
        let route = |at| {
            let guard = if at < guarded { "requireAuth, " } else { "" };
            format!("app.get('/pots/{at}', {guard}list);\n")
        };
        let routes = SERVER.1.to_owned() + &(0..9).map(route).collect::<String>();
        let (brief, codebase) = both(&[("routes/pots.js", &routes)]);
        has_all(&codebase, &["Guard for a new route in `routes/`"]);
        brief.contains("`requireAuth`")
    };
    assert!(is_in_brief(7));
    assert!(!is_in_brief(6));
}

#[test]
fn an_inherited_guard_is_cited_where_it_is_named() {
    let (brief, _) = both(&[
        (
            "app/controllers/application_controller.rb",
            "class ApplicationController < ActionController::Base\n  before_action :authenticate_user!\nend\n",
        ),
        (
            "app/controllers/pots_controller.rb",
            "class PotsController < ApplicationController\n  def index\n  end\n  def show\n  end\nend\n",
        ),
    ]);
    has_all(
        &brief,
        &["`authenticate_user!`, as in app/controllers/application_controller.rb:2"],
    );
}

#[test]
fn a_script_that_only_lints_or_builds_does_not_test() {
    for (script, tests) in [
        ("eslint src", false),
        ("npm run build && tsc", false),
        ("eslint src && vitest", true),
    ] {
        let manifest = format!(r#"{{"scripts": {{"test": "{script}"}}}}"#);
        let (brief, codebase) = both(&[("package.json", &manifest)]);
        has_all(&codebase, &["`npm run test`"]);
        assert_eq!(brief.contains("Command to test"), tests, "{script}");
    }
}

#[test]
fn a_job_is_found_only_where_its_line_declares_one() {
    let text = written(&[
        (
            "Sweep.cs",
            "using Quartz;\npublic class Sweep : IJob {}\npublic class Runner<T> : IJob {}\n",
        ),
        ("JobType.java", "public enum JobType { FIRE, GLAZE }\n"),
    ]);
    has_all(
        &text,
        &[
            "Job: `Sweep` [found: Sweep.cs:2]",
            "Job: `FIRE` [inferred: ",
        ],
    );
    assert!(!text.contains("Runner"), "{text}");
}

#[test]
fn a_django_key_to_the_user_names_the_projects_own_model() {
    let models = "from django.db import models\nclass CustomUser(AbstractUser):\n    bio = models.TextField()\n\
        class Pot(models.Model):\n    user = models.ForeignKey(settings.AUTH_USER_MODEL)\n    currency = models.TextField()\n";
    has_all(
        &written(&[("shop/models.py", models)]),
        &[
            "; belongs to `CustomUser` [found: shop/models.py:4]",
            "Entry point: `currency` [inferred: ",
        ],
    );
}
