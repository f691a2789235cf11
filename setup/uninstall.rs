//! Removes the unchanged files of an install, and the folders that it made.

use std::fs;
use std::path::PathBuf;

use crate::bundle::{SETUP, program};
use crate::lock::Lock;
use crate::manifest::Manifest;
use crate::root::{Found, Inside, Root};
use crate::site::Former;
use crate::trouble::at;
use crate::{Cause, Site, Trouble, menu};

/// Returns the files that were left because they have changed.
pub fn uninstall(site: &Site) -> Result<Vec<PathBuf>, Trouble> {
    let _lock = Lock::take(&site.prefix)?;
    let Former { as_read, manifest, vacated } = site.former()?.ok_or_else(|| Cause::NotInstalled.at(site.prefix()))?;
    let (mut doomed, mut left) = (Vec::new(), Vec::new());
    for ledger in manifest.ledgers() {
        let unchanged = ledger.unchanged()?;
        for place in ledger.files.keys() {
            if unchanged.contains(&place) {
                ledger.root.ensure_replaceable(place)?;
                doomed.push((&ledger.root, place));
            } else if ledger.root.look(place)? != Found::Nothing {
                left.push(ledger.root.join(place));
            }
        }
    }
    // Setup, what it loads and its manifest go last, so that it can be run again if it is stopped.
    doomed.sort_by_key(|(_, place)| (place.as_str().contains("libSDL2"), **place == program(SETUP)));

    Manifest { is_finished: false, ..as_read }.write(&site.prefix)?;
    vacated.iter().chain([&site.prefix]).try_for_each(menu::unregister)?;
    manifest.ledgers().into_iter().try_for_each(|ledger| ledger.remove_parts())?;
    doomed.into_iter().try_for_each(|(root, place)| remove(root, place))?;
    site.prefix.remove_file(&Manifest::place())?;
    manifest.remove_folders();
    Ok(left)
}

#[cfg(not(windows))]
fn remove(root: &Root, place: &Inside) -> Result<(), Trouble> {
    root.remove_file(place)
}

/// Windows deletes no running program, and no folder that one is working in.
#[cfg(windows)]
fn remove(root: &Root, place: &Inside) -> Result<(), Trouble> {
    let path = root.join(place);
    if !crate::root::is_this_program(&path) {
        return root.remove_file(place);
    }
    let outside = std::env::set_current_dir(std::env::temp_dir());
    outside.and_then(|()| self_replace::self_delete_outside_path(root.path())).map_err(at(&path))
}

/// Removes the plain files of a list, and those of its folders that are empty by then.
pub fn remove_player_files(paths: &[PathBuf]) -> Result<(), Trouble> {
    for path in paths {
        match path.symlink_metadata() {
            Ok(found) if found.is_file() => fs::remove_file(path).map_err(at(path))?,
            Ok(found) if found.is_dir() => _ = fs::remove_dir(path),
            _ => {}
        }
    }
    Ok(())
}
