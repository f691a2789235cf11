//! A hash of any state, which is the same on every machine.

use serde::Serialize;

use crate::walk::{Visitor, walk};

/// FNV-1a, taking a whole value at each step rather than a byte. A change in any one value changes it.
struct Digest(u64);

impl Visitor for Digest {
    type Error = std::fmt::Error;

    #[inline]
    fn number(&mut self, number: i64) -> std::fmt::Result {
        self.token(number.cast_unsigned());
        Ok(())
    }

    #[inline]
    fn token(&mut self, token: u64) {
        self.0 = (self.0 ^ token).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
}

pub fn digest(state: &impl Serialize) -> u64 {
    walk(state, Digest(0xcbf2_9ce4_8422_2325)).expect("nothing in a state refuses to be walked").0
}
