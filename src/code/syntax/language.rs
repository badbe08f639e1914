//! The languages that can be tokenised: one row each.

use serde::{Deserialize, Serialize};

use super::outline::{self, braces, elixir, go, javascript, proto, python, ruby, rust, typed};
use crate::base::text::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    CMake,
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

/// What a language's files hold, which decides the extractors that read them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Programs whose frameworks are known: their models, routes and jobs are read too.
    Application,
    Program,
    Shell,
    /// Schemas, styles, infrastructure and the like.
    Declarations,
    Template,
    Config,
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

pub(super) const fn long(mark: &'static str) -> Quote {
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
    class: Class,
    /// The labels of the code blocks in which docs show it.
    fences: &'static str,
    pub outline: Option<outline::Reader>,
    /// Callers pass arguments by name, which makes a parameter part of the interface.
    names_arguments: bool,
}

impl Row {
    const fn fences(self, fences: &'static str) -> Self {
        Self { fences, ..self }
    }

    const fn outline(self, read: outline::Reader) -> Self {
        Self {
            outline: Some(read),
            ..self
        }
    }

    const fn names_arguments(self) -> Self {
        Self {
            names_arguments: true,
            ..self
        }
    }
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
    class: Class,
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
        class,
        fences: "",
        outline: None,
        names_arguments: false,
    }
}

/// In the order of the enum.
#[rustfmt::skip]
static ROWS: &[Row] = {
    use Language::*;
    &[
        row(JavaScript, Class::Application, "JavaScript", "ts tsx js jsx mjs cjs mts cts vue svelte astro gjs gts", (&["//"], &[("/*", "*/"), ("<!--", "-->")]), &[quote("\""), quote("'"), code(long("`"), "${")])
            .fences("js jsx ts tsx javascript typescript mjs cjs vue svelte").outline(javascript::read),
        row(Python, Class::Application, "Python", "py pyi pyx", HASH, WITH_TRIPLES)
            .fences("py python python3 pycon").outline(python::read).names_arguments(),
        row(Rust, Class::Application, "Rust", "rs", SLASHES, &[long("\""), quote("'")])
            .fences("rs rust").outline(rust::read),
        row(Go, Class::Application, "Go", "go", SLASHES, &[quote("\""), quote("'"), raw("`")])
            .fences("go golang").outline(go::read),
        row(Ruby, Class::Application, "Ruby", "rb rake gemspec ru jbuilder thor podspec gemfile rakefile", (&["#"], &[("=begin", "\n=end")]), &[code(long("\""), "#{"), long("'"), quote("`")])
            .fences("rb ruby").outline(ruby::read).names_arguments(),
        row(Php, Class::Application, "PHP", "php", BOTH, &[long("\""), long("'")])
            .fences("php").outline(braces::read),
        row(Java, Class::Application, "Java", "java", SLASHES, WITH_TRIPLES)
            .fences("java").outline(braces::read),
        row(Kotlin, Class::Application, "Kotlin", "kt kts", SLASHES, &[raw(TRIPLE), code(quote("\""), "${"), quote("'")])
            .fences("kt kotlin").outline(braces::read).names_arguments(),
        row(Swift, Class::Application, "Swift", "swift", SLASHES, &[long(TRIPLE), code(quote("\""), "\\(")])
            .fences("swift").outline(braces::read).names_arguments(),
        row(C, Class::Program, "C", "c h cc cpp cxx hpp hh hxx ipp inl m mm cu", SLASHES, PLAIN)
            .fences("c cc cpp c++ cxx").outline(typed::read),
        row(CSharp, Class::Program, "C#", "cs", SLASHES, &[raw(TRIPLE), quote("\""), quote("'")])
            .fences("cs csharp c#").outline(typed::read).names_arguments(),
        row(Scala, Class::Program, "Scala", "scala sbt", SLASHES, &[raw(TRIPLE), quote("\"")]),
        row(Groovy, Class::Program, "Groovy", "groovy gradle jenkinsfile", SLASHES, WITH_TRIPLES),
        row(Dart, Class::Program, "Dart", "dart", SLASHES, &[long(TRIPLE), long("'''"), code(quote("\""), "${"), code(quote("'"), "${")])
            .fences("dart").outline(typed::read).names_arguments(),
        row(Zig, Class::Program, "Zig", "zig", (&["//"], &[]), PLAIN),
        row(Elixir, Class::Program, "Elixir", "ex exs", HASH, &[long(TRIPLE), long("'''"), code(long("\""), "#{"), quote("'")])
            .fences("elixir ex exs").outline(elixir::read),
        row(Lua, Class::Program, "Lua", "lua", (&["--"], &[("--[[", "]]")]), PLAIN),
        row(Shell, Class::Shell, "Shell", "sh bash zsh fish bats ps1 bat cmd nu envrc procfile", HASH, PLAIN),
        row(Sql, Class::Declarations, "SQL", "sql drift", (&["--"], &[("/*", "*/")]), &[quote("'"), quote("\""), quote("`")]),
        row(Prisma, Class::Declarations, "Prisma", "prisma", SLASHES, PLAIN),
        row(GraphQl, Class::Declarations, "GraphQL", "graphql gql graphqls", HASH, &[long(TRIPLE), quote("\"")]),
        row(Proto, Class::Declarations, "Protocol Buffers", "proto", SLASHES, PLAIN)
            .fences("proto protobuf").outline(proto::read),
        row(Hcl, Class::Declarations, "HCL", "tf hcl tfvars", BOTH, &[code(quote("\""), "${")]),
        row(CMake, Class::Declarations, "CMake", "cmake", (&["#"], &[("#[[", "]]")]), &[long("\"")]),
        row(Nix, Class::Declarations, "Nix", "nix", HASH, &[quote("\"")]),
        row(Css, Class::Declarations, "CSS", "css scss sass less", (&[], &[("/*", "*/")]), PLAIN),
        row(Other, Class::Declarations, "other", "vim el pl pm r hs ml clj cljs erl nim jl fs vb sol gd awk bzl", (&[], &[]), &[quote("\"")]),
        row(Template, Class::Template, "Template", "html htm erb haml slim twig jinja jinja2 j2 tmpl tpl gotmpl gohtml templ hbs ejs njk liquid mustache heex leaf", MARKUP, PLAIN),
        row(Yaml, Class::Config, "YAML", "yaml yml", HASH, PLAIN)
            .fences("yaml yml"),
        row(Toml, Class::Config, "TOML", "toml", HASH, WITH_TRIPLES)
            .fences("toml"),
        row(Json, Class::Config, "JSON", "json jsonc json5", SLASHES, PLAIN)
            .fences("json jsonc json5"),
        row(Ini, Class::Config, "INI", "ini cfg conf properties service", (&["#", ";"], &[]), PLAIN),
        row(Xml, Class::Config, "XML", "xml plist csproj xsd", (&[], &[("<!--", "-->")]), PLAIN),
        row(Dotenv, Class::Config, "dotenv", "env", HASH, PLAIN),
        row(Dockerfile, Class::Config, "Dockerfile", "dockerfile containerfile", HASH, PLAIN),
        row(Make, Class::Config, "Make", "makefile gnumakefile mk justfile just", HASH, PLAIN),
    ]
};

