//! How to play, a topic to a page.

use engine::widgets::{Change, Form, Signal};
use engine::{Pen, Point, Rect};
use serde::Deserialize;

use super::Menu;
use crate::layouts::Layouts;
use crate::{Game, Route};

/// Each topic's strings, `help.<topic>` and `help.<topic>.text`, and its icons.
const TOPICS: [(&str, &[&str]); 9] = [
    ("victory", &["headquarters", "infantry-camp", "archery-camp", "stable", "siege-works"]),
    ("orders", &["order-move", "order-attack", "order-stop", "order-hold", "order-patrol", "order-rally"]),
    ("economy", &["worker", "village", "farm", "lumber-yard", "mine", "granary", "market"]),
    ("army", &["spearmen", "cavalry", "archers", "swordsmen", "catapult", "tower", "wall"]),
    ("troops", &["order-recruit", "general-horse", "order-form-troop", "order-formations", "banner"]),
    ("stratagems", &["stratagem-inspire", "stratagem-heal", "stratagem-fire", "stratagem-ambush", "stratagem-logs"]),
    ("fleet", &["dock", "fast-boat", "transport", "warship", "chained-ships", "order-unload"]),
    ("fire", &["stratagem-fire", "fire-ship", "order-ignite"]),
    ("duels", &["order-duel", "stance-strike", "stance-guard", "stance-feint"]),
];

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HelpId {
    Topics,
    Icons,
    Text,
    Back,
}

#[derive(Default)]
pub struct Help {
    topic: usize,
}

impl Menu for Help {
    type Id = HelpId;

    fn layout(layouts: &Layouts) -> &Form<HelpId> {
        &layouts.help
    }

    fn fill(&self, game: &Game, form: &mut Form<HelpId>) {
        let words = &game.kit.words;
        form.set(HelpId::Topics, |list| list.offer(TOPICS.map(|(topic, _)| words.name("help", topic)), self.topic));
        form.set(HelpId::Text, |text| text.say(words.get(&format!("help.{}.text", TOPICS[self.topic].0))));
    }

    fn answer(&mut self, _: &mut Game, signal: Signal<HelpId>) -> Option<Route> {
        if let Change::Chosen(topic) = signal.change {
            self.topic = topic;
        }
        (signal.id == HelpId::Back).then_some(Route::Resume)
    }

    fn draw(&self, _: &Game, form: &Form<HelpId>, pen: &mut Pen) {
        for row in form.areas(HelpId::Icons) {
            for (x, icon) in (row.x..).step_by(52).zip(TOPICS[self.topic].1) {
                pen.frame("frame/slot", Rect::new(x, row.y, 46, 46));
                pen.sprite(&format!("icon/{icon}"), 0, Point::new(x + 3, row.y + 3));
            }
        }
    }
}
