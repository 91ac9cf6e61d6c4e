//! Fills an empty installation with an invented school, using the ordinary operations.

use fastrand::Rng;

use super::{
    Account, App, Arbiter, GroupChoice, NewGroup, NewPlayoff, NewTournament, Result, TakenRegister,
    new_id, secrets,
};
use crate::{
    chess::{Color, GroupId, Name, Rating, Scale, TournamentId, Year},
    group::{Arrivals, GroupAction, Person},
    pairing::swiss::club::Strength,
    tournament::{
        Absence, Action, Format, GameView, GroupAvoid, Leftovers, PlaySetup, Refusal, Report,
        Settings, Tournament,
    },
};

const USERNAME: &str = "demo";
const CAMP_GAMES: i64 = 70;
const SECONDS_BETWEEN_RESULTS: i64 = 55;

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

const CAMPERS: &str = "Maya Costa, Hugo Farah, Esme Jones, Bilal Khan, Rosa Dunn, Theo Abbott, \
    Kiara Evans, Dev Banerjee, Orla Green, Luca Ito, Wren Huang, Femi Cole, Ada Novak, Jonah Weiss, \
    Iris Baptiste, Pavel Lind, Cora Singh, Nico Alvarez, Yara Mansour, Alfie Stone, Gwen Pryce, \
    Omar Bello, Tess Murray, Kai Tanaka, Lily Dhillon, Rhys Owens, Asha Nair, Max Keller, \
    Erin Quinn, Zain Malik, Poppy Hart, Eli Cohen, Niamh Burke, Wei Zhang, Daisy Frost, \
    Ivan Petrov, Sana Iqbal, Cal Fraser, Uma Rao, Vince Moretti";

/// How to sign in to the demo, and what to look at first.
pub struct School {
    pub username: &'static str,
    pub password: String,
    pub club: Exhibit,
    pub camp: Exhibit,
    pub finished: Exhibit,
}

/// A tournament in the demo, with its public link.
pub struct Exhibit {
    pub id: TournamentId,
    pub share_token: String,
}

struct Builder<'a> {
    app: &'a App,
    account: Account,
    luck: Rng,
}

/// Makes the account, the groups and the tournaments.
pub async fn fill(app: &App) -> Result<School> {
    // The demo listens on the network like the real thing, so its password is not a known one.
    let password = secrets::random_token(10)?;
    let account = app.add_account(USERNAME, &password).await?;
    let mut builder = Builder { app, account, luck: Rng::with_seed(5) };
    builder.staff_cup().await?;
    let club = builder.club().await?;
    let finished = builder.finished_rapid(club).await?;
    let camp = builder.camp().await?;
    let club = builder.term(club).await?;
    Ok(School { username: USERNAME, password, club, camp, finished })
}

