//! What is stated only where the structure proves it, whatever the things are called.

use super::{codebase, has_all, names, written};

fn model(name: &str, fields: &str) -> String {
    format!(
        "model {name} {{\n  id Int @id\n  {}\n}}\n",
        fields.replace(", ", "\n  ")
    )
}

fn roles(files: &[(&str, &str)]) -> Vec<String> {
    names(&codebase(files)["roles"])
        .into_iter()
        .map(str::to_owned)
        .collect()
}

#[test]
fn a_role_is_what_a_person_stores_whatever_its_words() {
    for (list, entries) in [
        ("Role", ["NURSE", "RECEPTIONIST"]),
        ("AccountType", ["ADMIN", "ASSISTANT"]),
    ] {
        let declared = format!(
            "enum {list} {{\n  {}\n  TRAINEE\n}}\n",
            entries.join("\n  ")
        );
        let field = if list == "Role" {
            "role Role"
        } else {
            "type AccountType"
        };
        let stored = |holder| roles(&[("a.prisma", &(declared.clone() + &model(holder, field)))]);
        assert_eq!(stored("User"), [entries[0], entries[1], "TRAINEE"]);
        assert_eq!(stored("Episode"), [""; 0]);
    }
}

#[test]
fn a_role_is_what_a_guard_asks_for() {
    let list = (
        "a.ts",
        "export enum CrewRole { Pilot = 'pilot', Guest = 'guest' }",
    );
    assert_eq!(roles(&[list]), [""; 0]);
    assert_eq!(
        roles(&[list, ("b.ts", "if (line.role === CrewRole.Pilot) speak();")]),
        [""; 0]
    );
    assert_eq!(
        roles(&[list, ("b.ts", "if (user.role !== CrewRole.Pilot) stop();")]),
        ["guest", "pilot"]
    );
}

#[test]
fn each_set_of_roles_is_whole_and_the_current_one_wins() {
    let schema = "enum Role {\n  ADMIN\n  USER\n}\nenum CrewRole {\n  ADMIN\n  PILOT\n}\n"
        .to_owned()
        + &model("User", "role Role")
        + &model("Member", "userId Int, role CrewRole");
    let old = "CREATE TYPE role AS ENUM ('HOST', 'ADMIN');";
    let text = written(&[("a.prisma", &schema), ("migrations/1.sql", old)]);
    has_all(
        &text,
        &[
            "Roles in `Role`: `ADMIN` and `USER`",
            "Roles in `CrewRole`: `ADMIN` and `PILOT`",
        ],
    );
    assert!(!text.contains("HOST"), "{text}");
}

#[test]
fn a_tenant_is_what_users_belong_to_and_most_rows_lead_to() {
    let schema = [
        model("Clinic", "name String"),
        model("User", "clinicId Int"),
        model("Patient", "clinicId Int"),
        model("Visit", "patientId Int"),
        model("Note", "visitId Int"),
    ];
    assert_eq!(
        names(&codebase(&[("a.prisma", &schema.concat())])["tenancy"]),
        ["clinicId"]
    );
}

#[test]
fn where_few_rows_have_the_key_the_users_is_named() {
    let mut schema = model("User", "name String")
        + &model("Family", "name String")
        + &model("FamilyMember", "familyId Int, userId Int")
        + &model("Request", "familyId Int");
    schema.extend(
        ["Trip", "Point", "Visit", "Import", "Export"].map(|name| model(name, "userId Int")),
    );
    let text = written(&[("a.prisma", &schema)]);
    has_all(&text, &["- Owner key: `userId` ties rows to `User`"]);
    assert!(
        !text.contains("Tenant key") && !text.contains("multi-tenant"),
        "{text}"
    );
}

#[test]
fn a_shared_document_is_its_tenants_data() {
    let mut schema = model("Team", "name String")
        + &model("User", "teamId Int")
        + &model("Page", "teamId Int")
        + &model("UserPage", "userId Int, pageId Int");
    schema.extend(["Comment", "Revision", "Link"].map(|name| model(name, "pageId Int")));
    assert_eq!(
        names(&codebase(&[("a.prisma", &schema)])["tenancy"]),
        ["teamId"]
    );
}

