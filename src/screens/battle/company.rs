//! What a network match adds to the battle: chat, waiting for the missing, and the ways in which it can break off.

use std::time::Duration;

use chronicle::Series;
use engine::text::Ink;
use engine::widgets::{Change, Form, Heard, Signal};
use engine::{Align, Input, Pen, Reaction, Rect};
use formats::{FileError, Files};
use network::{Ending, Wish};
use panel::places::FIELD;
use referee::Match;
use rules::Side;
use serde::Deserialize;

use super::overlay::Overlay;
use super::plot::narrator_for_snapshot;
use super::turns::Turns;
use super::{BattleScreen, Session};
use crate::meeting::{Line, told};
use crate::{Game, Home, Route};

/// After a stall, a match catches up by this many ticks in a frame.
const MOST_TICKS_A_FRAME: usize = 40;
const REMARK_TIME: Duration = Duration::from_secs(15);
/// How long a player who has chosen to wait is left alone.
const WAIT: Duration = Duration::from_secs(20);
const REMARKS: Rect = Rect::new(FIELD.x, 200, FIELD.w, 108);
const PLAQUE: Rect = Rect::new(FIELD.x + 40, 130, FIELD.w - 80, 26);

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CompanyId {
    Remark,
    Send,
    Cancel,
    Message,
    Wait,
    StandIn,
}

#[derive(Default)]
pub struct Company {
    remark: String,
    /// Until the player is asked about the missing again.
    patience: Duration,
    is_adrift: bool,
}

impl Session {
    pub fn of_network(referee: Box<Match>, line: Box<Line>, files: &Files) -> Result<Self, FileError> {
        let narrator = narrator_for_snapshot(&referee);
        let mut session = Self::of_turns(line.guest.seat(), Turns::Network(referee, None, line), files)?;
        session.narrator = narrator;
        Ok(session)
    }

    pub fn is_networked(&self) -> bool {
        self.turns.line().is_some()
    }

    /// Plays the ticks that are due, and says how far the next has come.
    pub(super) fn keep_step(&mut self, elapsed: Duration, words: &engine::text::Catalog) -> Option<u8> {
        self.turns.line_mut()?.poll(elapsed);
        for _ in 0..MOST_TICKS_A_FRAME {
            let before = self.battle().tick();
            self.tick(words);
            if self.battle().tick() == before {
                break;
            }
        }
        let guest = &mut self.turns.line_mut()?.guest;
        guest.flush();
        self.is_paused = guest.roster().is_paused;
        Some(guest.fraction())
    }

    fn keep_recording(&mut self, game: &Game) {
        let is_due =
            matches!(&self.turns, Turns::Network(referee, None, line) if line.guest.next_commands(referee).is_some());
        let recording = game.vault().filter(|_| is_due && self.may_save()).map(|vault| vault.record(self.save()));
        if let Turns::Network(_, recorder @ None, _) = &mut self.turns {
            *recorder = recording;
        }
    }

    /// Who played each side over the network.
    pub fn names(&self) -> Vec<(Side, String)> {
        let people = self.turns.line().into_iter().flat_map(|line| line.guest.roster().people());
        people.map(|(side, name, _)| (side, name.into())).collect()
    }

    /// Whether the player has no side to play, or none any more.
    fn is_played_out(&self) -> bool {
        self.player.is_none() || self.verdict().is_some()
    }

    /// Whether he hosts others, and the match cannot go on without him.
    pub fn would_end_it_for_others(&self) -> bool {
        let is_host = self.turns.line().is_some_and(|line| line.hosting.is_some());
        is_host && !self.is_played_out() && self.names().len() > 1
    }

    pub(super) fn toggle_pause(&mut self) {
        match self.turns.line_mut() {
            Some(line) => line.guest.wish(Wish::Pause(!self.is_paused)),
            None => self.is_paused ^= true,
        }
    }
}

impl Game {
    pub(crate) fn has_network_match(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_networked)
    }

    /// Takes the match away. A host whose own part is played out does not end it for the others.
    pub(crate) fn end_session(&mut self) -> Option<Session> {
        let mut session = self.session.take()?;
        if session.is_played_out()
            && let Some(hosting) = session.turns.line_mut().and_then(|line| line.hosting.take())
        {
            self.meeting.hosting = Some(hosting);
        }
        Some(session)
    }

    /// A network match goes on behind a menu.
    pub(crate) fn keep_in_step(&mut self, elapsed: Duration) {
        if let Some(mut session) = self.session.take_if(|session| session.is_networked()) {
            session.advance(elapsed, 100, &self.kit.words);
            session.sound(self);
            self.session = Some(session);
        }
    }
}

