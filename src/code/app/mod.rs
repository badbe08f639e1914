//! What a file shows about the product: its data model, roles, routes and integrations.
//! Tests, examples and comments show nothing, so most files have next to no evidence.

mod classes;
mod conventions;
mod dotnet;
mod facts;
pub mod names;
mod routes;
mod schema;
mod signals;

pub use classes::Class;
pub use conventions::Habits;

pub use facts::*;
pub use routes::{ALL_ROUTES, Routes, reads_routes};
pub use schema::{Change, Model, Orm, Schema, Standing, Step, reads_models};
pub use signals::{
    DJANGO_USER, SEEDED_ROLES, Signal, SignalKind, are_countries, is_cron, is_locale,
    is_other_code, packages_of,
};

use std::cell::OnceCell;

use serde::Serialize;

use super::syntax::{Import, Language, Source, Span, Tok};
use crate::base::paths::{self, Role};
use crate::cache;

/// The parts of a file's evidence. Each is decoded by itself, and is no bytes when it is empty.
#[derive(Clone, Copy, Hash)]
pub enum Part {
    Schema,
    Signals,
    Routes,
    Classes,
    Habits,
}

pub(super) const PARTS: usize = 5;

/// Encodes the parts, in the order of [`Part`].
pub fn extract(source: &Source) -> [Vec<u8>; PARTS] {
    match Role::of(source.path) {
        Role::Product if is_too_deep(source) => return Default::default(),
        Role::Product if is_served_script(source.path) => return Default::default(),
        Role::Product if makes_own_database(source) => return Default::default(),
        // Laravel's stubs for editors declare every model once more.
        Role::Product if paths::name(source.path).starts_with("_ide_helper") => {
            return Default::default();
        }
        Role::Product if !is_in_test_folder(source.path) => {}
        Role::Product | Role::Test => {
            let signals = signals::of_test(&File::new(source));
            return [vec![], encode(&signals), vec![], vec![], vec![]];
        }
        _ => return Default::default(),
    }
    let file = File::new(source);
    let schema = encode(&schema::read(&file));
    if file.is_generated() {
        return [schema, vec![], vec![], vec![], vec![]];
    }
    [
        schema,
        encode(&signals::read(&file)),
        encode(&routes::read(&file)),
        encode(&classes::read(&file)),
        encode(&conventions::read(&file)),
    ]
}

/// A benchmark or a bug's reproduction connects, creates its tables and models them in one file.
fn makes_own_database(source: &Source) -> bool {
    source.language == Language::Ruby
        && source.contains("establish_connection")
        && source.contains("ActiveRecord::Schema")
        && source.contains("create_table")
}

/// `tests_e2e/`, and .NET's `KilnTests/` and `Kiln.Test/`.
fn is_in_test_folder(path: &str) -> bool {
    paths::parent(path).split('/').any(|folder| {
        folder.starts_with("tests_")
            || path.ends_with(".cs") && (folder.ends_with("Tests") || folder.ends_with(".Test"))
    })
}

/// Extractors search inside the calls that they find, so their cost grows with the nesting.
fn is_too_deep(source: &Source) -> bool {
    const DEEPEST: usize = 64;
    let mut depth = 0_usize;
    source.all().tokens().any(|tok| {
        depth = (depth + usize::from(tok.partner().index > tok.index))
            .saturating_sub(usize::from(tok.partner().index < tok.index));
        depth > DEEPEST
    })
}

fn encode<T: Serialize + Default + PartialEq>(part: &T) -> Vec<u8> {
    if *part == T::default() {
        Vec::new()
    } else {
        cache::encode(part)
    }
}

/// A source, with what several extractors ask of it.
struct File<'a> {
    source: &'a Source<'a>,
    language: Language,
    imports: Vec<Import<'a>>,
    /// The line on which a Rust file's own tests start.
    tests_from: u32,
    lower_case: OnceCell<String>,
}

impl<'a> File<'a> {
    fn new(source: &'a Source<'a>) -> Self {
        let has_tests = source.language == Language::Rust && source.contains("#[cfg(test)]");
        let tests = has_tests.then(|| {
            let opens_module = |cfg: &Tok| {
                let following = source.all().from(cfg.ahead(5)).top_level();
                following
                    .take(8)
                    .any(|tok| tok.matches(&["mod", "<ident>", "{"]))
            };
            source
                .find(&["cfg", "(", "test", ")", "]"])
                .find(opens_module)
                .map(Tok::line)
        });

        Self {
            source,
            language: source.language,
            imports: match source.language {
                Language::CSharp => dotnet::usings(source),
                Language::Dart => dart_imports(source),
                language if is_read(language) => source.imports(),
                _ => Vec::new(),
            },
            tests_from: tests.flatten().unwrap_or(u32::MAX),
            lower_case: OnceCell::new(),
        }
    }

    fn lower_case(&self) -> &str {
        self.lower_case
            .get_or_init(|| self.source.text.to_ascii_lowercase())
    }

    /// Does the text hold one of these in any letter case? This spares most files a closer look.
    fn has_any(&self, words: &[&str]) -> bool {
        let text = self.lower_case().as_bytes();
        words
            .iter()
            .any(|word| memchr::memmem::find(text, word.as_bytes()).is_some())
    }

