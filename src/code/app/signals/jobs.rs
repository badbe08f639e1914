//! The names of background jobs: classes, decorated functions, queues and schedules.

use super::{File, SignalKind, Signals, lists};

use crate::base::text::listed;
use crate::code::app::classes::qualified;
use crate::code::app::{Topic, dotnet, names};
use crate::code::syntax::{Call, Item, ItemKind, Language, Span, Tok};

/// What a job's class extends, includes or implements.
const JOB_BASES: &str = "ApplicationJob ActiveJob::Base Sidekiq::Job Sidekiq::Worker ShouldQueue QuartzJobBean WorkerHost";
const JOB_FOLDERS: [&str; 8] = [
    "jobs", "job", "workers", "worker", "queues", "tasks", "sidekiq", "cron",
];
/// Decorators that make a job of a function whatever else the project has, and those that need a queue.
const JOB_DECORATORS: &str = "shared_task periodic_task db_task db_periodic_task scheduled_job repeat_every Scheduled Cron Recurring AsCronTask AsPeriodicTask";
/// What a job's class extends in .NET.
const DOTNET_BASES: [&str; 4] = ["BackgroundService", "IJob", "IScheduledTask", "IInvocable"];
const LIKELY_DECORATORS: &str = "task actor job background";
/// Functions and classes whose first argument names a queue or a job.
const TAKES_NAME: &str = "Worker Bull Processor createWorker createFunction schemaTask cronJob";
const JOB_LISTS: &str = "JobName JobNames JobType QueueName QueueNames Queues";
/// The member of an enum that stands for none of the others.
const NO_VALUE: &str = "unknown none undefined unspecified unrecognized invalid";
/// Calls in a scheduled closure that are plumbing, and not the work.
const PLUMBING: &str = "log logger info debug warn error errorf printf println spawn block catch then map inspect unwrap to new now get is with clone context lock enter";

pub(super) fn read(file: &File, signals: &mut Signals) {
    let source = file.source;
    let in_jobs_folder = file.is_under(&JOB_FOLDERS);
    const TELLING_PARTS: [&str; 11] = [
        "job",
        "task",
        "queue",
        "sched",
        "cron",
        "worker",
        "actor",
        "processor",
        "inngest",
        "background",
        "recurring",
    ];
    if !in_jobs_folder && !file.has_any(&TELLING_PARTS) {
        return;
    }
    if file.language == Language::CSharp {
        return read_dotnet(file, signals);
    }
    let runs_build_tasks = ["invoke", "fabric", "locust"]
        .iter()
        .any(|module| file.imports(module));
    for item in source.outline().filter(|_| !runs_build_tasks) {
        if let Some(kind) = declared_job(file, item, in_jobs_folder) {
            signals.add(kind, qualified(item.tok), item.line);
        } else if item.kind == ItemKind::Enum && listed(JOB_LISTS, item.name) {
            let is_job = |it: &Tok| !listed(NO_VALUE, &names::fold(it.name().unwrap_or_default()));
            for job in lists::of_item(item).into_iter().filter(is_job) {
                signals.add(
                    SignalKind::LikelyJob,
                    job.name().unwrap_or_default(),
                    job.line(),
                );
            }
        } else if in_jobs_folder
            && names::has_word(item.name, "job task")
            && item.value().first().is("{")
        {
            let definition = item.value().first().group();
            let runs = ["handler", "run", "handle", "perform"]
                .iter()
                .any(|key| definition.top_level().any(|tok| tok.is(key)));
            add_named(
                key_of(definition).filter(|_| runs),
                SignalKind::Job,
                signals,
            );
        }
    }
    for call in source
        .all()
        .tokens()
        .filter(|tok| tok.next().is_any(&["(", "<"]))
        .filter_map(Tok::call)
    {
        let name = call.name.text();
        let is_queue = name.ends_with("Queue")
            && (call.name.prev().is("new")
                || name.starts_with("create")
                || name.starts_with("register"));
        let is_definition = matches!(
            (call.name.behind(2).text(), name),
            ("agenda", "define") | ("boss", "work" | "schedule")
        ) || name == "task" && file.imports("@trigger.dev");
        if file.language == Language::JavaScript
            && (listed(TAKES_NAME, name) || is_queue || is_definition)
        {
            let first = call.argument(0);
            let key = if first.first().is("{") {
                key_of(first.unwrapped())
            } else {
                Some(first)
            };
            add_named(key, SignalKind::LikelyJob, signals);
        } else if is_scheduling(file, call) {
            read_scheduled(call, signals);
        }
    }
}

