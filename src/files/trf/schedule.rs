//! Makes an all-play-all of imported rounds, drawing whichever of its rounds the file lacks.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::{
    chess::{ByeKind, Cell, Points},
    pairing::round_robin,
    tournament::{
        Bye, Exclusion, Facts, Format, Pairing, PlaySetup, Reason, Seat, Tournament,
        suggested_rounds,
    },
};

/// The whole schedule, with a sentence on what was done if anything. `None` if some game or bye
/// would be lost.
pub fn complete(
    mut played: Facts,
    requested_byes: &[(Seat, ByeKind)],
    total_rounds: usize,
    today: Date,
) -> Option<(Facts, Option<&'static str>)> {
    let players = leave_out_the_undrawn(&mut played, total_rounds);
    let once = round_robin::rounds(players);
    let (format, scheduled) = if total_rounds > once {
        (Format::DoubleRoundRobin, 2 * once)
    } else {
        (Format::RoundRobin, once)
    };
    played.settings.play =
        PlaySetup::from(format).with_options(|all| all.swiss.rounds = suggested_rounds(players));
    let scoring = played.settings.scoring;
    let rounds = scheduled.max(played.rounds.len());
    let bye = |&(seat, kind): &(Seat, _)| (seat, Bye { kind, reason: Reason::Imported });
    played.byes.extend(requested_byes.iter().map(bye));
    played.byes.retain(|&(round, _), bye| {
        round <= rounds && scoring.points(Cell::Bye(bye.kind)) != Points::ZERO
    });
    if played.rounds.len() >= scheduled {
        return Some((played, None));
    }

    let mut drawn = Tournament::try_from(Facts { byes: BTreeMap::new(), ..played.clone() }).ok()?;
    drawn.fit_draw_to_field().and_then(|()| drawn.draw_schedule(today)).ok()?;
    let mut drawn = Facts::from(drawn);
    let mut has_moved = false;
    for (id, pairing) in &played.pairings {
        has_moved |= drawn.pairings.get(id)?.round != pairing.round;
    }
    if has_moved {
        let note = "Games were moved to their rounds in the Berger tables, to fit in the rest.";
        return played.byes.is_empty().then_some((drawn, Some(note)));
    }
    // A game was called off if the file's own rounds lack it, or a player has a bye instead.
    let last = played.rounds.len();
    drawn.pairings.retain(|id, &mut Pairing { round, white, black, .. }| {
        let is_free = |player| !played.byes.contains_key(&(round, player));
        played.pairings.contains_key(id) || round > last && is_free(white) && is_free(black)
    });
    drawn.byes = played.byes;
    Some((drawn, Some("The rounds still to come were drawn for everyone, from the Berger tables.")))
}

/// If the number of rounds is that of a smaller field, those at the foot of the ranking who have no
/// game had left before the draw. Returns how many players the draw has.
fn leave_out_the_undrawn(played: &mut Facts, total_rounds: usize) -> usize {
    let has_a_game = |id: &_| played.pairings.values().any(|pairing| pairing.includes(*id));
    let seated = played.ranking.iter().rposition(has_a_game).map_or(0, |last| last + 1);
    let (players, rounds) = (played.ranking.len(), played.rounds.len());
    // One more may be in the draw, with only a free round so far.
    let most = if rounds == total_rounds { seated } else { players.min(seated + 1) };
    let fits =
        |&field: &usize| [1, 2].map(|it| it * round_robin::rounds(field)).contains(&total_rounds);
    let is_telling = seated >= 2 && total_rounds >= 2;
    let Some(field) = (seated..=most).filter(|_| is_telling).rfind(fits) else { return players };
    for id in &played.ranking[field..] {
        played.entries.entry(*id).and_modify(|entry| {
            (entry.withdrawn, entry.exclusion) = (true, Some(Exclusion::FromDraw));
        });
    }
    field
}
