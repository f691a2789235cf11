//! Every screen by name, reached by playing, for pictures and for checking each language's layout.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use engine::{Input, Key, Point};
use library::Fault;
use referee::Match;
use rules::{Command, DuelPhase, Happening, Object, Side, TICKS_A_SECOND, Verb};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::battle::Session;
use crate::plan::Plan;
use crate::records::Purpose;
use crate::tour::{self, key};
use crate::{Game, Route, fire_attack};

const PLAYER: Side = Side(0);
/// If what a picture waits for has not happened by then, it is taken all the same.
const PATIENCE: u32 = 20 * 60 * TICKS_A_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Sight {
    Title,
    Skirmish,
    RandomMap,
    Options,
    Keys,
    Sound,
    Help,
    Extras,
    Notice,
    Loading,
    /// The first view of a new game.
    Opening,
    Base,
    Battle,
    /// Fire on the river by night.
    Fleet,
    Duel,
    Menu,
    Victory,
    Defeat,
    Save,
    Load,
    Replays,
    /// The replay viewer.
    Replay,
    Recovery,
    /// The opening film, a few seconds in.
    Film,
    Credits,
    Editor,
    EditorFiles,
    EditorMap,
    EditorEvents,
    EditorLine,
    /// The offer that a first-time player is made.
    Lessons,
    Campaign,
    Briefing,
    /// The first view of a mission.
    Mission,
    Debrief,
    Network,
    Lobby,
    /// A network match, with a line being typed.
    Chat,
    /// A network match that waits for a player.
    Missing,
}

impl Sight {
    /// Prepares the game, and returns the route to the screen with the input that completes it.
    pub fn stage(self, game: &mut Game) -> Result<(Route, VecDeque<Input>), Fault> {
        let point = |x, y| tour::point(Point::new(x, y));
        game.settings.advice = self == Self::Opening;
        let (route, inputs) = match self {
            Self::Title => (Route::Title, vec![]),
            _ if self.is_of_a_mission() => (game.campaign_sight(self, None)?, vec![]),
            Self::Skirmish => (Route::Skirmish, vec![]),
            Self::RandomMap => {
                game.settings.skirmish.map = mapgen::Recipe::default().to_string();
                (Route::Skirmish, vec![])
            }
            Self::Network => (Route::Network, vec![]),
            Self::Lobby | Self::Missing => (game.network_sight(self)?, vec![]),
            Self::Chat => (game.network_sight(self)?, vec![key(Key::Enter)]),
            Self::Options => (Route::Options, vec![]),
            Self::Film => (Route::Title.after_cutscene("opening"), vec![]),
            Self::Credits => (Route::Title.after_cutscene("credits"), vec![key(Key::Space); 4]),
            Self::Keys => (Route::Keys, vec![]),
            Self::Sound => (Route::Sound, vec![]),
            Self::Extras => (Route::Extras, vec![]),
            Self::Help => (Route::Help, vec![]),
            Self::Notice => {
                let refused = rules::Map::parse("river.map", "lihgt = night", &game.rules).err();
                game.notices.extend(refused.map(|problem| Fault::from(problem).told(&game.kit.words)));
                (Route::Skirmish, vec![])
            }
            Self::Editor => (game.edit(Some(Path::new("changban")))?, vec![point(300, 300)]),
            Self::EditorFiles => (game.edit(None)?, vec![key(Key::Escape)]),
            Self::EditorMap => (game.edit(Some(Path::new("huarong")))?, clicks(&[(100, 12), (60, 164)])),
            Self::EditorEvents => {
                (game.edit(None)?, clicks(&[(170, 12), (90, 342), (280, 342), (250, 368), (500, 342), (250, 368)]))
            }
            Self::EditorLine => (game.edit(None)?, clicks(&[(170, 12), (90, 342), (500, 342)])),
            Self::Loading => (game.demo()?, vec![]),
            Self::Base => (self.play(game)?, vec![key(Key::H), point(512, 352)]),
            Self::Menu => (self.play(game)?, vec![key(Key::F10)]),
            _ => (self.play(game)?, vec![]),
        };
        Ok((route, inputs.into()))
    }

