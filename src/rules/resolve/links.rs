//! Where a link inside the repository leads.

use std::cell::OnceCell;

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::may_exist;
use super::sites::{Generator, Site, Sites};
use crate::base::paths;
use crate::base::text::listed;
use crate::docs::{self, Claim, Doc, Framing};
use crate::project::Project;
use crate::repo::FileKind;
use crate::witness::Reason;

const PAGE_ENDINGS: [&str; 7] = [
    "",
    ".md",
    ".mdx",
    "/index.md",
    "/index.mdx",
    "/README.md",
    ".ipynb",
];

#[derive(Serialize, Deserialize)]
pub struct LocalLink {
    /// Decoded, and empty for a link within the doc.
    pub path: String,
    pub fragment: String,
    /// Does the doc look written for a site, whether or not the site's config is here?
    pub in_page: bool,
}

pub fn local_links(doc: &Doc) -> Vec<Claim<LocalLink>> {
    // A piece that other pages include, or the source of a page, has their links and not its own.
    let is_piece = |folder: &str| {
        listed(
            "snippets includes partials fragments",
            folder.trim_start_matches('_'),
        )
    };
    let is_source = listed(
        "src in tmpl tpl template",
        paths::extension(paths::stem(doc.path)),
    );
    if is_source || paths::parent(doc.path).split('/').any(is_piece) && !docs::is_readme(doc.path) {
        return Vec::new();
    }
    let has_page_header = ["title:", "sidebar", "layout:", "permalink:"]
        .iter()
        .any(|key| doc.front_matter.contains(key));
    let in_page = has_page_header || paths::extension(doc.path) == "mdx";
    let mut links: Vec<_> = doc
        .links
        .iter()
        .filter_map(|link| {
            let target = link.target.trim();
            if doc
                .block_at(link.place.start)
                .is_some_and(|block| block.plain.starts_with("TODO"))
            {
                return None;
            }
            let is_elsewhere = target
                .split(['/', '#'])
                .next()
                .is_some_and(|start| start.contains([':', '@']))
                || target.starts_with("//");
            if is_elsewhere
                || target.contains(['{', '<', '$', '*', '|', '\\', '"', '`'])
                || target.starts_with(['~', '%', '[', '(', '!', '\''])
            {
                return None;
            }
            let (address, fragment) = target.split_once('#').unwrap_or((target, ""));
            let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
            let path = decode(address.split('?').next().unwrap_or_default());
            let local = LocalLink {
                path,
                fragment: decode(fragment),
                in_page,
            };
            Some(Claim::at(
                doc.span(&link.place),
                Framing::unconditional(),
                local,
            ))
        })
        .collect();
    // Reference links share their definition.
    links.sort_by_key(|link| (link.span.line, link.span.column));
    links.dedup_by(|a, b| a.span == b.span);
    links
}

pub enum Destination {
    Found(String),
    /// The path that it names, and the folder from which it was counted.
    Missing {
        path: String,
        base: String,
    },
}

pub struct Resolver<'a> {
    project: &'a Project,
    pub sites: &'a Sites,
    /// For a doc's real path, the folders of the symlinks to it.
    aliases: OnceCell<FxHashMap<String, Vec<&'a str>>>,
    /// The last part of every route that some file could have.
    route_ends: OnceCell<FxHashSet<String>>,
}

