//! The lobby's table of seats.

use engine::widgets::Form;
use network::{Guest, Occupant, Presence};
use rules::{Level, Side};

use super::LobbyId;
use crate::Game;
use crate::menus::seating;

pub const FILLINGS: [(Occupant, &str); 5] = [
    (Occupant::Open, "lobby.open"),
    (Occupant::Computer(Level::Easy), "player.easy"),
    (Occupant::Computer(Level::Normal), "player.normal"),
    (Occupant::Computer(Level::Hard), "player.hard"),
    (Occupant::Closed, "player.nobody"),
];

pub fn fill(game: &Game, guest: &Guest, form: &mut Form<LobbyId>) {
    let (words, roster) = (&game.kit.words, guest.roster());
    let occupant = |row: usize| roster.places.get(row).map(|place| &place.occupant);
    let is_own = |row: usize| guest.seat() == Some(Side(row as u8));
    let may_arrange = |row: usize| roster.may_arrange(Side(row as u8), guest.seat(), guest.is_owner());
    form.set_rows(LobbyId::Number, |row, label| label.show(occupant(row).is_some()).say((row + 1).to_string()));
    form.set_rows(LobbyId::Filling, |row, menu| {
        let filling = FILLINGS.iter().position(|(filling, _)| Some(filling) == occupant(row));
        menu.show(filling.is_some())
            .enable(may_arrange(row))
            .offer(FILLINGS.map(|(_, key)| words.get(key)), filling.unwrap_or(0))
    });
    form.set_rows(LobbyId::Person, |row, label| match occupant(row) {
        Some(Occupant::Person(name, _)) if is_own(row) => {
            label.show(true).say(words.fill("lobby.you", &[("name", name)]))
        }
        Some(Occupant::Person(name, _)) => label.show(true).say(name.clone()),
        _ => label.show(false),
    });
    let columns = [
        (LobbyId::Lord, seating::lords(game)),
        (LobbyId::Colour, seating::colours()),
        (LobbyId::Team, seating::teams()),
    ];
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
    form.set_rows(LobbyId::Dismiss, |row, button| {
        button.show(guest.is_owner() && !is_own(row) && matches!(occupant(row), Some(Occupant::Person(..))))
    });
    form.set_rows(LobbyId::Mark, |row, mark| mark.show(roster.presence(Side(row as u8)) == Some(Presence::Ready)));
}
