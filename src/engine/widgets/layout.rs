//! A form's layout file.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use super::list::List;
use super::text_field::TextField;
use super::widget::{Body, Widget};
use crate::{Align, Key, Point, Rect, SCREEN};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layout {
    widgets: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    kind: Kind,
    /// Only a name here, so that all forms share one parser.
    id: Option<Spanned<String>>,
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
    /// Shows a star for each character.
    Password,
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

impl Kind {
    fn body(self) -> Body {
        match self {
            Self::Picture => Body::Picture,
            Self::Frame => Body::Frame,
            Self::Veil => Body::Veil,
            Self::Heading => Body::Heading,
            Self::Label => Body::Label,
            Self::Caption => Body::Caption,
            Self::Paragraph => Body::Paragraph,
            Self::Area => Body::Area,
            Self::Button => Body::Button(false),
            Self::Check => Body::Check(false),
            Self::List => Body::List(List::default()),
            Self::Menu => Body::Menu(List::default()),
            Self::Slider => Body::Slider { value: 0, last: 1 },
            Self::Field => Body::Field(TextField::default()),
            Self::LongField => Body::Field(TextField::long()),
            Self::Password => Body::Field(TextField::password()),
        }
    }
}

pub fn parse<Id: DeserializeOwned + Copy>(source: &str) -> Result<Vec<Widget<Id>>, toml::de::Error> {
    let mut widgets = Vec::new();
    for entry in entries(source)? {
        let (rows, pitch) = entry.rows.unwrap_or((1, 0));
        let value = |name: Spanned<String>| Spanned::new(name.span(), DeValue::String(name.into_inner().into()));
        let id = entry.id.map(|name| Id::deserialize(ValueDeserializer::from(value(name)))).transpose()?;
        widgets.extend((0..rows).map(|row| Widget {
            id,
            row: row.into(),
            area: entry.at.0.moved(Point::new(0, i32::from(row) * i32::from(pitch))),
            text_key: entry.text.clone(),
            text: None,
            tip: entry.tip.clone(),
            align: entry.align,
            key: entry.key,
            is_enabled: true,
            is_visible: true,
            body: entry.kind.body(),
        }));
    }
    Ok(widgets)
}

fn entries(source: &str) -> Result<Vec<Entry>, toml::de::Error> {
    toml::from_str(source).map(|Layout { widgets }| widgets)
}
