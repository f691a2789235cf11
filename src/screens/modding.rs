//! The mod that the player has chosen in the menu.

use std::path::PathBuf;

use formats::Files;
use library::{Fault, Library};

use crate::speakers::Speakers;
use crate::{Game, Launch};

impl Game {
    pub(crate) fn mods_folder(&self) -> Option<PathBuf> {
        self.launch.home.as_ref().map(|home| home.data_folder().join("mods"))
    }

    /// Loads all content again, with the mod of a name or, if that is empty, with none. A broken mod changes nothing.
    pub(crate) fn choose_mod(&mut self, name: String) -> Result<(), Fault> {
        let built_in = self.library.files.archive().beneath();
        let library = match self.mods_folder().filter(|_| !name.is_empty()) {
            Some(folder) => mods::open(built_in, &folder.join(&name))?,
            None => Library { files: Files::new(built_in) },
        };
        // A game with no home reads the content and nothing else.
        let wishes = [self.launch.language.clone(), Some(self.settings.language.clone())];
        let language = wishes.into_iter().flatten().find(|code| !code.is_empty());
        let Self { library, rules, doctrine, layouts, campaigns, mut kit, palette, .. } =
            Self::new(library, Launch { home: None, language, ..self.launch.clone() })?;
        self.speakers = Speakers::new(&library.files, &self.mixer)?;
        kit.key_caps = std::mem::take(&mut self.kit.key_caps);
        (self.library, self.rules, self.doctrine, self.layouts, self.kit, self.palette) =
            (library, rules, doctrine, layouts, kit, palette);
        (self.campaigns, self.settings.chosen_mod) = (campaigns, name);
        Ok(())
    }

    /// Takes up the mod of the settings, unless the command line has named one.
    pub(crate) fn restore_mod(&mut self) {
        if !self.launch.has_mod && !self.settings.chosen_mod.is_empty() {
            let name = std::mem::take(&mut self.settings.chosen_mod);
            self.choose_mod(name).unwrap_or_else(|fault| self.report(&fault));
        }
    }
}
