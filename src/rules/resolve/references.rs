//! The files that Sphinx, docutils, Asciidoctor and Antora look for: pages, includes and images.

use super::labels::Labels;
use super::links::LocalLink;
use super::{Absence, may_exist, respelt};
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::docs::{self, Claim, Doc, Framing, Link, LinkKind};
use crate::project::Project;
use crate::project::sites::Site;
use crate::witness::{Evidence, Reason, Verdict, Witness, holds};
use crate::world::sites::Generator;

/// The claim of a link that is no browser's address.
pub(super) fn claim(doc: &Doc, link: &Link) -> Option<Claim<LocalLink>> {
    let target = link.target.trim();
    let (path, fragment) = match link.kind {
        LinkKind::Unknown => return None,
        LinkKind::Label | LinkKind::Title | LinkKind::Excerpt => ("", target),
        LinkKind::Page => target.split_once('#').unwrap_or((target, "")),
        _ => (target.split(['#', '?']).next()?, ""),
    };
    let is_elsewhere = path.contains("//") || path.starts_with("data:");
    let is_filled_in = path.contains(['{', '<', '|', '%', '\\']) || fragment.contains("{{");
    let local = LocalLink {
        kind: link.kind,
        path: path.to_owned(),
        fragment: fragment.to_owned(),
        in_page: false,
        in_piece: false,
    };
    (!is_elsewhere && !is_filled_in && !target.is_empty())
        .then(|| Claim::at(doc.span(&link.place), Framing::unconditional(), local))
}

/// Where the build looks for a file.
struct Sought<'a> {
    path: String,
    /// The folder from which it was counted.
    base: String,
    /// What the link has before the path, such as Antora's `module:family$`.
    coordinates: &'a str,
    /// The link leaves out the file's ending.
    has_no_ending: bool,
    /// May the build make files that the repository lacks?
    is_open: bool,
}

/// The file that a link names, if it is there.
pub(super) fn file(project: &Project, doc: &str, kind: LinkKind, path: &str) -> Option<String> {
    found(project, &sought(project, doc, kind, path).ok()?)
}

pub fn judge(project: &Project, link: &Claim<LocalLink>) -> Verdict {
    let sought = sought(project, &link.doc, link.kind, &link.path)?;
    if let Some(path) = found(project, &sought) {
        return holds(Evidence::path(&path));
    }
    let path = &sought.path;
    let is_an_alias =
        || link.kind == LinkKind::Page && Labels::of(project).has_alias(&link.doc, path);
    Reason::MayExist.when(may_exist(project, path) || path.contains('*') || is_an_alias())?;
    let absence = Absence::of(project, path);
    if absence.witness == Witness::ClosedList {
        Reason::Placeholder.when(docs::is_placeholder(&link.path))?;
        // It may count from a doc that includes this one, or be copied or written by a script.
        let name = paths::name(path);
        let has_namesake = project.tree.files_named(name).next().is_some();
        let scripts = project.code().mentioning(name);
        let is_scripted = scripts.iter().any(|file| file.role != Role::Test);
        let has_no_folder = !project.tree.is_folder(paths::parent(path)) && path.contains('/');
        Reason::MayExist.when(sought.is_open || has_namesake || is_scripted || has_no_folder)?;
    }
    let is_verbatim = link.text().starts_with(&link.path);
    let spelling = absence
        .meant
        .as_deref()
        .filter(|_| is_verbatim)
        .and_then(|meant| {
            let rest = &link.text()[link.path.len()..];
            Some(spelt(project, link, &sought, meant)? + rest)
        });
    let noun = match link.kind {
        LinkKind::Page => "page",
        LinkKind::Include => "included file",
        LinkKind::Image => "image",
        _ => "file",
    };
    (absence.refutation(format!("the {noun} `{path}` does not exist")))
        .suggest(spelling)
        .sure_if(absence.is_sure)
        .into()
}

fn found(project: &Project, sought: &Sought) -> Option<String> {
    let tree = &project.tree;
    if let Some(file) = tree.real_file(&sought.path) {
        return Some(file.path.clone());
    }
    // A page may be in any format, and `logo.*` is the picture that suits the output.
    let ending = paths::extension(&sought.path);
    let stem = sought
        .path
        .strip_suffix(ending)
        .filter(|_| sought.has_no_ending || ending == "*")?;
    let mut twins = project
        .tree
        .starting_with(stem)
        .filter(|it| !it[stem.len()..].contains('/'));
    twins.next().map(str::to_owned)
}

