//! The one way in for a list, at set-up, on a roster and in Players, and its editable preview.

use crate::{
    files::transfers::Browser,
    support::{Club, Page, Server, trees},
};

const ENTRIES: &str = "First name,Surname,School,Year,Section,Gender,ECF rating\n\
    Kofi,Okafor,St Mary's,Year 5,U11,Boy,1113\nZoë,Lefèvre,ST MARY’S ,Y4,U9,Girl,\n\
    Finn,Doyle,Fernside,4,U9,Boy,988\nMei,Costa,St Mary's,5,U11,Girl,\n";

/// Each player's name, school, year and labels.
fn stored(server: &Server, table: &str) -> Vec<String> {
    let columns = "concat_ws('|', given_name, school, year, labels)";
    server.sql(format!("SELECT {columns} FROM {table} ORDER BY given_name"))
}

fn paste(club: &Club, names: &str) -> Page {
    club.open("players").form("Add").set("names", names).send().expect(422)
}

fn players(club: &Club) -> Vec<String> {
    club.open("players").texts("#ranking bdi")
}

#[test]
fn a_sheet_at_set_up_keeps_its_details_and_adds_nobody_the_second_time() {
    let server = Server::start();
    let teacher = server.administrator();
    let browser = Browser::of(&server, "maria");
    let form = teacher.open("/tournaments/new").form("Create tournament");
    let form = form.set("name", "Junior day").set("new-group", "Juniors").set("rounds", "2");

    let preview = browser.upload(&form, ENTRIES.as_bytes()).expect(422);
    assert_eq!(preview.text("#summary"), "4 new");
    assert_eq!(preview.text("#found"), "2 schools, 2 years and 2 labels");
    preview.assert_says("Not kept: “Gender”");
    assert!(stored(&server, "entries").is_empty());
    browser.send(&preview.form("Import")).expect(200);
    let home = browser.send(&preview.form("Import")).expect(200);

    home.assert_says("Junior day").assert_says("4 players · 2 rounds");
    let expected = [
        r#"Finn|Fernside|Year 4|["U9"]"#,
        r#"Kofi|St Mary's|Year 5|["U11"]"#,
        r#"Mei|St Mary's|Year 5|["U11"]"#,
        r#"Zoë|St Mary's|Year 4|["U9"]"#,
    ];
    let roster = home.click("Juniors").click("Roster");
    for form in [home.click("Players").form("Add"), roster.form("Add to the roster")] {
        let again = browser.upload(&form, ENTRIES.as_bytes());
        assert_eq!(again.text("#summary"), "4 already here");
        browser.send(&again.form("Import")).expect(200);
    }
    assert_eq!(stored(&server, "entries"), expected);
    assert_eq!(stored(&server, "members"), expected);
}

#[test]
fn a_file_outlasts_a_fault_elsewhere_in_the_form_and_going_back() {
    let server = Server::start();
    let form = server.administrator().open("/tournaments/new").form("Create tournament");
    let browser = Browser::of(&server, "maria");

    let page = browser.upload(&form.set("choose", "class"), ENTRIES.as_bytes()).expect(200);
    let page = browser.send(&page.form("Create tournament").set("rounds", "many")).expect(422);
    let preview = browser.send(&page.form("Create tournament").set("rounds", "3"));
    let form = browser.send(&preview.form("Back")).form("Create tournament");
    assert_eq!(form.value("rounds"), "3");
    browser.send(&form.clone().set("names", "Ash")).expect(422).assert_says("one list at a time");

    browser.send(&browser.send(&form).form("Import")).assert_says("4 players · 3 rounds");
}

#[test]
fn a_plain_file_goes_straight_through_wherever_it_is_chosen() {
    let club = Club::start(&trees(2), 1);
    let browser = Browser::of(&club.server, "maria");
    let new_group = club.teacher.open("/groups/new").form("Create group").set("name", "Tuesdays");
    let roster = club.group().click("Roster").form("Add to the roster");
    for (form, file, says) in [
        (club.open("players").form("Add"), "Cedar\nElm 90", "4 players"),
        (roster, "Fir", "5 members"),
        (new_group, "Oak\nYew", "2 members"),
    ] {
        browser.upload(&form, file.as_bytes()).expect(200).assert_says(says);
    }
}