#[test]
fn a_name_resolves_within_its_own_package() {
    let stored = "from sqlalchemy import Column\nclass BaseModel(Base):\n    __abstract__ = True\n\
        class Pot(BaseModel):\n    __tablename__ = 'pots'\n    user_id = Column(ForeignKey('user.id'))\n";
    let request = "from pydantic import BaseModel\nfrom sqlalchemy import select\nclass PotRequest(BaseModel):\n    size: int\n";
    let web = "import { pgTable } from 'drizzle-orm/pg-core';\nexport const visitors = pgTable('user', { id: text() });\n";
    let found = codebase(&[
        ("app/db.py", stored),
        ("app/routes.py", request),
        ("web/db.ts", web),
    ]);
    assert_eq!(names(&found["entities"]), ["Pot", "visitors"]);
    assert_eq!(found["entities"][0]["relations"], serde_json::json!([]));
}

#[test]
fn the_current_schema_beats_old_migrations_and_a_first_one_does_not() {
    let tables = |names: &str| {
        names
            .split(' ')
            .map(|name| format!("CREATE TABLE {name} (id INT);\n"))
            .collect::<String>()
    };
    let entities = |dump: &str| {
        let found = codebase(&[
            ("migration/01.sql", &tables("pots shelves storage")),
            ("migration/LATEST.sql", &tables(dump)),
        ]);
        names(&found["entities"]).join(" ")
    };
    assert_eq!(entities("pots shelves"), "pots shelves");
    assert_eq!(entities("users"), "pots shelves storage users");
    let visas = "from django.db import models\nclass Visa(models.Model):\n    pass\n";
    assert_eq!(
        names(&codebase(&[("immigration/models.py", visas)])["entities"]),
        ["Visa"]
    );
}

#[test]
fn the_licence_comes_from_the_whole_file() {
    let split = "Content under the \"paid/\" directory is licensed under the Business Source License 1.1.\n\n\
        Content outside of that directory is available under the Apache License, Version 2.0.\n";
    has_all(
        &written(&[("LICENSE", split)]),
        &[
            "- Licence: Apache-2.0 [found: LICENSE:3]",
            "- Also named in the licence terms: BUSL-1.1",
        ],
    );
    let narrowed = "Permission is hereby granted, free of charge, to any person obtaining a copy.\n\nNo one may use it to compete with us.\n";
    assert_eq!(
        codebase(&[("LICENSE", narrowed)])["license"],
        "MIT with added restrictions"
    );
}

#[test]
fn a_connector_is_not_our_search_and_countries_are_not_locales() {
    let mut files = vec![(
        "app/connectors/elasticsearch_source.py",
        "import elasticsearch\n",
    )];
    files.extend(
        [
            "i18n/ratings/de.json",
            "i18n/ratings/fr.json",
            "i18n/ratings/us.json",
            "i18n/ratings/au.json",
        ]
        .map(|path| (path, "{}")),
    );
    assert_eq!(codebase(&files)["concerns"], serde_json::json!([]));
}

#[test]
fn a_guard_is_a_shared_wrapper_that_refuses_callers() {
    let routes = "import express from 'express';\nrouter.get('/pies', atTheDoor, slowDown, list);\nrouter.post('/pies', atTheDoor, slowDown, bake);\n";
    let wrappers = "export function atTheDoor(req, res, next) { if (!req.user) res.sendStatus(401); }\nexport function slowDown(req, res) { res.sendStatus(429); }\n";
    let text = written(&[("src/routes/pies.js", routes), ("src/wrap.js", wrappers)]);
    has_all(
        &text,
        &[
            "- Guard for a new route in `src/routes/`: `atTheDoor`",
            "guards include `atTheDoor` [",
        ],
    );
    let unknown = written(&[("src/routes/pies.js", routes)]);
    assert!(!unknown.to_lowercase().contains("guard"), "{unknown}");
}

#[test]
fn a_language_without_a_reader_is_not_analysed_rather_than_empty() {
    let text = written(&[("lib/shop/pot.ex", "defmodule Pot do\nend\n")]);
    has_all(
        &text,
        &["## Data model\n\n- Not analysed: truedoc does not read this from Elixir"],
    );
    assert!(!text.contains("NOT-DETECTED: API surface"), "{text}");
}

