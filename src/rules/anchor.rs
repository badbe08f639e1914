use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::resolve::links::{Destination, LocalLink, Resolver, local_links};
use super::{Rule, rule};
use crate::base::{rewrite, text};
use crate::docs::{self, Anchors, Claim, Doc, Slugs};
use crate::history::{Definition, Edit, Exchange};
use crate::project::{DocFile, Project};
use crate::repo::File;
use crate::witness::slip::{self, Lexicon};
use crate::witness::{Evidence, Finding, Reason, Refutation, Verdict, Witness, holds};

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
    type What = LocalLink;

    fn claims(doc: &Doc) -> Vec<Claim<LocalLink>> {
        let mut links = local_links(doc);
        // The all-contributors table gives each of its emoji a link that leads nowhere.
        let mark = |end: &str| {
            doc.text
                .find(&format!("ALL-CONTRIBUTORS-LIST:{end}"))
                .map(|at| doc.line(at))
        };
        let table = mark("START")
            .zip(mark("END"))
            .map_or(0..0, |(first, last)| first..last);
        links.retain(|link| !is_built_in(&link.fragment) && !table.contains(&link.span.line));
        links
    }

    fn words(_: &Claim<LocalLink>) -> Vec<&str> {
        Vec::new()
    }

    fn judge(project: &Project, claims: &[Claim<LocalLink>]) -> Vec<Verdict> {
        let mut pages = Pages::new(project);
        claims
            .iter()
            .map(|link| pages.of(link)?.judge(project, link))
            .collect()
    }
}

/// The edits that keep links working when `fix` rewrites the headings that they point at.
pub fn following(project: &Project, fixes: &[Finding]) -> Vec<Finding> {
    let mut renamed = FxHashMap::default();
    for in_doc in fixes.chunk_by(|a, b| a.doc == b.doc) {
        let path = in_doc[0].doc.as_str();
        let Some(Ok(text)) = project.text(path) else {
            continue;
        };
        let mended = in_doc.iter().rev().fold(text.into_bytes(), |bytes, fix| {
            let new = fix
                .suggestion
                .as_ref()
                .and_then(|new| rewrite::replace(&bytes, fix.line, fix.column, &fix.claim, new));
            new.unwrap_or(bytes)
        });
        let mended = String::from_utf8_lossy(&mended);
        renamed.extend(Doc::parse(path, &mended).map(|doc| (path, doc.anchors())));
    }
    let mut pages = Pages::new(project);
    let mut new_ids = FxHashMap::default();
    let mut follow = |link: Claim<LocalLink>| {
        let page = pages.of(&link).ok()?;
        let (line, mended) = (
            page.line_of(&link.fragment)?,
            renamed.get(page.path.as_str())?,
        );
        let ids = new_ids
            .entry(page.path.clone())
            .or_insert_with(|| Page::new(&page.path, mended.clone(), page.rule));
        let (id, _) = ids
            .ids
            .iter()
            .find(|(_, at)| *at == line && ids.line_of(&link.fragment).is_none())?;
        let refutation = Refutation::new(
            Witness::History,
            String::new(),
            Evidence::line(&page.path, line),
        );
        Some(
            refutation
                .suggest(Some(with_fragment(&link, id)))
                .finding("anchor", &link.doc, &link.span),
        )
    };
    let links = |doc: &DocFile| doc.claims::<LocalLink>(super::index_of::<Anchor>());
    let claims = project.docs().iter().flat_map(links);
    claims.filter_map(&mut follow).collect()
}

fn with_fragment(link: &Claim<LocalLink>, id: &str) -> String {
    format!("{}#{id}", link.text().split('#').next().unwrap_or_default())
}

struct Pages<'a> {
    project: &'a Project,
    resolver: Resolver<'a>,
    known: FxHashMap<String, Option<Page>>,
}

impl<'a> Pages<'a> {
    fn new(project: &'a Project) -> Self {
        Self {
            project,
            resolver: Resolver::new(project),
            known: FxHashMap::default(),
        }
    }

    /// The page that a link leads to. If there is none, that is for the `link` rule to say.
    fn of(&mut self, link: &Claim<LocalLink>) -> Result<&Page, Reason> {
        let project = self.project;
        let Destination::Found(path) = self.resolver.resolve(&link.doc, link)? else {
            return Err(Reason::NoWitness);
        };
        let file = project
            .tree
            .file(&path)
            .filter(|file| docs::is_markdown(&file.path))
            .ok_or(Reason::OpenList)?;
        let read = |path: &String| {
            let anchors = project
                .doc(path)
                .map(DocFile::anchors)
                .or_else(|| anchors_of(project, file))?;
            let site = self.resolver.sites.of(path).map(|site| site.slugs());
            let rule = site.or(link.in_page.then_some(Slugs::Loose));
            Some(Page {
                is_open: rule.is_some() && anchors.is_open,
                ..Page::new(path, anchors, rule.unwrap_or(Slugs::GitHub))
            })
        };
        self.known
            .entry(path)
            .or_insert_with_key(read)
            .as_ref()
            .ok_or(Reason::Unreadable)
    }
}

