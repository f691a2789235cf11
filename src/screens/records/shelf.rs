//! The one screen that lists files: to save, to load or to watch.

use std::path::Path;

use battle::Battle;
use chronicle::{Listed, Name, Replay, Series, Shelf};
use control::Action;
use engine::text::Ink;
use engine::widgets::{Change, Form, Item, Signal};
use engine::{Align, Pen};
use library::{Fault, reason};
use rules::TICKS_A_SECOND;
use serde::Deserialize;
use strum::IntoStaticStr;

use super::cover::{Cover, date, entry, place, title};
use crate::layouts::Layouts;
use crate::menus::{Menu, Question};
use crate::{Game, Route};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ShelfId {
    Heading,
    Files,
    Empty,
    Cover,
    Prompt,
    Name,
    Keep,
    Note,
    Delete,
    Back,
    Go,
}

#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Purpose {
    Save,
    Load,
    Watch,
}

impl Purpose {
    fn shelf(self) -> Shelf {
        if self == Self::Watch { Shelf::Replays } else { Shelf::Saves }
    }
}

pub struct ShelfMenu {
    purpose: Purpose,
    files: Vec<Listed>,
    chosen: usize,
    cover: Option<Cover>,
    name: String,
    /// The button whose deed waits for a yes.
    asked: Option<ShelfId>,
}

impl ShelfMenu {
    pub fn new(game: &Game, purpose: Purpose) -> Self {
        Self::of(purpose, game.vault().map(|vault| vault.list(purpose.shelf())).unwrap_or_default())
    }

    pub fn of(purpose: Purpose, mut files: Vec<Listed>) -> Self {
        // The game's own files cannot be saved over.
        files.retain(|file| purpose != Purpose::Save || matches!(file.name, Name::Given(_)));
        let mut menu = Self { purpose, files, chosen: 0, cover: None, name: String::new(), asked: None };
        menu.choose(0);
        menu
    }

    pub fn for_saving(game: &Game, battle: &Battle) -> Self {
        Self::new(game, Purpose::Save).suggesting(game, battle)
    }

    /// With a name made of the place and the minute.
    pub fn suggesting(self, game: &Game, battle: &Battle) -> Self {
        let (words, map) = (&game.kit.words, game.library.name_of(&battle.setup().map, battle.rules()));
        let place = place(words, battle.setup().mission.as_deref(), map.as_deref());
        let minute = battle.tick() / TICKS_A_SECOND / 60;
        Self { name: words.fill("saves.suggestion", &[("place", &place), ("minute", &minute)]), ..self }
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index.min(self.files.len().saturating_sub(1));
        self.cover = self.file().and_then(|file| file.label.as_ref().ok()).map(Cover::new);
    }

    fn file(&self) -> Option<&Listed> {
        self.files.get(self.chosen)
    }

    fn name(&self) -> Option<&str> {
        Some(self.name.trim()).filter(|name| !name.is_empty())
    }

    fn may(&self, deed: ShelfId) -> bool {
        match (deed, self.purpose) {
            (ShelfId::Delete, _) => self.file().is_some(),
            (ShelfId::Keep, _) => self.name().is_some() && self.cover.is_some(),
            (_, Purpose::Save) => self.name().is_some(),
            _ => self.cover.is_some(),
        }
    }

    /// What a deed would cost, if that is anything.
    fn warning(&self, game: &Game, deed: ShelfId) -> Option<String> {
        let words = &game.kit.words;
        match (deed, self.purpose) {
            (ShelfId::Delete, _) => {
                Some(words.fill("saves.delete.question", &[("name", &title(words, &self.file()?.name))]))
            }
            (ShelfId::Keep, _) | (_, Purpose::Save) => {
                let name = self
                    .name()
                    .filter(|name| game.vault().is_some_and(|it| it.path(self.purpose.shelf(), name).exists()));
                Some(words.fill("saves.replace.question", &[("name", &name?)]))
            }
            _ => game.has_unsaved_play().then(|| game.leaving_question("pause.load")),
        }
    }

