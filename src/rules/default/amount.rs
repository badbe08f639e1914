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

/// The code's value as the doc would write it, and whether that is certain. `before` is what the code
/// had while the doc was right, which shows the unit of a bare number.
pub fn reworded(documented: &str, before: Option<&str>, coded: &str) -> Option<(String, bool)> {
    /// Bare numbers that lie further apart than this may be in different units.
    const SAME_UNIT_RATIO: f64 = 20.0;
    let as_coded = |is_sure| Some((coded.to_owned(), is_sure));
    match (parse(documented), before.map(parse), parse(coded)) {
        (Amount::Text(_), _, Amount::Text(_)) => as_coded(true),
        (Amount::Switch(_), _, Amount::Switch(_)) => Some((opposite(documented)?, true)),
        (Amount::Number(said), Some(Amount::Number(old)), Amount::Number(_)) if said == old => {
            Some((coded.replace('_', ""), true))
        }
        (_, Some(Amount::Number(old)), Amount::Number(new))
        | (_, Some(Amount::Measured(_, old)), Amount::Measured(_, new))
        | (Amount::Measured(_, old), _, Amount::Measured(_, new)) => {
            match scaled(documented, new / old) {
                Some(text) => Some((text, true)),
                None => as_coded(false).filter(|_| matches!(parse(coded), Amount::Measured(..))),
            }
        }
        (Amount::Number(said), _, Amount::Number(new)) => Some((
            coded.replace('_', ""),
            (said / new).max(new / said) <= SAME_UNIT_RATIO,
        )),
        _ => None,
    }
}

/// "30 minutes" times a half is "15 minutes". A result that is no whole number gives nothing.
fn scaled(documented: &str, factor: f64) -> Option<String> {
    let digits = documented.find(|c: char| !c.is_ascii_digit() && c != '.');
    let (number, unit) = documented.split_at(digits.unwrap_or(documented.len()));
    let new = number.parse::<f64>().ok()? * factor;
    let whole = new.round();
    let is_whole = whole >= 1.0 && (new - whole).abs() < 1e-6;
    let singular = unit.strip_suffix('s').unwrap_or(unit);
    let is_word = is_unit(&format!("{}s", singular.trim())) && singular.trim().len() > 2;
    let unit = match (is_word, whole == 1.0) {
        (true, true) => singular.to_owned(),
        (true, false) => format!("{singular}s"),
        (false, _) => unit.to_owned(),
    };
    (is_whole && !unit.contains(|c: char| c.is_ascii_digit())).then(|| format!("{whole}{unit}"))
}

/// "Off" for "On", in the same letter case.
fn opposite(written: &str) -> Option<String> {
    let pairs = YES.split(' ').zip(NO.split(' '));
    let mut both_ways = pairs.flat_map(|(yes, no)| [(yes, no), (no, yes)]);
    let (word, other) = both_ways.find(|(word, _)| word.eq_ignore_ascii_case(written))?;
    Some(match written {
        _ if written == word => other.to_owned(),
        _ if written == word.to_uppercase() => other.to_uppercase(),
        _ => other[..1].to_uppercase() + &other[1..],
    })
}

#[test]
fn a_new_value_is_written_in_the_docs_unit() {
    for (documented, before, coded, expected) in [
        (
            "1 hour",
            Some("3600000"),
            "7200000",
            Some(("2 hours", true)),
        ),
        ("30 minutes", None, "60s", Some(("1 minute", true))),
        ("5", Some("5000"), "8000", Some(("8", true))),
        ("500ms", Some("500"), "1", Some(("1ms", true))),
        ("1h", None, "90m", Some(("90m", false))),
        ("1", None, "3600000", Some(("3600000", false))),
        ("1 hour", None, "7200000", None),
        ("Yes", None, "false", Some(("No", true))),
    ] {
        let found = reworded(documented, before, coded);
        let found = found.as_ref().map(|(text, sure)| (text.as_str(), *sure));
        assert_eq!(found, expected, "{documented}");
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
