//! `redcliffs convert`: runs the game's own decoders, and writes what they give.

use std::io::{BufWriter, IsTerminal, Write, stderr};
use std::path::PathBuf;

use atomic_write_file::AtomicWriteFile;
use clap::Args;
use film::{Film, FilmError, Frame};
use library::Fault;
use media::Source;

use super::Failure;

#[derive(Args)]
pub struct Convert {
    /// An .avi film
    file: PathBuf,
    /// Gets each stored picture once, as rows of red, green and blue bytes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let (name, source) = (self.file.display(), Source::File(self.file.clone()));
        let unplayable = |cause: FilmError| Fault::Film { file: name.to_string(), detail: cause.to_string() };
        let unwritable = |cause| Failure::Unwritable { path: self.out.clone(), cause };
        let mut film = source.reader().map_err(FilmError::from).and_then(Film::open).map_err(unplayable)?;
        let mut out = BufWriter::new(AtomicWriteFile::open(&self.out).map_err(unwritable)?);
        let (mut pictures, mut damaged, shows_progress) = (0, 0, stderr().is_terminal());
        while let Some(frame) = film.advance().map_err(unplayable)? {
            if frame != Frame::Repeated {
                (pictures, damaged) = (pictures + 1, damaged + u32::from(frame == Frame::Damaged));
                out.write_all(&film.picture().to_rgb()).map_err(unwritable)?;
            }
            if shows_progress {
                eprint!("\r{} s of {} s\r", film.due().as_secs(), film.length().as_secs());
            }
        }
        if pictures == 0 {
            return Err(unplayable(FilmError::NoPictures).into());
        }
        out.into_inner().map_err(|error| error.into_error()).and_then(AtomicWriteFile::commit).map_err(unwritable)?;
        if damaged > 0 {
            eprintln!("{name}: {damaged} of its pictures are damaged or cut short, and were kept as far as they go");
        }
        let (width, height) = (film.picture().width, film.picture().height);
        Ok(writeln!(std::io::stdout(), "{}: {pictures} pictures of {width}x{height}", self.out.display())?)
    }
}
