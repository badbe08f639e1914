//! Web addresses of this repository's own files. The manifests say which repository that is, since
//! remotes differ from clone to clone.

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::claims::{Form, Mention};
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::manifests::Kind;
use crate::docs::{self, Claim, Doc, Framing};
use crate::project::{Project, Rows, Table};
use crate::rules::resolve::{Absence, may_exist};
use crate::witness::neighbours::is_closed;
use crate::witness::{Evidence, Reason, Verdict, Witness, holds};

/// Which branch is the default is not in a commit. A tag or another branch has files of its own.
const DEFAULT_BRANCHES: &str = "main master HEAD";
/// So many addresses must lead to our files before one that never did is called wrong.
const FEWEST_TRUE: usize = 3;

pub fn claims(doc: &Doc) -> Vec<Claim<Mention>> {
    let is_end = |c: char| c.is_whitespace() || "\"'`<>()[]|#?\\".contains(c);
    let starts = doc.text.match_indices("https://");
    let claims = starts.filter_map(|(at, scheme)| {
        let rest = &doc.text[at + scheme.len()..];
        let address = rest.split(is_end).next()?;
        // `docs/<name>.md` and `app/(shop)/page.tsx` go on.
        let goes_on = rest[address.len()..].starts_with(['<', '(', '[', '\\'])
            && address.ends_with(['/', '-', '_', '.']);
        let (repository, path) = split(address.trim_end_matches(['.', ',', ';', ':', '*', '!']))?;
        let place = doc.place_of(path);
        let is_hidden = doc.comments.iter().any(|it| it.contains(&place.start));
        let mention = Mention {
            path: percent_decode_str(path.trim_end_matches('/'))
                .decode_utf8_lossy()
                .into_owned(),
            form: Form::Address,
            dir: repository,
            locates: true,
        };
        (!goes_on && !is_hidden && !docs::is_placeholder(path))
            .then(|| Claim::at(doc.span(&place), Framing::unconditional(), mention))
    });
    claims.collect()
}

/// The repository as `host/owner/name`, and the path in its default branch.
fn split(address: &str) -> Option<(String, &str)> {
    let (repository, rest) = match address.strip_prefix("raw.githubusercontent.com/") {
        Some(rest) => {
            let (end, _) = rest.match_indices('/').nth(1)?;
            (format!("github.com/{}", &rest[..end]), &rest[end + 1..])
        }
        None => ["/blob/", "/tree/", "/raw/", "/edit/", "/src/branch/"]
            .iter()
            .filter_map(|view| address.split_once(view))
            .min_by_key(|(repository, _)| repository.len())
            .map(|(repository, rest)| (repository.trim_end_matches("/-").to_owned(), rest))?,
    };
    let (branch, path) = rest.trim_start_matches("refs/heads/").split_once('/')?;
    (listed(DEFAULT_BRANCHES, branch) && !path.is_empty()).then(|| (identity(&repository), path))
}

/// What `git+https://github.com/a/b.git`, `git@github.com:a/b` and npm's `a/b` have in common.
fn identity(address: &str) -> String {
    let address = address.to_lowercase();
    let address = address.rsplit("://").next().unwrap_or_default();
    let address = address.rsplit('@').next().unwrap_or_default();
    let address = address.replace("github:", "").replace(':', "/");
    let address = address.split("/tree/").next().unwrap_or_default();
    let address = address.trim_end_matches('/').trim_end_matches(".git");
    match address.split('/').count() {
        2 => format!("github.com/{address}"),
        _ => address.trim_start_matches("www.").to_owned(),
    }
}

/// The repository that the root's manifests name or, failing that, most of the others. A package in
/// a subfolder may name the mirror that it is published from.
fn own_repository(project: &Project) -> Option<String> {
    let mut votes = FxHashMap::<_, (bool, usize)>::default();
    let manifests = project.manifests().iter();
    for file in manifests.filter(|it| Role::of(&it.path) == Role::Product) {
        let module = file.package_name().filter(|_| file.kind == Kind::GoMod);
        let module = module.map(|it| it.split('/').take(3).collect::<Vec<_>>().join("/"));
        let given = file.repository.as_ref().map(|it| it.text.clone());
        if let Some(address) = given.or(module) {
            let (is_of_the_root, count) = votes.entry(identity(&address)).or_default();
            *is_of_the_root |= docs::is_at_root(&file.path);
            *count += 1;
        }
    }
    let most = votes
        .into_iter()
        .max_by(|a, b| (a.1, &a.0).cmp(&(b.1, &b.0)));
    Some(most?.0)
}

/// The one lesson is under our repository: whether nearly all of its addresses lead to this tree's files.
pub fn learn(project: &Project, addresses: &[Claim<Mention>], lessons: &mut Rows) {
    if let Some(own) = own_repository(project) {
        let ours = addresses.iter().filter(|it| it.dir == own);
        let (found, missing): (Vec<_>, Vec<_>) =
            ours.partition(|it| project.tree.contains(&it.path));
        lessons.insert(&own, &is_closed(found.len(), missing.len(), FEWEST_TRUE));
    }
}

pub fn verdict(project: &Project, lessons: &Table, claim: &Claim<Mention>) -> Verdict {
    let is_this_tree: bool = lessons.get(&claim.dir).ok_or(Reason::AnothersName)?;
    let path = claim.path.as_str();
    if project.tree.contains(path) {
        return holds(Evidence::path(path));
    }
    Reason::MayExist.when(may_exist(project, path) || paths::join("", path).is_none())?;
    let absence = Absence::of(project, path);
    // A fork, or a repository that was split up, may still name the one that has the file.
    Reason::OpenList.unless(absence.witness == Witness::History || is_this_tree)?;
    let meant = absence.meant.as_ref().map(|it| it.replace(' ', "%20"));
    let message = format!("the address leads to `{path}`, which this repository does not have");
    (absence.refutation(message).suggest(meant))
        .sure_if(absence.is_sure)
        .into()
}
