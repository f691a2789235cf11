//! A network in memory, whose faults follow from a seed.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rules::Dice;

use crate::{Link, PORT};

/// Those of IPv4 and UDP.
const HEADERS: usize = 28;

#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub loss_percent: u32,
    pub duplicate_percent: u32,
    /// One way.
    pub delay_ms: u32,
    /// Up to this much more, which reorders.
    pub jitter_ms: u32,
}

#[derive(Default)]
struct Station {
    /// By arrival, then by number.
    coming: BTreeMap<(Duration, u64), (SocketAddr, Vec<u8>)>,
    is_cut: bool,
    sent: usize,
    received: usize,
}

struct Air {
    faults: Faults,
    dice: Dice,
    now: Duration,
    count: u64,
    stations: BTreeMap<SocketAddr, Station>,
}

#[derive(Clone)]
pub struct Ether(Arc<Mutex<Air>>);

impl Ether {
    pub fn new(faults: Faults, seed: u64) -> Self {
        let air = Air { faults, dice: Dice::new(seed, 0), now: Duration::ZERO, count: 0, stations: BTreeMap::new() };
        Self(Arc::new(Mutex::new(air)))
    }

    pub fn address(station: u8) -> SocketAddr {
        (Ipv4Addr::new(192, 0, 2, station), PORT).into()
    }

    pub fn link(&self, station: u8) -> Box<dyn Link> {
        self.air().stations.entry(Self::address(station)).or_default();
        Box::new(Aerial(self.clone(), Self::address(station)))
    }

    pub fn pass(&self, time: Duration) {
        self.air().now += time;
    }

    pub fn cut(&self, station: u8, is_cut: bool) {
        self.air().stations.entry(Self::address(station)).or_default().is_cut = is_cut;
    }

    /// The bytes that a station has sent and received since it was last asked, with their headers.
    pub fn take_traffic(&self, station: u8) -> [usize; 2] {
        let mut air = self.air();
        let station = air.stations.entry(Self::address(station)).or_default();
        [&mut station.sent, &mut station.received].map(std::mem::take)
    }

    fn air(&self) -> MutexGuard<'_, Air> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Aerial(Ether, SocketAddr);

impl Link for Aerial {
    fn send(&mut self, to: SocketAddr, datagram: &[u8]) {
        let Air { faults, dice, now, count, stations } = &mut *self.0.air();
        let Some(own) = stations.get_mut(&self.1).filter(|own| !own.is_cut) else { return };
        own.sent += datagram.len() + HEADERS;
        let Some(other) = stations.get_mut(&to).filter(|other| !other.is_cut) else { return };
        other.received += datagram.len() + HEADERS;
        let copies =
            if dice.chance(faults.loss_percent) { 0 } else { 1 + u8::from(dice.chance(faults.duplicate_percent)) };
        for _ in 0..copies {
            let delay = Duration::from_millis((faults.delay_ms + dice.below(faults.jitter_ms)).into());
            *count += 1;
            other.coming.insert((*now + delay, *count), (self.1, datagram.to_vec()));
        }
    }

    fn receive(&mut self) -> Option<(SocketAddr, Vec<u8>)> {
        let Air { now, stations, .. } = &mut *self.0.air();
        let first = stations.get_mut(&self.1)?.coming.first_entry()?;
        (first.key().0 <= *now).then(|| first.remove())
    }
}
