//! Locale codes, and files that hold several languages under their codes.

use super::{File, SignalKind, Signals};
use crate::base::text::listed;
use crate::code::syntax::{Language, Tok};

/// ISO 639-1, the country codes that projects mistake for it, and the usual three-letter codes.
const LANGUAGES: &str = "aa ab af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cs cv cy da de dv dz ee el en \
    eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi hr ht hu hy ia id ie ig io is it iw ja jv ka kg ki kk kl km kn \
    ko ks ku kw ky la lb lg li ln lo lt lv mg mi mk ml mn mr ms mt my nb nd ne nl nn no ny oc om or os pa pl ps pt qu rm rn ro \
    ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr tt ug uk ur uz ve vi vo wa wo xh \
    yi yo zh zu cn cz dk gr jp ua ach ast ceb ckb dsb fil fur gsw haw hsb kab kmr nan nds sat scn sco szl tok tzm vec yue zgh";

/// Is this a language's code, with or without a script and a region: `pt`, `pt-BR`, `zh_Hant`?
pub fn is_locale(text: &str) -> bool {
    let mut parts = text.split(['-', '_', '@']);
    let is_variant = |part: &str| {
        part.len() == 2 && part.bytes().all(|byte| byte.is_ascii_alphabetic())
            || listed(
                "hans hant latn cyrl arab latin 419 formal informal",
                &part.to_lowercase(),
            )
    };
    (2..=14).contains(&text.len())
        && parts
            .next()
            .is_some_and(|language| language.len() <= 3 && listed(LANGUAGES, language))
        && parts.all(is_variant)
}

/// Two letters that are no language's.
pub fn is_other_code(text: &str) -> bool {
    text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_lowercase()) && !is_locale(text)
}

/// Beside `us` and `au`, `de` and `fr` are countries.
pub fn are_countries(other_codes: usize, has_english: bool) -> bool {
    other_codes >= 2 && !has_english
}

pub(super) fn read(file: &File, signals: &mut Signals) {
    let path = file.source.path.to_ascii_lowercase();
    if !["locale", "i18n", "translation", "l10n"]
        .iter()
        .any(|word| path.contains(word))
    {
        return;
    }
    let all = file.source.all();
    let mut add = |keys: Vec<Tok>| {
        let codes: Vec<_> = keys
            .iter()
            .filter_map(|key| Some((code(*key)?, key.line())))
            .collect();
        let strangers = keys.iter().filter_map(|key| key.name());
        let strangers = strangers.filter(|key| is_other_code(key)).count();
        let has_english = codes.iter().any(|(code, _)| code.starts_with("en"));
        if codes.len() >= 2
            && codes.len() * 2 > keys.len()
            && !are_countries(strangers, has_english)
        {
            codes
                .iter()
                .for_each(|(code, line)| signals.add(SignalKind::Locale, code, *line));
        }
    };
    let catalogues = |open: Tok<'_>| {
        let pairs = open.group().pairs().filter(|(_, value)| {
            value.first().is_any(&["{", "["]) && value.first().group().has(":")
        });
        pairs.map(|(key, _)| key.index).collect::<Vec<_>>()
    };
    match file.language {
        Language::Yaml => add(all
            .tokens()
            .filter(|tok| tok.starts_line() && tok.indent() == 0 && tok.name().is_some())
            .collect()),
        Language::Json => add(catalogues(all.first())
            .into_iter()
            .map(|index| all.get(index))
            .collect()),
        Language::JavaScript | Language::Python => {
            for item in file
                .source
                .outline()
                .filter(|item| item.value().first().is("{"))
            {
                add(catalogues(item.value().first())
                    .into_iter()
                    .map(|index| all.get(index))
                    .collect());
            }
        }
        _ => {}
    }
}

fn code<'a>(key: Tok<'a>) -> Option<&'a str> {
    // A bare `pt-BR` is three tokens.
    let text = if key.next().is("-") {
        key.until(key.ahead(3)).text()
    } else {
        key.name()?
    };
    is_locale(text).then_some(text)
}

#[test]
fn codes_are_told_from_other_short_names() {
    for code in ["de", "pt-BR", "zh_Hant_TW", "es-419", "sr@latin", "fil"] {
        assert!(is_locale(code), "{code}");
    }
    for name in ["js", "ui", "index", "en-route", "is_valid", "EN"] {
        assert!(!is_locale(name), "{name}");
    }
}
