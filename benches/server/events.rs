//! Seeded tournaments, played by their own rules and ready to be restored.

use anyhow::{Result, anyhow};
use fastrand::Rng;
use jiff::{ToSpan, ZonedDateTime, civil::Date};
use nextboard::{
    chess::{Codes, Color, GameResult, Name, Rating, Scale},
    files::backup::{Archive, SavedGroup, SavedTournament},
    group::{Group, Person},
    tournament::{
        Action, Facts, Format, Game, GameId, Leftovers, MissedRounds, Moment, Newcomer, Pairing,
        PairingId, PairingOrder, PlaySetup, Reason, Report, Round, Settings, Tournament,
    },
};
use uuid::Uuid;

const GROUP_SIZE: usize = 30;

pub struct School {
    pub archive: Archive,
    luck: Rng,
    now: Moment,
}

impl School {
    pub fn new() -> Self {
        let now = ZonedDateTime::now();
        let now = Moment { seconds: now.timestamp().as_second(), local: now.datetime() };
        let archive = Archive { made_at: now.seconds, groups: Vec::new(), tournaments: Vec::new() };
        Self { archive, luck: Rng::with_seed(1), now }
    }

    /// Five rounds are played, and the sixth of nine has just been published.
    pub fn swiss(&mut self, players: usize) -> Result<SavedTournament> {
        let group = self.group(players)?;
        self.swiss_of(&group)
    }

    pub fn knockout(&mut self, players: usize) -> Result<SavedTournament> {
        let group = self.group(players)?;
        let mut knockout = entered(&group, Format::Knockout.into())?;
        knockout.draw_schedule(self.now.local.date())?;
        Ok(self.save(&group, knockout))
    }

    /// Ten groups of thirty, which have that many tournaments between them.
    pub fn years_of_play(&mut self, tournaments: usize) -> Result<SavedGroup> {
        let groups = (0..10).map(|_| self.group(GROUP_SIZE)).collect::<Result<Vec<_>>>()?;
        for group in groups.iter().cycle().take(tournaments) {
            self.swiss_of(group)?;
        }
        Ok(groups[0].clone())
    }

    /// 200 children on 80 boards, with nearly that many games played.
    pub fn camp(&mut self, games: usize) -> Result<SavedTournament> {
        let group = self.group(200)?;
        let play =
            PlaySetup::from(Format::DropIn).with_options(|all| all.drop_in.boards = Some(80));
        let mut camp = entered(&group, play)?;
        let everyone = camp.ranking().to_vec();
        let opened = camp.drop_in_mut()?.open_day(&everyone, Leftovers::Abandon, self.now)?;
        camp.keep_play_moving(&opened, self.now);
        while camp.pairings().len() + 200 < games {
            self.play(&mut camp)?;
            camp.keep_play_moving(&Action::Unlogged, self.now);
        }
        Ok(self.save(&group, camp))
    }

    /// One group with that many games, in weekly rounds paired by lot, of tournaments that each take
    /// 200 of its members. Returns the last of those, which alone is not finished.
    pub fn long_history(&mut self, members: usize, games: usize) -> Result<SavedTournament> {
        const BOARDS: usize = 100;
        const ROUNDS: usize = 10;
        let group = self.group(members)?;
        let play = PlaySetup::from(Format::Swiss).with_options(|all| all.swiss.rounds = ROUNDS);
        let mut weeks_left = games / BOARDS;
        loop {
            let mut field = group.clone();
            self.luck.shuffle(&mut field.group.members);
            field.group.members.truncate(2 * BOARDS);
            let mut facts = Facts::from(entered(&field, play)?);
            for round in 1..=ROUNDS {
                let day = self.now.date().checked_sub((weeks_left as i64).weeks())?;
                self.play_by_lot(&mut facts, round, day);
                weeks_left -= 1;
            }
            let is_last = weeks_left < ROUNDS;
            facts.status.finished = !is_last;
            let saved = self.save(&group, facts.try_into()?);
            if is_last {
                return Ok(saved);
            }
        }
    }

    /// A Swiss with so many rounds played, each paired by lot.
    pub fn by_lot(&mut self, players: usize, rounds: usize) -> Result<SavedTournament> {
        let group = self.group(players)?;
        let mut facts =
            Facts::from(entered(&group, PlaySetup::from(Format::Swiss).with_rounds(rounds))?);
        (1..=rounds).for_each(|round| self.play_by_lot(&mut facts, round, self.now.date()));
        Ok(self.save(&group, facts.try_into()?))
    }