impl Builder<'_> {
    async fn arbiter(&self, tournament: TournamentId) -> Result<Arbiter> {
        self.app.arbiter(self.account.clone(), tournament).await
    }

    async fn state(&self, arbiter: &Arbiter) -> Result<Tournament> {
        let latest = self.arbiter(arbiter.id()).await?.version();
        Ok(self.app.snapshot(latest).await?.tournament.clone())
    }

    async fn group(&self, name: &str, list: &[(&str, u16)], scale: Scale) -> Result<GroupId> {
        let person = |&(name, rating): &(&str, u16)| {
            let rating = (rating > 0).then_some(Rating(rating));
            Some(Person { rating, ..Person::named(Name::guess(name).ok()?) })
        };
        let (id, people) = (new_id(), list.iter().filter_map(person).collect());
        let new = NewGroup { id, name: name.to_owned(), people, scale: Some(scale) };
        self.app.create_group(&self.account, new, None).await?;
        Ok(id)
    }

    async fn club(&self) -> Result<GroupId> {
        let id = self.group("Junior Chess Club", &CLUB, Scale::Grade).await?;
        let keeper = self.app.group_keeper(self.account.clone(), id).await?;
        let change = self.app.change_group(&keeper, |group| {
            for (index, member) in group.members.iter_mut().enumerate() {
                member.details.year = Year::parse(&(6 - (index + index / 4) % 3).to_string());
            }
            for family in ["Okafor", "Reed"] {
                let siblings = group.members.iter().filter(|member| member.name.family() == family);
                let members = siblings.map(|member| member.id).collect();
                group.add_avoid(GroupAvoid {
                    id: new_id(),
                    members,
                    strength: Strength::IfPossible,
                })?;
            }
            Ok(GroupAction::AvoidListChanged)
        });
        change.await.map(|()| id)
    }

    async fn share(&self, id: TournamentId) -> Result<Exhibit> {
        self.app.share(&self.arbiter(id).await?).await?;
        let snapshot = self.app.snapshot(self.arbiter(id).await?.version()).await?;
        Ok(Exhibit { id, share_token: snapshot.header.share_token.clone().unwrap_or_default() })
    }

    /// Week 4 of 7, with four boards still playing and a make-up game owed.
    async fn term(&mut self, club: GroupId) -> Result<Exhibit> {
        let id = self.tournament("Autumn Swiss", Format::Swiss, 7, club).await?;
        let exhibit = self.share(id).await?;
        self.swiss_round(id, &[], 0).await?;
        self.swiss_round(id, &[(4, Absence::Owes), (19, Absence::HalfPoint)], 0).await?;
        self.swiss_round(id, &[(11, Absence::HalfPoint)], 0).await?;
        self.swiss_round(id, &[(16, Absence::HalfPoint), (23, Absence::NoPoints)], 4).await?;
        Ok(exhibit)
    }

    /// Five rounds, and a playoff of the best eight.
    async fn finished_rapid(&mut self, club: GroupId) -> Result<Exhibit> {
        const CUT: usize = 8;
        let id = self.tournament("Club Rapid", Format::Swiss, 5, club).await?;
        for _ in 0..5 {
            self.swiss_round(id, &[], 0).await?;
        }
        let arbiter = self.arbiter(id).await?;
        self.app.change(&arbiter, |t| t.finish(None)).await?;
        let cut = self.state(&arbiter).await?.playoff_cut(Some(CUT)).ok();
        let chosen = cut.map_or(Vec::new(), |cut| cut.level[..cut.places_left].to_vec());
        let new = NewPlayoff {
            id: new_id(),
            name: "Club Rapid playoff".into(),
            size: CUT,
            chosen,
            is_shared: true,
        };
        let playoff = self.app.create_playoff(&arbiter, new).await?;
        let playoff = self.arbiter(playoff).await?;
        for _ in 0..CUT.ilog2() {
            self.play(&playoff, 0).await?;
        }
        self.app.change(&playoff, |t| t.finish(None)).await?;
        self.share(id).await
    }

    /// An hour into the morning, played out on a clock that starts in the past.
    async fn camp(&mut self) -> Result<Exhibit> {
        let campers: Vec<_> = CAMPERS.split(", ").map(|name| (name, 0)).collect();
        let group = self.group("Holiday Camp", &campers, Scale::Grade).await?;
        let id = self.tournament("Camp Challenge", Format::DropIn, 1, group).await?;
        let arbiter = self.arbiter(id).await?;
        let app = self.app;
        app.change(&arbiter, |camp| self.play_a_morning(camp)).await?;
        self.share(id).await
    }

    fn play_a_morning(&mut self, camp: &mut Tournament) -> Result<Action, Refusal> {
        let (camp, mut now) = (camp.drop_in_mut()?, self.app.now());
        now.seconds -= CAMP_GAMES * SECONDS_BETWEEN_RESULTS;
        camp.set_boards(14)?;
        let here = camp.ranking()[2..].to_vec();
        let mut action = camp.open_day(&here, Leftovers::Abandon, now)?;
        for _ in 0..CAMP_GAMES {
            camp.keep_play_moving(&action, now);
            now.seconds += SECONDS_BETWEEN_RESULTS;
            let oldest: Vec<_> = camp.unfinished_games().take(4).collect();
            let game = oldest[self.luck.usize(..oldest.len())];
            let report = self.result(camp, &game);
            action = camp.enter_result(game.id, report, Report::Playing, false)?;
        }
        let heard: Vec<_> = camp.unfinished_games().map(|game| game.id).collect();
        camp.dismiss_calls(&heard)
    }

    async fn staff_cup(&mut self) -> Result<()> {
        let group = self.group("Staff Room", &STAFF, Scale::Rating).await?;
        let cup = self.tournament("Staff Cup", Format::RoundRobin, 5, group).await?;
        let arbiter = self.arbiter(cup).await?;
        self.app.change(&arbiter, |t| t.draw_schedule(self.app.now().date())).await?;
        self.play(&arbiter, 7).await
    }

    async fn tournament(
        &self,
        name: &str,
        format: Format,
        rounds: usize,
        group: GroupId,
    ) -> Result<TournamentId> {
        let keeper = self.app.group_keeper(self.account.clone(), group).await?;
        let members =
            self.app.group(&keeper).await?.members.iter().map(|member| member.id).collect();
        let (id, arrivals) = (new_id(), Arrivals { members, ..Arrivals::default() });
        let settings = Settings::new(
            name.to_owned(),
            PlaySetup::from(format).with_options(|all| all.swiss.rounds = rounds),
            Color::White,
        );
        let new = NewTournament {
            id,
            settings,
            group: GroupChoice::Existing(group),
            arrivals,
            seeding: None,
        };
        self.app.create_tournament(&self.account, new).await.map(|()| id)
    }

    /// `away` names players by their place in the ranking.
    async fn swiss_round(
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

    async fn play(&mut self, arbiter: &Arbiter, still_playing: usize) -> Result<()> {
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

    fn result(&mut self, tournament: &Tournament, game: &GameView) -> Report {
        let seeds = tournament.seeds();
        let mut players = game.players();
        players.sort_by_key(|player| seeds[player]);
        match self.luck.u8(..100) {
            0..65 => Report::Win(players[0]),
            65..80 if tournament.knockout().is_none() => Report::Draw,
            _ => Report::Win(players[1]),
        }
    }
}
