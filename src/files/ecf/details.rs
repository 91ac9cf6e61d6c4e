//! What may be typed for the results file.

use crate::{
    chess::{limits, tidy},
    tournament::EcfDetails,
};

/// The longest time limit, and the longest increment in seconds.
pub const MAX_MINUTES: u32 = 600;
/// An event's files are numbered with two digits.
pub const MAX_FILES: u8 = 99;
const MAX_ADDRESS_CHARACTERS: usize = 500;

/// Reads a club's code, which is four letters or digits.
pub fn club_code(typed: &str) -> Result<String, String> {
    let is_code = typed.len() == 4 && typed.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let refusal = || "A club code is four letters or digits, such as 7ATT.".into();
    is_code.then(|| typed.to_uppercase()).ok_or_else(refusal)
}

/// Reads an official's address, keeping its lines.
pub fn address(typed: &str) -> Result<String, String> {
    let address = typed.lines().map(tidy).collect::<Vec<_>>().join("\n");
    let fits = address.chars().count() <= MAX_ADDRESS_CHARACTERS;
    let refusal = || format!("An address can have at most {MAX_ADDRESS_CHARACTERS} characters.");
    fits.then_some(address).ok_or_else(refusal)
}

/// Whether details from a backup could have been typed.
pub fn is_in_range(details: &EcfDetails) -> bool {
    let lines = [&details.event_code, &details.officer, &details.treasurer];
    details.corrections < MAX_FILES
        && details.minutes.unwrap_or(0).max(details.seconds_per_move) <= MAX_MINUTES
        && (details.club_code.is_empty() || club_code(&details.club_code).is_ok())
        && lines.iter().all(|line| line.chars().count() <= limits::NAME_CHARACTERS)
        && [&details.officer_address, &details.treasurer_address]
            .iter()
            .all(|it| address(it).is_ok())
}
