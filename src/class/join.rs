//! Joins a roster to a class by the ids that they share. Where that leaves a choice, nothing is joined.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use super::identity::{IdKind, bare, has_name};
use super::member::{HandedIn, Member, Origin};
use super::services::canvas;
use super::ungraded::Ungraded;
use crate::model::class::MOODLE_PARTICIPANT;
use crate::model::gradebook::Service;

/// The kinds that a folder's name or a column `id` may be, apart from a service's numbers.
const NAMED_BY_PEOPLE: [IdKind; 5] =
    [IdKind::Unknown, IdKind::School, IdKind::Email, IdKind::GitHub, IdKind::Repository];

/// Rows by number, each with the place among its ids of the one that matched.
type Found = BTreeMap<usize, usize>;

struct Index<'a> {
    rows: &'a [Member],
    by_id: HashMap<(IdKind, String), Found>,
    by_name: HashMap<String, Found>,
    /// Of most addresses in the roster. At that domain, what comes before the `@` is a login.
    domain: Option<&'a str>,
    has_canvas_ids: bool,
    /// Each team and group, by its bare name.
    teams: HashMap<String, &'a String>,
}

fn teams_of(row: &Member) -> impl Iterator<Item = &String> {
    row.student.team.iter().chain(&row.identity.groups)
}

impl<'a> Index<'a> {
    fn new(rows: &'a [Member]) -> Self {
        let (mut by_id, mut by_name, mut domains) =
            (HashMap::<_, Found>::new(), HashMap::<_, Found>::new(), BTreeMap::new());
        for (index, row) in rows.iter().enumerate() {
            for (place, (kind, id)) in row.identity.ids.iter().enumerate() {
                // A login is often an address.
                let kind = if id.contains('@') { IdKind::Email } else { *kind };
                by_id.entry((kind, id.to_lowercase())).or_default().entry(index).or_insert(place);
            }
            by_name.entry(bare(&row.student.name)).or_default().insert(index, 0);
            let domain = row.identity.ids.iter().find_map(|(_, id)| Some(id.split_once('@')?.1));
            domain.into_iter().for_each(|domain| *domains.entry(domain).or_insert(0) += 1);
        }
        let domain = domains.into_iter().find(|(_, count)| count * 2 > rows.len()).map(|(domain, _)| domain);
        let has_canvas_ids = rows.iter().any(|row| row.identity.id(IdKind::Canvas).is_some());
        let teams = rows.iter().flat_map(teams_of).map(|team| (bare(team), team)).collect();
        Self { rows, by_id, by_name, domain, has_canvas_ids, teams }
    }

    fn with_id(&self, kinds: &[IdKind], id: &str) -> Found {
        kinds
            .iter()
            .filter_map(|kind| self.by_id.get(&(*kind, id.to_lowercase())))
            .flatten()
            .map(|(a, b)| (*a, *b))
            .collect()
    }

    fn by_shared_ids(&self, member: &Member) -> Found {
        let mut found = Found::new();
        for (kind, id) in &member.identity.ids {
            found.extend(match kind {
                _ if id.contains('@') => self.with_id(&[IdKind::Email], id),
                IdKind::Unknown => self.with_id(&NAMED_BY_PEOPLE, id),
                IdKind::Canvas if self.has_canvas_ids => self.with_id(&[*kind], id),
                IdKind::Participant if member.identity.label.iter().any(|it| self.teams.contains_key(&bare(it))) => {
                    Found::new()
                }
                IdKind::Participant => {
                    // In a download the number may be a group's, so the name has to agree.
                    let mut found = self.with_id(&[*kind], id);
                    found.retain(|row, _| {
                        let Member { student, identity, .. } = &self.rows[*row];
                        let is_anonymous =
                            |label| identity.label.as_deref().is_some_and(|word| bare(word) == bare(label));
                        member
                            .identity
                            .label
                            .as_deref()
                            .is_none_or(|it| has_name(it, &student.name) || is_anonymous(it))
                    });
                    found
                }
                _ => self.with_id(&[*kind, IdKind::Unknown], id),
            });
        }
        found
    }

