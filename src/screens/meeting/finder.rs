//! The screen on which a game is hosted, searched for or joined.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use chronicle::{Save, Shelf};
use engine::widgets::{Change, Form, Signal};
use library::{map_name, map_size};
use mapgen::Recipe;
use network::{Charter, Poster, Search, Udp};
use referee::Match;
use rules::scenario::Role;
use rules::{Controller, Map, Setup};
use serde::Deserialize;

use super::map_title;
use crate::layouts::Layouts;
use crate::menus::{Menu, recipe};
use crate::plan::has_cast;
use crate::records::{place, title};
use crate::{Game, Home, Route};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FinderId {
    Name,
    Password,
    Grounds,
    About,
    Style,
    Seats,
    Size,
    Seed,
    Reroll,
    Host,
    Games,
    Advice,
    Search,
    Address,
    Join,
    Back,
}

const RECIPE: recipe::Widgets<FinderId> = recipe::Widgets {
    style: FinderId::Style,
    seats: FinderId::Seats,
    size: FinderId::Size,
    seed: FinderId::Seed,
    reroll: FinderId::Reroll,
};

/// What a game may be hosted on.
enum Ground {
    Map(String, Arc<Map>),
    Random(Recipe),
    Save { name: String, place: String, path: PathBuf },
}

/// How many people can play on a map.
fn seats_for_people(map: &Map) -> usize {
    if has_cast(map) { map.scenario.cast.iter().filter(|it| it.role == Role::Player).count() } else { map.seats() }
}

fn charter_for(game: &mut Game, map: Arc<Map>, name: String) -> Charter {
    let (seed, players) = (game.next_seed(), vec![Controller::Human; map.seats()]);
    if !has_cast(&map) {
        return game.charter(game.terms(Setup::skirmish(&game.rules, map, seed, players)), None, name);
    }
    let setup =
        Setup { duels_halt: false, ..Setup::scenario(&game.rules, map, seed, game.settings.skirmish.difficulty) };
    let referee = Match::new(game.rules.clone(), game.doctrine.clone(), setup);
    game.charter(referee.terms(), Some(referee), name)
}

pub struct Finder {
    grounds: Vec<Ground>,
    ground: usize,
    search: Option<Search>,
    game: usize,
    password: String,
}

impl Finder {
    pub fn new(game: &Game) -> Self {
        let paths =
            game.library.map_names().into_iter().map(PathBuf::from).chain(game.launch.home.iter().flat_map(Home::maps));
        let maps = paths.filter_map(|path| Some((map_name(&path), game.library.map(&path, &game.rules).ok()?)));
        let maps = maps.filter(|(_, map)| seats_for_people(map) > 1).map(|(name, map)| Ground::Map(name, map));
        let saves = game.vault().map(|vault| vault.list(Shelf::Saves)).unwrap_or_default();
        let words = &game.kit.words;
        let saves = saves.into_iter().filter_map(|save| {
            let label = save.label.ok().filter(|label| label.mission.is_none())?;
            let (name, place) = (title(words, &save.name), place(words, None, label.map.as_deref()));
            Some(Ground::Save { name, place, path: save.path })
        });
        let grounds = maps.chain([Ground::Random(Recipe::default())]).chain(saves).collect();
        Self { grounds, ground: 0, search: None, game: 0, password: String::new() }
    }

    fn host(&self, game: &mut Game) -> Option<Route> {
        let (charter, seat) = match &self.grounds[self.ground] {
            Ground::Map(name, map) => (charter_for(game, map.clone(), name.clone()), None),
            Ground::Random(recipe) => (charter_for(game, Arc::new(recipe.generate()), "random".into()), None),
            Ground::Save { name, path, .. } => {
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
    fn destination(&self, game: &Game) -> Option<String> {
        let found = || Some(self.search.as_ref()?.games().nth(self.game)?.0.to_string());
        Some(game.meeting.address.clone()).filter(|typed| !typed.trim().is_empty()).or_else(found)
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
                words.fill("network.map", &[("name", &map_title(words, name)), ("seats", &seats_for_people(map))])
            }
            Ground::Random(_) => words.name("map", "random"),
            Ground::Save { name, .. } => words.fill("network.resume", &[("name", name)]),
        });
        form.set(FinderId::Grounds, |list| list.offer(grounds.clone(), self.ground));
        let (about, recipe) = match &self.grounds[self.ground] {
            Ground::Map(name, map) => {
                (words.find(&format!("map.{name}.about")).map_or_else(|| map_size(words, map), str::to_owned), None)
            }
            Ground::Random(recipe) => (String::new(), Some(*recipe)),
            Ground::Save { place, .. } => (place.clone(), None),
        };
        form.set(FinderId::About, |text| text.say(about.clone()));
        RECIPE.fill(words, recipe, form);
        let advice = words.get(if self.search.is_some() { "network.none-found" } else { "network.how-to-join" });
        let is_empty = self.search.iter().flat_map(Search::games).next().is_none();
        form.set(FinderId::Advice, |text| text.show(is_empty).say(advice.clone()));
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
        form.set(FinderId::Address, |field| field.say(game.meeting.address.clone()));
        form.set(FinderId::Join, |button| button.enable(self.destination(game).is_some()));
    }

    fn answer(&mut self, game: &mut Game, Signal { id, change, .. }: Signal<FinderId>) -> Option<Route> {
        match (id, change) {
            (FinderId::Back, _) => return Some(Route::Title),
            (FinderId::Name, Change::Typed(name)) => game.settings.name = name,
            (FinderId::Password, Change::Typed(password)) => self.password = password,
            (FinderId::Address, Change::Typed(address)) => game.meeting.address = address,
            (FinderId::Grounds, Change::Chosen(index)) => self.ground = index,
            (FinderId::Games, Change::Chosen(index)) => (self.game, game.meeting.address) = (index, String::new()),
            (FinderId::Search, _) if self.search.is_some() => self.search = None,
            (FinderId::Search, _) => {
                self.search = game
                    .with_network(|_| Ok(Search::new(Box::new(Udp::broadcasting()?), network::broadcast_addresses())))
            }
            (FinderId::Host | FinderId::Grounds, _) => return self.host(game),
            (FinderId::Join | FinderId::Games, _) => return game.join(&self.destination(game)?, &self.password),
            (id, change) => {
                if let Ground::Random(recipe) = &mut self.grounds[self.ground] {
                    *recipe = RECIPE.alter(*recipe, game, id, change)?;
                }
            }
        }
        None
    }
}
