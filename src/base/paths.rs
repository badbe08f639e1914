//! Repository paths: relative to the root, separated by `/`, with `""` for the root itself.

pub fn parent(path: &str) -> &str {
    &path[..last(b'/', path).unwrap_or(0)]
}

pub fn name(path: &str) -> &str {
    last(b'/', path).map_or(path, |at| &path[at + 1..])
}

/// The name without its last extension. A leading dot is part of the name.
pub fn stem(path: &str) -> &str {
    stem_and_extension(path).0
}

/// The last extension without its dot, or `""`.
pub fn extension(path: &str) -> &str {
    stem_and_extension(path).1
}

fn stem_and_extension(path: &str) -> (&str, &str) {
    let name = name(path);
    match last(b'.', name) {
        Some(at) if at > 0 => (&name[..at], &name[at + 1..]),
        _ => (name, ""),
    }
}

/// Several times as fast as `rfind`, and every run asks it of every path many times.
fn last(mark: u8, text: &str) -> Option<usize> {
    memchr::memrchr(mark, text.as_bytes())
}

/// The folders that hold the path, nearest first, ending with the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(parent(path)), |folder| {
        (!folder.is_empty()).then(|| parent(folder))
    })
}

/// The path itself, then its ancestors.
pub fn upwards(path: &str) -> impl Iterator<Item = &str> {
    std::iter::once(path).chain(ancestors(path))
}

/// Is the path this folder, or inside it?
pub fn is_within(path: &str, folder: &str) -> bool {
    let rest = path.strip_prefix(folder);
    folder.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Follows a relative path from a folder. A path that climbs out of the repository gives nothing.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut joined = String::with_capacity(folder.len() + relative.len() + 1);
    joined.push_str(folder);
    for part in relative.split('/') {
        match part {
            "" | "." => {}
            ".." if joined.is_empty() => return None,
            ".." => joined.truncate(parent(&joined).len()),
            _ => {
                if !joined.is_empty() {
                    joined.push('/');
                }
                joined.push_str(part);
            }
        }
    }
    Some(joined)
}

/// The way from a folder to a path.
pub fn relative(folder: &str, path: &str) -> String {
    let mut common = folder;
    let mut way = String::new();
    while !is_within(path, common) {
        common = parent(common);
        way.push_str("../");
    }
    way + path[common.len()..].trim_start_matches('/')
}

/// What a file is to its project, as far as its path tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Product,
    Test,
    Example,
    /// The code of a documentation site.
    Docs,
    /// Other people's code, and build output.
    Vendored,
}

const TEST_ENDINGS: [&str; 4] = ["_tests", "-tests", "Tests", "Test"];

impl Role {
    pub fn of(path: &str) -> Self {
        let mut role = Self::Product;
        let (mut in_package, mut is_cucumbers) = (false, false);
        let mut outer = "";
        for (depth, folder) in parent(path).split('/').enumerate() {
            // Deeper down, `external/` more often holds our own clients of other services.
            let is_a_library = depth == 1 && matches!(outer, "external" | "extern" | "externals")
                || (outer, folder) == ("wwwroot", "lib");
            is_cucumbers |= folder == "support" && outer.ends_with("features")
                || folder == "step_definitions" && depth > 0;
            outer = folder;
            match Self::of_folder(folder) {
                _ if is_a_library => return Self::Vendored,
                Self::Vendored => return Self::Vendored,
                // Java's `com/example/` is a package name.
                Self::Example | Self::Docs if in_package => {}
                found if role == Self::Product => role = found,
                _ => {}
            }
            in_package |= matches!(folder, "java" | "kotlin");
        }
        if role == Self::Product && (is_cucumbers || is_test_name(name(path))) {
            return Self::Test;
        }
        role
    }

    fn of_folder(folder: &str) -> Self {
        match folder {
            "node_modules" | "vendor" | "vendored" | "_vendor" | "third_party" | "third-party"
            | "thirdparty" | "3rdparty" | "bower_components" | "site-packages" | "Pods"
            | ".yarn" | ".venv" | "dist" | "_build" => Self::Vendored,
            "test" | "tests" | "Tests" | "__tests__" | "spec" | "e2e" | "molecule" | "fixtures"
            | "fixture" | "__fixtures__" | "Fixtures" | "Snapshots" | "__mocks__"
            | "__snapshots__" | "cassettes" | "cypress" | "benches" | "benchmarks"
            | "androidTest" => Self::Test,
            "example" | "examples" | "Example" | "Examples" | "Demo" | "sample" | "samples"
            | "demo" | "demos" | "playground" | "docs_src" => Self::Example,
            _ if folder.starts_with("example_") || folder.starts_with("example-") => Self::Example,
            "docs" | "doc" | "documentation" | "Docs" | "Documentation" => Self::Docs,
            _ if is_an_unpacked_release(folder) => Self::Vendored,
            _ if holds_test_data(folder)
                || TEST_ENDINGS.iter().any(|end| folder.ends_with(end))
                || folder.contains(".Tests.") =>
            {
                Self::Test
            }
            _ => Self::Product,
        }
    }
}

fn holds_test_data(folder: &str) -> bool {
    let kind = folder.strip_prefix("test").unwrap_or_default();
    matches!(
        kind.trim_start_matches(['-', '_']),
        "data" | "resources" | "assets" | "files" | "fixtures"
    )
}

/// `zlib-1.3.1`, as an archive names its folder. `version-1.3.1` holds our own docs.
fn is_an_unpacked_release(folder: &str) -> bool {
    let is_versioned = |(at, _): (usize, &str)| {
        semver::Version::parse(folder[at + 1..].trim_start_matches('v')).is_ok()
    };
    folder.bytes().any(|it| it == b'.')
        && !folder.starts_with("version-")
        && folder.match_indices('-').any(is_versioned)
}

/// Are its files copied into someone else's project?
pub fn is_template(path: &str) -> bool {
    const FOLDERS: &str =
        "template templates _templates stubs scaffold scaffolds skeleton boilerplate";
    parent(path).split('/').any(|folder| {
        super::text::listed(FOLDERS, folder)
            || folder.starts_with("template-")
            || folder.contains("{{")
    })
}

/// The format of a sample of settings: `env` for `.env.example`, `yaml` for `config.sample.yaml`.
pub fn sample_format(path: &str) -> Option<&str> {
    let (name, ending) = (name(path), extension(path));
    let has = |marks: &[&str]| name.split(['.', '-', '_']).any(|it| marks.contains(&it));
    let is_mark = |part| matches!(part, "example" | "sample" | "template" | "dist");
    let format = match ending {
        _ if is_mark(ending) && has(&["env"]) => "env",
        _ if is_mark(ending) => extension(stem(name)),
        _ if has(&["example", "sample"]) => ending,
        _ => return None,
    };
    // `sample.json` is as likely data.
    let is_of_settings = || has(&["config", "conf", "settings"]) || name.matches('.').count() > 1;
    let is_known = matches!(format, "yaml" | "yml" | "toml" | "json" | "jsonc");
    (format == "env" || is_known && is_of_settings()).then_some(format)
}

fn is_test_name(name: &str) -> bool {
    const ENDINGS: [&str; 9] = [
        ".fuzz", "_test", "_tests", "_spec", ".test", ".spec", ".stories", "Test", "Tests",
    ];
    let stem = stem(name);
    let runner = stem.strip_suffix(".config");
    matches!(stem, "tests" | "conftest")
        || matches!(runner, Some("playwright" | "cypress" | "jest" | "vitest"))
        || stem.starts_with("test_")
        || ENDINGS.iter().any(|ending| stem.ends_with(ending))
}