    fn as_canvas_id(&self, member: &Member) -> Found {
        member.identity.id(IdKind::Unknown).map(|id| self.with_id(&[IdKind::Canvas], id)).unwrap_or_default()
    }

    /// For a student with no id in common. Classroom names repositories `ASSIGNMENT-USERNAME`, where `prefix` is how
    /// all the ids start. Moodle's list of participants has nothing of a download but the full name.
    fn by_derived_ids(&self, member: &Member, prefix: &str) -> Found {
        let mut found = Found::new();
        for (_, id) in member.identity.ids.iter().filter(|(kind, _)| matches!(kind, IdKind::Unknown | IdKind::School)) {
            found.extend(
                self.domain.iter().flat_map(|domain| self.with_id(&[IdKind::Email], &format!("{id}@{domain}"))),
            );
            let ends = prefix.match_indices('-').filter_map(|(at, _)| id.strip_prefix(&prefix[..=at]));
            found.extend(ends.flat_map(|username| self.with_id(&[IdKind::GitHub], username)));
        }
        let is_unnumbered = self.rows.first().is_some_and(|row| row.identity.service.is_none());
        if member.identity.service == Some(Service::Moodle) && member.identity.rows.is_empty() && is_unnumbered {
            found.extend(member.identity.label.iter().filter_map(|label| self.by_name.get(&bare(label))).flatten());
        }
        found
    }

    fn candidates(&self, members: &[Member]) -> Vec<Found> {
        let mut all: Vec<_> = members.iter().map(|member| self.by_shared_ids(member)).collect();
        // Folders may be named by Canvas's ids. One such match among many of another kind is chance.
        let numbered: Vec<_> = members.iter().map(|member| self.as_canvas_id(member)).collect();
        let matches = |all: &[Found]| all.iter().filter(|found| !found.is_empty()).count();
        let folders = members.iter().filter(|member| member.identity.id(IdKind::Unknown).is_some()).count();
        if matches(&numbered) >= matches(&all) && matches(&numbered) * 2 >= folders {
            all.iter_mut().zip(numbered).for_each(|(found, more)| found.extend(more));
        }
        let ids = members.iter().filter(|member| member.has_work()).map(|member| member.student.id.as_str());
        let prefix = ids.reduce(|a, b| {
            let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
            &a[..shared.map(|(same, _)| same.len_utf8()).sum()]
        });
        for (found, member) in all.iter_mut().zip(members).filter(|(found, _)| found.is_empty()) {
            *found = self.by_derived_ids(member, prefix.unwrap_or_default());
        }
        all
    }

    /// The team of a folder that is named after one, or after the repository that its members share.
    fn team_of(&self, member: &Member, found: &Found) -> Option<&'a String> {
        let mut teams = found.keys().map(|row| teams_of(&self.rows[*row]).next());
        match found.len() {
            _ if member.identity.service.is_some() || !member.identity.rows.is_empty() => None,
            0 => self.teams.get(&bare(&member.student.id)).copied(),
            1 => None,
            _ if self.with_id(&[IdKind::Repository], &member.student.id).len() < found.len() => None,
            _ => teams.next()?.filter(|first| teams.all(|team| team == Some(first))),
        }
    }
}

