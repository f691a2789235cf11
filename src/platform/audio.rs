//! The real sound device. SDL2_mixer sums the mixer's channels, each of which is an effect on a loop of silence.

use std::ffi::{c_int, c_void};
use std::time::Duration;

use engine::Input;
use media::{Frame, Mixer, Output, RATE};
use sdl2::mixer::{self, AUDIO_S16SYS, AllowChangeFlag, Channel, Chunk};
use sdl2::sys::mixer::{Mix_RegisterEffect, Mix_SetPostMix};
use sdl2::{AudioSubsystem, Sdl};

/// 23 ms.
const BUFFER_FRAMES: usize = 1024;

/// Keeps the device open while the window can be seen, and the mixer's clock running when there is no device.
pub struct Audio {
    mixer: Mixer,
    device: Option<Device>,
    tended: Duration,
}

impl Audio {
    pub fn new(mixer: Mixer) -> Self {
        Self { mixer, device: None, tended: Duration::ZERO }
    }

    /// Comes before each sleep, so the first frame does not wait for the device.
    pub fn before_sleep(&mut self, sdl: &Sdl) -> Result<(), String> {
        if self.device.is_none() && self.mixer.output() == Output::Open {
            self.device = Some(Device::open(sdl, &self.mixer)?);
        }
        self.device.as_mut().map_or(Ok(()), Device::follow)
    }

    pub fn after_sleep(&mut self, now: Duration) {
        let slept = now - std::mem::replace(&mut self.tended, now);
        if self.mixer.output() == Output::Lost {
            self.mixer.skip(slept);
        }
    }

    pub fn hear(&mut self, input: &Input) {
        follow_input(&self.mixer, input);
        // Closing the device is the only way to stop its thread.
        self.device.take_if(|_| self.mixer.output() != Output::Open);
    }
}

/// What input means for the output, real or not. A lost one stays lost.
pub fn follow_input(mixer: &Mixer, input: &Input) {
    mixer.set_output(match (input, mixer.output()) {
        (Input::SoundLost, _) | (_, Output::Lost) => Output::Lost,
        (Input::Visible(true), _) => Output::Open,
        (Input::Visible(false), _) => Output::Asleep,
        (_, unchanged) => unchanged,
    });
}

struct Device {
    /// Boxed, because the callbacks hold its address.
    mixer: Box<Mixer>,
    silence: Option<Chunk>,
    /// By channel.
    running: Vec<bool>,
    _subsystem: AudioSubsystem,
}

#[allow(unsafe_code)]
impl Device {
    fn open(sdl: &Sdl, mixer: &Mixer) -> Result<Self, String> {
        let _subsystem = sdl.audio()?;
        mixer::open_audio_device(RATE as i32, AUDIO_S16SYS, 2, BUFFER_FRAMES as i32, None, AllowChangeFlag::empty())?;
        let mut device = Self { mixer: Box::new(mixer.clone()), silence: None, running: Vec::new(), _subsystem };
        device.silence = Some(Chunk::from_raw_buffer(vec![0i16; 2 * BUFFER_FRAMES].into())?);
        // SAFETY: the box outlives the callback, which `drop` ends.
        unsafe { Mix_SetPostMix(Some(master), device.callback_data()) };
        Ok(device)
    }

    /// Runs just the channels that play, so that the others cost nothing.
    fn follow(&mut self) -> Result<(), String> {
        for (index, is_playing) in self.mixer.playing().into_iter().enumerate() {
            let channel = Channel(index as i32);
            if let Some(silence) = self.silence.as_ref().filter(|_| index == self.running.len()) {
                mixer::allocate_channels(channel.0 + 1);
                channel.play(silence, -1)?;
                // SAFETY: the box outlives the callback, which `drop` ends.
                if unsafe { Mix_RegisterEffect(channel.0, Some(fill), None, self.callback_data()) } == 0 {
                    return Err(sdl2::get_error());
                }
                self.running.push(true);
            }
            match (std::mem::replace(&mut self.running[index], is_playing), is_playing) {
                (false, true) => channel.resume(),
                (true, false) => channel.pause(),
                _ => {}
            }
        }
        Ok(())
    }

    fn callback_data(&self) -> *mut c_void {
        std::ptr::from_ref::<Mixer>(&self.mixer).cast_mut().cast()
    }
}

#[allow(unsafe_code)]
impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: no callback is a valid setting. SDL2_mixer would keep the old one even after closing.
        unsafe { Mix_SetPostMix(None, std::ptr::null_mut()) };
        Channel::all().halt();
        self.silence = None;
        mixer::close_audio();
    }
}

#[allow(unsafe_code)]
unsafe extern "C" fn fill(channel: c_int, stream: *mut c_void, size: c_int, mixer: *mut c_void) {
    // SAFETY: SDL2_mixer passes its buffer and `callback_data`.
    unsafe { (*mixer.cast::<Mixer>()).fill(channel as usize, frames(stream, size)) }
}

#[allow(unsafe_code)]
unsafe extern "C" fn master(mixer: *mut c_void, stream: *mut u8, size: c_int) {
    // SAFETY: SDL2_mixer passes its buffer and `callback_data`.
    unsafe { (*mixer.cast::<Mixer>()).master(frames(stream.cast(), size)) }
}

/// # Safety
/// The stream must be `size` bytes in the format that the device was opened with, and in no other use.
#[allow(unsafe_code)]
unsafe fn frames<'a>(stream: *mut c_void, size: c_int) -> &'a mut [Frame] {
    // SAFETY: by the caller's word.
    unsafe { std::slice::from_raw_parts_mut(stream.cast(), size as usize / size_of::<Frame>()) }
}
