//! Launchers: desktop entries, or on Windows the Start menu and the list of programs.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(not(windows), path = "desktop.rs")]
mod system;

use std::path::PathBuf;

pub use system::{folder, register, unregister};

use crate::bundle::{Contents, EDITOR, GAME, SETUP, program};
use crate::manifest::Ledger;
use crate::root::{Digest, Found, Inside, Root};
use crate::{Edition, Trouble, icon};

struct Launcher {
    program: &'static str,
    /// The key of what the menu calls it.
    title: &'static str,
    target: PathBuf,
    icon: PathBuf,
}

/// The menu lies outside the install, so a manifest may name nothing else there.
pub fn is_launcher(place: &Inside) -> bool {
    place.folders().next().is_none() && system::is_launcher(place.as_str())
}

/// One for each program. Where a name is taken, as by another install, a number is added to it.
pub fn launchers(prefix: &Root, menu: &Ledger, edition: &Edition, reclaims: bool) -> Result<Contents, Trouble> {
    let titles = [(GAME, "title.name"), (EDITOR, "setup.launcher.editor"), (SETUP, "setup.title")];
    let mut launchers = Contents::new();
    for (name, title) in titles {
        let launcher =
            Launcher { program: name, title, target: prefix.join(&program(name)), icon: prefix.join(&icon::place()) };
        let bytes = launcher.bytes(edition)?;
        for place in (1..).map(|number| Inside::new(launcher.file_name(edition, number))) {
            let is_usable = match menu.root.look(&place)? {
                Found::Nothing => true,
                Found::File if reclaims => menu.root.holds(&place, &Digest::of(&bytes))?,
                Found::File => menu.files.contains_key(&place),
                Found::Folder | Found::Obstacle(_) => false,
            };
            if is_usable {
                launchers.insert(place, bytes);
                break;
            }
        }
    }
    Ok(launchers)
}
