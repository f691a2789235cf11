//! The wizard: what its pages share, and the way from one to the next.

mod answers;
mod backdrop;
mod pages;
mod sheet;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use engine::text::Catalog;
use engine::{Kit, Program, State, Surface, Tint, WindowWish};
use formats::Palette;

use crate::{Bundle, Edition, Job, Plan, Site, Trouble};

pub enum Page {
    Language,
    Folder,
    /// Shows the folders within one.
    Browse(PathBuf),
    /// The folder holds an install already.
    Maintain(Site),
    /// Tells what will be done and the space that it needs.
    Ready(Site, Box<Plan>),
    Copying(Site, Box<Job>),
    Installed(Site),
    ConfirmRemoval(Site),
    /// With the number of changed files that were left.
    Removed(usize),
    Closed,
}

pub struct Wizard {
    bundle: Bundle,
    /// As the player has typed it.
    folder: String,
    menu: PathBuf,
    player_files: Vec<PathBuf>,
    edition: Edition,
    kit: Kit,
    palette: Palette,
    backdrop: Rc<Surface>,
    /// Waits for a dialog.
    notice: Option<String>,
    /// The program to start once the window has closed.
    pub to_play: Option<PathBuf>,
}

impl Wizard {
    /// `player_files` are those to delete if the player asks.
    pub fn new(bundle: Bundle, prefix: &Path, menu: PathBuf, player_files: Vec<PathBuf>, edition: Edition) -> Self {
        let palette = edition.library.palette("palette").expect("setup's archive holds the palette");
        Self {
            bundle,
            folder: prefix.display().to_string(),
            menu,
            player_files,
            kit: kit_of(&edition, &palette),
            edition,
            palette,
            backdrop: Rc::new(backdrop::blue_fade()),
            notice: None,
            to_play: None,
        }
    }

    /// One who starts an installed setup has come to maintain the install, in the language chosen for it.
    pub fn first_page(&self) -> Page {
        match self.site() {
            Ok(site) if self.bundle.is_part_of(&site) && site.is_installed() => Page::Maintain(site),
            _ => Page::Language,
        }
    }

    pub fn kit(&self) -> &Kit {
        &self.kit
    }

    fn speak(&mut self, code: &str) {
        if let Some(edition) = Edition::chosen(code) {
            self.kit = kit_of(&edition, &self.palette);
            self.edition = edition;
        }
    }

    /// The folder that is chosen at the moment.
    pub fn site(&self) -> Result<Site, Trouble> {
        Site::new(self.folder.trim().as_ref(), &self.menu)
    }

    fn tell(&mut self, trouble: &Trouble) {
        self.notice = Some(trouble.told(&self.kit.words));
    }
}

fn kit_of(Edition { library, code, words, .. }: &Edition, palette: &Palette) -> Kit {
    Kit {
        files: library.files.clone(),
        words: Catalog::clone(words),
        typeface: library.typeface(code).expect("setup's archive holds the fonts"),
        veil: Tint::lit(palette, 100),
        key_caps: BTreeMap::new(),
    }
}

impl Program for Wizard {
    type Route = Page;

    /// The pages are one state, as they share a window that must not fade between them.
    fn enter(&mut self, page: Page) -> Option<Box<dyn State<Self>>> {
        if matches!(page, Page::Closed) { None } else { Some(Box::new(sheet::Sheet::new(page, self))) }
    }

    fn palette(&self) -> &Palette {
        &self.palette
    }

    fn window(&self) -> WindowWish {
        WindowWish { title: self.kit.words.get("setup.title"), ..WindowWish::default() }
    }
}