fn read_dotnet(file: &File, signals: &mut Signals) {
    for class in dotnet::types(file.source) {
        let is_job = class.bases().iter().any(|base| base.is_any(&DOTNET_BASES));
        // A generic class runs whichever job it is given.
        if is_job && !class.head.has("abstract") && !class.name.next().is("<") {
            signals.add(SignalKind::Job, class.name.text(), class.name.line());
        }
    }
    // Quartz's `AddJob<Sweep>(…)`.
    for call in file
        .source
        .find(&["AddJob", "<", "<ident>", ">", "("])
        .filter(|it| it.prev().is("."))
    {
        let job = call.ahead(2);
        if job.text().len() > 2 && !job.is("TJob") {
            signals.add(SignalKind::Job, job.text(), job.line());
        }
    }
    // Hangfire's `RecurringJob.AddOrUpdate("id", () => service.Run(), …)`.
    let calls = file.source.calls("AddOrUpdate").take(200);
    for call in calls.filter(|call| names::holds(call.receiver().text(), "recurringjob")) {
        let id = call.argument(0);
        let constant = || {
            let declared = file
                .source
                .all()
                .find(&["string", id.text(), "=", "<string>"])?;
            declared.ahead(3).string()
        };
        // One word, such as `Run`, names no job.
        let called = call
            .arguments
            .tokens()
            .filter_map(Tok::call)
            .map(|it| it.name.text());
        let called = called.take(1).find(|name| names::snake(name).contains('_'));
        let name = id.string().or_else(constant).or(called);
        if let Some(name) = name.filter(|name| names::is_key(name)) {
            signals.add(SignalKind::Job, name, call.name.line());
        }
    }
}

/// Elixir's `use Oban.Worker` makes a job of its module.
pub(super) fn read_oban(file: &File, signals: &mut Signals) {
    let source = file.source;
    let worker = source
        .contains("Oban.Worker")
        .then(|| source.find(&["use", "Oban", ".", "Worker"]).next());
    let (Some(Some(worker)), Some(module)) = (worker, source.find(&["defmodule"]).next()) else {
        return;
    };
    let path = source.all().from(module.next()).tokens();
    if let Some(name) = path
        .take_while(|tok| !tok.is("do"))
        .last()
        .and_then(Tok::ident)
    {
        signals.add(
            SignalKind::Library(Topic::BackgroundJobs),
            "oban",
            worker.line(),
        );
        signals.add(SignalKind::Job, name, module.line());
    }
}

fn declared_job(file: &File, item: Item, in_jobs_folder: bool) -> Option<SignalKind> {
    if matches!(item.kind, ItemKind::Function | ItemKind::Method) {
        let has = |table| {
            item.decorators()
                .any(|decorator| listed(table, names::last_segment(decorator.text())))
        };
        return if has(JOB_DECORATORS) {
            Some(SignalKind::Job)
        } else {
            has(LIKELY_DECORATORS).then_some(SignalKind::LikelyJob)
        };
    }
    let is_base = || {
        item.tok.behind(2).is("abstract")
            || names::has_word(item.name, "base abstract")
            || listed("ApplicationJob Job Task Worker Processor", item.name)
            || item.bases().any(|base| base.last().is("ABC"))
    };
    if item.kind != ItemKind::Class || is_base() {
        return None;
    }
    let extends = |table| item.bases().any(|base| listed(table, base.text()));
    // Laravel queues mail and notifications through the same interface.
    if extends(JOB_BASES)
        && !extends("Notification Mailable")
        && (file.language != Language::Php || in_jobs_folder || item.name.ends_with("Job"))
        || extends("Job") && file.imports("org.quartz")
    {
        return Some(SignalKind::Job);
    }
    let is_named_so = ["Job", "Task", "Worker", "Processor"]
        .iter()
        .any(|end| item.name.ends_with(end));
    let performs = || {
        item.members()
            .any(|member| listed("perform handle execute run process", member.name))
            // In Python the work is a function, and such a subclass only adapts the queue.
            || file.language != Language::Python && item.bases().any(|base| {
                base.last().text().ends_with("Task") || base.last().text().ends_with("Job")
            })
    };
    (in_jobs_folder && is_named_so && performs()).then_some(SignalKind::LikelyJob)
}

fn key_of(options: Span) -> Option<Span> {
    options.keyword("id").or(options.keyword("name"))
}

/// Adds the job that a string names, or a constant of this file that holds one.
fn add_named(value: Option<Span>, kind: SignalKind, signals: &mut Signals) {
    /// Constants are declared at the top, and the search is made for each job.
    const SEARCHED_ITEMS: usize = 64;
    let Some(value) = value else { return };
    let constant = || {
        value
            .source
            .outline()
            .take(SEARCHED_ITEMS)
            .find(|item| item.name == value.text())?
            .value()
            .first()
            .string()
    };
    if let Some(name) = value
        .string()
        .or_else(constant)
        .filter(|name| names::is_key(name) && !name.ends_with("js") && !name.ends_with(".ts"))
    {
        signals.add(kind, name, value.first().line());
    }
}