fn sought<'a>(
    project: &Project,
    doc: &str,
    kind: LinkKind,
    written: &'a str,
) -> Result<Sought<'a>, Reason> {
    let is_asciidoc = docs::is_asciidoc(doc);
    let generator = if is_asciidoc {
        Generator::Antora
    } else {
        Generator::Sphinx
    };
    let site = project.sites().built_by(generator, doc);
    let (base, coordinates) = match site {
        Some(site) if is_asciidoc => in_component(project, site, doc, kind, written)?,
        _ if written.contains([':', '$', '@']) => return Err(Reason::AnothersName),
        Some(site) if written.starts_with('/') => (site.pages.clone(), ""),
        _ if written.starts_with('/') => return Err(Reason::MayExist),
        _ => (paths::parent(doc).to_owned(), ""),
    };
    let rest = &written[coordinates.len()..];
    let is_page = kind == LinkKind::Page;
    Reason::MayExist.when(is_page && listed(generator.own_pages(), paths::name(rest)))?;
    let mut path = paths::join(&base, rest).ok_or(Reason::Outside)?;
    let has_no_ending = is_page && !docs::is_doc(rest) && project.tree.file(&path).is_none()
        || is_page && paths::extension(rest).is_empty();
    if has_no_ending {
        path = format!("{path}.{}", paths::extension(doc));
    }
    Ok(Sought {
        path,
        base,
        coordinates,
        has_no_ending,
        is_open: site.map_or(is_page && !is_asciidoc, Site::makes_files),
    })
}

/// The folder that Antora's `version@component:module:family$` stands for, and that part of the link.
fn in_component<'a>(
    project: &Project,
    site: &Site,
    doc: &str,
    kind: LinkKind,
    written: &'a str,
) -> Result<(String, &'a str), Reason> {
    Reason::AnothersName.when(written.contains('@') || written.starts_with('/'))?;
    let coordinates = &written[..written.rfind([':', '$']).map_or(0, |at| at + 1)];
    let is_beside = written[coordinates.len()..].starts_with("./");
    if coordinates.is_empty() && (is_beside && kind != LinkKind::Image || kind == LinkKind::Include)
    {
        return Ok((paths::parent(doc).to_owned(), ""));
    }
    Reason::MayExist.when(is_beside)?;
    let mut names = coordinates.rsplit(':');
    let family = match names.next().unwrap_or_default().trim_end_matches('$') {
        "" if kind == LinkKind::Image => "image",
        "" => "page",
        family => family,
    };
    let (module, component) = (names.next(), names.next());
    Reason::AnothersName.when(component.is_some_and(|name| Some(name) != site.component()))?;
    let own = paths::relative(&site.pages, doc);
    let module = match module {
        Some("") => "ROOT",
        Some(module) => module,
        None => own.split('/').next().unwrap_or_default(),
    };
    // Other repositories may add modules to the component. Assets had a folder of their own once.
    let folders =
        ["", "assets/"].map(|within| format!("{}/{module}/{within}{family}s", site.pages));
    let folder = folders.into_iter().find(|it| project.tree.contains(it));
    Ok((folder.ok_or(Reason::MayExist)?, coordinates))
}

/// How the link would name another file, if it can.
fn spelt(
    project: &Project,
    link: &Claim<LocalLink>,
    sought: &Sought,
    meant: &str,
) -> Option<String> {
    let written = &link.path[sought.coordinates.len()..];
    let site = [Generator::Antora, Generator::Sphinx]
        .into_iter()
        .find_map(|it| project.sites().built_by(it, &link.doc));
    let is_on_site = site.is_none_or(|site| paths::is_within(meant, &site.pages));
    (is_on_site || link.kind != LinkKind::Page).then_some(())?;
    let meant = match meant.rsplit_once('.') {
        Some((stem, _)) if sought.has_no_ending => stem,
        _ => meant,
    };
    let counts_from_a_family = !written.starts_with("./")
        && (link.kind != LinkKind::Include || !sought.coordinates.is_empty());
    match site.filter(|it| it.generator == Generator::Antora && counts_from_a_family) {
        Some(site) if !paths::is_within(meant, &sought.base) => {
            let (module, rest) = meant.strip_prefix(&site.pages)?.get(1..)?.split_once('/')?;
            let rest = rest
                .strip_prefix(paths::name(&sought.base))?
                .strip_prefix('/')?;
            let family = sought.coordinates.rsplit(':').next().unwrap_or_default();
            Some(format!("{module}:{family}{rest}"))
        }
        _ => {
            let path = respelt(written, &sought.base, meant);
            let root = if written.starts_with('/') && !path.starts_with('/') {
                "/"
            } else {
                ""
            };
            Some(format!("{}{root}{path}", sought.coordinates))
        }
    }
}
