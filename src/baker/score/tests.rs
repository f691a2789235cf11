use midly::{MidiMessage, TrackEventKind};

use super::*;

const PIECE: &str = "data/music/a.score";

/// Each note struck, as its tick and key.
fn notes(piece: &str) -> Result<Vec<(u32, u8)>, BakeError> {
    let ensemble = "key c4\nbeats 4\ntempo 120\npart flute program 74\npart drums b 36";
    let bytes = bake(&[(ENSEMBLE, ensemble), (PIECE, piece)].into_iter().collect(), PIECE)?;
    let (mut time, mut notes) = (0, Vec::new());
    for event in &Smf::parse(&bytes).unwrap().tracks[1] {
        time += event.delta.as_int();
        if let TrackEventKind::Midi { message: MidiMessage::NoteOn { key, vel }, .. } = event.kind
            && vel > 0
        {
            notes.push((time, key.as_int()));
        }
    }
    Ok(notes)
}

fn played(bars: &str) -> Vec<(u32, u8)> {
    notes(&format!("phrase a\n  {bars}\nsection\n  flute mf a")).unwrap()
}

#[test]
fn signs_share_their_beat() {
    assert_eq!(played("6, 1--2 0 [47]"), [(0, 57), (480, 60), (840, 62), (1440, 65), (1440, 71)]);
    assert_eq!(played("1 5 | 1'"), [(0, 60), (960, 67), (1920, 72)]);
}

#[test]
fn ornaments_keep_to_the_scale() {
    assert_eq!(played("^3 <1"), [(0, 67), (52, 64), (960, 57), (1012, 60)]);
    assert_eq!(played("/3 ~5"), [(0, 64)]);
    assert!(played("*6").iter().map(|note| note.1).eq([69, 72].into_iter().cycle().take(19)));
}

#[test]
fn a_pattern_repeats_over_its_roots() {
    let piece = "phrase a\n  1 5\nphrase b\n  6, | 2\nsection\n  flute mf a:5 over b";
    assert_eq!(notes(piece).unwrap(), [(0, 69), (960, 76), (1920, 74), (2880, 81)]);
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (bars, line, error) in [
        ("1 | 1 2 3", "flute mf a", "2: bar 2 has 3 words, which cannot share 4 beats"),
        ("1 9", "flute mf a", "2: `9` is not notation"),
        ("1", "flute mf b", "4: `b` names no phrase"),
        ("x", "drums mf a", "4: it has no stroke `x`"),
        ("1", "flute mf a*2\n  flute mf a*3", "4: its bars do not go evenly into the section's 3"),
    ] {
        let piece = format!("phrase a\n  {bars}\nsection\n  {line}");
        assert_eq!(notes(&piece).unwrap_err().to_string(), format!("{PIECE}:{error}"));
    }
}
