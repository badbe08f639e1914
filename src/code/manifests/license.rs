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

/// Lists the licences that the text grants, in its own order.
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
    let mut found: Vec<_> = PHRASES
        .iter()
        .filter_map(|&(id, phrase)| Some((find(phrase)?, id)))
        .collect();
    found.sort_unstable();
    for (at, id) in found {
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
