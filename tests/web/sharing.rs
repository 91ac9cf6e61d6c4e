use crate::support::{Club, Server, trees};

const CLASS: &str = "Amara Okafor\nAmara Olsen\nFinn Doyle\nPriya Shah";

#[test]
fn public_pages_need_no_sign_in_and_give_no_family_name_away() {
    let club = Club::start(CLASS, 3);
    club.play_rounds(1);
    club.pair();
    let (link, parent) = (club.share(), club.server.visitor());

    let players = parent.open(&link).click("Players");
    assert_eq!(players.texts(".name-grid a"), ["Amara Ok.", "Amara Ol.", "Finn D.", "Priya S."]);
    let own = players.click("Amara Ok.");
    assert_eq!(
        own.text(".seat, .against, .standing"),
        "Board 1 · Black against Priya S. 1 point · 1st= of 4"
    );

    let standings = own.click("Standings");
    for page in [parent.open(&link), standings.click("Crosstable"), standings, players, own] {
        assert!(
            ["Okafor", "Olsen", "Doyle", "Shah", "/tournaments", "<form"]
                .iter()
                .all(|word| !page.html.contains(word))
        );
        assert_eq!(
            (page.header("set-cookie"), page.header("x-robots-tag")),
            ("", "noindex, nofollow")
        );
    }
}

#[test]
fn an_adult_club_can_show_full_names() {
    let club = Club::start(CLASS, 3);
    let (link, parent) = (format!("{}/standings", club.share()), club.server.visitor());
    parent.open(&link).assert_says("Finn D.");
    club.open("share").press("Full");
    parent.open(&link).assert_says("Finn Doyle");
}

#[test]
fn a_revoked_link_stays_dead() {
    let club = Club::start(CLASS, 3);
    club.open("share").assert_says("This tournament is private");
    let (link, parent) = (club.share(), club.server.visitor());
    let tag = parent.open(&link).expect(200).header("etag").to_owned();

    club.open("share").press("Revoke the link");

    assert_ne!(club.share(), link);
    parent.request("GET", &link, &[("if-none-match", &tag)], "").expect(404);
}

#[test]
fn an_unchanged_page_is_not_sent_again() {
    let club = Club::start(CLASS, 3);
    let (link, parent) = (club.share(), club.server.visitor());
    let tag = parent.open(&link).header("etag").to_owned();
    parent.request("GET", &link, &[("if-none-match", &tag)], "").expect(304);
    club.pair();
    parent.request("GET", &link, &[("if-none-match", &tag)], "").expect(200).assert_says("Round 1");
}

#[test]
fn the_link_is_built_on_an_address_that_a_phone_can_reach() {
    let club = Club::start(CLASS, 3);
    let (link, path) = (club.share(), format!("{}/share", club.path));
    let on_loopback = club.open("share");
    assert!(on_loopback.assert_says("Phones cannot reach this computer").texts(".qr").is_empty());

    let page = club.teacher.request("GET", &path, &[("host", "laptop.school.test:8080")], "");

    assert_eq!(page.text("#public-link"), format!("http://laptop.school.test:8080{link}"));
    assert_eq!(page.texts(".qr svg").len(), 1);
}

#[test]
fn behind_https_the_base_url_makes_the_link_and_the_cookie_is_secure() {
    let server = Server::start_with(&["--base-url", "https://chess.example"]);
    assert!(server.banner.contains("https://chess.example/setup?token="));
    let teacher = server.administrator();
    let form = teacher.open("/tournaments/new").form("Create tournament").set("names", CLASS);
    let page = form.send().click("Share").press("Make a public link");
    assert!(page.text("#public-link").starts_with("https://chess.example/t/"));
    assert!(teacher.request("POST", "/logout", &[], "").header("set-cookie").ends_with("; Secure"));
}

