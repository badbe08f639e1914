//! Finding credentials in text, so that they are neither printed nor copied.
//!
//! A value is secret by its shape, or by the key that it belongs to. A mask has as many characters
//! as the value, so columns stay right.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use heck::ToSnakeCase;
use regex::Regex;

use super::text::listed;

/// These name a credential wherever they stand in a key, unless it ends in one of `ATTRIBUTES`.
const SURE_WORDS: &str = "password passwords passwd passphrase passphrases secret secrets apikey apikeys \
    credential credentials";
/// These do so only at the end of a key, and not after one of `HARMLESS_KINDS`.
const LAST_WORDS: &str = "token key pass pwd salt authorization accesskey secretkey privatekey \
    authtoken accesstoken apitoken pgpassword dbpass";
/// Most `tokens` and `keys` are counted or sorted. After one of these, they are credentials.
const SURE_KINDS: &str =
    "api access auth bearer refresh session private signing encryption admin bot";
const ATTRIBUTES: &str = "file path dir name names id url uri endpoint header field param prefix \
    length len size ttl timeout expiry expiration age days hours minutes seconds ms count limit \
    attempts rounds cost type format mode policy algorithm provider backend store manager engine \
    helper env var enabled required prompt label pattern regex version port host";
const HARMLESS_KINDS: &str = "sort cache primary foreign partition public pub hot lookup group \
    order row index map object config state storage routing translation i18n meta shift ctrl alt \
    modifier prefix leader quit id unique max min num per eos bos pad unk sep cls mask stop start \
    end next page cancel cancellation first second single multi two render proxy by is has use";
/// Endings that tell one credential from another.
const VARIANTS: &str = "base value default prod production dev test live old new hex b64 base64";
/// What stands where a value would, and gives nothing away.
const NO_VALUES: &str = "true false yes no on off none null nil undefined unset empty required \
    optional string str bytes int bool";

/// A key's value is looked for this far behind it.
const REACH: usize = 400;

macro_rules! pattern {
    ($name:ident = $($source:literal)+) => {
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(concat!($($source),+)).expect("the pattern is valid"));
    };
}

