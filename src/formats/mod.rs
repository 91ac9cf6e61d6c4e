//! Files in and out.

pub mod class_list;
pub mod ecf;
pub mod spreadsheet;
pub mod trf;
