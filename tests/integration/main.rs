//! Every test drives the built binary against real git, in one test program so that it links once.

mod business;
mod cache;
mod claude;
mod codebase;
mod dependency;
mod fix;
mod flags;
mod gather;
mod hooks;
mod hostile;
mod install;
mod links;
mod managers;
mod manifests;
mod output;
mod paths;
mod project_context;
mod release_notes;
mod settings;
mod snapshots;
mod stored;
mod support;
mod symbol;
mod values;
mod variables;
mod watch;
