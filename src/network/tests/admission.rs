use super::*;

fn settle(table: &mut Table, guests: &mut [Guest]) {
    for _ in 0..50 {
        table.frame();
        for guest in &mut *guests {
            guest.poll(FRAME);
            guest.flush();
        }
    }
}

#[test]
fn a_guest_is_refused_with_the_reason() {
    let mut table = Table::new(charter("changban", 2), LAN);
    let (build, own) = (table.build, || table.introduction(1));
    let mut guests = [
        table.guest(1, Introduction { password: "west wind".into(), ..own() }),
        table.guest(2, Introduction { build: Build { version: 0, ..build }, ..own() }),
        table.guest(3, Introduction { build: Build { rules: 0, ..build }, ..own() }),
    ];
    settle(&mut table, &mut guests);
    let reasons = [Rebuff::Password, Rebuff::Version, Rebuff::Rules].map(|reason| Some(Ending::Rebuffed(reason)));
    assert_eq!(guests.map(|guest| guest.ending().cloned()), reasons);
}

#[test]
fn the_lobby_gives_each_only_what_is_his_to_choose() {
    let mut table = Table::new(charter("red-cliffs", 4), LAN);
    let mut guests = [0, 1].map(|station| table.guest(station, table.introduction(station.into())));
    settle(&mut table, &mut guests);
    assert!(guests[1].take_map().is_some_and(|map| Map::parse("", &map, &Rules::parse(text).unwrap()).is_ok()));
    let hard = Occupant::Computer(Level::Hard);
    let wishes = [
        Wish::Team(Side(0), 5),
        Wish::Fill(Side(2), Occupant::Closed),
        Wish::Sit(Some(Side(0))),
        Wish::Sit(Some(Side(3))),
    ];
    for wish in wishes.into_iter().chain([Wish::Colour(Side(3), 0), Wish::Team(Side(3), 0), Wish::Say("東風\n".into())])
    {
        guests[1].wish(wish);
    }
    settle(&mut table, &mut guests);
    assert_eq!(guests[0].take_remark().map(|remark| remark.text), Some("東風".into()));
    assert_eq!(guests[0].roster().places[2].occupant, Occupant::Open);
    for wish in
        [Wish::Fill(Side(3), Occupant::Closed), Wish::Fill(Side(1), Occupant::Closed), Wish::Fill(Side(2), hard)]
    {
        guests[0].wish(wish);
    }
    settle(&mut table, &mut guests);
    guests.iter_mut().for_each(|guest| guest.wish(Wish::Ready(true)));
    settle(&mut table, &mut guests);
    let referee = guests[1].take_match().unwrap();
    let setup = referee.battle().setup();
    let seats: Vec<_> = setup.sides().map(|(side, seat)| (side.0, seat.colour, seat.team, seat.controller)).collect();
    assert_eq!(
        seats,
        [(0, 3, 0, Controller::Human), (2, 2, 2, Controller::Computer(Level::Hard)), (3, 0, 0, Controller::Human)]
    );
    assert!(!setup.duels_halt);
}

#[test]
fn a_search_finds_a_game_once_and_forgets_it_when_it_closes() {
    let mut table = Table::new(charter("changban", 2), LAN);
    let mut search = Search::new(table.ether.link(1), vec![[192, 0, 2, HOST].into(); 2]);
    let mut look = |table: &mut Table, seconds: u32| {
        for _ in 0..seconds * 100 {
            table.frame();
            search.poll(FRAME);
        }
        search.games().map(|(address, poster)| (address, poster.seats, poster.has_password)).collect::<Vec<_>>()
    };
    assert_eq!(look(&mut table, 2), [(Ether::address(HOST), 2, true)]);
    table.host = None;
    assert_eq!(look(&mut table, 6), []);
}

#[test]
fn only_the_owner_removes_a_player_who_then_stays_out() {
    let mut table = Table::new(charter("red-cliffs", 4), LAN);
    let mut guests = [0, 1].map(|station| table.guest(station, table.introduction(station.into())));
    settle(&mut table, &mut guests);
    guests[1].wish(Wish::Dismiss(Side(0)));
    guests[0].wish(Wish::Dismiss(Side(0)));
    guests[0].wish(Wish::Dismiss(Side(1)));
    settle(&mut table, &mut guests);
    let dismissed = Some(&Ending::Rebuffed(Rebuff::Dismissed));
    assert_eq!(guests.each_ref().map(Guest::ending), [None, dismissed]);
    guests[1] = table.guest(2, table.introduction(1));
    settle(&mut table, &mut guests);
    assert_eq!((guests[1].ending(), guests[0].roster().open_seat()), (dismissed, Some(Side(1))));
}

#[test]
fn a_stranger_with_a_missing_players_name_only_watches() {
    let mut table = Table::playing(charter("changban", 2), LAN);
    table.players[1] = table.bot(9, Introduction { identity: Secret::of("another"), ..table.introduction(1) });
    table.wait(1);
    table.players[1].guest.wish(Wish::Sit(Some(Side(1))));
    table.players[1].guest.submit(Command::new([], Verb::Resign, Object::None));
    table.players[0].guest.wish(Wish::StandIn);
    table.wait(3);
    assert_eq!((table.players[1].guest.seat(), table.hosts().battle().outcome()), (None, None));
    table.assert_agreed();
}

#[test]
fn a_player_commands_only_his_own_side() {
    let mut table = Table::playing(charter("changban", 2), LAN);
    let theirs = workers(table.of(1), Side(0));
    table.players[1].guest.submit(Command::new(theirs, Verb::Hold, Object::None));
    table.until(|table| table.of(0).refusals().iter().any(|refused| refused.0 == Side(1)));
}
