//! `redcliffs list`.

use std::io::{Write, stdout};

use clap::{Args, ValueEnum};
use library::{ENGLISH, Library};
use screens::Sight;
use strum::VariantArray;

use super::Failure;

#[derive(Args)]
pub struct List {
    what: Listing,
}

#[derive(Clone, ValueEnum)]
enum Listing {
    Maps,
    Missions,
    Screens,
    Languages,
}

impl List {
    pub fn run(self, library: &Library, language: Option<&str>) -> Result<(), Failure> {
        let mut out = stdout().lock();
        match self.what {
            Listing::Maps => {
                let (rules, words) = (library.rules()?, library.words(language.unwrap_or(ENGLISH))?);
                for name in library.map_names() {
                    let size = library::map_size(&words, &*library.map(name.as_ref(), &rules)?);
                    writeln!(out, "{name:12} {}  {size}", words.find(&format!("map.{name}")).unwrap_or(&name))?;
                }
            }
            Listing::Missions => {
                let words = library.words(language.unwrap_or(ENGLISH))?;
                for mission in library.campaigns()?.into_iter().flat_map(|campaign| campaign.missions) {
                    writeln!(out, "{:16} {}", mission.id, words.name("mission", &mission.id))?;
                }
            }
            Listing::Screens => {
                Sight::VARIANTS.iter().try_for_each(|sight| writeln!(out, "{}", <&str>::from(sight)))?
            }
            Listing::Languages => {
                for code in library.languages() {
                    writeln!(out, "{code:6} {}", library.words(&code)?.get("language.name"))?;
                }
            }
        }
        Ok(())
    }
}
