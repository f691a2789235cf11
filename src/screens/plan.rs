//! What the player last chose for a skirmish.

use std::sync::Arc;

use rules::{Controller, Level, LordKind, Map, Opening, Rules, SIDES, Seat, Setup};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::settings::Within;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Player {
    You,
    Easy,
    Normal,
    Hard,
    Nobody,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlannedSeat {
    pub player: Player,
    /// Kept by id, so that the choice outlasts a change of rules.
    pub lord: String,
    pub colour: Within<1, 8>,
    pub team: Within<1, 8>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plan {
    pub map: String,
    pub opening: Opening,
    /// For a map that fixes its own seats.
    pub difficulty: Level,
    pub duels_halt: bool,
    pub seats: [PlannedSeat; SIDES],
}

impl Default for Plan {
    fn default() -> Self {
        let seats = std::array::from_fn(|seat| PlannedSeat {
            player: if seat == 0 { Player::You } else { Player::Easy },
            lord: ["liu", "cao", "sun"][seat % 3].to_owned(),
            colour: Within::clamped(seat + 1),
            team: Within::clamped(seat + 1),
        });
        Self {
            map: "changban".to_owned(),
            opening: Opening::Normal,
            difficulty: Level::Normal,
            duels_halt: true,
            seats,
        }
    }
}

impl PlannedSeat {
    /// A seat that a scenario has fixed.
    pub fn of(seat: Option<Seat>, rules: &Rules) -> Self {
        let player = match seat.map(|seat| seat.controller) {
            Some(Controller::Human) => Player::You,
            Some(Controller::Computer(level)) => [Player::Easy, Player::Normal, Player::Hard][level as usize],
            None => Player::Nobody,
        };
        let (colour, team) = seat.map_or((0, 0), |seat| (seat.colour, seat.team));
        let [colour, team] = [colour, team].map(|index| Within::clamped(usize::from(index) + 1));
        Self { player, lord: seat.map(|seat| rules[seat.lord].id.clone()).unwrap_or_default(), colour, team }
    }

    pub fn lord(&self, rules: &Rules) -> Option<LordKind> {
        rules.lords.find(&self.lord).or(rules.lords.kinds().next())
    }

    fn seat(&self, rules: &Rules) -> Option<Seat> {
        let controller = match self.player {
            Player::You => Controller::Human,
            Player::Easy => Controller::Computer(Level::Easy),
            Player::Normal => Controller::Computer(Level::Normal),
            Player::Hard => Controller::Computer(Level::Hard),
            Player::Nobody => return None,
        };
        Some(Seat {
            lord: self.lord(rules)?,
            colour: self.colour.index() as u8,
            team: self.team.index() as u8,
            controller,
        })
    }
}

impl Plan {
    /// There is one human at most, so choosing another seat swaps the two.
    pub fn set_player(&mut self, seat: usize, player: Player) {
        let old = std::mem::replace(&mut self.seats[seat].player, player);
        let others =
            self.seats.iter_mut().enumerate().filter(|(index, other)| *index != seat && other.player == Player::You);
        others.filter(|_| player == Player::You).for_each(|(_, other)| other.player = old);
    }

    /// No two seats share a colour, so taking another's swaps the two.
    pub fn set_colour(&mut self, seat: usize, colour: Within<1, 8>) {
        let old = self.seats[seat].colour;
        self.seats.iter_mut().filter(|other| other.colour == colour).for_each(|other| other.colour = old);
        self.seats[seat].colour = colour;
    }

    /// Gives the human the first seat, if a map has too few for the one planned.
    pub fn fit(&mut self, map: &Map) {
        if self.seats.iter().skip(map.seats()).any(|seat| seat.player == Player::You) {
            self.set_player(0, Player::You);
        }
    }

    pub fn setup(&self, rules: &Rules, map: Arc<Map>, seed: u64) -> Setup {
        if has_cast(&map) {
            return Setup { duels_halt: self.duels_halt, ..Setup::scenario(rules, map, seed, self.difficulty) };
        }
        let seats = self.seats.iter().take(map.seats()).map(|seat| seat.seat(rules)).collect();
        Setup { seats, opening: self.opening, duels_halt: self.duels_halt, ..Setup::skirmish(rules, map, seed, []) }
    }
}

/// Whether a map fixes its own seats.
pub fn has_cast(map: &Map) -> bool {
    !map.scenario.cast.is_empty()
}

/// Whether at least two teams are seated. A scenario may set another task than beating an enemy.
pub fn has_enemies(setup: &Setup) -> bool {
    let mut teams = setup.sides().map(|(_, seat)| seat.team);
    has_cast(&setup.map) || teams.next().is_some_and(|first| teams.any(|team| team != first))
}
