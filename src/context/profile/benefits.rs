//! What a feature does for its user: what the text says, and what its technical terms stand for.

use crate::base::phrases::Phrases;
use crate::context::prose::{clipped, first_sentence, word_count};

/// Terms, and the benefit that they stand for.
static TERMS: [(Phrases, &str); 26] = [
    (
        Phrases::new("caching cache cached caches cdn"),
        "faster responses",
    ),
    (
        Phrases::new(
            "jwt oauth oauth2 oidc openid saml sso webauthn passkey passkeys 2fa mfa ldap",
        ),
        "secure sign-in",
    ),
    (
        Phrases::new("websocket websockets server-sent_events sse real-time realtime"),
        "live updates",
    ),
    (Phrases::new("encryption encrypted e2ee"), "private data"),
    (
        Phrases::new("rbac role-based acl"),
        "control over who can do what",
    ),
    (
        Phrases::new("i18n l10n localization localisation internationalization multilingual"),
        "works in your language",
    ),
    (
        Phrases::new("webhook webhooks rest_api graphql"),
        "connects to other tools",
    ),
    (
        Phrases::new("full-text elasticsearch meilisearch"),
        "finds things quickly",
    ),
    (
        Phrases::new("parallel parallelized multithreaded multi-threaded concurrent"),
        "finishes sooner",
    ),
    (
        Phrases::new("retry retries failover"),
        "recovers from failures",
    ),
    (Phrases::new("backup backups"), "protection from data loss"),
    (Phrases::new("offline"), "works without a connection"),
    (
        Phrases::new("docker helm single_binary"),
        "simple to deploy",
    ),
    (Phrases::new("plugin plugins"), "can be extended"),
    (
        Phrases::new("rate_limiting rate-limiting throttling"),
        "protection from abuse",
    ),
    (
        Phrases::new("audit_log audit_logs audit_trail"),
        "a record of who did what",
    ),
    (Phrases::new("two-factor totp"), "secure sign-in"),
    (
        Phrases::new("multi-language translations"),
        "works in your language",
    ),
    (
        Phrases::new("json_api api_access"),
        "connects to other tools",
    ),
    (
        Phrases::new("self-hosted self-hosting self-hostable"),
        "your data stays with you",
    ),
    (
        Phrases::new("pwa responsive_design mobile-optimized mobile-friendly"),
        "works on any device",
    ),
    (Phrases::new("csv opml"), "your data is portable"),
    (Phrases::new("ocr"), "text in pictures can be searched"),
    (Phrases::new("bulk"), "many changes at once"),
    (
        Phrases::new("keyboard_shortcuts hotkeys"),
        "faster to work with",
    ),
    (Phrases::new("wysiwyg"), "no markup to learn"),
];
/// What follows one of these is a benefit. So is what starts with one of `GAINS`.
const JOINTS: [&str; 10] = [
    " so that ",
    " so you ",
    " so your ",
    " lets you ",
    " letting you ",
    " helps you ",
    " allows you to ",
    " allowing you to ",
    "benefits: ",
    "benefit: ",
];
const GAINS: [&str; 21] = [
    "prevent ",
    "avoid ",
    "protect against ",
    "reduce ",
    "improve ",
    "speed up ",
    "without having to ",
    "saves ",
    "saving ",
    "reduces ",
    "reducing ",
    "prevents ",
    "avoids ",
    "improves ",
    "speeds up ",
    "ensures ",
    "no need to ",
    "faster ",
    "better ",
    "easier ",
    "improved ",
];

pub fn of(text: &str) -> Vec<String> {
    let lower = text.to_ascii_lowercase();
    let after_joint = JOINTS.iter().filter_map(|joint| {
        let at = lower.find(joint)?;
        Some(
            at + if joint.starts_with(" so you") {
                " so ".len()
            } else {
                joint.len()
            },
        )
    });
    // What opens a sentence is the feature itself: "Saves articles".
    let at_gain = GAINS.iter().filter_map(|gain| {
        let at = lower.find(&format!(" {gain}"))?;
        let is_repeat = lower[..at].ends_with('.') && lower.starts_with(gain);
        (!is_repeat).then_some(at + 1)
    });
    let stated = after_joint.chain(at_gain).min().map(|at| {
        first_sentence(&text[at..])
            .split([';', '(', ')'])
            .next()
            .unwrap_or_default()
    });
    let stated = stated
        .filter(|benefit| word_count(benefit) >= 2)
        .map(|benefit| clipped(benefit.trim_end_matches(['.', '!', ' ']), 100));
    let implied = TERMS
        .iter()
        .filter(|(terms, _)| {
            terms
                .find(&lower)
                .any(|(at, _)| !is_beside_the_point(&lower[at.end..]))
        })
        .map(|(_, benefit)| (*benefit).to_owned());
    let implied = implied
        .filter(|benefit| {
            stated
                .as_ref()
                .is_none_or(|stated| !stated.eq_ignore_ascii_case(benefit))
        })
        .collect::<Vec<_>>();
    super::distinct(stated.into_iter().chain(implied), usize::MAX)
}

/// The technical term that the text rests on, as the text spells it.
pub fn technical_term(text: &str) -> Option<String> {
    let (at, _) = TERMS
        .iter()
        .find_map(|(terms, _)| terms.find(text).next())?;
    Some(text[at].to_owned())
}

/// In "(self-hosted users only)" the term says who gets the feature, and backup codes are no backups.
fn is_beside_the_point(after: &str) -> bool {
    after.starts_with(" codes")
        || after
            .split_once(')')
            .is_some_and(|(rest, _)| rest.ends_with("only") && !rest.contains('('))
}
