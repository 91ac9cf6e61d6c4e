//! The playoff that follows a finished event: a knockout of its best players.

use jiff::civil::Date;

use super::{Entry, Format, Newcomer, Refusal, SchoolSettings, Settings, Tournament};
use crate::chess::EntryId;

const CUT_SIZES: [usize; 4] = [2, 4, 8, 16];
const USUAL_CUT: usize = 4;

/// Who is in the top places, in order.
pub struct TopCut {
    pub certain: Vec<EntryId>,
    /// Level on every tie-break across the cut line. Empty if the line is clear.
    pub level: Vec<EntryId>,
    /// How many of `level` there is room for.
    pub places_left: usize,
}

impl TopCut {
    /// How many play.
    pub fn size(&self) -> usize {
        self.certain.len() + self.places_left
    }

    /// The players in order, if those `chosen` from the level ones fill the places left exactly.
    pub fn players(&self, chosen: &[EntryId]) -> Option<Vec<EntryId>> {
        let through = self.level.iter().filter(|player| chosen.contains(player));
        let players: Vec<_> = self.certain.iter().chain(through).copied().collect();
        (players.len() == self.size()).then_some(players)
    }
}

impl Tournament {
    /// The sizes of playoff that the field is large enough for.
    pub fn playoff_sizes(&self) -> Vec<usize> {
        let field = self.active_players().count();
        CUT_SIZES.into_iter().filter(|&size| size <= field).collect()
    }

    /// Who would be in a playoff of the size `wanted`, or of the usual size if it cannot be that.
    pub fn playoff_cut(&self, wanted: Option<usize>) -> Result<TopCut, Refusal> {
        if !self.status.finished {
            return Err(Refusal::NotFinished);
        } else if self.rules().has_teams {
            return Err(Refusal::NotInThisFormat);
        }
        let usual =
            if self.active_players().count() > USUAL_CUT { USUAL_CUT } else { CUT_SIZES[0] };
        let size = wanted.filter(|size| self.playoff_sizes().contains(size)).unwrap_or(usual);
        self.top_cut(size, |entry| !entry.withdrawn).ok_or(Refusal::TooFewPlayers)
    }

    /// `None` if too few are eligible.
    fn top_cut(&self, size: usize, is_eligible: impl Fn(&Entry) -> bool) -> Option<TopCut> {
        let table = self.standings_table();
        let standings = self.standings(&table);
        let ranked: Vec<_> = (standings.lines().iter())
            .map(|line| (line.rank, table[line.player].id))
            .filter(|(_, id)| is_eligible(&self.entries[id]))
            .collect();
        let (last_rank, _) = *ranked.get(size.checked_sub(1)?)?;
        let is_tied = ranked.get(size).is_some_and(|&(rank, _)| rank == last_rank);
        let in_reach = ranked.into_iter().take_while(|&(rank, _)| rank <= last_rank);
        let (level, certain): (Vec<_>, Vec<_>) =
            in_reach.partition(|&(rank, _)| is_tied && rank == last_rank);
        let ids = |players: Vec<(usize, EntryId)>| players.into_iter().map(|(_, id)| id).collect();
        Some(TopCut { places_left: size - certain.len(), certain: ids(certain), level: ids(level) })
    }

    /// Whether the standings no longer give the players of `playoff`, or not in its order.
    pub fn has_outgrown(&self, playoff: &Self) -> bool {
        let is_one_child = |ours: &Entry, theirs: &Entry| match ours.member {
            Some(_) => ours.member == theirs.member,
            None => ours.name == theirs.name,
        };
        // Someone who has been renamed on one side cannot be traced, and is taken to be right.
        let is_same = |ours: &EntryId, theirs: &Entry| {
            is_one_child(&self.entries[ours], theirs)
                || !self.entries.values().any(|other| is_one_child(other, theirs))
        };
        let is_eligible = |ours: &Entry| {
            !ours.withdrawn || playoff.entries.values().any(|theirs| is_one_child(ours, theirs))
        };
        let size = CUT_SIZES.into_iter().rfind(|&size| size <= playoff.entries.len());
        let Some(cut) = size.and_then(|size| self.top_cut(size, is_eligible)) else { return false };
        let mut drawn = playoff.entries.values();
        !cut.certain.iter().zip(&mut drawn).all(|(ours, theirs)| is_same(ours, theirs))
            || !drawn
                .take(cut.places_left)
                .all(|theirs| cut.level.iter().any(|ours| is_same(ours, theirs)))
    }

    /// A knockout of the top `size`, with those `chosen` from any who are level, ready to play.
    /// It carries on this tournament's timetable.
    pub fn playoff(
        &self,
        name: String,
        size: usize,
        chosen: &[EntryId],
        today: Date,
    ) -> Result<Self, Refusal> {
        let players = self.playoff_cut(Some(size))?.players(chosen);
        let players = players.filter(|all| all.len() == size).ok_or(Refusal::NotTheTopPlaces)?;
        let ours = &self.settings;
        let usual = Settings::new(name, Format::Knockout, ours.initial_color);
        let (scale, public_names, event) = (ours.scale, ours.public_names, ours.event.clone());
        let mut played = self.games_by_round();
        played.truncate(self.published_rounds());
        let timing = ours.timing.filter(|_| self.rules().has_timetable);
        let timing = timing.and_then(|timing| timing.timetable(&played).following());
        let (public_places, first_board) = (ours.public_places, ours.first_board);
        let mut playoff = Self::new(Settings {
            scale,
            public_names,
            public_places,
            event,
            timing,
            first_board,
            schools: SchoolSettings { word: ours.schools.word, ..usual.schools },
            ..usual
        });
        let newcomer = |&id: &EntryId| {
            let entry = self.entry(id)?;
            Ok(Newcomer::new(entry.into(), entry.member))
        };
        playoff.add_players(
            players.iter().map(newcomer).collect::<Result<_, Refusal>>()?,
            Default::default(),
        )?;
        playoff.ranking.sort();
        playoff.status.ranked_by_hand = true;
        playoff.draw_schedule(today)?;
        Ok(playoff)
    }
}
