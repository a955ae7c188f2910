//! Gives each member of a team the work that the team handed in.

use std::collections::{BTreeMap, BTreeSet};

use super::identity::bare;
use super::member::{HandedIn, Member, Origin};
use super::ungraded::Ungraded;
use crate::model::gradebook::Service;
use crate::model::text::{joined, quote};

/// A roster's group is a team if the download has work under its name, and may otherwise be a tutorial or a lab.
fn name_teams(members: &mut [Member]) {
    let labels: BTreeSet<_> = members.iter().filter_map(|member| member.identity.label.as_deref().map(bare)).collect();
    let mut spellings: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for group in members.iter().flat_map(|member| &member.identity.groups) {
        spellings.entry(bare(group)).or_default().insert(group.clone());
    }
    spellings.retain(|name, all| all.len() == 1 && !name.is_empty() && labels.contains(name));
    for member in members {
        let (label, groups) = (member.identity.label.as_ref(), &member.identity.groups);
        let names: Vec<_> = if member.has_work() { label.into_iter().collect() } else { groups.iter().collect() };
        let teams: BTreeSet<_> = names.into_iter().filter_map(|name| spellings.get(&bare(name))?.first()).collect();
        if teams.len() > 1 {
            let teams = joined(teams.iter().map(|team| quote(team)), " and ");
            member.origin = Origin::Nowhere(Ungraded::ambiguous(format!("the student is in both {teams}")));
        } else if let Some(team) = teams.first() {
            member.student.team = Some((*team).clone());
        }
    }
}

pub fn share_work(members: &mut Vec<Member>) {
    name_teams(members);
    let mut handed_in: BTreeMap<String, BTreeMap<String, Member>> = BTreeMap::new();
    for member in members.iter().filter(|member| member.has_work()) {
        if let Some(team) = &member.student.team {
            handed_in.entry(team.clone()).or_default().insert(repo(member).to_owned(), member.clone());
        }
    }
    let mut shared = BTreeSet::new();
    for member in members.iter_mut().filter(|member| member.is_without_work()) {
        let Some((team, work)) = member.student.team.as_ref().and_then(|it| handed_in.get_key_value(it)) else {
            continue;
        };
        let [mate] = work.values().collect::<Vec<_>>()[..] else {
            let reason = format!("the others in {} handed in different work", quote(team));
            member.origin = Origin::Nowhere(Ungraded::ambiguous(reason));
            continue;
        };
        (member.origin, member.earlier) = (mate.origin.clone(), mate.earlier.clone());
        member.student.source = mate.student.source.clone();
        member.exceptions.entry = member.exceptions.entry.take().or_else(|| mate.exceptions.entry.clone());
        if !matches!(mate.handed_in, HandedIn::Unrecorded) {
            member.handed_in = mate.handed_in.clone();
        }
        shared.insert(team);
    }
    // Canvas files a team's work under one of its members. The others file it under the team, which is no student.
    members.retain(|Member { student, identity, .. }| {
        let is_team = identity.label.is_some() && identity.rows.is_empty() && identity.service != Some(Service::Canvas);
        !(is_team && student.team.as_ref().is_some_and(|team| shared.contains(team)))
    });
}

fn repo(member: &Member) -> &str {
    member.student.source.trim_end_matches('/').trim_end_matches(".git")
}

/// Those with the same repo share one result. That is worth a note where the roster does not make them a team, and
/// a warning where it puts them in different ones: it is then a slip that gives one student another's grade.
pub fn check_repos(members: &[Member], notes: &mut Vec<String>, warnings: &mut Vec<String>) {
    let mut owners: BTreeMap<&str, Vec<&Member>> = BTreeMap::new();
    for member in members.iter().filter(|member| !matches!(member.origin, Origin::Nowhere(_))) {
        owners.entry(repo(member)).or_default().push(member);
    }
    for sharers in owners.into_values().filter(|sharers| sharers.len() > 1) {
        let teams: BTreeSet<_> =
            sharers.iter().map(|it| it.student.team.as_ref().or(it.identity.groups.last())).collect();
        let ids = joined(sharers.iter().map(|member| quote(&member.student.id)), " and ");
        match teams.into_iter().collect::<Vec<_>>()[..] {
            [Some(_)] => {}
            [None] => notes.push(format!("{ids} have the same repo, so they share one result")),
            _ => warnings.push(format!("{ids} have the same repo, but are not in the same team")),
        }
    }
}
