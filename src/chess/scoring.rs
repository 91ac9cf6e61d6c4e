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

impl Scoring {
    /// The usual scoring: 1 for a win, ½ for a draw and 0 for a loss.
    pub const STANDARD: Self = Self::new(Points::ONE, Points::HALF, Points::ZERO);

    /// The scoring with these points for played games. Absence scores nothing and the
    /// pairing-allocated bye scores a win (C.04.1 article 3).
    pub const fn new(win: Points, draw: Points, loss: Points) -> Self {
        let nothing = Points::ZERO;
        Self { win, draw, loss, forfeit_loss: nothing, zero_point_bye: nothing, pairing_bye: win }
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
