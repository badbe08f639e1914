//! What a doc says at one place, and how it says it.

use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Doc, Framing, Place, Span};

#[derive(Clone, Serialize, Deserialize)]
pub struct Claim<T> {
    /// The doc's path. It is filled in when the claim is taken from the cache.
    #[serde(skip)]
    pub doc: Arc<str>,
    pub span: Span,
    pub framing: Framing,
    /// What a rule needs to know besides.
    pub what: T,
}

impl<T> Claim<T> {
    pub fn at(span: Span, framing: Framing, what: T) -> Self {
        Self {
            doc: Arc::default(),
            span,
            framing,
            what,
        }
    }

    pub fn text(&self) -> &str {
        &self.span.text
    }

    pub fn reframed(self, change: impl FnOnce(Framing) -> Framing) -> Self {
        Self {
            framing: change(self.framing),
            ..self
        }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Claim<U> {
        let Self {
            doc,
            span,
            framing,
            what,
        } = self;
        Claim {
            doc,
            span,
            framing,
            what: change(what),
        }
    }
}

impl<T> Deref for Claim<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.what
    }
}

impl Doc<'_> {
    pub fn claim<T>(&self, place: &Place, what: T) -> Claim<T> {
        Claim::at(self.span(place), self.framing(place), what)
    }
}
