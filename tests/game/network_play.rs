//! Real processes over real sockets on loopback, and the real screens over a link in memory.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::Duration;

use engine::{Input, Key, Keyboard, Point};
use network::{Bot, Build, Charter, Ending, Ether, Faults, Guest, Host, Hosting, Introduction, Secret};
use referee::Terms;
use rules::{Cell, Command, Controller, Dice, Eyes, Level, Opening, Setup, Side, Verb};
use screens::{Game, Home, Launch, Route};

use crate::player::{Player, library};
use crate::program::{output_of, redcliffs_in, refusal_of};

const READY: Point = Point::new(530, 439);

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

/// A lobby on a link in memory.
struct Table {
    host: Host,
    ether: Ether,
    build: Build,
    players: Vec<Player>,
    bot: Option<Bot>,
}

impl Table {
    fn new() -> Self {
        Self::with_seats("changban", 2)
    }

    /// It belongs to the player whose language is English.
    fn with_seats(map: &str, seats: usize) -> Self {
        let (library, ether) = (library(), Ether::new(Faults::default(), 0));
        let rules = library.rules().unwrap();
        let setup =
            Setup::skirmish(&rules, library.map(map.as_ref(), &rules).unwrap(), 1, vec![Controller::Human; seats]);
        let (build, doctrine) = (Build::of(&rules), library.doctrine(&rules).unwrap());
        let charter = Charter {
            terms: Terms { rules, doctrine, setup: Setup { opening: Opening::Grand, ..setup } },
            resumed: None,
            map_name: map.into(),
            build,
            password: String::new(),
            owner: Some(Secret::of("en")),
            last_tick: None,
            secret: Secret::of("host"),
        };
        Self { host: Host::new(ether.link(0), charter).unwrap(), ether, build, players: Vec::new(), bot: None }
    }

    /// A player at the real screens, who joins at the next station and has no files without a `home`.
    fn with_player(mut self, language: &str, home: Option<&Path>) -> Self {
        let launch = Launch { language: Some(language.into()), home: home.map(Home::at), ..Launch::default() };
        let route = Route::of_guest(self.guest(language), None);
        self.players.push(Player::new(Game::new(library(), launch).unwrap(), route));
        self
    }

    fn with_bot(mut self) -> Self {
        self.wait(6);
        Self { bot: Some(Bot::new(self.guest("bot"), Level::Easy)), ..self }
    }

    fn guest(&self, name: &str) -> Guest {
        self.guest_at(self.players.len() as u8 + 1, name)
    }

    fn guest_at(&self, station: u8, name: &str) -> Guest {
        let (identity, chance, build) = (Secret::of(name), Secret::of(name), self.build);
        let own = Introduction { name: name.into(), password: String::new(), build, identity, chance, is_bot: false };
        Guest::new(self.ether.link(station), Ether::address(0), own)
    }

    fn begin(mut self) -> Self {
        for player in 0..self.players.len() {
            self.wait(6);
            self.players[player].click(READY);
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
fn the_lobby_tells_who_comes_and_what_changes_and_its_owner_removes_a_player() {
    let mut table = Table::new().with_player("en", None);
    table.wait(6);
    let mut table = table.with_player("zh-CN", None);
    table.wait(6);
    assert!(table.players[0].reads("zh-CN has joined") && !table.players[1].sees("lobby.dismiss"));
    table.players[1].choose("lobby.ready");
    table.wait(3);
    table.players[0].choose("opening.grand").choose("opening.normal");
    table.wait(3);
    assert!(table.players[1].sees("chat.unreadied") && !table.players[0].sees("chat.unreadied"));
    table.players[0].choose("lobby.dismiss").choose("button.yes");
    table.wait(8);
    assert!(table.players[0].reads("zh-CN has left") && table.players[1].sees("rebuff.dismissed"));
}

#[test]
fn the_password_is_hidden_and_random_maps_and_scenarios_for_several_are_offered() {
    let (home, terrain) = (tempfile::tempdir().unwrap(), format!("{}\n", ".".repeat(64)).repeat(64));
    std::fs::create_dir(home.path().join("maps")).unwrap();
    for (name, role) in [("alone", "scripted"), ("together", "player")] {
        let seats = format!("seat = 0 player liu 0 0 normal falls\nseat = 1 {role} cao 1 1 normal falls");
        let map = format!("start = 11 11\nstart = 50 50\n[scenario]\n{seats}\n[terrain]\n{terrain}");
        std::fs::write(home.path().join(format!("maps/{name}.map")), map).unwrap();
    }
    let mut player = Player::at_title(Some(home.path()));
    player.choose("title.network").click(Point::new(500, 53)).send(Input::Keyboard(Keyboard::Text("東風ab".into())));
    assert!(player.press(Key::Backspace).find("***").is_some() && !player.reads("東風"));
    assert!(player.reads("together (2)") && !player.reads("alone"));
    assert!(player.choose("map.random").sees("recipe.reroll"));
}

/// The host runs on its thread, by the real clock, as it does in the game.
#[test]
fn the_others_play_on_when_a_beaten_host_leaves_and_he_is_warned_before_he_ends_it() {
    let table = Table::with_seats("red-cliffs", 3);
    let (own, others) = (table.guest_at(1, "en"), [2, 3].map(|it| table.guest_at(it, &it.to_string())));
    let route = Route::of_guest(own, Some(Hosting::start(table.host).unwrap()));
    let mut player = Player::new(Game::new(library(), Launch::default()).unwrap(), route);
    let mut bots = others.map(|guest| Bot::new(guest, Level::Easy));
    let mut until = |player: &mut Player, has_come: &dyn Fn(&Player, &Bot) -> bool| {
        for _ in 0..1000 {
            std::thread::sleep(Duration::from_millis(20));
            bots.iter_mut().for_each(|bot| bot.poll(Duration::from_millis(20)));
            if has_come(player.wait(0.02), &bots[0]) {
                return;
            }
        }
        panic!("it never came: {:?}", player.texts());
    };
    let tick = |bot: &Bot| bot.referee.as_ref().map_or(0, |referee| referee.battle().tick());
    until(&mut player, &|player, _| player.reads("en (you)"));
    until(player.click(READY), &|player, bot| tick(bot) > 0 && player.sees("advice.attack"));
    assert!(player.press(Key::F10).choose("pause.leave").sees("network.closing"));
    player.choose("button.no").choose("pause.resign").choose("button.yes");
    until(&mut player, &|player, _| player.sees("verdict.defeat"));
    player.press(Key::F10).choose("pause.leave");
    let left_at = std::cell::OnceCell::new();
    until(&mut player, &|_, bot| tick(bot) > left_at.get_or_init(|| tick(bot)) + 20);
    assert!(player.choose("pause.quit").sees("network.closing") && !player.choose("button.no").has_quit);
    assert!(player.choose("pause.quit").choose("button.yes").has_quit);
    drop(player);
    assert!((0..100).any(|_| {
        bots[0].poll(Duration::from_millis(20));
        bots[0].guest.ending() == Some(&Ending::HostGone)
    }));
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
