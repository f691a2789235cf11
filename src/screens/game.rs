//! What the screens share: content, settings, and the match in progress.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chronicle::Vault;
use control::Action;
use engine::{Key, Keyboard, Kit, Tint};
use formats::Palette;
use library::{Campaign, ENGLISH, Fault, Library};
use media::Mixer;
use referee::Terms;
use rules::{Controller, Level, Opening, Rules, Setup};
use strategy::Doctrine;

use crate::battle::Session;
use crate::layouts::Layouts;
use crate::loading::Start;
use crate::meeting::Meeting;
use crate::plan::{Plan, has_enemies};
use crate::speakers::Speakers;
use crate::{Home, Progress, Route, Settings, home};

const DEMO_MAP: &str = "changban";

/// How the program was started. The language and scale last for this run only.
#[derive(Clone, Default)]
pub struct Launch {
    /// With none, settings are neither read nor kept.
    pub home: Option<Home>,
    pub language: Option<String>,
    pub system_locale: Option<String>,
    pub scale: Option<u8>,
    /// The seed of the first match.
    pub seed: u64,
    /// Leaving the editor then ends the program.
    pub is_editor: bool,
    /// A mod was named, which takes the place of the one in the settings.
    pub has_mod: bool,
    /// Without it no socket opens, whatever the player chooses.
    pub has_network: bool,
}

pub struct Game {
    pub(crate) library: Library,
    pub(crate) rules: Arc<Rules>,
    pub(crate) doctrine: Arc<Doctrine>,
    pub(crate) layouts: Layouts,
    /// There is at least one.
    pub(crate) campaigns: Vec<Campaign>,
    pub(crate) progress: Progress,
    /// None if the player has no folder, or if the file there must be left alone.
    pub(crate) progress_file: Option<PathBuf>,
    pub(crate) kit: Kit,
    pub(crate) palette: Palette,
    pub(crate) mixer: Mixer,
    pub(crate) speakers: Speakers,
    pub(crate) launch: Launch,
    pub(crate) settings: Settings,
    saved_settings: Settings,
    /// Messages that wait for a dialog.
    pub(crate) notices: VecDeque<String>,
    /// The match, while another screen is in front of the battle.
    pub(crate) session: Option<Session>,
    pub(crate) meeting: Meeting,
    pub(crate) vault: Option<Vault>,
    /// Whether the player has been told that autosaves fail.
    pub(crate) has_told_of_disk: bool,
    /// Kept so that the gallery can show it again in another language.
    pub(crate) played_for_sight: Option<referee::Match>,
    /// The editor, while its map is being tried.
    pub(crate) workshop: Option<Box<editor::Workshop>>,
}

impl Game {
    pub fn new(library: Library, launch: Launch) -> Result<Self, Fault> {
        let file = launch.home.as_ref().map(Home::settings_file).filter(|file| file.exists());
        let (settings, broken) = match file.map(|file| Settings::read(&file)).transpose() {
            Ok(settings) => (settings.unwrap_or_default(), None),
            Err(fault) => (Settings::default(), Some(fault)),
        };
        let language = language_of(&library, &launch, &settings);
        let (rules, palette) = (library.rules()?, library.palette("palette")?);
        let mixer = Mixer::default();
        let mut game = Self {
            speakers: Speakers::new(&library.files, &mixer)?,
            doctrine: library.doctrine(&rules)?,
            rules,
            layouts: Layouts::read(&library)?,
            campaigns: library.campaigns()?,
            progress: Progress::default(),
            progress_file: launch.home.as_ref().map(Home::progress_file),
            kit: Kit {
                files: library.files.clone(),
                words: library.words(&language)?,
                typeface: library.typeface(&language)?,
                veil: Tint::lit(&palette, 100),
                key_caps: BTreeMap::new(),
            },
            vault: launch.home.as_ref().map(|home| crate::records::vault(home, &library)),
            has_told_of_disk: false,
            library,
            palette,
            mixer,
            launch,
            saved_settings: settings.clone(),
            settings,
            notices: VecDeque::new(),
            session: None,
            meeting: Meeting::default(),
            played_for_sight: None,
            workshop: None,
        };
        broken.inspect(|fault| game.set_settings_aside(fault));
        game.restore_mod();
        Ok(game)
    }

    pub fn kit(&self) -> &Kit {
        &self.kit
    }

    /// For the host to play.
    pub fn mixer(&self) -> Mixer {
        self.mixer.clone()
    }

    pub fn set_key_caps(&mut self, key_caps: BTreeMap<Key, char>) {
        self.kit.key_caps = key_caps;
    }

