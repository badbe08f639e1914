//! What the code says of the business. It is read first, and documents only add to it.

use super::domains::Nouns;
use super::model::{Answer, Origin, Source};
use crate::base::phrases::{Phrases, phrases};
use crate::context::Models;
use crate::context::circumstances::Circumstances;
use crate::context::codebase::{Charge, Cited, Codebase, Entity, MarkerKind, Topic, listing};
use crate::context::markdown::{code, plain};
use crate::context::prose::enumerated;
use crate::project::Project;

const MAX_ROLE_SETS: usize = 3;
const MAX_NAMES: usize = 12;
static RETENTION_JOBS: Phrases = Phrases::new(
    "retention purge_old purge_expired purge_deleted purge_inactive anonymi* gdpr erasure",
);

/// Names as code spans. A long list is cut, and says so.
pub fn names<'n>(names: impl Iterator<Item = &'n str>) -> String {
    let mut spans: Vec<_> = names.take(MAX_NAMES + 1).map(code).collect();
    if let Some(last) = spans.get_mut(MAX_NAMES) {
        *last = "more".into();
    }
    enumerated(&spans)
}

pub fn target_users(codebase: &Codebase) -> Vec<Answer> {
    let sets = codebase.role_sets().into_iter().take(MAX_ROLE_SETS);
    let actors = sets.map(|set| {
        let mut answer = Answer::stated(
            Source::at(&set[0].path, set[0].line),
            set.iter().map(|role| role.name.clone()).collect(),
            listing(&set),
            "the code lists its roles",
        );
        if !set[0].is_proven {
            (answer.is_confident, answer.basis) = (false, "the name of a list in the code");
        }
        answer
    });
    actors.chain(languages(codebase)).collect()
}

fn main_catalogue(codebase: &Codebase) -> Option<&Cited> {
    codebase
        .main_locale()
        .filter(|_| codebase.locales.len() > 1)
}

fn languages(codebase: &Codebase) -> Option<Answer> {
    let first = main_catalogue(codebase)?;
    let served = match codebase.locales.len() {
        ..=MAX_NAMES => names(codebase.locales.iter().map(|locale| locale.name.as_str())),
        _ => format!("{} and many more", code(&first.name)),
    };
    Some(Answer::stated(
        first.into(),
        vec![format!("{} locales", codebase.locales.len())],
        format!("Languages with a catalogue: {served}"),
        "the code has their catalogues",
    ))
}

/// The first call that moves money in this way, and its provider.
pub fn charge(codebase: &Codebase, wanted: Charge) -> Option<(&str, &Cited)> {
    let mut charges = codebase
        .payments
        .iter()
        .flat_map(|payment| payment.charges.iter().map(move |charge| (payment, charge)));
    charges
        .find(|(_, (kind, _))| *kind == wanted)
        .map(|(payment, (_, call))| (payment.name.as_str(), call))
}

