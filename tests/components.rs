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
{% import "components/table.html" as tables %}
{% import "components/form_row.html" as forms %}
{% include "components/sprite.html" %}
{{ icons::piece("Black") }}
{% call menus::menu(name) %}{{ menus::link("/print", name, icon = "print", hint = "On A4") }}{% endcall %}
{% call menus::menu("to print", text = "Sheet") %}<button>Slips</button>{% endcall %}
{% call notices::notice() %}<p>{{ name }}</p>{% endcall %}
{% call notices::notice("success") %}<p>Saved</p>{% endcall %}
{% call notices::notice("warning", id = "late") %}<p>Late</p>{% endcall %}
{% call notices::empty("knight") %}<p>Add a player.</p>{% endcall %}
{% call tables::table(name, scrolls = true) %}<tr>{{ tables::column("Name", "who") }}</tr>{% endcall %}
{% call forms::row("a", "A", hint = name) %}<input {{ forms::attributes("a", hint = name) }}>{% endcall %}
{% call forms::row("b", "B", error = name) %}<input {{ forms::attributes("b", error = name) }}>{% endcall %}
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
fn each_icon_label_and_description_points_at_something() {
    let page = sampler();
    for (attribute, count) in [("href", 7), ("for", 2), ("aria-describedby", 2)] {
        let pointers = selector(&format!("[{attribute}]:not(a)"));
        let ids: Vec<_> = page.select(&pointers).filter_map(|each| each.attr(attribute)).collect();
        assert_eq!(ids.len(), count, "{attribute}");
        for id in ids {
            let target = selector(&format!("#{}", id.trim_start_matches('#')));
            assert_eq!(page.select(&target).count(), 1, "{id}");
        }
    }
}

#[test]
fn names_stay_text_and_only_what_is_wrong_is_announced() {
    let page = sampler();
    assert_eq!(page.select(&selector("i")).count(), 0);
    let alerts = selector("[role=alert]");
    let alerts: Vec<String> = page.select(&alerts).map(|alert| alert.text().collect()).collect();
    assert_eq!(alerts.iter().map(|text| text.trim()).collect::<Vec<_>>(), ["Late", NAME]);
}
