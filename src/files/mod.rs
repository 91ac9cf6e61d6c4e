//! Files in and out.

mod ascii;
pub mod backup;
pub mod class_list;
pub mod ecf;
mod encoding;
pub mod game_list;
pub mod rounds;
pub mod spreadsheet;
#[cfg(test)]
mod tests;
pub mod trf;

use crate::chess::Name;

/// "Okafor, Amara", as rating lists have it.
fn surname_first(name: &Name) -> String {
    match (name.family(), name.given()) {
        ("", only) | (only, "") => only.to_owned(),
        (family, given) => format!("{family}, {given}"),
    }
}
