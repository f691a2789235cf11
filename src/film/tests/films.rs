use std::io::{Cursor, Read};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use film::{Film, FilmWriter, Frame, Picture, Soundtrack};
use formats::{Bitmap, Palette};

const FRAMES: usize = 12;
/// 8-bit mono PCM at 8,000 samples a second.
const SOUND_FORMAT: [u8; 16] = [1, 0, 1, 0, 0x40, 0x1f, 0, 0, 0x40, 0x1f, 0, 0, 1, 0, 8, 0];

/// A speckled block that crosses plain stripes, under a palette that changes now and then.
fn picture(frame: usize) -> Picture {
    let pixel =
        |x: i32, y: i32| if (x - 23 * frame as i32).abs() < 9 && y > 2 { x * y + frame as i32 } else { y / 3 } as u8;
    let palette = Palette(std::array::from_fn(|entry| [entry as u8, (frame / 4 * 60) as u8, !entry as u8]));
    Picture { width: 301, height: 7, pixels: Bitmap::from_fn(301, 7, pixel).pixels, palette: Some(palette) }
}

fn sample() -> Vec<u8> {
    let mut writer = FilmWriter::new(10, SOUND_FORMAT.into());
    for (frame, Picture { pixels, palette, .. }) in (0..FRAMES).map(picture).enumerate() {
        writer.frame(Bitmap { width: 301, height: 7, anchor: (0, 0), pixels }, palette.unwrap(), &[frame as u8; 5]);
    }
    writer.finish()
}

fn pictures(bytes: &[u8]) -> Vec<(Frame, Picture)> {
    let Ok(mut film) = Film::open(Cursor::new(bytes)) else { return Vec::new() };
    let frames = std::iter::from_fn(|| film.advance().unwrap().map(|frame| (frame, film.picture().clone())));
    frames.filter(|(frame, _)| *frame != Frame::Repeated).collect()
}

fn sound(bytes: &[u8]) -> Vec<u8> {
    let mut heard = Vec::new();
    if let Ok(Some(mut soundtrack)) = Soundtrack::open(Cursor::new(bytes)) {
        soundtrack.read_to_end(&mut heard).unwrap();
    }
    heard
}

#[test]
fn what_is_written_is_read_back() {
    assert_eq!(pictures(&sample()), (0..FRAMES).map(|frame| (Frame::New, picture(frame))).collect::<Vec<_>>());
    assert_eq!(sound(&sample()), (0..FRAMES).flat_map(|frame| [frame as u8; 5]).collect::<Vec<_>>());
    assert_eq!(Soundtrack::open(Cursor::new(sample())).unwrap().unwrap().format(), SOUND_FORMAT);
}

#[test]
fn seeking_either_way_finds_the_picture_of_that_time() {
    let mut film = Film::open(Cursor::new(sample())).unwrap();
    assert_eq!(film.length(), Duration::from_millis(1200));
    for millis in [950, 0, 99, 100, 1199, 420] {
        assert!(film.seek(Duration::from_millis(millis)).unwrap());
        assert_eq!(*film.picture(), picture(millis as usize / 100), "{millis}");
    }
    assert!(!film.seek(Duration::from_millis(1200)).unwrap());
}

#[test]
fn a_film_cut_short_plays_what_it_has() {
    let (bytes, mut most) = (sample(), 0);
    for length in (0..bytes.len()).step_by(7) {
        let whole: Vec<_> = pictures(&bytes[..length]).into_iter().filter(|(frame, _)| *frame == Frame::New).collect();
        assert!(whole.len() >= most && whole.iter().enumerate().all(|(frame, (_, shown))| *shown == picture(frame)));
        most = whole.len();
    }
    assert_eq!(most, FRAMES);
}

