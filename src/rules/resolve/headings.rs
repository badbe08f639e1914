//! The ids that a page has, and those that it had.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::base::memo::Lazy;
use crate::base::names::{parts, shared_parts};
use crate::cache::Key;
use crate::docs::{Anchors, Doc, Slugs};
use crate::history::{Definition, Edit, Exchange};
use crate::project::Project;
use crate::repo::{File, Id};
use crate::witness::slip::{self, Lexicon};

/// How many of a page's latest edits are searched for a heading.
const EDITS_SEARCHED: usize = 6;

/// A page as it was, which of its edits ended that, and the new id for the line of each old heading.
type Version = (Page, usize, FxHashMap<u32, Heir>);

/// The id that took another's place.
#[derive(Clone, Serialize, Deserialize)]
pub struct Heir {
    pub id: String,
    /// The heading was only reworded, and no other section stands there.
    pub is_same_section: bool,
}

pub struct Page {
    pub path: String,
    pub rule: Slugs,
    pub anchors: Anchors,
    /// The ids to suggest, with their lines.
    pub ids: Vec<Definition>,
    /// The line of each id that is sure: the renderer's and the declared ones.
    lines: FxHashMap<String, u32>,
    /// And of those that GitHub, or the site with other settings, would give.
    other_lines: Lazy<FxHashMap<String, u32>>,
    fenced: Lazy<FxHashMap<String, u32>>,
    lexicon: Lexicon,
    /// The suggested ids by their letters and digits.
    respellings: Lazy<FxHashMap<String, Vec<String>>>,
    /// Its latest edits, and the versions before them. Newest first.
    edits: Lazy<Vec<Edit>>,
    past: Lazy<Vec<Version>>,
}

impl Page {
    pub fn new(path: &str, anchors: Anchors, rule: Slugs) -> Self {
        let ids = anchors.slugs(rule.spelling());
        let declared = anchors.ids.iter().map(|id| (key(id), 1));
        Self {
            path: path.to_owned(),
            rule,
            lines: declared
                .chain(ids.iter().map(|(id, line)| (key(id), *line)))
                .collect(),
            other_lines: Lazy::default(),
            fenced: Lazy::default(),
            lexicon: Lexicon::new(ids.iter().map(|(id, _)| id)),
            respellings: Lazy::default(),
            edits: Lazy::default(),
            past: Lazy::default(),
            anchors,
            ids,
        }
    }

    pub fn line_of(&self, fragment: &str) -> Option<u32> {
        let id = key(fragment.trim_start_matches("user-content-"));
        let other = |id: &str| self.other_lines().get(id);
        let by_letters = || other(&format!(" {}", Slugs::Loose.slug(&id)));
        // GitHub takes the number of a heading's footnote into its id.
        let unnumbered = || {
            let bare = id.trim_end_matches(|c: char| c.is_ascii_digit());
            self.lines.get(bare).filter(|_| self.anchors.has_footnotes)
        };
        (self.lines.get(&id))
            .or_else(|| other(&id))
            .or_else(by_letters)
            .or_else(unnumbered)
            .copied()
    }

    /// A key that starts with a space stands for any id with those letters and digits.
    fn other_lines(&self) -> &FxHashMap<String, u32> {
        self.other_lines.get(|| {
            let all = |rule| [self.anchors.slugs(rule), self.anchors.other_slugs(rule)].concat();
            let rules: &[Slugs] = match self.rule {
                Slugs::GitHub => &[Slugs::GitHub],
                Slugs::Loose => &[Slugs::GitHub, Slugs::MkDocs, Slugs::VitePress],
                rule => &[Slugs::GitHub, rule],
            };
            let exact = rules
                .iter()
                .flat_map(|rule| all(*rule))
                .map(|(id, line)| (key(&id), line));
            let mut loose = if self.rule == Slugs::Loose {
                all(Slugs::Loose)
            } else {
                Vec::new()
            };
            if self.rule != Slugs::GitHub {
                let titles = self.anchors.site_titles.iter();
                loose.extend(titles.flat_map(|(title, line)| {
                    [(self.rule.slug(title), *line), (title.clone(), *line)]
                }));
            }
            let loose = loose
                .into_iter()
                .map(|(id, line)| (format!(" {}", Slugs::Loose.slug(&id)), line));
            exact.chain(loose).collect()
        })
    }

