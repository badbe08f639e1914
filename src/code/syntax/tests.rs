use super::*;

fn texts(path: &str, text: &str) -> String {
    let source = Source::parse(path, text).unwrap();
    let shown = source.all().tokens().map(|tok| {
        tok.string()
            .map_or(tok.text().to_owned(), |text| format!("«{text}»"))
    });
    shown.collect::<Vec<_>>().join(" ")
}

fn outline(path: &str, text: &str) -> String {
    let source = Source::parse(path, text).unwrap();
    let shown = source.outline().map(|item| {
        let owner = item
            .owner()
            .map_or(String::new(), |owner| format!("{owner}."));
        let bases: String = item
            .bases()
            .map(|base| format!("<{}", base.text()))
            .collect();
        let decorators: String = item
            .decorators()
            .map(|decorator| format!("@{}", decorator.text()))
            .collect();
        format!("{:?} {owner}{}{bases}{decorators}", item.kind, item.name)
    });
    shown.collect::<Vec<_>>().join("; ")
}

#[test]
fn literals_and_comments_are_told_from_code() {
    assert_eq!(texts("a.ts", "x = `a${b}c` // d"), "x = «a» ${ b } «c»");
    assert_eq!(
        texts("a.js", "f(/'/, <p>don't</p>)"),
        "f ( /'/ , < p > don ' t < / p > )"
    );
    assert_eq!(
        texts("a.py", "def f():\n  '''doc'''\n  return rb'x' # y"),
        "def f ( ) : return «x»"
    );
    assert_eq!(
        texts("a.rs", "&'a r#\"x\"y\"# /* /* */ */ '\"'"),
        "& ' a «x\"y» «\"»"
    );
    assert_eq!(
        texts("a.rb", "f :a, %w[b c], <<~X, d: 1\n  it's\nX\ng?"),
        "f «a» , [ «b» «c» ] , «  it's\n» , d : 1 g?"
    );
    assert_eq!(
        texts("a.php", "#[A] $b = <<<X\nc\nX; # d"),
        "# [ A ] $b = «c\n» ;"
    );
}

#[test]
fn calls_give_their_parts() {
    let source = Source::parse("a.py", "a.b().add('-p', default=80).done()").unwrap();
    let call = source.calls("add").next().unwrap();
    assert_eq!(call.receiver().text(), "a.b()");
    assert_eq!(call.argument(0).string(), Some("-p"));
    assert_eq!(call.arguments.keyword("default").unwrap().text(), "80");
    assert_eq!(call.chain().next().unwrap().name.text(), "done");

    let source =
        Source::parse("a.rb", "table :a,\n  id: false do |t|\n  t.x if y\nend\nz").unwrap();
    let call = source.calls("table").next().unwrap();
    assert_eq!(call.arguments.keyword("id").unwrap().text(), "false");
    assert_eq!(call.block().text(), "|t|\n  t.x if y");
}

#[test]
fn imports_give_modules_and_names() {
    let imports = |path, text| {
        let source = Source::parse(path, text).unwrap();
        let shown = source.imports().into_iter().map(|import| {
            import
                .names
                .iter()
                .fold(import.module.clone(), |all, name| all + " " + name.text())
        });
        shown.collect::<Vec<_>>().join("; ")
    };
    assert_eq!(
        imports(
            "a.ts",
            "import a, { type B, c as d } from 'e'\nconst { f } = require('g')"
        ),
        "e B c; g f"
    );
    assert_eq!(
        imports("a.py", "import a.b as c\nfrom .d import (e,\n f)"),
        "a.b; .d e f"
    );
    assert_eq!(imports("a.rs", "use a::{b, c::D};"), "a b; a::c D");
    assert_eq!(imports("a.go", "import (\n\"a\"\nb \"c/d\"\n)"), "a; c/d");
}

