use crate::support::{Club, PASSWORD, Server, days, minutes, trees};

#[test]
fn the_set_up_link_works_once() {
    let mut server = Server::start();
    let link = server.setup_path().unwrap().to_owned();
    for path in ["/", "/setup", "/setup?token=guess"] {
        server.visitor().open(path).expect(403).assert_says("no administrator yet");
    }
    let late = server.visitor().open(&link).form("Create my account");
    late.clone()
        .set("token", "guess")
        .set("username", "eve")
        .set("password", PASSWORD)
        .send()
        .expect(403);

    server.administrator().open("/").assert_says("Ready for round 1?");

    late.set("username", "eve").set("password", PASSWORD).send().expect(404);
    assert_eq!(server.visitor().open(&link).path, "/login");
    server.restart();
    assert_eq!(server.setup_path(), None);
}

#[test]
fn a_short_password_is_refused_beside_its_field() {
    let server = Server::start();
    let form = server.visitor().open(server.setup_path().unwrap()).form("Create my account");
    let page = form.set("username", "Maria").set("password", "chess").send().expect(422);
    assert_eq!(page.text("#password-error"), "A password needs at least 8 characters.");
    assert_eq!(page.form("Create my account").value("username"), "Maria");
    assert!(!page.html.contains("chess"));
}

#[test]
fn signing_in_returns_to_the_page_that_was_wanted_and_never_to_another_site() {
    let club = Club::start(&trees(4), 3);
    let form = club.server.visitor().open(&club.path).form("Sign in");
    let form = form.set("username", " MARIA ").set("password", PASSWORD);
    assert_eq!(form.send().path, club.path);
    for next in
        ["//elsewhere.example", "https://elsewhere.example", "/\\elsewhere.example", "/\t/x"]
    {
        assert_eq!(form.clone().set("next", next).send().path, "/");
    }
}

#[test]
fn a_wrong_password_and_an_unknown_name_get_the_same_answer() {
    let server = Server::start();
    server.administrator();
    let [known, unknown] =
        ["maria", "nobody"].map(|name| server.visitor().sign_in(name, "wrong").expect(422));
    assert_eq!(known.text("[role=alert]"), "That username and password do not match.");
    assert_eq!(known.text("main"), unknown.text("main"));
}

#[test]
fn guessing_at_one_account_does_not_lock_out_another() {
    let server = Server::start();
    server.organiser(&server.administrator(), "ben");
    assert!((0..200).filter(|_| guess(&server, "maria", "") == 429).count() > 150);
    server.visitor().sign_in("ben", PASSWORD).expect(200);
}

#[test]
fn signing_out_ends_the_sign_in_on_the_server() {
    let server = Server::start();
    server.administrator();
    let body = format!("username=maria&password={PASSWORD}");
    let visitor = server.visitor();
    let cookie = visitor.request("POST", "/login", &[], &body).header("set-cookie").to_owned();
    assert!(
        cookie.contains("HttpOnly")
            && cookie.contains("SameSite=Lax")
            && !cookie.contains("Secure")
    );
    let stolen = [("cookie", cookie.split(';').next().unwrap())];
    server.visitor().request("GET", "/", &stolen, "").expect(200);

    visitor.open("/").press("Sign out");

    server.visitor().request("GET", "/", &stolen, "").expect(303);
}

#[test]
fn a_sign_in_survives_a_restart_but_not_a_month() {
    let mut club = Club::start(&trees(4), 3);
    club.server.advance(days(29));
    assert_eq!(club.home().path, club.path);
    club.server.advance(days(2));
    assert!(club.home().path.starts_with("/login"));
}

#[test]
fn a_sign_in_ends_at_night_and_not_at_the_hour_that_it_began() {
    let mut club = Club::start(&trees(4), 3);
    // From nine in the morning to a minute before four.
    club.server.advance(days(30) - minutes(5 * 60 + 1));
    assert_eq!(club.home().path, club.path);
    club.server.advance(minutes(2));
    assert!(club.home().path.starts_with("/login"));
}

#[test]
fn changing_the_password_signs_other_devices_out() {
    let server = Server::start();
    let (laptop, phone) = (server.administrator(), server.visitor());
    phone.sign_in("maria", PASSWORD);
    let form = laptop.open("/account").form("Change password").set("password", "a new secret");
    form.clone()
        .set("current", "wrong")
        .send()
        .expect(422)
        .assert_says("not your current password");

    form.set("current", PASSWORD).send().assert_says("Your password is changed");

    assert_eq!((laptop.open("/").path, phone.open("/").path), ("/".into(), "/login".into()));
    phone.sign_in("maria", PASSWORD).expect(422);
    phone.sign_in("maria", "a new secret").expect(200);
}

#[test]
fn the_command_line_resets_a_lost_password_while_the_server_runs() {
    let server = Server::start();
    let forgetful = server.administrator();
    assert_eq!(
        server.command(&["user", "reset", "nobody"], "a new secret\n").status.code(),
        Some(3)
    );
    assert!(server.command(&["user", "reset", "maria"], "a new secret\n").status.success());
    assert_eq!(forgetful.open("/").path, "/login");
    forgetful.sign_in("maria", "a new secret").expect(200);

    assert!(server.command(&["user", "add", "ben"], "another secret\n").status.success());
    assert_eq!(server.command(&["user", "list"], "").stdout, b"ben\nmaria\n");
    server.visitor().sign_in("ben", "another secret").expect(200);
}

