//! `judge man`: one page for every command, made from the text of `--help`.

use std::io;
use std::path::Path;

use clap::{Args, Command};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::output::{self, Exit};
use crate::model::{IoContext, Result};

#[derive(Args)]
#[command(after_help = "Examples:
  judge man | man -l -
  judge man > ~/.local/share/man/man1/judge.1")]
pub struct Arguments {}

pub fn run(_: &Arguments, judge: Command) -> Result<Exit> {
    output::print(page(judge).writing(Path::new("stdout"))?.as_bytes()).map(|()| Exit::Success)
}

fn page(judge: Command) -> io::Result<String> {
    let mut judge = judge.disable_help_subcommand(true);
    judge.build();
    let (man, mut start) = (Man::new(judge.clone()), Vec::new());
    man.render_title(&mut start)?;
    man.render_name_section(&mut start)?;
    man.render_synopsis_section(&mut start)?;
    let mut page = String::from_utf8_lossy(&start).into_owned() + ".SH DESCRIPTION\n" + &closing_words(&judge);
    for command in judge.get_subcommands() {
        let (man, mut sections) = (Man::new(command.clone()), Vec::new());
        man.render_description_section(&mut sections)?;
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        page += &format!(".SH \"JUDGE {}\"\n", command.get_name().to_uppercase());
        // Within a command's section, these are only paragraphs.
        for line in String::from_utf8_lossy(&sections).lines() {
            page.extend([if line.starts_with(".SH") { ".PP" } else { line }, "\n"]);
        }
        page += &closing_words(command);
    }
    Ok(page)
}

/// What `--help` ends with. Indented lines are examples, and keep their layout.
fn closing_words(command: &Command) -> String {
    let mut roff = Roff::new();
    for paragraph in command.get_after_help().map(ToString::to_string).unwrap_or_default().split("\n\n") {
        let filling = if paragraph.contains("\n ") { "nf" } else { "fi" };
        roff.control("PP", []).control(filling, []).text([roman(paragraph)]).control("fi", []);
    }
    roff.render()
}
