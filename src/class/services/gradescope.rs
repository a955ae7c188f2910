//! Gradescope's "Export Submissions": a folder for each submission, and one file that says whose each is.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Read};

use serde::Deserialize;

use crate::class::download::{Item, claim};
use crate::class::identity::IdKind;
use crate::class::member::{HandedIn, Member};
use crate::model::gradebook::Service;
use crate::model::{ByteSize, Error, Result};

pub const METADATA: &str = "submission_metadata.yml";
const LARGEST: ByteSize = ByteSize::mib(2048);

/// The keys are Ruby's symbols.
#[derive(Deserialize)]
struct Submission {
    #[serde(rename = ":submitters", alias = "submitters", default)]
    submitters: Vec<Submitter>,
    #[serde(rename = ":created_at", alias = "created_at")]
    created_at: Option<String>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name", alias = "name")]
    name: Option<String>,
    #[serde(rename = ":sid", alias = "sid")]
    sid: Option<String>,
    #[serde(rename = ":email", alias = "email")]
    email: Option<String>,
}

/// The file also holds every test's output for every attempt, which can run to hundreds of megabytes.
fn without_results(file: &mut dyn BufRead) -> io::Result<String> {
    let (mut kept, mut key_indent, mut is_wanted) = (String::new(), None, false);
    for line in file.take(LARGEST.0).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim_end();
        let text = line.trim_start();
        let indent = line.len() - text.len();
        if indent == 0 && text.ends_with(':') {
            (key_indent, is_wanted) = (None, true);
        } else if indent == 0 {
            continue;
        } else if *key_indent.get_or_insert(indent) == indent && !text.starts_with('-') {
            is_wanted = ["submitters:", "created_at:"].iter().any(|key| text.trim_start_matches(':').starts_with(key));
        }
        if is_wanted {
            kept.extend([line, "\n"]);
        }
    }
    Ok(kept)
}

pub fn members(items: &mut Vec<Item>) -> Result<Vec<Member>> {
    let Some(((), metadata)) = claim(items, |item| (item.name == METADATA).then_some(())).pop() else {
        return Ok(Vec::new());
    };
    let unreadable = |cause: String| {
        Error::bad_input(format!("cannot read it: {cause}")).at(METADATA).fix("export the submissions again")
    };
    let text = metadata.read(without_results).map_err(|error| unreadable(error.to_string()))?;
    let submissions: BTreeMap<String, Submission> =
        serde_yaml::from_str(&text).map_err(|error| unreadable(error.to_string()))?;
    let mut members = Vec::new();
    let is_submission = |item: &Item| item.is_folder || submissions.contains_key(&item.name);
    for ((), item) in claim(items, |item| is_submission(item).then_some(())) {
        let submission = submissions.get(&item.name).filter(|it| !it.submitters.is_empty());
        let mut unnamed = item.member(Service::Gradescope, &item.name, None, "", &item.name);
        let Some(Submission { submitters, created_at }) = submission else {
            unnamed.student.withheld = Some(format!("{METADATA} does not say whose it is"));
            members.push(unnamed);
            continue;
        };
        if let Some(time) = created_at {
            unnamed.handed_in = time.parse().map_or(HandedIn::Unreadable(time.clone()), HandedIn::At);
        }
        for Submitter { name, sid, email } in submitters {
            let mut member = unnamed.clone();
            let [name, sid, email] = [name, sid, email].map(|it| it.as_deref().unwrap_or_default().trim().to_owned());
            member.identity.ids = vec![(IdKind::School, sid.clone()), (IdKind::Email, email.clone())];
            member.identity.ids.retain(|(_, id)| !id.is_empty());
            let student = &mut member.student;
            student.id = member.identity.ids.first().map_or(&name, |(_, id)| id).clone();
            student.fields.extend((!sid.is_empty()).then(|| ("sis user id".into(), sid)));
            student.team = (submitters.len() > 1).then(|| item.name.clone());
            (student.name, student.email) = (name, email);
            members.push(member);
        }
    }
    Ok(members)
}
