//! The project's own classes that several others extend.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{BaseClass, nearness};
use crate::code::app::Class;
use crate::code::syntax::Language;

const FEWEST_SUBCLASSES: usize = 3;
/// A name that more classes than this share, such as `Meta`, stands for none of them.
const MOST_NAMESAKES: usize = 8;

pub fn bases(files: &[(&str, Vec<Class>)]) -> Vec<BaseClass> {
    let classes = || {
        files
            .iter()
            .flat_map(|(path, classes)| classes.iter().map(move |class| (*path, class)))
    };
    let mut by_name = FxHashMap::<_, Vec<_>>::default();
    for (path, class) in classes() {
        by_name
            .entry(class.name)
            .or_default()
            .push((path, class.line));
    }
    let mut counts = BTreeMap::<_, usize>::new();
    for (path, class) in classes() {
        for base in class.bases.iter().filter(|base| **base != class.name) {
            let namesakes = by_name
                .get(base)
                .filter(|namesakes| namesakes.len() <= MOST_NAMESAKES);
            let nearest = namesakes
                .into_iter()
                .flatten()
                .max_by_key(|(other, _)| nearness(path, other));
            if let Some(place) =
                nearest.filter(|(other, _)| Language::of(other) == Language::of(path))
            {
                *counts.entry((*base, *place)).or_default() += 1;
            }
        }
    }
    let common = counts
        .into_iter()
        .filter(|(_, count)| *count >= FEWEST_SUBCLASSES);
    common
        .map(|((name, (path, line)), subclasses)| BaseClass {
            name: name.into(),
            path: path.into(),
            line,
            subclasses,
        })
        .collect()
}