pub fn business_model(project: &Project, nouns: &Nouns) -> Vec<Answer> {
    let codebase = project.codebase();
    let cluster = |entities: &[&Entity]| names(entities.iter().map(|entity| entity.name.as_str()));
    let answer =
        |value: &str, reading: &str, kind: Charge, entities: Vec<&Entity>, is_enough: bool| {
            let stored = if !is_enough {
                String::new()
            } else {
                format!(", with {} in the data model", cluster(&entities))
            };
            let first = entities
                .first()
                .map(|entity| Source::at(&entity.path, entity.line));
            match charge(codebase, kind) {
                Some((provider, call)) => {
                    let answer = Answer::inferred(
                        call.into(),
                        value,
                        format!(
                            "{}: {reading} through {}{stored}",
                            code(value),
                            plain(provider)
                        ),
                        "the payment integration",
                    );
                    Some(
                        first
                            .filter(|_| is_enough)
                            .into_iter()
                            .fold(answer, Answer::citing),
                    )
                }
                None => Some(Answer::inferred(
                    first.filter(|_| is_enough)?,
                    value,
                    format!("{}: {reading}{stored}", code(value)),
                    "a cluster of entities",
                )),
            }
        };
    // Alone, a `Subscription` is as likely to be a reader who follows something.
    let mut billing = nouns.ending("plan subscription invoice");
    // A floor plan has no price.
    billing.retain(|entity| {
        let words = crate::code::app::names::snake(&entity.name);
        !words.contains("_plan")
            || phrases!("subscription billing price pricing payment").occur_in(&words)
    });
    let is_billing = !nouns.ending("subscription").is_empty()
        && (billing.len() == 3
            || billing.len() == 2 && !codebase.payments.is_empty()
            || nouns.named("plan subscription").len() == 2);
    let billing = if is_billing {
        billing
    } else {
        nouns.named("plan subscription invoice")
    };
    let subscription = answer(
        "subscription",
        "recurring billing",
        Charge::Subscription,
        billing,
        is_billing,
    );
    let trade = nouns.named("listing bid auction seller payout");
    let is_market = trade.len() >= 3;
    let marketplace = answer(
        "marketplace",
        "payouts to other parties",
        Charge::SplitPayout,
        trade,
        is_market,
    );
    let commerce = nouns.named("order cart checkout shipment fulfillment");
    let is_shop = commerce.len() >= 3 || commerce.len() == 2 && !codebase.payments.is_empty();
    // Beside a subscription, a one-off charge is an add-on unless there is a shop.
    let sales = answer(
        "per-transaction",
        "one-off sales",
        Charge::OneOff,
        commerce,
        is_shop,
    )
    // Where each tenant keeps a shop, the sales are theirs.
    .filter(|_| !is_shop || codebase.tenancy.is_empty())
    .filter(|_| is_shop || subscription.is_none() && marketplace.is_none());
    let mut answers: Vec<_> = [subscription, marketplace, sales]
        .into_iter()
        .flatten()
        .collect();

    let is_ad_library = |name: &str| {
        phrases!("adsense admob google-mobile-ads google_mobile_ads play-services-ads react-gpt")
            .occur_in(name)
    };
    if let Some((file, dependency)) = project
        .manifests()
        .dependencies()
        .find(|(_, dependency)| !dependency.dev && is_ad_library(&dependency.name))
    {
        let text = format!("`advertising`: it depends on {}", code(&dependency.name));
        answers.push(Answer::inferred(
            Source::at(&file.path, dependency.line),
            "advertising",
            text,
            "an advertising library",
        ));
    }
    let (spaces, members) = (
        nouns.named("workspace organization organisation team tenant"),
        nouns.ending("member membership"),
    );
    if let (Some(space), Some(member), true) = (
        spaces.first(),
        members.first(),
        answers.is_empty()
            && codebase.payments.is_empty()
            && project.manifests().license().is_none()
            // Terms that are not recognised may be public all the same.
            && !project.tree.children("").any(|it| it.to_lowercase().starts_with("licen")),
    ) {
        let text = format!(
            "`internal-tooling`: {} with no billing and no public licence",
            cluster(&[space, member])
        );
        answers.push(Answer::inferred(
            Source::at(&space.path, space.line),
            "internal-tooling",
            text,
            "a cluster of entities",
        ));
    }
    answers
}

/// What could be measured. The code never gives a target.
pub fn kpis(codebase: &Codebase) -> Vec<Answer> {
    let candidate = |source: Source, value: &str, why: String| {
        Answer::inferred(
            source,
            value,
            format!("Candidate: {value}, since {why}"),
            "what the code runs",
        )
    };
    let payment =
        codebase
            .payments
            .first()
            .map(|payment| match charge(codebase, Charge::Subscription) {
                Some((provider, call)) => candidate(
                    call.into(),
                    "paid conversion and churn",
                    format!("it bills subscriptions through {}", plain(provider)),
                ),
                None => candidate(
                    Source::at(&payment.path, payment.line),
                    "checkout conversion",
                    format!("it takes payments through {}", plain(&payment.name)),
                ),
            });
    let queue = codebase.queues.first().map(|queue| {
        candidate(
            queue.into(),
            // A timer has no queue.
            if queue.name.contains("cron") || queue.name.contains("schedul") {
                "job failures"
            } else {
                "queue lag and job failures"
            },
            format!("it runs jobs on {}", plain(&queue.name)),
        )
    });
    let jobs = || {
        let job = codebase
            .jobs
            .iter()
            .find(|it| !codebase.upkeep.contains(&it.name))?;
        Some(candidate(
            job.into(),
            "job failures",
            "it runs background jobs".into(),
        ))
    };
    let search = codebase
        .concern(Topic::Search)
        .and_then(|concern| concern.entry_points.first());
    let search = search.map(|entry| {
        candidate(
            entry.into(),
            "search latency",
            format!("it searches with {}", code(&entry.name)),
        )
    });
    [payment, queue.or_else(jobs), search]
        .into_iter()
        .flatten()
        .collect()
}

