use formats::{Archive, ArchiveError, ArchiveWriter, BOX_WIDTH, Bitmap, Body, ENTRY_LIMIT, Sheet, Shelf};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn bitmap() -> impl Strategy<Value = Bitmap> {
    // Which pixels are kept, and in how many colours, decides among the four layouts.
    (0..90u16, 0..12u16, -60..60i16, -60..60i16, 0..=4u8, prop_oneof![Just(1), Just(150), Just(255u8)]).prop_flat_map(
        |(width, height, x, y, holes, colours)| {
            let pixel = (0..4u8, 1..=colours).prop_map(move |(roll, colour)| if roll < holes { 0 } else { colour });
            let pixels = prop::collection::vec(pixel, usize::from(width * height));
            pixels.prop_map(move |pixels| Bitmap { width, height, anchor: (x, y), pixels })
        },
    )
}

fn sample() -> Vec<u8> {
    let mut writer = ArchiveWriter::default();
    let frames = [7, 1, 0]
        .map(|colours| Bitmap::from_fn(20, 3, |x, y| if colours == 0 { 9 } else { ((x + y) % (colours + 1)) as u8 }));
    writer.add_sheet("unit/walk", &frames);
    writer.add_deflated_sheet("unit/wave", &frames);
    writer.add_bytes("data/b", &[b'b'; 300]);
    writer.add_plain("data/a", b"plain");
    writer.finish()
}

#[test]
fn entries_come_back_by_name_and_kind() {
    let bytes = sample();
    let archive = Archive::open(&bytes).unwrap();
    assert_eq!(archive.names("data/").collect::<Vec<_>>(), ["data/a", "data/b"]);
    assert_eq!(archive.plain("data/a"), Ok(&b"plain"[..]));
    assert_eq!(*archive.bytes("data/b").unwrap(), [b'b'; 300]);
    assert_eq!(archive.sheet("unit/walk").unwrap().len(), 3);
    assert_eq!(archive.bytes("data"), Err(ArchiveError::Missing("data".into())));
    assert_eq!(archive.sheet("data/a"), Err(ArchiveError::Kind("data/a".into())));
    assert_eq!(archive.bytes("unit/walk"), Err(ArchiveError::Kind("unit/walk".into())));
}

#[test]
fn a_deflated_sheet_is_inflated_once() {
    let (bytes, shelf) = (sample(), Shelf::new());
    let archive = Archive::open(&bytes).unwrap().with_shelf(&shelf);
    let bitmaps = |name| archive.sheet(name).unwrap().frames().map(|sprite| sprite.to_bitmap()).collect::<Vec<_>>();
    assert_eq!(bitmaps("unit/wave"), bitmaps("unit/walk"));
    assert_eq!(archive.sheet("unit/wave"), archive.sheet("unit/wave"), "the same bytes in memory");
    assert_eq!(archive.kept("data/b"), Ok(&[b'b'; 300][..]));
    assert!(std::ptr::eq(archive.kept("data/b").unwrap(), archive.kept("data/b").unwrap()));
}

#[test]
fn foreign_newer_and_truncated_files_are_refused() {
    let mut bytes = sample();
    assert!((0..bytes.len()).all(|length| Archive::open(&bytes[..length]).is_err()));
    assert_eq!(Archive::open(b"PK\x03\x04 is a zip file").err(), Some(ArchiveError::Foreign));
    bytes[4] = 2;
    assert_eq!(Archive::open(&bytes).err(), Some(ArchiveError::Version(2)));
}

#[test]
fn inflating_stops_at_the_limit() {
    let mut writer = ArchiveWriter::default();
    writer.add_bytes("huge", &vec![0; ENTRY_LIMIT + 1]);
    assert_eq!(Archive::open(&writer.finish()).unwrap().bytes("huge"), Err(ArchiveError::Damaged("huge".into())));
}

#[test]
fn borders_and_repeated_frames_take_no_room() {
    let dot = Bitmap { anchor: (50, 50), ..Bitmap::from_fn(100, 100, |x, y| u8::from((x, y) == (40, 70))) };
    let (one, two) = (Sheet::encode(std::slice::from_ref(&dot)), Sheet::encode(&[dot.clone(), dot]));
    assert_eq!((one.len(), two.len()), (4 + 26 + 1 + BOX_WIDTH, 4 + 2 * 26 + 1 + BOX_WIDTH));
    let sprite = Sheet::parse(&one).unwrap().frame(0);
    assert_eq!((sprite.bounds().left, sprite.bounds().top), (-10, 20));
    assert!(matches!(sprite.body(), Body::Opaque([1])));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Default::default() })]

    #[test]
    fn sprites_keep_every_pixel(frames in prop::collection::vec(bitmap(), 0..4)) {
        let bytes = Sheet::encode(&frames);
        let decoded: Vec<Bitmap> = Sheet::parse(&bytes).unwrap().frames().map(|sprite| sprite.to_bitmap()).collect();
        prop_assert_eq!(decoded, frames);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10_000, rng_seed: RngSeed::Fixed(208), failure_persistence: None, ..Default::default() })]

    #[test]
    fn damage_never_changes_a_compressed_entry_unnoticed(changes in prop::collection::vec(any::<(usize, u8)>(), 1..6)) {
        let mut bytes = sample();
        let length = bytes.len();
        changes.into_iter().for_each(|(at, value)| bytes[at % length] = value);
        if let Ok(archive) = Archive::open(&bytes) {
            let shelf = Shelf::new();
            for sprite in archive.names("").flat_map(|name| archive.with_shelf(&shelf).sheet(name).unwrap_or_default().frames()) {
                (-2..24).for_each(|x| _ = sprite.pixel(x, x % 3));
            }
            if let (Err(_), Ok(inflated)) = (archive.plain("data/b"), archive.bytes("data/b")) {
                prop_assert_eq!(&*inflated, [b'b'; 300]);
            }
        }
    }
}
