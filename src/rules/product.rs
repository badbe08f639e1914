//! The `product` rule.

use serde::{Deserialize, Serialize};

use super::readers::{is_portable, is_readme, mentions};
use super::{Evidence, Finding, Rule, Witness, rule};
use crate::base::paths;
use crate::base::text::{self, listed};
use crate::code::manifests::technologies::DATABASES;
use crate::code::manifests::{Dependency, Kind, ManifestFile};
use crate::code::symbols::Presence;
use crate::context::business::claims as business;
use crate::docs::{Doc, Place, Span, Stance};
use crate::project::{DocFile, Project, Statement};

rule! {
    /// A statement about what the product can do, which its code refutes.
    ///
    /// | Witness | Example |
    /// |---|---|
    /// | history | "Supports MySQL", and a commit removed the driver |
    /// | closed list | "Supports PostgreSQL and MySQL", and only PostgreSQL has a driver or occurs in the code |
    /// | counter-example | "SQLite is not yet supported", "only PostgreSQL is supported" or "SAML is coming soon", and the product depends on its library and uses it; "zero dependencies", and the package has some |
    /// | counter-example | "No subscriptions" or "completely free", and the code bills a subscription; "English only", "no roles" or "single-tenant", and it has catalogues, roles or a tenant key |
    /// | closed list | "Available in German" or "Roles: admin, editor", and the catalogues or the roles lack one; "an early prototype", and the version is past 1.0 |
    ///
    /// Left alone: prices in a doc that also names a paid offer or self-hosting, databases that an ORM could reach without a driver of ours, libraries that only
    /// tests use, and limits of one feature ("search is not supported on SQLite").
    Product = "product"
}

/// What is not a database, yet shows by its library that it is supported. A `*` ends a prefix.
const CAPABILITIES: &[(&str, &str)] = &[
    ("ChromaDB", "chromadb"),
    (
        "Elasticsearch",
        "elasticsearch @elastic/elasticsearch github.com/elastic/go-elasticsearch*",
    ),
    (
        "GraphQL",
        "graphql graphene strawberry-graphql async-graphql juniper github.com/99designs/gqlgen",
    ),
    ("gRPC", "grpcio @grpc/grpc-js tonic grpc"),
    (
        "Kafka",
        "kafkajs kafka-python confluent-kafka rdkafka github.com/segmentio/kafka-go github.com/IBM/sarama",
    ),
    (
        "LDAP",
        "ldapjs ldapts ldap3 python-ldap django-auth-ldap net-ldap github.com/go-ldap/ldap*",
    ),
    (
        "Memcached",
        "memcached memjs pymemcache dalli github.com/bradfitz/gomemcache",
    ),
    (
        "OIDC",
        "openid-client openidconnect mozilla-django-oidc omniauth_openid_connect github.com/coreos/go-oidc*",
    ),
    (
        "Passkeys",
        "@simplewebauthn/server webauthn webauthn-rs github.com/go-webauthn/webauthn",
    ),
    (
        "S3",
        "@aws-sdk/client-s3 aws-sdk-s3 github.com/aws/aws-sdk-go-v2/service/s3 league/flysystem-aws-s3-v3",
    ),
    (
        "SAML",
        "@node-saml/* samlify passport-saml python3-saml pysaml2 ruby-saml omniauth-saml github.com/crewjam/saml onelogin/php-saml",
    ),
    (
        "WebSockets",
        "ws socket.io websockets tokio-tungstenite github.com/gorilla/websocket github.com/coder/websocket",
    ),
];
/// Other ways to write a name of the tables.
const ALIASES: [(&str, &str); 4] = [
    ("Postgres", "PostgreSQL"),
    ("Mongo", "MongoDB"),
    ("WebSocket", "WebSockets"),
    ("SQLite3", "SQLite"),
];
const SQL_DATABASES: &str = "MySQL PostgreSQL SQLite";
/// Packages through which the user, and not the project, picks a database driver.
const ANY_DATABASE: &str = "sqlalchemy flask-sqlalchemy sqlmodel django peewee activerecord rails sequel laravel/framework illuminate/database \
    doctrine/orm doctrine/dbal knex sequelize typeorm kysely";

