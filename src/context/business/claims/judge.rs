//! Looks in the code for a witness against a claim. Code that is silent refutes nothing.

use super::{Contradiction, Says, languages};
use crate::base::names::fold;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::context::Models;
use crate::context::business::code::charge;
use crate::context::business::maturity::stable_version;
use crate::context::codebase::{Actor, Charge, Cited, Codebase};
use crate::context::prose::{clipped, enumerated, tidy};
use crate::docs::Span;
use crate::history::Edit;
use crate::project::Project;
use crate::settings::Facet;
use crate::witness::{Evidence, Finding, Witness};

/// What the code shows instead, and where.
struct Refutation {
    message: String,
    witness: Witness,
    evidence: Evidence,
    /// The change that made the claim false.
    edit: Option<Edit>,
}

impl Refutation {
    fn new(witness: Witness, message: String, path: &str, line: u32) -> Self {
        Self {
            message,
            witness,
            evidence: Evidence::line(path, line),
            edit: None,
        }
    }

    fn counter(message: String, path: &str, line: u32) -> Self {
        Self::new(Witness::CounterExample, message, path, line)
    }
}

pub fn judge(project: &Project, doc: &str, span: &Span, says: &Says) -> Option<Contradiction> {
    let codebase = || project.codebase();
    let (facet, refutation) = match says {
        Says::NoSubscription | Says::Free | Says::PreRevenue => (
            Facet::BusinessModel,
            charges(codebase(), &[Charge::Subscription]),
        ),
        Says::NoPayments => (
            Facet::BusinessModel,
            charges(
                codebase(),
                &[Charge::Subscription, Charge::OneOff, Charge::SplitPayout],
            ),
        ),
        Says::Language { among } => (
            Facet::Constraints,
            missing_language(project, &span.text, among),
        ),
        Says::LanguageCount(count) => (Facet::Constraints, fewer_languages(codebase(), *count)),
        Says::EnglishOnly => (Facet::Constraints, translation(codebase())),
        Says::Role { among } => (Facet::TargetUsers, missing_role(project, &span.text, among)),
        Says::AllRoles(named) => (Facet::TargetUsers, further_role(codebase(), named)),
        Says::NoRoles => (Facet::TargetUsers, any_roles(codebase())),
        Says::SingleTenant => (Facet::Constraints, tenant_key(codebase())),
        Says::Unreleased => (Facet::MaturityStage, release(project)),
    };
    let Refutation {
        message,
        witness,
        evidence,
        edit,
    } = refutation?;
    let mut finding = Finding::new(doc, span, message, witness, evidence);
    if let Some(edit) = &edit {
        finding
            .evidence
            .push(Evidence::path(&edit.path).commit(edit.commit));
        finding = Finding {
            witness: Witness::History,
            ..finding
        }
        .label(format!("removed {}", edit.when()));
    }
    let commit = edit.and_then(|edit| project.tree.repo.commit(edit.commit?));
    Some(Contradiction {
        facet,
        finding,
        reason: commit.map(|commit| clipped(&tidy(commit.subject()), 120)),
    })
}

fn charges(codebase: &Codebase, kinds: &[Charge]) -> Option<Refutation> {
    let (kind, (provider, call)) = kinds
        .iter()
        .find_map(|kind| Some((kind, charge(codebase, *kind)?)))?;
    let action = if *kind == Charge::Subscription {
        "bills subscriptions"
    } else {
        "takes payments"
    };
    // Supporters who give every month are not customers.
    let is_gift = ["donat", "sponsor"]
        .iter()
        .any(|word| call.path.to_lowercase().contains(word));
    (!is_gift).then(|| {
        Refutation::counter(
            format!("the code {action} through {provider}"),
            &call.path,
            call.line,
        )
    })
}

fn missing_language(project: &Project, language: &str, among: &[String]) -> Option<Refutation> {
    let locales = &project.codebase().locales;
    let catalogue = |name: &str| {
        locales
            .iter()
            .find(|locale| languages::is_in(&locale.name, name))
    };
    // The source language often has no catalogue.
    if languages::is_in("en", language) || catalogue(language).is_some() {
        return None;
    }
    let sibling = among
        .iter()
        .find_map(|name| catalogue(name))
        .or(locales.first())?;
    let edit = deleted_catalogue(project, sibling, language);
    // The list is about these catalogues only if it names them too.
    let present = among
        .iter()
        .filter(|name| catalogue(name).is_some())
        .count();
    let is_same_list = locales.len() >= 2 && present * 2 >= among.len();
    // Catalogues of another part may be kept in a form that we do not read.
    let has_trace = || {
        let names_it = |part: &str| languages::is_in(paths::stem(part), language);
        let root = paths::ancestors(&sibling.path)
            .find(|folder| !folder.split('/').any(|part| part == sibling.name))
            .unwrap_or_default();
        project.tree.under(root).iter().any(|file| {
            file.role == Role::Product && file.path[root.len()..].split('/').any(names_it)
        })
    };
    let refutation = Refutation::new(
        Witness::ClosedList,
        format!("the locale catalogues have no {language}"),
        &sibling.path,
        sibling.line,
    );
    ((edit.is_some() || is_same_list) && !has_trace()).then_some(Refutation { edit, ..refutation })
}

/// The deletion of a file that was named like a sibling catalogue, but for this language.
fn deleted_catalogue(project: &Project, sibling: &Cited, language: &str) -> Option<Edit> {
    let (before, after) = sibling.path.rsplit_once(&sibling.name)?;
    languages::codes(language)?.find_map(|code| {
        project
            .history()
            .deletion(&format!("{before}{code}{after}"))
    })
}

