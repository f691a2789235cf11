//! `redcliffs convert`: runs the game's own decoders, and writes what they give.

use std::io::{BufWriter, ErrorKind, IsTerminal, Write, stderr};
use std::path::{Path, PathBuf};
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use clap::Args;
use film::{Film, FilmError, Frame};
use formats::wave::WaveFormat;
use library::{Fault, Library};
use media::{MediaError, Shape, Source};
use sound::Shelf;

use super::Failure;

#[derive(Args)]
pub struct Convert {
    /// An .avi film, or a .wav, .ogg or .mid sound
    file: PathBuf,
    /// For a film, each stored picture once, as rows of red, green and blue bytes; for a sound, a 16-bit .wav file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Convert {
    pub fn run(self, library: &Library) -> Result<(), Failure> {
        let has = |path: &Path, ending: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
        if has(&self.file, "avi") || has(&self.out, "rgb") { self.pictures() } else { self.samples(library) }
    }

    fn samples(&self, library: &Library) -> Result<(), Failure> {
        let mut sound = Shelf::new(&library.files)?.open_file(&self.file)?;
        let unplayable =
            |cause: MediaError| Fault::Sound { file: self.file.display().to_string(), detail: cause.to_string() };
        let shape @ Shape { rate, channels, frames } = sound.shape();
        // A WAV file counts its bytes in 32 bits, which some readers take as signed.
        let size = i32::try_from(frames * 2 * u64::from(channels))
            .map_err(|_| self.unwritable(ErrorKind::FileTooLarge.into()))?;
        let (mut out, mut progress, mut written) = (self.create()?, Progress::default(), 0);
        out.write_all(&WaveFormat::pcm(rate, channels).file_header(size as u32))
            .map_err(|cause| self.unwritable(cause))?;
        let write = |samples: &[i16]| {
            written += samples.len() as u64;
            progress.show(shape.time_of(written / u64::from(channels)), shape.length());
            let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
            out.write_all(&bytes).map_err(|cause| self.unwritable(cause))
        };
        media::pour(sound.as_mut(), write, |cause| unplayable(cause).into())?;
        self.commit(out)?;
        let seconds = shape.length().as_secs_f32();
        Ok(writeln!(std::io::stdout(), "{}: {seconds:.3} s, {rate} Hz, {channels} channel(s)", self.out.display())?)
    }

    fn pictures(&self) -> Result<(), Failure> {
        let (name, source) = (self.file.display(), Source::File(self.file.clone()));
        let unplayable = |cause: FilmError| Fault::Film { file: name.to_string(), detail: cause.to_string() };
        let mut film = source.reader().map_err(FilmError::from).and_then(Film::open).map_err(unplayable)?;
        let mut out = self.create()?;
        let (mut pictures, mut damaged, mut progress) = (0, 0, Progress::default());
        while let Some(frame) = film.advance().map_err(unplayable)? {
            if frame != Frame::Repeated {
                (pictures, damaged) = (pictures + 1, damaged + u32::from(frame == Frame::Damaged));
                out.write_all(&film.picture().to_rgb()).map_err(|cause| self.unwritable(cause))?;
            }
            progress.show(film.due(), film.length());
        }
        if pictures == 0 {
            return Err(unplayable(FilmError::NoPictures).into());
        }
        self.commit(out)?;
        if damaged > 0 {
            eprintln!("{name}: {damaged} of its pictures are damaged or cut short, and were kept as far as they go");
        }
        let (width, height) = (film.picture().width, film.picture().height);
        Ok(writeln!(std::io::stdout(), "{}: {pictures} pictures of {width}x{height}", self.out.display())?)
    }

    fn create(&self) -> Result<BufWriter<AtomicWriteFile>, Failure> {
        AtomicWriteFile::open(&self.out).map(BufWriter::new).map_err(|cause| self.unwritable(cause))
    }

    fn commit(&self, out: BufWriter<AtomicWriteFile>) -> Result<(), Failure> {
        let file = out.into_inner().map_err(|error| error.into_error());
        file.and_then(AtomicWriteFile::commit).map_err(|cause| self.unwritable(cause))
    }

    fn unwritable(&self, cause: std::io::Error) -> Failure {
        Failure::Unwritable { path: self.out.clone(), cause }
    }
}

/// Counts off the seconds, on a terminal.
#[derive(Default)]
struct Progress(u64);

impl Progress {
    fn show(&mut self, done: Duration, whole: Duration) {
        if std::mem::replace(&mut self.0, done.as_secs()) != done.as_secs() && stderr().is_terminal() {
            eprint!("\r{} s of {} s\r", done.as_secs(), whole.as_secs());
        }
    }
}
