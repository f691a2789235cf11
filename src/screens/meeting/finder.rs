//! The screen on which a game is hosted, searched for or joined.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use chronicle::{Save, Shelf};
use engine::widgets::{Change, Form, Signal};
use library::map_name;
use network::{Charter, Poster, Search, Udp};
use rules::{Controller, Map, Setup};
use serde::Deserialize;

use super::map_title;
use crate::layouts::Layouts;
use crate::menus::Menu;
use crate::plan::has_cast;
use crate::records::title;
use crate::{Game, Home, Route};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FinderId {
    Name,
    Password,
    Grounds,
    Host,
    Games,
    Search,
    Address,
    Join,
    Back,
}

/// What a game may be hosted on.
enum Ground {
    Map(String, Arc<Map>),
    Save(String, PathBuf),
}

pub struct Finder {
    grounds: Vec<Ground>,
    ground: usize,
    search: Option<Search>,
    game: usize,
    address: String,
    password: String,
}

impl Finder {
    pub fn new(game: &Game) -> Self {
        let paths =
            game.library.map_names().into_iter().map(PathBuf::from).chain(game.launch.home.iter().flat_map(Home::maps));
        let maps = paths.filter_map(|path| Some((map_name(&path), game.library.map(&path, &game.rules).ok()?)));
        let maps = maps.filter(|(_, map)| !has_cast(map)).map(|(name, map)| Ground::Map(name, map));
        let mut saves = game.vault().map(|vault| vault.list(Shelf::Saves)).unwrap_or_default();
        saves.retain(|save| save.label.as_ref().is_ok_and(|label| label.mission.is_none()));
        let saves = saves.into_iter().map(|save| Ground::Save(title(&game.kit.words, &save.name), save.path));
        let (address, password) = Default::default();
        Self { grounds: maps.chain(saves).collect(), ground: 0, search: None, game: 0, address, password }
    }

    fn host(&self, game: &mut Game) -> Option<Route> {
        let (charter, seat) = match self.grounds.get(self.ground)? {
            Ground::Map(name, map) => {
                let (seed, players) = (game.next_seed(), vec![Controller::Human; map.seats()]);
                let terms = game.terms(Setup::skirmish(&game.rules, map.clone(), seed, players));
                (game.charter(terms, None, name.clone()), None)
            }
            Ground::Save(name, path) => {
                let Save { referee, view } = Save::read(path).map_err(|error| game.report(&error.into())).ok()?;
                let setup = referee.battle().setup();
                if setup.duels_halt {
                    game.notices.push_back(game.kit.words.get("network.not-resumable"));
                    return None;
                }
                let name = game.library.name_of(&setup.map, &game.rules).unwrap_or(name.clone());
                (game.charter(referee.terms(), Some(referee), name), view.player)
            }
        };
        game.host(Charter { password: self.password.clone(), ..charter }, seat)
    }

    /// What is typed, or else the chosen one of the games that are found.
    fn destination(&self) -> Option<String> {
        let found = || Some(self.search.as_ref()?.games().nth(self.game)?.0.to_string());
        Some(self.address.clone()).filter(|typed| !typed.trim().is_empty()).or_else(found)
    }
}

impl Menu for Finder {
    type Id = FinderId;

    fn layout(layouts: &Layouts) -> &Form<FinderId> {
        &layouts.network
    }

    fn is_live(&self) -> bool {
        self.search.is_some()
    }

    fn update(&mut self, _: &mut Game, elapsed: Duration) -> Option<Route> {
        let search = self.search.as_mut()?;
        search.poll(elapsed);
        self.game = self.game.min(search.games().count().saturating_sub(1));
        None
    }

    fn fill(&self, game: &Game, form: &mut Form<FinderId>) {
        let words = &game.kit.words;
        let grounds = self.grounds.iter().map(|ground| match ground {
            Ground::Map(name, map) => {
                words.fill("network.map", &[("name", &map_title(words, name)), ("seats", &map.seats())])
            }
            Ground::Save(name, _) => words.fill("network.resume", &[("name", name)]),
        });
        form.set(FinderId::Grounds, |list| list.offer(grounds.clone(), self.ground));
        let describe = |(address, poster): (std::net::SocketAddr, &Poster)| {
            let lock = if poster.has_password { "*" } else { "" };
            format!("{lock}{} {}/{} {}", map_title(words, &poster.map), poster.players, poster.seats, address.ip())
        };
        form.set(FinderId::Games, |list| {
            list.offer(self.search.iter().flat_map(Search::games).map(describe), self.game)
        });
        let searching = words.get(if self.search.is_some() { "network.searching" } else { "network.search" });
        form.set(FinderId::Search, |button| button.latch(self.search.is_some()).say(searching.clone()));
        form.set(FinderId::Name, |field| field.say(game.settings.name.clone()));
        form.set(FinderId::Password, |field| field.say(self.password.clone()));
        form.set(FinderId::Address, |field| field.say(self.address.clone()));
        form.set(FinderId::Join, |button| button.enable(self.destination().is_some()));
    }

    fn answer(&mut self, game: &mut Game, Signal { id, change, .. }: Signal<FinderId>) -> Option<Route> {
        match (id, change) {
            (FinderId::Back, _) => return Some(Route::Title),
            (FinderId::Name, Change::Typed(name)) => game.settings.name = name,
            (FinderId::Password, Change::Typed(password)) => self.password = password,
            (FinderId::Address, Change::Typed(address)) => self.address = address,
            (FinderId::Grounds, Change::Chosen(index)) => self.ground = index,
            (FinderId::Games, Change::Chosen(index)) => (self.game, self.address) = (index, String::new()),
            (FinderId::Search, _) if self.search.is_some() => self.search = None,
            (FinderId::Search, _) => {
                self.search = game.with_network(|_| Ok(Search::new(Box::new(Udp::broadcasting()?))))
            }
            (FinderId::Host | FinderId::Grounds, _) => return self.host(game),
            (FinderId::Join | FinderId::Games, _) => return game.join(&self.destination()?, &self.password),
            _ => {}
        }
        None
    }
}
