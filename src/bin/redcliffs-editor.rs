//! `redcliffs-editor [MAP]`. The art is too large to install twice, so this starts the editor in the game's program.
#![windows_subsystem = "windows"]

use std::env;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let game = env::current_exe().unwrap_or_default().with_file_name(format!("redcliffs{}", env::consts::EXE_SUFFIX));
    let mut command = Command::new(&game);
    command.arg("edit").args(env::args_os().skip(1));
    #[cfg(unix)]
    let error = std::os::unix::process::CommandExt::exec(&mut command);
    #[cfg(not(unix))]
    let error = match command.status() {
        Ok(status) => return ExitCode::from(status.code().unwrap_or(1) as u8),
        Err(error) => error,
    };
    eprintln!("redcliffs-editor: {}: {error}", game.display());
    ExitCode::FAILURE
}
