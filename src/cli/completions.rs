//! `judge completions`.

use clap::{Args, Command};
use clap_complete::Shell;

use super::output::{self, Exit};
use crate::model::Result;

#[derive(Args)]
#[command(after_help = "Examples:
  judge completions bash > ~/.local/share/bash-completion/completions/judge
  judge completions zsh > ~/.zfunc/_judge
  judge completions fish > ~/.config/fish/completions/judge.fish")]
pub struct Arguments {
    /// The shell that will read the script
    #[arg(value_enum)]
    shell: Shell,
}

pub fn run(arguments: &Arguments, mut judge: Command) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut judge, "judge", &mut script);
    output::print(&script).map(|()| Exit::Success)
}
