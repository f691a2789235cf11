//! The screen on which seats are chosen, until everyone is ready.

use std::rc::Rc;
use std::time::Duration;

use engine::widgets::{Change, Form, Item, Signal};
use engine::{Pen, Rect, Surface};
use formats::palette::{TEAMS, team_shade};
use network::{Occupant, Presence, Wish};
use rules::{Level, Map, Opening, SIDES, Side};
use serde::Deserialize;

use super::{Line, map_title, told};
use crate::layouts::Layouts;
use crate::loading::Start;
use crate::menus::Menu;
use crate::{Game, Route};

const OPENINGS: [Opening; 2] = [Opening::Normal, Opening::Grand];
const FILLINGS: [(Occupant, &str); 5] = [
    (Occupant::Open, "lobby.open"),
    (Occupant::Computer(Level::Easy), "player.easy"),
    (Occupant::Computer(Level::Normal), "player.normal"),
    (Occupant::Computer(Level::Hard), "player.hard"),
    (Occupant::Closed, "player.nobody"),
];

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
    Opening,
    Spectators,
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
}

impl Lobby {
    pub fn new(line: Box<Line>) -> Self {
        Self { line: Some(line), map: None, preview: None, remark: String::new() }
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
            let mut preview = Surface::new(area.w, area.h);
            display::draw_preview(
                &mut preview.canvas(),
                game.kit.files.archive(),
                Rect { x: 0, y: 0, ..area },
                map,
                &colours,
            );
            self.preview = Some((Rc::new(preview), colours));
        }
        Some(())
    }
}

fn fill_seats(game: &Game, Line { guest, .. }: &Line, form: &mut Form<LobbyId>) {
    let (words, roster) = (&game.kit.words, guest.roster());
    let occupant = |row: usize| roster.places.get(row).map(|place| &place.occupant);
    let may_arrange = |row: usize| roster.may_arrange(Side(row as u8), guest.seat(), guest.is_owner());
    form.set_rows(LobbyId::Number, |row, label| label.show(occupant(row).is_some()).say((row + 1).to_string()));
    form.set_rows(LobbyId::Filling, |row, menu| {
        let filling = FILLINGS.iter().position(|(filling, _)| Some(filling) == occupant(row));
        menu.show(filling.is_some())
            .enable(may_arrange(row))
            .offer(FILLINGS.map(|(_, key)| words.get(key)), filling.unwrap_or(0))
    });
    form.set_rows(LobbyId::Person, |row, label| match occupant(row) {
        Some(Occupant::Person(name, _)) => label.show(true).say(name.clone()),
        _ => label.show(false),
    });
    let lords = game.rules.lords.iter().map(|(_, lord)| Item::from(words.name("lord", &lord.id)));
    let colours = (0..TEAMS).map(|team| Item { swatch: Some(team_shade(team, 4)), ..Item::default() });
    let teams = (1..=SIDES).map(|team| Item::from(team.to_string()));
    let columns: [(_, Vec<_>); 3] =
        [(LobbyId::Lord, lords.collect()), (LobbyId::Colour, colours.collect()), (LobbyId::Team, teams.collect())];
    for (column, (id, items)) in columns.into_iter().enumerate() {
        form.set_rows(id, |row, menu| match roster.places.get(row).filter(|it| it.occupant != Occupant::Closed) {
            Some(place) => {
                let chosen = [place.lord, place.colour, place.team][column];
                menu.show(true).enable(may_arrange(row) && !roster.is_resumed).offer(items.clone(), chosen.into())
            }
            None => menu.show(false),
        });
    }
    form.set_rows(LobbyId::Sit, |row, button| button.show(occupant(row) == Some(&Occupant::Open)));
    form.set_rows(LobbyId::Mark, |row, mark| mark.show(roster.presence(Side(row as u8)) == Some(Presence::Ready)));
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
        fill_seats(game, line, form);
        let heading =
            if roster.places.is_empty() { words.get("title.network") } else { map_title(words, &roster.map_name) };
        form.set(LobbyId::Heading, |it| it.say(heading.clone()));
        form.set(LobbyId::Remark, |field| field.say(self.remark.clone()));
        let opening = OPENINGS.iter().position(|&opening| opening == roster.opening).unwrap_or(0);
        form.set(LobbyId::Opening, |menu| {
            menu.enable(guest.is_owner() && !roster.is_resumed)
                .offer(OPENINGS.map(|it| words.name("opening", it.into())), opening)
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

    fn draw(&self, _: &Game, form: &Form<LobbyId>, pen: &mut Pen) {
        for ((preview, _), area) in self.preview.iter().zip(form.areas(LobbyId::Preview)) {
            pen.picture(preview, area.corner());
        }
        for (line, area) in self.line.iter().zip(form.areas(LobbyId::Remarks)) {
            line.draw_remarks(pen, area, Duration::MAX);
        }
    }
}
