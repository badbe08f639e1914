//! What is being pushed, as git or a hook manager tells it.

use std::env;
use std::io::{self, IsTerminal, Read};

use anyhow::Result;

use crate::repo::{Id, Repo};

pub struct Pushed {
    pub name: String,
    pub tip: Id,
    /// The commits that the remote has already, and that the new ones rest on.
    pub bases: Vec<Id>,
}

pub fn pushed(repo: &Repo, remote: Option<&str>) -> Result<Vec<Pushed>> {
    let variable = |name: &str| env::var(format!("PRE_COMMIT_{name}")).ok();
    // pre-commit and prek pass neither arguments nor input. Nor does a person at a terminal.
    let lines = if remote.is_none()
        && (env::var_os("PRE_COMMIT").is_some()
            || variable("TO_REF").is_some()
            || io::stdin().is_terminal())
    {
        let name = variable("LOCAL_BRANCH").unwrap_or("HEAD".into());
        let tip = variable("TO_REF").unwrap_or(name.clone());
        format!(
            "{name} {tip} {name} {}",
            variable("FROM_REF").unwrap_or("0".into())
        )
    } else {
        let mut input = Vec::new();
        io::stdin().read_to_end(&mut input)?;
        String::from_utf8_lossy(&input).into_owned()
    };
    let remote = remote
        .map(str::to_owned)
        .or_else(|| variable("REMOTE_NAME"));
    let prefix = remote.map_or("refs/remotes/".into(), |name| {
        format!("refs/remotes/{name}/")
    });
    // A push to an address, not to a named remote, has no tracking refs.
    let known = repo.refs_under(&prefix).unwrap_or_default();

    let mut pushed: Vec<Pushed> = Vec::new();
    for line in lines.lines() {
        // The first field is the user's own revision, which may hold spaces.
        let [old, name, tip, _] = line.trim_end().rsplitn(4, ' ').collect::<Vec<_>>()[..] else {
            continue;
        };
        // A deletion names no commit, and nor does a tag of a blob. Notes are no project.
        let Ok(tip) = repo.resolve(tip) else { continue };
        if name.starts_with("refs/notes/") {
            continue;
        }
        let mut bases = repo.boundary(&known, tip)?;
        bases.extend(Id::parse(old).and_then(|old| repo.resolve(&old.to_string()).ok()));
        match pushed.iter_mut().find(|earlier| earlier.tip == tip) {
            Some(earlier) => earlier.bases.extend(bases),
            None => pushed.push(Pushed {
                name: name.to_owned(),
                tip,
                bases: bases.into_iter().collect(),
            }),
        }
    }
    pushed.retain(|one| !one.bases.contains(&one.tip));
    Ok(pushed)
}
