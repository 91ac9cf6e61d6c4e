//! A club season under the Keizer system.

use std::collections::HashMap;

use fastrand::Rng;

use crate::support::{Club, days, trees};

pub fn season(names: &str) -> Club {
    Club::set_up(|form| form.set("names", names).set("format", "keizer"))
}

/// Each name with its Keizer score, best first.
pub fn scores(club: &Club) -> Vec<String> {
    let page = club.open("standings");
    let rows = page.texts(".standings bdi").into_iter().zip(page.texts(".standings .points"));
    rows.map(|(name, score)| format!("{name} {score}")).collect()
}

/// The three rounds that the manual works through.
pub fn worked_example() -> Club {
    let mut club = season(&trees(5));
    assert_eq!(club.pair().boards(), ["Birch-Ash", "Elm-Cedar"]);
    club.win(&["Ash"]);
    club.draw(&["Elm"]);
    assert_eq!(scores(&club), ["Ash 11.0", "Cedar 5.5", "Birch 5.0", "Elm 5.0", "Fir 3.3"]);
    club.server.advance(days(7));
    assert_eq!(club.register().untick("Ash").send().boards(), ["Cedar-Birch", "Fir-Elm"]);
    club.play_out();
    club.server.advance(days(7));
    let round = club.register().away("Cedar", "Away: unexcused").send();
    assert_eq!(round.boards(), ["Ash-Fir", "Birch-Elm"]);
    club.win(&["Fir", "Birch"]);
    club.server.advance(days(7));
    club
}

#[test]
fn each_score_opens_to_its_sum_and_each_board_to_its_reasons() {
    let club = worked_example();
    assert_eq!(scores(&club), ["Fir 15.7", "Ash 10.0", "Cedar 8.5", "Elm 5.5", "Birch 5.0"]);
    assert_eq!(club.standing("Ash")[4..7], ["2", "1", "50"]);
    let card = club.open("standings").click("10.0");
    assert_eq!(card.texts("#keizer-score .terms b"), ["6.0", "2.0", "2.0", "0.0"]);
    card.assert_says("Round 2: Excused").assert_says("10.0 Keizer points · 2nd of 5");

    let round = club.register().untick("Elm").send();
    assert_eq!(round.boards(), ["Fir-Birch", "Cedar-Ash"]);
    round.assert_says("Round 4 · 2 of 2").assert_says("15.7");
    let link = round.part("#boards .board", "Fir").attributes("a[href*=why]", "href").remove(0);
    let why = club.teacher.open(&link);
    why.assert_says("Ash is nearer in the ranking, but played Fir in round 3.");
    let ask = |other| why.form("Ask").choose("against", other).send();
    ask("Ash").assert_says("Fir and Ash met as recently as round 3.");
    ask("Cedar").assert_says("the others could not all be paired");
    ask("Elm").assert_says("Elm was not here");
    ask("Birch").assert_says("do play each other");
}

#[test]
fn thirty_weeks_with_about_ten_of_eighteen_are_never_held_up() {
    let names: Vec<_> = ('A'..='R').map(|letter| format!("{letter}{letter}son")).collect();
    let (mut club, mut luck) = (season(&names.join("\n")), Rng::with_seed(20));
    let mut games = HashMap::<&str, usize>::new();
    for week in 1..=30 {
        if week % 3 == 0 {
            club.teacher.sign_in("maria", crate::support::PASSWORD);
        }
        let mut order: Vec<_> = names.iter().map(String::as_str).collect();
        luck.shuffle(&mut order);
        let (here, away) = order.split_at(luck.usize(8..=12));
        let marks = ["Away: excused", "Away: unexcused", "Away: club duty"];
        let register = away
            .iter()
            .fold(club.register(), |form, name| form.away(name, luck.choice(marks).unwrap()));

        let round = register.send().expect(200);

        let playing = round.texts("#boards .playing .side .name");
        assert_eq!(playing.len(), here.len() / 2 * 2, "week {week}");
        for name in &playing {
            *games.entry(here.iter().find(|it| *it == name).unwrap()).or_default() += 1;
        }
        for pair in playing.chunks(2) {
            let button = luck.choice([&*pair[0], &pair[1], "Draw"]).unwrap();
            round.part("#boards .board", &pair[0]).press(button).expect(200);
        }
        club.server.advance(days(7));
    }
    let table = club.standings();
    assert_eq!(table.len(), names.len());
    table.iter().for_each(|row| assert_eq!(row[4], games[&*row[1]].to_string()));
    club.open("settings").press("Finish the tournament").assert_says("Finished after 30 rounds");
    club.open("print/certificates").assert_says(&format!("with {} Keizer points", table[0][3]));
}

#[test]
fn a_rematch_that_cannot_be_avoided_is_published_at_once() {
    let club = season(&trees(2));
    club.play_rounds(1);
    let round = club.pair();
    assert_eq!(round.texts("#boards .playing .white .name"), ["Ash"]);
    round.assert_says("play again although they met in round 1");
}

