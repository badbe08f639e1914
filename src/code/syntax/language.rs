//! The languages that can be tokenised: one row each.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Language {
    /// Also TypeScript, JSX, Vue, Svelte and Astro.
    JavaScript,
    Python,
    Rust,
    Go,
    Ruby,
    Php,
    Java,
    Kotlin,
    Swift,
    /// Also C++ and Objective-C.
    C,
    CSharp,
    Scala,
    Groovy,
    Dart,
    Zig,
    Elixir,
    Lua,
    Shell,
    Sql,
    Prisma,
    GraphQl,
    Proto,
    Hcl,
    Nix,
    Css,
    /// Code of which only the words are read, comments included.
    Other,
    Template,
    Yaml,
    Toml,
    Json,
    Ini,
    Xml,
    Dotenv,
    Dockerfile,
    Make,
}

/// How one kind of string literal is written.
#[derive(Clone, Copy)]
pub(super) struct Quote {
    pub mark: &'static str,
    pub escapes: bool,
    pub multiline: bool,
    /// What opens code inside the string, or nothing.
    pub interpolation: &'static str,
}

const fn quote(mark: &'static str) -> Quote {
    Quote {
        mark,
        escapes: true,
        multiline: false,
        interpolation: "",
    }
}

const fn long(mark: &'static str) -> Quote {
    Quote {
        multiline: true,
        ..quote(mark)
    }
}

const fn raw(mark: &'static str) -> Quote {
    Quote {
        escapes: false,
        ..long(mark)
    }
}

const fn code(quote: Quote, interpolation: &'static str) -> Quote {
    Quote {
        interpolation,
        ..quote
    }
}

/// Comment markers: those that run to the line's end, and those that come in pairs.
pub(super) type Comments = (
    &'static [&'static str],
    &'static [(&'static str, &'static str)],
);

pub(super) struct Row {
    language: Language,
    name: &'static str,
    /// Extensions, and whole file names, in lower case.
    files: &'static str,
    pub comments: Comments,
    /// Longer marks come first.
    pub quotes: &'static [Quote],
}

const SLASHES: Comments = (&["//"], &[("/*", "*/")]);
const HASH: Comments = (&["#"], &[]);
const BOTH: Comments = (&["//", "#"], &[("/*", "*/")]);
const MARKUP: Comments = (
    &[],
    &[
        ("<!--", "-->"),
        ("{{--", "--}}"),
        ("{#", "#}"),
        ("<%#", "%>"),
    ],
);
const TRIPLE: &str = "\"\"\"";
const PLAIN: &[Quote] = &[quote("\""), quote("'")];
const WITH_TRIPLES: &[Quote] = &[long(TRIPLE), long("'''"), quote("\""), quote("'")];

const fn row(
    language: Language,
    name: &'static str,
    files: &'static str,
    comments: Comments,
    quotes: &'static [Quote],
) -> Row {
    Row {
        language,
        name,
        files,
        comments,
        quotes,
    }
}

