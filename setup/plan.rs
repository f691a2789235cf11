//! Works out an install, upgrade or repair, and refuses one that would do harm, before anything is changed.

use std::collections::BTreeMap;

use library::SETUP_CHOICE;

use crate::bundle::Contents;
use crate::manifest::{Ledger, Manifest};
use crate::root::{Digest, Found, Inside, Root};
use crate::site::Former;
use crate::{Bundle, Cause, Edition, Site, Trouble, VERSION, menu};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Or upgrade.
    Install,
    /// Needs an install, and rebuilds its manifest if that is damaged.
    Repair,
}

pub struct Plan {
    pub(crate) purpose: Purpose,
    pub(crate) former: Option<Former>,
    /// Goes on the disk before any file does, so that an interruption leaves nothing unaccounted for.
    pub(crate) during: Manifest,
    pub(crate) after: Manifest,
    pub(crate) writes: Vec<Write>,
    /// What the former version had and this one has not.
    pub(crate) obsolete: Vec<(Root, Inside)>,
    pub(crate) name: String,
    /// Of all the files, once installed.
    pub size: u64,
}

pub(crate) struct Write {
    pub root: Root,
    pub place: Inside,
    pub bytes: Vec<u8>,
}

impl Plan {
    pub fn new(purpose: Purpose, bundle: &Bundle, site: &Site, edition: &Edition) -> Result<Self, Trouble> {
        let (former, reclaims) = match (site.former(), purpose) {
            (Err(Trouble { cause: Cause::DamagedManifest, .. }), Purpose::Repair) => (None, true),
            (Ok(None), Purpose::Repair) => return Err(Cause::NotInstalled.at(site.prefix())),
            (former, _) => (former?, false),
        };
        let [menu, mut prefix] = match &former {
            Some(former) => former.manifest.ledgers().map(Ledger::clone),
            None => [&site.menu, &site.prefix].map(Ledger::empty),
        };

        let mut contents = bundle.contents(&edition.library)?;
        if bundle.is_part_of(site) {
            ensure_own_copy_is_sound(&prefix)?;
        }
        if edition.is_chosen {
            contents.insert(Inside::new(SETUP_CHOICE), format!("{}\n", edition.code).into());
        }
        let launchers = menu::launchers(&site.prefix, &menu, edition, reclaims)?;
        prefix.claim_folders_of(&Manifest::place())?;

        let mut plan = Self {
            purpose,
            former,
            during: Manifest { version: VERSION.to_owned(), ..Manifest::default() },
            after: Manifest { version: VERSION.to_owned(), is_finished: true, ..Manifest::default() },
            writes: Vec::new(),
            obsolete: Vec::new(),
            name: edition.words.get("title.name"),
            size: 0,
        };
        (plan.during.prefix, plan.after.prefix) = plan.survey(prefix, contents, reclaims)?;
        (plan.during.menu, plan.after.menu) = plan.survey(menu, launchers, reclaims)?;
        match site.prefix.free_space() {
            Some(free) if free < plan.bytes_to_write() => Err(Cause::NoSpace.at(site.prefix())),
            _ => Ok(plan),
        }
    }

    pub(crate) fn bytes_to_write(&self) -> u64 {
        self.writes.iter().map(|write| write.bytes.len() as u64).sum()
    }

    /// Plans the work in one folder, and returns its ledger during the work and after it.
    fn survey(&mut self, former: Ledger, contents: Contents, reclaims: bool) -> Result<(Ledger, Ledger), Trouble> {
        let root = &former.root;
        for place in former.unchanged()?.into_iter().filter(|place| !contents.contains_key(place)) {
            root.ensure_replaceable(place)?;
            self.obsolete.push((root.clone(), place.clone()));
        }
        let mut during = Ledger { coming: BTreeMap::new(), ..former.clone() };
        let mut files = BTreeMap::new();
        for (place, bytes) in contents {
            let (digest, is_own) = (Digest::of(&bytes), former.files.contains_key(&place));
            self.size += bytes.len() as u64;
            if root.holds(&place, &digest)? {
                // A copy that somebody else put here, such as `cargo install`, serves as well but stays theirs.
                if is_own || reclaims {
                    during.files.insert(place.clone(), digest.clone());
                    files.insert(place, digest);
                }
                continue;
            }
            ensure_free(root, &place, is_own)?;
            ensure_free(root, &place.part(), former.coming.contains_key(&place))?;
            root.ensure_replaceable(&place)?;
            during.claim_folders_of(&place)?;
            during.coming.insert(place.clone(), digest.clone());
            files.insert(place.clone(), digest);
            self.writes.push(Write { root: root.clone(), place, bytes });
        }
        let after = Ledger { files, coming: BTreeMap::new(), ..during.clone() };
        Ok((during, after))
    }
}

fn ensure_free(root: &Root, place: &Inside, is_own: bool) -> Result<(), Trouble> {
    match root.look(place)? {
        Found::Nothing => Ok(()),
        Found::File if is_own => Ok(()),
        Found::File | Found::Folder => Err(Cause::Foreign.at(root.join(place))),
        Found::Obstacle(obstacle) => Err(Cause::Foreign.at(obstacle)),
    }
}

/// An installed setup copies from the install itself, so it would take damage there for a new version.
fn ensure_own_copy_is_sound(prefix: &Ledger) -> Result<(), Trouble> {
    for (place, digest) in prefix.files.iter().filter(|(place, _)| Bundle::supplies(place)) {
        if prefix.root.digest(place)?.as_ref() != Some(digest) {
            return Err(Cause::NeedsBundle.at(prefix.root.join(place)));
        }
    }
    Ok(())
}