fn fewer_languages(codebase: &Codebase, claimed: usize) -> Option<Refutation> {
    let [first, _, ..] = codebase.locales.as_slice() else {
        return None;
    };
    let has_english = codebase
        .locales
        .iter()
        .any(|locale| languages::is_in(&locale.name, "English"));
    let count = codebase.locales.len() + usize::from(!has_english);
    // A far smaller number is more likely one part's catalogues than the product's.
    (claimed > count && claimed <= count * 2).then(|| {
        Refutation::new(
            Witness::ClosedList,
            format!("the locale catalogues cover {count} languages"),
            &first.path,
            first.line,
        )
    })
}

fn translation(codebase: &Codebase) -> Option<Refutation> {
    let other = codebase
        .locales
        .iter()
        .find(|locale| !languages::is_in(&locale.name, "English"))?;
    Some(Refutation::counter(
        format!("the code has a catalogue for `{}`", other.name),
        &other.path,
        other.line,
    ))
}

/// `admins` and `Administrator` name `ROLE_ADMIN`.
fn names_role(said: &str, role: &Actor) -> bool {
    let (said, name) = (fold(said), fold(&role.name));
    let (said, name) = (said.trim_end_matches('s'), name.trim_start_matches("role"));
    said.len() >= 3 && name.len() >= 3 && (said.contains(name) || name.contains(said))
}

/// The set of roles that a list is about: the one that has most of its names.
fn set_named<'c>(codebase: &'c Codebase, among: &[String]) -> Option<(usize, Vec<&'c Actor>)> {
    let shared = |set: &[&Actor]| {
        among
            .iter()
            .filter(|said| set.iter().any(|role| names_role(said, role)))
            .count()
    };
    let sets = codebase
        .role_sets()
        .into_iter()
        .rev()
        .filter(|set| set.len() >= 2)
        .map(|set| (shared(&set), set));
    sets.max_by_key(|(shared, set)| (*shared, std::cmp::Reverse(set.len())))
        .filter(|(shared, _)| *shared >= 2 && shared * 2 >= among.len())
}

fn listing(set: &[&Actor]) -> String {
    enumerated(
        &set.iter()
            .take(8)
            .map(|role| format!("`{}`", role.name))
            .collect::<Vec<_>>(),
    )
}

fn missing_role(project: &Project, said: &str, among: &[String]) -> Option<Refutation> {
    let codebase = project.codebase();
    let (_, set) = set_named(codebase, among)?;
    let singular = said.strip_suffix('s').unwrap_or(said).replace(' ', "_");
    // A role may be shown under another name, or held without an enum, as an owner often is.
    let is_in_code = || {
        project
            .code()
            .mentioning(&singular)
            .iter()
            .any(|file| file.role == Role::Product && !file.path.contains("migrat"))
    };
    if codebase.roles.iter().any(|role| names_role(said, role))
        || listed("anonymous public custom more", &singular.to_lowercase())
        || is_in_code()
    {
        return None;
    }
    let edit = project
        .history()
        .edits_dropping(&singular)
        .find(|edit| edit.path == set[0].path);
    let message = format!("the roles in `{}` are {}", set[0].set, listing(&set));
    Some(Refutation {
        edit,
        ..Refutation::new(Witness::ClosedList, message, &set[0].path, set[0].line)
    })
}

fn further_role(codebase: &Codebase, named: &[String]) -> Option<Refutation> {
    let (_, set) = set_named(codebase, named).filter(|(shared, _)| *shared == named.len())?;
    let is_person = |role: &&&Actor| {
        !listed(
            "none unknown system anonymous unspecified",
            &role.name.to_lowercase(),
        )
    };
    let further = set
        .iter()
        .filter(is_person)
        .find(|role| !named.iter().any(|said| names_role(said, role)))?;
    Some(Refutation::new(
        Witness::ClosedList,
        format!("`{}` also has the role `{}`", further.set, further.name),
        &further.path,
        further.line,
    ))
}

fn any_roles(codebase: &Codebase) -> Option<Refutation> {
    let is_access = |set: &Vec<&Actor>| {
        set.len() >= 2
            && set
                .iter()
                .any(|role| names_role("admin", role) || names_role("owner", role))
    };
    let set = codebase.role_sets().into_iter().find(is_access)?;
    Some(Refutation::counter(
        format!("the code has the roles {}", listing(&set)),
        &set[0].path,
        set[0].line,
    ))
}

/// Teams and projects divide one customer's data, so only these nouns show several customers.
fn tenant_key(codebase: &Codebase) -> Option<Refutation> {
    let is_customer = |name: &str| {
        listed(
            "tenant organization organisation org workspace",
            fold(name).trim_end_matches('s'),
        )
    };
    let key = codebase
        .tenancy
        .iter()
        .find(|key| is_customer(&key.tenant))?;
    Some(Refutation::counter(
        format!("the code keeps tenants apart by `{}`", key.name),
        &key.path,
        key.line,
    ))
}

fn release(project: &Project) -> Option<Refutation> {
    let (file, version) =
        stable_version(project).filter(|(_, version)| !version.text.starts_with("1.0."))?;
    Some(Refutation::new(
        Witness::ClosedList,
        "the package's version is past 1.0".into(),
        &file.path,
        version.line,
    ))
}