#[test]
fn absurd_headers_are_refused_by_cause() {
    let refusal = |after: &[u8], offset: usize, new: &[u8]| {
        let mut bytes = sample();
        let at = bytes.windows(4).position(|tag| tag == after).unwrap() + offset;
        bytes[at..][..new.len()].copy_from_slice(new);
        Film::open(Cursor::new(bytes)).err().unwrap().to_string()
    };
    assert!(refusal(b"strf", 24, b"XVID").starts_with("unknown codec 'XVID'"));
    assert!(refusal(b"strf", 12, &60_000u32.to_le_bytes()).starts_with("pictures of 60000x7"));
    assert!(refusal(b"vids", 24, &[0; 4]).contains("frame rate"));
    assert!(refusal(b"vids", 32, &[255; 4]).contains("longer than 2 hours"));
    assert_eq!(refusal(b"vids", 0, b"txts"), "the film has no pictures");
    assert_eq!(refusal(b"RIFF", 8, b"WAVE"), "not an AVI file");
}

/// Changes a few bytes at a time, some of them in the header, and plays each result through.
fn mutate(original: &[u8], times: u64) {
    let frames = pictures(original).len();
    for seed in 0..times {
        let (mut bytes, mut state) = (original.to_vec(), seed);
        for change in 0..=seed % 4 {
            state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
            bytes[(state >> 33) as usize % if change == 1 { 240 } else { original.len() }] = (state >> 24) as u8;
        }
        if let Ok(mut film) = Film::open(Cursor::new(&bytes)) {
            assert!(std::iter::from_fn(|| film.advance().unwrap()).count() <= 2 * frames + 4);
        }
        assert!(sound(&bytes).len() < bytes.len());
    }
}

#[test]
fn mutations_give_no_panic() {
    mutate(&sample(), 10_000);
}

fn ffmpeg(arguments: &str, path: &Path, more: &str) -> Vec<u8> {
    let mut command = Command::new("ffmpeg");
    let output =
        command.args(["-v", "fatal"]).args(arguments.split(' ')).arg(path).args(more.split_whitespace()).output();
    output.expect("ffmpeg is installed").stdout
}

fn compare_with_ffmpeg(path: &Path) {
    let theirs = ffmpeg("-i", path, "-an -vsync passthrough -f rawvideo -pix_fmt rgb24 -");
    let ours = pictures(&std::fs::read(path).unwrap());
    let size = ours[0].1.to_rgb().len();
    assert_eq!(ours.len() * size, theirs.len(), "{}", path.display());
    for (index, ((frame, picture), theirs)) in ours.iter().zip(theirs.chunks(size)).enumerate() {
        let is_cut_short = *frame == Frame::Damaged && index + 1 == ours.len();
        assert!(is_cut_short || picture.to_rgb() == theirs, "{}: picture {index}", path.display());
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_codec_gives_ffmpegs_pictures_and_survives_mutations() {
    let folder = tempfile::tempdir().unwrap();
    let raw = ["bgr24", "bgra", "rgb555le", "pal8"].map(|layout| format!("rawvideo -pix_fmt {layout}"));
    let codecs = ["msvideo1", "cinepak", "cinepak -pix_fmt gray", "cinepak -min_strips 3"].map(String::from);
    for (index, codec) in codecs.into_iter().chain(raw).enumerate() {
        let (path, size) = (folder.path().join(format!("{index}.avi")), if index < 4 { "64x48" } else { "34x18" });
        ffmpeg(&format!("-f lavfi -i testsrc2={size}:10:0.6 -c:v {codec}"), &path, "");
        compare_with_ffmpeg(&path);
        mutate(&std::fs::read(path).unwrap(), 2500);
    }
    let ours = folder.path().join("ours.avi");
    std::fs::write(&ours, sample()).unwrap();
    compare_with_ffmpeg(&ours);
}

#[test]
#[ignore = "needs ffmpeg, and $REDCLIFFS_CORPUS/avi"]
fn the_corpus_gives_ffmpegs_pictures() {
    let folder = Path::new(&std::env::var_os("REDCLIFFS_CORPUS").expect("a folder is named")).join("avi");
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    paths.iter().for_each(|path| compare_with_ffmpeg(path));
}
