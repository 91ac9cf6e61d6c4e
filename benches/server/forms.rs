//! Reads a page's links and forms, as a browser would.

use anyhow::{Context, Result};
use hyper::{Response, body::Bytes};
use scraper::{ElementRef, Html, Selector};

pub struct Page(Html);

/// What pressing one button sends.
pub struct Form {
    pub action: String,
    fields: Vec<(String, String)>,
}

fn select<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).expect("it is a selector")).collect()
}

impl Page {
    pub fn of(answer: &Response<Bytes>) -> Self {
        Self(Html::parse_document(&String::from_utf8_lossy(answer.body())))
    }

    /// The paths that the matching links lead to.
    pub fn links(&self, selector: &str) -> Vec<String> {
        let path = |url: &str| url.parse::<hyper::Uri>().ok().map(|url| url.path().to_owned());
        let links = select(self.0.root_element(), selector);
        links.into_iter().filter_map(|link| path(link.attr("href")?)).collect()
    }

    /// The form of each matching button.
    pub fn forms(&self, selector: &str) -> Vec<Form> {
        select(self.0.root_element(), selector).into_iter().filter_map(Form::of).collect()
    }

    /// The form of the first button whose label starts so.
    pub fn form(&self, label: &str) -> Result<Form> {
        let is_labelled = |it: &ElementRef| String::from_iter(it.text()).trim().starts_with(label);
        let button = select(self.0.root_element(), "button").into_iter().find(is_labelled);
        button.and_then(Form::of).with_context(|| format!("no button “{label}”"))
    }
}

impl Form {
    fn of(button: ElementRef) -> Option<Self> {
        let form = button
            .ancestors()
            .filter_map(ElementRef::wrap)
            .find(|it| it.value().name() == "form")?;
        let fields =
            select(form, "[name]:not(button)").into_iter().chain([button]).filter_map(field);
        let action = button.attr("formaction").or(form.attr("action"))?;
        Some(Self { action: action.to_owned(), fields: fields.collect() })
    }

    pub fn set(mut self, name: &str, value: &str) -> Self {
        self.fields.retain(|(other, _)| other != name);
        self.fields.push((name.into(), value.into()));
        self
    }

    pub fn body(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.fields).finish()
    }
}

fn field(control: ElementRef) -> Option<(String, String)> {
    let value = match (control.value().name(), control.attr("type")) {
        (_, Some("checkbox" | "radio")) if control.attr("checked").is_none() => return None,
        ("textarea", _) => control.text().collect(),
        ("select", _) => {
            let options = [select(control, "option[selected]"), select(control, "option")].concat();
            options.first()?.attr("value")?.to_owned()
        }
        _ => control.attr("value").unwrap_or_default().to_owned(),
    };
    Some((control.attr("name")?.to_owned(), value))
}