/// What comes before or after the name, in lower case and without "yet" or "currently".
const DENIED_BEFORE: [&str; 7] = [
    "does not support",
    "doesn't support",
    "do not support",
    "don't support",
    "no support for",
    "coming soon",
    "there is no",
];
const DENIED_AFTER: [&str; 11] = [
    "is not supported",
    "are not supported",
    "isn't supported",
    "not supported",
    "is unsupported",
    "support is planned",
    "support is coming",
    "is coming soon",
    "coming soon",
    "support coming soon",
    "support is not implemented",
];
const ONLY_BEFORE: [&str; 3] = [
    "only supports",
    "supports only",
    "only supported database is",
];
const SUPPORT_WORDS: &str = "supports supported support backend backends";
const NO_DEPENDENCIES: [&str; 6] = [
    "zero dependencies",
    "zero-dependency",
    "no dependencies",
    "dependency-free",
    "no external dependencies",
    "no runtime dependencies",
];

#[derive(Serialize, Deserialize)]
pub struct Claim {
    span: Span,
    says: Says,
}

#[derive(Serialize, Deserialize)]
enum Says {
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
    type Claim = Claim;

    fn claims(doc: &Doc) -> Vec<Claim> {
        let about_business = business::read(doc).into_iter();
        let mut claims: Vec<_> = about_business
            .map(|(span, says)| Claim {
                span,
                says: Says::Business(says),
            })
            .collect();
        for run in doc.prose.iter().filter(|_| !is_portable(doc.path)) {
            let text = doc.slice(run);
            for word in text::words(text)
                .filter(|word| word.starts_with(char::is_uppercase) || word.starts_with("gRPC"))
            {
                let place = doc.place_of(word);
                claims.extend(
                    title_of(word)
                        .and_then(|title| said_of(doc, &place, title))
                        .map(|says| Claim {
                            span: doc.span(&place),
                            says,
                        }),
                );
            }
            if is_readme(doc.path) {
                claims.extend(no_dependencies(doc, text));
            }
        }
        claims
    }

    fn words(claim: &Claim) -> Vec<&str> {
        vec![&claim.span.text]
    }

