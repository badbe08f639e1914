//! `gather`: the ranking, the report's sections, and where the report is kept.

use serde_json::Value;

use crate::support::Repo;

const REPORT: &str = ".claude/feature-state/pause-subscription/context.md";

const MODELS: &str = "\
from django.db import models

class Organization(models.Model):
    name = models.CharField()

class User(models.Model):
    organization = models.ForeignKey(Organization)

class Subscription(models.Model):
    organization = models.ForeignKey(Organization)
    renews_on = models.DateField()
    deleted_at = models.DateTimeField()

    def cancel(self):
        pass

class Invoice(models.Model):
    organization = models.ForeignKey(Organization)
    subscription = models.ForeignKey(Subscription)

class Video(models.Model):
    organization = models.ForeignKey(Organization)
";

fn shop() -> Repo {
    Repo::with(&[
        ("requirements.txt", "django\nqrcode\n"),
        (
            "CLAUDE.md",
            "# Shop\n\n- A subscription must never be charged twice.\n- Videos should be short.\n",
        ),
        ("shop/models.py", MODELS),
        (
            "shop/subscriptions.py",
            "from shop.models import Subscription\n\ndef cancel_subscription(id):\n    Subscription.objects.get(id).cancel()\n",
        ),
        (
            "shop/webhooks.py",
            "from shop.models import Subscription\n\ndef on_paid(event):\n    Subscription.objects.get(event.id)\n",
        ),
        (
            "shop/player.py",
            "def pause(video):\n    # TODO: captions\n    pass\n",
        ),
        (
            "tests/test_subscriptions.py",
            "def test_cancel_subscription():\n    pass\n",
        ),
        ("vendor/subscription.py", "subscription = 1\n"),
    ])
}

fn gather(repo: &Repo, prompt: &str) -> Value {
    repo.truedoc(&["gather", "--format", "json", prompt])
        .ok()
        .json()
}

fn column(list: &Value, field: &str) -> Vec<String> {
    let items = list.as_array().expect("a list").iter();
    let text = |item: &Value| item[field].as_str().expect("a string").to_owned();
    items.map(text).collect()
}

fn files(repo: &Repo, prompt: &str) -> Vec<String> {
    column(&gather(repo, prompt)["files"], "path")
}

#[test]
fn slugs_follow_the_shared_rule() {
    let repo = shop();
    let slug = |prompt| gather(&repo, prompt)["slug"].clone();
    let trainers = "Allow personal trainers to connect with students after checkout";
    assert_eq!(
        slug(trainers),
        "allow-personal-trainers-connect-students-checkout"
    );
    assert_eq!(slug("Fix the user's ../../inbox!"), "fix-users-inbox");
    assert_eq!(slug("Экспорт заказов"), "экспорт-заказов");
    let long = "é".repeat(70);
    assert_eq!(slug(&long), "é".repeat(60));

    repo.write(".claude/feature-state/email-after-checkout/plan.md", "");
    assert_eq!(slug("Email after checkout"), "email-after-checkout");

    let refused = repo.truedoc(&["gather", "to the ... of"]).says("--slug");
    assert_eq!(refused.code, 2);
}

#[test]
fn a_report_is_written_once_and_then_loaded() {
    let repo = shop();
    let plan = ".claude/feature-state/pause-subscription/plan.md";
    repo.write(plan, "another tool's");
    let run = |more: &[&str]| repo.truedoc(&[&["gather", "Pause a subscription"], more].concat());
    run(&[]).ok().says("shop/subscriptions.py").says(REPORT);
    let report = repo.read(REPORT);
    let headings: Vec<_> = report.lines().filter(|it| it.starts_with('#')).collect();
    assert_eq!(
        headings,
        [
            "## Context Report",
            "### Related Files Found",
            "### Existing Patterns",
            "### Similar Features Already Implemented",
            "### Entities Related to Prompt",
            "### Constraints Detected",
            "### What DOESN'T Exist (Relevant to Prompt)",
        ]
    );
    assert!(report.contains("\nGenerated: 2"), "{report}");
    assert!(report.contains("\nPrompt: \"Pause a subscription\"\n"));
    let stated = report.split("### What").next().unwrap().lines();
    for line in stated.filter(|line| line.starts_with("- ")) {
        let is_conclusion = line.starts_with("- Tenancy") || line.starts_with("- Auth");
        let basis = if is_conclusion {
            "[inferred: "
        } else {
            "[found: "
        };
        assert!(line.contains(basis), "{line}");
    }

    assert_eq!(repo.findings(), [""; 0]);

    repo.write(REPORT, "my notes\n");
    assert_eq!(run(&[]).ok().says("--force").stdout, "my notes\n");
    run(&["--force"]).ok();
    assert_eq!(repo.read(REPORT), report);
    assert_eq!(repo.read(plan), "another tool's");
}

