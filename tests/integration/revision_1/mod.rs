//! What the first revision stored still opens. The files beside this one are its own output.

use crate::support::Repo;

const STORED: [(&str, &str); 6] = [
    (".truedoc.toml", include_str!("settings.txt")),
    (".claude/project-context.json", include_str!("project.txt")),
    (
        ".claude/_extracted-codebase.md",
        include_str!("codebase.txt"),
    ),
    (
        ".claude/_extracted-business.md",
        include_str!("business.txt"),
    ),
    (
        ".claude/rules/project-context.md",
        include_str!("brief.txt"),
    ),
    (
        ".claude/feature-state/archive-users/context.md",
        include_str!("report.txt"),
    ),
];

fn stored() -> Repo {
    let schema = "enum Role {\n  ADMIN\n  CLERK\n}\nmodel User {\n  id Int @id\n  role Role\n}\n";
    let sources = [
        ("README.md", "# Kiln\n\nKiln is a planner for potters.\n"),
        ("schema.prisma", schema),
    ];
    Repo::with(&[&sources[..], &STORED].concat())
}

#[test]
fn its_files_pass_the_check_and_are_left_as_they_are() {
    let repo = stored();
    repo.truedoc(&["check"]).ok().says("an older truedoc");
    assert_eq!(
        repo.truedoc(&["gather", "Archive users"]).ok().stdout,
        STORED[5].1
    );
    assert_eq!(repo.git(&["status", "--porcelain"]).stdout, "");
}

#[test]
fn sync_brings_them_up_to_date_with_every_answer() {
    let repo = stored();
    repo.truedoc(&["sync"]).ok();
    let business = repo.read(STORED[3].0);
    for answer in [
        "`anti_goals`: No payroll",
        "`maturity_stage`: growing fast",
        "`constraints`: Works offline",
        "> - Mission: No cracked pots",
    ] {
        assert!(
            business.contains(answer),
            "expected {answer:?} in:\n{business}"
        );
    }
    assert!(repo.read(STORED[4].0).contains("Out of scope: No payroll"));
    assert_eq!(repo.read(STORED[0].0), STORED[0].1);
    repo.commit(&[]);
    assert!(!repo.truedoc(&["check"]).ok().text().contains("older"));
}
