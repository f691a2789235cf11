//! Shows a label: its picture, and what it says in the player's language.

use std::rc::Rc;

use chronicle::{Label, Listed, Name, Thumbnail};
use engine::text::{Catalog, Ink, LINE_HEIGHT};
use engine::{Align, Pen, Rect, Surface};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use panel::{clock, team_ink};

/// Made once for the chosen file, so that an unchanged picture is not drawn again.
pub struct Cover {
    label: Label,
    picture: Rc<Surface>,
}

impl Cover {
    pub fn new(label: &Label) -> Self {
        let mut picture = Surface::new(Thumbnail::WIDTH as i32, Thumbnail::HEIGHT as i32);
        let bounds = picture.bounds();
        for ((_, row), pixels) in picture.canvas().rows(bounds).zip(label.thumbnail.0.chunks(Thumbnail::WIDTH)) {
            row.copy_from_slice(pixels);
        }
        Self { label: label.clone(), picture: Rc::new(picture) }
    }

    /// The picture in a well at the top of an area, and as many lines as there is room for below it.
    pub fn draw(&self, pen: &mut Pen, area: Rect) {
        let (words, size) = (&pen.kit.words, self.picture.bounds());
        let picture = Rect { x: area.centre().x - size.w / 2, y: area.y + 2, ..size };
        pen.frame("frame/well", picture.inset(-2));
        pen.picture(&self.picture, picture.corner());
        let time = words.fill("saves.clock", &[("time", &clock(self.label.tick))]);
        let place = place(words, self.label.mission.as_deref(), self.label.map.as_deref());
        let armies = self.label.armies.iter().map(|(lord, colour)| (known(words, "army", lord), team_ink(*colour)));
        let lines = [(place, Ink::GOLD), (time, Ink::PLAIN)].into_iter().chain(armies);
        let rows = (picture.bottom() + 6..=area.bottom() - LINE_HEIGHT).step_by(LINE_HEIGHT as usize);
        for (y, (line, ink)) in rows.zip(lines) {
            pen.text(&line, Rect { y, h: LINE_HEIGHT, ..area }, Align::Centre, ink);
        }
    }
}

/// The mission or the map.
pub fn place(words: &Catalog, mission: Option<&str>, map: Option<&str>) -> String {
    let named = mission.map(|id| known(words, "mission", id)).or_else(|| map.map(|id| known(words, "map", id)));
    named.unwrap_or_else(|| words.get("saves.own-map"))
}

pub fn title(words: &Catalog, name: &Name) -> String {
    match name {
        Name::Given(name) => name.clone(),
        Name::Numbered(series, number) => {
            words.fill(&format!("series.{}", <&str>::from(series)), &[("number", number)])
        }
    }
}

/// A number says nothing of a file, so its place is added.
pub fn entry(words: &Catalog, file: &Listed) -> String {
    let name = title(words, &file.name);
    let (Name::Numbered(..), Ok(label)) = (&file.name, &file.label) else { return name };
    let place = place(words, label.mission.as_deref(), label.map.as_deref());
    words.fill("saves.entry", &[("name", &name), ("place", &place)])
}

/// Milliseconds since 1970 by the local clock, in the one order that no language misreads.
pub fn date(written: u64) -> String {
    let time = i64::try_from(written).ok().and_then(|written| Timestamp::from_millisecond(written).ok());
    TimeZone::system().to_datetime(time.unwrap_or_default()).strftime("%Y-%m-%d %H:%M").to_string()
}

/// A file may come from a mod whose words are not here.
fn known(words: &Catalog, family: &str, id: &str) -> String {
    words.find(&format!("{family}.{id}")).unwrap_or(id).to_owned()
}
