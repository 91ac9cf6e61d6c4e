//! A browser without JavaScript: it follows links and fills in the forms that it is served.

use std::{
    collections::BTreeMap,
    sync::{Arc, Barrier, Mutex},
    thread,
};

use scraper::{ElementRef, Html, Selector};
use ureq::{Agent, http};

/// How a test fails when the server is not there.
pub const NO_ANSWER: &str = "no answer";

/// Where the server is listening. None once it has stopped, as its port may then go to another.
pub type Origin = Arc<Mutex<Option<String>>>;

#[derive(Clone)]
pub struct Visitor {
    agent: Agent,
    origin: Origin,
    cookies: Arc<Mutex<BTreeMap<String, String>>>,
}

pub type Fields = Vec<(String, String)>;

impl Visitor {
    pub fn new(origin: Origin) -> Self {
        let config = Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let agent = config.proxy(None).max_idle_connections(0).build().into();
        Self { agent, origin, cookies: Arc::default() }
    }

    fn origin(&self) -> String {
        let origin = self.origin.lock().unwrap().clone();
        origin.ok_or("the server has stopped").expect(NO_ANSWER)
    }

    pub fn open(&self, path: &str) -> Page {
        self.follow(self.request("GET", path, &[], ""))
    }

    pub fn post(&self, path: &str, fields: &Fields) -> Page {
        self.follow(self.submit(path, fields))
    }

    /// With no redirect followed.
    pub fn submit(&self, path: &str, fields: &Fields) -> Page {
        let body = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
        self.request("POST", path, &[("origin", &self.origin())], &body)
    }

    pub fn cookies(&self) -> String {
        let jar = self.cookies.lock().unwrap();
        jar.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join("; ")
    }

    pub fn sign_in(&self, username: &str, password: &str) -> Page {
        self.open("/login")
            .form("Sign in")
            .set("username", username)
            .set("password", password)
            .send()
    }

    /// One request, with no redirect followed.
    pub fn request(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> Page {
        let path = path.split('#').next().unwrap();
        let mut request =
            http::Request::builder().method(method).uri(format!("{}{path}", self.origin()));
        if !headers.iter().any(|(name, _)| *name == "cookie") {
            request = request.header("cookie", self.cookies());
        }
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        let answer = self.agent.run(request.body(body).unwrap()).expect(NO_ANSWER);
        let (parts, mut body) = answer.into_parts();
        for cookie in parts.headers.get_all("set-cookie") {
            let pair = cookie.to_str().unwrap().split(';').next().unwrap();
            let (name, value) = pair.split_once('=').unwrap();
            self.cookies.lock().unwrap().insert(name.into(), value.into());
        }
        let bytes = body.read_to_vec().expect(NO_ANSWER);
        let (status, html) = (parts.status.as_u16(), String::from_utf8_lossy(&bytes).into_owned());
        let (visitor, path) = (self.clone(), path.to_owned());
        Page { visitor, path, status, headers: parts.headers, html, bytes }
    }

    fn follow(&self, page: Page) -> Page {
        match page.header("location") {
            "" => page,
            location => self.open(location),
        }
    }
}

#[derive(Clone)]
pub struct Page {
    visitor: Visitor,
    pub headers: http::HeaderMap,
    pub path: String,
    pub status: u16,
    pub html: String,
    pub bytes: Vec<u8>,
}

fn select<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).unwrap()).collect()
}

