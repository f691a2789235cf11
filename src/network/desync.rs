//! Where two matches that should be the same are not.

use cbor4ii::core::Value;
use referee::Match;
use rules::Side;
use serde::{Deserialize, Serialize};
use thiserror::Error;

#[derive(Clone, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
#[error("the match of seat {} differs from the host's at tick {tick}, first in {field}", side.0)]
pub struct Desync {
    /// That of the first hash that differed.
    pub tick: u32,
    pub side: Side,
    /// Its path in the state, with the two values.
    pub field: String,
}

impl Desync {
    pub(crate) const UNKNOWN_FIELD: &str = "?";

    /// Writes what is known, and this machine's match beside it, and returns the path of the former.
    pub fn write_report(&self, folder: &std::path::Path, referee: &Match) -> std::io::Result<std::path::PathBuf> {
        let (tick, hash) = (referee.battle().tick(), referee.hash());
        let path = folder.join(format!("desync-{}-{hash:016x}.txt", self.tick));
        let report = format!("{self}\nedition: {}\nstopped at tick {tick} with hash {hash:016x}\n", chronicle::EDITION);
        let snapshot = chronicle::snapshot(referee).map_err(std::io::Error::other)?;
        formats::write_file(&path.with_extension("snapshot"), &snapshot)?;
        formats::write_file(&path, report.as_bytes()).map(|()| path)
    }
}

/// By the same derived walk that feeds the hash.
pub fn first_difference(own: &Match, hosts: &Match) -> Option<String> {
    let tree = |referee: &Match| {
        cbor4ii::serde::from_slice::<Value>(&cbor4ii::serde::to_vec(Vec::new(), referee.battle()).ok()?).ok()
    };
    differ(&tree(own)?, &tree(hosts)?).map(|path| format!("battle{path}"))
}

fn differ(own: &Value, hosts: &Value) -> Option<String> {
    let lengths = |own: usize, hosts: usize| (own != hosts).then(|| format!(".len(): {own} / {hosts}"));
    match (own, hosts) {
        (Value::Map(own), Value::Map(hosts)) => (own.iter().zip(hosts))
            .find_map(|(own, hosts)| {
                differ(&own.0, &hosts.0)
                    .or_else(|| differ(&own.1, &hosts.1).map(|rest| format!(".{}{rest}", brief(&own.0))))
            })
            .or(lengths(own.len(), hosts.len())),
        (Value::Array(own), Value::Array(hosts)) => (own.iter().zip(hosts).enumerate())
            .find_map(|(index, (own, hosts))| differ(own, hosts).map(|rest| format!("[{index}]{rest}")))
            .or(lengths(own.len(), hosts.len())),
        _ => (own != hosts).then(|| format!(": {} / {}", brief(own), brief(hosts))),
    }
}

fn brief(value: &Value) -> String {
    match value {
        Value::Text(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Bool(truth) => truth.to_string(),
        Value::Null => "none".into(),
        Value::Map(fields) if let [(variant, _)] = &fields[..] => brief(variant),
        _ => "...".into(),
    }
}
