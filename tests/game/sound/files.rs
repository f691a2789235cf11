//! Files that are absurd, damaged or cut short, and `convert`.

use std::fs;

use rules::Dice;

use super::*;
use crate::program::{output_of, refusal_of};

fn built_in(name: &str) -> &'static [u8] {
    content::archive().plain(name).unwrap()
}

fn patched(file: &[u8], at: usize, bytes: &[u8]) -> Vec<u8> {
    [&file[..at], bytes, &file[at + bytes.len()..]].concat()
}

#[test]
fn what_is_absurd_is_refused_with_its_limit() {
    let wave = wave_file(&[0; 100], 8000);
    let endless = b"MThd\0\0\0\x06\0\0\0\x01\0\x01MTrk\0\0\0\x07\xFF\xFF\xFF\x7F\xFF\x2F\0";
    for (file, cause) in [
        (Vec::new(), "not a WAV, Ogg Vorbis or MIDI file"),
        (patched(&wave, 20, &[0x55]), "the sound codec MP3 (0x0055, 16 bits) is not supported"),
        (patched(&wave, 22, &[0]), "the sound has 0 channels, and the limits are 1 and 8"),
        (patched(&wave, 24, &[1, 0]), "the sound has 1 samples a second, and the limits are 1000 and 384000"),
        (wave[..30].to_vec(), "the sound's format is damaged"),
        (endless.to_vec(), "the sound lasts longer than 120 minutes"),
        (patched(endless, 13, &[0]), "the file is damaged: a beat has no ticks"),
        ([&endless[..], &vec![0; 4 << 20]].concat(), "a MIDI file may hold 4194304 bytes at most"),
    ] {
        assert_eq!(open(&file).err().map(|error| error.to_string()).as_deref(), Some(cause));
    }
}

#[test]
fn a_file_cut_short_plays_what_it_has() {
    let wave = wave_file(&sine(440.0, 8000, 1.0), 8000);
    for file in [&wave, STEPS, built_in("sounds/gong.1.wav")] {
        let [whole, part] =
            [file, &file[..file.len() * 2 / 3]].map(|it| samples_of(open(it).unwrap().as_mut()).unwrap());
        assert!(part.len() > whole.len() / 3 && part.len() < whole.len() && whole.starts_with(&part));
    }
}

#[test]
fn mutated_files_are_played_or_refused() {
    let (mut dice, mut played) = (Dice::new(6, 0), 0);
    let adpcm = built_in("sounds/sword.1.wav");
    let files = [adpcm, &patched(adpcm, 20, &[2]), &wave_file(&[9; 99], 8000), built_in("music/council.mid"), STEPS];
    for file in files.iter().cycle().take(2000) {
        let mut file = file.to_vec();
        for _ in 0..=dice.below(4) {
            let reach = [64, file.len() as u32][dice.below(2) as usize];
            file[dice.below(reach) as usize] = [0, 255, dice.below(256) as u8][dice.below(3) as usize];
        }
        let Ok(sound) = open(&file) else { continue };
        let tape = &mut Tape::default();
        let mut player = tape.mixer.open(sound, Bus::Music);
        player.seek(player.status().length * dice.below(5) / 16);
        player.play();
        assert_eq!(record(tape, 0.02).len(), 882);
        played += 1;
    }
    assert!((500..1900).contains(&played), "{played}");
}

#[test]
fn convert_writes_what_the_game_would_play_and_nothing_when_it_cannot() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path();
    let scale = super::music::song(0, 74, 69);
    for (name, file) in [("a.ogg", STEPS), ("a.WAV", built_in("sounds/gong.1.wav")), ("a.mid", &scale)] {
        fs::write(folder.join(name), file).unwrap();
        output_of(folder, &format!("convert {name} --out out.wav"));
        let [mut source, mut written] = [file, &fs::read(folder.join("out.wav")).unwrap()].map(|it| open(it).unwrap());
        assert_eq!(written.shape(), source.shape());
        assert!(samples_of(written.as_mut()).unwrap() == samples_of(source.as_mut()).unwrap(), "{name}");
    }
    assert_eq!(open(STEPS).unwrap().shape().length(), Duration::from_secs(10));
    fs::write(folder.join("b.ogg"), "words").unwrap();
    assert!(refusal_of(folder, "convert b.ogg --out b.wav", 1).contains("b.ogg: not a WAV, Ogg Vorbis or MIDI file"));
    assert!(!folder.join("b.wav").exists());
}

#[test]
fn check_names_a_mods_broken_sound_and_instrument() {
    let home = tempfile::tempdir().unwrap();
    for folder in ["mod/sounds", "mod/data"] {
        fs::create_dir_all(home.path().join(folder)).unwrap();
    }
    fs::write(home.path().join("mod/data/instruments.txt"), "\r\nPROGRAM 1 0  1 0 64 F000").unwrap();
    let complaint = refusal_of(home.path(), "check mod", 1);
    assert!(complaint.contains("instruments.txt: line 2: `64` is not a number from 0 to 63"), "{complaint}");

    fs::remove_file(home.path().join("mod/data/instruments.txt")).unwrap();
    fs::write(home.path().join("mod/sounds/gong.wav"), "words").unwrap();
    let files = formats::Files::with_mod(content::archive(), &home.path().join("mod")).unwrap();
    let faults = ::sound::Shelf::new(&files).unwrap().check();
    assert!(faults.len() == 1 && faults[0].to_string().ends_with("gong.wav: not a WAV, Ogg Vorbis or MIDI file"));
}