impl BattleScreen {
    pub(super) fn open_chat(&mut self, game: &Game) {
        let mut form = game.layouts.chat.clone();
        form.focus_on(CompanyId::Remark);
        self.let_go();
        (self.overlay, self.company.remark) = (Some(Overlay::Chat(form)), String::new());
    }

    pub(super) fn hear_in_company(&mut self, game: &Game, input: &Input) -> Reaction<Route> {
        let (Some(Overlay::Chat(form) | Overlay::Missing(form)), Some(line)) =
            (&mut self.overlay, self.session.turns.line_mut())
        else {
            return Reaction::Nothing;
        };
        match game.speakers.echo(form.hear(input, &game.kit.typeface)) {
            Heard::Signal(Signal { change: Change::Typed(remark), .. }) => self.company.remark = remark,
            Heard::Signal(Signal { id, .. }) => {
                match id {
                    CompanyId::Send => line.say(std::mem::take(&mut self.company.remark)),
                    CompanyId::StandIn => line.guest.wish(Wish::StandIn),
                    _ => {}
                }
                (self.overlay, self.company.patience) = (None, WAIT);
            }
            heard => return heard.react(|_| None),
        }
        Reaction::Redraw
    }

    /// Comes after the battle's time has passed.
    pub(super) fn mind_company(&mut self, game: &mut Game, elapsed: Duration) -> Option<Route> {
        self.session.keep_recording(game);
        let guest = &self.session.turns.line()?.guest;
        let (ending, is_adrift) = (guest.ending().cloned(), !guest.is_linked());
        if let Some(ending) = ending.filter(|_| self.session.verdict().is_none()) {
            self.break_off(game, &ending);
            return Some(Route::Network);
        }
        // The host may never answer again, and the player may not wait to find out.
        if is_adrift && !self.company.is_adrift {
            self.leave_save(game);
        }
        self.company.is_adrift = is_adrift;
        self.company.patience = self.company.patience.saturating_sub(elapsed);
        match (self.awaited(game).filter(|_| self.session.player.is_some()), &mut self.overlay) {
            (None, overlay) => {
                overlay.take_if(|overlay| matches!(overlay, Overlay::Missing(_)));
                self.company.patience = Duration::ZERO;
            }
            (Some(message), Some(Overlay::Missing(form))) => say(form, &message),
            (Some(message), None) if self.company.patience.is_zero() => {
                let mut form = game.layouts.missing.clone();
                say(&mut form, &message);
                self.let_go();
                self.overlay = Some(Overlay::Missing(form));
            }
            _ => {}
        }
        None
    }

    /// Who the match waits for.
    fn awaited(&self, game: &Game) -> Option<String> {
        let guest = &self.session.turns.line().filter(|line| line.guest.is_linked())?.guest;
        let others = guest.roster().missing().filter(|&(side, _)| Some(side) != guest.seat());
        let names: Vec<_> = others.map(|(_, name)| name).collect();
        (!names.is_empty()).then(|| game.kit.words.fill("missing.names", &[("names", &names.join(", "))]))
    }

    fn leave_save(&self, game: &Game) -> Option<String> {
        game.vault()?.save_in(Series::Auto, self.session.save());
        Some(game.kit.words.get("network.saved"))
    }

    fn break_off(&self, game: &mut Game, ending: &Ending) {
        let left = match ending {
            Ending::Desync(desync) => game.launch.home.as_ref().map(Home::network_folder).and_then(|folder| {
                let report = desync.write_report(&folder, self.session.turns.referee());
                let report = report.inspect_err(|error| log::error!("{}: {error}", folder.display())).ok()?;
                log::error!("{desync}; see {}", report.display());
                Some(game.kit.words.fill("network.report", &[("file", &report.file_name()?.display())]))
            }),
            _ => self.leave_save(game),
        };
        game.vault().inspect(|vault| vault.wait());
        game.notices.push_back(format!("{}\n{}", told(ending, &game.kit.words), left.unwrap_or_default()));
        game.hear_scribe();
    }

    pub(super) fn sketch_company(&self, game: &Game, pen: &mut Pen) {
        let Some(line) = self.session.turns.line() else { return };
        line.draw_remarks(
            pen,
            REMARKS,
            if matches!(self.overlay, Some(Overlay::Chat(_))) { Duration::MAX } else { REMARK_TIME },
        );
        let news = self.awaited(game).or_else(|| self.company.is_adrift.then(|| game.kit.words.get("network.adrift")));
        if let Some(news) = news.filter(|_| !matches!(self.overlay, Some(Overlay::Missing(_)))) {
            pen.frame("frame/plaque", PLAQUE);
            pen.text(&news, PLAQUE.inset(4), Align::Centre, Ink::GOLD);
        }
    }
}

fn say(form: &mut Form<CompanyId>, message: &str) {
    form.set(CompanyId::Message, |paragraph| paragraph.say(message.into()));
}
