use serde::{Deserialize, Serialize};

use super::{ByeKind, Cell, Outcome, Points};

/// What each kind of round is worth. Forfeit wins and full-point byes score a win, and half-point
/// byes a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scoring {
    pub win: Points,
    pub draw: Points,
    pub loss: Points,
    pub forfeit_loss: Points,
    pub zero_point_bye: Points,
    pub pairing_bye: Points,
}

/// Why an organiser cannot choose some points. A file from another program may still have them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoringFault {
    TooLarge,
    WinNotAboveLoss,
    DrawOutOfOrder,
    AbsenceAboveDraw,
}

impl ScoringFault {
    /// The most that an organiser can make anything worth.
    pub const MAX_POINTS: Points = Points::from_tenths(100);

    /// Checks the points for one result.
    pub fn check_size(points: Points) -> Result<Points, Self> {
        if points <= Self::MAX_POINTS { Ok(points) } else { Err(Self::TooLarge) }
    }

    /// Checks the points for a win, a draw and a loss, in a game or in a match.
    pub fn check_results([win, draw, loss]: [Points; 3]) -> Result<(), Self> {
        if Self::check_size(win)? <= loss {
            Err(Self::WinNotAboveLoss)
        } else if !(loss..=win).contains(&draw) {
            Err(Self::DrawOutOfOrder)
        } else {
            Ok(())
        }
    }
}

impl Scoring {
    /// The usual scoring: 1 for a win, ½ for a draw and 0 for a loss.
    pub const STANDARD: Self = Self::new(Points::ONE, Points::HALF, Points::ZERO);

    /// The scoring with these points for played games. Absence scores nothing and the
    /// pairing-allocated bye scores a win (C.04.1 article 3).
    pub const fn new(win: Points, draw: Points, loss: Points) -> Self {
        let nothing = Points::ZERO;
        Self { win, draw, loss, forfeit_loss: nothing, zero_point_bye: nothing, pairing_bye: win }
    }

    /// Whether an organiser may choose it.
    pub fn check(&self) -> Result<(), ScoringFault> {
        ScoringFault::check_results([self.win, self.draw, self.loss])?;
        ScoringFault::check_size(self.pairing_bye)?;
        if self.zero_point_bye > self.draw { Err(ScoringFault::AbsenceAboveDraw) } else { Ok(()) }
    }

    /// "One point" in the club rules: a win's points less a loss's.
    pub fn one_point(&self) -> Points {
        self.win.abs_diff(self.loss)
    }

    /// The points that a round adds in the standings. An open game adds none.
    pub fn points(&self, cell: Cell) -> Points {
        match cell {
            Cell::Played { outcome: Outcome::Win, .. }
            | Cell::Forfeit { won: true, .. }
            | Cell::Bye(ByeKind::FullPoint) => self.win,
            Cell::Played { outcome: Outcome::Draw, .. } | Cell::Bye(ByeKind::HalfPoint) => {
                self.draw
            }
            Cell::Played { outcome: Outcome::Loss, .. } => self.loss,
            Cell::Forfeit { won: false, .. } => self.forfeit_loss,
            Cell::Bye(ByeKind::ZeroPoint) => self.zero_point_bye,
            Cell::Bye(ByeKind::Pairing) => self.pairing_bye,
            Cell::Open { .. } => Points::ZERO,
        }
    }

    /// The points that a round adds for pairing, where an open game counts as a draw (C.04.2
    /// article 3.1).
    pub fn pairing_points(&self, cell: Cell) -> Points {
        if matches!(cell, Cell::Open { .. }) { self.draw } else { self.points(cell) }
    }
}
