//! APIs without paths: tRPC's routers, gRPC's services and a GraphQL schema's roots.

use super::{File, Routes};
use crate::code::syntax::{Call, Item, Tok};

pub(super) fn read_trpc(file: &File) -> Vec<Routes> {
    if !file.has_any(&["procedure"]) {
        return Vec::new();
    }
    let routers = file.source.outline().filter_map(|item| {
        let call = item.value().top_level().find_map(Tok::call)?;
        call.name
            .is_any(&["router", "createTRPCRouter", "createRouter"])
            .then_some((item, call))
    });
    let read = |(item, call): (Item, Call)| {
        let mut group = Routes::new(item.name, item.line);
        for (key, value) in call.arguments.unwrapped().pairs() {
            group.route("", key.name().unwrap_or_default(), key.line());
            let procedure = value.first().text();
            if procedure.ends_with("Procedure") {
                let is_restricted = super::names::has_word(procedure, "admin authed private");
                if is_restricted {
                    group.sure_guard(procedure);
                } else {
                    group.wrapper(procedure);
                }
            }
        }
        group
    };
    routers.map(read).collect()
}

pub(super) fn read_grpc(file: &File) -> Vec<Routes> {
    let read = |keyword: Tok| {
        let name = format!("gRPC {}", keyword.next().text());
        let mut group = Routes::new(&name, keyword.line());
        let body = keyword.ahead(2).group().top_level();
        for rpc in body.filter(|tok| tok.matches(&["rpc", "<ident>"])) {
            group.route("", rpc.next().text(), rpc.line());
        }
        group
    };
    let services = file.source.find(&["service", "<ident>", "{"]);
    services.map(read).collect()
}

pub(super) fn read_graphql(file: &File) -> Vec<Routes> {
    let roots = file
        .source
        .find(&["type", "<ident>", "{"])
        .map(Tok::next)
        .filter(|name| name.is_any(&["Query", "Mutation", "Subscription"]));
    let read = |name: Tok| {
        let mut group = Routes::new(&format!("GraphQL {}", name.text()), name.line());
        for field in name
            .next()
            .group()
            .top_level()
            .filter(|tok| tok.starts_line() && tok.ident().is_some())
        {
            group.route("", field.text(), field.line());
        }
        group
    };
    roots.map(read).collect()
}
