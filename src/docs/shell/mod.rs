//! Splits a shell block or an inline code span into commands.
//!
//! Docs are not scripts: they hold prompts, output, `<placeholders>` and unbalanced quotes. So
//! nothing here fails, and whatever is not understood stays a plain word.

mod lexer;
mod prompt;

use serde::{Deserialize, Serialize};

use lexer::Token;

/// Folders longer than this are not followed, which keeps a long run of `cd`s linear.
const MAX_DIR_LENGTH: usize = 512;

/// Words that run the command after them, each with its options that take a value.
const PREFIXES: &[(&str, &[&str])] = &[
    ("!", &[]),
    ("cross-env", &[]),
    ("do", &[]),
    ("doas", &["-u"]),
    ("else", &[]),
    ("env", &["-u"]),
    ("exec", &[]),
    ("if", &[]),
    ("nice", &["-n"]),
    ("nohup", &[]),
    ("sudo", &["-u", "-g"]),
    ("then", &[]),
    ("time", &[]),
    ("{", &[]),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// The program and its arguments. Empty when the command only sets variables.
    pub words: Vec<Word>,
    /// Leading or exported `NAME=value` words.
    pub env: Vec<Word>,
    /// Targets of `>` and `>>`: files being made.
    pub outputs: Vec<Word>,
    /// Where earlier `cd`s in this text lead, or `""`. It may start with `..`, `/`, `~` or `$`.
    pub dir: String,
    /// The address, when a `cd` entered what `git clone` made. `dir` starts from that clone's root.
    pub cloned: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Word {
    /// Without quotes and escapes. `$(…)` and `${…}` stay as written.
    pub text: String,
    /// Byte offsets in the text that was split. Quotes around the whole word are left out.
    pub start: u32,
    pub end: u32,
}

/// The commands of `text`, in order; those inside `$(…)` come before the one that holds them.
pub fn commands(text: &str) -> Vec<Command> {
    let mut splitter = Splitter::default();
    for token in lexer::tokens(text) {
        splitter.take(token);
    }
    splitter.finish_command();
    splitter.commands
}

#[derive(Clone, Default)]
struct Place {
    dir: String,
    cloned: Option<String>,
}

#[derive(Default)]
struct Splitter {
    commands: Vec<Command>,
    current: Command,
    place: Place,
    /// Where `cd -` and `popd` return to.
    previous: Place,
    /// What each open subshell interrupted: `current`, `place` and `previous`.
    outer: Vec<(Command, Place, Place)>,
    /// The address and folder of the latest `git clone`.
    clone: Option<(String, String)>,
}

impl Splitter {
    fn take(&mut self, token: Token) {
        match token {
            Token::Word(word) => self.current.words.push(word),
            Token::Output(word) => self.current.outputs.push(word),
            Token::End => self.finish_command(),
            Token::Open => {
                let current = std::mem::take(&mut self.current);
                self.outer
                    .push((current, self.place.clone(), self.previous.clone()));
            }
            Token::Close => {
                self.finish_command();
                if let Some(outer) = self.outer.pop() {
                    (self.current, self.place, self.previous) = outer;
                }
            }
        }
    }

    fn finish_command(&mut self) {
        let mut command = std::mem::take(&mut self.current);
        strip_prefixes(&mut command);
        if command == Command::default() {
            return;
        }
        command.dir = self.place.dir.clone();
        command.cloned = self.place.cloned.clone();
        let words: Vec<_> = command
            .words
            .iter()
            .map(|word| word.text.as_str())
            .collect();
        match words[..] {
            ["cd", "-"] | ["popd"] => std::mem::swap(&mut self.place, &mut self.previous),
            ["cd"] => self.change_dir("~"),
            ["cd" | "pushd", target, ..] => self.change_dir(target),
            ["git", "clone", ref arguments @ ..] | ["gh", "repo", "clone", ref arguments @ ..] => {
                self.clone = clone_target(arguments);
            }
            _ => {}
        }
        self.commands.push(command);
    }

    fn change_dir(&mut self, target: &str) {
        self.previous = self.place.clone();
        let mut target = target.trim_start_matches("./");
        if let Some((address, folder)) = &self.clone
            && let Some(inside) = target.strip_prefix(folder.as_str())
            && (inside.is_empty() || inside.starts_with('/'))
        {
            self.place = Place {
                dir: String::new(),
                cloned: Some(address.clone()),
            };
            self.clone = None;
            target = inside.trim_start_matches('/');
        }
        if target.starts_with(['/', '~', '$']) {
            self.place = Place {
                dir: target.to_owned(),
                cloned: None,
            };
        } else {
            self.place.dir = join(&self.place.dir, target);
        }
        if self.place.dir.len() > MAX_DIR_LENGTH {
            self.place.dir = "/".to_owned();
        }
    }
}

/// Drops `sudo` and its like, and moves assignments to `env`.
fn strip_prefixes(command: &mut Command) {
    let mut words = std::mem::take(&mut command.words).into_iter().peekable();
    let exports = words.next_if(|word| word.text == "export").is_some();
    while let Some(word) = words.next() {
        if is_assignment(&word.text) {
            command.env.push(word);
        } else if let Some((_, valued)) = PREFIXES.iter().find(|(name, _)| *name == word.text) {
            while let Some(option) = words.next_if(|word| word.text.starts_with('-')) {
                words.next_if(|_| valued.contains(&option.text.as_str()));
            }
        } else if !exports {
            command.words.push(word);
            command.words.extend(words);
            return;
        }
    }
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}

/// The address that `git clone` is given, and the folder that it makes.
fn clone_target(arguments: &[&str]) -> Option<(String, String)> {
    let is_address = |word: &&str| word.contains(['/', ':', '<']) && word.len() <= MAX_DIR_LENGTH;
    let at = (arguments
        .iter()
        .position(|word| word.contains(':') && is_address(word)))
    .or_else(|| arguments.iter().position(is_address))?;
    let address = arguments[at].trim_end_matches('/');
    let folder = match arguments.get(at + 1) {
        Some(folder) if !folder.starts_with('-') => folder.trim_start_matches("./"),
        _ => address.rsplit(['/', ':']).next()?.trim_end_matches(".git"),
    };
    Some((address.to_owned(), folder.to_owned()))
}

fn join(dir: &str, target: &str) -> String {
    let mut parts: Vec<_> = dir.split_terminator('/').collect();
    for part in target.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts
                .last()
                .is_some_and(|last| !["..", "", "~"].contains(last)) =>
            {
                parts.pop();
            }
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn join_words(words: &[Word]) -> String {
        words
            .iter()
            .map(|word| word.text.as_str())
            .collect::<Vec<_>>()
            .join("·")
    }

    fn split(text: &str) -> Vec<String> {
        commands(text)
            .iter()
            .map(|command| join_words(&command.words))
            .collect()
    }

    #[test]
    fn separators_quotes_comments_and_continuations() {
        assert_eq!(
            split("a 'b c' && d \\\n  -e | f; g # h\n# i"),
            ["a·b c", "d·-e", "f", "g"]
        );
        assert_eq!(split("echo don't\nmake"), ["echo·don't", "make"]);
        assert_eq!(
            split("eval \"$(tool init)\""),
            ["tool·init", "eval·$(tool init)"]
        );
        assert_eq!(
            split("run <the name> [a|b] x#y"),
            ["run·<the name>·[a|b]·x#y"]
        );
        assert_eq!(
            split("cat <<'END'\nmake no\nEND\nmake yes"),
            ["cat", "make·yes"]
        );
    }

    #[test]
    fn with_prompts_other_lines_are_output() {
        assert_eq!(
            split("$ npm test\n> pkg@1 test\nok\n(env) $ a \\\n b"),
            ["npm·test", "a·b"]
        );
        assert_eq!(
            split("me@box:~/x$ ls\nfile\nPS C:\\x> dir\n❯ pwd"),
            ["ls", "dir", "pwd"]
        );
        assert_eq!(split("> make\ndone"), ["make"]);
    }

    #[test]
    fn variables_prefixes_and_redirections_are_kept_apart() {
        let found = commands("sudo -u me A=1 time make all >out.txt 2>&1 <in\nexport B=\"é\" C");
        assert_eq!(join_words(&found[0].words), "make·all");
        assert_eq!(join_words(&found[0].env), "A=1");
        assert_eq!(join_words(&found[0].outputs), "out.txt");
        assert_eq!(
            (join_words(&found[1].env).as_str(), found[1].words.len()),
            ("B=é", 0)
        );
    }

    #[test]
    fn folders_follow_cd_subshells_and_clones() {
        let text = "cd a/b; x; (cd ../c && x); x; cd -; x\ngit clone https://h/o/r.git\ncd r/ui\nx";
        let found = commands(text);
        let runs = found.iter().filter(|command| command.words[0].text == "x");
        let dirs: Vec<_> = runs.map(|command| command.dir.as_str()).collect();
        assert_eq!(dirs, ["a/b", "a/c", "a/b", "", "ui"]);
        assert_eq!(
            found.last().unwrap().cloned.as_deref(),
            Some("https://h/o/r.git")
        );
    }

    #[test]
    fn any_text_gives_words_with_valid_offsets() {
        let pieces: Vec<_> = "é,a, ,\n,',\",\\,$(,),(,<,>,<<,|,&,#,$ ,${,},`,cd ,[,2>"
            .split(',')
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let text: String = (0..14)
                .map(|_| pieces[random.usize(..pieces.len())])
                .collect();
            for word in commands(&text).iter().flat_map(|command| &command.words) {
                assert!(
                    text.get(word.start as usize..word.end as usize).is_some(),
                    "{text:?}"
                );
            }
        }
    }
}
