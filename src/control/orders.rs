//! The player's hand: a selection, its groups, and the order being composed for it.

use engine::Modifiers;
use rules::{Cell, Command, Doing, Eyes, Id, Object, Product, QUEUE_SIZE, Refusal, UnitView, Verb};

use crate::grid::{self, Grid};
use crate::{Aim, Intent, Order, Page, Precedence, Selection, intent};

const GROUPS: usize = 9;

/// The commands to send, all of which passed their check, or why there are none.
pub type Orders = Result<Vec<Command>, Refusal>;

#[derive(Default)]
pub struct Control {
    selection: Selection,
    groups: [Selection; GROUPS],
    page: Page,
    leaf: usize,
    aim: Option<Aim>,
}

/// Choosing who acts.
impl Control {
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Forgets whoever has gone since the last tick.
    pub fn refresh(&mut self, eyes: &impl Eyes) {
        self.selection.prune(eyes);
        if self.selection.ids().is_empty() {
            self.reselect();
        }
    }

    /// A new selection starts from the main page, with nothing aimed.
    fn reselect(&mut self) -> &mut Selection {
        (self.page, self.leaf, self.aim) = (Page::Main, 0, None);
        &mut self.selection
    }

    pub fn select(&mut self, eyes: &impl Eyes, ids: impl IntoIterator<Item = Id>) {
        *self.reselect() = Selection::of(eyes, ids);
    }

    /// Shift adds or removes, and Ctrl takes a soldier's general in his place.
    pub fn click(&mut self, eyes: &impl Eyes, id: Id, modifiers: Modifiers) {
        self.reselect().click(eyes, id, modifiers);
    }

    pub fn enclose(&mut self, eyes: &impl Eyes, ids: Vec<Id>, precedence: Precedence, modifiers: Modifiers) {
        self.reselect().enclose(eyes, ids, precedence, modifiers);
    }

    pub fn take_alike(&mut self, eyes: &impl Eyes, like: Id, among: Vec<Id>, modifiers: Modifiers) {
        self.reselect().take_alike(eyes, like, among, modifiers);
    }

    /// Selects the one after the present selection, going round, and returns it.
    pub fn select_next(&mut self, eyes: &impl Eyes, among: impl Iterator<Item = Id>) -> Option<Id> {
        let present = self.selection.ids().first().copied();
        let next = among.min_by_key(|&id| (Some(id) <= present, id))?;
        self.select(eyes, [next]);
        Some(next)
    }

    pub fn idle_workers(eyes: &impl Eyes) -> impl Iterator<Item = Id> {
        let is_idle = |unit: &UnitView| unit.doing == Some(Doing::Idle) && unit.aboard.is_none();
        eyes.own_units().filter(move |unit| eyes.rules()[unit.kind].is_worker() && is_idle(unit)).map(|unit| unit.id)
    }

    /// Every soldier and general on land.
    pub fn army(eyes: &impl Eyes) -> impl Iterator<Item = Id> {
        let fights = |unit: &UnitView| unit.general.is_some() || eyes.rules()[unit.kind].is_soldier();
        eyes.own_units().filter(move |unit| fights(unit) && unit.aboard.is_none()).map(|unit| unit.id)
    }

    /// Ctrl sets a group and Shift adds to it; otherwise it is recalled. Says whether it was selected already.
    pub fn group(&mut self, eyes: &impl Eyes, group: usize, modifiers: Modifiers) -> bool {
        let own = self.selection.ids().iter().copied().filter(|id| id.side == eyes.side());
        if modifiers.ctrl {
            self.groups[group] = Selection::of(eyes, own);
        } else if modifiers.shift {
            self.groups[group].add(eyes, own);
        } else {
            let mut recalled = self.groups[group].clone();
            recalled.prune(eyes);
            return !recalled.ids().is_empty() && std::mem::replace(self.reselect(), recalled.clone()) == recalled;
        }
        false
    }

    pub fn groups(&self) -> Vec<Vec<Id>> {
        self.groups.iter().map(|group| group.ids().to_vec()).collect()
    }

    pub fn set_groups(&mut self, eyes: &impl Eyes, groups: Vec<Vec<Id>>) {
        self.groups.iter_mut().zip(groups).for_each(|(group, ids)| *group = Selection::of(eyes, ids));
    }

    /// Each selected thing that is in a group, with the number of its first.
    pub fn group_numbers(&self) -> Vec<(Id, u8)> {
        let number = |id: &Id| self.groups.iter().position(|group| group.ids().contains(id));
        self.selection.ids().iter().filter_map(|id| Some((*id, number(id)? as u8 + 1))).collect()
    }
}

