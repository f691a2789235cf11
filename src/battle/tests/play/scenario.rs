use std::sync::Arc;

use battle::Battle;
use rules::scenario::{Action, Blank, Clause, Gauge, Trigger};
use rules::*;

use crate::field::*;

const SEATS: &str = "seat = 0 player liu 0 3 bare endures\nseat = 1 scripted cao 1 1 bare endures\n\
    region = camp 8 8 14 14\nregion = ford 40 20 44 26\nregion = lake 20 40 30 50\n";

fn map_text(scenario: &str) -> String {
    let mut field = Field::new().paint(Terrain::Water, 20..=30, 40..=50);
    field.map.features.retain(|feature| feature.what == Landmark::Start);
    field.map.to_text(&RULES).replace("[terrain]", &format!("[scenario]\n{scenario}\n[terrain]"))
}

fn stage(scenario: &str, adjust: impl FnOnce(&mut Setup)) -> Play {
    let map = Map::parse("test", &map_text(scenario), &RULES).unwrap();
    let mut setup = Setup::scenario(&RULES, Arc::new(map), 1, Level::Normal);
    adjust(&mut setup);
    Play { battle: Battle::new(Arc::new(RULES.clone()), setup), events: Vec::new() }
}

fn play(events: &str) -> Play {
    stage(&format!("{SEATS}{events}"), |_| {})
}

fn example() -> String {
    let manual = include_str!("../../../../docs/scenarios.md");
    manual.split("```").nth(1).unwrap().replace("\n[scenario]\n", "")
}

#[test]
fn the_manuals_example_is_written_as_it_was_read_and_can_be_won_or_lost() {
    let text = map_text(&example());
    assert_eq!(Map::parse("test", &text, &RULES).unwrap().to_text(&RULES), text);
    let mut idle = stage(&example(), |setup| setup.difficulty = Level::Easy);
    assert_eq!(idle.troop(idle.one(RED, "zhao-yun")).members.len(), 12);
    idle.run(100);
    let objective = idle.battle.objectives().next().unwrap();
    assert_eq!((objective.marker, objective.gauge), (Some(at(42, 23)), Some(Gauge::SecondsLeft(200))));
    assert_eq!(idle.all(BLUE, "cavalry").len(), 4);
    let mut rash = Play { battle: idle.battle.clone(), events: Vec::new() };
    idle.run(201);
    let general = [rash.one(RED, "zhao-yun")];
    rash.order(&general, Verb::Disband, Object::None);
    rash.order(&general, Verb::Move, at(42, 23));
    rash.run(201);
    for (play, winner) in [(idle, RED), (rash, BLUE)] {
        assert_eq!(play.battle.outcome().unwrap().winner, Some(winner));
        assert_eq!(play.battle.objectives().next().unwrap().met, Some(winner == RED));
    }
}

#[test]
fn the_manual_lists_every_trigger_and_action() {
    let manual = include_str!("../../../../docs/scenarios.md");
    for form in Trigger::forms().into_iter().chain(Action::forms()) {
        assert!(manual.contains(&format!("`{} ", form.keyword)), "{}", form.keyword);
    }
}

#[test]
fn a_fault_in_a_scenario_is_named_by_line_and_cause() {
    let cases = [
        ("do = victory 0", Cause::MissingKey),
        ("region = camp 1 1 2 2", Cause::Duplicate),
        ("region = far 1 1 99 2", Cause::OffMap),
        ("seat = 5 computer sun 1 1 bare falls", Cause::OutOfRange),
        ("event = a\nwhen = tiem 5", Cause::UnknownKey),
        ("event = a\nwhen = time", Cause::MissingKey),
        ("event = a\nwhen = time 1/2", Cause::BadValue),
        ("event = a\nwhen = time 5 6", Cause::BadValue),
        ("event = a\nwhen = after b 5", Cause::UnknownName),
        ("event = a\nwhen = dead 0 @ghosts anywhere", Cause::UnknownName),
        ("event = a\nwhen = enter 0 army moon", Cause::UnknownName),
        ("event = a\ndo = complete quest", Cause::UnknownName),
        ("event = a\ndo = camera anywhere", Cause::BadValue),
        ("event = a\ndo = victory 4", Cause::OutOfRange),
        ("event = a\ndo = say narrator \"unclosed", Cause::BadValue),
        ("event = a\nevent = A", Cause::Duplicate),
    ];
    for (lines, cause) in cases {
        let text = map_text(&format!("{SEATS}{lines}"));
        let problem = Map::parse("test", &text, &RULES).unwrap_err();
        assert_eq!((text.lines().nth(problem.line as usize - 1), problem.cause), (lines.lines().last(), cause));
    }
}