fn adopt(member: &mut Member, row: Member) {
    let (student, identity) = (&mut member.student, &mut member.identity);
    if identity.service == Some(Service::Moodle)
        && let Some(number) = identity.id(IdKind::Participant).filter(|_| identity.rows.is_empty())
    {
        // It is a person's after all.
        (student.id, student.withheld) = (number.to_owned(), None);
        student.fields.insert(MOODLE_PARTICIPANT.into(), number.into());
    }
    if !row.student.name.is_empty() && (student.name.is_empty() || identity.label.as_ref() == Some(&student.name)) {
        student.name = row.student.name;
    }
    if student.email.is_empty() {
        student.email = row.student.email;
    }
    student.team = student.team.take().or(row.student.team);
    student.fields = row.student.fields.into_iter().chain(std::mem::take(&mut student.fields)).collect();
    identity.ids.extend(row.identity.ids);
    identity.groups.extend(row.identity.groups);
    identity.rows.extend(row.identity.rows);
    member.exceptions.before = member.exceptions.before.or(row.exceptions.before);
    member.exceptions.entry = member.exceptions.entry.take().or(row.exceptions.entry);
    if matches!(member.handed_in, HandedIn::Unrecorded) {
        member.handed_in = row.handed_in;
    }
}

/// Gives each member what their row says, and adds a member with no work for each other row. `line` is a row's.
pub fn join(members: &mut Vec<Member>, rows: Vec<Member>, roster: &Path, line: impl Fn(&Member) -> u64) {
    let (roster, index) = (roster.display(), Index::new(&rows));
    let mut candidates = index.candidates(members);
    for (member, found) in members.iter_mut().zip(&mut candidates) {
        if let Some(team) = index.team_of(member, found) {
            (member.student.team, member.identity.label) = (Some(team.clone()), Some(team.clone()));
            found.clear();
        }
    }
    let mut claims = vec![0; rows.len()];
    candidates.iter().flat_map(Found::keys).for_each(|row| claims[*row] += 1);
    let is_worksheet = rows.iter().any(|row| row.identity.id(IdKind::Participant).is_some());
    let lines: Vec<_> = rows.iter().map(line).collect();
    let mut rows: Vec<_> = rows.into_iter().map(Some).collect();
    let mut places = BTreeMap::new();
    for (member, found) in members.iter_mut().zip(&candidates) {
        match found.iter().collect::<Vec<_>>()[..] {
            // Its number may be a group's, and the id belongs to the participant who has the same.
            [] if is_worksheet && member.identity.rows.is_empty() => {
                if let Some(number) = member.student.fields.remove(MOODLE_PARTICIPANT) {
                    member.student.id = format!("{}_{number}", member.student.name);
                }
            }
            [] => {}
            [(row, place)] if claims[*row] == 1 => {
                *places.entry(*place).or_insert(0) += 1;
                rows[*row].take().into_iter().for_each(|row| adopt(member, row));
            }
            [(row, _)] => {
                member.student.withheld = Some(format!("line {} of {roster} matches other work too", lines[*row]));
            }
            [(first, _), (second, _), ..] => {
                let [first, second] = [first, second].map(|row| lines[*row]);
                member.student.withheld = Some(format!("it matches both line {first} and line {second} of {roster}"));
            }
        }
    }
    // The others get the kind of id that the work has, so that it stays the same once they hand something in.
    let usual = places.into_iter().max_by_key(|(_, count)| *count).map_or(0, |(place, _)| place);
    let mut taken: BTreeSet<_> = members.iter().map(|member| member.student.id.to_lowercase()).collect();
    for (index, row) in rows.into_iter().enumerate() {
        let Some(mut row) = row.filter(|row| !canvas::is_test_student(&row.student.name)) else { continue };
        let ids = row.identity.ids.get(usual).into_iter().chain(&row.identity.ids).map(|(_, id)| id.clone());
        let mut ids = ids.chain((1..).map(|copy| format!("{} ({copy})", row.student.id)));
        let id = ids.find(|id| taken.insert(id.to_lowercase())).unwrap_or_default();
        (row.student.id, row.student.source, row.identity.label) = (id, String::new(), None);
        row.origin = Origin::Nowhere(match claims[index] {
            0 => Ungraded::missing("no work was handed in under any of this student's ids"),
            _ => Ungraded::ambiguous("it is not certain which work is this student's"),
        });
        members.push(row);
    }
}
