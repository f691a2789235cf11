//! The screen on which seats are chosen, until everyone is ready.

use std::rc::Rc;
use std::time::Duration;

use engine::widgets::{Change, Form, Signal};
use engine::{Pen, Surface};
use network::{Occupant, Presence, Wish};
use rules::{Map, Side};
use serde::Deserialize;

use super::seats::{self, FILLINGS};
use super::{Line, map_title, told};
use crate::layouts::Layouts;
use crate::loading::Start;
use crate::menus::seating::{self, OPENINGS};
use crate::menus::{Menu, Question};
use crate::{Game, Route};

const MOST_ADDRESSES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LobbyId {
    Heading,
    Preview,
    Remarks,
    Remark,
    Send,
    Number,
    Filling,
    Person,
    Lord,
    Colour,
    Team,
    Sit,
    Mark,
    Dismiss,
    Opening,
    Spectators,
    Address,
    Status,
    Watch,
    Ready,
    Back,
}

pub struct Lobby {
    /// None once it is handed to the battle.
    line: Option<Box<Line>>,
    map: Option<Map>,
    /// With the colours that it was painted in.
    preview: Option<(Rc<Surface>, Vec<Option<u8>>)>,
    remark: String,
    /// The seat and name of the player whose removal waits for a yes.
    unwanted: Option<(Side, String)>,
}

impl Lobby {
    pub fn new(line: Box<Line>) -> Self {
        Self { line: Some(line), map: None, preview: None, remark: String::new(), unwanted: None }
    }

    fn paint_preview(&mut self, game: &Game) -> Option<()> {
        let guest = &mut self.line.as_mut()?.guest;
        if let Some(text) = guest.take_map() {
            self.map = Map::parse("", &text, &game.rules).ok();
        }
        let places = guest.roster().places.iter();
        let colours: Vec<_> =
            places.map(|place| (place.occupant != Occupant::Closed).then_some(place.colour)).collect();
        if self.preview.as_ref().is_none_or(|(_, painted)| *painted != colours) {
            let (map, area) = (self.map.as_ref()?, game.layouts.lobby.areas(LobbyId::Preview).next()?);
            self.preview = Some((seating::preview(game, map, &colours, area), colours));
        }
        Some(())
    }
}

impl Menu for Lobby {
    type Id = LobbyId;

    fn layout(layouts: &Layouts) -> &Form<LobbyId> {
        &layouts.lobby
    }

    fn first_focus(&self) -> Option<LobbyId> {
        Some(LobbyId::Remark)
    }

    fn is_live(&self) -> bool {
        true
    }

    fn update(&mut self, game: &mut Game, elapsed: Duration) -> Option<Route> {
        let line = self.line.as_mut()?;
        line.poll(elapsed);
        line.guest.flush();
        if let Some(referee) = line.guest.take_match() {
            return Some(Route::Begin(Start::Network(Box::new(referee), self.line.take()?)));
        } else if let Some(ending) = line.guest.ending() {
            game.notices.push_back(told(ending, &game.kit.words));
            return Some(Route::Network);
        }
        self.paint_preview(game);
        None
    }

