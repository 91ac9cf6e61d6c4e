//! Making teams, and who plays for which.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{Team, TeamFormat, Teams};
use crate::{
    chess::{EntryId, limits, teams::TeamId, value_key},
    tournament::{Action, Refusal, Settlement},
};

/// Each team's players in board order, with those who have withdrawn.
pub type Squads = BTreeMap<TeamId, Vec<EntryId>>;

/// A team that is about to be made: its name and its players.
type NewTeam = (String, Vec<EntryId>);

impl Teams {
    /// A team, or a refusal if it has gone.
    pub fn team(&self, id: TeamId) -> Result<&Team, Refusal> {
        self.state().teams.get(&id).ok_or(Refusal::TeamIsGone)
    }

    /// Every team's squad.
    pub fn squads(&self) -> Squads {
        let mut squads: Squads = self.state().teams.keys().map(|&id| (id, Vec::new())).collect();
        for &player in &self.ranking {
            if let Some(squad) = self.entries[&player].team.and_then(|it| squads.get_mut(&it)) {
                squad.push(player);
            }
        }
        squads
    }

    /// The players who have no team and have not withdrawn, in ranking order.
    pub fn teamless(&self) -> Vec<EntryId> {
        self.active_players().filter(|player| self.entries[player].team.is_none()).collect()
    }

    /// Whether a team has players, all of whom have withdrawn.
    pub fn has_left(&self, squad: &[EntryId]) -> bool {
        !squad.is_empty() && squad.iter().all(|player| self.entries[player].withdrawn)
    }

    /// The key of the one school that a squad's players are from, if there is just one.
    pub(super) fn school_of(&self, squad: &[EntryId]) -> Option<String> {
        let mut keys = squad.iter().filter_map(|player| self.entries[player].details.school_key());
        keys.next().filter(|first| keys.all(|other| other == *first))
    }

    /// The team that has this name, in any spelling.
    pub fn team_called(&self, name: &str) -> Option<TeamId> {
        let key = value_key(name);
        self.state().teams.iter().find(|(_, team)| value_key(&team.name) == key).map(|(&id, _)| id)
    }

    /// Adds a team with nobody in it, or finds the one that has the name already.
    pub fn add_team(&mut self, name: String) -> Result<TeamId, Refusal> {
        if let Some(id) = self.team_called(&name) {
            return Ok(id);
        }
        let most = self.options().format.most_teams();
        if self.status.finished {
            return Err(Refusal::Finished);
        } else if self.state().teams.len() >= most {
            return Err(Refusal::TooManyTeams(most));
        } else if self.options().format != TeamFormat::Swiss {
            self.take_back_first_draft()?;
        } else if self.draft() == Some(1) && self.is_in_order_of_rating() {
            self.number(&[]);
        }
        let id = TeamId(self.new_id());
        self.state_mut().teams.insert(id, Team { name, number: None });
        Ok(id)
    }

    /// Gives a team another name.
    pub fn rename_team(&mut self, team: TeamId, name: String) -> Result<Action, Refusal> {
        self.team(team)?;
        if let Some(other) = self.team_called(&name).filter(|&other| other != team) {
            return Err(Refusal::TeamNameTaken(other));
        }
        self.state_mut().teams.entry(team).and_modify(|team| team.name = name);
        Ok(Action::TeamRenamed(team))
    }

    /// Whether others' records or fixtures depend on a team.
    pub fn team_has_taken_part(&self, team: TeamId) -> bool {
        let (state, published) = (self.state(), self.published_rounds());
        self.field_is_fixed()
            || state.matches.values().any(|it| it.round <= published && it.teams.contains(&team))
            || (1..=published).any(|round| state.byes.contains_key(&(round, team)))
    }

    /// Takes out a team that has not taken part. Its players stay, with no team.
    pub fn remove_team(&mut self, team: TeamId) -> Result<Action, Refusal> {
        self.team(team)?;
        if self.team_has_taken_part(team) {
            return Err(Refusal::TeamHasTakenPart(team));
        } else if let Some(draft) = self.draft() {
            self.discard_draft(draft)?;
        }
        self.state_mut().teams.remove(&team);
        for entry in self.0.entries.values_mut() {
            entry.team.take_if(|own| *own == team);
        }
        Ok(Action::TeamRemoved)
    }

