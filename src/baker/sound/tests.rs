use super::*;

fn render(text: &str, take: u16) -> Result<Vec<i16>, BakeError> {
    let files: Files = [("data/sounds/a.sound", text)].into_iter().collect();
    let book = Book::read(&files)?;
    book.render(&book.0[0], &Heading::read(&book.0[0]).unwrap(), take)
}

#[test]
fn a_tone_has_its_pitch_start_and_level() {
    let text = "sound a level -20\n  play b at 0.5 scale 2\npart b\n  tone 220 hold 1 fall 0.01";
    let samples = render(text, 1).unwrap();
    let (before, second) = samples.split_at(RATE as usize / 2);
    assert!(before.iter().all(|&sample| sample == 0));
    let second = &second[..RATE as usize];
    assert!(second.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count().abs_diff(440) <= 1);
    let level = (second.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / f64::from(RATE)).sqrt();
    assert!((level / 3276.7 - 1.0).abs() < 0.02, "{level}");
}

#[test]
fn takes_differ_but_each_is_the_same_every_time() {
    let text = "sound a takes 2\n  repeat 3\n    noise band 500~900 2 at 0>0.2";
    assert_eq!(render(text, 1), render(text, 1));
    assert_ne!(render(text, 1), render(text, 2));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (body, cause) in [
        ("hum 50", "`hum` is not tone, saw, noise, play or repeat"),
        ("tone 50 fall 99", "99 is not from 0 to 10 seconds"),
        ("play b", "no sound or part is named `b`"),
        ("play a", "it plays itself, or has more than 5000 layers"),
    ] {
        let error = render(&format!("sound a\n  {body}"), 1).unwrap_err();
        assert_eq!(error.to_string(), format!("data/sounds/a.sound:2: {cause}"));
    }
}
