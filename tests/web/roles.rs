//! Every route in `routes.txt`, as every kind of person.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{Club, Page, Server, Visitor, trees};

const GUESS: &str = "23456789abcdefghijkm";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Visitor,
    PublicLink,
    Helper,
    OtherOrganiser,
    Administrator,
    Colleague,
    Owner,
}

impl Role {
    fn is_among(self, audience: &str) -> bool {
        match audience {
            "anyone" => true,
            "nobody" => false,
            "link" => self == Self::PublicLink,
            "helper" => self == Self::Helper,
            "signed-in" => !matches!(self, Self::Visitor | Self::PublicLink | Self::Helper),
            "administrator" => self == Self::Administrator,
            "keeper" => matches!(self, Self::Owner | Self::Colleague),
            other => panic!("routes.txt has an unknown audience, {other}"),
        }
    }
}

/// Method, route and audience.
fn routes() -> Vec<[&'static str; 3]> {
    routes_in(include_str!("routes.txt"))
}

fn routes_in(list: &'static str) -> Vec<[&'static str; 3]> {
    let lines = list.lines().filter(|line| !line.starts_with('#'));
    let rules =
        lines.filter_map(|line| line.split_whitespace().collect::<Vec<_>>().try_into().ok());
    let each = |[methods, route, audience]: [&'static str; 3]| {
        methods.split(',').map(move |method| [method, route, audience])
    };
    rules.flat_map(each).collect()
}

/// Olive's group, with a Swiss that has a timetable, a camp, a match, an event, and a tournament in
/// the bin.
struct School {
    club: Club,
    administrator: Visitor,
    colleague: Visitor,
    stranger: Visitor,
    public: String,
    camp_public: String,
    match_public: String,
    group_public: String,
    event_public: String,
    helper: String,
    group: String,
    /// What each other parameter stands for, by the word before it.
    items: BTreeMap<&'static str, String>,
}

fn last_part(path: &str) -> String {
    path.rsplit('/').next().unwrap().to_owned()
}

impl School {
    fn open() -> Self {
        let server = Server::start();
        let administrator = server.administrator();
        let [teacher, colleague, stranger] =
            ["olive", "ben", "eve"].map(|name| server.organiser(&administrator, name));
        let form = teacher.open("/groups/new").form("Create group");
        let group = form.set("name", "Year 5").set("names", &trees(8)).send().expect(200);
        group.click("Settings").form("Share with them").tick("ben").send().expect(200);
        let new = || group.click("New tournament").form("Create tournament").set("name", "Autumn");

        let path = new().send().path;
        let mut club = Club { server, teacher, path };
        let binned = last_part(&club.path);
        club.open("settings").press("Delete").expect(200);
        club.path = new().tick("Drop-in").send().press("Start play").expect(200).path;
        let camp_public = last_part(&club.share());
        club.path = new().tick("Team match").send().expect(200).path;
        let team = club.open("teams").press("Make even teams").click("Team 1").path;
        let match_public = last_part(&club.share());
        club.path = new().send().expect(200).path;
        let timed = club.open("settings").form("Save").set("start", "10:00");
        timed.set("round-minutes", "20").send().expect(200);
        club.avoid(&["Ash", "Birch"], "Never");
        let round = club.pair();

        let first = |page: Page, links| last_part(&page.attributes(links, "href")[0]);
        let avoid =
            club.group().click("Avoid list").attributes("form[action*='/avoid/']", "action");
        let remove_eve = administrator.open("/organisers").form("Remove eve").action;
        let of_group = |page: &str| club.teacher.open(&format!("{}/{page}", club.group().path));
        let friendly = of_group("friendlies").press("Ash").press("Birch").press("Draw");
        let season = of_group("seasons").press("Save the season");
        let desk = of_group("new-event").press("Create event").expect(200);
        let event_public = first(desk.click("Share").press("Make a public link"), "#public-link");
        let names = format!("{}/share/names", desk.path);
        club.teacher.post(&names, &vec![("schools".into(), "true".into())]).expect(200);
        let items = BTreeMap::from([
            ("events", last_part(&desk.path)),
            ("sections", first(desk.click("Sections"), "a[href*='/sections/']")),
            ("print", "pairings".into()),
            ("friendlies", first(friendly, "#latest a")),
            ("seasons", first(season, "a[href*='/seasons/']")),
            ("tables", "season".into()),
            ("rounds", "1".into()),
            ("prizes", "0".into()),
            ("teams", last_part(&team)),
            ("matches", "1".into()),
            ("standings", "1".into()),
            ("sheets", "workbook.xlsx".into()),
            ("games", last_part(&round.form("Draw").action)),
            ("players", first(club.open("standings"), ".standings .who a")),
            ("members", first(club.group().click("Roster"), "a[href*='/members/']")),
            ("avoid", last_part(&avoid[0])),
            ("organisers", last_part(remove_eve.trim_end_matches("/remove"))),
            ("bin", binned),
        ]);
        let helper = club.open("share").form("Make a helper link").tick("run the room").send();
        let (public, helper) = (last_part(&club.share()), first(helper, "#helper-link"));
        let group_public = first(of_group("link").press("Make"), "#public-link");
        let group = last_part(&club.group().path);
        Self {
            club,
            administrator,
            colleague,
            stranger,
            public,
            camp_public,
            match_public,
            group_public,
            event_public,
            helper,
            group,
            items,
        }
    }

