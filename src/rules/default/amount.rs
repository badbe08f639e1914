//! Compares a documented value with the code's, across units and spellings.

use crate::base::text::listed;

const YES: &str = "true yes on enabled";
const NO: &str = "false no off disabled";
/// Words with which a doc says that there is no value.
const NOTHING: &str =
    "none null nil unset empty undefined n/a required optional auto-detected random unlimited";

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Time,
    Size,
    Share,
}

/// The spellings of each unit, and its size in seconds, bytes or wholes.
const UNITS: &[(&str, Measure, f64)] = &[
    ("ms msec millisecond milliseconds", Measure::Time, 0.001),
    ("s sec secs second seconds", Measure::Time, 1.0),
    ("m min mins minute minutes", Measure::Time, 60.0),
    ("h hr hrs hour hours", Measure::Time, 3600.0),
    ("d day days", Measure::Time, 86_400.0),
    ("w week weeks", Measure::Time, 604_800.0),
    ("month months", Measure::Time, 2_592_000.0),
    ("y year years", Measure::Time, 31_536_000.0),
    ("b byte bytes", Measure::Size, 1.0),
    ("k kb kib", Measure::Size, 1024.0),
    ("mb mib mi megabytes", Measure::Size, 1_048_576.0),
    ("g gb gib gi", Measure::Size, 1_073_741_824.0),
    ("% percent", Measure::Share, 0.01),
];

#[derive(Clone, Copy, PartialEq)]
enum Amount<'a> {
    Switch(bool),
    Number(f64),
    Measured(Measure, f64),
    Text(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Same,
    Different,
    /// The two are not of a kind, or one of them may stand for something else.
    Unknown,
}

pub fn is_unit(word: &str) -> bool {
    unit(word).is_some()
}

fn unit(word: &str) -> Option<(Measure, f64)> {
    let lower = word.to_lowercase();
    UNITS
        .iter()
        .find(|(names, ..)| listed(names, &lower))
        .map(|(_, measure, size)| (*measure, *size))
}

fn parse(text: &str) -> Amount<'_> {
    let text = text
        .trim()
        .trim_matches(['"', '\'', '`'])
        .trim_start_matches(':');
    let lower = text.to_lowercase();
    if listed(YES, &lower) || listed(NO, &lower) {
        return Amount::Switch(listed(YES, &lower));
    }
    match lower.replace([',', '_'], "").parse::<f64>() {
        Ok(number) if number.is_finite() => Amount::Number(number),
        _ => measured(&lower).unwrap_or(Amount::Text(text)),
    }
}

/// `30s`, `1h30m`, `5.minutes` or `10 MB`.
fn measured(text: &str) -> Option<Amount<'static>> {
    let (mut rest, mut total) = (text, None);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let (word, after) = after.split_at(
            after
                .find(|c: char| c.is_ascii_digit())
                .unwrap_or(after.len()),
        );
        let (measure, size) = unit(word.trim_matches([' ', '`']))?;
        let so_far = total.map_or(0.0, |(_, sum)| sum);
        (rest, total) = (
            after,
            Some((measure, so_far + number.parse::<f64>().ok()? * size)),
        );
    }
    total.map(|(measure, sum)| Amount::Measured(measure, sum))
}

pub fn compare(documented: &str, coded: &str) -> Likeness {
    // Decimal and binary sizes are not told apart.
    let is_close = |a: f64, b: f64, measure| {
        (a - b).abs() <= a.abs() * if measure == Measure::Size { 0.08 } else { 1e-9 }
    };
    let is_same = match (parse(documented), parse(coded)) {
        (Amount::Switch(a), Amount::Switch(b)) => a == b,
        (Amount::Number(a), Amount::Number(b)) if a == b => true,
        (_, Amount::Number(b) | Amount::Measured(_, b)) if b <= 0.0 => return Likeness::Unknown,
        (Amount::Number(a), Amount::Number(b)) => [1000.0, 1024.0, 1_048_576.0]
            .iter()
            .any(|scale| a * scale == b || b * scale == a),
        (Amount::Measured(measure, a), Amount::Measured(other, b)) if measure == other => {
            is_close(a, b, measure)
        }
        // A bare number may be in any unit.
        (Amount::Measured(measure, total), Amount::Number(bare))
        | (Amount::Number(bare), Amount::Measured(measure, total)) => {
            let sizes = UNITS
                .iter()
                .filter(|(_, other, _)| *other == measure)
                .map(|(.., size)| *size);
            sizes
                .chain([1.0, 1e-6, 1e-9])
                .any(|size| is_close(total, bare * size, measure))
        }
        (Amount::Text(a), Amount::Text(b)) => return compare_texts(a, b),
        (Amount::Switch(_), Amount::Text("{}" | "[]")) => false,
        _ => return Likeness::Unknown,
    };
    if is_same {
        Likeness::Same
    } else {
        Likeness::Different
    }
}

fn compare_texts(documented: &str, coded: &str) -> Likeness {
    let plain = |text: &str| {
        text.to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
    };
    let (a, b) = (plain(documented), plain(coded));
    let is_vague = |text: &str| {
        text.contains([' ', '<', '{', '[', '$', '~', '*', '\\', '%', '(', ','])
            || listed(NOTHING, &text.to_lowercase())
    };
    let is_local = |text: &str| text.replace("localhost", "127001");
    if is_local(&a) == is_local(&b) && documented.starts_with('~') == coded.starts_with('~') {
        Likeness::Same
    } else if a.is_empty()
        || b.is_empty()
        || is_vague(documented)
        || is_vague(coded)
        || documented.contains('/') && (a.contains(&b) || b.contains(&a))
    {
        Likeness::Unknown
    } else {
        Likeness::Different
    }
}

/// Can the code's value take the documented one's place as it is?
pub fn is_written_alike(documented: &str, coded: &str) -> bool {
    match (parse(documented), parse(coded)) {
        (Amount::Number(_), Amount::Number(_)) | (Amount::Text(_), Amount::Text(_)) => true,
        (Amount::Switch(_), Amount::Switch(_)) => listed("true false", documented),
        (Amount::Measured(..), Amount::Measured(..)) => !documented.contains([' ', '`']),
        _ => false,
    }
}

#[test]
fn units_are_converted() {
    for (documented, coded) in [
        ("30m", "1800s"),
        ("1h30m", "5400"),
        ("5 seconds", "5000"),
        ("10 MB", "10485760"),
        ("10,000", "10000"),
        ("Yes", "true"),
    ] {
        assert!(compare(documented, coded) == Likeness::Same, "{documented}");
    }
    for (documented, coded) in [
        ("30m", "900s"),
        ("5 seconds", "1"),
        ("10", "20"),
        ("off", "true"),
        ("json", "text"),
    ] {
        assert!(
            compare(documented, coded) == Likeness::Different,
            "{documented}"
        );
    }
    for (documented, coded) in [
        ("8", "0"),
        ("~/.cache", "cache"),
        ("none", "text"),
        ("4", "auto"),
    ] {
        assert!(
            compare(documented, coded) == Likeness::Unknown,
            "{documented}"
        );
    }
}
