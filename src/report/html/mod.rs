//! One self-contained page. The templates escape every value, and the page's policy allows only our own script.

mod comparison;
pub(super) mod view;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use serde_json::Value as Json;
use sha2::{Digest, Sha256};

use crate::model::report::Report;
use crate::model::stress::StressReport;
use crate::model::text::printable;

const SCRIPT: &str = include_str!("page.js");
const TEMPLATES: [(&str, &str); 6] = [
    ("page.html", include_str!("page.html.jinja")),
    ("parts.html", include_str!("parts.html.jinja")),
    ("run.html", include_str!("run.html.jinja")),
    ("stress.html", include_str!("stress.html.jinja")),
    ("page.css", include_str!("page.css")),
    ("page.js", SCRIPT),
];

pub fn render(report: &Report) -> String {
    page("run.html", view::of_run(report))
}

pub fn render_stress(report: &StressReport) -> String {
    page("stress.html", view::of_stress(report))
}

fn spell_out_controls(value: &mut Json) {
    match value {
        Json::String(text) => *text = printable(text),
        Json::Array(items) => items.iter_mut().for_each(spell_out_controls),
        Json::Object(fields) => fields.values_mut().for_each(spell_out_controls),
        _ => {}
    }
}

fn page(template: &str, view: Json) -> String {
    page_among(&[], template, view)
}

/// For a page that brings templates of its `own`.
pub(super) fn page_among(own: &[(&'static str, &'static str)], template: &str, mut view: Json) -> String {
    spell_out_controls(&mut view);
    view["script_digest"] = BASE64_STANDARD.encode(Sha256::digest(SCRIPT)).into();
    let mut environment = crate::model::text::templates();
    // A name that ends in .html turns escaping on.
    TEMPLATES
        .into_iter()
        .chain(own.iter().copied())
        .try_for_each(|(name, source)| environment.add_template(name, source))
        .and_then(|()| environment.get_template(template)?.render(Serde(&view)))
        .expect("the page's templates are fixed, and fit every view")
}
