//! A form's layout file.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::list::List;
use super::text_field::TextField;
use super::widget::{Body, Widget};
use crate::{Align, Key, Point, Rect, SCREEN};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layout<Id> {
    widgets: Vec<Entry<Id>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry<Id> {
    kind: Kind,
    id: Option<Id>,
    at: Area,
    /// The key of its words or, for a picture or frame, the name of its art.
    #[serde(default)]
    text: String,
    #[serde(default)]
    tip: String,
    #[serde(default)]
    align: Align,
    /// Presses a button from anywhere in the form.
    key: Option<Key>,
    /// How many copies stand one below another, and how far apart.
    rows: Option<(u8, u8)>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Picture,
    Frame,
    Veil,
    Heading,
    Label,
    Caption,
    Paragraph,
    Area,
    Button,
    Check,
    List,
    Menu,
    Slider,
    Field,
    /// Holds more than it shows.
    LongField,
}

#[derive(Deserialize)]
#[serde(try_from = "Rect")]
struct Area(Rect);

impl TryFrom<Rect> for Area {
    type Error = &'static str;

    fn try_from(area: Rect) -> Result<Self, Self::Error> {
        let is_sane = [area.x, area.y, area.w, area.h].iter().all(|number| (0..=SCREEN.w).contains(number));
        let fits = is_sane && !area.is_empty() && area.intersection(SCREEN) == area;
        fits.then_some(Self(area)).ok_or("a widget must lie on the 640x480 screen")
    }
}

pub fn parse<Id: DeserializeOwned + Copy>(source: &str) -> Result<Vec<Widget<Id>>, toml::de::Error> {
    let mut widgets = Vec::new();
    for entry in toml::from_str::<Layout<Id>>(source)?.widgets {
        let (rows, pitch) = entry.rows.unwrap_or((1, 0));
        widgets.extend((0..rows).map(|row| Widget {
            id: entry.id,
            row: row.into(),
            area: entry.at.0.moved(Point::new(0, i32::from(row) * i32::from(pitch))),
            text_key: entry.text.clone(),
            text: None,
            tip: entry.tip.clone(),
            align: entry.align,
            key: entry.key,
            is_enabled: true,
            is_visible: true,
            body: match entry.kind {
                Kind::Picture => Body::Picture,
                Kind::Frame => Body::Frame,
                Kind::Veil => Body::Veil,
                Kind::Heading => Body::Heading,
                Kind::Label => Body::Label,
                Kind::Caption => Body::Caption,
                Kind::Paragraph => Body::Paragraph,
                Kind::Area => Body::Area,
                Kind::Button => Body::Button(false),
                Kind::Check => Body::Check(false),
                Kind::List => Body::List(List::default()),
                Kind::Menu => Body::Menu(List::default()),
                Kind::Slider => Body::Slider { value: 0, last: 1 },
                Kind::Field => Body::Field(TextField::default()),
                Kind::LongField => Body::Field(TextField::long()),
            },
        }));
    }
    Ok(widgets)
}
