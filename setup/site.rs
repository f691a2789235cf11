//! Where the game is installed, or is to be.

use std::env;
use std::path::{Path, PathBuf};

use directories::BaseDirs;
use library::SETUP_CHOICE;

use crate::bundle::{GAME, program};
use crate::manifest::{Ledger, Manifest};
use crate::root::{Found, Inside, Root};
use crate::{Cause, Trouble, menu};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub(crate) prefix: Root,
    /// The folder of the user's launchers.
    pub(crate) menu: Root,
}

impl Site {
    /// A leading `~` is the home folder, as no shell reads what is typed into the wizard.
    pub fn new(prefix: &Path, menu: &Path) -> Result<Self, Trouble> {
        let in_home = prefix.strip_prefix("~").ok().zip(env::home_dir()).map(|(rest, home)| home.join(rest));
        Ok(Self { prefix: Root::find(in_home.as_deref().unwrap_or(prefix))?, menu: Root::find(menu)? })
    }

    /// The install that this program belongs to, or else the usual folder for a user's programs.
    pub fn usual_prefix() -> PathBuf {
        let own = env::current_exe().ok().and_then(|this| Root::find(this.ancestors().nth(2)?).ok());
        if let Some(own) = own.filter(has_manifest) {
            return own.path().into();
        }
        let usual = |folders: BaseDirs| {
            if cfg!(windows) {
                folders.data_local_dir().join("Programs").join("Red Cliffs")
            } else {
                folders.home_dir().join(".local")
            }
        };
        BaseDirs::new().map(usual).unwrap_or_default()
    }

    pub fn usual_menu() -> PathBuf {
        menu::folder().unwrap_or_default()
    }

    pub fn prefix(&self) -> &Path {
        self.prefix.path()
    }

    pub fn game(&self) -> PathBuf {
        self.prefix.join(&program(GAME))
    }

    /// Whether there is a manifest, sound or not.
    pub fn is_installed(&self) -> bool {
        has_manifest(&self.prefix)
    }

    pub fn installed_version(&self) -> Option<String> {
        Some(Manifest::read(&self.prefix).ok()??.version)
    }

    /// The language that was chosen for the install that is here.
    pub fn chosen_language(&self) -> Option<String> {
        let place = Some(Inside::new(SETUP_CHOICE)).filter(|place| self.prefix.look(place) == Ok(Found::File))?;
        Some(formats::read_text(&self.prefix.join(&place)).ok()?.trim().to_owned())
    }

    /// What is amiss with the install.
    pub fn verify(&self) -> Result<Vec<Trouble>, Trouble> {
        let Former { manifest, vacated, .. } = self.former()?.ok_or_else(|| Cause::NotInstalled.at(self.prefix()))?;
        let mut troubles = Vec::from_iter(vacated.map(|root| Cause::Moved.at(root.path())));
        troubles.extend((!manifest.is_finished).then(|| Cause::Unfinished.at(self.prefix())));
        for Ledger { root, files, .. } in manifest.ledgers() {
            for (place, digest) in files {
                if !root.holds(place, digest)? {
                    let cause = if root.look(place)? == Found::Nothing { Cause::Missing } else { Cause::Changed };
                    troubles.push(cause.at(root.join(place)));
                }
            }
        }
        Ok(troubles)
    }

    /// The install that is here, cut down to what it may claim from where it now is.
    pub(crate) fn former(&self) -> Result<Option<Former>, Trouble> {
        let Some(as_read) = Manifest::read(&self.prefix)? else { return Ok(None) };
        let mut manifest = as_read.clone();
        let origin = std::mem::replace(&mut manifest.prefix.root, self.prefix.clone());
        let is_elsewhere = origin != self.prefix;
        // The launchers go with an install that was moved, and stay with one that was copied.
        let is_copy = is_elsewhere && has_manifest(&origin);
        if is_elsewhere {
            manifest.prefix.levels = manifest.prefix.levels.min(1);
        }
        if is_copy || manifest.menu.root != self.menu {
            manifest.menu = Ledger::empty(&self.menu);
        }
        manifest.prefix.settle()?;
        manifest.menu.settle()?;
        Ok(Some(Former { as_read, manifest, vacated: (is_elsewhere && !is_copy).then_some(origin) }))
    }
}

fn has_manifest(prefix: &Root) -> bool {
    prefix.look(&Manifest::place()) == Ok(Found::File)
}

pub(crate) struct Former {
    pub as_read: Manifest,
    pub manifest: Manifest,
    /// Where it was installed, if it has been moved from there.
    pub vacated: Option<Root>,
}
