//! The tools that an MCP server offers.

use super::{File, SignalKind, Signals};
use crate::code::app::{bracket_around, dotnet, names};
use crate::code::syntax::{Language, Tok};

/// Calls whose first argument is the name of a tool.
const REGISTERS: [&str; 3] = ["tool", "registerTool", "NewTool"];
/// What the protocol, and its SDKs, call a tool's parameters.
const SCHEMAS: [&str; 2] = ["inputSchema", "InputSchema"];

pub(super) fn read(file: &File, signals: &mut Signals) {
    let is_sdk = |module: &str| {
        names::holds(module, "modelcontextprotocol") || names::has_word(module, "mcp fastmcp rmcp")
    };
    if !file.has_any(&["mcp", "modelcontext"]) || !file.imports.iter().any(|it| is_sdk(&it.module))
    {
        return;
    }
    let mut add = |name: Option<&str>, line| {
        if let Some(name) = name.filter(|name| names::is_key(name)) {
            signals.add(SignalKind::McpTool, name, line);
        }
    };
    // Tools are often declared inside a function that is given the server, where no outline goes.
    // LangChain's bare `@tool` gives a tool to the application's own model.
    let decorators = file
        .source
        .find(&["@", "<ident>", ".", "tool"])
        .map(|at| at.ahead(3));
    let attributes = file.source.find(&["#", "[", "tool"]).map(|at| at.ahead(2));
    for mark in decorators.chain(attributes) {
        let arguments = mark.next().group();
        let rest = std::iter::successors(Some(mark), |tok| Some(tok.after()));
        let function = rest.take(32).find(|tok| tok.is_any(&["def", "fn"]));
        let own = function.and_then(|keyword| keyword.next().ident());
        let given = arguments.keyword("name").map(|it| it.string());
        add(
            given.unwrap_or(arguments.first().string().or(own)),
            mark.line(),
        );
    }
    if file.language == Language::CSharp {
        for member in dotnet::types(file.source)
            .iter()
            .flat_map(|it| it.members())
        {
            if let Some(arguments) = member.attribute("McpServerTool") {
                let given = arguments.keyword("Name").and_then(|it| it.string());
                add(given.or(member.name.ident()), member.name.line());
            }
        }
    }
    for tok in file.source.all().tokens() {
        let name = if tok.is_any(&REGISTERS) && tok.prev().is(".") {
            tok.call().map(|call| call.argument(0))
        } else if tok.is_any(&SCHEMAS) || tok.is("{") && tok.prev().matches(&["Tool", "{"]) {
            let around = if tok.is("{") {
                Some(tok)
            } else {
                bracket_around(tok)
            };
            let fields = around.map(Tok::group);
            fields.and_then(|it| it.keyword("name").or(it.keyword("Name")))
        } else {
            None
        };
        if let Some(name) = name {
            add(name.string(), name.first().line());
        }
    }
}
