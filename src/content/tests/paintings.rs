//! What the game relies on in the baked paintings.

use formats::Bitmap;

fn first_frames(prefix: &str) -> Vec<(&'static str, Bitmap)> {
    let archive = content::archive();
    let names = archive.names(prefix).filter(|name| !name.ends_with(".palette"));
    names.map(|name| (name, archive.sheet(name).unwrap().frame(0).to_bitmap())).collect()
}

#[test]
fn no_picture_lets_the_last_screen_show_through() {
    let pictures = first_frames("picture/");
    assert!(!pictures.is_empty());
    for (name, picture) in pictures {
        assert!(!picture.pixels.contains(&0), "{name} has a hole");
    }
}

#[test]
fn no_two_generals_look_alike() {
    for prefix in ["portrait/", "face/"] {
        let likenesses = first_frames(prefix);
        assert!(likenesses.len() >= 36);
        for (index, (name, one)) in likenesses.iter().enumerate() {
            for (other_name, other) in &likenesses[..index] {
                let differing = one.pixels.iter().zip(&other.pixels).filter(|(a, b)| a != b).count();
                assert!(differing * 3 > one.pixels.len(), "{name} and {other_name} differ in {differing} pixels");
            }
        }
    }
}
