//! The real window.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use engine::{Host, HostError, Input, Key, Keyboard, Point, Rect, SCREEN, Surface, WindowWish};
use formats::{Palette, Sprite};
use media::Mixer;
use sdl2::keyboard::{Keycode, Scancode};
use sdl2::pixels::{Color, PixelFormatEnum};
use sdl2::video::{FullscreenType, Window, WindowPos};
use sdl2::{EventPump, VideoSubsystem, hint};
use thiserror::Error;

use crate::audio::Audio;
use crate::events::{self, Translator};
use crate::expand::{Colours, Target};
use crate::letterbox::Letterbox;
use crate::memory;

/// Room left for a title bar when choosing the scale.
const DECORATION_HEIGHT: u32 = 32;

#[derive(Debug, Error)]
pub enum OpenError {
    #[error("there is no display")]
    NoDisplay,
    #[error(transparent)]
    Failed(#[from] HostError),
}

pub struct SdlHost {
    window: Window,
    /// None for a program that makes no sound.
    audio: Option<Audio>,
    pump: EventPump,
    translator: Translator,
    wish: WindowWish,
    /// The window's size when it was last painted whole.
    painted_size: Option<(u32, u32)>,
    /// The palette that was last shown.
    colours: Option<(Palette, Colours)>,
    opened: Instant,
}

impl SdlHost {
    pub fn open(wish: &WindowWish) -> Result<Self, OpenError> {
        hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        hint::set("SDL_VIDEO_ALLOW_SCREENSAVER", "1");
        // Otherwise Ctrl+C or a shutdown would only open the dialog that asks whether to quit.
        hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        let sdl = sdl2::init().map_err(HostError)?;
        let video = sdl.video().map_err(|_| OpenError::NoDisplay)?;
        match video.current_video_driver() {
            "offscreen" | "dummy" if hint::get("SDL_VIDEODRIVER").is_none() => return Err(OpenError::NoDisplay),
            // Otherwise a window surface loads OpenGL, at ten times the memory. Other drivers need it.
            "x11" | "windows" | "offscreen" | "dummy" => _ = hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0"),
            _ => {}
        }
        video.text_input().stop();
        sdl.mouse().show_cursor(false);
        let (width, height) = window_size(&video, 0, wish.scale);
        let mut window =
            video.window(&wish.title, width, height).position_centered().resizable().build().map_err(failed)?;
        window.set_minimum_size(SCREEN.w as u32, SCREEN.h as u32).map_err(failed)?;
        Ok(Self {
            window,
            audio: None,
            pump: sdl.event_pump().map_err(HostError)?,
            translator: Translator::default(),
            wish: WindowWish { scale: wish.scale, ..WindowWish::default() },
            painted_size: None,
            colours: None,
            opened: Instant::now(),
        })
    }

    /// Plays a mixer on the default sound device.
    pub fn connect(&mut self, mixer: Mixer) {
        self.audio = Some(Audio::new(mixer));
    }

    pub fn set_icon(&mut self, icon: Sprite, palette: &Palette) -> Result<(), HostError> {
        let side = 48;
        let mut picture = Surface::new(side, side);
        picture.canvas().blit(icon, Point::default());
        let mut bytes = picture.to_rgba(palette);
        let side = side as u32;
        let icon = sdl2::surface::Surface::from_data(&mut bytes, side, side, side * 4, PixelFormatEnum::RGBA32);
        self.window.set_icon(icon.map_err(HostError)?);
        Ok(())
    }

    /// What is printed on each character key of the player's keyboard.
    pub fn key_caps(&self) -> BTreeMap<Key, char> {
        let cap = |key: Key| {
            let code = Keycode::from_scancode(Scancode::from_i32(key as i32)?)?;
            char::from_u32(code.into_i32() as u32).filter(char::is_ascii_graphic)
        };
        (0..=u8::MAX).filter_map(Key::from_repr).filter_map(|key| Some((key, cap(key)?.to_ascii_uppercase()))).collect()
    }

    fn wait(&mut self, until: Option<Duration>) -> Option<Input> {
        loop {
            let timeout = until.map(|until| until.saturating_sub(self.now()));
            let event = events::wait(&mut self.pump, timeout)?;
            if let Some(input) = self.translator.translate(event, Letterbox::fitting(self.window.size())) {
                match input {
                    Input::Exposed => self.painted_size = None,
                    Input::Keyboard(Keyboard::Press { key: Key::V, modifiers, .. })
                        if modifiers.ctrl && self.wish.typing_in.is_some() =>
                    {
                        let pasted = self.window.subsystem().clipboard().clipboard_text().unwrap_or_default();
                        return Some(Input::Keyboard(Keyboard::Text(pasted)));
                    }
                    _ => {}
                }
                return Some(input);
            }
        }
    }
}

impl Host for SdlHost {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn memory(&self) -> Option<usize> {
        memory_stats::memory_stats().map(|stats| stats.physical_mem)
    }

