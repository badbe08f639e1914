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
    laravel:new npx:degit npx:giget";

pub const GENERATORS: &str = "cmake ./configure ../configure qmake phpize cookiecutter";

/// Flags that libraries add by themselves.
pub const BUILT_IN_FLAGS: &str = "--help -h -help --version -version -V -v --install-completion --show-completion --help-all \
    --generate-completion-script";

/// Those that Symfony's console and its port to Python add.
pub const CONSOLE_BUILT_IN: &str =
    "--verbose --quiet -q --no-interaction -n --ansi --no-ansi --silent --env";

/// Subcommands that libraries add by themselves.
pub const BUILT_IN_COMMANDS: &str = "help completion completions version";