    /// Does it import this module, or one inside it?
    fn imports(&self, module: &str) -> bool {
        self.imports
            .iter()
            .any(|import| names::is_in_module(&import.module, module))
    }

    /// Is it inside a folder with one of these names, in any letter case?
    fn is_under(&self, folders: &[&str]) -> bool {
        let mut parts = paths::parent(self.source.path).split('/');
        parts.any(|part| {
            folders
                .iter()
                .any(|folder| part.eq_ignore_ascii_case(folder))
        })
    }

    fn is_migration(&self) -> bool {
        // Alembic's folders go by any name.
        is_migration(self.source.path)
            || self.language == Language::Python && self.source.contains("\ndown_revision")
    }

    fn is_generated(&self) -> bool {
        const MARKS: [&str; 5] = [
            "DO NOT EDIT",
            "@generated",
            "uto-generated",
            "utogenerated",
            "uto generated",
        ];
        let header = self
            .source
            .comments
            .iter()
            .take_while(|comment| comment.line <= 10);
        let mut texts = header.map(|comment| self.source.comment_text(comment));
        texts.any(|text| MARKS.iter().any(|mark| text.contains(mark)))
            || self.is_under(&["generated", "__generated__"])
    }
}

/// Are the libraries, roles and jobs of code in this language read?
pub fn is_read(language: Language) -> bool {
    language.class() == super::syntax::Class::Application
        || matches!(language, Language::CSharp | Language::Dart)
}

fn dart_imports<'a>(source: &'a Source<'a>) -> Vec<Import<'a>> {
    let import = |keyword: Tok| {
        Some(Import {
            module: keyword.next().string()?.strip_prefix("package:")?.into(),
            names: Vec::new(),
            line: keyword.line(),
        })
    };
    let keywords = source.find(&["import", "<string>"]);
    keywords.filter_map(import).collect()
}

/// The bracket that holds a token, if it opens shortly before.
fn bracket_around(tok: Tok) -> Option<Tok> {
    let before = std::iter::successors(Some(tok.prev()), |tok| Some(tok.partner().prev()));
    before
        .take(64)
        .take_while(|tok| tok.exists())
        .find(|tok| tok.partner().index > tok.index)
}

/// The brackets that are open at a token, the innermost first, as far out as a span's start.
fn brackets_around<'a>(tok: Tok<'a>, within: Span<'a>) -> impl Iterator<Item = Tok<'a>> {
    std::iter::successors(bracket_around(tok), |open| bracket_around(*open))
        .take_while(move |open| open.index >= within.start)
}

/// Does the path tell of a migration, which describes the past? `immigration/` does not.
pub fn is_migration(path: &str) -> bool {
    let starts_word = |(at, _): (usize, &str)| !path[..at].ends_with(char::is_alphabetic);
    path.match_indices("migrat").any(starts_word)
        || ["Migrat", "alembic/", "drizzle/0"]
            .iter()
            .any(|mark| path.contains(mark))
}

/// A migration has a number, or lies in a folder that has one. `migration_builder.py` and
/// `safe_migrations/config.rb` are live code.
pub fn is_a_past_migration(path: &str) -> bool {
    let is_numbered = |part: &str| part.contains(|c: char| c.is_ascii_digit());
    is_migration(path) && path.rsplit('/').take(2).any(is_numbered)
}

/// Scripts that are served as they are tend to be copies of libraries.
pub fn is_served_script(path: &str) -> bool {
    (path.ends_with(".js") || path.ends_with(".mjs"))
        && path
            .split('/')
            .any(|folder| matches!(folder, "static" | "public" | "wwwroot"))
        || path.contains("wwwroot/lib/")
}

#[test]
fn any_run_of_familiar_tokens_is_read_without_a_panic() {
    const TOKENS: &str = "( ) ( ) [ ] { } { } , , . . :: -> => = : ; @ # ! < > \n \n class def do end func struct type const enum model \
        table TABLE CREATE ALTER DROP RENAME INSERT INTO references role Role ROLES FEATURE_FLAGS Schema schema create define init \
        get route router scheduler add Job Queue Table Column Entity down é '/é' 'admin' \"\" sequelize mongoose stripe payment \
        public DbSet HttpGet using service rpc tool '@daily' 401";
    const IMPORTS: &str = "import 'drizzle-orm'; import 'typeorm'; import 'express';\nimport django.urls\nimport sqlalchemy\n";
    let tokens: Vec<_> = TOKENS.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(7);
    for extension in [
        "ts", "py", "rb", "php", "go", "rs", "java", "sql", "prisma", "yml", "cs", "proto",
    ] {
        for _ in 0..60 {
            let soup: Vec<_> = (0..200)
                .map(|_| tokens[random.usize(..tokens.len())])
                .collect();
            let (path, text) = (
                format!("models/jobs/i18n/urls.{extension}"),
                IMPORTS.to_owned() + &soup.join(" "),
            );
            let [schema, ..] = extract(&Source::parse(&path, &text).unwrap());
            assert!(schema.is_empty() || cache::decode::<Schema>(&schema).is_some());
        }
    }
}
