//! Fingerprints the simulation's source, so that a replay knows whether this build must play it out the same.

use std::{fs, io};

use walkdir::WalkDir;

const SIMULATION: [&str; 5] = ["../rules", "../march", "../battle", "../strategy", "../referee"];

fn main() -> io::Result<()> {
    let mut edition = crc32fast::Hasher::new();
    for folder in SIMULATION {
        println!("cargo::rerun-if-changed={folder}");
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|it| it.file_name() != "tests") {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                // By lines, as a checkout on Windows may end them differently.
                fs::read_to_string(path)?.lines().for_each(|line| edition.update(line.as_bytes()));
            }
        }
    }
    println!("cargo::rustc-env=SIMULATION_EDITION={}-{:08x}", env!("CARGO_PKG_VERSION"), edition.finalize());
    Ok(())
}
