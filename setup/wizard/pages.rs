//! What each page says.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use engine::text::Size;
use engine::widgets::Form;
use serde::Deserialize;
use strum::VariantArray;

use super::{Page, Wizard};
use crate::VERSION;
use crate::edition::LANGUAGES;

/// How wide a path may be, so that one of any length leaves room for the words around it.
const PATH_WIDTH: i32 = 340;
pub const MAINTENANCE: [&str; 3] = ["setup.repair", "setup.verify", "setup.uninstall"];

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Id {
    Heading,
    Text,
    List,
    Folder,
    Browse,
    Note,
    Gauge,
    Option,
    Back,
    Next,
    Cancel,
}

/// What the player has picked on the present page.
#[derive(Default)]
pub struct Choices {
    pub row: usize,
    /// Whether the page's option is the opposite of its default.
    pub is_toggled: bool,
}

impl Page {
    fn name(&self) -> &'static str {
        match self {
            Self::Language => "language",
            Self::Folder => "folder",
            Self::Browse(_) => "browse",
            Self::Maintain(_) => "maintain",
            Self::Ready(..) => "ready",
            Self::Copying(..) => "copying",
            Self::Installed(_) => "installed",
            Self::ConfirmRemoval(_) => "remove",
            Self::Removed(_) | Self::Closed => "removed",
        }
    }

    pub(super) fn fill(&self, wizard: &Wizard, choices: &Choices, form: &mut Form<Id>) {
        let (words, edition) = (&wizard.kit.words, &wizard.edition);
        Id::VARIANTS.iter().for_each(|&id| form.set(id, |widget| widget.show(false)));
        let say = |form: &mut Form<Id>, id, text: String| form.set(id, |widget| widget.show(true).say(text.clone()));
        let offer = |form: &mut Form<Id>, items: Vec<String>, row| {
            form.set(Id::List, |list| list.show(true).offer(items.clone(), row));
        };
        let option = |form: &mut Form<Id>, key, is_on| {
            form.set(Id::Option, |check| check.show(true).say(words.get(key)).check(is_on != choices.is_toggled));
        };

        let (mut path, mut next) = (Path::new(""), "setup.next");
        match self {
            Self::Language => {
                let names = LANGUAGES.iter().map(|(_, words)| words.get("language.name")).collect();
                offer(form, names, LANGUAGES.iter().position(|(code, _)| code == edition.code).unwrap_or(0));
            }
            Self::Folder => {
                say(form, Id::Folder, wizard.folder.clone());
                say(form, Id::Browse, words.get("setup.browse"));
            }
            Self::Browse(folder) => {
                let name = |inner: &PathBuf| match inner.strip_prefix(folder) {
                    Ok(name) => wizard.shortened(name),
                    Err(_) => words.get("setup.browse.up"),
                };
                offer(form, ways_from(folder).iter().map(name).collect(), choices.row);
                (path, next) = (folder, "button.ok");
            }
            Self::Maintain(site) => {
                let mut deeds = MAINTENANCE.map(|key| words.get(key));
                if let Some(former) = site.installed_version()
                    && former != VERSION
                {
                    deeds[0] = words.fill("setup.upgrade", &[("former", &former), ("version", &VERSION)]);
                }
                offer(form, deeds.into(), choices.row);
                path = site.prefix();
            }
            Self::Ready(site, plan) => {
                let free = site.prefix.free_space().map_or_else(|| "?".to_owned(), |free| edition.size(free));
                say(
                    form,
                    Id::Note,
                    words.fill("setup.space", &[("needed", &edition.size(plan.size)), ("free", &free)]),
                );
                (path, next) = (site.prefix(), "setup.install");
            }
            Self::Copying(_, job) => {
                say(form, Id::Note, wizard.shortened(job.copying().unwrap_or_default().as_ref()));
                form.set(Id::Gauge, |gauge| gauge.show(true));
            }
            Self::Installed(_) => {
                option(form, "setup.play", true);
                next = "setup.finish";
            }
            Self::ConfirmRemoval(site) => {
                option(form, "setup.remove-saves", false);
                (path, next) = (site.prefix(), "setup.uninstall");
            }
            Self::Removed(0) | Self::Closed => next = "setup.finish",
            Self::Removed(count) => {
                say(form, Id::Note, words.fill("setup.left-count", &[("count", count)]));
                next = "setup.finish";
            }
        }

        let values: [(_, &dyn Display); 2] = [("path", &wizard.shortened(path)), ("version", &VERSION)];
        say(form, Id::Heading, words.get(&format!("setup.page.{}", self.name())));
        say(form, Id::Text, words.fill(&format!("setup.page.{}.text", self.name()), &values));
        let can_cancel = match self {
            Self::Copying(_, job) => job.can_cancel(),
            _ => !matches!(self, Self::Installed(_) | Self::Removed(_)),
        };
        form.set(Id::Back, |button| button.show(true).enable(self.previous().is_some()));
        form.set(Id::Next, |button| button.show(true).say(words.get(next)).enable(!matches!(self, Self::Copying(..))));
        form.set(Id::Cancel, |button| button.show(true).enable(can_cancel));
    }
}

impl Wizard {
    /// The end of a path, as much as fits on a line.
    pub(super) fn shortened(&self, path: &Path) -> String {
        let whole = path.display().to_string();
        let fits = |start: &usize| self.kit.typeface.width(&whole[*start..], Size::Normal) <= PATH_WIDTH;
        match whole.char_indices().map(|(start, _)| start).find(fits) {
            Some(start @ 1..) => format!("...{}", &whole[start..]),
            _ => whole,
        }
    }
}

/// The folder above, then those within that are not hidden.
pub fn ways_from(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut within: Vec<_> = shown.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    within.sort();
    folder.parent().map(PathBuf::from).into_iter().chain(within).collect()
}
