//! The Repository shape section.

use crate::context::markdown::{capped, code, found};
use crate::project::Project;

/// How many members are listed.
const MAX_MEMBERS: usize = 40;

/// The bullet lines of the section. A `workspace` declares its members to one tool; a `monorepo`
/// holds several packages that no single workspace covers; anything else is `single`.
pub fn shape(project: &Project) -> Vec<String> {
    let manifests = project.manifests();
    let members = manifests.members();
    let top = manifests
        .in_folder("")
        .iter()
        .find(|file| file.kind.is_package());
    let covers_all = |workspace: &&_| {
        let listed = manifests.members_of(workspace);
        members.iter().all(|member| {
            listed
                .binary_search_by_key(&member.folder(), |file| file.folder())
                .is_ok()
        })
    };
    let first = match (
        manifests.workspaces().find(covers_all),
        top.or(members.first().copied()),
    ) {
        (_, None) => return Vec::new(),
        (Some(workspace), _) if !members.is_empty() => {
            let line = workspace.members.first().map_or(1, |member| member.line);
            format!("- Shape: `workspace` {}", found(&workspace.path, line))
        }
        _ if members.len() + usize::from(top.is_some()) > 1 => {
            "- Shape: `monorepo` [inferred: several folders have manifests of their own]".to_owned()
        }
        (_, Some(only)) => return vec![format!("- Shape: `single` {}", found(&only.path, 1))],
    };

    let mut lines = vec![first];
    for member in &members {
        let name = member
            .name
            .as_ref()
            .map_or(String::new(), |name| format!("{} in ", code(&name.text)));
        let line = member.name.as_ref().map_or(1, |name| name.line);
        lines.push(format!(
            "- Member: {name}{} {}",
            code(&format!("{}/", member.folder())),
            found(&member.path, line)
        ));
    }
    capped(lines, 1 + MAX_MEMBERS, "members")
}
