//! Whether a player is at peace, in battle or amid fire, and so which piece he hears.

use rules::TICKS_A_SECOND;

use crate::Piece;

/// The share of its heat that a cause keeps from one tick to the next: half goes in about two seconds.
const COOLING: f32 = 0.984;
/// The ticks for which a mood outlasts its cause.
const LINGERING: u32 = 18 * TICKS_A_SECOND;
/// The ticks that battle music is given before fire may take over.
const FAIR_HEARING: u32 = 10 * TICKS_A_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Temper {
    #[default]
    Peace,
    Battle,
    Fire,
}

/// It takes more to start than to keep going, so that the music does not waver.
#[derive(Default)]
struct Heat {
    level: f32,
    ticks_left: u32,
}

impl Heat {
    fn feed(&mut self, amount: u32, to_start: f32) -> bool {
        self.level = self.level * COOLING + amount as f32;
        let needed = if self.ticks_left > 0 { to_start / 3.0 } else { to_start };
        self.ticks_left = if self.level >= needed { LINGERING } else { self.ticks_left.saturating_sub(1) };
        self.ticks_left > 0
    }
}

#[derive(Default)]
pub struct Mood {
    temper: Temper,
    age: u32,
    fighting: Heat,
    burning: Heat,
    /// By temper: how many of its pieces have been played.
    turns: [usize; 3],
}

impl Mood {
    /// Takes in one tick's blows, and the things that it set on fire.
    pub fn feel(&mut self, blows: u32, kindlings: u32) {
        let temper = match (self.fighting.feed(blows, 12.0), self.burning.feed(kindlings, 5.0)) {
            (_, true) if self.temper != Temper::Battle || self.age >= FAIR_HEARING => Temper::Fire,
            (true, _) | (_, true) => Temper::Battle,
            (false, false) => Temper::Peace,
        };
        self.age += 1;
        if temper != self.temper {
            self.next_piece();
            (self.temper, self.age) = (temper, 0);
        }
    }

    pub fn next_piece(&mut self) {
        self.turns[self.temper as usize] += 1;
    }

    /// In peace, the lord's own theme comes round most often.
    pub fn piece(&self, lord: Piece) -> Piece {
        let mut rivals = [Piece::Sun, Piece::Liu, Piece::Cao].into_iter().filter(|&theme| theme != lord);
        let mut rival = || rivals.next().unwrap_or(lord);
        let pieces: &[Piece] = match self.temper {
            Temper::Peace => &[lord, Piece::Council, rival(), lord, Piece::Title, rival()],
            Temper::Battle => &[Piece::Battle, Piece::Charge],
            Temper::Fire => &[Piece::Fire],
        };
        pieces[self.turns[self.temper as usize] % pieces.len()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The pieces heard, in turn, over some seconds with so many blows and kindlings in each.
    fn hear(mood: &mut Mood, seconds: u32, blows: u32, kindlings: u32) -> Vec<Piece> {
        let tick = |tick: u32| {
            let share = |count: u32| u32::from(tick % TICKS_A_SECOND < count);
            mood.feel(share(blows), share(kindlings));
            mood.piece(Piece::Liu)
        };
        let mut pieces: Vec<_> = (0..seconds * TICKS_A_SECOND).map(tick).collect();
        pieces.dedup();
        pieces
    }

    #[test]
    fn a_scuffle_does_not_start_the_drums_but_keeps_them_going() {
        let mood = &mut Mood::default();
        assert_eq!(hear(mood, 60, 2, 0), [Piece::Liu]);
        assert_eq!(hear(mood, 5, 8, 0), [Piece::Liu, Piece::Battle]);
        assert_eq!(hear(mood, 60, 2, 0), [Piece::Battle]);
        assert_eq!(hear(mood, 15, 0, 0), [Piece::Battle]);
        assert_eq!(hear(mood, 15, 0, 0), [Piece::Battle, Piece::Council]);
        assert_eq!(hear(mood, 5, 8, 0), [Piece::Council, Piece::Charge]);
    }

    #[test]
    fn fire_takes_over_from_battle_after_a_while_and_hands_back() {
        let mood = &mut Mood::default();
        hear(mood, 3, 10, 0);
        assert_eq!(hear(mood, 5, 10, 4), [Piece::Battle]);
        assert_eq!(hear(mood, 10, 10, 4), [Piece::Battle, Piece::Fire]);
        assert_eq!(hear(mood, 40, 10, 0), [Piece::Fire, Piece::Charge]);
    }
}
