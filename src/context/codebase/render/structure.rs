//! The sections on how the repository is laid out.

use super::bands::band;
use super::capped;
use crate::base::order::Order;
use crate::context::codebase::layout::is_entry;
use crate::context::codebase::{Codebase, Pattern};
use crate::context::markdown::{approximate, code, found, inferred, minor, plain};

use crate::base::paths;
use crate::context::prose::enumerated;

const FILE_BANDS: [usize; 6] = [10, 50, 200, 1000, 5000, 20_000];

pub fn coverage(codebase: &Codebase) -> Vec<String> {
    let coverage = &codebase.coverage;
    let counts = [
        (
            "Source and configuration files read",
            coverage.files,
            "tracked files in a known language",
        ),
        (
            "Test files, read only for the Tests section",
            coverage.tests,
            "their folders and names",
        ),
        (
            "Files of examples and docs left out, as they are not the product",
            coverage.examples,
            "their folders",
        ),
        (
            "Vendored and built files left out, as they are not the project's own",
            coverage.vendored,
            "their folders",
        ),
        (
            "Files left out as too large, minified or unreadable",
            coverage.unread,
            "their size and bytes",
        ),
    ];
    let counted = counts.into_iter().filter(|(_, count, _)| *count > 0);
    let lines = counted.map(|(label, count, basis)| {
        approximate(&format!(
            "- {label}: {} [inferred: {basis}]",
            band(count, &FILE_BANDS)
        ))
    });
    let method = "- Code was read and not run: comments, and whatever is only made at run time, are not shown [inferred: static reading]";
    let gaps = codebase.not_analysed.iter().map(|gap| {
        let parts = [
            (gap.models, "entities"),
            (gap.routes, "routes"),
            (gap.signals, "roles"),
            (gap.signals, "libraries"),
        ];
        let parts: Vec<_> = parts
            .iter()
            .filter(|(is_unread, _)| *is_unread)
            .map(|(_, part)| part)
            .collect();
        format!(
            "- Not analysed: {} in {} [inferred: truedoc has no reader for them]",
            enumerated(&parts),
            gap.name
        )
    });
    [method.to_owned()]
        .into_iter()
        .chain(gaps)
        .chain(lines)
        .collect()
}

pub fn architecture(codebase: &Codebase) -> Vec<String> {
    let line = |Pattern {
                    name,
                    member,
                    basis,
                }: &Pattern| {
        let subject = if member.is_empty() {
            "The root".into()
        } else {
            code(&format!("{member}/"))
        };
        let folders: Vec<_> = basis.iter().map(|folder| code(folder)).collect();
        format!("- {subject}: {name} [inferred: {}]", folders.join(", "))
    };
    capped(codebase.architecture.iter().map(line), 12, "patterns")
}

pub fn modules(codebase: &Codebase) -> Vec<String> {
    let lines = codebase.modules.iter().map(|module| {
        // Any other file would be displaced whenever a new one came before it.
        let basis = if is_entry(&module.name, &module.path) {
            found(&module.path, module.line)
        } else {
            "[inferred: a folder of source files]".into()
        };
        // A new folder is as often a file that was split as it is news.
        minor(&format!("- {} {basis}", code(&format!("{}/", module.name))))
    });
    capped(lines, 100, "modules")
}

pub fn base_classes(codebase: &Codebase) -> Vec<String> {
    let mut classes: Vec<_> = codebase.base_classes.iter().collect();
    classes.order_by_key(|class| std::cmp::Reverse(class.subclasses));
    let lines = classes.iter().map(|class| {
        minor(&format!(
            "- {} {}",
            code(&class.name),
            inferred(
                "other classes extend the name declared",
                &class.path,
                class.line
            )
        ))
    });
    capped(lines, 20, "base classes")
}

pub fn conventions(codebase: &Codebase) -> Vec<String> {
    let conventions = codebase.conventions.iter();
    conventions
        .map(|convention| {
            approximate(&format!(
                "- {}: {} [inferred: most such names]",
                plain(&convention.subject),
                code(&convention.style)
            ))
        })
        .collect()
}

pub fn tests(codebase: &Codebase) -> Vec<String> {
    let tests = &codebase.tests;
    let frameworks = tests.frameworks.iter().map(|framework| {
        format!(
            "- Framework: {} [inferred: the test files use it]",
            framework.name
        )
    });
    let folders = tests
        .folders
        .iter()
        .map(|folder| format!("in {}", code(folder)));
    let others = [
        (tests.beside_code, "beside the code that they test"),
        (tests.inside_code, "inside the source files"),
    ];
    let places = folders.chain(
        others
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, place)| place.to_owned()),
    );
    let services = tests
        .ci
        .iter()
        .map(|service| match paths::parent(&service.path) {
            "" => format!(
                "- CI: {} {}",
                service.name,
                found(&service.path, service.line)
            ),
            folder => format!(
                "- CI: {} [inferred: {}]",
                service.name,
                code(&format!("{folder}/"))
            ),
        });
    frameworks
        .chain(places.map(|place| format!("- Placement: {place} [inferred: where the tests are]")))
        .chain(services)
        .collect()
}