#[test]
fn entering_a_region_cues_the_story_and_a_death_waits_for_a_life() {
    let mut play = play(
        "event = mourn\nwhen = dead 1 @guard anywhere\ndo = give 0 iron 7\n\
         event = start\ndo = reinforce 0 2 cavalry camp -\n\
         event = arrive\nwhen = enter 0 army ford\ndo = camera lake\ndo = reveal 0 lake 5\n\
         do = reinforce 1 1 worker ford guard\n",
    );
    let iron = play.stock(RED).iron;
    play.run(3);
    assert_eq!(play.stock(RED).iron, iron);
    play.order(&play.army(RED), Verb::Attack, at(42, 23));
    play.until(30, |play| play.eyes(RED).sight(at(30, 50)) == Sight::Seen);
    let scenario = &play.battle.setup().map.scenario;
    let camera = |event: &&Event| matches!(event.what, Happening::Cued(cue) if matches!(scenario.action(cue), Some(Action::Camera { .. })));
    assert_eq!(play.events.iter().find(camera).unwrap().cell, at(25, 45));
    play.until(20, |play| play.stock(RED).iron == iron + 7);
}

#[test]
fn a_troop_changes_side_whole_and_keeps_its_tag() {
    let mut play = play(
        "event = start\ndo = general 1 cai-mao 3 ford turncoats\ndo = reinforce 1 5 archers ford turncoats\n\
         do = build 1 tower ford turncoats\ndo = join 1 army anywhere cai-mao\n\
         event = turn\nwhen = after start 2\ndo = convert 1 @turncoats anywhere 0\ndo = move 0 @turncoats anywhere camp\n",
    );
    play.run(30);
    let troop = play.troop(play.one(RED, "cai-mao"));
    assert_eq!((troop.level, troop.members.len(), play.all(RED, "tower").len(), play.army(BLUE).len()), (3, 5, 1, 0));
    assert!(play.view(troop.id).cell.within(at(11, 11), 1) && play.battle.outcome().is_none());
}

#[test]
fn generals_carry_their_levels_in_and_out() {
    let [zhao, cao] = ["zhao-yun", "cao-ren"].map(|id| RULES.generals.find(id).unwrap());
    let events = "event = a\ndo = general 0 zhao-yun 2 camp -\ndo = general 1 cao-ren 1 ford -\n";
    let play = stage(&format!("{SEATS}{events}"), |setup| setup.veterans.extend([(zhao, 6), (cao, 6)]));
    assert_eq!([RED, BLUE].map(|side| play.battle.general_levels(side).next()), [Some((zhao, 6)), Some((cao, 1))]);
}

/// Fills every form with words at random, which must read back as written and run without harm.
#[test]
fn random_scenarios_keep_the_invariants() {
    fn lines<C: Clause>(key: &str, count: u32, dice: &mut Dice) -> String {
        let forms = C::forms();
        let line = |_| {
            let form = &forms[dice.below(forms.len() as u32) as usize];
            let words = form.blanks.iter().map(|&(field, blank)| {
                let own: &[&str] = match blank {
                    Blank::Seat => &["0", "1"],
                    Blank::Number | Blank::Amount => &["0", "1", "3", "9"],
                    Blank::Region if field != "place" => &["anywhere", "anywhere", "camp", "lake"],
                    Blank::Region => &["camp", "ford", "lake"],
                    Blank::Sort => &["all", "army", "ships", "generals", "followers", "buildings", "@a", "transport"],
                    Blank::Text => &["a", "\"A \"B\" 赤壁\""],
                    Blank::Event | Blank::Objective | Blank::Tag | Blank::Film => &["a"],
                    _ => &[],
                };
                let choices: Vec<String> =
                    if own.is_empty() { blank.choices(&RULES) } else { own.iter().map(|&it| it.into()).collect() };
                choices[dice.below(choices.len() as u32) as usize].clone()
            });
            let line = format!("{key} = {} {}\n", form.keyword, words.collect::<Vec<_>>().join(" "));
            if ["victory", "defeat"].contains(&form.keyword) { String::new() } else { line }
        };
        (0..count).map(line).collect()
    }
    for seed in 0..6 {
        let mut dice = Dice::new(seed, 0);
        let mut text = SEATS.replace("bare", "grand")
            + "\nevent = a\ndo = objective a main a\ndo = reinforce 0 3 transport lake a\n";
        for event in 0..30 {
            let (when, then) = (lines::<Trigger>("when", 1, &mut dice), lines::<Action>("do", 4, &mut dice));
            text += &format!("\nevent = e{event}\nrepeat = {}\n{when}{then}", 1 + dice.below(20));
        }
        let mut play = stage(&text, |_| {});
        assert_eq!(play.battle.setup().map.to_text(&RULES), map_text(&text));
        (0..12).for_each(|_| play.run(5));
        assert!(play.count(|what| matches!(what, Happening::Cued(_))) > 50);
    }
}
