//! Times a dead end's offer, and "Why not?" in it, in a field and in one ten times as large.
//!
//!     cargo bench --bench dead_ends

#[path = "../tests/pairing/simulation.rs"]
mod simulation;
mod timing;

use fastrand::Rng;
use nextboard::{
    chess::{ByeKind, Cell, Color, Seed},
    pairing::swiss::club::{self, AvoidEntry, Request, Strength},
};
use simulation::Event;
use timing::best_milliseconds;

/// "Why not?" is the mean over this many pairs of near seeds, from the top to the bottom.
const QUESTIONS: usize = 16;
const TURNS: usize = 3;

fn main() {
    println!("{:34} {:>25} {:>25}", "", "the offer, ms", "why not, ms");
    for players in [100, 200] {
        println!("{players} and {} players", 10 * players);
        for (name, dead_end) in [
            ("all must have Black", one_color as fn(usize) -> Request),
            ("all have had a bye", no_bye_left),
            ("one may meet nobody", loner),
            ("three in five may never meet", large_family),
        ] {
            let requests = [players, 10 * players].map(dead_end);
            let mut best = [[f64::INFINITY; 2]; 2];
            // The sizes take turns, so that a busy spell on the machine does not fall on one alone.
            for size in [0, 1].repeat(TURNS) {
                let times = times(&requests[size]);
                best[size] = [0, 1].map(|column| best[size][column].min(times[column]));
            }
            let [small, large] = best;
            let [offer, why_not] = [0, 1].map(|column| {
                let (small, large) = (small[column], large[column]);
                format!("{small:8.2} {large:8.2} {:6.1}×", large / small)
            });
            println!("  {name:32} {offer} {why_not}");
        }
    }
}

fn times(request: &Request) -> [f64; 2] {
    let offer = best_milliseconds(|| club::pair(request).expect_err("it is a dead end"));
    let position = &request.position;
    let here: Vec<Seed> =
        position.table.seeds().filter(|it| !position.sitting_out.contains(it)).collect();
    let ask = |question: usize| {
        let first = question * (here.len() - 3) / QUESTIONS;
        best_milliseconds(|| club::why_not(request, here[first], here[first + 1 + question % 3]))
    };
    [offer, (0..QUESTIONS).map(ask).sum::<f64>() / QUESTIONS as f64]
}

/// Round 6 of the event, with everyone present.
fn sixth_round(event: Event) -> Request {
    let mut positions = Event { absences: 0.0, ..event }.positions(&mut Rng::with_seed(1));
    Request { position: positions.swap_remove(5), avoid: Vec::new(), owing: [].into() }
}

/// Only those who have had White four times in five come to the round.
fn one_color(players: usize) -> Request {
    let mut request =
        sixth_round(Event { by_lot: 1.0, high_seed_white: 1.0, ..Event::ordinary(players, 9) });
    let table = &request.position.table;
    let is_white = |cell: &&Cell| cell.meeting().is_some_and(|(_, color)| color == Color::White);
    let away = table.seeds().filter(|&seed| table[seed].cells.iter().filter(is_white).count() < 4);
    request.position.sitting_out = away.collect();
    request
}

/// The field is odd, and everyone has just had a full-point bye.
fn no_bye_left(players: usize) -> Request {
    let mut request = sixth_round(Event::ordinary(players - 1, 9));
    let rows = &mut request.position.table.rows;
    rows.iter_mut().for_each(|row| row.cells.push(Cell::Bye(ByeKind::FullPoint)));
    request
}

/// The top seed has a "never" entry with each of the others.
fn loner(players: usize) -> Request {
    let avoid = (1..players).map(|other| never(vec![Seed(0), Seed(other)])).collect();
    Request { avoid, ..sixth_round(Event::ordinary(players, 9)) }
}

/// One "never" entry holds more than half the field, as a large school can.
fn large_family(players: usize) -> Request {
    let family = (0..players).filter(|player| player % 5 < 3).map(Seed).collect();
    Request { avoid: vec![never(family)], ..sixth_round(Event::ordinary(players, 9)) }
}

fn never(players: Vec<Seed>) -> AvoidEntry {
    AvoidEntry { players, strength: Strength::Never }
}
