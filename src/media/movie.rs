//! The device that plays an AVI film. Its pictures follow its sound, which is the clock.

use std::io::{self, Read};
use std::time::Duration;

use film::{Film, FilmError, Picture, Soundtrack};
use formats::wave::WaveFormat;

use crate::{Bus, Device, MediaError, Mixer, Notice, Player, Reader, Shape, Silence, Sound, Source, Status};

const BYTES_A_READ: usize = 256;

pub struct Movie {
    film: Film<Box<dyn Reader>>,
    player: Player,
    notice: Option<Notice>,
    /// Why it plays without its sound, if it has any.
    pub mute_because: Option<MediaError>,
}

/// It has a reader of its own, as it is read on the audio thread.
struct Track {
    source: Source,
    bytes: Soundtrack<Box<dyn Reader>>,
    format: WaveFormat,
    length: Duration,
}

impl Track {
    fn open(source: &Source, length: Duration) -> Result<Option<Self>, MediaError> {
        let Some(bytes) = Soundtrack::open(source.reader()?).map_err(MediaError::damaged)? else { return Ok(None) };
        Ok(Some(Self { format: WaveFormat::parse(bytes.format())?, bytes, source: source.clone(), length }))
    }
}

impl Sound for Track {
    fn shape(&self) -> Shape {
        let endless = Shape { rate: self.format.rate(), channels: self.format.channels(), frames: u64::MAX };
        Shape { frames: endless.frame_at(self.length), ..endless }
    }

    fn read(&mut self, samples: &mut Vec<i16>) -> Result<(), MediaError> {
        let (mut blocks, wanted) = (Vec::new(), BYTES_A_READ.next_multiple_of(self.format.block_size()));
        (&mut self.bytes).take(wanted as u64).read_to_end(&mut blocks)?;
        self.format.decode(&blocks, samples);
        Ok(())
    }

    fn seek(&mut self, frame: u64) -> Result<u64, MediaError> {
        *self = Self::open(&self.source, self.length)?.ok_or_else(|| MediaError::damaged("its sound has gone"))?;
        let block = self.format.block_size() as u64;
        let passed = frame / self.format.frames_in(block) * block;
        io::copy(&mut (&mut self.bytes).take(passed), &mut io::sink())?;
        Ok(self.format.frames_in(passed))
    }
}

impl Movie {
    pub fn open(source: &Source, mixer: &Mixer) -> Result<Self, FilmError> {
        let film = Film::open(source.reader()?)?;
        // A film that was never closed properly has no length in its header.
        let length = if film.length().is_zero() { film::LONGEST } else { film.length() };
        let (sound, mute_because): (Box<dyn Sound>, _) = match Track::open(source, length) {
            Ok(Some(track)) => (Box::new(track), None),
            other => (Box::new(Silence(length)), other.err()),
        };
        Ok(Self { film, player: mixer.open(sound, Bus::Film), notice: None, mute_because })
    }

    /// Brings the picture up to the sound, and says whether it changed. A film that is cut short ends here.
    pub fn catch_up(&mut self) -> bool {
        let due = self.film.due();
        match self.film.seek(self.player.status().position) {
            Ok(true) => {}
            ended => {
                self.notice = Some(ended.map_or_else(|error| Notice::Failed(error.to_string()), |_| Notice::Ended));
                self.player.stop();
            }
        }
        self.film.due() != due
    }

    pub fn picture(&self) -> &Picture {
        self.film.picture()
    }

    pub fn until_next_picture(&self) -> Duration {
        self.film.due().saturating_sub(self.player.status().position)
    }
}

impl Device for Movie {
    fn play(&mut self) {
        self.player.play();
    }

    fn pause(&mut self) {
        self.player.pause();
    }

    fn stop(&mut self) {
        self.player.stop();
    }

    fn seek(&mut self, position: Duration) {
        self.player.seek(position);
    }

    fn status(&self) -> Status {
        self.player.status()
    }

    fn take_notice(&mut self) -> Option<Notice> {
        let of_sound = self.player.take_notice();
        self.notice.take().or(of_sound)
    }
}
