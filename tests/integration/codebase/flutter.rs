//! Flutter: its commands, its platforms' shells and its local databases.

use super::{codebase, has_all, names, written};

#[test]
fn an_app_is_one_package_whatever_platforms_it_has() {
    let text = written(&[
        (
            "pubspec.yaml",
            "name: kiln\ndependencies:\n  flutter:\n    sdk: flutter\ndev_dependencies:\n  test: any\n",
        ),
        ("lib/main.dart", "void main() {}\n"),
        ("test/main_test.dart", "void main() {}\n"),
        ("ios/Gemfile", "gem 'fastlane'\n"),
        (
            "linux/CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.10)\n",
        ),
    ]);
    has_all(
        &text,
        &["- Shape: `single`", "- Command to test: `flutter test`"],
    );
    for stray in ["dart test", "bundler", "CMake"] {
        assert!(!text.contains(stray), "{text}");
    }
}

#[test]
fn tables_and_collections_are_entities() {
    let drift = "import 'package:drift/drift.dart';\nclass Shelves extends Table {\n  IntColumn get id => integer()();\n}\n\
        class Pots extends Table {\n  @override\n  String get tableName => 'all_pots';\n  IntColumn get shelf => integer().references(Shelves, #id)();\n}\nclass PotView {}\n";
    let isar = "import 'package:isar/isar.dart';\n@collection\nclass Glaze {\n  late String name;\n  @ignore\n  late int age;\n}\nclass Mixer {\n  late int speed;\n}\n";
    let files = [("lib/a.dart", drift), ("lib/b.dart", isar)];
    let entities = codebase(&files)["entities"].take();
    assert_eq!(names(&entities), ["Glaze", "Pots", "Shelves"]);
    assert_eq!(names(&entities[0]["fields"]), ["name"]);
    has_all(
        &written(&files),
        &["- Entity `Pots`, table `all_pots`; belongs to `Shelves`"],
    );
}
