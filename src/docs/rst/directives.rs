//! `.. name:: argument`, with its options and its content.

use super::{Reader, hanging, split_field};
use crate::base::text::listed;
use crate::docs::columns::{dedented, indent, is_blank};
use crate::docs::{Binding, LinkKind, NameKind, SHELLS, Time};

/// The fields that describe a parameter or an attribute.
pub(super) const PARAMETERS: &str =
    "param parameter arg argument key keyword kwarg kwparam var ivar cvar";

/// Their first line is content already.
const NOTES: &str = "note warning tip important caution hint attention danger error seealso todo \
    epigraph highlights pull-quote compound glossary";
/// Their argument is a title.
const TITLED: &str =
    "admonition topic sidebar rubric centered table dropdown card grid-item-card collapse";
/// Their argument is a setting, or a tab's name.
const CONTAINERS: &str = "only ifconfig container rst-class cssclass hlist tabs tab group-tab tab-set tab-item \
    grid grid-item toggle";
/// Their argument is a language.
const SAMPLES: &str = "code code-block sourcecode code-tab prompt code-cell";
const PYTHON_SAMPLES: &str = "doctest testcode ipython jupyter-execute plot";
/// Their content is not text, or is not shown.
const OPAQUE: &str = "raw math graphviz graph digraph mermaid uml tikz productionlist index meta contents sectnum \
    role default-role default-domain title tabularcolumns testsetup testcleanup testoutput sectionauthor \
    moduleauthor codeauthor program program-output command-output argparse click youtube spelling \
    spelling:word-list jinja";
const PYTHON_OBJECTS: &str = "class exception function method classmethod staticmethod attribute property data \
    decorator decoratormethod type";

struct Directive<'l, 'a> {
    /// One for each line.
    arguments: Vec<&'a str>,
    options: Vec<(&'a str, &'a str)>,
    content: &'l [&'a str],
}

impl<'l, 'a> Directive<'l, 'a> {
    fn new(lines: &'l [&'a str]) -> Self {
        let head = 1 + lines[1..].iter().take_while(|it| !is_blank(it)).count();
        let is_argument = |line: &&&str| split_field(line).is_none();
        let count = lines[..head].iter().take_while(is_argument).count();
        let arguments = lines[..count].iter().map(|line| line.trim());
        let options = lines[count..head].iter().filter_map(|it| split_field(it));
        Self {
            arguments: arguments.filter(|it| !it.is_empty()).collect(),
            options: options.collect(),
            content: &lines[head..],
        }
    }

    fn argument(&self) -> &'a str {
        self.arguments.first().copied().unwrap_or_default()
    }

    fn option(&self, name: &str) -> Option<&'a str> {
        let found = self.options.iter().find(|(key, _)| *key == name);
        found.map(|(_, value)| *value)
    }

    /// The lines of its content that are not blank or indented.
    fn entries(&self) -> impl Iterator<Item = &'a str> {
        let lines = dedented(self.content).into_iter();
        lines.filter(|line| !is_blank(line) && indent(line) == 0)
    }
}

/// The name of a directive, and what follows it on its line.
pub(super) fn split(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.split_once("::")?;
    let name = name.strip_suffix(' ').unwrap_or(name);
    let is_name = name.starts_with(char::is_alphanumeric)
        && (name.chars()).all(|c| c.is_alphanumeric() || "-_.:+".contains(c));
    (is_name && (rest.is_empty() || rest.starts_with([' ', '\t']))).then_some((name, rest))
}

