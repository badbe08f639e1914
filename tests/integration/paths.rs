//! The rule `path`.

use crate::support::Repo;

const NONE: [&str; 0] = [];
const CODE: &str = "export const level = 5;\n";

fn with_doc(path: &str, text: &str) -> Repo {
    let code = [
        "src/light/dimmer.ts",
        "src/light/switch.ts",
        "src/cli.ts",
        "scripts/build.sh",
        "web/src/page.ts",
    ];
    let repo = Repo::with(&[(path, text), (".gitignore", "*.gen.ts\n")]);
    code.iter()
        .for_each(|path| repo.write(path, format!("// {path}\n{CODE}")));
    repo.commit(&[]);
    repo
}

#[test]
fn a_move_is_found_in_spans_prose_commands_and_drawings() {
    let readme = "Levels are in `./src/light/dimmer.ts:3`, or src/light/dimmer.ts, or `dimmer.ts`.\n\n\
        ```sh\n$ cd src && node \\\n    light/dimmer.ts\n```\n\n\
        ```\nlantern/\n├── scripts/\n└── src/\n    ├── cli.ts\n    └── light/\n        └── dimmer.ts  # levels\n```\n";
    let repo = with_doc("README.md", readme);
    assert_eq!(repo.findings(), NONE);
    repo.git(&["mv", "src/light/dimmer.ts", "src/light/level.ts"]);
    repo.commit(&[]);
    let claims = [
        (1, "./src/light/"),
        (1, "src/light/"),
        (1, ""),
        (5, "light/"),
        (14, ""),
    ];
    assert_eq!(
        repo.findings(),
        claims.map(|(line, way)| format!("path README.md:{line} {way}dimmer.ts -> {way}level.ts"))
    );
}

#[test]
fn a_moved_folder_is_suggested_and_a_deleted_file_is_not() {
    let repo = with_doc(
        "README.md",
        "Lamps are driven from `src/light/`. The command is `src/cli.ts`.\n",
    );
    repo.git(&["mv", "src/light", "src/lamp"]);
    repo.git(&["rm", "-q", "src/cli.ts"]);
    assert_eq!(
        repo.findings(),
        [
            "path README.md:1 src/light/ -> src/lamp/",
            "path README.md:1 src/cli.ts"
        ]
    );
}

#[test]
fn a_path_that_never_was_needs_a_real_folder_and_a_plain_statement() {
    let brief = "Colour lives in `src/light/colour.ts`.\n\nSwitching is in `src/light/swicth.ts`.\n\n\
        Create `src/light/strobe.ts`. For example, `src/light/fade.ts`. We removed `src/light/oil.ts`.\n\n\
        See `src/light/api.gen.ts`, `src/light/*.ts`, `src/light/my_lamp.ts`, `lib/other/thing.ts` and `src/page.ts`.\n\n\
        Import `src/light/switch`. Replies are `application/json`, in `10.0.0.0/8`, and/or `build/test`.\n";
    let found = [
        "path CLAUDE.md:1 src/light/colour.ts",
        "path CLAUDE.md:3 src/light/swicth.ts -> src/light/switch.ts",
    ];
    assert_eq!(with_doc("CLAUDE.md", brief).findings(), found);
}

#[test]
fn the_readers_project_is_not_ours() {
    let guide = "# Usage\n\nThe handler goes into `src/handler.ts`.\n\n```\napp/\n├── src/\n│   ├── main.ts\n│   └── routes.ts\n└── public/\n```\n";
    assert_eq!(with_doc("docs/usage.md", guide).findings(), NONE);
}

#[test]
fn a_name_written_after_its_namesake_had_gone_means_another_file() {
    let repo = with_doc("README.md", "# Lantern\n");
    repo.git(&["rm", "-q", "src/light/dimmer.ts"]);
    repo.commit(&[]);
    repo.commit(&[(
        "README.md",
        "# Lantern\n\nPlug-ins are loaded from `dimmer.ts`.\n",
    )]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn only_ancestors_are_witnesses() {
    let repo = with_doc("README.md", "Tides come from `tides/table.csv`.\n");
    repo.git(&["switch", "-qc", "other"]);
    repo.commit(&[("tides/table.csv", "1\n")]);
    repo.git(&["rm", "-rq", "tides"]);
    repo.commit(&[]);
    assert_eq!(repo.findings(), ["path README.md:1 tides/table.csv"]);
    repo.git(&["switch", "-q", "main"]);
    assert_eq!(repo.findings(), NONE);
}

#[test]
fn imports_of_agent_files_are_paths_and_tags_are_not() {
    let repo = with_doc(
        "CLAUDE.md",
        "@src/cli.ts\n@docs/style.md\n\nUse @deprecated, @scope/package and @~/notes.md.\n",
    );
    assert_eq!(repo.findings(), ["path CLAUDE.md:2 docs/style.md"]);
}

#[test]
fn a_condition_or_a_copy_does_not_hide_a_stated_path() {
    let brief = "If the lamp flickers, edit `src/light/colour.ts`.\n\nCreate a copy of `src/light/shade.ts`.\n\nIf `src/light/local.ts` exists, it wins.\n\nUse the dimmer, not `src/light/knob.ts`.\n";
    assert_eq!(
        with_doc("CLAUDE.md", brief).findings(),
        [
            "path CLAUDE.md:1 src/light/colour.ts",
            "path CLAUDE.md:3 src/light/shade.ts"
        ]
    );
}

#[test]
fn a_run_time_file_follows_the_name_in_the_code() {
    let readme = "Create `lamps.toml` in your home folder.\n\n```js\n// lightmap.config.js\n```\n";
    let code = |name: &str| {
        format!(
            "const settings = read('{name}');\n\n\n\nconst map = read('light-map.config.js');\n"
        )
    };
    let repo = Repo::with(&[("README.md", readme), ("src/load.ts", &code("lamps.toml"))]);
    repo.commit(&[("src/load.ts", &code("theme.toml"))]);
    assert_eq!(
        repo.findings(),
        [
            "path README.md:1 lamps.toml -> theme.toml",
            "path README.md:4 lightmap.config.js -> light-map.config.js"
        ]
    );
}

#[test]
fn another_extension_is_a_near_miss_and_a_contributors_script_must_be_there() {
    let repo = with_doc(
        "CONTRIBUTING.md",
        "See `src/cli.js`.\n\n```sh\nbin/setup\nbin/seed\n./demo.sh\n```\n",
    );
    repo.commit(&[("bin/setup", "")]);
    let found = ["1 src/cli.js -> src/cli.ts", "5 bin/seed", "6 ./demo.sh"];
    assert_eq!(
        repo.findings(),
        found.map(|claim| format!("path CONTRIBUTING.md:{claim}"))
    );
}
