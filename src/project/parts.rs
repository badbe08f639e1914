//! Values that are worked out once, each found by its type.

use std::any::{Any, TypeId};
use std::sync::OnceLock;

/// A list that only grows, so that a value can be lent while another is added.
#[derive(Default)]
pub struct Parts(OnceLock<Box<Part>>);

struct Part {
    kind: TypeId,
    value: OnceLock<Box<dyn Any + Send + Sync>>,
    rest: Parts,
}

impl Parts {
    pub fn get_or_init<T: Send + Sync + 'static>(&self, build: impl FnOnce() -> T) -> &T {
        let part = self.slot(TypeId::of::<T>());
        let value = part.value.get_or_init(|| Box::new(build()));
        value.downcast_ref().expect("a part holds its own type")
    }

    fn slot(&self, kind: TypeId) -> &Part {
        let part = self.0.get_or_init(|| {
            Box::new(Part {
                kind,
                value: OnceLock::new(),
                rest: Self::default(),
            })
        });
        if part.kind == kind {
            part
        } else {
            part.rest.slot(kind)
        }
    }
}