/// Endings that mark a copy to be filled in, as in `config.yml.example`.
const SAMPLE_ENDINGS: &[&str] = &[".example", ".sample", ".dist", ".template"];

impl Language {
    /// The language of a file, going by its name.
    pub fn of(path: &str) -> Option<Self> {
        let mut name = std::borrow::Cow::from(crate::base::paths::name(path));
        if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
            name.to_mut().make_ascii_lowercase();
        }
        if name.ends_with(".blade.php") {
            return Some(Self::Template);
        }
        if name == "cmakelists.txt" {
            return Some(Self::CMake);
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
        static BY_EXTENSION: std::sync::LazyLock<rustc_hash::FxHashMap<&str, Language>> =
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

    /// A file name for the code in a doc's block that has this label.
    pub fn file_for_fence(label: &str) -> Option<&'static str> {
        let row = ROWS.iter().find(|row| listed(row.fences, label))?;
        row.files.split(' ').next()
    }

    pub fn class(self) -> Class {
        self.row().class
    }

    /// Whether whole programs are written in it.
    pub fn is_program(self) -> bool {
        matches!(self.class(), Class::Application | Class::Program)
    }

    /// Whether files of this language hold settings rather than code.
    pub fn is_config(self) -> bool {
        self.class() == Class::Config
    }

    /// Can code in this language use the other's names as they are? A native library may have
    /// bindings in any language.
    pub fn can_call(self, other: Self) -> bool {
        let is_on_the_jvm =
            |it| matches!(it, Self::Java | Self::Kotlin | Self::Scala | Self::Groovy);
        let is_native = matches!(other, Self::Rust | Self::C | Self::Zig);
        self == other
            || !other.is_program()
            || is_native
            || is_on_the_jvm(self) && is_on_the_jvm(other)
    }

    pub fn has_outline(self) -> bool {
        self.row().outline.is_some()
    }

    pub fn names_arguments(self) -> bool {
        self.row().names_arguments
    }

    /// Whether a name with a capital after a type's is a member, and no type in its namespace. In
    /// a sample, a service stands for the class that was generated from it.
    pub fn capitalises_members(self, is_in_sample: bool) -> bool {
        matches!(self, Self::Go | Self::CSharp) || self == Self::Proto && !is_in_sample
    }

    /// Whether bare prose is common, so that a quote or a `#` inside a word is only a character.
    pub(super) fn has_bare_text(self) -> bool {
        matches!(self.class(), Class::Template | Class::Config | Class::Shell) && self != Self::Json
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
