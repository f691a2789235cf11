use std::net::SocketAddr;
use std::sync::Mutex;

use super::*;
use crate::datagram::{Datagram, Hello, encode};
use crate::keys::KeyPair;
use crate::message::{News, Request};
use crate::wire::{End, Wire};

/// Keeps a copy of all that passes.
struct Tap(Box<dyn Link>, Arc<Mutex<Vec<Vec<u8>>>>);

impl Link for Tap {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        self.1.lock().unwrap().push(datagram.to_vec());
        self.0.send(to, datagram);
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        self.0.receive().inspect(|(_, datagram)| self.1.lock().unwrap().push(datagram.clone()))
    }
}

fn mutated(samples: &[Vec<u8>], dice: &mut Dice) -> Vec<u8> {
    let mut bytes = samples[dice.below(samples.len() as u32) as usize].clone();
    for _ in 0..=dice.below(3) {
        let at = dice.below(bytes.len().min(40) as u32) as usize;
        match dice.below(12) {
            0 => bytes.truncate(at + 1),
            1 => bytes.resize(2000, 0xff),
            2 => bytes.insert(at, dice.below(256) as u8),
            _ => bytes[at] ^= 1 + dice.below(255) as u8,
        }
    }
    bytes
}

/// A match, and every datagram of its second player.
fn tapped() -> (Table, Vec<Vec<u8>>) {
    let (mut table, tapped) = (Table::new(charter("changban", 2), LAN), Arc::default());
    let link = Box::new(Tap(table.ether.link(1), Arc::clone(&tapped)));
    let guest = Guest::new(link, Ether::address(HOST), table.introduction(1));
    table.players = vec![table.bot(0, table.introduction(0)), Bot::new(guest, Level::Hard)];
    table.wait(3);
    let samples = tapped.lock().unwrap().clone();
    (table, samples)
}

#[test]
fn the_password_never_travels() {
    let secrets = [PASSWORD.as_bytes().to_vec(), encode(&Secret::of(PASSWORD))];
    let traffic = tapped().1.concat();
    assert!(secrets.iter().all(|secret| !traffic.windows(secret.len()).any(|run| run == secret)));
}

#[test]
fn a_token_that_is_read_from_the_traffic_opens_no_seat() {
    let (mut table, traffic) = tapped();
    let hello = traffic.iter().find_map(|bytes| match Datagram::read(bytes)? {
        Datagram::Hello { hello, .. } => Some(hello),
        _ => None,
    });
    let (mut link, nonce, build) = (table.ether.link(9), Secret::of("listener"), table.build);
    let mut ask = |question: Datagram| {
        question.send(&mut *link, Ether::address(HOST));
        table.wait(1);
        Datagram::read(&link.receive().unwrap().1).unwrap()
    };
    let knock = Datagram::Knock { nonce, build, padding: Datagram::padding() };
    let Datagram::Challenge { challenge, game, token, .. } = ask(knock) else { panic!("there is no challenge") };
    let hello = Hello { nonce, challenge, ..hello.unwrap() };
    let proof = hello.key(PASSWORD, KeyPair::new(nonce, game).shared_with(token).unwrap()).sign("hello", &hello);
    assert!(matches!(ask(Datagram::Hello { hello, proof }), Datagram::Rebuff { .. }));
    table.assert_agreed();
}

#[test]
fn ten_thousand_mutated_datagrams_do_not_disturb_a_match() {
    let ((mut table, samples), mut dice) = (tapped(), Dice::new(1, 0));
    let (mut players, mut hosts, tick) = (table.ether.link(1), table.ether.link(HOST), table.hosts().battle().tick());
    for _ in 0..500 {
        for _ in 0..20 {
            players.send(Ether::address(HOST), &mutated(&samples, &mut dice));
            hosts.send(Ether::address(1), &mutated(&samples, &mut dice));
        }
        table.frame();
    }
    assert_eq!(table.hosts().battle().tick(), tick + 5 * TICKS_A_SECOND);
    table.assert_agreed();
}

#[test]
fn mutated_parcels_that_are_rightly_signed_give_no_panic() {
    let body = |bytes: &Vec<u8>| {
        if let Datagram::Parcel { body, .. } = Datagram::read(bytes)? { Some(body.into_vec()) } else { None }
    };
    let (bodies, mut dice) = (tapped().1.iter().filter_map(body).collect::<Vec<_>>(), Dice::new(2, 0));
    let (mut link, mut heard) = (Ether::new(LAN, 0).link(0), 0);
    for _ in 0..2000 {
        let mut wire = Wire::new(End::Guest, Ether::address(HOST), Secret::default());
        for _ in 0..10 {
            wire.send(&Request::Reached(0));
            wire.flush(&mut *link);
            wire.hear(&mutated(&bodies, &mut dice));
            heard += usize::from(wire.receive::<News>().is_some());
        }
    }
    assert!(heard > 0);
}

#[test]
fn a_player_who_sends_nonsense_harms_nobody() {
    let (mut table, mut dice) = (Table::playing(charter("changban", 2), LAN), Dice::new(3, 0));
    let (own, kinds) = (workers(table.of(1), Side(1)), table.hosts().battle().rules().roles.clone());
    let verbs = [Verb::Move, Verb::Build(kinds.headquarters), Verb::Cancel(0)];
    let samples = verbs.map(|verb| encode(&Request::Command(Command::new([own[0]], verb, Cell::new(20, 20)))));
    for _ in 0..2000 {
        let bytes = mutated(&samples, &mut dice);
        if let Some(request @ (Request::Command(_) | Request::Wish(_))) = crate::datagram::decode(&bytes) {
            table.players[1].guest.send(&request);
        }
        table.players[1].guest.send(&[u8::MAX; 9]);
        table.frame();
    }
    table.assert_agreed();
}

#[test]
fn what_is_too_large_or_too_frequent_is_dropped() {
    let mut table = Table::playing(charter("changban", 2), LAN);
    let hold = Command::new([workers(table.of(1), Side(1))[0]], Verb::Hold, Object::None);
    let guest = &mut table.players[1].guest;
    guest.wish(Wish::Say("long".repeat(2000)));
    (0..100).for_each(|_| guest.wish(Wish::Say("short".into())));
    (0..2000).for_each(|_| guest.submit(hold.clone()));
    table.wait(1);
    let remarks: Vec<_> = std::iter::from_fn(|| table.players[0].guest.take_remark()).map(|it| it.text).collect();
    assert!((15..=20).contains(&remarks.len()) && remarks.iter().all(|text| text == "short"), "{remarks:?}");
    assert!((190..=240).contains(&table.hosts().commands()[1]));
    table.assert_agreed();
}