#[test]
fn any_row_can_be_left_out_put_back_or_edited() {
    let club = Club::start(&trees(2), 1);
    let list = "Ivy Reed\nTBC\nMrs Jones (teacher)\nDi Class\nMax Dale 12o\nBo and Cy Hill";
    let page = paste(&club, list);
    assert_eq!(page.text("#summary"), "2 new, 1 to check and 4 rows left out");
    page.assert_says("a place that is not settled").assert_says("a teacher or another adult");

    let page = page.form("Edit Max Dale").untick("Ivy Reed").tick("Di Class").send();
    let page = page.form("Import").set("row-edit-4-rating", "many").send().expect(422);
    assert!(page.text("#row-edit-4-rating-error").contains("“many”"));
    let form = page.form("Edit Bo and Cy").set("row-edit-4-rating", "120");
    let page = form.set("row-edit-4-school", "Oakley").send();
    page.form("Import").set("row-edit-5-family", "Hill").send().expect(200);

    assert_eq!(players(&club), ["Max Dale", "Ash", "Birch", "Di Class", "Bo Hill"]);
    assert!(stored(&club.server, "entries").contains(&"Max|Oakley|[]".to_owned()));
}

#[test]
fn a_row_follows_the_columns_in_all_that_was_not_edited() {
    let club = Club::start(&trees(2), 1);
    let page = paste(&club, ENTRIES).press("Edit Kofi").press("Edit Finn");
    let page = page.form("Done").set("row-edit-3-school", "Oakley").send().press("Edit Mei");

    let form = page.form("Read it this way").set("column-4", "ignored").set("column-5", "label");
    form.send().press("Import").expect(200);

    assert_eq!(
        stored(&club.server, "entries")[2..5],
        [
            r#"Finn|Oakley|Year 4|["Boy"]"#,
            r#"Kofi|St Mary's|Year 5|["Boy"]"#,
            r#"Mei|St Mary's|Year 5|["Girl"]"#
        ]
    );
}

#[test]
fn gender_is_kept_only_as_a_label_that_was_chosen_and_ticks_outlast_the_choice() {
    let club = Club::start(&trees(2), 1);
    let form = paste(&club, ENTRIES).form("Read it this way").untick("Kofi");
    form.set("column-4", "ignored").set("column-5", "label").send().press("Import").expect(200);
    let stored = stored(&club.server, "entries");
    assert_eq!(
        stored[2..4],
        [r#"Finn|Fernside|Year 4|["Boy"]"#, r#"Mei|St Mary's|Year 5|["Girl"]"#]
    );
}

#[test]
fn a_list_for_a_finished_tournament_asks_first() {
    let club = Club::start(&trees(2), 1);
    club.play_rounds(1);
    club.home().press("Finish").expect(200);
    let browser = Browser::of(&club.server, "maria");

    let page = browser.upload(&club.open("players").form("Add"), b"Ash 90");
    let page = browser.send(&page.assert_says("This tournament has finished").form("Import"));
    assert_eq!(club.standing("Ash")[2], "");

    browser.send(&page.form("Import").tick("Change it all the same")).expect(200);
    assert_eq!(club.standing("Ash")[2], "90");
}

#[test]
fn only_a_list_with_nothing_to_show_has_no_preview() {
    let server = Server::start();
    let teacher = server.administrator();
    let browser = Browser::of(&server, "maria");
    for (list, is_plain) in [
        ("Ada Ash\nBo Birch", true),
        ("1 Ada Ash 90\n2 Bo Birch", true),
        ("Name,Rating\nAda Ash,90", true),
        ("Ada Ash\nTBC", false),
        ("Ada Ash\nADA ASH", false),
        ("Ada Ash (Y4)", false),
        ("Ada Ash (Guest)", false),
        ("Ada Ash 12o", false),
        ("Ada Ash <ada@example.org>", false),
        ("Class 5B\nAda Ash", false),
        ("Name,Allergy\nAda Ash,nuts", false),
        ("Name,Name\nAda Ash,Bo Birch", false),
    ] {
        let form = teacher.open("/groups/new").form("Create group").set("name", "Club");
        let page = browser.upload(&form, list.as_bytes());
        assert_eq!(page.texts("#preview").is_empty(), is_plain, "{list}");
    }
}
