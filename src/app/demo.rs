//! Fills an empty installation with an invented school, using the ordinary operations.

use fastrand::Rng;
use uuid::Uuid;

use super::{
    Account, App, Arbiter, Arrivals, GroupChoice, NewTournament, Result, moment, secrets, today,
};
use crate::{
    pairing::club::Strength,
    record::{Absence, Format, GameView, GroupAvoid, PairingOrder, Report, Settings, Tournament},
    roster::Person,
    tournament::{Codes, Color, Name, Rating, Scale},
};

const USERNAME: &str = "demo";
const CAMP_GAMES: i64 = 45;
const SECONDS_BETWEEN_RESULTS: i64 = 80;

/// In order of strength, more or less. The ungraded come last.
#[rustfmt::skip]
const CLUB: [(&str, u16); 27] = [
    ("Amara Okafor", 118), ("Finn Doyle", 112), ("Priya Shah", 104), ("Leo Marsh", 99),
    ("Tom Reed", 93), ("Isla Grant", 90), ("Noah Kim", 84), ("Zara Hussain", 81),
    ("Owen Price", 77), ("Mia Turner", 72), ("Jack Lindqvist", 68), ("Sofia Rossi", 64),
    ("Ben Adeyemi", 60), ("Ruby Chen", 55), ("Tobi Okafor", 51), ("Émile Laurent", 47),
    ("Hana Novak", 42), ("Arjun Mehta", 38), ("Freya Walsh", 0), ("Yusuf Demir", 0),
    ("Ella Reed", 0), ("Kacper Nowicki", 0), ("Nia Campbell", 0), ("Oscar Bell", 0),
    ("Layla Haddad", 0), ("Sam Whitlock", 0), ("Grace Mbeki", 0),
];

#[rustfmt::skip]
const STAFF: [(&str, u16); 6] = [
    ("Helen Ashdown", 1710), ("Marcus Birch", 1655), ("Joy Cedarwood", 1520),
    ("Idris Elmi", 1435), ("Ruth Firth", 1380), ("Paul Oakes", 1210),
];

pub struct School {
    pub username: &'static str,
    pub password: String,
    /// Of the tournament that is being played.
    pub share_token: String,
}

struct Builder<'a> {
    app: &'a App,
    account: Account,
    luck: Rng,
}

pub async fn fill(app: &App) -> Result<School> {
    // The demo listens on the network like the real thing, so its password is not a known one.
    let password = secrets::random_token(10)?;
    let account = app.add_account(USERNAME, &password).await?;
    let mut builder = Builder { app, account, luck: Rng::with_seed(5) };
    builder.staff_cup().await?;
    let club = builder.club().await?;
    builder.camp().await?;

    let finished = builder.tournament("Summer Rapid", Format::Swiss, 5, club).await?;
    for _ in 0..5 {
        builder.swiss_round(finished, &[], 0).await?;
    }
    app.change(&builder.arbiter(finished).await?, |t| t.finish(None)).await?;

    let running = builder.tournament("Autumn Swiss", Format::Swiss, 7, club).await?;
    builder.swiss_round(running, &[], 0).await?;
    builder.swiss_round(running, &[(4, Absence::Owes), (19, Absence::HalfPoint)], 0).await?;
    builder.swiss_round(running, &[(11, Absence::HalfPoint)], 0).await?;
    builder.swiss_round(running, &[(16, Absence::HalfPoint), (23, Absence::NoPoints)], 4).await?;
    app.share(&builder.arbiter(running).await?).await?;
    let snapshot = app.snapshot(builder.arbiter(running).await?.version()).await?;
    let share_token = snapshot.share_token.clone().unwrap_or_default();
    Ok(School { username: USERNAME, password, share_token })
}

