//! Trade, and the headquarters' trickle. Each side has a market of its own, so that prices tell nothing of others.

use rules::{Happening, Price, Refusal, Resource, Side, Stock, TICKS_A_SECOND};

use crate::Battle;

impl Battle {
    pub(crate) fn price(&self, side: Side, goods: Resource) -> Price {
        let (middle, spread) = (self.armies[side].prices[goods], self.rules.economy.spread_percent);
        Price { buy: middle * (100 + spread) / 100, sell: middle * (100 - spread) / 100 }
    }

    /// What a side would pay and get in one trade.
    pub(crate) fn bargain(&self, side: Side, goods: Resource, buying: bool) -> Result<(Stock, Stock), Refusal> {
        if goods == Resource::Gold {
            return Err(Refusal::Unable);
        } else if !self.things.buildings_of(side).any(|(_, it)| it.stands() && self.rules[it.kind].trades) {
            return Err(Refusal::NeedBuilding);
        }
        let (lot, price) = (Stock::of(goods, self.rules.economy.lot), self.price(side, goods));
        let gold = |amount| Stock::of(Resource::Gold, amount);
        let (paid, got) = if buying { (gold(price.buy), lot) } else { (lot, gold(price.sell)) };
        self.armies[side].stock.less(paid).map(|_| (paid, got)).map_err(Refusal::lacking)
    }

    pub(crate) fn trade(&mut self, side: Side, resource: Resource, bought: bool) {
        let Ok((paid, got)) = self.bargain(side, resource, bought) else { return };
        let usual = self.rules.economy.prices[resource];
        let swing = usual * self.rules.economy.swing_percent / 100;
        let army = &mut self.armies[side];
        army.pay(paid);
        army.stock += got;
        let price = &mut army.prices[resource];
        *price = if bought { *price + swing } else { price.saturating_sub(swing) }.clamp(usual / 4, usual * 4);
        self.report(side, self.home(side), Happening::Traded { resource, bought });
    }

    /// Runs once a second.
    pub(crate) fn step_economy(&mut self) {
        let (economy, second) = (&self.rules.economy, self.clock / TICKS_A_SECOND);
        for side in Side::all() {
            if !self.armies.in_play(side) {
                continue;
            }
            if second.is_multiple_of(economy.trickle_seconds) && self.has_standing(side, self.rules.roles.headquarters)
            {
                self.armies[side].stock += economy.trickle;
            }
            if second.is_multiple_of(economy.recovery_seconds) {
                let prices = &mut self.armies[side].prices;
                *prices = Stock::from_fn(|it| economy.prices[it].clamp(prices[it].saturating_sub(1), prices[it] + 1));
            }
        }
    }
}
