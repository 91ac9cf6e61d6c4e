use crate::support::{Club, days, trees};

#[test]
fn the_first_two_missed_rounds_are_half_point_byes_unless_the_setting_says_otherwise() {
    let mut club = Club::start(&trees(9), 5);
    for points in ["½", "1", "1"] {
        assert_eq!(club.open("register").texts("[name=here]:not([checked])").len(), 0);
        club.register().untick("Maple").send();
        club.play_out();
        assert_eq!(club.points("Maple"), points);
        club.server.advance(days(7));
    }
    club.open("settings").form("Save").set("half-point-absences", "4").send();
    club.register().untick("Maple").send();
    assert_eq!(club.points("Maple"), "1½");
}

#[test]
fn a_second_register_on_one_day_starts_as_the_first_was_left() {
    let club = Club::start(&trees(5), 3);
    club.register().untick("Fir").send();
    club.play_out();
    assert!(!club.pair().boards().concat().contains("Fir"));
    club.play_out();

    club.open("register").form("Save and pair later").tick("Fir").send();
    assert_eq!(club.open("register").texts("[name=here][checked]").len(), 5);
}

#[test]
fn an_absence_can_be_entered_ahead() {
    let club = Club::start(&trees(5), 3);
    club.player("Ash").part("#ahead li", "Round 2").press("Away").expect(200);
    club.play_rounds(1);
    assert_eq!(club.points("Ash"), "1");
    assert_eq!(club.pair().part(".byes li", "Ash").text(".badge"), "Away");
    assert_eq!(club.points("Ash"), "1½");
}

#[test]
fn a_withdrawn_player_is_not_paired_until_they_come_back() {
    let club = Club::start(&trees(6), 3);
    club.play_rounds(1);
    club.player("Ash").press("Withdraw");
    assert!(!club.pair().text("#boards, .byes").contains("Ash"));
    club.play_out();

    let register = club.open("register").form("Bring back Ash").untick("Oak").send();

    assert!(
        register.press("Pair and publish").text("#boards, .byes li:first-child").contains("Ash")
    );
    assert_eq!(club.player("Ash").texts(".turns .turn")[..2], ["Won", "Not playing"]);
    assert_eq!(club.home().part(".byes li", "Oak").text(".badge"), "Away");
}

#[test]
fn nobody_here_is_refused_with_the_ticks_kept() {
    let club = Club::start(&trees(3), 3);
    let page = club.register().untick("Ash").untick("Birch").send().expect(409);
    let register =
        page.assert_says("at least two players who are here").click("Back to the register");
    assert_eq!(register.texts("[name=here][checked]").len(), 1);
}

#[test]
fn nobody_gets_a_second_bye() {
    let club = Club::start(&trees(7), 4);
    assert_eq!(club.pair().bye(), "Hazel");
    let mut byes = vec!["Hazel".to_owned()];
    for _ in 2..=4 {
        club.play_out();
        let page = club.pair();
        assert!(!byes.contains(&page.bye()));
        byes.push(page.bye());
        let board = page.part("#boards .board", "Hazel");
        let opponent = board.texts(".name").into_iter().find(|name| name != "Hazel").unwrap();
        board.press(&opponent);
    }
    assert_eq!(club.points("Hazel"), "1");
}

#[test]
fn a_bye_worth_a_half_is_still_the_only_one() {
    let club = Club::start(&trees(7), 4);
    club.open("settings").form("Save").set("bye", "½").send().expect(200);
    assert_eq!(club.pair().bye(), "Hazel");
    assert_eq!(club.points("Hazel"), "½");
    club.play_out();
    club.play_rounds(3);
    assert_eq!(club.player("Hazel").texts(".turn.bye"), ["Bye"]);
}

#[test]
fn a_newcomer_with_half_point_byes_is_paired_on_them() {
    let club = Club::start(&trees(11), 6);
    club.play_rounds(3);

    let form = club.open("register").form("Add").set("names", "Yew").tick("A half-point bye");
    let round = form.send().expect(200).press("Pair and publish");

    assert_eq!(round.part("#boards .side", "Yew").text(".meta"), "1½");
    assert_eq!(club.player("Yew").texts(".turn.bye"), ["Half-point bye"; 3]);
    let row = club.open("crosstable").rows(".crosstable").into_iter().find(|row| row[1] == "Yew");
    assert_eq!(row.unwrap()[2..6], ["1½", "½ bye", "½ bye", "½ bye"]);
    club.group().click("Roster").assert_says("Yew");
}

