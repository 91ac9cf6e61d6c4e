//! An event's sections side by side, for what they share. A tournament on its own is one section.

use std::collections::HashSet;

use super::{Now, SchoolsView, View, sort_by_name};
use crate::{
    app::{EventSnapshot, Snapshot},
    chess::{Details, EntryId, Points, Seed},
    english::count,
    event::overall,
    standings::{Competitor, Entrant, Section, prizes::PrizeList, schools::Across},
    tournament::{BoardScore, Entry, Moment, NameStyle, Settings},
    wording::place_in_table,
};

/// Some sections at one moment, with one style of names.
pub struct Sections<'a> {
    /// There is at least one.
    pub all: Vec<SectionView<'a>>,
    pub prizes: &'a PrizeList,
    pub(super) across: Across,
}

/// One of them.
#[derive(Clone, Copy)]
pub struct SectionView<'a> {
    /// Its number in its event, or 0.
    pub number: usize,
    pub view: View<'a>,
    /// Only an event's section has it here.
    pub playoff: Option<View<'a>>,
}

/// One child's row in the overall table.
pub struct OverallRow {
    pub rank: usize,
    /// "3", or "3=" when shared.
    pub place: String,
    pub name: String,
    pub section: String,
    pub points: Points,
    pub games: usize,
}

impl<'a> SectionView<'a> {
    /// What it is called within its event.
    pub fn name(&self) -> &'a str {
        &self.view.tournament.settings().name
    }

    /// What one of its players should be doing, which is in its playoff if they are in that.
    pub fn now_of(&self, id: EntryId) -> Option<Now> {
        let in_playoff = || {
            let (playoff, member) = (self.playoff?, self.view.tournament.entries()[&id].member?);
            let now = playoff.now_of(playoff.tournament.entry_of_member(member)?)?;
            Some(Now { headline: format!("Playoff: {}", now.headline), ..now })
        };
        in_playoff().or_else(|| self.view.now_of(id))
    }

    fn scorers_by_board(&self) -> Vec<Vec<(Seed, usize)>> {
        let derived = self.view.derived;
        let scorers = |scores: &Vec<BoardScore>| {
            let scores = scores.iter().filter(|it| it.points > Points::ZERO);
            scores.filter_map(|it| Some((derived.seed(it.player)?, it.rank))).collect()
        };
        derived.teams().iter().flat_map(|results| &results.boards).map(scorers).collect()
    }
}

impl<'a> View<'a> {
    /// The tournament as the one section that it is to itself.
    pub fn alone(&self) -> Sections<'a> {
        let prizes = &self.tournament.settings().prizes;
        Sections {
            all: vec![SectionView { number: 0, view: *self, playoff: None }],
            prizes,
            across: Across::default(),
        }
    }
}

impl<'a> Sections<'a> {
    /// An event now, with names in `style`.
    pub fn new(event: &'a EventSnapshot, style: NameStyle, now: Moment) -> Self {
        Self::of(event, |section| View::new(section.derived(), style, now))
    }

    /// With the names and the places that the organiser lets the public see.
    pub fn public(event: &'a EventSnapshot, now: Moment) -> Self {
        Self::of(event, |section| View::public(section.derived(), now))
    }

