use std::time::Duration;

use engine::{Button, Input, Key, Keyboard, Modifiers, Mouse, MouseAction, Stage};
use platform::Headless;
use strum::VariantArray;

use super::*;
use crate::Wizard;

/// Clicks words, and finds fault with any screen that does not lay out.
struct Player {
    stage: Stage<Wizard>,
    host: Headless,
    has_quit: bool,
}

impl Player {
    fn at(machine: &Machine, bundle: Bundle, prefix: &Path) -> Self {
        let saves = vec![machine.home("game.save")];
        let wizard = Wizard::new(bundle, prefix, machine.home(MENU), saves, Edition::following(None));
        let first = wizard.first_page();
        let mut player = Self { stage: Stage::new(wizard, first), host: Headless::default(), has_quit: false };
        player.wait(400);
        player
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.has_quit = self.host.run(&mut self.stage, Duration::from_millis(milliseconds)).unwrap().is_break();
        assert_eq!(self.stage.screen().drawing().flaws(), []);
        self
    }

    fn click(&mut self, text: &str, double: bool) -> &mut Self {
        let texts: Vec<_> = self.stage.screen().drawing().texts().collect();
        let at =
            texts.iter().rfind(|(shown, _)| *shown == text).unwrap_or_else(|| panic!("{text}: {texts:?}")).1.centre();
        let actions = [
            MouseAction::Move,
            MouseAction::Press { button: Button::Left, double },
            MouseAction::Release(Button::Left),
        ];
        self.host
            .inputs
            .extend(actions.map(|action| Input::Mouse(Mouse { at, action, modifiers: Modifiers::default() })));
        self.wait(100)
    }

    fn choose(&mut self, key: &str) -> &mut Self {
        self.click(&self.stage.program().kit().words.get(key), false)
    }

    fn send(&mut self, keyboard: Keyboard) -> &mut Self {
        self.host.inputs.push_back(Input::Keyboard(keyboard));
        self.wait(20)
    }

    fn press(&mut self, key: Key) -> &mut Self {
        self.send(Keyboard::Press { key, modifiers: Modifiers::default(), repeat: false })
    }

    fn reads(&self, text: &str) -> bool {
        let shown: String = self.stage.screen().drawing().texts().map(|(line, _)| line).collect();
        shown.replace(' ', "").contains(&text.replace(' ', ""))
    }
}

#[test]
fn every_page_does_its_work_and_lays_out_in_every_language() {
    for (code, name) in Edition::following(None).library.language_names() {
        let machine = Machine::new();
        let before = machine.tree();
        write(&machine.home("game.save"), "saved");
        let mut player = Player::at(&machine, machine.bundle(), &machine.home(""));
        player.click(&name, false).choose("setup.next").choose("setup.browse").choose("setup.cancel");
        player.send(Keyboard::Text(machine.site.prefix().display().to_string())).press(Key::Enter);
        player.choose("setup.install").wait(3000).choose("setup.finish");
        assert!(player.has_quit);
        assert_eq!(player.stage.program().to_play, Some(machine.site.game()));
        assert_eq!((machine.faults(), machine.site.chosen_language()), (vec![], Some(code)));

        fs::remove_file(machine.site.game()).unwrap();
        let mut player = Player::at(&machine, machine.bundle(), machine.site.prefix());
        player
            .click(&name, false)
            .choose("setup.next")
            .choose("setup.next")
            .choose("setup.verify")
            .choose("setup.next");
        assert!(player.reads("bin/redcliffs"));
        player.choose("button.ok").choose("setup.repair").choose("setup.next").choose("setup.install").wait(3000);
        assert_eq!(player.choose("setup.play").choose("setup.finish").stage.program().to_play, None);
        assert_eq!(machine.faults(), []);

        let mut player = Player::at(&machine, machine.bundle(), machine.site.prefix());
        player
            .click(&name, false)
            .choose("setup.next")
            .choose("setup.next")
            .choose("setup.uninstall")
            .choose("setup.next");
        assert!(player.choose("setup.remove-saves").choose("setup.uninstall").choose("setup.finish").has_quit);
        assert_eq!(machine.tree(), before);
    }
}

#[test]
fn an_installed_setup_opens_on_maintenance_and_keeps_saves_unless_asked() {
    let machine = Machine::new();
    write(&machine.home("game.save"), "saved");
    let before = machine.tree();
    machine.install();
    let mut player = Player::at(&machine, Bundle(machine.installed("bin")), machine.site.prefix());
    player.choose("setup.uninstall").choose("setup.next").choose("setup.uninstall");
    assert_eq!(machine.tree(), before);
}

#[test]
fn cancelling_or_closing_while_files_are_copied_leaves_nothing() {
    let machine = Machine::new();
    let before = machine.tree();
    let mut player = Player::at(&machine, machine.bundle(), machine.site.prefix());
    player.choose("setup.next").choose("setup.next").choose("setup.install");
    assert_ne!(machine.tree(), before);
    player.choose("setup.cancel");
    assert_eq!(machine.tree(), before);
    player.choose("setup.next").choose("setup.install").host.inputs.push_back(Input::Close);
    assert_eq!((player.wait(100).has_quit, machine.tree()), (true, before));
}

#[test]
fn a_folder_is_browsed_to_or_composed_however_long_its_path() {
    let machine = Machine::new();
    let long = "long ".repeat(30) + "path";
    fs::create_dir_all(machine.home(&long).join("inner")).unwrap();
    let mut player = Player::at(&machine, machine.bundle(), &machine.home(&long));
    player.choose("setup.next").choose("setup.browse").click("inner", false).click("inner", true).choose("button.ok");
    player.press(Key::End).send(Keyboard::Text("/".into())).send(Keyboard::Composing("chibi".into()));
    assert!(player.reads("path/inner/chibi") && player.host.wish.typing_in.is_some());
    player.send(Keyboard::Text("赤壁".into())).press(Key::Enter).press(Key::Enter).wait(3000);
    assert!(machine.home(&long).join("inner/赤壁/bin/redcliffs").exists());
}

#[test]
fn every_trouble_has_words_that_name_its_path() {
    let words = Edition::following(None).words;
    Cause::VARIANTS
        .iter()
        .for_each(|cause| assert!(cause.at("/the/path").told(words).contains("/the/path"), "{cause:?}"));
}
