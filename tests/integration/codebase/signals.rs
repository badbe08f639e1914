//! Roles, payments, jobs, locales, flags and concerns, and what only looks like them.

use super::{codebase, names};

#[track_caller]
fn finds(list: &str, files: &[(&str, &str)], expected: &[&str]) {
    assert_eq!(names(&codebase(files)[list]), expected);
}

#[test]
fn roles_are_read_from_every_kind_of_list() {
    for file in [
        (
            "a.ts",
            "export enum UserRole { Admin = 'admin', Cook = 'cook' }",
        ),
        (
            "a.ts",
            "export const ROLES = { ADMIN: 'admin', COOK: 'cook' } as const;",
        ),
        ("a.ts", "export type TeamRole = 'admin' | 'cook';"),
        (
            "a.ts",
            "const users = table({ role: text('r', { enum: ['admin', 'cook'] }) });",
        ),
        ("a.prisma", "enum Role {\n  admin\n  cook\n}"),
        (
            "a.py",
            "class Role(models.TextChoices):\n    ADMIN = 'admin', 'Boss'\n    COOK = 'cook', 'Cook'",
        ),
        (
            "a.py",
            "ROLE_CHOICES = [('admin', 'Boss'), ('cook', 'Cook')]",
        ),
        (
            "a.rb",
            "class User\n  enum :role, { admin: 0, cook: 1 }\nend",
        ),
        (
            "a.go",
            "package a\nconst (\n\tRoleAdmin Role = iota\n\tRoleCook\n)",
        ),
        (
            "a.php",
            "<?php Role::create(['name' => 'admin']); DB::table('roles')->insert([['name' => 'admin'], ['name' => 'cook']]);",
        ),
        ("a.sql", "CREATE TYPE user_role AS ENUM ('admin', 'cook');"),
        (
            "a.sql",
            "INSERT INTO Role (note, name) VALUES ('all', 'admin'), ('some', 'cook');",
        ),
    ] {
        assert_eq!(
            names(&codebase(&[file])["roles"]),
            ["admin", "cook"],
            "{}",
            file.1
        );
    }
    finds(
        "roles",
        &[(
            "a.sql",
            "CREATE TABLE users (is_admin BOOL);\nCREATE TABLE posts (is_staff BOOL);",
        )],
        &["admin"],
    );
}

#[test]
fn the_roles_of_a_chat_or_a_widget_are_not_users() {
    finds(
        "roles",
        &[(
            "a.ts",
            "type Role = 'system' | 'user' | 'assistant' | 'admin';\nconst ARIA_ROLES = ['button', 'tab'];",
        )],
        &[],
    );
}

#[test]
fn a_payment_provider_comes_with_its_kinds_of_charge() {
    let found = codebase(&[
        (
            "lib/stripe.ts",
            "import Stripe from 'stripe';\nexport const stripe = new Stripe(key);\n",
        ),
        (
            "plans.ts",
            "import { stripe } from './lib/stripe';\nstripe.checkout.sessions.create({ mode: 'subscription' });\nstripe.transfers.create({});\n",
        ),
        ("follow.ts", "// Not Stripe.\nCharge.create({});\n"),
    ]);
    assert_eq!(names(&found["payments"]), ["stripe"]);
    let charges = found["payments"][0]["charges"].as_array().unwrap().iter();
    let charges: Vec<_> = charges
        .map(|charge| format!("{} {}", charge[0], charge[1]["line"]))
        .collect();
    assert_eq!(charges, ["\"subscription\" 2", "\"split-payout\" 3"]);
    assert_eq!(found["concerns"][0]["confirmed"], true);
}

#[test]
fn look_alikes_take_no_payments() {
    let unused = (
        "package.json",
        r#"{"name": "shop", "dependencies": {"stripe": "1"}}"#,
    );
    let icons = (
        "table.tsx",
        "import { Stripe } from './icons';\nimport '@braintree/sanitize-url';\n// import 'stripe';\nconst css = 'table-striped';\n",
    );
    finds(
        "payments",
        &[unused, icons, ("tests/pay.ts", "import 'stripe';")],
        &[],
    );
    let sdk = [
        ("pyproject.toml", "[project]\nname = \"stripe-python\"\n"),
        ("stripe/charge.py", "from stripe import api\n"),
    ];
    finds("payments", &sdk, &[]);
}

#[test]
fn jobs_are_named_by_classes_decorators_queues_and_schedules() {
    let found = codebase(&[
        (
            "app/jobs/application_job.rb",
            "class ApplicationJob < ActiveJob::Base\nend\n",
        ),
        (
            "app/jobs/bake_job.rb",
            "class BakeJob < ApplicationJob\nend\n",
        ),
        (
            "oven.py",
            "from celery import shared_task\n@shared_task(bind=True)\ndef heat(): pass\nscheduler.add_job(tasks.sweep_floor, 'cron')\n",
        ),
        (
            "mail.ts",
            "import { Queue } from 'bullmq';\nconst NAME = 'send-mail';\nnew Queue(NAME);\n",
        ),
        (
            "app/Notifications/Hello.php",
            "<?php class Hello extends Notification implements ShouldQueue {}",
        ),
    ]);
    assert_eq!(
        names(&found["jobs"]),
        ["BakeJob", "heat", "send-mail", "sweep_floor"]
    );
    assert_eq!(
        names(&found["queues"]),
        ["bullmq", "celery", "laravel-queue"]
    );
    finds(
        "jobs",
        &[
            ("tasks.py", "@task\ndef build(): pass\n"),
            ("a.ts", "new Worker('parser');"),
        ],
        &[],
    );
}

