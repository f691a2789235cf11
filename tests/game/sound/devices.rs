//! The device commands, and the mixer.

use media::{Mode, Notice, Output, Status};

use super::*;

fn status(mode: Mode, position: u64, length: u64) -> Status {
    Status { mode, position: Duration::from_millis(position), length: Duration::from_millis(length) }
}

#[test]
fn a_device_obeys_alike_whether_or_not_it_is_heard() {
    for output in [Output::Open, Output::Lost] {
        let tape = &mut Tape::default();
        tape.mixer.set_output(output);
        let mut device = playing(tape, &wave_file(&sine(440.0, RATE, 1.0), RATE));
        record(tape, 0.3);
        device.pause();
        assert_eq!(peak(record(tape, 0.3).get(100..).unwrap_or_default()), 0);
        assert_eq!((device.status(), device.take_notice()), (status(Mode::Paused, 300, 1000), None));
        device.seek(Duration::from_millis(900));
        device.play();
        record(tape, 0.2);
        assert_eq!(device.status(), status(Mode::Stopped, 1000, 1000));
        assert_eq!([device.take_notice(), device.take_notice()], [Some(Notice::Ended), None]);
        device.set_repeating(true);
        device.play();
        record(tape, 2.5);
        assert_eq!(device.status(), status(Mode::Playing, 500, 1000));
        device.stop();
        assert_eq!((device.status(), device.take_notice()), (status(Mode::Stopped, 0, 1000), None));
        device.play();
        drop(device);
        assert_eq!(tape.mixer.playing(), [false]);
    }
}

#[test]
fn any_rate_plays_at_its_pitch_and_level_and_loops_without_a_gap() {
    for rate in [8000, 11_025, 22_050, 44_100, 48_000, 192_000] {
        let tape = &mut Tape::default();
        let mut player = playing(tape, &wave_file(&sine(500.0, rate, 0.2), rate));
        player.set_repeating(true);
        let heard = record(tape, 0.5);
        assert!(cents_from(&heard, 500.0).abs() <= 3, "{rate}");
        assert!(heard[100..].chunks_exact(441).all(|part| (level(part, 0) + 9.24).abs() < 0.2), "{rate}");
    }
}

#[test]
fn a_seek_lands_on_its_sample_in_every_format() {
    let tape = &mut Tape::default();
    let whole = samples_of(open(STEPS).unwrap().as_mut()).unwrap();
    let packed = formats::wave::encode_ima(&whole);
    let adpcm = [WaveFormat::ima(48_000).file_header(packed.len() as u32), packed].concat();
    let mut heard_after_seek = |file: &[u8], milliseconds| {
        let mut player = playing(tape, file);
        record(tape, 0.1);
        player.seek(Duration::from_millis(milliseconds));
        record(tape, 0.2).split_off(100)
    };
    for (milliseconds, hertz) in [(2345, 400.0), (8765, 700.0)] {
        let wanted = heard_after_seek(&wave_file(&whole, 48_000), milliseconds);
        assert!(cents_from(&wanted, hertz).abs() <= 3);
        assert_eq!(heard_after_seek(STEPS, milliseconds), wanted);
        assert!(heard_after_seek(&adpcm, milliseconds).iter().zip(&wanted).all(|(a, b)| a[0].abs_diff(b[0]) < 300));
    }
}

#[test]
fn pan_volume_speed_and_fades_do_as_they_say() {
    let tape = &mut Tape::default();
    let mut player = playing(tape, &wave_file(&sine(440.0, 22_050, 9.0), 22_050));
    tape.mixer.set_volume(Bus::Effects, 0.5);
    tape.mixer.set_volume(Bus::Music, 0.0);
    player.place(0.5, -0.6);
    player.set_speed(2.0);
    let heard = record(tape, 0.5);
    assert!((level(&heard, 0) + 19.24).abs() < 0.1 && (level(&heard, 1) + 25.26).abs() < 0.1);
    assert!(cents_from(&heard, 880.0).abs() <= 3);
    player.fade(0.0, Duration::from_secs(1));
    let fading = record(tape, 1.1);
    assert!(fading.chunks(4410).map(peak).is_sorted_by(|earlier, later| earlier > later));
    assert_eq!(player.take_notice(), Some(Notice::Ended));
}

#[test]
fn a_mix_far_too_loud_is_turned_down_and_keeps_its_shape() {
    let tape = &mut Tape::default();
    let file = wave_file(&sine(200.0, RATE, 1.0), RATE);
    let _players: Vec<_> = (0..8).map(|_| playing(tape, &file)).collect();
    let heard = record(tape, 0.9);
    assert!((27_000..28_500).contains(&peak(&heard)), "{}", peak(&heard));
    // Clipping would add the third harmonic.
    assert!(strength(&heard, 600.0) < strength(&heard, 200.0) * 1e-5);
}