    fn path(&self, route: &str, token: &str) -> String {
        let token = match route.get(..3).filter(|_| token == self.public) {
            Some("/t/") if route.contains("/teams/") => &self.match_public,
            Some("/g/") => &self.group_public,
            Some("/e/") => &self.event_public,
            _ => token,
        };
        let by_day = route.starts_with("/t/{token}/standings/") && token == self.public;
        let path = (route.replace("{token}", if by_day { &self.camp_public } else { token }))
            .replace("{tournament}", &last_part(&self.club.path))
            .replace("{group}", &self.group)
            .replace("{*file}", "live.js");
        let mut parts: Vec<_> = path.split('/').collect();
        for index in 1..parts.len() {
            if parts[index].starts_with('{') {
                parts[index] = &self.items[parts[index - 1]];
            }
        }
        parts.join("/")
    }

    /// Whoever holds a token tries it everywhere that one is asked for, the cookie included.
    fn request(&self, role: Role, method: &str, route: &str) -> Page {
        let (token, cookie) = match role {
            Role::Visitor => (GUESS, String::new()),
            Role::PublicLink => (&*self.public, format!("nextboard={}", self.public)),
            Role::Helper => (&*self.helper, format!("nextboard={}", self.helper)),
            Role::OtherOrganiser => (GUESS, self.stranger.cookies()),
            Role::Administrator => (GUESS, self.administrator.cookies()),
            Role::Colleague => (GUESS, self.colleague.cookies()),
            Role::Owner => (GUESS, self.club.teacher.cookies()),
        };
        let visitor = self.club.server.visitor();
        visitor.request(method, &self.path(route, token), &[("cookie", &cookie)], "")
    }
}

fn is_turned_away(answer: &Page) -> bool {
    answer.status == 404
        || answer.header("location").starts_with("/login") && answer.path != "/logout"
}

fn try_every_route(role: Role) {
    let school = School::open();
    let (allowed, forbidden): (Vec<_>, Vec<_>) =
        routes().into_iter().partition(|[_, _, audience]| role.is_among(audience));
    let stored = school.club.server.everything_stored();
    for [method, route, _] in forbidden {
        let answer = school.request(role, method, route);
        assert!(is_turned_away(&answer), "{method} {route} gave {}", answer.status);
    }
    assert_eq!(school.club.server.everything_stored(), stored);

    let sees_the_class = role.is_among("keeper") || matches!(role, Role::PublicLink | Role::Helper);
    for [method, route, _] in allowed {
        let answer = school.request(role, method, route);
        assert!(
            !is_turned_away(&answer) && answer.status < 500,
            "{method} {route} gave {}",
            answer.status
        );
        assert!(sees_the_class || !answer.html.contains("Cedar"), "{method} {route}");
        assert!(
            answer.header("content-security-policy").starts_with("default-src 'self';"),
            "{route}"
        );
        assert!(answer.header("x-robots-tag").contains("noindex"), "{route}");
    }
}

#[test]
fn as_a_visitor() {
    try_every_route(Role::Visitor);
}

#[test]
fn with_a_public_link() {
    try_every_route(Role::PublicLink);
}

#[test]
fn with_a_helper_link() {
    try_every_route(Role::Helper);
}

#[test]
fn as_another_organiser() {
    try_every_route(Role::OtherOrganiser);
}

#[test]
fn as_the_administrator() {
    try_every_route(Role::Administrator);
}

#[test]
fn as_a_colleague() {
    try_every_route(Role::Colleague);
}