#[test]
fn locales_are_files_folders_or_keys() {
    finds(
        "locales",
        &[
            ("i18n/de.json", "{}"),
            ("i18n/pt-BR.json", "{}"),
            ("i18n/index.js", ""),
            ("web/lang/pt_br.ts", ""),
            ("web/lang/de.ts", ""),
        ],
        &["de", "pt-BR"],
    );
    finds(
        "locales",
        &[
            ("locale/fr/LC_MESSAGES/app.po", ""),
            ("locale/ja/LC_MESSAGES/app.po", ""),
        ],
        &["fr", "ja"],
    );
    finds(
        "locales",
        &[(
            "config/locales/all.yml",
            "en:\n  no: No\nde-AT:\n  no: Nein\n",
        )],
        &["de-AT", "en"],
    );
    finds(
        "locales",
        &[
            ("src/id.js", ""),
            ("src/to.js", ""),
            ("config/locales/en.yml", "en:\n"),
            ("docs/i18n/de.json", "{}"),
            ("docs/i18n/fr.json", "{}"),
        ],
        &[],
    );
}

#[test]
fn flags_are_listed_or_asked_for() {
    let listed = "export const FEATURE_FLAGS: Record<\n  string,\n  boolean\n> = { newCart: true };\nenum FeatureFlagFilter { All }\n";
    finds(
        "flags",
        &[
            ("a.ts", listed),
            (
                "a.rb",
                "Flipper.enabled?(:dark_mode, user)\n# Flipper.enabled?(:old)\n",
            ),
        ],
        &["dark_mode", "newCart"],
    );
}

#[test]
fn a_concern_needs_two_files_to_be_confirmed() {
    let found = codebase(&[
        ("a.py", "import openai\nimport meilisearch\n"),
        ("b.py", "from openai import OpenAI\n"),
        ("c.ts", "new WebSocket(address);"),
        ("d.sql", "CREATE TABLE prices (currency TEXT);"),
        (
            "e.rs",
            "#[cfg(test)]\nmod tests {\n  use tantivy::Index;\n}\n",
        ),
    ]);
    let concerns = found["concerns"].as_array().unwrap().iter();
    let concerns: Vec<_> = concerns
        .map(|concern| {
            format!(
                "{} {}",
                concern["topic"].as_str().unwrap(),
                concern["confirmed"]
            )
        })
        .collect();
    assert_eq!(
        concerns,
        [
            "ai true",
            "search false",
            "multi-currency false",
            "real-time false"
        ]
    );
}

#[test]
fn jobs_are_known_by_their_timetables() {
    let command = "import time\nclass Command(BaseCommand):\n    def handle(self):\n        pass\n";
    let files = [
        (
            "deploy/crontab",
            "# Nightly\n0 2 * * * php /app/cron/send_bills.php >> /log\n@daily ./manage.py tidy\nMAILTO=a\n",
        ),
        (
            "deploy/uwsgi.ini",
            "attach-daemon = ./manage.py listen\nhook = ./manage.py greet\n",
        ),
        ("app/management/commands/listen.py", command),
        ("app/management/commands/greet.py", command),
        ("app/management/commands/prunelogs.py", command),
        (
            "settings.py",
            "beat_schedule = {'a': {'task': 'app.tasks.rotate_keys'}}\nWHEN = getenv('WHEN', '0 * * * *')\n",
        ),
        (
            "main.go",
            "package a\nfunc init() {\n\tRegisterTask(\"update_mirrors\", &Config{Schedule: \"@every 10m\"})\n}\n",
        ),
        (
            "feeds.go",
            "package a\nfunc feedScheduler() {\n\tfor range time.Tick(d) {\n\t}\n}\nfunc ping() {\n\tfor range time.Tick(d) {\n\t}\n}\n",
        ),
        (
            "menu.ts",
            "const presets = [{ name: 'hourly', value: '0 * * * *' }];\nconst jobs = [{ name: 'vacuum', cron: '0 3 * * *' }];\n",
        ),
        (
            "config/recurring.yml",
            "production:\n  close_cards:\n    command: Card.close\n    schedule: every hour\n",
        ),
        (
            "lib/mailer.ex",
            "defmodule Shop.Mailer do\n  use Oban.Worker\nend\n",
        ),
    ];
    let expected = "Mailer close_cards feedScheduler listen prunelogs rotate_keys send_bills tidy update_mirrors vacuum";
    finds("jobs", &files, &expected.split(' ').collect::<Vec<_>>());
}

#[test]
fn mcp_tools_are_those_that_a_server_offers() {
    let files = [
        (
            "a.py",
            "from mcp.server import FastMCP\ndef register(mcp):\n    @mcp.tool()\n    async def fire(): pass\n    @mcp.tool(name='cool_down')\n    def cool(): pass\n",
        ),
        (
            "b.ts",
            "import { S } from '@modelcontextprotocol/sdk';\nserver.registerTool('glaze', {});\nconst all = [{ name: 'stack', inputSchema: {} }];\n",
        ),
        (
            "c.go",
            "package c\nimport \"github.com/mark3labs/mcp-go/mcp\"\nvar t = mcp.NewTool(\"weigh\")\n",
        ),
        (
            "d.py",
            "from langchain.tools import tool\n@agent.tool\ndef think(): pass\n",
        ),
    ];
    finds(
        "mcp_tools",
        &files,
        &["cool_down", "fire", "glaze", "stack", "weigh"],
    );
}

#[test]
fn ai_sdks_are_known_in_each_language() {
    let found = codebase(&[
        ("a.ts", "import { x } from '@ai-sdk/react';"),
        ("b.py", "import pydantic_ai\n"),
        ("C.cs", "using Microsoft.SemanticKernel;\n"),
    ]);
    assert_eq!(
        names(&found["concerns"][0]["entry_points"]),
        ["ai-sdk", "pydantic-ai", "semantic-kernel"]
    );
}
