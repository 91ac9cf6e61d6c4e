//! Conversions between what Nextboard keeps and what files hold.

pub mod backup;
pub mod class_list;
mod dates;
mod matches;
pub mod rounds;
mod schedule;
#[cfg(test)]
mod tests;
pub mod trf_export;
pub mod trf_import;
