//! Files in and out, through the pages and the commands.

mod backups;
mod class_lists;
mod exports;
mod keizer;
mod paper;
mod released;
mod restoring;
mod schema;
mod transfers;
mod trf;
