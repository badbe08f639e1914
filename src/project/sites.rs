//! Documentation sites: where each keeps its pages, and what its config says about them.

use super::{FileSet, Project};
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::docs::{self, Slugs};
use crate::repo::{File, Snapshot};
use crate::world::sites::{
    CONFIG_FOLDERS, Generator, MAKES_FILES, MAKES_PAGES, PLAIN_CONFIGS, PLAIN_EXTENSIONS,
    PLAIN_PLUGINS,
};

pub struct Site {
    pub generator: Generator,
    /// The folder that holds the config.
    pub home: String,
    /// The folder that holds the pages.
    pub pages: String,
    pub config: String,
}

impl Site {
    fn new(generator: Generator, home: &str, config: String, tree: &Snapshot) -> Self {
        let named = |key, default| settings(&config, key).next().unwrap_or(default);
        let has = |path: &str| paths::join(home, path).is_some_and(|it| tree.contains(&it));
        let root = ["root", "input"]
            .into_iter()
            .flat_map(|key| settings(&config, key));
        let root = root.into_iter().find(|path| has(path));
        let pages = match generator {
            Generator::MkDocs => named("docs_dir", "docs"),
            Generator::VitePress => named("srcDir", "."),
            Generator::MdBook => named("src", "src"),
            Generator::Docusaurus => (settings(&config, "path").next())
                .filter(|path| path.starts_with("..") || !has("docs") && has(path))
                .unwrap_or("docs"),
            Generator::Antora => "modules",
            Generator::Sphinx if has("index.rst") => ".",
            Generator::Sphinx if has("source/index.rst") => "source",
            // GitBook's and Retype's.
            Generator::Manual if root.is_some() => root.unwrap_or_default(),
            _ if !home.is_empty() => ".",
            _ if tree.is_folder("content")
                && config.to_lowercase().replace('_', "").contains("baseurl") =>
            {
                "content"
            }
            _ => "docs",
        };
        Self {
            generator,
            home: home.into(),
            pages: paths::join(home, pages).unwrap_or_default(),
            config,
        }
    }

    pub fn slugs(&self) -> Slugs {
        // The search plugin has a `separator` too, which is a pattern.
        let has_own_separator =
            || settings(&self.config, "separator").any(|it| it != "-" && !it.contains(['[', '\\']));
        match self.generator {
            _ if self.config.contains("slugify") => Slugs::Loose,
            Generator::MkDocs if self.config.contains("INHERIT") || has_own_separator() => {
                Slugs::Loose
            }
            Generator::MkDocs => Slugs::MkDocs,
            Generator::VitePress => Slugs::VitePress,
            Generator::Docusaurus => Slugs::Docusaurus,
            Generator::MdBook => Slugs::MdBook,
            _ => Slugs::Loose,
        }
    }

    /// Is every page a file whose path gives its route?
    pub fn has_plain_routes(&self) -> bool {
        self.generator.is_modelled()
            && !self.has_unknown_plugin()
            && !MAKES_PAGES
                .split(' ')
                .any(|mark| self.config.contains(mark))
    }

    /// Such a plugin may make pages, or find a link's target by its name alone.
    pub fn has_unknown_plugin(&self) -> bool {
        let is_plain = |name: &str| {
            let mut families = PLAIN_PLUGINS
                .split_whitespace()
                .filter_map(|it| it.strip_suffix('*'));
            listed(PLAIN_PLUGINS, name) || families.any(|start| name.starts_with(start))
        };
        self.generator == Generator::MkDocs
            && !plugins(&self.config)
                .into_iter()
                .all(|name| is_plain(paths::name(name)))
    }

