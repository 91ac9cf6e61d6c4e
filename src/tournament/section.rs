//! What a tournament does as a section of an event: share settings, number its boards through the
//! hall, and be split or merged.

use std::{collections::HashMap, ops::RangeInclusive};

use super::{
    Avoid, EcfDetails, Length, MissedRounds, NameStyle, Newcomer, NextStep, Refusal, Settings,
    Teams, Tournament,
};
use crate::{
    chess::{EntryId, Person, Rating, Scale},
    standings::prizes::PrizeList,
};

impl Settings {
    /// Whether the two agree on everything that the sections of an event share.
    pub fn agrees_with(&self, other: &Self) -> bool {
        (&self.event, self.schools, self.public_names, self.public_places)
            == (&other.event, other.schools, other.public_names, other.public_places)
    }

    /// For tournaments that are gathered: hides whatever `other` hides from the public, and fills
    /// in from it the details that are blank.
    pub fn blend(&mut self, other: &Self) {
        if other.public_names == NameStyle::Short {
            self.public_names = NameStyle::Short;
        }
        self.public_places = self.public_places.into_iter().chain(other.public_places).min();
        self.schools.publicity = self.schools.publicity.min(other.schools.publicity);
        self.schools.apart = self.schools.apart.or(other.schools.apart);
        let (own, other) = (&mut self.event, other.event.clone());
        let texts = [
            (&mut own.venue, other.venue),
            (&mut own.arbiter, other.arbiter),
            (&mut own.time_control, other.time_control),
            (&mut own.federation, other.federation),
        ];
        texts.into_iter().filter(|(own, _)| own.is_empty()).for_each(|(own, other)| *own = other);
        if (own.first_day, own.last_day) == (None, None) {
            (own.first_day, own.last_day) = (other.first_day, other.last_day);
        }
        if own.ecf == EcfDetails::default() {
            own.ecf = other.ecf;
        }
    }

    /// Takes on everything that the sections of an event share.
    pub fn follow(&mut self, other: &Self) {
        (self.event, self.schools, self.public_names, self.public_places) =
            (other.event.clone(), other.schools, other.public_names, other.public_places);
    }
}

impl Tournament {
    /// Takes on the settings that it shares with another section.
    pub fn follow_section(&mut self, other: &Settings) {
        self.settings.follow(other);
    }

    /// Says what its event is called. With an empty name it stands alone.
    pub fn name_event(&mut self, name: String) {
        self.settings.event.name = name;
    }

    /// Hands its prize list over to its event.
    pub fn give_up_prizes(&mut self) -> PrizeList {
        std::mem::take(&mut self.settings.prizes)
    }

    /// Numbers its boards from here.
    pub fn set_first_board(&mut self, board: usize) {
        self.settings.first_board = board;
    }

    /// The number in the hall of one of its own boards, which count from 1.
    pub fn hall_board(&self, board: usize) -> usize {
        board + self.settings.first_board - 1
    }

    /// How many boards it needs in the room.
    pub fn boards_needed(&self) -> usize {
        let timing = self.settings.timing.filter(|_| self.rules().has_timetable);
        let limit = timing.and_then(|timing| timing.boards).unwrap_or(usize::MAX);
        let set_out = self.drop_in().and_then(|way| way.options().boards);
        let in_use =
            self.unfinished_games().filter(|_| self.rules().has_register).map(|game| game.board);
        let usual = self.teams().map_or(self.active_players().count() / 2, Teams::boards_set_out);
        set_out.unwrap_or(in_use.fold(usual, usize::max).min(limit))
    }

    /// The boards that it takes up in the hall.
    pub fn hall_boards(&self) -> RangeInclusive<usize> {
        self.hall_board(1)..=self.hall_board(self.boards_needed().max(1))
    }

    /// Whether it could be finished now, with no game cut short or round left out.
    pub fn could_finish(&self) -> bool {
        let has_no_set_end = self.rules().length == Length::Open && self.published_rounds() > 0;
        let is_idle = !self.status.finished && self.unfinished_games().next().is_none();
        self.next_step() == NextStep::Finish || has_no_set_end && is_idle
    }

    /// Whether nobody has played in it, and it has too few players for anyone to.
    pub fn is_unused(&self) -> bool {
        self.rounds.is_empty() && self.active_players().count() < 2
    }

    /// Splits a section that has not started. It keeps the top half of its ranking or of its teams,
    /// and returns a copy of itself with the rest.
    pub fn split_in_two(&mut self) -> Self {
        let (mut lower, ranking) = (self.clone(), self.ranking.clone());
        let teams = self.teams().map(Teams::order).unwrap_or_default();
        let lower_teams = &teams[teams.len().div_ceil(2)..];
        for (place, &id) in ranking.iter().enumerate() {
            let goes = self.entries[&id]
                .team
                .map_or(place >= ranking.len().div_ceil(2), |team| lower_teams.contains(&team));
            if goes { self.forget(id) } else { lower.forget(id) }
        }
        for (half, is_lower) in [(&mut *self, false), (&mut lower, true)] {
            if let Some(state) = half.state.teams_mut() {
                state.teams.retain(|team, _| lower_teams.contains(team) == is_lower);
            }
        }
        lower
    }

    /// Takes over the players of another section, with their teams, avoid list and absences.
    /// Neither has started. Returns the id that each player now has.
    pub fn absorb(&mut self, other: &mut Self) -> Result<HashMap<EntryId, EntryId>, Refusal> {
        let (mut ids, last) = (HashMap::new(), self.last_id);
        for (old, entry) in other.ranking.iter().map(|id| (*id, &other.entries[id])) {
            let rating = entry.rating.map(|it| self.on_own_scale(it, other.settings.scale));
            let newcomer = Newcomer::new(Person { rating, ..entry.into() }, entry.member);
            let new = EntryId(self.last_id + 1);
            self.add_players(vec![newcomer], MissedRounds::NoPoints)?;
            self.entry_mut(new)?.withdrawn = entry.withdrawn;
            ids.insert(old, new);
        }
        if let Some((ours, theirs)) = self.teams_mut().ok().zip(other.teams()) {
            ours.unplace_since(last);
            for (team, squad) in theirs.squads() {
                let team = ours.add_team(ours.state().free_name(&theirs.team(team)?.name))?;
                ours.set_team(&Vec::from_iter(squad.iter().map(|old| ids[old])), Some(team))?;
            }
        }
        for Avoid { players, strength } in other.avoids.values() {
            let players = players.iter().map(|id| ids[id]).collect();
            self.add_avoid(Avoid { players, strength: *strength })?;
        }
        for (&(round, old), &absence) in &other.absences {
            // This format may have no such round, or no such absence.
            self.plan_absence((round, ids[&old]), Some(absence)).ok();
        }
        ids.keys().for_each(|&old| other.forget(old));
        Ok(ids)
    }

    pub(super) fn on_own_scale(&mut self, rating: Rating, from: Option<Scale>) -> Rating {
        self.adopt_scale(from);
        match (from, self.settings.scale) {
            (Some(from), Some(own)) if from != own => rating.converted_to(own),
            _ => rating,
        }
    }
}
