use super::resolve::links::{Destination, LocalLink, Resolver, local_links};
use super::resolve::{Absence, respelt};
use super::{Docket, Rule, Verdicts, rule};
use crate::base::paths;
use crate::docs::{self, Claim, Doc};
use crate::project::Project;
use crate::witness::{Evidence, Reason, Verdict, Witness, holds};

rule! {
    /// A link or an image points at a file that is not in the repository.
    ///
    /// Inline links, reference links, badges and HTML are checked, with exact letter case: a link
    /// that works on macOS can fail on GitHub. The witness is the commit that moved or deleted the
    /// file, a file whose name is nearly the same, or the folder's listing.
    ///
    /// ```markdown
    /// See the [guide](docs/Setup.md).   <!-- the file is docs/setup.md -->
    /// ```
    ///
    /// Under a MkDocs, VitePress, Docusaurus or mdBook config, links follow that site's routing.
    /// On any other site, only links that name a file are checked.
    ///
    /// Left alone: web addresses, files that git ignores, paths inside submodules, placeholders,
    /// and pages that a site's build, one of its plugins or a script may generate. If a site
    /// includes the doc in another page, a link may be relative to either.
    Link = "link"
}

impl Rule for Link {
    type What = LocalLink;
    const SUBJECT: super::Subject = super::Subject::Link;

    fn claims(doc: &Doc) -> Vec<Claim<LocalLink>> {
        let mut links = local_links(doc);
        // `[text](url)` shows the syntax, and `LICENSE` names a file.
        let shows_syntax = |path: &str| {
            ["url", "link"]
                .iter()
                .any(|word| path.to_lowercase().contains(word))
        };
        links.retain(|link| {
            link.path.contains(['.', '/']) || !link.path.is_empty() && !shows_syntax(&link.path)
        });
        links
    }

    fn judge(project: &Project, docket: &Docket<LocalLink>) -> Verdicts {
        let resolver = Resolver::new(project);
        docket.each(|link| judge(project, &resolver, link))
    }
}

fn judge(project: &Project, resolver: &Resolver, link: &Claim<LocalLink>) -> Verdict {
    if link.kind != docs::LinkKind::Address {
        return super::resolve::references::judge(project, link);
    }
    let (path, base, mount) = match resolver.resolve(&link.doc, link)? {
        Destination::Found(path) => return holds(Evidence::path(&path)),
        Destination::Missing { path, base, mount } => (path, base, mount),
    };
    let page = format!("{path}.md");
    let is_route = paths::extension(&path).is_empty() && project.sites().of(&link.doc).is_some();
    let mut absence = Absence::of(project, if is_route { &page } else { &path });
    if absence.witness == Witness::ClosedList {
        let is_a_word = !link.path.contains(['.', '/'])
            && !is_route
            && link.path.contains(char::is_lowercase)
            && (link.path.starts_with(char::is_lowercase) || is_in_a_crate(project, &link.doc));
        // A route of some site, which is not built here.
        let first = link
            .path
            .split('/')
            .nth(1)
            .filter(|_| link.path.starts_with('/') && link.is_route());
        Reason::MayExist.when(!is_route && first.is_some_and(|it| !project.tree.contains(it)))?;
        // It may have been written as if the doc were at the root.
        match paths::join("", &link.path).filter(|path| project.tree.file(path).is_some()) {
            Some(meant) => absence = Absence::near(meant),
            None => Reason::Placeholder.when(is_a_word || docs::is_placeholder(&link.path))?,
        }
    }
    let suggestion = absence.meant.as_ref().map(|meant| {
        let meant = meant
            .strip_suffix(".md")
            .filter(|_| is_route)
            .unwrap_or(meant);
        let rest = link
            .text()
            .find(['?', '#'])
            .map_or("", |at| &link.text()[at..]);
        let address = match respelt(&link.path, &base, meant) {
            inside if inside.starts_with('/') => mount + &inside,
            other => other,
        };
        address
            .replace(' ', "%20")
            .replace('(', "%28")
            .replace(')', "%29")
            + rest
    });
    // In `docs/a.md`, "`LICENSE` does not exist" would puzzle someone who sees one at the root. So
    // the message gives the whole path, `docs/LICENSE`.
    let message = if base.is_empty() || link.path.starts_with('/') {
        format!("the link's target `{}` does not exist", link.path)
    } else {
        format!("the link leads to `{path}`, which does not exist")
    };
    // A site does not serve the files outside its folder.
    let is_reachable = |meant: &String| {
        project
            .sites()
            .of(&link.doc)
            .is_none_or(|site| paths::is_within(meant, &site.pages))
    };
    absence
        .refutation(message)
        .suggest(suggestion)
        .sure_if(absence.is_sure && absence.meant.iter().all(is_reachable))
        .into()
}

/// rustdoc shows a crate's README, and takes `Client` for a link to that type.
fn is_in_a_crate(project: &Project, doc: &str) -> bool {
    paths::join(paths::parent(doc), "Cargo.toml").is_some_and(|it| project.tree.contains(&it))
}
