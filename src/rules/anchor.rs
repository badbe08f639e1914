use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::resolve::headings::{Page, anchors_of};
use super::resolve::labels;
use super::resolve::links::{Destination, LocalLink, Resolver, local_links};
use super::{Docket, Rule, Verdicts, rule};
use crate::base::memo::{Lazy, Memo};
use crate::base::{paths, rewrite, text};
use crate::docs::{self, Claim, Doc, LinkKind, Slugs};
use crate::history::{Depth, Edit, Exchange};
use crate::project::{DocFile, Project};
use crate::witness::slip;
use crate::witness::{Evidence, Finding, Reason, Refutation, Verdict, Witness, holds};
use crate::world::sites::{GENERATED_IDS, Generator};

rule! {
    /// A link points at a heading that its page does not have.
    ///
    /// The link must match one of the page's headings or declared ids. Headings get GitHub's ids,
    /// and on a MkDocs, VitePress, Docusaurus or mdBook site that site's ids count too. On other
    /// sites, on GitLab, and where a config changes the rule, only letters and digits are compared.
    /// Where a commit reworded the heading or moved it to another page, the new address is offered.
    ///
    /// ```markdown
    /// See [repairs](#repair).
    ///
    /// ## Repairs
    /// ```
    ///
    /// In reStructuredText and AsciiDoc, it checks `:ref:` labels, references to titles and ids,
    /// and the tag or text at which an include starts. Not all targets are known where a page is
    /// put together from several files, or where Sphinx has intersphinx or an unknown extension.
    /// There a target is not reported just for being missing.
    ///
    /// Left alone: `#top`, line numbers, fragments of files that are not Markdown, ids that a theme
    /// adds, pages into which a site includes other text or components, and the docs that it
    /// includes. Under Sphinx, where `#label` may be on any page, only history or a near miss
    /// counts.
    Anchor = "anchor"
}

/// How many of the docs that a commit changed are searched for a heading that moved.
const MOST_DOCS_SEARCHED: usize = 64;

impl Rule for Anchor {
    type What = LocalLink;
    const SUBJECT: super::Subject = super::Subject::Link;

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
        links.retain(|link| {
            (link.kind == LinkKind::Excerpt || !is_built_in(&link.fragment))
                && !table.contains(&link.span.line)
        });
        links
    }

    fn judge(project: &Project, docket: &Docket<LocalLink>) -> Verdicts {
        let pages = Pages::new(project);
        docket.each(|link| pages.judge(link))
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
    let pages = Pages::new(project);
    let mut new_ids = FxHashMap::default();
    let mut follow = |link: Claim<LocalLink>| {
        let page = pages.read(&link).ok()?;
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
    let links =
        |doc: &DocFile| doc.claims::<LocalLink>(super::index_of(<Anchor as super::Manual>::NAME));
    let claims = project.docs().iter().flat_map(links);
    claims.filter_map(&mut follow).collect()
}

fn with_fragment(link: &Claim<LocalLink>, id: &str) -> String {
    format!("{}#{id}", link.text().split('#').next().unwrap_or_default())
}

type Gains = FxHashMap<String, Vec<Evidence>>;

struct Pages<'a> {
    project: &'a Project,
    resolver: Resolver<'a>,
    known: Memo<(String, Slugs), Result<Rc<Page>, Reason>>,
    labels: Lazy<FxHashMap<String, &'a str>>,
    /// By how far back a commit lies.
    gains: Memo<(Depth, Slugs), Rc<Gains>>,
}

impl<'a> Pages<'a> {
    fn new(project: &'a Project) -> Self {
        Self {
            project,
            resolver: Resolver::new(project),
            known: Memo::default(),
            labels: Lazy::default(),
            gains: Memo::default(),
        }
    }

    /// The page that a link leads to. If there is none, that is for the `link` rule to say.
    fn read(&self, link: &Claim<LocalLink>) -> Result<Rc<Page>, Reason> {
        let project = self.project;
        let Destination::Found(path) = self.resolver.resolve(&link.doc, link)? else {
            return Err(Reason::NoWitness);
        };
        // GitLab's rule has changed between its versions.
        let is_on_gitlab =
            || project.tree.contains(".gitlab-ci.yml") && !project.tree.contains(".github");
        let rule = match project.sites().of(&path) {
            Some(site) => site.slugs(),
            None if link.in_page || is_on_gitlab() => Slugs::Loose,
            None => Slugs::GitHub,
        };
        self.known.get(&(path.clone(), rule), || {
            let file = (project.tree.file(&path))
                .filter(|file| docs::is_markdown(&file.path))
                .ok_or(Reason::OpenList)?;
            let anchors = (project.doc(&path).map(DocFile::anchors))
                .or_else(|| anchors_of(project, file))
                .ok_or(Reason::Unreadable)?;
            Ok(Page::new(&path, anchors, rule).into())
        })
    }

    fn judge(&self, link: &Claim<LocalLink>) -> Verdict {
        if link.kind != LinkKind::Address {
            return labels::judge(self.project, link);
        }
        let page = &*self.read(link)?;
        let (path, fragment) = (&page.path, &link.fragment);
        if let Some(line) = page.line_of(fragment) {
            return holds(Evidence::line(path, line));
        }
        let generator = self.project.sites().of(path).map(|site| site.generator);
        Reason::OpenList.when(
            may_be_added(page, generator, fragment)
                || link.path.is_empty() && self.resolver.is_piece(&link.doc, link),
        )?;
        let may_be_a_label = generator == Some(Generator::Sphinx) && link.path.is_empty();
        if let Some(doc) = may_be_a_label.then(|| self.label_home(fragment)).flatten() {
            return holds(Evidence::path(doc));
        }
        let refutation = self.refutation(page, link);
        Reason::OpenList.when(may_be_a_label && refutation.witness == Witness::ClosedList)?;
        refutation.into()
    }

