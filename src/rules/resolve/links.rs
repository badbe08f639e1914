//! Where a link inside the repository leads.

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::may_exist;
use super::routes::{Routes, route_of};
use crate::base::memo::Lazy;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::listed;
use crate::docs::{self, BlockKind, Claim, Doc, LinkKind, Standing};
use crate::project::sites::Site;
use crate::project::{FileSet, Project};
use crate::repo::FileKind;
use crate::witness::Reason;
use crate::world::sites::Generator;

const ASSET_FOLDERS: [&str; 3] = ["public", "static", ".vitepress/public"];
const PAGE_ENDINGS: [&str; 9] = [
    "",
    ".md",
    ".mdx",
    "/index.md",
    "/index.mdx",
    "/README.md",
    ".ipynb",
    ".rst",
    ".adoc",
];

#[derive(Serialize, Deserialize)]
pub struct LocalLink {
    pub kind: LinkKind,
    /// Decoded, and empty for a link within the doc.
    pub path: String,
    pub fragment: String,
    /// Does the doc look written for a site, whether or not the site's config is here?
    pub in_page: bool,
    /// It has no title, and syntax that only a site shows: a build puts it into some page.
    pub in_piece: bool,
}

impl LocalLink {
    /// Is it an address on a site, and not the name of a source file?
    pub fn is_route(&self) -> bool {
        matches!(paths::extension(&self.path), "" | "html") || self.path.ends_with('/')
    }
}

pub fn local_links(doc: &Doc) -> Vec<Claim<LocalLink>> {
    // The links in `snippets/a.md` or `usage.source.md` count from the page that it becomes part
    // of, so they are not checked.
    let is_piece = |folder: &str| {
        listed(
            "snippets includes partials fragments",
            folder.trim_start_matches('_'),
        )
    };
    let is_source = listed(
        "src source in tmpl tpl template",
        paths::extension(paths::stem(doc.path)),
    );
    if is_source || paths::parent(doc.path).split('/').any(is_piece) && !docs::is_readme(doc.path) {
        return Vec::new();
    }
    let has_page_header = ["title:", "sidebar", "layout:", "permalink:"]
        .iter()
        .any(|key| doc.front_matter.contains(key));
    let in_page = has_page_header || paths::extension(doc.path) == "mdx";
    let in_piece = !has_page_header
        && !doc
            .blocks
            .iter()
            .any(|block| block.kind == BlockKind::Heading(1))
        && ["\n!!! ", "\n??? ", "\n=== \"", "\n:::"]
            .iter()
            .any(|mark| doc.text.contains(mark));
    let mut links: Vec<_> = doc
        .links
        .iter()
        .filter_map(|link| {
            if link.kind != LinkKind::Address {
                return super::references::claim(doc, link);
            }
            let target = link.target.trim();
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
                kind: link.kind,
                path,
                fragment: decode(fragment),
                in_page,
                in_piece,
            };
            Some(Claim::at(
                doc.span(&link.place),
                doc.framing_of_link(link),
                local,
            ))
        })
        .collect();
    // Reference links share their definition.
    links.order_by_key(|link| (link.span.line, link.span.column));
    links.dedup_by(|a, b| a.span == b.span);
    links
}

pub enum Destination {
    Found(String),
    Missing {
        path: String,
        /// The folder from which it was counted.
        base: String,
        /// The start of the address that stands for that folder, such as `/docs`.
        mount: String,
    },
}

pub struct Resolver<'a> {
    project: &'a Project,
    routes: Routes<'a>,
    /// For a doc, the other paths at which its text is shown: symlinks, and pages that include it.
    hosts: Lazy<FxHashMap<String, Vec<&'a str>>>,
}

