//! The rule `env`.

use crate::support::Repo;

/// For each way to read `APP_CACHE_DIR`, a file that does, and how it spells "cache".
const READERS: &[(&str, &str, &str)] = &[
    (
        "app.ts",
        "CACHE",
        "export const dir = process.env.APP_CACHE_DIR ?? '.';\n",
    ),
    (
        "app.js",
        "CACHE",
        "const { APP_CACHE_DIR } = process.env;\n",
    ),
    (
        "env.ts",
        "CACHE",
        "import { z } from 'zod';\nz.object({\n  APP_CACHE_DIR: z.string(),\n}).parse(process.env);\n",
    ),
    (
        "app.py",
        "CACHE",
        "import os\nfolder = os.environ.get('APP_CACHE_DIR')\n",
    ),
    (
        "app.py",
        "cache",
        "class Config(BaseSettings):\n    model_config = SettingsConfigDict(env_prefix='app_')\n    cache_dir: str\n",
    ),
    (
        "src/main.rs",
        "CACHE",
        "const DIR: &str = \"APP_CACHE_DIR\";\nfn dir() { std::env::var(DIR); }\n",
    ),
    (
        "src/main.rs",
        "CACHE",
        "struct Cli {\n    #[arg(long, env = \"APP_CACHE_DIR\")]\n    dir: String,\n}\n",
    ),
    (
        "src/main.rs",
        "cache",
        "#[derive(Deserialize)]\nstruct Config {\n    cache_dir: String,\n}\nfn load() { envy::prefixed(\"APP_\"); }\n",
    ),
    (
        "main.go",
        "CACHE",
        "package main\nvar dir = os.Getenv(\"APP_CACHE_DIR\")\n",
    ),
    (
        "main.go",
        "cache",
        "package main\nfunc load() {\n\tviper.SetEnvPrefix(\"app\")\n\tviper.GetString(\"cache_dir\")\n}\n",
    ),
    (
        "main.go",
        "Cache",
        "package main\ntype Config struct {\n\tCacheDir string `split_words:\"true\"`\n}\nfunc load() { envconfig.Process(\"app\", &c) }\n",
    ),
    ("app.rb", "CACHE", "DIR = ENV.fetch('APP_CACHE_DIR', '.')\n"),
    (
        "app.php",
        "CACHE",
        "<?php\nreturn ['dir' => env('APP_CACHE_DIR', '.')];\n",
    ),
    (
        "App.java",
        "CACHE",
        "class App { String dir = System.getenv(\"APP_CACHE_DIR\"); }\n",
    ),
    (
        "App.swift",
        "CACHE",
        "let dir = ProcessInfo.processInfo.environment[\"APP_CACHE_DIR\"]\n",
    ),
];

#[test]
fn a_rename_is_followed_in_every_library() {
    for (path, spelling, code) in READERS {
        let repo = Repo::with(&[
            (path, code),
            ("README.md", "Set `APP_CACHE_DIR` to a folder.\n"),
        ]);
        assert_eq!(repo.findings(), [""; 0], "{code}");
        let renamed = spelling
            .replace("CACHE", "STORE")
            .replace("Cache", "Store")
            .replace("cache", "store");
        repo.commit(&[(path, &code.replace(spelling, &renamed))]);
        assert_eq!(
            repo.findings(),
            ["env README.md:1 APP_CACHE_DIR -> APP_STORE_DIR"],
            "{code}"
        );
    }
}

#[test]
fn what_only_sets_or_mentions_a_variable_does_not_read_it() {
    let repo = Repo::with(&[
        ("app.js", "connect(process.env.QUEUE_HOST);\n"),
        (
            "compose.yaml",
            "services:\n  app:\n    environment:\n      QUEUE_HOST: ${QUEUE_HOST:-queue}\n",
        ),
        (".env.example", "QUEUE_HOST=localhost\n"),
        ("README.md", "Set `QUEUE_HOST` first.\n"),
    ]);
    repo.commit(&[(
        "app.js",
        "// process.env.QUEUE_HOST\nthrow new Error('QUEUE_HOST is not read');\n",
    )]);
    assert_eq!(repo.findings(), ["env README.md:1 QUEUE_HOST"]);
}

#[test]
fn a_slip_is_a_near_miss() {
    let repo = Repo::with(&[
        ("app.js", "connect(process.env.REDIS_PORT);\n"),
        ("README.md", "```sh\nexport REDIS_POST=1\n```\n"),
    ]);
    assert_eq!(
        repo.findings(),
        ["env README.md:2 REDIS_POST -> REDIS_PORT"]
    );
}

#[test]
fn nested_structs_are_a_closed_list_under_their_prefix() {
    let code = "package main\ntype Mail struct {\n\tHost string\n\tEnabled bool\n}\ntype Config struct {\n\tMail Mail\n}\n\
                func load() { envconfig.Process(\"app\", &c) }\n";
    let readme =
        "```sh\nAPP_MAIL_HOST=a\nAPP_MAIL_ENABLED=1\nAPP_MAIL_SENDER=b\nOTHER_TOOL_MODE=c\n```\n";
    assert_eq!(
        Repo::with(&[("main.go", code), ("README.md", readme)]).findings(),
        ["env README.md:4 APP_MAIL_SENDER"]
    );
}

#[test]
fn a_library_or_a_computed_name_may_still_read_it() {
    let repo = Repo::with(&[
        (
            "app.py",
            "os.getenv('AWS_REGION')\nos.getenv('MAIL_API_KEY')\n",
        ),
        ("README.md", "Set `AWS_REGION` and `MAIL_API_KEY`.\n"),
    ]);
    repo.commit(&[("app.py", "os.getenv(f'{service}_API_KEY')\n")]);
    assert_eq!(repo.findings(), [""; 0]);
}