#[test]
fn a_latecomer_is_excused_and_an_absence_can_be_corrected_and_undone() {
    let club = season(&trees(4));
    club.register().away("Elm", "Away: club duty").send();
    club.play_out();
    assert_eq!(club.home().part(".byes li", "Elm").text(".badge"), "Club duty");
    assert_eq!(club.points("Elm"), "1.7");
    let round = club.home().part(".byes li", "Elm").press("Count it as an unexcused absence");
    assert_eq!(club.points("Elm"), "1.0");
    round.assert_says("recorded an unexcused absence for Elm").press("Undo").expect(200);
    assert_eq!(club.points("Elm"), "1.7");

    let register = club.open("register");
    assert!(register.texts("[name=missed]").is_empty());
    register.form("Add").set("names", "Oak").send().expect(200);
    assert_eq!(club.points("Oak"), "2.7");
    club.open("settings").form("Save").set("excused-limit", "0").send().expect(200);
    assert_eq!(club.points("Oak"), "2.0");
    club.open("settings").form("Save").set("rematch-gap", "61").send().expect(422);
}

#[test]
fn a_draft_keeps_the_avoid_list_and_warns_of_a_rematch_made_by_hand() {
    let club = season(&trees(4));
    club.avoid(&["Ash", "Birch"], "Never");
    assert!(club.pair().pairs("Ash", "Cedar"));
    club.play_out();

    let draft = club.open("register").press("Make a draft").press("Pair by hand");
    let draft = draft.form("Pair them").choose("first", "Ash").choose("second", "Cedar").send();

    draft.assert_says("met as recently as round 1");
    assert!(draft.press("Pair the rest").press("Publish anyway").pairs("Birch", "Elm"));
}

#[test]
fn nobody_is_paired_in_their_absence() {
    let club = season(&trees(4));
    let register = club.register().untick("Ash");
    let field = register.fields.iter().find(|(name, _)| name.starts_with("away-")).unwrap();
    register.clone().set(&field.0, "owes").send().expect(409);
}

#[test]
fn the_public_sees_each_sum_unless_it_would_give_a_hidden_place_away() {
    let club = worked_example();
    let (public, link) = (club.server.visitor(), format!("{}/standings", club.share()));
    public.open(&link).click("15.7").assert_says("Round 3: Beat Ash");
    club.open("standings").press("Top 3").expect(200);
    let card = public.open(&link).click("Fir");
    assert!(card.assert_says("15.7 Keizer points").texts("#keizer-score").is_empty());
}

#[test]
fn a_long_swiss_with_many_absences_can_carry_on_as_keizer() {
    let club = Club::start(&trees(12), 10);
    for _ in 0..3 {
        assert!(club.open("register").texts("#try-keizer").is_empty());
        club.register().untick("Ash").untick("Oak").untick("Yew").untick("Fir").send();
        club.play_out();
    }
    let (before, offer) = (club.standings(), club.open("register").form("Carry on as a Keizer"));

    offer.send().expect(200).assert_says("Away: club duty");
    offer.send().expect(200);

    club.open("standings").assert_says("Keizer score");
    assert_eq!(club.standing("Elm")[4], "3");
    club.home().press("Undo").expect(200);
    assert_eq!(club.standings(), before);
}

#[test]
fn adding_a_newcomer_after_the_games_keeps_nobody_away_next_week() {
    let mut club = season(&trees(5));
    club.register().untick("Ash").send().expect(200);
    club.play_out();
    let same_day = club.open("register").form("Add").set("names", "Yew").send().expect(200);
    assert_eq!(same_day.texts("[name=here]:not([checked])").len(), 1);

    club.server.advance(days(7));

    assert!(club.open("register").texts("[name=here]:not([checked])").is_empty());
}

#[test]
fn merging_or_erasing_someone_who_never_came_changes_no_score() {
    let club = season(&trees(5));
    for _ in 0..2 {
        club.register().away("Fir", "Away: unexcused").send().expect(200);
        club.play_out();
    }
    let before = scores(&club);
    club.open("players").form("Add").set("names", "Yew").send().expect(200);

    club.player("Fir").form("Merge").choose("duplicate", "Yew").send().expect(200);
    assert_eq!(scores(&club), before);

    let found = club.teacher.open("/privacy").form("Find").set("name", "Fir").send();
    found.press("Erase").press("Erase for good").expect(200);
    assert_eq!(scores(&club)[..4], before[..4]);
}

#[test]
fn a_player_who_has_only_been_away_cannot_be_removed_as_values_depend_on_them() {
    let club = season(&trees(5));
    let stale = club.player("Fir").form("Remove altogether");
    club.register().untick("Fir").send().expect(200);
    club.play_out();
    let before = scores(&club);

    stale.send().expect(409);

    assert_eq!(scores(&club), before);
    assert_eq!(club.open("print/wall-chart").texts(".wall-chart").len(), 1);
}
