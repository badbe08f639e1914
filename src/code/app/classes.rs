//! Classes and what they extend.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{File, dotnet, names};
use crate::code::syntax::{ItemKind, Language, Span, Tok};

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Class<'a> {
    pub name: &'a str,
    pub line: u32,
    /// Without the bases that the file takes from a module by a qualified name, such as `models.Model`.
    pub bases: Vec<&'a str>,
}

pub(super) fn read<'a>(file: &File<'a>) -> Vec<Class<'a>> {
    // A declaration file describes classes that are defined elsewhere.
    if !file.source.contains("class ") || file.is_migration() || file.source.path.ends_with(".d.ts")
    {
        return Vec::new();
    }
    if file.language == Language::CSharp {
        let types = dotnet::types(file.source).into_iter();
        let class = |it: dotnet::Declaration<'a>| Class {
            name: it.name.text(),
            line: it.name.line(),
            bases: it.bases().into_iter().take(1).map(Tok::text).collect(),
        };
        return types.filter(|it| it.head.has("class")).map(class).collect();
    }
    let is_superclass = |base: &Span| match file.language {
        Language::Python => !base.has("."),
        Language::Ruby => base.first().prev().is("<"),
        Language::Kotlin | Language::Swift => true,
        _ => base.first().prev().is("extends") && !base.has("."),
    };
    // Ruby's namespaces are the project's own, so the qualifier is part of the name.
    let name = |base: Span<'a>| match file.language {
        Language::Ruby => base.text().trim_start_matches("::"),
        _ => names::last_segment(base.text()),
    };
    let classes = file
        .source
        .outline()
        .filter(|item| item.kind == ItemKind::Class);
    // A file may import `Model` and declare its own `Model` too. It is unclear which one other
    // files extend, so the class is left out.
    let mut imported = FxHashSet::default();
    for import in &file.imports {
        imported.extend(import.names.iter().map(|it| it.text()));
        imported.extend(import.module.rsplit_once('\\').map(|(_, name)| name));
    }
    classes
        .filter(|class| !imported.contains(class.name))
        .map(|class| Class {
            name: qualified(class.tok),
            line: class.line,
            bases: class.bases().filter(is_superclass).map(name).collect(),
        })
        .collect()
}

/// The name that ends at this token, as written: `Admin::User`.
pub(super) fn qualified<'a>(name: Tok<'a>) -> &'a str {
    let mut first = name;
    while first.prev().is("::") && !first.behind(2).is("class") && first.behind(2).ident().is_some()
    {
        first = first.behind(2);
    }
    first.until(name.next()).text()
}
