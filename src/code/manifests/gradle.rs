//! Gradle's build and settings scripts, and its version catalogue.

use super::{Defined, Item, Manifest, Runtime, literal};
use crate::base::data::Node;
use crate::code::syntax::{Source, Tok};

/// How many tokens may lie between a setting and its Java version.
const REACH: usize = 8;

pub(super) fn script(source: &Source, manifest: &mut Manifest) {
    for tok in source.all().tokens() {
        let argument = tok.ahead(if tok.next().is_any(&["(", "="]) { 2 } else { 1 });
        let is_top_level = || tok.starts_line() && tok.indent() == 0;
        match tok.text() {
            "name" if tok.behind(2).is("rootProject") && tok.next().is("=") => {
                manifest.name = literal(argument)
            }
            "version" if is_top_level() => manifest.version = literal(argument),
            "description" if is_top_level() => manifest.description = literal(argument),
            "include" if tok.starts_line() && !tok.prev().is("{") => members(argument, manifest),
            "release" if tok.behind(2).is("options") => {
                manifest.require(Runtime::Java, java_version(tok))
            }
            "sourceCompatibility" | "targetCompatibility" | "jvmTarget" => {
                manifest.require(Runtime::Java, java_version(tok));
            }
            "languageVersion" if tok.statement().has("JavaLanguageVersion") => {
                manifest.pin(Runtime::Java, java_version(tok))
            }
            "jvmToolchain" => manifest.pin(Runtime::Java, java_version(tok)),
            "task" | "register" | "create" | "registering" | "creating" => {
                if let Some(name) = task_name(tok) {
                    manifest.define(Defined::Task, name, "", tok.line());
                }
            }
            "id" if tok.starts_line() => {
                if let Some(plugin) = literal(argument) {
                    manifest.depend(&plugin.text, "", true, plugin.line);
                }
            }
            name if is_configuration(name) => {
                let dev = name.to_lowercase().contains("test");
                coordinates(
                    argument.string().unwrap_or_default(),
                    dev,
                    tok.line(),
                    manifest,
                );
            }
            _ => {}
        }
    }
}

pub(super) fn catalog(root: &Node, manifest: &mut Manifest) {
    for library in root.entries_at(&["libraries"]) {
        let field = |key| library.node.get(key).and_then(Node::as_str);
        let written = match library.node.as_str().or(field("module")) {
            Some(module) => module.to_owned(),
            None => [field("group"), field("name")]
                .map(Option::unwrap_or_default)
                .join(":"),
        };
        coordinates(&written, false, library.line, manifest);
    }
}

/// The name in `task a`, `tasks.register<Jar>("a")` or `val a by tasks.registering`.
fn task_name(method: Tok<'_>) -> Option<&str> {
    let is_of_tasks = method.behind(2).is("tasks") && method.prev().is(".");
    let open = method.next().after_generics();
    let first = if open.is("(") { open.next() } else { open };
    match method.text() {
        "registering" | "creating" => method
            .behind(4)
            .ident()
            .filter(|_| is_of_tasks && method.behind(3).is("by")),
        "task" if method.starts_line() && !open.is("(") => {
            first.name().filter(|_| !first.is_fragment())
        }
        "task" if method.starts_line() => first.string().filter(|_| !first.is_fragment()),
        _ => first
            .string()
            .filter(|_| is_of_tasks && !first.is_fragment()),
    }
    .filter(|name| !name.contains('$'))
}

fn is_configuration(name: &str) -> bool {
    matches!(
        name,
        "api" | "implementation" | "compile" | "compileOnly" | "runtimeOnly"
    ) || ["Implementation", "RuntimeOnly", "Compile", "Api"]
        .iter()
        .any(|end| name.ends_with(end))
}

/// Reads `group:artifact` with an optional `:version`.
fn coordinates(written: &str, dev: bool, line: u32, manifest: &mut Manifest) {
    let mut parts = written.splitn(3, ':');
    if let (Some(group), Some(artifact)) = (parts.next(), parts.next()) {
        manifest.depend(
            &format!("{group}:{artifact}"),
            parts.next().unwrap_or_default(),
            dev,
            line,
        );
    }
}

/// Reads `":a", ":b:c"` as the folders `a` and `b/c`.
fn members(mut project: Tok, manifest: &mut Manifest) {
    while let Some(name) = project.string().filter(|name| !name.contains(['*', '.'])) {
        manifest.define(
            Defined::Module,
            name.trim_start_matches(':'),
            "",
            project.line(),
        );
        let folder = name.trim_start_matches(':').replace(':', "/");
        manifest.members.extend(Item::new(&folder, project.line()));
        if !project.next().is(",") {
            return;
        }
        project = project.ahead(2);
    }
}

/// The version in `= 17`, `= '1.8'`, `.set(JvmTarget.JVM_17)` or `= JavaVersion.VERSION_1_8`.
fn java_version(setting: Tok) -> Option<Item> {
    let following = (1..=REACH).map(|ahead| setting.ahead(ahead));
    following
        .take_while(|tok| tok.line() == setting.line())
        .find_map(|tok| {
            let text = tok.string().unwrap_or(tok.text());
            let number = text
                .trim_start_matches("VERSION_")
                .trim_start_matches("JVM_")
                .replace('_', ".");
            Item::new(&number, tok.line())
                .filter(|_| number.starts_with(|c: char| c.is_ascii_digit()))
        })
}
