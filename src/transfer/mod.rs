//! Conversions between what Nextboard keeps and what files hold.

pub mod class_list;
mod dates;
pub mod trf_export;
pub mod trf_import;
