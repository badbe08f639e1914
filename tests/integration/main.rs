//! Every test drives the built binary against real git, in one test program so that it links once.

mod business;
mod cache;
mod codebase;
mod claude;
mod dependency;
mod fix;
mod hooks;
mod hostile;
mod install;
mod links;
mod managers;
mod manifests;
mod output;
mod paths;
mod project_context;
mod settings;
mod snapshots;
mod stored;
mod support;
mod support;
mod symbol;
mod watch;
