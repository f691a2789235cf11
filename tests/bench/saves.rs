//! Times saving and loading a battle of eight armies: from the match to a file on the disk, and back.

use std::sync::Arc;
use std::time::Instant;

use chronicle::{Save, View};
use formats::Files;
use library::Library;
use referee::Match;
use rules::{Controller, Level, Map, Opening, SIDES, Setup};

const TRIALS: usize = 40;
/// By then the armies are on the march, and few have fallen.
const TICKS: u32 = 200;
/// Brings the grand opening to 800 units and more.
const MORE: &str =
    "[scenario]\nregion = north 10 10 60 60\nevent = muster\ndo = reinforce 0 32 spearmen north -\n[terrain]";

fn least_milliseconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..TRIALS).map(time).fold(f64::INFINITY, f64::min)
}

fn main() {
    let library = Library { files: Files::new(content::archive()) };
    let rules = library.rules().unwrap();
    let text = library.files.text("data/maps/jingzhou.map").unwrap().replace("[terrain]", MORE);
    let map = Arc::new(Map::parse("jingzhou", &text, &rules).unwrap());
    let setup = Setup::skirmish(&rules, map, 1, [Controller::Computer(Level::Hard); SIDES]);
    let doctrine = library.doctrine(&rules).unwrap();
    let mut referee = Match::new(Arc::clone(&rules), doctrine, Setup { opening: Opening::Grand, ..setup });
    (0..TICKS).for_each(|_| referee.step());
    let (units, save) = (referee.battle().unit_count(), Save { view: View::at_home(&referee), referee });
    let (folder, label) = (tempfile::tempdir().unwrap(), || screens::label(&library, &save.referee, &save.view));
    let (path, made) = (folder.path().join("bench.save"), label());

    let frame = least_milliseconds(|| save.clone());
    let thumbnail = least_milliseconds(label);
    let write = least_milliseconds(|| save.write(&path, &made).unwrap());
    let load = least_milliseconds(|| Save::read(&path).unwrap());
    let (whole, bytes) = (frame + thumbnail + write, path.metadata().unwrap().len());
    println!("{units} units, the least of {TRIALS} trials");
    for (work, time) in [("copy, in the frame", frame), ("label", thumbnail), ("pack and write", write), ("load", load)]
    {
        println!("{work:20}{time:7.2} ms");
    }
    println!(r#"{{"units":{units},"save_ms":{whole:.2},"load_ms":{load:.2},"bytes":{bytes}}}"#);
}
