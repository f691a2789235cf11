//! How large and how frequent things may be, and how long anybody waits.

use std::time::Duration;

use rules::TICKS_A_SECOND;

pub const TICK: Duration = Duration::from_millis(1000 / TICKS_A_SECOND as u64);
pub const TURN_TICKS: u32 = 2;

pub const LARGEST_DATAGRAM: usize = 1400;
/// The most datagrams that are read in one poll, so that a flood cannot hold up a turn.
pub const DATAGRAMS_A_POLL: usize = 1024;
pub const LARGEST_REQUEST: usize = 2048;
pub const LARGEST_NEWS: usize = 9 << 20;
pub const LONGEST_NAME: usize = 24;
pub const LONGEST_REMARK: usize = 120;
pub const LONGEST_FIELD: usize = 200;
pub const MOST_SPECTATORS: usize = 8;

/// After this much silence a link counts as lost.
pub const SILENCE: Duration = Duration::from_secs(5);
/// How long a guest looks for a lost host, and a host waits when nobody is left.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Text from another machine, fit to be shown.
pub fn tidy(text: &str, longest: usize) -> String {
    text.trim().chars().filter(|it| !it.is_control()).take(longest).collect()
}

/// A token bucket.
pub struct Allowance {
    each: Duration,
    most: Duration,
    saved: Duration,
}

impl Allowance {
    pub fn new(a_second: u32, burst: u32) -> Self {
        let each = Duration::from_secs(1) / a_second;
        Self { each, most: each * burst, saved: each * burst }
    }

    pub fn earn(&mut self, time: Duration) {
        self.saved = (self.saved + time).min(self.most);
    }

    pub fn spend(&mut self) -> bool {
        self.saved.checked_sub(self.each).map(|left| self.saved = left).is_some()
    }
}
