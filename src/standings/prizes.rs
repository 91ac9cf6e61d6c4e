//! A prize list, and who wins what on it.

use std::{cell::LazyCell, collections::HashSet, fmt, num::ParseIntError, str::FromStr};

use super::{Competitor, Entrant, Section, schools};
use crate::chess::{Cell, Details, Points, Rating, Seed, Year, limits};

/// The prizes, in the order in which they are decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeList {
    pub prizes: Vec<Prize>,
    /// Whoever has a prize is passed over for the later ones that go by the standings.
    pub one_each: bool,
}

/// Names a prize for good, however the list is reordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrizeId(pub u32);

/// One line of the list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prize {
    pub id: PrizeId,
    pub terms: Terms,
    /// Those whom the organiser has ruled out of this prize.
    pub passed_over: Vec<Competitor>,
    /// The winners of a prize that is awarded by hand.
    pub chosen: Vec<Competitor>,
}

/// What a prize is called, and who may win it. A player must meet every condition that is set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// Empty for the plain places, which go only to players who have scored.
    pub name: String,
    pub places: usize,
    pub goes_to: GoesTo,
    /// The number of a section.
    pub section: Option<usize>,
    /// Any one of these will do.
    pub years: Vec<Year>,
    pub label: Option<String>,
    /// With this and the next both set, either will do.
    pub rated_under: Option<Rating>,
    pub unrated: bool,
}

/// What decides a prize.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum GoesTo {
    #[default]
    Players,
    Schools,
    /// The best player on each board of a team tournament.
    Boards,
    Chosen,
}

/// One place of one prize, and someone who has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    /// From 1. After two who share 1 comes 3. Every award by hand is 1.
    pub place: usize,
    pub is_shared: bool,
    pub winner: Winner,
}

/// Who has an award.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Winner {
    Player(Entrant),
    /// With the number of the board on which they did best.
    OnBoard(Entrant, usize),
    /// By the index of its line in the school table.
    School(usize),
    /// By the index of its section, and its pairing number less one.
    Team(usize, Seed),
}

impl Default for PrizeList {
    /// The top three.
    fn default() -> Self {
        let terms = Terms { places: limits::PODIUM, ..Terms::default() };
        Self { prizes: vec![Prize { terms, ..Prize::default() }], one_each: true }
    }
}

impl fmt::Display for PrizeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for PrizeId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Self)
    }
}

impl GoesTo {
    /// Whether such a prize can be for one section alone.
    pub fn has_section(self) -> bool {
        matches!(self, Self::Players | Self::Boards)
    }

    /// Whether such a prize can have a second place, and more.
    pub fn has_runners_up(self) -> bool {
        matches!(self, Self::Players | Self::Schools)
    }
}

impl Terms {
    /// Whether it is for the top places, with no name and no condition on who has them.
    fn is_plain(&self) -> bool {
        *self == Self { places: self.places, section: self.section, ..Self::default() }
    }

    /// The index of the one section whose plain places it is for, if teams play in that.
    fn team_section(&self, sections: &[Section]) -> Option<usize> {
        let is_covered =
            |it: &Section| self.section.map_or(sections.len() == 1, |only| only == it.number);
        sections.iter().position(|it| self.is_plain() && it.teams.is_some() && is_covered(it))
    }

    fn team_places(&self, sections: &[Section]) -> Vec<Award> {
        let Some(section) = self.team_section(sections) else { return Vec::new() };
        let lines = sections[section].teams.into_iter().flat_map(|it| it.winners(self.places));
        lines
            .map(|line| Award {
                place: line.rank,
                is_shared: line.is_shared,
                winner: Winner::Team(section, line.team),
            })
            .collect()
    }

    fn admit(&self, section: usize, details: &Details, rating: Option<Rating>) -> bool {
        let is_in_band = match (rating, self.rated_under) {
            (Some(rating), Some(limit)) => rating < limit,
            (Some(_), None) => !self.unrated,
            (None, limit) => self.unrated || limit.is_none(),
        };
        let is_in_years = details.year.as_ref().is_some_and(|year| self.years.contains(year));
        is_in_band
            && (self.years.is_empty() || is_in_years)
            && self.section.is_none_or(|only| only == section)
            && self.label.as_ref().is_none_or(|label| details.has_label(label))
    }
}

