//! The campaigns: their map, the results of a mission, and the player's progress.

mod atlas;
mod debrief;
mod progress;
mod sights;

pub use atlas::{Atlas, AtlasId};
use chronicle::{Damage, StoreError};
pub use debrief::{Debrief, DebriefId};
use library::{Campaign, Fault};
pub use progress::{Progress, Win};
use rules::{Level, Setup};

use crate::battle::{Session, Verdict};
use crate::{Game, Route, home};

impl Game {
    /// A mission's briefing and then its battle. With no difficulty, it is played at the one last chosen.
    pub fn mission(&mut self, id: &str, difficulty: Option<Level>) -> Result<Route, Fault> {
        let setup = self.mission_setup(id, difficulty.unwrap_or(self.settings.difficulty))?;
        Ok(self.after_story(Route::Load(setup), &id.to_lowercase()))
    }

    fn mission_setup(&mut self, id: &str, difficulty: Level) -> Result<Setup, Fault> {
        self.read_progress();
        let seed = self.next_seed();
        let setup = self.library.mission(id, &self.rules, seed, difficulty)?;
        let earlier = self.find_mission(id).map(|(campaign, place)| &campaign.missions[..place]);
        let veterans = self.progress.veterans(earlier.unwrap_or_default(), &self.rules);
        Ok(Setup { veterans, duels_halt: self.settings.skirmish.duels_halt, ..setup })
    }

    /// A mission's campaign, and its place in that.
    fn find_mission(&self, id: &str) -> Option<(&Campaign, usize)> {
        self.campaigns.iter().find_map(|campaign| {
            Some((campaign, campaign.missions.iter().position(|mission| mission.id.eq_ignore_ascii_case(id))?))
        })
    }

    /// A mod's mission can be played before its story is written.
    fn after_story(&self, route: Route, name: &str) -> Route {
        if self.library.story_names().iter().any(|story| story == name) { route.after_cutscene(name) } else { route }
    }

    /// Keeps a match that has ended in the player's progress, if it is a mission and was won.
    pub(crate) fn note_victory(&mut self, session: &Session) {
        let battle = session.battle();
        let won = battle.setup().mission.as_ref().filter(|_| session.verdict() == Some(Verdict::Victory));
        let Some((mission, side)) = won.zip(session.player) else { return };
        // Another copy of the game may have added to the file since it was read.
        self.read_progress();
        self.progress.add(mission.clone(), Win::of(battle, side));
        if let Some(Err(error)) = self.progress_file.as_ref().map(|file| Progress::FORMAT.write(file, &self.progress)) {
            log::error!("{error}");
            let words = &self.kit.words;
            self.notices.push_back(format!("{}\n{}", words.get("progress.not-kept"), Fault::from(error).told(words)));
        }
    }

    /// Adds what the file holds to what is known. A file that cannot be used is told of, and never written over.
    fn read_progress(&mut self) {
        let Some(file) = self.progress_file.as_ref().filter(|file| file.exists()) else { return };
        let error = match Progress::FORMAT.read(file) {
            Ok(stored) => return self.progress.merge(stored),
            Err(error) => error,
        };
        log::error!("{error}");
        // One from a later release, or one that cannot be opened today, may be sound.
        let is_broken = matches!(&error, StoreError::Damaged(_, damage) if !matches!(damage, Damage::Newer(_)));
        let words = &self.kit.words;
        let outcome = match is_broken.then(|| home::set_aside(file)) {
            Some(Ok(aside)) => {
                words.fill("progress.set-aside", &[("file", &aside.file_name().unwrap_or_default().display())])
            }
            _ => {
                self.progress_file = None;
                words.get("progress.left-alone")
            }
        };
        self.notices.push_back(format!("{}\n{outcome}", Fault::from(error).told(words)));
    }
}
