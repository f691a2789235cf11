//! Pays for wishes in the order in which they are made. One that cannot be paid for yet keeps its price from the rest.

use rules::{Area, BuildingKind, Cell, Eyes, Id, Object, Product, Resource, Stock, Verb};

use super::siting::{Site, Surveyor};
use crate::council::Council;

pub(super) struct Treasury<'a, 'b, E> {
    pub council: &'a mut Council<'b, E>,
    surveyor: Surveyor<'a>,
    /// What is neither spent nor put by.
    pub left: Stock,
    /// The cost of the wishes that wait.
    pub lacking: Stock,
    /// Where a building has been ordered.
    pub site: Option<Cell>,
    /// The buildings that are free to make something.
    idle: Vec<(BuildingKind, Id)>,
    /// Everything in a queue, and everything wished for in this turn.
    coming: Vec<Product>,
    /// The searches for a site that are left in this turn. A success uses them up, since the census is then stale.
    surveys: u8,
}

impl<'a, 'b, E: Eyes> Treasury<'a, 'b, E> {
    pub fn open(council: &'a mut Council<'b, E>, surveyor: Surveyor<'a>) -> Self {
        let (mut idle, mut coming) = (Vec::new(), Vec::new());
        for building in surveyor.census.standing() {
            let Some(production) = council.eyes.production(building.id) else { continue };
            // The next is queued just before the last is done.
            if production.queue.is_empty() || production.queue.len() == 1 && production.percent >= 75 {
                idle.push((building.kind, building.id));
            }
            coming.extend(production.queue);
        }
        Self {
            left: council.eyes.stock(),
            council,
            surveyor,
            lacking: Stock::default(),
            site: None,
            idle,
            coming,
            surveys: 2,
        }
    }

    pub fn coming(&self, is_it: impl Fn(Product) -> bool) -> u32 {
        self.coming.iter().filter(|&&product| is_it(product)).count() as u32
    }

    pub fn is_idle(&self, kind: BuildingKind) -> bool {
        self.idle.iter().any(|&(idle, _)| idle == kind)
    }

    /// Wishes for a unit, a general or research; or first for a building that it needs.
    pub fn make(&mut self, product: Product) {
        let rules = self.council.rules;
        let maker = match product {
            Product::Unit(kind) => rules[kind].made_at,
            Product::Research(kind) => Some(rules[kind].made_at),
            Product::General(_) => Some(rules.roles.headquarters),
            Product::Building(_) => None,
        };
        let in_numbers = matches!(product, Product::Unit(_));
        if !in_numbers && self.coming.contains(&product) {
            return;
        }
        let Some(cost) = self.price(product, maker) else { return };
        let free = self.idle.iter().position(|&(kind, _)| Some(kind) == maker);
        if in_numbers && free.is_none() {
            return;
        }
        let (subject, verb) = (free.map(|free| self.idle[free].1), product.verb());
        let paid = self.left.covers(cost) && self.council.order(subject, verb, Object::None);
        if let Some(free) = free.filter(|_| paid || in_numbers) {
            self.idle.swap_remove(free);
        }
        self.coming.push(product);
        self.put_by(cost, paid);
    }

    pub fn build(&mut self, kind: BuildingKind, site: Site) {
        let product = Product::Building(kind);
        if self.coming.contains(&product) {
            return;
        }
        self.coming.push(product);
        let Some(cost) = self.price(product, None) else { return };
        if !self.left.covers(cost) || self.surveys == 0 {
            return self.put_by(cost, false);
        }
        self.surveys -= 1;
        if let Some(origin) = self.surveyor.find(self.council, kind, site)
            && self.council.order(
                self.surveyor.census.builder(Area::new(origin, self.council.rules[kind].size)),
                product.verb(),
                origin,
            )
        {
            (self.site, self.surveys) = (Some(origin), 0);
            self.put_by(cost, true);
        }
    }

    /// Sells what lies unspent, or buys what holds everything else up.
    pub fn trade(&mut self) {
        let (stock, lot) = (self.council.eyes.stock(), self.council.rules.economy.lot);
        let spare = |resource: Resource| self.left[resource] / lot;
        let plenty = Resource::GOODS.into_iter().max_by_key(|&goods| spare(goods)).filter(|&goods| spare(goods) >= 4);
        let short = Resource::GOODS.into_iter().find(|&goods| stock[goods] < self.lacking[goods]);
        let verb = match (short, plenty) {
            (Some(goods), _) if spare(Resource::Gold) >= 2 => Verb::Buy(goods),
            (_, Some(goods)) if spare(Resource::Gold) < 2 => Verb::Sell(goods),
            _ => return,
        };
        self.council.order([], verb, Object::None);
    }

    /// The cost of a product if nothing else bars it. Wishes for the building that it lacks.
    fn price(&mut self, product: Product, maker: Option<BuildingKind>) -> Option<Stock> {
        let quote = self.council.eyes.quote(product);
        if quote.level > self.council.eyes.level() {
            return None;
        }
        let census = self.surveyor.census;
        if let Some(missing) = maker.into_iter().chain(quote.needs).find(|&kind| census.owned(kind).next().is_none()) {
            self.build(missing, Site::Town);
            return None;
        }
        quote.barred.is_none().then_some(quote.cost)
    }

    fn put_by(&mut self, cost: Stock, paid: bool) {
        self.left = Stock::from_fn(|resource| self.left[resource].saturating_sub(cost[resource]));
        if !paid {
            self.lacking += cost;
        }
    }
}