    fn next_input(&mut self, until: Option<Duration>) -> Option<Input> {
        let input = match self.audio.as_mut().map(|audio| audio.before_sleep(&self.window.subsystem().sdl())) {
            Some(Err(cause)) => {
                log::warn!("playing without sound: {cause}");
                Some(Input::SoundLost)
            }
            _ => self.wait(until),
        };
        if let Some(audio) = &mut self.audio {
            audio.after_sleep(self.opened.elapsed());
            input.iter().for_each(|input| audio.hear(input));
        }
        input
    }

    fn arrange(&mut self, wish: &WindowWish) -> Result<(), HostError> {
        if *wish == self.wish {
            return Ok(());
        }
        let old = std::mem::replace(&mut self.wish, wish.clone());
        let video = self.window.subsystem().clone();
        self.window.set_title(&wish.title.replace('\0', "")).map_err(failed)?;
        if wish.full_screen != old.full_screen {
            let mode = if wish.full_screen { FullscreenType::Desktop } else { FullscreenType::Off };
            self.window.set_fullscreen(mode).unwrap_or_else(|error| log::warn!("cannot change to {mode:?}: {error}"));
        }
        if wish.scale != old.scale {
            let (width, height) = window_size(&video, self.window.display_index().unwrap_or(0), wish.scale);
            self.window.restore();
            self.window.set_size(width, height).map_err(failed)?;
            self.window.set_position(WindowPos::Centered, WindowPos::Centered);
        }
        self.window.set_mouse_grab(wish.confines_pointer);
        match wish.typing_in {
            Some(field) => {
                video.text_input().set_rect(sdl_rect(Letterbox::fitting(self.window.size()).to_window(field)));
                video.text_input().start();
            }
            None => video.text_input().stop(),
        }
        Ok(())
    }

    fn release_memory(&mut self) {
        memory::release();
    }

    fn present(&mut self, screen: &Surface, palette: &Palette, changed: &[Rect]) -> Result<(), HostError> {
        let mut surface = self.window.surface(&self.pump).map_err(HostError)?;
        let size = surface.size();
        let is_whole = self.painted_size.replace(size) != Some(size);
        if is_whole {
            surface.fill_rect(None, Color::BLACK).map_err(HostError)?;
        }
        // A tiling window manager may force a window smaller than the screen.
        let room = Rect::new(0, 0, size.0 as i32, size.1 as i32);
        let changed = if is_whole { &[SCREEN] } else { changed };
        let areas = changed.iter().map(|area| area.intersection(room)).filter(|area| !area.is_empty());

        let format = surface.pixel_format();
        self.colours.take_if(|(of, _)| is_whole || of != palette);
        let (_, colours) = self.colours.get_or_insert_with(|| {
            let pixel = |[red, green, blue]: [u8; 3]| Color::RGB(red, green, blue).to_u32(&format).to_le_bytes();
            (palette.clone(), palette.0.map(pixel))
        });
        let expand = match surface.pixel_format_enum().byte_size_per_pixel() {
            2 => Target::expand::<2>,
            3 => Target::expand::<3>,
            4 => Target::expand::<4>,
            _ => return Err(HostError("the desktop has fewer than 15 bits of colour".to_owned())),
        };
        let (pitch, letterbox) = (surface.pitch() as usize, Letterbox::fitting(size));
        let pixels =
            surface.without_lock_mut().ok_or_else(|| HostError("the window's pixels are locked".to_owned()))?;
        let mut target = Target { pixels, pitch, letterbox };
        areas.clone().for_each(|area| expand(&mut target, screen, area, colours));

        let shown: Vec<_> = areas.map(|area| sdl_rect(letterbox.to_window(area))).collect();
        if is_whole { surface.update_window() } else { surface.update_window_rects(&shown) }.map_err(HostError)
    }
}

/// The size at the scale asked for, or at the largest that the desktop has room for if that is less.
fn window_size(video: &VideoSubsystem, display: i32, scale: Option<u8>) -> (u32, u32) {
    let desktop = video.display_usable_bounds(display).map_or((0, 0), |bounds| bounds.size());
    let largest = |spare: u32| Letterbox::fitting((desktop.0, desktop.1.saturating_sub(spare))).scale;
    let scale = scale.map_or(largest(DECORATION_HEIGHT), |scale| i32::from(scale).clamp(1, largest(0)));
    ((SCREEN.w * scale) as u32, (SCREEN.h * scale) as u32)
}

fn sdl_rect(area: Rect) -> sdl2::rect::Rect {
    sdl2::rect::Rect::new(area.x, area.y, area.w as u32, area.h as u32)
}

fn failed(error: impl ToString) -> HostError {
    HostError(error.to_string())
}