    /// Withdraws a whole squad, or brings it back. Games that it owes stay owed.
    pub fn withdraw_team(&mut self, team: TeamId, is_out: bool) -> Result<Action, Refusal> {
        for player in self.squads().remove(&team).ok_or(Refusal::TeamIsGone)? {
            if is_out {
                self.withdraw(player, Some(Settlement::KeepOpen))?;
            } else if !self.entries[&player].is_erased() && !self.entries[&player].has_moved {
                self.bring_back(player)?;
            }
        }
        Ok(Action::TeamWithdrew { team, is_out })
    }

    /// Puts players in a team, or with `None` in no team. Nobody plays for two.
    pub fn set_team(
        &mut self,
        players: &[EntryId],
        team: Option<TeamId>,
    ) -> Result<Action, Refusal> {
        team.map(|team| self.team(team)).transpose()?;
        for &player in players {
            match self.entry(player)?.team {
                old if old == team => continue,
                Some(team) if self.has_taken_part(player) => {
                    return Err(Refusal::PlaysForTeam { player, team });
                }
                _ => self.entry_mut(player)?.team = team,
            }
            if let Some(seat) = self.draft().map(|it| (it, player)).filter(|&it| !self.is_away(it))
            {
                self.unseat(seat);
            }
        }
        Ok(Action::SquadChanged { players: players.to_vec(), team })
    }

    /// Takes a player out of a team, but not out of another that they have joined meanwhile.
    pub fn leave_squad(&mut self, team: TeamId, player: EntryId) -> Result<Action, Refusal> {
        if self.entry(player)?.team.is_some_and(|own| own != team) {
            return Err(Refusal::NotInSquad { player, team });
        }
        self.set_team(&[player], None)
    }

    /// Moves a player to a `place` in their squad, counted from 1. The squad's players change
    /// places in the ranking among themselves, and nobody else moves.
    pub fn move_in_squad(
        &mut self,
        team: TeamId,
        player: EntryId,
        place: usize,
    ) -> Result<Action, Refusal> {
        if self.entry(player)?.team != Some(team) {
            return Err(Refusal::NotInSquad { player, team });
        }
        let is_mate = |slot: &usize| self.entries[&self.ranking[*slot]].team == Some(team);
        let slots: Vec<_> = (0..self.ranking.len()).filter(is_mate).collect();
        let mut squad: Vec<_> = slots.iter().map(|&slot| self.ranking[slot]).collect();
        let place = place.clamp(1, squad.len());
        if squad[place - 1] != player {
            squad.retain(|&other| other != player);
            squad.insert(place - 1, player);
            slots.into_iter().zip(squad).for_each(|(slot, player)| self.0.ranking[slot] = player);
            self.0.status.ranked_by_hand = true;
        }
        Ok(Action::PlayerMoved { player, place })
    }

    /// Makes the teams afresh from the players' schools, with `size` players in each.
    pub fn make_teams_from_schools(&mut self, size: usize) -> Result<Action, Refusal> {
        let players: Vec<_> = self.active_players().collect();
        let schools = self.by_school(&players);
        if schools.is_empty() {
            return Err(Refusal::NoSchools);
        }
        let teams = schools.into_iter().flat_map(|school| self.teams_of_school(school, size));
        self.replace_teams(teams.collect())
    }

    /// Makes the teams afresh, as even in strength as the ranking allows: it is dealt out to and fro.
    pub fn deal_teams(&mut self, names: Vec<String>) -> Result<Action, Refusal> {
        let mut teams: Vec<NewTeam> = names.into_iter().map(|name| (name, Vec::new())).collect();
        let to_and_fro = (0..teams.len()).chain((0..teams.len()).rev()).cycle();
        self.active_players().zip(to_and_fro).for_each(|(player, team)| teams[team].1.push(player));
        self.replace_teams(teams)
    }

    /// A team whose name stays keeps its id, so that asking twice changes nothing.
    fn replace_teams(&mut self, teams: Vec<NewTeam>) -> Result<Action, Refusal> {
        self.take_back_first_draft()?;
        let keys: HashSet<_> = teams.iter().map(|(name, _)| value_key(name)).collect();
        self.state_mut().teams.retain(|_, team| keys.contains(&value_key(&team.name)));
        self.0.entries.values_mut().for_each(|entry| entry.team = None);
        self.add_teams(teams)?;
        Ok(Action::TeamsMade(self.state().teams.len()))
    }

    fn add_teams(&mut self, teams: Vec<NewTeam>) -> Result<(), Refusal> {
        teams.into_iter().try_for_each(|(name, squad)| {
            let team = self.add_team(name)?;
            self.set_team(&squad, Some(team)).map(drop)
        })
    }

