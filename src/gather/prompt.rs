//! The key terms of a prompt.

use super::words::{self, Piece, Stem, Term};
use crate::base::text::listed;

/// A longer prompt is searched by its beginning.
const MAX_WORDS: usize = 32;

const GRAMMAR: &str = "a about above after all also an and another any are as at be because been \
    before being below between both but by can could did do does doesn don each either etc for \
    from had has have he her here his how i if in instead into is isn it its just let lets like ll \
    may me might more most must my need needs no nor not of on once one only onto or other our \
    out over own per please re same shall she should so some such than that the their them then \
    there these they this those through to too under until up upon us use used uses using ve very \
    via want wants was we were what when where whether which while who why will with within \
    without would you your \
    avec das del dem den der des die du ein eine el et für la las le les los mit para por pour \
    que un una und une von zu для из или как на не от по при что";
/// These ask for a feature, and say nothing about which.
const REQUESTS: &str = "ability able add added adding adds additional allow allowed allowing allows \
    basic better capability enable enabled enables enhance enhanced feat feature functionality \
    handling implement implemented implementation improve improved improvements initial introduce \
    make makes new now possibility possible provide support supported supports \
    agregar ajouter añadir hinzufügen добавить";
/// These belong to the word before them: "sign in", "sort by".
const PARTICLES: &str = "all by in on out up";
const UNSPACED_GRAMMAR: &str = "的了和与及或在为给把을를의에";
const ACTIONS: &str = "accept activate approve archive assign attach ban block bookmark cancel clone \
    close compare compress connect convert copy create deactivate decline delete disable \
    disconnect dismiss download duplicate edit encrypt expire export filter follow forward \
    generate hide impersonate import invite lock merge migrate move mute notify pause pay pin \
    preview print publish purge rank redirect refresh refund register reject remind remove rename \
    renew reorder replace reply resend reset restore resume retry revoke rotate save schedule \
    search send share sign snooze sort split submit subscribe suspend sync transfer translate \
    unarchive undo unlock unsubscribe update upload validate verify vote";

pub struct Key {
    /// As the prompt spells it, in lower case.
    pub text: String,
    /// The run that it was cut from, in a script without spaces. Otherwise the same as `text`.
    pub whole: String,
    pub stem: Stem,
    pub is_action: bool,
}

/// Two of the prompt's words, side by side in either order.
pub struct Phrase {
    pub text: String,
    /// The positions of its words. A word with its particle has the same one twice.
    pub words: [usize; 2],
}

pub struct Query {
    /// All the words in their order, in lower case.
    pub said: Vec<String>,
    pub words: Vec<Key>,
    pub phrases: Vec<Phrase>,
    /// The words' terms, and then the phrases'. The search knows a term by its position here.
    pub terms: Vec<Term>,
}

impl Query {
    pub fn new(prompt: &str) -> Self {
        let actions: Vec<_> = ACTIONS.split(' ').map(|verb| Stem::of(verb).term).collect();
        let mut words: Vec<Key> = Vec::new();
        let mut pairs = Vec::new();
        let (mut before, mut is_adjacent) = (None::<usize>, false);
        for (text, whole, stem) in candidates(prompt) {
            if !is_key(&text) {
                if let Some(at) = before.filter(|_| is_adjacent && listed(PARTICLES, &text)) {
                    let phrase = format!("{} {text}", words[at].text);
                    pairs.push((words[at].stem.then(&stem), phrase, [at, at]));
                }
                is_adjacent = false;
                continue;
            }
            let known = words.iter().position(|key| key.stem.term == stem.term);
            let at = known.unwrap_or(words.len());
            if at == MAX_WORDS || pairs.len() > 3 * MAX_WORDS {
                break;
            }
            let is_spaced = !text.starts_with(words::is_unspaced);
            if known.is_none() {
                words.push(Key {
                    is_action: actions.contains(&stem.term),
                    text,
                    whole,
                    stem,
                });
            }
            if let Some(before) = before.filter(|before| is_spaced && *before != at) {
                for [a, b] in [[before, at], [at, before]] {
                    let phrase = format!("{} {}", words[a].text, words[b].text);
                    pairs.push((words[a].stem.then(&words[b].stem), phrase, [a, b]));
                }
            }
            (before, is_adjacent) = (is_spaced.then_some(at), true);
        }

        let mut terms: Vec<_> = words.iter().map(|key| key.stem.term).collect();
        let mut phrases = Vec::new();
        for (term, text, words) in pairs {
            if !terms.contains(&term) {
                terms.push(term);
                phrases.push(Phrase { text, words });
            }
        }
        let said = words::pieces(prompt).take(8 * MAX_WORDS);
        Self {
            said: said.map(|it| it.text.to_lowercase()).collect(),
            words,
            phrases,
            terms,
        }
    }

