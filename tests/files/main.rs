//! Files in and out, through the pages and the commands.

mod backups;
mod class_lists;
mod exports;
mod paper;
mod schema;
#[path = "../web/support/mod.rs"]
#[allow(dead_code, unused_imports)]
mod support;
mod transfers;
mod trf;
