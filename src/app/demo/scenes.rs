//! What the demo shows: a school club, a camp, a junior day, an adult club and a league.

use super::{
    Exhibit,
    builder::{Builder, settings},
    people::{CLUB, STAFF, invented, listed},
};
use crate::{
    app::{NewPlayoff, Result, new_id},
    chess::{Details, EventId, GroupId, Rating, Scale, Year},
    group::GroupAction,
    pairing::swiss::club::Strength,
    tournament::{Absence, Action, Format, GroupAvoid, Leftovers, Refusal, Report, Tournament},
};

const CAMP_SECONDS: i64 = 65 * 60;
const GAMES_ON_A_BOARD: i64 = 5;
const SCHOOLS: [&str; 6] = ["Oakley", "Dunmore", "Fernside", "Hill Top", "St Anne’s", "Waterside"];

impl Builder<'_> {
    /// Makes the junior club, whose members play in the other scenes.
    pub async fn club(&self) -> Result<GroupId> {
        let id = self.group("Junior Chess Club", listed(&CLUB), Scale::Grade).await?;
        let keeper = self.keeper(id).await?;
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

    /// Week 4 of 7, with four boards still playing and a make-up game owed.
    pub async fn term(&mut self, club: GroupId) -> Result<Exhibit> {
        let id = self.tournament(settings("Autumn Swiss", Format::Swiss, 7), club).await?;
        let exhibit = self.share(id).await?;
        self.round(id, &[], 0).await?;
        self.round(id, &[(4, Absence::Owes), (19, Absence::HalfPoint)], 0).await?;
        self.round(id, &[(11, Absence::HalfPoint)], 0).await?;
        self.round(id, &[(16, Absence::HalfPoint), (23, Absence::NoPoints)], 4).await?;
        Ok(exhibit)
    }

    /// Five rounds, and a playoff of the best eight.
    pub async fn finished_rapid(&mut self, club: GroupId) -> Result<Exhibit> {
        const CUT: usize = 8;
        let id = self.tournament(settings("Club Rapid", Format::Swiss, 5), club).await?;
        for _ in 0..5 {
            self.round(id, &[], 0).await?;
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

    fn play_a_morning(&mut self, camp: &mut Tournament) -> Result<Action, Refusal> {
        let (camp, mut now) = (camp.drop_in_mut()?, self.app.now());
        let boards = camp.ranking().len() * 7 / 20;
        let games = GAMES_ON_A_BOARD * boards as i64;
        let between_results = CAMP_SECONDS / games;
        now.seconds -= games * between_results;
        camp.set_boards(boards)?;
        let here = camp.ranking()[2..].to_vec();
        let mut action = camp.open_day(&here, Leftovers::Abandon, now)?;
        for _ in 0..games {
            camp.keep_play_moving(&action, now);
            now.seconds += between_results;
            let oldest: Vec<_> = camp.unfinished_games().take(4).collect();
            let game = oldest[self.luck.usize(..oldest.len())];
            let report = self.result(camp, &game);
            action = camp.enter_result(game.id, report, Report::Playing, false)?;
        }
        let heard: Vec<_> = camp.unfinished_games().map(|game| game.id).collect();
        camp.dismiss_calls(&heard)
    }

    /// Makes an all-play-all for adults, with four-digit ratings.
    pub async fn staff_cup(&mut self) -> Result<()> {
        let group = self.group("Staff Room", listed(&STAFF), Scale::Rating).await?;
        let cup = self.tournament(settings("Staff Cup", Format::RoundRobin, 5), group).await?;
        let arbiter = self.arbiter(cup).await?;
        self.app.change(&arbiter, |t| t.draw_schedule(self.app.now().date())).await?;
        self.play(&arbiter, 7).await
    }

    /// Three groups, an hour into the morning, played out on a clock that starts in the past.
    pub async fn camp(&mut self) -> Result<Exhibit> {
        let sizes = [("Rooks", 40), ("Knights", 16), ("Pawns", 12)];
        let group = self.group("Holiday Camp", invented(68, 0), Scale::Grade).await?;
        let sections = sizes.map(|(name, size)| (settings(name, Format::DropIn, 1), size));
        let (_, sections) = self.event("Camp Challenge", group, sections.into(), None).await?;
        for &id in sections.iter().rev() {
            let (app, arbiter) = (self.app, self.arbiter(id).await?);
            app.change(&arbiter, |camp| self.play_a_morning(camp)).await?;
        }
        self.share(sections[0]).await
    }

    /// Round 3 of 5 in three sections, with schoolmates apart.
    pub async fn junior_day(&mut self) -> Result<Exhibit<EventId>> {
        let mut children = invented(54, 7);
        for (place, child) in children.iter_mut().enumerate() {
            let year = (2 * (place / 18) + 3 + place % 2).to_string();
            child.details = Details::new(SCHOOLS[self.luck.usize(..SCHOOLS.len())], &year, []);
        }
        let group = self.group("County Juniors", children, Scale::Grade).await?;
        let sections = ["Under 9", "Under 11", "Under 13"].map(|name| {
            let mut settings = settings(name, Format::Swiss, 5);
            settings.schools.apart = Some(Strength::IfPossible);
            (settings, 18)
        });
        let trophy = Some("School trophy");
        let (exhibit, sections) = self.event("Junior Day", group, sections.into(), trophy).await?;
        for (id, still_playing) in sections.into_iter().zip([0, 2, 5]) {
            for still_playing in [0, 0, still_playing] {
                self.round(id, &[], still_playing).await?;
            }
        }
        Ok(exhibit)
    }

    /// The fifth evening of a Keizer season, with two members away each time.
    pub async fn adult_season(&mut self) -> Result<Exhibit> {
        let mut members = invented(16, 19);
        members
            .iter_mut()
            .zip(0..)
            .for_each(|(it, place)| it.rating = Some(Rating(2050 - 45 * place)));
        let group = self.group("Town Chess Club", members, Scale::Rating).await?;
        let id = self.tournament(settings("Club Championship", Format::Keizer, 1), group).await?;
        for evening in 0..5 {
            let away = [evening, 15 - 2 * evening].map(|place| (place, Absence::NoPoints));
            self.round(id, &away, if evening == 4 { 3 } else { 0 }).await?;
        }
        self.share(id).await
    }

    /// Round 3 of a league of six schools, each with four boards and a reserve.
    pub async fn league(&mut self) -> Result<Exhibit> {
        let mut players = invented(30, 29);
        for ((player, school), place) in players.iter_mut().zip(SCHOOLS.iter().cycle()).zip(0..) {
            player.details.set_school(school);
            player.rating = Some(Rating(130 - 3 * place));
        }
        let group = self.group("District Schools", players, Scale::Grade).await?;
        let id = self.tournament(settings("Schools League", Format::TeamLeague, 1), group).await?;
        for still_playing in [0, 0, 4] {
            self.round(id, &[], still_playing).await?;
        }
        self.share(id).await
    }
}
