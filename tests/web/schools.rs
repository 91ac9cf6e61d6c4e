//! Keeping schoolmates apart, and the school table.

use crate::support::{Club, trees};

/// Gives the players these schools, in ranking order.
pub fn with_schools(format: &str, schools: &[&str]) -> Club {
    let names = trees(schools.len());
    let club =
        Club::set_up(|form| form.set("names", &names).set("format", format).set("rounds", "3"));
    for (name, school) in names.lines().zip(schools) {
        club.player(name).form("Save").set("school", school).send().expect(200);
    }
    club
}

fn why(club: &Club, player: &str) -> String {
    let board = club.home().part(".board", player);
    club.teacher.open(&board.attributes("a[href*=why]", "href")[0]).text("#why")
}

#[test]
fn one_setting_keeps_schoolmates_apart_in_each_format_that_chooses_its_games() {
    for (format, schools, plain) in [
        ("swiss", ["St Mary's", "Lea", "ST MARY’S", "Lea"], "Cedar"),
        ("drop_in", ["St Mary's", "Lea", "St Mary's", "Lea"], "Cedar"),
        ("keizer", ["St Mary's", "St Mary's", "Lea", "Lea"], "Birch"),
    ] {
        let club = with_schools(format, &schools);
        let start = || club.home().press(&club.home().text("main .primary")).expect(200);
        let page = start();
        assert!(page.part(".board", "Ash").text(".board").contains(plain), "{format}");
        page.press("Undo").expect(200);

        club.open("avoid").press("Apart if possible").expect(200);

        assert!(!start().part(".board", "Ash").text(".board").contains(plain), "{format}");
        let reasons = why(&club, "Ash");
        assert!(reasons.contains("schoolmate"), "{format}: {reasons}");
        club.open("schools").form("Save").set("word", "house").send().expect(200);
        let reasons = why(&club, "Ash");
        assert!(
            reasons.contains("housemate") && !reasons.contains("school"),
            "{format}: {reasons}"
        );
        club.open("log").assert_says("Kept housemates apart");
    }
}

#[test]
fn schoolmates_who_must_meet_are_published_unless_they_are_never_to() {
    let club = with_schools("swiss", &["Lea", "Lea", "Lea", "Dale"]);
    club.open("schools").press("Apart if possible");
    let round = club.pair();
    assert_eq!(round.texts("#boards .playing").len(), 2);
    assert!(["Ash", "Birch"].iter().any(|name| why(&club, name).contains("schoolmates")));
    round.press("Undo");

    club.open("schools").press("Never meet");

    club.pair()
        .assert_says("cannot be paired by the rules")
        .assert_says("Schoolmates are set never");
}

#[test]
fn a_queue_waits_rather_than_call_schoolmates_who_are_never_to_meet() {
    let club = with_schools("drop_in", &["Lea", "Lea"]);
    club.open("avoid").press("Never meet");
    assert!(club.home().press("Start play").texts(".playing").is_empty());
    assert_eq!(club.open("avoid").press("Can meet").status, 200);
    assert_eq!(club.home().texts(".board.playing").len(), 1);
}

#[test]
fn the_table_shows_whose_scores_count_and_the_public_only_what_is_chosen() {
    let club = with_schools("swiss", &["Lea", "Lea", "Lea", "Dale", "Dale", "=Eden"]);
    club.arrange(&[["Ash", "Elm"], ["Birch", "Fir"], ["Cedar", "Oak"]]);
    club.win(&["Ash", "Birch"]);
    club.draw(&["Cedar"]);
    let save = |field, value| club.open("schools").form("Save").set(field, value).send();
    assert_eq!(club.open("standings").click("Schools").texts(".schools .points"), ["2½", "½", "0"]);
    save("best", "0").expect(422);
    let page = save("best", "2").expect(200);
    assert_eq!(
        page.texts(".schools tbody tr:first-child :is(li, td)"),
        ["1", "Ash 1", "Birch 1", "3", "2"]
    );
    assert_eq!(club.open("print/schools").rows(".schools"), page.rows(".schools"));
    let sheet = club.open("export/sheets/schools.csv").html;
    assert!(sheet.contains("1,Lea,3,2,\"Ash 1, Birch 1\"") && !sheet.contains(",=Eden"), "{sheet}");
    assert_eq!(save("min-players", "2").texts(".schools .points"), ["2", "0"]);

    let link = club.share();
    let public = |page: &str| club.server.visitor().open(&format!("{link}/{page}"));
    assert!(["standings", "projector"].iter().all(|page| !public(page).html.contains("Dale")));
    save("publicity", "totals");
    assert_eq!(public("standings").rows(".schools")[0][1], "Lea");
    assert_eq!(public("projector").texts("#schools-1 bdi"), ["Lea", "Dale"]);
    save("publicity", "players");
    save("word", "house");
    assert_eq!(public("standings").assert_says("House table").texts(".counted bdi").len(), 4);
}

#[test]
fn a_class_with_no_schools_is_offered_none_of_it() {
    let club = Club::start(&trees(4), 1);
    for page in ["standings", "avoid", "register", "print"] {
        assert!(!club.open(page).text("body").to_lowercase().contains("school"), "{page}");
    }
}
