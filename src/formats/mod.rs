//! Files in and out.

pub mod trf;