impl Builder<'_> {
    async fn arbiter(&self, tournament: Uuid) -> Result<Arbiter> {
        self.app.arbiter(self.account.clone(), tournament).await
    }

    async fn state(&self, arbiter: &Arbiter) -> Result<Tournament> {
        let latest = self.arbiter(arbiter.id()).await?.version();
        Ok(self.app.snapshot(latest).await?.tournament.clone())
    }

    async fn group(&self, name: &str, list: &[(&str, u16)], scale: Scale) -> Result<Uuid> {
        let person = |&(name, rating): &(&str, u16)| {
            Some(Person {
                name: Name::guess(name).ok()?,
                codes: Codes::default(),
                rating: (rating > 0).then_some(Rating(rating)),
            })
        };
        let (id, people) = (Uuid::new_v4(), list.iter().filter_map(person).collect());
        self.app.create_group(&self.account, id, name.to_owned(), people, Some(scale)).await?;
        Ok(id)
    }

    async fn club(&self) -> Result<Uuid> {
        let id = self.group("Junior Chess Club", &CLUB, Scale::Grade).await?;
        let keeper = self.app.group_keeper(self.account.clone(), id).await?;
        let change = self.app.change_group(&keeper, |group| {
            for (index, member) in group.members.iter_mut().enumerate() {
                member.labels = vec![format!("Year {}", 6 - (index + index / 4) % 3)];
            }
            ["Okafor", "Reed"].into_iter().try_for_each(|family| {
                let siblings = group.members.iter().filter(|member| member.name.family() == family);
                let members = siblings.map(|member| member.id).collect();
                group.add_avoid(GroupAvoid {
                    id: Uuid::new_v4(),
                    members,
                    strength: Strength::IfPossible,
                })
            })
        });
        change.await.map(|()| id)
    }

    /// An hour into the morning, played out on a clock that starts in the past.
    async fn camp(&mut self) -> Result<()> {
        let group = self.group("Holiday Camp", &CLUB, Scale::Grade).await?;
        let id = self.tournament("Camp Ladder", Format::DropIn, 1, group).await?;
        let arbiter = self.arbiter(id).await?;
        let mut camp = self.state(&arbiter).await?;
        let mut now = moment();
        now.seconds -= CAMP_GAMES * SECONDS_BETWEEN_RESULTS;
        camp.settings.drop_in.boards = Some(10);
        let mut action = camp.open_day(&camp.ranking.clone()[..25], now);
        for _ in 0..CAMP_GAMES {
            camp.keep_play_moving(&action.map_err(|refusal| arbiter.refused(refusal))?, now);
            now.seconds += SECONDS_BETWEEN_RESULTS;
            let oldest: Vec<_> = camp.unfinished_games().take(4).collect();
            let game = oldest[self.luck.usize(..oldest.len())];
            let report = self.result(&camp, &game);
            action = camp.report(game.id, report, Report::Playing);
        }
        let heard: Vec<_> = camp.unfinished_games().map(|game| game.id).collect();
        let change = |t: &mut Tournament| {
            *t = camp;
            t.dismiss_calls(&heard)
        };
        self.app.change(&arbiter, change).await
    }

    async fn staff_cup(&mut self) -> Result<()> {
        let group = self.group("Staff Room", &STAFF, Scale::Rating).await?;
        let cup = self.tournament("Staff Cup", Format::RoundRobin, 5, group).await?;
        let arbiter = self.arbiter(cup).await?;
        self.app.change(&arbiter, |t| t.draw_schedule(today())).await?;
        self.play(&arbiter, 7).await
    }

    async fn tournament(
        &self,
        name: &str,
        format: Format,
        rounds: usize,
        group: Uuid,
    ) -> Result<Uuid> {
        let keeper = self.app.group_keeper(self.account.clone(), group).await?;
        let members =
            self.app.group(&keeper).await?.members.iter().map(|member| member.id).collect();
        let (id, arrivals) = (Uuid::new_v4(), Arrivals { members, ..Arrivals::default() });
        let settings = Settings::new(name.to_owned(), format, rounds, Color::White);
        let new = NewTournament { id, settings, group: GroupChoice::Existing(group), arrivals };
        self.app.create_tournament(&self.account, new).await.map(|()| id)
    }

    /// `away` names players by their place in the ranking.
    async fn swiss_round(
        &mut self,
        id: Uuid,
        away: &[(usize, Absence)],
        still_playing: usize,
    ) -> Result<()> {
        let arbiter = self.arbiter(id).await?;
        let tournament = self.state(&arbiter).await?;
        let round = tournament.rounds.len() + 1;
        let mut register = tournament.proposed_register(round, today());
        register.marks.values_mut().for_each(|mark| *mark = None);
        register.marks.extend(
            away.iter().map(|&(place, absence)| (tournament.ranking[place], Some(absence))),
        );
        self.app.pair(&arbiter, &PairingOrder::Round { register, publish: true }).await?;
        self.app.change(&arbiter, |t| t.publish(round)).await?;
        self.play(&arbiter, still_playing).await
    }

    async fn play(&mut self, arbiter: &Arbiter, still_playing: usize) -> Result<()> {
        let tournament = self.state(arbiter).await?;
        let mut games: Vec<_> = tournament.unfinished_games().collect();
        if !tournament.settings.format.is_scheduled() {
            self.luck.shuffle(&mut games);
        }
        for game in &games[..games.len() - still_playing] {
            let report = self.result(&tournament, game);
            self.app.change(arbiter, |t| t.report(game.id, report, Report::Playing)).await?;
        }
        Ok(())
    }

    fn result(&mut self, tournament: &Tournament, game: &GameView) -> Report {
        let seeds = tournament.seeds();
        let mut players = game.players();
        players.sort_by_key(|player| seeds[player]);
        match self.luck.u8(..100) {
            0..65 => Report::Win(players[0]),
            65..80 => Report::Draw,
            _ => Report::Win(players[1]),
        }
    }
}
