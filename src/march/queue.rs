//! The open list: a ring of buckets by estimate, of which only the first is kept sorted.
//!
//! It relies on what A* gives it: no estimate is lower than the last one taken out.

/// A bucket holds estimates that differ only in this many low bits.
const WIDTH: u32 = 8;
const BUCKETS: u32 = u64::BITS;

/// Ordered by estimate and then newest first, since that is the one nearest the goal as a rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u64);

#[derive(Clone)]
pub(crate) struct Queue {
    bucket: u32,
    /// The entries of `bucket`, the least last.
    first: Vec<Entry>,
    /// The other buckets are chains through `links`, counted from 1. The last also takes all that lies beyond it.
    heads: [u32; BUCKETS as usize],
    links: Vec<(Entry, u32)>,
    /// A bit for each chain that is not empty.
    filled: u64,
}

impl Default for Queue {
    fn default() -> Self {
        Self { bucket: 0, first: Vec::new(), heads: [0; BUCKETS as usize], links: Vec::new(), filled: 0 }
    }
}

impl Queue {
    /// Empties it for estimates of `least` and more.
    pub fn restart(&mut self, least: u32) {
        self.first.clear();
        self.links.clear();
        (self.bucket, self.heads, self.filled) = (least >> WIDTH, [0; BUCKETS as usize], 0);
    }

    #[inline(always)]
    pub fn push(&mut self, estimate: u32, item: u32) {
        self.file(Entry(u64::from(estimate) << 32 | u64::from(!item)));
    }

    /// The item with the least estimate.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        while self.first.is_empty() && self.filled != 0 {
            self.bucket += self.filled.rotate_right(self.bucket).trailing_zeros();
            let slot = self.bucket % BUCKETS;
            self.filled &= !(1 << slot);
            let mut link = std::mem::take(&mut self.heads[slot as usize]);
            while link != 0 {
                let (entry, next) = self.links[link as usize - 1];
                self.file(entry);
                link = next;
            }
        }
        self.first.pop().map(|entry| !(entry.0 as u32))
    }

    #[inline(always)]
    fn file(&mut self, entry: Entry) {
        let bucket = (entry.0 >> (32 + WIDTH)) as u32;
        if bucket > self.bucket {
            let slot = bucket.min(self.bucket + BUCKETS - 1) % BUCKETS;
            self.links.push((entry, self.heads[slot as usize]));
            self.heads[slot as usize] = self.links.len() as u32;
            self.filled |= 1 << slot;
        } else {
            let mut at = self.first.len();
            self.first.push(entry);
            while at > 0 && self.first[at - 1] < entry {
                self.first[at] = self.first[at - 1];
                at -= 1;
            }
            self.first[at] = entry;
        }
    }
}
