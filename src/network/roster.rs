//! Who sits where: the lobby, which lasts through the match.

use rules::{Controller, Level, Opening, Rules, SIDES, Seat, Setup, Side};
use serde::{Deserialize, Serialize};

use crate::limits::{LONGEST_NAME, MOST_SPECTATORS, tidy};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Choosing,
    Ready,
    /// The match waits for him.
    Missing,
    /// He is away, and the match goes on.
    Excused,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    Open,
    Closed,
    Computer(Level),
    Person(String, Presence),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub occupant: Occupant,
    /// A row of the table of lords.
    pub lord: u8,
    pub colour: u8,
    pub team: u8,
    /// A resumed match has settled who plays here.
    pub is_settled: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    /// Only ever shown.
    pub map_name: String,
    pub places: Vec<Place>,
    pub spectators: Vec<String>,
    pub opening: Opening,
    /// It goes on from a save or is a scenario, so that nothing is left to choose but seats.
    pub is_resumed: bool,
    pub is_paused: bool,
}

impl Roster {
    /// A human's seat is open, and an empty one closed.
    pub(crate) fn of(setup: &Setup, map_name: &str, is_resumed: bool) -> Self {
        let place = |side: Side| {
            let seat = setup.seat(side);
            let occupant = match seat.map(|seat| seat.controller) {
                Some(Controller::Human) => Occupant::Open,
                Some(Controller::Computer(level)) => Occupant::Computer(level),
                None => Occupant::Closed,
            };
            let (lord, colour, team) =
                seat.map_or((0, side.0, side.0), |it| (it.lord.index() as u8, it.colour, it.team));
            Place { is_settled: is_resumed && occupant != Occupant::Open, occupant, lord, colour, team }
        };
        let places = Side::all().take(setup.map.seats()).map(place).collect();
        Self { map_name: tidy(map_name, LONGEST_NAME), places, opening: setup.opening, is_resumed, ..Self::default() }
    }

    pub(crate) fn seats(&self, rules: &Rules) -> Vec<Option<Seat>> {
        let seat = |place: &Place| {
            let controller = match place.occupant {
                Occupant::Open | Occupant::Closed => return None,
                Occupant::Computer(level) => Controller::Computer(level),
                Occupant::Person(..) => Controller::Human,
            };
            let lord = rules.lords.kinds().nth(place.lord.into())?;
            Some(Seat { lord, colour: place.colour, team: place.team, controller })
        };
        self.places.iter().map(seat).collect()
    }

    pub fn people(&self) -> impl Iterator<Item = (Side, &str, Presence)> {
        Side::all().zip(&self.places).filter_map(|(side, place)| match &place.occupant {
            Occupant::Person(name, presence) => Some((side, name.as_str(), *presence)),
            _ => None,
        })
    }

    pub fn presence(&self, side: Side) -> Option<Presence> {
        self.people().find(|person| person.0 == side).map(|person| person.2)
    }

    pub fn set_presence(&mut self, side: Side, to: Presence) {
        if let Some(Place { occupant: Occupant::Person(_, presence), .. }) = self.places.get_mut(side.index()) {
            *presence = to;
        }
    }

    pub fn missing(&self) -> impl Iterator<Item = (Side, &str)> {
        self.people().filter(|person| person.2 == Presence::Missing).map(|(side, name, _)| (side, name))
    }

    pub fn open_seat(&self) -> Option<Side> {
        Side::all().zip(&self.places).find(|(_, place)| place.occupant == Occupant::Open).map(|(side, _)| side)
    }

    /// Whether a seat is a guest's to arrange: his own, or for the owner any that nobody sits in.
    pub fn may_arrange(&self, side: Side, own: Option<Side>, is_owner: bool) -> bool {
        let is_free = |place: &Place| !place.is_settled && !matches!(place.occupant, Occupant::Person(..));
        own == Some(side) || (is_owner && self.places.get(side.index()).is_some_and(is_free))
    }

    pub fn has_enemies(&self) -> bool {
        let mut teams = self.places.iter().filter(|place| place.occupant != Occupant::Closed).map(|place| place.team);
        teams.next().is_some_and(|first| teams.any(|team| team != first))
    }

    pub(crate) fn can_begin(&self) -> bool {
        let all_ready = self.people().next().is_some() && self.people().all(|person| person.2 == Presence::Ready);
        all_ready && self.open_seat().is_none() && self.has_enemies()
    }

    /// Whether one from another machine is safe to show.
    pub(crate) fn is_sound(&self) -> bool {
        let mut names = self
            .people()
            .map(|person| person.1)
            .chain(self.spectators.iter().chain([&self.map_name]).map(String::as_str));
        self.places.len() <= SIDES
            && self.spectators.len() <= MOST_SPECTATORS + SIDES
            && self.places.iter().all(|place| usize::from(place.colour.max(place.team)) < SIDES)
            && names.all(|name| name.chars().count() <= LONGEST_NAME && !name.contains(char::is_control))
    }
}
