//! The guards of Django's views, whose routes are in another file.

use super::{File, Routes};

pub(super) fn read(file: &File) -> Vec<Routes> {
    if !file.source.path.contains("views")
        || !(file.imports("django") || file.imports("rest_framework"))
    {
        return Vec::new();
    }
    let mut group = Routes {
        is_views: true,
        ..Routes::default()
    };
    for item in file.source.outline() {
        group.at = item.line;
        // `authentication_classes` says how callers are known, and turns none away.
        item.decorators()
            .filter(|decorator| !decorator.first().is("authentication_classes"))
            .chain(item.bases().filter(|base| base.text().ends_with("Mixin")))
            .for_each(|span| group.guard(span));
        if item.name == "permission_classes" {
            group.guard(item.value());
        }
    }
    Vec::from_iter((!group.guards.is_empty()).then_some(group))
}