impl PrizeList {
    /// The awards of each prize, best first. `schools` is the school table of the same `sections`.
    pub fn award(&self, sections: &[Section], schools: &schools::Table) -> Vec<Vec<Award>> {
        let can_win = |it: &Entrant| {
            let Section { standings, has_places, .. } = &sections[it.section];
            let mut cells = standings.table()[it.seed].cells.iter();
            *has_places
                && standings.line(it.seed).has_place
                && cells.any(|cell| matches!(cell, Cell::Played { .. }))
        };
        let merit = |it: &Entrant, is_across| it.merit(sections[it.section].standings, is_across);
        let by_merit = |is_across| {
            let mut field = Vec::new();
            for (section, it) in sections.iter().enumerate() {
                let lines = it.standings.lines().iter();
                field.extend(lines.map(|line| Entrant { section, seed: line.player }));
            }
            field.sort_by_cached_key(|it| (merit(it, is_across), *it));
            field
        };
        let (within, across) =
            (LazyCell::new(|| by_merit(false)), LazyCell::new(|| by_merit(true)));

        let mut has_a_prize = HashSet::new();
        let awards = |prize: &Prize| match prize.terms.goes_to {
            GoesTo::Players if prize.terms.team_section(sections).is_some() => {
                prize.terms.team_places(sections)
            }
            GoesTo::Players => {
                let is_across = sections.len() > 1 && prize.terms.section.is_none();
                let field = if is_across { &*across } else { &*within };
                let eligible = field.iter().copied().filter(|it| {
                    !has_a_prize.contains(it) && prize.is_open_to(*it, sections) && can_win(it)
                });
                let places = places(eligible, prize.terms.places, |it| merit(it, is_across));
                has_a_prize.extend(places.iter().map(|place| place.2).filter(|_| self.one_each));
                let award =
                    |(place, is_shared, it)| Award { place, is_shared, winner: Winner::Player(it) };
                places.into_iter().map(award).collect()
            }
            GoesTo::Schools => {
                let lines = schools.lines.iter().enumerate().filter(|(_, line)| {
                    line.rank <= prize.terms.places
                        && line.points > Points::ZERO
                        && line.counted.iter().any(can_win)
                });
                let award = |(index, line): (usize, &schools::Line)| Award {
                    place: line.rank,
                    is_shared: line.is_shared,
                    winner: Winner::School(index),
                };
                lines.map(award).collect()
            }
            GoesTo::Boards => prize.best_on_boards(sections),
            GoesTo::Chosen => {
                let award = |&Competitor { section, player }: &Competitor| {
                    let section = sections.iter().position(|it| it.number == section)?;
                    let seed = sections[section].standings.table().seed_of(player)?;
                    let winner = Winner::Player(Entrant { section, seed });
                    Some(Award { place: 1, is_shared: false, winner })
                };
                prize.chosen.iter().filter_map(award).collect()
            }
        };
        self.prizes.iter().map(awards).collect()
    }
}

impl Prize {
    fn best_on_boards(&self, sections: &[Section]) -> Vec<Award> {
        let mut awards = Vec::new();
        for (index, section) in sections.iter().enumerate() {
            for (scorers, board) in section.boards.iter().zip(1..) {
                let entrants =
                    scorers.iter().map(|&(seed, rank)| (Entrant { section: index, seed }, rank));
                let eligible = entrants.filter(|it| self.is_open_to(it.0, sections));
                let best = places(eligible, 1, |it| it.1).into_iter();
                awards.extend(best.map(|(place, is_shared, it)| Award {
                    place,
                    is_shared,
                    winner: Winner::OnBoard(it.0, board),
                }));
            }
        }
        awards
    }

    fn is_open_to(&self, entrant: Entrant, sections: &[Section]) -> bool {
        let (Entrant { seed, .. }, section) = (entrant, &sections[entrant.section]);
        let rating = section.standings.table()[seed].rating;
        self.terms.admit(section.number, section.details[seed.0], rating)
            && !self.passed_over.contains(&entrant.competitor(sections))
            && !(self.terms.name.is_empty() && section.standings.is_scoreless(seed))
    }
}

