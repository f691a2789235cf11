//! Where each sort of unit can go, as grids for the search. Units themselves are not on them.

use rules::{Area, Cell, Element, Grid, Id, SIDES, UnitKind};

use super::Team;
use crate::Battle;

/// Who a chart is for. A team has charts of its own only once it has a gate.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Traveller {
    element: Element,
    size: u8,
    gates: Option<Team>,
}

/// A cell is open if the traveller's top corner may be there.
#[derive(Clone)]
pub(crate) struct Chart {
    pub traveller: Traveller,
    pub grid: march::Grid,
    /// The same as the grid says, but quicker to ask.
    open: Grid<bool>,
}

#[derive(Clone, Default)]
pub(crate) struct Charts {
    charts: Vec<Chart>,
    /// The chart for each kind of unit, by team.
    choice: Vec<[u8; SIDES]>,
}

impl Chart {
    #[inline]
    pub fn size(&self) -> u8 {
        self.traveller.size
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.open.get(cell) == Some(&true)
    }

    #[inline]
    pub fn connects(&self, one: Cell, other: Cell) -> bool {
        self.grid.connected(Self::node(one), Self::node(other))
    }

    /// Whether a step to a neighbour is open and cuts no corner.
    #[inline(always)]
    pub fn allows(&self, from: Cell, to: Cell) -> bool {
        let straight = from.x == to.x || from.y == to.y;
        self.is_open(to) && (straight || self.is_open(Cell::new(from.x, to.y)) && self.is_open(Cell::new(to.x, from.y)))
    }

    /// The cells of the direct way after `from`, as far as it is open.
    pub fn line(&self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
        let mut cell = from;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                cell = Some(cell.toward(to)).filter(|&next| cell != to && self.allows(cell, next))?;
                Some(cell)
            },
        )
    }

    pub fn line_end(&self, from: Cell, to: Cell) -> Cell {
        self.line(from, to).last().unwrap_or(from)
    }

    /// The cell nearest to `goal` that can be reached from `from`.
    pub fn nearest(&self, from: Cell, goal: Area) -> Cell {
        self.grid.nearest(Self::node(from), self.target(goal)).map_or(from, |node| Cell::new(node.x, node.y))
    }

    /// The top corners from which the traveller would overlap `goal`.
    pub fn target(&self, goal: Area) -> march::Area {
        let spare = i16::from(self.traveller.size) - 1;
        march::Area { min: Self::node(goal.origin - Cell::new(spare, spare)), max: Self::node(goal.last()) }
    }

    #[inline]
    pub fn node(cell: Cell) -> march::Cell {
        march::Cell::new(cell.x, cell.y)
    }
}

impl Battle {
    #[inline]
    pub(crate) fn chart_for(&self, team: Team, kind: UnitKind) -> &Chart {
        self.indexes.charts.get(team, kind)
    }

    #[inline]
    pub(crate) fn chart(&self, unit: Id) -> &Chart {
        self.chart_for(self.armies.team(unit.side), self.things[unit].kind)
    }

    pub(super) fn draw_charts(&mut self) {
        for kind in self.rules.units.kinds() {
            let traveller = Traveller { element: self.rules[kind].element(), size: self.rules[kind].size, gates: None };
            let index = self.find_or_draw_chart(traveller);
            self.indexes.charts.choice.push([index; SIDES]);
        }
    }

    /// Gives a team land charts on which its gates are open.
    pub(super) fn chart_gates(&mut self, team: Team) {
        for kind in self.rules.units.kinds() {
            let traveller = Traveller { gates: Some(team), ..self.chart_for(team, kind).traveller };
            if traveller.element == Element::Land {
                self.indexes.charts.choice[kind.index()][team.index()] = self.find_or_draw_chart(traveller);
            }
        }
    }

    /// Repairs every chart after the ground of an area has changed.
    pub(crate) fn rechart(&mut self, area: Area) {
        for index in 0..self.indexes.charts.charts.len() {
            let traveller = self.indexes.charts.charts[index].traveller;
            let spare = traveller.size - 1;
            for cell in Area::new(area.grown(spare).origin, area.size + spare).cells() {
                let open = self.is_passable(traveller, cell);
                let chart = &mut self.indexes.charts.charts[index];
                chart.grid.set_open(Chart::node(cell), open);
                chart.open.get_mut(cell).into_iter().for_each(|known| *known = open);
            }
        }
    }

    fn find_or_draw_chart(&mut self, traveller: Traveller) -> u8 {
        let charts = &self.indexes.charts.charts;
        if let Some(index) = charts.iter().position(|chart| chart.traveller == traveller) {
            return index as u8;
        }
        // Copying the chart without gates is far quicker than drawing one, and recharting the gate mends it.
        let chart = match charts.iter().find(|chart| chart.traveller == Traveller { gates: None, ..traveller }) {
            Some(plain) => Chart { traveller, ..plain.clone() },
            None => {
                let mut open = self.land.terrain.map(|_| false);
                open.cells().for_each(|cell| open[cell] = self.is_passable(traveller, cell));
                let grid = march::Grid::new(open.width(), open.height(), |node| open[Cell::new(node.x, node.y)]);
                Chart { traveller, grid, open }
            }
        };
        self.indexes.charts.charts.push(chart);
        self.indexes.charts.charts.len() as u8 - 1
    }

    fn is_passable(&self, traveller: Traveller, corner: Cell) -> bool {
        let opens = |id: Id| {
            Some(self.armies.team(id.side)) == traveller.gates
                && self.things.building(id).is_some_and(|gate| gate.stands() && self.rules[gate.kind].gate)
        };
        Area::new(corner, traveller.size).cells().all(|cell| {
            self.land.terrain.get(cell).is_some_and(|terrain| terrain.carries(traveller.element))
                && !self.indexes.spots[cell].source
                && self.building_at(cell).is_none_or(opens)
        })
    }
}

impl Charts {
    #[inline]
    pub fn get(&self, team: Team, kind: UnitKind) -> &Chart {
        &self.charts[usize::from(self.choice[kind.index()][team.index()])]
    }
}
