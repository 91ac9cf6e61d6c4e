//! Small tournaments written as text. Players are letters, with A as the top seed.

use std::collections::BTreeSet;

use nextboard::{
    chess::{ByeKind, Cell, Color, Crosstable, EntryId, GameResult, Row, Scoring, Seed},
    pairing::swiss::{
        Position, System, VirtualPoints,
        club::{AvoidEntry, Proposal, Request, Strength},
    },
    wording::Sentence,
};

pub fn seed(letter: char) -> Seed {
    Seed(letter as usize - 'A' as usize)
}

/// Ids are the letters' own codes, so that one mistaken for a seed shows.
pub fn id(letter: char) -> EntryId {
    EntryId(letter.into())
}

pub fn name(id: EntryId) -> String {
    char::from_u32(id.0).unwrap().into()
}

fn letter(seed: Seed) -> char {
    (b'A' + seed.0 as u8).into()
}

/// A nine-round event. Each round lists games with White first, as `A>B`, `A=B`, `A<B` or `A+B`
/// for a forfeit win, and the bye as one letter. Anyone not named was absent.
pub fn after(players: usize, rounds: &[&str]) -> Request {
    let absent = vec![Cell::Bye(ByeKind::ZeroPoint); rounds.len()];
    let row = |index| Row { id: id(letter(Seed(index))), rating: None, cells: absent.clone() };
    let mut rows: Vec<Row> = (0..players).map(row).collect();
    for (index, round) in rounds.iter().enumerate() {
        let mut record = |player, cell| rows[seed(player).0].cells[index] = cell;
        for game in round.split_whitespace() {
            match game.chars().collect::<Vec<_>>()[..] {
                [player] => record(player, Cell::Bye(ByeKind::Pairing)),
                [white, sign, black] => {
                    record(white, Cell::of_game(seed(black), Color::White, Some(result(sign))));
                    record(black, Cell::of_game(seed(white), Color::Black, Some(result(sign))));
                }
                _ => panic!("{game} is not a game"),
            }
        }
    }
    let position = Position {
        system: System::Dutch,
        table: Crosstable { scoring: Scoring::STANDARD, rows },
        total_rounds: 9,
        initial_color: Color::White,
        sitting_out: BTreeSet::new(),
        zero_point_byes: BTreeSet::new(),
        forbidden: Vec::new(),
        virtual_points: VirtualPoints::default(),
    };
    Request { position, avoid: Vec::new(), owing: BTreeSet::new() }
}

fn result(sign: char) -> GameResult {
    match sign {
        '>' => GameResult::Win(Color::White),
        '<' => GameResult::Win(Color::Black),
        '+' => GameResult::ForfeitWin(Color::White),
        _ => GameResult::Draw,
    }
}

/// Adds entries such as `"AB CDE"`.
pub fn avoiding(mut request: Request, strength: Strength, entries: &str) -> Request {
    let entry =
        |letters: &str| AvoidEntry { players: letters.chars().map(seed).collect(), strength };
    request.avoid.extend(entries.split_whitespace().map(entry));
    request
}

/// The boards with White first, then the byes: `"AC DB E"`. A half-point bye is `E½`.
pub fn summary(proposal: &Proposal) -> String {
    let boards =
        proposal.boards.iter().map(|(b, _)| format!("{}{}", letter(b.white), letter(b.black)));
    let byes = proposal.byes.iter().map(|&(player, kind, _)| {
        format!("{}{}", letter(player), if kind == ByeKind::HalfPoint { "½" } else { "" })
    });
    boards.chain(byes).collect::<Vec<_>>().join(" ")
}

/// Each with its rule in brackets.
pub fn lines(sentences: Vec<Sentence>) -> Vec<String> {
    let line = |Sentence { text, rule }| match rule {
        Some(rule) => format!("{text} [{rule}]"),
        None => text,
    };
    sentences.into_iter().map(line).collect()
}
