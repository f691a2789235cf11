//! The campaigns: scenarios on the battle screen, progress from mission to mission, and the commands for them.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use chronicle::{Format, Save, View};
use engine::{Key, Point};
use formats::Files;
use library::Library;
use panel::places::FIELD;
use referee::Match;
use rules::scenario::{Action, Amount, Incident, Name, Trigger};
use rules::{Level, Side};
use screens::{Game, Home, Launch, Progress, Route, Win};
use tempfile::{TempDir, tempdir};

use crate::player::{Player, library};
use crate::program::{output_of, refusal_of};

const SPEECH: Point = Point::new(200, FIELD.bottom() - 12);
const TALK: &str = r#"
do = say zhao-yun "First."
do = say narrator "Second."
do = camera far
do = objective hold main "Hold on"
do = mark hold far
do = measure hold end
do = objective spare optional "Spare them"
event = early
when = time 8
do = complete spare
event = end
when = time 600
do = victory 0"#;

fn scenario(level: u8, rest: &str) -> String {
    let seats = "seat = 0 player liu 0 3 bare endures\nseat = 1 scripted cao 1 1 bare endures";
    let regions = "region = camp 8 8 14 14\nregion = far 40 8 44 12";
    let opening = format!("event = opening\ndo = general 0 zhao-yun {level} camp -");
    let terrain = format!("{}\n", ".".repeat(64)).repeat(64);
    format!("start = 11 11\nstart = 50 50\n[scenario]\n{seats}\n{regions}\n{opening}{rest}\n[terrain]\n{terrain}")
}

/// A home, which is also a mod whose two lessons are won by waiting a second.
fn home_of_short_lessons() -> TempDir {
    let (home, win) = (tempdir().unwrap(), "\nevent = end\nwhen = time 1\ndo = victory 0");
    fs::create_dir_all(home.path().join("data/missions")).unwrap();
    for (id, level) in [("economy", 4), ("war", 1)] {
        fs::write(home.path().join(format!("data/missions/lesson-{id}.map")), scenario(level, win)).unwrap();
    }
    home
}

fn game_in(home: &Path) -> Game {
    let library = Library { files: Files::with_mod(content::archive(), home).unwrap() };
    Game::new(library, Launch { home: Some(Home::at(home)), ..Launch::default() }).unwrap()
}

fn at_campaigns(home: &Path) -> Player {
    let mut player = Player::new(game_in(home), Route::Title);
    player.choose("title.campaign");
    player
}

fn in_scenario(home: &Path, rest: &str) -> Player {
    let (mut game, map) = (game_in(home), home.join("talk.map"));
    fs::write(&map, scenario(1, rest)).unwrap();
    let route = game.skirmish(&map).unwrap();
    Player::new(game, route)
}

/// Skips the briefing, and waits for the results.
fn win(player: &mut Player) -> &mut Player {
    player.press(Key::Escape).wait(6.0)
}

#[test]
fn lines_wait_their_turn_and_the_camera_waits_for_them() {
    let home = tempdir().unwrap();
    let mut player = in_scenario(home.path(), TALK);
    assert!(player.reads("Zhao Yun First.") && !player.reads("Second.") && !player.sees("advice.wood"));
    assert!(player.press(Key::P).wait(5.0).reads("First."), "a pause holds the line");
    assert!(player.click(SPEECH).reads("Second.") && !player.reads("First."));
    let finds_him = |player: &mut Player| player.drag(Point::new(100, 170), Point::new(380, 320)).reads("Zhao Yun");
    assert!(finds_him(player.press(Key::P).wait(1.0)));
    assert!(!player.wait(3.0).reads("Second.") && !finds_him(player.click(Point::new(100, 170))));
}

#[test]
fn lines_can_be_read_again_and_those_that_wait_are_saved() {
    let home = tempdir().unwrap();
    let mut player = in_scenario(home.path(), TALK);
    assert!(!player.sees("objective.repeat") && player.press(Key::Enter).reads("Second."));
    assert!(player.choose("objective.repeat").reads("First.") && player.press(Key::Enter).reads("Second."));
    assert!(!player.press(Key::P).press(Key::F5).press(Key::Enter).reads("Second."));
    assert!(player.press(Key::F9).wait(0.4).reads("Second.") && !player.reads("First."));
}

