//! The tables of `docs/languages.md`. Each row is a tiny repository, in which one commit renames
//! everything. A cell says what truedoc then finds, so a blank is proved as a tick is.

use std::fs;

use rayon::prelude::*;

use crate::support::Repo;

/// What the second commit replaces in a repository's code.
const CHANGES: [(&str, &str); 11] = [
    ("warm_up", "warm_slowly"),
    ("WarmUp", "WarmSlowly"),
    ("hold_time", "hold_minutes"),
    ("dry-run", "test-run"),
    ("dry_run", "test_run"),
    ("KILN_HEAT", "KILN_TOP_HEAT"),
    ("fire-pots", "bake-pots"),
    ("fire_pots", "bake_pots"),
    ("FIRE_POTS", "BAKE_POTS"),
    ("1.4.0", "2.0.0"),
    ("900", "1100"),
];

/// Each column, and what a README says to try it. `FENCE` stands for the language's label.
const COLUMNS: [(&str, &str); 7] = [
    ("Names", "Use `warm_up` or `WarmUp`."),
    ("Slips", "Use `open_dorr` or `OpenDorr`."),
    ("Members", "Use `Oven.shut_vent` or `Oven.ShutVent`."),
    ("Parameters", "Pass `hold_time`."),
    ("Samples", "```FENCE\nopen_dorr(OpenDorr());\n```"),
    ("Flags", "- `--dry-run`: rehearses"),
    ("Variables", "Set `KILN_HEAT`."),
];

