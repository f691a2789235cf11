//! Tests of the whole program. They share one binary, because each further one costs a link.

mod boundaries;
mod campaign;
mod command_line;
mod controls;
mod cutscenes;
mod editions;
mod editor;
#[cfg(unix)]
mod installing;
mod mods;
mod network_play;
mod player;
mod program;
mod random_input;
mod random_maps;
mod saves;
mod saves_by_command;
mod screens_in_every_language;
mod settings;
mod sound;
mod window;
