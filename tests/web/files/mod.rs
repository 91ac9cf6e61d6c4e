//! Files in and out, through the pages and the commands.

pub mod backups;
mod class_lists;
mod every_feature;
mod exports;
mod keizer;
mod lists_in;
mod paper;
mod released;
mod restoring;
pub mod schema;
pub mod transfers;
mod trf;
