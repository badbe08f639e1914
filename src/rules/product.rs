//! The `product` rule.

use serde::{Deserialize, Serialize};

use super::{Docket, Rule, Verdicts, rule};
use crate::base::paths;
use crate::base::phrases::{Phrases, phrases};
use crate::base::text::{self, listed};
use crate::code::manifests::technologies::DATABASES;
use crate::code::manifests::{Dependency, Kind, ManifestFile};
use crate::code::symbols::Presence;
use crate::context::business::claims as business;
use crate::docs::{Claim, Doc, Framing, Mood, Place, is_at_root, is_readme};
use crate::project::{Project, Statement};
use crate::witness::{Evidence, Reason, Refutation, Verdict, Witness, holds};
use crate::world::packages::{ALIASES, ANY_DATABASE, CAPABILITIES, SQL_DATABASES};

rule! {
    /// A statement about what the product can do, which its code refutes.
    ///
    /// | Witness | Example |
    /// |---|---|
    /// | history | "Supports MySQL", and a commit removed the driver |
    /// | closed list | "Supports PostgreSQL and MySQL", and only PostgreSQL has a driver or occurs in the code |
    /// | counter-example | "SQLite is not yet supported", "only PostgreSQL is supported" or "SAML is coming soon", and the product depends on its library and uses it; "zero dependencies", and the package has some |
    /// | counter-example | "No subscriptions" or "completely free", and the code bills a subscription; "English only", "no roles" or "single-tenant", and it has translations, roles or a tenant key |
    /// | closed list | "Available in German" or "Roles: admin, editor", and the translations or the roles lack one; "an early prototype", and the version is 1.1 or later |
    ///
    /// Left alone: "free" in a doc that also names a paid offer or self-hosting, databases that an
    /// ORM could reach without a driver of ours, libraries that only tests use, and limits of one
    /// feature ("search is not supported on SQLite").
    Product = "product"
}

/// What comes right before or after the name, once "yet" and "currently" are left out.
static DENIED_BEFORE: Phrases = Phrases::new(
    "does_not_support doesn't_support do_not_support don't_support no_support_for coming_soon there_is_no",
);
static DENIED_AFTER: Phrases = Phrases::new(
    "is_not_supported are_not_supported isn't_supported not_supported is_unsupported support_is_planned \
    support_is_coming is_coming_soon coming_soon support_coming_soon support_is_not_implemented",
);
static ONLY_BEFORE: Phrases =
    Phrases::new("only_supports supports_only only_supported_database_is");
static SUPPORT_WORDS: Phrases = Phrases::new("supports supported support backend backends");
static NO_DEPENDENCIES: Phrases = Phrases::new(
    "zero_dependencies zero_dependency no_dependencies dependency_free no_external_dependencies no_runtime_dependencies",
);

#[derive(Serialize, Deserialize)]
pub enum Says {
    /// With the other names in the same sentence.
    Supports {
        name: String,
        beside: Vec<String>,
    },
    Lacks(String),
    OnlyDatabase(String),
    NoDependencies,
    Business(business::Says),
}

impl Rule for Product {
    type What = Says;

    fn claims(doc: &Doc) -> Vec<Claim<Says>> {
        let about_business = business::read(doc).into_iter();
        let mut claims: Vec<_> = about_business
            .map(|(span, says)| Claim::at(span, Framing::unconditional(), Says::Business(says)))
            .collect();
        for text in doc.prose.iter().map(|run| doc.slice(run)) {
            for word in text::words(text)
                .filter(|word| word.starts_with(char::is_uppercase) || word.starts_with("gRPC"))
            {
                let place = doc.place_of(word);
                claims.extend(
                    title_of(word)
                        .and_then(|title| said_of(doc, &place, title))
                        .map(|says| match says {
                            Says::Supports { .. } => doc.claim(&place, says),
                            // "Not yet" and "planned" are the claim itself.
                            _ => Claim::at(
                                doc.span(&place),
                                Framing {
                                    standing: doc.standing(),
                                    ..Framing::unconditional()
                                },
                                says,
                            ),
                        }),
                );
            }
            claims.extend(
                Some(text)
                    .filter(|_| is_readme(doc.path))
                    .and_then(|text| no_dependencies(doc, text)),
            );
        }
        claims
    }