    fn of(event: &'a EventSnapshot, view: impl Fn(&'a Snapshot) -> View<'a>) -> Self {
        let all = event.sections.iter().map(|section| SectionView {
            number: section.header.section.map_or(0, |key| key.number),
            view: view(section).with_playoff_of(section),
            playoff: event.playoff(section).map(|playoff| view(playoff)),
        });
        Self { all: all.collect(), prizes: &event.event.prizes, across: event.event.across }
    }

    /// The settings of one section, for the parts that they all share.
    pub fn settings(&self) -> &'a Settings {
        self.all[0].view.tournament.settings()
    }

    /// Each child once, in the section that they are in now, by name. The index is the section's.
    /// One whose new section has gone is listed in an old one.
    pub fn everyone(&self) -> Vec<(usize, EntryId, &'a Entry)> {
        let mut listed: HashSet<_> =
            self.all.iter().flat_map(|it| it.view.tournament.members_placed()).collect();
        let all = self.all.iter().enumerate().flat_map(|(index, section)| {
            section.view.tournament.entries().iter().map(move |(&id, entry)| (index, id, entry))
        });
        let all = all.filter(|(_, _, it)| {
            !it.is_erased()
                && (!it.has_moved || it.member.is_some_and(|member| listed.insert(member)))
        });
        let mut named: Vec<_> = all.map(|it| (self.all[it.0].view.names.of(it.1), it)).collect();
        sort_by_name(&mut named, |(name, _)| name);
        named.into_iter().map(|(_, child)| child).collect()
    }

    /// The school, year and labels of every entry.
    pub fn details(&self) -> impl Iterator<Item = &'a Details> {
        self.all
            .iter()
            .flat_map(|it| it.view.tournament.entries().values())
            .map(|entry| &entry.details)
    }

    /// Whether any player has a school.
    pub fn has_schools(&self) -> bool {
        self.details().any(|details| details.school.is_some())
    }

    /// Whether teams play in any section.
    pub fn has_teams(&self) -> bool {
        self.all.iter().any(|it| it.view.tournament.rules().has_teams)
    }

    /// Whether every section that is in use has finished, or has nothing left to do but that.
    pub fn is_played_out(&self) -> bool {
        let views = || self.all.iter().map(|section| section.view);
        views().any(|it| it.is_played_out())
            && views().all(|it| it.is_played_out() || it.tournament.is_unused())
    }

    /// Whether a make-up game is still to be played in any section.
    pub fn owes_games(&self) -> bool {
        self.all.iter().any(|it| !it.view.derived.progress().owed.is_empty())
    }

    /// "3 sections · 27 boards busy".
    pub fn progress(&self) -> String {
        let views = || self.all.iter().map(|section| section.view);
        let in_hall = || views().chain(self.all.iter().filter_map(|section| section.playoff));
        let busy: usize = in_hall().map(|view| view.derived.progress().boards_still_playing).sum();
        let state = if in_hall().all(|view| view.tournament.status().finished) {
            "finished".to_owned()
        } else if busy > 0 {
            format!("{} busy", count(busy, "board"))
        } else {
            count(
                views().map(|view| view.tournament.active_players().count()).sum::<usize>(),
                "player",
            )
        };
        format!("{} · {state}", count(self.all.len(), "section"))
    }

    /// Everyone by the points of all their sections, as far as places may be shown.
    pub fn overall(&self) -> Vec<OverallRow> {
        let derived: Vec<_> = self.all.iter().map(|section| section.view.derived).collect();
        let lines = overall::table(&derived).into_iter();
        let rows =
            lines.filter(|line| self.all[0].view.shows_place(line.rank)).map(|line| OverallRow {
                rank: line.rank,
                place: place_in_table(line.rank, line.is_shared),
                name: self.all[line.section].view.names.of(line.player).to_owned(),
                section: self.all[line.section].name().to_owned(),
                points: line.points,
                games: line.games,
            });
        rows.collect()
    }

    /// The section of a player who is named in a ruling, and the id that they have there now.
    pub(super) fn find(&self, named: Competitor) -> Option<(SectionView<'a>, EntryId)> {
        let section = *self.all.iter().find(|section| section.number == named.section)?;
        let mut entries = section.view.tournament.entries().iter();
        let (id, _) = entries
            .find(|(id, it)| **id == named.player || it.former_ids.contains(&named.player))?;
        Some((section, *id))
    }

    pub(super) fn standings(&self) -> Vec<Section<'a>> {
        let of = |it: &SectionView<'a>| Section {
            boards: it.scorers_by_board(),
            teams: it.view.derived.teams().map(|teams| &teams.standings),
            ..it.view.tournament.as_section(it.number, it.view.derived.standings())
        };
        self.all.iter().map(of).collect()
    }

    pub(super) fn name_of(&self, entrant: Entrant) -> &'a str {
        let view = self.all[entrant.section].view;
        view.names.of(view.derived.standings().table()[entrant.seed].id)
    }
}

impl View<'_> {
    /// Its whole school table, for organisers. `None` if nobody has a school.
    pub fn schools(&self) -> Option<SchoolsView> {
        self.alone().schools()
    }
}
