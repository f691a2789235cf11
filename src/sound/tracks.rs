//! A folder of numbered tracks, which stands in for the audio tracks of a CD.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// As on a CD.
const LAST_TRACK: u8 = 99;
const MOST_FILES: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tracks(BTreeMap<u8, PathBuf>);

impl Tracks {
    /// The Ogg and WAV files whose names hold a number, as `02.ogg` and `Track 2 - Cao.WAV` do.
    pub fn read(folder: &Path) -> Self {
        let mut paths: Vec<_> =
            folder.read_dir().into_iter().flatten().flatten().take(MOST_FILES).map(|entry| entry.path()).collect();
        paths.sort();
        Self(paths.into_iter().filter_map(|path| Some((number_of(&path)?, path))).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The track of that number, then the others, starting at a different one for each number.
    pub(crate) fn standing_in_for(&self, number: u8) -> impl Iterator<Item = &PathBuf> {
        let others = self.0.values().cycle().skip(usize::from(number) - 1).take(self.count());
        self.0.get(&number).into_iter().chain(others)
    }
}

fn number_of(path: &Path) -> Option<u8> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let stem = name.strip_suffix(".ogg").or(name.strip_suffix(".wav")).filter(|stem| !stem.starts_with('.'))?;
    let digits = stem.split(|letter: char| !letter.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    digits.parse().ok().filter(|number| (1..=LAST_TRACK).contains(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_track_is_numbered_by_the_first_number_in_its_name() {
        let names = ["02.ogg", "Track 7 - 1997.WAV", "赤壁12.ogg", "100.ogg", "0.wav", "3.mp3", "._04.ogg", "a.ogg"];
        let numbers = names.map(|name| number_of(name.as_ref()));
        assert_eq!(numbers, [Some(2), Some(7), Some(12), None, None, None, None, None]);
    }

    #[test]
    fn a_short_album_is_shared_out() {
        let tracks = Tracks([2, 3, 4].map(|number| (number, number.to_string().into())).into());
        let first = |number| tracks.standing_in_for(number).next().unwrap().to_str().unwrap();
        assert_eq!([1, 2, 3, 4, 5, 6, 7].map(first), ["2", "2", "3", "4", "3", "4", "2"]);
    }
}