#[test]
fn each_language_has_an_outline() {
    for (path, text, expected) in [
        (
            "a.ts",
            "@E() export class A extends B<C> implements D {\n @F() g?: string\n h(): { i: 1 } { j() }\n k = 1 }\nenum L { M = 1, N }\nconst o = 1",
            "Class A<B<D@E(); Field A.g@F(); Method A.h; Field A.k; Enum L; Variant L.M; Variant L.N; Constant o",
        ),
        (
            "a.py",
            "class A(b.C):\n  d: int = 1\n  @e\n  def __init__(self):\n    self.f = 1\n    g = 2\nHI = 1",
            "Class A<b.C; Field A.d; Method A.__init__@e; Field A.f; Constant HI",
        ),
        (
            "a.rs",
            "#[d(E)] pub struct A<T> { b: Map<T, T>, c: u8 }\nimpl<T> F for A<T> { fn g() {} }\nenum H { I { j: u8 }, K(u8) }",
            "Struct A@d(E); Field A.b; Field A.c; Extension A<F; Method A.g; Enum H; Variant H.I; Field I.j; Variant H.K",
        ),
        (
            "a.go",
            "type A struct {\n b.C\n D, E int `x`\n}\nfunc (a *A) F() {}\nconst (\n G = 1\n H\n)",
            "Struct A<b.C; Field A.D@`x`; Field A.E@`x`; Method A.F; Constant G; Constant H",
        ),
        (
            "a.rb",
            "module A\n class B < C::D\n  include E\n  attr_reader :f\n  def self.g\n   x if y\n  end\n  H = 1\n end\nend",
            "Module A; Class A.B<C::D<E; Field B.f; Method B.g; Constant B.H",
        ),
        (
            "a.php",
            "<?php\nuse X;\n#[E]\nclass A extends B\n{\n use C;\n const DD = 1;\n protected ?int $e = 1;\n public function f(): int\n {\n }\n}",
            "Class A<B<C@E; Constant A.DD; Field A.e; Method A.f",
        ),
        (
            "a.java",
            "@E public class A implements B { private List<C> d = f(); <T> void g() throws H {} enum I { J(1), K; } }",
            "Class A<B@E; Field A.d; Method A.g; Enum A.I; Variant I.J; Variant I.K",
        ),
        (
            "a.kt",
            "data class A(val b: Int) : C() {\n companion object { fun d() = 1 }\n}\nclass E\nfun F.g() {}",
            "Class A<C; Field A.b; Method A.d; Class E; Function g",
        ),
        (
            "a.swift",
            "struct A: B {\n @O(x) var c: Int = 1\n func d() {}\n}\nenum E { case f, g }",
            "Struct A<B; Field A.c@O(x); Method A.d; Enum E; Variant E.f; Variant E.g",
        ),
    ] {
        assert_eq!(outline(path, text), expected);
    }
}

#[test]
fn any_text_is_accepted() {
    let pieces: Vec<_> = "( ) { } [ ] < > \" ' ` ${ #{ \\ / /* # @ : :: ; , . = \n \n é a B class def fn func type struct enum impl end do use import from %w <<~A r pub const case".split(' ').chain([" "; 12]).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let text: String = (0..random.usize(..40))
            .flat_map(|_| {
                [
                    pieces[random.usize(..pieces.len())],
                    if random.bool() { " " } else { "" },
                ]
            })
            .collect();
        for path in [
            "a.ts", "a.py", "a.rs", "a.go", "a.rb", "a.php", "a.java", "a.kt", "a.swift", "a.yml",
        ] {
            let source = Source::parse(path, &text).unwrap();
            assert!(
                source
                    .tokens
                    .iter()
                    .all(|token| text.get(token.start as usize..token.end as usize).is_some()),
                "{path}: {text:?}"
            );
            assert!(
                source
                    .outline()
                    .all(|item| item.body().len() <= source.tokens.len())
            );
            assert!(source.imports().len() <= source.tokens.len());
            assert!(
                source
                    .calls("a")
                    .all(|call| call.receiver().end <= source.tokens.len())
            );
        }
    }
}
