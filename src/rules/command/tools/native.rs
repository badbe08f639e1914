//! cmake and dotnet.

use super::{Proof, Target, Use};
use crate::base::text::listed;
use crate::docs::shell::Word;
use crate::rules::command::arguments::{Arguments, Syntax, part};
use crate::rules::command::lists::List;
use crate::world::tools::{CMAKE_MODES, CMAKE_TARGETS};

pub fn cmake(words: &[Word]) -> Vec<Use> {
    let syntax = Syntax {
        valued: "-S -B -G -A -T -C -D -U --build --target -t --config --preset --toolchain --install-prefix",
        switches: "--fresh -Wdev -Wno-dev -L -LH",
    };
    // The value of `-DA=1` or `-Bbuild` is in the same word.
    let is_joined = |word: &&Word| {
        word.text.len() > 2
            && listed(
                "-D -B -G -S -H -A -U",
                word.text.get(..2).unwrap_or_default(),
            )
    };
    let (joined, apart): (Vec<_>, Vec<_>) = words.iter().partition(is_joined);
    let arguments = Arguments::parse(&apart.into_iter().cloned().collect::<Vec<_>>(), syntax);
    let joined = |option| {
        let values = joined
            .iter()
            .filter_map(move |word| Some(part(word, word.text.strip_prefix(option)?)));
        values.chain(arguments.values(option).cloned())
    };
    if arguments.has("--build") {
        let targets = arguments
            .values("--target -t")
            .filter(|name| !listed(CMAKE_TARGETS, &name.text));
        return targets
            .map(|name| Use::new(List::CmakeTarget, name, &Target::Any, Proof::Likeness))
            .collect();
    }
    if arguments.has(CMAKE_MODES) {
        return Vec::new();
    }
    let names = joined("-D").map(|word| {
        part(
            &word,
            word.text.split(['=', ':']).next().unwrap_or_default(),
        )
    });
    // CMake reads these itself.
    let own = names.filter(|name| {
        !["CMAKE_", "CPACK_", "FETCHCONTENT_", "BUILD_SHARED_LIBS"]
            .iter()
            .any(|start| name.text.starts_with(start))
    });
    let mut uses: Vec<_> = own
        .map(|name| Use::new(List::CmakeOption, &name, &Target::Any, Proof::Likeness))
        .collect();
    // An operand may also be a build folder that was configured before.
    let operand = arguments
        .operands()
        .last()
        .filter(|it| it.text.starts_with('.') && !it.text.contains("build"));
    let source = joined("-S").chain(joined("-H")).next().or(operand.cloned());
    uses.extend(
        source.map(|folder| Use::new(List::CmakeSource, &folder, &Target::Here, Proof::Absence)),
    );
    uses
}

pub fn dotnet(words: &[Word]) -> Vec<Use> {
    let syntax = Syntax {
        valued: "--project -c --configuration -f --framework -o --output -r --runtime --filter -v --verbosity --version",
        switches: "--no-build --no-restore -g --global --local",
    };
    let arguments = Arguments::parse(words, syntax);
    let operands = arguments.operands();
    let project = match (arguments.text(0), arguments.text(1)) {
        ("add", "package") | ("package", "add") | ("tool", "install") => {
            let published =
                |name| Use::new(List::NugetPackage, name, &Target::Registry, Proof::History);
            return operands.get(2).map(published).into_iter().collect();
        }
        ("run" | "watch", _) => arguments.values("--project").next(),
        ("build" | "test" | "restore" | "publish" | "pack" | "clean", _) => operands.get(1),
        _ => return Vec::new(),
    };
    let frameworks = arguments.values("-f --framework");
    let frameworks =
        frameworks.map(|name| Use::new(List::DotnetFramework, name, &Target::Any, Proof::Absence));
    let project =
        project.map(|path| Use::new(List::DotnetProject, path, &Target::Here, Proof::Absence));
    frameworks.chain(project).collect()
}
