//! The `redcliffs` program: its command line, and nothing else.

#![windows_subsystem = "windows"]

mod cli;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    platform::attach_console();
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn")).format_timestamp(None).init();
    match cli::Arguments::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) if failure.is_closed_pipe() => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("redcliffs: {failure}");
            ExitCode::FAILURE
        }
    }
}