    /// May Sphinx or Antora have pages, labels or other files that the repository lacks?
    pub fn makes_files(&self) -> bool {
        let lists = self.config.split("extensions").skip(1);
        let lists = lists.filter(|rest| rest.trim_start_matches([' ', '+']).starts_with('='));
        let mut extensions = lists.flat_map(|rest| {
            let list = rest.split(']').next().unwrap_or(rest);
            list.split(['"', '\'']).skip(1).step_by(2)
        });
        extensions.any(|name| !listed(PLAIN_EXTENSIONS, name))
            || self.config.contains("import *")
            || MAKES_FILES
                .split_whitespace()
                .any(|it| self.config.contains(it))
    }

    /// The name by which Antora knows it.
    pub fn component(&self) -> Option<&str> {
        let mut lines = self.config.lines();
        settings(lines.find(|line| line.starts_with("name:"))?, "name").next()
    }

    /// Is the file one of its pages, by its ending?
    fn has_as_page(&self, path: &str) -> bool {
        match (self.generator, paths::extension(path)) {
            (Generator::Other, _) => false,
            (Generator::Antora, _) => docs::is_asciidoc(path) && !path.contains("/examples/"),
            (Generator::Sphinx, "rst") => true,
            (Generator::Sphinx, "txt") => {
                let suffixes = self
                    .config
                    .split_once("source_suffix")
                    .unwrap_or_default()
                    .1;
                suffixes.lines().take(3).any(|line| line.contains(".txt"))
                    && !path.contains("requirements")
            }
            (Generator::Sphinx, _) => docs::is_markdown(path) && self.config.contains("myst"),
            // Other programs have a `docs.json` too.
            (Generator::Manual, _) if self.config.starts_with(['{', '[']) => {
                docs::is_markdown(path)
                    && ["\"navigation\"", "\"build\""]
                        .iter()
                        .any(|it| self.config.contains(it))
            }
            _ => docs::is_markdown(path),
        }
    }

    /// The folders of an address under which Docusaurus may serve the pages.
    pub fn route_bases(&self) -> Vec<&str> {
        let given = settings(&self.config, "routeBasePath").map(|base| base.trim_matches('/'));
        let mut bases: Vec<_> = given.chain(["docs"]).collect();
        bases.dedup();
        bases
    }
}

pub struct Sites(Vec<Site>);

impl Project {
    pub fn sites(&self) -> &Sites {
        self.part(Sites::find)
    }
}