#[test]
fn an_arrow_at_the_edge_names_its_objective_and_takes_an_order() {
    let home = tempdir().unwrap();
    let rest = "\ndo = objective go main \"Ride out\"\ndo = mark go far\nevent = there\nwhen = enter 0 zhao-yun far\n\
                do = say narrator \"Arrived.\"";
    let mut player = in_scenario(home.path(), rest);
    let mut edge = (FIELD.y..FIELD.bottom()).step_by(10).map(|y| Point::new(FIELD.right() - 12, y));
    let arrow = edge.find(|&at| player.point(at).sees("tip.signpost")).unwrap();
    assert_eq!(player.texts().iter().filter(|(text, _)| *text == "Ride out").count(), 2);
    assert!(!player.press(Key::Tab).right_click(arrow).reads("Arrived."));
    assert!((0..30).any(|_| player.wait(1.0).reads("Arrived.")));
}

#[test]
fn a_replay_begins_with_the_opening_lines() {
    let home = tempdir().unwrap();
    let mut player = in_scenario(home.path(), TALK);
    player.wait(1.0).press(Key::F10).choose("pause.leave").choose("button.yes").choose("saves.watch.heading");
    assert!(player.choose("saves.watch").wait(0.4).reads("First."), "{:?}", player.texts());
}

#[test]
fn objectives_count_down_settle_and_fold_away() {
    let home = tempdir().unwrap();
    let mut player = in_scenario(home.path(), TALK);
    assert!(player.reads("Hold on 10:00") && player.reads("Optional: Spare them"), "{:?}", player.texts());
    assert!(player.wait(10.0).reads("Hold on 9:5") && player.reads("Spare them"));
    assert!(!player.wait(6.0).reads("Spare them") && player.press(Key::P).reads("Spare them"));
    assert!(!player.choose("objective.heading").reads("Hold on"));
}

#[test]
fn a_film_interrupts_the_battle_and_the_last_word_comes_before_the_results() {
    let home = tempdir().unwrap();
    let last = "This is the last word, and it takes a good deal longer to read than the verdict.";
    let rest =
        format!("\ndo = film ending-lessons\nevent = end\nwhen = time 1\ndo = say narrator \"{last}\"\ndo = victory 0");
    let mut player = in_scenario(home.path(), &rest);
    assert!(player.sees("story.ending-lessons.1"));
    assert!(player.press(Key::Escape).wait(6.0).reads(last) && player.sees("verdict.victory"));
    assert!(player.click(SPEECH).sees("results.rematch"));
}

#[test]
fn the_skirmish_screen_shows_a_scenarios_seats_and_offers_a_difficulty() {
    let home = tempdir().unwrap();
    fs::create_dir(home.path().join("maps")).unwrap();
    let rest = "\nevent = cruel\nwhen = difficulty hard hard\ndo = say narrator \"No mercy.\"";
    fs::write(home.path().join("maps/mine.map"), scenario(1, rest)).unwrap();
    let mut player = Player::at_title(Some(home.path()));
    player.choose("title.skirmish").choose("map.changban").press(Key::End);
    assert!(!player.choose("player.you").sees("player.nobody") && !player.sees("skirmish.opening"));
    player.choose("difficulty.normal").choose("difficulty.hard").choose("skirmish.start");
    assert!(player.wait(0.4).reads("No mercy."));
}

