//! The files that setup installs: those that lie beside it, and those that it holds.

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{env, fs};

use library::Library;

use crate::root::Inside;
use crate::trouble::at;
use crate::{Cause, Site, Trouble, icon};

pub const GAME: &str = "redcliffs";
pub const EDITOR: &str = "redcliffs-editor";
pub const SETUP: &str = "redcliffs-setup";

const DOCUMENTS: &str = "share/doc/redcliffs";
/// What a bundle has and a build from source has not, each with the folder that it goes to.
const EXTRAS: [(&str, &str); 5] = [
    ("libSDL2-2.0.so.0", "lib/redcliffs"),
    ("libSDL2_mixer-2.0.so.0", "lib/redcliffs"),
    ("licences/crates.txt", DOCUMENTS),
    ("licences/mingw.txt", DOCUMENTS),
    ("licences/sdl.txt", DOCUMENTS),
];

pub type Contents = BTreeMap<Inside, Vec<u8>>;

pub fn program(name: &str) -> Inside {
    Inside::new(format!("bin/{name}{EXE_SUFFIX}"))
}

/// The folder that setup is run from: an unpacked bundle, Cargo's output, or the `bin` of an install.
#[derive(Clone, Debug)]
pub struct Bundle(pub PathBuf);

impl Bundle {
    pub fn of_this_program() -> Self {
        let this = env::current_exe().and_then(dunce::canonicalize).unwrap_or_default();
        Self(this.parent().map(PathBuf::from).unwrap_or_default())
    }

    pub(crate) fn is_part_of(&self, site: &Site) -> bool {
        site.game().parent() == Some(&self.0)
    }

    /// Whether an installed file comes from the bundle's folder, rather than from within setup.
    pub(crate) fn supplies(place: &Inside) -> bool {
        place.is_program() || EXTRAS.iter().any(|(name, folder)| place.as_str() == format!("{folder}/{name}"))
    }

    pub(crate) fn contents(&self, library: &Library) -> Result<Contents, Trouble> {
        let read = |path: &Path| fs::read(path).map_err(at(path));
        let mut contents = Contents::from([(icon::place(), icon::file(library))]);
        for name in [GAME, EDITOR, SETUP] {
            let path = self.0.join(format!("{name}{EXE_SUFFIX}"));
            if !path.is_file() {
                return Err(Cause::NeedsBundle.at(path));
            }
            contents.insert(program(name), read(&path)?);
        }
        for (name, folder) in EXTRAS {
            let place = Inside::new(format!("{folder}/{name}"));
            let installed = self.0.with_file_name(place.as_str());
            if let Some(path) = [self.0.join(name), installed].iter().find(|path| path.is_file()) {
                contents.insert(place, read(path)?);
            }
        }
        for name in library.files.list("licences/").into_iter().chain(["LICENSE".to_owned()]) {
            let text = library.files.bytes(&name).expect("setup's archive holds the licences");
            contents.insert(Inside::new(format!("{DOCUMENTS}/{name}")), text.into_owned());
        }
        Ok(contents)
    }
}
