//! The steps that the demo's scenes are made of.

use fastrand::Rng;

use super::Exhibit;
use crate::{
    app::{
        Account, App, Arbiter, Error, GroupChoice, GroupKeeper, NewEvent, NewGroup, NewSection,
        NewTournament, Result, TakenRegister, new_id,
    },
    chess::{Color, EventId, GroupId, MemberId, Person, Scale, TournamentId},
    group::Arrivals,
    tournament::{Absence, Format, GameView, PlaySetup, Report, Settings, Tournament},
};

/// Acts as the demo's organiser.
pub struct Builder<'a> {
    pub app: &'a App,
    account: Account,
    pub luck: Rng,
}

/// A tournament's settings, with White for the top player.
pub fn settings(name: &str, format: Format, rounds: usize) -> Settings {
    Settings::new(name.to_owned(), PlaySetup::from(format).with_rounds(rounds), Color::White)
}

impl<'a> Builder<'a> {
    /// Starts with the same luck every time.
    pub fn new(app: &'a App, account: Account) -> Self {
        Self { app, account, luck: Rng::with_seed(5) }
    }

    /// The organiser's access to a group.
    pub async fn keeper(&self, group: GroupId) -> Result<GroupKeeper> {
        self.app.group_keeper(self.account.clone(), group).await
    }

    /// The organiser's access to a tournament.
    pub async fn arbiter(&self, tournament: TournamentId) -> Result<Arbiter> {
        self.app.arbiter(self.account.clone(), tournament).await
    }

    /// The tournament as it is now.
    pub async fn state(&self, arbiter: &Arbiter) -> Result<Tournament> {
        let latest = self.arbiter(arbiter.id()).await?.version();
        Ok(self.app.snapshot(latest).await?.tournament.clone())
    }

    /// Makes a group of `people`.
    pub async fn group(&self, name: &str, people: Vec<Person>, scale: Scale) -> Result<GroupId> {
        let new = NewGroup { id: new_id(), name: name.to_owned(), people, scale: Some(scale) };
        let id = new.id;
        self.app.create_group(&self.account, new, None).await.map(|_| id)
    }

    async fn members(&self, group: GroupId) -> Result<Vec<MemberId>> {
        let group = self.app.group(&self.keeper(group).await?).await?;
        Ok(group.members.iter().map(|member| member.id).collect())
    }

    /// A tournament of all a group's members.
    pub async fn tournament(&self, settings: Settings, group: GroupId) -> Result<TournamentId> {
        let arrivals = Arrivals { members: self.members(group).await?, ..Arrivals::default() };
        let (id, group) = (new_id(), GroupChoice::Existing(group));
        let new = NewTournament { id, settings, group, arrivals, seeding: None };
        self.app.create_tournament(&self.account, new).await.map(|()| id)
    }

    /// A shared event, and its sections, each of which takes the next so many of a group.
    pub async fn event(
        &self,
        name: &str,
        group: GroupId,
        sections: Vec<(Settings, usize)>,
        trophy: Option<&str>,
    ) -> Result<(Exhibit<EventId>, Vec<TournamentId>)> {
        let mut members = self.members(group).await?.into_iter();
        let section = |(settings, size)| NewSection {
            settings,
            members: members.by_ref().take(size).collect(),
        };
        let (id, sections) = (new_id(), sections.into_iter().map(section).collect());
        let (name, trophy) = (name.to_owned(), trophy.map(str::to_owned));
        let new = NewEvent { id, name, sections, trophy, seeding: None };
        self.app.create_event(&self.keeper(group).await?, new).await?;
        let chief = || self.app.chief_arbiter(self.account.clone(), id);
        self.app.share_event(&chief().await?).await?;
        let made = self.app.event(&chief().await?).await?;
        let exhibit = Exhibit { id, share_token: made.event.share_token.ok_or(Error::NotFound)? };
        Ok((exhibit, made.sections.iter().map(|section| section.version.id).collect()))
    }

    /// Gives a tournament its public link.
    pub async fn share(&self, id: TournamentId) -> Result<Exhibit> {
        self.app.share(&self.arbiter(id).await?).await?;
        let snapshot = self.app.snapshot(self.arbiter(id).await?.version()).await?;
        Ok(Exhibit { id, share_token: snapshot.header.share_token.clone().ok_or(Error::NotFound)? })
    }

    /// `away` names players by their place in the ranking.
    pub async fn round(
        &mut self,
        id: TournamentId,
        away: &[(usize, Absence)],
        still_playing: usize,
    ) -> Result<()> {
        let arbiter = self.arbiter(id).await?;
        let tournament = self.state(&arbiter).await?;
        let round = tournament.rounds().len() + 1;
        let mut register = tournament.proposed_register(round, self.app.now().date());
        register.marks.values_mut().for_each(|mark| *mark = None);
        register.marks.extend(
            away.iter().map(|&(place, absence)| (tournament.ranking()[place], Some(absence))),
        );
        let taken = TakenRegister { register, arrivals: None, returning: None };
        self.app.pair_round(&arbiter, &taken, true).await?;
        self.app.change(&arbiter, |t| t.publish(round)).await?;
        self.play(&arbiter, still_playing).await
    }

    /// Enters a result for all the games in progress but `still_playing`.
    pub async fn play(&mut self, arbiter: &Arbiter, still_playing: usize) -> Result<()> {
        let tournament = self.state(arbiter).await?;
        let mut games: Vec<_> = tournament.unfinished_games().collect();
        if !tournament.rules().is_drawn_at_start {
            self.luck.shuffle(&mut games);
        }
        for game in &games[..games.len() - still_playing] {
            let report = self.result(&tournament, game);
            self.app
                .change(arbiter, |t| t.enter_result(game.id, report, Report::Playing, false))
                .await?;
        }
        Ok(())
    }

    /// A result by chance, which favours the higher seed.
    pub fn result(&mut self, tournament: &Tournament, game: &GameView) -> Report {
        let seeds = tournament.seeds();
        let mut players = game.players();
        players.sort_by_key(|player| seeds[player]);
        match self.luck.u8(..100) {
            0..65 => Report::Win(players[0]),
            65..80 if !tournament.rules().has_bracket() => Report::Draw,
            _ => Report::Win(players[1]),
        }
    }
}