    /// Newcomers join their school's last team. Where the teams are schools, or there are none
    /// yet, a school with no team gets its own.
    pub(in crate::tournament) fn place_by_school(&mut self, newcomers: &[EntryId]) {
        let squads = self.squads();
        let schools: Vec<_> = squads.values().map(|squad| self.school_of(squad)).collect();
        let named = schools.iter().zip(squads.keys());
        let last_team: HashMap<_, _> =
            named.filter_map(|(it, &id)| Some((it.clone()?, id))).collect();
        let mut players = self.teamless();
        if !squads.is_empty() {
            let newcomers: HashSet<_> = newcomers.iter().collect();
            players.retain(|player| newcomers.contains(player));
        }
        let (boards, mut teams) = (self.options().boards, Vec::new());
        for (school, squad) in self.by_school(&players) {
            match last_team.get(&value_key(&school)) {
                Some(&team) => teams.push((self.state().teams[&team].name.clone(), squad)),
                None if squad.len() >= boards.min(2) && !schools.contains(&None) => {
                    teams.extend(self.teams_of_school((school, squad), boards));
                }
                None => {}
            }
        }
        let is_new = |(name, _): &NewTeam| self.team_called(name).is_none();
        let total = squads.len() + teams.iter().filter(|team| is_new(team)).count();
        let is_closed = self.field_is_fixed() || self.status.finished;
        if is_closed || !(2..=self.options().format.most_teams()).contains(&total) {
            teams.retain(|team| !is_new(team));
        }
        self.add_teams(teams).expect("there is room, and nobody has played for a team");
    }

    /// Takes those who have entered since the id `last` out of their schools' teams, as they are
    /// meant for others. A team that was made for them alone goes too.
    pub fn unplace_since(&mut self, last: u32) {
        self.0.entries.range_mut(EntryId(last + 1)..).for_each(|(_, entry)| entry.team = None);
        let squads = self.squads();
        self.state_mut().teams.retain(|team, _| team.0 <= last || !squads[team].is_empty());
    }

    /// Each school's name and players, in the order of its best player.
    fn by_school(&self, players: &[EntryId]) -> Vec<NewTeam> {
        let (mut places, mut schools) = (HashMap::new(), Vec::<NewTeam>::new());
        for &player in players {
            let Some(school) = &self.entries[&player].details.school else { continue };
            let place = *places.entry(value_key(school)).or_insert(schools.len());
            if place == schools.len() {
                schools.push((school.clone(), Vec::new()));
            }
            schools[place].1.push(player);
        }
        schools
    }

    /// The strongest go in the A team. Any left over who cannot fill the boards are reserves.
    fn teams_of_school(&self, (school, players): NewTeam, size: usize) -> Vec<NewTeam> {
        let settings = self.options();
        let size = if settings.format == TeamFormat::Match { players.len() } else { size };
        let mut squads: Vec<_> = players.chunks(size.max(settings.boards)).map(Vec::from).collect();
        if let [.., last, rest] = &mut squads[..]
            && rest.len() < settings.boards
        {
            last.append(rest);
            squads.pop();
        }
        // Room is left for the letter.
        let school: String = school.chars().take(limits::NAME_CHARACTERS - 5).collect();
        let (school, is_alone) = (school.trim_end(), squads.len() == 1);
        let name = |place: usize| match ('A'..='Z').nth(place) {
            _ if is_alone => school.to_owned(),
            Some(letter) => format!("{school} {letter}"),
            None => format!("{school} {}", place + 1),
        };
        squads.into_iter().enumerate().map(|(place, squad)| (name(place), squad)).collect()
    }

    /// Two records can be one player's only if no more than one team has had them at a board.
    pub(super) fn merge_squad_places(
        &mut self,
        kept: EntryId,
        duplicate: EntryId,
    ) -> Result<(), Refusal> {
        let is_twice =
            |&round: &usize| [kept, duplicate].map(|it| self.is_seated((round, it))) == [true; 2];
        if let Some(round) = (1..=self.published_rounds()).find(is_twice) {
            return Err(Refusal::BothWerePaired(round));
        }
        if self.has_taken_part(duplicate) || self.entries[&kept].team.is_none() {
            let team = self.entries[&duplicate].team;
            self.set_team(&[kept], team)?;
        }
        Ok(())
    }
}
