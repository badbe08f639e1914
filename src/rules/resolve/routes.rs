//! Whether a site could serve an address for which it has no file.

use rustc_hash::FxHashSet;

use super::links::LocalLink;
use crate::base::memo::Lazy;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::docs;
use crate::project::Project;
use crate::project::sites::{Site, settings};
use crate::world::sites::Generator;

/// The keys with which a page, or a sidebar, chooses an address.
const ROUTE_KEYS: [&str; 4] = ["slug", "id", "permalink", "url"];

pub struct Routes<'a> {
    project: &'a Project,
    /// The last part of every route that some file could have.
    ends: Lazy<FxHashSet<String>>,
}

impl<'a> Routes<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            ends: Lazy::default(),
        }
    }

    /// Is a link to a path that has no file surely dead on this site?
    pub fn is_dead(&self, site: &Site, doc: &str, link: &LocalLink, path: &str) -> bool {
        let was_deleted = self.project.history().deletion(path).is_some();
        self.needs_a_file(site, doc, link, path, was_deleted)
            && !self.is_built(site, path)
            && (was_deleted || !self.is_scripted(site, path))
    }

    /// Could no other file, and no other part of the site, have this address?
    fn needs_a_file(
        &self,
        site: &Site,
        doc: &str,
        link: &LocalLink,
        path: &str,
        was_deleted: bool,
    ) -> bool {
        let is_rooted = link.path.starts_with('/');
        let has_namesake = || self.ends().contains(&route_end(path));
        if !link.is_route() && !is_rooted {
            let is_plain = site.generator.is_modelled()
                && !site.has_unknown_plugin()
                && !is_translation(site, doc);
            return was_deleted
                || if has_namesake() {
                    is_plain
                } else {
                    site.has_plain_routes()
                        || !site.generator.is_modelled() && docs::is_markdown(path)
                };
        }
        let is_pages = match site.generator {
            // Other addresses belong to its blog and its plug-ins.
            Generator::Docusaurus => {
                !is_rooted || link.path.starts_with("/docs/") && site.route_bases() == ["docs"]
            }
            // It leaves an absolute link alone, and the host may serve it.
            Generator::MkDocs | Generator::MdBook => !is_rooted,
            _ => true,
        };
        // Beside the site, the host may serve something else, such as an API's reference.
        let is_beside = !paths::is_within(path, &site.pages) && path.ends_with(".html");
        is_pages && !is_beside && site.has_plain_routes() && !has_namesake()
    }

    /// Does the generator make a page there?
    fn is_built(&self, site: &Site, path: &str) -> bool {
        let in_site = paths::relative(&site.pages, path);
        let is_dynamic = |folder| {
            (self.project.tree.children(folder)).any(|child| paths::name(child).contains('['))
        };
        listed(site.generator.own_pages(), &in_site)
            || match site.generator {
                // A page that the navigation lists, and no file provides, is a plugin's.
                Generator::MkDocs => {
                    !in_site.is_empty()
                        && site.config.contains(&in_site)
                        && !site.has_plain_routes()
                }
                Generator::Docusaurus => {
                    in_site.split('/').any(|part| listed("category tags", part))
                }
                Generator::VitePress => paths::ancestors(path)
                    .filter(|it| paths::is_within(it, &site.pages))
                    .any(is_dynamic),
                _ => false,
            }
    }

    /// A page that a script or a workflow names may be written or copied there before the build.
    fn is_scripted(&self, site: &Site, path: &str) -> bool {
        let page = format!("{}.md", paths::name(route_of(path)));
        let is_page = matches!(paths::extension(path), "" | "md" | "html")
            && !listed("index.md README.md", &page);
        let in_repository = format!("{}.md", route_of(path));
        let in_site = paths::relative(&site.home, &in_repository);
        let is_config = |text: &str| text.contains("site_name") || text.contains("defineConfig");
        is_page
            && self
                .project
                .code()
                .mentioning(page.as_str())
                .iter()
                .any(|file| {
                    let text = (file.role != Role::Test).then(|| self.project.text(&file.path));
                    let text = text.flatten().and_then(Result::ok).unwrap_or_default();
                    // A comment or a message that points the reader to the page does not make it.
                    let names_it = |line: &str| {
                        line.contains(&in_site) || line.contains(&page) && line.contains("cp ")
                    };
                    let is_reference = |line: &str| {
                        line.contains("://") || line.trim_start().starts_with(['#', '/', '*'])
                    };
                    !is_config(&text)
                        && text
                            .lines()
                            .any(|line| names_it(line) && !is_reference(line))
                })
    }

    fn ends(&self) -> &FxHashSet<String> {
        self.ends.get(|| {
            let (files, sites) = (self.project.tree.files(), self.project.sites());
            let is_served = |path: &str| {
                sites.of(path).is_some()
                    || ["/static/", "/public/", "/pages/"]
                        .iter()
                        .any(|folder| path.contains(folder))
            };
            let served = files.iter().filter(|file| is_served(&file.path));
            let named = served
                .flat_map(|file| [route_end(&file.path), route_end(paths::parent(&file.path))]);
            let may_declare = |path: &str| {
                let is_listing = ["_category_.", "sidebars"]
                    .iter()
                    .any(|start| paths::name(path).starts_with(start));
                is_listing || docs::is_markdown(path) && sites.of(path).is_some()
            };
            let declaring: Vec<_> = files
                .iter()
                .filter(|file| may_declare(&file.path))
                .collect();
            let declared = self.project.per_file("routes", &declaring, |path, text| {
                Ok(declared_ends(path, text))
            });
            named
                .chain(declared.into_iter().flatten().flatten())
                .collect()
        })
    }
}

fn declared_ends(path: &str, text: &str) -> Vec<String> {
    // A sidebar's `id` refers to a page, and does not make one.
    let (head, keys) = match text
        .strip_prefix("---")
        .and_then(|rest| rest.split("\n---").next())
    {
        _ if !docs::is_markdown(path) => (text, &ROUTE_KEYS[..1]),
        head => (head.unwrap_or_default(), &ROUTE_KEYS[..]),
    };
    keys.iter()
        .flat_map(|key| settings(head, key))
        .map(route_end)
        .collect()
}

/// A translation falls back on the pages of the main language.
fn is_translation(site: &Site, doc: &str) -> bool {
    let is_language = |part: &str| {
        part != "md"
            && part
                .split(['-', '_'])
                .next()
                .is_some_and(|code| code.len() == 2)
    };
    paths::relative(&site.pages, doc)
        .split(['/', '.'])
        .any(is_language)
}

pub fn route_of(path: &str) -> &str {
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
