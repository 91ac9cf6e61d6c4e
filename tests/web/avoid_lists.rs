use crate::support::{Club, trees};

#[test]
fn the_groups_list_reaches_a_running_tournament_and_can_be_switched_off_there() {
    let club = Club::start(&trees(8), 4);
    club.avoid(&["Ash", "Fir", "Oak"], "If possible");
    let page = club.pair();
    assert!(!page.pairs("Ash", "Fir") && !page.pairs("Ash", "Oak") && !page.pairs("Fir", "Oak"));

    page.press("Undo");
    club.open("avoid").assert_says("Ash, Fir and Oak from the group").press("Off");

    assert!(club.pair().pairs("Ash", "Fir"));
    assert_eq!(club.group().click("Avoid list").text("[aria-pressed=true]"), "If possible");
}

#[test]
fn a_tournament_can_have_entries_of_its_own() {
    let club = Club::start(&trees(4), 3);
    let form = club.open("avoid").form("Add to the avoid list").tick("Ash");
    form.send().expect(422).assert_says("Tick at least two names.");
    form.clone().tick("Cedar").untick("In all the group").send().expect(200);
    assert!(!club.pair().pairs("Ash", "Cedar"));
    club.group().click("Avoid list").assert_says("Nobody is kept apart yet");
    form.tick("Elm").send().expect(200);
    assert_eq!(club.group().click("Avoid list").text(".rows b"), "Ash and Elm");
}

#[test]
fn the_organiser_is_told_before_publishing_when_an_entry_gives_way_and_nobody_else_ever_is() {
    let club = Club::start(&trees(4), 2);
    club.avoid(&["Ash", "Birch"], "If possible");
    let (link, parent) = (club.share(), club.server.visitor());
    club.pair();
    club.win(&["Ash", "Birch"]);

    let page = club.pair();

    assert!(page.text("#notes").contains("joint leaders"));
    parent.open(&link).assert_says("Round 1 of 2");
    assert!(page.press("Publish").pairs("Ash", "Birch"));
    let public = ["", "/standings", "/crosstable", "/players", "/players/1"];
    let public = public.map(|page| parent.open(&format!("{link}{page}")).expect(200));
    for page in public.iter().chain([&club.open("print")]) {
        let html = page.html.to_lowercase();
        assert!(
            ["avoid", "apart", "why", "leaders"].iter().all(|word| !html.contains(word)),
            "{}",
            page.path
        );
    }
}

#[test]
fn a_never_pair_is_named_when_it_is_the_obstacle() {
    let club = Club::start(&trees(4), 3);
    club.avoid(&["Ash", "Birch"], "Never");
    for _ in 1..=2 {
        assert!(!club.pair().pairs("Ash", "Birch"));
        club.play_out();
    }

    let page = club.pair();

    assert!(page.text("#notes").contains("Ash and Birch never play each other"));
    assert!(!page.pairs("Ash", "Birch"));
    page.click("Open the avoid list").press("Off");
    assert!(club.home().press("Pair again").pairs("Ash", "Birch"));
}
