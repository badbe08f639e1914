//! What a file imports.

use super::{Language, Source, Span, Tok};

pub struct Import<'a> {
    /// As the language writes it: `./util`, `os.path`, `std::fs`, `App\Models`, `net/http`.
    pub module: String,
    /// The names taken from the module, before any renaming; `*` for all of them.
    pub names: Vec<Tok<'a>>,
    pub line: u32,
}

impl Source<'_> {
    pub fn imports(&self) -> Vec<Import<'_>> {
        let mut found = Vec::new();
        for tok in self.all().tokens().filter(|tok| tok.ident().is_some()) {
            match (self.language, tok.text()) {
                (Language::JavaScript, "import" | "export" | "require") => {
                    found.extend(javascript(tok))
                }
                (Language::Python, "from" | "import") if tok.starts_line() => {
                    python(tok, &mut found)
                }
                (Language::Rust, "use") => tree(tok, "::", &mut found),
                (Language::Php, "use") if tok.starts_line() && tok.indent() == 0 => {
                    tree(tok, "\\", &mut found)
                }
                (Language::Java | Language::Kotlin, "import") if tok.starts_line() => {
                    tree(tok, ".", &mut found)
                }
                (Language::Go, "import") => {
                    let paths = tok.next().statement().tokens();
                    found.extend(paths.filter_map(|path| Some(whole(path.string()?, path))));
                }
                (Language::Swift, "import") if tok.next().ident().is_some() => {
                    found.push(whole(tok.next().text(), tok))
                }
                (Language::Ruby, "require" | "require_relative") => {
                    found.extend(
                        tok.call()
                            .and_then(|call| call.arguments.string())
                            .map(|path| whole(path, tok)),
                    );
                }
                _ => {}
            }
        }
        found
    }
}

fn whole<'a>(module: &str, at: Tok<'a>) -> Import<'a> {
    Import {
        module: module.to_owned(),
        names: Vec::new(),
        line: at.line(),
    }
}

/// The first word of each part of `a, b as c, type d`.
fn listed(list: Span<'_>) -> Vec<Tok<'_>> {
    let names = list
        .split(",")
        .map(|part| part.get(usize::from(part.first().is("type") && part.len() % 2 == 0)));
    names
        .filter(|name| name.ident().is_some() || name.is("*"))
        .collect()
}

fn javascript(keyword: Tok<'_>) -> Option<Import<'_>> {
    if let Some(call) = keyword.call() {
        let target = keyword.behind(2);
        let names = if keyword.prev().is("=") && target.is("}") {
            listed(target.group())
        } else {
            Vec::new()
        };
        return Some(Import {
            names,
            ..whole(call.arguments.string()?, keyword)
        });
    }
    let mut names = Vec::new();
    let mut tok = keyword.next();
    // The longest form is `import type a, * as b from "c"`.
    for _ in 0..8 {
        if let Some(module) = tok
            .string()
            .filter(|_| tok.prev().is_any(&["from", "import"]))
        {
            return Some(Import {
                names,
                ..whole(module, keyword)
            });
        }
        match tok.text() {
            "{" => names = listed(tok.group()),
            "*" if !tok.next().is("as") => names.push(tok),
            "*" | "," => {}
            "import" | "export" => return None,
            _ => _ = tok.ident()?,
        }
        tok = tok.after();
    }
    None
}

fn python<'a>(keyword: Tok<'a>, found: &mut Vec<Import<'a>>) {
    let rest = keyword.next().statement();
    if keyword.is("import") {
        found.extend(
            rest.split(",")
                .filter_map(|part| Some(whole(part.split("as").next()?.text(), keyword))),
        );
    } else if let Some(import) = rest.top_level().find(|tok| tok.is("import")) {
        let names = listed(rest.from(import.next()).unwrapped());
        found.push(Import {
            names,
            ..whole(rest.first().until(import).text(), keyword)
        });
    }
}

/// Reads `a::b::{c, d::e}` and its kin. The last part of each path is the name.
fn tree<'a>(keyword: Tok<'a>, separator: &str, found: &mut Vec<Import<'a>>) {
    const LONGEST_PATH: usize = 256;
    let rest = keyword.next().statement();
    let mut pending = vec![(
        String::new(),
        rest.skip(usize::from(
            rest.first().is_any(&["static", "function", "const"]),
        )),
    )];
    while let Some((mut module, path)) = pending.pop() {
        let mut parts = path.split(separator).peekable();
        while let Some(part) = parts.next().filter(|_| module.len() < LONGEST_PATH) {
            let first = part.first();
            if first.is("{") {
                let branches: Vec<_> = first.group().split(",").collect();
                pending.extend(
                    branches
                        .into_iter()
                        .rev()
                        .map(|branch| (module.clone(), branch)),
                );
            } else if parts.peek().is_none() && !module.is_empty() {
                let names = if first.is("self") {
                    Vec::new()
                } else {
                    vec![first]
                };
                found.push(Import {
                    names,
                    ..whole(&module, first)
                });
            } else if parts.peek().is_none() {
                found.push(whole(first.text(), first));
            } else {
                module.extend([if module.is_empty() { "" } else { separator }, first.text()]);
            }
        }
    }
}
