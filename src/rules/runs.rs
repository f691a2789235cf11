//! The stored form of a grid: runs of equal values, row after row.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Grid, Map};

#[derive(Serialize, Deserialize)]
struct Runs<T> {
    width: u16,
    height: u16,
    runs: Vec<(u32, T)>,
}

impl<T: Serialize + PartialEq> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let runs = self.values().chunk_by(T::eq).map(|run| (run.len() as u32, &run[0])).collect();
        Runs { width: self.width(), height: self.height(), runs }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Clone> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Runs::<T> { width, height, runs } = Runs::deserialize(deserializer)?;
        let cells: u64 = runs.iter().map(|&(length, _)| u64::from(length)).sum();
        if usize::from(width.max(height)) > *Map::SIZES.end() || cells != u64::from(width) * u64::from(height) {
            return Err(D::Error::custom(format!("a grid of {width} by {height} with {cells} cells")));
        }
        let mut values = Vec::with_capacity(cells as usize);
        runs.into_iter().for_each(|(length, value)| values.resize(values.len() + length as usize, value));
        Ok(Self::of_values(width, height, values))
    }
}
