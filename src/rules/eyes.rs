//! All that one side may know.

use crate::{
    Blow, BuildingKind, BuildingView, Cell, Command, Duel, Id, Price, Product, Production, Quote, Refusal,
    ResearchKind, Resource, Rules, Seat, Side, Sight, Source, Stock, Terrain, TroopView, UnitView, Wind,
};

/// The computer's and the player's only window on a battle. No answer depends on what the shroud hides.
///
/// Allies share their sight. Any cell or id may be asked about.
pub trait Eyes {
    fn rules(&self) -> &Rules;
    fn side(&self) -> Side;
    fn tick(&self) -> u32;
    fn seat(&self, side: Side) -> Option<Seat>;
    /// Whether a side is seated and not yet defeated.
    fn in_play(&self, side: Side) -> bool;
    /// The middle of a seat's first headquarters, as the map's preview shows it.
    fn start(&self, side: Side) -> Option<Cell>;
    /// Width and height, in cells.
    fn map_size(&self) -> (u16, u16);

    fn stock(&self) -> Stock;
    /// The level reached, from 0.
    fn research(&self, kind: ResearchKind) -> u8;
    /// The slots that are filled, or promised to a queue.
    fn slots_used(&self) -> u32;
    fn price(&self, goods: Resource) -> Price;
    fn quote(&self, product: Product) -> Quote;

    fn sight(&self, cell: Cell) -> Sight;
    /// As last seen; `None` if unexplored.
    fn terrain(&self, cell: Cell) -> Option<Terrain>;
    /// The villages and mines that have been found.
    fn sources(&self) -> impl Iterator<Item = Source>;
    fn wind(&self) -> Wind;
    /// The cells in sight that burn.
    fn fires(&self) -> impl Iterator<Item = Cell>;

    /// An own unit, or another's in sight.
    fn unit(&self, id: Id) -> Option<UnitView>;
    /// Passengers included.
    fn own_units(&self) -> impl Iterator<Item = UnitView>;
    /// Allies' units, and enemies' in sight.
    fn other_units(&self) -> impl Iterator<Item = UnitView>;
    /// The known units of any side [`Cell::within`] `radius`, from the spatial index.
    fn units_near(&self, cell: Cell, radius: u8) -> impl Iterator<Item = UnitView>;
    /// The same for enemies alone, which costs little where there are none.
    fn enemies_near(&self, cell: Cell, radius: u8) -> impl Iterator<Item = UnitView>;
    fn building(&self, id: Id) -> Option<BuildingView>;
    fn own_buildings(&self) -> impl Iterator<Item = BuildingView>;
    /// Allies' buildings, and enemies' as last seen.
    fn other_buildings(&self) -> impl Iterator<Item = BuildingView>;
    /// The known unit on a cell, or else the known building.
    fn thing_at(&self, cell: Cell) -> Option<Id>;
    fn production(&self, building: Id) -> Option<Production>;
    /// The troop of a known general, even if nobody follows him.
    fn troop(&self, general: Id) -> Option<TroopView>;
    /// The challenge or duel that this side is in.
    fn duel(&self) -> Option<Duel>;
    /// The terms of a blow by an own unit or tower. With no target, `defence` and `guard` are the attacker's own.
    fn blow(&self, attacker: Id, target: Option<Id>) -> Option<Blow>;

    /// Whether one cell of a building's footprint may lie here.
    fn cell_fits(&self, kind: BuildingKind, cell: Cell) -> bool;
    /// Whether the whole building may stand with its top corner at `origin`, whatever it costs.
    fn site_fits(&self, kind: BuildingKind, origin: Cell) -> Result<(), Refusal>;
    /// What would become of this command if it were given now.
    fn check(&self, command: &Command) -> Result<(), Refusal>;

    fn is_enemy(&self, side: Side) -> bool {
        self.seat(side).zip(self.seat(self.side())).is_some_and(|(theirs, ours)| theirs.team != ours.team)
    }

    /// The headquarters' level, which is also the rank of new companies.
    fn level(&self) -> u8 {
        self.research(self.rules().roles.advancement)
    }

    /// What a kind of building makes for this side's lord: units, then research, then generals.
    fn offers(&self, kind: BuildingKind) -> Vec<Product> {
        self.seat(self.side()).map_or_else(Vec::new, |seat| self.rules().offers(kind, seat.lord).collect())
    }

    /// The village or mine that covers a cell.
    fn source_at(&self, cell: Cell) -> Option<Source> {
        self.sources().find(|source| source.area.contains(cell))
    }

    fn troops(&self) -> impl Iterator<Item = TroopView> {
        self.own_units().filter(|unit| unit.general.is_some()).filter_map(|unit| self.troop(unit.id))
    }
}
