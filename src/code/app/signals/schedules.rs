//! Jobs that are known by their timetable: a cron expression, a timer's loop, or a schedule's file.

use super::{File, SignalKind, Signals, jobs};
use crate::base::paths;
use crate::base::text::listed;
use crate::code::app::{Topic, brackets_around, names};
use crate::code::syntax::{Item, ItemKind, Language, Span, Tok};

/// Words of a call that puts work on a timetable, and of one that only reads or checks an expression.
const SCHEDULES: &str = "add register schedule cron job task every";
const INSPECTS: &str = "get parse valid validate default env next describe option flag";
/// Programs whose first argument is a command of the application.
const CONSOLES: [&str; 3] = ["manage.py", "artisan", "console"];
const BACKGROUND: &str =
    "scheduler schedule cron job jobs worker workers task tasks runner janitor cleanup";

/// Is this a cron expression: `*/5 * * * *` or `@daily`?
pub fn is_cron(text: &str) -> bool {
    if let Some(name) = text.strip_prefix('@') {
        let first = name.split(' ').next().unwrap_or(name);
        return listed(
            "reboot hourly daily midnight weekly monthly yearly every",
            first,
        );
    }
    let is_field = |field: &str| {
        let is_day = field.len() >= 3
            && listed(
                "mon tue wed thu fri sat sun",
                &field
                    .to_ascii_lowercase()
                    .chars()
                    .take(3)
                    .collect::<String>(),
            );
        is_day
            || field
                .bytes()
                .all(|byte| byte.is_ascii_digit() || b"*/,-?".contains(&byte))
    };
    let fields = || text.split_ascii_whitespace();
    text.len() < 64
        && text.contains('*')
        && (5..=6).contains(&fields().count())
        && fields().all(is_field)
}

pub(super) fn read(file: &File, signals: &mut Signals) {
    let source = file.source;
    if file.has_any(&["* *", "@every", "@daily", "@hourly", "@midnight"]) {
        let is_timetable = |tok: &Tok| tok.string().is_some_and(is_cron);
        for tok in source.all().tokens().filter(is_timetable).take(200) {
            read_timed(file, tok, signals);
        }
    }
    // Celery's `beat_schedule = { "nightly": { "task": "shop.tasks.sweep", "schedule": … } }`.
    if file.language == Language::Python && file.has_any(&["beat_schedule"]) {
        let keys = source
            .all()
            .tokens()
            .filter(|tok| tok.string() == Some("task"));
        for task in keys
            .filter(|key| key.next().is(":"))
            .map(|key| key.ahead(2))
        {
            if let Some(name) = task.string().filter(|name| names::is_key(name)) {
                signals.add(
                    SignalKind::Job,
                    name.rsplit('.').next().unwrap_or(name),
                    task.line(),
                );
            }
        }
    }
    if file.language == Language::Go && file.has_any(&["time.tick(", "time.newticker("]) {
        for item in source.outline().filter(|item| ticks(file, *item)) {
            let is_bare = listed("run start loop", &item.name.to_lowercase());
            let package = paths::name(paths::parent(source.path));
            let owner = item.owner().filter(|it| names::snake(it).contains('_'));
            let name = if is_bare {
                owner.unwrap_or(package)
            } else {
                item.name
            };
            if names::is_key(name) {
                signals.add(SignalKind::Job, name, item.line);
            }
        }
    }
}

/// A function that loops on a timer. A connection's keep-alive does too, so its name or path must
/// have a word such as "worker".
fn ticks(file: &File, item: Item) -> bool {
    let has_timer = || item.body().has("Tick") || item.body().has("NewTicker");
    matches!(item.kind, ItemKind::Function | ItemKind::Method)
        && has_timer()
        && item.body().has("for")
        // What ticks many times a second is waiting for something.
        && !item.body().has("Millisecond")
        && (names::has_word(item.name, BACKGROUND) || names::has_word(file.source.path, BACKGROUND))
}