#[test]
fn a_players_page_leads_with_the_board_and_then_with_the_result() {
    let club = Club::start("Ash\nBirch", 1);
    club.pair();
    let link = club.share();
    let answer = || {
        let page = club.server.visitor().open(&link).click("Find your name").click("Birch");
        page.texts(".answer :is(.eyebrow, .seat, .against)")
    };
    assert_eq!(answer(), ["Round 1", "Board 1 · Black", "against Ash"]);
    club.win(&["Birch"]);
    assert_eq!(answer(), ["Round 1 · Board 1 · Black", "Won", "against Ash"]);
}

/// Four who finish in the order of their names, each on a different score.
fn finished() -> Club {
    let club = Club::start(&trees(4), 3);
    for boards in [
        [["Ash", "Elm"], ["Birch", "Cedar"]],
        [["Ash", "Cedar"], ["Birch", "Elm"]],
        [["Ash", "Birch"], ["Cedar", "Elm"]],
    ] {
        club.arrange(&boards);
        club.play_out();
    }
    club.home().press("Finish").expect(200);
    club
}

#[test]
fn hidden_places_are_on_no_public_page_and_no_big_screen() {
    let club = finished();
    club.player("Elm").form("Save").set("given", "Alder").send().expect(200);
    let (link, parent) = (club.share(), club.server.visitor());
    let public = |page: &str| parent.open(&format!("{link}/{page}")).expect(200);
    let last = || public("players").click("Alder").text(".standing");
    assert_eq!(last(), "0 points · 4th of 4");

    let form = club.open("standings").form("Top 3");
    form.send().expect(200);

    assert_eq!(last(), "0 points");
    assert_eq!(public("standings").texts(".standings bdi"), ["Ash", "Birch", "Cedar"]);
    assert_eq!(public("crosstable").texts(".crosstable bdi"), ["Alder", "Ash", "Birch", "Cedar"]);
    for screen in [public("projector"), club.open("projector")] {
        let screen = screen.click("Show the standings");
        assert_eq!(screen.texts("#standings-1 bdi"), ["Ash", "Birch", "Cedar"]);
    }
    assert_eq!(club.standings().len(), 4);
    form.set("places", "0").send().expect(400);
    club.open("standings").press("Every place");
    assert_eq!(last(), "0 points · 4th of 4");
}

#[test]
fn a_finished_link_opens_on_the_podium_and_each_child_reads_something_good() {
    let club = finished();
    let first = club.server.visitor().open(&club.share());
    assert_eq!(first.texts(".podium bdi"), ["Ash", "Birch", "Cedar"]);

    let says = |name| first.click("Players").click(name).text(".seat, .highlight");

    assert_eq!(
        ["Ash", "Birch", "Cedar", "Elm"].map(says),
        [
            "Champion 3 wins running",
            "2nd place 2 wins",
            "3rd place A win against Elm",
            "3 games played"
        ]
    );
}

#[test]
fn the_big_screen_reveals_the_podium_from_the_lowest_place_up() {
    let club = finished();
    let waiting = club.open("projector");
    assert!(!waiting.html.contains("Ash"));
    let mut screen = waiting.click("Begin the prize-giving");
    for (place, name) in [("3rd", "Cedar"), ("2nd", "Birch"), ("1st", "Ash")] {
        assert!(!screen.html.contains(name));
        screen = screen.click(&format!("Reveal {place} place"));
        assert_eq!(screen.texts(".winners bdi")[0], name);
    }
    assert!(!screen.html.contains("Provisional"));
    assert_eq!(screen.click("Back").texts("#podium bdi"), ["Ash", "Birch", "Cedar"]);

    club.open("settings").press("Reopen").click("Round").press("Clear the result");
    club.open("projector?reveal=3").assert_says("Provisional podium");
}

#[test]
fn the_big_screen_shows_a_pause() {
    let club = Club::set_up(|form| form.set("names", &trees(4)).tick("Drop-in"));
    club.home().press("Start play").press("Pause");
    assert!(club.open("projector").text("#paused").starts_with("Play is paused"));
    club.home().press("Resume");
    assert!(club.open("projector").texts("#paused").is_empty());
}
