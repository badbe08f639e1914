//! Every test drives the built binary against real git, in one test program so that it links once.

mod manifests;
mod support;
