//! What the commands that play without a display print.

use std::io::{IsTerminal, Write, stderr, stdout};

use network::Desync;
use referee::{Match, Stats};
use rules::TICKS_A_SECOND;
use screens::Home;
use serde::Serialize;

use super::Failure;

const TICKS_A_MINUTE: u32 = 60 * TICKS_A_SECOND;

#[derive(Serialize)]
struct Summary<'a> {
    tick: u32,
    winner: Option<u8>,
    hash: String,
    units_peak: u32,
    commands: &'a [u32],
    stats: Stats,
}

/// To be called after every turn.
pub fn show_progress(referee: &Match) {
    let tick = referee.battle().tick();
    if tick.is_multiple_of(TICKS_A_MINUTE) && stderr().is_terminal() {
        eprint!("minute {}\r", tick / TICKS_A_MINUTE);
    }
}

/// The one line of JSON with which such a command ends.
pub fn print_summary(referee: &Match) -> Result<(), Failure> {
    let battle = referee.battle();
    let seats = battle.setup().sides().last().map_or(0, |(side, _)| side.index() + 1);
    let summary = Summary {
        tick: battle.tick(),
        winner: battle.outcome().and_then(|outcome| outcome.winner).map(|side| side.0),
        hash: format!("{:016x}", referee.hash()),
        units_peak: referee.units_peak(),
        commands: &referee.commands()[..seats],
        stats: referee.stats(),
    };
    Ok(writeln!(stdout(), "{}", serde_json::to_string(&summary).map_err(std::io::Error::from)?)?)
}

/// Writes the report of a desync, and says what happened and where that is.
pub fn report_desync(desync: &Desync, referee: &Match) -> String {
    match Home::find().map(|home| desync.write_report(&home.network_folder(), referee)) {
        Some(Ok(report)) => format!("{desync}; see {}", report.display()),
        Some(Err(error)) => format!("{desync}; no report could be written: {error}"),
        None => desync.to_string(),
    }
}
