//! Tree drawings.