    /// Tells the player of a fault, on the next menu and on the terminal.
    pub fn report(&mut self, fault: &Fault) {
        log::error!("{fault}");
        self.notices.push_back(fault.told(&self.kit.words));
    }

    /// A match on a map, with the seats as last planned if they make one there.
    pub fn skirmish(&mut self, map: &Path) -> Result<Route, Fault> {
        let (map, seed) = (self.library.map(map, &self.rules)?, self.next_seed());
        let mut plan = self.settings.skirmish.clone();
        plan.fit(&map);
        let planned = Some(plan.setup(&self.rules, map.clone(), seed)).filter(has_enemies);
        Ok(Route::Load(planned.unwrap_or_else(|| Plan::default().setup(&self.rules, map, seed))))
    }

    /// A large battle between computer sides.
    pub fn demo(&mut self) -> Result<Route, Fault> {
        let setup = self.grand_battle(DEMO_MAP)?;
        Ok(Route::Begin(Start::Show(self.terms(setup))))
    }

    pub(crate) fn grand_battle(&mut self, map: &str) -> Result<Setup, Fault> {
        let (map, seed) = (self.library.map(Path::new(map), &self.rules)?, self.next_seed());
        let players = vec![Controller::Computer(Level::Hard); map.seats()];
        Ok(Setup { opening: Opening::Grand, ..Setup::skirmish(&self.rules, map, seed, players) })
    }

    /// A match under the game's present rules.
    pub(crate) fn terms(&self, setup: Setup) -> Terms {
        Terms { rules: self.rules.clone(), doctrine: self.doctrine.clone(), setup }
    }

    pub(crate) fn next_seed(&mut self) -> u64 {
        self.launch.seed = self.launch.seed.wrapping_add(1);
        self.launch.seed
    }

    pub(crate) fn scale(&self) -> Option<u8> {
        self.launch.scale.or(Some(self.settings.scale.get() as u8).filter(|&scale| scale > 0))
    }

    pub(crate) fn player_name(&self) -> String {
        if self.settings.name.trim().is_empty() {
            self.kit.words.get("player.default")
        } else {
            self.settings.name.clone()
        }
    }

    pub(crate) fn language(&self) -> String {
        language_of(&self.library, &self.launch, &self.settings)
    }

    pub(crate) fn set_language(&mut self, code: &str) {
        match self.library.words(code).and_then(|words| Ok((words, self.library.typeface(code)?))) {
            Ok(loaded) => {
                (self.kit.words, self.kit.typeface) = loaded;
                (self.launch.language, self.settings.language) = (None, code.to_owned());
            }
            Err(fault) => self.report(&fault),
        }
    }

    /// Acts on the keys that work on every screen, and says whether this was one.
    pub(crate) fn hear_anywhere(&mut self, keyboard: &Keyboard) -> bool {
        let &Keyboard::Press { key, modifiers, repeat: false } = keyboard else { return false };
        let toggles = (key == Key::Enter && modifiers.alt) || key == self.settings.keys.key(Action::FullScreen);
        let toggles_gauges = key == self.settings.keys.key(Action::Gauges);
        self.settings.full_screen ^= toggles;
        self.settings.gauges ^= toggles_gauges;
        toggles || toggles_gauges
    }

    pub(crate) fn save_settings(&mut self) {
        let Some(home) = self.launch.home.as_ref().filter(|_| self.settings != self.saved_settings) else { return };
        self.saved_settings = self.settings.clone();
        let text = toml::to_string(&self.settings).map_err(std::io::Error::other);
        if let Err(error) = text.and_then(|text| formats::write_file(&home.settings_file(), text.as_bytes())) {
            let file = home.settings_file();
            log::error!("{}: {error}", file.display());
            self.notices
                .push_back(self.kit.words.fill("fault.unsaved", &[("file", &file.display()), ("detail", &error)]));
        }
    }

    fn set_settings_aside(&mut self, fault: &Fault) {
        log::error!("{fault}");
        let words = &self.kit.words;
        let outcome = match self.launch.home.as_ref().map(|home| home::set_aside(&home.settings_file())) {
            Some(Ok(aside)) => {
                words.fill("fault.set-aside", &[("file", &aside.file_name().unwrap_or_default().display())])
            }
            _ => {
                // What could not be moved must not be overwritten.
                self.launch.home = None;
                words.get("fault.left-alone")
            }
        };
        self.notices.push_back(format!("{}\n{outcome}", fault.told(words)));
    }
}

fn language_of(library: &Library, launch: &Launch, settings: &Settings) -> String {
    let wishes = [launch.language.as_ref(), Some(&settings.language), launch.system_locale.as_ref()];
    wishes.into_iter().flatten().find_map(|wish| library.language_for(wish)).unwrap_or_else(|| ENGLISH.to_owned())
}
