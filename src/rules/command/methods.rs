//! `package.Service/Method`, as grpcurl takes it, against the service in a `.proto` file.

use super::claim::Call;
use crate::code::symbols::{Kind, Presence, Symbols};
use crate::code::syntax::Language;
use crate::docs::Claim;
use crate::project::Project;
use crate::witness::{Evidence, OwnNames, Reason, Refutation, Verdict, holds, slip};

pub fn verdict(project: &Project, claim: &Claim<Call>) -> Verdict {
    let (service, method) = claim
        .text()
        .rsplit_once(['/', '.'])
        .ok_or(Reason::NoWitness)?;
    let (package, service) = service.rsplit_once('.').unwrap_or(("", service));
    let symbols = Symbols::new(project.code());
    let mut services = symbols.named(service, Presence::Defined).filter(|found| {
        let own = symbols
            .in_file(found.file)
            .find(|it| it.definition.kind == Kind::Package);
        found.definition.kind == Kind::Type
            && Language::of(&found.file.path) == Some(Language::Proto)
            && own.map_or("", |it| it.definition.name) == package
    });
    let home = services.next().ok_or(Reason::AnothersName)?;
    let members = symbols.in_file(home.file).map(|it| it.definition);
    let methods: Vec<_> = members
        .filter(|it| it.kind == Kind::Member && it.owner == service)
        .collect();
    if let Some(found) = methods.iter().find(|it| it.name == method) {
        return holds(Evidence::of(&home.file.path, found));
    }
    Reason::Partial.when(services.next().is_some())?;
    let refutation = match OwnNames::new(project).removal(method, |old| old.owner == service) {
        Ok(gone) => gone.refutation(method),
        Err(_) => {
            let evidence = Evidence::of(&home.file.path, &home.definition);
            let meant = slip::nearest(method, methods.iter().map(|it| it.name));
            Refutation::unlisted(
                format!("the service `{service}` has no method `{method}`"),
                evidence,
            )
            .label("not among its methods")
            .suggest(meant.map(str::to_owned))
        }
    };
    refutation.at(claim.span.part(method)).into()
}