// Group 1 is the secret.
pattern!(URL_PASSWORD = r#"://[^ /:@"'`]*:([^ /"'`]+)@"#);
pattern!(ISSUED_TOKEN =
    r"(?-u)\b((?:AKIA|ASIA)[0-9A-Z]{16}"
    r"|(?:gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|[sr]k_live_|[sr]k_test_|whsec_|AIza|ya29\.|SG\.|pypi-AgE)[\w.-]{10}[\w.-]*"
    r"|(?:sk-(?:[a-z0-9]+-)*|npm_|hf_)[A-Za-z0-9]{16}[\w-]*"
    r"|eyJ[\w-]+\.eyJ[\w-]+\.[\w-]*)"
    r"|(?:Bearer|Basic) ([\w.+/=-]*[0-9=][\w.+/=-]*)"
    r"|(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/([\w/-]+)"
    r"|PRIVATE KEY-----([\w\s+/=\\]+)"
);
pattern!(LONG_WORD = r#"(?-u)(?:^|["'`= ])([\w+-]{24}[\w+=-]*)"#);
pattern!(KEY = r"(?i-u)[\w-]*(?:pass|pwd|secret|token|key|credential|salt|authorization)[\w-]*");
// Each of these is matched against what follows a key.
pattern!(UNQUOTED =
    r#"^(?:=|:-)([^ \t\n"'`&;,(){}\[]+)(?:[ \t\n"'`&;,)}]|$)"#
    r#"|^(?: *[:=] *)([^ \t\n"'`,;(){}\[<.]*[0-9][^ \t\n"'`,;(){}\[]*)(?: *[,}]|$)"#
    r"|^>([^<\n]+)</"
);
pattern!(ARGUMENT = r#"^ +([^ \t\n"'`]*[0-9][^ \t\n"'`]*)"#);
pattern!(LINE_START = r"^[ \t#-]*(?:export |ENV |ARG )?$");
pattern!(REST_OF_LINE = r#"^[ \t]*[:= ][ \t]*([^ \t\n"'`=][^\n"'`]*?)(?: +#[^\n]*)?(?:\n|$)"#);
pattern!(
    LINE_BELOW = r#"^["']?:?(?:\n *(?:description|required|type):[^\n]*)*\n *(?:default|value): *["']?([^\n"']+)"#
);
pattern!(
    IN_PROSE = r"^`?(?::| =| is| was| is now| is set to| changed from|[^`\n]*[Dd]efaults?(?: to| is|:)?) `([^`\n]+)`"
    r"|^ `([^` \n]{5,}[0-9][^` \n]*)`"
);
pattern!(CELL = r"\| *`([^` \n]+)` *");
pattern!(ASSIGNMENT = r#"^["']?\]? *(?::[A-Za-z0-9_ &'<>\[\]|.]+=|:=|=>|=|:)"#);
pattern!(
    PIECE = r#"(?:"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|([A-Za-z_][A-Za-z0-9_-]*))( *(?:=>|::|==|[:=]))?|[\n;]"#
);
pattern!(
    LOOK_UP = r"(?i-u)(?:[\w\])]\[|(?:get\w*|env|fetch|var|lookup|read\w*|open|config|join|import|require)\()$"
);

struct Secret {
    /// Where its key stands, or else the value itself.
    start: usize,
    value: Range<usize>,
}

/// A line or a longer text, with each secret's characters replaced by `*`.
pub fn mask(text: &str) -> Cow<'_, str> {
    let secrets = find(text);
    if secrets.is_empty() {
        return text.into();
    }
    masked(text, 0..text.len(), &secrets).into()
}

/// The secrets in a text.
pub fn values(text: &str) -> Vec<&str> {
    let secrets = find(text).into_iter();
    secrets.map(|secret| &text[secret.value]).collect()
}

/// A file that is read a line at a time, where a value's key may stand on another line.
pub struct Excerpts {
    text: String,
    starts: Vec<usize>,
}

impl Excerpts {
    pub fn of(text: String) -> Self {
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
        let starts = std::iter::once(0).chain(ends.map(|end| end + 1)).collect();
        Self { text, starts }
    }

    /// One line, counted from 1, and masked.
    pub fn line(&self, number: u32) -> Option<String> {
        let (near, line) = self.surroundings(number)?;
        Some(masked(near, line, &find(near)))
    }

    /// The secrets that stand on a line, or whose key does.
    pub fn values_at(&self, number: u32) -> Vec<&str> {
        let (near, line) = self.surroundings(number).unwrap_or_default();
        let secrets = find(near).into_iter();
        secrets
            .filter(|secret| line.contains(&secret.start) || line.contains(&secret.value.start))
            .map(|secret| &near[secret.value])
            .collect()
    }

    /// A line with the few around it, and its place among them.
    fn surroundings(&self, number: u32) -> Option<(&str, Range<usize>)> {
        const LINES: usize = 4;
        let index = (number as usize).checked_sub(1)?;
        let end = *self.starts.get(index + 1)? - 1;
        let from = self.starts[index.saturating_sub(LINES)];
        let to = self.starts[(index + 1 + LINES).min(self.starts.len() - 1)] - 1;
        Some((&self.text[from..to], self.starts[index] - from..end - from))
    }
}

/// Is this a key such as `DB_PASSWORD`, `--api-key` or `stripe.secretKey`?
pub fn names_credential(key: &str) -> bool {
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_-.:".contains(c);
    if !key.chars().all(is_name) {
        return false;
    }
    let snake = key.to_snake_case();
    let mut words: Vec<_> = snake
        .split('_')
        .map(
            |word| match listed(VARIANTS, word) || listed(HARMLESS_KINDS, word) {
                true => word,
                false => word.trim_end_matches(|c: char| c.is_ascii_digit()),
            },
        )
        .collect();
    while words
        .pop_if(|word| word.len() < 2 || listed(VARIANTS, word))
        .is_some()
    {}
    let Some((last, before)) = words.split_last() else {
        return false;
    };
    if words.iter().any(|word| listed(SURE_WORDS, word)) {
        return !listed(ATTRIBUTES, last);
    }
    if listed("tokens keys", last) {
        return before.last().is_some_and(|kind| listed(SURE_KINDS, kind));
    }
    listed(LAST_WORDS, last)
        && before
            .last()
            .map_or(!["key", "pwd"].contains(last), |kind| {
                !listed(HARMLESS_KINDS, kind)
            })
}

/// Is this a file such as `.env`, all of which is private, and not its published example?
pub fn is_private_file(name: &str) -> bool {
    let is_example = |part| listed("example sample template dist defaults", part);
    name.split('.')
        .skip(1)
        .any(|part| part == "env" || part == "envrc")
        && (name.starts_with(".env") || name.ends_with(".env"))
        && !name.split(['.', '-', '_']).any(is_example)
}

fn masked(text: &str, part: Range<usize>, secrets: &[Secret]) -> String {
    let mut hidden = vec![false; text.len()];
    for secret in secrets {
        hidden[secret.value.clone()].fill(true);
    }
    let chars = text[part.clone()].char_indices();
    chars
        .map(|(at, c)| match hidden[part.start + at] && c != '\n' {
            true => '*',
            false => c,
        })
        .collect()
}

fn find(text: &str) -> Vec<Secret> {
    let unkeyed = by_shape(text).into_iter().map(|value| Secret {
        start: value.start,
        value,
    });
    let mut secrets: Vec<_> = unkeyed.collect();
    // Plain words hold no key with a value.
    if text.contains(['=', ':', '"', '\'', '`', '>', '-', '_']) {
        let keys = KEY.find_iter(text);
        for key in keys.filter(|key| names_credential(key.as_str())) {
            let values = by_key(text, key.range()).into_iter();
            let values = values.filter(|value| is_value(&text[value.clone()]));
            secrets.extend(values.map(|value| Secret {
                start: key.start(),
                value,
            }));
        }
    }
    secrets
}

fn by_shape(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    if text.contains("://") && text.contains('@') {
        found.extend(groups(&URL_PASSWORD, text).filter(|at| is_value(&text[at.clone()])));
    }
    let may_be_token = |word: &str| {
        word.len() >= 12 && word.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
    };
    if text.split(' ').any(may_be_token) {
        found.extend(groups(&ISSUED_TOKEN, text));
        found.extend(groups(&LONG_WORD, text).filter(|at| {
            let (word, after) = (&text[at.clone()], &text[at.end..]);
            let is_quoted = after.starts_with(['"', '\'', '`']);
            // Forty digits are a commit's id.
            let is_hex_key = word.len() >= 32
                && word.len() != 40
                && word.bytes().all(|byte| byte.is_ascii_hexdigit());
            is_quoted && is_hex_key || !after.starts_with(['.', '/', '(']) && is_random(word)
        }));
    }
    found
}

/// Random text mixes digits and both cases, and has none of the long lower-case runs of words.
fn is_random(word: &str) -> bool {
    let count = |is_kind: fn(&u8) -> bool| word.bytes().filter(is_kind).count();
    let (lower, upper) = (count(u8::is_ascii_lowercase), count(u8::is_ascii_uppercase));
    let runs = word.split(|c: char| !c.is_ascii_lowercase());
    let runs = runs.filter(|run| !run.is_empty()).count();
    count(u8::is_ascii_digit) > 0 && lower.min(upper) * 5 >= word.len() && lower * 2 < runs * 5
}

fn groups<'a>(pattern: &'a Regex, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let all = pattern.captures_iter(text);
    all.filter_map(|found| Some(found.iter().skip(1).flatten().next()?.range()))
}

/// Neither a placeholder, nor a reference to where the secret is kept.
fn is_value(text: &str) -> bool {
    let is_variable = text.contains('_')
        && text
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte == b'_');
    let is_reference = text.starts_with(['<', '{', '%'])
        || text.starts_with("--")
        || text.strip_prefix('$').is_some_and(|name| {
            name.starts_with(|c: char| c == '{' || c == '(' || c.is_ascii_alphabetic())
        });
    text.contains(char::is_alphanumeric)
        && !is_variable
        && !is_reference
        && !listed(NO_VALUES, &text.to_lowercase())
}

/// The places of the values that belong to the key at this place.
fn by_key(text: &str, key: Range<usize>) -> Vec<Range<usize>> {
    let is_edge = |at: &usize| text.is_char_boundary(*at);
    let start = (key.start.saturating_sub(REACH)..).find(is_edge);
    let before = &text[start.unwrap_or(key.start)..key.start];
    let in_line = before.rsplit('\n').next().unwrap_or_default();
    let name = &text[key.clone()];
    // A value that starts within reach is masked to its end, however long.
    let limit = text.len().min(key.end + 16 * REACH);
    let after = &text[key.end..(0..=limit).rfind(is_edge).unwrap_or(key.end)];

    let mut found = Vec::new();
    for pattern in [&UNQUOTED, &LINE_BELOW, &IN_PROSE] {
        found.extend(groups(pattern, after).next());
    }
    if name.starts_with("--") {
        found.extend(groups(&ARGUMENT, after).next());
    }
    let is_heading = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    let owner = in_line.trim_end_matches(|c: char| c.is_alphanumeric() || "._".contains(c));
    let is_set = after.trim_start().starts_with([':', '=']) || owner.ends_with("ENV ");
    if is_set && !is_heading && LINE_START.is_match(owner) {
        let is_code = |value: &str| value.ends_with([',', ';', '(', ')', '[', ']', '{', '}', '>']);
        let value = groups(&REST_OF_LINE, after).next();
        found.extend(value.filter(|at| !is_code(&after[at.clone()])));
    }
    if in_line.trim_start().starts_with('|') {
        let row = after.split('\n').next().unwrap_or_default();
        found.extend(groups(&CELL, row).filter(|at| !row[at.clone()].ends_with(')')));
    }
    if let Some(operator) = ASSIGNMENT.find(after) {
        found.extend(literals(after, operator.end(), true));
    } else if let Some(end) = end_of_argument(before, name, after) {
        found.extend(literals(after, end, false));
    }
    let in_text = |at: Range<usize>| key.end + at.start..key.end + at.end;
    found.into_iter().map(in_text).collect()
}

/// Where the key ends, if it is what a call or a look-up asks for: `get("TOKEN"`, `env.TOKEN ??`.
fn end_of_argument(before: &str, name: &str, after: &str) -> Option<usize> {
    if ["||", "??"]
        .iter()
        .any(|or| after.trim_start().starts_with(or))
    {
        return Some(0);
    }
    let is_quoted = before.ends_with(['"', '\'']) || name.starts_with("--");
    let quote = after.find(['"', '\'', '\n']).filter(|_| is_quoted)?;
    let open = before.rfind(['(', '[', '{'])?;
    let has_callee = before[..open].ends_with(|c: char| c.is_alphanumeric() || "_>!".contains(c));
    let is_closed = before[open..].contains([')', ']', '}']);
    (has_callee && !is_closed && !after[quote..].starts_with('\n')).then_some(quote + 1)
}

/// The string literals in the rest of a statement that give a value to its key.
fn literals(text: &str, start: usize, is_assigned: bool) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let (mut is_ours, mut at) = (true, start);
    while at <= REACH
        && let Some(piece) = PIECE.captures_at(text, at)
    {
        let whole = piece.get_match();
        at = whole.end();
        let before = text[..whole.start()].trim_end();
        let inside = &text[start..whole.start()];
        let is_in_call = inside.matches('(').count() > inside.matches(')').count();
        let Some(content) = piece.get(1).or(piece.get(2)).or(piece.get(3)) else {
            let goes_on = is_in_call
                || before.ends_with(['=', '|', '?', '\\'])
                || before.ends_with(',') && !is_assigned
                || text[at..].trim_start().starts_with(['.', '|', '?']);
            if whole.as_str() == ";" || !goes_on {
                break;
            }
            continue;
        };
        let operator = piece.get(4).map(|operator| operator.as_str().trim());
        if operator.is_some_and(|operator| !["::", "=="].contains(&operator)) {
            let name = content.as_str().to_lowercase();
            is_ours = name.contains("default") || listed("value fallback", &name);
            if !is_ours && is_assigned && !is_in_call {
                break;
            }
        } else if is_ours && piece.get(3).is_none() && !LOOK_UP.is_match(before) {
            let is_help = content.as_str().contains(' ') && !before.ends_with(['=', ':', '>']);
            let is_flag = content.as_str().starts_with('-') && content.len() == 2;
            found.extend((!is_help && !is_flag).then(|| content.range()));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_masked_by_its_key() {
        for line in [
            r#"K = os.environ.get("APP_STRIPE_KEY", "§")"#,
            r#"stripe.api_key="§""#,
            r#"password: str = "§""#,
            r#"const token = process.env.GH ?? '§';"#,
            r#"let x = process.env.JWT_SECRET || "§""#,
            r#"env::var("API_TOKEN").unwrap_or("§".into())"#,
            r#"{"clientSecret": "§", "port": "80"}"#,
            r#"p.add_argument("-p", "--password", help="Yours", default="§")"#,
            "p.add_argument(\n  '--api-key',\n  default='§',\n)\nname = 'kiln'",
            r#"flag.String("token", "§", "the token to use")"#,
            r#"'password' => env('DB_PASS', '§'),"#,
            "access_token: §",
            "API_KEYS=§",
            "db_passwords = ['§']",
            "  - MYSQL_ROOT_PASSWORD=§",
            "spring.datasource.password = § # rotated",
            "ENV SECRET_KEY_BASE §",
            "PORT=80 DB_PASS=§ ./run",
            "x: ${API_KEY:-§}",
            "- name: DB_PASSWORD\n  value: §",
            "<password>§</password>",
            "curl 'https://example.org/?token=§&page=2'",
            "| `API_KEY` | The key | `§` |",
            "`API_KEY` defaults to `§`.",
            "postgres://user:§@db/app",
        ] {
            let written = line.replace('§', "héron");
            assert_eq!(mask(&written), line.replace('§', "*****"));
        }
    }

    #[test]
    fn a_password_is_masked_where_prose_gives_it_with_no_verb() {
        assert_eq!(
            mask("Use the password `heron77`."),
            "Use the password `*******`."
        );
        let name = "Pass the password `argument`.";
        assert_eq!(mask(name), name);
    }

    #[test]
    fn a_value_is_masked_by_its_shape() {
        let tail = "q7Rv2LmX9aTc4KdZ8wYb3NpF";
        for value in [
            format!("ghp_{tail}"),
            format!("sk-proj-{tail}"),
            format!("AKIA{}", "EXAMPLE7".repeat(2)),
            "0f".repeat(16),
            tail.to_owned(),
        ] {
            let hidden = "*".repeat(value.len());
            assert_eq!(mask(&format!("x = '{value}'")), format!("x = '{hidden}'"));
        }
    }

    #[test]
    fn names_and_other_values_are_left() {
        for line in [
            "Set `API_KEY` in `config/settings.py`, or pass `--token` to `kiln fire`.",
            "`API_KEY` was renamed to `KILN_SECRET`",
            r#"max_tokens = "512"; TOKEN_TTL=60; sort_key = "name"; key = "a""#,
            "password_min_length: 8",
            "input_tokens = '9'; sort_keys = 'a'",
            r#"token = os.environ["GH_TOKEN"]"#,
            r#"token = config.get("auth")"#,
            r#"KEYS = ["token", "user"]"#,
            "DB_PASSWORD=${DB_PASSWORD} API_KEY=<yours> use_secret=true",
            "    token: Option<String>,",
            "Secret: nobody reads the docs",
            "class Base64EncodedStringReader2Factory: 'https://example.org:8080/a@b'",
            "rev = '4f2a9c14f2a9c14f2a9c14f2a9c14f2a9c14f2a9'",
        ] {
            assert_eq!(mask(line), line);
        }
    }

    #[test]
    fn an_env_file_is_private_unless_it_is_an_example() {
        let private = [".env", ".env.local", "prod.env", ".envrc"];
        let public = [".env.example", "sample.env", "env.rs", "vite.env.d.ts"];
        assert_eq!(private.map(is_private_file), [true; 4]);
        assert_eq!(public.map(is_private_file), [false; 4]);
    }

    #[test]
    fn a_line_is_masked_by_a_key_above_it() {
        let file = Excerpts::of("a = 1\nadd(\n  '--token',\n  default='héron')".into());
        assert_eq!(file.line(4).unwrap(), "  default='*****')");
        assert_eq!(file.line(1).unwrap(), "a = 1");
        assert_eq!(file.line(5), None);
        assert_eq!(file.values_at(3), ["héron"]);
        assert_eq!(file.values_at(1), [""; 0]);
    }
}