    fn play_by_lot(&mut self, facts: &mut Facts, round: usize, day: Date) {
        facts.rounds.insert(round, Round::published_on(day));
        let mut players = facts.ranking.clone();
        self.luck.shuffle(&mut players);
        for (pair, board) in players.chunks(2).zip(1..) {
            let results =
                [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
            let result = Some(results[self.luck.usize(..7) / 3]);
            let pairing = Pairing {
                round,
                board,
                white: pair[0],
                black: pair[1],
                games: vec![Game { result, ..Game::new(GameId(facts.new_id())) }],
                reason: Reason::ByHand,
                colors_swapped: false,
                occupancy: None,
                through: None,
            };
            let id = PairingId(facts.new_id());
            facts.pairings.insert(id, pairing);
        }
    }

    fn swiss_of(&mut self, group: &SavedGroup) -> Result<SavedTournament> {
        let play = PlaySetup::from(Format::Swiss).with_options(|all| all.swiss.rounds = 9);
        let (mut swiss, today) = (entered(group, play)?, self.now.local.date());
        for round in 1..=6 {
            self.play(&mut swiss)?;
            let register = swiss.proposed_register(round, today);
            let order = PairingOrder::Round { register, publish: true };
            swiss.pair_now(&order, today)?;
        }
        Ok(self.save(group, swiss))
    }

    fn play(&mut self, tournament: &mut Tournament) -> Result<()> {
        for game in tournament.unfinished_games().collect::<Vec<_>>() {
            let results = [Report::Win(game.white), Report::Win(game.black), Report::Draw];
            tournament.enter_result(
                game.id,
                results[self.luck.usize(..7) / 3],
                Report::Playing,
                false,
            )?;
        }
        Ok(())
    }

    fn group(&mut self, members: usize) -> Result<SavedGroup> {
        let mut group = Group::new("Club".into());
        for _ in 0..members {
            let name = Name::new(&word(&mut self.luck), &word(&mut self.luck))?;
            let rating = Some(Rating(self.luck.u16(1000..2200)));
            let person =
                Person { name, rating, codes: Codes::default(), details: Default::default() };
            let added = group.add(Uuid::new_v4().into(), person, Some(Scale::Rating));
            added.map_err(|refusal| anyhow!("{refusal:?}"))?;
        }
        let saved = SavedGroup {
            id: Uuid::new_v4().into(),
            owner: None,
            shared_with: Vec::new(),
            share_token: None,
            group,
        };
        self.archive.groups.push(saved.clone());
        Ok(saved)
    }

    fn save(&mut self, group: &SavedGroup, tournament: Tournament) -> SavedTournament {
        let saved = SavedTournament {
            id: Uuid::new_v4().into(),
            owner: None,
            group: Some(group.id),
            share_token: Some((0..20).map(|_| self.luck.char('a'..='k')).collect()),
            playoff: None,
            in_season: true,
            is_unrated: false,
            section: None,
            created_at: self.now.seconds,
            tournament,
        };
        self.archive.tournaments.push(saved.clone());
        saved
    }
}

fn entered(SavedGroup { group, .. }: &SavedGroup, play: PlaySetup) -> Result<Tournament> {
    let mut settings = Settings::new("Junior Open".into(), play, Color::White);
    settings.scale = group.scale;
    let mut tournament = Tournament::new(settings);
    let players: Vec<Newcomer> =
        group.members.iter().map(|member| group.newcomer(member, group.scale)).collect();
    tournament.add_players(players, MissedRounds::NoPoints)?;
    Ok(tournament)
}

/// The organiser's path to it, and the public's.
pub fn paths(saved: &SavedTournament) -> (String, String) {
    let token = saved.share_token.as_deref().unwrap_or_default();
    (format!("/tournaments/{}", saved.id), format!("/t/{token}"))
}

/// Something to stand for a name.
pub fn word(luck: &mut Rng) -> String {
    let rest: String = (0..luck.usize(3..9)).map(|_| luck.lowercase()).collect();
    format!("{}{rest}", luck.uppercase())
}
