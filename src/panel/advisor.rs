//! Leads a new player through a first game, one step at a time.

use engine::text::{Ink, LINE_HEIGHT};
use engine::{Align, Pen, Rect};
use rules::{Doing, Eyes, Product, Resource, Stage};
use strum::{IntoStaticStr, VariantArray};

use crate::places::{FIELD, TROOP_BAR_HEIGHT, TROOP_BAR_PITCH};

const WIDTH: i32 = 300;
const WORKERS: usize = 10;
const SOLDIERS: usize = 6;

/// Each is worded by the string `advice.<step>`.
#[derive(Clone, Copy, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
enum Step {
    Wood,
    Gold,
    Workers,
    Farm,
    Camp,
    Soldiers,
    General,
    Troop,
    Attack,
}

#[derive(Default)]
pub struct Advisor {
    step: usize,
}

impl Advisor {
    /// Passes every step that the player has taken.
    pub fn watch(&mut self, eyes: &impl Eyes) {
        if eyes.troops().any(|troop| !troop.members.is_empty()) {
            self.step = self.step.max(Step::Attack as usize);
        }
        while Step::VARIANTS.get(self.step).is_some_and(|&step| is_taken(step, eyes)) {
            self.step += 1;
        }
    }

    /// A loaded game is not a first game.
    pub fn dismiss(&mut self) {
        self.step = Step::VARIANTS.len();
    }

    pub fn draw(&self, pen: &mut Pen, eyes: &impl Eyes) {
        let Some(step) = Step::VARIANTS.get(self.step) else { return };
        let text = pen.kit.words.name("advice", step.into());
        let height = pen.kit.typeface.wrap(&text, WIDTH - 14).len() as i32 * LINE_HEIGHT + 14;
        let mut area = Rect::new(FIELD.right() - WIDTH - 2, FIELD.y + 2, WIDTH, height);
        if eyes.troops().count() as i32 * TROOP_BAR_PITCH > area.x {
            area.y += TROOP_BAR_HEIGHT;
        }
        pen.frame("frame/tip", area);
        pen.paragraph(&text, area.inset(7), Align::Left, Ink::PLAIN);
    }
}

fn is_taken(step: Step, eyes: &impl Eyes) -> bool {
    let rules = eyes.rules();
    let gathers =
        |wanted| eyes.own_units().any(|unit| matches!(unit.doing, Some(Doing::Gathering(at, _)) if at == wanted));
    let queued = || eyes.own_buildings().filter_map(|building| eyes.production(building.id)).flat_map(|it| it.queue);
    let units = || {
        let coming = queued().filter_map(|product| if let Product::Unit(kind) = product { Some(kind) } else { None });
        eyes.own_units().map(|unit| unit.kind).chain(coming).map(|kind| &rules[kind])
    };
    let trains_soldiers = |kind| rules.units.iter().any(|(_, unit)| unit.is_soldier() && unit.made_at == Some(kind));
    match step {
        Step::Wood => gathers(Resource::Wood),
        Step::Gold => gathers(Resource::Gold),
        Step::Workers => units().filter(|unit| unit.is_worker()).count() >= WORKERS,
        Step::Farm => eyes.own_buildings().any(|building| rules[building.kind].yields.is_some()),
        Step::Camp => {
            eyes.own_buildings().any(|building| building.stage == Stage::Standing && trains_soldiers(building.kind))
        }
        Step::Soldiers => units().filter(|unit| unit.is_soldier()).count() >= SOLDIERS,
        Step::General => eyes.troops().next().is_some(),
        Step::Troop => eyes.troops().any(|troop| !troop.members.is_empty()),
        Step::Attack => eyes.own_units().any(|unit| {
            matches!(unit.doing, Some(Doing::Advancing(_) | Doing::Attacking(_))) && unit.general.is_some()
        }),
    }
}
