//! The three ways in which a file can say what results are worth: `162`, `BB?` and `XXS`.

use super::{Cause, columns::points};
use crate::chess::{Points, Scoring};

/// What the records have said so far. A later setting wins.
#[derive(Default)]
pub struct StatedScoring {
    /// With White, with Black, by forfeit and as a bye.
    wins: [Option<Points>; 4],
    /// With White, with Black and as a bye.
    draws: [Option<Points>; 3],
    /// With White and with Black.
    losses: [Option<Points>; 2],
    forfeit_loss: Option<Points>,
    zero_point_bye: Option<Points>,
    pairing_bye: Option<Points>,
    /// `F` and `H` in `162`, which in a Double Swiss are a whole match's.
    requested_byes: [Option<Points>; 2],
    /// Unlike the other records, `XXS` leaves the bye at 1 when a win changes.
    uses_xxs: bool,
    last_line: Option<usize>,
}

impl StatedScoring {
    /// Reads a line such as `162  W 3.0    D 1.0`.
    pub fn read_162(&mut self, line: usize, text: &str) -> Result<(), Cause> {
        let mut rest = text.trim();
        while let Some(letter) = rest.chars().next() {
            rest = &rest[letter.len_utf8()..];
            let (value, after) =
                rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
            let value = Some(points(value)?);
            match letter.to_ascii_uppercase() {
                'W' => self.wins.fill(value),
                'D' => self.draws.fill(value),
                'L' => self.losses.fill(value),
                'A' | 'Z' => (self.zero_point_bye, self.forfeit_loss) = (value, value),
                'P' => self.pairing_bye = value,
                'F' => self.requested_byes[0] = value,
                'H' => self.requested_byes[1] = value,
                // An unfinished game scores nothing, and a draw for pairing.
                'X' => {}
                _ => return Err(Cause::unreadable("W, D, L, A, P or X before each value", text)),
            }
            self.last_line = Some(line);
            rest = after;
        }
        Ok(())
    }

    /// Reads a line such as `BBW  3.0`.
    pub fn read_bb(&mut self, line: usize, record: &str, text: &str) -> Result<(), Cause> {
        let value = Some(points(text)?);
        match record {
            "BBW" => self.wins.fill(value),
            "BBD" => self.draws.fill(value),
            "BBL" => self.losses.fill(value),
            "BBZ" => self.zero_point_bye = value,
            "BBF" => self.forfeit_loss = value,
            _ => self.pairing_bye = value,
        }
        self.last_line = Some(line);
        Ok(())
    }

    /// Reads a line such as `XXS W=3 D=1`.
    pub fn read_xxs(&mut self, line: usize, text: &str) -> Result<(), Cause> {
        for setting in text.split_whitespace() {
            let unreadable = || Cause::unreadable("a setting such as W=3", setting);
            let (key, value) = setting.split_once('=').ok_or_else(unreadable)?;
            let value = Some(points(value)?);
            match key.to_ascii_uppercase().as_str() {
                "W" => self.wins.fill(value),
                "WW" => self.wins[0] = value,
                "BW" => self.wins[1] = value,
                "FW" => self.wins[2] = value,
                "FPB" => self.wins[3] = value,
                "D" => self.draws.fill(value),
                "WD" => self.draws[0] = value,
                "BD" => self.draws[1] = value,
                "HPB" => self.draws[2] = value,
                "WL" => self.losses[0] = value,
                "BL" => self.losses[1] = value,
                "FL" => self.forfeit_loss = value,
                "ZPB" => self.zero_point_bye = value,
                "PAB" => self.pairing_bye = value,
                _ => return Err(unreadable()),
            }
            self.uses_xxs = true;
            self.last_line = Some(line);
        }
        Ok(())
    }

    /// In a Double Swiss, turns the values of whole matches into those of games. `P` is a match's
    /// if the byes say so. Before there is one, it is if it could not well be a game's.
    pub fn divide_match_byes(&mut self, is_per_match: Option<bool>) -> Result<(), super::Error> {
        let Some(line) = self.last_line else { return Ok(()) };
        let win = self.wins[0].unwrap_or(Scoring::STANDARD.win);
        let draw = self.draws[0].unwrap_or(Scoring::STANDARD.draw);
        let [full, half] = std::mem::take(&mut self.requested_byes);
        if full.is_some_and(|full| full != win * 2) || half.is_some_and(|half| half != draw * 2) {
            return Err(Cause::UnevenScoring("a requested bye", "two wins or two draws").at(line));
        }
        let Some(bye) = self.pairing_bye else { return Ok(()) };
        if is_per_match.unwrap_or(bye > win || full.or(half).is_some()) {
            if bye < draw {
                return Err(Cause::MatchByeBelowDraw.at(line));
            }
            self.pairing_bye = Some(bye.abs_diff(draw));
        }
        Ok(())
    }

    /// The scoring that the records add up to, or None if they gave none.
    pub fn finish(&self) -> Result<Option<Scoring>, super::Error> {
        let Some(line) = self.last_line else { return Ok(None) };
        let standard = Scoring::STANDARD;
        let uneven = |these, that| Cause::UnevenScoring(these, that).at(line);
        let win = common(&self.wins, standard.win)
            .ok_or_else(|| uneven("every win and full-point bye", "a win with White"))?;
        let draw = common(&self.draws, standard.draw)
            .ok_or_else(|| uneven("every draw and half-point bye", "a draw with White"))?;
        let loss = common(&self.losses, standard.loss)
            .ok_or_else(|| uneven("a loss with Black", "a loss with White"))?;
        let [full, half] = self.requested_byes;
        if full.is_some_and(|full| full != win) || half.is_some_and(|half| half != draw) {
            return Err(uneven("a requested bye", "a win or a draw"));
        }
        Ok(Some(Scoring {
            forfeit_loss: self.forfeit_loss.unwrap_or_default(),
            zero_point_bye: self.zero_point_bye.unwrap_or_default(),
            pairing_bye: self.pairing_bye.unwrap_or(if self.uses_xxs { Points::ONE } else { win }),
            ..Scoring::new(win, draw, loss)
        }))
    }
}

/// The one value that they all have, stated or by default.
fn common(values: &[Option<Points>], default: Points) -> Option<Points> {
    let first = values[0].unwrap_or(default);
    values.iter().all(|value| value.unwrap_or(default) == first).then_some(first)
}
