//! The gallery's pictures of network games, played in memory so that no socket opens.

use std::path::Path;
use std::time::Duration;

use library::Fault;
use network::{Charter, Ether, Faults, Guest, Host, Occupant, Secret, Wish};
use rules::{Controller, Level, Setup, Side};

use super::Line;
use crate::battle::Session;
use crate::{Game, Route, Sight};

const MAP: &str = "red-cliffs";
const HOST: u8 = 100;
const FRAME: Duration = Duration::from_millis(20);

impl Game {
    pub(crate) fn network_sight(&mut self, sight: Sight) -> Result<Route, Fault> {
        let (ether, map) = (Ether::new(Faults::default(), 0), self.library.map(Path::new(MAP), &self.rules)?);
        let terms = self.terms(Setup::skirmish(&self.rules, map, 1, [Controller::Human; 4]));
        let charter = Charter { owner: Some(Secret::of("cao")), ..self.charter(terms, None, MAP.into()) };
        let mut host = Host::new(ether.link(HOST), charter).map_err(|damage| damage.in_file(MAP.as_ref()))?;
        let guest = |(lord, station)| {
            let own = self.introduction(self.kit.words.name("lord", lord), Secret::of(lord), Secret::of(lord));
            Guest::new(ether.link(station), Ether::address(HOST), own)
        };
        let (mut own, mut other) = (guest(("cao", 1)), Some(guest(("liu", 2))));
        let mut wish = |own: &mut Guest, other: &mut Option<Guest>, wishes: Vec<(bool, Wish)>| {
            for (is_own, wish) in wishes {
                if is_own { Some(&mut *own) } else { other.as_mut() }.into_iter().for_each(|it| it.wish(wish.clone()));
            }
            for _ in 0..10 {
                host.poll(FRAME);
                for guest in other.iter_mut().chain([&mut *own]) {
                    guest.poll(FRAME);
                    guest.flush();
                }
            }
        };
        // The owner is let in first, and so has the first seat.
        wish(&mut own, &mut None, vec![]);
        wish(&mut own, &mut other, vec![]);
        wish(&mut own, &mut other, vec![(true, Wish::Fill(Side(2), Occupant::Computer(Level::Hard)))]);
        let greeting = Wish::Say(self.kit.words.get("title.subtitle"));
        wish(&mut own, &mut other, vec![(false, greeting), (false, Wish::Ready(true))]);
        if sight != Sight::Lobby {
            wish(&mut own, &mut other, vec![(true, Wish::Fill(Side(3), Occupant::Closed))]);
            wish(&mut own, &mut other, vec![(true, Wish::Ready(true)), (false, Wish::Ready(true))]);
        }
        other.take_if(|_| sight == Sight::Missing);
        wish(&mut own, &mut other, vec![]);
        ether.cut(HOST, true);
        let (referee, mut line) = (own.take_match(), Box::new(Line::new(own, None)));
        line.poll(Duration::ZERO);
        let Some(referee) = referee else { return Ok(Route::Lobby(line)) };
        self.session = Some(Session::of_network(Box::new(referee), line, &self.library.files)?);
        Ok(Route::Resume)
    }
}
