//! The campaign map, on which a campaign, a mission and a difficulty are chosen.

use engine::text::{Ink, Size};
use engine::widgets::{Change, Form, Item, Signal};
use engine::{Align, Button, Input, Mouse, MouseAction, Pen, Point, Rect, SCREEN};
use library::{Campaign, Mission};
use rules::Level;
use serde::Deserialize;

use crate::layouts::Layouts;
use crate::menus::{Menu, Question};
use crate::{Game, Route};

/// The campaign that a first-time player is offered.
const LESSONS: &str = "lessons";
/// Around a pin's foot.
const PIN: Rect = Rect::new(-4, -32, 26, 34);

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AtlasId {
    Window,
    Campaigns,
    Difficulty,
    Missions,
    Aim,
    History,
    Back,
    Start,
}

pub struct Atlas {
    campaign: usize,
    mission: usize,
}

impl Atlas {
    /// It opens at a mission, or else where the player left off.
    pub fn new(game: &mut Game, mission: Option<&str>) -> Self {
        game.read_progress();
        // Whoever has a progress file to be told about is not new.
        game.settings.offer_lessons &= game.notices.is_empty();
        let is_begun = |campaign: &Campaign| game.progress.next_in(campaign).is_some_and(|next| next > 0);
        let is_unfinished = |campaign: &Campaign| game.progress.next_in(campaign).is_some();
        let has = |campaign: &Campaign| campaign.missions.iter().position(|it| Some(it.id.as_str()) == mission);
        let named = game.campaigns.iter().enumerate().find_map(|(index, campaign)| Some((index, has(campaign)?)));
        named.map(|(campaign, mission)| Self { campaign, mission }).unwrap_or_else(|| {
            let first = |test: &dyn Fn(&Campaign) -> bool| game.campaigns.iter().position(test);
            Self::of_campaign(game, first(&is_begun).or_else(|| first(&is_unfinished)).unwrap_or(0))
        })
    }

    fn of_campaign(game: &Game, campaign: usize) -> Self {
        Self { campaign, mission: game.progress.next_in(&game.campaigns[campaign]).unwrap_or(0) }
    }

    fn is_open(&self, game: &Game) -> bool {
        game.progress.is_open(&game.campaigns[self.campaign], self.mission)
    }

    fn start(&self, game: &mut Game) -> Option<Route> {
        let id = self.is_open(game).then(|| game.campaigns[self.campaign].missions[self.mission].id.clone())?;
        game.mission(&id, None).map_err(|fault| game.report(&fault)).ok()
    }

    /// Missions that share a place stand side by side.
    fn pins<'a>(&self, game: &'a Game) -> impl Iterator<Item = (&'a Mission, Point)> {
        let missions = &game.campaigns[self.campaign].missions;
        missions.iter().enumerate().map(|(index, mission)| {
            let before = missions[..index].iter().filter(|other| other.place == mission.place).count();
            (mission, mission.place + Point::new(before as i32 * PIN.w, 0))
        })
    }
}

impl Menu for Atlas {
    type Id = AtlasId;

    fn layout(layouts: &Layouts) -> &Form<AtlasId> {
        &layouts.campaign
    }

    fn fill(&self, game: &Game, form: &mut Form<AtlasId>) {
        let (words, campaign) = (&game.kit.words, &game.campaigns[self.campaign]);
        let names = game.campaigns.iter().map(|campaign| words.name("campaign", &campaign.id));
        form.set(AtlasId::Campaigns, |menu| menu.offer(names.clone(), self.campaign));
        let level = |level: Level| words.name("difficulty", level.into());
        form.set(AtlasId::Difficulty, |menu| menu.offer(Level::ALL.map(level), game.settings.difficulty as usize));
        let missions = campaign.missions.iter().enumerate().map(|(place, mission)| Item {
            text: format!("{}. {}", place + 1, words.name("mission", &mission.id)),
            detail: match game.progress.wins.get(&mission.id) {
                Some(win) => words.fill("campaign.won", &[("difficulty", &level(win.difficulty))]),
                None if game.progress.is_open(campaign, place) => String::new(),
                None => words.get("campaign.locked"),
            },
            swatch: None,
        });
        form.set(AtlasId::Missions, |list| list.offer(missions.clone(), self.mission));
        let key = format!("mission.{}", campaign.missions[self.mission].id);
        let aim = if self.is_open(game) { words.name(&key, "aim") } else { words.get("campaign.locked.about") };
        form.set(AtlasId::Aim, |text| text.say(aim.clone()));
        form.set(AtlasId::History, |text| text.say(words.name(&key, "history")));
        form.set(AtlasId::Start, |button| button.enable(self.is_open(game)));
    }

    fn answer(&mut self, game: &mut Game, Signal { id, change, .. }: Signal<AtlasId>) -> Option<Route> {
        match (id, change) {
            (AtlasId::Back, _) => return Some(Route::Title),
            (AtlasId::Start | AtlasId::Missions, Change::Pressed) => return self.start(game),
            (AtlasId::Campaigns, Change::Chosen(index)) => *self = Self::of_campaign(game, index),
            (AtlasId::Missions, Change::Chosen(index)) => self.mission = index,
            (AtlasId::Difficulty, Change::Chosen(index)) => game.settings.difficulty = Level::ALL[index],
            _ => {}
        }
        None
    }

    fn question(&self, game: &Game) -> Option<Question> {
        let is_new = game.settings.offer_lessons && game.progress.wins.is_empty();
        (is_new && game.campaigns[self.campaign].id == LESSONS)
            .then(|| Question { heading: format!("campaign.{LESSONS}"), message: game.kit.words.get("campaign.offer") })
    }

    fn decide(&mut self, game: &mut Game, is_yes: bool) -> Option<Route> {
        // The dialog may only have told of a fault.
        self.question(game)?;
        game.settings.offer_lessons = false;
        if is_yes {
            return self.start(game);
        }
        *self = Self::of_campaign(game, (self.campaign + 1) % game.campaigns.len());
        None
    }

    fn intercept(&mut self, game: &mut Game, input: &Input) -> bool {
        let &Input::Mouse(Mouse { at, action: MouseAction::Press { button: Button::Left, .. }, .. }) = input else {
            return false;
        };
        let clicked = self.pins(game).position(|(_, foot)| PIN.moved(foot).contains(at));
        clicked.inspect(|&place| self.mission = place).is_some()
    }

    fn draw(&self, game: &Game, form: &Form<AtlasId>, pen: &mut Pen) {
        let campaign = &game.campaigns[self.campaign];
        for (place, (mission, foot)) in self.pins(game).enumerate() {
            let is_shut = !game.progress.is_open(campaign, place);
            pen.sprite("mark/banner", usize::from(game.progress.is_won(mission)) + 2 * usize::from(is_shut), foot);
        }
        if let Some((mission, foot)) = self.pins(game).nth(self.mission) {
            let name = game.kit.words.name("mission", &mission.id);
            let width = (game.kit.typeface.width(&name, Size::Normal) + 16).min(SCREEN.w);
            let mut label = Rect::new((foot.x + 8 - width / 2).clamp(0, SCREEN.w - width), foot.y + 2, width, 24);
            if let Some(window) = form.areas(AtlasId::Window).find(|window| window.overlaps(label)) {
                label.x = window.x - width;
            }
            pen.frame("frame/tip", label);
            pen.text(&name, label, Align::Centre, Ink::GOLD);
        }
    }
}
