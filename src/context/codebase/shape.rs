//! The Repository shape section.

use crate::base::paths;
use crate::base::text::listed;
use crate::code::manifests::{Kind, ManifestFile};
use crate::code::syntax::Language;
use crate::context::markdown::{capped, code, found};
use crate::project::Project;
use crate::repo::File;

/// How many members are listed.
const MAX_MEMBERS: usize = 40;
const PLATFORMS: &str = "android ios macos linux windows";

/// The bullet lines of the section. A `workspace` declares its members to one tool; a `monorepo`
/// holds several packages that no single workspace covers; anything else is `single`.
pub fn shape(project: &Project) -> Vec<String> {
    let manifests = project.manifests();
    let members = members(project);
    let top = manifests
        .in_folder("")
        .iter()
        .filter(|file| file.kind.is_package())
        // Projects in any language keep a `package.json` for their tools.
        .min_by_key(|file| file.kind == Kind::PackageJson);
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
        _ if members
            .iter()
            .filter(|it| top.is_none() || !is_nameless_npm(it))
            .count()
            + usize::from(top.is_some())
            > 1 =>
        {
            "- Shape: `monorepo` [inferred: several folders have manifests of their own]".to_owned()
        }
        (_, Some(only)) => return vec![format!("- Shape: `single` {}", found(&only.path, 1))],
    };

    let mut lines = Vec::new();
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
    [vec![first], capped(lines, MAX_MEMBERS, "members")].concat()
}

/// The members, without the shell for each platform that Flutter, Tauri and the like generate, and
/// without the copies of libraries that are served to browsers.
pub fn members(project: &Project) -> Vec<&ManifestFile> {
    let manifests = project.manifests();
    let mut members = manifests.members();
    let is_served = |folder: &str| listed("public static wwwroot", paths::name(folder));
    let is_copy = |member: &ManifestFile| {
        let above = || paths::ancestors(member.folder());
        above().any(is_served) && above().any(|it| listed("lib libs plugins", paths::name(it)))
    };
    members.retain(|member| {
        !paths::upwards(member.folder()).any(|it| is_shell(project, it))
            && !is_copy(member)
            && !is_of_scripts(project, member)
            && is_package(project, member)
    });
    members
}

fn is_shell(project: &Project, folder: &str) -> bool {
    let is_app = |file: &ManifestFile| {
        ["flutter", "react-native", "@capacitor/core"]
            .iter()
            .any(|it| file.dependency(it).is_some())
    };
    let beside = || project.manifests().in_folder(paths::parent(folder)).iter();
    match paths::name(folder) {
        "gen" => beside().any(|file| file.dependency("tauri").is_some()),
        name => listed(PLATFORMS, name) && beside().any(is_app),
    }
}

pub fn is_in_shell(project: &Project, path: &str) -> bool {
    paths::ancestors(path).any(|it| is_shell(project, it))
}

/// The shells beside each manifest.
pub fn shells(project: &Project) -> Vec<String> {
    let places = project.manifests().iter().flat_map(|file| {
        let names = PLATFORMS.split(' ').chain(["gen"]);
        names.filter_map(|name| paths::join(file.folder(), name))
    });
    places.filter(|it| is_shell(project, it)).collect()
}

/// Such a file installs an application's assets or tools, and publishes nothing.
fn is_nameless_npm(file: &ManifestFile) -> bool {
    file.kind == Kind::PackageJson && file.name.is_none()
}

/// A few loose scripts may install their own libraries beside the application, and be no package.
fn is_of_scripts(project: &Project, member: &ManifestFile) -> bool {
    const MOST_SCRIPTS: usize = 3;
    let only_installs = member.name.is_none()
        && matches!(
            member.kind,
            Kind::Composer | Kind::Gemfile | Kind::Requirements
        );
    let is_application = |top: &ManifestFile| {
        top.kind.is_package()
            && top.kind.ecosystem() == member.kind.ecosystem()
            && top.members.is_empty()
    };
    if !only_installs || !project.manifests().in_folder("").iter().any(is_application) {
        return false;
    }
    let files = project.tree.under(member.folder()).iter();
    let scripts: Vec<_> = files
        .filter(|file| is_code(file))
        .take(MOST_SCRIPTS + 1)
        .collect();
    (1..=MOST_SCRIPTS).contains(&scripts.len())
        && scripts
            .iter()
            .all(|file| paths::parent(&file.path) == member.folder())
}

fn is_code(file: &File) -> bool {
    !paths::name(&file.path).starts_with('.')
        && !file.path.contains(".config.")
        && Language::of(&file.path).is_some_and(|it| it.is_program())
}

/// A module may be called `setup.py`, and a folder may hold nothing but a list of tools.
pub fn is_package(project: &Project, member: &ManifestFile) -> bool {
    let tree = &project.tree;
    if member.kind == Kind::SetupPy {
        let is_module = tree
            .file(&format!("{}/__init__.py", member.folder()))
            .is_some();
        return member.name.is_some() || !member.dependencies.is_empty() || !is_module;
    }
    let lists_tools = is_nameless_npm(member)
        && !member.dependencies.is_empty()
        && member.dependencies.iter().all(|it| it.dev);
    !lists_tools || tree.under(member.folder()).iter().any(is_code)
}