struct Page {
    path: String,
    rule: Slugs,
    /// A site includes other text in it.
    is_open: bool,
    /// The ids to suggest, with their lines.
    ids: Vec<Definition>,
    /// The line of each id: the site's, GitHub's and the declared ones.
    lines: FxHashMap<String, u32>,
    lexicon: Lexicon,
    /// The suggested ids by their letters and digits.
    respellings: OnceCell<FxHashMap<String, Vec<String>>>,
    /// Its latest versions, newest first, each with the edit that ended it and that edit's
    /// successors by the line of the old heading.
    past: OnceCell<Vec<(Page, Edit, FxHashMap<u32, String>)>>,
}

impl Page {
    fn new(path: &str, anchors: Anchors, rule: Slugs) -> Self {
        let mut lines: FxHashMap<_, _> = anchors.slugs(rule).into_iter().collect();
        let ids = anchors.slugs(if rule == Slugs::Loose {
            Slugs::GitHub
        } else {
            rule
        });
        if rule != Slugs::GitHub {
            lines.extend(anchors.slugs(Slugs::GitHub));
        }
        lines.extend(anchors.ids.iter().map(|id| (id.to_lowercase(), 1)));
        // Emoji may carry a selector, which a link need not.
        let selected = lines.iter().filter(|(id, _)| id.contains('\u{fe0f}'));
        for (id, line) in selected
            .map(|(id, line)| (id.replace('\u{fe0f}', ""), *line))
            .collect::<std::collections::BTreeSet<_>>()
        {
            lines.entry(id).or_insert(line);
        }
        let lexicon = Lexicon::new(ids.iter().map(|(id, _)| id));
        Self {
            path: path.to_owned(),
            rule,
            is_open: false,
            ids,
            lines,
            lexicon,
            respellings: OnceCell::new(),
            past: OnceCell::new(),
        }
    }

    fn line_of(&self, fragment: &str) -> Option<u32> {
        // GitHub finds a heading whatever the fragment's letter case.
        let id = fragment.trim_start_matches("user-content-").to_lowercase();
        let loose = || {
            self.lines
                .get(&Slugs::Loose.slug(&id))
                .filter(|_| self.rule == Slugs::Loose)
        };
        self.lines.get(&id).or_else(loose).copied()
    }

    fn judge(&self, project: &Project, link: &Claim<LocalLink>) -> Verdict {
        let (path, fragment) = (&self.path, &link.fragment);
        if let Some(line) = self.line_of(fragment) {
            return holds(Evidence::line(path, line));
        }
        Reason::OpenList.when(self.is_open)?;
        let place = if **path == *link.doc {
            "this page".into()
        } else {
            format!("`{path}`")
        };
        let message = format!("{place} has no heading `#{fragment}`");
        let cited = |id: &str| Some((id.to_owned(), Evidence::line(path, self.line_of(id)?)));
        let removal = self
            .past(project)
            .iter()
            .find_map(|(old, edit, successors)| {
                Some((
                    edit,
                    successors
                        .get(&old.line_of(fragment)?)
                        .and_then(|id| cited(id)),
                ))
            });
        let (refutation, meant) = match (removal, self.near_miss(fragment).and_then(cited)) {
            (Some((edit, Some((id, at)))), _) => (
                Refutation::history(message, &format!("renamed to `#{id}`"), edit, at),
                Some(id),
            ),
            (_, Some((id, at))) => (
                Refutation::new(Witness::NearMiss, message, at).label(format!("there is `#{id}`")),
                Some(id),
            ),
            (Some((edit, None)), None) => (Refutation::removed(message, edit, None), None),
            (None, None) => (
                Refutation::unlisted(message, Evidence::path(path)).label("no heading has this id"),
                None,
            ),
        };
        refutation
            .suggest(meant.map(|id| with_fragment(link, &id)))
            .into()
    }

    fn near_miss(&self, fragment: &str) -> Option<&str> {
        let respellings = self.respellings.get_or_init(|| {
            let mut by_letters = FxHashMap::<_, Vec<_>>::default();
            self.ids.iter().for_each(|(id, _)| {
                by_letters
                    .entry(Slugs::Loose.slug(id))
                    .or_default()
                    .push(id.clone())
            });
            by_letters
        });
        let respelt = respellings
            .get(&Slugs::Loose.slug(fragment))
            .and_then(slip::only);
        respelt
            .map(String::as_str)
            .or_else(|| self.lexicon.nearest(fragment))
    }

    fn past(&self, project: &Project) -> &[(Self, Edit, FxHashMap<u32, String>)] {
        let version = |id| {
            Some(Self::new(
                &self.path,
                anchors_of(project, &project.tree.version(&self.path, id))?,
                self.rule,
            ))
        };
        let before = |edit: Edit| {
            let (old, new) = (version(edit.old)?, edit.new.and_then(version));
            let exchange = Exchange::new(&old.ids, new.as_ref().map_or(&[], |new| &new.ids));
            let successors = exchange.gone.iter().zip(project.history().successors(
                &edit,
                &exchange,
                usize::MAX,
            ));
            let successors = successors
                .filter_map(|((_, line), id)| Some((*line, id?.to_owned())))
                .collect();
            Some((old, edit, successors))
        };
        self.past.get_or_init(|| {
            project
                .history()
                .edits_of(&self.path)
                .take(EDITS_SEARCHED)
                .filter_map(before)
                .collect()
        })
    }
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
