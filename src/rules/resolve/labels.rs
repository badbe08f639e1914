//! The labels and titles that reStructuredText and AsciiDoc refer to, and the marks in an included file.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::headings::anchors_of;
use super::links::LocalLink;
use super::references;
use crate::base::order::Order;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::docs::{self, Anchors, Claim, LinkKind, Slugs};
use crate::history::{Definition, Edit, Exchange};
use crate::project::{DocFile, Project};
use crate::repo::File;
use crate::witness::slip::Lexicon;
use crate::witness::{Evidence, Reason, Refutation, Verdict, Witness, holds};
use crate::world::sites::Generator;

/// How many of the latest edits are searched for a label: of one page, and of all.
const EDITS_OF_A_PAGE: usize = 6;
const EDITS_SEARCHED: usize = 128;
/// In a hunk of more lines, two labels may have nothing to do with each other.
const LARGEST_RENAME: usize = 6;

/// A place that a link can name.
struct Target {
    name: String,
    page: String,
    line: u32,
    /// Only its own page can name a title.
    is_label: bool,
}

/// A target that an edit took away, and the name that took its place.
struct Loss {
    target: Target,
    edit: Edit,
    heir: Option<String>,
}

/// The targets of all docs in these formats, whether they are checked or not.
#[derive(Default)]
pub struct Labels {
    /// By their letters and digits.
    targets: FxHashMap<String, Vec<Target>>,
    pages: Vec<String>,
    /// The pages that include others, or have a title that the build fills in.
    open: FxHashSet<String>,
    /// The names of the files that are included.
    included: FxHashSet<String>,
    aliases: FxHashSet<String>,
}

/// The keys of all targets.
struct Spellings(Mutex<Lexicon>);

pub fn judge(project: &Project, link: &Claim<LocalLink>) -> Verdict {
    match link.kind {
        LinkKind::Excerpt => excerpt(project, link),
        LinkKind::Label => Labels::of(project).label(project, link),
        _ if link.path.is_empty() => Labels::of(project).title(project, link, &link.doc),
        _ => {
            let page = references::file(project, &link.doc, link.kind, &link.path);
            let page = page
                .filter(|it| docs::is_asciidoc(it))
                .ok_or(Reason::NoWitness)?;
            Labels::of(project).title(project, link, &page)
        }
    }
}

impl Labels {
    pub(super) fn of(project: &Project) -> &Self {
        project.part(Self::read)
    }

    fn read(project: &Project) -> Self {
        let mut all = Self::default();
        for file in project
            .tree
            .files()
            .iter()
            .filter(|it| has_labels(project, it))
        {
            let known = project.doc(&file.path).map(DocFile::anchors);
            let Some(anchors) = known.or_else(|| anchors_of(project, file)) else {
                all.open.insert(file.path.clone());
                continue;
            };
            for target in targets(&file.path, &anchors) {
                all.targets
                    .entry(key(&target.name))
                    .or_default()
                    .push(target);
            }
            if anchors.is_open || anchors.headings.iter().any(|(it, _)| it.contains('{')) {
                all.open.insert(file.path.clone());
            }
            all.included
                .extend(anchors.included.iter().map(|it| file_name(it).to_owned()));
            all.aliases.extend(
                anchors
                    .aliases
                    .iter()
                    .map(|it| paths::stem(file_name(it)).to_owned()),
            );
            all.pages.push(file.path.clone());
        }
        all
    }