    fn check(project: &Project, claims: &[(&DocFile, Claim)]) -> Vec<Finding> {
        let judge = |(doc, Claim { span, says }): &(&DocFile, Claim)| match says {
            Says::Supports { name, beside } => unsupported(project, &doc.path, span, name, beside),
            Says::Lacks(name) => supported(project, &doc.path, span, name),
            Says::OnlyDatabase(only) => SQL_DATABASES
                .split(' ')
                .filter(|other| other != only)
                .find_map(|other| supported(project, &doc.path, span, other)),
            Says::Business(says) => {
                business::judge(project, &doc.path, span, says).map(|row| row.finding)
            }
            Says::NoDependencies => dependent(project, &doc.path, span),
        };
        claims.iter().filter_map(judge).collect()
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
    let is_about_product = is_readme(doc.path) && !doc.path.contains('/')
        || crate::docs::is_agent_file(doc.path)
        || mentions(doc.path, "faq limitations");
    let is_whole_clause =
        |rest: &str| rest.is_empty() || listed("but and so", rest.split(' ').nth(1).unwrap_or(""));
    let opens_clause = listed(
        "note but however and",
        before.rsplit(' ').next().unwrap_or(""),
    ) || before.is_empty();
    let is_denied = DENIED_BEFORE.iter().any(|cue| before.ends_with(cue))
        && matches!(after.as_str(), "" | "support")
        || opens_clause
            && DENIED_AFTER
                .iter()
                .filter_map(|cue| after.strip_prefix(cue))
                .any(is_whole_clause);
    if is_denied {
        return is_about_product.then(|| Says::Lacks(title.to_owned()));
    }
    let is_only = ONLY_BEFORE.iter().any(|cue| before.ends_with(cue)) && after.is_empty()
        || before.ends_with("only") && after == "is supported";
    if is_only {
        return (is_about_product && listed(SQL_DATABASES, title))
            .then(|| Says::OnlyDatabase(title.to_owned()));
    }
    let introduced = doc
        .lead_in(block)
        .is_some_and(|lead| mentions(&lead.plain, "supports supported"))
        && before.is_empty();
    let is_supported = (mentions(doc.slice(&sentence), SUPPORT_WORDS) || introduced)
        && !mentions(
            doc.slice(&sentence),
            "not no without unlike soon custom own",
        );
    (is_supported && doc.stance(place) <= Stance::ToBeMade && doc.stance(place) != Stance::Example)
        .then(|| Says::Supports {
            name: title.to_owned(),
            beside,
        })
}

fn no_dependencies(doc: &Doc, text: &str) -> Option<Claim> {
    let lower = text.to_ascii_lowercase();
    let phrase = NO_DEPENDENCIES
        .iter()
        .find_map(|phrase| lower.find(phrase).map(|at| &text[at..at + phrase.len()]))?;
    let place = doc.place_of(phrase);
    let block = doc.block_at(place.start)?;
    let is_pitch = doc.headings_over(block).count() <= 1
        || doc
            .headings_over(block)
            .take(1)
            .any(|heading| mentions(&heading.plain, "features highlights why"));
    let is_qualified = mentions(
        doc.slice(&doc.sentence(&place)),
        "on except besides beyond other apart almost nearly but binary core install",
    );
    let is_plain = is_pitch
        && !is_qualified
        && !matches!(block.kind, crate::docs::BlockKind::Row { .. })
        && doc.stance(&place) == Stance::Stated;
    is_plain.then(|| Claim {
        span: doc.span(&place),
        says: Says::NoDependencies,
    })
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

fn supported(project: &Project, doc: &str, span: &Span, title: &str) -> Option<Finding> {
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
    let mut finding = Finding::new(
        doc,
        span,
        format!("the code supports {title}"),
        Witness::CounterExample,
        evidence,
    );
    finding.evidence.push(Evidence::path(&user.path));
    Some(finding.label(format!("it depends on `{}`", dependency.name)))
}

fn unsupported(
    project: &Project,
    doc: &str,
    span: &Span,
    title: &str,
    beside: &[String],
) -> Option<Finding> {
    let aliases = ALIASES
        .iter()
        .filter(|(_, other)| *other == title)
        .map(|(alias, _)| *alias);
    let mut spellings = [span.text.as_str(), title].into_iter().chain(aliases);
    let is_live = |name: &str| {
        project.code().mentioning(name).iter().any(|file| {
            file.role == paths::Role::Product && file.presence(name) >= Presence::Quoted
        })
    };
    let mut declared = project
        .manifests()
        .iter()
        .flat_map(|file| &file.dependencies);
    let reaches_it = |name: &str| {
        is_package_of(title, name) || listed(SQL_DATABASES, title) && listed(ANY_DATABASE, name)
    };
    if spellings.any(is_live) || declared.any(|dependency| reaches_it(&dependency.name)) {
        return None;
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
        let evidence = Evidence::path(&loss.edit.path).commit(loss.edit.commit);
        let finding = Finding::new(
            doc,
            span,
            format!("the code no longer supports {title}"),
            Witness::History,
            evidence,
        );
        return Some(finding.label(format!("its library was removed {}", loss.edit.when())));
    }
    let is_database = |name: &str| DATABASES.iter().any(|(database, _)| *database == name);
    let (other, (manifest, dependency)) = beside
        .iter()
        .filter(|other| is_database(other))
        .find_map(|other| Some((other, driver(project, other)?)))?;
    (is_database(title) && is_readme(doc)).then(|| {
        let evidence = Evidence::line(&manifest.path, dependency.line);
        Finding::new(
            doc,
            span,
            format!("the code has a driver for {other}, but none for {title}"),
            Witness::ClosedList,
            evidence,
        )
        .label("in no manifest and no source file")
    })
}

/// Only where dependencies are installed with the package: a compiled program has none to its user.
fn dependent(project: &Project, doc: &str, span: &Span) -> Option<Finding> {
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
    // A peer is the user's own dependency.
    project.code().file(&manifest.path).filter(|file| {
        !file.mentions("peerDependencies") && !file.mentions("optionalDependencies")
    })?;
    let dependency = manifest
        .dependencies
        .iter()
        .find(|dependency| !dependency.dev && !dependency.name.starts_with("@types/"))?;
    let evidence = Evidence::line(&manifest.path, dependency.line);
    Some(
        Finding::new(
            doc,
            span,
            "the package has dependencies".into(),
            Witness::CounterExample,
            evidence,
        )
        .label(format!("it depends on `{}`", dependency.name)),
    )
}
