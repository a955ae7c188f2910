//! One self-contained page. The templates escape every value, and the page's policy allows only our own script.

mod comparison;
pub(super) mod view;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use serde_json::{Value as Json, json};
use sha2::{Digest, Sha256};

use crate::model::report::Report;
use crate::model::stress::StressReport;
use crate::model::text::printable;

pub(super) const SCRIPT: &str = include_str!("page.js");
const TEMPLATES: [(&str, &str); 6] = [
    ("page.html", include_str!("page.html.jinja")),
    ("parts.html", include_str!("parts.html.jinja")),
    ("results.html", include_str!("results.html.jinja")),
    ("run.html", include_str!("run.html.jinja")),
    ("stress.html", include_str!("stress.html.jinja")),
    ("page.css", include_str!("page.css")),
];

pub fn render(report: &Report) -> String {
    let view = json!({"problem": report.problem, "sandbox": report.sandbox.level, "run": view::of_run(report)});
    Pages::new(&[], SCRIPT).render("run.html", view)
}

pub fn render_stress(report: &StressReport) -> String {
    Pages::new(&[], SCRIPT).render("stress.html", view::of_stress(report))
}

fn spell_out_controls(value: &mut Json) {
    match value {
        Json::String(text) => *text = printable(text),
        Json::Array(items) => items.iter_mut().for_each(spell_out_controls),
        Json::Object(fields) => fields.values_mut().for_each(spell_out_controls),
        _ => {}
    }
}

/// The templates, parsed once for any number of pages.
pub(super) struct Pages {
    environment: minijinja::Environment<'static>,
    script_digest: String,
}

impl Pages {
    /// With templates of its `own`, and the one `script` that its pages may run.
    pub fn new(own: &[(&'static str, &'static str)], script: &'static str) -> Self {
        let mut environment = crate::model::text::templates();
        // A name that ends in .html turns escaping on.
        for (name, source) in TEMPLATES.iter().chain(own).chain(&[("page.js", script)]) {
            environment.add_template(name, source).expect("the templates are fixed");
        }
        Self { environment, script_digest: BASE64_STANDARD.encode(Sha256::digest(script)) }
    }

    pub fn render(&self, template: &str, mut view: Json) -> String {
        spell_out_controls(&mut view);
        view["script_digest"] = self.script_digest.as_str().into();
        let page = self.environment.get_template(template).and_then(|template| template.render(Serde(&view)));
        page.expect("the page's templates are fixed, and fit every view")
    }
}
