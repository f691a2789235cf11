//! How a mission ended: the objectives that were met, and the levels that its generals have reached.

use engine::text::{Ink, LINE_HEIGHT};
use engine::widgets::{Form, Signal};
use engine::{Align, Pen, Point, Rect};
use panel::{clock, draw_bullet, objective_line};
use referee::Terms;
use rules::scenario::{Text, Weight};
use rules::{GeneralKind, Tally};
use serde::Deserialize;

use crate::battle::{Session, Verdict};
use crate::layouts::Layouts;
use crate::loading::Start;
use crate::menus::Menu;
use crate::{Game, Route};

const MARGIN: i32 = 18;
const GENERALS_WIDTH: i32 = 160;
const FACE_PITCH: i32 = 36;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DebriefId {
    Picture,
    Verdict,
    Report,
    Map,
    Again,
    Next,
}

/// An objective, and whether it was met if it was settled.
type Aim = (Text, Weight, Option<bool>);

pub struct Debrief {
    terms: Terms,
    mission: String,
    verdict: Verdict,
    tick: u32,
    tally: Tally,
    objectives: Vec<Aim>,
    /// The highest level first.
    generals: Vec<(GeneralKind, u8)>,
}

impl Debrief {
    /// There is none for a match that is not a mission.
    pub fn of(session: &Session) -> Option<Self> {
        let (battle, side) = (session.battle(), session.player?);
        let verdict = session.verdict().unwrap_or(Verdict::Defeat);
        let objectives = battle.objectives().map(|it| {
            let is_carried = verdict == Verdict::Victory && it.weight == Weight::Main;
            (it.text.clone(), it.weight, it.met.or(is_carried.then_some(true)))
        });
        let mut generals: Vec<_> = battle.general_levels(side).filter(|_| verdict == Verdict::Victory).collect();
        generals.sort_by_key(|&(_, level)| std::cmp::Reverse(level));
        Some(Self {
            mission: battle.setup().mission.clone()?,
            terms: session.terms(),
            verdict,
            tick: battle.tick(),
            tally: battle.tally(side),
            objectives: objectives.collect(),
            generals,
        })
    }

    /// The next mission's page, or after the last the campaign's ending.
    fn onward(&self, game: &Game) -> Route {
        let Some((campaign, place)) = game.find_mission(&self.mission) else { return Route::Campaign(None) };
        match campaign.missions.get(place + 1) {
            Some(next) => Route::Campaign(Some(next.id.clone())),
            None => game.after_story(Route::Campaign(None), &campaign.ending()),
        }
    }

    /// At the top of an area as wide as the report.
    pub(super) fn draw_objective(pen: &mut Pen, area: Rect, (text, weight, met): &Aim) {
        let ink = draw_bullet(pen, Point::new(area.x + MARGIN, area.y), *met);
        let row = Rect::new(area.x + MARGIN + 22, area.y, area.w - 2 * MARGIN - 22 - GENERALS_WIDTH, LINE_HEIGHT);
        pen.text(&objective_line(text, *weight, &pen.kit.words), row, Align::Left, ink);
    }

    /// The window is only as tall as its rows need, and stands on the bottom of its area.
    fn draw_report(&self, game: &Game, pen: &mut Pen, area: Rect) {
        let (words, trim) = (&game.kit.words, 2 * MARGIN + 2 * (LINE_HEIGHT + 4));
        let rows = (self.objectives.len() as i32 * LINE_HEIGHT).max(self.generals.len() as i32 * FACE_PITCH);
        let height = (rows + trim).min(area.h);
        let window = Rect { y: area.bottom() - height, h: height, ..area };
        pen.frame("frame/window", window);
        let line = Rect { h: LINE_HEIGHT, ..window.inset(MARGIN) };
        pen.text(&words.name("mission", &self.mission), line, Align::Centre, Ink::GOLD);
        let body = Rect { y: line.bottom() + 4, h: height - trim, ..line };

        // Of too many, the last matter most.
        let shown = &self.objectives[self.objectives.len().saturating_sub((body.h / LINE_HEIGHT).max(0) as usize)..];
        for (y, aim) in (body.y..).step_by(LINE_HEIGHT as usize).zip(shown) {
            Self::draw_objective(pen, Rect { y, ..area }, aim);
        }
        let tops = (body.y..=body.bottom() - FACE_PITCH).step_by(FACE_PITCH as usize);
        for (y, &(general, level)) in tops.zip(&self.generals) {
            let (id, x) = (&self.terms.rules[general].id, body.right() - GENERALS_WIDTH + 8);
            pen.sprite(&format!("face/{id}"), 0, Point::new(x, y + 3));
            let name = Rect::new(x + 36, y, GENERALS_WIDTH - 44, LINE_HEIGHT);
            pen.text(&words.name("general", id), name, Align::Left, Ink::GOLD);
            let level = words.fill("debrief.level", &[("level", &level)]);
            pen.text(&level, name.moved(Point::new(0, LINE_HEIGHT - 1)), Align::Left, Ink::PLAIN);
        }
        let Tally { kills, losses, .. } = self.tally;
        let figures =
            words.fill("debrief.figures", &[("time", &clock(self.tick)), ("kills", &kills), ("losses", &losses)]);
        pen.text(&figures, Rect { y: body.bottom() + 4, ..line }, Align::Centre, Ink::PLAIN);
    }
}

impl Menu for Debrief {
    type Id = DebriefId;

    fn layout(layouts: &Layouts) -> &Form<DebriefId> {
        &layouts.debrief
    }

    fn fill(&self, game: &Game, form: &mut Form<DebriefId>) {
        if self.verdict == Verdict::Victory {
            form.set(DebriefId::Again, |button| button.say(game.kit.words.get("debrief.once-more")));
        }
        form.set(DebriefId::Picture, |picture| picture.say(self.verdict.picture().to_owned()));
        form.set(DebriefId::Next, |button| button.enable(self.verdict == Verdict::Victory));
    }

    fn answer(&mut self, game: &mut Game, signal: Signal<DebriefId>) -> Option<Route> {
        Some(match signal.id {
            DebriefId::Next => self.onward(game),
            DebriefId::Again => {
                self.terms.setup.seed = game.next_seed();
                Route::Begin(Start::New(self.terms.clone()))
            }
            _ => Route::Campaign(Some(self.mission.clone())),
        })
    }

    fn draw(&self, game: &Game, form: &Form<DebriefId>, pen: &mut Pen) {
        form.areas(DebriefId::Verdict).for_each(|area| self.verdict.draw(pen, area));
        form.areas(DebriefId::Report).for_each(|area| self.draw_report(game, pen, area));
    }
}
