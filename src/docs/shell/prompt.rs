//! Tells the typed lines of a terminal transcript from its output.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Prompts {
    /// Every line is typed.
    None,
    /// `$`, `%`, `❯`, `user@host:~$`, `PS>` and their like.
    Usual,
    /// A bare `>`, which beside the usual prompts is output instead.
    Angle,
}

impl Prompts {
    pub(super) fn of(text: &str) -> Prompts {
        let mut lines = text.lines().map(str::trim_start);
        if lines.clone().any(|line| after_usual_prompt(line).is_some()) {
            return Prompts::Usual;
        }
        match lines.find(|line| !line.is_empty() && !line.starts_with('#')) {
            Some(first) if first.starts_with("> ") => Prompts::Angle,
            _ => Prompts::None,
        }
    }

    /// What was typed on this line, or `None` for output.
    pub(super) fn typed(self, line: &str) -> Option<&str> {
        match self {
            Prompts::None => Some(line),
            Prompts::Usual => after_usual_prompt(line.trim_start()),
            Prompts::Angle => line.trim_start().strip_prefix("> "),
        }
    }
}

fn after_usual_prompt(line: &str) -> Option<&str> {
    // A virtual environment puts its name first.
    let line = match line.split_once(") ") {
        Some((name, rest)) if name.starts_with('(') && !name.contains(' ') => rest,
        _ => line,
    };
    if line.starts_with("PS ") || line.starts_with("PS>") || line.get(1..3) == Some(":\\") {
        return line
            .split_once('>')
            .filter(|(_, rest)| rest.starts_with(' '))
            .map(|(_, rest)| rest);
    }
    let (first, rest) = line.split_once(char::is_whitespace)?;
    let names_a_place = first.contains('@') || first.starts_with('~');
    let is_prompt = matches!(first, "$" | "%" | "❯" | "➜" | "λ" | "$>")
        || (names_a_place && first.ends_with(['$', '#', '%']));
    if is_prompt {
        return Some(rest);
    }
    rest.strip_prefix("$ ").filter(|_| names_a_place)
}