    pub fn is_of_a_mission(self) -> bool {
        matches!(self, Self::Lessons | Self::Campaign | Self::Briefing | Self::Mission | Self::Debrief)
    }

    /// Stages this sight in each of some games that differ only in language, playing its match once.
    pub fn stage_each(self, games: &mut [Game]) -> Result<Vec<(Route, VecDeque<Input>)>, Fault> {
        let mut played = None;
        let stage = |game: &mut Game| {
            game.played_for_sight = played.take();
            let staged = self.stage(game);
            played = game.played_for_sight.take();
            staged
        };
        games.iter_mut().map(stage).collect()
    }

    /// Plays a match, with the computer in the player's seat, until it shows what this sight is about.
    fn play_match(self, game: &mut Game) -> Result<Match, Fault> {
        let mut referee = if self == Self::Fleet {
            fire_attack::begin(game)?
        } else {
            let setup = match self {
                Self::Opening | Self::Menu => {
                    Plan::default().setup(&game.rules, game.library.map(Path::new("changban"), &game.rules)?, 1)
                }
                _ => game.grand_battle("changban")?,
            };
            Match::new(game.rules.clone(), game.doctrine.clone(), setup)
        };
        while !self.has_come(&referee) && referee.battle().tick() < PATIENCE && referee.battle().outcome().is_none() {
            referee.step();
        }
        Ok(referee)
    }

    fn play(self, game: &mut Game) -> Result<Route, Fault> {
        let mut referee = game.played_for_sight.take().map_or_else(|| self.play_match(game), Ok)?;
        game.played_for_sight = Some(referee.clone());
        match self {
            Self::Save => return Ok(game.shelf_sight(Purpose::Save, referee)),
            Self::Load => return Ok(game.shelf_sight(Purpose::Load, referee)),
            Self::Replays => return Ok(game.shelf_sight(Purpose::Watch, referee)),
            Self::Replay => return game.replay_sight(referee),
            Self::Recovery => return Ok(game.recovery_sight(referee)),
            _ => {}
        }
        let is_ending = matches!(self, Self::Victory | Self::Defeat);
        if is_ending {
            referee.submit(Side((self == Self::Victory).into()), Command::new([], Verb::Resign, Object::None));
        }
        let mut session = Session::seen_by((self != Self::Fleet).then_some(PLAYER), referee, &game.library.files)?;
        session.tick(&game.kit.words);
        if matches!(self, Self::Battle | Self::Fleet) {
            // The display learns of dust, smoke and the fallen only from the ticks that it sees.
            session.director.get_or_insert_default();
            let tenths = if self == Self::Fleet { 12 } else { 40 };
            (0..tenths).for_each(|_| session.advance(Duration::from_millis(100), 100, &game.kit.words));
        }
        game.session = Some(session);
        Ok(if is_ending { Route::Results } else { Route::Resume })
    }

    fn has_come(self, referee: &Match) -> bool {
        let battle = referee.battle();
        match self {
            Self::Base => battle.tick() >= 20 * TICKS_A_SECOND,
            Self::Battle | Self::Save | Self::Load | Self::Replays | Self::Replay | Self::Recovery => {
                referee.stats().kills > 0
            }
            Self::Fleet => referee.events().iter().any(|event| event.what == Happening::Burst),
            Self::Duel => {
                battle.duel(PLAYER).is_some_and(|duel| duel.phase == DuelPhase::Clash && duel.elapsed > duel.length / 4)
            }
            Self::Victory | Self::Defeat => battle.tick() >= 120 * TICKS_A_SECOND,
            _ => true,
        }
    }
}

fn clicks(places: &[(i32, i32)]) -> Vec<Input> {
    places.iter().flat_map(|&(x, y)| tour::click(Point::new(x, y))).collect()
}
