//! Hashes a state by the same derived walk that saves it, so that no field can be forgotten.

use postcard::ser_flavors::Flavor;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3Default;

/// The walk yields a byte or two at a time, and the hasher is quick only on runs.
const RUN: usize = 4096;

struct Digest {
    hasher: Xxh3Default,
    run: Vec<u8>,
}

impl Flavor for Digest {
    type Output = u64;

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.run.len() == RUN {
            self.hasher.update(&self.run);
            self.run.clear();
        }
        self.run.push(byte);
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        self.hasher.update(&self.run);
        Ok(self.hasher.digest())
    }
}

pub(crate) fn digest(state: &impl Serialize) -> u64 {
    let digest = Digest { hasher: Xxh3Default::new(), run: Vec::with_capacity(RUN) };
    postcard::serialize_with_flavor(state, digest).expect("every sequence in the state knows its length")
}
