//! What the sections have one of: a link, a big screen, a print run, files and a prize list.

use std::io::Cursor;

use calamine::{Reader, Xlsx};

use super::Day;
use crate::{
    files::transfers::Browser,
    support::{Page, Sitemap},
};

#[test]
fn the_public_link_finds_any_child_and_tells_no_school_until_asked() {
    let day = Day::start();
    day.pair();
    let (link, parent, mut site) = (day.share(), day.0.server.visitor(), Sitemap::default());
    site.walk(&parent, &link);
    site.walk(&parent, &format!("{link}/projector"));
    assert!(site.pages.len() > 12);
    for (path, page) in &site.pages {
        assert!(!page.html.contains("Oakley") && !page.html.contains("Adams"), "{path}");
    }
    assert_eq!(parent.open(&link).click("Players").texts(".name-grid li").len(), 12);
    parent.open(&format!("{link}/school?name=Oakley")).expect(404);

    day.open("share").press("With their school").expect(200);

    let school = parent.open(&link).click("Follow a school").click("Fernside");
    assert_eq!(school.texts("#school bdi"), ["Gorse G.", "Pine P.", "Rowan R."]);
    assert!(school.texts("#school b").iter().all(|seat| seat.starts_with("Board ")));
    day.open("share").press("Revoke the link").expect(200);
    for path in site.pages.keys() {
        parent.open(path).expect(404);
    }
}

#[test]
fn the_big_screen_and_the_print_run_cover_every_section_with_the_halls_boards() {
    let day = Day::start();
    day.pair();
    for page in ["projector", "print/pairings", "print/names", "print/slips"] {
        let text = day.open(page).text("main");
        assert!(
            ["U9", "U11", "Ash", "Yew"].iter().all(|word| text.contains(word)),
            "{page}: {text}"
        );
    }
    assert!(day.open("print/slips").text("main").contains("Board 8"));
}

#[test]
fn one_workbook_and_one_prize_list_cover_the_event() {
    let day = Day::start();
    day.play_rounds(3);
    let winners = ["U9", "U11"]
        .map(|section| day.standings(section)[0][1].split(' ').next().unwrap().to_owned());

    let sheet = day.desk().click("Print the prize list").text("main");

    assert!(
        winners.iter().all(|name| sheet.contains(name)) && sheet.contains("School trophy"),
        "{sheet}"
    );
    let file =
        Browser::of(&day.0.server, "maria").download(&format!("{}/export/workbook", day.0.path));
    let names = Xlsx::new(Cursor::new(file)).unwrap().sheet_names();
    assert!(
        ["U9", "U11", "Prizes"].iter().all(|name| names.iter().any(|it| it.contains(name))),
        "{names:?}"
    );
    assert_eq!(
        day.desk().press("Finish the event").text(".title .status"),
        "2 sections · finished"
    );
}

#[test]
fn a_shared_setting_changed_in_one_section_holds_in_all() {
    let day = Day::start();
    day.section("U9").click("Share").press("Full: ").expect(200);
    assert_eq!(
        day.section("U11").click("Share").text("#public-names [aria-pressed=true]"),
        "Full: Amara Okafor"
    );

    day.section("U9").press("Undo").expect(200);

    assert!(day.open("share").text("#public-names [aria-pressed=true]").starts_with("Short"));
}

#[test]
fn a_prize_from_the_event_is_on_the_winners_own_page() {
    let day = Day::start();
    day.play_rounds(3);
    let prizes = day
        .open("prizes")
        .form("Add the prize")
        .set("name", "Best sport")
        .tick("Someone you choose")
        .send();
    prizes.form("Award").choose("player", "Yew Young").send().expect(200);

    let roster = day.desk().press("Finish the event").click("Roster");

    assert_eq!(roster.click("Yew Young").texts("#places .prize"), ["Best sport"]);
    assert!(roster.click("Ash Adams").texts("#places .prize").is_empty());
}

#[test]
fn a_keizer_section_is_compared_with_others_by_its_games() {
    let day = Day::set_up(|form| form.tick("Keizer"));
    day.play_rounds(1);
    let scores = day.open("tables").texts(".schools .points");
    assert_eq!(scores.iter().map(|score| score.parse::<usize>().unwrap()).sum::<usize>(), 6);
}

#[test]
fn the_groups_link_shares_the_event_and_leads_to_it_as_one() {
    let day = Day::start();
    let group = day.desk().click("Roster").path.replace("/roster", "/link");
    let link = day
        .0
        .teacher
        .open(&group)
        .press("Make the group’s link")
        .attributes("#public-link", "href")
        .remove(0);

    let page = day.0.server.visitor().open(&link[link.find("/g/").unwrap()..]);

    assert_eq!(page.texts("#playing strong"), ["Junior Day"]);
    assert_eq!(page.click("Junior Day").texts(".tile strong"), ["U9", "U11"]);
    day.open("share").assert_says("Anyone with this link");
}

#[test]
fn a_result_in_one_section_leaves_the_pages_of_another_as_they_were() {
    let day = Day::start();
    day.pair();
    let (link, parent) = (day.share(), day.0.server.visitor());
    let pages = ["Ash A.", "Yew Y."].map(|child| parent.open(&link).click("Players").click(child));

    day.slip("1").press("White won").expect(200);

    let again = |page: Page| {
        parent.request("GET", &page.path, &[("if-none-match", page.header("etag"))], "").status
    };
    assert_eq!(pages.map(again), [200, 304]);
}
