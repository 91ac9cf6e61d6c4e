//! Baku and Burstein, where the field or the number of rounds changes on the way.

use super::{NOW, to_trf};
use crate::{
    chess::{Codes, Color, Name, Rating, Scale},
    files::{
        trf,
        trf::{Version, export, import},
    },
    pairing::swiss::System,
    tournament::{
        Facts, Format, MissedRounds, Newcomer, PairingOrder, PlaySetup, Report, Settings,
        SwissSettings, Tournament,
    },
};

fn enter(event: &mut Tournament, ratings: impl IntoIterator<Item = u16>) {
    let newcomer = |rating| Newcomer {
        name: Name::guess("Player").unwrap(),
        rating: Some(Rating(rating)),
        codes: Codes::default(),
        details: Default::default(),
        member: None,
    };
    let newcomers = ratings.into_iter().map(newcomer).collect();
    event.add_players(newcomers, MissedRounds::NoPoints).unwrap();
}

/// Ten players, rated 1100 to 2000, part of the way through five rounds.
fn played(system: System, is_accelerated: bool, rounds: usize) -> Tournament {
    let swiss = SwissSettings { rounds: 5, system, is_accelerated, ..Default::default() };
    let usual = Settings::new(
        "Open".into(),
        PlaySetup::from(Format::Swiss).with_options(|all| all.swiss = swiss),
        Color::White,
    );
    let mut event = Tournament::new(Settings { scale: Some(Scale::Rating), ..usual });
    enter(&mut event, (1100..=2000).step_by(100));
    for round in 1..=rounds {
        let register = event.proposed_register(round, NOW.date());
        let order = PairingOrder::Round { register, publish: true };
        event.pair_now(&order, NOW.date()).unwrap();
        for game in event.boards(round) {
            event.enter_result(game.id, Report::Win(game.white), Report::Playing, true).unwrap();
        }
    }
    event
}

fn through_a_file(event: &Tournament) -> Tournament {
    let document = trf::read(to_trf(event, Version::Trf2026).as_bytes()).unwrap();
    import::import(&document, NOW.date()).unwrap().tournament
}

#[test]
fn an_imported_baku_event_accelerates_late_entries_as_the_original_does() {
    for system in [System::Dutch, System::DoubleSwiss] {
        let mut original = played(system, true, 1);
        let mut imported = through_a_file(&original);
        // Group A ends with 1500.
        for rating in [1450, 1550, 2100, 1000] {
            enter(&mut original, [rating]);
            enter(&mut imported, [rating]);
            assert_eq!(
                imported.swiss().unwrap().virtual_points(),
                original.swiss().unwrap().virtual_points(),
                "{system:?} {rating}"
            );
        }
    }
}

#[test]
fn a_list_of_virtual_points_with_several_groups_gives_a_late_entry_none() {
    let mut facts = Facts::from(through_a_file(&played(System::Dutch, true, 1)));
    facts.entries.get_mut(&facts.ranking[0]).unwrap().virtual_points.pop();
    let mut event = facts.try_into().unwrap();
    enter(&mut event, [1550]);
    assert_eq!(event.entries().values().last().unwrap().virtual_points, []);
}

#[test]
fn the_export_names_the_played_rounds_that_a_new_length_shifts() {
    let warning = |event: &Tournament| {
        let (version, open_games_as_draws, with_avoid_list) = (Version::Trf2026, false, false);
        let options = export::Options { version, open_games_as_draws, with_avoid_list };
        export::export(event, options).notes.into_iter().find(|note| note.contains("checker"))
    };
    for (system, is_accelerated) in
        [(System::Dutch, true), (System::DoubleSwiss, true), (System::Burstein, false)]
    {
        let mut event = played(system, is_accelerated, 4);
        assert_eq!(warning(&event), None, "{system:?}");
        event.set_rounds(9).unwrap();
        let note = warning(&event).unwrap_or_default();
        assert!(note.contains("rounds 3 and 4 otherwise"), "{system:?}: {note}");
    }
}
