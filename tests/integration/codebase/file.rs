//! `_extracted-codebase.md`: what it says, and how seldom it changes.

use crate::support::{Repo, finish};

const FILE: &str = ".claude/_extracted-codebase.md";

fn model(name: &str) -> (String, String) {
    (
        format!("app/models/{}.rb", name.to_lowercase()),
        format!("class {name} < ApplicationRecord\n  belongs_to :team\nend\n"),
    )
}

/// A small application whose context is committed.
fn synced() -> Repo {
    let repo = Repo::new();
    for (path, text) in ["Apple", "Team", "User"].map(model) {
        repo.write(&path, text);
    }
    repo.commit(&[
        ("app/models/application_record.rb", "class ApplicationRecord < ActiveRecord::Base\n  primary_abstract_class\nend\n"),
        ("app/controllers/apples_controller.rb", "class ApplesController < Base\n  before_action :require_login\n  def index\n  end\nend\n"),
        ("app/jobs/pick_job.rb", "class PickJob < ApplicationJob # TODO: hurry\nend\n"),
        ("spec/apple_spec.rb", "RSpec.describe Apple\n"),
        ("docs/adr/1-rails.md", "# Rails\n"),
        (".github/workflows/ci.yml", "on: push\n"),
    ]);
    repo.truedoc(&["sync"]).ok();
    repo.commit(&[]);
    repo
}

fn commit_as(repo: &Repo, name: &str, email: &str, date: &str) {
    let mut command = repo.command("git");
    command.args(["commit", "-q", "--allow-empty", "-m", "Change"]);
    command
        .env("GIT_AUTHOR_NAME", name)
        .env("GIT_AUTHOR_EMAIL", email)
        .env("GIT_COMMITTER_DATE", format!("{date}T12:00:00Z"));
    finish(&mut command, "").ok();
}

#[test]
fn every_section_is_there_and_every_claim_has_its_source() {
    let text = synced().read(FILE);
    let headings: Vec<_> = text
        .lines()
        .filter_map(|line| line.strip_prefix("## "))
        .collect();
    assert_eq!(
        headings.join("|"),
        "Coverage|Stack|Repository shape|Architecture|Modules|Base classes|Data model|API surface|Conventions|\
         Cross-cutting concerns|Tests|Anti-patterns observed|Recent activity|Business context — see _extracted-business.md"
    );
    for claim in text
        .lines()
        .filter(|line| line.trim_start().starts_with("- "))
    {
        assert!(
            ["[found: ", "[inferred: ", "[unconfirmed]"]
                .iter()
                .any(|source| claim.contains(source)),
            "{claim}"
        );
    }
    for line in [
        "- The root: layered MVC [inferred: `app/controllers/`, `app/models/`]",
        "- `app/jobs/` [inferred",
        "- `ApplicationRecord` [inferred: other classes extend the name declared at app/models/application_record.rb:1]",
        "- Entity `Apple`; belongs to `Team` [found: app/models/apple.rb:1]",
        "- Tenant key: `team_id` ties rows to `Team` [inferred: the keys between entities, as at app/models/user.rb:1]",
        "- Routes of `ApplesController`: guards include `require_login`",
        "- background-jobs: only one file shows it [unconfirmed]\n  - Job: `PickJob`",
        "- Framework: RSpec",
        "- CI: GitHub Actions [inferred: `.github/workflows/`]",
        "- TODO comments: 1–10",
        "- Decision records: `docs/adr/`",
        "- Authors in the last 12 months: 1 ",
    ] {
        assert!(text.contains(line), "expected {line:?} in:\n{text}");
    }
}

#[test]
fn an_empty_section_says_what_was_searched() {
    let repo = Repo::with(&[("main.py", "print(1)\n")]);
    repo.truedoc(&["sync"]).ok();
    assert!(
        repo.read(FILE)
            .contains("## Data model\n\n<NOT-DETECTED: Data model: ORM models")
    );
    repo.commit(&[("main.py", "print(1)  # TODO: more\n")]);
    repo.truedoc(&["check"]).ok();
}

#[test]
fn only_a_changed_fact_makes_it_stale() {
    let repo = synced();
    repo.commit(&[(
        "app/models/apple.rb",
        &format!("# TODO: ripen\n\n{}", model("Apple").1),
    )]);
    repo.truedoc(&["check"]).ok();

    let (before, (path, text)) = (repo.read(FILE), model("Pear"));
    repo.commit(&[(&path, &text)]);
    assert_eq!(repo.truedoc(&["check"]).code, 1);
    repo.truedoc(&["sync"]).ok();
    let added = "- Entity `Pear`; belongs to `Team` [found: app/models/pear.rb:1]\n";
    assert_eq!(repo.read(FILE).replacen(added, "", 1), before);
    assert!(repo.read(FILE).contains(added));
}

