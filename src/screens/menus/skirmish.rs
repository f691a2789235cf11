//! The screen on which a skirmish is set up.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use engine::text::Ink;
use engine::widgets::{Change, Form, Signal};
use engine::{Align, Pen, Rect, Surface};
use library::{Fault, map_name, map_size};
use mapgen::Recipe;
use rules::{Level, Map, SIDES, Setup, Side};
use serde::Deserialize;
use strum::VariantArray;

use super::seating::{self, OPENINGS};
use super::{Menu, recipe};
use crate::layouts::Layouts;
use crate::plan::{PlannedSeat, Player, has_cast, has_enemies};
use crate::settings::Within;
use crate::{Game, Home, Route};

const RECIPE: recipe::Widgets<SkirmishId> = recipe::Widgets {
    style: SkirmishId::Style,
    seats: SkirmishId::Seats,
    size: SkirmishId::Size,
    seed: SkirmishId::Seed,
    reroll: SkirmishId::Reroll,
};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SkirmishId {
    Maps,
    Preview,
    About,
    Style,
    Seats,
    Size,
    Seed,
    Reroll,
    Number,
    Player,
    Lord,
    Colour,
    Team,
    Boon,
    Name,
    OpeningCaption,
    Opening,
    Difficulty,
    DuelsHalt,
    Complaint,
    Back,
    Start,
}

pub struct Skirmish {
    /// The library's maps by name, a random one by its recipe, then the player's by path.
    maps: Vec<PathBuf>,
    chosen: usize,
    /// None if the chosen map is broken.
    map: Option<Arc<Map>>,
    preview: Option<Rc<Surface>>,
}

impl Skirmish {
    pub fn new(game: &mut Game) -> Self {
        let mut maps: Vec<_> = game.library.map_names().into_iter().map(PathBuf::from).collect();
        maps.push(game.settings.skirmish.map.parse::<Recipe>().unwrap_or_default().to_string().into());
        maps.extend(game.launch.home.iter().flat_map(Home::maps));
        let planned = maps.iter().position(|map| map.as_os_str().eq_ignore_ascii_case(&game.settings.skirmish.map));
        let mut screen = Self { maps, chosen: 0, map: None, preview: None };
        screen.choose_map(game, planned.unwrap_or(0)).unwrap_or_else(|fault| game.report(&fault));
        screen.paint_preview(game);
        screen
    }

    fn choose_map(&mut self, game: &mut Game, index: usize) -> Result<(), Fault> {
        (self.chosen, self.map) = (index, None);
        let map = self.map.insert(game.library.map(&self.maps[index], &game.rules)?);
        game.settings.skirmish.map = self.maps[index].to_string_lossy().into_owned();
        game.settings.skirmish.fit(map);
        Ok(())
    }

    fn setup(&self, game: &Game, seed: u64) -> Option<Setup> {
        Some(game.settings.skirmish.setup(&game.rules, self.map.clone()?, seed))
    }

    fn paint_preview(&mut self, game: &Game) {
        let area = game.layouts.skirmish.areas(SkirmishId::Preview).next();
        self.preview = self.setup(game, 0).zip(area).map(|(setup, area)| {
            let colours: Vec<_> = setup.seats.iter().map(|seat| seat.map(|seat| seat.colour)).collect();
            seating::preview(game, &setup.map, &colours, area)
        });
    }

    fn is_scenario(&self) -> bool {
        self.map.as_deref().is_some_and(has_cast)
    }

    /// As the player has planned them, or as a scenario fixes them.
    fn seats(&self, game: &Game) -> [PlannedSeat; SIDES] {
        match self.setup(game, 0).filter(|_| self.is_scenario()) {
            Some(setup) => std::array::from_fn(|seat| PlannedSeat::of(setup.seat(Side(seat as u8)), &game.rules)),
            None => game.settings.skirmish.seats.clone(),
        }
    }

    fn fill_seats(&self, game: &Game, form: &mut Form<SkirmishId>) {
        let (words, rules, seats) = (&game.kit.words, &game.rules, self.seats(game));
        for id in [SkirmishId::Player, SkirmishId::Lord, SkirmishId::Colour, SkirmishId::Team] {
            form.set(id, |menu| menu.enable(!self.is_scenario()));
        }
        let count = self.map.as_ref().map_or(0, |map| map.seats());
        let is_taken = |row: usize| row < count && seats[row].player != Player::Nobody;
        let seat = |row: usize| &seats[row.min(SIDES - 1)];
        form.set_rows(SkirmishId::Number, |row, label| label.show(row < count).say((row + 1).to_string()));
        form.set_rows(SkirmishId::Player, |row, menu| {
            let players = Player::VARIANTS.iter().map(|player| words.name("player", player.into()));
            menu.show(row < count).offer(players, seat(row).player as usize)
        });
        form.set_rows(SkirmishId::Lord, |row, menu| {
            menu.show(is_taken(row)).offer(seating::lords(game), seat(row).lord(rules).map_or(0, |lord| lord.index()))
        });
        form.set_rows(SkirmishId::Colour, |row, menu| {
            menu.show(is_taken(row)).offer(seating::colours(), seat(row).colour.index())
        });
        form.set_rows(SkirmishId::Team, |row, menu| {
            menu.show(is_taken(row)).offer(seating::teams(), seat(row).team.index())
        });
    }
}

impl Menu for Skirmish {
    type Id = SkirmishId;