#[test]
fn json_writes_nothing_and_does_not_depend_on_the_cache() {
    let repo = shop();
    let cold = gather(&repo, "Pause a subscription");
    assert_eq!(gather(&repo, "Pause a subscription"), cold);
    let args = [
        "gather",
        "--no-cache",
        "--rev=HEAD",
        "--format=json",
        "Pause a subscription",
    ];
    assert_eq!(repo.truedoc(&args).ok().json(), cold);
    assert!(!repo.root.join(".claude").exists());
}

#[test]
fn a_new_prompt_reads_only_what_changed() {
    let repo = shop();
    gather(&repo, "Pause a subscription");
    repo.commit(&[("shop/player.py", "def pause(video):\n    return 1\n")]);
    repo.truedoc(&["gather", "-v", "Resume a video"])
        .says("search terms: 4 reused, 1 extracted");
}

#[test]
fn a_slug_names_one_folder() {
    let repo = shop();
    for slug in ["../out", "/out", "a/b", "a\\b", "..", ".", "", "c:out"] {
        let output = repo.truedoc(&["gather", "--slug", slug, "Pause"]);
        assert_eq!(output.says("one folder").code, 2, "{slug}");
    }
    assert!(!repo.root.join(".claude").exists());
    repo.truedoc(&["gather", "--slug", "T-12", "the"]).ok();
    assert!(
        repo.read(".claude/feature-state/T-12/context.md")
            .contains("Key terms: none")
    );
}

#[cfg(unix)]
#[test]
fn no_symlink_leads_the_report_away() {
    for (link, target) in [
        (".claude/feature-state", "shop"),
        (".claude/feature-state/pause", "shop"),
        (".claude/feature-state/pause/context.md", "shop/player.py"),
    ] {
        let repo = shop();
        let link = repo.root.join(link);
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(repo.root.join(target), link).unwrap();
        assert_eq!(
            repo.truedoc(&["gather", "--force", "Pause"])
                .says("symlink")
                .code,
            2
        );
        assert_eq!(repo.git(&["status", "--short", "shop"]).stdout, "");
    }
}

#[test]
fn tests_are_listed_apart_and_vendored_code_not_at_all() {
    let report = gather(&shop(), "Cancel subscriptions");
    assert_eq!(
        column(&report["files"], "path"),
        [
            "shop/subscriptions.py",
            "shop/models.py",
            "shop/webhooks.py"
        ]
    );
    let why = &column(&report["files"], "why")[0];
    assert!(why.starts_with("defines `cancel_subscription`"), "{why}");
    assert_eq!(report["files"][0]["line"], 3);
    assert_eq!(
        column(&report["tests"], "path"),
        ["tests/test_subscriptions.py"]
    );
}

#[test]
fn every_kind_of_source_is_searched() {
    let repo = Repo::with(&[
        ("web/A.vue", "<template><time-zone-picker /></template>\n"),
        ("web/B.svelte", "<p>Your timezone</p>\n"),
        ("views/c.html.erb", "<%= user.time_zone %>\n"),
        ("src/D.hs", "parseTimeZones = id\n"),
        ("src/e.go", "package e\n"),
    ]);
    let mut found = files(&repo, "timezones");
    found.sort();
    assert_eq!(
        found,
        ["src/D.hs", "views/c.html.erb", "web/A.vue", "web/B.svelte"]
    );
}