#[test]
fn a_type_that_a_later_migration_dropped_holds_no_roles() {
    let files = [
        (
            "migrations/1.sql",
            "CREATE TYPE team_role AS ENUM ('MEMBER', 'ADMIN');",
        ),
        ("a.prisma", &model("User", "name String")),
    ];
    assert_eq!(roles(&files), [""; 0]);
}

#[test]
fn a_contests_teams_are_no_tenants() {
    let puzzle = model("Puzzle", "a Int, b Int, c Int, d Int, e Int, f Int");
    let mut schema = puzzle + &model("Team", "name String") + &model("User", "teamId Int");
    schema.extend(["Solve", "Fail", "Unlock"].map(|name| model(name, "teamId Int, puzzleId Int")));
    schema.extend(["Hint", "Flag"].map(|name| model(name, "puzzleId Int")));
    assert_eq!(
        names(&codebase(&[("a.prisma", &schema)])["tenancy"]),
        [""; 0]
    );
}

#[test]
fn what_only_one_handler_calls_is_no_guard() {
    let route = |call: &str| format!("export async function POST() {{ await {call}(); }}\n");
    let text = written(&[
        ("app/api/login/route.ts", &route("verifyAppleToken")),
        ("app/api/pies/route.ts", &route("verifyUser")),
        ("app/api/tarts/route.ts", &route("verifyUser")),
    ]);
    has_all(
        &text,
        &[
            "- Routes under `/api/login` [",
            "`/api/pies`: guards include `verifyUser`",
        ],
    );
}

#[test]
fn publishing_to_a_broker_runs_no_jobs() {
    let queues = |code: &str| {
        names(&codebase(&[("a.js", &format!("import k from 'kafkajs';\n{code}"))])["queues"]).len()
    };
    assert_eq!([queues("k.producer();"), queues("k.consumer();")], [0, 1]);
}

#[test]
fn a_model_is_the_class_that_initialises_itself() {
    let code = "const { Model } = require('sequelize');\nclass OvenCache {}\nclass Oven extends Model {\n  static init(sequelize) {\n    super.init({ heat: 1 }, { sequelize });\n  }\n}\n";
    assert_eq!(names(&codebase(&[("a.js", code)])["entities"]), ["Oven"]);
}

#[test]
fn a_table_that_code_dropped_or_that_lists_migrations_is_no_entity() {
    let run = |sql: &str| format!("package db\n\nfunc up() {{ run(`{sql}`) }}\n");
    let first = "create table pies (id int); create table tins (id int); create table migrations_done (id int);";
    let found = codebase(&[
        ("migrations/1.go", &run(first)),
        (
            "migrations/2.go",
            &run("alter table pies add a text default ''; drop table if exists tins;"),
        ),
    ]);
    assert_eq!(names(&found["entities"]), ["pies"]);
}

#[test]
fn a_strategy_is_no_guard_and_a_table_of_regions_no_catalogue() {
    let routes = "import express from 'express';\npassport.use(new JwtStrategy(key));\nrouter.get('/a', list);\n";
    let regions = "const regions = { de: { label: 'D' }, fr: { label: 'F' }, it: { label: 'I' }, us: { label: 'U' }, au: { label: 'A' } };\n";
    let text = written(&[("a.js", routes), ("i18n.js", regions)]);
    has_all(&text, &["- Routes in `a.js` ["]);
    assert!(!text.contains("Locales"), "{text}");
}

#[test]
fn waiting_for_a_queue_or_adapting_it_is_no_job() {
    let timer = |name: &str, unit: &str| {
        format!(
            "func {name}() {{\n\tt := time.NewTicker(time.{unit})\n\tfor range t.C {{\n\t}}\n}}\n"
        )
    };
    let go = format!(
        "package worker\n{}{}",
        timer("Drain", "Millisecond"),
        timer("Sweep", "Hour")
    );
    let python =
        "from rq.job import Job\n\nclass PausableJob(Job):\n    def pause(self):\n        pass\n";
    let found = codebase(&[("worker/a.go", &go), ("tasks/b.py", python)]);
    assert_eq!(names(&found["jobs"]), ["Sweep"]);
}
