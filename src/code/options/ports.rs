//! The ports that a program listens on, that its image exposes, and that it merely knows of.

use super::reader::Reader;
use super::{Exposure, Port, Value};
use crate::base::names::fold;
use crate::base::order::Order;
use crate::base::paths;
use crate::base::text::{listed, offset};
use crate::code::syntax::{Language, Tok, TokenKind};

const LISTENERS: &str = "listen Listen ListenAndServe ListenAndServeTLS bind Run Start serve run";
/// What may stand before `port` in the name of the program's own port.
const OWN: &str =
    "http https server app web listen api default defaulthttp defaultserver dev ui bind";
/// Where a development server listens unless it is told otherwise.
const DEV_SERVERS: &[(&str, u16)] = &[
    ("astro dev", 4321),
    ("docusaurus start", 3000),
    ("gatsby develop", 8000),
    ("next dev", 3000),
    ("next start", 3000),
    ("ng serve", 4200),
    ("nuxt dev", 3000),
    ("react-scripts start", 3000),
    ("vue-cli-service serve", 8080),
];
/// Data files are full of numbers that say nothing about the program.
const MAX_PORTS: usize = 64;

pub(super) fn read(reader: &mut Reader) {
    let own = reader.found.defaults.iter().filter_map(|setting| {
        let Value::Literal(text) = &setting.value else {
            return None;
        };
        let number = if is_own(&setting.key) {
            text.parse().ok()
        } else {
            is_address_key(&setting.key).then(|| in_address(text))?
        };
        Some(Port {
            number: number.filter(|number| *number > 0)?,
            exposure: Exposure::Listens,
            line: setting.line,
        })
    });
    let mut ports: Vec<_> = own.collect();
    if reader.source.language.is_program() {
        ports.extend(reader.source.all().tokens().filter_map(in_code));
    } else {
        let is_manifest = paths::name(reader.source.path) == "package.json";
        for (text, line) in reader.source.text.lines().zip(1..) {
            let served = DEV_SERVERS.iter().filter(|(command, _)| {
                is_manifest
                    && text.contains(command)
                    && !text.contains(" -p ")
                    && !text.contains("--port")
            });
            ports.extend(served.map(|(_, number)| Port {
                number: *number,
                exposure: Exposure::Listens,
                line,
            }));
            in_config(reader, text.trim(), line, &mut ports);
        }
    }
    ports.order_by_key(|port| (port.exposure, port.number, port.line));
    ports.dedup_by_key(|port| (port.exposure, port.number));
    ports.truncate(MAX_PORTS);
    reader.found.ports = ports;
}

fn is_own(key: &str) -> bool {
    let ends_in_port = key
        .get(key.len().saturating_sub(4)..)
        .is_some_and(|end| end.eq_ignore_ascii_case("port"));
    ends_in_port
        && fold(key)
            .strip_suffix("port")
            .is_some_and(|rest| rest.is_empty() || listed(OWN, rest) || rest.ends_with("http"))
}

fn is_address_key(key: &str) -> bool {
    let key = fold(key);
    key.contains("listen") || key.contains("bind") || matches!(key.as_str(), "addr" | "address")
}

/// The port of `:8080`, `0.0.0.0:8080` or `http://localhost:8080/path`.
fn in_address(text: &str) -> Option<u16> {
    let digits = |rest: &str| {
        rest.split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    text.split(':')
        .skip(1)
        .filter_map(digits)
        .find(|number| *number >= 80)
}

fn in_code(tok: Tok<'_>) -> Option<Port> {
    let number = match tok.kind()? {
        TokenKind::Number if tok.text().len() >= 4 => tok.text().parse().ok()?,
        TokenKind::Str => tok
            .string()
            .filter(|text| text.len() < 200)
            .and_then(|text| {
                in_address(text).or(text.parse().ok().filter(|number| *number >= 1000))
            })?,
        _ => return None,
    };
    let is_address = tok
        .string()
        .is_some_and(|text| text.contains(':') && !text.contains(['/', ' ']));
    let is_listened = tok.prev().is("(")
        && listed(LISTENERS, tok.behind(2).text())
        && (is_address || tok.behind(2).is("listen"));
    let is_assigned =
        tok.prev().is_any(&["=", ":", ":=", "||", "??"]) && is_own(tok.behind(2).text());
    let exposure = if is_listened || is_assigned {
        Exposure::Listens
    } else {
        Exposure::Mentioned
    };
    Some(Port {
        number,
        exposure,
        line: tok.line(),
    })
}

fn in_config(reader: &Reader, text: &str, line: u32, ports: &mut Vec<Port>) {
    let is_mapping = text.starts_with("- ")
        && text.contains(':')
        && !text.contains(|c: char| c.is_ascii_lowercase() || c == '=');
    let key = text
        .trim_start_matches("ENV ")
        .split(['=', ':', ' '])
        .next()
        .unwrap_or("");
    let exposure = match reader.source.language {
        Language::Dockerfile if text.starts_with("EXPOSE") => Exposure::Exposed,
        Language::Yaml if is_mapping && reader.source.path.contains("compose") => {
            Exposure::Published
        }
        Language::Dockerfile | Language::Dotenv | Language::Ini if is_own(key) => Exposure::Listens,
        _ => Exposure::Mentioned,
    };
    let speaks_of_port = || {
        [
            "port",
            "Port",
            "PORT",
            "-p ",
            "localhost",
            "listen",
            "0.0.",
            "://",
        ]
        .iter()
        .any(|sign| text.contains(sign))
    };
    if text.len() > 400
        || exposure == Exposure::Mentioned
            && !is_mapping
            && (text.contains("resolved") || !speaks_of_port())
    {
        return;
    }
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '.');
    let numbers = words.filter_map(|word| Some((offset(text, word), word.parse::<u16>().ok()?)));
    for (index, (at, number)) in numbers.filter(|(_, number)| *number >= 80).enumerate() {
        // In `8080:80`, only the first is the host's, and in `${PORT}:80` none is.
        let is_the_hosts = index == 0 && text[at..].contains(':');
        let exposure = if exposure == Exposure::Published && !is_the_hosts {
            Exposure::Mentioned
        } else {
            exposure
        };
        ports.push(Port {
            number,
            exposure,
            line,
        });
    }
}
