//! Counts the instructions of a frame and a tick, by running itself under callgrind once for each scene.
//! It fails if a budget is exceeded.

mod frames;
mod scenes;
mod strains;
mod ticks;

use std::process::{Command, ExitCode};
use std::{env, fs};

use scenes::Scene;

const SCENE: &str = "REDCLIFFS_BUDGET_SCENE";

/// Callgrind counts within this function, and writes one file for each call.
#[inline(never)]
fn counted_by_callgrind(work: &mut dyn FnMut()) {
    std::hint::black_box(work)();
}

/// The mean for each frame or tick of a scene, and the most for one call.
fn count(scene: Scene) -> (u64, u64) {
    let (folder, counted) = (tempfile::tempdir().unwrap(), "budget::counted_by_callgrind");
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--tool=callgrind", "--collect-atstart=no"]);
    valgrind.args(["--zero-before", "--toggle-collect", "--dump-after"].map(|option| format!("{option}={counted}")));
    if matches!(scene, Scene::Scroll | Scene::Night | Scene::Cursor) {
        // Ticks have their own budget, and presenting stands for the conversion to the desktop's pixels.
        valgrind.args(["--toggle-collect=referee::Match::step", "--toggle-collect=*Headless as *Host>::present"]);
    }
    valgrind.arg(env::current_exe().unwrap()).current_dir(&folder);
    valgrind.env(SCENE, <&str>::from(scene)).env("REDCLIFFS_NO_SIMD", "1");
    let output = valgrind.output().expect("this benchmark needs valgrind");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let times: u64 = String::from_utf8_lossy(&output.stdout).trim().parse().unwrap();

    let dumps = fs::read_dir(&folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap());
    let total = |dump: String| dump.lines().find_map(|line| line.strip_prefix("totals: ")?.parse::<u64>().ok());
    let totals: Vec<_> = dumps.filter(|dump| dump.contains("Trigger: --dump-after")).filter_map(total).collect();
    (totals.iter().sum::<u64>() / times, totals.into_iter().max().expect("callgrind saw no counted call"))
}

fn main() -> ExitCode {
    if let Ok(scene) = env::var(SCENE) {
        println!("{}", scene.parse::<Scene>().unwrap().play(counted_by_callgrind));
        return ExitCode::SUCCESS;
    }
    let [(frame, dearest), (cursor, _), (mean, worst)] = [Scene::Scroll, Scene::Cursor, Scene::Tick].map(count);
    let [(few, _), (many, _), (_, strained)] = [Scene::Few, Scene::Many, Scene::Strain].map(count);
    let rows = [
        ("battle frame", frame, 1_200_000),
        ("cursor frame", cursor, 10_000),
        ("mean tick", mean, 500_000),
        ("worst tick", worst, 1_200_000),
        ("strained tick", strained, 1_200_000),
        ("1,600 units", many, 12 * few),
    ];
    println!("{:14}{:>14}{:>12}", "", "instructions", "budget");
    for (work, count, budget) in rows {
        println!("{work:14}{count:14}{budget:12}{}", if count > budget { "  missed" } else { "" });
    }
    println!("The dearest of the battle frames took {dearest}, and the mean by night is {}.", count(Scene::Night).0);
    println!(r#"{{"battle_frame":{frame},"cursor_frame":{cursor},"tick_mean":{mean},"tick_worst":{worst}}}"#);
    if rows.iter().all(|(_, count, budget)| count <= budget) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
