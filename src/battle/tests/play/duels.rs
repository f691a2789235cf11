use rules::*;

use crate::field::*;

/// Red's general calls out blue's, while a rider of red's crosses the map.
fn challenge(field: Field, red: &str, blue: &str) -> (Play, Id, Id) {
    let mut play = field.put(RED, red, at(20, 30)).put(BLUE, blue, at(27, 30)).put(RED, "cavalry", at(2, 2)).begin();
    let (challenger, defender) = (play.one(RED, red), play.one(BLUE, blue));
    play.order(&[defender], Verb::Hold, Object::None);
    play.order(&play.all(RED, "cavalry"), Verb::Patrol, at(60, 2));
    play.order(&[challenger], Verb::Challenge, defender);
    play.until(5, |play| play.eyes(BLUE).duel().is_some());
    (play, challenger, defender)
}

fn phase(play: &Play) -> Option<DuelPhase> {
    play.eyes(RED).duel().map(|duel| duel.phase)
}

#[test]
fn declining_costs_morale_and_buys_a_rest() {
    let (mut play, challenger, defender) = challenge(Field::new(), "xu-chu", "liu-bei");
    let morale = play.troop(defender).morale;
    assert_eq!(play.decree(RED, Verb::Decline), Err(Refusal::NoDuel));
    play.decree(BLUE, Verb::Decline).unwrap();
    assert_eq!(play.troop(defender).morale, morale - RULES.duels.shame);
    assert_eq!(play.eyes(RED).check(&Command::new([challenger], Verb::Challenge, defender)), Err(Refusal::TooSoon));
}

#[test]
fn the_better_stance_wins_each_round_and_picks_are_secret() {
    let (mut play, challenger, defender) = challenge(Field::new(), "xu-chu", "guan-ping");
    play.decree(BLUE, Verb::Accept).unwrap();
    for (red, blue) in
        [(Stance::Strike, Stance::Guard), (Stance::Guard, Stance::Feint), (Stance::Feint, Stance::Strike)].repeat(2)
    {
        if phase(&play) == Some(DuelPhase::Choosing) {
            play.decree(RED, Verb::Stance(red)).unwrap();
            assert_eq!(play.eyes(BLUE).duel().unwrap().duellists[0].stance, None);
            play.decree(BLUE, Verb::Stance(blue)).unwrap();
            play.until(1, |play| phase(play) == Some(DuelPhase::Clash));
            assert_eq!(play.eyes(RED).duel().unwrap().duellists.map(|it| it.wound > 0), [true, false]);
            play.until(3, |play| phase(play) != Some(DuelPhase::Clash));
        }
    }
    play.until(5, |play| phase(play).is_none());
    assert!(!play.lives(challenger) && play.troop(defender).level > 0);
}

#[test]
fn left_to_themselves_the_mightier_mostly_wins() {
    let (mut wins, mut losses) = (0, 0);
    for seed in 0..30 {
        let (mut play, challenger, defender) = challenge(Field::new().seed(seed), "yu-jin", "zhang-fei");
        play.until(80, |play| phase(play).is_none());
        wins += u32::from(!play.lives(challenger));
        losses += u32::from(!play.lives(defender));
    }
    assert!(wins >= 18 && losses * 4 < wins, "{wins} to {losses}");
}

#[test]
fn the_battle_waits_for_a_duel_only_if_the_match_says_so() {
    for duels_halt in [false, true] {
        let (mut play, ..) = challenge(Field { duels_halt, ..Field::new() }, "xu-chu", "guan-yu");
        play.decree(BLUE, Verb::Accept).unwrap();
        let rider = play.one(RED, "cavalry");
        let before = play.view(rider).cell;
        play.run(4);
        assert_eq!(play.view(rider).cell == before, duels_halt);
        play.until(120, |play| phase(play).is_none());
        let after = play.view(rider).cell;
        play.until(2, |play| play.view(rider).cell != after);
    }
}
