//! Docker Compose files. The images that services run count as dependencies.

use super::{Defined, Item, Manifest};
use crate::base::data::Node;

pub(super) fn read(root: &Node, manifest: &mut Manifest) {
    // The first version of the format had its services at the top.
    let services = root.get("services").unwrap_or(root);
    for service in services
        .entries()
        .iter()
        .filter(|entry| !entry.node.entries().is_empty())
    {
        let image = Item::at(&service.node, &["image"]);
        let body = image.as_ref().map_or("", |image| &image.text);
        manifest.define(Defined::Service, &service.key, body, service.line);
        if let Some(image) = &image {
            let reference = image.text.split('@').next().unwrap_or_default();
            let tagged = reference
                .rsplit_once(':')
                .filter(|(_, tag)| !tag.contains('/'));
            let (name, tag) = tagged.unwrap_or((reference, ""));
            manifest.depend(name, tag, false, image.line);
        }
        if let Some(container) = Item::at(&service.node, &["container_name"]) {
            let name = if container.text.contains('$') {
                "*"
            } else {
                &container.text
            };
            manifest.define(Defined::Container, name, body, container.line);
        }
    }
    for include in root.items_at(&["include"]) {
        manifest
            .includes
            .extend(Item::all(include.get("path").or(Some(include))));
    }
}
