//! Licence texts, told apart by phrases that only they contain.

use memchr::memmem;

use super::{Item, Manifest};

/// SPDX ids with a telling phrase, in lower case and without punctuation. The GNU licences name
/// one another, so they are known by their dated titles and by the notices that apply them.
const PHRASES: &[(&str, &str)] = &[
    ("0BSD", "with or without fee is hereby granted the software"),
    ("AGPL-3.0", "gnu affero general public license version 3"),
    ("AGPL-3.0", "terms of the gnu affero general public license"),
    ("Apache-2.0", "apache license version 2 0"),
    ("Artistic-2.0", "the artistic license 2 0"),
    (BSD, "redistribution and use in source and binary forms"),
    ("BSL-1.0", "boost software license"),
    ("BUSL-1.1", "business source license"),
    ("BlueOak-1.0.0", "blue oak model license"),
    ("CC-BY-4.0", "creative commons attribution 4 0"),
    ("CC-BY-NC-4.0", "attribution noncommercial 4 0"),
    (
        "CC-BY-NC-SA-4.0",
        "attribution noncommercial sharealike 4 0",
    ),
    ("CC-BY-SA-4.0", "attribution sharealike 4 0"),
    ("CC0-1.0", "cc0 1 0"),
    ("EPL-1.0", "eclipse public license v 1 0"),
    ("EPL-2.0", "eclipse public license v 2 0"),
    ("EUPL-1.2", "european union public licence"),
    ("Elastic-2.0", "elastic license 2 0"),
    ("FSL-1.1", "functional source license"),
    ("GPL-2.0", "gnu general public license version 2 june 1991"),
    (
        "GPL-2.0",
        "gnu general public license as published by the free software foundation either version 2",
    ),
    (
        "GPL-3.0",
        "gnu general public license version 3 29 june 2007",
    ),
    (
        "GPL-3.0",
        "gnu general public license as published by the free software foundation either version 3",
    ),
    ("ISC", "with or without fee is hereby granted provided that"),
    (
        "LGPL-2.1",
        "gnu lesser general public license version 2 1 february 1999",
    ),
    ("LGPL-3.0", "gnu lesser general public license version 3"),
    ("LGPL-3.0", "terms of the lgplv3"),
    (
        "MIT",
        "permission is hereby granted free of charge to any person obtaining a copy",
    ),
    ("MPL-2.0", "mozilla public license version 2 0"),
    ("MPL-2.0", "mozilla public license v 2 0"),
    (
        "PostgreSQL",
        "without fee and without a written agreement is hereby granted",
    ),
    ("SSPL-1.0", "server side public license"),
    (
        "Unlicense",
        "free and unencumbered software released into the public domain",
    ),
    ("WTFPL", "you want to public license"),
    (
        "Zlib",
        "altered source versions must be plainly marked as such",
    ),
];

const BSD: &str = "BSD-2-Clause";

/// What the third clause adds to the BSD licence.
const NO_ENDORSEMENT: &str = "to endorse or promote products";

/// Words shortly before a licence's name that give it only a part of the work, and those that give it the rest.
const PARTS: [&str; 4] = ["directory ", "directories ", "folder ", "third party "];
const THE_REST: [&str; 3] = ["outside ", "except ", "other "];
/// Terms that are added to a permissive licence, which is then no longer that licence.
const RESTRICTIONS: [&str; 3] = ["compete with", "non commercial", "noncommercial"];
const PERMISSIVE: [&str; 3] = ["MIT", "Apache-2.0", BSD];
/// Ends the name of such a licence.
pub const RESTRICTED: &str = " with added restrictions";

/// Lists the licences that the text grants: that of the whole work, and then those of its parts.
pub(super) fn read(text: &str, manifest: &mut Manifest) {
    let mut plain = String::with_capacity(text.len());
    let mut line_starts = Vec::new();
    for line in text.lines() {
        line_starts.push(plain.len());
        for word in line
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
        {
            plain.push_str(word);
            plain.push(' ');
        }
    }
    plain.make_ascii_lowercase();

    let find = |phrase: &str| memmem::find(plain.as_bytes(), phrase.as_bytes());
    let is_for_part = |at: usize| {
        let before = &plain[at.saturating_sub(120)..at];
        let has = |words: &[&str]| words.iter().any(|word| before.contains(word));
        has(&PARTS) && !has(&THE_REST)
    };
    let mut found: Vec<_> = PHRASES
        .iter()
        .filter_map(|&(id, phrase)| {
            let places = memmem::find_iter(plain.as_bytes(), phrase.as_bytes());
            // The MPL defines a term by naming the GNU licences, and grants none of them.
            let places = places.filter(|at| {
                !plain[at.saturating_sub(160)..*at].contains("secondary license means")
            });
            let (is_part, at) = places.map(|at| (is_for_part(at), at)).min()?;
            Some((is_part, at, id))
        })
        .collect();
    found.sort_unstable();
    // Other licences' texts have such words themselves, so they count only beside a sole permissive one.
    let is_narrowed = |id| {
        found.len() == 1
            && PERMISSIVE.contains(&id)
            && RESTRICTIONS.iter().any(|words| find(words).is_some())
    };
    if let Some(&(_, at, id)) = found.first()
        && (is_narrowed(id) || find("commons clause").is_some_and(|at| !is_for_part(at)))
    {
        let line = line_starts.partition_point(|&start| start <= at);
        manifest
            .licenses
            .extend(Item::new(&format!("{id}{RESTRICTED}"), line as u32));
        return;
    }
    for (_, at, id) in found {
        let id = if id == BSD && find(NO_ENDORSEMENT).is_some() {
            "BSD-3-Clause"
        } else {
            id
        };
        if manifest.licenses.iter().all(|known| known.text != id) {
            let line = line_starts.partition_point(|&start| start <= at);
            manifest.licenses.extend(Item::new(id, line as u32));
        }
    }
}
