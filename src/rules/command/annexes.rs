//! Files that can define a task or a package, but are not parsed as manifests, such as `turbo.json`
//! or `poe_tasks.toml`. A name that one of them contains is not reported.

use super::claim::Call;
use super::lists::List;
use super::tools::Lookup;
use crate::base::paths;
use crate::project::Project;
use crate::repo::{File, Snapshot};

struct Annex {
    /// Each is a file's name, or a piece of its path followed by `*`.
    places: &'static str,
    /// Only the lines with this text count.
    line_mark: &'static str,
    /// If the file has this text, such as `include`, it loads others and may define any name.
    opener: Option<&'static str>,
}

impl Annex {
    const fn at(places: &'static str) -> Self {
        Self {
            places,
            line_mark: "",
            opener: None,
        }
    }

    fn files<'a>(&self, tree: &'a Snapshot) -> impl Iterator<Item = &'a File> {
        self.places
            .split(' ')
            .flat_map(|place| match place.strip_suffix('*') {
                Some(piece) => {
                    Vec::from_iter(tree.files().iter().filter(|it| it.path.contains(piece)))
                }
                None => tree.files_named(place).collect(),
            })
    }

    fn may_define(&self, text: &str, name: &str) -> bool {
        let is_gap = |c: char| !c.is_alphanumeric() && !"-_:@/".contains(c);
        let lines = text.lines().filter(|line| line.contains(self.line_mark));
        let mut words = lines.flat_map(|line| line.split(is_gap));
        self.opener.is_some_and(|opener| text.contains(opener))
            || words.any(|word| paths::name(word.trim_end_matches(':')) == paths::name(name))
    }
}

const PNPM: Annex = Annex::at("package.yaml package.json5");
const TURBO: Annex = Annex::at("turbo.json turbo.jsonc");
const CARGO_LOCK: Annex = Annex::at("Cargo.lock");
const POE: Annex = Annex {
    opener: Some("include"),
    ..Annex::at("poe_tasks.*")
};
const MISE_CONFIG: Annex = Annex {
    opener: Some("includes"),
    ..Annex::at("mise/conf.d/* mise/config.*")
};
const MISE_SCRIPTS: Annex = Annex {
    line_mark: "alias",
    ..Annex::at("mise-tasks/* mise/tasks/*")
};
const COMPOSE_SETTINGS: Annex = Annex {
    line_mark: "COMPOSE_FILE",
    opener: Some("COMPOSE_FILE"),
    ..Annex::at(".env .env.example .env.sample .env.template .env.dist .envrc")
};

pub fn may_define(project: &Project, call: &Call, name: &str) -> bool {
    let annexes: &[Annex] = match call.list {
        List::NpmScript if call.lookup == Lookup::OrTurboTask => &[PNPM, TURBO],
        List::NpmScript | List::NpmPackage => &[PNPM],
        List::CargoPackage => &[CARGO_LOCK],
        List::PythonTask => &[POE],
        List::MiseTask => &[MISE_CONFIG, MISE_SCRIPTS],
        List::Service => &[COMPOSE_SETTINGS],
        _ => &[],
    };
    annexes.iter().any(|annex| {
        let mut files = annex.files(&project.tree);
        files.any(|file| match project.text(&file.path) {
            Some(Ok(text)) => annex.may_define(&text, name),
            _ => true,
        })
    })
}