    /// Does an Antora page say that it once had this name?
    pub(super) fn has_alias(&self, doc: &str, path: &str) -> bool {
        docs::is_asciidoc(doc) && self.aliases.contains(paths::stem(path))
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Target> {
        self.targets.get(&key(name)).into_iter().flatten()
    }

    /// Sphinx's `:ref:`.
    fn label(&self, project: &Project, link: &Claim<LocalLink>) -> Verdict {
        let name = link.fragment.as_str();
        let sites = || {
            project
                .sites()
                .iter()
                .filter(|it| it.generator == Generator::Sphinx)
        };
        let labels_titles = sites().any(|site| site.config.contains("autosectionlabel"));
        let is_it = |it: &Target| (it.is_label || labels_titles) && is_same(&it.name, name);
        if let Some(target) = self.named(name).find(|it| is_it(it)) {
            return holds(target.evidence());
        }
        Reason::AnothersName
            .when(name.contains(':') || listed(Generator::Sphinx.own_pages(), name))?;
        Reason::MayExist.when(is_in_a_docstring(project, name))?;
        let message = format!("no page has the label `{name}`");
        if let Some(refutation) = self.lost(project, link, &message, is_it) {
            return refutation.into();
        }
        let site = project.sites().built_by(Generator::Sphinx, &link.doc);
        let site = site.filter(|it| !it.makes_files()).ok_or(Reason::OpenList);
        let is_closed = site.is_ok_and(|it| !it.config.contains("intersphinx"));
        // Another project's label, or one that an extension makes, may well be spelled like ours.
        let slip = self
            .slip(project, link, &message, |it| it.is_label)
            .filter(|_| is_closed);
        Reason::OpenList.unless(is_closed)?;
        let unlisted =
            || Refutation::unlisted(message, Evidence::path(site.map_or("", |it| &it.pages)));
        slip.unwrap_or_else(|| unlisted().label("not among the site's labels"))
            .into()
    }

    /// A title or an id of one document, which may be put together from several files.
    fn title(&self, project: &Project, link: &Claim<LocalLink>, page: &str) -> Verdict {
        let (name, is_asciidoc) = (link.fragment.as_str(), docs::is_asciidoc(page));
        let is_composed = self.open.contains(page) || self.included.contains(paths::name(page));
        let is_near = |it: &Target| {
            it.page == page || is_composed && docs::is_asciidoc(&it.page) == is_asciidoc
        };
        // How AsciiDoc spells a title's id is for the build to say, and it numbers a repeated one.
        let is_it = |it: &Target| is_near(it) && (is_asciidoc || is_same(&it.name, name));
        let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let repeated = self
            .named(unnumbered)
            .filter(|it| is_asciidoc && !it.is_label);
        if let Some(target) = self.named(name).chain(repeated).find(|it| is_it(it)) {
            return holds(target.evidence());
        }
        let site = project.sites().built_by(Generator::Sphinx, page);
        let has_shared_text = site.is_some_and(|it| {
            ["rst_epilog", "rst_prolog"]
                .iter()
                .any(|key| it.config.contains(key))
        });
        // AsciiDoc also takes the caption of a block, or the text that an id is given.
        let is_a_phrase = is_asciidoc && name.contains(' ');
        Reason::OpenList.when(
            has_shared_text
                || is_a_phrase
                || self
                    .pages
                    .binary_search_by(|it| it.as_str().cmp(page))
                    .is_err(),
        )?;
        let place = if *page == *link.doc {
            "this page".into()
        } else {
            format!("`{page}`")
        };
        let message = format!("{place} has no title or label `{name}`");
        let refutation = (self.lost(project, link, &message, is_it))
            .or_else(|| self.slip(project, link, &message, |it| it.page == page));
        Reason::OpenList.when(refutation.is_none() && is_composed)?;
        let unlisted =
            || Refutation::unlisted(message, Evidence::path(page)).label("nothing has this name");
        refutation.unwrap_or_else(unlisted).into()
    }

    fn lost(
        &self,
        project: &Project,
        link: &Claim<LocalLink>,
        message: &str,
        is_it: impl Fn(&Target) -> bool,
    ) -> Option<Refutation> {
        let losses = project.part(|project| Self::of(project).find_losses(project));
        let loss = losses
            .get(&key(&link.fragment))?
            .iter()
            .find(|it| is_it(&it.target))?;
        let is_peer =
            |it: &&Target| it.page == loss.target.page && it.is_label == loss.target.is_label;
        let heir = loss
            .heir
            .as_ref()
            .and_then(|name| self.named(name).find(is_peer));
        Some(match heir {
            Some(heir) => {
                let did = format!("renamed to `{}`", heir.name);
                heir.offered(
                    link,
                    Refutation::history(message.into(), &did, &loss.edit, heir.evidence()),
                )
            }
            None => Refutation::removed(message.into(), &loss.edit, None),
        })
    }

    fn slip(
        &self,
        project: &Project,
        link: &Claim<LocalLink>,
        message: &str,
        is_wanted: impl Fn(&Target) -> bool,
    ) -> Option<Refutation> {
        let lexicon = project.part(|project| {
            let mut keys: Vec<_> = Self::of(project).targets.keys().collect();
            keys.sort_unstable();
            Spellings(Mutex::new(Lexicon::new(keys)))
        });
        let lexicon = lexicon.0.lock().unwrap_or_else(PoisonError::into_inner);
        let near = lexicon
            .close_to(&key(&link.fragment))
            .into_iter()
            .flat_map(|it| self.named(it));
        let mut near = self
            .named(&link.fragment)
            .chain(near)
            .filter(|it| is_wanted(it));
        let target = near
            .next()
            .filter(|first| near.all(|it| it.name == first.name))?;
        let refutation = Refutation::new(Witness::NearMiss, message.into(), target.evidence());
        Some(target.offered(
            link,
            refutation.label(format!("there is `{}`", target.name)),
        ))
    }

    fn find_losses(&self, project: &Project) -> FxHashMap<String, Vec<Loss>> {
        let history = project.history();
        let latest = self
            .pages
            .iter()
            .flat_map(|page| history.edits_of(page).take(EDITS_OF_A_PAGE));
        let mut edits: Vec<_> = latest.collect();
        edits.order_by_key(|edit| edit.depth);
        edits.truncate(EDITS_SEARCHED);
        // Deleted pages are found through the commits of these edits, since deleting a page also
        // edits a table of contents.
        let commits = edits.chunk_by(|a, b| a.depth == b.depth);
        let deletions = commits.flat_map(|in_commit| {
            let changes = history.changes_beside(&in_commit[0]).iter();
            let gone = changes.filter(|it| {
                it.new.is_none() && docs::is_doc(&it.path) && !docs::is_markdown(&it.path)
            });
            gone.filter_map(|it| history.edits_of(&it.path).next())
        });
        let deletions: Vec<_> = deletions.take(EDITS_SEARCHED).collect();
        let mut losses = FxHashMap::<_, Vec<_>>::default();
        for edit in edits.iter().chain(&deletions) {
            let read = |id| anchors_of(project, &project.tree.version(&edit.path, id));
            let (Some(old), Some(new)) = (
                read(edit.old),
                edit.new.map_or(Some(Anchors::default()), read),
            ) else {
                continue;
            };
            for (old, new, is_label) in [
                (&old.labels, &new.labels, true),
                (&old.headings, &new.headings, false),
            ] {
                let exchange = Exchange::new(old, new);
                if exchange.gone.is_empty() {
                    continue;
                }
                let heirs = history.successors(edit, &exchange, LARGEST_RENAME);
                for (gone, heir) in exchange.gone.iter().zip(heirs) {
                    losses.entry(key(&gone.0)).or_default().push(Loss {
                        target: Target::new(&edit.path, gone, is_label),
                        edit: edit.clone(),
                        heir: heir.map(str::to_owned),
                    });
                }
            }
        }
        losses
    }
}

impl Target {
    fn new(page: &str, (name, line): &Definition, is_label: bool) -> Self {
        Self {
            name: name.clone(),
            page: page.to_owned(),
            line: *line,
            is_label,
        }
    }