#[test]
fn branches_that_each_add_an_entity_merge_cleanly() {
    let repo = synced();
    for name in ["Pear", "Plum"] {
        repo.git(&["checkout", "-q", "-b", name, "main"]);
        let (path, text) = model(name);
        repo.commit(&[(&path, &text)]);
        repo.truedoc(&["sync"]).ok();
        repo.commit(&[]);
    }
    repo.git(&["merge", "-q", "--no-edit", "Pear"]);
    let text = repo.read(FILE);
    assert!(text.contains("Entity `Pear`") && text.contains("Entity `Plum`"));
    repo.truedoc(&["check"]).ok();
}

#[test]
fn a_new_author_and_a_shallow_clone_leave_it_fresh() {
    let repo = synced();
    commit_as(&repo, "Newcomer", "new@example.org", "2027-06-01");
    repo.truedoc(&["check"]).ok();

    repo.git(&[
        "clone",
        "-q",
        "--depth=1",
        &format!("file://{}", repo.root.display()),
        "../shallow",
    ]);
    let shallow = repo.at("../shallow");
    shallow.truedoc(&["check"]).ok();
    assert!(shallow.context()["codebase"]["census"].is_null());
    shallow.truedoc(&["sync", "--force"]).ok();
    assert!(
        shallow
            .read(FILE)
            .contains("- Authors in the last 12 months: 1 ")
    );
}

#[test]
fn the_census_counts_people_of_the_last_year() {
    let repo = Repo::with(&[(".mailmap", "Ada <ada@example.org> <old@example.org>\n")]);
    commit_as(&repo, "A. L.", "old@example.org", "2027-03-01");
    repo.git(&["checkout", "-q", "-b", "side"]);
    commit_as(&repo, "Bo Talbot", "talbot@example.org", "2027-04-01");
    repo.git(&["checkout", "-q", "main"]);
    commit_as(&repo, "renovate[bot]", "app@example.org", "2027-05-01");
    repo.git(&["merge", "-q", "--no-edit", "side"]);
    commit_as(&repo, "Ada", "ada@example.org", "2028-01-01");
    let expected =
        serde_json::json!({"age_days": 730, "is_whole": true, "commits": 3, "authors": 2});
    assert_eq!(repo.context()["codebase"]["census"], expected);
}

#[test]
fn the_census_is_the_same_from_a_cached_log() {
    let repo = Repo::new();
    (1..=18).for_each(|day| {
        commit_as(
            &repo,
            "Ada",
            "ada@example.org",
            &format!("2027-01-{day:02}"),
        )
    });
    repo.context();
    commit_as(&repo, "Bo", "bo@example.org", "2028-01-10");
    let cached = repo.context()["codebase"]["census"].take();
    let afresh = repo
        .truedoc(&["context", "--format", "json", "--no-cache"])
        .json();
    assert_eq!(cached, afresh["codebase"]["census"]);
    assert_eq!(
        (&cached["commits"], &cached["authors"]),
        (&10.into(), &2.into())
    );
}

#[test]
fn a_capped_list_says_so_and_outlasts_a_new_item() {
    let job = |name: &str| format!("class {name}Job < ApplicationJob\nend\n");
    let jobs: String = ('B'..='M').map(|letter| job(&letter.to_string())).collect();
    let repo = Repo::with(&[("jobs.rb", &jobs)]);
    repo.truedoc(&["sync"]).ok();
    assert!(repo.read(FILE).contains("  - There are more jobs "));
    repo.commit(&[("jobs.rb", &(jobs + &job("ArchiveOldOrders")))]);
    repo.truedoc(&["check"]).ok();
    assert_eq!(
        repo.context()["codebase"]["jobs"].as_array().unwrap().len(),
        13
    );
}

#[test]
fn the_census_follows_branches_within_branches() {
    let repo = Repo::with(&[]);
    for (branch, from, name) in [("dev", "main", "Ada"), ("topic", "dev", "Bo")] {
        repo.git(&["checkout", "-q", "-b", branch, from]);
        commit_as(&repo, name, &format!("{name}@example.org"), "2026-01-01");
    }
    for (into, branch) in [("dev", "topic"), ("main", "dev")] {
        repo.git(&["checkout", "-q", into]);
        repo.git(&["merge", "-q", "--no-ff", "--no-edit", branch]);
    }
    let census = &repo.context()["codebase"]["census"];
    assert_eq!(
        (&census["commits"], &census["authors"]),
        (&5.into(), &3.into())
    );
}
