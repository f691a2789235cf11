//! The gallery's pictures of files, made in memory so that they are the same on every machine.

use std::path::PathBuf;

use chronicle::{Damage, Label, Listed, Name, Reel, Replay, Save, Series, View};
use library::Fault;
use referee::Match;
use rules::{Side, TICKS_A_SECOND};

use super::{Purpose, Recovery, ShelfMenu, label};
use crate::battle::Session;
use crate::{Game, Route};

/// Noon of a winter's day.
const WRITTEN: u64 = 1_798_891_200_000;
const REPLAY_TICKS: u32 = 20 * TICKS_A_SECOND;

impl Game {
    pub(crate) fn shelf_sight(&self, purpose: Purpose, referee: Match) -> Route {
        let label = label(&self.library, &referee, &view(&referee));
        let series = if purpose == Purpose::Watch { &[Series::Recording] } else { &[Series::Quick, Series::Auto][..] };
        let given = ["map.changban", "map.red-cliffs"].map(|key| Name::Given(self.kit.words.get(key)));
        let names =
            given.into_iter().chain(series.iter().flat_map(|&it| [2, 1].map(|number| Name::Numbered(it, number))));
        let listed = names.zip(0..).map(|(name, age)| Listed {
            label: if age == 1 { Err(Damage::Truncated.in_file("".as_ref())) } else { Ok(Label::clone(&label)) },
            written: WRITTEN - age * 420_000,
            path: PathBuf::new(),
            name,
        });
        let menu = ShelfMenu::of(purpose, listed.collect());
        Route::Shelf(Box::new(if purpose == Purpose::Save { menu.suggesting(self, referee.battle()) } else { menu }))
    }

    pub(crate) fn recovery_sight(&self, referee: Match) -> Route {
        let save = Save { view: view(&referee), referee };
        Route::Recovery(Box::new(Recovery::new(self, save, Some("redcliffs/crashes/1798891200-1.replay".into()))))
    }

    pub(crate) fn replay_sight(&mut self, mut referee: Match) -> Result<Route, Fault> {
        let (label, focus) = (label(&self.library, &referee, &view(&referee)), view(&referee).focus);
        let reel = Reel::new(&referee, &label);
        (0..REPLAY_TICKS).for_each(|_| referee.step());
        let replay = reel.and_then(|reel| reel.finish(&referee, &Label { tick: referee.battle().tick(), ..label }));
        let replay = replay.and_then(Replay::decode).map_err(|damage| damage.in_file("".as_ref()))?;
        let mut session = Session::of_replay(replay, &self.library.files)?;
        session.field.centre_on(focus);
        (0..REPLAY_TICKS / 8).for_each(|_| session.tick(&self.kit.words));
        self.session = Some(session);
        Ok(Route::Resume)
    }
}

/// The first side's, on whoever of it is fighting.
fn view(referee: &Match) -> View {
    let mut fighters = referee.battle().figures(None).filter(|it| it.view.id.side == Side(0) && it.view.engaged);
    let home = View::at_home(referee);
    View { player: Some(Side(0)), focus: fighters.next().map_or(home.focus, |figure| figure.at), ..home }
}