impl<'a> Resolver<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            routes: Routes::new(project),
            hosts: Lazy::default(),
        }
    }

    pub fn resolve(&self, doc: &str, link: &LocalLink) -> Result<Destination, Reason> {
        if link.path.is_empty() {
            return Ok(Destination::Found(doc.to_owned()));
        }
        let is_rooted = link.path.starts_with('/');
        let site = self.project.sites().of(doc);
        let (base, mount) = match site {
            Some(site) if is_rooted => (&*site.pages, self.mount(site, link)?),
            _ if is_rooted => ("", ""),
            _ => (paths::parent(doc), ""),
        };
        // From the root, `../../issues` leads to the forge's own pages.
        let path = paths::join(base, &link.path[mount.len()..]).ok_or(Reason::Outside)?;
        if let Some(found) = self.page(&path, site.is_some()) {
            return Ok(Destination::Found(found));
        }
        let others = self.other_bases(doc, site, link);
        let mut elsewhere = others
            .iter()
            .filter_map(|base| paths::join(base, &link.path));
        let may_be = |path: &str| self.page(path, true).is_some() || may_exist(self.project, path);
        let is_generated = || self.project.is_ignored(&format!("{}.md", route_of(&path)));
        Reason::MayExist
            .when(may_be(&path) || is_generated() || elsewhere.any(|path| may_be(&path)))?;
        let is_quoted_in_a_skill =
            is_rooted && link.is_route() && Standing::of(doc) == Standing::Portable;
        let is_dead = match site {
            Some(site) => self.routes.is_dead(site, doc, link, &path),
            // Pages that another repository's site publishes.
            None if link.in_page
                || paths::Role::of(doc) == paths::Role::Docs
                || is_quoted_in_a_skill =>
            {
                !(is_rooted || link.is_route()) || self.project.history().deletion(&path).is_some()
            }
            // A tool such as rustdoc shows the doc among the pages that it makes.
            None if is_api_page(&link.path) => self.project.history().deletion(&path).is_some(),
            None => true,
        };
        Reason::MayExist.unless(is_dead)?;
        Ok(Destination::Missing {
            path,
            base: base.to_owned(),
            mount: mount.to_owned(),
        })
    }

    /// The start of an absolute address under which the site serves its pages.
    fn mount<'l>(&self, site: &Site, link: &'l LocalLink) -> Result<&'l str, Reason> {
        if site.generator != Generator::Docusaurus {
            return Ok("");
        }
        let bases = site.route_bases();
        let base = (bases
            .iter()
            .filter(|base| paths::is_within(&link.path[1..], base)))
        .max_by_key(|base| base.len());
        let names_file = docs::is_markdown(&link.path);
        // With versions, an address leads to a copy of the pages, and `next` to these.
        let has_versions = (["versions.json", "versioned_docs"].iter())
            .filter_map(|name| paths::join(&site.home, name))
            .any(|path| self.project.tree.contains(&path));
        Reason::MayExist.when(!names_file && (has_versions || base.is_none()))?;
        Ok(base
            .filter(|base| !base.is_empty())
            .map_or("", |base| &link.path[..=base.len()]))
    }

    /// Is the doc's text shown as a part of another page? A doc at the root is read on the forge too.
    pub fn is_piece(&self, doc: &str, link: &LocalLink) -> bool {
        let sites = self.project.sites();
        let is_inlined = link.in_piece && sites.of(doc).is_none() && sites.iter().next().is_some();
        let is_included = |host: &&str| self.project.doc(host).is_some();
        !docs::is_at_root(doc) && (is_inlined || self.hosts(doc).iter().any(is_included))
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
        // Sites serve a README as its folder's index.
        let index = (route.strip_suffix("index"))
            .filter(|folder| folder.is_empty() || folder.ends_with('/'));
        let pages = PAGE_ENDINGS.iter().map(|ending| format!("{route}{ending}"));
        pages
            .chain(index.map(|folder| format!("{folder}README.md")))
            .filter(|_| is_on_site)
            .find(|page| tree.file(page).is_some())
            .or_else(|| tree.is_folder(path).then(|| path.to_owned()))
    }

    /// The other folders from which some reader would count the link.
    fn other_bases(&self, doc: &str, site: Option<&Site>, link: &LocalLink) -> Vec<String> {
        let is_shown_there =
            |host: &&&str| !docs::is_at_root(doc) || self.project.doc(host).is_none();
        let hosts = self.hosts(doc).iter().filter(is_shown_there);
        let mut bases: Vec<_> = hosts.map(|host| paths::parent(host).to_owned()).collect();
        if self.is_piece(doc, link) {
            bases.extend(self.project.sites().iter().map(|site| site.pages.clone()));
        }
        if docs::is_agent_file(doc) || doc.starts_with(".github/") || link.path.starts_with('/') {
            bases.extend(paths::ancestors(doc).map(str::to_owned));
        }
        if site.is_none() && link.in_page {
            // An unknown site may serve an index page without a slash, and its assets from a folder.
            if paths::stem(doc) == "index" {
                bases.push(paths::parent(paths::parent(doc)).to_owned());
            }
            let homes = paths::ancestors(doc).filter(|_| link.path.starts_with('/'));
            bases.extend(homes.flat_map(|home| {
                ASSET_FOLDERS
                    .iter()
                    .filter_map(move |it| paths::join(home, it))
            }));
        }
        if let Some(site) = site {
            let is_modelled = site.generator.is_modelled();
            // `guide/setup.md` is served as `guide/setup/`, so its links may count from there. A
            // link to a `.md` file does not: the generator resolves it first.
            let names_source =
                is_modelled && docs::is_markdown(&link.path) && !link.path.starts_with('/');
            if !names_source {
                bases.push(route_of(doc).to_owned());
            }
            if !is_modelled || site.generator == Generator::Docusaurus {
                bases.extend(paths::ancestors(doc).map(str::to_owned));
            }
            for folder in [&site.home, &site.pages]
                .into_iter()
                .filter(|_| !names_source)
            {
                let assets = ASSET_FOLDERS.iter();
                bases.extend(assets.filter_map(|assets| paths::join(folder, assets)));
            }
        }
        bases
    }

    fn hosts(&self, doc: &str) -> &[&'a str] {
        let hosts = self.hosts.get(|| {
            let tree = &self.project.tree;
            let mut hosts = FxHashMap::<_, Vec<_>>::default();
            let mut add = |doc: Option<String>, host: &'a str| {
                hosts.entry(doc.unwrap_or_default()).or_default().push(host)
            };
            for link in self.project.files_of(FileSet::LinkedDocs) {
                add(tree.real_path(&link.path), &link.path);
            }
            for page in self
                .project
                .docs()
                .iter()
                .filter(|page| self.project.sites().of(&page.path).is_some())
            {
                for written in page.included() {
                    let relative = written.trim_start_matches("@site").trim_start_matches('@');
                    let mut places =
                        paths::ancestors(&page.path).filter_map(|base| paths::join(base, relative));
                    add(
                        places.find(|path| tree.contains(path) && *path != page.path),
                        &page.path,
                    );
                }
            }
            hosts
        });
        hosts.get(doc).map_or(&[], Vec::as_slice)
    }
}

/// `struct.Plan.html` and `Plan.Step.html` are named after a declaration.
fn is_api_page(path: &str) -> bool {
    paths::extension(path) == "html" && paths::stem(path).contains('.')
}
