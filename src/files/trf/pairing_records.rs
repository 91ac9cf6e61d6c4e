//! Writes the records from which an engine can pair the next round.

use super::{
    Loss, Version,
    records::EVERY_ROUND,
    write::{Writer, bye_letter, one_decimal},
};
use crate::chess::{ByeKind, Color, Points, Scoring, Seed};

/// Writes the rounds, initial colour, scoring, later byes, bars and virtual points.
pub fn write(writer: &mut Writer<'_>) {
    rounds_and_color(writer);
    scoring(writer);
    later_byes(writer);
    forbidden_pairs(writer);
    match writer.options.version {
        Version::Trf16 => virtual_points_by_player(writer),
        Version::Trf2026 => virtual_points_by_round(writer),
    }
}

/// In both spellings, as some programs read only one.
fn rounds_and_color(writer: &mut Writer<'_>) {
    if let Some(rounds) = writer.document.total_rounds {
        writer.line(&format!("142 {rounds}"));
        writer.line(&format!("XXR {rounds}"));
    }
    let (letter, word) = match writer.document.initial_color {
        Color::White => ('W', "white1"),
        Color::Black => ('B', "black1"),
    };
    let are_in_order = writer.start_numbers.iter().zip(1..).all(|(&number, place)| number == place);
    writer.line(&format!("152 {letter}"));
    writer.line(&format!("XXC {}{word}", if are_in_order { "" } else { "rank " }));
}

/// Points for an absence always go in `BB` records, as programs disagree on their letter in `162`.
fn scoring(writer: &mut Writer<'_>) {
    let scoring = writer.document.table.scoring;
    if scoring == Scoring::STANDARD {
        return;
    }
    let games = [scoring.win, scoring.draw, scoring.loss, scoring.pairing_bye].map(one_decimal);
    if writer.options.version == Version::Trf2026 {
        let [win, draw, loss, bye] = games;
        writer.line(&format!("162  W{win:>4}    D{draw:>4}    L{loss:>4}    P{bye:>4}"));
    } else {
        for (record, points) in ["BBW", "BBD", "BBL", "BBU"].into_iter().zip(games) {
            writer.line(&format!("{record} {points:>4}"));
        }
    }
    for (record, points) in [("BBZ", scoring.zero_point_bye), ("BBF", scoring.forfeit_loss)] {
        if points != Points::ZERO {
            writer.line(&format!("{record} {:>4}", one_decimal(points)));
        }
    }
}

/// Those for the coming round are on the players' own lines.
fn later_byes(writer: &mut Writer<'_>) {
    let (document, coming) = (writer.document, writer.coming_until());
    for bye in document.requested_byes.iter().filter(|bye| bye.round > coming) {
        // Record `240` has no letter for a pairing-allocated bye that is given early.
        let kind = if bye.kind == ByeKind::Pairing { ByeKind::FullPoint } else { bye.kind };
        let (letter, player) = (bye_letter(kind), writer.start_numbers[bye.player.0]);
        match writer.options.version {
            Version::Trf16 => writer.lose(Loss::LaterByes),
            Version::Trf2026 => writer.line(&format!("240 {letter} {:03} {player:04}", bye.round)),
        }
    }
}

fn forbidden_pairs(writer: &mut Writer<'_>) {
    let document = writer.document;
    for pair in &document.forbidden {
        let [one, other] =
            [pair.players.0, pair.players.1].map(|seed| writer.start_numbers[seed.0]);
        let (first, last) = (pair.rounds.start(), pair.rounds.end());
        if writer.options.version == Version::Trf2026 {
            writer.line(&format!("260 {first:03} {last:03} {one:04} {other:04}"));
            continue;
        }
        if pair.rounds != EVERY_ROUND {
            writer.lose(Loss::ForbiddenRounds);
        }
        if pair.rounds == EVERY_ROUND || pair.rounds.contains(&(document.table.rounds() + 1)) {
            writer.line(&format!("XXP {one} {other}"));
        }
    }
}

fn virtual_points_by_player(writer: &mut Writer<'_>) {
    let document = writer.document;
    for player in document.table.seeds() {
        let points = |round| document.virtual_points.get(player, round);
        if let Some(last) = EVERY_ROUND.rev().find(|&round| points(round) != Points::ZERO) {
            let rounds: String =
                (1..=last).map(|round| format!(" {:>4}", one_decimal(points(round)))).collect();
            writer.line(&format!("XXA {:4}{rounds}", writer.start_numbers[player.0]));
        }
    }
}

/// A record for each run of start numbers that share their points in a round.
fn virtual_points_by_round(writer: &mut Writer<'_>) {
    let document = writer.document;
    let mut players: Vec<(u32, Seed)> =
        writer.start_numbers.iter().copied().zip(document.table.seeds()).collect();
    players.sort_unstable();
    for round in EVERY_ROUND {
        let points = |&(_, seed): &(u32, Seed)| document.virtual_points.get(seed, round);
        for run in players.chunk_by(|one, next| points(one) == points(next)) {
            if points(&run[0]) != Points::ZERO {
                let (points, first, last) =
                    (one_decimal(points(&run[0])), run[0].0, run[run.len() - 1].0);
                writer.line(&format!(
                    "250      {points:>4} {round:03} {round:03} {first:04} {last:04}"
                ));
            }
        }
    }
}
