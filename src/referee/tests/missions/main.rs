//! Every mission of the campaigns, won and lost by the plans in `plans/`.

mod plan;
mod player;
mod trial;

use rules::Level;
use rules::scenario::Weight;

use crate::plan::{Plan, Reader};
use crate::trial::{Mission, text};

const SEED: u64 = 208;

macro_rules! missions {
    ($($name:ident)*) => {
        const TESTED: &[&str] = &[$(stringify!($name)),*];

        $(mod $name {
            fn mission() -> super::Mission {
                super::Mission::read(&stringify!($name).replace('_', "-"))
            }

            #[test]
            fn is_won_on_normal_and_again_from_a_save() {
                super::win(&mission());
            }

            #[test]
            fn is_lost_by_doing_nothing_and_by_each_defeat() {
                super::lose(&mission());
            }

            #[test]
            fn is_written_as_the_editor_writes_it() {
                let mission = mission();
                assert_eq!(mission.map.to_text(&mission.rules), mission.source);
            }

            #[test]
            #[ignore = "plays the mission twelve times"]
            fn is_won_with_other_seeds() {
                super::survey(&mission());
            }
        })*
    };
}

missions! {
    lesson_economy lesson_war
    liu_bowang liu_changban liu_bridge liu_arrows liu_huarong
    sun_xiakou sun_letter sun_east_wind sun_red_cliffs sun_nanjun
    cao_xiangyang cao_jiangling cao_wulin cao_red_cliffs cao_chaisang
}

#[test]
fn every_mission_is_tested() {
    let file: toml::Table = text("data/campaigns.toml").unwrap().parse().unwrap();
    let campaigns = file["campaigns"].as_array().unwrap().iter();
    let missions = campaigns.flat_map(|campaign| campaign["missions"].as_array().unwrap());
    let ids: Vec<String> = missions.map(|mission| mission["id"].as_str().unwrap().replace('-', "_")).collect();
    assert_eq!(ids, TESTED);
}

#[test]
fn a_lesson_makes_good_whatever_a_beginner_loses() {
    let economy = "[win]\nmishap wood destroy 0 all anywhere\nmishap scouts destroy 0 army anywhere";
    let war = "[win]\nmishap riders destroy 0 all anywhere\nmishap fire destroy 0 zhuge-liang anywhere\n\
               mishap fire destroy 1 buildings anywhere";
    for (id, blunders) in [("lesson-economy", economy), ("lesson-war", war)] {
        let mission = Mission::read(id);
        let mut mishaps = Reader { rules: &mission.rules, map: &mission.map }.plans(blunders).remove(0).mishaps;
        mishaps.iter_mut().for_each(|mishap| mishap.repeat = None);
        let trial = mission.begin(&Plan { mishaps, ..mission.plans[0].clone() }, Level::Normal, SEED).finish();
        let mut remedies = mission.map.scenario.events.iter().filter(|event| event.repeat.is_some());
        assert!(trial.is_won() && remedies.all(|event| trial.player.witnessed.contains(&event.name)), "{id}");
    }
}

#[test]
fn the_troop_leaves_the_depot_to_a_beginner_who_is_slow_with_the_fire() {
    let mission = Mission::read("lesson-war");
    let plan = text("src/referee/tests/missions/plans/lesson-war.plan").unwrap().replace("wait 16", "wait 120");
    let plan = Reader { rules: &mission.rules, map: &mission.map }.plans(&plan).remove(0);
    let trial = mission.begin(&plan, Level::Normal, SEED).finish();
    assert!(trial.is_won() && trial.player.witnessed.iter().all(|event| event.0 != "new-depot"));
}

fn win(mission: &Mission) {
    let mut trial = mission.begin(&mission.plans[0], Level::Normal, SEED);
    let mut moments = Vec::new();
    while !trial.is_over() {
        moments.push(trial.clone());
        trial.play_on();
    }
    assert!(trial.is_won(), "it is lost by `{}`", trial.last_event().0);
    let mut unmet = trial.game.battle().objectives().filter(|it| it.weight == Weight::Main && it.met != Some(true));
    assert_eq!(unmet.next(), None);

    println!("From a save:");
    let mut loaded = moments.swap_remove(moments.len() / 2);
    loaded.game = postcard::from_bytes(&postcard::to_allocvec(&loaded.game).unwrap()).unwrap();
    assert_eq!(loaded.finish().game.hash(), trial.game.hash());
}

fn lose(mission: &Mission) {
    let mut fired = Vec::new();
    for plan in [&Plan::default()].into_iter().chain(&mission.plans[1..]) {
        println!("To lose by {:?}:", plan.defeat);
        let trial = mission.begin(plan, Level::Normal, SEED).finish();
        assert!(!trial.is_won(), "it is won");
        assert_eq!(plan.defeat.as_ref().unwrap_or(trial.last_event()), trial.last_event());
        fired.push(trial.last_event().clone());
    }
    assert_eq!(mission.defeats().find(|event| !fired.contains(event)), None, "no plan loses by this event");
}

/// The plans are plain, so hard may beat them; easy and normal must not.
fn survey(mission: &Mission) {
    let results = Level::ALL.map(|difficulty| {
        let trials = [1, 2, 3, 4].map(|seed| mission.begin(&mission.plans[0], difficulty, seed).finish());
        let endings = trials.each_ref().map(|trial| format!("{} {}s", trial.last_event().0, trial.seconds()));
        println!("{difficulty:?}: {}", endings.join(", "));
        trials.iter().all(|trial| trial.is_won())
    });
    assert_eq!(results[..2], [true; 2]);
}
