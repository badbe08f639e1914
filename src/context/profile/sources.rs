//! Which docs the project context is drawn from, in order of priority.

use globset::GlobBuilder;
use rustc_hash::FxHashSet;

use super::config::{self, Config};
use super::digest::Digest;
use crate::base::order::Order;
use crate::base::{log, paths, text};
use crate::docs;
use crate::project::Project;
use crate::repo::{File, FileKind, Snapshot, Unreadable};

const USUAL: [&str; 4] = ["CLAUDE.md", "README.md", "docs/README.md", "docs/**/*.md"];
/// A glob that matches more pages than this is a manual.
const FEW_PAGES: usize = 10;
const OVERVIEWS: &str = "readme index overview introduction intro about features architecture vision personas glossary terminology";
/// In the order in which a README is preferred.
const README_EXTENSIONS: [&str; 10] = [
    "md", "markdown", "mdx", "mkd", "mdown", "rst", "adoc", "asciidoc", "txt", "",
];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Agent,
    Readme,
    Docs,
    /// A page of a manual on one topic. It only fills what the others leave open.
    Topic,
}

pub struct Source {
    pub path: String,
    /// How `sources_analyzed` names it: a manual's pages go by their glob, since they come and go.
    pub label: String,
    pub rank: Rank,
    pub digest: Digest,
}

pub fn load(project: &Project, config: &Config, warnings: &mut Vec<String>) -> Vec<Source> {
    let patterns = config
        .sources
        .clone()
        .unwrap_or_else(|| USUAL.map(String::from).into());
    let mut chosen = Vec::new();
    for pattern in &patterns {
        let mut files = matching(&project.tree, pattern).unwrap_or_else(|why| {
            warnings.push(format!(
                "{}: the pattern `{pattern}` is skipped: {why}",
                config::FILE
            ));
            Vec::new()
        });
        // Changelogs, blogs and plans do not say what the product is, unless the user names them.
        files.retain(|file| {
            !project.settings.exclude.matches(&file.path)
                && (config.sources.is_some() || docs::is_checked_by_default(file))
        });
        files.order_by_key(|file| (file.path.matches('/').count(), !is_overview(&file.path)));
        let is_manual = files.len() > FEW_PAGES;
        chosen.extend(files.into_iter().map(|file| match rank(&file.path) {
            Rank::Docs if is_manual && !is_overview(&file.path) => {
                (Rank::Topic, pattern.clone(), file)
            }
            rank => (rank, file.path.clone(), file),
        }));
    }
    // The user's list of sources is the whole of what may be read.
    if config.sources.is_none() {
        let imported = imports(project, project.tree.real_file(USUAL[0]));
        chosen.extend(imported.into_iter().map(|file| {
            let rank = if rank(&file.path) == Rank::Readme {
                Rank::Readme
            } else {
                Rank::Agent
            };
            (rank, file.path.clone(), file)
        }));
    }
    chosen.order_by_key(|(rank, ..)| *rank);
    let mut seen = FxHashSet::default();
    chosen.retain_mut(|(_, _, file)| {
        *file = project.tree.real_file(&file.path).unwrap_or(file);
        seen.insert(&file.path)
    });

    let files: Vec<_> = chosen.iter().map(|(.., file)| *file).collect();
    let mut sources = Vec::new();
    for ((rank, label, file), digest) in chosen.into_iter().zip(digests(project, config, &files)) {
        let path = file.path.clone();
        match digest {
            Err(why) => warnings.push(format!("{path} is skipped: {why}")),
            Ok(None) => log::detail(&format!("{path} holds only boilerplate")),
            Ok(Some(digest)) => {
                if digest.is_cut {
                    log::detail(&format!(
                        "{path} is cut to {} characters, introduction and features first",
                        config.max_length
                    ));
                }
                sources.push(Source {
                    path,
                    label,
                    rank,
                    digest,
                });
            }
        }
    }
    sources
}

/// The docs that a file for agents takes in with `@AGENTS.md`, and those that they take in.
fn imports<'p>(project: &'p Project, start: Option<&'p File>) -> Vec<&'p File> {
    const MOST: usize = 16;
    let read = |path: &str, text: &str| {
        let doc = docs::Doc::parse(path, text)?;
        let words = doc
            .prose
            .iter()
            .flat_map(|run| doc.slice(run).split_whitespace());
        let targets = words.filter_map(|word| word.strip_prefix('@'));
        let targets = targets.map(|it| it.trim_end_matches(['.', ',', ')', ';', ':']));
        let inside = targets.filter(|it| !it.starts_with(['/', '~']));
        Ok(inside
            .filter_map(|it| paths::join(paths::parent(path), it))
            .take(MOST)
            .collect::<Vec<_>>())
    };
    let (mut files, mut next) = (Vec::from_iter(start), 0);
    while let Some(&file) = files.get(next) {
        for path in project
            .per_file("doc imports", &[file], read)
            .into_iter()
            .flatten()
            .flatten()
        {
            let is_new =
                |found: &&File| files.len() <= MOST && files.iter().all(|it| it.path != found.path);
            let is_wanted = |found: &&File| {
                docs::is_markdown(&found.path)
                    && !is_generated(&found.path)
                    && !project.settings.exclude.matches(&found.path)
            };
            let found = project
                .tree
                .real_file(&path)
                .filter(is_new)
                .filter(is_wanted);
            files.extend(found);
        }
        next += 1;
    }
    files.into_iter().skip(1).collect()
}

