use super::*;

/// All that a manifest says, one fact to an item, as `what text@line`.
fn facts(path: &str, text: &str) -> String {
    let manifest = parse(path, text).unwrap();
    let mut facts = Vec::new();
    let mut items = |what: &str, items: &[Item]| {
        facts.extend(
            items
                .iter()
                .map(|item| format!("{what} {}@{}", item.text, item.line)),
        );
    };
    items("name", manifest.name.as_slice());
    items("version", manifest.version.as_slice());
    items("license", &manifest.licenses);
    items("member", &manifest.members);
    items("include", &manifest.includes);
    for Requirement {
        runtime,
        version,
        pinned,
        line,
    } in &manifest.requirements
    {
        let what = if *pinned { "pin" } else { "needs" };
        facts.push(format!("{what} {runtime:?} {version}@{line}"));
    }
    for Dependency {
        name,
        version,
        dev,
        line,
    } in &manifest.dependencies
    {
        facts.push(format!(
            "{} {name}({version})@{line}",
            if *dev { "dev" } else { "uses" }
        ));
    }
    for Definition {
        what, name, line, ..
    } in &manifest.definitions
    {
        if *what != Defined::Package {
            facts.push(format!("{what:?} {name}@{line}"));
        }
    }
    facts.join("; ")
}