/// `scheduler.add_job(…)`, `cron.Schedule(…)`, `Schedule::command(…)` and the like.
fn is_scheduling(file: &File, call: Call) -> bool {
    let (owner, method) = (call.name.behind(2), call.name.text());
    // On the JVM a scheduler is given a variable, and the job is the class.
    if !call.name.prev().is_any(&[".", "::", "->"])
        || matches!(file.language, Language::Java | Language::Kotlin)
    {
        return false;
    }
    if file.language == Language::Php {
        return method == "command" && owner.text().to_lowercase().contains("schedule");
    }
    if listed("run do Do", method) {
        return call
            .receiver()
            .idents()
            .any(|link| link.eq_ignore_ascii_case("every"));
    }
    let adds = ["add", "Add", "register", "Register", "schedule", "Schedule"]
        .iter()
        .any(|start| method.starts_with(start));
    adds && !names::holds(method, "listener")
        && names::has_word(owner.text(), "scheduler sched cron")
        || listed("AddFunc AddJob", method) && file.source.contains("cron")
}

pub(super) fn read_scheduled(call: Call, signals: &mut Signals) {
    let mut add = |name: &str, tok: Tok| {
        if !name.starts_with('$') {
            signals.add(SignalKind::Job, name, tok.line());
        }
    };
    if call.name.is("command") {
        let name = call
            .arguments
            .first()
            .name()
            .and_then(|usage| usage.split(' ').next());
        return name
            .filter(|name| names::is_key(name))
            .into_iter()
            .for_each(|name| add(name, call.name));
    }
    if is_generic(call) {
        return;
    }
    let names_work = |tok: &Tok| {
        let snake = names::snake(tok.ident().unwrap_or_default());
        snake.contains('_')
            && tok.text().contains(char::is_lowercase)
            && !names::has_word(
                &snake,
                "schedule interval cron trigger expression spec config id name func options detail",
            )
            && !listed(PLUMBING, snake.split('_').next().unwrap_or_default())
    };
    for argument in call.arguments.split(",").take(64) {
        let is_reference = argument
            .tokens()
            .all(|tok| tok.ident().is_some() || tok.is_any(&[".", "::"]));
        let Some(body) = argument
            .tokens()
            .take(64)
            .find(|tok| tok.is("{"))
            .map(Tok::group)
        else {
            let work = Some(argument.last())
                .filter(|tok| is_reference && names_work(tok) && !is_local(*tok));
            work.into_iter().for_each(|tok| add(tok.text(), tok));
            continue;
        };
        // A short closure only starts the work, and a long one awaits each piece of it.
        let mut calls = body
            .tokens()
            .take(512)
            .filter(|tok| tok.next().is("("))
            .filter(names_work);
        if body.len() < 48 {
            calls
                .next()
                .into_iter()
                .for_each(|tok| add(tok.text(), tok));
        } else {
            calls
                .filter(|tok| tok.starts_line() && tok.next().after().matches(&[".", "await"]))
                .for_each(|tok| add(tok.text(), tok));
        }
    }
}

/// The first token of each line that this one is indented under, nearest first.
fn enclosing_lines(tok: Tok) -> impl Iterator<Item = Tok> {
    const SEARCHED_TOKENS: usize = 2000;
    let before = std::iter::successors(Some(tok), |tok| Some(tok.prev()));
    let starts = before.take(SEARCHED_TOKENS).filter(|tok| tok.starts_line());
    let mut depth = usize::MAX;
    let outer = starts.filter(move |tok| {
        let is_outer = tok.indent() < depth;
        depth = depth.min(tok.indent());
        is_outer
    });
    outer.skip(1)
}

fn rest_of_line(start: Tok) -> impl Iterator<Item = Tok> {
    let rest = start.source.all().from(start).tokens().take(64);
    rest.take_while(move |tok| tok.line() == start.line())
}

/// Does the call schedule whatever it is given, as in `for job in jobs: cron.add(job.spec, run)`?
/// Then `run` is not the name of a job.
fn is_generic(call: Call) -> bool {
    let timetable = call.argument(0);
    enclosing_lines(call.name)
        .flat_map(rest_of_line)
        .any(|tok| {
            tok.is_any(&["for", "foreach"])
                || tok.prev().is(".") && tok.is_any(&["map", "forEach", "each"])
                || timetable.len() == 1
                    && tok.is(timetable.text())
                    && tok.prev().is_any(&["(", ","])
        })
}

/// Is it a parameter or a variable of the function around it? That name is not the work's.
fn is_local(name: Tok) -> bool {
    let Some(outermost) = enclosing_lines(name)
        .last()
        .filter(|_| !name.prev().is_any(&[".", "::"]))
    else {
        return false;
    };
    let mut earlier = outermost
        .until(name)
        .tokens()
        .filter(|tok| tok.is(name.text()));
    let is_parameter = |tok: Tok| {
        enclosing_lines(name).any(|start| start.line() == tok.line())
            && tok.prev().is_any(&["(", ","])
    };
    earlier.any(|tok| tok.next().is_any(&["=", ":="]) || is_parameter(tok))
}
