use std::fs;

use super::CLASS;
use crate::support::{Club, Sitemap, nextboard, trees};

#[test]
fn the_pages_agree_with_the_command_on_the_same_games() {
    let mut club = Club::start("Ash 100\nBirch 75\nCedar\nElm\nFir", 3);
    let mut list = String::from("date,white,black,result,white_rating,black_rating\n");
    let mut note = |day: u32, white: &str, black: &str, result: &str| {
        let official = |name| match name {
            "Ash" => "1450",
            "Birch" => "1263",
            _ => "",
        };
        let [first, second] = [white, black].map(official);
        list += &format!("2026-09-{day},{white},{black},{result},{first},{second}\n");
    };
    for day in [21, 22, 23] {
        club.friendly(["Fir", "Ash", "Fir"]);
        for (board, players) in club.pair().boards().iter().enumerate() {
            let (white, black) = players.split_once('-').unwrap();
            let (button, result) =
                [(white, "1-0"), (black, "0-1"), ("Draw", "1/2")][(board + day) % 3];
            club.home().part("#boards .board", white).press(button).expect(200);
            note(day as u32, white, black, result);
        }
        note(day as u32, "Fir", "Ash", "1-0");
        club.wait(1);
    }
    let file = club.server.folder().join("games.csv");
    fs::write(&file, list).unwrap();

    let printed = nextboard().arg("ratings").arg(file).output().unwrap().stdout;

    let printed = String::from_utf8(printed).unwrap();
    let rows = printed.lines().skip(1).map(|row| row.split(',').take(2).collect::<Vec<_>>());
    assert_eq!(club.ratings(), rows.map(|row| row.join(" ")).collect::<Vec<_>>());
    assert_eq!(club.ratings().len(), 5);
}

#[test]
fn each_game_shows_its_change_and_why() {
    let club = Club::start("Ada\nBen\nCy 1300", 1);
    for game in [["Ada", "Ben", "Ada"], ["Cy", "Ada", "Draw"], ["Ben", "Cy", "Ben"]] {
        club.friendly(game);
    }
    assert_eq!(club.ratings(), ["Cy 1206", "Ada 1185", "Ben 1130"]);
    let ada = club.page_of("Ada");
    assert_eq!(ada.texts(".own-game summary > b"), ["+50", "+135"]);
    assert_eq!(ada.text("#club-rating"), "1185 club rating provisional");
    assert_eq!(ada.text("#best-win"), "Best win: against Ben (rated 1000 then) on 21 Sep 2026");
    ada.assert_says("Ada was on 1135 and Cy was on 1300").assert_says("from 1000 to 1185");
    assert_eq!(ada.attributes("polyline", "points")[0].split(' ').count(), 3);
    let mut records = ada.rows("#opponents table");
    records.sort();
    assert_eq!(records, [["Ben", "1", "0", "0"], ["Cy", "0", "1", "0"]]);
    let file = club.of_group("ratings").click("CSV").html;
    assert!(
        file.contains("Rank,Name,Club rating,Last game,Games,Notes\n1,Cy,1206,-78,2,\n"),
        "{file}"
    );
    let roster = club.of_group("export/sheets/roster.csv").html;
    assert!(roster.contains("1300") && !roster.contains("1206") && !roster.contains("1185"));
}

#[test]
fn a_correction_to_a_finished_tournament_flows_through_even_after_a_restart() {
    let mut club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    club.home().press("Finish").expect(200);
    club.wait(1);
    club.friendly(["Ash", "Birch", "Draw"]);
    let before = club.ratings();
    assert_eq!(club.page_of("Ash").text("#places .badge"), "1st of 2 · 1 point");

    club.open("rounds/1").part("#boards .board", "Birch").press("Birch").expect(200);

    let swapped = [before[0].replace("Ash", "Birch"), before[1].replace("Birch", "Ash")];
    assert_eq!(club.ratings(), swapped);
    let stored = || club.server.sql("SELECT body FROM digests".into());
    let digests = stored();
    club.server.sql("UPDATE digests SET written_by = '0.0.0', body = '{}'".into());
    club.server.restart();
    assert_eq!(club.server.sql("SELECT body FROM digests".into()), digests);
    assert_eq!(club.ratings(), swapped);
}