#[test]
fn interface_strings_lead_to_the_code_in_any_script() {
    let repo = Repo::with(&[
        (
            "locales/en.json",
            "{\n  \"bin\": {\n    \"purge\": \"Empty the wastebasket\"\n  }\n}\n",
        ),
        (
            "locales/ru.yml",
            "ru:\n  bin:\n    purge: Очистить корзину\n",
        ),
        (
            "locales/zh/app.po",
            "msgid \"bin.purge\"\nmsgstr \"清空回收站\"\n",
        ),
        ("src/a.js", "label(t('bin.purge'))\n"),
        ("src/b.js", "purge(cache); label(t('bin.title'))\n"),
    ]);
    for prompt in ["Undo in the wastebasket", "Поиск в корзине", "回收站的搜索"]
    {
        assert_eq!(files(&repo, prompt), ["src/a.js"], "{prompt}");
    }
    let report = gather(&repo, "回收站的搜索");
    assert_eq!(report["files"][0]["why"], "shows \"清空回收站\"");
    assert_eq!(report["searched"]["absent"], serde_json::json!(["搜索"]));
}

#[test]
fn similar_ancestors_count_across_a_move_and_other_branches_do_not() {
    let repo = Repo::with(&[("a.py", "report = 1\n"), ("old/z.py", "report = 1\n")]);
    let commit = |path: &str, subject: &str| {
        repo.write(path, "report = 2\n");
        repo.git(&["commit", "-qam", subject]);
    };
    repo.git(&["checkout", "-qb", "other"]);
    commit("a.py", "Print a weekly report");
    repo.git(&["checkout", "-qb", "topic", "main"]);
    commit("old/z.py", "Email the weekly report");
    repo.git(&["checkout", "-q", "main"]);
    repo.git(&["merge", "-q", "--no-ff", "-m", "Merge", "topic"]);
    repo.git(&["mv", "old/z.py", "z.py"]);
    commit("a.py", "Tidy up");

    let report = gather(&repo, "Print a weekly report");
    assert_eq!(column(&report["files"], "path"), ["z.py", "a.py"]);
    assert_eq!(
        column(&report["similar"], "name"),
        ["\"Email the weekly report\""]
    );
    let topic = repo.git(&["rev-parse", "topic"]).stdout;
    assert_eq!(report["similar"][0]["commit"], topic.trim());
    repo.truedoc(&["gather", "--slug=x", "Print a weekly report"])
        .ok();
    assert!(
        !repo
            .read(".claude/feature-state/x/context.md")
            .contains(&topic[..7])
    );
}

#[test]
fn a_link_is_stated_only_where_a_name_means_one_file() {
    let repo = Repo::with(&[
        ("a/coupon.ts", "export const coupon = 1\n"),
        ("b/coupon.ts", "export const coupon = 2\n"),
        ("c/cart.ts", "import { coupon } from '../b/coupon'\n"),
        ("d/till.go", "package d\nvar x Coupon\n"),
    ]);
    let report = gather(&repo, "coupons");
    let why = |path| {
        let at = column(&report["files"], "path")
            .iter()
            .position(|it| it == path);
        column(&report["files"], "why")[at.expect(path)].clone()
    };
    assert_eq!(why("c/cart.ts"), "mentions `coupons`; uses `b/coupon.ts`");
    assert_eq!(why("d/till.go"), "mentions `coupons`");
}

#[test]
fn entities_come_with_their_fields_methods_and_relations() {
    let report = gather(&shop(), "Pause a subscription");
    let entity = &report["entities"][0];
    assert_eq!(
        (&entity["name"], &entity["line"]),
        (&"Subscription".into(), &9.into())
    );
    assert!(
        entity["fields"]
            .as_array()
            .unwrap()
            .contains(&"renews_on".into())
    );
    assert_eq!(entity["methods"][0], "cancel");
    assert_eq!(
        column(&entity["relations"], "target"),
        ["Organization", "Invoice"]
    );
    assert!(
        column(&report["patterns"], "name")
            .iter()
            .any(|it| it.starts_with("Data"))
    );
}

#[test]
fn a_plain_type_stands_in_where_there_is_no_model() {
    let code = "struct Queue { depth: u8 }\nimpl Queue { fn drain(&self) {} }\n";
    let report = gather(&Repo::with(&[("src/lib.rs", code)]), "Limit queues");
    let entity = &report["entities"][0];
    assert_eq!(
        (&entity["fields"][0], &entity["methods"][0]),
        (&"depth".into(), &"drain".into())
    );
}