impl Sites {
    fn find(project: &Project) -> Self {
        let tree = &project.tree;
        let (files, found): (Vec<_>, Vec<_>) = project
            .files_of(FileSet::SiteConfigs)
            .filter_map(|file| Some((file, config_of(file, tree)?)))
            .unzip();
        let texts = project.per_file("site config", &files, |path, text| {
            let lines = text
                .lines()
                .filter(|line| !line.trim_start().starts_with('#') && !path.ends_with(".md"));
            Ok(lines.collect::<Vec<_>>().join("\n"))
        });
        let site = |((home, generator), config): (_, Result<_, _>)| {
            Site::new(generator, home, config.unwrap_or_default(), tree)
        };
        Self(found.into_iter().zip(texts).map(site).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Site> {
        self.0.iter()
    }

    /// The site that publishes a doc: a modelled generator before another, then the nearest.
    pub fn of(&self, doc: &str) -> Option<&Site> {
        let holding = self
            .iter()
            .filter(|site| paths::is_within(doc, &site.pages));
        holding.max_by_key(|site| {
            (
                site.generator.is_modelled(),
                site.pages.len(),
                site.generator == Generator::Sphinx,
            )
        })
    }

    /// The nearest site of one generator that holds a doc.
    pub fn built_by(&self, generator: Generator, doc: &str) -> Option<&Site> {
        let holding = (self.iter())
            .filter(|it| it.generator == generator && paths::is_within(doc, &it.pages));
        holding.max_by_key(|site| site.pages.len())
    }

    /// Is it a page that would be checked if its site's folder were called `docs`?
    pub(super) fn is_checked_page(&self, file: &File) -> bool {
        let is_text = docs::is_doc(&file.path) || paths::extension(&file.path) == "txt";
        let is_page = is_text && matches!(file.role, Role::Product | Role::Docs);
        let is_of = |site: &Site| {
            let name = paths::relative(&site.pages, &file.path);
            let path = format!(
                "docs/{}.md",
                name.rsplit_once('.').map_or(&*name, |it| it.0)
            );
            site.has_as_page(&file.path)
                && !path.contains("/.")
                && docs::is_checked_by_default(&file.moved_to(path))
        };
        is_page
            && (self.iter()).any(|site| paths::is_within(&file.path, &site.pages) && is_of(site))
    }
}

pub(super) fn may_be_config(path: &str) -> bool {
    let name = paths::name(path);
    match name.starts_with("config.") || name.starts_with("index.") {
        true => listed(PLAIN_CONFIGS, name) || hidden_config(path).is_some(),
        false => Generator::configured_by(name).is_some(),
    }
}

/// The site's home and generator, for a config such as `.vitepress/config.ts`.
fn hidden_config(path: &str) -> Option<(&str, Generator)> {
    let depth = 1 + usize::from(!paths::name(path).starts_with("config."));
    paths::ancestors(path).take(depth).find_map(|folder| {
        let (_, generator) = CONFIG_FOLDERS
            .iter()
            .find(|(known, _)| *known == paths::name(folder))?;
        Some((paths::parent(folder), *generator))
    })
}

/// The site's home and generator, if the file is a site's config.
fn config_of<'a>(file: &'a File, tree: &Snapshot) -> Option<(&'a str, Generator)> {
    let (folder, name) = (paths::parent(&file.path), paths::name(&file.path));
    if name.starts_with("config.") || name.starts_with("index.") {
        let home = home_of(folder);
        let has_content = || paths::join(home, "content").is_some_and(|it| tree.is_folder(&it));
        return hidden_config(&file.path).or_else(|| {
            (listed(PLAIN_CONFIGS, name) && has_content()).then_some((home, Generator::Other))
        });
    }
    let generator = Generator::configured_by(name)?;
    (!folder.starts_with(".github")).then_some((home_of(folder), generator))
}

/// Hugo's config may lie two folders below its site.
fn home_of(folder: &str) -> &str {
    folder
        .strip_suffix("config/_default")
        .map_or(folder, |home| home.trim_end_matches('/'))
}

/// The values of `key: value` and `key = "value"`, in YAML, TOML or JavaScript alike.
pub fn settings<'a>(config: &'a str, key: &'a str) -> impl Iterator<Item = &'a str> {
    config.match_indices(key).filter_map(move |(at, _)| {
        let value = config[at + key.len()..]
            .trim_start_matches([' ', '"', '\''])
            .strip_prefix([':', '='])?;
        let is_whole = !config[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        value
            .split(['"', '\'', ' ', ',', '\n', '}'])
            .find(|part| !part.is_empty())
            .filter(|_| is_whole)
    })
}

/// The names under `plugins:`. MkDocs's YAML has tags of its own, so it is read by its lines.
fn plugins(config: &str) -> Vec<&str> {
    let mut lines = config
        .lines()
        .skip_while(|line| !line.starts_with("plugins:"));
    let inline = lines
        .next()
        .and_then(|line| line.split_once(':'))
        .map_or("", |(_, rest)| rest);
    let below = lines
        .filter(|line| !line.trim().is_empty())
        .take_while(|line| line.starts_with([' ', '-']));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let outermost = below.clone().next().map(indent);
    let entries = below
        .filter(|line| Some(indent(line)) == outermost)
        .chain(inline.split(','));
    let names = entries.filter_map(|entry| {
        entry
            .trim_start_matches([' ', '-', '[', '"', '\''])
            .split([':', ' ', ']', '"', '\'', '#'])
            .next()
    });
    names.filter(|name| !name.is_empty()).collect()
}
