//! The tooltips of the command grid: what an order does, what it costs, and what bars it.

use control::{Action, Order};
use engine::text::Ink;
use engine::widgets::Tooltip;
use rules::{Bonus, Eyes, Product, Refusal, Resource, Stock, TICKS_A_SECOND, Verb};

use crate::command_grid::Topic;
use crate::naming::key_of;
use crate::sketch::Sketch;

pub(crate) fn figure(mark: &str, value: impl ToString, ink: Ink) -> (String, String, Ink) {
    (format!("mark/{mark}"), value.to_string(), ink)
}

impl<E: Eyes> Sketch<'_, '_, E> {
    pub fn order_tip(&self, slot: usize, order: Order) -> Tooltip {
        let (words, rules) = (self.words, self.eyes.rules());
        let topic = Topic::of(order);
        let key = match &topic {
            Topic::Product(product) => key_of(rules, *product),
            Topic::Formation(kind) => format!("formation.{}", rules[*kind].id),
            Topic::Named(family, id) => format!("{family}.{id}"),
        };
        let mut tip = self.keyed_title(&words.get(&key), Action::of_slot(slot));
        let mut unlock = 0;
        tip = match (topic, order) {
            (Topic::Product(product), _) => {
                let quote = self.eyes.quote(product);
                let mut cost = self.cost(quote.cost);
                cost.extend((quote.ticks > 0).then(|| figure("time", quote.ticks / TICKS_A_SECOND, Ink::PLAIN)));
                self.about(tip.figures(cost), product)
            }
            (Topic::Formation(kind), _) => {
                unlock = rules[kind].unlock;
                self.bonus(tip.text(words.name(&key, "about"), Ink::PLAIN), rules[kind].bonus)
            }
            (_, Order::Give(Verb::Stratagem(stratagem)) | Order::Aim(Verb::Stratagem(stratagem))) => {
                let scheme = &rules[stratagem];
                unlock = scheme.unlock;
                let mut figures = vec![figure("points", scheme.points, Ink::PLAIN)];
                figures.extend((scheme.seconds > 0).then(|| figure("time", scheme.seconds, Ink::PLAIN)));
                tip.figures(figures).text(words.fill(&format!("{key}.about"), &[("power", &scheme.power)]), Ink::PLAIN)
            }
            (_, Order::Give(Verb::Buy(goods))) => {
                self.trade(tip, Stock::of(Resource::Gold, self.eyes.price(goods).buy), goods, rules.economy.lot)
            }
            (_, Order::Give(Verb::Sell(goods))) => {
                self.trade(tip, Stock::of(goods, rules.economy.lot), Resource::Gold, self.eyes.price(goods).sell)
            }
            (_, Order::Give(Verb::Demolish)) => tip.text(words.get("order.demolish.confirm"), Ink::BAD),
            _ => tip.text(words.name(&key, "about"), Ink::PLAIN),
        };
        match self.desk.control.refusal(self.eyes, order) {
            Some(refusal) => tip.text(self.explain(refusal, order, unlock), Ink::BAD),
            None => tip,
        }
    }

    /// A refusal, with what is needed named where that is known.
    fn explain(&self, refusal: Refusal, order: Order, unlock: u8) -> String {
        let quote = if let Topic::Product(product) = Topic::of(order) { Some(self.eyes.quote(product)) } else { None };
        let words = self.words;
        match (refusal, quote, quote.and_then(|quote| quote.needs)) {
            (Refusal::NeedBuilding, _, Some(kind)) => {
                words.fill("needs.building", &[("name", &words.name("building", &self.eyes.rules()[kind].id))])
            }
            (Refusal::NeedHeadquarters, Some(quote), _) => words.fill("needs.headquarters", &[("level", &quote.level)]),
            (Refusal::NeedLevel, ..) => words.fill("needs.level", &[("level", &unlock)]),
            _ => words.name("refusal", refusal.into()),
        }
    }

    fn cost(&self, cost: Stock) -> Vec<(String, String, Ink)> {
        let ink = |resource| if self.eyes.stock()[resource] < cost[resource] { Ink::BAD } else { Ink::PLAIN };
        let needed = Resource::ALL.into_iter().filter(|&resource| cost[resource] > 0);
        needed.map(|resource| figure(resource.into(), cost[resource], ink(resource))).collect()
    }

    fn trade(&self, tip: Tooltip, paid: Stock, gained: Resource, amount: u32) -> Tooltip {
        let mut figures = self.cost(paid);
        figures.push(figure(gained.into(), format!("+{amount}"), Ink::GOOD));
        tip.figures(figures).text(self.words.get("tip.trade"), Ink::PLAIN)
    }

    pub fn about(&self, tip: Tooltip, product: Product) -> Tooltip {
        let (words, rules) = (self.words, self.eyes.rules());
        if let Product::General(kind) = product {
            let who = &rules[kind];
            let talents = [("might", who.might), ("intellect", who.intellect), ("morale", who.morale.into())];
            return (tip.figures(talents.map(|(mark, value)| figure(mark, value, Ink::GOLD)).into()))
                .text(words.name("unit", &rules[who.unit].id), Ink::PLAIN)
                .text(words.fill("tip.forte", &[("name", &words.name("stratagem", who.forte.into()))]), Ink::GOOD);
        }
        let tip = tip.text(words.name(&key_of(rules, product), "about"), Ink::PLAIN);
        let Product::Research(kind) = product else { return tip };
        let reached = usize::from(self.eyes.research(kind));
        match (rules[kind].levels.get(reached), rules.companies.get(reached + 1)) {
            (Some(_), Some(company)) if kind == rules.roles.advancement => {
                tip.text(words.fill("tip.advancement", &[("men", &company.men), ("staff", &company.staff)]), Ink::GOOD)
            }
            (Some(level), _) => self.bonus(tip, level.bonus),
            (None, _) => tip,
        }
    }

    pub fn bonus(&self, tip: Tooltip, bonus: Bonus) -> Tooltip {
        bonus.terms().fold(tip, |tip, (term, value)| self.term(tip, &format!("bonus.{term}"), value))
    }

    /// A line for a gain or a loss, unless it is neither.
    pub fn term(&self, tip: Tooltip, key: &str, value: i32) -> Tooltip {
        let ink = if value > 0 { Ink::GOOD } else { Ink::BAD };
        if value == 0 { tip } else { tip.text(self.words.fill(key, &[("value", &format_args!("{value:+}"))]), ink) }
    }
}
