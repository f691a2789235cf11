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
/// How the keys of its strings begin.
const SETUPS_STRINGS: [&str; 4] = ["button.", "language.", "setup.", "title.name"];

fn main() -> ExitCode {
    pack().inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Tells which sheets are stored compressed: the large ones of which a match shows few, or shows them late.
/// Ready to draw, they would nearly double the install.
struct SeldomShown {
    ships: BTreeSet<String>,
}

impl SeldomShown {
    fn new(files: &Files) -> Result<Self, Box<dyn Error>> {
        let rules: toml::Table = files.text("data/rules/units.toml")?.parse()?;
        let units = rules.get("units").and_then(toml::Value::as_array).into_iter().flatten();
        let text = |unit: &toml::Value, key: &str| Some(unit.get(key)?.as_str()?.to_owned());
        let ships = units.filter(|unit| text(unit, "class").as_deref() == Some("ship"));
        Ok(Self { ships: ships.filter_map(|ship| text(ship, "id")).collect() })
    }

    fn includes(&self, name: &str) -> bool {
        match name.split(['/', '.']).collect::<Vec<_>>()[..] {
            ["unit", id, motion, ..] => motion == "die" || self.ships.contains(id),
            ["picture" | "duel" | "building", ..] => true,
            _ => false,
        }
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
    let seldom_shown = SeldomShown::new(&files)?;
    fs::write(out.join("archive"), archive_of(&entries, &seldom_shown).finish())?;

    entries.retain(|entry| FOR_SETUP.iter().any(|prefix| entry.name.starts_with(prefix)));
    entries.iter_mut().filter(|entry| entry.name.starts_with("lang/")).for_each(keep_setups_strings);
    let mut setup = archive_of(&entries, &seldom_shown);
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

/// Blank lines part the messages of a translation, and only its header has no key.
fn keep_setups_strings(translation: &mut Entry) {
    let Content::Bytes(bytes) = &mut translation.content else { return };
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let is_kept = |message: &&str| {
        let key = message.split_once("msgctxt \"").map(|(_, key)| key);
        key.is_none_or(|key| SETUPS_STRINGS.iter().any(|prefix| key.starts_with(prefix)))
    };
    *bytes = text.split_inclusive("\n\n").filter(is_kept).collect::<String>().into_bytes();
}

fn archive_of(entries: &[Entry], seldom_shown: &SeldomShown) -> ArchiveWriter {
    let mut archive = ArchiveWriter::default();
    for entry in entries {
        match &entry.content {
            Content::Sheet(frames) if seldom_shown.includes(&entry.name) => {
                archive.add_deflated_sheet(&entry.name, frames)
            }
            Content::Sheet(frames) => archive.add_sheet(&entry.name, frames),
            Content::Bytes(bytes) => archive.add_bytes(&entry.name, bytes),
            Content::Stored(bytes) => archive.add_plain(&entry.name, bytes),
        }
    }
    archive
}
