//! The goal language of `plans/<mission>.plan`, which `docs/missions.md` describes.

use rules::scenario::{Action, Amount, Clause, Incident, Name, Place, Trigger, Who};
use rules::{Cell, Map, Rules, Verb};

/// One way of playing a mission.
#[derive(Clone, Default)]
pub struct Plan {
    /// The event that it is to lose by; `None` for the plan that wins.
    pub defeat: Option<Name>,
    pub goals: Vec<Goal>,
    /// Events added to the map, to bring about a defeat.
    pub mishaps: Vec<Incident>,
}

#[derive(Clone)]
pub enum Goal {
    Give(Order),
    /// Gives it again and again, to whoever is idle.
    Keep(Order),
    /// Ends all that is kept up.
    Cease,
    /// Leaves workers and buildings to a computer player.
    Steward,
    Wait(u32),
    Until(Name),
    UntilAny(Who),
    UntilNone(Who),
}

#[derive(Clone)]
pub struct Order {
    pub subject: Who,
    pub verb: Verb,
    pub target: Target,
}

#[derive(Clone)]
pub enum Target {
    None,
    Cell(Cell),
    /// The nearest of these that the player knows of, or else their region.
    Nearest(Who),
}

pub struct Reader<'a> {
    pub rules: &'a Rules,
    pub map: &'a Map,
}

impl Reader<'_> {
    pub fn plans(&self, text: &str) -> Vec<Plan> {
        let mut plans: Vec<Plan> = Vec::new();
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let words: Vec<&str> = line.trim_matches(['[', ']']).split_whitespace().collect();
            let read = self.read(&words, &mut plans);
            assert!(read.is_some(), "a plan has the bad line `{line}`");
        }
        plans
    }

    fn read(&self, words: &[&str], plans: &mut Vec<Plan>) -> Option<()> {
        match words {
            ["win"] => plans.push(Plan::default()),
            ["lose", event] => plans.push(Plan { defeat: Some(self.event(event)?), ..Plan::default() }),
            ["as", "win"] => plans.last_mut()?.goals = plans.first()?.goals.clone(),
            ["mishap", event, keyword, rest @ ..] => {
                let mishaps = &mut plans.last_mut()?.mishaps;
                mishaps.push(Incident {
                    notes: Vec::new(),
                    name: Name(format!("mishap-{}", mishaps.len())),
                    repeat: Some(Amount([2; 3])),
                    triggers: vec![Trigger::After { event: self.event(event)?, seconds: Amount([2; 3]) }],
                    actions: vec![Action::from_words(keyword, rest, self.rules).ok()?],
                });
            }
            _ => plans.last_mut()?.goals.push(self.goal(words)?),
        }
        Some(())
    }

    fn goal(&self, words: &[&str]) -> Option<Goal> {
        Some(match words {
            ["keep", order @ ..] => Goal::Keep(self.order(order)?),
            ["cease"] => Goal::Cease,
            ["steward"] => Goal::Steward,
            ["wait", seconds] => Goal::Wait(seconds.parse().ok()?),
            ["until", event] => Goal::Until(self.event(event)?),
            ["until", "any", who] => Goal::UntilAny(self.who(who)?),
            ["until", "no", who] => Goal::UntilNone(self.who(who)?),
            order => Goal::Give(self.order(order)?),
        })
    }

    fn order(&self, words: &[&str]) -> Option<Order> {
        let (subject, words) = words.split_first()?;
        let (verb, rest) = match words {
            ["move", rest @ ..] => (Verb::Move, rest),
            ["attack", rest @ ..] => (Verb::Attack, rest),
            ["hold", rest @ ..] => (Verb::Hold, rest),
            ["gather", rest @ ..] => (Verb::Gather, rest),
            ["challenge", rest @ ..] => (Verb::Challenge, rest),
            ["board", rest @ ..] => (Verb::Board, rest),
            ["unload", rest @ ..] => (Verb::Unload, rest),
            ["join", rest @ ..] => (Verb::Join, rest),
            ["form", id, rest @ ..] => (Verb::Formation(self.rules.formations.find(id)?), rest),
            ["cast", id, rest @ ..] => (Verb::Stratagem(id.parse().ok()?), rest),
            ["train", id, rest @ ..] => (Verb::Train(self.rules.units.find(id)?), rest),
            ["build", id, rest @ ..] => (Verb::Build(self.rules.buildings.find(id)?), rest),
            _ => return None,
        };
        let target = match rest {
            [] => Target::None,
            [who] if who.contains(':') => Target::Nearest(self.who(who)?),
            [place] => Target::Cell(self.map.scenario.region(&Place(place.to_string()))?.middle()),
            _ => return None,
        };
        Some(Order { subject: self.who(&format!("0:{subject}"))?, verb, target })
    }

    /// `SEAT:SORT` or `SEAT:SORT:REGION`.
    fn who(&self, word: &str) -> Option<Who> {
        let words: Vec<&str> = word.split(':').chain([Place::ANYWHERE]).take(3).collect();
        let Trigger::Enter { who } = Trigger::from_words("enter", &words, self.rules).ok()? else { return None };
        (who.place.0 == Place::ANYWHERE || self.map.scenario.region(&who.place).is_some()).then_some(who)
    }

    fn event(&self, word: &str) -> Option<Name> {
        self.map.scenario.events.iter().map(|event| &event.name).find(|name| name.0 == word).cloned()
    }
}