#[test]
fn constraints_are_those_that_the_feature_will_meet() {
    let report = gather(&shop(), "Pause a subscription");
    let constraints = &report["constraints"];
    assert_eq!(
        column(constraints, "name"),
        ["Webhooks", "Tenancy", "Soft deletion", "Documented rule"]
    );
    assert_eq!(constraints[0]["path"], "shop/webhooks.py");
    assert_eq!(
        constraints[3]["detail"],
        "\"A subscription must never be charged twice.\""
    );
    assert_eq!(constraints[3]["line"], 3);
}

#[test]
fn a_passing_word_in_webhook_code_is_no_constraint() {
    let repo = shop();
    let hook = "def on_paid(event):\n    log('see the video tutorial')\n";
    repo.commit(&[("shop/webhooks.py", hook)]);
    let details = column(&gather(&repo, "Rate a video")["constraints"], "detail");
    assert!(
        !details.iter().any(|it| it.contains("webhook code")),
        "{details:?}"
    );
}

#[test]
fn a_dependency_that_does_the_job_is_named() {
    let report = gather(&shop(), "QR code for a video");
    assert_eq!(column(&report["similar"], "name"), ["`Video`", "`qrcode`"]);
}

#[test]
fn gaps_claim_only_what_was_searched() {
    let repo = shop();
    let gaps = |prompt| column(&gather(&repo, prompt)["missing"], "name");
    assert_eq!(
        gaps("Pause a subscription")[0],
        "`pause` for `Subscription`"
    );
    assert_eq!(gaps("Cancel a subscription"), [""; 0]);
    assert_eq!(gaps("Let users pause a video"), [""; 0]);
    assert_eq!(gaps("Video captions"), ["`captions` on `Video`"]);
    assert_eq!(gaps("Add a rating to a video"), ["`rating` on `Video`"]);
    // A plain update renames, and the other words only say how and when.
    assert_eq!(gaps("Rename a video"), [""; 0]);
    assert_eq!(
        gaps("Cancel subscriptions older than a week automatically"),
        [""; 0]
    );
    assert_eq!(gaps("Import a list from a video"), [""; 0]);
    let report = gather(&repo, "Captions");
    assert_eq!(report["missing"], serde_json::json!([]));
    assert_eq!(
        report["searched"]["absent"],
        serde_json::json!(["captions"])
    );
}

#[test]
fn no_gap_is_claimed_in_a_language_that_was_not_analysed() {
    let repo = Repo::with(&[
        ("schema.sql", "CREATE TABLE playlists (id INT);"),
        ("lib/playlist.ex", "defmodule Playlist do\nend\n"),
    ]);
    let report = gather(&repo, "Share a playlist");
    assert_eq!(report["missing"], serde_json::json!([]));
    assert_eq!(
        report["searched"]["not_analysed"],
        serde_json::json!([".ex"])
    );
}

#[test]
fn what_exists_comes_first_in_csharp_too() {
    let class = "public class Playlist\n{\n    public string Name { get; set; }\n    public void SharePlaylist(User with) { }\n}\n";
    let repo = Repo::with(&[("Playlist.cs", class)]);
    let said = repo
        .truedoc(&["gather", "--slug=x", "Playlist sharing"])
        .ok()
        .stdout;
    assert!(
        said.starts_with("Exists:      Playlist\nSimilar:     `SharePlaylist`")
            && said.contains("Gaps:        none"),
        "{said}"
    );
    assert!(
        repo.read(".claude/feature-state/x/context.md")
            .contains("\nNearest thing that exists: `SharePlaylist`")
    );
}

#[test]
fn the_neighbouring_feature_the_guard_and_the_rules_are_named() {
    let routes = "import express from 'express';\nrouter.get('/a', requireAuth, list);\nrouter.get('/b', requireAuth, list);\n";
    let mut files = vec![
        ("AGENTS.md".to_owned(), "# Notes\n\n## Storage\n\n- Code in `store/` must not print.\n- Code in `web/` must be typed.\n".to_owned()),
        ("routes/main.js".into(), routes.into()),
        ("lib/tools.js".into(), "export function exportRows() {}\n".into()),
    ];
    files.extend((1..6).map(|n| {
        (
            format!("store/invoice{n}/invoice_export.js"),
            "import { x } from '../../lib/mailer';\nconst invoice = 1;\n".into(),
        )
    }));
    files.push((
        "lib/mailer.js".into(),
        "export function attachFile() {}\n".into(),
    ));
    let files: Vec<_> = files
        .iter()
        .map(|(path, text)| (path.as_str(), text.as_str()))
        .collect();
    let report = gather(&Repo::with(&files), "Attach the invoice export");
    assert!(
        column(&report["patterns"], "detail")
            .contains(&"most routes in `routes/` have `requireAuth`".into()),
        "{report:#}"
    );
    assert_eq!(
        column(&report["constraints"], "detail"),
        ["\"Code in store/ must not print.\""]
    );
    assert!(
        column(&report["similar"], "name").contains(&"`attachFile`".into()),
        "{report:#}"
    );
}

