//! Conventions of naming, and anti-patterns: sums over all files.

use super::{AntiPattern, Convention, Entity};
use crate::code::app::Habits;

pub struct Sums {
    pub anti_patterns: Vec<AntiPattern>,
    pub has_own_tests: bool,
    types_are_pascal_case: bool,
}

pub fn sum(files: &[(&str, Habits)]) -> Sums {
    let total = |count: fn(&Habits) -> usize| files.iter().map(|(_, habits)| count(habits)).sum();
    let kinds = [
        ("TODO comments", total(|habits| habits.todos)),
        ("Type escapes", total(|habits| habits.type_escapes)),
        ("Empty catches", total(|habits| habits.empty_catches)),
    ];
    let pascal_case = total(|habits| habits.pascal_case_types);
    Sums {
        anti_patterns: kinds
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(name, count)| AntiPattern {
                name: name.into(),
                count,
            })
            .collect(),
        has_own_tests: files.iter().any(|(_, habits)| habits.has_own_tests),
        types_are_pascal_case: is_usual(
            pascal_case,
            pascal_case + total(|habits| habits.other_types),
        ),
    }
}

impl Sums {
    /// Adds the naming of types and fields to that of files.
    pub fn conventions(
        &self,
        mut conventions: Vec<Convention>,
        entities: &[Entity],
    ) -> Vec<Convention> {
        let fields = entities
            .iter()
            .flat_map(|entity| &entity.fields)
            .map(|field| field.name.as_str());
        let styles = [
            ("Types", self.types_are_pascal_case.then_some("PascalCase")),
            ("Entity fields", usual_style(fields)),
        ];
        conventions.extend(styles.into_iter().filter_map(|(subject, style)| {
            Some(Convention {
                subject: subject.into(),
                style: style?.into(),
            })
        }));
        conventions
    }
}

/// Is it seven in ten, of enough to tell?
pub fn is_usual(count: usize, total: usize) -> bool {
    count >= 3 && count * 10 >= total * 7
}

/// The style that most of the names have. A single lower-case word fits all but PascalCase,
/// and counts only against that.
pub fn usual_style<'a>(names: impl Iterator<Item = &'a str>) -> Option<&'static str> {
    const STYLES: [&str; 4] = ["kebab-case", "snake_case", "PascalCase", "camelCase"];
    let mut counts = [0; STYLES.len()];
    let mut single_words = 0;
    for name in names.map(|name| name.trim_matches('_')) {
        let fits = [
            name.contains('-'),
            name.contains('_'),
            name.starts_with(char::is_uppercase),
            name.contains(char::is_uppercase),
        ];
        if let Some(style) = fits.iter().position(|fits| *fits) {
            counts[style] += 1;
        } else {
            single_words += 1;
        }
    }
    let total: usize = counts.iter().sum();
    STYLES
        .into_iter()
        .zip(counts)
        .find(|(style, count)| {
            is_usual(
                *count,
                total
                    + if *style == "PascalCase" {
                        single_words
                    } else {
                        0
                    },
            )
        })
        .map(|(style, _)| style)
}
