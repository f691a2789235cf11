//! Real processes, over real sockets on loopback.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};

use crate::program::{redcliffs_in, refusal_of};

/// Ends with the test, however that ends.
struct Running(Child);

impl Running {
    fn start(folder: &Path, line: &str) -> Self {
        Self(redcliffs_in(folder).args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn summary(mut self) -> String {
        let output = std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap();
        assert!(self.0.wait().unwrap().success(), "{:?}", self.0.stderr.take().map(std::io::read_to_string));
        output
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn eight_bots_and_their_host_end_with_one_hash() {
    let home = tempfile::tempdir().unwrap();
    let mut host =
        Running::start(home.path(), "serve --bind 127.0.0.1:0 --map jingzhou --seats 8 --password wind --ticks 601");
    let mut greeting = String::new();
    BufReader::new(host.0.stderr.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    let address = greeting.trim().strip_prefix("listening on ").unwrap();
    assert!(refusal_of(home.path(), &format!("join {address} --bot easy"), 1).contains("password is wrong"));
    let bots = [(); 8].map(|()| Running::start(home.path(), &format!("join {address} --password wind --bot hard")));
    let (summaries, hosts) = (bots.map(Running::summary), host.summary());
    assert!(summaries.iter().all(|summary| *summary == hosts), "{summaries:?} {hosts}");
    let summary: serde_json::Value = serde_json::from_str(&hosts).unwrap();
    assert!(summary["tick"] == 601 && (0..8).all(|seat| summary["commands"][seat].as_u64() > Some(0)), "{hosts}");
}
