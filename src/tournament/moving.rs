//! A player who leaves for another section of the event, or arrives from one.

use std::collections::HashSet;

use strum::{EnumString, IntoStaticStr};

use super::{
    Bye, Entry, MissedRounds, Moment, Newcomer, Reason, Refusal, Settlement, Tournament,
    Whereabouts,
};
use crate::chess::{ByeKind, EntryId, MemberId, Person, Points, Scale};

/// What a player who joins a Swiss from another section gets for the rounds already paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Carry {
    NoPoints,
    #[default]
    HalfPoint,
    /// Byes that come as near as they can to the points that they had.
    SamePoints,
}

/// A player between two sections.
pub struct Mover {
    pub person: Person,
    pub member: Option<MemberId>,
    pub scale: Option<Scale>,
    points: Points,
    /// In a drop-in section, where they are to be. One who is still at a board waits as on a break.
    whereabouts: Whereabouts,
    /// The register has them away.
    is_away: bool,
}

impl Tournament {
    /// A player's entry, or the reason why they cannot move to another section.
    pub fn movable_entry(&self, id: EntryId) -> Result<&Entry, Refusal> {
        let entry = self.entry(id)?;
        if self.status.finished {
            Err(Refusal::Finished)
        } else if entry.has_moved || entry.is_erased() {
            Err(Refusal::PlayerIsGone)
        } else {
            Ok(entry)
        }
    }

    /// Lets a player go. Before their first pairing that leaves no trace. After it their games
    /// stay for their opponents, as does one that is in progress or owed.
    pub fn release(&mut self, id: EntryId, now: Moment) -> Result<Mover, Refusal> {
        let entry = self.movable_entry(id)?;
        let is_away = self.roll_call(now.date()).is_some_and(|due| due.away.contains(&id));
        let room = self.drop_in().filter(|way| way.day_is_open(now.date())).map(|way| way.room());
        let is_staying =
            room.is_none_or(|room| room.presence.get(&id).is_some_and(|it| !it.on_break));
        let whereabouts = match (is_staying && !is_away, self.is_at_a_board(id)) {
            (false, _) => Whereabouts::Gone,
            (true, true) => Whereabouts::OnBreak,
            (true, false) => Whereabouts::Here,
        };
        let mover = Mover {
            person: entry.into(),
            member: entry.member,
            scale: self.settings.scale,
            points: self.points_of(id),
            whereabouts,
            is_away,
        };
        let is_under_way = self.ranking_is_fixed() && self.games().any(|it| it.result.is_some());
        if !self.has_taken_part(id) && !is_under_way {
            return self.remove_player(id).map(|_| mover);
        }
        let round = self.current_round();
        let later = self.unfinished_games().filter(|it| it.includes(id) && it.round > round);
        let settlement =
            if self.rules().has_bracket() { Settlement::Forfeit } else { Settlement::Void };
        for game in later.collect::<Vec<_>>() {
            self.settle(game, settlement, Some(id));
        }
        if let Some(draft) = self.draft() {
            self.unseat((draft, id));
        }
        let entry = self.entry_mut(id)?;
        (entry.withdrawn, entry.has_moved) = (true, true);
        Ok(mover)
    }

    /// Refuses if nobody can move here. A newcomer to a bracket would change boards that are in play.
    pub fn require_room_for_movers(&self) -> Result<(), Refusal> {
        if self.status.finished {
            Err(Refusal::Finished)
        } else if self.rules().has_bracket() && !self.rounds.is_empty() {
            Err(Refusal::BracketIsDrawn)
        } else {
            Ok(())
        }
    }

    /// Takes a player in as a latecomer, or back if they have been here before.
    pub fn receive(&mut self, mover: Mover, carry: Carry, now: Moment) -> Result<EntryId, Refusal> {
        let Mover { mut person, member, scale, points, whereabouts, is_away } = mover;
        self.require_room_for_movers()?;
        let id = match member.and_then(|member| self.entry_of_member(member)) {
            Some(id) => self.bring_back(id).map(|_| id)?,
            None => {
                person.rating = person.rating.map(|rating| self.on_own_scale(rating, scale));
                let id = EntryId(self.last_id + 1);
                self.add_players(vec![Newcomer::new(person, member)], MissedRounds::NoPoints)?;
                id
            }
        };
        if self.rules().asks_about_missed_rounds {
            self.make_up_for_missed_rounds(id, carry, points);
        }
        if let Some(due) =
            self.roll_call(now.date()).filter(|_| is_away && self.rules().has_register)
        {
            let seat = (due.number, id);
            self.plan_absence(seat, Some(self.usual_absence(seat)))?;
        } else if let Ok(way) = self.drop_in_mut() {
            way.set_whereabouts(id, Whereabouts::Here, now)
                .and_then(|_| way.set_whereabouts(id, whereabouts, now))
                .ok();
        }
        Ok(id)
    }