#[test]
fn a_removed_organiser_leaves_their_groups_to_the_administrator() {
    let server = Server::start();
    let maria = server.administrator();
    let ben = server.organiser(&maria, "ben");
    ben.open("/groups/new").form("Create group").set("name", "Year 6").send().expect(200);
    let twice = maria.open("/organisers").form("Add organiser").set("username", "Ben");
    twice.set("password", PASSWORD).send().expect(422).assert_says("already an organiser");
    assert!(!maria.open("/").html.contains("Year 6"));

    maria.open("/organisers").press("Remove ben");

    maria.open("/").assert_says("Year 6");
    assert_eq!(ben.open("/").path, "/login");
}

fn guess(server: &Server, username: &str, forwarded_for: &str) -> u16 {
    let body = format!("username={username}&password=guess");
    server.visitor().request("POST", "/login", &[("x-forwarded-for", forwarded_for)], &body).status
}

#[test]
fn a_pupil_guessing_cannot_lock_out_the_teachers_own_browser() {
    let server = Server::start();
    let laptop = server.administrator();
    laptop.open("/").press("Sign out");
    let class_computer = server.visitor();
    class_computer.sign_in("maria", PASSWORD).press("Sign out");

    assert!((0..30).any(|_| guess(&server, "maria", "") == 429));
    assert!((0..1000).any(|pupil| guess(&server, &format!("pupil{pupil}"), "") == 429));

    assert_eq!(laptop.sign_in("maria", PASSWORD).expect(200).path, "/");
    laptop.open("/").press("Sign out");
    assert!((0..40).any(|_| class_computer.sign_in("maria", "guess").status == 429));
    laptop.sign_in("maria", PASSWORD).expect(200);
}

#[test]
fn an_unknown_name_is_limited_as_a_known_one_is() {
    let server = Server::start();
    server.administrator();
    for name in ["maria", "nobody"] {
        assert!((0..10).all(|_| guess(&server, name, "") == 422));
        assert!((0..20).any(|_| guess(&server, name, "") == 429));
    }
}

#[test]
fn the_current_password_cannot_be_guessed_from_an_unattended_laptop() {
    let server = Server::start();
    let change = server.administrator().open("/account").form("Change password");
    let change = change.set("current", "guess").set("password", "a new secret");
    assert!((0..30).any(|_| change.send().text("[role=alert]").contains("Too many attempts")));
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_trusted_proxy() {
    let direct = Server::start();
    direct.administrator();
    assert!((0..30).any(|n| guess(&direct, "maria", &format!("192.0.2.{n}")) == 429));

    let proxied = Server::start_with(&["--trusted-proxy", "127.0.0.0/8"]);
    proxied.administrator();
    assert!((0..30).all(|n| guess(&proxied, "maria", &format!("192.0.2.{n}")) == 422));
    let claiming = |n| format!("192.0.2.{n}, 198.51.100.1");
    assert!((0..30).any(|n| guess(&proxied, "maria", &claiming(n)) == 429));
    assert!((0..30).any(|n| guess(&proxied, "maria", &format!("2001:db8::{n}")) == 429));
}

#[test]
fn behind_https_every_cookie_is_secure() {
    let server = Server::start_with(&["--base-url", "https://chess.example.org"]);
    server.administrator();
    let body = format!("username=maria&password={PASSWORD}");
    let answer = server.visitor().request("POST", "/login", &[], &body);
    let cookies: Vec<_> = answer.headers.get_all("set-cookie").iter().collect();
    assert_eq!(cookies.len(), 2);
    for cookie in cookies {
        assert!(cookie.to_str().unwrap().ends_with("; HttpOnly; SameSite=Lax; Secure"));
    }
}

#[test]
fn no_token_or_name_is_logged_and_no_token_that_grants_changes_is_stored() {
    let club =
        Club::set_up_on(Server::start_with(&["--verbose"]), |form| form.set("names", &trees(4)));
    club.pair();
    let (public, helper) = (club.share(), club.helper_link());
    club.server.visitor().open(&public).expect(200);
    let result = club.server.visitor().open(&helper).form("Draw");
    result.send().expect(200);
    club.server.sql("DROP TABLE changes".into());
    result.send().expect(500);

    let cookies = club.teacher.cookies();
    let mut secrets: Vec<_> =
        cookies.split("; ").filter_map(|pair| pair.split('=').nth(1)).collect();
    secrets.extend([&helper[3..], &club.server.setup_path().unwrap()[13..], PASSWORD]);
    let (log, stored) = (club.server.log(), club.server.everything_stored().concat());
    assert!(log.contains("request failed") && stored.contains("Cedar") && secrets.len() == 5);
    for secret in secrets {
        assert!(!log.contains(secret) && !stored.contains(secret), "{secret}");
    }
    assert!(!log.contains(&public[3..]) && !log.contains("Cedar"));
}

#[test]
fn the_administrator_resets_a_colleagues_password() {
    let server = Server::start();
    let maria = server.administrator();
    let ben = server.organiser(&maria, "ben");
    let form = maria.open("/organisers").form("Reset password").choose("organiser", "ben");
    form.clone().set("new-password", "chess").send().expect(422).assert_says("at least 8");
    let form = form.set("new-password", "a new secret");
    ben.post(&form.action, &form.fields).expect(404);
    form.clone().set("organiser", "1").send().expect(404);

    form.send().assert_says("The password of ben is changed");

    assert_eq!(ben.open("/").path, "/login");
    ben.sign_in("ben", "a new secret").expect(200);
}
