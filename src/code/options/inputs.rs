//! The defaults of Terraform's variables, an Ansible role's variables and CMake's options.

use super::deployment::scalar;
use super::reader::Reader;
use super::{Origin, Value};
use crate::base::data::{self, Format};
use crate::code::manifests::{Kind, terraform::Block};
use crate::code::syntax::Span;

pub(super) fn read(reader: &mut Reader) {
    match Kind::of(reader.source.path) {
        Some(Kind::Terraform) => variables(reader),
        Some(Kind::RoleDefaults) => role(reader),
        Some(Kind::CMake) => options(reader),
        _ => {}
    }
}

fn variables(reader: &mut Reader) {
    for variable in Block::all(reader.source.all()).filter(|block| block.kind.is("variable")) {
        if let Some(default) = variable.get("default") {
            let value = plain(reader, default);
            reader.default(
                &variable.name(),
                Origin::Input,
                value,
                default.first().line(),
            );
        }
    }
}

fn plain<'a>(reader: &Reader<'a>, value: Span<'a>) -> Value {
    match reader.value(value) {
        _ if matches!(value.text(), "[]" | "{}") => Value::Literal(value.text().to_owned()),
        Value::Literal(text) if !text.contains(['\\', '\n', '$']) => Value::Literal(text),
        _ => Value::Computed,
    }
}

fn role(reader: &mut Reader) {
    let root = data::parse(Format::Yaml, reader.source.text);
    for entry in root.iter().flat_map(|root| root.entries()) {
        reader.default(&entry.key, Origin::Input, scalar(&entry.node), entry.line);
    }
}

/// `option(NAME "help" ON)`, which is off where it has no value.
fn options(reader: &mut Reader) {
    let commands = reader.source.all().top_level();
    for command in commands.filter(|tok| tok.text().eq_ignore_ascii_case("option")) {
        let arguments = command.next().group();
        let (Some(name), Some(_)) = (arguments.first().ident(), arguments.get(1).string()) else {
            continue;
        };
        let value = match arguments.skip(2).text().to_ascii_uppercase().as_str() {
            "ON" | "TRUE" | "YES" => Value::Literal("ON".into()),
            "OFF" | "FALSE" | "NO" | "" => Value::Literal("OFF".into()),
            _ => Value::Computed,
        };
        reader.default(name, Origin::Name, value, command.line());
    }
}
