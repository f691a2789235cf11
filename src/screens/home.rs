//! The folder of the player's own files.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use directories::ProjectDirs;

const SETTINGS: &str = "settings.toml";

#[derive(Clone, Debug)]
pub struct Home {
    settings_folder: PathBuf,
    data_folder: PathBuf,
}

/// Moves a broken file to a name that nothing has, and returns that.
pub(crate) fn set_aside(file: &Path) -> io::Result<PathBuf> {
    let extension = file.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number: u32| file.with_extension(format!("broken-{number}.{extension}")));
    let free = names.find(|name| name.symlink_metadata().is_err()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(file, &free).map(|()| free)
}

impl Home {
    /// `$REDCLIFFS_HOME`, or else the platform's usual folders.
    pub fn find() -> Option<Self> {
        env::var_os("REDCLIFFS_HOME").filter(|home| !home.is_empty()).map(Self::at).or_else(|| {
            let folders = ProjectDirs::from("", "", "redcliffs")?;
            Some(Self { settings_folder: folders.config_dir().into(), data_folder: folders.data_dir().into() })
        })
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self { settings_folder: folder.clone(), data_folder: folder }
    }

    pub fn settings_file(&self) -> PathBuf {
        self.settings_folder.join(SETTINGS)
    }

    pub fn progress_file(&self) -> PathBuf {
        self.data_folder.join("campaigns.progress")
    }

    /// Where saves, replays and maps are.
    pub fn data_folder(&self) -> &Path {
        &self.data_folder
    }

    /// Where the keys to the player's seats are, and the reports of desyncs.
    pub fn network_folder(&self) -> PathBuf {
        self.data_folder.join("network")
    }

    /// What the game has written by itself, each folder after its files. The player's maps and tracks are not among them.
    pub fn kept_files(&self) -> Vec<PathBuf> {
        let mut files = chronicle::stored_files(&self.data_folder);
        files.extend(self.network_folder().read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
        files.extend([
            self.network_folder(),
            self.settings_file(),
            self.progress_file(),
            self.settings_folder.clone(),
            self.data_folder.clone(),
        ]);
        files
    }

    /// The files in `maps`, in order.
    pub fn maps(&self) -> Vec<PathBuf> {
        library::maps_in(&self.data_folder.join("maps"))
    }
}