/// Saying what they do.
impl Control {
    pub fn grid(&self, eyes: &impl Eyes) -> Grid {
        grid::grid(eyes, &self.selection, self.page, self.leaf)
    }

    pub fn aim(&self) -> Option<Aim> {
        self.aim
    }

    /// Drops the aim, or else returns to the main page. Says whether there was either to do.
    pub fn back(&mut self) -> bool {
        self.aim.take().is_some() || {
            self.leaf = 0;
            std::mem::take(&mut self.page) != Page::Main
        }
    }

    fn command(&self, verb: Verb, object: impl Into<Object>) -> Command {
        Command::new(self.selection.ids().iter().copied(), verb, object)
    }

    /// Why a slot cannot be used now.
    pub fn refusal(&self, eyes: &impl Eyes, order: Order) -> Option<Refusal> {
        match order {
            Order::Give(verb) => eyes.check(&self.command(verb, Object::None)).err(),
            Order::Aim(Verb::Build(kind)) => {
                let quote = eyes.quote(Product::Building(kind));
                quote.barred.or(eyes.stock().less(quote.cost).err().map(Refusal::lacking))
            }
            Order::Aim(verb @ (Verb::Stratagem(_) | Verb::Unload)) => {
                eyes.check(&self.command(verb, self.selection.own_units(eyes).next()?.cell)).err()
            }
            _ => None,
        }
    }

    /// Uses a slot of the grid. Shift fills a queue with units.
    pub fn press(&mut self, eyes: &impl Eyes, slot: usize, modifiers: Modifiers) -> Orders {
        let Some(order) = self.grid(eyes)[slot] else { return Ok(Vec::new()) };
        self.refusal(eyes, order).map_or(Ok(()), Err)?;
        self.aim = None;
        match order {
            Order::Give(verb) => {
                self.back();
                let times = if modifiers.shift && matches!(verb, Verb::Train(_)) { QUEUE_SIZE } else { 1 };
                return Ok(vec![Command { queued: modifiers.shift, ..self.command(verb, Object::None) }; times]);
            }
            Order::Aim(verb) => self.aim = Some(Aim { verb, from: None }),
            Order::Open(page) => (self.page, self.leaf) = (page, 0),
            Order::More => self.leaf += 1,
            Order::Back => _ = self.back(),
        }
        Ok(Vec::new())
    }

    /// Fixes one end of a wall.
    pub fn begin_line(&mut self, from: Cell) {
        self.aim = self.aim.map(|aim| Aim { from: Some(from), ..aim });
    }

    /// What the aimed order, or else a right click, would send. A building's object is its top corner.
    fn commands_at(&self, eyes: &impl Eyes, object: Object, queued: bool) -> Orders {
        let commands = match (self.aim, object) {
            (Some(aim), Object::Cell(cell)) => aim.sites(cell).map(|site| self.command(aim.verb, site)).collect(),
            (Some(aim), _) => vec![self.command(aim.verb, object)],
            (None, _) => intent::implied(eyes, &self.selection, object),
        };
        let (mut accepted, mut refusal) = (Vec::new(), None);
        for command in commands {
            let queued = queued || (self.aim.is_some() && !accepted.is_empty());
            let command = Command { queued, ..command };
            match eyes.check(&command) {
                Ok(()) => accepted.push(command),
                Err(why) => refusal = refusal.or(Some(why)),
            }
        }
        refusal.filter(|_| accepted.is_empty()).map_or(Ok(accepted), Err)
    }

    /// Completes the aimed order, or else gives what a right click implies. Shift queues it, and keeps the aim.
    pub fn order_at(&mut self, eyes: &impl Eyes, object: Object, modifiers: Modifiers) -> Orders {
        let orders = self.commands_at(eyes, object, modifiers.shift);
        self.aim = self.aim.map(|aim| Aim { from: None, ..aim });
        if orders.is_ok() && !modifiers.shift {
            self.reselect();
        }
        orders
    }

    /// What the cursor promises over an object.
    pub fn intent(&self, eyes: &impl Eyes, object: Object) -> Intent {
        let is_thing = matches!(object, Object::Thing(_));
        match self.commands_at(eyes, object, false).map(|commands| commands.first().map(|command| command.verb)) {
            Err(_) => Intent::Refuse,
            Ok(None | Some(Verb::Move | Verb::Rally)) if is_thing && self.aim.is_none() => Intent::Select,
            Ok(Some(Verb::Rally)) if self.aim.is_none() => Intent::Arrow,
            Ok(verb) => verb.map_or(Intent::Arrow, Intent::of),
        }
    }
}