/// The name in the table of languages, a file, a code block's label, and the code.
#[rustfmt::skip]
const LANGUAGES: &[(&str, &str, &str, &str)] = &[
    ("JavaScript", "a.ts", "ts", "export class Oven {\n  open_door(hold_time) {}\n}\nexport function warm_up() {}\nprogram.option('--dry-run')\nprocess.env.KILN_HEAT"),
    ("Python", "a.py", "python", "class Oven:\n    def open_door(self, hold_time): pass\ndef warm_up(): pass\nparser.add_argument('--dry-run')\nos.environ['KILN_HEAT']"),
    ("Rust", "a.rs", "rust", "pub struct Oven;\nimpl Oven {\n    pub fn open_door(hold_time: u8) {}\n}\npub fn warm_up() {}\nfn main() {\n    flag == \"--dry-run\";\n    env::var(\"KILN_HEAT\");\n}"),
    ("Go", "a.go", "go", "package a\ntype Oven struct{}\nfunc (o Oven) OpenDoor(hold_time int) {}\nfunc WarmUp() {}\nfunc main() {\n\t_ = flag == \"--dry-run\"\n\tos.Getenv(\"KILN_HEAT\")\n}"),
    ("Ruby", "a.rb", "ruby", "class Oven\n  def open_door(hold_time:)\n  end\nend\ndef warm_up\nend\nflag == '--dry-run'\nENV['KILN_HEAT']"),
    ("PHP", "a.php", "php", "<?php\nclass Oven {\n  public function open_door($hold_time) {}\n}\nfunction warm_up() {}\n$flag == '--dry-run';\ngetenv('KILN_HEAT');"),
    ("Java", "Oven.java", "java", "public class Oven {\n  public void open_door(int hold_time) {}\n  public void warm_up() {}\n  void main() {\n    flag.equals(\"--dry-run\");\n    System.getenv(\"KILN_HEAT\");\n  }\n}"),
    ("Kotlin", "a.kt", "kotlin", "class Oven {\n  fun open_door(hold_time: Int) {}\n}\nfun warm_up() {}\nfun main() {\n  flag == \"--dry-run\"\n  System.getenv(\"KILN_HEAT\")\n}"),
    ("Swift", "a.swift", "swift", "public class Oven {\n  public func open_door(hold_time: Int) {}\n}\npublic func warm_up() {}\nflag == \"--dry-run\"\ngetenv(\"KILN_HEAT\")"),
    ("C", "a.cpp", "cpp", "struct Oven {\n  void open_door(int hold_time);\n};\nvoid warm_up();\nstruct option options[] = {{\"dry-run\", no_argument, 0, 0}};\nint main() {\n  getenv(\"KILN_HEAT\");\n}"),
    ("C#", "A.cs", "csharp", "public class Oven {\n  public void OpenDoor(int hold_time) {}\n  public void WarmUp() {}\n  void Main() {\n    _ = flag == \"--dry-run\";\n    Environment.GetEnvironmentVariable(\"KILN_HEAT\");\n  }\n}"),
    ("Scala", "a.scala", "scala", "class Oven {\n  def open_door(hold_time: Int) = 1\n}\ndef warm_up() = 1\nflag == \"--dry-run\"\nsys.env(\"KILN_HEAT\")"),
    ("Groovy", "a.groovy", "groovy", "class Oven {\n  def open_door(int hold_time) {}\n}\ndef warm_up() {}\nflag == '--dry-run'\nSystem.getenv('KILN_HEAT')"),
    ("Dart", "a.dart", "dart", "class Oven {\n  void open_door({int? hold_time}) {}\n}\nvoid warm_up() {}\nvoid main() {\n  parser.addOption('dry-run');\n  Platform.environment['KILN_HEAT'];\n}"),
    ("Zig", "a.zig", "zig", "pub const Oven = struct {\n    pub fn open_door(hold_time: u8) void {}\n};\npub fn warm_up() void {}\nconst a = flag == \"--dry-run\";\nconst b = getenv(\"KILN_HEAT\");"),
    ("Elixir", "a.ex", "elixir", "defmodule Oven do\n  def open_door(hold_time: minutes), do: minutes\n  def warm_up, do: 1\n  def main(words) do\n    OptionParser.parse(words, strict: [dry_run: :boolean])\n    System.get_env(\"KILN_HEAT\")\n  end\nend"),
    ("Lua", "a.lua", "lua", "function Oven.open_door(hold_time) end\nfunction warm_up() end\nlocal a = flag == \"--dry-run\"\nos.getenv(\"KILN_HEAT\")"),
    ("Shell", "a.sh", "sh", "open_door() {\n  :\n}\nwarm_up() {\n  :\n}\ncase $1 in\n  --dry-run) echo \"${KILN_HEAT:-1}\" ;;\nesac"),
    ("SQL", "a.sql", "sql", "CREATE TABLE warm_up (open_door int);"),
    ("Prisma", "a.prisma", "prisma", "enum WarmUp {\n  open_door\n}"),
    ("GraphQL", "a.graphql", "graphql", "type Oven {\n  open_door(hold_time: Int): Int\n  warm_up: Int\n}"),
    ("Protocol Buffers", "a.proto", "proto", "service Oven {\n  rpc OpenDoor(Plan) returns (Plan);\n  rpc WarmUp(Plan) returns (Plan);\n}"),
    ("HCL", "a.tf", "hcl", "variable \"open_door\" {}\nvariable \"warm_up\" {}"),
    ("CMake", "CMakeLists.txt", "cmake", "function(open_door hold_time)\nendfunction()\nfunction(warm_up)\nendfunction()"),
    ("Nix", "a.nix", "nix", "{ pkgs }: {\n  open_door = 1;\n  name = \"warm_up\";\n}"),
    ("CSS", "a.scss", "scss", "@mixin warm_up {\n  open_door: 1;\n}"),
    ("other", "a.pl", "perl", "sub open_door {}\nsub warm_up {}\nprint \"$KILN_HEAT\";"),
    ("Template", "a.j2", "jinja", "{{ warm_up }} {{ open_door }} ${KILN_HEAT}"),
    ("YAML", "config.yml", "yaml", "open_door: ${KILN_HEAT}\nwarm_up: 1"),
    ("TOML", "config.toml", "toml", "open_door = \"${KILN_HEAT}\"\nwarm_up = 1"),
    ("JSON", "config.json", "json", "{\n\"open_door\": \"${KILN_HEAT}\",\n\"warm_up\": 1\n}"),
    ("INI", "config.ini", "ini", "open_door = ${KILN_HEAT}\nwarm_up = 1"),
    ("XML", "config.xml", "xml", "<open_door>${KILN_HEAT}</open_door>\n<warm_up/>"),
    ("dotenv", "kiln.env", "dotenv", "HEAT=${KILN_HEAT}"),
    ("Dockerfile", "Dockerfile", "dockerfile", "RUN fire ${KILN_HEAT}"),
    ("Make", "Makefile", "make", "warm_up:\n\tfire $(KILN_HEAT)\nopen_door:"),
];

