//! What `judge verify` prints.

use super::terminal::{DIM, GREEN, RED, YELLOW, paint, title};
use super::values::milliseconds;
use crate::model::text::{count, printable};
use crate::model::verification::{KnownResult, TimeMargin, TimedRun, Verification};

pub fn render(found: &Verification) -> String {
    let cases = &found.cases;
    let mut counts = vec![format!("{} distinct", cases.distinct)];
    counts.extend((cases.valid > 0).then(|| format!("{} valid", cases.valid)));
    counts.extend(
        (cases.confirmed > 0).then(|| format!("{} confirmed by the solver", count(cases.confirmed, "stored answer"))),
    );
    let heading = title(&found.problem);
    let lone = found.submissions.iter().filter_map(|known| {
        Some(printable(&format!("Only {} catches {}", known.caught_only_by.as_ref()?, known.path)))
    });
    let labelled = |style, label: &str, texts: &[String]| {
        let lines = texts.iter().map(|text| format!("{} {}", paint(style, label), printable(text)));
        lines.collect::<Vec<_>>().join("\n")
    };
    let sections = [
        format!("{heading}\n{}: {}", count(cases.total, "case"), counts.join(", ")),
        table(found),
        lone.collect::<Vec<_>>().join("\n"),
        found.time.iter().map(|time| margin(time, found.time.len() > 1)).collect::<Vec<_>>().join("\n"),
        labelled(YELLOW.bold(), "warning:", &found.warnings),
        labelled(RED.bold(), "fault:", &found.faults),
        conclusion(found),
    ];
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
}

fn cells(known: &KnownResult) -> Vec<String> {
    let figures = [known.score.map(|score| score.to_string()), known.cpu_ms.map(|cpu| milliseconds(cpu).to_string())];
    let verdicts = known.groups.iter().map(ToString::to_string);
    [printable(&known.path)].into_iter().chain(verdicts).chain(figures.into_iter().flatten()).collect()
}

fn table(found: &Verification) -> String {
    if found.submissions.is_empty() {
        return String::new();
    }
    let groups = found.groups.iter().map(|group| printable(group));
    let titles: Vec<_> =
        ["submission".into()].into_iter().chain(groups).chain(["score".into(), "slowest".into()]).collect();
    let rows: Vec<_> = found.submissions.iter().map(cells).collect();
    let width =
        |column: usize| rows.iter().chain([&titles]).filter_map(|row| Some(row.get(column)?.chars().count())).max();
    let lay_out = |row: &[String]| {
        let padded = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column).unwrap_or(0)));
        padded.collect::<Vec<_>>().join("  ")
    };
    let lines = found.submissions.iter().zip(&rows).map(|(known, row)| match &known.skipped {
        Some(why) => format!("\n  {} {}  {}", paint(YELLOW.bold(), "skip"), lay_out(row), paint(DIM, why)),
        None if known.agrees == Some(true) => {
            format!("\n  {} {}", paint(GREEN.bold(), "ok  "), lay_out(row).trim_end())
        }
        None => format!("\n  {} {}", paint(RED.bold(), "FAIL"), lay_out(row).trim_end()),
    });
    format!("       {}", paint(DIM, lay_out(&titles).trim_end())) + &lines.collect::<String>()
}

fn margin(time: &TimeMargin, names_groups: bool) -> String {
    let run = |label: &str, run: &TimedRun| {
        let (over, cpu) = (if run.stopped { "over " } else { "" }, milliseconds(run.cpu_ms));
        let ratio = run.cpu_ms as f64 / time.limit_ms.max(1) as f64;
        format!("\n  {label}  {over}{cpu}, {:.0}% of the limit ({} on {})", ratio * 100.0, run.submission, run.case)
    };
    let mut text = format!("Time limit {}", milliseconds(time.limit_ms));
    text.extend(names_groups.then(|| format!(" for {}", time.groups.join(", "))));
    text.extend(time.slowest_accepted.iter().map(|timed| run("slowest accepted", timed)));
    text.extend(time.fastest_too_slow.iter().map(|timed| run("fastest too slow", timed)));
    text.extend(time.suggested_limit_ms.map(|limit| format!("\n  suggested limit   {}", milliseconds(limit))));
    printable(&text)
}

fn conclusion(found: &Verification) -> String {
    let tally = |agrees| found.submissions.iter().filter(|known| known.agrees == agrees).count();
    let (agreed, skipped) = (tally(Some(true)), tally(None));
    let verdict = if found.holds {
        paint(GREEN.bold(), "The problem holds")
    } else {
        paint(RED.bold(), count(found.faults.len(), "fault"))
    };
    if found.submissions.is_empty() {
        return verdict;
    }
    let run = count(found.submissions.len() - skipped, "known submission");
    format!(
        "{verdict}: {agreed} of {run} judged as filed{}",
        if skipped > 0 { format!(", {skipped} more skipped") } else { String::new() }
    )
}
