//! The scene of a duel: two large figures who act out each round.

use battle::Battle;
use engine::{Canvas, Dirty, Point, Rect, Surface};
use formats::{Archive, FileError, Files, Ramp, Sheet};
use rules::{Duel, DuelPhase, Duellist};

use crate::field::art::Shaded;
use crate::field::films::{Film, Films};
use crate::field::palette;
use crate::field::particles::{Look, Particles};
use crate::field::scene::{Layer, Paint, Scene, Stroke};
use crate::lookout::Lookout;

/// The point of `picture/duel` that they meet on.
const STAGE: Point = Point::new(320, 380);
/// Their distances from it as they fight, and at most as they wait.
const CLOSE: f32 = 68.0;
const APART: f32 = 150.0;
/// Where the weapons meet, from it.
const STEEL: Point = Point::new(0, -106);
/// The beats of a clash, as shares of it.
const MEET: f32 = 0.2;
const BLOW: f32 = 0.38;
const PART: f32 = 0.56;
const RECOVER: f32 = 0.78;
/// The ticks in one loop of standing or cheering.
const LOOP: f32 = 22.0;

/// What one duellist is doing.
#[derive(Debug, PartialEq)]
struct Act {
    motion: &'static str,
    /// How far through the motion, from 0 to 1.
    progress: f32,
    /// From the middle of the stage.
    distance: f32,
    /// Off the ground, in a gallop.
    leap: f32,
}

impl Act {
    fn of(duel: &Duel, part: usize, ticks: f32, post: f32) -> Self {
        let (duellist, time) = (duel.duellists[part], ticks / f32::from(duel.length.max(1)));
        let between = |from: f32, to: f32| ((time - from) / (to - from)).clamp(0.0, 1.0);
        let looping = (ticks / LOOP + part as f32 * 0.4).fract();
        let at = |motion, progress, distance| Self { motion, progress, distance, leap: 0.0 };
        let ride = |from: f32, to: f32, share: f32| {
            let (eased, strides) = (share * share * (3.0 - 2.0 * share), ((to - from).abs() / 45.0).ceil());
            let (motion, progress) =
                if to < from && share < 1.0 { ("charge", (share * strides).fract()) } else { ("stand", looping) };
            Self {
                leap: 5.0 * (share * strides * std::f32::consts::PI).sin().abs(),
                ..at(motion, progress, from + (to - from) * eased)
            }
        };
        let reeled = CLOSE + f32::from(duellist.wound.min(30));
        let stays = duel.duellists.iter().any(|either| either.vigour == 0);
        match duel.phase {
            DuelPhase::Offered if part == 0 => ride(post + 170.0, post, (ticks / 24.0).min(1.0)),
            DuelPhase::Offered | DuelPhase::Choosing => at("stand", looping, post),
            DuelPhase::Clash if time < MEET => ride(post, CLOSE, between(0.0, MEET)),
            DuelPhase::Clash if time < BLOW + 0.04 || duellist.wound == 0 && time < PART => {
                at(duellist.stance.map_or("stand", Into::into), between(MEET, PART), CLOSE)
            }
            DuelPhase::Clash if duellist.vigour == 0 || duellist.wound > 0 && time < RECOVER => {
                let (motion, end) = if duellist.vigour == 0 { ("fall", 0.95) } else { ("hit", RECOVER) };
                at(motion, between(BLOW + 0.04, end), CLOSE + (reeled - CLOSE) * between(BLOW + 0.04, PART).sqrt())
            }
            DuelPhase::Clash => ride(reeled, if stays { reeled } else { post }, between(RECOVER, 1.0)),
            DuelPhase::Over(_) if duellist.vigour == 0 => at("fall", 1.0, reeled),
            DuelPhase::Over(Some(_)) => at("cheer", looping, reeled),
            DuelPhase::Over(None) => at("stand", looping, post),
        }
    }
}

fn colour_of(battle: &Battle, duellist: Duellist) -> u8 {
    Lookout { battle, viewer: None }.colour(duellist.id.side)
}

pub struct DuelScene {
    archive: Archive<'static>,
    dust: Sheet<'static>,
    shock: Sheet<'static>,
    films: Films,
    /// The scene on the screen, and the one before it.
    scenes: [Scene; 2],
    area: Rect,
}

impl DuelScene {
    /// Whether the weapons meet on this tick.
    pub fn is_at_the_blow(duel: &Duel) -> bool {
        duel.phase == DuelPhase::Clash && duel.elapsed == (BLOW * f32::from(duel.length)) as u16
    }

    pub fn new(files: &Files) -> Result<Self, FileError> {
        let (archive, films) = (files.archive(), Films::new(&palette(files)?));
        let (dust, shock) = (files.sheet("effect/smoke")?, files.sheet("effect/shock")?);
        Ok(Self { archive, dust, shock, films, scenes: Default::default(), area: Rect::default() })
    }

