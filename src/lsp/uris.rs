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
    let path = PathBuf::from(match host {
        "" | "localhost" if cfg!(windows) => path.trim_start_matches('/').to_owned(),
        "" | "localhost" => path.into_owned(),
        _ if cfg!(windows) => format!("//{host}{path}"),
        _ => return None,
    });
    path.ancestors().find_map(|existing| {
        let mut real = existing.canonicalize().ok()?;
        real.extend(path.strip_prefix(existing).ok()?);
        Some(real)
    })
}

pub fn of(place: &Path) -> Option<Uri> {
    let mut path = place.to_str()?.to_owned();
    if cfg!(windows) {
        let plain = path.replace(r"\\?\UNC\", r"\\").replace(r"\\?\", "");
        path = plain.replace('\\', "/");
    }
    let path = match path.strip_prefix("//") {
        Some(shared) => shared.to_owned(),
        None => format!("/{}", path.trim_start_matches('/')),
    };
    let uri = format!("file://{}", utf8_percent_encode(&path, ESCAPED));
    uri.parse().ok()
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
