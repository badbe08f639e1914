use super::places::links::{Destination, LocalLink, Resolver, local_links};
use super::places::{Absence, respelt};
use super::{Finding, Rule, Witness, rule};
use crate::base::paths;
use crate::docs::{self, Doc};
use crate::project::{DocFile, Project};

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
    /// Left alone: web addresses, files that git ignores, paths inside submodules, placeholders, and
    /// pages that a site's build may generate.
    Link = "link"
}

impl Rule for Link {
    type Claim = LocalLink;

    fn claims(doc: &Doc) -> Vec<LocalLink> {
        let mut links = local_links(doc);
        // `[text](url)` shows the syntax, and `LICENSE` names a file.
        let names_a_file = |path: &str| {
            path.contains(['.', '/'])
                || !path.is_empty()
                    && !["url", "link"]
                        .iter()
                        .any(|word| path.to_lowercase().contains(word))
        };
        links.retain(|link| names_a_file(&link.path));
        links
    }

    fn check(project: &Project, claims: &[(&DocFile, LocalLink)]) -> Vec<Finding> {
        let resolver = Resolver::new(project);
        let judge = |(doc, link): &(&DocFile, LocalLink)| {
            let Destination::Missing { path, base } = resolver.resolve(&doc.path, link) else {
                return None;
            };
            let page = format!("{path}.md");
            let is_route =
                paths::extension(&path).is_empty() && resolver.sites.of(&doc.path).is_some();
            let mut absence = Absence::of(project, if is_route { &page } else { &path });
            // It was written as if the doc were at the root.
            if let Some(meant) =
                paths::join("", &link.path).filter(|path| project.tree.file(path).is_some())
                && absence.witness == Witness::ClosedList
            {
                absence = Absence::near(meant);
            }
            let is_made_up = docs::is_placeholder(&link.path)
                || !link.path.contains(['.', '/'])
                    && !is_route
                    && link.path.starts_with(char::is_lowercase);
            if is_made_up && absence.witness == Witness::ClosedList {
                return None;
            }
            let suggestion = absence.meant.as_ref().map(|meant| {
                let meant = meant
                    .strip_suffix(".md")
                    .filter(|_| is_route)
                    .unwrap_or(meant);
                let rest = link
                    .span
                    .text
                    .find(['?', '#'])
                    .map_or("", |at| &link.span.text[at..]);
                let address = respelt(&link.path, &base, meant)
                    .replace(' ', "%20")
                    .replace('(', "%28")
                    .replace(')', "%29");
                address + rest
            });
            let message = format!("the link's target `{}` does not exist", link.path);
            let finding = Finding::new(
                &doc.path,
                &link.span,
                message,
                absence.witness,
                absence.evidence,
            );
            Some(finding.label(absence.label).suggest(suggestion))
        };
        claims.iter().filter_map(judge).collect()
    }
}