pub fn constraints(project: &Project) -> Vec<Answer> {
    let codebase = project.codebase();
    let limit = |source, value: &str, shown: String| {
        Answer::inferred(
            source,
            value,
            format!("{}: {shown}", crate::context::prose::capitalized(value)),
            "the data model",
        )
    };
    let isolation = codebase.scope().map(|key| {
        limit(
            Source::at(&key.path, key.line),
            if codebase.tenancy.is_empty() {
                "ownership"
            } else {
                "tenant isolation"
            },
            key.reading(),
        )
    });
    let kinds = [
        (
            MarkerKind::Audit,
            "auditing",
            "authorship or changes are recorded in",
        ),
        (
            MarkerKind::SoftDelete,
            "soft deletion",
            "some deleted rows are kept and marked by",
        ),
        (
            MarkerKind::Translation,
            "translated content",
            "texts are stored per language in",
        ),
    ];
    let markers = kinds.into_iter().filter_map(|(kind, value, shown)| {
        let marker = codebase.markers.iter().find(|marker| marker.kind == kind)?;
        Some(limit(
            Source::at(&marker.path, marker.line),
            value,
            format!("{shown} {}", code(&marker.name)),
        ))
    });
    let purge = codebase
        .jobs
        .iter()
        .find(|job| RETENTION_JOBS.occur_in(&crate::code::app::names::snake(&job.name)));
    let retention = purge.map(|job| {
        Answer::inferred(
            job.into(),
            "data retention",
            format!("Data retention: the job {} removes data", code(&job.name)),
            "a job's name",
        )
    });
    let i18n = main_catalogue(codebase).map(|first| {
        let text = format!(
            "Internationalisation: text for users is kept in locale catalogues, such as {}",
            code(&first.name)
        );
        Answer::stated(
            first.into(),
            vec!["internationalisation".into()],
            text,
            "the code has their catalogues",
        )
    });
    isolation
        .into_iter()
        .chain(i18n)
        .chain(markers)
        .chain(retention)
        .chain(team(project))
        .collect()
}

/// It is there with or without history, so that every clone agrees on which facets are open.
fn team(project: &Project) -> Option<Answer> {
    let size = Circumstances::of(project).bands().map(|it| it.authors);
    let said = size.map_or("not measured without history".into(), |size| {
        format!("{size} in the last 12 months, counting every author of a commit")
    });
    let mut answer = Answer::stated(
        Source::History,
        vec![format!("team size {said}")],
        format!("Team size: {said}"),
        "the authors of commits",
    );
    answer.is_approximate = true;
    (project.codebase().coverage.files > 0).then_some(answer)
}

/// A document's words are confirmed where they name a role that the code has.
pub fn confirm_by_roles(answers: &mut [Answer], codebase: &Codebase) {
    for answer in answers
        .iter_mut()
        .filter(|answer| answer.origin == Origin::Document)
    {
        let said = answer.values.join(" ").to_lowercase();
        let is_named = |name: String| {
            name != "user"
                && name.len() > 3
                && [format!("{name}s"), name]
                    .iter()
                    .any(|it| crate::base::text::has_phrase(&said, it))
        };
        if let Some(role) = codebase
            .roles
            .iter()
            .find(|role| role.is_proven && is_named(role.name.to_lowercase().replace('_', " ")))
        {
            answer.confirm(
                Source::at(&role.path, role.line),
                "a document and the code's roles agree",
            );
        }
    }
}