/// The first so many places, each with whether it is shared. Equals use up the places after theirs.
fn places<T, K: Eq>(
    ranked: impl Iterator<Item = T>,
    count: usize,
    key: impl Fn(&T) -> K,
) -> Vec<(usize, bool, T)> {
    let mut places: Vec<(usize, bool, T)> = Vec::new();
    for each in ranked {
        let next = places.len() + 1;
        match places.last_mut().filter(|(.., last)| key(last) == key(&each)) {
            Some((place, is_shared, _)) => {
                *is_shared = true;
                let shared = (*place, true, each);
                places.push(shared);
            }
            None if next > count => break,
            None => places.push((next, false, each)),
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        chess::{ByeKind, Color, Crosstable, EntryId, Outcome, Row, Scale, Scoring, Seed},
        standings::{
            RankingMethod, Standings,
            schools::{Across, Counting},
        },
    };

    /// Each player has so many wins in three games. `None` had three byes instead.
    fn standings(wins: &[Option<usize>]) -> Standings {
        let row = |(place, wins): (usize, &Option<usize>)| {
            let cell = |round| match *wins {
                Some(wins) => Cell::Played {
                    opponent: Seed(usize::from(place == 0)),
                    color: Color::White,
                    outcome: if round < wins { Outcome::Win } else { Outcome::Loss },
                },
                None => Cell::Bye(ByeKind::FullPoint),
            };
            let rating = (place % 2 == 0).then_some(Rating(100 - 10 * place as u16));
            Row { id: EntryId(place as u32), rating, cells: (0..3).map(cell).collect() }
        };
        let rows = wins.iter().enumerate().map(row).collect();
        let table = Crosstable { scoring: Scoring::STANDARD, rows };
        Standings::new(&table, &[], Scale::Grade, RankingMethod::Swiss)
    }

    /// Each prize's awards, as "place:section/seed".
    fn awards(sections: &[Section], list: &[Terms]) -> Vec<String> {
        let prize = |terms: &Terms| Prize { terms: terms.clone(), ..Prize::default() };
        let list = PrizeList { prizes: list.iter().map(prize).collect(), one_each: true };
        let (schools, _) = schools::Table::across(sections, Counting::default(), Across::BestOfAll);
        let words = |award: &Award| match award.winner {
            Winner::Player(it) | Winner::OnBoard(it, _) => {
                format!("{}:{}/{}", award.place, it.section, it.seed.0)
            }
            Winner::School(line) => format!("{}:school {line}", award.place),
            Winner::Team(_, team) => format!("{}:team {}", award.place, team.0),
        };
        let all = list.award(sections, &schools);
        all.iter().map(|awards| Vec::from_iter(awards.iter().map(words)).join(" ")).collect()
    }

    fn named(places: usize) -> Terms {
        Terms { name: "Prize".into(), places, ..Terms::default() }
    }

    #[test]
    fn equals_share_a_place_and_use_up_the_next_and_byes_alone_win_nothing() {
        let (table, blank) =
            (standings(&[None, Some(2), Some(2), Some(1), Some(0)]), Details::default());
        let sections = [Section {
            number: 0,
            standings: &table,
            details: vec![&blank; 5],
            has_places: true,
            teams: None,
            boards: Vec::new(),
        }];
        assert_eq!(awards(&sections, &[named(2), named(3)]), ["1:0/1 1:0/2", "1:0/3 2:0/4"]);

        let under = |limit, unrated| Terms { rated_under: limit, unrated, ..named(3) };
        let only = |terms| awards(&sections, &[terms]).concat();
        assert_eq!(only(under(Some(Rating(80)), false)), "1:0/4");
        assert_eq!(only(under(None, true)), "1:0/1 2:0/3");
        assert_eq!(only(under(Some(Rating(80)), true)), "1:0/1 2:0/3 3:0/4");
    }

    #[test]
    fn sections_share_one_list_and_one_school_table() {
        let tables = [standings(&[Some(2), Some(2), Some(0)]), standings(&[Some(3), Some(1)])];
        let [lea, dale] = ["Lea", "Dale"].map(|school| Details::new(school, "", []));
        let sections = [
            Section {
                number: 7,
                standings: &tables[0],
                details: vec![&lea, &lea, &dale],
                has_places: true,
                teams: None,
                boards: Vec::new(),
            },
            Section {
                number: 3,
                standings: &tables[1],
                details: vec![&dale, &lea],
                has_places: true,
                teams: None,
                boards: Vec::new(),
            },
        ];
        let list = [named(1), Terms { section: Some(3), ..named(1) }];
        assert_eq!(awards(&sections, &list), ["1:1/0", "1:1/1"]);

        let totals = |across| -> Vec<_> {
            let (table, names) =
                schools::Table::across(&sections, Counting { best: 1, min_players: 1 }, across);
            table
                .lines
                .iter()
                .map(|line| format!("{} {}", names[line.school.0], line.points))
                .collect()
        };
        assert_eq!(totals(Across::BestOfAll), ["Dale 3", "Lea 2"]);
        assert_eq!(totals(Across::SumOfSections), ["Lea 3", "Dale 3"]);
    }
}
