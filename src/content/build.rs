//! Bakes the art and packs it, with the data and the translations, into the archive.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use baker::{CACHE_VARIABLE, Cache, Content, Entry, FOLDERS, Files};
use formats::{ArchiveWriter, Font};

/// How the names of the entries in setup's archive begin.
const FOR_SETUP: [&str; 10] = [
    "cursor/arrow",
    "data/layouts/dialog",
    "data/layouts/setup",
    "font/",
    "frame/",
    "icon/program",
    "lang/",
    "palette",
    "picture/setup",
    "widget/",
];

fn main() -> ExitCode {
    pack().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// The large sheets of which a match shows few. Ready to draw, they would nearly double the install.
fn is_seldom_shown(name: &str) -> bool {
    let is_ship = |id: &str| id.contains("ship") || id.contains("boat") || id == "transport";
    match name.split(['/', '.']).collect::<Vec<_>>()[..] {
        ["unit", id, motion, ..] => {
            let is_less_common = id.starts_with("general") || motion == "die" || motion.starts_with("carry");
            is_ship(id) || (cfg!(feature = "compact") && is_less_common)
        }
        ["picture" | "duel" | "building", ..] => true,
        _ => false,
    }
}

/// Leaves in the base font the alphabets and what the translations use. The rest goes to a compressed one.
fn set_rare_glyphs_aside(entries: &mut Vec<Entry>) -> Option<()> {
    let mut common: BTreeSet<char> = (' '..'\u{500}').collect();
    for entry in entries.iter().filter(|entry| entry.name.starts_with("lang/")) {
        let Content::Bytes(text) = &entry.content else { return None };
        common.extend(str::from_utf8(text).ok()?.chars());
    }
    let whole = entries.swap_remove(entries.iter().position(|entry| entry.name == "font/base")?);
    let Content::Stored(whole) = &whole.content else { return None };
    let whole = Font::from_bytes(whole)?;
    let font = |is_common| {
        let characters = (' '..='\u{ffff}').filter(|character| common.contains(character) == is_common);
        Font::encode(&characters.filter_map(|character| Some((character as u16, whole.glyph(character)?))).collect())
    };
    entries.extend([Entry::stored("font/base", font(true)), Entry::bytes("font/rare", font(false))]);
    Some(())
}

fn pack() -> Result<(), Box<dyn Error>> {
    let root = Path::new("../..");
    println!("cargo::rerun-if-env-changed={CACHE_VARIABLE}");
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={}", root.join(folder).display());
    }

    let files = Files::read(root)?;
    let baked = Cache::of_this_build().bake(&baker::jobs(&files)?, &files)?;
    let mut entries: Vec<_> = baked.into_iter().chain(baker::plain_files(&files)).collect();
    set_rare_glyphs_aside(&mut entries).ok_or("the translations in lang must be UTF-8")?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("archive"), archive_of(&entries).finish())?;

    let is_for_setup = |entry: &&Entry| FOR_SETUP.iter().any(|prefix| entry.name.starts_with(prefix));
    let mut setup = archive_of(entries.iter().filter(is_for_setup));
    println!("cargo::rerun-if-changed={}", root.join("licences").display());
    for file in fs::read_dir(root.join("licences"))? {
        let file = file?;
        setup.add_bytes(&format!("licences/{}", file.file_name().display()), &fs::read(file.path())?);
    }
    setup.add_bytes("LICENSE", include_bytes!("../../LICENSE"));
    // Compressed whole, since its size on the disk matters more than its memory.
    let mut packed = ArchiveWriter::default();
    packed.add_bytes("setup", &setup.finish());
    Ok(fs::write(out.join("setup"), packed.finish())?)
}

fn archive_of<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> ArchiveWriter {
    let mut archive = ArchiveWriter::default();
    for entry in entries {
        match &entry.content {
            Content::Sheet(frames) if is_seldom_shown(&entry.name) => archive.add_deflated_sheet(&entry.name, frames),
            Content::Sheet(frames) => archive.add_sheet(&entry.name, frames),
            Content::Bytes(bytes) => archive.add_bytes(&entry.name, bytes),
            Content::Stored(bytes) => archive.add_plain(&entry.name, bytes),
        }
    }
    archive
}
