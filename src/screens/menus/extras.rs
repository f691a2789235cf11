//! The rest of the title's menu: things to watch, the editor, and the choice of a mod.

use std::path::PathBuf;

use engine::widgets::{Change, Form, Signal};
use serde::Deserialize;

use super::Menu;
use crate::layouts::Layouts;
use crate::{Game, Route};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ExtrasId {
    Demo,
    Editor,
    Opening,
    Credits,
    Mods,
    Folder,
    Back,
}

pub struct Extras {
    mods: Vec<PathBuf>,
}

fn name_of(path: &std::path::Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Extras {
    pub fn new(game: &Game) -> Self {
        Self { mods: game.mods_folder().map(|folder| mods::list(&folder)).unwrap_or_default() }
    }
}

impl Menu for Extras {
    type Id = ExtrasId;

    fn layout(layouts: &Layouts) -> &Form<ExtrasId> {
        &layouts.extras
    }

    fn fill(&self, game: &Game, form: &mut Form<ExtrasId>) {
        let words = &game.kit.words;
        let names: Vec<_> =
            [words.get("extras.no-mod")].into_iter().chain(self.mods.iter().map(|path| name_of(path))).collect();
        let chosen = names.iter().rposition(|name| *name == game.settings.chosen_mod).unwrap_or(0);
        form.set(ExtrasId::Mods, |menu| menu.offer(names.clone(), chosen).enable(!game.launch.has_mod));
        let folder = game.mods_folder().unwrap_or_else(|| "mods".into());
        let key = if game.launch.has_mod { "extras.mod-given" } else { "extras.folder" };
        form.set(ExtrasId::Folder, |text| text.say(words.fill(key, &[("folder", &folder.display())])));
    }

    fn answer(&mut self, game: &mut Game, signal: Signal<ExtrasId>) -> Option<Route> {
        let route = match (signal.id, signal.change) {
            (ExtrasId::Demo, _) => game.demo(),
            (ExtrasId::Editor, _) => game.edit(None),
            (ExtrasId::Opening, _) => Ok(Route::Extras.after_cutscene("opening")),
            (ExtrasId::Credits, _) => Ok(Route::Extras.after_cutscene("credits")),
            (ExtrasId::Mods, Change::Chosen(index)) => {
                let name = index.checked_sub(1).map(|index| name_of(&self.mods[index])).unwrap_or_default();
                game.choose_mod(name).map(|()| Route::Extras)
            }
            _ => Ok(Route::Title),
        };
        route.map_err(|fault| game.report(&fault)).ok()
    }
}
