//! Mods: the manual's own example, zip files, and pictures.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use engine::{Input, Key};
use formats::palette::team_shade;
use tempfile::tempdir;

use crate::player::Player;
use crate::program::{output_of, refusal_of};

/// Follows "A new unit" in `docs/mods.md`: each block of text goes to the end of the file named just before it.
fn make_example(home: &Path) -> std::path::PathBuf {
    output_of(home, "mod export mods/militia");
    let folder = home.join("mods/militia");
    fs::create_dir(folder.join("sprites")).unwrap();
    let manual = include_str!("../../docs/mods.md").split("\n## ").find(|part| part.starts_with("A new unit")).unwrap();
    for [prose, block] in manual.split("```").collect::<Vec<_>>().as_chunks().0 {
        let file = folder.join(prose.rsplit('`').nth(1).unwrap());
        let languages = fs::read_dir(folder.join("lang")).unwrap().map(|entry| entry.unwrap().path());
        for file in if block.starts_with("po") { languages.collect() } else { vec![file] } {
            write!(
                File::options().create(true).append(true).open(file).unwrap(),
                "\n{}",
                block.split_once('\n').unwrap().1
            )
            .unwrap();
        }
    }
    let mut encoder = png::Encoder::new(File::create(folder.join("sprites/Militia.PNG")).unwrap(), 360, 40);
    encoder.set_color(png::ColorType::Rgb);
    let pixel = |index: usize| if index % 40 < 10 { [255, 0, 255] } else { [0, 255, 0] };
    encoder.write_header().unwrap().write_image_data(&(0..360 * 40).flat_map(pixel).collect::<Vec<_>>()).unwrap();
    folder
}

fn zip(folder: &Path, to: &Path) {
    let mut archive = rawzip::ZipArchiveWriter::new(File::create(to).unwrap());
    for name in ["data/rules/units.toml", "sprites/militia.toml", "sprites/Militia.PNG"] {
        let (mut entry, config) = archive.new_file(format!("my mod/{name}").as_str()).start().unwrap();
        let mut writer = config.wrap(&mut entry);
        writer.write_all(&fs::read(folder.join(name)).unwrap()).unwrap();
        let (_, descriptor) = writer.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
}

#[test]
fn the_manuals_new_unit_passes_the_check_and_comes_from_a_folder_or_a_zip() {
    let home = tempdir().unwrap();
    let (folder, zipped) = (make_example(home.path()), home.path().join("militia.ZIP"));
    assert!(output_of(home.path(), "check mods/militia").contains("no faults"));
    zip(&folder, &zipped);
    for path in [folder, zipped] {
        let library = ::mods::open(content::archive(), &path).unwrap();
        assert!(library.rules().unwrap().units.find("militia").is_some());
        let sheet = library.files.sheet("unit/militia/stand").unwrap();
        assert_eq!((sheet.len(), sheet.frame(7).pixel(0, 0), sheet.frame(7).pixel(-15, 0)), (8, team_shade(0, 6), 0));
    }
}

#[test]
fn a_mod_chosen_in_the_menu_is_played_and_remembered_and_a_broken_one_is_not() {
    let home = tempdir().unwrap();
    let folder = make_example(home.path());
    let english = fs::read_to_string(folder.join("lang/en.po")).unwrap();
    fs::write(folder.join("lang/en.po"), english.replace("msgstr \"Skirmish\"", "msgstr \"Brawl\"")).unwrap();
    let mut player = Player::at_title(Some(home.path()));
    assert!(
        player.choose("extras.heading").choose("extras.no-mod").click_text("militia").press(Key::Escape).reads("Brawl")
    );
    player.send(Input::Close);
    assert!(Player::at_title(Some(home.path())).reads("Brawl"));

    fs::write(folder.join("sprites/militia.toml"), "\npicture = '../../../secret.png'\nframe = [1, 1]\n[sheets]")
        .unwrap();
    let player = Player::at_title(Some(home.path()));
    assert!(player.reads("militia.toml, line 2") && player.reads("Skirmish"), "{:?}", player.texts());
}

#[test]
fn a_faulty_sheet_or_zip_is_named() {
    let home = tempdir().unwrap();
    let folder = make_example(home.path());
    let (file, zipped) = (folder.join("sprites/militia.toml"), home.path().join("cut.zip"));
    zip(&folder, &zipped);
    let mut bytes = fs::read(&zipped).unwrap();
    bytes[200] ^= 1;
    fs::write(&zipped, bytes).unwrap();
    assert!(refusal_of(home.path(), "check cut.zip", 1).contains("units.toml: it is damaged"));
    let sound = fs::read_to_string(&file).unwrap();
    for (good, bad, named) in [
        ("[0, 8]", "[2, 8]", ":7: out of range"),
        ("anchor", "ancor", ":4: unknown key"),
        ("[40, 40]", "[0, 40]", ":3: out of range"),
    ] {
        fs::write(&file, sound.replace(good, bad)).unwrap();
        let complaint = refusal_of(home.path(), "check mods/militia", 1);
        assert!(complaint.contains(&format!("militia.toml{named}")), "{complaint}");
    }
}

#[test]
fn every_bmp_of_the_corpus_has_its_expected_pixels() {
    let Some(corpus) = crate::program::corpus() else { return };
    let expected = fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    for row in expected.lines().filter(|row| row.starts_with("bmp/")) {
        let file = row.split('\t').next().unwrap();
        let picture = ::mods::Picture::decode(&fs::read(corpus.join(file)).unwrap()).unwrap();
        let rgb: Vec<u8> = picture.pixels.iter().flat_map(|pixel| &pixel[..3]).copied().collect();
        assert_eq!(
            format!("{file}\twidth={}\theight={}\trgb_md5={:x}", picture.width, picture.height, md5::compute(rgb)),
            row
        );
    }
}