    fn layout(layouts: &Layouts) -> &Form<SkirmishId> {
        &layouts.skirmish
    }

    fn fill(&self, game: &Game, form: &mut Form<SkirmishId>) {
        let (words, plan) = (&game.kit.words, &game.settings.skirmish);
        let worded =
            |map: &PathBuf, suffix: &str| words.find(&format!("map.{}{suffix}", map.display())).map(str::to_owned);
        let names = self.maps.iter().map(|map| match recipe::of(map) {
            Some(_) => words.name("map", "random"),
            None => worded(map, "").unwrap_or_else(|| map_name(map)),
        });
        form.set(SkirmishId::Maps, |list| list.offer(names.clone(), self.chosen));
        let size = self.map.as_ref().map(|map| map_size(words, map));
        let about = [size, worded(&self.maps[self.chosen], ".about")].map(Option::unwrap_or_default).join("\n");
        let recipe = recipe::of(&self.maps[self.chosen]);
        form.set(SkirmishId::About, |text| text.show(recipe.is_none()).say(about.clone()));
        RECIPE.fill(words, recipe, form);
        self.fill_seats(game, form);

        form.set(SkirmishId::Name, |field| field.say(game.settings.name.clone()));
        form.set(SkirmishId::Opening, |menu| seating::offer_openings(menu, words, plan.opening));
        let (levels, is_scenario) = (Level::ALL.map(|it| words.name("difficulty", it.into())), self.is_scenario());
        form.set(SkirmishId::Difficulty, |menu| menu.show(is_scenario).offer(levels.clone(), plan.difficulty as usize));
        [SkirmishId::OpeningCaption, SkirmishId::Opening]
            .into_iter()
            .for_each(|id| form.set(id, |it| it.show(!is_scenario)));
        form.set(SkirmishId::DuelsHalt, |check| check.check(plan.duels_halt));
        let can_start = self.setup(game, 0).as_ref().map(has_enemies);
        form.set(SkirmishId::Complaint, |label| label.show(can_start == Some(false)));
        form.set(SkirmishId::Start, |button| button.enable(can_start == Some(true)));
    }

    fn answer(&mut self, game: &mut Game, Signal { id, row, change }: Signal<SkirmishId>) -> Option<Route> {
        let plan = &mut game.settings.skirmish;
        match (id, change) {
            (SkirmishId::Back, _) => return Some(Route::Title),
            (SkirmishId::Start | SkirmishId::Maps, Change::Pressed) => {
                let seed = game.next_seed();
                return self.setup(game, seed).filter(has_enemies).map(Route::Load);
            }
            (SkirmishId::Maps, Change::Chosen(index)) => {
                self.choose_map(game, index).unwrap_or_else(|fault| game.report(&fault))
            }
            (SkirmishId::Player, Change::Chosen(index)) => plan.set_player(row, Player::VARIANTS[index]),
            (SkirmishId::Lord, Change::Chosen(index)) => {
                plan.seats[row].lord = game.rules.lords.iter().nth(index)?.1.id.clone()
            }
            (SkirmishId::Colour, Change::Chosen(index)) => plan.set_colour(row, Within::clamped(index + 1)),
            (SkirmishId::Team, Change::Chosen(index)) => plan.seats[row].team = Within::clamped(index + 1),
            (SkirmishId::Opening, Change::Chosen(index)) => plan.opening = OPENINGS[index],
            (SkirmishId::Difficulty, Change::Chosen(index)) => plan.difficulty = Level::ALL[index],
            (SkirmishId::DuelsHalt, Change::Checked(halts)) => plan.duels_halt = halts,
            (SkirmishId::Name, Change::Typed(name)) => game.settings.name = name,
            (id, change) => {
                if let Some(recipe) =
                    recipe::of(&self.maps[self.chosen]).and_then(|it| RECIPE.alter(it, game, id, change))
                {
                    self.maps[self.chosen] = recipe.to_string().into();
                    self.choose_map(game, self.chosen).unwrap_or_else(|fault| game.report(&fault));
                }
            }
        }
        self.paint_preview(game);
        None
    }

    fn draw(&self, game: &Game, form: &Form<SkirmishId>, pen: &mut Pen) {
        for (preview, area) in self.preview.iter().zip(form.areas(SkirmishId::Preview)) {
            pen.picture(preview, area.corner());
        }
        let (words, rules, seats) = (&game.kit.words, &game.rules, self.seats(game));
        let lord = seats.iter().find(|seat| seat.player == Player::You).unwrap_or(&seats[0]).lord(rules);
        for (kind, area) in lord.into_iter().zip(form.areas(SkirmishId::Boon)) {
            let lord = &rules[kind];
            let likeness = rules.generals_of(kind).next().map(|general| format!("portrait/{}", rules[general].id));
            for (x, sheet) in
                (area.x + 16..).step_by(76).zip(likeness.into_iter().chain([format!("emblem/{}", lord.id)]))
            {
                pen.centred_sprite(&sheet, 0, Rect::new(x, area.y, 68, 68));
            }
            let own_units = rules.units.iter().filter(|(_, unit)| unit.lord == Some(kind));
            let mut lines = panel::lord_bonus(words, lord);
            lines
                .extend(own_units.map(|(_, unit)| words.fill("boon.unit", &[("name", &words.name("unit", &unit.id))])));
            pen.paragraph(&lines.join("\n"), Rect { y: area.y + 74, h: area.h - 74, ..area }, Align::Left, Ink::PLAIN);
        }
    }
}