/// Names the job whose timetable is this string: by its key, its function, or the function around it.
fn read_timed(file: &File, timetable: Tok, signals: &mut Signals) {
    let is_key = |name: &Span| {
        name.string()
            .is_some_and(|it| names::is_key(it) && !it.contains('/'))
    };
    for open in brackets_around(timetable, file.source.all()).take(2) {
        let inside = open.group();
        let call = open.prev().call().filter(|call| {
            let name = call.name.text();
            names::has_word(name, SCHEDULES) && !names::has_word(name, INSPECTS)
        });
        // `{ name: "sweep", cron: "0 0 * * *" }` is a job. `{ name: "daily", value: "0 0 * * *" }`
        // is an entry of a menu.
        let is_entry = open.is("{")
            && timetable
                .behind(2)
                .name()
                .is_some_and(|key| names::has_word(key, "schedule cron interval pattern spec"));
        let named = match call {
            Some(_) => inside.split(",").next(),
            None if is_entry => ["name", "Name", "id"]
                .iter()
                .find_map(|key| inside.keyword(key)),
            None => None,
        };
        if let Some(name) = named.filter(is_key) {
            return signals.add(
                SignalKind::Job,
                name.string().unwrap_or_default(),
                name.first().line(),
            );
        }
        let Some(call) = call.filter(|call| !call.name.prev().is("@")) else {
            continue;
        };
        let lines = call.name.line()..=open.partner().line();
        jobs::read_scheduled(call, signals);
        let is_named = signals
            .0
            .iter()
            .any(|it| it.kind == SignalKind::Job && lines.contains(&it.line));
        let holds = |item: &Item| {
            item.kind == ItemKind::Function
                && (item.body().start..item.body().end).contains(&open.index)
                && names::has_word(item.name, "cron job task")
                // A constructor makes the job, which has another name.
                && !names::snake(item.name).starts_with("new_")
        };
        if let Some(function) = file.source.outline().find(holds).filter(|_| !is_named) {
            signals.add(SignalKind::Job, function.name, function.line);
        }
        return;
    }
}

/// Schedules that are configuration, and the commands that process managers start.
pub(super) fn read_settings(file: &File, signals: &mut Signals) {
    let source = file.source;
    let library = SignalKind::Library(Topic::BackgroundJobs);
    match paths::name(source.path) {
        "vercel.json" => {
            let crons = source.all().unwrapped().keyword("crons");
            for path in crons
                .iter()
                .flat_map(|crons| crons.unwrapped().split(","))
                .filter_map(|cron| cron.unwrapped().keyword("path"))
            {
                signals.add(library.clone(), "vercel-cron", path.first().line());
                if let Some(route) = path.string().and_then(|route| route.split('?').next()) {
                    signals.add(SignalKind::Job, route, path.first().line());
                }
            }
        }
        "recurring.yml" if source.find(&["schedule", ":"]).next().is_some() => {
            signals.add(library, "solid_queue", 1);
            read_recurring(file, signals);
        }
        "sidekiq.yml" => signals.add(library, "sidekiq", 1),
        _ => {}
    }
    // A build runs commands too, but those are not the application at work.
    let starts_processes = matches!(
        file.language,
        Language::Ini | Language::Yaml | Language::Toml
    );
    if starts_processes && !source.path.starts_with('.') && file.has_any(&CONSOLES) {
        for (line, number) in source.text.lines().zip(1..) {
            let mut words = line
                .split([' ', '"', '\'', ',', '='])
                .filter(|word| !word.is_empty());
            let is_comment = line.trim_start().starts_with(['#', ';']);
            let runs = words.any(|word| CONSOLES.contains(&paths::name(word)));
            let keeps_running = ["command", "daemon", "cron", "ExecStart"]
                .iter()
                .any(|key| line.contains(key));
            if let Some(command) = words
                .next()
                .filter(|_| runs && keeps_running && !is_comment)
            {
                signals.add(SignalKind::StartedCommand, command, number);
            }
        }
    }
}

/// Solid Queue's entries that run a line of code. Those that name a class are known by that.
fn read_recurring(file: &File, signals: &mut Signals) {
    for key in file
        .source
        .find(&["command", ":"])
        .filter(|key| key.starts_line())
        .take(200)
    {
        let above = std::iter::successors(Some(key), |tok| Some(tok.prev()));
        let mut above = above.take(64).filter(|tok| tok.starts_line());
        let entry = above.find(|tok| tok.indent() < key.indent());
        if let Some(entry) = entry.filter(|entry| entry.matches(&["<ident>", ":"])) {
            signals.add(SignalKind::Job, entry.text(), entry.line());
        }
    }
}