    /// The line of a heading that would have the id, but that a stray fence has made code.
    pub fn fenced_line_of(&self, fragment: &str) -> Option<u32> {
        let lines = self.fenced.get(|| {
            let titles = self.anchors.fenced.iter().rev();
            titles
                .map(|(title, line)| (self.rule.slug(title), *line))
                .collect()
        });
        lines.get(&self.rule.slug(fragment)).copied()
    }

    /// The edit that took the id away, and the id that took its place.
    pub fn removal(&self, project: &Project, fragment: &str) -> Option<(&Edit, Option<Heir>)> {
        let edits = self.edits(project);
        let versions: Vec<_> = edits.iter().map(|edit| (edit.old, edit.new)).collect();
        let question = (&self.path, self.rule, versions, fragment);
        let key = Key::new("lost heading", (question, project.tree.repo.extent()));
        let (at, heir): (usize, _) = project.cache.memo(key, || {
            self.past(project).iter().find_map(|(old, at, heirs)| {
                Some((*at, heirs.get(&old.line_of(fragment)?).cloned()))
            })
        })?;
        Some((&edits[at], heir))
    }

    fn edits(&self, project: &Project) -> &[Edit] {
        let edits = || project.history().edits_of(&self.path).take(EDITS_SEARCHED);
        self.edits.get(|| edits().collect())
    }

    pub fn near_miss(&self, fragment: &str) -> Option<&str> {
        let respellings = self.respellings.get(|| {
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

    fn past(&self, project: &Project) -> &[Version] {
        let before = |(at, edit): (usize, &Edit)| {
            let old = self.version(project, edit.old)?;
            let question = (&self.path, edit.old, edit.new, self.rule as u8);
            let key = Key::new("heirs of headings", (question, project.tree.repo.extent()));
            let heirs = (project.cache).memo(key, || old.heirs(project, edit).unwrap_or_default());
            Some((old, at, heirs.into_iter().collect()))
        };
        let edits = self.edits(project).iter().enumerate();
        self.past.get(|| edits.filter_map(before).collect())
    }

    fn version(&self, project: &Project, id: Id) -> Option<Self> {
        let anchors = anchors_of(project, &project.tree.version(&self.path, id))?;
        Some(Self::new(&self.path, anchors, self.rule))
    }

    /// What an edit of this version put in the place of its headings, by their lines.
    fn heirs(&self, project: &Project, edit: &Edit) -> Option<Vec<(u32, Heir)>> {
        let new = self.version(project, edit.new?)?;
        let text = |id| {
            project
                .tree
                .text(&project.tree.version(&self.path, id))
                .ok()
        };
        let (old_text, new_text) = (text(edit.old)?, text(edit.new?)?);
        let (old_lines, new_lines): (Vec<_>, Vec<_>) =
            (old_text.lines().collect(), new_text.lines().collect());
        let exchange = Exchange::new(&self.ids, &new.ids);
        let successors = project.history().successors(edit, &exchange, usize::MAX);
        let heir = |((old, line), id): (&Definition, Option<&str>)| {
            let id = id?;
            let keeps_its_words =
                shared_parts(old, id) * 2 > parts(old).count().max(parts(id).count());
            let keeps_its_text =
                opening(&old_lines, *line) == opening(&new_lines, new.line_of(id)?);
            let is_same_section = keeps_its_words || keeps_its_text || slip::is_slip(old, id);
            Some((
                *line,
                Heir {
                    id: id.to_owned(),
                    is_same_section,
                },
            ))
        };
        Some(
            exchange
                .gone
                .iter()
                .zip(successors)
                .filter_map(heir)
                .collect(),
        )
    }
}

/// The first line with words under a heading.
fn opening<'a>(lines: &[&'a str], heading: u32) -> Option<&'a str> {
    let mut below = lines.get(heading as usize..)?.iter().copied();
    below.find(|line| line.contains(char::is_alphanumeric))
}

pub fn anchors_of(project: &Project, file: &File) -> Option<Anchors> {
    project
        .per_file("anchors", &[file], |path, text| {
            Ok(Doc::parse(path, text)?.anchors())
        })
        .pop()?
        .ok()
}

/// GitHub finds a heading whatever the letter case, and a link need not have an emoji's invisible parts.
fn key(id: &str) -> String {
    if id.is_ascii() {
        return id.to_ascii_lowercase();
    }
    let visible = id.nfc().filter(|c| !matches!(c, '\u{200d}' | '\u{fe0f}'));
    visible.flat_map(char::to_lowercase).collect()
}
