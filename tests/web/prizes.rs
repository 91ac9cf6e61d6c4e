//! The prize list, and the sheet, certificates and reveal that follow it.

use crate::{
    schools::with_schools,
    support::{Club, Form, Page},
};

const ORDER: [&str; 6] = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"];

/// An all-play-all that ends in ranking order. Ash, Elm and Fir are girls, and Ash, Elm and Oak
/// are in Year 4.
fn played() -> Club {
    let club = with_schools("round_robin", &["Lea", "Dale", "Dale", "Lea", "Dale", "Lea"]);
    for (name, year, labels) in
        [("Ash", "4", "Girls"), ("Elm", "4", "Girls"), ("Fir", "5", "Girls"), ("Oak", "Y4", "")]
    {
        club.player(name).form("Save").set("year", year).set("labels", labels).send().expect(200);
    }
    club.home().press(&club.home().text("main .primary")).expect(200);
    for _ in 1..ORDER.len() {
        let boards = club.boards();
        let winner = |board: &String| *ORDER.iter().find(|name| board.contains(*name)).unwrap();
        club.win(&boards.iter().map(winner).collect::<Vec<_>>());
    }
    club
}

fn add(club: &Club, name: &str, fill: impl FnOnce(Form) -> Form) -> Page {
    fill(club.open("prizes").form("Add the prize").set("name", name)).send()
}

fn winners(page: &Page) -> Vec<String> {
    page.texts(".winner bdi")
}

#[test]
fn prizes_go_down_the_list_with_one_each_unless_the_organiser_says_otherwise() {
    let club = played();
    add(&club, "Best girl", |form| form.choose("label", "Girls"));
    let page = add(&club, "Best Year 4", |form| form.tick("Year 4"));
    assert_eq!(winners(&page), ["Ash", "Birch", "Cedar", "Elm", "Oak"]);

    let page = page.part(".prize-card", "Best girl").press("Pass over Elm");
    assert_eq!(winners(&page), ["Ash", "Birch", "Cedar", "Fir", "Elm"]);
    let page = page.press("Put back Elm").part(".prize-card", "Best Year 4").press("Move up");
    assert_eq!(winners(&page), ["Ash", "Birch", "Cedar", "Elm", "Fir"]);
    let page = page.press("Any number");
    assert_eq!(winners(&page), ["Ash", "Birch", "Cedar", "Ash", "Ash"]);
    page.press("Undo").expect(200);
    let page = club.open("prizes").click("Change").form("Save the prize").set("places", "1").send();
    assert_eq!(winners(&page), ["Ash", "Elm", "Fir"]);
}

#[test]
fn the_list_drives_the_presenters_sheet_the_certificates_and_the_reveal() {
    let club = played();
    add(&club, "The shield", |form| form.tick("The best schools"));
    let page = add(&club, "Best sport", |form| form.tick("Someone you choose"));
    page.form("Award").choose("player", "Ash").send().expect(200);
    club.home().press("Finish").expect(200);
    let page = club.open("prizes");

    let sheet = page.click("Print the prize list");
    assert_eq!(sheet.texts(".prize-sheet bdi"), ["Ash", "Dale", "Cedar", "Birch", "Ash"]);
    assert!(!sheet.assert_says("Birch, Cedar and Fir").html.contains("Provisional"));
    assert_eq!(
        page.click("Certificates").texts(".certificate h2"),
        ["1st place", "2nd place", "3rd place", "The shield", "Best sport"]
    );
    let (mut screen, mut shown) = (page.click("Reveal on the big screen"), Vec::new());
    while let Some(next) = screen.attributes("#reveal-next", "href").pop() {
        screen = club.teacher.open(&next);
        shown.push(screen.texts(".winners bdi").join(" "));
    }
    assert_eq!(shown, ["Ash", "", "Dale", "", "Cedar", "Birch Cedar", "Ash Birch Cedar"]);

    let public = club.server.visitor().open(&format!("{}/projector?reveal=3", club.share()));
    assert!(!public.assert_says("The podium").html.contains("Best sport"));
}

#[test]
fn bad_terms_are_shown_again_and_a_stale_or_doubled_press_does_no_harm() {
    let club = with_schools("swiss", &["Lea", "Dale", "Lea"]);
    add(&club, "", |form| form.tick("Someone you choose")).expect(422).assert_says("Type a name");
    add(&club, "Minor", |form| form.set("places", "99")).expect(422).assert_says("from 1 to 12");
    add(&club, "Minor", |form| form.set("rated-under", "low")).expect(422);
    let form = club.open("prizes").form("Add the prize").set("name", "<Sport>").tick("Someone you");
    form.send();
    let page = form.send();
    page.assert_says("Provisional");
    assert_eq!(page.texts(".prize-card h3"), ["Top 3", "<Sport>"]);

    let award = page.form("Award").choose("player", "Cedar");
    award.send();
    assert_eq!(winners(&award.send()), ["Cedar"]);
    club.player("Ash").form("Merge the two").choose("duplicate", "Cedar").send().expect(200);
    let page = club.open("prizes");
    assert_eq!(winners(&page), ["Ash"]);
    let card = page.part(".prize-card", "Sport");
    card.press("Remove").expect(200);
    card.press("Take back Ash").expect(409).assert_says("no longer on the list");
}

#[test]
fn a_members_page_has_their_prizes_once_the_tournament_has_finished() {
    let club = played();
    add(&club, "Best girl", |form| form.choose("label", "Girls").set("places", "2"));
    let won = |name| club.group().click("Roster").click(name).texts("#places .prize");
    assert!(won("Elm").is_empty());

    club.home().press("Finish").expect(200);

    assert_eq!(
        [won("Elm"), won("Fir"), won("Ash")],
        [&["1st, Best girl"][..], &["2nd, Best girl"], &[]]
    );
}

#[test]
fn a_place_that_was_passed_down_is_on_the_members_page_as_on_the_certificate() {
    let club = played();
    club.open("prizes").press("Pass over Ash").expect(200);

    club.home().press("Finish").expect(200);

    let won = |name| club.group().click("Roster").click(name).texts("#places .prize");
    assert_eq!([won("Ash"), won("Birch"), won("Elm")], [&[][..], &["1st prize"], &["3rd prize"]]);
}
