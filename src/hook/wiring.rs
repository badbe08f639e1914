//! Whether git would really run truedoc at a stage, and what would keep it from being heard.

use std::env;
use std::path::Path;

use super::Stage;
use super::folder::{self, Hooks};
use super::managers::{Manager, read_config};
use super::{earlier, native, script};
use crate::base::data::{self, Format, Node};
use crate::repo::Repo;

#[derive(Default)]
pub struct Wiring {
    /// "native hook", or a manager's name.
    pub through: Option<&'static str>,
    pub problems: Vec<String>,
    /// Does a manager's configuration call truedoc, whether or not this clone has installed it?
    pub is_listed: bool,
}

impl Wiring {
    pub fn of(repo: &Repo, hooks: &Hooks, stage: Stage) -> Self {
        let mut wiring = Self::default();
        wiring.find_native(repo, hooks, stage);
        wiring.find_manager(repo, hooks, stage);
        wiring
    }

    /// Is this run one of a native hook that pre-commit or prek has taken over, and that they
    /// follow with a call of their own? Then only that one speaks.
    pub fn is_repeated(repo: &Repo, stage: Stage) -> bool {
        let marks = ["PRE_COMMIT_RUNNING_LEGACY", "PREK_RUNNING_LEGACY"];
        marks.iter().any(|mark| env::var_os(mark).is_some())
            && Hooks::of(repo).is_ok_and(|hooks| {
                let mut managed = Self::default();
                managed.find_manager(repo, &hooks, stage);
                managed.through.is_some() && managed.problems.is_empty()
            })
    }

    fn find_manager(&mut self, repo: &Repo, hooks: &Hooks, stage: Stage) {
        if let Ok(root) = repo.root()
            && let Some(manager) = Manager::owning(hooks).or_else(|| Manager::configured(root))
        {
            self.find_managed(root, hooks, stage, manager);
        }
    }

    fn find_native(&mut self, repo: &Repo, hooks: &Hooks, stage: Stage) {
        let path = hooks.path(stage, "");
        let is_chained =
            hooks.is_ours(stage, ".legacy") && Manager::author_of(&hooks.text(stage, "")).is_some();
        if hooks.is_ours(stage, "") || is_chained {
            self.through = Some("a native hook");
            self.warn_if(
                !folder::is_executable(&path),
                format!("{} is not executable, so git skips it", path.display()),
            );
            let own = hooks.text(stage, if is_chained { ".legacy" } else { "" });
            let has_fallback = script::fallback_binary(&own).is_some_and(|binary| binary.is_file());
            self.warn_if(!has_fallback && !is_on_path(), NOT_ON_PATH);
            let moved = hooks.path(stage, native::EARLIER);
            if let Some(reason) = earlier::sign_of_harm(&moved) {
                self.problems.push(format!(
                    "{} may not work under that name, since {reason}; `truedoc install` puts it back",
                    moved.display()
                ));
            }
        } else if hooks.calls_truedoc(stage) {
            self.through = Some("your own hook");
            self.warn_if(
                !folder::is_executable(&path),
                format!("{} is not executable, so git skips it", path.display()),
            );
            self.warn_if(!is_on_path(), NOT_ON_PATH);
        } else if hooks.is_ours(stage, ".old") {
            self.problems.push("lefthook moved truedoc's hook aside, and it no longer runs; `truedoc install` prints the lines to add".into());
        } else if Hooks::default_of(repo).is_ours(stage, "") {
            let folder = hooks.folder.display();
            self.problems.push(format!("core.hooksPath is {folder}, so git bypasses the installed hook; run `truedoc install` again"));
        }
    }

    fn find_managed(&mut self, root: &Path, hooks: &Hooks, stage: Stage, manager: Manager) {
        let is_listed = match manager {
            Manager::Husky => self.find_in_husky(root, stage),
            _ => manager.config_files().iter().any(|file| {
                let config = read_config(root, file)
                    .and_then(|text| data::parse(Format::of(file)?, &text).ok());
                config.is_some_and(|config| match manager {
                    Manager::Lefthook => self.find_in_lefthook(&config, stage),
                    _ => self.find_in_pre_commit(&config, stage, manager),
                })
            }),
        };
        self.is_listed = is_listed;
        if !is_listed {
            return;
        }
        let is_installed = Manager::owning(hooks) == Some(manager)
            && folder::is_executable(&hooks.path(stage, ""))
            && (manager == Manager::Husky || Manager::author_of(&hooks.text(stage, "")).is_some());
        if is_installed {
            self.through = Some(manager.name());
        } else if self.through.is_none() {
            let command = manager.install_command().replace(
                "-t post-commit -t pre-push",
                &format!("-t {}", stage.name()),
            );
            self.problems.push(format!(
                "{} lists truedoc, but this stage was never installed here; run `{command}`",
                manager.name()
            ));
        }
    }

