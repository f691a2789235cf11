//! The light, the wind, and who sits where.

use engine::text::Catalog;
use engine::widgets::{Change, Form, Signal};
use rules::scenario::{Blank, Casting, Fate, Role};
use rules::{Facing, Light, Map, Opening, Rules, SIDES, Side};
use strum::VariantArray;

use super::{Id, Layouts, Next, Page};
use crate::bench::Bench;
use crate::wording::{seat_name, wind_name, word_name};

pub struct Settings;

/// The first seat is the player's, and the computer has the rest, each against all.
fn default_casting(seat: usize, rules: &Rules) -> Option<Casting> {
    let (role, lord) = (if seat == 0 { Role::Player } else { Role::Computer }, rules.lords.kinds().cycle().nth(seat)?);
    let number = seat as u8;
    Some(Casting {
        seat: Side(number),
        role,
        lord,
        team: number,
        colour: number,
        opening: Opening::Normal,
        fate: Fate::Falls,
    })
}

fn casting_of<'a>(map: &'a mut Map, rules: &Rules, seat: usize) -> Option<&'a mut Casting> {
    if map.scenario.casting(Side(seat as u8)).is_none() {
        map.scenario.cast.extend(default_casting(seat, rules));
    }
    map.scenario.cast.iter_mut().find(|casting| casting.seat.index() == seat)
}

/// The winds are shown in two columns of four.
fn wind_at(id: Id, row: usize) -> Facing {
    Facing::ALL[(row + 4 * usize::from(id == Id::OtherShifts)) % Facing::ALL.len()]
}

impl Page for Settings {
    fn layout<'a>(&self, layouts: &'a Layouts) -> &'a Form<Id> {
        &layouts.settings
    }

    fn fill(&self, bench: &Bench, words: &Catalog, form: &mut Form<Id>) {
        let (map, rules) = (&bench.document.map, &*bench.rules);
        form.set(Id::Light, |menu| {
            menu.offer(Light::VARIANTS.iter().map(|it| words.name("light", it.into())), map.light as usize)
        });
        form.set(Id::Wind, |menu| menu.offer(Facing::ALL.map(|it| wind_name(words, it)), map.winds[0].index()));
        for id in [Id::Shifts, Id::OtherShifts] {
            form.set_rows(id, |row, check| {
                let wind = wind_at(id, row);
                check.say(wind_name(words, wind)).check(map.winds.contains(&wind)).enable(wind != map.winds[0])
            });
        }
        let is_cast = !map.scenario.cast.is_empty();
        form.set(Id::Cast, |check| check.check(is_cast));
        form.set_rows(Id::Seat, |row, label| label.show(is_cast && row < map.seats()).say(seat_name(words, row)));
        let named =
            |blank: Blank| blank.choices(rules).iter().map(|word| word_name(words, blank, word)).collect::<Vec<_>>();
        let roles = [named(Blank::Role), vec![words.get("player.nobody")]].concat();
        form.set_rows(Id::Role, |row, menu| {
            let role =
                map.scenario.casting(Side(row as u8)).map_or(Role::VARIANTS.len(), |casting| casting.role as usize);
            menu.show(is_cast && row < map.seats()).offer(roles.clone(), role)
        });
        let mut column = |id, items: Vec<String>, chosen: fn(&Casting) -> usize| {
            form.set_rows(id, |row, menu| {
                let casting = map.scenario.casting(Side(row as u8));
                menu.show(casting.is_some()).offer(items.clone(), casting.map_or(0, chosen))
            });
        };
        column(Id::Lord, named(Blank::Lord), |casting| casting.lord.index());
        column(Id::Team, (1..=SIDES).map(|team| team.to_string()).collect(), |casting| casting.team.into());
        column(Id::Opening, named(Blank::Opening), |casting| casting.opening as usize);
        column(Id::Fate, named(Blank::Fate), |casting| casting.fate as usize);
    }

    fn answer(&mut self, bench: &mut Bench, _: &Catalog, Signal { id, row, change }: Signal<Id>) -> Next {
        let (map, rules) = (&mut bench.document.map, &*bench.rules);
        match (id, change) {
            (Id::Light, Change::Chosen(index)) => map.light = Light::VARIANTS[index],
            (Id::Wind, Change::Chosen(index)) => map.winds[0] = Facing::ALL[index],
            (Id::Cast, Change::Checked(false)) => map.scenario.cast.clear(),
            (Id::Cast, _) => map.scenario.cast.extend((0..map.seats()).filter_map(|seat| default_casting(seat, rules))),
            (_, Change::Checked(true)) => map.winds.push(wind_at(id, row)),
            (_, Change::Checked(false)) => map.winds.retain(|&wind| wind != wind_at(id, row)),
            (Id::Role, Change::Chosen(index)) if index == Role::VARIANTS.len() => {
                map.scenario.cast.retain(|it| it.seat.index() != row)
            }
            (_, Change::Chosen(index)) => {
                let Some(casting) = casting_of(map, rules, row) else { return Next::Stay };
                match id {
                    Id::Role => casting.role = Role::VARIANTS[index],
                    Id::Lord => casting.lord = rules.lords.kinds().nth(index).unwrap_or(casting.lord),
                    Id::Team => casting.team = index as u8,
                    Id::Opening => casting.opening = Opening::VARIANTS[index],
                    _ => casting.fate = Fate::VARIANTS[index],
                }
            }
            _ => {}
        }
        Next::Stay
    }
}