    fn judge(project: &Project, docket: &Docket<Says>) -> Verdicts {
        let judge = |claim: &Claim<Says>| {
            let counter_example = match &claim.what {
                Says::Supports { name, beside } => {
                    return unsupported(project, claim, name, beside);
                }
                Says::Lacks(name) => supported(project, name),
                Says::OnlyDatabase(only) => SQL_DATABASES
                    .split(' ')
                    .filter(|other| other != only)
                    .find_map(|other| supported(project, other)),
                Says::Business(says) => business::judge(project, &claim.doc, &claim.span, says)
                    .map(|row| row.finding.into()),
                Says::NoDependencies => dependent(project, &claim.doc),
            };
            counter_example.ok_or(Reason::NoWitness)?.into()
        };
        docket.each(judge)
    }
}

fn technologies() -> impl Iterator<Item = &'static (&'static str, &'static str)> {
    DATABASES.iter().chain(CAPABILITIES)
}

fn title_of(word: &str) -> Option<&'static str> {
    let alias = ALIASES
        .iter()
        .find(|(alias, _)| *alias == word)
        .map(|(_, title)| *title);
    alias.or_else(|| {
        technologies()
            .map(|(title, _)| *title)
            .find(|title| title.eq_ignore_ascii_case(word))
    })
}

/// The words of a piece of a sentence, without those that do not change its sense.
fn plain(text: &str) -> String {
    let lower = text.to_lowercase().replace('’', "'");
    text::words(&lower)
        .filter(|word| !listed("yet currently now still", word))
        .collect::<Vec<_>>()
        .join(" ")
}

fn said_of(doc: &Doc, place: &Place, title: &str) -> Option<Says> {
    let sentence = doc.sentence(place);
    let (before, after) = (
        plain(doc.slice(&(sentence.start..place.start))),
        plain(doc.slice(&(place.end..sentence.end))),
    );
    let block = doc.block_at(place.start)?;
    let beside: Vec<_> = text::words(doc.slice(&sentence))
        .filter_map(title_of)
        .filter(|other| *other != title)
        .map(str::to_owned)
        .collect();
    // A limit in a feature's own page, or with a condition attached, is about that feature.
    let is_about_product = is_readme(doc.path) && is_at_root(doc.path)
        || crate::docs::is_agent_file(doc.path)
        || phrases!("faq limitations").occur_in(doc.path);
    let is_whole_clause =
        |rest: &str| rest.is_empty() || listed("but and so", rest.split(' ').nth(1).unwrap_or(""));
    let opens_clause = listed(
        "note but however and",
        before.rsplit(' ').next().unwrap_or(""),
    ) || before.is_empty();
    let denial_after = DENIED_AFTER
        .find(&after)
        .next()
        .filter(|(place, _)| place.start == 0);
    let is_denied = DENIED_BEFORE.end(&before) && matches!(after.as_str(), "" | "support")
        || opens_clause
            && denial_after.is_some_and(|(place, _)| is_whole_clause(&after[place.end..]));
    if is_denied {
        return is_about_product.then(|| Says::Lacks(title.to_owned()));
    }
    let is_only = ONLY_BEFORE.end(&before) && after.is_empty()
        || before.ends_with("only") && after == "is supported";
    if is_only {
        return (is_about_product && listed(SQL_DATABASES, title))
            .then(|| Says::OnlyDatabase(title.to_owned()));
    }
    let introduced = doc
        .lead_in(block)
        .is_some_and(|lead| phrases!("supports supported").occur_in(&lead.plain))
        && before.is_empty();
    let is_supported = (SUPPORT_WORDS.occur_in(doc.slice(&sentence)) || introduced)
        && !phrases!("not no without unlike soon custom own").occur_in(doc.slice(&sentence));
    (is_supported && doc.framing(place).mood != Mood::Example).then(|| Says::Supports {
        name: title.to_owned(),
        beside,
    })
}

fn no_dependencies(doc: &Doc, text: &str) -> Option<Claim<Says>> {
    let place = doc.place_of(&text[NO_DEPENDENCIES.find(text).next()?.0]);
    let block = doc.block_at(place.start)?;
    let is_pitch = doc.headings_over(block).count() <= 1
        || doc
            .headings_over(block)
            .take(1)
            .any(|heading| phrases!("features highlights why").occur_in(&heading.plain));
    let is_qualified =
        phrases!("on except besides beyond other apart almost nearly but binary core install")
            .occur_in(doc.slice(&doc.sentence(&place)));
    let is_plain =
        is_pitch && !is_qualified && !matches!(block.kind, crate::docs::BlockKind::Row { .. });
    is_plain.then(|| doc.claim(&place, Says::NoDependencies))
}

fn is_package_of(title: &str, name: &str) -> bool {
    let mut packages = technologies()
        .filter(|(other, _)| *other == title)
        .flat_map(|(_, packages)| packages.split(' '));
    packages.any(|package| {
        package
            .strip_suffix('*')
            .map_or(name == package, |prefix| name.starts_with(prefix))
    })
}

