//! What manifests decide: two sections of the codebase file.

mod stack;
