//! The macros in templates/components, called as a page would call them.

use askama::Template;
use scraper::{Html, Selector};

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"
{% import "components/icon.html" as icons %}
{% import "components/menu.html" as menus %}
{% import "components/notice.html" as notices %}
{% include "components/sprite.html" %}
{{ icons::piece("Black") }}
{% call menus::menu(name) %}{{ menus::link("/print", name, icon = "print", hint = "On A4") }}{% endcall %}
{% call menus::menu("to print", text = "Sheet") %}<button>Slips</button>{% endcall %}
{% call notices::notice() %}<p>{{ name }}</p>{% endcall %}
{% call notices::notice("success") %}<p>Saved</p>{% endcall %}
{% call notices::notice("warning", id = "late") %}<p>Late</p>{% endcall %}
"#
)]
struct Sampler {
    name: String,
}

const NAME: &str = "<i>\"Ada\"";

fn sampler() -> Html {
    Html::parse_document(&Sampler { name: NAME.into() }.render().unwrap())
}

fn selector(text: &str) -> Selector {
    Selector::parse(text).unwrap()
}

#[test]
fn each_icon_points_at_something() {
    let (page, icons) = (sampler(), selector("[href]:not(a)"));
    let ids: Vec<_> = page.select(&icons).filter_map(|each| each.attr("href")).collect();
    assert_eq!(ids.len(), 6);
    for id in ids {
        assert_eq!(page.select(&selector(id)).count(), 1, "{id}");
    }
}

#[test]
fn names_stay_text_and_only_what_is_wrong_is_announced() {
    let page = sampler();
    assert_eq!(page.select(&selector("i")).count(), 0);
    let alerts = selector("[role=alert]");
    let alerts: Vec<String> = page.select(&alerts).map(|alert| alert.text().collect()).collect();
    assert_eq!(alerts.iter().map(|text| text.trim()).collect::<Vec<_>>(), ["Late"]);
}
