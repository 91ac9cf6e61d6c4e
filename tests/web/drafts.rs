use crate::support::{Club, Page, trees};

fn draft(club: &Club) -> Page {
    club.open("register").press("Make a draft").expect(200)
}

#[test]
fn a_draft_is_seen_by_nobody_else_and_scores_nothing_until_it_is_published() {
    let club = Club::start(&trees(5), 3);
    let (link, parent) = (club.share(), club.server.visitor());
    let boards = draft(&club).boards();
    for page in [parent.open(&link), parent.open(&format!("{link}/rounds/1")), club.open("print")] {
        assert!(page.texts(".pairings, .paper-pairings").is_empty(), "{}", page.path);
    }
    assert_eq!(club.points("Fir"), "0");

    club.home().press("Publish");

    assert_eq!((parent.open(&link).boards(), club.points("Fir")), (boards, "1".into()));
}

#[test]
fn a_draft_can_be_changed_and_paired_again() {
    let club = Club::start(&trees(5), 3);
    let page = draft(&club);
    assert_eq!(page.boards(), ["Ash-Cedar", "Elm-Birch"]);

    let page = page.form("Swap players").choose("first", "Cedar").choose("second", "Fir").send();
    assert_eq!(
        (page.boards(), page.bye()),
        (vec!["Ash-Fir".into(), "Elm-Birch".into()], "Cedar".into())
    );
    let page = page.part(".board", "Elm").press("Swap colours");
    assert_eq!(page.boards()[1], "Birch-Elm");
    let page = page.form("Choose the bye").choose("player", "Birch").send();
    assert!(page.bye() == "Birch" && page.pairs("Ash", "Fir") && page.pairs("Cedar", "Elm"));

    assert_eq!(page.press("Pair again").boards(), ["Ash-Cedar", "Elm-Birch"]);
}

#[test]
fn boards_made_by_hand_stay_when_the_rest_are_paired() {
    let club = Club::start(&trees(6), 3);
    let stale_publish = draft(&club).form("Publish");
    let page = club.home().press("Pair by hand");
    let page = page.form("Pair them").choose("first", "Ash").choose("second", "Birch").send();
    stale_publish.send().expect(409).assert_says("no board or bye for Cedar, Elm, Fir and Oak");

    let page = page.press("Pair the rest").press("Publish");

    assert!(page.pairs("Ash", "Birch") && page.pairs("Cedar", "Fir") && page.pairs("Elm", "Oak"));
    page.part(".board", "Ash").click("Why?").assert_says("An organiser chose this by hand");
}

#[test]
fn breaking_a_rule_is_warned_about_by_name_and_then_allowed() {
    let club = Club::start(&trees(5), 3);
    club.play_rounds(1);
    let page = draft(&club).form("Choose the bye").choose("player", "Fir").send();
    assert!(page.text("#warnings").contains("Fir has already had a bye. FIDE C2"));
    let page = page.press("Pair by hand").form("Pair them").choose("first", "Ash");
    let page = page.choose("second", "Cedar").send().press("Pair the rest");
    assert!(page.text("#warnings").contains("already met in round 1. FIDE C1"));

    assert!(page.press("Publish anyway").pairs("Ash", "Cedar"));
}

#[test]
fn a_dead_end_offers_one_rematch_or_an_early_finish() {
    let club = Club::start(&trees(6), 5);
    for [first, second, third] in
        [["Elm", "Fir", "Oak"], ["Fir", "Oak", "Elm"], ["Oak", "Elm", "Fir"]]
    {
        let swap = first == "Fir";
        let boards = [["Ash", first], ["Birch", second], ["Cedar", third]];
        club.arrange(&boards.map(|[a, b]| if swap { [b, a] } else { [a, b] }));
        club.play_out();
    }

    let page = club.pair();

    page.assert_says("Round 4 cannot be paired by the rules").assert_says("Pair by hand");
    page.assert_says("have run out of legal opponents").assert_says("Ash and Elm play again");
    let is_rematch = |board: &&String| {
        ["Ash", "Birch", "Cedar"].iter().filter(|n| board.contains(**n)).count() == 1
    };
    assert_eq!(page.boards().iter().filter(is_rematch).count(), 1);
    let published = page.press("Publish");
    published.part(".board", "").click("Why?").assert_says("About this round");
    published
        .press("Undo")
        .press("Finish the tournament now")
        .assert_says("Finished after 3 rounds");
}

#[test]
fn equal_scores_meet_when_they_can() {
    let club = Club::start(&trees(8), 4);
    club.arrange(&[["Ash", "Hazel"], ["Larch", "Birch"], ["Cedar", "Fir"], ["Oak", "Elm"]]);
    club.win(&["Ash", "Birch"]);
    club.draw(&["Cedar", "Elm"]);
    club.arrange(&[["Fir", "Ash"], ["Birch", "Oak"], ["Hazel", "Cedar"], ["Elm", "Larch"]]);
    club.win(&["Ash", "Birch", "Cedar", "Elm"]);

    let scores = club.pair().texts("#boards .meta");

    assert_eq!(scores, ["2", "2", "1½", "1½", "½", "½", "0", "0"]);
}

#[test]
fn a_reason_outlives_a_correction_and_follows_a_new_name() {
    let club = Club::start(&trees(7), 4);
    club.play_rounds(2);
    let why =
        |name| club.open("rounds/2").part(".board, .byes li", name).click("Why?").text("#why");
    let (board, bye) = (why("Ash"), why("Bye"));
    assert!(
        board.contains("1 point") && board.contains("due Black") && board.contains("FIDE"),
        "{board}"
    );
    assert!(bye.contains("bye") && bye.contains("FIDE"), "{bye}");

    club.open("rounds/1").part(".board", "Ash").press("Draw");
    club.player("Ash").form("Save").set("given", "Aspen").send();

    assert_eq!(
        (why("Aspen"), why("Bye")),
        (board.replace("Ash", "Aspen"), bye.replace("Ash", "Aspen"))
    );
}

#[test]
fn why_not_names_the_rule_and_owns_up_to_later_corrections() {
    let club = Club::start(&trees(8), 4);
    club.play_rounds(2);
    let ask =
        || club.home().part(".board", "Ash").click("Why?").form("Ask").choose("against", "Fir");
    let answer = ask().choose("player", "Ash").send().text("#why-not");
    assert!(answer.contains("Why not Ash against Fir?") && answer.contains("C1"), "{answer}");
    assert!(!answer.contains("as they stand now"));

    club.open("rounds/1").part(".board", "Ash").press("Fir");

    ask().choose("player", "Ash").send().assert_says("as they stand now");
}

#[test]
fn a_player_whose_opponent_withdraws_from_the_draft_meets_the_bye_holder() {
    let club = Club::start(&trees(5), 3);
    draft(&club);
    club.player("Cedar").press("Withdraw");
    let page = club.home().press("Pair the rest");
    assert!(page.pairs("Ash", "Fir") && page.texts(".byes li").is_empty());
}