    fn evidence(&self) -> Evidence {
        Evidence::line(&self.page, self.line)
    }

    /// Offers this target in the place of the link's. A title's id is only guessed at.
    fn offered(&self, link: &Claim<LocalLink>, refutation: Refutation) -> Refutation {
        let is_derived = docs::is_asciidoc(&self.page) && !self.is_label;
        let name = if is_derived {
            let lower = self.name.to_lowercase();
            let words = lower
                .split([' ', '.', '-'])
                .map(|it| it.replace(|c: char| !c.is_alphanumeric() && c != '_', ""));
            let words: Vec<_> = words.filter(|it| !it.is_empty()).collect();
            let prefix = if link.fragment.starts_with('_') {
                "_"
            } else {
                ""
            };
            let separator = if link.fragment.contains('_') {
                "_"
            } else {
                "-"
            };
            format!("{prefix}{}", words.join(separator))
        } else {
            self.name.clone()
        };
        let start = link.text().strip_suffix(&link.fragment);
        // A reference by its title shows that title, so the sentence would change too.
        refutation
            .suggest(start.map(|start| format!("{start}{name}")))
            .sure_if(self.is_label)
    }
}

fn has_labels(project: &Project, file: &File) -> bool {
    let ending = paths::extension(&file.path).to_lowercase();
    let is_on_site = || {
        project
            .sites()
            .built_by(Generator::Sphinx, &file.path)
            .is_some()
    };
    file.role != Role::Vendored
        && (ending == "rst"
            || docs::is_asciidoc(&file.path)
            || listed("txt inc md", &ending) && is_on_site()
            || !docs::is_markdown(&file.path) && docs::is_doc(&file.path))
}

fn targets<'a>(page: &'a str, anchors: &'a Anchors) -> impl Iterator<Item = Target> {
    let each = |names: &'a [Definition], is_label| {
        names.iter().map(move |it| Target::new(page, it, is_label))
    };
    // In MyST, an id is a label.
    let ids = anchors
        .ids
        .iter()
        .map(|id| Target::new(page, &(id.clone(), 1), docs::is_markdown(page)));
    each(&anchors.labels, true)
        .chain(each(&anchors.headings, false))
        .chain(ids)
}

