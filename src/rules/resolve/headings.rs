//! The ids that a page has, and those that it had.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::base::names::{parts, shared_parts};
use crate::cache::Key;
use crate::docs::{Anchors, Doc, Slugs};
use crate::history::{Definition, Edit, Exchange};
use crate::project::Project;
use crate::repo::{File, Id};
use crate::witness::slip::{self, Lexicon};

/// How many of a page's latest edits are searched for a heading.
const EDITS_SEARCHED: usize = 6;

/// A page as it was, the edit that ended that, and the new id for the line of each old heading.
type Version = (Page, Edit, FxHashMap<u32, String>);

pub struct Page {
    pub path: String,
    pub rule: Slugs,
    pub anchors: Anchors,
    /// The ids to suggest, with their lines.
    pub ids: Vec<Definition>,
    /// The line of each id that is sure: the renderer's and the declared ones.
    lines: FxHashMap<String, u32>,
    /// And of those that GitHub, or the site with other settings, would give.
    other_lines: OnceCell<FxHashMap<String, u32>>,
    lexicon: Lexicon,
    /// The suggested ids by their letters and digits.
    respellings: OnceCell<FxHashMap<String, Vec<String>>>,
    /// Its latest versions, newest first.
    past: OnceCell<Vec<Version>>,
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
            other_lines: OnceCell::new(),
            lexicon: Lexicon::new(ids.iter().map(|(id, _)| id)),
            respellings: OnceCell::new(),
            past: OnceCell::new(),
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
        self.other_lines.get_or_init(|| {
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
        let mut fenced = self.anchors.fenced.iter();
        Some(
            fenced
                .find(|(title, _)| self.rule.slug(title) == self.rule.slug(fragment))?
                .1,
        )
    }

    /// The edit that took the id away, and the id that took its place.
    pub fn removal(&self, project: &Project, fragment: &str) -> Option<(&Edit, Option<&String>)> {
        let mut past = self.past(project).iter();
        past.find_map(|(old, edit, successors)| {
            Some((edit, successors.get(&old.line_of(fragment)?)))
        })
    }

    /// Was the heading only reworded, or did another section take its place?
    pub fn is_same_section(&self, project: &Project, edit: &Edit, old: &str, new: &str) -> bool {
        let opening = |version: Option<Id>, id: &str| {
            let file = project.tree.version(&self.path, version?);
            let line = Self::new(&self.path, anchors_of(project, &file)?, self.rule).line_of(id)?;
            let text = project.tree.text(&file).ok()?;
            let mut below = text.lines().skip(line as usize);
            below
                .find(|line| line.contains(char::is_alphanumeric))
                .map(str::to_owned)
        };
        let key = Key::new(
            "same section",
            (
                edit.old,
                edit.new,
                old,
                new,
                self.rule as u8,
                project.tree.repo.extent(),
            ),
        );
        let keeps_its_text = || opening(Some(edit.old), old) == opening(edit.new, new);
        let (old_words, new_words) = (parts(old).count(), parts(new).count());
        let keeps_its_words = shared_parts(old, new) * 2 > old_words.max(new_words);
        keeps_its_words || slip::is_slip(old, new) || project.cache.memo(key, keeps_its_text)
    }

    pub fn near_miss(&self, fragment: &str) -> Option<&str> {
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

    fn past(&self, project: &Project) -> &[Version] {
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
    let visible = id.nfc().filter(|c| !matches!(c, '\u{200d}' | '\u{fe0f}'));
    visible.flat_map(char::to_lowercase).collect()
}