    fn carry_out(&mut self, game: &mut Game, deed: ShelfId) -> Result<Option<Route>, Fault> {
        let Some(vault) = game.vault().cloned() else {
            game.notices.push_back(game.kit.words.get("saves.no-home"));
            return Ok(None);
        };
        let path = self.file().map_or(Path::new(""), |file| &file.path);
        match (deed, self.purpose, self.name()) {
            (ShelfId::Delete, ..) => self.file().map_or(Ok(()), |file| vault.delete(file))?,
            (ShelfId::Keep, _, Some(name)) => vault.keep_replay(path, name)?,
            (_, Purpose::Save, Some(name)) => {
                game.session.iter_mut().for_each(|session| vault.save_as(name, session.save_for_player()));
                return Ok(Some(Route::Resume));
            }
            (_, Purpose::Watch, _) => return Ok(Some(Route::of_replay(Replay::read(path)?))),
            _ => return Route::of_save(path).map(Some),
        }
        self.files = Self::new(game, self.purpose).files;
        let kept = (deed == ShelfId::Keep).then(|| Name::Given(std::mem::take(&mut self.name).trim().to_owned()));
        self.choose(self.files.iter().position(|file| Some(&file.name) == kept.as_ref()).unwrap_or(self.chosen));
        Ok(None)
    }

    fn attempt(&mut self, game: &mut Game, deed: ShelfId) -> Option<Route> {
        self.carry_out(game, deed).map_err(|fault| game.report(&fault)).ok()?
    }
}

impl Menu for ShelfMenu {
    type Id = ShelfId;

    fn layout(layouts: &Layouts) -> &Form<ShelfId> {
        &layouts.shelf
    }

    fn first_focus(&self) -> Option<ShelfId> {
        Some(if self.purpose == Purpose::Save { ShelfId::Name } else { ShelfId::Files })
    }

    fn fill(&self, game: &Game, form: &mut Form<ShelfId>) {
        let (words, key) = (&game.kit.words, format!("saves.{}", <&str>::from(self.purpose)));
        let item = |file: &Listed| Item {
            detail: if file.label.is_ok() { date(file.written) } else { words.get("saves.unreadable") },
            ..entry(words, file).into()
        };
        form.set(ShelfId::Heading, |heading| heading.say(words.name(&key, "heading")));
        form.set(ShelfId::Files, |list| list.offer(self.files.iter().map(item), self.chosen));
        form.set(ShelfId::Empty, |label| label.show(self.files.is_empty()));
        form.set(ShelfId::Prompt, |caption| caption.show(self.purpose != Purpose::Load));
        form.set(ShelfId::Name, |field| field.say(self.name.clone()).show(self.purpose != Purpose::Load));
        form.set(ShelfId::Keep, |button| button.show(self.purpose == Purpose::Watch));
        form.set(ShelfId::Go, |button| button.say(words.get(&key)));
        for deed in [ShelfId::Keep, ShelfId::Delete, ShelfId::Go] {
            form.set(deed, |button| button.enable(self.may(deed)));
        }
        let key_of = |action| game.kit.key_cap(game.settings.keys.key(action));
        let note = match self.purpose {
            Purpose::Watch => words.fill("saves.watch.note", &[("count", &Series::Recording.kept())]),
            _ => {
                words.fill("saves.note", &[("save", &key_of(Action::QuickSave)), ("load", &key_of(Action::QuickLoad))])
            }
        };
        form.set(ShelfId::Note, |label| label.say(note.clone()));
    }

    fn answer(&mut self, game: &mut Game, signal: Signal<ShelfId>) -> Option<Route> {
        match (signal.id, signal.change) {
            (ShelfId::Back, _) => return Some(Route::Resume),
            (_, Change::Typed(name)) => self.name = name,
            (_, Change::Chosen(index)) => {
                self.choose(index);
                if let (Purpose::Save, Some(file)) = (self.purpose, self.file()) {
                    self.name = title(&game.kit.words, &file.name);
                }
            }
            (deed, _) if !self.may(deed) => {}
            (deed, _) if self.warning(game, deed).is_some() => self.asked = Some(deed),
            (deed, _) => return self.attempt(game, deed),
        }
        None
    }

    fn question(&self, game: &Game) -> Option<Question> {
        let heading = format!("saves.{}.heading", <&str>::from(self.purpose));
        Some(Question { heading, message: self.warning(game, self.asked?)? })
    }

    fn decide(&mut self, game: &mut Game, is_yes: bool) -> Option<Route> {
        let deed = self.asked.take().filter(|_| is_yes)?;
        self.attempt(game, deed)
    }

    fn draw(&self, game: &Game, form: &Form<ShelfId>, pen: &mut Pen) {
        for area in form.areas(ShelfId::Cover) {
            if let Some(cover) = &self.cover {
                cover.draw(pen, area);
            } else if let Some(Err(error)) = self.file().map(|file| &file.label) {
                pen.paragraph(&reason(error, &game.kit.words), area, Align::Left, Ink::BAD);
            }
        }
    }
}
