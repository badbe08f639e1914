//! Ports in docs on which the project does not listen.

mod claim;

use rustc_hash::FxHashMap;

use super::invocation::OwnPrograms;
use super::{Docket, Rule, Verdicts, rule};
use crate::base::memo::Lazy;
use crate::base::order::Order;
use crate::base::text::listed;
use crate::code::Placed;
use crate::code::SourceFile;
use crate::code::options::{Exposure, Located, Options, Port as Defined};
use crate::docs::{Claim, Doc};
use crate::history::Definition;
use crate::project::Project;
use crate::witness::{Evidence, Reason, Refutation, Tracer, Verdict, holds};
use crate::world::ports::{IMPLIED_PORTS, SERVICE_PORTS};
use claim::Kind;

rule! {
    /// Finds a documented port that is not the project's.
    ///
    /// Ports are read from `localhost` addresses, from phrases such as "on port 8080", and from the
    /// container's side of `docker run -p` for the project's own image. They are compared with what
    /// the code listens on by default, what a Dockerfile exposes, what a Compose file publishes,
    /// and the defaults of development servers.
    ///
    /// The witness is the commit that changed the port. A port that no file knows is also reported
    /// where a README or a contributors' guide sends the reader to it. If the server listens on
    /// 3000, this is reported:
    ///
    /// ```text
    /// Open http://localhost:8081 in your browser.
    /// ```
    ///
    /// A port that the doc itself chooses, with `--port` or `-p` for instance, and the usual ports
    /// of databases and other services are left alone.
    Port = "port"
}

impl Rule for Port {
    type What = Kind;
    const SUBJECT: super::Subject = super::Subject::Value;

    fn claims(doc: &Doc) -> Vec<Claim<Kind>> {
        claim::claims(doc)
    }

    fn judge(project: &Project, docket: &Docket<Kind>) -> Verdicts {
        let mut ports: Vec<_> = project.interface().ports().collect();
        ports.order_by_key(|port| port.exposure);
        let mut by_number = FxHashMap::default();
        for port in &ports {
            by_number.entry(port.number.to_string()).or_insert(*port);
        }
        ports.retain(|port| {
            port.exposure != Exposure::Mentioned && !listed(SERVICE_PORTS, &port.number.to_string())
        });
        let judge = Judge {
            project,
            programs: Lazy::default(),
            tracer: Tracer::of_options(project, definitions),
            own: ports,
            by_number,
        };
        docket.each(|claim| judge.verdict(claim))
    }
}

struct Judge<'a> {
    project: &'a Project,
    programs: Lazy<OwnPrograms<'a>>,
    tracer: Tracer<'a>,
    /// The project's own ports, those that it listens on first.
    own: Vec<Located<'a, Defined>>,
    by_number: FxHashMap<String, Located<'a, Defined>>,
}

impl Judge<'_> {
    fn verdict(&self, claim: &Claim<Kind>) -> Verdict {
        let number = claim.text();
        let cite = |port: &Located<Defined>| Evidence::of(port.path, port.fact);
        let known = self.by_number.get(number);
        if let Some(port) = known.filter(|port| port.exposure != Exposure::Mentioned) {
            return holds(cite(port));
        }
        if let Kind::Container(image) = &claim.what {
            Reason::AnothersName.unless(
                self.programs
                    .get(|| OwnPrograms::new(self.project))
                    .contains(image),
            )?;
        }
        // While another file still knows the port, it may be another service's.
        let is_shared = known.is_some() || self.is_implied(number);
        let current = |number: &str| self.by_number.get(number).map(cite);
        let changed = self
            .tracer
            .removal(number, "")
            .and_then(|removal| Some((self.tracer.heir(&removal, current)?, removal.edit)));
        if let Some(((heir, evidence), edit)) = changed {
            Reason::AnothersName.when(is_shared && claim.what == Kind::Passing)?;
            return Refutation::history(
                format!("the port is {heir}, not {number}"),
                "changed",
                &edit,
                evidence,
            )
            .suggest(Some(heir))
            .into();
        }
        let names_it = |file: &&SourceFile| {
            file.options().is_some_and(|options| {
                options
                    .ports
                    .iter()
                    .any(|port| port.number.to_string() == number)
            })
        };
        Reason::NoWitness.when(claim.what == Kind::Passing)?;
        Reason::AnothersName.when(
            is_shared
                || listed(SERVICE_PORTS, number)
                || self.project.code().mentioning(number).iter().any(names_it),
        )?;
        let port = self.own.first().ok_or(Reason::OpenList)?;
        let is_only = self.own.iter().all(|other| other.number == port.number);
        let refutation =
            Refutation::unlisted(format!("nothing listens on port {number}"), cite(port));
        refutation
            .label(format!("the project uses {}", port.number))
            .guess(is_only.then(|| port.number.to_string()))
            .into()
    }

    fn is_implied(&self, number: &str) -> bool {
        let Some((_, packages)) = IMPLIED_PORTS.iter().find(|(port, _)| *port == number) else {
            return false;
        };
        let implies = |name: &str| {
            listed(packages, name)
                || name.contains(':') && packages.split(' ').any(|package| name.contains(package))
        };
        self.project.manifests().iter().any(|manifest| {
            manifest
                .dependencies
                .iter()
                .any(|dependency| implies(&dependency.name))
        })
    }
}

fn definitions(options: Options, _: &str) -> Vec<Definition> {
    let ports = options.ports.into_iter();
    ports
        .filter(|port| port.exposure != Exposure::Mentioned)
        .map(|port| (port.number.to_string(), port.line()))
        .collect()
}
