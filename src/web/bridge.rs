//! Conversions for paths and forms that belong beside their types, as derives.

use std::{num::ParseIntError, str::FromStr};

use crate::tournament::GameId;

impl FromStr for GameId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}
