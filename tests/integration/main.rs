//! Every test drives the built binary against real git, in one test program so that it links once.

mod business;
mod cache;
mod cases;
mod claude;
mod codebase;
mod fix;
mod gather;
mod hooks;
mod hostile;
mod install;
mod layers;
mod managers;
mod manifests;
mod output;
mod project_context;
mod reading;
mod release_notes;
mod revision_1;
mod rules;
mod secrets;
mod settings;
mod snapshots;
mod stored;
mod support;
mod watch;
