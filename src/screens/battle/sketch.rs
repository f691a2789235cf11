//! All that the battle screen draws over the field, and the marks that it asks the field to draw.

use control::Action;
use display::{Marks, Pick};
use engine::text::Ink;
use engine::{Align, Drawing, Pen, Rect};
use panel::places::FIELD;
use panel::{Desk, Plot, name_of};
use rules::{Eyes, Object, Verb};

use super::BattleScreen;
use crate::Game;
use crate::plan::has_cast;

impl BattleScreen {
    pub(super) fn sketch(&mut self, game: &Game) -> Drawing {
        let mut pen = Pen::new(&game.kit);
        let is_halted = self.session.is_paused
            && self.session.verdict().is_none()
            && self.overlay.is_none()
            && self.viewer.is_none();
        if !self.session.is_in_the_lists() {
            let (session, status) = (&self.session, self.status(game));
            let desk = Desk {
                eyes: &session.eyes(),
                control: &session.control,
                bindings: &game.settings.keys,
                status: status.as_ref().map(|(line, is_complaint)| (line.as_str(), *is_complaint)),
                plot: Plot {
                    narrator: &session.narrator,
                    objectives: session.battle().objectives().collect(),
                    locate: &|cell| (session.field.pixel_of(cell), session.minimap.pixel_of(cell)),
                    clock_ms: session.clock_ms(),
                    is_paused: session.is_paused,
                    pointing_at: self.pointing.hovered.and(self.free_pointer()),
                },
            };
            self.panel.draw(&mut pen, &desk, |pen| {
                let floor = session.narrator.room_above(pen.kit).bottom();
                session.herald.draw(pen, session.battle().rules(), floor);
                let is_skirmish = !has_cast(&session.battle().setup().map) && desk.plot.objectives.is_empty();
                if game.settings.advice && session.player.is_some() && is_skirmish {
                    session.advisor.draw(pen, desk.eyes);
                }
                if is_halted {
                    draw_pause(game, pen, floor);
                }
            });
        }
        if let Some(duel) = self.session.duel() {
            self.sketch_duel(&mut pen, &duel);
        }
        if let Some(verdict) = self.session.verdict() {
            verdict.draw(&mut pen, Rect::new(FIELD.centre().x - 130, 180, 260, 60));
        } else if is_halted && self.session.is_in_the_lists() {
            draw_pause(game, &mut pen, FIELD.bottom());
        }
        self.sketch_company(game, &mut pen);
        if let Some(viewer) = &mut self.viewer {
            viewer.draw(game, &self.session, &mut pen);
        }
        if let Some(overlay) = &self.overlay {
            overlay.draw(&mut pen);
        }
        pen.finish()
    }

    /// The status bar's line, and whether it is a complaint.
    fn status(&self, game: &Game) -> Option<(String, bool)> {
        let (words, rules) = (&game.kit.words, self.session.battle().rules());
        if let Some(refusal) = self.session.complaint() {
            return Some((words.name("refusal", refusal.into()), true));
        }
        let speed = game.settings.game_speed.get();
        let line = match (self.session.control.aim(), self.pointing.hovered) {
            (Some(aim), _) if aim.is_dragged(rules) => words.get("status.drag"),
            (Some(aim), _) => words.get(if aim.building().is_some() { "status.place" } else { "status.aim" }),
            (None, Some(Pick::Tree(_))) => words.get("source.wood"),
            (None, Some(Pick::Source(source))) => words.name("source", source.resource.into()),
            (None, Some(Pick::Thing(id))) => {
                let eyes = self.session.eyes();
                let name = name_of(words, &eyes, id)?;
                let attacker = self.session.control.selection().ids().first().filter(|_| eyes.is_enemy(id.side));
                match attacker.and_then(|&attacker| eyes.blow(attacker, Some(id))) {
                    Some(blow) => words.fill(
                        "status.blow",
                        &[("name", &name), ("harm", &blow.hundredths().div_ceil(100)), ("kind", &blow.kind)],
                    ),
                    None => name,
                }
            }
            (None, None) if self.viewer.is_some() => return None,
            (None, None) if speed != 100 && !self.session.is_networked() => {
                words.fill("status.speed", &[("percent", &speed)])
            }
            (None, None) if self.session.player.is_none() => words.get("status.watching"),
            (None, None) => return None,
        };
        Some((line, false))
    }

    pub(super) fn marks(&self, game: &Game) -> Marks {
        let (control, eyes) = (&self.session.control, self.session.eyes());
        let mut marks = Marks {
            selected: control.selection().with_followers(&eyes),
            hover: self.pointing.hovered,
            groups: control.group_numbers(),
            drag: self.drag_box(),
            all_bars: game.settings.health_bars,
            ..Marks::default()
        };
        let at = self.free_pointer().filter(|&at| FIELD.contains(at));
        match control.aim().zip(at).map(|(aim, at)| (aim, aim.verb, at)) {
            Some((aim, Verb::Build(kind), at)) => {
                let Some(Object::Cell(site)) = self.object_at(at) else { return marks };
                marks.ghosts = aim.sites(site).map(|site| (kind, site)).collect();
            }
            Some((_, Verb::Stratagem(stratagem), at)) => {
                marks.aim = Some((self.session.field.cell_at(at), eyes.rules()[stratagem].radius))
            }
            _ => {}
        }
        marks
    }
}

fn draw_pause(game: &Game, pen: &mut Pen, floor: i32) {
    let plaque = Rect::new(FIELD.right() - 212, floor - 28, 210, 26);
    let key = game.kit.key_cap(game.settings.keys.key(Action::Pause));
    pen.frame("frame/plaque", plaque);
    pen.text(&game.kit.words.fill("status.paused", &[("key", &key)]), plaque, Align::Centre, Ink::GOLD);
}
