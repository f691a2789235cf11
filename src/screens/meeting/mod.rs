//! Network games, as the player meets them before the battle.

mod finder;
mod line;
mod lobby;
mod remarks;
mod seats;
mod sights;

use std::io;
use std::net::{Ipv4Addr, SocketAddr};

use engine::text::Catalog;
pub use finder::{Finder, FinderId};
pub use line::Line;
pub use lobby::{Lobby, LobbyId};
use network::{Build, Charter, Ending, Guest, Host, Hosting, Identity, Introduction, PORT, Secret, Udp};
use referee::{Match, Terms};
use rules::Side;

use crate::{Game, Home, Route};

/// What outlasts one network game.
#[derive(Default)]
pub struct Meeting {
    /// As last typed, so that a refusal does not cost it.
    address: String,
    /// A game that the player hosts, and has left to the others.
    pub hosting: Option<Hosting>,
    pub is_asking_to_quit: bool,
}

impl Meeting {
    /// Whether the player must first be asked, since others still play. Insisting counts as a yes.
    pub fn holds_up_quitting(&mut self) -> bool {
        self.hosting.as_ref().is_some_and(Hosting::is_needed) && !std::mem::replace(&mut self.is_asking_to_quit, true)
    }
}

impl Route {
    /// The lobby, over whatever link a guest has, with the game that he hosts if he does.
    pub fn of_guest(guest: Guest, hosting: Option<Hosting>) -> Self {
        let mut line = Line::new(guest, None);
        line.hosting = hosting;
        Self::Lobby(Box::new(line))
    }
}

impl Game {
    /// Every socket is opened by way of this, which tells the player if it cannot be.
    fn with_network<T>(&mut self, open: impl FnOnce(&Self) -> io::Result<T>) -> Option<T> {
        let opened = if self.launch.has_network { open(self) } else { Err(io::ErrorKind::NetworkDown.into()) };
        opened
            .map_err(|error| self.notices.push_back(self.kit.words.fill("network.failed", &[("detail", &error)])))
            .ok()
    }

    /// The lobby of the game at an address.
    pub fn join(&mut self, address: &str, password: &str) -> Option<Route> {
        let line = self.with_network(|game| game.call(network::resolve(address)?, password, game.identity()?))?;
        Some(Route::Lobby(Box::new(line)))
    }

    /// The player who hosts is a guest like any other, over loopback.
    fn host(&mut self, charter: Charter, seat: Option<Side>) -> Option<Route> {
        self.meeting.hosting.take_if(|former| !former.is_needed());
        if self.meeting.hosting.is_some() {
            self.notices.push_back(self.kit.words.get("network.still-hosting"));
            return None;
        }
        let line = self.with_network(|game| {
            let (identity, password) = (game.identity()?, charter.password.clone());
            let charter = Charter { owner: Some(identity.secret), secret: Secret::random()?, ..charter };
            let link = Box::new(Udp::bind((Ipv4Addr::UNSPECIFIED, PORT).into())?);
            let hosting = Hosting::start(Host::new(link, charter).map_err(io::Error::other)?)?;
            let mut line = game.call((Ipv4Addr::LOCALHOST, PORT).into(), &password, identity)?;
            (line.hosting, line.wanted, line.addresses) = (Some(hosting), seat, network::own_addresses().collect());
            Ok(line)
        })?;
        Some(Route::Lobby(Box::new(line)))
    }

    fn charter(&self, terms: Terms, resumed: Option<Match>, map_name: String) -> Charter {
        let (build, password, secret) = (Build::of(&self.rules), String::new(), Secret::default());
        Charter { terms, resumed, map_name, build, password, owner: None, last_tick: None, secret }
    }

    fn identity(&self) -> io::Result<Identity> {
        Identity::claim(self.launch.home.as_ref().map(Home::network_folder).as_deref())
    }

    fn introduction(&self, name: String, identity: Secret, chance: Secret) -> Introduction {
        Introduction { name, password: String::new(), build: Build::of(&self.rules), identity, chance, is_bot: false }
    }

    fn call(&self, host: SocketAddr, password: &str, identity: Identity) -> io::Result<Line> {
        let name = Some(self.settings.name.clone()).filter(|name| !name.trim().is_empty());
        let name = name.unwrap_or_else(|| self.kit.words.get("network.nameless"));
        let own =
            Introduction { password: password.into(), ..self.introduction(name, identity.secret, Secret::random()?) };
        Ok(Line::new(Guest::new(Box::new(Udp::toward(host)?), host, own), Some(identity)))
    }
}

/// Why a game has ended, in the player's language.
pub fn told(ending: &Ending, words: &Catalog) -> String {
    match ending {
        Ending::Over => words.get("verdict.over"),
        Ending::NoAnswer => words.get("network.no-answer"),
        Ending::Rebuffed(reason) => words.name("rebuff", reason.into()),
        Ending::HostGone => words.get("network.host-gone"),
        Ending::Unplayable => words.get("network.unplayable"),
        Ending::Desync(desync) => words.fill("network.desync", &[("tick", &desync.tick), ("field", &desync.field)]),
    }
}

/// A map from another machine may have a name that is not known here.
fn map_title(words: &Catalog, name: &str) -> String {
    words.find(&format!("map.{name}")).unwrap_or(name).to_owned()
}
