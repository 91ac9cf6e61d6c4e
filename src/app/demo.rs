//! Fills an empty installation with an invented school, using the ordinary operations.

use fastrand::Rng;
use uuid::Uuid;

use super::{
    Account, App, Arbiter, Arrivals, GroupChoice, NewTournament, Result, moment, secrets, today,
};
use crate::{
    chess::{Codes, Color, Name, Rating, Scale},
    group::Person,
    pairing::swiss::club::Strength,
    tournament::{
        Absence, Format, GameView, GroupAvoid, PairingOrder, Report, Settings, Tournament,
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

pub struct School {
    pub username: &'static str,
    pub password: String,
    pub club: Exhibit,
    pub camp: Exhibit,
    pub finished: Exhibit,
}

pub struct Exhibit {
    pub id: Uuid,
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
    let finished = builder.finished_rapid(club).await?;
    let camp = builder.camp().await?;
    let club = builder.term(club).await?;
    Ok(School { username: USERNAME, password, club, camp, finished })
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

    async fn share(&self, id: Uuid) -> Result<Exhibit> {
        self.app.share(&self.arbiter(id).await?).await?;
        let snapshot = self.app.snapshot(self.arbiter(id).await?.version()).await?;
        Ok(Exhibit { id, share_token: snapshot.share_token.clone().unwrap_or_default() })
    }

    /// Week 4 of 7, with four boards still playing and a make-up game owed.
    async fn term(&mut self, club: Uuid) -> Result<Exhibit> {
        let id = self.tournament("Autumn Swiss", Format::Swiss, 7, club).await?;
        let exhibit = self.share(id).await?;
        self.swiss_round(id, &[], 0).await?;
        self.swiss_round(id, &[(4, Absence::Owes), (19, Absence::HalfPoint)], 0).await?;
        self.swiss_round(id, &[(11, Absence::HalfPoint)], 0).await?;
        self.swiss_round(id, &[(16, Absence::HalfPoint), (23, Absence::NoPoints)], 4).await?;
        Ok(exhibit)
    }

    /// Five rounds, and a playoff of the best eight.
    async fn finished_rapid(&mut self, club: Uuid) -> Result<Exhibit> {
        const CUT: usize = 8;
        let id = self.tournament("Club Rapid", Format::Swiss, 5, club).await?;
        for _ in 0..5 {
            self.swiss_round(id, &[], 0).await?;
        }
        let arbiter = self.arbiter(id).await?;
        self.app.change(&arbiter, |t| t.finish(None)).await?;
        let cut = self.state(&arbiter).await?.top_cut(CUT).into_iter();
        let best: Vec<_> =
            cut.flat_map(|cut| [cut.certain, cut.level].concat()).take(CUT).collect();
        let (playoff, name) = (Uuid::new_v4(), "Club Rapid playoff".to_owned());
        self.app.create_playoff(&arbiter, playoff, name, &best, true).await?;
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
        let mut camp = self.state(&arbiter).await?;
        let mut now = moment();
        now.seconds -= CAMP_GAMES * SECONDS_BETWEEN_RESULTS;
        camp.settings.drop_in.boards = Some(14);
        let mut action = camp.open_day(&camp.ranking.clone()[2..], now);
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
        self.app.change(&arbiter, change).await?;
        self.share(id).await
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
            65..80 if !tournament.is_knockout() => Report::Draw,
            _ => Report::Win(players[1]),
        }
    }
}
