//! The `dependency` and `product` rules.

use crate::support::Repo;

const NONE: [&str; 0] = [];

fn package(dependencies: &str) -> String {
    let entries: Vec<_> = dependencies
        .split_whitespace()
        .map(|name| format!("    \"{name}\": \"1.0.0\""))
        .collect();
    format!(
        "{{\n  \"name\": \"kiln\",\n  \"dependencies\": {{\n{}\n  }}\n}}\n",
        entries.join(",\n")
    )
}

/// The findings once a commit has changed the package's dependencies.
fn after(readme: &str, old: &str, new: &str) -> Vec<String> {
    let repo = Repo::with(&[("README.md", readme), ("package.json", &package(old))]);
    assert_eq!(repo.findings(), NONE);
    repo.commit(&[("package.json", &package(new))]);
    repo.findings()
}

#[test]
fn a_library_that_has_gone_is_reported() {
    for readme in [
        "Kiln is built with Express.\n",
        "Kiln uses [Express](https://example.org), which was a good choice.\n",
    ] {
        assert_eq!(
            after(readme, "express", "fastify"),
            ["dependency README.md:1 Express"]
        );
    }
    assert_eq!(
        after(
            "## Tech stack\n\n- Express\n- Redis\n",
            "express",
            "fastify"
        ),
        ["dependency README.md:3 Express"]
    );
}

#[test]
fn comparisons_advice_and_the_past_are_left_alone() {
    for readme in [
        "Unlike Express, it is small.\n",
        "You can mount it using Express.\n",
        "It was built with Express.\n",
    ] {
        assert_eq!(after(readme, "express", "fastify"), NONE, "{readme}");
    }
}

#[test]
fn a_library_that_another_package_still_has_is_left_alone() {
    let repo = Repo::with(&[
        ("README.md", "Built with Express.\n"),
        ("package.json", &package("express")),
    ]);
    repo.commit(&[
        ("package.json", &package("")),
        ("server/package.json", &package("express")),
    ]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn a_go_module_goes_by_its_last_name() {
    let module =
        |name: &str| format!("module example.org/kiln\n\nrequire github.com/a/{name} v1.0.0\n");
    let repo = Repo::with(&[
        ("README.md", "Powered by Gin.\n"),
        ("go.mod", &module("gin")),
        ("main.go", "import \"github.com/a/gin\"\n"),
    ]);
    repo.commit(&[
        ("go.mod", &module("chi")),
        ("main.go", "import \"github.com/a/chi\"\n"),
    ]);
    assert_eq!(repo.findings(), ["dependency README.md:1 Gin"]);
}

#[test]
fn a_service_goes_with_its_file() {
    let repo = Repo::with(&[
        ("CONTRIBUTING.md", "Wait for Travis to pass.\n"),
        (".travis.yml", "language: go\n"),
    ]);
    assert_eq!(repo.findings(), NONE);
    repo.git(&["rm", "-q", ".travis.yml"]);
    repo.commit(&[]);
    assert_eq!(repo.findings(), ["dependency CONTRIBUTING.md:1 Travis"]);
}

#[test]
fn a_well_known_tool_that_nothing_names_is_reported_to_contributors() {
    let with = |doc: &str, dependencies| {
        Repo::with(&[
            (doc, "The schema is managed by Prisma.\n"),
            ("package.json", &*package(dependencies)),
        ])
        .findings()
    };
    assert_eq!(with("CLAUDE.md", "knex"), ["dependency CLAUDE.md:1 Prisma"]);
    assert_eq!(with("CLAUDE.md", "@prisma/client"), NONE);
    assert_eq!(with("docs/recipes.md", "knex"), NONE);
}

#[test]
fn a_database_without_a_driver_is_not_supported() {
    let readme = "Kiln supports PostgreSQL and MySQL.\n";
    assert_eq!(
        after(readme, "pg mysql2", "pg"),
        ["product README.md:1 MySQL"]
    );
    let with = |dependencies| {
        Repo::with(&[
            ("README.md", readme),
            ("package.json", &*package(dependencies)),
        ])
        .findings()
    };
    assert_eq!(with("pg"), ["product README.md:1 MySQL"]);
    assert_eq!(with("pg knex"), NONE);
}

#[test]
fn a_driver_in_use_refutes_a_denial() {
    let with = |readme: &str, dependencies| {
        let files = [
            ("README.md", readme),
            ("package.json", &*package(dependencies)),
            ("db.js", "import mysql from 'mysql2'\n"),
        ];
        Repo::with(&files).findings()
    };
    for readme in [
        "MySQL is not yet supported.\n",
        "Kiln does not support MySQL yet.\n",
        "- MySQL (coming soon)\n",
    ] {
        assert_eq!(
            with(readme, "pg mysql2"),
            ["product README.md:1 MySQL"],
            "{readme}"
        );
        assert_eq!(with(readme, "pg"), NONE);
    }
    assert_eq!(
        with("Kiln only supports PostgreSQL.\n", "pg mysql2"),
        ["product README.md:1 PostgreSQL"]
    );
    assert_eq!(
        with("Search is not supported on MySQL.\n", "pg mysql2"),
        NONE
    );
}

#[test]
fn a_package_with_dependencies_does_not_have_zero() {
    assert_eq!(
        after("# Kiln\n\nSmall, with zero dependencies.\n", "", "ms"),
        ["product README.md:3 zero dependencies"]
    );
}
