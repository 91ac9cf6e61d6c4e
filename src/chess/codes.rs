//! The numbers by which rating lists know a player.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// The numbers that identify one player to the ECF and to FIDE.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Codes {
    pub ecf: Option<EcfCode>,
    pub fide: Option<u64>,
}

crate::patch::by_field!(Codes { ecf, fide });

impl Codes {
    /// These, with any that are missing taken from `other`.
    pub fn or(self, other: Self) -> Self {
        Self { ecf: self.ecf.or(other.ecf), fide: self.fide.or(other.fide) }
    }
}

/// A player's ECF code: six digits and a check letter, such as `123456A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct EcfCode(u32);

/// Why some text is not an ECF code.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EcfCodeError {
    Malformed(String),
    WrongLetter(String),
}

impl EcfCode {
    /// The digits are weighted 7 down to 2, and the letters skip I.
    fn check_letter(self) -> char {
        let sum: u32 = (0..6).map(|place| self.0 / 10u32.pow(place) % 10 * (place + 2)).sum();
        char::from(b"ABCDEFGHJKL"[sum as usize % 11])
    }
}

impl FromStr for EcfCode {
    type Err = EcfCodeError;

    /// Takes either case, and a space before the letter.
    fn from_str(text: &str) -> Result<Self, EcfCodeError> {
        let text = text.trim();
        let malformed = || EcfCodeError::Malformed(text.to_owned());
        let digits = text.strip_suffix(|last: char| last.is_ascii_alphabetic());
        let digits = digits.ok_or_else(malformed)?.trim_end();
        if digits.len() != 6 || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(malformed());
        }
        let code = Self(digits.parse().map_err(|_| malformed())?);
        if text.to_ascii_uppercase().ends_with(code.check_letter()) {
            Ok(code)
        } else {
            Err(EcfCodeError::WrongLetter(text.to_owned()))
        }
    }
}

impl fmt::Display for EcfCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06}{}", self.0, self.check_letter())
    }
}

impl From<EcfCode> for String {
    fn from(code: EcfCode) -> Self {
        code.to_string()
    }
}

impl TryFrom<String> for EcfCode {
    type Error = EcfCodeError;

    fn try_from(text: String) -> Result<Self, EcfCodeError> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checks_the_letter() {
        for text in ["123456A", "900001L", "900002B", "900003D", "999999B"] {
            assert_eq!(text.parse::<EcfCode>().unwrap().to_string(), text);
        }
        assert_eq!(" 123456 a".parse(), Ok(EcfCode(123_456)));
        assert_eq!("123465A".parse::<EcfCode>(), Err(EcfCodeError::WrongLetter("123465A".into())));
        for text in ["123456", "12345A", "+12345A", "ME012345"] {
            assert_eq!(text.parse::<EcfCode>(), Err(EcfCodeError::Malformed(text.into())));
        }
    }
}