#[test]
fn a_campaign_goes_from_the_offer_to_its_ending_and_generals_keep_their_levels() {
    let home = home_of_short_lessons();
    let mut player = at_campaigns(home.path());
    assert!(player.sees("campaign.offer") && player.choose("button.yes").sees("story.lesson-economy.1"));
    assert!(win(&mut player).reads("Zhao Yun Level 4"), "{:?}", player.texts());
    assert!(player.choose("debrief.next").sees("mission.lesson-war.history"));

    let mut player = at_campaigns(home.path());
    assert!(player.sees("mission.lesson-war.aim") && !player.sees("campaign.offer"));
    player.choose("difficulty.normal").choose("difficulty.hard").choose("skirmish.start");
    assert!(win(&mut player).reads("Zhao Yun Level 4"), "the map gives only level 1");
    assert!(player.choose("debrief.next").sees("story.ending-lessons.1"));
    assert!(player.press(Key::Escape).sees("skirmish.start"));

    let progress: Progress = Progress::FORMAT.read(&Home::at(home.path()).progress_file()).unwrap();
    assert_eq!(progress.wins.values().map(|win| win.difficulty).collect::<Vec<_>>(), [Level::Normal, Level::Hard]);
    let mut player = Player::new(game_in(home.path()), Route::Campaign(Some("lesson-economy".into())));
    assert!(player.choose("skirmish.start").sees("story.lesson-economy.1"), "a finished mission can be played again");
}

#[test]
fn a_mod_that_is_chosen_in_the_menu_brings_its_campaigns() {
    let home = tempdir().unwrap();
    fs::create_dir_all(home.path().join("mods/short/data")).unwrap();
    let list = "[[campaigns]]\nid = 'sun'\nmissions = [{ id = 'sun-nanjun', place = [99, 99] }]";
    fs::write(home.path().join("mods/short/data/campaigns.toml"), list).unwrap();
    let mut player = Player::at_title(Some(home.path()));
    player.choose("extras.heading").choose("extras.no-mod").click_text("short").press(Key::Escape);
    assert!(player.choose("title.campaign").sees("mission.sun-nanjun.aim"));
}

#[test]
fn a_defeat_opens_nothing_and_can_be_tried_again() {
    let home = tempdir().unwrap();
    let mut player = at_campaigns(home.path());
    player.choose("button.yes").press(Key::Escape).wait(0.4).click(SPEECH).press(Key::F10);
    assert!(player.choose("pause.resign").choose("button.yes").wait(5.0).sees("verdict.defeat"));
    assert!(player.choose("debrief.next").sees("debrief.again") && player.sees("mission.lesson-economy.march"));
    assert!(player.choose("debrief.again").wait(0.4).sees("mission.lesson-economy.march.how"));

    let mut player = at_campaigns(home.path());
    assert!(player.click(Point::new(258, 45)).sees("campaign.locked.about"), "a pin chooses its mission");
    assert!(player.choose("skirmish.start").sees("skirmish.start"));
}

#[test]
fn damaged_progress_is_told_of_and_set_aside_and_a_later_releases_is_left_alone() {
    let home = home_of_short_lessons();
    let file = Home::at(home.path()).progress_file();
    let newer = Format { version: 2, ..Progress::FORMAT }.encode(&Progress::default()).unwrap();
    let cut = include_bytes!("../stored/version-1.progress")[..30].to_vec();
    for (bytes, outcome, kept) in [
        (newer, "It was left as it is", file.clone()),
        (cut, "campaigns.broken-1.progress", home.path().join("campaigns.broken-1.progress")),
    ] {
        fs::write(&file, &bytes).unwrap();
        let mut player = at_campaigns(home.path());
        assert!(player.reads(outcome), "{:?}", player.texts());
        assert!(
            win(player.choose("button.ok").choose("skirmish.start"))
                .choose("debrief.next")
                .sees("mission.lesson-war.aim")
        );
        assert_eq!(fs::read(kept).unwrap(), bytes);
    }
    assert_eq!(Progress::FORMAT.read::<Progress>(&file).unwrap().wins.len(), 1);
}

#[test]
fn progress_of_version_1_is_still_read() {
    let win = Win { difficulty: Level::Normal, levels: [("zhao-yun".to_owned(), 4)].into() };
    let progress = Progress { wins: [("lesson-economy".to_owned(), win)].into() };
    assert_eq!(Progress::FORMAT.decode(include_bytes!("../stored/version-1.progress")), Ok(progress));
}

