use crate::support::{Club, trees};

#[test]
fn no_sheet_shows_a_draft_or_a_family_name_that_was_to_be_short() {
    let club = Club::start("Amara Okafor\nFinn Doyle\nPriya Shah\nLeo Marsh", 3);
    club.play_rounds(1);
    club.open("register").press("Make a draft").expect(200);
    let first = club.open("print").click("Short names");
    let sheets = first.texts("[aria-label=Sheets] a");
    assert_eq!(sheets.len(), 9);
    for sheet in sheets {
        let page = first.click(&sheet).expect(200);
        assert!(!page.html.contains("Okafor") && !page.html.contains("Round 2 pair"), "{sheet}");
    }
    assert_eq!(first.click("Wall chart").rows("table")[0], ["1", "Amara O.", "3W 1", "", ""]);
}

#[test]
fn certificates_go_to_places_labels_and_everyone() {
    let club = Club::start(&trees(4), 1);
    let labels = club.group().click("Roster").form("Add the label");
    labels.tick("Birch").tick("Elm").set("label", "Year 4").send().expect(200);
    club.pair();
    club.win(&["Ash", "Elm"]);

    let page = club.open("print").click("Certificates");

    assert_eq!(page.texts(".certificate h2"), ["Joint 1st place", "Joint 1st place"]);
    assert_eq!(
        page.click("Best of each").texts(".certificate :is(h1, h2)"),
        ["Elm", "1st place: Year 4"]
    );
    assert_eq!(
        page.click("Taking part").texts(".certificate h1"),
        ["Ash", "Birch", "Cedar", "Elm"]
    );
}