    /// Adds its own changes to `dirty`, and then paints all that is dirty in `area`. The challenger is on the left.
    pub fn draw(
        &mut self,
        surface: &mut Surface,
        dirty: &mut Dirty,
        area: Rect,
        battle: &Battle,
        duel: &Duel,
        fraction: u8,
    ) {
        let stage = Point::new(area.centre().x, area.bottom() - area.h / 8);
        self.scenes.swap(0, 1);
        self.scenes[0].begin(area);
        let ticks = f32::from(duel.elapsed) + f32::from(fraction) / 256.0;
        // Whoever deals the harder blow is in front.
        let behind = usize::from(duel.duellists[1].wound > duel.duellists[0].wound);
        for part in [behind, 1 - behind] {
            let act = Act::of(duel, part, ticks, APART.min(area.w as f32 * 0.29));
            self.compose_duellist(battle, duel.duellists[part], part, &act, stage);
        }
        if duel.phase == DuelPhase::Clash {
            self.clash(duel, stage).compose(&mut self.scenes[0], duel.elapsed.into(), fraction);
        }
        let [new, old] = &self.scenes;
        new.changes_from(old, |changed| dirty.add(changed.intersection(area)));
        if std::mem::replace(&mut self.area, area) != area {
            dirty.add(area);
        }
        let backdrop = self.archive.sheet("picture/duel").unwrap_or_default().frame(0);
        for part in dirty.within(area) {
            let mut whole = surface.canvas();
            let canvas = &mut whole.clipped(part);
            // Each army wears the colour of its general.
            for (duellist, x) in duel.duellists.iter().zip([stage.x - area.w, stage.x]) {
                canvas.clipped(Rect { x, ..area }).blit_team(backdrop, stage - STAGE, colour_of(battle, *duellist));
            }
            for layer in [Layer::Ground, Layer::Shadow, Layer::Standing, Layer::Air] {
                for stroke in new.layer(layer) {
                    match layer {
                        Layer::Shadow | Layer::Standing if stroke.at.x > stage.x => self.draw_mirrored(canvas, stroke),
                        _ => stroke.draw(canvas, Point::default(), &self.films),
                    }
                }
            }
        }
    }

    /// The figures are baked facing right, so the defender is drawn on a canvas that is turned over, and then turned back.
    fn draw_mirrored(&self, canvas: &mut Canvas, stroke: &Stroke) {
        let canvas = &mut canvas.clipped(stroke.bounds);
        let area = canvas.clip();
        let turn_over = |canvas: &mut Canvas| canvas.rows(area).for_each(|(_, row)| row.reverse());
        let at = Point::new(area.x + area.right() - 1 - stroke.at.x, stroke.at.y);
        turn_over(canvas);
        Stroke::new(stroke.paint, at).draw(canvas, Point::default(), &self.films);
        turn_over(canvas);
    }

    fn compose_duellist(&mut self, battle: &Battle, duellist: Duellist, part: usize, act: &Act, stage: Point) {
        let (rules, general) = (battle.rules(), &battle.rules()[duellist.general]);
        let open = |figure: &str| Shaded::open(self.archive, &format!("duel/{figure}/{}", act.motion));
        let art = open(&general.id).or(open(&rules[general.unit].id));
        let frame = ((act.progress * art.body.len() as f32) as usize).min(art.body.len().saturating_sub(1));
        let (sprite, team) = (art.body.frame(frame), colour_of(battle, duellist));
        let feet = stage + Point::new(act.distance as i32 * (2 * part as i32 - 1), 0);
        let flashes = matches!(act.motion, "hit" | "fall") && act.progress < 0.15;
        let paint = if flashes {
            Paint::Faint { sprite, team, density: 16, film: Film::White }
        } else {
            Paint::Sprite(sprite, team)
        };
        let shadow = Stroke::new(Paint::Stamp(art.shadow.frame(frame), Film::Shadow), feet);
        let figure = Stroke::new(paint, feet - Point::new(0, act.leap as i32));
        for (layer, stroke) in [(Layer::Shadow, shadow), (Layer::Standing, figure)] {
            let mirrored = Rect { x: 2 * feet.x + 1 - stroke.bounds.right(), ..stroke.bounds };
            self.scenes[0].add(layer, if part == 0 { stroke } else { Stroke { bounds: mirrored, ..stroke } });
        }
    }

    /// The dust and sparks of a whole clash, which come out the same in each of its frames.
    fn clash(&self, duel: &Duel, stage: Point) -> Particles {
        let mut particles = Particles::new(duel.round.into());
        let tick = |share: f32| (share * f32::from(duel.length)) as u32;
        for side in [-1, 1] {
            let hooves = particles.spray(0, 5, Look::Puff(self.dust, Film::Dust), stage + Point::new(side * 115, -4));
            hooves.within(30).over(tick(MEET)).going([side as f32 * 0.9, -0.4], 0.4).lasting(22);
        }
        let wounds: usize = duel.duellists.iter().map(|duellist| usize::from(duellist.wound.min(30))).sum();
        let sparks = particles.spray(tick(BLOW), 24 + 2 * wounds, Look::EMBER, stage + STEEL);
        sparks.going([0.0, -2.5], 9.0).falling(0.6).lasting(14);
        particles.spray(tick(BLOW), 16, Look::Speck(Ramp::Steel), stage + STEEL).going([0.0, 0.0], 14.0).lasting(5);
        particles.spray(tick(BLOW), 1, Look::Trace(self.shock, Film::Dust), stage).lasting(16);
        particles
    }
}
