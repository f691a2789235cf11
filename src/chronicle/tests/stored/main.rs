//! The stored formats and their folders.

mod damage;
mod drawing;
mod fixtures;
mod kills;
mod matches;
mod mutations;
mod parts;
mod replays;
mod saves;
mod shelves;

/// No file, however it is made, may have these tests hold more than this between them.
#[global_allocator]
static MEMORY: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, 160 << 20);
