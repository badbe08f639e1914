//! The languages that have a catalogue: a file each, or a folder each.

use std::collections::{BTreeMap, BTreeSet};

use super::Cited;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::listed;
use crate::code::app::{are_countries, is_locale, is_other_code, is_served_script, names};

const FOLDERS: &str = "locale locales _locales lang langs language languages i18n l10n intl translation translations \
    messages localization localizations dictionaries po strings";
/// Files that are catalogues wherever they lie, and those that are inside such a folder.
const CATALOGUES: &str = "po arb ftl xlf xliff strings resx";
const DATA: &str = "json json5 yml yaml toml ini properties php js ts mjs xml csv txt";
/// A framework's generator leaves one English catalogue here.
const SCAFFOLDS: [&str; 2] = ["config/locales", "lang"];

pub fn of_paths<'a>(product: impl Iterator<Item = &'a str>) -> Vec<Cited> {
    let mut catalogues = BTreeMap::<&str, BTreeMap<&str, &str>>::new();
    let mut strangers = BTreeMap::<&str, usize>::new();
    let is_own = |path: &&str| !is_served_script(path) && !is_of_docs(path) && !is_frameworks(path);
    for path in product.filter(is_own) {
        if is_other_code(paths::stem(path)) {
            *strangers.entry(paths::parent(path)).or_default() += 1;
        }
        if let Some((folder, code)) = locate(path) {
            catalogues
                .entry(folder)
                .or_default()
                .entry(code)
                .or_insert(path);
        }
    }

    let all_english: Vec<_> = (catalogues.iter())
        .filter(|(_, codes)| codes.contains_key("en"))
        .map(|(folder, _)| *folder)
        .collect();
    catalogues.retain(|folder, codes| {
        let has_english = codes.keys().any(|code| code.starts_with("en"));
        !are_countries(strangers.get(folder).copied().unwrap_or(0), has_english)
    });
    // A lone code is as likely a file that happens to be called `id` or `to`.
    catalogues.retain(|folder, codes| {
        codes.len() > 1
            || codes.keys().all(|code| code.starts_with("en"))
                && !SCAFFOLDS.iter().any(|end| folder.ends_with(end))
    });
    drop_borrowed(&mut catalogues, &all_english);
    drop_extras_of_widgets(&mut catalogues);
    let mut catalogues: Vec<_> = catalogues.into_iter().collect();
    catalogues.order_by_key(|(folder, codes)| {
        (
            is_of_widget(folder),
            codes.len() == 1,
            !holds_locales(folder),
            folder.len(),
        )
    });
    catalogues
        .into_iter()
        .flat_map(|(_, codes)| codes)
        .map(|(code, path)| Cited::new(code, path, 1))
        .collect()
}

/// Where English fills many folders side by side, a language that is in only one of them is a copy
/// of the framework's dates and errors, and none of the product's text.
fn drop_borrowed(catalogues: &mut BTreeMap<&str, BTreeMap<&str, &str>>, english: &[&str]) {
    const MANY: usize = 8;
    let Some(home) = english
        .iter()
        .find_map(|it| paths::upwards(it).find(|it| holds_locales(it)))
    else {
        return;
    };
    let is_inside = |folder: &&&str| paths::is_within(folder, home);
    if english.iter().filter(is_inside).count() < MANY {
        return;
    }
    let mut folders = BTreeMap::<&str, usize>::new();
    for (_, codes) in catalogues.iter().filter(|(folder, _)| is_inside(folder)) {
        codes
            .keys()
            .for_each(|code| *folders.entry(code).or_default() += 1);
    }
    for (_, codes) in catalogues
        .iter_mut()
        .filter(|(folder, _)| is_inside(folder) && **folder != home)
    {
        codes.retain(|code, _| folders[code] > 1);
    }
}

/// Where the product has catalogues of its own, one component's add no language to them. They may
/// name the one that the product's default file leaves unnamed, as `de` beside its `de_AT`.
fn drop_extras_of_widgets(catalogues: &mut BTreeMap<&str, BTreeMap<&str, &str>>) {
    let own = catalogues
        .iter()
        .filter(|(folder, codes)| !is_of_widget(folder) && codes.len() > 1);
    let languages: BTreeSet<&str> = own
        .flat_map(|(_, codes)| codes.keys().copied())
        .filter_map(|code| code.split(['-', '_', '@']).next())
        .collect();
    if languages.is_empty() {
        return;
    }
    for (_, codes) in catalogues
        .iter_mut()
        .filter(|(folder, _)| is_of_widget(folder))
    {
        codes.retain(|code, _| languages.contains(code));
    }
}

/// `components/calendar/locale` and `static/viewer/locale`, but neither `components/locale` nor `locale/components/calendar`.
fn is_of_widget(folder: &str) -> bool {
    let home = paths::upwards(folder).filter(|it| holds_locales(it)).last();
    paths::ancestors(paths::parent(home.unwrap_or(folder))).any(|it| {
        listed(
            "components widgets plugins static public wwwroot",
            &paths::name(it).to_lowercase(),
        )
    })
}

/// The catalogue's folder, and the locale that the file is for.
fn locate(path: &str) -> Option<(&str, &str)> {
    let extension = paths::extension(path);
    let is_catalogue = listed(CATALOGUES, extension);
    if !is_catalogue && !listed(DATA, extension) {
        return None;
    }
    for folder in paths::ancestors(path).take(3) {
        let (around, name) = (paths::parent(folder), paths::name(folder));
        let android = name
            .strip_prefix("values-")
            .filter(|_| paths::name(path) == "strings.xml");
        let is_placed = |code: &&str| *code != name || is_catalogue || holds_locales(around);
        let code = android.or(name.strip_suffix(".lproj")).unwrap_or(name);
        if let Some(code) = Some(code).filter(|code| is_locale(code)).filter(is_placed) {
            return Some((around, code));
        }
    }
    let (folder, stem) = (paths::parent(path), paths::stem(path));
    // `de.json`, `devise.de.yml`, `de.dictionary.ts` and `messages_de.properties`.
    let endings = stem
        .match_indices(['.', '_', '-'])
        .map(|(at, _)| &stem[at + 1..]);
    let code = [stem]
        .into_iter()
        .chain(endings.take(3))
        .chain(stem.split('.').next().filter(|_| holds_locales(folder)))
        .find(|code| is_locale(code))?;
    let is_placed = is_catalogue
        || extension == "properties"
        || paths::ancestors(path).take(3).any(holds_locales);
    is_placed.then_some((folder, code))
}

/// Laravel and Devise copy their own messages into a project, in any language that it asks for.
pub fn is_frameworks(path: &str) -> bool {
    let name = paths::name(path);
    listed("auth.php pagination.php passwords.php validation.php", name)
        || name.starts_with("devise.")
}

/// A manual is translated apart from the product.
fn is_of_docs(path: &str) -> bool {
    let member = path
        .strip_prefix("apps/")
        .or(path.strip_prefix("packages/"));
    let top = member.unwrap_or(path).split('/').next().unwrap_or_default();
    top.starts_with("docs") || listed("website manual", top)
}

fn holds_locales(folder: &str) -> bool {
    listed(FOLDERS, &paths::name(folder).to_lowercase())
}

/// One entry for each locale, however many catalogues have it and however they spell it.
pub fn distinct(mut locales: Vec<Cited>, keys: Vec<Cited>) -> Vec<Cited> {
    locales.extend(keys);
    locales.order_by_key(|locale| names::fold(&locale.name));
    locales.dedup_by_key(|locale| names::fold(&locale.name));
    locales
}