    fn fill(&self, game: &Game, form: &mut Form<LobbyId>) {
        let Some(line) = &self.line else { return };
        let (words, guest, roster) = (&game.kit.words, &line.guest, line.guest.roster());
        seats::fill(game, guest, form);
        let heading =
            if roster.places.is_empty() { words.get("title.network") } else { map_title(words, &roster.map_name) };
        form.set(LobbyId::Heading, |it| it.say(heading.clone()));
        form.set(LobbyId::Remark, |field| field.say(self.remark.clone()));
        form.set(LobbyId::Opening, |menu| {
            seating::offer_openings(menu, words, roster.opening).enable(guest.is_owner() && !roster.is_resumed)
        });
        let spectators = words.fill("lobby.spectators", &[("names", &roster.spectators.join(", "))]);
        form.set(LobbyId::Spectators, |label| label.show(!roster.spectators.is_empty()).say(spectators.clone()));
        let status = match () {
            _ if !guest.is_linked() => "lobby.calling",
            _ if roster.open_seat().is_some() => "lobby.has-open",
            _ if !roster.has_enemies() => "skirmish.no-enemy",
            _ => "lobby.when-ready",
        };
        form.set(LobbyId::Status, |label| label.say(words.get(status)));
        let addresses: Vec<_> = line.addresses.iter().take(MOST_ADDRESSES).map(ToString::to_string).collect();
        let address = words.fill("lobby.address", &[("address", &addresses.join(", "))]);
        form.set(LobbyId::Address, |label| {
            label.show(!addresses.is_empty() && roster.spectators.is_empty()).say(address.clone())
        });
        let presence = guest.seat().and_then(|side| roster.presence(side));
        form.set(LobbyId::Watch, |button| button.enable(presence.is_some()));
        form.set(LobbyId::Ready, |button| button.enable(presence.is_some()).latch(presence == Some(Presence::Ready)));
    }

    fn answer(&mut self, _: &mut Game, Signal { id, row, change }: Signal<LobbyId>) -> Option<Route> {
        let (line, side) = (self.line.as_mut()?, Side(row as u8));
        let wish = match (id, change) {
            (LobbyId::Back, _) => return Some(Route::Network),
            (LobbyId::Remark, Change::Typed(remark)) => {
                self.remark = remark;
                return None;
            }
            (LobbyId::Send, _) => {
                line.say(std::mem::take(&mut self.remark));
                return None;
            }
            (LobbyId::Dismiss, _) => {
                let (_, name, _) = line.guest.roster().people().find(|person| person.0 == side)?;
                self.unwanted = Some((side, name.to_owned()));
                return None;
            }
            (LobbyId::Filling, Change::Chosen(index)) => Wish::Fill(side, FILLINGS[index].0.clone()),
            (LobbyId::Lord, Change::Chosen(index)) => Wish::Lord(side, index as u8),
            (LobbyId::Colour, Change::Chosen(index)) => Wish::Colour(side, index as u8),
            (LobbyId::Team, Change::Chosen(index)) => Wish::Team(side, index as u8),
            (LobbyId::Opening, Change::Chosen(index)) => Wish::Opening(OPENINGS[index]),
            (LobbyId::Sit, _) => Wish::Sit(Some(side)),
            (LobbyId::Watch, _) => Wish::Sit(None),
            (LobbyId::Ready, _) => {
                Wish::Ready(line.guest.roster().presence(line.guest.seat()?) != Some(Presence::Ready))
            }
            _ => return None,
        };
        line.guest.wish(wish);
        None
    }

    fn question(&self, game: &Game) -> Option<Question> {
        let message = game.kit.words.fill("lobby.dismiss.question", &[("name", &self.unwanted.as_ref()?.1)]);
        Some(Question { heading: "lobby.dismiss".into(), message })
    }

    fn decide(&mut self, _: &mut Game, is_yes: bool) -> Option<Route> {
        let ((side, name), guest) = (self.unwanted.take().filter(|_| is_yes)?, &mut self.line.as_mut()?.guest);
        // Somebody else may have taken the seat meanwhile.
        if guest.roster().people().any(|person| (person.0, person.1) == (side, &name)) {
            guest.wish(Wish::Dismiss(side));
        }
        None
    }

    fn draw(&self, _: &Game, form: &Form<LobbyId>, pen: &mut Pen) {
        for ((preview, _), area) in self.preview.iter().zip(form.areas(LobbyId::Preview)) {
            pen.picture(preview, area.corner());
        }
        for (line, area) in self.line.iter().zip(form.areas(LobbyId::Remarks)) {
            line.draw_remarks(pen, area, Duration::MAX);
        }
    }
}