    pub fn is_word(&self, term: usize) -> bool {
        term < self.words.len()
    }

    /// The positions of the terms that a sorted list holds.
    pub fn among(&self, sorted: &[Term]) -> Vec<usize> {
        let is_held = |at: &usize| sorted.binary_search(&self.terms[*at]).is_ok();
        (0..self.terms.len()).filter(is_held).collect()
    }

    /// The positions of the terms that a name or a sentence holds.
    pub fn within(&self, text: &str) -> Vec<usize> {
        self.among(&words::terms(text))
    }

    /// These terms in words: the phrases, and then the words that no phrase has.
    pub fn spell(&self, terms: &[usize]) -> Vec<&str> {
        let (mut said, mut spelled) = (Vec::new(), Vec::new());
        let phrase = |term: &usize| self.phrases.get(term.checked_sub(self.words.len())?);
        for phrase in terms.iter().filter_map(phrase) {
            if !phrase.words.iter().any(|word| said.contains(word)) {
                said.extend(phrase.words);
                spelled.push(phrase.text.as_str());
            }
        }
        let rest = terms.iter().filter(|term| !said.contains(term));
        spelled.extend(rest.filter_map(|term| Some(self.words.get(*term)?.text.as_str())));
        spelled
    }
}

fn is_key(word: &str) -> bool {
    (word.chars().nth(1).is_some() || word.starts_with(words::is_unspaced))
        && !word.chars().all(char::is_numeric)
        && !listed(GRAMMAR, word)
        && !listed(REQUESTS, word)
}

/// The prompt's words, each with its run and stem. A script without spaces gives no words, so
/// every two neighbouring characters stand for one.
fn candidates(prompt: &str) -> Vec<(String, String, Stem)> {
    let is_unspaced = |piece: &Piece| piece.text.starts_with(words::is_unspaced);
    let is_grammar = |piece: &Piece| {
        let is_hiragana = |c| ('\u{3040}'..='\u{309f}').contains(&c);
        UNSPACED_GRAMMAR.contains(piece.text) || piece.text.starts_with(is_hiragana)
    };
    let mut pieces: Vec<_> = words::pieces(prompt).collect();
    if !pieces.iter().all(is_grammar) {
        pieces.retain(|piece| !is_grammar(piece));
    }
    let is_run = |a: &Piece, b: &Piece| {
        is_unspaced(a) && is_unspaced(b) && a.start + a.text.len() == b.start
    };
    let mut found = Vec::new();
    for run in pieces.chunk_by(is_run) {
        let whole = run.iter().take(MAX_WORDS).map(|piece| piece.text);
        let whole = whole.collect::<String>().to_lowercase();
        if let [word] = run {
            found.push((whole.clone(), whole.clone(), Stem::of(word.text)));
        }
        for pair in run.windows(2) {
            let text = [pair[0].text, pair[1].text].concat();
            let stem = Stem::of(&text);
            found.push((text, whole.clone(), stem));
        }
    }
    found
}
