//! Where each page's buttons lead.

use engine::widgets::{Change, Signal};

use super::pages::{Choices, Id, MAINTENANCE, ways_from};
use super::{Page, Wizard};
use crate::edition::LANGUAGES;
use crate::{Job, Plan, Purpose, Site, Trouble, remove_player_files, uninstall};

impl Page {
    pub(super) fn previous(&self) -> Option<Self> {
        match self {
            Self::Folder => Some(Self::Language),
            Self::Browse(_) | Self::Maintain(_) | Self::Ready(..) => Some(Self::Folder),
            Self::ConfirmRemoval(site) => Some(Self::Maintain(site.clone())),
            _ => None,
        }
    }

    /// The page to turn to, if any.
    pub(super) fn answer(
        &mut self,
        wizard: &mut Wizard,
        choices: &mut Choices,
        Signal { id, change, .. }: Signal<Id>,
    ) -> Result<Option<Self>, Trouble> {
        match (&*self, id, change) {
            (Self::Language, _, Change::Chosen(row)) => wizard.speak(&LANGUAGES[row].0),
            (_, _, Change::Chosen(row)) => choices.row = row,
            (_, _, Change::Checked(_)) => choices.is_toggled ^= true,
            (_, _, Change::Typed(folder)) => wizard.folder = folder,
            (Self::Browse(folder), Id::List, _) => {
                return Ok(ways_from(folder).into_iter().nth(choices.row).map(Self::Browse));
            }
            (_, Id::Browse, _) => {
                let typed = wizard.site().map_or_else(|_| Site::usual_prefix(), |site| site.prefix().into());
                return Ok(typed.ancestors().find(|folder| folder.is_dir()).map(|folder| Self::Browse(folder.into())));
            }
            (_, Id::Back, _) | (Self::Browse(_), Id::Cancel, _) => return Ok(self.previous()),
            (Self::Copying(_, job), Id::Cancel, _) => {
                job.cancel().unwrap_or_else(|trouble| wizard.tell(&trouble));
                return Ok(Some(Self::Folder));
            }
            (_, Id::Cancel, _) => return Ok(Some(Self::Closed)),
            _ => return self.next(wizard, choices),
        }
        Ok(None)
    }

    fn next(&self, wizard: &mut Wizard, choices: &Choices) -> Result<Option<Self>, Trouble> {
        Ok(Some(match self {
            Self::Language => {
                wizard.edition.is_chosen = true;
                Self::Folder
            }
            Self::Folder => {
                let site = wizard.site()?;
                if site.is_installed() { Self::Maintain(site) } else { wizard.ready(site, Purpose::Install)? }
            }
            Self::Browse(folder) => {
                wizard.folder = folder.display().to_string();
                Self::Folder
            }
            Self::Maintain(site) => match MAINTENANCE[choices.row] {
                "setup.repair" => wizard.ready(site.clone(), Purpose::Repair)?,
                "setup.uninstall" => Self::ConfirmRemoval(site.clone()),
                _ => {
                    site.verify()?.into_iter().next().map_or(Ok(()), Err)?;
                    wizard.notice = Some(wizard.kit.words.get("setup.sound"));
                    return Ok(None);
                }
            },
            // Planned afresh, since the folder may have changed while the page was read.
            Self::Ready(site, plan) => {
                Self::Copying(site.clone(), Box::new(Job::new(plan.purpose, &wizard.bundle, site, &wizard.edition)?))
            }
            Self::Installed(site) => {
                wizard.to_play = (!choices.is_toggled).then(|| site.game());
                Self::Closed
            }
            Self::ConfirmRemoval(site) => {
                let left = uninstall(site)?;
                if choices.is_toggled {
                    remove_player_files(&wizard.player_files).unwrap_or_else(|trouble| wizard.tell(&trouble));
                }
                Self::Removed(left.len())
            }
            Self::Copying(..) => return Ok(None),
            Self::Removed(_) | Self::Closed => Self::Closed,
        }))
    }
}

impl Wizard {
    fn ready(&self, site: Site, purpose: Purpose) -> Result<Page, Trouble> {
        let plan = Plan::new(purpose, &self.bundle, &site, &self.edition)?;
        Ok(Page::Ready(site, Box::new(plan)))
    }
}
