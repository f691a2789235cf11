//! A table of rows, and the typed index of one.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Index;

use serde::{Deserialize, Serialize, Serializer};

pub trait Row {
    /// The name of its type.
    const NAME: &'static str;

    /// The name by which files, art and translations know it.
    fn id(&self) -> &str;
}

/// The place of a row in its table.
#[derive(Deserialize)]
#[serde(transparent, bound = "")]
pub struct Kind<R>(u8, #[serde(skip)] PhantomData<fn() -> R>);

impl<R> Kind<R> {
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table<R>(Vec<R>);

impl<R: Row> Table<R> {
    /// The row with this id, in any letter case.
    pub fn find(&self, id: &str) -> Option<Kind<R>> {
        self.iter().find(|(_, row)| row.id().eq_ignore_ascii_case(id)).map(|(kind, _)| kind)
    }

    pub(crate) fn size(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, kind: Kind<R>) -> Option<&R> {
        self.0.get(kind.index())
    }

    pub fn kinds(&self) -> impl ExactSizeIterator<Item = Kind<R>> + DoubleEndedIterator + Clone + use<R> {
        (0..self.0.len() as u8).map(|index| Kind(index, PhantomData))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Kind<R>, &R)> + Clone {
        self.kinds().zip(&self.0)
    }
}

impl<R> Index<Kind<R>> for Table<R> {
    type Output = R;

    #[inline]
    fn index(&self, kind: Kind<R>) -> &R {
        &self.0[kind.index()]
    }
}

/// It is stored as a bare number, but tells an inspection which table it belongs to.
impl<R: Row> Serialize for Kind<R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(R::NAME, &self.0)
    }
}

// Deriving these would demand the same of the row.
impl<R> Clone for Kind<R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R> Copy for Kind<R> {}

impl<R> PartialEq for Kind<R> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<R> Eq for Kind<R> {}

impl<R> PartialOrd for Kind<R> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<R> Ord for Kind<R> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<R> Hash for Kind<R> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<R> fmt::Debug for Kind<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#{}", self.0)
    }
}