    /// The doc that declares a label.
    fn label_home(&self, label: &str) -> Option<&'a str> {
        let labels = self.labels.get(|| {
            let declared = |doc: &'a DocFile| {
                let anchors = doc.anchors();
                (anchors.ids.into_iter())
                    .chain(anchors.labels.into_iter().map(|(label, _)| label))
                    .map(|id| (id.to_lowercase(), &*doc.path))
            };
            self.project.docs().iter().flat_map(declared).collect()
        });
        labels.get(&label.to_lowercase()).copied()
    }

    fn refutation(&self, page: &Page, link: &Claim<LocalLink>) -> Refutation {
        let (path, fragment) = (&page.path, &link.fragment);
        let place = if **path == *link.doc {
            "this page".into()
        } else {
            format!("`{path}`")
        };
        let message = format!("{place} has no heading `#{fragment}`");
        if let Some(line) = page.fenced_line_of(fragment) {
            return Refutation::unlisted(message, Evidence::line(path, line))
                .label("that line is inside a code block");
        }
        let cited = |id: &str| Some((id.to_owned(), Evidence::line(path, page.line_of(id)?)));
        let removal = page.removal(self.project, fragment);
        let removal = removal.as_ref().map(|(edit, heir)| (*edit, heir.as_ref()));
        let heir =
            removal.and_then(|(edit, heir)| Some((edit, cited(&heir?.id)?, heir?.is_same_section)));
        let moved =
            removal.and_then(|(edit, _)| Some((edit, self.new_home(page, edit, fragment)?)));
        let near = page.near_miss(fragment).and_then(cited);
        // A site whose rule is not known may spell the id in another way.
        let is_exact = |id: &str| page.rule != Slugs::Loose || is_plain(id);
        match (heir, near, moved, removal) {
            (Some((edit, (id, at), is_same_section)), _, None, _) => {
                let is_sure = is_exact(&id) && is_same_section;
                let did = if is_sure { "renamed to" } else { "replaced by" };
                Refutation::history(message, &format!("{did} `#{id}`"), edit, at)
                    .suggest(Some(with_fragment(link, &id)))
                    .sure_if(is_sure)
            }
            (_, Some((id, at)), None, _) => Refutation::new(Witness::NearMiss, message, at)
                .label(format!("there is `#{id}`"))
                .suggest(Some(with_fragment(link, &id)))
                .sure_if(is_exact(&id)),
            (_, _, Some((edit, at)), _) => {
                let address =
                    paths::relative(paths::parent(&link.doc), &at.path).replace(' ', "%20");
                let did = format!("moved to `{}`", at.path);
                Refutation::history(message, &did, edit, at)
                    .guess(Some(format!("{address}#{fragment}")))
            }
            (.., Some((edit, _))) => Refutation::removed(message, edit, None),
            _ => {
                Refutation::unlisted(message, Evidence::path(path)).label("no heading has this id")
            }
        }
    }

    /// The heading in the one other doc that got it from the same commit.
    fn new_home(&self, page: &Page, edit: &Edit, fragment: &str) -> Option<Evidence> {
        let rule = page.rule.spelling();
        let find = || gains_beside(self.project, edit, rule).into();
        let gained = self.gains.get(&(edit.depth, rule), find);
        let others = gained.get(&fragment.to_lowercase())?.iter();
        slip::only(others.filter(|at| at.path != page.path)).cloned()
    }
}

/// The headings that an edit's commit gave to docs, by their ids.
fn gains_beside(project: &Project, edit: &Edit, rule: Slugs) -> Gains {
    let changes = project.history().changes_beside(edit).iter();
    let changed = changes.filter_map(|change| Some((project.doc(&change.path)?, change.old)));
    let mut gains = Gains::default();
    for (doc, old) in changed.take(MOST_DOCS_SEARCHED) {
        let old = old.and_then(|id| anchors_of(project, &project.tree.version(&doc.path, id)));
        let old = old.unwrap_or_default().slugs(rule);
        for (id, line) in Exchange::new(&old, &doc.anchors().slugs(rule)).added {
            gains
                .entry(id)
                .or_default()
                .push(Evidence::line(&doc.path, line));
        }
    }
    gains
}

/// Could the renderer give the page this id, although its text does not?
fn may_be_added(page: &Page, generator: Option<Generator>, fragment: &str) -> bool {
    let anchors = &page.anchors;
    let is_footnote = anchors.has_footnotes
        && ["fn", "footnote", "fr-"]
            .iter()
            .any(|start| fragment.starts_with(start));
    let has_own_components =
        anchors.has_components && !generator.is_some_and(Generator::is_modelled);
    let is_themes = GENERATED_IDS
        .split(' ')
        .any(|start| fragment.starts_with(start));
    is_footnote
        || page.rule != Slugs::GitHub && (anchors.is_open || has_own_components || is_themes)
}

/// Do all renderers agree on this id? They do for lower-case words with single hyphens.
fn is_plain(id: &str) -> bool {
    id.split('-')
        .all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()))
}

/// A fragment that the browser or the forge provides.
fn is_built_in(fragment: &str) -> bool {
    const IDS: &str = "top readme start-of-content repo-content-pjax-container gh-dark-mode-only gh-light-mode-only";
    let is_lines = fragment.starts_with('L')
        && fragment.ends_with(|c: char| c.is_ascii_digit())
        && fragment
            .chars()
            .all(|c| c.is_ascii_digit() || "LC-".contains(c));
    is_lines
        || text::listed(IDS, &fragment.to_lowercase())
        || fragment.is_empty()
        || fragment.starts_with([':', '/', '!'])
        || fragment.starts_with("user-content-fn")
}
