//! Commands that a framework runs for the application. Argument parsers are read with the options.

use super::{File, SignalKind, Signals};
use crate::base::paths;
use crate::code::app::names;
use crate::code::syntax::Language;

const UPKEEP: [&str; 5] = ["prune", "purge", "cleanup", "expire", "remind"];

pub(super) fn read(file: &File, signals: &mut Signals) {
    let source = file.source;
    let command = match file.language {
        Language::Php if source.contains("$signature") && source.contains("Command") => {
            let signature = source.find(&["$signature", "=", "<string>"]).next();
            signature.and_then(|tok| {
                Some((
                    tok.ahead(2).string()?.split_whitespace().next()?,
                    tok.line(),
                ))
            })
        }
        Language::Php if source.contains("AsCommand") => {
            let attribute = source.calls("AsCommand").next();
            attribute.and_then(|call| {
                let name = call.arguments.keyword("name").unwrap_or(call.argument(0));
                Some((name.string()?, call.name.line()))
            })
        }
        Language::Python if paths::parent(source.path).ends_with("management/commands") => {
            let class = source.outline().find(|item| item.name == "Command");
            class.map(|class| (paths::stem(source.path), class.line))
        }
        _ => None,
    };
    if let Some((name, line)) = command.filter(|(name, _)| names::is_key(name)) {
        signals.add(SignalKind::Command, name, line);
        // A command that loops and sleeps is a worker. One named like `prune_users` is likely run
        // by a timer.
        let loops =
            source.find(&["while"]).next().is_some() && source.calls("sleep").next().is_some();
        let verb = name.rsplit(':').next().unwrap_or(name);
        if loops {
            signals.add(SignalKind::Job, name, line);
        } else if UPKEEP.iter().any(|start| verb.starts_with(start)) {
            signals.add(SignalKind::Upkeep, name, line);
        }
    }
}
