use super::CLASS;
use crate::support::Club;

impl Club {
    /// The path of the group's public link.
    pub(super) fn share_group(&self) -> String {
        let page = self.of_group("link").press("Make the group’s link");
        let link = page.attributes("#public-link", "href").remove(0);
        link[link.find("/g/").unwrap()..].to_owned()
    }
}

#[test]
fn one_link_leads_to_each_tournament_in_turn_and_keeps_the_winners() {
    let mut club = Club::start(CLASS, 2);
    let (link, parent) = (club.share_group(), club.server.visitor());
    assert_eq!(parent.open(&link).click("Autumn Swiss").text("h1"), "Autumn Swiss");
    club.pair();
    club.win(&["Ash", "Birch"]);
    club.pair();
    club.win(&["Ash"]);
    club.draw(&["Cedar"]);
    club.home().press("Finish").expect(200);

    club.go_on_to("Spring Swiss", 2);

    let page = parent.open(&link).expect(200);
    assert_eq!(page.texts("#playing strong"), ["Spring Swiss"]);
    assert_eq!(page.click("Spring Swiss").text("h1"), "Spring Swiss");
    assert_eq!(page.texts("#winners bdi"), ["Ash A."]);
    assert_eq!(page.rows(".season")[0][..3], ["1", "Ash A.", "2"]);
    assert!(["Alder", "rating", "/groups/"].iter().all(|word| !page.html.contains(word)));
    assert_eq!(page.header("set-cookie"), "");

    club.of_group("ratings").form("Save the rating settings").tick("Anyone with").send();
    assert_eq!(parent.open(&link).texts("#ratings bdi")[0], "Ash A.");
}

#[test]
fn a_revoked_link_is_gone_for_good() {
    let club = Club::start(CLASS, 2);
    let (link, parent) = (club.share_group(), club.server.visitor());
    let tournament = parent.open(&link).click("Autumn Swiss").path;

    let page = club.of_group("link").press("Revoke the link");

    assert!(page.texts("#undo").is_empty());
    assert_ne!(club.share_group(), link);
    parent.open(&link).expect(404);
    parent.open(&tournament).expect(404);
}

#[test]
fn public_ratings_hide_the_places_that_the_standings_hide() {
    let club = Club::start(&crate::support::trees(8), 3);
    club.play_rounds(3);
    club.of_group("ratings").form("Save the rating settings").tick("Anyone with").send();
    let (link, parent) = (club.share_group(), club.server.visitor());
    let all = parent.open(&link).texts("#ratings bdi");

    club.open("standings").press("Top 3").expect(200);

    let shown = parent.open(&link).texts("#ratings bdi");
    assert!((3..all.len()).contains(&shown.len()) && all.starts_with(&shown), "{shown:?}");
}