fn text_of(element: ElementRef) -> String {
    element.text().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn label_of(element: ElementRef) -> String {
    element.attr("aria-label").map_or_else(|| text_of(element), str::to_owned)
}

impl Page {
    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{} says: {}", self.path, self.text("main"));
        self
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn texts(&self, selector: &str) -> Vec<String> {
        let document = Html::parse_document(&self.html);
        select(document.root_element(), selector).into_iter().map(text_of).collect()
    }

    pub fn text(&self, selector: &str) -> String {
        self.texts(selector).join(" ")
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        let document = Html::parse_document(&self.html);
        let found = select(document.root_element(), selector);
        found.iter().filter_map(|element| element.attr(name)).map(str::to_owned).collect()
    }

    /// The cells of each body row of a table.
    pub fn rows(&self, table: &str) -> Vec<Vec<String>> {
        let document = Html::parse_document(&self.html);
        let rows = select(document.root_element(), &format!("{table} tbody tr"));
        rows.into_iter()
            .map(|row| select(row, "th, td").into_iter().map(text_of).collect())
            .collect()
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) -> &Self {
        assert!(self.text("body").contains(words), "no “{words}” in: {}", self.text("body"));
        self
    }

    /// The first element that matches and holds `words`, as if it were the whole page.
    #[track_caller]
    pub fn part(&self, selector: &str, words: &str) -> Self {
        let document = Html::parse_document(&self.html);
        let found = select(document.root_element(), selector);
        let found = found.into_iter().find(|element| text_of(*element).contains(words));
        let found =
            found.unwrap_or_else(|| panic!("no {selector} with “{words}”: {}", self.text("body")));
        Self { html: found.html(), ..self.clone() }
    }

    #[track_caller]
    pub fn click(&self, link: &str) -> Self {
        let document = Html::parse_document(&self.html);
        let links = select(document.root_element(), "a");
        let found = links.iter().find(|element| text_of(**element).starts_with(link));
        let found = found.unwrap_or_else(|| panic!("no link “{link}” in: {}", self.text("body")));
        let href = found.attr("href").unwrap();
        let folder =
            if href.starts_with('/') { "" } else { self.path.trim_end_matches(|it| it != '/') };
        self.visitor.open(&format!("{folder}{href}"))
    }

    #[track_caller]
    pub fn press(&self, button: &str) -> Self {
        self.form(button).send()
    }

    /// The form of the button with that label, or failing that of the first whose label starts so.
    #[track_caller]
    pub fn form(&self, label: &str) -> Form {
        let document = Html::parse_document(&self.html);
        let buttons = select(document.root_element(), "button");
        let exact = buttons.iter().find(|button| label_of(**button) == label);
        let button =
            exact.or_else(|| buttons.iter().find(|button| label_of(**button).starts_with(label)));
        let button =
            button.unwrap_or_else(|| panic!("no button “{label}” in: {}", self.text("body")));
        self.form_of(*button)
    }

    /// The label and the form of each button inside the elements that match.
    pub fn forms(&self, within: &str) -> Vec<(String, Form)> {
        let document = Html::parse_document(&self.html);
        let selector = format!("{within} button:not([type=button]):not([disabled])");
        let buttons = select(document.root_element(), &selector).into_iter();
        buttons.map(|button| (label_of(button), self.form_of(button))).collect()
    }

    fn form_of(&self, button: ElementRef) -> Form {
        let mut forms = button.ancestors().filter_map(ElementRef::wrap);
        let form = forms.find(|element| element.value().name() == "form").unwrap();
        let mut fields: Fields = select(form, "[name]").into_iter().filter_map(field_of).collect();
        fields.extend(
            button.attr("name").zip(button.attr("value")).map(|(n, v)| (n.into(), v.into())),
        );
        Form {
            page: Self { html: form.html(), ..self.clone() },
            action: button.attr("formaction").or(form.attr("action")).unwrap().to_owned(),
            is_query: form.attr("method") == Some("get"),
            fields,
        }
    }
}

/// What a control sends if it is left as it was served.
fn field_of(control: ElementRef) -> Option<(String, String)> {
    let value = match (control.value().name(), control.attr("type")) {
        ("input", Some("checkbox" | "radio")) if control.attr("checked").is_none() => return None,
        ("input", _) => control.attr("value").unwrap_or_default().to_owned(),
        ("textarea", _) => control.text().collect(),
        ("select", _) => {
            let options = [select(control, "option[selected]"), select(control, "option")].concat();
            options.first()?.attr("value")?.to_owned()
        }
        _ => return None,
    };
    Some((control.attr("name")?.to_owned(), value))
}

#[derive(Clone)]
pub struct Form {
    page: Page,
    is_query: bool,
    pub action: String,
    pub fields: Fields,
}

impl Form {
    #[track_caller]
    pub fn set(mut self, name: &str, value: &str) -> Self {
        assert!(!self.page.texts(&format!("[name='{name}']")).is_empty(), "no field {name}");
        self.fields.retain(|(other, _)| other != name);
        self.fields.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Types into its first box for longer text.
    #[track_caller]
    pub fn write(self, text: &str) -> Self {
        let name = self.page.attributes("textarea", "name").remove(0);
        self.set(&name, text)
    }

    /// Whether it is posted, and not a way to open a page.
    pub fn is_change(&self) -> bool {
        !self.is_query
    }

    pub fn value(&self, name: &str) -> &str {
        self.fields.iter().find(|(other, _)| other == name).map_or("", |(_, value)| value)
    }

    /// The name, value and type of the box or radio button with that label.
    #[track_caller]
    fn input(&self, label: &str) -> [String; 3] {
        let label = self.page.part("label.choice", label);
        ["name", "value", "type"].map(|attribute| label.attributes("input", attribute).remove(0))
    }

    #[track_caller]
    pub fn tick(self, label: &str) -> Self {
        let [name, value, kind] = self.input(label);
        let mut form = self.untick(label);
        form.fields.retain(|(other, _)| kind != "radio" || *other != name);
        form.fields.push((name, value));
        form
    }

    #[track_caller]
    pub fn untick(mut self, label: &str) -> Self {
        let [name, value, _] = self.input(label);
        self.fields.retain(|field| *field != (name.clone(), value.clone()));
        self
    }

    /// Picks the option with those words from the list of that name.
    #[track_caller]
    pub fn choose(self, name: &str, option: &str) -> Self {
        let option = self.page.part(&format!("select[name='{name}'] option"), option);
        let value = option.attributes("option", "value").remove(0);
        self.set(name, &value)
    }

    /// Picks a different option in each list that must have one and has none.
    pub fn with_any_choices(mut self) -> Self {
        for (name, place) in self.page.attributes("select[required]", "name").iter().zip(1..) {
            let options = self.page.attributes(&format!("[name='{name}'] option"), "value");
            if let Some(option) = options.get(place).filter(|_| self.value(name).is_empty()) {
                self = self.set(name, option);
            }
        }
        self
    }

    /// Unticks a name on the register, and says what the absence is worth.
    #[track_caller]
    pub fn away(self, player: &str, worth: &str) -> Self {
        let [_, id, _] = self.input(player);
        self.untick(player).choose(&format!("away-{id}"), worth)
    }

    pub fn send(&self) -> Page {
        if !self.is_query {
            return self.page.visitor.post(&self.action, &self.fields);
        }
        let query =
            form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.fields).finish();
        self.page.visitor.open(&format!("{}?{query}", self.action.split('#').next().unwrap()))
    }
}

pub fn all_at_once(forms: &[Form]) -> Vec<Page> {
    let start = Barrier::new(forms.len());
    let send = |form: &Form| {
        start.wait();
        form.send()
    };
    thread::scope(|scope| {
        let senders: Vec<_> = forms.iter().map(|form| scope.spawn(|| send(form))).collect();
        senders.into_iter().map(|sender| sender.join().unwrap()).collect()
    })
}
