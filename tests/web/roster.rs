//! The roster's table and its bulk changes, and the filters that details give other pages.

use crate::support::{Club, Page};

const CLASS: &str = "Name,School,Year,Section,Rating\nAda Young,Oakley,10,U18,900\n\
    Bo Xu,Dunmore,2,U7,\nCy Wren,Oakley,R,U7,1200\nDi Vale,,,,700";

fn roster(club: &Club) -> Page {
    club.group().click("Roster")
}

fn given_names(page: &Page, selector: &str) -> String {
    let names = page.texts(selector);
    names.iter().map(|name| &name[..name.find(' ').unwrap()]).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_table_sorts_by_each_column_with_blanks_last() {
    let club = Club::start(CLASS, 1);
    for (column, sorted, reversed) in [
        ("Surname", "Di Cy Bo Ada", "Ada Bo Cy Di"),
        ("School", "Bo Ada Cy Di", "Cy Ada Bo Di"),
        ("Year", "Cy Bo Ada Di", "Ada Bo Cy Di"),
        ("Labels", "Ada Bo Cy Di", "Cy Bo Ada Di"),
        ("Rating", "Cy Ada Di Bo", "Di Ada Cy Bo"),
    ] {
        let sort = |page: &Page| page.part("#members", "").click(column);
        let page = sort(&roster(&club));
        assert_eq!(given_names(&page, ".roster bdi"), sorted, "{column}");
        assert_eq!(given_names(&sort(&page), ".roster bdi"), reversed, "{column}");
    }
}

#[test]
fn each_bulk_change_is_one_line_and_one_undo() {
    let club = Club::start(CLASS, 1);
    let state = || {
        let row = "concat_ws('|', school, year, labels)";
        let members = format!("SELECT {row} || archived FROM members ORDER BY position");
        [members, format!("SELECT {row} FROM entries ORDER BY id")].map(|sql| club.server.sql(sql))
    };
    for (button, field, value, words, bo) in [
        ("Set the school", "school", "OAKLEY", "Changed the school of", r#"Oakley|Year 2|["U7"]0"#),
        ("Clear the school", "school", "", "Changed the school of", r#"Year 2|["U7"]0"#),
        ("Set the year", "year", "y3", "Changed the year of", r#"Dunmore|Year 3|["U7"]0"#),
        ("Clear the year", "year", "", "Changed the year of", r#"Dunmore|["U7"]0"#),
        ("Add the label", "label", "A", "Gave a label to", r#"Dunmore|Year 2|["U7","A"]0"#),
        ("Remove the label", "label", "u7", "Took a label from", "Dunmore|Year 2|[]0"),
        ("Archive", "label", "", "Archived", r#"Dunmore|Year 2|["U7"]1"#),
    ] {
        let before = state();
        let form = roster(&club).form(button).set(field, value);
        form.send().expect(422).assert_says("Tick at least one name");
        let form = form.tick("Bo Xu").tick("Di Vale");
        form.send().expect(200);
        let page = form.send().expect(200);
        assert_eq!(state()[0][1], bo, "{button}");
        page.assert_says(&format!("{words} Bo Xu and Di Vale")).press("Undo").expect(200);
        assert_eq!(state(), before, "{button}");
    }
    let blank = roster(&club).form("Set the school").tick("Bo Xu").send();
    blank.expect(422).assert_says("Type a school");
}

#[test]
fn members_move_to_another_group_and_leave_their_games_behind() {
    let club = Club::start(CLASS, 1);
    roster(&club).form("Add to the roster").set("names", "Ed Urn").send().expect(200);
    club.avoid(&["Ada Young", "Ed Urn"], "Never");
    let form = club.teacher.open("/groups/new").form("Create group");
    let seniors = form.set("name", "Seniors").set("names", "ada young").send().path;
    let there = || club.teacher.open(&seniors);
    roster(&club).form("Add to the roster").set("names", "Flo Tay").send().expect(200);
    let note = roster(&club).click("Flo Tay");
    let field = note.attributes(".private textarea", "name").remove(0);
    note.form("Save the notes").set(&field, "Likes gambits").send().expect(200);
    let form = roster(&club)
        .form("Move there")
        .tick("Ada")
        .tick("Ed Urn")
        .tick("Flo")
        .choose("to", "Seniors");

    form.send().expect(200);
    let page = form.send().expect(200);

    assert_eq!(given_names(&page, ".roster bdi"), "Bo Cy Di");
    assert_eq!(page.texts("#archived bdi"), ["Ada Young", "Flo Tay"]);
    assert_eq!(given_names(&there(), ".roster bdi"), "ada Ed Flo");
    assert_eq!(there().rows(".roster")[0][2..], ["Oakley", "Year 10", "U18", "900"]);
    there().click("Avoid list").assert_says("ada young and Ed Urn");

    let page = page.press("Undo").expect(200);
    assert_eq!(given_names(&page, ".roster bdi"), "Ada Bo Cy Di Ed Flo");
    assert_eq!(there().rows(".roster"), [["ada young", "ada young"]]);

    let stranger = club.server.organiser(&club.teacher, "ben");
    let theirs = stranger.open("/groups/new").form("Create group").set("name", "Ben’s").send().path;
    form.set("to", theirs.split('/').nth(2).unwrap()).send().expect(404);
}

#[test]
fn enter_makes_the_one_change_that_is_filled_in_and_refuses_several() {
    let club = Club::start(CLASS, 1);
    let enter = |page: &Page| {
        let mut form = page.form("Set the year");
        form.fields.retain(|(name, _)| name != "do");
        form
    };
    let before = roster(&club).rows(".roster");

    let page = enter(&roster(&club)).tick("Di Vale").set("year", "4").set("label", "U9").send();

    let page = page.expect(422);
    assert_eq!(page.texts("#year-error, #label-error").len(), 2);
    assert_eq!(roster(&club).rows(".roster"), before);
    enter(&page).set("label", "").send().assert_says("Changed the year of Di Vale");
}

#[test]
fn a_move_that_parts_an_avoid_pair_says_so_first() {
    let club = Club::start(CLASS, 1);
    club.avoid(&["Ada Young", "Bo Xu"], "Never");
    club.teacher.open("/groups/new").form("Create group").set("name", "Seniors").send();

    let page = roster(&club).form("Move there").tick("Ada").choose("to", "Seniors").send();

    let page = page.expect(422);
    page.assert_says("will no longer keep Ada Young from Bo Xu.");
    assert_eq!(given_names(&roster(&club), ".roster bdi"), "Ada Bo Cy Di");
    let page = page.press("Move all the same").expect(200);
    assert_eq!(given_names(&page, ".roster bdi"), "Bo Cy Di");
}

#[test]
fn labels_that_name_a_year_can_become_years() {
    let club = Club::start(CLASS, 1);
    assert!(roster(&club).texts("#year-labels").is_empty());
    let form = roster(&club).form("Add the label").tick("Bo Xu").tick("Di Vale");
    let page = form.set("label", "Year 4, Girls").send();

    let page = page.press("Turn them into years").expect(200);

    assert_eq!(page.rows(".roster")[1][3..5], ["Year 2", "U7 Year 4 Girls"]);
    assert_eq!(page.rows(".roster")[3][3..5], ["Year 4", "Girls"]);
    assert!(page.texts("#year-labels").is_empty());
    page.press("Undo").assert_says("Turn them into years");
}

#[test]
fn standings_pairings_and_spreadsheets_show_and_filter_by_details_and_the_public_sees_none() {
    let club = Club::start(CLASS, 1);
    club.play_rounds(1);
    for (page, names) in [("standings", ".standings bdi"), ("print/names", ".by-name th bdi")] {
        let page = club.open(page).click("Oakley").click("U7");
        assert_eq!(page.texts(names), ["Cy Wren"]);
        assert!(page.texts(".details").is_empty());
        assert_eq!(page.click("Show details").texts(".details"), ["Oakley · Reception · U7"]);
    }

    let export = club.open("export").click("Dunmore");
    for sheet in ["Standings", "Roster"] {
        let csv = export.part("nav[aria-label='CSV files']", "").click(sheet).html;
        let lines: Vec<_> = csv.lines().collect();
        assert_eq!(lines.len(), 2, "{csv}");
        assert!(
            lines[0].ends_with(",School,Year,Labels") && lines[1].ends_with(",Dunmore,Year 2,U7")
        );
    }

    let public = format!("{}/standings?details=yes&school=Oakley", club.share());
    let public = club.server.visitor().open(&public).expect(200);
    assert!(!public.text("main").contains("Oakley") && public.rows(".standings").len() == 4);
}