/// Each is given an early victory here. The referee's tests win them by play.
#[test]
fn every_mission_goes_on_from_a_save_to_the_next() {
    let (library, home) = (library(), tempdir().unwrap());
    let (rules, file) = (library.rules().unwrap(), home.path().join("mission.save"));
    for campaign in library.campaigns().unwrap() {
        for (place, mission) in campaign.missions.iter().enumerate() {
            let mut setup = library.mission(&mission.id, &rules, 1, Level::Normal).unwrap();
            Arc::make_mut(&mut setup.map).scenario.events.push(Incident {
                notes: Vec::new(),
                name: Name("early-victory".into()),
                repeat: None,
                triggers: vec![Trigger::Time { seconds: Amount([1; 3]) }],
                actions: vec![Action::Victory { seat: Side(0) }],
            });
            let mut referee = Match::new(rules.clone(), library.doctrine(&rules).unwrap(), setup);
            (0..19).for_each(|_| referee.step());
            let view = View { player: Some(Side(0)), ..View::at_home(&referee) };
            let label = chronicle::Label::new(&referee, None, Default::default());
            Save { referee, view }.write(&file, &label).unwrap();

            let mut player = Player::new(game_in(home.path()), Route::of_save(&file).unwrap());
            player.press(Key::P).press(Key::P).wait(0.3);
            for _ in 0..20 {
                if player.click(SPEECH).wait(1.0).sees("debrief.next") {
                    break;
                }
            }
            player.choose("debrief.next");
            let next = campaign.missions.get(place + 1).map(|next| format!("mission.{}.aim", next.id));
            assert!(player.sees(next.as_deref().unwrap_or("story.hint")), "{}: {:?}", mission.id, player.texts());
        }
    }
}

#[test]
fn missions_are_listed_simulated_and_shown_by_command() {
    let home = tempdir().unwrap();
    let home = home.path();
    assert!(output_of(home, "list missions --lang ja").starts_with("lesson-economy   新野の陣営\n"));
    assert!(!output_of(home, "list maps").contains("lesson"));
    let whole = output_of(home, "simulate --mission Lesson-War --difficulty hard --ticks 200");
    output_of(home, "simulate --mission lesson-war --difficulty hard --ticks 100 --save half");
    assert_eq!(output_of(home, "simulate --load half --ticks 200"), whole);
    output_of(home, "shot mission --mission lesson-war --out view.png");
    assert!(refusal_of(home, "simulate --mission changban", 1).contains("nothing has this name: changban"));
    assert!(refusal_of(home, "shot title --mission lesson-war --out view.png", 2).contains("--mission"));
}

#[test]
fn proofreading_finds_a_missions_missing_words_and_stories_and_a_faulty_list() {
    let home = home_of_short_lessons();
    let library = || Library { files: Files::with_mod(content::archive(), home.path()).unwrap() };
    let faults = || library().proofread(&library().rules().unwrap()).join("\n");
    let rest = "\ndo = say narrator no.such-line\ndo = film no-such-film";
    fs::write(home.path().join("data/missions/lesson-war.map"), scenario(1, rest)).unwrap();
    let found = faults();
    assert!(
        found.contains("ko.po:1: no.such-line: there is no translation") && found.contains("no-such-film"),
        "{found}"
    );
    for (missions, fault) in [
        ("{ id = 'lost', place = [1, 1] }", "toml:3: nothing has this name"),
        ("{ id = 'lesson-war', place = [640, 1] }", "toml:3: out of range"),
        ("{ id = 'lesson-war', place = [1, 1] }, { id = 'Lesson-War', place = [1, 1] }", "toml:3: given twice"),
        ("", "toml:2: out of range"),
    ] {
        let list = format!("[[campaigns]]\nid = 'lessons'\nmissions = [{missions}]");
        fs::write(home.path().join("data/campaigns.toml"), list).unwrap();
        assert!(library().campaigns().unwrap_err().to_string().contains(fault), "{fault}");
    }
}
