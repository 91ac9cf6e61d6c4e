//! Pairs a plan and writes up the result.

use super::{
    Concession, Explanation, Note, Proposal, Request,
    plan::{PAIRABLE, Plan},
};
use crate::{
    chess::{ByeKind, Color, Seed},
    pairing::{
        Board,
        swiss::{
            System,
            colors::Allocation,
            explain::Ground,
            field::{Field, Opponents, Place},
            system,
        },
    },
};

impl Plan<'_> {
    /// Pairs the plan, with the grounds for each board and bye.
    pub fn explained(&self) -> Proposal {
        let (opponents, reasons) = system::explained(&self.field).expect(PAIRABLE);
        self.proposal(opponents, reasons)
    }

    /// Pairs the plan without the slow search for what ruled out other opponents.
    pub fn unexplained(&self) -> Proposal {
        let opponents = system::opponents(&self.field).expect(PAIRABLE);
        self.proposal(opponents, vec![Vec::new(); self.field.players.len()])
    }

    /// `reasons` are by place.
    fn proposal(&self, opponents: Opponents, mut reasons: Vec<Vec<Ground>>) -> Proposal {
        let field = &self.field;
        let lead = field.position.lead().filter(|_| field.position.is_last_round());
        for &pair @ (a, b) in &opponents.pairs {
            if self.schoolmates.schools.shared_by(field[a].seed, field[b].seed) {
                let as_leaders = [a, b].iter().all(|&place| Some(field[place].points) == lead);
                reasons[a].push(Ground::SchoolmatesMeet { players: field.ids(pair), as_leaders });
            }
        }
        let mut reasons_of = |place: Place| std::mem::take(&mut reasons[place]);

        let away = self.absentees.places(field).into_iter();
        let mut boards: Vec<(Board, Explanation)> = away
            .map(|pair| board(field, pair, vec![Ground::BothAway { players: field.ids(pair) }]))
            .chain(opponents.pairs.iter().map(|&pair| board(field, pair, reasons_of(pair.0))))
            .collect();
        boards.sort_by_cached_key(|(board, _)| board.order(&field.position.table));

        let mut byes =
            Vec::from_iter(opponents.bye.map(|place| bye(field, place, reasons_of(place))));
        byes.extend(self.stranded.iter().map(|&place| {
            let reason = Ground::Concession(Concession::NoOpponent { player: field[place].id });
            (field[place].seed, ByeKind::Pairing, Explanation(vec![reason]))
        }));
        byes.extend(self.absentees.left_over.map(|seed| {
            let reason = Ground::LeftOver { player: field.position.table[seed].id };
            (seed, ByeKind::HalfPoint, Explanation(vec![reason]))
        }));

        let explanations = boards.iter().map(|board| &board.1).chain(byes.iter().map(|bye| &bye.2));
        let notes = self.notes(&opponents.pairs, explanations);
        Proposal { boards, byes, notes }
    }

    fn notes<'a>(
        &self,
        pairs: &[(Place, Place)],
        explanations: impl Iterator<Item = &'a Explanation>,
    ) -> Vec<Note> {
        let Request { position, avoid, .. } = self.request;
        let entries = self.obstacles.iter().flat_map(|obstacles| &obstacles.entries);
        let schools = self.obstacles.iter().filter(|it| it.schools).map(|_| Note::NeverSchoolmates);
        let obstacles = entries.map(|&entry| Note::NeverPair {
            players: avoid[entry].players.iter().map(|&seed| position.table[seed].id).collect(),
        });
        let exceptions = explanations.flat_map(|explanation| &explanation.0).filter_map(Note::of);
        let gave_way = pairs.iter().filter_map(|pair| {
            Some(Note::GaveWay { players: self.field.ids(*pair), cause: *self.dropped.get(pair)? })
        });
        obstacles.chain(schools).chain(exceptions).chain(gave_way).collect()
    }
}

fn board(field: &Field, pair: (Place, Place), decided: Vec<Ground>) -> (Board, Explanation) {
    let (position, high, low) = (field.position, &field[pair.0], &field[pair.1]);
    let players = field.ids(pair);
    let mut reasons = vec![Ground::Scores { players, scores: [high.score, low.score] }];
    reasons.extend([pair.0, pair.1].into_iter().filter_map(|place| virtual_points(field, place)));
    reasons.extend(decided);

    let rematch = position
        .last_meeting(high.seed, low.seed)
        .map(|round| Concession::Rematch { players, round });
    let same_color = high.barring_color(low).map(|color| Concession::SameColor { players, color });
    reasons.extend(rematch.into_iter().chain(same_color).map(Ground::Concession));

    let Allocation { board, rule, favored } =
        Allocation::for_rematch(position, high.seed, low.seed)
            .unwrap_or_else(|| Allocation::new(position, high, low));
    let [white, black] = [board.white, board.black].map(|seed| position.table[seed].id);
    let (player, opponent) = if favored == Color::White { (white, black) } else { (black, white) };
    reasons.push(Ground::Colors { rule, player, color: favored, opponent });
    (board, Explanation::under(position, reasons))
}

fn bye(field: &Field, place: Place, decided: Vec<Ground>) -> (Seed, ByeKind, Explanation) {
    let holder = &field[place];
    let mut reasons = vec![Ground::Bye { player: holder.id, score: holder.score }];
    reasons.extend(virtual_points(field, place));

    let below = || field.places().filter(|&other| other > place).map(|other| &field[other]);
    if holder.free_wins > 0 {
        reasons.push(Ground::Concession(Concession::SecondBye { player: holder.id }));
    } else {
        let players: Vec<_> =
            below().filter(|other| other.free_wins > 0).map(|other| other.id).collect();
        reasons.extend((!players.is_empty()).then_some(Ground::ByeBarred { players }));
    }
    if below().any(|other| other.free_wins == 0 && other.score < holder.score) {
        reasons.push(Ground::NoLowerBye);
    }
    let has_equal =
        field.places().any(|other| other != place && field[other].score == holder.score);
    if has_equal && field.position.rules() != System::Dutch {
        reasons.push(Ground::ByeAmongEquals);
    }
    // On the way to the bye, its holder's floats are not worth telling.
    reasons.extend(decided.into_iter().filter(|reason| matches!(reason, Ground::NotBye { .. })));
    (holder.seed, ByeKind::Pairing, Explanation::under(field.position, reasons))
}

fn virtual_points(field: &Field, place: Place) -> Option<Ground> {
    let player = &field[place];
    let points = player.score.abs_diff(player.points);
    (player.score != player.points).then_some(Ground::VirtualPoints { player: player.id, points })
}
