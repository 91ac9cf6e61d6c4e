//! Why something that was typed or chosen cannot be taken.

use std::fmt::{Display, Formatter, Result};

use crate::{
    chess::{EcfCodeError, NameError, PointsError, RatingError, ScoringFault, limits},
    group::BadLogo,
    planner::NotATime,
    standings::{TieBreak, UnknownTieBreak, teams},
};

impl Display for NameError {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Empty => f.write_str("Type a name."),
            Self::TooLong => {
                write!(f, "A name can have at most {} characters.", limits::NAME_CHARACTERS)
            }
        }
    }
}

impl Display for EcfCodeError {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Malformed(text) => write!(
                f,
                "“{text}” is not an ECF code, which is six digits and a letter, such as 123456A."
            ),
            Self::WrongLetter(code) => write!(
                f,
                "The letter of ECF code {code} does not match its digits. Check it for a slip."
            ),
        }
    }
}

impl Display for PointsError {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str("Points are a number such as 1, ½ or 0.5, with at most one decimal place.")
    }
}

impl Display for RatingError {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(
            f,
            "“{}” is not a grade or rating. Type a whole number such as 120 or 1450, or leave it \
             blank.",
            self.0
        )
    }
}

impl Display for ScoringFault {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::TooLarge => write!(f, "The most is {}.", Self::MAX_POINTS),
            Self::WinNotAboveLoss => f.write_str("A win must be worth more than a loss."),
            Self::DrawOutOfOrder => f.write_str("A draw must be worth between a loss and a win."),
            Self::AbsenceAboveDraw => f.write_str("Being away cannot be worth more than a draw."),
        }
    }
}

impl Display for UnknownTieBreak {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let codes: Vec<_> = TieBreak::ALL.iter().map(|tie_break| tie_break.code()).collect();
        write!(f, "“{}” is not a tie-break. Choose from {}.", self.0, codes.join(", "))
    }
}

impl Display for teams::UnknownTieBreak {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(
            f,
            "“{}” is not a team tie-break. Choose from {}, or an individual one that needs no \
             ratings, such as BH or BH:GP/C1.",
            self.0,
            Vec::from_iter(teams::TieBreak::own_codes()).join(", ")
        )
    }
}

impl Display for NotATime {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str("Type a time from 00:00 to 23:59, such as 09:30.")
    }
}

impl Display for BadLogo {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::NotAPicture => f.write_str("Choose a PNG or JPEG picture."),
            Self::TooLarge => write!(
                f,
                "A logo can be at most {} kB. Save a smaller copy of it.",
                limits::LOGO_BYTES / 1000
            ),
            Self::CutShort => {
                f.write_str("That picture is cut short. Save it again, and choose the new copy.")
            }
        }
    }
}
