//! The ticks that are hardest for other reasons than numbers, on a random map of the largest size.

use std::sync::Arc;

use library::Library;
use mapgen::{Recipe, Style};
use referee::Match;
use rules::*;

use crate::scenes::Counter;
use crate::ticks::turn;

const SIZE: i16 = 256;
const PLAYER: Side = Side(0);
/// The side of a yard with mountains round it, which holds all that the player can have.
const YARD: u8 = 19;

/// Returns how many ticks were counted.
pub fn count(library: &Library, counted: Counter) -> u32 {
    let map = Recipe::new(Style::Passes, SIDES as u8, SIZE as u16, 1).unwrap().generate();
    let trials = [first_ticks, long_march, walled_in, walls_and_fire];
    trials.into_iter().map(|trial| trial(&mut Trial { library, map: map.clone(), counted })).sum()
}

struct Trial<'a> {
    library: &'a Library,
    map: Map,
    counted: Counter,
}

impl Trial<'_> {
    /// The player against seven hard computers, or with the grand opening eight of them.
    fn begin(&self, opening: Opening) -> Match {
        let rules = self.library.rules().unwrap();
        let mut players = [Controller::Computer(Level::Hard); SIDES];
        if opening != Opening::Grand {
            players[PLAYER.index()] = Controller::Human;
        }
        let setup = Setup { opening, ..Setup::skirmish(&rules, Arc::new(self.map.clone()), 1, players) };
        Match::new(rules.clone(), self.library.doctrine(&rules).unwrap(), setup)
    }

    fn play(&self, referee: &mut Match, seconds: u32) -> u32 {
        (0..seconds * TICKS_A_SECOND).for_each(|_| turn(referee, self.counted));
        seconds * TICKS_A_SECOND
    }

    fn home(&self) -> Cell {
        self.map.start(PLAYER).unwrap()
    }

    /// Fills every slot with a soldier, and orders them all to the far side of the map.
    fn send_everybody(&mut self) -> Match {
        let (home, spearmen) = (self.home(), self.library.rules().unwrap().units.find("spearmen").unwrap());
        (0..SLOTS).for_each(|_| self.map.place(Landmark::Unit(PLAYER, spearmen), home));
        // A side with nothing is beaten at once.
        for side in Side::all().skip(1) {
            self.map.place(Landmark::Unit(side, spearmen), self.map.start(side).unwrap());
        }
        let mut referee = self.begin(Opening::Bare);
        let army = army(&referee);
        assert_eq!(army.len(), SLOTS);
        referee.submit(PLAYER, Command::new(army, Verb::Move, Cell::new(SIZE - 1, SIZE - 1) - home));
        referee
    }

    /// Rings a yard about the player's home with mountains.
    fn fence(&mut self) -> Area {
        let yard = Area::around(self.home(), YARD / 2);
        yard.cells().for_each(|cell| self.map.terrain[cell] = Terrain::Grass);
        yard.border().for_each(|cell| self.map.terrain[cell] = Terrain::Mountain);
        yard
    }
}

fn army(referee: &Match) -> Vec<Id> {
    referee.battle().eyes(PLAYER).own_units().map(|unit| unit.id).collect()
}

/// Every computer plans a town and sends out an army at once.
fn first_ticks(trial: &mut Trial) -> u32 {
    let mut referee = trial.begin(Opening::Grand);
    let ticks = trial.play(&mut referee, 10);
    assert!(referee.commands().iter().all(|&commands| commands > 10));
    ticks
}

fn long_march(trial: &mut Trial) -> u32 {
    let mut referee = trial.send_everybody();
    let ticks = trial.play(&mut referee, 10);
    assert!(referee.battle().eyes(PLAYER).own_units().all(|unit| matches!(unit.doing, Some(Doing::Moving(_)))));
    assert!(referee.battle().eyes(PLAYER).own_units().any(|unit| !unit.cell.within(trial.home(), 16)));
    ticks
}

fn walled_in(trial: &mut Trial) -> u32 {
    let yard = trial.fence();
    let mut referee = trial.send_everybody();
    let ticks = trial.play(&mut referee, 10);
    assert!(referee.battle().outcome().is_none() && referee.commands()[0] == 1);
    assert!(referee.battle().eyes(PLAYER).own_units().all(|it| yard.contains(it.cell)));
    ticks
}

/// Walls close the yard's gaps, which parts it from the rest of the map, and then a fire opens it again.
fn walls_and_fire(trial: &mut Trial) -> u32 {
    let (yard, rules) = (trial.fence(), trial.library.rules().unwrap());
    let ring = yard.grown(1);
    let gaps = [2, 4].map(|along| ring.origin + Cell::new(along, 0));
    gaps.iter().for_each(|&gap| trial.map.terrain[gap] = Terrain::Grass);
    let hedge = Area::new(ring.last() - Cell::new(6, 1), 5);
    hedge.cells().for_each(|cell| trial.map.terrain[cell] = Terrain::Forest);
    let (first, last) = (hedge.origin, hedge.last());
    let blaze = format!(
        "[scenario]\nregion = hedge {} {} {} {}\nevent = blaze\ndo = fire 0 hedge\n[terrain]",
        first.x, first.y, last.x, last.y
    );
    trial.map = Map::parse_draft("yard", &trial.map.to_text(&rules).replace("[terrain]", &blaze), &rules).unwrap();

    let mut referee = trial.begin(Opening::Normal);
    let wall = rules.buildings.find("wall").unwrap();
    for (gap, worker) in gaps.into_iter().zip(army(&referee)) {
        referee.submit(PLAYER, Command::new([worker], Verb::Build(wall), gap));
    }
    let ticks = trial.play(&mut referee, 20);
    let battle = referee.battle();
    assert_eq!(battle.buildings(None).filter(|building| building.kind == wall).count(), gaps.len());
    assert!(hedge.cells().all(|cell| battle.terrain()[cell] != Terrain::Forest));
    ticks
}