#[test]
fn as_the_owner() {
    try_every_route(Role::Owner);
}

#[test]
fn no_route_takes_a_method_that_is_not_listed() {
    let (school, mut listed) = (School::open(), BTreeMap::<_, BTreeSet<_>>::new());
    for [method, route, _] in routes() {
        listed.entry(route).or_default().insert(method);
    }
    for (route, methods) in listed {
        let answer = school.request(Role::Owner, "OPTIONS", route).expect(405);
        let taken = answer.header("allow").split(',').filter(|&method| method != "HEAD");
        assert_eq!(taken.collect::<BTreeSet<_>>(), methods, "{route}");
    }
}

#[test]
fn every_route_of_each_release_is_served_with_its_methods() {
    let school = School::open();
    let first = routes_in(include_str!("../fixtures/routes-0.1.0.txt"));
    assert_eq!(first.len(), 151);
    let second = routes_in(include_str!("../fixtures/routes-0.2.0.txt"));
    for [method, route, _] in first.into_iter().chain(second) {
        let answer = school.request(Role::Owner, "OPTIONS", route).expect(405);
        assert!(answer.header("allow").split(',').any(|taken| taken == method), "{method} {route}");
    }
}

#[test]
fn an_unparsable_parameter_is_not_found_once_signed_in() {
    let school = School::open();
    for route in
        ["/tournaments/x", "/tournaments/{tournament}/rounds/x", "/groups/{group}/members/x"]
    {
        let answer = school.request(Role::Owner, "GET", route).expect(404);
        assert_eq!(answer.text("h1"), "There is nothing at this address.");
        let answer = school.request(Role::Visitor, "GET", route);
        assert!(answer.header("location").starts_with("/login?next="), "{route}");
    }
}

/// Eve has a group, a tournament and links of her own, and puts Olive's ids in their paths and forms.
#[test]
fn ids_from_another_tournament_reach_nothing_in_it() {
    let mut school = School::open();
    let (olives, olives_group) = (last_part(&school.club.path), school.group.clone());
    let stored = school.club.server.everything_stored();
    let form = school.stranger.open("/tournaments/new").form("Create tournament");
    let path =
        form.set("name", "Other").set("new-group", "Others").set("names", "Pat\nSam").send().path;
    (school.club.teacher, school.club.path) = (school.stranger.clone(), path);
    let helper = last_part(&school.club.helper_link());
    let public = last_part(&school.club.share());
    school.group = last_part(&school.club.home().click("Others").path);

    let [member, player, game] = ["members", "players", "games"].map(|kind| &school.items[kind]);
    let members = ["member", "duplicate", "person"].map(|field| format!("{field}={member}"));
    let players =
        ["player", "first", "second", "white", "against"].map(|field| format!("{field}={player}"));
    let fields = format!(
        "{}&{}&group={olives_group}&id={olives}&listed={olives}&game={game}&result=draw&seen=playing\
         &name=Cedar&format=swiss&strength=never&archived=true&sure=yes&label=Mine&change=3",
        members.join("&"),
        players.join("&"),
    );
    let lone_player = format!("person={olives}.{player}&sure=yes");
    let reusing_her_id = format!("id={olives}&name=Mine&format=swiss");
    for [method, route, audience] in routes() {
        let path = school.path(route, if audience == "link" { &public } else { &helper });
        for fields in [&fields, &lone_player, &reusing_her_id] {
            let answer = match method {
                "GET" => school.stranger.request(method, &format!("{path}?{fields}"), &[], ""),
                _ if route.ends_with("/delete") || route == "/logout" => continue,
                _ => school.stranger.request(method, &path, &[], fields),
            };
            assert!(answer.status < 500, "{method} {route}");
            assert!(
                !["Ash", "Birch", "Autumn", "Year 5"]
                    .iter()
                    .any(|word| answer.text("h1, h2, bdi, label, a").contains(word)),
                "{method} {route}"
            );
        }
    }

    let now: BTreeSet<_> = school.club.server.everything_stored().into_iter().collect();
    assert_eq!(stored.iter().find(|row| !now.contains(*row)), None);
    let hers = [olives, olives_group, member.clone()].map(|id| id.replace('-', "").to_uppercase());
    let mut added = now.iter().filter(|row| !stored.contains(row));
    // A new group of Eve's own may have any id that no group has.
    let is_about_her =
        |row: &&String| !row.starts_with("groups ") && hers.iter().any(|id| row.contains(id));
    assert_eq!(added.find(is_about_her), None);
}
