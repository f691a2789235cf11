//! `redcliffs mapgen`.

use std::path::PathBuf;

use clap::Args;
use library::Library;
use mapgen::{Recipe, Style};
use strum::VariantArray;

use super::{Failure, refuse_usage};

#[derive(Args)]
pub struct Mapgen {
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// From 2 to 8
    #[arg(long, value_name = "N", default_value_t = Recipe::default().seats())]
    seats: u8,
    /// Cells along a side, from 64 to 256
    #[arg(long, value_name = "N", default_value_t = Recipe::default().size())]
    size: u16,
    /// plains, river, lakes or passes. Without it, the seed decides
    #[arg(long, value_parser = parse_style)]
    style: Option<Style>,
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

fn parse_style(name: &str) -> Result<Style, &'static str> {
    name.parse().map_err(|_| "the styles are plains, river, lakes and passes")
}

impl Mapgen {
    pub fn run(self, library: &Library) -> Result<(), Failure> {
        let style = self.style.unwrap_or(Style::VARIANTS[(self.seed % Style::VARIANTS.len() as u64) as usize]);
        let recipe = Recipe::new(style, self.seats, self.size, self.seed);
        let map = recipe.unwrap_or_else(|error| refuse_usage(&error.to_string())).generate();
        let text = map.to_text(&*library.rules()?);
        formats::replace_file(&self.out, text.as_bytes()).map_err(|cause| Failure::Unwritable { path: self.out, cause })
    }
}
