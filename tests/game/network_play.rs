//! Real processes over real sockets on loopback, and the real screens over a link in memory.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use engine::{Input, Key, Point};
use network::{Bot, Build, Charter, Ether, Faults, Guest, Host, Introduction, Secret};
use referee::Terms;
use rules::{Cell, Command, Controller, Dice, Eyes, Level, Opening, Setup, Side, Verb};
use screens::{Game, Home, Launch, Route};

use crate::player::{Player, library};
use crate::program::{output_of, redcliffs_in, refusal_of};

/// Ends with the test, however that ends.
struct Running(Child);

impl Running {
    fn start(folder: &Path, line: &str) -> Self {
        Self(redcliffs_in(folder).args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn summary(mut self) -> String {
        let output = std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap();
        assert!(self.0.wait().unwrap().success(), "{:?}", self.0.stderr.take().map(std::io::read_to_string));
        output
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn eight_bots_and_their_host_end_with_one_hash() {
    let home = tempfile::tempdir().unwrap();
    let mut host =
        Running::start(home.path(), "serve --bind 127.0.0.1:0 --map jingzhou --seats 8 --password wind --ticks 601");
    let mut greeting = String::new();
    BufReader::new(host.0.stderr.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    let address = greeting.trim().strip_prefix("listening on ").unwrap();
    assert!(refusal_of(home.path(), &format!("join {address} --bot easy"), 1).contains("password is wrong"));
    let bots = [(); 8].map(|()| Running::start(home.path(), &format!("join {address} --password wind --bot hard")));
    let (summaries, hosts) = (bots.map(Running::summary), host.summary());
    assert!(summaries.iter().all(|summary| *summary == hosts), "{summaries:?} {hosts}");
    let summary: serde_json::Value = serde_json::from_str(&hosts).unwrap();
    assert!(summary["tick"] == 601 && (0..8).all(|seat| summary["commands"][seat].as_u64() > Some(0)), "{hosts}");
}

/// A lobby for two on a link in memory.
struct Table {
    host: Host,
    ether: Ether,
    build: Build,
    players: Vec<Player>,
    bot: Option<Bot>,
}

impl Table {
    fn new() -> Self {
        let (library, ether) = (library(), Ether::new(Faults::default(), 0));
        let rules = library.rules().unwrap();
        let setup =
            Setup::skirmish(&rules, library.map("changban".as_ref(), &rules).unwrap(), 1, [Controller::Human; 2]);
        let (build, doctrine) = (Build::of(&rules), library.doctrine(&rules).unwrap());
        let charter = Charter {
            terms: Terms { rules, doctrine, setup: Setup { opening: Opening::Grand, ..setup } },
            resumed: None,
            map_name: "changban".into(),
            build,
            password: String::new(),
            owner: None,
            last_tick: None,
            secret: Secret::of("host"),
        };
        Self { host: Host::new(ether.link(0), charter).unwrap(), ether, build, players: Vec::new(), bot: None }
    }

    /// A player at the real screens, who joins at the next station and has no files without a `home`.
    fn with_player(mut self, language: &str, home: Option<&Path>) -> Self {
        let launch = Launch { language: Some(language.into()), home: home.map(Home::at), ..Launch::default() };
        let route = Route::of_guest(self.guest(language));
        self.players.push(Player::new(Game::new(library(), launch).unwrap(), route));
        self
    }

    fn with_bot(mut self) -> Self {
        self.wait(6);
        Self { bot: Some(Bot::new(self.guest("bot"), Level::Easy)), ..self }
    }

    fn guest(&self, name: &str) -> Guest {
        let (identity, chance, build) = (Secret::of(name), Secret::of(name), self.build);
        let own = Introduction { name: name.into(), password: String::new(), build, identity, chance, is_bot: false };
        Guest::new(self.ether.link(self.players.len() as u8 + 1), Ether::address(0), own)
    }

    fn begin(mut self) -> Self {
        for player in 0..self.players.len() {
            self.wait(6);
            self.players[player].click(Point::new(530, 439));
        }
        self.wait(10);
        self
    }

    fn wait(&mut self, tenths: u32) {
        for _ in 0..tenths {
            self.host.poll(Duration::from_millis(100));
            self.bot.iter_mut().for_each(|bot| bot.poll(Duration::from_millis(100)));
            self.players.iter_mut().for_each(|player| _ = player.wait(0.1));
        }
    }
}

#[test]
fn a_lost_link_is_shown_until_it_is_back() {
    let mut table = Table::new().with_player("en", None).with_bot().begin();
    table.ether.cut(1, true);
    table.wait(70);
    assert!(table.players[0].sees("network.adrift"));
    table.ether.cut(1, false);
    table.wait(30);
    let tick = table.host.referee().unwrap().battle().tick();
    table.wait(50);
    assert!(!table.players[0].sees("network.adrift") && table.host.referee().unwrap().battle().tick() > tick + 80);
}

#[test]
fn a_desync_is_told_and_leaves_a_report() {
    let home = tempfile::tempdir().unwrap();
    let mut table = Table::new().with_player("en", Some(home.path())).with_bot().begin();
    let stray = table.bot.as_mut().unwrap().referee.as_mut().unwrap();
    let hall = stray.battle().eyes(Side(0)).own_buildings().next().unwrap().id;
    stray.submit(Side(0), Command::new([hall], Verb::Rally, Cell::new(30, 31)));
    table.wait(30);
    let shown: String = table.players[0].texts().iter().map(|(text, _)| *text).collect();
    assert!(shown.contains("disagree at tick") && shown.contains("desync-"), "{shown}");
    let files = std::fs::read_dir(home.path().join("network")).unwrap().map(|entry| entry.unwrap().path());
    let report = files.into_iter().find(|path| path.extension().is_some_and(|it| it == "txt")).unwrap();
    assert!(std::fs::read_to_string(&report).unwrap().contains("rally"));
    chronicle::restore(&std::fs::read(report.with_extension("snapshot")).unwrap()).unwrap();
}

#[test]
fn one_who_clicks_on_everything_and_one_who_is_minimised_in_a_menu_stay_in_step() {
    let home = tempfile::tempdir().unwrap();
    let mut pair = Table::new().with_player("ja", Some(home.path())).with_player("en", None).begin();
    let mut dice = Dice::new(1, 0);
    pair.players[1].press(Key::F10).choose("options.heading").wait(0.1).send(Input::Visible(false));
    for _ in 0..100 {
        let mut place = || Point::new(dice.below(640) as i32, 30 + dice.below(450) as i32);
        pair.players[0].point(place()).drag(place(), place()).click(place()).press(Key::Tab).right_click(place());
        pair.wait(1);
    }
    let referee = pair.host.referee().unwrap();
    assert!(referee.battle().tick() >= 200 && referee.commands()[0] > 20, "{:?}", referee.commands());

    pair.players[1].send(Input::Visible(true)).press(Key::Escape).wait(0.4).press(Key::F10);
    pair.players[1].choose("pause.resign").choose("button.yes");
    pair.wait(70);
    assert_eq!(pair.host.desync(), None);
    assert!(pair.players.iter().all(|player| player.sees("results.score")));

    pair.players[0].stage.program().vault().unwrap().wait();
    let replays = pair.players[0].stage.program().vault().unwrap().list(chronicle::Shelf::Replays);
    let summary = output_of(home.path(), &format!("replay {} --check", replays[0].path.display()));
    assert!(summary.contains(&format!("{:016x}", pair.host.referee().unwrap().hash())), "{summary}");
}
