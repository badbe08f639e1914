//! The jobs of cron tables, each named after the script or the command that it runs.

use super::Cited;
use crate::base::paths::{self, Role};
use crate::base::text::listed;
use crate::code::app::{is_cron, names};
use crate::project::Project;

const SCRIPTS: &str = "php py rb sh js ts mjs pl";
/// Programs whose first argument is the job.
const CONSOLES: &str = "manage.py artisan console rake rails flask";

pub fn jobs(project: &Project) -> Vec<Cited> {
    let files = project.tree.files().iter();
    let tables = files.filter(|file| file.role == Role::Product && is_table(&file.path));
    let tables: Vec<_> = tables.collect();
    let read = |path: &str, text: &str| {
        let lines = text.lines().zip(1..);
        let jobs = lines.filter_map(|(line, number)| Some(Cited::new(job(line)?, path, number)));
        Ok(jobs.collect::<Vec<_>>())
    };
    let jobs = project.per_file("cron table", &tables, read);
    jobs.into_iter().flatten().flatten().collect()
}

fn is_table(path: &str) -> bool {
    path.contains("cron")
        && (paths::name(path).contains("cron")
            || listed("cron.d crontabs", paths::name(paths::parent(path))))
        && matches!(
            paths::extension(path),
            "" | "cron" | "crontab" | "txt" | "tab" | "example" | "sample"
        )
}

fn job(line: &str) -> Option<&str> {
    let words: Vec<_> = line
        .split_whitespace()
        .take_while(|word| !word.starts_with('>'))
        .collect();
    let fields = if line.starts_with('@') { 1 } else { 5 };
    let (timetable, command) = words.split_at_checked(fields)?;
    is_cron(&timetable.join(" ")).then_some(())?;
    let at = command
        .iter()
        .position(|word| listed(CONSOLES, paths::name(word)));
    let script = || {
        command
            .iter()
            .find(|word| listed(SCRIPTS, paths::extension(word)))
    };
    let name = match at {
        Some(at) => *command.get(at + 1)?,
        None => paths::stem(script()?),
    };
    // Laravel's table starts only its own scheduler.
    (names::is_key(name) && name != "schedule:run").then_some(name)
}
