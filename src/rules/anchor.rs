use rustc_hash::FxHashMap;

use super::places::links::{Destination, LocalLink, Resolver, local_links};
use super::{Evidence, Finding, Rule, Witness, rule};
use crate::base::text;
use crate::docs::{self, Anchors, Doc, Slugs};
use crate::history::Edit;
use crate::project::{DocFile, Project};
use crate::repo::File;

rule! {
    /// A link points at a heading that its page does not have.
    ///
    /// A page's headings and declared ids are a closed list. Headings get GitHub's ids, and on a
    /// MkDocs or VitePress site that site's ids count too. On other sites only letters and digits
    /// are compared. Where a commit reworded the heading, the new id is suggested.
    ///
    /// ```markdown
    /// See [repairs](#repair).
    ///
    /// ## Repairs
    /// ```
    ///
    /// Left alone: `#top`, line numbers, fragments of files that are not Markdown, and pages into
    /// which a site includes other text.
    Anchor = "anchor"
}

/// How many of a page's latest edits are searched for the heading.
const EDITS_SEARCHED: usize = 6;

impl Rule for Anchor {
    type Claim = LocalLink;

    fn claims(doc: &Doc) -> Vec<LocalLink> {
        let own = Page::new(doc.anchors(), Slugs::GitHub);
        let mut links = local_links(doc);
        // The all-contributors table gives each of its emoji a link that leads nowhere.
        let mark = |end: &str| {
            doc.text
                .find(&format!("ALL-CONTRIBUTORS-LIST:{end}"))
                .map(|at| doc.line(at))
        };
        if let (Some(first), Some(last)) = (mark("START"), mark("END")) {
            links.retain(|link| !(first..last).contains(&link.span.line));
        }
        links.retain(|link| {
            !(is_built_in(&link.fragment) || link.path.is_empty() && own.has(&link.fragment))
        });
        links
    }

    fn check(project: &Project, claims: &[(&DocFile, LocalLink)]) -> Vec<Finding> {
        let resolver = Resolver::new(project);
        let mut pages = FxHashMap::default();
        let mut findings = Vec::new();
        for (doc, link) in claims {
            let Destination::Found(path) = resolver.resolve(&doc.path, link) else {
                continue;
            };
            let Some(file) = project
                .tree
                .file(&path)
                .filter(|file| docs::is_markdown(&file.path))
            else {
                continue;
            };
            let page = pages.entry(&file.path).or_insert_with(|| {
                let anchors = project
                    .doc(&path)
                    .map(DocFile::anchors)
                    .or_else(|| anchors_of(project, file))?;
                let site = resolver.sites.of(&path).map(|site| site.slugs());
                let rule = site.or(link.in_page.then_some(Slugs::Loose));
                (rule.is_none() || !anchors.is_open)
                    .then(|| Page::new(anchors, rule.unwrap_or(Slugs::GitHub)))
            });
            if let Some(page) = page.as_ref().filter(|page| !page.has(&link.fragment)) {
                findings.push(finding(project, &doc.path, link, &path, page));
            }
        }
        findings
    }
}

struct Page {
    anchors: Anchors,
    rule: Slugs,
    /// The line of each id: the site's, GitHub's and the declared ones.
    lines: FxHashMap<String, u32>,
}

impl Page {
    fn new(anchors: Anchors, rule: Slugs) -> Self {
        let mut lines: FxHashMap<_, _> = anchors.slugs(rule).into_iter().collect();
        if rule != Slugs::GitHub {
            lines.extend(anchors.slugs(Slugs::GitHub));
        }
        lines.extend(anchors.ids.iter().map(|id| (id.to_lowercase(), 1)));
        Self {
            anchors,
            rule,
            lines,
        }
    }

    fn has(&self, fragment: &str) -> bool {
        self.line_of(fragment).is_some()
    }

    fn line_of(&self, fragment: &str) -> Option<u32> {
        // GitHub finds a heading whatever the fragment's letter case. Emoji may carry a selector.
        let id = fragment.trim_start_matches("user-content-").to_lowercase();
        let loose = || {
            self.lines
                .get(&Slugs::Loose.slug(&id))
                .filter(|_| self.rule == Slugs::Loose)
        };
        let unselected = || {
            self.lines
                .iter()
                .filter(|(other, _)| {
                    other.contains('\u{fe0f}') && other.replace('\u{fe0f}', "") == id
                })
                .map(|(_, line)| line)
                .min()
        };
        self.lines
            .get(&id)
            .or_else(loose)
            .or_else(unselected)
            .copied()
    }

