//! The sheets that the battlefield draws from.
//!
//! Those of units and buildings are opened when first shown, so that the rest of the archive stays on disk.

use std::cell::OnceCell;

use formats::{Archive, Sheet, Sprite};
use rules::{BuildingKind, Facing, LordKind, Resource, Rules, UnitKind};

/// A sheet and its cast shadows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shaded {
    pub body: Sheet<'static>,
    pub shadow: Sheet<'static>,
}

impl Shaded {
    /// Empty if the archive has no such sheet.
    pub fn open(archive: Archive<'static>, name: &str) -> Self {
        let sheet = |name: &str| archive.sheet(name).unwrap_or_default();
        Self { body: sheet(name), shadow: sheet(&format!("{name}.shadow")) }
    }

    pub fn or(self, other: Self) -> Self {
        if self.body.is_empty() { other } else { self }
    }

    /// The frames for each of the eight facings.
    pub fn steps(self) -> usize {
        (self.body.len() / 8).max(1)
    }

    /// The frame for a facing, `phase` 256ths of the way through the motion.
    pub fn facing(self, facing: Facing, phase: u8) -> usize {
        facing.index() * self.steps() + usize::from(phase) * self.steps() / 256
    }
}

pub(super) struct UnitArt {
    pub stand: Shaded,
    pub walk: Shaded,
    pub attack: Shaded,
    /// Opened at the first death, since it takes heap.
    die: OnceCell<Shaded>,
    folder: String,
    pub work: Shaded,
    pub chop: Shaded,
    pub hoe: Shaded,
    pub carry: [Shaded; 4],
    /// From the ground to the top of the head.
    pub height: i32,
}

#[derive(Clone, Copy, strum::IntoStaticStr, strum::EnumCount)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum State {
    Build,
    Stand,
    Damaged,
}

/// The frames of `effect/sign`.
#[derive(Clone, Copy)]
pub(super) enum Sign {
    Courage,
    Healing,
    Leaf,
    Lantern,
    Speed,
    Hourglass,
    Whirl,
    WhiteFlag,
    Star,
}

pub(super) struct Art {
    pub archive: Archive<'static>,
    units: Vec<OnceCell<UnitArt>>,
    buildings: Vec<[OnceCell<Shaded>; <State as strum::EnumCount>::COUNT]>,
    pub pennant: Sheet<'static>,
    /// In the order of [`rules::Missile`].
    pub missiles: [Sheet<'static>; 4],
    /// From small to large.
    pub flames: [Sheet<'static>; 3],
    pub burst: Sheet<'static>,
    pub glint: Sheet<'static>,
    pub smoke: Sheet<'static>,
    pub dust: Sheet<'static>,
    pub ripple: Sheet<'static>,
    pub shock: Sheet<'static>,
    pub cell: Sheet<'static>,
    pub trigrams: Sheet<'static>,
    pub standard: Sheet<'static>,
    pub rally: Sheet<'static>,
    pub digit: Sheet<'static>,
    ring: Sheet<'static>,
    sign: Sheet<'static>,
}

impl Art {
    pub fn new(archive: Archive<'static>, rules: &Rules) -> Self {
        let sheet = |name: &str| archive.sheet(name).unwrap_or_default();
        Self {
            archive,
            units: rules.units.kinds().map(|_| OnceCell::new()).collect(),
            buildings: (0..rules.buildings.kinds().len() * rules.lords.kinds().len())
                .map(|_| Default::default())
                .collect(),
            pennant: sheet("pennant"),
            missiles: ["missile/arrow", "missile/bolt", "missile/stone", "missile/log"].map(sheet),
            flames: ["effect/flame-small", "effect/flame", "effect/flame-large"].map(sheet),
            burst: sheet("effect/burst"),
            glint: sheet("effect/glint"),
            smoke: sheet("effect/smoke"),
            dust: sheet("effect/dust"),
            ripple: sheet("effect/ripple"),
            shock: sheet("effect/shock"),
            cell: sheet("effect/cell"),
            trigrams: sheet("effect/trigrams"),
            standard: sheet("effect/standard"),
            rally: sheet("effect/rally"),
            digit: sheet("effect/digit"),
            ring: sheet("effect/ring"),
            sign: sheet("effect/sign"),
        }
    }

    pub fn sign(&self, sign: Sign) -> Sprite<'static> {
        self.sign.frame(sign as usize)
    }

    /// The ring whose radius in pixels is nearest.
    pub fn ring(&self, radius: i32) -> Sprite<'static> {
        self.ring.frame((((radius + 2) / 4 - 1).max(0) as usize).min(self.ring.len().saturating_sub(1)))
    }

    /// The first of some folders that the archive has.
    fn folder(&self, mut folders: impl Iterator<Item = String>) -> String {
        folders.find(|folder| self.archive.names(folder).next().is_some()).unwrap_or_default()
    }

    /// A mod's unit that brings no art looks like the first of its class.
    pub fn unit(&self, rules: &Rules, kind: UnitKind) -> &UnitArt {
        self.units[kind.index()].get_or_init(|| {
            let alike = rules.units.kinds().filter(|&other| rules[other].class == rules[kind].class);
            let folder = self.folder([kind].into_iter().chain(alike).map(|kind| format!("unit/{}/", rules[kind].id)));
            let open = |motion: &str| Shaded::open(self.archive, &format!("{folder}{motion}"));
            let stand = open("stand");
            let [walk, attack] = ["walk", "attack"].map(|motion| open(motion).or(stand));
            let [work, chop, hoe] = ["work", "chop", "hoe"].map(|motion| open(motion).or(attack));
            let carry = Resource::ALL.map(|load| open(&format!("carry-{}", <&str>::from(load))).or(walk));
            let height = stand.body.frames().map(|frame| -i32::from(frame.bounds().top)).min().unwrap_or(0);
            UnitArt { stand, walk, attack, die: OnceCell::new(), folder, work, chop, hoe, carry, height }
        })
    }

    pub fn death(&self, rules: &Rules, kind: UnitKind) -> Shaded {
        let UnitArt { die, folder, stand, .. } = self.unit(rules, kind);
        *die.get_or_init(|| Shaded::open(self.archive, &format!("{folder}die")).or(*stand))
    }

    /// A mod's building or lord that brings no art looks like the first of its size, or the first lord's.
    pub fn building(&self, rules: &Rules, kind: BuildingKind, lord: LordKind, state: State) -> Shaded {
        *self.buildings[kind.index() * rules.lords.kinds().len() + lord.index()][state as usize].get_or_init(|| {
            let alike = rules.buildings.kinds().filter(|&other| rules[other].size == rules[kind].size);
            let folder = self.folder([kind].into_iter().chain(alike).flat_map(|kind| {
                let lords = [lord].into_iter().chain(rules.lords.kinds());
                lords.map(move |lord| format!("building/{}/{}/", rules[kind].id, rules[lord].id))
            }));
            let open = |state: State| Shaded::open(self.archive, &format!("{folder}{}", <&str>::from(state)));
            open(state).or(open(State::Stand))
        })
    }
}
