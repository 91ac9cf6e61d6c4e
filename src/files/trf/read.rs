//! Puts a document together from a file's records.

use std::borrow::Cow;

use super::{
    Cause, Document, Error, ForbiddenPair, Guess, Player, RequestedBye, acceleration,
    error::MAX_FORBIDDEN_PAIRS,
    games::Field,
    initial_color, match_byes,
    player_line::{Entry, PlayerLine},
    points_field,
    records::{BarRecord, ByeRecord, Records, team_event_line},
    squads, teams,
};
use crate::{
    chess::{ByeKind, Color, Crosstable, EntryId, Rating, Row, Scoring, Seed, limits},
    files::encoding,
    pairing::swiss::System,
};

/// Whichever kind of event a file holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Individual(Document),
    Teams(teams::Document),
}

/// Reads a TRF of an individual event, finished or not.
///
/// ```
/// let file = "012 Lunch club\n142 3\n001    1      Ash, Alex\n001    2      Birch, Billie\n";
/// let document = nextboard::files::trf::read(file.as_bytes())?;
/// assert_eq!(document.players[1].name().to_string(), "Billie Birch");
/// assert_eq!(document.next_position()?.total_rounds, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read(bytes: &[u8]) -> Result<Document, Error> {
    read_as(bytes, None)
}

/// The same, with a `system` in place of the one that the file names. Any acceleration stays.
pub fn read_as(bytes: &[u8], system: Option<System>) -> Result<Document, Error> {
    let (text, guesses) = decode(bytes)?;
    match team_event_line(&text) {
        Some(line) => Err(Cause::TeamEvent.at(line)),
        None => individual(&text, system, guesses),
    }
}

/// Reads a team event too, to which the `system` does not apply.
pub fn read_any(bytes: &[u8], system: Option<System>) -> Result<Event, Error> {
    let (text, guesses) = decode(bytes)?;
    match team_event_line(&text) {
        Some(_) => teams::read(&text, guesses).map(Event::Teams),
        None => individual(&text, system, guesses).map(Event::Individual),
    }
}

fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Vec<Guess>), Error> {
    if bytes.len() > limits::FILE_BYTES {
        return Err(Cause::TooLarge.into());
    }
    let (text, guessed) = encoding::decode(bytes);
    Ok((text, Vec::from_iter(guessed.map(Guess::Encoding))))
}

fn individual(
    text: &str,
    system: Option<System>,
    mut guesses: Vec<Guess>,
) -> Result<Document, Error> {
    let mut records = Records::parse(text)?;
    let mut field = Field::new(std::mem::take(&mut records.players), records.ranked_by_line)?;
    let type_code = &mut records.headers.type_code;
    let is_baku = type_code.ends_with("_BAKU");
    if let Some(system) = system {
        *type_code = system.type_code().into();
    }
    let system = records.headers.pairing_system();
    field.has_matches = system == System::DoubleSwiss;

    enter_byes(&mut field, &records.byes)?;
    field.settle_wins_without_opponent(&mut guesses);
    if field.has_matches {
        records.scoring.divide_match_byes(match_byes::rewrite(&mut field))?;
    }
    let scoring = records.scoring.finish()?.unwrap_or_else(|| guess_scoring(&field, &mut guesses));
    points_field::reconcile(&mut field, &scoring, &mut guesses);

    let mut players = players(&field, &records, &mut guesses);
    squads::enter_schools(&field, &records.squads, &mut players)?;
    let mut rows = Vec::with_capacity(players.len());
    for (line, player) in field.lines.iter().zip(&players) {
        let rating = ranking_rating(player, records.rating_method.unwrap_or_default());
        rows.push(Row { id: line.start, rating, cells: field.cells(line, &mut guesses)? });
    }
    let table = Crosstable { scoring, rows };
    let total_rounds = total_rounds(records.total_rounds, field.rounds, &mut guesses);
    let virtual_points = if records.accelerations.is_empty() && is_baku {
        guesses.push(Guess::Baku);
        acceleration::baku(&table, total_rounds.unwrap_or(field.rounds), system)
    } else {
        acceleration::stated(field.lines.iter().map(|line| line.start), &records.accelerations)
    };
    let initial_color = records.initial_color.unwrap_or_else(|| {
        let apparent = initial_color::apparent(&field, &table, &virtual_points);
        guessed_color(apparent, &mut guesses)
    });
    Ok(Document {
        players,
        table,
        total_rounds,
        initial_color,
        requested_byes: requested_byes(&field),
        forbidden: forbidden_pairs(|player| field.seed(player), &records.bars)?,
        virtual_points,
        headers: records.headers,
        tie_breaks: records.tie_breaks,
        guesses,
    })
}

