//! What must hold of a stored match, beyond what its battle has checked of itself.

use rules::{ANY_NUMBER, Bounds, Impossible, Path};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Match;

fn bounds(path: Path) -> Option<Bounds> {
    Some(match path {
        ["Match", "battle" | "queue", ..] | [.., "salt"] => ANY_NUMBER,
        [.., "Errand", "points"] => 0..=254,
        _ => return None,
    })
}

impl Match {
    fn inspect(&self) -> Result<(), Impossible> {
        let (rules, setup) = (self.battle.rules(), self.battle.setup());
        rules::inspect(self, rules, setup, bounds)?;
        rules::inspect_commands(self.queue.iter().map(|(_, command)| command), rules)?;
        let is_seated = self.opponents.iter().all(|&(side, _)| setup.seat(side).is_some());
        Impossible::unless(
            is_seated && self.opponents.is_sorted_by(|one, next| one.0 < next.0),
            "a computer player's seat",
        )
    }
}

impl Serialize for Match {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Match {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let referee = Self::deserialize(deserializer)?;
        referee.inspect().map(|()| referee).map_err(D::Error::custom)
    }
}