#[test]
fn an_entity_has_the_members_of_its_traits() {
    let entity = "<?php\nuse Doctrine\\ORM\\Mapping as ORM;\n#[ORM\\Entity]\nclass Project {\n  use BudgetTrait;\n  #[ORM\\Column]\n  private string $name;\n}\n";
    let shared = "<?php\nuse Doctrine\\ORM\\Mapping as ORM;\ntrait BudgetTrait {\n  #[ORM\\Column]\n  private int $budget;\n  public function spend() {}\n}\n";
    let report = gather(
        &Repo::with(&[("src/Project.php", entity), ("src/BudgetTrait.php", shared)]),
        "Project budgets",
    );
    assert_eq!(
        report["entities"][0]["fields"],
        serde_json::json!(["budget", "name"])
    );
    assert_eq!(
        report["entities"][0]["methods"],
        serde_json::json!(["spend"])
    );
    assert_eq!(report["missing"], serde_json::json!([]));
}

#[test]
fn a_prompt_that_matches_nothing_gives_an_empty_report() {
    for repo in [shop(), Repo::new()] {
        let report = gather(&repo, "Add quantum teleportation");
        for section in [
            "files",
            "tests",
            "patterns",
            "similar",
            "entities",
            "constraints",
        ] {
            assert_eq!(report[section], Value::Array(Vec::new()), "{section}");
        }
        assert_eq!(
            column(&report["missing"], "name"),
            ["`quantum`", "`teleportation`"]
        );
        repo.truedoc(&["gather", "quantum"]).ok().says("0 files");
        assert!(
            repo.read(".claude/feature-state/quantum/context.md")
                .contains("\nSearched for the key terms")
        );
    }
}

#[test]
fn a_prompt_stays_text() {
    let repo = shop();
    let prompt = "pause\n# Heading <!-- @secrets \u{1b}[2J";
    repo.truedoc(&["gather", "--slug", "x", prompt]).ok();
    let report = repo.read(".claude/feature-state/x/context.md");
    for mark in ["\n# Heading", "<!-- @", "@secrets", "\u{1b}"] {
        assert!(!report.contains(mark), "{mark}");
    }
}

#[test]
fn a_field_by_another_name_leaves_no_gap() {
    let gaps = |column: &str| {
        let schema = format!("CREATE TABLE feeds (id INT, {column} BOOL);");
        let repo = Repo::with(&[
            ("schema.sql", &schema),
            ("feed.go", "package a\nfunc Feed() {}\n"),
        ]);
        gather(&repo, "Pause a feed")["missing"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!((gaps("disabled"), gaps("crawled")), (0, 1));
}

#[test]
fn sample_data_and_namesakes_are_not_offered_and_the_owners_key_is_named() {
    let repo = Repo::with(&[
        (
            "schema.prisma",
            "model User {\n  id Int @id\n}\nmodel Pot {\n  userId Int\n}\nmodel Lid {\n  userId Int\n}\n",
        ),
        ("src/seeds/pots.ts", "export function glazePotSample() {}\n"),
        (
            "src/pots.ts",
            "export function glazePot() {}\nexport function other() {}\n",
        ),
        (
            "src/page.ts",
            "import { other } from './pots';\nfunction glazePot() { other(); }\n",
        ),
    ]);
    let report = repo
        .truedoc(&["gather", "--format", "json", "glaze a pot"])
        .ok()
        .json();
    let similar = report["similar"].to_string();
    assert!(similar.contains("src/pots.ts"), "{similar}");
    assert!(
        !similar.contains("Sample") && !similar.contains("see its use"),
        "{similar}"
    );
    assert_eq!(report["constraints"][0]["name"], "Ownership");
}