    fn ids(&self) -> Vec<(String, u32)> {
        self.anchors.slugs(if self.rule == Slugs::Loose {
            Slugs::GitHub
        } else {
            self.rule
        })
    }
}

fn finding(project: &Project, doc: &str, link: &LocalLink, path: &str, page: &Page) -> Finding {
    let ids = page.ids();
    let loose = Slugs::Loose.slug(&link.fragment);
    let mut respelt = ids.iter().filter(|(id, _)| Slugs::Loose.slug(id) == loose);
    let near = respelt
        .next()
        .filter(|_| respelt.all(|(_, line)| Some(*line) == page.line_of(&link.fragment)))
        .or_else(|| {
            let alike = ids
                .iter()
                .map(|(id, _)| id.as_str())
                .filter(|id| text::same_digits(id, &link.fragment));
            let near = text::near_miss(&link.fragment, alike)?;
            ids.iter().find(|(id, _)| id == near)
        });
    let (witness, meant, label, commit) =
        match (near, rewording(project, path, page, &link.fragment)) {
            (_, Some((edit, Some(new)))) => (
                Witness::History,
                Some(new.clone()),
                format!("renamed to `#{}` {}", new.0, edit.when()),
                edit.commit,
            ),
            (Some(near), _) => (
                Witness::NearMiss,
                Some(near.clone()),
                format!("there is `#{}`", near.0),
                None,
            ),
            (_, Some((edit, None))) => (
                Witness::History,
                None,
                format!("removed {}", edit.when()),
                edit.commit,
            ),
            (None, None) => (
                Witness::ClosedList,
                None,
                "no heading has this id".into(),
                None,
            ),
        };
    let evidence = meant.as_ref().map_or(Evidence::path(path), |(_, line)| {
        Evidence::line(path, *line)
    });
    let address = link.span.text.split('#').next().unwrap_or_default();
    let message = format!(
        "{} has no heading `#{}`",
        if path == doc {
            "this page".into()
        } else {
            format!("`{path}`")
        },
        link.fragment
    );
    let finding = Finding::new(doc, &link.span, message, witness, evidence.commit(commit));
    finding
        .label(label)
        .suggest(meant.map(|(id, _)| format!("{address}#{id}")))
}

/// The edit that took the heading away, and the id and line of the one heading put in its place.
fn rewording(
    project: &Project,
    path: &str,
    page: &Page,
    fragment: &str,
) -> Option<(Edit, Option<(String, u32)>)> {
    let version = |id| {
        Some(Page::new(
            anchors_of(project, &project.tree.version(path, id))?,
            page.rule,
        ))
    };
    project
        .history()
        .edits_of(path)
        .take(EDITS_SEARCHED)
        .find_map(|edit| {
            let old = version(edit.old)?;
            let line = old.line_of(fragment)?;
            let successor = || {
                let hunk = project
                    .history()
                    .hunks(&edit)
                    .into_iter()
                    .find(|hunk| hunk.old.contains(&line))?;
                let within = |page: &Page, lines: &std::ops::Range<u32>| {
                    page.ids()
                        .into_iter()
                        .filter(|(_, line)| lines.contains(line))
                        .collect::<Vec<_>>()
                };
                let (gone, came) = (
                    within(&old, &hunk.old),
                    within(&version(edit.new?)?, &hunk.new),
                );
                let ([_], [(id, _)]) = (&gone[..], &came[..]) else {
                    return None;
                };
                Some((id.clone(), page.line_of(id)?))
            };
            let successor = successor();
            Some((edit, successor))
        })
}

fn anchors_of(project: &Project, file: &File) -> Option<Anchors> {
    project
        .per_file("anchors", &[file], |path, text| {
            Ok(Doc::parse(path, text)?.anchors())
        })
        .pop()?
        .ok()
}

/// A fragment that the browser or the forge provides.
fn is_built_in(fragment: &str) -> bool {
    let is_line = fragment
        .strip_prefix('L')
        .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    is_line
        || text::listed(
            "top readme start-of-content repo-content-pjax-container",
            &fragment.to_lowercase(),
        )
        || fragment.is_empty()
        || fragment.starts_with([':', '/', '!'])
        || ["fn-", "fn:", "fnref", "user-content-fn", "gh-"]
            .iter()
            .any(|start| fragment.starts_with(start))
}
