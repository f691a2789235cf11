//! What surrounds a duel's scene: the two generals, their vigour, the round, and the choice of stance.

use engine::text::Ink;
use engine::widgets::Heard;
use engine::{Align, Input, Pen, Point, Rect};
use formats::Ramp;
use panel::team_ink;
use rules::{Command, Duel, DuelPhase, Duellist, Eyes, Object, Stance, Verb};
use serde::Deserialize;

use super::BattleScreen;
use crate::Game;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DuelId {
    /// All that the duel covers.
    Whole,
    Scene,
    Challenger,
    Defender,
    Round,
    Report,
    Time,
    Strike,
    Guard,
    Feint,
    Accept,
    Decline,
}

const CHOICES: [(DuelId, Verb); 5] = [
    (DuelId::Strike, Verb::Stance(Stance::Strike)),
    (DuelId::Guard, Verb::Stance(Stance::Guard)),
    (DuelId::Feint, Verb::Stance(Stance::Feint)),
    (DuelId::Accept, Verb::Accept),
    (DuelId::Decline, Verb::Decline),
];

impl BattleScreen {
    /// The player's own duellist, then the other.
    fn duellists(&self, duel: &Duel) -> [Duellist; 2] {
        let [challenger, defender] = duel.duellists;
        if Some(defender.id.side) == self.session.viewer { [defender, challenger] } else { [challenger, defender] }
    }

    pub(super) fn duel_covers(&self, at: Point) -> bool {
        self.duel_area.is_some() && self.duel_form.areas(DuelId::Whole).any(|area| area.contains(at))
    }

    pub(super) fn hear_in_duel(&mut self, game: &Game, input: &Input) -> Heard<()> {
        if self.duel_area.is_none() {
            return Heard::Nothing;
        }
        match game.speakers.echo(self.duel_form.hear(input, &game.kit.typeface)) {
            Heard::Nothing => Heard::Nothing,
            Heard::Redraw => Heard::Redraw,
            Heard::Signal(signal) => {
                let chosen = CHOICES.iter().filter(|(id, _)| *id == signal.id);
                self.session.send(Ok(chosen.map(|&(_, verb)| Command::new([], verb, Object::None)).collect()));
                Heard::Signal(())
            }
        }
    }

    pub(super) fn sketch_duel(&mut self, pen: &mut Pen, duel: &Duel) {
        let words = &pen.kit.words;
        let [own, _] = self.duellists(duel);
        let is_offered = duel.phase == DuelPhase::Offered;
        for (id, verb) in CHOICES {
            let is_stance = matches!(verb, Verb::Stance(_));
            let is_shown = if is_stance { !is_offered } else { is_offered && own == duel.duellists[1] };
            let is_open = is_offered || (duel.phase == DuelPhase::Choosing && own.stance.is_none());
            self.duel_form.set(id, |button| button.show(is_shown).enable(is_open));
        }
        let round =
            if is_offered { words.get("order.duel") } else { words.fill("duel.round", &[("round", &duel.round)]) };
        self.duel_form.set(DuelId::Round, |label| label.say(round.clone()));
        let report = self.duel_report(pen, duel);
        self.duel_form.set(DuelId::Report, |label| label.say(report.clone()));

        let form = &self.duel_form;
        form.draw(pen, |pen| {
            for (id, duellist) in [DuelId::Challenger, DuelId::Defender].into_iter().zip(&duel.duellists) {
                form.areas(id).for_each(|area| self.sketch_duellist(pen, duellist, area, id == DuelId::Defender));
            }
            for area in form.areas(DuelId::Time).filter(|_| is_offered || duel.phase == DuelPhase::Choosing) {
                pen.gauge(area, duel.length.saturating_sub(duel.elapsed).into(), duel.length.into(), Ramp::Gold);
            }
            for (id, verb) in CHOICES {
                let Verb::Stance(stance) = verb else { continue };
                for button in form.areas(id) {
                    let slot = Rect::new(button.x - 46, button.centre().y - 23, 46, 46);
                    pen.frame(if own.stance == Some(stance) { "frame/slot-hot" } else { "frame/slot" }, slot);
                    pen.sprite(&format!("icon/stance-{}", <&str>::from(stance)), 0, slot.inset(3).corner());
                }
            }
        });
    }

    fn duel_report(&self, pen: &Pen, duel: &Duel) -> String {
        let (words, rules) = (&pen.kit.words, self.session.battle().rules());
        let name = |who: &Duellist| words.name("general", &rules[who.general].id);
        let stance =
            |stance: Option<Stance>| stance.map(|stance| words.name("stance", stance.into())).unwrap_or_default();
        let [own, other] = self.duellists(duel);
        let [challenger, defender] = &duel.duellists;
        match duel.phase {
            DuelPhase::Offered => {
                words.fill("duel.offered", &[("challenger", &name(challenger)), ("defender", &name(defender))])
            }
            DuelPhase::Choosing if other.last_stance.is_some() => {
                words.fill("duel.choose-again", &[("name", &name(&other)), ("stance", &stance(other.last_stance))])
            }
            DuelPhase::Choosing => words.get("duel.choose"),
            DuelPhase::Clash => {
                let beats = |one: &Duellist, another: &Duellist| {
                    one.stance.zip(another.stance).is_some_and(|(a, b)| a.beats(b))
                };
                let key = if beats(&own, &other) {
                    "won"
                } else if beats(&other, &own) {
                    "lost"
                } else {
                    "even"
                };
                words.fill(
                    &format!("duel.clash-{key}"),
                    &[("own", &stance(own.stance)), ("other", &stance(other.stance))],
                )
            }
            DuelPhase::Over(Some(winner)) => {
                words.fill("duel.won", &[("name", &name(&duel.duellists[usize::from(winner)]))])
            }
            DuelPhase::Over(None) => words.get("duel.drawn"),
        }
    }

    /// A portrait at the outer end of an area, with the name, might and vigour beside it.
    fn sketch_duellist(&self, pen: &mut Pen, duellist: &Duellist, area: Rect, is_on_right: bool) {
        let eyes = self.session.eyes();
        let id = &eyes.rules()[duellist.general].id;
        let colour = eyes.seat(duellist.id.side).map_or(0, |seat| seat.colour);
        pen.frame("frame/tip", area);
        let inside = area.inset(6);
        let (portrait_x, text_x) =
            if is_on_right { (inside.right() - 56, inside.x + 2) } else { (inside.x, inside.x + 62) };
        pen.sprite(&format!("portrait/{id}"), 0, Point::new(portrait_x, inside.y));
        let row = |top: i32| Rect::new(text_x, inside.y + top, inside.w - 64, 18);
        pen.text(&pen.kit.words.name("general", id), row(2), Align::Left, team_ink(colour));
        pen.sprite("mark/might", 0, row(25).corner());
        pen.text_at(&duellist.might.to_string(), row(25).corner() + Point::new(20, 0), Ink::PLAIN);
        if duellist.wound > 0 && self.session.duel().is_some_and(|duel| duel.phase == DuelPhase::Clash) {
            pen.text(&format!("-{}", duellist.wound), row(24), Align::Right, Ink::BAD);
        }
        pen.gauge(Rect { h: 14, ..row(50) }, duellist.vigour.into(), 100, Ramp::Lacquer);
    }
}
