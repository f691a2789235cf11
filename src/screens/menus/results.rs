//! How a match ended, and what each side did.

use engine::text::Ink;
use engine::widgets::{Form, Signal};
use engine::{Align, Pen, Rect};
use panel::{clock, team_ink};
use referee::Terms;
use rules::{Seat, Side, Tally};
use serde::Deserialize;

use super::Menu;
use crate::battle::{Session, Verdict};
use crate::layouts::Layouts;
use crate::loading::Start;
use crate::{Game, Route};

const NAME_WIDTH: i32 = 150;
type Column = (&'static str, fn(&Tally) -> u32);
const COLUMNS: [Column; 6] = [
    ("gathered", |tally| tally.gathered.total()),
    ("trained", |tally| tally.trained),
    ("kills", |tally| tally.kills),
    ("losses", |tally| tally.losses),
    ("razed", |tally| tally.razed),
    ("score", Tally::score),
];

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ResultsId {
    Picture,
    Verdict,
    Table,
    Rematch,
    SetUp,
    Title,
}

pub struct Results {
    terms: Terms,
    verdict: Verdict,
    on_points: bool,
    /// Empty unless it was played over a network.
    names: Vec<(Side, String)>,
    tick: u32,
    player: Option<Side>,
    /// The highest score first.
    sides: Vec<(Side, Seat, Tally)>,
}

impl Results {
    pub fn new(session: &Session) -> Self {
        let battle = session.battle();
        let mut sides: Vec<_> = battle.setup().sides().map(|(side, seat)| (side, seat, battle.tally(side))).collect();
        sides.sort_by_key(|(.., tally)| std::cmp::Reverse(tally.score()));
        Self {
            terms: session.terms(),
            verdict: session.verdict().unwrap_or(Verdict::Defeat),
            on_points: battle.outcome().is_some_and(|outcome| outcome.on_points),
            names: session.names(),
            tick: battle.tick(),
            player: session.player,
            sides,
        }
    }

    /// The window is only as tall as its rows need, and stands on the bottom of its area.
    fn draw_table(&self, game: &Game, pen: &mut Pen, area: Rect) {
        let words = &game.kit.words;
        let height = (self.sides.len() as i32 + 2) * 20 + 36;
        let window = Rect { y: area.bottom() - height, h: height, ..area };
        pen.frame("frame/window", window);
        let inside = window.inset(18);
        let width = (inside.w - NAME_WIDTH) / COLUMNS.len() as i32;
        let mut rows = (inside.y..).step_by(20).map(|y| Rect { y, h: 20, ..inside });
        let mut row = |name: &str, ink: Ink, cell: &dyn Fn(&Column) -> String| {
            let Some(row) = rows.next() else { return };
            pen.text(name, Rect { w: NAME_WIDTH, ..row }, Align::Left, ink);
            for (x, column) in (row.x + NAME_WIDTH..).step_by(width as usize).zip(&COLUMNS) {
                pen.text(&cell(column), Rect { x, w: width, ..row }, Align::Right, ink);
            }
        };
        row("", Ink::GOLD, &|(heading, _)| words.name("results", heading));
        for (side, seat, tally) in &self.sides {
            let army = words.name("army", &self.terms.rules[seat.lord].id);
            let name = if self.player == Some(*side) { game.player_name() } else { army };
            let name = self.names.iter().find(|named| named.0 == *side).map_or(name, |named| named.1.clone());
            row(&name, team_ink(seat.colour), &|(_, figure)| figure(tally).to_string());
        }
        let key = if self.on_points { "results.on-points" } else { "results.time" };
        let last = Rect { y: inside.bottom() - 18, h: 20, ..inside };
        pen.text(&words.fill(key, &[("time", &clock(self.tick))]), last, Align::Centre, Ink::PLAIN);
    }
}

impl Menu for Results {
    type Id = ResultsId;

    fn layout(layouts: &Layouts) -> &Form<ResultsId> {
        &layouts.results
    }

    fn fill(&self, game: &Game, form: &mut Form<ResultsId>) {
        if !self.names.is_empty() {
            form.set(ResultsId::SetUp, |button| button.say(game.kit.words.get("title.network")));
        }
        form.set(ResultsId::Rematch, |button| button.enable(self.names.is_empty()));
        form.set(ResultsId::Picture, |widget| widget.say(self.verdict.picture().to_owned()));
    }

    fn answer(&mut self, game: &mut Game, signal: Signal<ResultsId>) -> Option<Route> {
        Some(match signal.id {
            ResultsId::Rematch => {
                self.terms.setup.seed = game.next_seed();
                Route::Begin(Start::New(self.terms.clone()))
            }
            ResultsId::SetUp if !self.names.is_empty() => Route::Network,
            ResultsId::SetUp => Route::Skirmish,
            _ => Route::Title,
        })
    }

    fn draw(&self, game: &Game, form: &Form<ResultsId>, pen: &mut Pen) {
        form.areas(ResultsId::Verdict).for_each(|area| self.verdict.draw(pen, area));
        form.areas(ResultsId::Table).for_each(|area| self.draw_table(game, pen, area));
    }
}
