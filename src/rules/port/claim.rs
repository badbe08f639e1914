//! The ports that a doc gives.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::base::phrases::Phrases;
use crate::docs::{self, Block, Claim, Doc, Framing, Mood, Place, Standing};
use crate::rules::invocation::{self, Program};

const HOSTS: &[&str] = &["localhost:", "127.0.0.1:", "0.0.0.0:"];
const PHRASES: &[&str] = &["on port ", "at port ", "default port ", "port is "];
/// Words of a sentence that tells where the program is found once it runs.
static ARRIVALS: Phrases = Phrases::new(
    "open visit browse browser navigate access accessible available running runs listens listening served \
    serves starts started",
);

#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// The text sends its reader there, to reach this project.
    Destination,
    /// The container's side of `docker run -p`, with its image.
    Container(Program),
    Passing,
}

pub fn claims(doc: &Doc) -> Vec<Claim<Kind>> {
    let mut claims = containers(doc);
    let mut chosen = FxHashSet::default();
    let mut given = Vec::new();
    for block in &doc.blocks {
        let words = doc
            .slice(&block.place)
            .split(|c: char| !c.is_ascii_alphanumeric());
        for number in words.filter(|word| is_port(word)) {
            let place = doc.place_of(number);
            let sentence = doc.sentence(&place);
            let before = doc
                .slice(&(sentence.start..place.start))
                .trim_end_matches(['`', '*']);
            let line = doc.slice(&sentence);
            let is_setting = block.language().is_some()
                && !before
                    .trim_end_matches(|c: char| !"/ \n".contains(c))
                    .ends_with("//")
                && !line.contains("on port");
            if !is_setting
                && HOSTS
                    .iter()
                    .chain(PHRASES)
                    .any(|sign| before.ends_with(sign))
            {
                given.push((block, place));
            } else if block.language().is_some()
                || before.ends_with(['=', ':'])
                || before.ends_with("-port ")
                || before.ends_with("-p ")
            {
                chosen.insert(number);
            }
        }
    }
    for (block, place) in given
        .into_iter()
        .filter(|(_, place)| !chosen.contains(doc.slice(place)))
    {
        let claim = doc.claim(&place, Kind::Passing);
        let is_destination =
            claim.framing.mood < Mood::Example && is_destination(doc, block, &place);
        claims.push(if is_destination {
            claim.map(|_| Kind::Destination).reframed(Framing::anchored)
        } else {
            claim
        });
    }
    claims
}

fn is_port(word: &str) -> bool {
    word.len() >= 4 && !word.starts_with('0') && word.parse::<u16>().is_ok()
}

fn is_destination(doc: &Doc, block: &Block, place: &Place) -> bool {
    let is_about_project = docs::is_readme(doc.path) && docs::is_at_root(doc.path)
        || doc.standing() == Standing::Instructions;
    is_about_project
        && block.language().is_none()
        && ARRIVALS.occur_in(doc.slice(&doc.sentence(place)))
}

fn containers(doc: &Doc) -> Vec<Claim<Kind>> {
    let mut claims = Vec::new();
    for shell in doc.commands() {
        let words = &shell.command.words;
        let Some((image @ Program::Image(_), arguments)) = invocation::launched(words) else {
            continue;
        };
        // Arguments, variables and mounted settings may all choose another port.
        let is_configured = |text: &str| {
            text.to_lowercase().contains("port") || text.contains("ADDR") || text.contains("LISTEN")
        };
        if !arguments.is_empty() || words.iter().any(|word| is_configured(&word.text)) {
            continue;
        }
        for pair in words
            .windows(2)
            .filter(|pair| matches!(pair[0].text.as_str(), "-p" | "--publish"))
        {
            let mapping = doc.slice(&shell.place(&pair[1]));
            let inner = mapping
                .trim_end_matches("/tcp")
                .rsplit(':')
                .next()
                .filter(|number| is_port(number));
            let claim = inner
                .map(|number| doc.claim(&doc.place_of(number), Kind::Container(image.clone())));
            claims.extend(claim.map(|claim| claim.reframed(Framing::anchored)));
        }
    }
    claims
}
