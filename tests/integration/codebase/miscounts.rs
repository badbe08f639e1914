//! One thing under two names, and a part that could be taken for the whole.

use serde_json::json;

use super::{codebase, has_all, names, written};
use crate::support::Repo;

#[test]
fn a_mongoose_list_is_many_to_many_only_beside_another() {
    let models = "const mongoose = require('mongoose');\n\
        mongoose.model('Book', new Schema({ shelf: { type: Id, ref: 'Shelf', validate: [isFree, 'Full'] }, tags: { type: [Id], ref: 'Tag' } }));\n\
        mongoose.model('Shelf', new Schema({ books: [{ type: Id, ref: 'Book' }] }));\n\
        mongoose.model('Tag', new Schema({ books: [{ type: Id, ref: 'Book' }] }));\n";
    let text = written(&[("models.js", models)]);
    let line = |name| {
        text.lines()
            .find(|it| it.contains(&format!("Entity `{name}`")))
            .unwrap()
    };
    has_all(
        line("Book"),
        &["belongs to `Shelf`", "many-to-many with `Tag`"],
    );
    assert!(!line("Shelf").contains("many-to-many"), "{text}");
}

#[test]
fn authors_are_joined_by_name_and_by_address() {
    let repo = Repo::new();
    for author in [
        "Ann <ann@example.org>",
        "Ann Lee <lee@example.org>",
        "Ann Lee <Ann@example.org>",
        "Bo <noreply@example.org>",
        "Cy <noreply@example.org>",
    ] {
        repo.git(&[
            "commit",
            "-q",
            "--allow-empty",
            "-m",
            "Step",
            "--author",
            author,
        ]);
    }
    assert_eq!(repo.context()["codebase"]["census"]["authors"], 3);
}

#[test]
fn a_key_that_is_looked_up_is_no_guard_and_the_widest_use_is_cited() {
    let routes = "<?php\nuse Illuminate\\Support\\Facades\\Route;\n\
        Route::get('/code', 'show')->middleware(['auth', 'canonical']);\n\
        Route::group(['middleware' => array_merge(['can:edit'], [config('keys.guard', 'web'), $options['jwt']])], function () {\n\
        Route::get('/keys', 'index');\n});\n\
        Route::middleware(['auth'])->group(function () {\n\
        Route::get('/pies', 'index');\nRoute::post('/pies', 'store');\n});\n";
    let group = codebase(&[("routes/web.php", routes)])["routes"][0].take();
    assert_eq!(group["auth"], json!(["auth", "can:edit"]));
    assert_eq!(group["guard_places"][0]["line"], 7);
}

#[test]
fn a_script_with_its_own_libraries_is_no_member() {
    let with = |code| {
        written(&[
            ("composer.json", r#"{"name": "kiln/kiln"}"#),
            ("mail/composer.json", r#"{"require": {"a/b": "1"}}"#),
            (code, "<?php\n"),
        ])
    };
    has_all(&with("mail/Policy.php"), &["Shape: `single`"]);
    has_all(&with("mail/src/Policy.php"), &["Shape: `monorepo`"]);
}

#[test]
fn a_component_adds_no_locale_to_the_products_own() {
    let files = [
        "js/components/calendar/locale/de.js",
        "js/components/calendar/locale/en.js",
        "js/components/calendar/locale/en-gb.js",
        "js/components/calendar/locale/fr.js",
        "resources/messages_de_AT.properties",
        "resources/messages_en.properties",
    ]
    .map(|path| (path, ""));
    let locales = codebase(&files)["locales"].take();
    assert_eq!(names(&locales), ["de", "de_AT", "en"]);
    assert_eq!(locales[2]["path"], "resources/messages_en.properties");
    assert_eq!(
        names(&codebase(&files[..4])["locales"]),
        ["de", "en", "en-gb", "fr"]
    );
}

#[test]
fn an_alias_is_no_further_command() {
    for (path, text, expected) in [
        (
            "justfile",
            "alias b := build\nalias test := verify\nbuild:\n  cc\nverify: build\n",
            &["just build", "just test", "just verify"][..],
        ),
        (
            "Taskfile.yml",
            "tasks:\n  build:\n    aliases: [b]\n",
            &["task build"],
        ),
        (
            "mise.toml",
            "[tasks.build]\nalias = 'b'\nrun = 'cc'\n",
            &["mise run build"],
        ),
        (
            "composer.json",
            r#"{"scripts": {"build": "cc"}, "scripts-aliases": {"build": ["b"]}}"#,
            &["composer run build"],
        ),
    ] {
        assert_eq!(names(&codebase(&[(path, text)])["commands"]), expected);
    }
}

#[test]
fn a_count_of_views_says_nothing_of_most_routes() {
    let files = |urls: &str| {
        let repo = Repo::with(&[
            (".truedoc.toml", "[context]\nbrief = true\n"),
            (
                "shop/urls.py",
                &format!("from django.urls import path\nurlpatterns = [{urls}]\n"),
            ),
            (
                "shop/views.py",
                if urls.contains("login") {
                    ""
                } else {
                    "from django.contrib.auth.decorators import login_required\n@login_required\ndef old(request): pass\n@login_required\ndef older(request): pass\n"
                },
            ),
        ]);
        repo.truedoc(&["sync"]).ok();
        repo.read(".claude/rules/project-context.md") + &repo.read(".claude/_extracted-codebase.md")
    };
    let text = files("path('a', views.a), path('b', views.b)");
    has_all(&text, &["[inferred: views there have it"]);
    assert!(!text.to_lowercase().contains("most routes"), "{text}");
    let text = files("path('a', login_required(views.a)), path('b', login_required(views.b))");
    has_all(
        &text,
        &["Most routes in `shop/` have the guard `login_required`"],
    );
}
