//! `_extracted-business.md`, `ask`, and the claims about the business that code refutes.

use serde_json::{Value, json};

use crate::support::Repo;

const FILE: &str = ".claude/_extracted-business.md";
const PACKAGE: (&str, &str) = (
    "package.json",
    r#"{"name": "kiln", "version": "2.3.0", "dependencies": {"stripe": "^14"}}"#,
);
const BILLING: (&str, &str) = (
    "src/billing.ts",
    "import Stripe from 'stripe';\nconst stripe = new Stripe(key);\nexport const start = (customer) => stripe.subscriptions.create({ customer });\n",
);
const SCHEMA: (&str, &str) = (
    "prisma/schema.prisma",
    "enum Role {\n  ADMIN\n  MEMBER\n  AUDITOR\n}\nmodel Organization {\n  id Int @id\n}\nmodel User {\n  id Int @id\n  role Role\n  organizationId Int\n}\n\
     model Pot {\n  id Int @id\n  organizationId Int\n}\nmodel Shelf {\n  id Int @id\n  organizationId Int\n}\n",
);
const LOCALES: [(&str, &str); 3] = [
    ("locales/en.json", r#"{"hi": "Hi"}"#),
    ("locales/fr.json", r#"{"hi": "Salut"}"#),
    ("locales/de.json", r#"{"hi": "Hallo"}"#),
];

fn product(readme: &str) -> Repo {
    Repo::with(
        &[
            &[
                PACKAGE,
                BILLING,
                SCHEMA,
                ("README.md", &format!("# Kiln\n\n{readme}\n")),
            ][..],
            &LOCALES,
        ]
        .concat(),
    )
}

fn facet(repo: &Repo, key: &str) -> (Value, Value) {
    let mut facet = repo.context()["business"]["facets"][key].take();
    (facet["values"].take(), facet["confidence"].take())
}

fn synced(repo: &Repo) -> String {
    repo.truedoc(&["sync"]).ok();
    repo.read(FILE)
}

#[test]
fn a_pivot_shows_as_a_diff_and_as_contradictions() {
    let readme = "# Kiln\n\nKiln is a planner for potters.\n\nThere are no subscriptions.\n\nAvailable in English, French and German.\n";
    let repo = Repo::with(
        &[
            &[
                ("README.md", readme),
                ("src/app.ts", "export const app = 1;\n"),
            ][..],
            &LOCALES,
        ]
        .concat(),
    );
    repo.truedoc(&["init"]).ok();
    assert_eq!(repo.commit(&[]).text(), "");
    repo.git(&["rm", "-q", "locales/de.json"]);
    repo.commit(&[PACKAGE, BILLING])
        .says("the code bills subscriptions through stripe")
        .says("have no German")
        .says("\n+")
        .says("_extracted-");
    let file = synced(&repo);
    assert!(file.contains("README.md:5 says \"no subscriptions\", but the code bills subscriptions through stripe (src/billing.ts:3)"), "{file}");
    assert!(
        file.contains("reason not established") && file.contains("the commit \"Change\""),
        "{file}"
    );
    assert_eq!(
        facet(&repo, "business_model"),
        (json!(["subscription"]), json!("INFERRED"))
    );

    repo.commit(&[("README.md", "# Kiln\n\nKiln is a planner for potters.\n")]);
    let file = synced(&repo);
    assert!(
        file.contains("## Contradicted by code\n\nNone.\n\n##"),
        "{file}"
    );
}

#[test]
fn code_refutes_each_kind_of_claim() {
    let claims = [
        ("Kiln is completely free.", "completely free"),
        (
            "The interface is translated into French, German and Polish.",
            "Polish",
        ),
        ("Available in 5 languages.", "5 languages"),
        ("The app is English only.", "English only"),
        ("Roles: admin, member and glazier.", "glazier"),
        ("There are two roles: admin and member.", "two roles"),
        ("Kiln is a single-user application.", "single-user app"),
        ("Kiln is single-tenant.", "single-tenant"),
        ("This project is an early prototype.", "prototype"),
    ];
    for (sentence, claim) in claims {
        let repo = product(sentence);
        assert_eq!(repo.findings(), [format!("product README.md:3 {claim}")]);
        assert_eq!(
            repo.context()["business"]["contradicted"][0]["claim"],
            claim
        );
        // Code that is silent refutes nothing.
        assert!(
            Repo::with(&[("README.md", sentence), ("src/app.ts", "export {};\n")])
                .findings()
                .is_empty(),
            "{sentence}"
        );
    }
}

#[test]
fn narrower_claims_are_left_alone() {
    let sentences = [
        "Self-hosting is completely free.",
        "The free tier is free forever.",
        "If a user has no subscription, a banner shows.",
        "Available in English, French and German.",
        "This README is available in French, German and Polish.",
        "OCR supports French, German and Polish.",
        "Issues are English only.",
        "Roles: admins, members and auditors.",
        "There is a single-tenant mode.",
        "The importer is a prototype.",
        "Kiln is completely free. <!-- truedoc-ignore -->",
    ];
    for sentence in sentences {
        let repo = product(sentence);
        assert!(repo.findings().is_empty(), "{sentence}");
        assert_eq!(
            repo.context()["business"]["contradicted"],
            json!([]),
            "{sentence}"
        );
    }
}

#[test]
fn the_file_has_its_headings_and_every_source_resolves() {
    let repo = product(
        "Kiln is an alternative to Clayworks and PotPlan.\n\n## Non-goals\n\n- Selling clay",
    );
    let file = synced(&repo);
    let headings: Vec<_> = file
        .lines()
        .filter_map(|line| line.strip_prefix("## "))
        .collect();
    let expected = "Mission|Target users + personas|Business model|Maturity stage|Success KPIs|Constraints|Anti-goals|Competitive context|Contradicted by code|Asked-and-answered|Open / unknown facets|Gaps";
    assert_eq!(headings.join("|"), expected);
    assert!(
        file.contains("evidence_base: extracted-codebase\ncode_derived_facets: 5 of 8"),
        "{file}"
    );
    for (key, facet) in repo.context()["business"]["facets"].as_object().unwrap() {
        let sources = facet["sources"].as_array().unwrap();
        assert!(!sources.is_empty(), "{key}");
        for source in sources.iter().filter(|source| source["history"].is_null()) {
            assert!(
                repo.read(source["path"].as_str().unwrap()).lines().count() as u64
                    >= source["line"].as_u64().unwrap()
            );
        }
    }
    assert_eq!(
        facet(&repo, "competitive_context").0,
        json!(["Clayworks", "PotPlan"])
    );
    assert_eq!(facet(&repo, "anti_goals").0, json!(["Selling clay"]));
    assert_eq!(
        facet(&repo, "maturity_stage").0,
        json!(["paying-customers"])
    );
    assert_eq!(facet(&repo, "target_users").1, "CONFIDENT");
}

#[test]
fn agreement_promotes_a_statement_but_not_a_conclusion() {
    let repo = product("Kiln is a subscription-based planner for pottery studios.");
    assert_eq!(facet(&repo, "business_model").1, "INFERRED");
    assert_eq!(facet(&repo, "mission").1, "INFERRED");
    repo.commit(&[(
        "package.json",
        r#"{"name": "kiln", "description": "Planner for pottery studios"}"#,
    )]);
    assert_eq!(facet(&repo, "mission").1, "CONFIDENT");
}

#[test]
fn clusters_of_entities_give_the_model_and_the_domain() {
    let business = |names: &str| {
        let schema: String = names
            .split(' ')
            .map(|name| format!("model {name} {{\n  id Int @id\n}}\n"))
            .collect();
        let mut business = Repo::with(&[("schema.prisma", &schema)]).context()["business"].take();
        (
            business["facets"]["business_model"]["values"].take(),
            business["domain"].take(),
        )
    };
    assert_eq!(
        business("Plan Subscription Invoice"),
        (json!(["subscription"]), json!("saas-b2b"))
    );
    assert_eq!(
        business("Order Cart Shipment"),
        (json!(["per-transaction"]), json!("ecommerce"))
    );
    assert_eq!(
        business("Listing Bid Payout"),
        (json!(["marketplace"]), json!("marketplace"))
    );
    assert_eq!(
        business("Workspace Member"),
        (json!(["internal-tooling"]), Value::Null)
    );
    assert_eq!(
        business("Subscription Course Lesson"),
        (json!([]), Value::Null)
    );
}

#[test]
fn history_never_makes_the_file_stale() {
    let repo = product("Kiln is a planner for potters.");
    let file = synced(&repo);
    repo.commit(&[]);
    repo.git(&[
        "commit",
        "-q",
        "--allow-empty",
        "-m",
        "Join",
        "--author",
        "New <new@example.org>",
    ]);
    assert_eq!(synced(&repo), file);
    repo.git(&[
        "clone",
        "-q",
        "--depth",
        "1",
        &format!("file://{}", repo.root.display()),
        "../shallow",
    ]);
    repo.at("../shallow").truedoc(&["check"]).ok();
}

#[test]
fn answers_are_stored_and_the_settings_stay_as_typed() {
    let typed = "# Ours\nstrict   = false  # for now\n\n[answers]\nmission = 'Old'  # ask Sam\n";
    let repo = product("Kiln is a planner.");
    repo.write(".truedoc.toml", typed);
    repo.truedoc(&["ask"])
        .ok()
        .says("[x] target_users")
        .says("[?] business_model")
        .says("src/billing.ts:3")
        .says("[ ] anti_goals");
    assert_eq!(repo.read(".truedoc.toml"), typed);
    repo.truedoc(&[
        "ask",
        "--set",
        "mission=No cracked pots",
        "--set",
        "anti_goals=No payroll",
    ])
    .ok();
    assert_eq!(
        repo.read(".truedoc.toml"),
        typed.replace("'Old'", "\"No cracked pots\"") + "anti_goals = \"No payroll\"\n"
    );
    repo.truedoc(&["sync", "--force"]).ok();
    assert!(
        repo.read(FILE)
            .contains("- `anti_goals`: No payroll (.truedoc.toml:6)")
    );
    assert_eq!(
        facet(&repo, "mission"),
        (json!(["No cracked pots"]), json!("CONFIDENT"))
    );
    assert_eq!(
        repo.truedoc(&["ask", "--set", "misson=x"])
            .says("unknown facet")
            .code,
        2
    );
}

#[test]
fn only_what_is_said_of_the_present_is_refuted() {
    let refuted = |text: &str| product(text).findings().len();
    let claim = "Kiln has no subscriptions.";
    assert_eq!(refuted(claim), 1);
    assert_eq!(refuted(&format!("## Roadmap\n\n### Pricing\n\n{claim}")), 0);
    assert_eq!(refuted("In older versions Kiln has no subscriptions."), 0);
}

#[test]
fn an_answer_must_say_something() {
    let repo = product("Kiln is a planner.");
    for (answer, reason) in [
        ("maturity_stage=no", "prototype, mvp"),
        ("maturity_stage=not a prototype", "must name one of"),
        ("mission=No", "write what is true"),
    ] {
        let asked = repo.truedoc(&["ask", "--set", "anti_goals=No payroll", "--set", answer]);
        assert_eq!(asked.says(reason).code, 2);
    }
    assert_eq!(repo.git(&["status", "--porcelain"]).stdout, "");
    repo.truedoc(&["ask", "--set", "maturity_stage=A public beta"])
        .ok();
    assert_eq!(facet(&repo, "maturity_stage").0, json!(["mvp"]));
}

/// util-linux's `script` lends the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_asked_once_and_may_answer_in_part() {
    let repo = product("Kiln is a planner.");
    crate::support::finish(
        repo.command("script")
            .args(["-qec", "truedoc ask", "/dev/null"]),
        "3=yes\nnonsense\n4=no\n2=No.\n7=No payroll\n\n",
    )
    .ok();
    assert_eq!(
        repo.read(".truedoc.toml"),
        "[answers]\nbusiness_model = \"subscription\"\nanti_goals = \"No payroll\"\n"
    );
}

#[test]
fn earlier_goals_are_kept_unless_marked() {
    let goals = "# Goals\n\n## Mission\n\nEnd waiting. For good.\n\n## Anti-goals\n\n_UNKNOWN — fill in when decided_\n\n## Success KPIs\n\n- Pots per day (needs update)\n";
    let repo = Repo::with(&[
        ("README.md", "# Kiln\n\nA planner for potters.\n"),
        ("ai/project-goals.md", goals),
    ]);
    assert_eq!(
        facet(&repo, "mission"),
        (json!(["End waiting. For good."]), json!("CONFIDENT"))
    );
    assert_eq!(
        [facet(&repo, "anti_goals").1, facet(&repo, "success_kpis").1],
        ["UNKNOWN"; 2]
    );
}

#[test]
fn adopting_a_foreign_file_keeps_what_was_answered() {
    let repo = Repo::with(&[(
        FILE,
        "# Business\n\n## Asked-and-answered\n\n- Anti-goals: no `*` payroll\n- Q: Why now? A: Clay is cheap\n\n## Gaps\n\nMany\n",
    )]);
    assert!(synced(&repo).contains("Many"));
    repo.truedoc(&["sync", "--force"]).ok();
    let file = repo.read(FILE);
    assert!(
        file.contains("Q: Why now? A: Clay is cheap") && !file.contains("Many"),
        "{file}"
    );
    assert_eq!(facet(&repo, "anti_goals").0, json!(["no * payroll"]));
    repo.commit(&[]);
    repo.truedoc(&["check"]).ok();
    assert_eq!(synced(&repo), file);
}

#[test]
fn a_foreign_codebase_file_counts_where_its_citations_resolve() {
    let overview = "# Overview\n\n- Recurring billing [found: pay.ex:1]\n- Roles: admin and clerk [found: gone.ex:1]\n";
    let repo = Repo::with(&[
        (".claude/_extracted-codebase.md", overview),
        ("pay.ex", "charge()\n"),
    ]);
    assert_eq!(facet(&repo, "business_model").0, json!(["subscription"]));
    assert_eq!(facet(&repo, "target_users").1, "UNKNOWN");
}

#[test]
fn an_empty_repository_gives_a_skeleton_or_follows_the_prompt() {
    let repo = Repo::new();
    repo.write(".truedoc.toml", "[context]\ncodebase = false\n");
    repo.truedoc(&["sync"])
        .ok()
        .says("Evidence base: greps")
        .says("Code-derived facets: 0/8")
        .says("most facets are open");
    assert_eq!(
        repo.read(FILE)
            .matches("_UNKNOWN — fill in when decided_")
            .count(),
        8
    );
    repo.truedoc(&[
        "sync",
        "--prompt",
        "A subscription-based planner for designers",
    ])
    .ok()
    .says("Mission: A subscription-based planner");
    assert_eq!(
        [
            facet(&repo, "business_model").0,
            facet(&repo, "target_users").0
        ],
        [json!(["subscription"]), json!(["designers"])]
    );
    repo.commit(&[]);
    repo.truedoc(&["check"]).ok();
}

#[test]
fn without_a_readme_the_code_still_answers() {
    let repo = Repo::with(&[PACKAGE, BILLING, SCHEMA]);
    assert!(synced(&repo).contains("No README describes the product"));
    assert_eq!(
        [facet(&repo, "mission").1, facet(&repo, "business_model").1],
        ["UNKNOWN", "INFERRED"]
    );
}

#[test]
fn a_stored_answer_that_says_nothing_is_left_out() {
    let repo = product("Kiln is a planner.");
    repo.commit(&[(".truedoc.toml", "[answers]\nmaturity_stage = \"no\"\n")]);
    repo.truedoc(&["sync"])
        .ok()
        .says("`maturity_stage` is left out");
    assert_eq!(
        facet(&repo, "maturity_stage").0,
        json!(["paying-customers"])
    );
}

#[test]
fn a_notice_in_the_first_heading_gives_the_stage() {
    let repo = Repo::with(&[
        (
            "README.md",
            "# Notice: Kiln is being archived\n\nKiln is a planner.\n",
        ),
        BILLING,
    ]);
    assert_eq!(facet(&repo, "maturity_stage").0, json!(["sunsetting"]));
}

#[test]
fn a_wrong_value_of_a_setting_is_not_called_a_key() {
    let repo = Repo::with(&[(".truedoc.toml", "[context]\nstale = \"never\"\n")]);
    let refused = repo
        .truedoc(&["check"])
        .says(".truedoc.toml:2: unknown value `never`, expected `fail` or `warn`");
    assert_eq!(refused.code, 2);
}

#[test]
fn a_pointer_is_no_mission_and_a_kind_of_product_is_no_rival() {
    let readme = "# Kiln\n\nCheck the manual for more information.\n\nLike what you see here?\n\nKiln is an alternative to Pottery Planning tools like Clayworks.\n";
    let repo = Repo::with(&[("README.md", readme)]);
    assert_eq!(facet(&repo, "competitive_context").0, json!(["Clayworks"]));
    let repo = Repo::with(&[("README.md", &readme.replace("Kiln is an", "Use it as an"))]);
    assert!(!facet(&repo, "mission").0.to_string().contains("manual"));
}