fn is_generated(path: &str) -> bool {
    path.starts_with(".claude/_extracted-")
        || path.starts_with(".claude/feature-state/")
        || path.contains("project-context.")
}

pub fn digests(
    project: &Project,
    config: &Config,
    files: &[&File],
) -> Vec<Result<Option<Digest>, String>> {
    let extract = |path: &str, text: &str| Digest::of(path, text, config.max_length);
    if config.uses_cache {
        return project.per_file(
            &format!("doc digest of {} characters", config.max_length),
            files,
            extract,
        );
    }
    log::tally("doc digest without the cache", 0, files.len());
    files
        .iter()
        .map(|file| {
            extract(
                &file.path,
                &project
                    .tree
                    .text(file)
                    .map_err(|why: Unreadable| why.to_string())?,
            )
        })
        .collect()
}

/// The repository's front page, however it is spelled and wherever a forge looks for it.
pub fn front_page(tree: &Snapshot) -> Option<&File> {
    readme_in(tree, "").or_else(|| readme_in(tree, ".github"))
}

pub fn readme_in<'t>(tree: &'t Snapshot, folder: &str) -> Option<&'t File> {
    let readmes = tree.children(folder).filter_map(|path| {
        let name = paths::name(path).to_lowercase();
        let format = README_EXTENSIONS
            .iter()
            .position(|known| *known == paths::extension(&name))?;
        let language = paths::stem(&name).strip_prefix("readme")?;
        // A translation is better than nothing, and English is the best of those.
        let preference = if language.is_empty() {
            0
        } else {
            2 - usize::from(language.get(1..) == Some("en"))
        };
        Some(((preference, format), tree.file(path)?))
    });
    readmes
        .min_by_key(|(order, _)| *order)
        .map(|(_, file)| file)
}

fn matching<'t>(tree: &'t Snapshot, pattern: &str) -> Result<Vec<&'t File>, String> {
    let pattern = pattern.trim_start_matches("./");
    if pattern.starts_with('/') || pattern.split('/').any(|part| part == "..") {
        return Err("it leads out of the repository".into());
    }
    let literal = pattern
        .find(['*', '?', '[', '{'])
        .map(|wildcard| &pattern[..wildcard]);
    let files = match (literal, tree.file(pattern)) {
        (None, Some(file)) => vec![file],
        (None, None) if pattern == "README.md" => front_page(tree).into_iter().collect(),
        (None, None) if paths::name(pattern) == "README.md" => {
            readme_in(tree, paths::parent(pattern))
                .into_iter()
                .collect()
        }
        (None, None) => tree
            .under(pattern.trim_end_matches('/'))
            .iter()
            .filter(|file| docs::is_doc(&file.path))
            .collect(),
        (Some(literal), _) => {
            let glob = GlobBuilder::new(pattern)
                .literal_separator(true)
                .build()
                .map_err(|error| error.kind().to_string())?;
            let candidates = tree.under(paths::parent(literal)).iter();
            // The usual glob is not worth compiling on every commit.
            if pattern == USUAL[3] {
                candidates
                    .filter(|file| {
                        text::listed("md mdx", &paths::extension(&file.path).to_lowercase())
                    })
                    .collect()
            } else {
                let matcher = glob.compile_matcher();
                candidates
                    .filter(|file| matcher.is_match(&file.path))
                    .collect()
            }
        }
    };
    Ok(files
        .into_iter()
        .filter(|file| file.kind != FileKind::Submodule && !is_generated(&file.path))
        .collect())
}

fn rank(path: &str) -> Rank {
    let is_on_top = matches!(paths::parent(path), "" | ".github" | ".claude");
    match paths::name(path).to_lowercase() {
        name if is_on_top && name.starts_with("readme") => Rank::Readme,
        name if is_on_top && docs::is_agent_file(&name) => Rank::Agent,
        _ => Rank::Docs,
    }
}

/// A page about the whole product, at the top of its docs.
pub fn is_overview(path: &str) -> bool {
    // Site generators keep their pages in `docs/docs/` or `docs/src/content/docs/`.
    let mut inner = paths::parent(path).split('/').skip(1);
    inner.all(|folder| text::listed("docs src content pages", folder))
        && text::listed(OVERVIEWS, &paths::stem(path).to_lowercase())
}