/// A file's name, its text, and its facts.
const SAMPLES: &[(&str, &str, &str)] = &[
    (
        "package.json",
        "{\"name\": \"@o/p\", \"bin\": \"cli.js\",\n\"engines\": {\"node\": \">=20\"}, \"workspaces\": [\"a/*\"],\n\"scripts\": {\"dev\": \"vite\"}, \"devDependencies\": {\"vite\": \"^5\"}}",
        "name @o/p@1; member a/*@2; needs Node >=20@2; dev vite(^5)@3; Task dev@3; Bin p@1",
    ),
    (
        "Cargo.toml",
        "[package]\nname = 'a'\nversion.workspace = true\nrust-version = '1.80'\n[dependencies]\nb = { version = '1', optional = true }\n[[bin]]\nname = 'c'",
        "name a@2; needs Rust 1.80@4; uses b(1)@6; Bin c@8; Feature b@6",
    ),
    (
        "pyproject.toml",
        "[project]\nrequires-python = '>=3.10'\ndependencies = ['Flask_Login[x]>=1; os_name==\"nt\"']\noptional-dependencies.Test = ['pytest']\nscripts.go = 'a:b'",
        "needs Python >=3.10@2; uses flask-login(>=1)@3; dev pytest()@4; Feature test@4; Bin go@5",
    ),
    (
        "setup.cfg",
        "[metadata]\nname = a\nversion = attr: a.v\n[options]\ninstall_requires =\n  b>=1\n[options.entry_points]\nconsole_scripts =\n  c = a:main",
        "name a@2; uses b(>=1)@6; Bin c@9",
    ),
    (
        "setup.py",
        "setup(name='a', version=read('v'), python_requires='>=3.8',\n extras_require={'s3': ['boto3']}, entry_points={'console_scripts': ['a=a:m']})",
        "name a@1; needs Python >=3.8@1; uses boto3()@2; Feature s3@2; Bin a@2",
    ),
    (
        "requirements-dev.txt",
        "-r base.txt\nruff==1 # x\ngit+https://h/x",
        "dev ruff(==1)@2",
    ),
    (
        "go.mod",
        "module h/m\ngo 1.22\nrequire (\n\th/a v1.0.0\n\n\th/b v1.0.0 // indirect\n)\ntoolchain go1.23.1",
        "name h/m@1; needs Go 1.22@2; pin Go 1.23.1@8; uses h/a(v1.0.0)@4",
    ),
    (
        "Gemfile",
        "ruby '3.3.0'\ngroup :development, :test do\n  gem 'rspec'\nend\ngem 'rails', '~> 7'\ngem 'pry', group: :test",
        "pin Ruby 3.3.0@1; dev rspec()@3; uses rails(~> 7)@5; dev pry()@6",
    ),
    (
        "a.gemspec",
        "Gem::Specification.new do |s|\n s.name = 'a'\n s.required_ruby_version = Gem::Requirement.new('>= 3.1')\n s.executables = %w[x y]\n s.add_dependency('b', '>= 1')\nend",
        "name a@2; needs Ruby >= 3.1@3; uses b(>= 1)@5; Bin x@4; Bin y@4",
    ),
    (
        "Rakefile",
        "namespace :db do\n  task seed: :env do\n  end\n  task \"x#{y}\"\nend\ntask :all => :b\nRSpec::Core::RakeTask.new(:spec)",
        "Task db:seed@2; Task db:*@4; Task all@6; Task spec@7",
    ),
    (
        "composer.json",
        "{\"license\": [\"MIT\"], \"require\": {\"php\": \"^8.2\", \"a/b\": \"1\"}, \"scripts\": {\"test\": [\"x\"]}}",
        "license MIT@1; needs Php ^8.2@1; uses a/b(1)@1; Task test@1",
    ),
    (
        "compose.yaml",
        "services:\n  db:\n    image: postgres:16\n    container_name: shop-db",
        "uses postgres(16)@3; Service db@2; Container shop-db@4",
    ),
    (
        "pom.xml",
        "<project><artifactId>a</artifactId>\n<properties><j>17</j><maven.compiler.release>${j}</maven.compiler.release></properties>\n<dependencies><dependency><groupId>g</groupId><artifactId>b</artifactId><scope>test</scope></dependency></dependencies></project>",
        "name a@1; needs Java 17@2; dev g:b()@3",
    ),
    (
        "build.gradle",
        "version = '1.0'\nsourceCompatibility = JavaVersion.VERSION_1_8\ndependencies {\n  testImplementation 'g:a:2'\n}",
        "version 1.0@1; needs Java 1.8@2; dev g:a(2)@4",
    ),
    (
        "settings.gradle.kts",
        "rootProject.name = \"a\"\ninclude(\":b\", \":c:d\")",
        "name a@1; member b@2; member c/d@2; Module b@2; Module c:d@2",
    ),
    (
        "Package.swift",
        "// swift-tools-version: 5.9\nlet p = Package(name: \"A\", dependencies: [.package(url: \"https://h/o/b.git\", from: \"1.0.0\")],\ntargets: [.executableTarget(name: \"a\")])",
        "name A@2; needs Swift 5.9@1; uses b(1.0.0)@2; Bin a@3",
    ),
    (
        "Makefile",
        "X := a \\\n b\n.PHONY: gone\n$(X) c: d\n\techo e: f\ntest-%:\n$(OUT)/x:\ninclude .env more.mk\ndefine T\nno:\nendef\nY = a:b",
        "include more.mk@8; Task a@4; Task b@4; Task c@4; Task test-*@6; Task */x@7",
    ),
    (
        "justfile",
        "x := 'a:b'\nalias t := test\n[private]\n@test arg='1': build\n  echo a: b\nmod docs\nimport 'more.just'",
        "include more.just@7; Task t@2; Task test@4; Task docs@6; Task docs::*@6",
    ),
    (
        "Taskfile.yml",
        "includes:\n  ui: ./ui\ntasks:\n  build:\n    aliases: [b]",
        "Task build@4; Task b@5; Task ui@2; Task ui:*@2",
    ),
    (
        "mise.toml",
        "[tools]\nnode = '22'\n[tasks.lint]\nrun = 'x'",
        "pin Node 22@2; Task lint@3",
    ),
    (
        ".tool-versions",
        "# a\nnodejs 20.1.0\njq 1.7",
        "pin Node 20.1.0@2",
    ),
    (
        "rust-toolchain.toml",
        "[toolchain]\nchannel = 'nightly-2025-01-01'",
        "",
    ),
    (
        "LICENSE.md",
        "\n  Apache License\n  Version 2.0, January 2004",
        "license Apache-2.0@2",
    ),
];

#[test]
fn each_format_gives_its_facts_with_their_lines() {
    for (path, text, expected) in SAMPLES {
        assert_eq!(facts(path, text), *expected, "{path}");
    }
}

#[test]
fn files_that_only_sound_like_manifests_are_not() {
    for path in [
        "license.go",
        "LICENSE.js",
        "licenses.md",
        "Makefile.am",
        "src/config.toml",
    ] {
        assert!(!is_manifest(path), "{path}");
    }
}

#[test]
fn a_damaged_manifest_is_read_in_part_or_refused_with_a_line() {
    let mut random = fastrand::Rng::with_seed(7);
    for (path, text, _) in SAMPLES {
        for _ in 0..100 {
            let mut damaged: Vec<_> = text.chars().collect();
            for _ in 0..3 {
                let at = random.usize(..damaged.len());
                damaged[at] = random
                    .choice("é$(){}[]\"':=\\\n".chars().collect::<Vec<_>>())
                    .unwrap();
            }
            if let Err(reason) = parse(path, &String::from_iter(damaged)) {
                assert!(reason.starts_with("line "), "{path}: {reason}");
            }
        }
    }
}
