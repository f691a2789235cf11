//! Other people's WAV and MIDI files, against what ffmpeg and mido make of them.

use std::collections::BTreeMap;
use std::fs;

use media::{Midi, Notice};

use super::*;

/// Calls back with the name, the bytes and the expected facts of each file in a folder of the corpus.
fn for_each_file(folder: &str, mut test: impl FnMut(&str, &[u8], BTreeMap<&str, &str>)) {
    let Some(corpus) = crate::program::corpus() else { return };
    let expected = fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    let rows: Vec<_> = expected.lines().filter_map(|row| row.strip_prefix(folder)?.split_once('\t')).collect();
    assert!(!rows.is_empty());
    for (name, facts) in rows {
        let facts = facts.split('\t').filter_map(|fact| fact.split_once('=')).collect();
        test(name, &fs::read(corpus.join(folder).join(name)).unwrap(), facts);
    }
}

/// Plays up to two seconds from the start, then skips to the end, which must come when it should.
fn play_through(name: &str, file: &[u8], seconds: f64) -> Vec<Frame> {
    let tape = &mut Tape::default();
    let mut player = playing(tape, file);
    let before_the_end = (seconds - 0.002).max(0.0);
    let heard = record(tape, before_the_end.min(2.0));
    tape.run(Duration::from_secs_f64((before_the_end - 2.0).max(0.0)));
    assert_eq!(player.take_notice(), None, "{name} ends early");
    record(tape, 0.004);
    assert_eq!(player.take_notice(), Some(Notice::Ended), "{name} ends late");
    heard
}

#[test]
fn wave_files_decode_to_ffmpegs_samples_and_play_at_their_length() {
    for_each_file("wav/", |name, file, facts| {
        let mut sound = open(file).unwrap_or_else(|error| panic!("{name}: {error}"));
        let shape = sound.shape();
        let found = [shape.rate.into(), shape.channels.into(), shape.frames].map(|number: u64| number.to_string());
        assert_eq!(found, [facts["rate"], facts["channels"], facts["frames"]], "{name}");
        let samples = samples_of(sound.as_mut()).unwrap();
        let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
        assert_eq!(format!("{:x}", md5::compute(bytes)), facts["s16_md5"], "{name}");
        play_through(name, file, shape.length().as_secs_f64());
    });
}

#[test]
fn midi_files_have_midos_length_and_notes_and_play_in_tune() {
    for_each_file("midi/", |name, file, facts| {
        let midi = Midi::open(file, bank()).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(midi.notes().to_string(), facts["note_ons"], "{name}");
        let heard = play_through(name, file, facts["seconds"].parse().unwrap());
        assert!(peak(&heard) < 30_000, "{name}");
        // These play the scale of C, two notes a second.
        if ["scale", "vlq", "running-status"].iter().any(|kind| name.contains(kind)) {
            for (note, key) in heard.chunks(RATE as usize / 2).zip([60, 62, 64, 65]) {
                assert!(cents_from(&note[4000..], hertz_of(key)).abs() <= 5, "{name}: key {key}");
            }
        }
    });
}
