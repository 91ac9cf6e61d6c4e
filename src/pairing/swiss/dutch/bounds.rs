//! Counting arguments that settle the colour criteria without weights.
//!
//! Count each downfloater's way out of the bracket as a pair too. If m players want one colour and
//! there are only p pairs, at least m − p pairs clash, and exactly that many do when every pair
//! holds one of the m. So if some candidate has one in every pair, those candidates are the best.

use super::criteria::{Criterion, Profile};
use crate::{chess::Color, pairing::swiss::colors::Urgency};

/// A colour that more players want than there are pairs.
pub struct Surplus {
    color: Color,
    /// Whether there are too few mild preferences to put one in every clash.
    outruns_mild: bool,
}

impl Surplus {
    /// Looks for a colour that too many of these players want.
    pub fn find<'a>(
        bracket: impl Iterator<Item = &'a Profile> + Clone,
        floaters: usize,
    ) -> Option<Self> {
        let pairs = (bracket.clone().count() + floaters) / 2;
        [Color::White, Color::Black].into_iter().find_map(|color| {
            let wanting = bracket.clone().filter(|player| player.preference.color == Some(color));
            let firm = wanting.clone().filter(|player| player.preference.urgency > Urgency::Mild);
            (wanting.count() > pairs).then(|| Self { color, outruns_mild: firm.count() > pairs })
        })
    }

    /// Whether the surplus forces some charges under this criterion.
    pub fn bounds(&self, criterion: Criterion) -> bool {
        criterion == Criterion::ColorPreferences
            || criterion == Criterion::StrongColorPreferences && self.outruns_mild
    }

    /// Whether a candidate with this pair must have more charges than the surplus forces.
    ///
    /// For C13 the argument runs over the strong and absolute preferences alone. Two absolutes
    /// clash without a charge there, which would spoil the count. But such a pair always offends
    /// C10 or C11, so either every candidate left has one, and the ban fails, or none has.
    pub fn is_wasted_by(&self, criterion: Criterion, a: &Profile, b: &Profile) -> bool {
        let is_strong = criterion == Criterion::StrongColorPreferences;
        let least = if is_strong { Urgency::Strong } else { Urgency::Mild };
        let counts = |player: &Profile| {
            player.preference.color == Some(self.color) && player.preference.urgency >= least
        };
        let clashes = |urgency| a.preference.clashes(b.preference, urgency);
        (a.in_bracket() || b.in_bracket()) && !counts(a) && !counts(b)
            || is_strong && clashes(Urgency::Absolute)
    }
}
