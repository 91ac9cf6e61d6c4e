//! The prize list with its winners.

use super::{Sections, standings::total};
use crate::{
    chess::Points,
    english::list,
    standings::{
        Competitor,
        prizes::{Award, GoesTo, Prize, PrizeId, Winner},
    },
    wording::{before_the_playoff, place_words},
};

/// What the prize list's page, the presenter's sheet, the certificates and the reveal show.
pub struct PrizesView {
    pub prizes: Vec<PrizeView>,
    /// Play is not over, or a game is still owed.
    pub is_provisional: bool,
}

/// One prize and those who have it.
pub struct PrizeView {
    pub id: PrizeId,
    pub title: String,
    pub conditions: String,
    /// Its winners are told apart by their places.
    pub has_places: bool,
    pub is_by_hand: bool,
    /// The best first.
    pub winners: Vec<WinnerView>,
    pub passed_over: Vec<Candidate>,
}

/// A player whom a ruling can name.
pub struct Candidate {
    pub id: Competitor,
    pub name: String,
}

/// A player, a school or a team with an award.
pub struct WinnerView {
    pub place: usize,
    pub is_shared: bool,
    /// The board, in a prize for the best on each.
    pub board: Option<usize>,
    /// `None` for a school or a team.
    pub player: Option<Competitor>,
    pub name: String,
    /// A player's school, or a school's counted players.
    pub detail: String,
    /// "3 points". Empty where the score is beside the point.
    pub total: String,
    pub is_on_tie_break: bool,
    /// What their certificate is for.
    pub citation: String,
    /// Those who played for a team.
    pub members: Vec<String>,
}

impl WinnerView {
    /// "2nd", or "Joint 2nd".
    pub fn place_words(&self) -> String {
        place_words(self.place, self.is_shared)
    }
}

impl Sections<'_> {
    /// The prize list as the standings now decide it.
    pub fn prizes(&self) -> PrizesView {
        let (standings, mut prizes) = (self.standings(), self.prizes.clone());
        let is_for_schools = prizes.prizes.iter().any(|it| it.terms.goes_to == GoesTo::Schools);
        let (schools, school_names) =
            if is_for_schools { self.school_table() } else { Default::default() };
        prizes.pass_on(|named| self.find(named).map(|(_, player)| Competitor { player, ..named }));
        let is_named = |named: &Competitor| {
            self.find(*named)
                .is_some_and(|(section, id)| !section.view.tournament.entries()[&id].is_erased())
        };
        // An erased player keeps their place, so passing them over stands. An award by hand goes.
        prizes.prizes.iter_mut().for_each(|it| it.chosen.retain(is_named));
        let awards = prizes.award(&standings, &schools);
        let winner = |prize: &Prize, award: &Award| {
            let blank = WinnerView {
                place: award.place,
                is_shared: award.is_shared,
                board: None,
                player: None,
                name: String::new(),
                detail: String::new(),
                total: String::new(),
                is_on_tie_break: false,
                citation: self
                    .qualified(prize, prize.terms.citation(award, self.section_of(prize))),
                members: Vec::new(),
            };
            match award.winner {
                Winner::Player(entrant) => {
                    let section = &standings[entrant.section];
                    let line = section.standings.line(entrant.seed);
                    let has_score = prize.terms.goes_to == GoesTo::Players
                        && section.standings.contribution(entrant.seed, 1) > Points::ZERO;
                    WinnerView {
                        player: Some(entrant.competitor(&standings)),
                        name: self.name_of(entrant).to_owned(),
                        detail: section.details[entrant.seed.0].school.clone().unwrap_or_default(),
                        total: if has_score {
                            total(section.standings, line)
                        } else {
                            String::new()
                        },
                        is_on_tie_break: has_score && !award.is_shared && line.decided_by.is_some(),
                        ..blank
                    }
                }
                Winner::OnBoard(entrant, board) => {
                    let (section, player) =
                        (self.all[entrant.section], entrant.competitor(&standings));
                    let Some(row) = section.view.board_row(player.player) else { return blank };
                    let of_several = Some(section.name()).filter(|_| section.number > 0);
                    WinnerView {
                        board: Some(board),
                        player: Some(player),
                        total: row.total(),
                        detail: of_several
                            .map_or(row.team.name.clone(), |it| format!("{}, {it}", row.team.name)),
                        name: row.player.name,
                        citation: prize.terms.citation(award, of_several),
                        ..blank
                    }
                }
                Winner::Team(section, team) => {
                    let Some(row) = self.all[section].view.team_row(team) else { return blank };
                    WinnerView {
                        name: row.team.name,
                        detail: list(&row.members),
                        total: row.total,
                        is_on_tie_break: !row.decision.is_empty(),
                        members: row.members,
                        ..blank
                    }
                }
                Winner::School(index) => {
                    let line = &schools.lines[index];
                    WinnerView {
                        name: school_names[line.school.0].clone(),
                        detail: list(line.counted.iter().map(|&it| self.name_of(it))),
                        total: self.school_total(line.points),
                        ..blank
                    }
                }
            }
        };
        let prize = |(prize, awards): (&Prize, Vec<Award>)| PrizeView {
            id: prize.id,
            title: self.qualified(prize, prize.terms.title(self.section_of(prize))),
            conditions: prize.terms.conditions(self.settings().schools.word),
            has_places: prize.terms.has_places(),
            is_by_hand: prize.terms.goes_to == GoesTo::Chosen,
            winners: awards.iter().map(|award| winner(prize, award)).collect(),
            passed_over: prize.passed_over.iter().filter_map(|&it| self.candidate(it)).collect(),
        };
        PrizesView {
            prizes: prizes.prizes.iter().zip(awards).map(prize).collect(),
            is_provisional: !self.is_played_out() || self.owes_games(),
        }
    }

    /// Everyone who can be given a prize by hand, by name.
    pub fn candidates(&self) -> Vec<Candidate> {
        let everyone = self.everyone().into_iter().map(|(index, player, _)| {
            let (section, name) = (self.all[index], self.all[index].view.names.of(player));
            let name = if self.all.len() > 1 {
                format!("{name} ({})", section.name())
            } else {
                name.into()
            };
            Candidate { id: Competitor { section: section.number, player }, name }
        });
        everyone.collect()
    }

    fn candidate(&self, id: Competitor) -> Option<Candidate> {
        let (section, player) = self.find(id)?;
        Some(Candidate { id, name: section.view.names.of(player).to_owned() })
    }

    /// A playoff gives places of its own, so the plain places that led to it must say which they are.
    fn qualified(&self, prize: &Prize, words: String) -> String {
        let mut covered =
            self.all.iter().filter(|it| prize.terms.section.is_none_or(|only| only == it.number));
        let is_plain = prize.terms.name.is_empty();
        if is_plain && covered.any(|it| it.view.has_playoff) {
            before_the_playoff(&words)
        } else {
            words
        }
    }

    /// The name of the one section that a prize is for.
    fn section_of(&self, prize: &Prize) -> Option<&str> {
        let number = prize.terms.section?;
        Some(
            self.all
                .iter()
                .find(|it| it.number == number)
                .map_or("A deleted section", |it| it.name()),
        )
    }
}
