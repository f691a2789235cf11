use super::*;

/// Returns the most kilobits a second that any player sent or received.
fn eight_play(level: Level, faults: Faults, seconds: u32) -> f64 {
    let last_tick = seconds * TICKS_A_SECOND + 1;
    let mut table = Table::playing_at(level, Charter { last_tick: Some(last_tick), ..charter("jingzhou", 8) }, faults);
    table.wait(2);
    (0..8).for_each(|station| _ = table.ether.take_traffic(station));
    let began = table.now;
    while table.players.iter().any(|player| player.guest.ending().is_none()) {
        assert!((table.now - began).as_secs() < u64::from(seconds) * 11 / 10, "the match drags");
        table.frame();
    }
    for player in 0..8 {
        assert_eq!(table.players[player].guest.ending(), Some(&Ending::Over));
        assert_eq!(table.of(player).hash(), table.hosts().hash());
        assert!(table.of(player).battle().tick() == last_tick && table.hosts().commands()[player] > 0);
    }
    let most = (0..8).flat_map(|station| table.ether.take_traffic(station)).max().unwrap();
    let kilobits = most as f64 * 0.008 / (table.now - began).as_secs_f64();
    println!("tick {}: {kilobits:.1} kbit/s, {:?} commands", table.hosts().battle().tick(), table.hosts().commands());
    kilobits
}

#[test]
fn eight_agree_over_a_bad_link() {
    assert!(eight_play(Level::Hard, STORM, 40) <= 14.4);
}

#[test]
#[ignore = "takes half a minute or more"]
fn eight_agree_for_half_an_hour_over_a_bad_link() {
    // Better players have a winner before the time is up.
    assert!(eight_play(Level::Easy, STORM, 30 * 60) <= 14.4);
}

#[test]
fn eight_fit_a_modem() {
    assert!(eight_play(Level::Hard, LAN, 40) <= 14.4);
}

#[test]
fn a_command_runs_within_150_ms_on_a_lan() {
    let mut table = Table::playing(charter("changban", 2), LAN);
    let mut total = Duration::ZERO;
    for trial in 0..50 {
        (0..trial % 13).for_each(|_| table.frame());
        // Nobody else gives an order that is refused in this way.
        table.players[1].guest.submit(Command::new([], Verb::Accept, Object::None));
        let tick = table.of(1).battle().tick();
        total +=
            table.until(|it| it.of(1).battle().tick() > tick && it.of(1).refusals().iter().any(|it| it.0 == Side(1)));
    }
    println!("mean delay {:?}", total / 50);
    assert!(total / 50 <= Duration::from_millis(150));
}

#[test]
fn the_round_trip_is_measured() {
    let mut table = Table::playing(charter("changban", 2), STORM);
    table.wait(5);
    assert!((400..600).contains(&table.players[0].guest.round_trip().as_millis()));
}

#[test]
fn bots_alone_run_ahead_of_the_clock() {
    let mut table = Table::new(charter("changban", 2), LAN);
    table.players =
        (0..2).map(|it| table.bot(it as u8, Introduction { is_bot: true, ..table.introduction(it) })).collect();
    table.wait(3);
    assert!(table.hosts().battle().tick() > 20 * TICKS_A_SECOND);
}

#[test]
fn one_who_is_cut_off_and_one_who_restarts_get_their_sides_back() {
    let mut table = Table::playing(charter("red-cliffs", 3), LAN);
    table.wait(5);
    table.ether.cut(1, true);
    table.wait(8);
    assert_eq!(table.players[0].guest.roster().missing().collect::<Vec<_>>(), [(Side(1), "玩家 1")]);
    let (held, commands) = (table.hosts().battle().tick(), table.hosts().commands()[1]);
    table.wait(2);
    assert_eq!(table.hosts().battle().tick(), held);
    table.players[0].guest.wish(Wish::StandIn);
    table.wait(20);
    assert!(table.hosts().battle().tick() > held + 300 && table.hosts().commands()[1] > commands);
    table.ether.cut(1, false);
    let back = table.until(|table| {
        table.players[1].guest.roster().presence(Side(1)) == Some(Presence::Ready)
            && table.of(1).battle().tick() > held + 300
    });

    table.ether.cut(2, true);
    table.players[2] = table.bot(12, table.introduction(2));
    let tick = table.hosts().battle().tick();
    let restarted =
        table.until(|table| table.players[2].referee.as_ref().is_some_and(|it| it.battle().tick() > tick + 2));
    println!("back in {back:?}, restarted in {restarted:?}");
    assert!(back.max(restarted) < Duration::from_secs(3));
    assert_eq!([1, 2].map(|player| table.players[player].guest.seat()), [1, 2].map(|seat| Some(Side(seat))));
    table.wait(5);
    table.assert_agreed();
}

#[test]
fn when_the_host_goes_the_saves_agree_and_the_match_resumes() {
    let mut table = Table::playing(charter("changban", 2), LAN);
    table.wait(10);
    table.host = None;
    table.until(|table| table.players.iter().all(|player| player.guest.ending() == Some(&Ending::HostGone)));
    let saves = [0, 1].map(|player| chronicle::snapshot(table.of(player)).unwrap());
    assert!(saves[0] == saves[1]);

    let saved = chronicle::restore(&saves[1]).unwrap();
    let tick = saved.battle().tick();
    let mut table =
        Table::playing(Charter { terms: saved.terms(), resumed: Some(saved), ..charter("changban", 2) }, LAN);
    table.wait(5);
    assert!(table.hosts().battle().tick() > tick + 90);
    table.assert_agreed();
}

#[test]
fn a_planted_desync_is_caught_within_a_second_and_named() {
    // Each check covers a part of the state, so the wait depends on the tick.
    for planted in 60..76 {
        let mut table = Table::playing(charter("changban", 2), LAN);
        table.until(|table| table.players[1].referee.as_ref().is_some_and(|it| it.battle().tick() >= planted));
        let hall = table.of(1).battle().eyes(Side(1)).own_buildings().next().unwrap().id;
        let rally = Command::new([hall], Verb::Rally, Cell::new(30, 31));
        table.players[1].referee.as_mut().unwrap().submit(Side(1), rally);
        let taken = table.until(|table| table.players.iter().all(|player| player.guest.ending().is_some()));
        let Some(Ending::Desync(desync)) = table.players[0].guest.ending() else { panic!("it ended otherwise") };
        println!("{taken:?}: {desync}");
        assert!(taken <= Duration::from_secs(1) && (planted..=planted + 16).contains(&desync.tick));
        assert!(desync.side == Side(1) && desync.field.contains("rally"), "{desync}");
    }
}

#[test]
fn a_resignation_in_any_turn_ends_the_match_for_all() {
    for turn in 5..15 {
        let mut table = Table::playing(charter("changban", 2), STORM);
        table.until(|table| table.hosts().battle().tick() >= 2 * turn);
        table.players[1].guest.submit(Command::new([], Verb::Resign, Object::None));
        table.wait(8);
        assert!(table.players.iter().all(|player| player.guest.ending() == Some(&Ending::Over)));
        assert_eq!((table.host.as_ref().unwrap().desync(), table.of(0).hash()), (None, table.hosts().hash()));
    }
}
