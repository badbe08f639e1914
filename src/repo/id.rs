//! The id of a git object.

use std::fmt;

use gix::ObjectId;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub(super) ObjectId);

impl Id {
    /// Reads a full hexadecimal id. Git's all-zero "no object" gives nothing.
    pub fn parse(hex: &str) -> Option<Self> {
        ObjectId::from_hex(hex.as_bytes())
            .ok()
            .filter(|id| !id.is_null())
            .map(Self)
    }

    pub fn short(&self) -> String {
        self.0.to_hex_with_len(7).to_string()
    }
}

impl std::hash::Hash for Id {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write(self.0.as_bytes());
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Hexadecimal in JSON, and bytes in the cache.
impl Serialize for Id {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() {
            return out.collect_str(self);
        }
        out.serialize_bytes(self.0.as_bytes())
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            let id = Self::parse(&String::deserialize(input)?);
            return id.ok_or_else(|| de::Error::custom("not an object id"));
        }
        let id = gix::oid::try_from_bytes(<&[u8]>::deserialize(input)?);
        Ok(Self(id.map_err(de::Error::custom)?.to_owned()))
    }
}