/// A format, a doc's path, and its ways to write a code span, a sample, a table, a notice and a link.
#[rustfmt::skip]
const FORMATS: [(&str, &str, [&str; 5]); 5] = [
    ("Markdown", "README.md", MARKDOWN),
    ("MDX", "docs/a.mdx", MARKDOWN),
    ("reStructuredText", "docs/a.rst", ["Use ``warm_up``.", ".. code-block:: python\n\n   warm_up()", "=========== =====\nName        Use\n=========== =====\n``warm_up`` Heats\n=========== =====", ".. note::\n\n   Use ``warm_up``.", "See `it <../kiln/oven.pi>`_."]),
    ("AsciiDoc", "docs/a.adoc", ["Use `warm_up`.", "[source,python]\n----\nwarm_up()\n----", "|===\n|Name |Use\n\n|`warm_up` |Heats\n|===", "NOTE: Use `warm_up`.", "See link:../kiln/oven.pi[it]."]),
    ("Plain text", "README.txt", ["Use `warm_up`.", "Like this:\n\n    warm_up()", "Name  Use\nwarm_up  Heats", "NOTE: Use `warm_up`.", "See kiln/oven.pi."]),
];

#[rustfmt::skip]
const MARKDOWN: [&str; 5] = ["Use `warm_up`.", "```python\nwarm_up()\n```", "| Name | Use |\n|-|-|\n| `warm_up` | Heats |", "> [!NOTE]\n> Use `warm_up`.", "See [it](./gone.py)."];

/// A manifest, its text, and for each thing that the table lists, what a README says to try it.
type Stack = (
    &'static str,
    &'static str,
    &'static [(&'static str, &'static str)],
);

