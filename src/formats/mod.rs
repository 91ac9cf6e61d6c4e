//! Files in and out.

pub mod spreadsheet;
pub mod trf;