#[test]
fn byes_forfeits_visitors_and_binned_or_unrated_tournaments_move_no_rating() {
    let mut club = Club::start(&trees(5), 1);
    club.open("players").form("Add").set("names", "Visitor").untick("group").send().expect(200);
    club.arrange(&[["Ash", "Birch"], ["Cedar", "Visitor"], ["Elm", "Fir"]]);
    club.win(&["Ash", "Cedar"]);
    let forfeit = club.home().part("#boards .board", "Elm").forms("form").into_iter();
    let mut forfeit = forfeit.filter(|(_, form)| form.value("result").starts_with("forfeit"));
    forfeit.next().unwrap().1.send().expect(200);
    assert_eq!(club.ratings(), ["Ash 1135", "Birch 865"]);
    club.page_of("Cedar").assert_says("Only games between members are rated");

    let settings = club.of_group("ratings").form("Save the rating settings");
    let page = settings.clone().untick("Autumn Swiss").send();
    settings.send().expect(200);
    assert!(club.ratings().is_empty(), "a stale page does not rate it again");
    page.press("Undo").expect(200);
    assert_eq!(club.ratings().len(), 2);

    let first = club.path.clone();
    club.go_on_to("Spring Swiss", 1);
    club.teacher.open(&format!("{first}/settings")).press("Delete").expect(200);
    assert!(club.ratings().is_empty());
}

#[test]
fn ratings_that_are_switched_off_are_on_no_page() {
    let club = Club::start(CLASS, 1);
    club.play_rounds(1);
    club.of_group("ratings").form("Save the rating settings").tick("Off").send().expect(200);

    let mut map = Sitemap::default();
    map.walk_one_of_each_kind(&club.teacher, &club.group().path);

    assert!(map.pages.keys().any(|path| path.contains("/reports/print")));
    for (path, page) in map.pages.iter().filter(|(_, page)| page.html.contains("<main")) {
        let text = page.text("main");
        assert!(!text.contains("1135") && !text.contains("+135"), "{path}");
    }
}

#[test]
fn the_most_improved_is_whoever_gained_after_settling() {
    let mut club = Club::start(&trees(2), 1);
    (0..10).for_each(|_| drop(club.friendly(["Ash", "Birch", "Ash"])));
    club.wait(30);
    (0..8).for_each(|_| drop(club.friendly(["Ash", "Birch", "Birch"])));
    assert_eq!(club.of_group("ratings").texts("#improved tbody bdi"), ["Birch"]);
    club.add_season("September", ["2026-09-01", "2026-09-30"]);
    club.of_group("ratings").assert_says("Nobody yet");
    let ash = club.page_of("Ash");
    let listed = [&ash, &ash.click("Show all 18")].map(|page| page.texts(".own-game").len());
    assert_eq!(listed, [15, 18]);
}

#[test]
fn set_up_ranks_by_club_rating_when_asked_and_the_group_remembers() {
    let mut club = Club::start("Ash 10\nBirch\nCedar\nElm", 1);
    let set_up = |club: &Club| club.group().click("New tournament");
    assert!(set_up(&club).texts("[name=seeding]").is_empty());
    club.friendly(["Elm", "Cedar", "Elm"]);
    club.friendly(["Cedar", "Ash", "Cedar"]);
    let mut order = |choice: Option<&str>| {
        let form = set_up(&club).form("Create tournament");
        club.path = choice.into_iter().fold(form, |form, it| form.tick(it)).send().expect(200).path;
        club.open("players").texts("#ranking bdi")
    };

    assert_eq!(order(None), ["Ash", "Birch", "Cedar", "Elm"]);
    assert_eq!(order(Some("for the ungraded")), ["Ash", "Elm", "Cedar", "Birch"]);
    assert_eq!(order(Some("for everyone")), ["Elm", "Cedar", "Ash", "Birch"]);
    assert_eq!(order(None), ["Elm", "Cedar", "Ash", "Birch"]);
    assert_eq!(club.standing("Elm")[2], "", "it is not taken for a grade");
}

#[test]
fn a_game_in_any_format_is_rated_and_counts_as_attendance() {
    for format in ["swiss", "round_robin", "knockout", "drop_in", "keizer"] {
        let club = Club::set_up(|form| form.set("names", &trees(2)).set("format", format));
        match format {
            "swiss" | "keizer" => club.pair(),
            "drop_in" => club.home().press("Start play"),
            _ => club.home().press("Draw the"),
        };
        club.home().part(".board", "Birch").press("Birch").expect(200);

        assert_eq!(club.ratings(), ["Birch 1135", "Ash 865"], "{format}");
        let sheet = club.of_group("attendance").rows("#attendance table");
        assert_eq!(sheet[0], ["Ash", "1", "0", "Here"], "{format}");
    }
}
