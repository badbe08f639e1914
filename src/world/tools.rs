//! Well-known programs, and what their arguments mean.

use crate::base::phrases::Phrases;

/// Programs that docs use in passing. A flag in a sentence that names one is probably that one's.
pub static OTHER_TOOLS: Phrases = Phrases::new(
    "apt apt-get brew bun bundle cargo cd chmod cmake cp curl docker echo gcc gh git go gradle \
    grep helm jest kubectl ls mkdir mv mvn node npm npx pip pip3 pipx pnpm podman pytest rm rustc rustup ssh \
    systemctl tar tsc uv uvx vitest wget yarn",
);

/// Programs that every machine has, which are not worth a claim.
pub const EVERYDAY: &str =
    "cd git ls cat echo cp mv rm mkdir curl wget brew apt apt-get source node grep chmod tar";

/// Programs whose package has another name.
pub const FOREIGN_PROGRAMS: &str = "tsc ng sb run-s run-p changeset svelte-kit";

/// Commands whose next plain word is the program. An underscore joins two words.
pub const RUNNERS: &str = "npx bunx pnpx uvx pipx_run pnpm_dlx pnpm_exec yarn_dlx npm_exec uv_run poetry_run pdm_run \
    pipenv_run bundle_exec swift_run go_run mint_run deno_run bun_run node bun tsx ts-node python python3 ruby php \
    java_-jar";

/// The runners' own options that take a value.
pub const RUNNER_OPTIONS: &str =
    "-p --package --from --with --python --directory --project --spec --extra --group";

/// The options of `docker run` that take no value, besides clusters of short ones.
pub const DOCKER_SWITCHES: &str =
    "--rm --detach --init --interactive --tty --privileged --read-only --publish-all";

pub const INTERPRETERS: &str =
    "bash sh zsh source . python python3 node ruby php tsx ts-node deno bun perl pwsh";

/// Their arguments are made, fetched or removed, and need not be there before.
pub const MAKERS: &str = "mkdir touch tee rm rmdir echo printf curl wget git ln tar unzip zip scp ssh export npx docker kubectl";

/// Commands that start a project of the reader's, or generate its Makefile, as `program:verb`.
pub const SCAFFOLDERS: &str = "npm:create npm:init pnpm:create pnpm:init yarn:create yarn:init bun:create bun:init \
    cargo:new cargo:init cargo:generate rails:new uv:init poetry:new poetry:init composer:create-project \
    laravel:new npx:degit npx:giget dotnet:new mix:new mix:phx.new dart:create flutter:create deno:init \
    hatch:new gradle:init";

/// Programs that write a Makefile.
pub const GENERATORS: &str = "cmake ./configure ../configure qmake phpize";

/// Flags that libraries add by themselves.
pub const BUILT_IN_FLAGS: &str = "--help -h -help --version -version -V -v --install-completion --show-completion --help-all \
    --generate-completion-script --no-descriptions --generate-shell-completion --generate-bash-completion \
    --get-yargs-completions --show-hidden --help-hidden --help-long --help-man --completion-script-bash \
    --completion-script-zsh";

/// Those that Symfony's console and its port to Python add.
pub const CONSOLE_BUILT_IN: &str =
    "--verbose --quiet -q --no-interaction -n --ansi --no-ansi --silent --env";

/// Subcommands that libraries add by themselves.
pub const BUILT_IN_COMMANDS: &str = "help completion completions version";

/// The subcommands of each package manager. Any other word after its name is a script's.
pub const MANAGERS_BUILT_IN: [(&str, &str); 3] = [
    (
        "pnpm",
        "access add adduser approve approve-builds audit bin bugs c cache cat-file cat-index catalog change ci \
        clean clean-install completion config create dedupe deploy deprecate dislink dist-tag dlx docs doctor edit \
        env exec fetch find-hash fund get help home i ignored-builds import info init install install-test it la \
        lane licenses link list ll ln login logout ls m multi outdated owner pack pack-app patch patch-commit \
        patch-remove peers permissions ping pipeline pkg pm prefix profile prune publish purge rb rebuild recursive \
        remove repo restart rm root runtime sbom search self-update server set set-script setup shim show stage \
        star stars store tasks team token un undeprecate uninstall unlink unpublish unstar up update upgrade \
        version view whoami why with",
    ),
    (
        "yarn",
        "access add audit autoclean bin cache check config constraints create dedupe dlx exec explain \
        generate-lock-entry global help import info init install licenses link list login logout node npm outdated \
        owner pack patch patch-commit plugin policies publish rebuild remove search set stage tag team unlink \
        unplug up upgrade upgrade-interactive version versions why workspaces",
    ),
    (
        "bun",
        "a add audit build c ci completions create dedupe discord exec help i info init install link list outdated \
        patch patch-commit pm prune publish remove repl rm test uninstall unlink update upgrade whoami why x",
    ),
];