    fn find_in_pre_commit(&mut self, config: &Node, stage: Stage, manager: Manager) -> bool {
        let id = format!("truedoc-{}", stage.name());
        let mut hooks = config
            .items_at(&["repos"])
            .iter()
            .flat_map(|repo| repo.items_at(&["hooks"]));
        let text = |hook: &Node, key: &str| {
            hook.get(key)
                .and_then(Node::as_str)
                .unwrap_or_default()
                .to_owned()
        };
        let Some(hook) =
            hooks.find(|hook| text(hook, "id") == id || stage.is_called_in(&text(hook, "entry")))
        else {
            return false;
        };
        // A hook from truedoc's own manifest has these set already.
        let is_local = hook.get("entry").is_some();
        let is_on = |key: &str| hook.get(key).and_then(Node::as_bool).unwrap_or(!is_local);
        self.warn_if(
            !is_on("verbose"),
            "without `verbose: true`, the warnings of a hook that passes are hidden",
        );
        self.warn_if(
            !is_on("always_run"),
            "without `always_run: true`, the hook is skipped when no file matches",
        );
        self.warn_if(is_local && !is_on_path(), NOT_ON_PATH);
        let stages = hook.items_at(&["stages"]);
        // `push` and `commit` are the older names, and still work.
        let names = [stage.name(), stage.name().trim_start_matches("pre-")];
        let is_left_out = !stages.is_empty()
            && !stages
                .iter()
                .filter_map(Node::as_str)
                .any(|listed| names.contains(&listed));
        self.warn_if(
            is_left_out,
            format!("its `stages` do not include {}", stage.name()),
        );
        let is_skipped =
            env::var("SKIP").is_ok_and(|ids| ids.split(',').any(|skipped| skipped.trim() == id));
        self.warn_if(is_skipped, "the variable SKIP names it");
        let hides = config
            .items_at(&["hide_status"])
            .iter()
            .any(|status| status.as_str() == Some("passed"));
        let is_quiet = hides || env::var_os("PREK_QUIET").is_some();
        self.warn_if(
            manager == Manager::Prek && is_quiet,
            "`hide_status: [passed]` or PREK_QUIET hides its warnings",
        );
        true
    }

    fn find_in_lefthook(&mut self, config: &Node, stage: Stage) -> bool {
        let named = |group| {
            config
                .entries_at(&[stage.name(), group])
                .iter()
                .map(|entry| (entry.key.as_str(), &entry.node))
        };
        let listed = config
            .items_at(&[stage.name(), "jobs"])
            .iter()
            .map(|job| ("", job));
        let mut jobs = listed.chain(named("commands")).chain(named("scripts"));
        let mentions = |job: &Node, key: &str| {
            job.get(key)
                .and_then(Node::as_str)
                .is_some_and(|text| text.contains("truedoc"))
        };
        let Some((_, job)) = jobs.find(|(name, job)| {
            name.contains("truedoc") || mentions(job, "run") || mentions(job, "script")
        }) else {
            return false;
        };
        if stage == Stage::PrePush {
            let has_input = job.get("use_stdin").and_then(Node::as_bool) == Some(true);
            self.warn_if(
                !has_input,
                "without `use_stdin: true`, truedoc is not told what is pushed",
            );
            self.warn_if(
                job.get("run").is_some(),
                "lefthook skips a `run:` job for some pushes; make it a `script:`",
            );
        }
        self.warn_if(!is_on_path(), NOT_ON_PATH);
        true
    }

    fn find_in_husky(&mut self, root: &Path, stage: Stage) -> bool {
        let script = read_config(root, &format!(".husky/{}", stage.name())).unwrap_or_default();
        let Some(at) = script.lines().position(|line| stage.is_called_in(line)) else {
            return false;
        };
        let has_left = script
            .lines()
            .take(at)
            .any(|line| line.starts_with("exit") || line.starts_with("exec "));
        self.warn_if(has_left, "the script ends before it reaches truedoc's line");
        self.warn_if(
            env::var("HUSKY").is_ok_and(|value| value == "0"),
            "HUSKY=0 switches its hooks off",
        );
        self.warn_if(!is_on_path(), NOT_ON_PATH);
        true
    }

    fn warn_if(&mut self, condition: bool, problem: impl Into<String>) {
        if condition {
            self.problems.push(problem.into());
        }
    }
}

const NOT_ON_PATH: &str = "`truedoc` is not on the PATH, so the hook cannot find it";

fn is_on_path() -> bool {
    let name = format!("truedoc{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder::is_executable(&folder.join(&name)))
}