#[test]
fn a_name_left_in_the_newcomer_box_is_added_before_pairing() {
    let club = Club::start(&trees(3), 3);
    assert_eq!(club.register().set("names", "Yew").send().boards(), ["Ash-Cedar", "Yew-Birch"]);
}

#[test]
fn a_name_already_there_is_pointed_out_and_cancelling_keeps_the_ticks() {
    let others: String = ('a'..='x').map(|letter| format!("Jo Sm{letter}th\n")).collect();
    let club = Club::start(&format!("{}\n{others}Robin Larchwood", trees(5)), 3);
    let form = club.open("register").form("Add").untick("Birch").set("names", "Larchwood");

    let asked = form.send().expect(422);
    let page =
        asked.assert_says("Already on the list: Robin Larchwood.").press("Cancel").expect(200);

    assert_eq!(page.texts(".register li").len(), 30);
    assert!(page.part(".register li", "Birch").texts("[checked]").is_empty());
    assert_eq!(page.form("Add").value("names"), "");
}

#[test]
fn two_players_whose_opponents_did_not_come_play_each_other() {
    let club = Club::start(&trees(12), 5);
    club.play_rounds(1);
    let before = club.pair().boards();
    let [(first, missing), (second, also_missing)] =
        [0, 1].map(|board| before[board].split_once('-').unwrap());
    club.home().press(&format!("{missing} is not here"));
    let page = club.home().press(&format!("{also_missing} is not here"));
    assert_eq!(page.texts("#without-a-game bdi").len(), 2);

    let after = page.form("Pair them").choose("first", first).choose("second", second).send();

    assert!(after.pairs(first, second));
    assert_eq!(after.boards()[1..], before[2..]);
    assert_eq!(after.texts("#boards .board-number"), [1, 3, 4, 5, 6].map(|n| format!("Board {n}")));
    assert_eq!(after.texts(".byes .badge"), ["Away"; 2]);
    let points = [first, second, missing, also_missing].map(|name| club.points(name));
    assert_eq!(points, ["1", "1", "1½", "1½"]);
}

#[test]
fn a_latecomer_plays_the_bye_holder() {
    let club = Club::start(&trees(10), 5);
    club.play_rounds(2);
    let page = club.register().untick("Fir").send();
    let holder = page.bye();
    let points = |name| club.points(name).parse::<u32>().unwrap();
    let with_the_bye = points(&holder);

    let page = page.form("Pair them").choose("first", &holder).choose("second", "Fir").send();

    assert_eq!(page.part(".board", "Fir").text(".board-number"), "Board 5");
    assert_eq!((page.texts(".byes li").len(), points(&holder)), (0, with_the_bye - 1));
    let before = points("Fir");
    club.win(&["Fir"]);
    assert_eq!([points("Fir"), points(&holder)], [before + 1, with_the_bye - 1]);
}

#[test]
fn a_rematch_after_publishing_is_warned_about_and_then_allowed() {
    let club = Club::start(&trees(5), 3);
    club.pair();
    club.win(&["Ash", "Birch"]);
    let page = club.register().untick("Ash").untick("Cedar").send();
    let form = page.form("Pair them").choose("first", "Ash").choose("second", "Cedar");

    let warning = form.send().expect(409);

    warning.assert_says("already met in round 1");
    assert!(!club.home().pairs("Ash", "Cedar"));
    assert!(warning.press("Pair them anyway").pairs("Ash", "Cedar"));
}

#[test]
fn the_register_is_alphabetical_and_the_sheet_has_results_and_no_buttons() {
    let accented = ["Jo Smàthe", "Jo Smáthi", "Jo Smâtho", "Jo Smãthu"].map(String::from);
    let plain = ('a'..='z').map(|letter| format!("Jo Sm{letter}th"));
    let names: Vec<_> = plain.chain(accented).rev().collect();
    let club = Club::start(&names.join("\n"), 5);
    let page = club.pair();
    let [white, black] = [".white .name", ".black .name"].map(|side| page.texts(side));
    club.win(&[&black[0]]);
    club.draw(&[&white[1]]);
    club.play_out();

    let register = club.open("register");
    assert_eq!(
        register.texts(".register bdi")[3..7],
        ["Jo Smâtho", "Jo Smãthu", "Jo Smbth", "Jo Smcth"]
    );
    let sheet = register.click("Print");
    let results = sheet.texts(".paper-pairings td.result");
    assert_eq!((results.len(), &results[..3]), (15, &["0–1", "½–½", "1–0"].map(String::from)[..]));
    assert_eq!((sheet.rows(".standings").len(), sheet.texts(".paper button").len()), (30, 0));
}
