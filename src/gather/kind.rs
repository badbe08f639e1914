//! What a file is to somebody who is about to build a feature, as far as its path tells.

use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::{self, syntax::Language};
use crate::repo::{File, FileKind};

/// Source that the tokeniser does not know, and that is searched as plain words.
const OTHER_SOURCE: &str = "ada adb clj cljc cljs cob coffee cr cshtml d edge el elm erl eex f90 fs \
    fsx ftl gd gleam hrl hs jade jl jsp lisp ml mli nim odin pas pl pm pug purs qml r razor re res \
    rkt scm sol sv tcl tera v vb vhd vim vm xaml";
const CATALOGUE_FOLDERS: &str = "i18n intl l10n lang langs language languages locale locales \
    localization messages translation translations";
const CATALOGUE_FILES: &str = "arb ftl ini js json php po properties strings toml ts xml yaml yml";
const MIGRATION_FOLDERS: &str = "alembic changelog drizzle migrate migration migrations";
/// Short names that are not languages, in a folder of catalogues.
const NOT_LANGUAGES: &str = "api app cli src lib ui web use get set js ts db";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Code,
    Style,
    Config,
    /// A step in the schema's past, which nobody edits again.
    Migration,
    /// Examples, documentation sites, tools' dot folders and generated code.
    Aside,
    Test,
    /// Interface strings in English, or in the project's default language.
    Catalogue,
    Translation,
}

impl Kind {
    pub fn of(file: &File) -> Option<Self> {
        if file.kind != FileKind::Regular || file.role == Role::Vendored {
            return None;
        }
        let (path, folder) = (file.path.as_str(), paths::parent(&file.path));
        if let Some(catalogue) = catalogue(path) {
            return (file.role == Role::Product).then_some(catalogue);
        }
        let language = Language::of(path);
        let is_source = match language {
            Some(_) => code::is_source(file),
            None => listed(OTHER_SOURCE, paths::extension(path)) && !path.starts_with(".claude/"),
        };
        let is_migration = |folder| listed(MIGRATION_FOLDERS, folder);
        is_source.then(|| match (file.role, language) {
            (Role::Test, _) => Self::Test,
            (Role::Example | Role::Docs, _) => Self::Aside,
            _ if folder.starts_with('.') => Self::Aside,
            _ if is_numbered(path) && folder.split('/').any(is_migration) => Self::Migration,
            (_, Some(Language::Css)) => Self::Style,
            (_, Some(language)) if language.is_config() => Self::Config,
            _ => Self::Code,
        })
    }

    /// Does a match in such a file show that the product has the thing?
    pub fn is_product(self) -> bool {
        matches!(self, Self::Code | Self::Style | Self::Config)
    }
}

/// Migrations carry a date or a number, in their own name or their folder's.
fn is_numbered(path: &str) -> bool {
    let mut names = path.rsplit('/').take(2);
    names.any(|name| name.bytes().filter(u8::is_ascii_digit).count() >= 2)
}

/// Recognises `locales/de/common.json`, `i18n/en-US.ts`, `messages_fr.properties` and the like.
fn catalogue(path: &str) -> Option<Kind> {
    let (extension, stem) = (paths::extension(path), paths::stem(path));
    if !listed(CATALOGUE_FILES, extension) {
        return None;
    }
    let mut folders = paths::parent(path).split('/');
    let language = if let Some(bundle) = stem.strip_prefix("messages")
        && extension == "properties"
    {
        bundle.strip_prefix('_').unwrap_or("en")
    } else if extension == "strings" {
        folders.next_back()?.strip_suffix(".lproj")?
    } else if paths::name(path) == "strings.xml" {
        let suffix = folders.next_back()?.strip_prefix("values")?;
        suffix.strip_prefix('-').unwrap_or("en")
    } else {
        let is_inside = folders.any(|folder| listed(CATALOGUE_FOLDERS, folder));
        if !is_inside && extension != "po" {
            return listed("i18n.yml i18n.yaml i18n.json", paths::name(path))
                .then_some(Kind::Catalogue);
        }
        let names = folders.chain(stem.rsplit('.'));
        let named = names.chain(stem.rsplit('_').next()).find(is_language);
        named.or_else(|| (!listed("js ts php", extension)).then_some("en"))?
    };
    Some(match language.split(['-', '_']).next() {
        Some("en" | "Base") => Kind::Catalogue,
        _ => Kind::Translation,
    })
}

fn is_language(name: &&str) -> bool {
    let code = name.split(['-', '_', '@']).next().unwrap_or_default();
    (2..=3).contains(&code.len())
        && name.len() <= "de_informal".len()
        && code.bytes().all(|byte| byte.is_ascii_lowercase())
        && !listed(NOT_LANGUAGES, code)
}