/// Subcommands that bun got late. A project that had such a script meant the script.
pub const BUN_LATE_BUILT_IN: &str = "check compile fmt lint pr";

/// The scripts that every package has.
pub const IMPLICIT_SCRIPTS: &str = "env restart";

pub const COMPOSER_BUILT_IN: &str = "about archive audit browse bump cc check-platform-reqs clear-cache clearcache \
    completion config create-project depends diagnose dump dump-autoload dumpautoload exec fund global help home i \
    info init install licenses list outdated prohibits r reinstall remove req require rm search self-update \
    selfupdate show status suggests u update upgrade validate why why-not";

/// The tasks that Rails, Bundler and Rake's own libraries define.
pub const RAKE_BUILT_IN: &str = "about build clean clobber install middleware notes package rdoc release restart \
    routes secret spec stats test app:template app:update assets:clean assets:clobber assets:environment \
    assets:precompile build:checksum credentials:diff credentials:edit credentials:show db:create db:create:all \
    db:drop db:drop:all db:encryption:init db:environment:set db:fixtures:load db:forward db:migrate \
    db:migrate:down db:migrate:redo db:migrate:reset db:migrate:status db:migrate:up db:prepare db:purge db:reset \
    db:rollback db:schema:cache:clear db:schema:cache:dump db:schema:dump db:schema:load db:seed db:seed:replant \
    db:setup db:structure:dump db:structure:load db:system:change db:test:prepare db:truncate_all db:version \
    dev:cache install:local log:clear test:all test:channels test:controllers test:db test:functionals \
    test:generators test:helpers test:integration test:jobs test:mailboxes test:mailers test:models test:prepare \
    test:system test:units time:zones tmp:cache:clear tmp:clear tmp:create yarn:install zeitwerk:check";

/// The endings of the files from which make's built-in rules make a program.
pub const MAKE_SOURCES: &str = "c cc cpp C f F m mod o p r s S sh l y";

/// Files from which a build writes the Makefile beside them.
pub const MAKEFILE_SOURCES: &str = "Makefile.am Makefile.in Makefile.PL GNUmakefile.in extconf.rb";

/// The files that stand for a folder which a just module or a Taskfile's include names, best first.
pub const FOLDER_MANIFESTS: &str = "mod.just justfile Justfile JUSTFILE .justfile Taskfile.yml taskfile.yml \
    Taskfile.yaml taskfile.yaml Taskfile.dist.yml taskfile.dist.yml Taskfile.dist.yaml taskfile.dist.yaml";

/// Where mise finds tasks that are scripts.
pub const MISE_FOLDERS: &str = "mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks";

/// Each lock file, the package manager that writes it, and the manifest that it goes with.
pub const LOCK_FILES: [(&str, &str, &str); 9] = [
    ("pnpm-lock.yaml", "pnpm", "package.json"),
    ("yarn.lock", "yarn", "package.json"),
    ("bun.lock", "bun", "package.json"),
    ("bun.lockb", "bun", "package.json"),
    ("package-lock.json", "npm", "package.json"),
    ("uv.lock", "uv", "pyproject.toml"),
    ("poetry.lock", "poetry", "pyproject.toml"),
    ("pdm.lock", "pdm", "pyproject.toml"),
    ("Pipfile.lock", "pipenv", "pyproject.toml"),
];

/// The options with which cmake does something other than configure a source folder.
pub const CMAKE_MODES: &str = "-E -P --install --open --workflow --find-package --help --version";

/// The targets that CMake and its modules make.
pub const CMAKE_TARGETS: &str = "all clean depend edit_cache help install list_install_components package \
    package_source preinstall rebuild_cache test ALL_BUILD INSTALL PACKAGE RUN_TESTS ZERO_CHECK";

/// The tasks of Gradle and its core plugins that a build may also make for itself.
pub const GRADLE_BUILT_IN: &str = "assemble build check classes clean dependencies help init install jar javadoc \
    javadocJar projects publish run sourcesJar tasks test wrapper";

pub const MIX_BUILT_IN: &str =
    "clean cmd compile deps do docs escript format help new release run test xref";

pub const MELOS_BUILT_IN: &str = "analyze bootstrap bs changed cherry-pick clean exec format help init list ls publish run test version";
