//! What a product costs a side, and what bars it.

use rules::{BuildingKind, Class, GeneralKind, Product, Quote, Refusal, SLOTS, Side, Stock, TICKS_A_SECOND};

use crate::Battle;

impl Battle {
    pub(crate) fn quote(&self, side: Side, product: Product) -> Quote {
        let Some(mut quote) = self.terms(side, product) else {
            return Quote { cost: Stock::default(), ticks: 0, needs: None, level: 0, barred: Some(Refusal::Unable) };
        };
        let takes_slot = !matches!(product, Product::Research(_));
        quote.barred = quote.barred.or_else(|| {
            if self.armies[side].level(&self.rules) < quote.level {
                Some(Refusal::NeedHeadquarters)
            } else if quote.needs.is_some_and(|kind| !self.has_standing(side, kind)) {
                Some(Refusal::NeedBuilding)
            } else {
                (takes_slot && !self.has_slot(side)).then_some(Refusal::NoSlots)
            }
        });
        quote
    }

    /// The quote, if nothing bars the product and the side can pay for it.
    pub(crate) fn afford(&self, side: Side, product: Product) -> Result<Quote, Refusal> {
        let quote = self.quote(side, product);
        quote.barred.map_or(Ok(()), Err)?;
        self.armies[side].stock.less(quote.cost).map(|_| quote).map_err(Refusal::lacking)
    }

    pub(crate) fn has_slot(&self, side: Side) -> bool {
        self.slots_used(side) < SLOTS as u32
    }

    pub(crate) fn slots_used(&self, side: Side) -> u32 {
        let promised = self.queued(side).filter(|product| !matches!(product, Product::Research(_)));
        self.things.count(side) + promised.count() as u32
    }

    pub(crate) fn has_standing(&self, side: Side, kind: BuildingKind) -> bool {
        self.things.buildings_of(side).any(|(_, building)| building.kind == kind && building.stands())
    }

    /// The quote, with only the bars that are special to its sort of product. `None` for a kind that does not exist.
    fn terms(&self, side: Side, product: Product) -> Option<Quote> {
        let (rules, army) = (&self.rules, &self.armies[side]);
        let (lord, company) = (&rules[army.lord], &rules.companies[usize::from(army.level(rules))]);
        let (cost, seconds, needs, level, barred) = match product {
            Product::Unit(kind) => {
                let unit = rules.units.get(kind).filter(|unit| unit.made_at.is_some())?;
                let (price, time) = if unit.is_worker() { (100, 100) } else { (company.price, company.time) };
                let discount = if unit.class == Class::Ship { lord.shipwrights } else { 0 };
                let drill = if unit.is_worker() { 0 } else { lord.drill };
                let (cost, ticks) = (unit.cost.percent(price * (100 - discount) / 100), unit.seconds * TICKS_A_SECOND);
                let barred = (!unit.serves(army.lord)).then_some(Refusal::OtherLord);
                return Some(Quote {
                    cost,
                    ticks: ticks * time / (100 + drill),
                    needs: unit.needs,
                    level: unit.level,
                    barred,
                });
            }
            Product::Building(kind) => {
                let building = rules.buildings.get(kind)?;
                (building.cost, building.seconds, building.needs, building.level, None)
            }
            Product::Research(kind) => {
                match rules.research.get(kind)?.levels.get(usize::from(army.research[kind.index()])) {
                    Some(next) => {
                        let underway = self.queued(side).any(|queued| queued == product).then_some(Refusal::Underway);
                        (next.cost, next.seconds, next.needs, next.level, underway)
                    }
                    None => (Stock::default(), 0, None, 0, Some(Refusal::Mastered)),
                }
            }
            Product::General(kind) => {
                let general = rules.generals.get(kind)?;
                let figure = &rules[general.unit];
                let cost = general.cost(figure.cost).percent(100 - lord.renown);
                (cost, figure.seconds, figure.needs, figure.level, self.bars_general(side, kind, company.staff))
            }
        };
        Some(Quote { cost, ticks: seconds * TICKS_A_SECOND, needs, level, barred })
    }

    fn bars_general(&self, side: Side, kind: GeneralKind, most: u8) -> Option<Refusal> {
        let army = &self.armies[side];
        let serving = self.things.units_of(side).filter_map(|(_, unit)| Some(unit.troop.as_ref()?.general));
        let coming = self.queued(side).filter_map(|it| if let Product::General(kind) = it { Some(kind) } else { None });
        let staff: Vec<GeneralKind> = serving.chain(coming).collect();
        if self.rules[kind].lord != army.lord {
            Some(Refusal::OtherLord)
        } else if staff.contains(&kind) {
            Some(Refusal::Serving)
        } else if army.wounded.get(&kind).is_some_and(|wounded| self.clock < wounded.fit_at) {
            Some(Refusal::Wounded)
        } else {
            (staff.len() >= most.into()).then_some(Refusal::TooManyGenerals)
        }
    }

    fn queued(&self, side: Side) -> impl Iterator<Item = Product> {
        self.things.buildings_of(side).flat_map(|(_, building)| &building.queue).map(|job| job.product)
    }
}
