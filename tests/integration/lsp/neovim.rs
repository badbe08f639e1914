//! A real editor, set up with the manual's own lines. `.ci/tools` installs it.

use crate::hooks::loom;
use crate::support::finish;

#[test]
fn neovim_shows_mends_and_ignores_findings() {
    if std::env::var_os("TRUEDOC_TESTS_SKIP_NEOVIM").is_some() {
        return;
    }
    let repo = loom();
    let found = repo.command("nvim").arg("--version").output();
    found.expect("this test needs Neovim: run it through `.ci/tools`");
    let manual = include_str!("../../../docs/editors.md");
    let (_, rest) = manual.split_once("```lua").unwrap();
    repo.write("../init.lua", rest.split_once("```").unwrap().0);
    repo.commit(&[("README.md", "# Loom\n\n語 🦀 Run `npm run dev` first.\n")]);

    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/integration/lsp/session.lua"
    );
    let mut neovim = repo.command("nvim");
    neovim.args([
        "--headless",
        "-n",
        "-i",
        "NONE",
        "-u",
        "../init.lua",
        "-l",
        script,
    ]);
    finish(&mut neovim, "").ok().says("all steps passed");
    assert_eq!(
        repo.read("README.md"),
        "# Loom\n\n語 🦀 Run `npm run start` first.\n\
         See [é](gone.md). <!-- truedoc-ignore link -->\n\
         See [ü](lost.md).\n"
    );
    assert_eq!(repo.findings(), [""; 0]);
}