impl<'a> Reader<'_, 'a> {
    /// The first of the lines is what follows the name.
    pub(super) fn directive(&mut self, name: &str, lines: &[&'a str]) {
        let name = name.to_lowercase();
        let name = name.strip_prefix("py:").unwrap_or(&name);
        let it = Directive::new(lines);
        if let Some(label) = it.option("name").or(it.option("label")) {
            self.out.label(label);
        }
        let content = || dedented(it.content);
        match name {
            _ if listed(OPAQUE, name) => {}
            "highlight" => self.language = it.argument(),
            _ if listed(SAMPLES, name) => {
                let language = it.argument().split(' ').next().unwrap_or_default();
                self.sample(&content(), language, language);
            }
            _ if listed(PYTHON_SAMPLES, name) => self.sample(&content(), "python", name),
            _ if listed(SHELLS, name) => self.sample(&content(), name, name),
            "parsed-literal" => self.sample(&content(), "", ""),
            "include" | "literalinclude" | "mdinclude" => self.include(&it),
            "image" | "figure" => {
                self.image(&it);
                self.body(&content());
            }
            "toctree" => self.toctree(&it),
            "list-table" | "flat-table" | "csv-table" => self.listed_table(name, &it),
            "versionadded" | "versionchanged" | "version-added" | "version-changed" => {
                self.dated(Time::Past, lines)
            }
            "versionremoved" | "version-removed" => {
                self.out.date_the_subject();
                self.dated(Time::Past, lines);
            }
            "deprecated" | "deprecated-removed" | "version-deprecated" => {
                self.dated(Time::Unsure, lines)
            }
            _ if listed(NOTES, name) => {
                let is_option = |line: &&str| split_field(line).is_some();
                let head = lines.len() - it.content.len();
                let text = lines[..head].iter().filter(|line| !is_option(line));
                let text: Vec<_> = text.chain(it.content).copied().collect();
                let time = if name == "todo" {
                    Time::Planned
                } else {
                    Time::Present
                };
                self.note(time, &text);
            }
            _ if listed(TITLED, name) => {
                self.caption(&it.arguments);
                self.body(&content());
            }
            _ if listed(CONTAINERS, name) => self.body(&content()),
            "module" | "currentmodule" | "automodule" => self.module(name, &it),
            "autosummary" => {
                for entry in it.entries().filter(|entry| !entry.starts_with([':', '.'])) {
                    self.out.open_entry();
                    self.out.paragraph();
                    self.object(entry, Binding::Imported);
                    self.out.close_item();
                }
            }
            _ => self.described(name, &it),
        }
    }

    /// `.. |name| replace:: text` and `.. |name| image:: path`.
    pub(super) fn substitution(&mut self, name: &'a str, definition: &'a str, below: &[&'a str]) {
        self.out.doc.ids.push(name.to_owned());
        match split(definition) {
            Some(("image", rest)) => self.image(&Directive::new(&hanging(rest, below))),
            Some(("replace", text)) if !text.contains('`') => {
                self.out.aside();
                self.out.copy(name);
                self.out.glue(":");
                self.out.copy(text);
            }
            _ => {}
        }
    }

    fn caption(&mut self, lines: &[&'a str]) {
        if !lines.is_empty() {
            self.out.aside();
            self.text(lines);
        }
    }

    fn note(&mut self, time: Time, lines: &[&'a str]) {
        // A row is past or present as a whole, so a `deprecated` note in one cell is left out.
        if time != Time::Present && self.out.is_in_cell() {
            return;
        }
        let outer = self.out.time;
        self.out.time = outer.max(time);
        self.out.end_term();
        self.body(lines);
        self.out.time = outer;
    }

    /// A note that follows a version's number.
    fn dated(&mut self, time: Time, lines: &[&'a str]) {
        let text = lines[0].split_once(' ').map_or(&lines[0][..0], |it| it.1);
        self.note(time, &[&[text.trim_start()], &lines[1..]].concat());
    }

    fn include(&mut self, it: &Directive<'_, 'a>) {
        let path = it.argument();
        // `<isonum.txt>` comes with docutils.
        if path.is_empty() || path.starts_with('<') {
            return;
        }
        self.out.aside();
        self.out.doc.includes.push(path.to_owned());
        (self.out).reference(path, Some(path.to_owned()), LinkKind::Include);
        for option in ["start-after", "start-at", "end-before", "end-at"] {
            if let Some(mark) = it.option(option).filter(|mark| !mark.is_empty()) {
                let target = format!("{path}#{mark}");
                self.out.reference(mark, Some(target), LinkKind::Excerpt);
            }
        }
        if let Some(object) = it.option("pyobject").filter(|it| !it.is_empty()) {
            let target = format!("{path}#{}", object.rsplit('.').next().unwrap_or(object));
            self.out.reference(object, Some(target), LinkKind::Excerpt);
        }
    }

    fn image(&mut self, it: &Directive<'_, 'a>) {
        let [path] = it.arguments[..] else { return };
        self.out.aside();
        let alternative = it.option("alt").unwrap_or_default();
        (self.out).image(path, Some(path.replace("\\ ", " ")), alternative);
        if let Some(target) = it
            .option("target")
            .filter(|it| !it.is_empty() && !it.ends_with('_'))
        {
            (self.out).reference(target, Some(target.to_owned()), LinkKind::Address);
        }
    }

    fn toctree(&mut self, it: &Directive<'_, 'a>) {
        // It takes no argument, so its entries may start at once.
        for entry in it.arguments.iter().copied().chain(it.entries()) {
            let (_, page) = super::inline::titled(entry);
            if page != "self" && !page.contains(['*', '?', '[']) && !entry.starts_with(".. ") {
                self.out.open_entry();
                self.out.paragraph();
                (self.out).reference(page, Some(page.to_owned()), LinkKind::Page);
                self.out.close_item();
            }
        }
    }

    fn listed_table(&mut self, name: &str, it: &Directive<'_, 'a>) {
        self.caption(&it.arguments);
        let has_titles = it.option("header-rows").is_some_and(|count| count != "0");
        let content = dedented(it.content);
        if name != "csv-table" {
            return self.list_table(&content, has_titles);
        }
        if let Some(path) = it.option("file").filter(|it| !it.is_empty()) {
            self.out.aside();
            (self.out).reference(path, Some(path.to_owned()), LinkKind::Include);
        }
        let delimiter = match it.option("delim") {
            Some("tab") => '\t',
            Some("space") => ' ',
            Some(other) if other.len() == 1 => char::from(other.as_bytes()[0]),
            _ => ',',
        };
        self.csv_table(it.option("header"), &content, has_titles, delimiter);
    }

    fn module(&mut self, name: &str, it: &Directive<'_, 'a>) {
        let path = it.argument();
        self.module.clear();
        if !path.is_empty() && path != "None" {
            self.out.open_entry();
            self.out.paragraph();
            // It shows nothing, so the page's first words are still those below it.
            self.out.hide();
            let binding = match name {
                "automodule" => Binding::Imported,
                _ => Binding::Described,
            };
            self.object(path, binding);
            self.out.close_item();
            self.module.push_str(path);
        }
        self.body(&dedented(it.content));
    }

    /// A directive that describes what its argument names. Projects add their own, such as `setting`.
    fn described(&mut self, name: &str, it: &Directive<'_, 'a>) {
        let (kind, binding) = match name.strip_prefix("auto") {
            Some(kind) => (kind, Binding::Imported),
            None => (name, Binding::Described),
        };
        let is_python = listed(PYTHON_OBJECTS, kind)
            || binding == Binding::Imported && kind.starts_with("pydantic_");
        let is_option = matches!(name, "option" | "cmdoption");
        let has_signature =
            is_python || is_option || name.contains(':') || matches!(name, "describe" | "object");
        let is_name = |text: &str| !text.contains([' ', '/', '`']);
        if it.arguments.is_empty() || !has_signature && !is_name(it.argument()) {
            return self.body(&dedented(it.content));
        }
        let outer = (self.module.clone(), self.class.clone());
        if let Some(module) = it.option("module") {
            self.module = module.to_owned();
        }
        self.out.open_entry();
        self.out.paragraph();
        let mut is_continued = false;
        for (index, signature) in it.arguments.iter().enumerate() {
            // A long signature goes on after a backslash.
            if std::mem::replace(&mut is_continued, signature.ends_with(['\\', ',', '('])) {
                continue;
            }
            if index > 0 {
                self.out.glue(", ");
                self.out.say(", ");
            }
            if is_python {
                self.object(signature, binding);
            } else if is_option {
                self.options(signature);
            } else {
                if let Some(method) = name.strip_prefix("http:") {
                    self.out
                        .mark(&format!("{} ", method.to_uppercase()), &signature[..0]);
                }
                let place = self.out.literal(signature, signature, "");
                if name == "envvar" {
                    self.out.name(place, signature.len(), NameKind::Variable);
                }
            }
        }
        if is_python && matches!(kind, "class" | "exception") {
            self.class = self.scope_of(path_in(it.argument()), binding);
            self.class
                .push_str(if self.class.is_empty() { "" } else { "." });
            self.class.push_str(path_in(it.argument()));
        }
        self.out.await_description();
        if let Some(default) = it.option("default").filter(|it| !it.is_empty()) {
            self.out.paragraph();
            self.out.mark("Default: ", &default[..0]);
            self.inline(default);
            self.out.glue(".");
        }
        self.body(&dedented(it.content));
        self.out.close_item();
        (self.module, self.class) = outer;
    }

    fn object(&mut self, signature: &str, binding: Binding) {
        let name = signature
            .trim_start_matches("async ")
            .trim_start_matches('~');
        let place = self.out.literal(signature, name, "");
        let path = path_in(name);
        let scope = self.scope_of(path, binding);
        (self.out).name(place, path.len(), NameKind::Object { scope, binding });
    }

    /// The dotted path from which a directive's name counts.
    fn scope_of(&self, path: &str, binding: Binding) -> String {
        let class = self.class.rsplit('.').next().unwrap_or_default();
        match path.split_once('.') {
            None if !self.class.is_empty() => self.class.clone(),
            Some((first, _)) if first == class => {
                let outer = self.class.rsplit_once('.');
                outer.map_or("", |(outer, _)| outer).to_owned()
            }
            // `.. autoclass:: kiln.Oven` under `.. module:: kiln` is a whole path already.
            Some((first, _))
                if binding == Binding::Imported && Some(first) == self.module.split('.').next() =>
            {
                String::new()
            }
            _ => self.module.clone(),
        }
    }
}

/// The dotted name with which a signature starts.
pub(super) fn path_in(signature: &str) -> &str {
    let end = signature.find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '.'));
    &signature[..end.unwrap_or(signature.len())]
}