/// Writes the byes of `240` and `XXZ` into the players' rounds, except where a line says more.
fn enter_byes(field: &mut Field<'_>, records: &[ByeRecord]) -> Result<(), Error> {
    for record in records {
        let round = record.round.unwrap_or(field.rounds + 1);
        for &player in &record.players {
            let seed = field.seed(player).map_err(|cause| cause.at(record.line))?;
            if matches!(field.lines[seed.0].entry(round), Entry::Empty | Entry::Unscored) {
                field.set_bye(seed, round, record.kind);
            }
        }
    }
    Ok(())
}

fn guess_scoring(field: &Field<'_>, guesses: &mut Vec<Guess>) -> Scoring {
    let scoring = points_field::apparent_scoring(field).unwrap_or(Scoring::STANDARD);
    if scoring != Scoring::STANDARD {
        guesses.push(Guess::Scoring(scoring));
    }
    scoring
}

/// The initial colour that the games show, or else White.
pub(super) fn guessed_color(apparent: Option<Color>, guesses: &mut Vec<Guess>) -> Color {
    let color = apparent.unwrap_or(Color::White);
    guesses.push(Guess::InitialColor(color));
    color
}

/// The number of rounds announced, or as many as have been paired if that is more.
pub(super) fn total_rounds(
    announced: Option<usize>,
    paired: usize,
    guesses: &mut Vec<Guess>,
) -> Option<usize> {
    let announced = announced?;
    if announced < paired {
        guesses.push(Guess::MoreRoundsThanAnnounced { announced, paired });
    }
    Some(announced.max(paired))
}

/// Who the players are, with their national ratings and codes.
pub(super) fn players(
    field: &Field<'_>,
    records: &Records<'_>,
    guesses: &mut Vec<Guess>,
) -> Vec<Player> {
    let mut rating = |line: &PlayerLine<'_>| {
        Rating::parse(line.rating).unwrap_or_else(|error| {
            guesses.push(Guess::UnreadableRating { player: line.start, found: error.0 });
            None
        })
    };
    let player = |line: &PlayerLine<'_>| Player {
        start: line.start,
        written_name: line.name.to_owned(),
        fide_rating: rating(line),
        national_rating: None,
        fide_id: line.id.parse().ok().filter(|&id| id != 0),
        national_code: None,
        unrated_rounds: line.unrated_rounds.clone(),
        unread_details: line.unread_details.clone(),
        rank: None,
        school: None,
    };
    let mut players: Vec<Player> = field.lines.iter().map(player).collect();
    for line in records.national.iter().filter(|_| records.rating_method.is_some()) {
        if let Ok(Seed(seed)) = field.seed(line.start) {
            let has_code = line.id.bytes().any(|byte| byte != b'0');
            players[seed].national_rating = rating(line);
            players[seed].national_code = has_code.then(|| line.id.to_owned());
        }
    }
    players
}

/// The rating that record `172` says the event goes by.
fn ranking_rating(player: &Player, method: &str) -> Option<Rating> {
    let (fide, national) = (player.fide_rating, player.national_rating);
    match method.rsplit(' ').next() {
        Some("FIDE") => fide,
        Some("NRO") => national,
        Some("NIDOF") => national.or(fide),
        Some("HBFN") => fide.max(national),
        Some("LBFN") => fide.into_iter().chain(national).min(),
        _ => fide.or(national),
    }
}

fn requested_byes(field: &Field<'_>) -> Vec<RequestedBye> {
    let mut byes = Vec::new();
    for (seed, line) in field.lines.iter().enumerate() {
        for round in field.rounds + 1..=line.rounds.len() {
            // `0000 -` with no result is still an absence.
            let entry = line.entry(round);
            if entry != Entry::Empty {
                let kind = entry.bye().unwrap_or(ByeKind::ZeroPoint);
                byes.push(RequestedBye { round, player: Seed(seed), kind });
            }
        }
    }
    byes.sort_by_key(|bye| bye.round);
    byes
}

/// Every pair that the records bar, where `seed` finds whom a number stands for.
pub(super) fn forbidden_pairs(
    seed: impl Fn(EntryId) -> Result<Seed, Cause>,
    records: &[BarRecord],
) -> Result<Vec<ForbiddenPair>, Error> {
    let mut pairs = Vec::new();
    for record in records {
        let seeds: Result<Vec<Seed>, Cause> =
            record.players.iter().map(|&player| seed(player)).collect();
        let mut seeds = seeds.map_err(|cause| cause.at(record.line))?;
        seeds.sort_unstable();
        seeds.dedup();
        for (index, &first) in seeds.iter().enumerate() {
            let pair =
                |&second| ForbiddenPair { players: (first, second), rounds: record.rounds.clone() };
            pairs.extend(seeds[index + 1..].iter().map(pair));
            if pairs.len() > MAX_FORBIDDEN_PAIRS {
                return Err(Cause::TooManyForbiddenPairs.at(record.line));
            }
        }
    }
    Ok(pairs)
}