#[rustfmt::skip]
const STACKS: &[Stack] = &[
    ("package.json", r#"{"name": "kiln", "version": "1.4.0", "engines": {"node": ">=20"}, "scripts": {"fire-pots": "a"}}"#,
        &[("Node.js", "Requires Node 18 or later."), ("`npm run`", "`npm run fire-pots`"), ("`pnpm`", "`pnpm fire-pots`"), ("`yarn`", "`yarn fire-pots`"), ("`bun run`", "`bun run fire-pots`"), ("own version", "Latest release: 1.4.0")]),
    ("deno.json", r#"{"tasks": {"fire-pots": "a"}}"#, &[("`deno task`", "`deno task fire-pots`")]),
    ("pyproject.toml", "[project]\nname = 'kiln'\nrequires-python = '>=3.11'\n[project.optional-dependencies]\nfire-pots = []\n[dependency-groups]\nfire-pots = []\n[tool.poe.tasks]\nfire-pots = 'a'",
        &[("Python", "Requires Python 3.9 or later."), ("extras", "`pip install kiln[fire-pots]`"), ("groups", "`uv sync --group fire-pots`"), ("`poe`", "`poe fire-pots`")]),
    ("hatch.toml", "[envs.docs.scripts]\nfire-pots = 'a'", &[("environments", "`hatch run style:all`"), ("scripts", "`hatch run docs:fire-pots`")]),
    ("Cargo.toml", "[package]\nname = 'kiln'\nversion = '1.4.0'\nrust-version = '1.80'\n[features]\nfire-pots = []",
        &[("Rust", "Requires Rust 1.70 or later."), ("`--features`", "`cargo build --features fire-pots`"), ("`--bin`", "`cargo run --bin glaze`"), ("`--example`", "`cargo run --example glaze`"),
          ("a snippet's features", "```toml\n[dependencies.kiln]\nfeatures = ['fire-pots']\n```"), ("own version", "```toml\nkiln = \"1.4.0\"\n```")]),
    ("go.mod", "module example.org/kiln/v2\ngo 1.22", &[("Go", "Requires Go 1.21 or later."), ("`go get`", "`go get example.org/kiln`")]),
    ("Gemfile", "ruby '>= 3.2'", &[("Ruby", "Requires Ruby 3.0 or later.")]),
    ("Rakefile", "task :fire_pots", &[("`rake`", "`rake fire_pots`")]),
    ("composer.json", r#"{"require": {"php": ">=8.2"}, "scripts": {"fire-pots": "a"}}"#, &[("PHP", "Requires PHP 8.0 or later."), ("`composer run`", "`composer run fire-pots`")]),
    ("pom.xml", "<project><artifactId>kiln</artifactId><version>1.4.0</version><properties><maven.compiler.release>17</maven.compiler.release></properties></project>",
        &[("Java", "Requires Java 11 or later."), ("own version", "```xml\n<artifactId>kiln</artifactId>\n<version>1.4.0</version>\n```")]),
    ("build.gradle", "sourceCompatibility = 17\ninclude ':fire-pots'\ntask fire_pots {}",
        &[("Java", "Requires Java 11 or later."), ("tasks", "`./gradlew fire_pots`"), ("subprojects", "`./gradlew :fire-pots:test`")]),
    ("Package.swift", "// swift-tools-version:5.9", &[("Swift", "Requires Swift 5.5 or later.")]),
    ("Kiln.csproj", "<Project><TargetFramework>net8.0</TargetFramework><PackageId>Kiln</PackageId><Version>1.4.0</Version></Project>",
        &[(".NET", "Requires .NET 6 or later."), ("`dotnet` projects", "`dotnet build Kiln.Web.csproj`"), ("`--framework`", "`dotnet test -f net6.0`"), ("own version", "```xml\n<PackageReference Include=\"Kiln\" Version=\"1.4.0\" />\n```")]),
    ("global.json", r#"{"sdk": {"version": "8.0.900"}}"#, &[("the pin of .NET's SDK", "Install .NET SDK 8.0.900.")]),
    ("src/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\noption(FIRE_POTS \"a\" OFF)\noption(WITH_FAN \"b\" OFF)\nadd_custom_target(fire-pots)",
        &[("CMake", "Requires CMake 3.10 or later."), ("the source folder", "`cmake -S .`"), ("options", "`cmake -DFIRE_POTS=ON`"), ("their defaults", "- `WITH_FAN`: adds one (default: ON)"), ("targets", "`cmake --build out --target fire-pots`")]),
    ("pubspec.yaml", "name: kiln\nversion: 1.4.0\nenvironment:\n  sdk: ^3.4.0\n  flutter: '>=3.22.0'\nmelos:\n  scripts:\n    fire-pots: a",
        &[("Dart", "Requires Dart 3.0 or later."), ("Flutter", "Requires Flutter 3.10 or later."), ("`melos run`", "`melos run fire-pots`"), ("own version", "```yaml\ndependencies:\n  kiln: ^1.4.0\n```")]),
    ("mix.exs", "defmodule A do\n  def project, do: [app: :kiln, version: \"1.4.0\", elixir: \"~> 1.15\", aliases: [fire_pots: \"a\"]]\nend",
        &[("Elixir", "Requires Elixir 1.13 or later."), ("`mix`", "`mix fire_pots`"), ("own version", "```elixir\n{:kiln, \"~> 1.4\"}\n```")]),
    ("main.tf", "terraform {\n  required_version = \">= 1.5\"\n  required_providers {\n    clay = { version = \">= 3.0\" }\n  }\n}\nvariable \"heat\" {\n  default = 900\n}\nresource \"clay\" \"oven\" {}\nresource \"clay\" \"fire_pots\" {}",
        &[("Terraform", "Requires Terraform 1.3 or later."), ("providers' versions", "| Name | Version |\n|-|-|\n| clay | >= 2.0 |"), ("variables", "```hcl\nmodule \"a\" {\n  source = \"a/kiln/clay\"\n  glaze = 1\n}\n```"),
          ("their defaults", "| Name | Default |\n|-|-|\n| heat | 900 |"), ("outputs", "```hcl\nmodule \"a\" {\n  source = \"a/kiln/clay\"\n  heat = module.a.glaze\n}\n```"), ("resources", "| Name |\n|-|\n| clay.oven |\n| clay.fire_pots |")]),
    ("action.yml", "name: kiln\ninputs:\n  heat:\n    default: 900\nruns:\n  using: node20",
        &[("inputs", "```yaml\nuses: a/kiln@v1\nwith:\n  glaze: 1\n```"), ("their defaults", "| Name | Default |\n|-|-|\n| heat | 900 |")]),
    ("defaults/main.yml", "fire_pots: 1\nkiln_heat: 900",
        &[("a role's variables", "Tell Ansible:\n```yaml\nfire_pots: 1\n```"), ("their defaults", "```yaml\nkiln_heat: 900\n```")]),
    ("meta/main.yml", "galaxy_info:\n  min_ansible_version: '2.15'", &[("Ansible", "Requires Ansible 2.10 or later.")]),
    ("oven.proto", "service Oven {\n  rpc Fire(A) returns (A);\n}", &[("`grpcurl`", "`grpcurl localhost:1 Oven/Glaze`")]),
    ("Makefile", "fire-pots:", &[("`make`", "`make fire-pots`")]),
    ("justfile", "fire-pots:", &[("`just`", "`just fire-pots`")]),
    ("Taskfile.yml", "tasks:\n  fire-pots: a", &[("`task`", "`task fire-pots`")]),
    ("mise.toml", "[tasks]\nfire-pots = 'a'", &[("`mise run`", "`mise run fire-pots`")]),
    ("compose.yml", "services:\n  fire-pots:\n    image: a", &[("`docker compose`", "`docker compose up fire-pots`")]),
];

/// For each passage of a doc, whether truedoc finds fault with it once the code has changed.
fn faulted(doc: &str, title: &str, (path, code): (&str, &str), passages: &[String]) -> Vec<bool> {
    let mut text = format!("# {title}\n");
    let mut places = Vec::new();
    for passage in passages {
        let first = text.lines().count() + 1;
        text += &format!("\n## Requirements\n\n{passage}\n");
        places.push(first..=text.lines().count());
    }
    let repo = Repo::with(&[(doc, &text), (path, code)]);
    let changed = CHANGES
        .iter()
        .fold(code.to_owned(), |code, (old, new)| code.replace(old, new));
    repo.commit(&[(path, &changed)]);
    let report = repo.check();
    assert_eq!(
        report["skipped"].as_array().map_or(0, Vec::len),
        0,
        "{report}"
    );
    let findings = report["findings"].as_array().unwrap().iter();
    let lines: Vec<_> = findings
        .map(|it| it["line"].as_u64().unwrap() as usize)
        .collect();
    places
        .iter()
        .map(|place| lines.iter().any(|line| place.contains(line)))
        .collect()
}

fn read(path: &str) -> String {
    fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[track_caller]
fn assert_documented(header: &str, rows: &[String]) {
    let rule = "|---".repeat(header.matches('|').count() - 1);
    let table = format!("{header}\n{rule}|\n{}\n\n", rows.join("\n"));
    assert!(
        read("docs/languages.md").contains(&table),
        "docs/languages.md must have:\n\n{table}"
    );
}

fn ticks(name: &str, found: &[bool]) -> String {
    let cells = found.iter().map(|it| if *it { " ✓ |" } else { " |" });
    format!("| {name} |{}", cells.collect::<String>())
}

#[test]
fn the_table_of_formats_is_what_truedoc_finds() {
    let row = |(name, doc, passages): &(&str, &str, [&str; 5])| {
        let code = ("kiln/oven.py", "def warm_up(): pass");
        ticks(
            name,
            &faulted(doc, "Kiln", code, &passages.map(str::to_owned)),
        )
    };
    assert_documented(
        "| Format | Code spans | Samples | Tables | Notices | Links |",
        &FORMATS.par_iter().map(row).collect::<Vec<_>>(),
    );
}

#[test]
fn the_table_of_languages_is_what_truedoc_finds() {
    let row = |(name, path, fence, code): &(&str, &str, &str, &str)| {
        let passages = COLUMNS.map(|(_, passage)| passage.replace("FENCE", fence));
        let found = faulted("README.md", "Kiln", (path, code), &passages);
        ticks(name, &found)
    };
    let header = format!(
        "| Language | {} |",
        COLUMNS.map(|(title, _)| title).join(" | ")
    );
    assert_documented(&header, &LANGUAGES.par_iter().map(row).collect::<Vec<_>>());
}

#[test]
fn the_table_has_every_language() {
    let source = read("src/code/syntax/language.rs");
    let rows = source
        .lines()
        .filter(|line| line.trim_start().starts_with("row("));
    let known: Vec<_> = rows.filter_map(|row| row.split('"').nth(1)).collect();
    assert_eq!(known, LANGUAGES.iter().map(|row| row.0).collect::<Vec<_>>());
}

#[test]
fn the_table_of_manifests_is_what_truedoc_finds() {
    let row = |(path, code, things): &Stack| {
        let passages: Vec<_> = things
            .iter()
            .map(|(_, passage)| (*passage).to_owned())
            .collect();
        // Some claims are a front page's, and others count only where contributors read them.
        let [front, guide] = ["README.md", "CONTRIBUTING.md"]
            .map(|doc| faulted(doc, "terraform-clay-kiln", (path, code), &passages));
        let found = (0..things.len()).filter(|at| front[*at] || guide[*at]);
        let labels: Vec<_> = found.map(|at| things[at].0).collect();
        assert_eq!(labels.len(), things.len(), "{path} gives only {labels:?}");
        format!(
            "| `{}` | {} |",
            path.trim_start_matches("src/"),
            labels.join(", ")
        )
    };
    assert_documented(
        "| Manifest | Checked |",
        &STACKS.par_iter().map(row).collect::<Vec<_>>(),
    );
}
