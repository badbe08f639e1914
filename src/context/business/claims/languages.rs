//! Names of languages, and the codes that their catalogues go by.

const LANGUAGES: &str = "Afrikaans:af Albanian:sq Arabic:ar Basque:eu Bengali:bn Bulgarian:bg Catalan:ca Chinese:zh Croatian:hr Czech:cs,cz \
    Danish:da,dk Dutch:nl English:en Esperanto:eo Estonian:et Farsi:fa Finnish:fi French:fr Galician:gl German:de Greek:el,gr Hebrew:he,iw \
    Hindi:hi Hungarian:hu Icelandic:is Indonesian:id,in Irish:ga Italian:it Japanese:ja,jp Korean:ko,kr Latvian:lv Lithuanian:lt Malay:ms \
    Norwegian:no,nb,nn Persian:fa Polish:pl Portuguese:pt,br Romanian:ro Russian:ru Serbian:sr Slovak:sk Slovenian:sl Spanish:es Swahili:sw \
    Swedish:sv,se Tamil:ta Thai:th Turkish:tr Ukrainian:uk,ua Urdu:ur Vietnamese:vi,vn Welsh:cy Deutsch:de Français:fr Español:es \
    Italiano:it Português:pt Nederlands:nl Polski:pl Русский:ru 日本語:ja 中文:zh 简体中文:zh 한국어:ko";

/// The codes of a language, by its name as prose spells it.
pub fn codes(name: &str) -> Option<impl Iterator<Item = &'static str>> {
    let mut entries = LANGUAGES
        .split(' ')
        .filter(|_| !name.starts_with(char::is_lowercase));
    entries
        .find_map(|entry| entry.strip_prefix(name)?.strip_prefix(':'))
        .map(|codes| codes.split(','))
}

/// Is this catalogue, such as `pt-BR` or `german`, in that language?
pub fn is_in(locale: &str, language: &str) -> bool {
    let base = locale.split(['-', '_', '@']).next().unwrap_or(locale);
    base.eq_ignore_ascii_case(language)
        || codes(language)
            .is_some_and(|mut codes| codes.any(|code| code.eq_ignore_ascii_case(base)))
}
