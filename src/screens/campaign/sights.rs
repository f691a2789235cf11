//! The campaigns in the gallery, and every page of them laid out for `check`.

use engine::{Flaw, Pen};
use library::Fault;
use referee::Match;
use rules::scenario::Action;
use rules::{Command, Level, Object, Verb};

use super::{Atlas, Debrief};
use crate::battle::Session;
use crate::menus::Menu;
use crate::{Game, Route, Sight, cutscene};

impl Game {
    /// With no mission, it shows the first.
    pub fn campaign_sight(&mut self, sight: Sight, mission: Option<&str>) -> Result<Route, Fault> {
        let id = mission.unwrap_or(&self.campaigns[0].missions[0].id).to_lowercase();
        let briefed = self.mission(&id, Some(Level::Normal))?;
        self.settings.offer_lessons = sight == Sight::Lessons;
        Ok(match sight {
            Sight::Briefing => briefed,
            Sight::Mission | Sight::Debrief => {
                let mut session = self.first_tick(&id)?;
                if sight == Sight::Debrief {
                    session.send(Ok(vec![Command::new([], Verb::Resign, Object::None)]));
                    session.tick(&self.kit.words);
                }
                self.session = Some(session);
                if sight == Sight::Debrief { Route::Results } else { Route::Resume }
            }
            _ => Route::Campaign(Some(id)),
        })
    }

    fn first_tick(&mut self, mission: &str) -> Result<Session, Fault> {
        let setup = self.mission_setup(mission, Level::Normal)?;
        let referee = Match::new(self.rules.clone(), self.doctrine.clone(), setup);
        let mut session = Session::new(referee, &self.library.files)?;
        session.tick(&self.kit.words);
        Ok(session)
    }

    /// What is wrong in drawing each mission's page and results, and each beat of each story, with where it was met.
    /// Dialogue and the list of objectives grow to fit. What cannot be read is passed over.
    pub fn campaign_flaws(&mut self) -> Vec<(Flaw, Sight)> {
        let mut flaws = Vec::new();
        let mut note = |sight, pen: Pen| flaws.extend(pen.finish().flaws().iter().map(|flaw| (flaw.clone(), sight)));
        let missions: Vec<_> = self.campaigns.iter().flat_map(|it| &it.missions).map(|it| it.id.clone()).collect();
        for id in missions {
            let Ok(setup) = self.mission_setup(&id, Level::Normal) else { continue };
            // A mission that is won has the longest line in the list, and opens the next.
            self.progress.add(id.clone(), super::Win { difficulty: Level::Normal, levels: Default::default() });
            let atlas = Atlas::new(self, Some(&id));
            note(Sight::Campaign, self.sketch_menu(&atlas));
            for action in setup.map.scenario.events.iter().flat_map(|event| &event.actions) {
                if let Action::Objective { weight, text, .. } = action {
                    let mut pen = Pen::new(&self.kit);
                    for area in self.layouts.debrief.areas(super::DebriefId::Report) {
                        Debrief::draw_objective(&mut pen, area, &(text.clone(), *weight, None));
                    }
                    note(Sight::Debrief, pen);
                }
            }
        }
        for story in self.library.story_names().iter().filter_map(|name| self.library.story(name, &self.rules).ok()) {
            story.beats.iter().for_each(|beat| note(Sight::Briefing, cutscene::sketch(beat, self)));
        }
        flaws
    }

    fn sketch_menu<M: Menu>(&self, menu: &M) -> Pen<'_> {
        let (mut form, mut pen) = (M::layout(&self.layouts).clone(), Pen::new(&self.kit));
        menu.fill(self, &mut form);
        form.draw(&mut pen, |pen| menu.draw(self, &form, pen));
        pen
    }
}
