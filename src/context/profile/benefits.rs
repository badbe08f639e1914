//! What a feature does for its user: what the text says, and what its technical terms stand for.

use crate::context::prose::{clipped, first_mention, first_sentence, mentions, word_count};

/// Terms, and the benefit that they stand for.
const TERMS: [(&str, &str); 26] = [
    ("caching|cache|cached|caches|cdn", "faster responses"),
    (
        "jwt|oauth|oauth2|oidc|openid|saml|sso|webauthn|passkey|passkeys|2fa|mfa|ldap",
        "secure sign-in",
    ),
    (
        "websocket|websockets|server-sent events|sse|real-time|realtime",
        "live updates",
    ),
    ("encryption|encrypted|e2ee", "private data"),
    ("rbac|role-based|acl", "control over who can do what"),
    (
        "i18n|l10n|localization|localisation|internationalization|multilingual",
        "works in your language",
    ),
    (
        "webhook|webhooks|rest api|graphql",
        "connects to other tools",
    ),
    (
        "full-text|elasticsearch|meilisearch",
        "finds things quickly",
    ),
    (
        "parallel|parallelized|multithreaded|multi-threaded|concurrent",
        "finishes sooner",
    ),
    ("retry|retries|failover", "recovers from failures"),
    ("backup|backups", "protection from data loss"),
    ("offline", "works without a connection"),
    ("docker|helm|single binary", "simple to deploy"),
    ("plugin|plugins", "can be extended"),
    (
        "rate limiting|rate-limiting|throttling",
        "protection from abuse",
    ),
    (
        "audit log|audit logs|audit trail",
        "a record of who did what",
    ),
    ("two-factor|totp", "secure sign-in"),
    ("multi-language|translations", "works in your language"),
    ("json api|api access", "connects to other tools"),
    (
        "self-hosted|self-hosting|self-hostable",
        "your data stays with you",
    ),
    (
        "pwa|responsive design|mobile-optimized|mobile-friendly",
        "works on any device",
    ),
    ("csv|opml", "your data is portable"),
    ("ocr", "text in pictures can be searched"),
    ("bulk", "many changes at once"),
    ("keyboard shortcuts|hotkeys", "faster to work with"),
    ("wysiwyg|drag and drop|drag-and-drop", "no markup to learn"),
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
    let at_gain = GAINS
        .iter()
        .filter_map(|gain| Some(lower.find(&format!(" {gain}"))? + 1));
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
        .filter(|(terms, _)| mentions(&lower, terms))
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
    let lower = text.to_ascii_lowercase();
    let term = TERMS
        .iter()
        .find_map(|(terms, _)| first_mention(&lower, terms))?;
    let at = lower.find(term)?;
    text.get(at..at + term.len()).map(str::to_owned)
}
