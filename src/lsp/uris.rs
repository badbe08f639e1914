//! Files' addresses, as editors spell them.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::Value;

/// What cannot stand in a URI's path at all.
const ILLEGAL: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');
const ESCAPED: &AsciiSet = &ILLEGAL.add(b'%').add(b'#').add(b'?');

/// The place of a `file:` URI, with its symlinks resolved. The file need not exist yet.
pub fn place(uri: &Uri) -> Option<PathBuf> {
    uri.scheme().filter(|scheme| scheme.eq_lowercase("file"))?;
    let path = percent_decode_str(uri.path().as_str()).decode_utf8().ok()?;
    let host = uri.authority().map_or("", |it| it.as_str());
    let path = PathBuf::from(local(host, &path, cfg!(windows))?);
    path.ancestors().find_map(|existing| {
        let mut real = existing.canonicalize().ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    })
}

fn local(host: &str, path: &str, is_windows: bool) -> Option<String> {
    match host {
        "" | "localhost" if is_windows => Some(path.trim_start_matches('/').to_owned()),
        "" | "localhost" => Some(path.to_owned()),
        _ => is_windows.then(|| format!("//{host}{path}")),
    }
}

pub fn of(place: &Path) -> Option<Uri> {
    address(place.to_str()?, cfg!(windows)).parse().ok()
}

fn address(place: &str, is_windows: bool) -> String {
    let mut path = place.to_owned();
    if is_windows {
        let plain = path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "");
        path = plain.replace('\\', "/");
    }
    let path = match path.strip_prefix("//") {
        Some(shared) => shared.to_owned(),
        None => format!("/{}", path.trim_start_matches('/')),
    };
    format!("file://{}", utf8_percent_encode(&path, ESCAPED))
}

/// Some editors leave characters such as `[` unescaped, and lsp-types would refuse the message.
pub fn mend(params: &mut Value) {
    match params {
        Value::Array(items) => items.iter_mut().for_each(mend),
        Value::Object(fields) => {
            for (name, field) in fields {
                match field {
                    Value::String(uri) if name == "uri" || name == "rootUri" => {
                        *uri = utf8_percent_encode(uri, ILLEGAL).to_string();
                    }
                    other => mend(other),
                }
            }
        }
        _ => {}
    }
}

#[test]
fn drives_and_shares_have_addresses_on_windows() {
    assert_eq!(address(r"\\?\C:\a b\c.md", true), "file:///C:/a%20b/c.md");
    assert_eq!(address(r"\\?\UNC\host\a\c.md", true), "file://host/a/c.md");
    assert_eq!(address(r"/a\c.md", false), "file:///a%5Cc.md");
    assert_eq!(local("", "/c:/c.md", true).unwrap(), "c:/c.md");
    assert_eq!(local("host", "/a/c.md", true).unwrap(), "//host/a/c.md");
    assert_eq!(local("host", "/a/c.md", false), None);
}