/// In the order of the enum.
#[rustfmt::skip]
static ROWS: &[Row] = {
    use Language::*;
    &[
        row(JavaScript, "JavaScript", "ts tsx js jsx mjs cjs mts cts vue svelte astro gjs gts", (&["//"], &[("/*", "*/"), ("<!--", "-->")]), &[quote("\""), quote("'"), code(long("`"), "${")]),
        row(Python, "Python", "py pyi pyx", HASH, WITH_TRIPLES),
        row(Rust, "Rust", "rs", SLASHES, &[long("\""), quote("'")]),
        row(Go, "Go", "go", SLASHES, &[quote("\""), quote("'"), raw("`")]),
        row(Ruby, "Ruby", "rb rake gemspec ru jbuilder thor podspec gemfile rakefile", (&["#"], &[("=begin", "\n=end")]), &[code(long("\""), "#{"), long("'"), quote("`")]),
        row(Php, "PHP", "php", BOTH, &[long("\""), long("'")]),
        row(Java, "Java", "java", SLASHES, WITH_TRIPLES),
        row(Kotlin, "Kotlin", "kt kts", SLASHES, &[raw(TRIPLE), code(quote("\""), "${"), quote("'")]),
        row(Swift, "Swift", "swift", SLASHES, &[long(TRIPLE), code(quote("\""), "\\(")]),
        row(C, "C", "c h cc cpp cxx hpp hh m mm cu", SLASHES, PLAIN),
        row(CSharp, "C#", "cs", SLASHES, WITH_TRIPLES),
        row(Scala, "Scala", "scala sbt", SLASHES, &[raw(TRIPLE), quote("\"")]),
        row(Groovy, "Groovy", "groovy gradle jenkinsfile", SLASHES, WITH_TRIPLES),
        row(Dart, "Dart", "dart", SLASHES, WITH_TRIPLES),
        row(Zig, "Zig", "zig", (&["//"], &[]), PLAIN),
        row(Elixir, "Elixir", "ex exs", HASH, WITH_TRIPLES),
        row(Lua, "Lua", "lua", (&["--"], &[("--[[", "]]")]), PLAIN),
        row(Shell, "Shell", "sh bash zsh fish bats ps1 bat cmd nu envrc procfile", HASH, PLAIN),
        row(Sql, "SQL", "sql", (&["--"], &[("/*", "*/")]), &[quote("'"), quote("\""), quote("`")]),
        row(Prisma, "Prisma", "prisma", SLASHES, PLAIN),
        row(GraphQl, "GraphQL", "graphql gql graphqls", HASH, &[long(TRIPLE), quote("\"")]),
        row(Proto, "Protocol Buffers", "proto", SLASHES, PLAIN),
        row(Hcl, "HCL", "tf hcl tfvars", BOTH, &[quote("\"")]),
        row(Nix, "Nix", "nix", HASH, &[quote("\"")]),
        row(Css, "CSS", "css scss sass less", (&[], &[("/*", "*/")]), PLAIN),
        row(Other, "other", "vim el pl pm r hs ml clj cljs erl nim jl fs vb sol gd awk cmake bzl", (&[], &[]), &[quote("\"")]),
        row(Template, "Template", "html htm erb haml slim twig jinja jinja2 j2 tmpl tpl gotmpl gohtml templ hbs ejs njk liquid mustache heex leaf", MARKUP, PLAIN),
        row(Yaml, "YAML", "yaml yml", HASH, PLAIN),
        row(Toml, "TOML", "toml", HASH, WITH_TRIPLES),
        row(Json, "JSON", "json jsonc json5", SLASHES, PLAIN),
        row(Ini, "INI", "ini cfg conf properties service", (&["#", ";"], &[]), PLAIN),
        row(Xml, "XML", "xml plist csproj xsd", (&[], &[("<!--", "-->")]), PLAIN),
        row(Dotenv, "dotenv", "env", HASH, PLAIN),
        row(Dockerfile, "Dockerfile", "dockerfile containerfile", HASH, PLAIN),
        row(Make, "Make", "makefile gnumakefile mk justfile just", HASH, PLAIN),
    ]
};

/// Endings that mark a copy to be filled in, as in `config.yml.example`.
const SAMPLE_ENDINGS: &[&str] = &[".example", ".sample", ".dist", ".template"];

impl Language {
    /// The language of a file, going by its name.
    pub fn of(path: &str) -> Option<Self> {
        let name = path.rsplit('/').next()?.to_ascii_lowercase();
        if name.ends_with(".blade.php") {
            return Some(Self::Template);
        }
        let name = SAMPLE_ENDINGS
            .iter()
            .find_map(|ending| name.strip_suffix(ending))
            .unwrap_or(&name);
        Self::of_extension(name.rsplit('.').next()?).or_else(|| {
            // `.env.local` and `Dockerfile.dev` are named by their first part.
            let first = name.trim_start_matches('.').split('.').next()?;
            Self::of_extension(first).filter(|found| {
                matches!(found, Self::Dotenv | Self::Dockerfile | Self::Make)
                    && !name.ends_with(".md")
            })
        })
    }

    fn of_extension(extension: &str) -> Option<Self> {
        static BY_EXTENSION: std::sync::LazyLock<std::collections::BTreeMap<&str, Language>> =
            std::sync::LazyLock::new(|| {
                ROWS.iter()
                    .flat_map(|row| row.files.split(' ').map(|file| (file, row.language)))
                    .collect()
            });
        BY_EXTENSION.get(extension).copied()
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Whether files of this language hold settings rather than code.
    pub fn is_config(self) -> bool {
        self >= Self::Yaml
    }

    /// Whether bare prose is common, so that a quote or a `#` inside a word is only a character.
    pub(super) fn has_bare_text(self) -> bool {
        self >= Self::Template && self != Self::Json || self == Self::Shell
    }

    pub(super) fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }
}

#[test]
fn rows_follow_the_enum() {
    assert!(
        ROWS.iter()
            .enumerate()
            .all(|(index, row)| row.language as usize == index)
    );
    assert_eq!(ROWS.len(), Language::Make as usize + 1);
}
