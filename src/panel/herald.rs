//! Tells the player what has happened: alerts in the corner of the field, and generals' calls with their faces.

use std::collections::VecDeque;

use engine::text::{Catalog, Ink, LINE_HEIGHT, Size};
use engine::{Align, Pen, Point, Rect};
use rules::{Call, Cell, Event, Eyes, GeneralKind, Happening, Rules, Sight, Stratagem, TICKS_A_SECOND};

use crate::places::FIELD;
use crate::team_ink;

const MOST_LINES: usize = 4;
const LINE_TICKS: u32 = 7 * TICKS_A_SECOND;
const CALL_TICKS: u32 = 4 * TICKS_A_SECOND;

struct Line {
    text: String,
    ink: Ink,
    until: u32,
}

#[derive(Default)]
pub struct Herald {
    lines: VecDeque<Line>,
    call: Option<(GeneralKind, Line)>,
    /// Where the latest news came from.
    pub last_place: Option<Cell>,
}

impl Herald {
    /// Takes in one tick's events. Returns the place of any danger among them. A spectator hears only the great news.
    pub fn hear(&mut self, events: &[Event], eyes: &impl Eyes, is_playing: bool, words: &Catalog) -> Option<Cell> {
        let now = eyes.tick();
        self.lines.retain(|line| line.until > now);
        self.call.take_if(|(_, line)| line.until <= now);
        let (mut danger, mut cast) = (None, None);
        for event in events {
            let is_own = is_playing && event.side == Some(eyes.side());
            if let Happening::Cast { stratagem, .. } = event.what {
                cast = Some(stratagem);
            } else if let Happening::Called { general, call, .. } = event.what {
                let is_free = self.call.as_ref().is_none_or(|(_, line)| line.until < now + CALL_TICKS / 2);
                if is_free && eyes.sight(event.cell) == Sight::Seen {
                    let ink = team_ink(event.side.and_then(|side| eyes.seat(side)).map_or(0, |seat| seat.colour));
                    self.call = Some((
                        general,
                        Line { text: cry(words, eyes.rules(), general, call, cast), ink, until: now + CALL_TICKS },
                    ));
                }
            } else if let Some((text, ink)) = news(event, is_own, eyes, words) {
                danger = danger.or((is_own && ink == Ink::BAD).then_some(event.cell));
                // Routine news must not lead the last-alert key away from a fight.
                if is_own && (ink == Ink::BAD || self.lines.iter().all(|line| line.ink != Ink::BAD)) {
                    self.last_place = Some(event.cell);
                }
                self.announce(text, ink, now);
            }
        }
        danger
    }

    /// Adds a line at a tick.
    pub fn announce(&mut self, text: String, ink: Ink, now: u32) {
        self.lines.retain(|line| line.text != text);
        self.lines.push_back(Line { text, ink, until: now + LINE_TICKS });
        self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
    }

    /// News that is not of the battle.
    pub fn tell(&mut self, text: String, now: u32) {
        self.lines.push_back(Line { text, ink: Ink::GOLD, until: now + LINE_TICKS });
    }

    /// It keeps above `floor`.
    pub fn draw(&self, pen: &mut Pen, rules: &Rules, floor: i32) {
        let typeface = pen.kit.typeface;
        for (row, line) in (1..).zip(self.lines.iter().rev()) {
            let width = (typeface.width(&line.text, Size::Normal) + 10).min(FIELD.w);
            let area = Rect::new(FIELD.x, floor - 2 - row * LINE_HEIGHT, width, LINE_HEIGHT);
            pen.veil(area);
            pen.text(&line.text, Rect { x: area.x + 5, w: area.w - 5, ..area }, Align::Left, line.ink);
        }
        if let Some((general, line)) = &self.call {
            let (id, name) = (&rules[*general].id, pen.kit.words.name("general", &rules[*general].id));
            let width =
                (typeface.width(&line.text, Size::Normal).max(typeface.width(&name, Size::Normal)) + 50).min(FIELD.w);
            let area = Rect::new(FIELD.x + 2, floor - MOST_LINES as i32 * LINE_HEIGHT - 50, width, 44);
            pen.frame("frame/tip", area);
            pen.sprite(&format!("face/{id}"), 0, area.corner() + Point::new(6, 7));
            let first = Rect::new(area.x + 42, area.y + 4, width - 46, LINE_HEIGHT);
            pen.text(&name, first, Align::Left, line.ink);
            pen.text(&line.text, first.moved(Point::new(0, LINE_HEIGHT)), Align::Left, Ink::PLAIN);
        }
    }
}

/// A general charges and challenges in his own words, and a stratagem has its own, if there are any.
fn cry(words: &Catalog, rules: &Rules, general: GeneralKind, call: Call, cast: Option<Stratagem>) -> String {
    let own = match (call, cast) {
        (Call::Charge | Call::Challenge, _) => words.find(&format!("cry.{}", rules[general].id)),
        (Call::Scheme, Some(stratagem)) => words.find(&format!("stratagem.{}.cry", <&str>::from(stratagem))),
        _ => None,
    };
    own.map_or_else(|| words.name("call", call.into()), str::to_owned)
}

fn news(event: &Event, is_own: bool, eyes: &impl Eyes, words: &Catalog) -> Option<(String, Ink)> {
    let rules = eyes.rules();
    let about = |key: &str, family: &str, id: &str| words.fill(key, &[("name", &words.name(family, id))]);
    let raised = |key: &str, family: &str, id: &str, level: u8| {
        words.fill(key, &[("name", &words.name(family, id)), ("level", &level)])
    };
    let army = |key| Some(about(key, "army", &rules[eyes.seat(event.side?)?.lord].id));
    Some(match event.what {
        Happening::WindWarning { toward } => (about("news.wind-warning", "wind", toward.turned(4).into()), Ink::GOLD),
        Happening::WindShifted { toward } => (about("news.wind-shifted", "wind", toward.turned(4).into()), Ink::GOLD),
        Happening::Defeated => (army("news.defeated")?, team_ink(eyes.seat(event.side?)?.colour)),
        Happening::Exposed => (army("news.exposed")?, team_ink(eyes.seat(event.side?)?.colour)),
        Happening::Died { general: Some(who), by, .. } if is_own || by == Some(eyes.side()) => {
            (about("news.fallen", "general", &rules[who].id), if is_own { Ink::BAD } else { Ink::GOOD })
        }
        _ if !is_own => return None,
        Happening::Alarm { building } => {
            (words.get(if building { "news.base-attacked" } else { "news.army-attacked" }), Ink::BAD)
        }
        Happening::Razed { kind, by: Some(_), .. } if !rules[kind].rampart => {
            (about("news.razed", "building", &rules[kind].id), Ink::BAD)
        }
        Happening::SiteBlocked { kind } => (about("news.site-blocked", "building", &rules[kind].id), Ink::BAD),
        Happening::Built { kind, .. } if !rules[kind].rampart => {
            (about("news.built", "building", &rules[kind].id), Ink::GOOD)
        }
        Happening::Trained { kind, .. } => (about("news.trained", "unit", &rules[kind].id), Ink::PLAIN),
        Happening::Recruited { general, .. } => (about("news.recruited", "general", &rules[general].id), Ink::GOOD),
        Happening::Researched { kind, level } => {
            (raised("news.researched", "research", &rules[kind].id, level), Ink::GOOD)
        }
        Happening::Promoted { general, level, .. } => {
            (raised("news.promoted", "general", &rules[general].id, level), Ink::GOOD)
        }
        _ => return None,
    })
}
