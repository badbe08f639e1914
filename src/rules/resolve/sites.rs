//! Documentation sites, whose links follow the generator's routing and not the file system.

use crate::base::paths::{self, Role};
use crate::docs::Slugs;
use crate::project::Project;
use crate::repo::File;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Generator {
    MkDocs,
    VitePress,
    Docusaurus,
    MdBook,
    /// Its routes cannot be worked out from the files.
    Other,
}

/// How a config file's name starts, and its generator.
const CONFIGS: [(&str, Generator); 24] = [
    ("mkdocs.", Generator::MkDocs),
    ("zensical.toml", Generator::MkDocs),
    ("docusaurus.config.", Generator::Docusaurus),
    ("book.toml", Generator::MdBook),
    ("_config.yml", Generator::Other),
    ("_sidebar.md", Generator::Other),
    ("_toc.yml", Generator::Other),
    (".gitbook.yaml", Generator::Other),
    (".nojekyll", Generator::Other),
    ("astro.config.", Generator::Other),
    ("conf.py", Generator::Other),
    ("docfx.json", Generator::Other),
    ("docs.json", Generator::Other),
    ("docs.yml", Generator::Other),
    ("eleventy.config.", Generator::Other),
    ("gatsby-config.", Generator::Other),
    ("hugo.", Generator::Other),
    ("mint.json", Generator::Other),
    ("retype.yml", Generator::Other),
    ("rspress.config.", Generator::Other),
    ("sidebars.", Generator::Other),
    ("source.config.", Generator::Other),
    ("theme.config.", Generator::Other),
    ("_index.md", Generator::Other),
];
const CONFIG_FOLDERS: [(&str, Generator); 2] = [
    (".vitepress", Generator::VitePress),
    (".vuepress", Generator::Other),
];

pub struct Site {
    pub generator: Generator,
    /// The folder that holds the config.
    pub home: String,
    /// The folder that holds the pages.
    pub pages: String,
    pub config: String,
}

impl Site {
    pub fn slugs(&self) -> Slugs {
        match self.generator {
            _ if self.config.contains("slugify") => Slugs::Loose,
            Generator::MkDocs => Slugs::MkDocs,
            Generator::VitePress => Slugs::VitePress,
            Generator::Docusaurus | Generator::MdBook => Slugs::GitHub,
            Generator::Other => Slugs::Loose,
        }
    }

    /// Is every page a file whose path gives its route?
    pub fn has_plain_routes(&self) -> bool {
        const MAKES_PAGES: [&str; 8] = [
            "rewrites",
            "redirect",
            "gen-files",
            "typedoc",
            "openapi",
            "monorepo",
            "multirepo",
            "hooks:",
        ];
        self.generator != Generator::Other
            && !MAKES_PAGES.iter().any(|mark| self.config.contains(mark))
    }
}

pub struct Sites(Vec<Site>);

impl Sites {
    pub fn find(project: &Project) -> Self {
        let files = project
            .tree
            .files()
            .iter()
            .filter(|file| matches!(file.role, Role::Product | Role::Docs));
        let configs: Vec<_> = files
            .filter_map(|file| Some((file, config_of(file)?)))
            .collect();
        let files: Vec<_> = configs.iter().map(|(file, _)| *file).collect();
        let texts = project.per_file("site config", &files, |path, text| {
            Ok(if path.ends_with(".md") { "" } else { text }.to_owned())
        });
        let sites = configs
            .into_iter()
            .zip(texts)
            .map(|((_, (home, generator)), config)| {
                let config = config.unwrap_or_default();
                let named = |key: &str, default: &str| {
                    paths::join(home, setting(&config, key).unwrap_or(default)).unwrap_or_default()
                };
                let pages = match generator {
                    Generator::MkDocs => named("docs_dir", "docs"),
                    Generator::VitePress => named("srcDir", "."),
                    Generator::MdBook => named("src", "src"),
                    Generator::Docusaurus => {
                        let outside =
                            setting(&config, "path").filter(|path| path.starts_with(".."));
                        paths::join(home, outside.unwrap_or("docs")).unwrap_or_default()
                    }
                    Generator::Other if home.is_empty() => "docs".into(),
                    Generator::Other => home.into(),
                };
                Site {
                    generator,
                    home: home.into(),
                    pages,
                    config,
                }
            });
        Self(sites.collect())
    }

    /// The site that publishes a doc: a known generator before an unknown one, then the nearest.
    pub fn of(&self, doc: &str) -> Option<&Site> {
        let holding = self
            .0
            .iter()
            .filter(|site| paths::is_within(doc, &site.pages));
        holding.max_by_key(|site| (site.generator != Generator::Other, site.pages.len()))
    }
}

fn config_of(file: &File) -> Option<(&str, Generator)> {
    let (folder, name) = (paths::parent(&file.path), paths::name(&file.path));
    if name.starts_with("config.") || name.starts_with("index.") {
        let mut folders =
            paths::ancestors(&file.path).take(if name.starts_with("config.") { 1 } else { 2 });
        return folders.find_map(|folder| {
            let (_, generator) = CONFIG_FOLDERS
                .iter()
                .find(|(known, _)| *known == paths::name(folder))?;
            Some((paths::parent(folder), *generator))
        });
    }
    let first = *name.as_bytes().first()?;
    let (_, generator) = CONFIGS
        .iter()
        .find(|(start, _)| start.as_bytes()[0] == first && name.starts_with(start))?;
    (!folder.starts_with(".github")).then_some((folder, *generator))
}

/// The value of `key: value` or `key = "value"`, in YAML, TOML or JavaScript alike.
fn setting<'a>(config: &'a str, key: &str) -> Option<&'a str> {
    config.match_indices(key).find_map(|(at, _)| {
        let value = config[at + key.len()..]
            .trim_start_matches(' ')
            .strip_prefix([':', '='])?;
        let is_whole = !config[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        value
            .split(['"', '\'', ' ', ',', '\n'])
            .find(|part| !part.is_empty())
            .filter(|_| is_whole)
    })
}
