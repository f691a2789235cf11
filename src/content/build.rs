//! Bakes the art and packs it, with the data and the translations, into the archive.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use baker::{CACHE_VARIABLE, Cache, Content, FOLDERS, Files};
use formats::ArchiveWriter;

fn main() -> ExitCode {
    pack().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// The large sheets that a battle on land can do without. Ready to draw, they would nearly double the install.
fn is_seldom_shown(name: &str) -> bool {
    let is_ship = |id: &str| id.contains("ship") || id.contains("boat") || id == "transport";
    match name.split(['/', '.']).collect::<Vec<_>>()[..] {
        ["picture", picture, ..] => picture != "backdrop",
        ["unit", id, ..] => is_ship(id),
        ["duel", ..] | ["building", _, _, "build" | "damaged", ..] => true,
        _ => false,
    }
}

fn pack() -> Result<(), Box<dyn Error>> {
    let root = Path::new("../..");
    println!("cargo::rerun-if-env-changed={CACHE_VARIABLE}");
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={}", root.join(folder).display());
    }

    let files = Files::read(root)?;
    let baked = Cache::of_this_build().bake(&baker::jobs(&files)?, &files)?;
    let mut archive = ArchiveWriter::default();
    for entry in baked.into_iter().chain(baker::plain_files(&files)) {
        match &entry.content {
            Content::Sheet(frames) if is_seldom_shown(&entry.name) => archive.add_deflated_sheet(&entry.name, frames),
            Content::Sheet(frames) => archive.add_sheet(&entry.name, frames),
            Content::Bytes(bytes) => archive.add_bytes(&entry.name, bytes),
            Content::Stored(bytes) => archive.add_plain(&entry.name, bytes),
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("archive"), archive.finish())?)
}
