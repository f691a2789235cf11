//! `redcliffs shot`: runs the real screens on the headless host.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use engine::{Input, SCREEN, Stage};
use library::Library;
use platform::Headless;
use screens::{Game, Launch, Route, Sight};
use strum::VariantArray;

use super::{Failure, refuse_usage};

#[derive(Args)]
pub struct Shot {
    #[arg(value_parser = PossibleValuesParser::new(Sight::VARIANTS.iter().map(<&str>::from)).try_map(|name| name.parse::<Sight>()))]
    screen: Sight,
    /// The mission to show, on the screens campaign, briefing, mission and debrief
    #[arg(long, value_name = "ID")]
    mission: Option<String>,
    /// An indexed 640x480 PNG
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
}

impl Shot {
    pub fn run(self, library: Library, language: Option<String>) -> Result<(), Failure> {
        let (_, host) = perform(self.screen, self.mission.as_deref(), library, language)?;
        self.write(&host).map_err(|cause| Failure::Unwritable { path: self.out, cause })
    }

    fn write(&self, host: &Headless) -> io::Result<()> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, SCREEN.w as u32, SCREEN.h as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(host.palette.as_bytes());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(host.shown.pixels())?;
        writer.finish()?;
        formats::replace_file(&self.out, &file)
    }
}

/// Runs a screen until it has faded in. No settings are read, so it is the same each time.
fn perform(
    sight: Sight,
    mission: Option<&str>,
    library: Library,
    language: Option<String>,
) -> Result<(Stage<Game>, Headless), Failure> {
    let mut game = Game::new(library, Launch { language, ..Launch::default() })?;
    let (route, inputs) = match mission {
        None => sight.stage(&mut game)?,
        Some(_) if sight.is_of_a_mission() => (game.campaign_sight(sight, mission)?, VecDeque::new()),
        Some(_) => refuse_usage("--mission goes with the screens campaign, briefing, mission and debrief"),
    };
    show(sight, game, route, inputs)
}

/// Runs a sight that has been staged.
pub fn show(
    sight: Sight,
    game: Game,
    route: Route,
    inputs: VecDeque<Input>,
) -> Result<(Stage<Game>, Headless), Failure> {
    let mut host = Headless::default();
    host.tape.mixer = game.mixer();
    let mut stage = Stage::new(game, route);
    _ = stage.turn(&mut host)?;
    if sight == Sight::Loading {
        _ = stage.turn(&mut host)?;
        host.palette = engine::Program::palette(stage.program()).clone();
    } else {
        host.inputs = inputs;
        _ = host.run(&mut stage, Duration::from_millis(if sight == Sight::Film { 5000 } else { 200 }))?;
    }
    Ok((stage, host))
}
