//! The tooltip of each spot.

use control::Action;
use engine::text::Ink;
use engine::widgets::Tooltip;
use rules::{Doing, Edge, Eyes, Id, TICKS_A_SECOND};

use crate::naming::{key_of, product_of};
use crate::sketch::Sketch;
use crate::{Spot, name_of, objective_line};

impl<E: Eyes> Sketch<'_, '_, E> {
    pub fn tip(&self, spot: Spot) -> Tooltip {
        let (words, eyes, rules) = (self.words, self.eyes, self.eyes.rules());
        let titled =
            |title: String, body: &str| Tooltip::default().text(title, Ink::GOLD).text(words.get(body), Ink::PLAIN);
        let name = |id| name_of(words, eyes, id).unwrap_or_default();
        let action = |action: Action| self.keyed_title(&words.name("action", action.into()), action);
        match spot {
            Spot::Slot(slot) => {
                self.desk.control.grid(eyes)[slot].map(|order| self.order_tip(slot, order)).unwrap_or_default()
            }
            Spot::Badge(id) | Spot::Alike(id) => titled(name(id), "tip.badge"),
            Spot::Troop(id) => titled(name(id), "tip.troop"),
            Spot::Queued(id, place) => {
                let product = eyes.production(id).and_then(|it| it.queue.get(usize::from(place)).copied());
                titled(product.map(|product| words.get(&key_of(rules, product))).unwrap_or_default(), "tip.queued")
            }
            Spot::Menu => action(Action::Menu),
            Spot::IdleWorker => action(Action::IdleWorker),
            Spot::Army => action(Action::Army),
            Spot::Stock(resource) => {
                let crew =
                    eyes.own_units().filter(|it| matches!(it.doing, Some(Doing::Gathering(at, _)) if at == resource));
                let key = format!("resource.{}", <&str>::from(resource));
                titled(words.get(&key), &format!("{key}.about"))
                    .text(words.fill("panel.workers", &[("count", &crew.count())]), Ink::GOOD)
            }
            Spot::Slots => Tooltip::default().text(words.get("tip.slots"), Ink::PLAIN),
            Spot::Wind => {
                let tip = titled(words.name("wind", eyes.wind().toward.turned(4).into()), "tip.wind");
                let Some((toward, ticks)) = eyes.wind().coming else { return tip };
                let (wind, seconds) = (words.name("wind", toward.turned(4).into()), ticks / TICKS_A_SECOND);
                tip.text(words.fill("tip.wind-coming", &[("wind", &wind), ("seconds", &seconds)]), Ink::BAD)
            }
            Spot::Likeness(id) => {
                let tip = Tooltip::default().text(name(id), Ink::GOLD);
                product_of(eyes, id).into_iter().fold(tip, |tip, product| self.about(tip, product))
            }
            Spot::Offence(id) => self.offence_tip(id),
            Spot::Guard(id) => {
                let tip = titled(words.get("term.defence"), "tip.defence");
                eyes.blow(id, None).into_iter().fold(tip, |tip, blow| self.edge(tip, blow.guard))
            }
            Spot::Formation(id) => match eyes.troop(id).and_then(|troop| troop.formation).map(|kind| &rules[kind]) {
                Some(it) => {
                    self.bonus(titled(words.name("formation", &it.id), &format!("formation.{}.about", it.id)), it.bonus)
                }
                None => titled(words.get("order.formations"), "order.formations.about"),
            },
            Spot::Objectives => Tooltip::default().text(words.get("tip.objectives"), Ink::PLAIN),
            Spot::Repeat => Tooltip::default().text(words.get("tip.repeat"), Ink::PLAIN),
            Spot::Signpost(cell) => {
                let objective = self.desk.plot.objectives.iter().find(|it| it.marker == Some(cell));
                titled(
                    objective.map(|it| objective_line(it.text, it.weight, words)).unwrap_or_default(),
                    "tip.signpost",
                )
            }
            Spot::Marker(_) | Spot::Speech => Tooltip::default(),
            Spot::Note(note) => Tooltip::default().text(words.name("tip", note), Ink::PLAIN),
        }
    }

    pub fn keyed_title(&self, title: &str, action: Action) -> Tooltip {
        Tooltip::default()
            .text(format!("{title} [{}]", self.pen.kit.key_cap(self.desk.bindings.key(action))), Ink::GOLD)
    }

    /// The terms of the damage function.
    fn offence_tip(&self, id: Id) -> Tooltip {
        let (words, eyes, rules) = (self.words, self.eyes, self.eyes.rules());
        let mut tip = Tooltip::default().text(words.get("term.attack"), Ink::GOLD);
        if let Some(blow) = eyes.blow(id, None) {
            tip = tip.text(words.fill("term.weapon", &[("value", &blow.attack)]), Ink::PLAIN);
            tip = self.edge(self.term(tip, "term.company", blow.company as i32 - 100), blow.offence);
        }
        let weapon = eyes
            .unit(id)
            .map(|it| &rules[it.kind].weapon)
            .or_else(|| eyes.building(id).map(|it| &rules[it.kind].weapon));
        let against = weapon.into_iter().flatten().flat_map(|weapon| &weapon.against);
        against.fold(tip, |tip, (&class, &percent)| {
            self.term(tip, &format!("against.{}", <&str>::from(class)), percent as i32 - 100)
        })
    }

    fn edge(&self, tip: Tooltip, Edge { research, formation, stratagem, general }: Edge) -> Tooltip {
        let terms = [
            ("term.research", research),
            ("term.formation", formation),
            ("term.stratagem", stratagem),
            ("term.general", general),
        ];
        terms.into_iter().fold(tip, |tip, (key, value)| self.term(tip, key, value))
    }
}
