//! The keys of feature flags, where they are listed and where they are asked for.

use super::{File, SignalKind, Signals, lists};
use crate::base::paths;
use crate::code::app::names;
use crate::code::syntax::{Item, Tok};

/// Functions that take a flag's key, folded.
const CHECKS: &str = "isfeatureenabled featureenabled isfeatureflagenabled featureflagenabled usefeatureflag usefeatureflagenabled \
    getfeatureflag hasfeatureflag isflagenabled flagenabled flagisactive switchisactive boolvariation usefeatureison checkgate";
/// Every check, client and list has one of these in its name.
const TELLING_PARTS: [&str; 6] = [
    "feature",
    "flag",
    "flipper",
    "_is_active",
    "variation",
    "checkgate",
];
/// Objects of flag libraries, and the methods of theirs that take a key.
const CLIENTS: [&str; 6] = [
    "Flipper",
    "Feature",
    "FeatureFlag",
    "FeatureFlags",
    "unleash",
    "growthbook",
];
const CLIENT_CHECKS: [&str; 7] = [
    "enabled?",
    "disabled?",
    "active",
    "define",
    "isEnabled",
    "is_enabled",
    "isOn",
];
/// The last word in the name of a list of flags. `FeatureFlagFilter` is only about them.
const LIST_ENDINGS: &str = "flag flags toggle toggles key keys name names enum defaults schema";

pub(super) fn read(file: &File, signals: &mut Signals) {
    let source = file.source;
    let file_name = names::fold(paths::stem(source.path))
        + &names::fold(paths::name(paths::parent(source.path)));
    let is_flags_file = file_name.contains("featureflag") || file_name.contains("featuretoggle");
    if !is_flags_file && !file.has_any(&TELLING_PARTS) {
        return;
    }
    let mut add = |tok: Tok| {
        if let Some(key) = tok
            .name()
            .filter(|key| names::is_key(key) && !tok.is_fragment())
        {
            signals.add(SignalKind::Flag, key, tok.line());
        }
    };
    for item in source
        .outline()
        .filter(|item| lists_flags(*item, is_flags_file))
    {
        lists::of_item(item).into_iter().for_each(&mut add);
        item.members()
            .filter(|member| member.declared_type().text() == "boolean")
            .for_each(|member| add(member.tok));
    }
    let is_check = |tok: &Tok| {
        let text = tok.text();
        let is_likely = text.len() > 8 && TELLING_PARTS.iter().any(|part| names::holds(text, part));
        tok.is_any(&CLIENT_CHECKS) && tok.behind(2).is_any(&CLIENTS)
            || is_likely && crate::base::text::listed(CHECKS, &names::fold(text))
    };
    for call in source.all().tokens().filter(is_check).filter_map(Tok::call) {
        call.arguments
            .split(",")
            .take(2)
            .find(|argument| argument.string().is_some())
            .into_iter()
            .for_each(|key| add(key.first()));
    }
}

fn lists_flags(item: Item, is_flags_file: bool) -> bool {
    if !names::holds(item.name, "feature") && !names::holds(item.name, "flag") {
        return false;
    }
    let snake = names::snake(item.name);
    let says_so = snake.contains("feature_flag") || snake.contains("feature_toggle");
    let is_short =
        is_flags_file && crate::base::text::listed("feature features flag flags", &snake);
    is_short
        || says_so
            && (crate::base::text::listed(
                LIST_ENDINGS,
                snake.rsplit('_').next().unwrap_or_default(),
            ))
}
