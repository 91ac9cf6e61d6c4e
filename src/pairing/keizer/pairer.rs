//! Pairs a Keizer round from the top. Every full pairing that is still allowed is held at once, so
//! no choice is ever taken back.

use std::cmp::Reverse;

use super::{
    Note, Obstacle, Proposal, Reason, Request, board_for,
    field::{Field, Place},
};
use crate::{
    chess::Seed,
    pairing::{
        Board,
        matching::{Graph, Matching, Method, Shortlist, VertexSet},
        swiss::club::Strength,
    },
};

/// How many of those passed over are named before the rest are counted.
const NAMED: usize = 3;

/// One round in the making.
pub struct Pairer<'a> {
    request: &'a Request,
    field: Field<'a>,
    /// Those who are here, and have neither a bye nor a board yet.
    waiting: VertexSet,
    /// The pairs that are not "never" pairs.
    permitted: Graph,
    /// The pairs that are on the avoid list, at either strength.
    listed: Graph,
}

impl<'a> Pairer<'a> {
    /// Starts with everyone who is here still to be paired.
    pub fn new(request: &'a Request) -> Self {
        let (field, order) = (Field::new(request), request.table.rows.len());
        let here = request.table.seeds().filter(|seed| !request.sitting_out.contains(seed));
        let waiting = field.set(here.map(|seed| field.place(seed)));
        let (permitted, listed) = (Graph::empty(order), Graph::empty(order));
        let mut pairer = Self { request, field, waiting, permitted, listed };
        pairer.join_permitted_pairs();
        pairer
    }

    fn join_permitted_pairs(&mut self) {
        self.permitted.join_all(&self.waiting, &self.waiting);
        for entry in &self.request.avoid {
            for (a, b) in entry.pairs().map(|(a, b)| (self.field.place(a), self.field.place(b))) {
                self.listed.join(a, b);
                if entry.strength == Strength::Never {
                    self.permitted.cut(a, b);
                }
            }
        }
        for school in self.field.schools(Strength::Never) {
            self.permitted.cut_all(&school, &school);
        }
    }

    /// Gives the bye, bars recent rematches and the "if possible" pairs, and makes the boards.
    pub fn pair(mut self) -> Proposal {
        let byes = self.give_byes();
        let mut pairings = self.without_recent_rematches();
        self.keep_apart(&mut pairings);
        let mut boards = Vec::new();
        while let Some(player) = self.first_waiting() {
            self.waiting.remove(player);
            let opponent = self.choose(&mut pairings, player);
            boards.push(self.board(player, opponent));
            self.waiting.remove(opponent);
        }
        let reasons = boards.iter().flat_map(|board| &board.1);
        let notes = reasons
            .chain(byes.iter().flat_map(|bye| &bye.1))
            .filter_map(|reason| if let Reason::Note(note) = reason { Some(*note) } else { None });
        Proposal { notes: notes.collect(), boards, byes }
    }

    /// Takes out as few players as leave the rest a full pairing, minding only "never" pairs.
    fn give_byes(&mut self) -> Vec<(Seed, Vec<Reason>)> {
        let count = Matching::deficiency(&self.permitted, &self.waiting);
        if count == 0 {
            return Vec::new();
        }
        let mut claims: Vec<Place> = self.waiting.iter().collect();
        claims.sort_by_cached_key(|&place| {
            (
                self.field.meetings(place).next().is_none(),
                self.field.earlier_byes(place),
                Reverse(place),
            )
        });
        // Each bye is one more vertex, after the places.
        let places = Vec::from_iter(0..self.permitted.order());
        let mut graph = self.permitted.induced(&places, count);
        let order = graph.order();
        let byes = VertexSet::of(order, places.len()..order);
        graph.join_all(&byes, &VertexSet::of(order, self.waiting.iter()));
        let vertices = VertexSet::of(order, self.waiting.iter().chain(byes.iter()));
        let mut pairings = Shortlist::new(graph, vertices, Method::Shortcuts)
            .expect("there is a bye for everyone left out");
        let holders = claims.iter().copied().filter(|&claim| pairings.insist(claim, &byes));
        let holders: Vec<Place> = holders.take(count).collect();
        let reasons = |holder| match count {
            1 => self.bye_reasons(holder, &claims),
            _ => vec![Reason::Note(Note::NoOpponent { player: self.field.id(holder) })],
        };
        let given =
            holders.iter().map(|&holder| (self.field.seed(holder), reasons(holder))).collect();
        self.waiting = self.waiting.without(holders);
        given
    }

    fn bye_reasons(&self, holder: Place, claims: &[Place]) -> Vec<Reason> {
        let earlier_byes = self.field.earlier_byes(holder);
        let mut reasons = vec![Reason::Bye { player: self.field.id(holder), earlier_byes }];
        let is_new = |place| self.field.meetings(place).next().is_none();
        if !is_new(holder) && claims.iter().any(|&other| is_new(other)) {
            reasons.push(Reason::NewcomersPlay);
        }
        if claims[0] != holder {
            reasons.push(Reason::ByeNeededElsewhere { due_to: self.field.id(claims[0]) });
        }
        reasons
    }