    /// Puts a player at the back of the queue, if it has been waiting for their last game to end.
    pub fn check_in_mover(&mut self, id: EntryId, now: Moment) {
        if let Some(way) =
            self.drop_in_mut().ok().filter(|way| way.room().presence.contains_key(&id))
        {
            way.set_whereabouts(id, Whereabouts::Here, now).ok();
        }
    }

    /// The members who play here, or have withdrawn without moving to another section.
    pub fn members_placed(&self) -> impl Iterator<Item = MemberId> {
        self.entries.values().filter(|entry| !entry.has_moved).filter_map(|entry| entry.member)
    }

    /// Takes those who have withdrawn, and are among the members playing `elsewhere`, to have moved.
    pub fn count_as_moved(&mut self, elsewhere: &HashSet<MemberId>) {
        for entry in self.entries.values_mut().filter(|entry| entry.withdrawn) {
            entry.has_moved |= entry.member.is_some_and(|member| elsewhere.contains(&member));
        }
    }

    /// The members who have moved out, and are still finishing a game here.
    pub fn movers_at_boards(&self) -> Vec<MemberId> {
        let moved = self.entries.iter().filter(|(_, entry)| entry.has_moved);
        moved.filter(|(id, _)| self.is_at_a_board(**id)).filter_map(|(_, it)| it.member).collect()
    }

    /// Refuses if one of the `busy` members has been seated or checked in here since `before`.
    pub fn require_free(&self, before: &Self, busy: &HashSet<MemberId>) -> Result<(), Refusal> {
        let is_called = |it: &Self, id| {
            it.is_at_a_board(id)
                || it
                    .drop_in()
                    .is_some_and(|way| way.room().presence.get(&id).is_some_and(|it| !it.on_break))
        };
        let is_busy = |id: &EntryId| self.entries[id].member.is_some_and(|it| busy.contains(&it));
        let mut called = self.active_players().filter(is_busy).filter(|&id| is_called(self, id));
        called
            .find(|&id| !is_called(before, id))
            .map_or(Ok(()), |id| Err(Refusal::PlayingElsewhere(id)))
    }

    /// Lets members who had moved out be only withdrawn, as they are now in no other section.
    pub fn forget_moves(&mut self, members: &HashSet<MemberId>) {
        for entry in self.entries.values_mut() {
            entry.has_moved &= entry.member.is_none_or(|member| !members.contains(&member));
        }
    }

    fn is_at_a_board(&self, id: EntryId) -> bool {
        self.unfinished_games().any(|game| game.includes(id))
    }

    fn points_of(&self, id: EntryId) -> Points {
        let table = self.standings_table();
        table.seed_of(id).map_or(Points::ZERO, |seed| table.points(seed))
    }

    fn make_up_for_missed_rounds(&mut self, id: EntryId, carry: Carry, points: Points) {
        let is_blank = |&round: &usize| {
            !self.byes.contains_key(&(round, id)) && self.pairing_at((round, id)).is_none()
        };
        let missed: Vec<_> = (1..=self.published_rounds()).filter(is_blank).collect();
        match carry {
            Carry::NoPoints => {}
            Carry::HalfPoint => self.credit_rounds(id, missed),
            Carry::SamePoints => {
                let mut due = points.tenths().saturating_sub(self.points_of(id).tenths());
                for round in missed {
                    let worth = |kind| self.bye_points(kind).tenths();
                    let mut kinds = [ByeKind::FullPoint, ByeKind::HalfPoint].into_iter();
                    let Some(kind) = kinds.find(|&it| (1..=due).contains(&worth(it))) else {
                        break;
                    };
                    due -= worth(kind);
                    self.byes.insert((round, id), Bye { kind, reason: Reason::JoinedLater });
                }
            }
        }
    }
}