/// The product's own dependency on a technology's library.
fn driver<'a>(project: &'a Project, title: &str) -> Option<(&'a ManifestFile, &'a Dependency)> {
    project
        .manifests()
        .dependencies()
        .find(|(file, dependency)| {
            file.kind != Kind::Compose && !dependency.dev && is_package_of(title, &dependency.name)
        })
}

fn supported(project: &Project, title: &str) -> Option<Refutation> {
    let (manifest, dependency) = driver(project, title)?;
    let package = paths::name(crate::code::manifests::without_major(&dependency.name));
    let users = [title, package].into_iter().flat_map(|name| {
        project
            .code()
            .mentioning(name)
            .into_iter()
            .filter(move |file| file.presence(name) >= Presence::Quoted)
    });
    let user = users.into_iter().find(|file| {
        file.role == paths::Role::Product
            && !crate::code::manifests::is_manifest(&file.path)
            && !file.path.starts_with('.')
    })?;
    let evidence = Evidence::line(&manifest.path, dependency.line);
    let mut refutation = Refutation::new(
        Witness::CounterExample,
        format!("the code supports {title}"),
        evidence,
    );
    refutation.evidence.push(Evidence::path(&user.path));
    Some(refutation.label(format!("it depends on `{}`", dependency.name)))
}

fn unsupported(project: &Project, claim: &Claim<Says>, title: &str, beside: &[String]) -> Verdict {
    let aliases = ALIASES
        .iter()
        .filter(|(_, other)| *other == title)
        .map(|(alias, _)| *alias);
    let holder = |name: &str| {
        project.code().mentioning(name).into_iter().find(|file| {
            file.role == paths::Role::Product && file.presence(name) >= Presence::Quoted
        })
    };
    let reaches_it = |name: &str| {
        is_package_of(title, name) || listed(SQL_DATABASES, title) && listed(ANY_DATABASE, name)
    };
    let declaring = || {
        project
            .manifests()
            .iter()
            .find(|file| file.dependencies.iter().any(|it| reaches_it(&it.name)))
            .map(|file| &file.path)
    };
    if let Some(path) = [claim.text(), title]
        .into_iter()
        .chain(aliases)
        .find_map(holder)
        .map(|file| &file.path)
        .or_else(declaring)
    {
        return holds(Evidence::path(path));
    }
    let manifests = project
        .manifests()
        .product()
        .filter(|file| file.kind.ecosystem().is_some());
    let is_it = |statement: &Statement| matches!(statement, Statement::DependsOn { name, .. } if is_package_of(title, name));
    if let Some(loss) = manifests
        .flat_map(|file| project.manifest_losses(&file.path))
        .find(|loss| is_it(&loss.statement))
    {
        let message = format!("the code no longer supports {title}");
        return Refutation::history(
            message,
            "its library was removed",
            &loss.edit,
            Evidence::path(&loss.edit.path),
        )
        .into();
    }
    let is_database = |name: &str| DATABASES.iter().any(|(database, _)| *database == name);
    let (other, (manifest, dependency)) = beside
        .iter()
        .filter(|other| is_database(other))
        .find_map(|other| Some((other, driver(project, other)?)))
        .ok_or(Reason::NoWitness)?;
    Reason::OpenList.unless(is_database(title) && is_readme(&claim.doc))?;
    let message = format!("the code has a driver for {other}, but none for {title}");
    Refutation::unlisted(message, Evidence::line(&manifest.path, dependency.line))
        .label("in no manifest and no source file")
        .into()
}

/// Refutes "zero dependencies", but only for an npm package or a gem, whose users install them. A
/// compiled program may fairly say so.
fn dependent(project: &Project, doc: &str) -> Option<Refutation> {
    let mut beside = project
        .manifests()
        .in_folder(paths::parent(doc))
        .iter()
        .filter(|file| file.kind.is_package());
    let manifest = beside.next().filter(|file| {
        beside.next().is_none()
            && !file.private
            && matches!(file.kind, Kind::PackageJson | Kind::Gemspec)
    })?;
    // Peer and optional dependencies are the user's choice, so a package with any is left alone.
    project.code().file(&manifest.path).filter(|file| {
        !file.mentions("peerDependencies") && !file.mentions("optionalDependencies")
    })?;
    let dependency = manifest
        .dependencies
        .iter()
        .find(|dependency| !dependency.dev && !dependency.name.starts_with("@types/"))?;
    let evidence = Evidence::line(&manifest.path, dependency.line);
    let refutation = Refutation::new(
        Witness::CounterExample,
        "the package has dependencies".into(),
        evidence,
    );
    Some(refutation.label(format!("it depends on `{}`", dependency.name)))
}