    /// The full pairings with the widest gap that has any.
    fn without_recent_rematches(&self) -> Shortlist {
        let with_gap = |gap| {
            let mut graph = self.permitted.clone();
            for player in self.waiting.iter() {
                self.field.met_within(player, gap).for_each(|(_, other)| graph.cut(player, other));
            }
            Shortlist::new(graph, self.waiting.clone(), Method::Shortcuts)
        };
        let widest = self.request.settings.gap.min(self.request.table.rounds());
        (0..=widest).rev().find_map(with_gap).expect("the byes leave a full pairing")
    }

    /// Bars each "if possible" pair in turn, and then each player's schoolmates from the top of
    /// the ranking down, wherever that leaves a full pairing.
    fn keep_apart(&self, pairings: &mut Shortlist) {
        let entries = self.request.avoid.iter();
        let entries = entries.filter(|entry| entry.strength == Strength::IfPossible);
        for (a, b) in entries.flat_map(|entry| entry.pairs()) {
            let (a, b) = (self.field.place(a), self.field.place(b));
            if self.waiting.contains(a) && self.waiting.contains(b) && !self.field.are_top_two(a, b)
            {
                pairings.insist(a, &self.waiting.without([b]));
            }
        }
        let schools = self.field.schools(Strength::IfPossible);
        for player in self.waiting.iter() {
            let school = self.request.schoolmates.schools.of(self.field.seed(player));
            let Some(school) = school.and_then(|school| schools.get(school.0)) else { continue };
            let mut others = self.waiting.clone();
            others.remove_all(school);
            let top = self.waiting.iter().take(2);
            top.filter(|&rival| self.field.are_top_two(player, rival))
                .for_each(|it| others.insert(it));
            pairings.insist(player, &others);
        }
    }

    /// The first opponent who leaves the rest a full pairing: those not met lately in ranking
    /// order, and then the others from the oldest meeting.
    fn choose(&self, pairings: &mut Shortlist, player: Place) -> Place {
        let recent: Vec<_> = self.field.met_within(player, self.request.settings.gap).collect();
        let fresh = self.waiting.without(recent.iter().map(|&(_, other)| other));
        if !pairings.insist(player, &fresh) {
            let is_latest = |&&(round, other): &&(usize, Place)| {
                self.field.last_meeting(player, other) == Some(round)
            };
            let mut oldest_first = recent.iter().filter(is_latest);
            oldest_first.any(|&(_, other)| pairings.insist(player, &self.field.set([other])));
        }
        pairings.settle(player)
    }

    /// The board, with its reasons. Those who were passed over must still be waiting.
    fn board(&self, player: Place, opponent: Place) -> (Board, Vec<Reason>) {
        let players = [player, opponent].map(|place| self.field.id(place));
        let mut reasons = vec![Reason::Places { players, places: [player + 1, opponent + 1] }];
        let mut nearer = self.waiting.iter().take_while(|&other| other < opponent).peekable();
        reasons.extend(nearer.peek().is_none().then_some(Reason::Neighbor));
        reasons.extend(nearer.by_ref().take(NAMED).map(|other| Reason::PassedOver {
            player: players[0],
            other: self.field.id(other),
            obstacle: self.obstacle(player, other),
        }));
        let count = nearer.count();
        reasons.extend((count > 0).then_some(Reason::MorePassedOver { count }));

        reasons.extend(self.field.last_meeting(player, opponent).map(|round| {
            if self.field.is_recent(round) {
                Reason::Note(Note::Rematch { players, round })
            } else {
                Reason::MetLongAgo { round }
            }
        }));
        let are_top_two = self.field.are_top_two(player, opponent);
        if self.listed.has(player, opponent) {
            reasons.push(Reason::Note(Note::GaveWay { players, are_top_two }));
        } else if self.field.are_schoolmates(player, opponent) {
            reasons.push(Reason::Note(Note::SchoolmatesMeet { players, are_top_two }));
        }
        let table = &self.request.table;
        let (board, rule) = board_for(table, self.field.seed(player), self.field.seed(opponent));
        reasons.push(Reason::White { player: table[board.white].id, rule });
        (board, reasons)
    }

    fn obstacle(&self, a: Place, b: Place) -> Obstacle {
        let is_kept_apart = !self.permitted.has(a, b) || !self.field.are_top_two(a, b);
        match self.field.last_meeting(a, b).filter(|&round| self.field.is_recent(round)) {
            Some(round) => Obstacle::Met { round },
            None if is_kept_apart && self.listed.has(a, b) => Obstacle::AvoidList,
            None if is_kept_apart && self.field.are_schoolmates(a, b) => Obstacle::Schoolmates,
            None => Obstacle::Completion,
        }
    }

    fn first_waiting(&self) -> Option<Place> {
        self.waiting.iter().next()
    }
}
