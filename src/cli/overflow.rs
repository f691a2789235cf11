//! Lays out every screen in every language, to find the text that does not fit.

use std::collections::BTreeMap;
use std::time::Duration;

use engine::Flaw;
use library::Library;
use screens::{Game, Launch, Sight};
use strum::VariantArray;

use super::{Failure, shot};

const STEP: Duration = Duration::from_millis(20);

/// One line for each fault, naming the first screen that has it. A language that cannot be read is passed over.
pub fn faults(library: &Library) -> Result<Vec<String>, Failure> {
    let mut languages = library.languages();
    languages.retain(|code| library.own_words(code).is_ok() && library.typeface(code).is_ok());
    let game_in =
        |code: &String| Game::new(library.clone(), Launch { language: Some(code.clone()), ..Launch::default() });

    let mut found = BTreeMap::new();
    for &sight in Sight::VARIANTS {
        let mut games = languages.iter().map(game_in).collect::<Result<Vec<_>, _>>()?;
        let staged = sight.stage_each(&mut games)?;
        for ((code, game), (route, inputs)) in languages.iter().zip(games).zip(staged) {
            let tour = sight.tour(&game);
            let (mut stage, mut host) = shot::show(sight, game, route, inputs)?;
            for step in [Vec::new()].into_iter().chain(tour) {
                host.inputs.extend(step);
                _ = host.run(&mut stage, STEP)?;
                for flaw in stage.screen().drawing().flaws() {
                    found.entry((code, flaw.clone())).or_insert(<&str>::from(sight));
                }
            }
        }
    }

    for code in &languages {
        for (flaw, sight) in game_in(code)?.campaign_flaws() {
            found.entry((code, flaw)).or_insert(<&str>::from(sight));
        }
    }

    let mut faults = Vec::new();
    for ((code, flaw), screen) in found {
        if let Flaw::Overflow(text) = flaw {
            faults.push(format!("{}: overflows on the {screen} screen: {text:?}", library.source_of(code, &text)?));
        }
    }
    Ok(faults)
}
