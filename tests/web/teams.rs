//! Team matches, leagues and the team Swiss, as their organisers run them.

use crate::support::{Club, Form, Page, all_at_once};

/// `sizes` players from each of the first schools, named as "Ash Two" and rated in that order.
fn list(sizes: &[usize]) -> String {
    let schools = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Pine"];
    let numbers = ["One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
    let mut lines = vec!["First name,Surname,Rating,School".to_owned()];
    for ((school, &size), place) in schools.iter().zip(sizes).zip(0..) {
        for (number, board) in numbers[..size].iter().zip(0..) {
            lines.push(format!("{school},{number},{},{school}", 1900 - 100 * place - 10 * board));
        }
    }
    lines.join("\n")
}

fn start(format: &str, boards: usize, sizes: &[usize]) -> Club {
    Club::set_up(|form| {
        form.set("names", &list(sizes)).tick(format).set("match-boards", &boards.to_string())
    })
}

fn card(club: &Club, team: &str) -> Page {
    club.home().part(".match-card", team)
}

fn heads(page: &Page) -> Vec<String> {
    page.texts(".match-card .teams b, .match-card .running-score")
        .chunks(3)
        .map(|parts| parts.join(" "))
        .collect()
}

/// Each team's rank, name and two scores.
fn table(club: &Club) -> Vec<String> {
    let rows = club.open("standings").rows("#team-standings");
    let name = |cell: &str| cell.split(' ').next().unwrap().to_owned();
    rows.iter().map(|row| format!("{} {} {} {}", row[0], name(&row[1]), row[5], row[6])).collect()
}

fn line_up(club: &Club, team: &str, players: &[&str]) -> Form {
    let page = card(club, team).click("Change a line-up");
    let part = page.part("form.card", &format!("{team} One"));
    let mut form = part.form("Save the line-up");
    form.fields.retain(|(name, _)| name != "player");
    let id = |name: &&str| part.part("option", name).attributes("option", "value").remove(0);
    form.fields.extend(players.iter().map(|name| ("player".to_owned(), id(name))));
    form
}

fn undo(club: &Club) {
    club.home().part("#last-change", "").press("Undo").expect(200);
}

#[test]
fn two_schools_play_a_match_and_its_return() {
    let club = start("Team match", 4, &[5, 4]);
    let page = club.home().press("Pair and publish");
    let boards = ["One", "Two", "Three", "Four"].map(|board| format!("Ash {board}-Birch {board}"));
    assert_eq!(page.boards(), boards);
    assert_eq!(page.texts(".white .name"), ["Ash One", "Birch Two", "Ash Three", "Birch Four"]);
    page.assert_says("In reserve for Ash: Ash Five");

    club.win(&["Ash One", "Ash Two", "Birch Three"]);
    assert_eq!(heads(&club.home()), ["Ash 2–1 Birch"]);
    assert_eq!(table(&club), ["1 Ash 0 2", "2 Birch 0 1"], "the winner is not yet certain");
    club.draw(&["Ash Four"]);
    club.home().assert_says("Ash wins");
    assert_eq!(table(&club), ["1 Ash 2 2½", "2 Birch 0 1½"]);

    club.home().press("Play a return").expect(200);
    assert_eq!(club.pair().texts(".white .name")[0], "Birch One");
}

#[test]
fn a_large_school_gets_a_and_b_teams_and_the_rest_are_reserves() {
    let club = start("Team league", 4, &[9, 5, 3]);
    let teams = club.open("teams");
    assert_eq!(teams.texts("#ranking a"), ["Ash A", "Ash B", "Birch", "Cedar"]);
    teams.part("#ranking li", "Cedar").assert_says("1 player short");
    teams.click("Ash B").part("#ranking li", "Ash Nine").assert_says("reserve");

    let fewer = teams.form("Make them from schools").set("size", "9");
    assert_eq!(fewer.send().texts("#ranking a"), ["Ash", "Birch", "Cedar"]);
    assert_eq!(fewer.send().texts("#ranking a"), ["Ash", "Birch", "Cedar"]);
    undo(&club);
    assert_eq!(club.open("teams").texts("#ranking a").len(), 4, "the second press was no change");
}

#[test]
fn teams_are_typed_in_by_hand_and_a_squad_is_put_in_order() {
    let club = Club::set_up(|form| form.tick("Team match").set("match-boards", "2"));
    let add = |name, players| {
        club.open("teams").form("Add the team").set("name", name).set("names", players)
    };
    let oaks = add("Oaks", "Amara\nFinn");
    oaks.send().expect(200);
    oaks.send();
    add("Elms", "Priya\nLeo").send().expect(200);
    assert_eq!(club.open("teams").texts("#ranking .squad"), ["Priya, Leo", "Amara, Finn"]);
    oaks.set("name", "Yews")
        .set("names", "")
        .send()
        .expect(409)
        .assert_says("A match has two teams");

    let team = club.open("teams").click("Oaks");
    team.press("Move Finn up").expect(200);
    team.form("Rename").set("name", "elms").send().expect(422).assert_says("already a team called");
    assert_eq!(club.pair().boards(), ["Priya-Finn", "Leo-Amara"]);
}

#[test]
fn those_who_are_here_move_up_and_a_short_team_forfeits_its_lowest_boards() {
    let club = start("Team match", 4, &[5, 4]);
    let page = club.register().untick("Ash Two").untick("Birch One").send();
    assert_eq!(
        page.boards(),
        ["Ash One-Birch Two", "Ash Three-Birch Three", "Ash Four-Birch Four"]
    );
    assert_eq!(page.text(".empty-board"), "Board 4 Ash Five 1–0Forfeit No player");
    assert_eq!(heads(&page), ["Ash 1–0 Birch"]);
    club.player("Ash Five").assert_says("Won by forfeit");
}

#[test]
fn a_line_up_changes_until_its_games_are_played_and_a_wrong_order_is_named() {
    let club = start("Team match", 3, &[4, 3]);
    club.pair();
    club.win(&["Ash One"]);
    let stale = line_up(&club, "Ash", &["Ash One", "Ash Two", "Ash Four"]);
    let swapped = line_up(&club, "Ash", &["Ash One", "Ash Three", "Ash Two"]);
    let page = swapped.send().expect(200);
    page.assert_says("Ash is out of order: Ash Three has a higher board than Ash Two");
    assert_eq!(heads(&page), ["Ash 1–0 Birch"]);
    swapped.send().expect(200);

    stale.send().expect(409).assert_says("The line-up of Ash has changed");
    let played = line_up(&club, "Ash", &["Ash Four", "Ash Two", "Ash Three"]);
    played.send().expect(409).assert_says("Board 1 of that match has been played");
    let twice = line_up(&club, "Ash", &["Ash One", "Ash Two", "Ash Two"]);
    twice.send().expect(409).assert_says("Ash Two is on two boards");
    assert!(!club.server.visitor().open(&club.share()).html.contains("out of order"));
}

#[test]
fn a_draft_follows_the_register_and_keeps_a_line_up_made_by_hand() {
    let club = start("Team match", 2, &[4, 3]);
    club.open("register").press("Make a draft").expect(200);
    line_up(&club, "Ash", &["Ash Two", "Ash Four"]).send().expect(200);
    let page = club.open("register").form("Save and pair later").untick("Birch One").send();
    assert_eq!(page.boards(), ["Ash Two-Birch Two", "Ash Four-Birch Three"]);
    assert_eq!(page.press("Publish").boards(), page.boards());
}

#[test]
fn a_line_up_made_by_hand_outlasts_pairing_again_and_loses_only_who_is_away() {
    let club = start("Team match", 2, &[4, 2]);
    club.open("register").press("Make a draft").expect(200);
    line_up(&club, "Ash", &["Ash Three", "Ash Four"]).send().expect(200);
    let page = club.register().untick("Ash Three").send();
    assert_eq!(page.boards(), ["Ash One-Birch One", "Ash Four-Birch Two"]);
}

#[test]
fn a_team_that_had_forfeited_comes_after_all() {
    let club = start("Team match", 2, &[3, 3]);
    let before = club.pair().boards();
    let arrived = club.home().press("Birch is not here").form("Birch is here after all");
    arrived.send().expect(200).assert_says("In reserve for Birch: Birch Three");
    club.win(&["Birch One"]);
    assert_eq!(arrived.send().expect(200).boards(), before);
    assert_eq!(heads(&club.home()), ["Ash 0–1 Birch"]);
}

#[test]
fn a_team_that_has_withdrawn_is_not_offered_its_match_again() {
    let club = start("Team match", 2, &[3, 3]);
    let arrived = club.pair().press("Birch is not here").form("Birch is here after all");
    club.open("teams").click("Birch").press("Withdraw the team").expect(200);
    let page = arrived.send().expect(200);
    assert_eq!(heads(&page), ["Ash 2–0 Birch"]);
    assert!(!page.html.contains("after all") && !page.html.contains("In reserve for Birch"));
}

#[test]
fn a_match_that_is_drawn_on_forfeits_is_no_loss() {
    let club = start("Team match", 2, &[2, 2]);
    club.pair().press("Ash One is not here").press("Birch Two is not here").expect(200);
    assert_eq!(club.open("standings").rows("#team-standings")[0][2..6], ["0", "1", "0", "1"]);
    club.open("teams").click("Ash").assert_says("Drew on forfeits");
}

#[test]
fn players_typed_into_a_team_make_no_team_of_their_school() {
    let club = start("Team league", 2, &[2, 2]);
    let names = "Name,School\nAmara,Yew\nFinn,Yew";
    club.open("teams").click("Ash").form("Add").set("names", names).send().expect(200);
    assert_eq!(club.open("teams").texts("#ranking a").len(), 2);
}

#[test]
fn a_players_year_has_the_place_of_their_team() {
    let club = start("Team match", 3, &[4, 3]);
    club.pair();
    club.win(&["Birch One", "Ash Two", "Ash Three"]);
    club.home().press("Finish").expect(200);
    let group = club.teacher.open(&format!("{}/roster", club.group().path));
    group.click("Ash One").assert_says("1st of 2 with Ash");
    group.click("Birch One").assert_says("2nd of 2 with Birch");
    group.click("Ash Four").assert_says("Reserve");
}

#[test]
fn a_match_is_forfeited_in_one_press_and_undone_in_one() {
    let club = start("Team match", 2, &[2, 2]);
    let before = club.pair().boards();
    let forfeit = club.home().form("Birch is not here");
    all_at_once(&[forfeit.clone(), forfeit.clone()]);
    club.home().assert_says("Ash wins by forfeit");
    assert_eq!(table(&club), ["1 Ash 2 2", "2 Birch 0 0"]);

    undo(&club);
    assert_eq!(club.boards(), before);
    club.win(&["Birch Two"]);
    forfeit.send().expect(409).assert_says("Board 2 of that match has been played");
}

#[test]
fn a_match_that_is_put_off_is_owed_and_holds_nothing_up() {
    let club = start("Team league", 1, &[1, 1, 1]);
    club.pair().press("Put the match off").assert_says("1 game owed");
    club.pair();
    club.open("owed").press("Agree a half each").expect(200);
    assert_eq!(table(&club), ["1= Birch 1 ½", "1= Cedar 1 ½", "3 Ash 0 0"]);
    assert!(club.open("standings").texts("#board-prizes").is_empty(), "nobody has played");
}

#[test]
fn a_league_meets_every_pair_once_and_its_teams_are_fixed_once_it_starts() {
    let club = start("Team league", 2, &[2; 5]);
    let late = club.open("teams").form("Add the team").set("name", "Yew");
    let mut met = std::collections::BTreeSet::new();
    for _ in 0..5 {
        let page = club.pair();
        assert_eq!(page.texts(".byes .badge"), ["Free round"]);
        for pair in page.texts(".match-card .teams b").chunks(2) {
            assert!(met.insert(std::collections::BTreeSet::from_iter(pair.to_vec())));
        }
        club.play_out();
    }
    assert_eq!(met.len(), 10);
    club.home().assert_says("That was the last round");
    late.send().expect(409).assert_says("those cannot change now");
}

#[test]
fn nobody_plays_for_two_teams() {
    let club = start("Team league", 2, &[3, 2]);
    let birch = club.open("teams").click("Birch").part("#add-to-squad", "");
    club.pair();
    let add = |name| birch.form("Add").choose("player", name).send();
    add("Ash One").expect(409).assert_says("Ash One has had a board for Ash");
    add("Ash Three").expect(200).part("#ranking", "Ash Three");
}

/// Nine teams on four boards. Each result is the first team's, in half points.
#[test]
fn a_team_swiss_is_paired_and_ranked_as_in_the_worked_example() {
    let club = Club::set_up(|form| {
        form.set("names", &list(&[4; 9])).tick("Team Swiss").set("rounds", "5")
    });
    let names = club.open("teams").texts("#ranking a");
    let rounds: [[(usize, usize, usize); 4]; 5] = [
        [(1, 5, 4), (6, 2, 1), (3, 7, 6), (8, 4, 0)],
        [(4, 2, 1), (1, 3, 5), (5, 9, 6), (7, 6, 5)],
        [(2, 5, 6), (7, 1, 4), (3, 4, 4), (9, 8, 2)],
        [(2, 1, 8), (8, 3, 2), (4, 5, 4), (6, 9, 7)],
        [(3, 2, 3), (4, 7, 8), (1, 9, 5), (8, 6, 3)],
    ];
    for (matches, bye) in rounds.iter().zip([9, 8, 6, 7, 5]) {
        let page = club.pair();
        let titles = matches
            .map(|(first, second, _)| format!("{} v {}", names[first - 1], names[second - 1]));
        assert_eq!((heads(&page), page.bye()), (titles.to_vec(), names[bye - 1].clone()));
        for (title, &(_, _, half_points)) in titles.iter().zip(matches) {
            let buttons = page.part(".match-card", title).forms(".board > form >");
            for (board, choices) in buttons.chunks(3).enumerate() {
                choices[2 - half_points.saturating_sub(2 * board).min(2)].1.send().expect(200);
            }
        }
    }
    assert_eq!(table(&club)[0], "1 Birch 10 16½");
    let why = card(&club, "Larch").click("Why?");
    why.assert_says("FIDE Article 4.3.2");
    let fir = club.open("teams").click("Fir");
    fir.assert_says("5 match points · 10 game points");
    assert_eq!(fir.part(".figure", "Sonneborn-Berger").text("summary b"), "19");
}

#[test]
fn a_team_swiss_that_runs_out_of_opponents_offers_a_way_on() {
    let club = Club::set_up(|form| {
        form.set("names", &list(&[1; 2]))
            .tick("Team Swiss")
            .set("match-boards", "1")
            .set("rounds", "3")
    });
    club.play_rounds(1);
    let draft = club.pair();
    draft.assert_says("Round 2 cannot be paired by the rules").assert_says("play again");
    assert_eq!(draft.press("Publish").boards().len(), 1);
}

#[test]
fn a_schools_teams_are_kept_apart_in_a_swiss() {
    let club = start("Team Swiss", 1, &[2, 2]);
    club.open("teams").press("Move Ash B down").press("Never meet").expect(200);
    let heads = heads(&club.pair());
    assert!(heads.iter().all(|it| it.contains("Ash") && it.contains("Birch")), "{heads:?}");
}

#[test]
fn teams_reach_the_public_pages_the_screen_the_paper_and_the_files() {
    let club = start("Team match", 2, &[3, 2]);
    let (public, helper) = (club.share(), club.helper_link());
    club.pair();
    let visitor = club.server.visitor();
    visitor.open(&helper).press("Ash O.").expect(200);
    assert_eq!(heads(&visitor.open(&public)), ["Ash 1–0 Birch"]);
    visitor.open(&format!("{public}/projector")).part("#matches-1", "Ash1–0Birch");
    assert_eq!(
        club.open("print/match-cards").texts(".signatures span"),
        ["Captain, Ash", "Captain, Birch"]
    );
    club.draw(&["Ash Two"]);
    club.home().press("Finish").part(".place-1", "Ash");

    let team = visitor.open(&public).click("Ash");
    assert!(!team.html.contains("Ash One"), "the public has short names");
    team.click("Ash O.").assert_says("Champion with Ash");
    let awarded = |query| club.open(&format!("print/certificates{query}")).texts(".certificate h1");
    assert_eq!(awarded(""), ["Ash", "Ash One", "Ash Two", "Birch", "Birch One", "Birch Two"]);
    assert_eq!(awarded("?for=boards"), ["Ash One", "Ash Two", "Birch Two"]);
    assert!(club.open("export/sheets/matches.csv").html.contains("1,1,Ash,Birch,1.5,0.5"));
}

#[test]
fn teams_survive_a_change_between_team_formats_and_come_back_with_undo() {
    let club = start("Team league", 2, &[2, 2, 2]);
    club.open("teams").click("Ash").form("Rename").set("name", "Ashes").send().expect(200);
    let change =
        |format| club.open("settings").form("Save").set("format", format).send().expect(200);
    change("team_swiss");
    assert_eq!(club.open("teams").texts("#ranking a"), ["Ashes", "Birch", "Cedar"]);
    change("swiss");
    undo(&club);
    assert_eq!(club.open("teams").texts("#ranking a"), ["Ashes", "Birch", "Cedar"]);
}

#[test]
fn a_reserve_is_called_that_on_the_list_by_name() {
    let club = start("Team match", 2, &[3, 2]);
    club.pair();
    club.open("print/names").part("tr", "Ash Three").assert_says("In reserve");
}

#[test]
fn board_prizes_on_the_list_are_read_out_revealed_and_passed_down() {
    let club = start("Team league", 2, &[2, 2, 2, 2]);
    club.pair();
    club.win(&["Ash One", "Elm Two", "Birch Two"]);
    club.draw(&["Birch One"]);
    let by_board = club.open("print/certificates").click("Board prizes").path;
    let add = club.open("prizes").form("Add the prize").set("name", "Medal");
    let medals = || club.open("prizes").part(".prize-card", "Medal");

    add.tick("The best on each board").set("places", "").send().expect(200);

    let mut winners = medals().texts(".winner bdi");
    winners[1..].sort();
    assert_eq!(winners, ["Ash One", "Birch Two", "Elm Two"]);
    let sheet = club.open("print/prizes").part(".paper-prize", "Medal");
    assert_eq!(sheet.texts(".rank"), ["Board 2, shared", "Board 2, shared", "Board 1"]);
    club.open("print/certificates").assert_says("Medal, board 2 (shared)");
    let reveal = club.open("projector?reveal=1");
    reveal.assert_says("Medal, board 2 (shared)").assert_says("Elm T.");
    reveal.assert_says("Next: Medal, board 1");

    medals().press("Pass over Ash One").expect(200);
    let mut winners = medals().texts(".winner bdi");
    winners.sort();
    assert_eq!(winners, ["Birch One", "Birch Two", "Cedar One", "Elm Two"]);
    let page = club.teacher.open(&by_board).expect(200);
    assert!(!page.text("body").contains("Board prizes"));
    assert!(!page.assert_says("Medal, board 1 (shared)").text("main").contains("Best on board"));
    club.play_rounds(2);
    club.home().press("Finish").expect(200);
    let best = medals().texts(".winner bdi").remove(0);
    club.group().click("Roster").click(&best).assert_says("Medal, board 1");
}