impl<'a> Resolver<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            sites: project.part(Sites::find),
            aliases: OnceCell::new(),
            route_ends: OnceCell::new(),
        }
    }

    pub fn resolve(&self, doc: &str, link: &LocalLink) -> Result<Destination, Reason> {
        if link.path.is_empty() {
            return Ok(Destination::Found(doc.to_owned()));
        }
        let is_rooted = link.path.starts_with('/');
        let site = self.sites.of(doc);
        let base = match site {
            Some(site) if is_rooted => &site.pages,
            _ if is_rooted => "",
            _ => paths::parent(doc),
        };
        // From the root, `../../issues` leads to the forge's own pages.
        let path = paths::join(base, &link.path).ok_or(Reason::AnothersName)?;
        if let Some(found) = self.page(&path, site.is_some()) {
            return Ok(Destination::Found(found));
        }
        let others = self.other_bases(doc, site, is_rooted);
        let mut elsewhere = others
            .iter()
            .filter_map(|base| paths::join(base, &link.path));
        let may_be = |path: &str| self.page(path, true).is_some() || may_exist(self.project, path);
        let is_generated = || self.project.is_ignored(&format!("{}.md", route_of(&path)));
        Reason::MayExist
            .when(may_be(&path) || is_generated() || elsewhere.any(|path| may_be(&path)))?;
        let is_route = matches!(paths::extension(&path), "" | "html") || link.path.ends_with('/');
        let is_decidable = match site {
            Some(site) => self.is_decidable_on(site, doc, link, &path, is_route),
            // Pages that another repository's site publishes.
            None if link.in_page || paths::Role::of(doc) == paths::Role::Docs => {
                !(is_rooted || is_route) || self.project.history().deletion(&path).is_some()
            }
            None => true,
        };
        Reason::MayExist.unless(is_decidable)?;
        Ok(Destination::Missing {
            path,
            base: base.to_owned(),
        })
    }

    /// The file or folder at a path. On a site, also the page that has it as its route.
    fn page(&self, path: &str, is_on_site: bool) -> Option<String> {
        let tree = &self.project.tree;
        if let Some(file) = tree.file(path) {
            return if file.kind == FileKind::Symlink {
                tree.real_path(path).filter(|real| tree.contains(real))
            } else {
                Some(path.to_owned())
            };
        }
        let route = route_of(path);
        let mut pages = PAGE_ENDINGS
            .iter()
            .filter(|_| is_on_site)
            .map(|ending| format!("{route}{ending}"));
        pages
            .find(|page| tree.file(page).is_some())
            .or_else(|| tree.is_folder(path).then(|| path.to_owned()))
    }

    /// The other folders from which some reader would count the link.
    fn other_bases(&self, doc: &str, site: Option<&Site>, is_rooted: bool) -> Vec<String> {
        let mut bases: Vec<String> = self
            .aliases()
            .get(doc)
            .into_iter()
            .flatten()
            .map(|folder| folder.to_string())
            .collect();
        if docs::is_agent_file(doc) || doc.starts_with(".github/") || is_rooted {
            bases.extend(paths::ancestors(doc).map(str::to_owned));
        }
        if let Some(site) = site {
            // With folder-style addresses, a page is one level deeper than its file.
            bases.push(route_of(doc).to_owned());
            bases.extend(
                paths::ancestors(doc)
                    .filter(|_| matches!(site.generator, Generator::Other | Generator::Docusaurus))
                    .map(str::to_owned),
            );
            for folder in [&site.home, &site.pages] {
                bases.extend(
                    ["public", "static", ".vitepress/public"]
                        .iter()
                        .filter_map(|assets| paths::join(folder, assets)),
                );
            }
        }
        bases
    }

    fn is_decidable_on(
        &self,
        site: &Site,
        doc: &str,
        link: &LocalLink,
        path: &str,
        is_route: bool,
    ) -> bool {
        let in_site = paths::relative(&site.pages, path);
        let has_namesake = || self.route_ends().contains(&route_end(path));
        // A page that the navigation lists, and no file provides, is made by the build.
        if !in_site.is_empty()
            && site.generator == Generator::MkDocs
            && site.config.contains(&in_site)
            && !site.has_plain_routes()
        {
            return false;
        }
        let is_translation = || {
            paths::relative(&site.pages, doc)
                .split(['/', '.'])
                .any(|part| {
                    part.split(['-', '_'])
                        .next()
                        .is_some_and(|code| code.len() == 2)
                        && part != "md"
                })
        };
        if !is_route && !link.path.starts_with('/') {
            let is_plain = site.generator != Generator::Other && !is_translation();
            return self.project.history().deletion(path).is_some()
                || if has_namesake() {
                    is_plain
                } else {
                    site.has_plain_routes()
                        || site.generator == Generator::Other && docs::is_markdown(path)
                };
        }
        let is_pages = match site.generator {
            // Other addresses belong to its blog, its plug-ins and its generated indexes.
            Generator::Docusaurus => {
                (!link.path.starts_with('/') || link.path.starts_with("/docs/"))
                    && !link.path.contains("category/")
            }
            // It leaves an absolute link alone, and the host may serve it.
            Generator::MkDocs | Generator::MdBook => !link.path.starts_with('/'),
            _ => true,
        };
        is_pages && site.has_plain_routes() && !has_namesake()
    }

    fn aliases(&self) -> &FxHashMap<String, Vec<&'a str>> {
        self.aliases.get_or_init(|| {
            let tree = &self.project.tree;
            let mut aliases = FxHashMap::<_, Vec<_>>::default();
            for link in tree
                .files()
                .iter()
                .filter(|file| file.kind == FileKind::Symlink && docs::is_doc(&file.path))
            {
                aliases
                    .entry(tree.real_path(&link.path).unwrap_or_default())
                    .or_default()
                    .push(paths::parent(&link.path));
            }
            aliases
        })
    }

    fn route_ends(&self) -> &FxHashSet<String> {
        self.route_ends.get_or_init(|| {
            let files = self.project.tree.files().iter();
            let published = files.filter(|file| {
                self.sites.of(&file.path).is_some()
                    || ["/static/", "/public/", "/pages/"]
                        .iter()
                        .any(|folder| file.path.contains(folder))
            });
            let named = published
                .flat_map(|file| [route_end(&file.path), route_end(paths::parent(&file.path))]);
            let declared = self
                .project
                .docs()
                .iter()
                .flat_map(|doc| doc.anchors().routes)
                .map(|route| route_end(&route));
            named.chain(declared).collect()
        })
    }
}

fn route_of(path: &str) -> &str {
    let mut stems = [".html", ".mdx", ".md"]
        .into_iter()
        .filter_map(|ending| path.strip_suffix(ending));
    stems.next().unwrap_or(path)
}

/// Generators drop a number that only orders the pages.
fn route_end(path: &str) -> String {
    let name = paths::stem(path.trim_end_matches('/'));
    name.trim_start_matches(|c: char| c.is_ascii_digit() || "-_. ".contains(c))
        .to_lowercase()
}
