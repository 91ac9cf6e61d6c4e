//! The playoff that follows a finished event: a knockout of its best players.

use super::{Format, Newcomer, Refusal, Settings, Tournament};
use crate::chess::EntryId;

pub const CUT_SIZES: [usize; 4] = [2, 4, 8, 16];

/// Who is in the top places, in order.
pub struct TopCut {
    pub certain: Vec<EntryId>,
    /// Level on every tie-break across the cut line. Empty if the line is clear.
    pub level: Vec<EntryId>,
    /// How many of `level` there is room for.
    pub places_left: usize,
}

impl Tournament {
    /// Withdrawn players are passed over. `None` if there are too few others.
    pub fn top_cut(&self, size: usize) -> Option<TopCut> {
        let table = self.standings_table();
        let standings = self.standings(&table);
        let ranked: Vec<_> = (standings.lines().iter())
            .map(|line| (line.rank, table[line.player].id))
            .filter(|(_, id)| !self.entries[id].withdrawn)
            .collect();
        let (last_rank, _) = *ranked.get(size.checked_sub(1)?)?;
        let is_tied = ranked.get(size).is_some_and(|&(rank, _)| rank == last_rank);
        let in_reach = ranked.into_iter().take_while(|&(rank, _)| rank <= last_rank);
        let (level, certain): (Vec<_>, Vec<_>) =
            in_reach.partition(|&(rank, _)| is_tied && rank == last_rank);
        let ids = |players: Vec<(usize, EntryId)>| players.into_iter().map(|(_, id)| id).collect();
        Some(TopCut { places_left: size - certain.len(), certain: ids(certain), level: ids(level) })
    }

    /// A knockout of `players`, seeded in that order and not yet drawn.
    pub fn playoff(&self, name: String, players: &[EntryId]) -> Result<Self, Refusal> {
        let ours = &self.settings;
        let usual = Settings::new(name, Format::Knockout, 1, ours.initial_color);
        let (scale, public_names, event) = (ours.scale, ours.public_names, ours.event.clone());
        let mut playoff = Self::new(Settings { scale, public_names, event, ..usual });
        let newcomer = |&id: &EntryId| {
            let entry = self.entry(id)?;
            Ok(Newcomer {
                name: entry.name.clone(),
                rating: entry.rating,
                codes: entry.codes,
                member: entry.member,
            })
        };
        playoff.add_players(
            players.iter().map(newcomer).collect::<Result<_, _>>()?,
            Default::default(),
        )?;
        playoff.ranking.sort();
        playoff.status.ranked_by_hand = true;
        Ok(playoff)
    }
}