fn key(name: &str) -> String {
    Slugs::Loose.slug(name)
}

/// To docutils, letter case and the kind of white space do not matter.
fn is_same(one: &str, other: &str) -> bool {
    let normal = |name: &str| name.to_lowercase().replace(['\\', '`', '*'], "");
    normal(one)
        .split_whitespace()
        .eq(normal(other).split_whitespace())
}

/// The last name in a path, or in one of Antora's addresses.
fn file_name(address: &str) -> &str {
    address
        .rsplit(['/', ':', '$', '}'])
        .next()
        .unwrap_or(address)
}

/// Sphinx reads docstrings and the comments of examples too.
fn is_in_a_docstring(project: &Project, label: &str) -> bool {
    struct Declared(FxHashSet<String>);
    let labels_in = |_: &str, text: &str| {
        let rests = text.split(".. _").skip(1);
        let labels = rests.filter_map(|rest| Some(rest.lines().next()?.split_once(':')?.0));
        Ok(Vec::from_iter(labels.map(str::to_lowercase)))
    };
    let declared = project.part(|project| {
        let sources = project.tree.files().iter();
        let sources =
            Vec::from_iter(sources.filter(|it| listed("py pyi pyx", paths::extension(&it.path))));
        let labels = project.per_file("labels in sources", &sources, labels_in);
        Declared(labels.into_iter().flatten().flatten().collect())
    });
    declared.0.contains(&label.to_lowercase())
}

/// The text at which an include starts or ends.
fn excerpt(project: &Project, link: &Claim<LocalLink>) -> Verdict {
    let (path, mark) = link.fragment.split_once('#').ok_or(Reason::NoWitness)?;
    let path =
        references::file(project, &link.doc, LinkKind::Include, path).ok_or(Reason::NoWitness)?;
    let text = project
        .text(&path)
        .and_then(Result::ok)
        .ok_or(Reason::Unreadable)?;
    if let Some(at) = text.find(mark) {
        return holds(Evidence::line(
            &path,
            text[..at].matches('\n').count() as u32 + 1,
        ));
    }
    // The mark may go on over several lines, or be written with escapes.
    Reason::NotComparable.when(mark.contains('\\'))?;
    let had_it = |edit: &Edit| {
        let old = project.tree.text(&project.tree.version(&path, edit.old));
        old.is_ok_and(|text| text.contains(mark))
    };
    let message = format!("`{path}` has no `{mark}`");
    match project
        .history()
        .edits_of(&path)
        .take(EDITS_OF_A_PAGE)
        .find(had_it)
    {
        Some(edit) => Refutation::removed(message, &edit, None),
        None => {
            Refutation::unlisted(message, Evidence::path(&path)).label("not in the included file")
        }
    }
    .into()
}
