//! Visits every value of a state by the derived walk that saves it, so that no field can be forgotten.

use serde::ser::{self, Serialize, Serializer};

/// The names that lead to a number: each type's, and then that of its field or variant. Lists add none.
pub type Path<'a> = &'a [&'static str];

pub(crate) trait Visitor {
    type Error: ser::Error;

    /// An amount, an index or a time.
    fn number(&mut self, number: i64) -> Result<(), Self::Error>;
    /// Anything else: a length, a variant, a letter, a seed or a set of bits.
    fn token(&mut self, _token: u64) {}
    /// The path grows by some names, and later loses as many.
    fn enter(&mut self, _names: Path) {}
    fn leave(&mut self, _names: usize) {}
}

pub(crate) fn walk<V: Visitor>(value: &impl Serialize, visitor: V) -> Result<V, V::Error> {
    let mut walker = Walker(visitor);
    value.serialize(&mut walker).map(|()| walker.0)
}

struct Walker<V>(V);

/// A value with parts, and the number of names that it added to the path.
struct Parts<'a, V>(&'a mut Walker<V>, usize);

type Name = &'static str;
type Done<V> = Result<(), <V as Visitor>::Error>;
type Opened<'a, V> = Result<Parts<'a, V>, <V as Visitor>::Error>;

impl<V: Visitor> Walker<V> {
    #[inline(always)]
    fn token(&mut self, token: impl Into<u64>) -> &mut Self {
        self.0.token(token.into());
        self
    }

    #[inline(always)]
    fn open(&mut self, names: Path) -> Opened<'_, V> {
        self.0.enter(names);
        Ok(Parts(self, names.len()))
    }

    #[inline(always)]
    fn within(&mut self, names: Path, value: &(impl Serialize + ?Sized)) -> Done<V> {
        self.0.enter(names);
        value.serialize(&mut *self).map(|()| self.0.leave(names.len()))
    }
}

macro_rules! numbers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, number: $type) -> Done<V> {
            self.0.number(number.into())
        }
    )*};
}

macro_rules! tokens {
    ($($method:ident($($argument:tt: $type:ty),*) => $token:expr;)*) => {$(
        #[inline]
        fn $method(self, $($argument: $type),*) -> Done<V> {
            self.token($token);
            Ok(())
        }
    )*};
}

impl<'a, V: Visitor> Serializer for &'a mut Walker<V> {
    type Ok = ();
    type Error = V::Error;
    type SerializeSeq = Parts<'a, V>;
    type SerializeTuple = Parts<'a, V>;
    type SerializeTupleStruct = Parts<'a, V>;
    type SerializeTupleVariant = Parts<'a, V>;
    type SerializeMap = Parts<'a, V>;
    type SerializeStruct = Parts<'a, V>;
    type SerializeStructVariant = Parts<'a, V>;

    numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32);
    numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);

    tokens! {
        // Only seeds and sets of bits are 64 bits wide.
        serialize_u64(bits: u64) => bits;
        serialize_bool(truth: bool) => truth;
        serialize_f32(float: f32) => float.to_bits();
        serialize_f64(float: f64) => float.to_bits();
        serialize_char(letter: char) => letter;
        serialize_none() => false;
        serialize_unit() => false;
        serialize_unit_struct(_: Name) => false;
        serialize_unit_variant(_: Name, index: u32, _: Name) => index;
    }

    fn serialize_str(self, text: &str) -> Done<V> {
        self.serialize_bytes(text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Done<V> {
        bytes.iter().fold(self.token(bytes.len() as u64), |walker, &byte| walker.token(byte));
        Ok(())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done<V> {
        value.serialize(self.token(true))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Done<V> {
        self.within(&[name], value)
    }

    fn serialize_newtype_variant<T>(self, name: Name, index: u32, variant: Name, value: &T) -> Done<V>
    where
        T: Serialize + ?Sized,
    {
        self.token(index).within(&[name, variant], value)
    }

    fn serialize_seq(self, length: Option<usize>) -> Opened<'a, V> {
        self.token(length.unwrap_or(0) as u64).open(&[])
    }

    fn serialize_map(self, length: Option<usize>) -> Opened<'a, V> {
        self.serialize_seq(length)
    }

    fn serialize_tuple(self, _: usize) -> Opened<'a, V> {
        self.open(&[])
    }

    fn serialize_tuple_struct(self, name: Name, _: usize) -> Opened<'a, V> {
        self.open(&[name])
    }

    fn serialize_struct(self, name: Name, _: usize) -> Opened<'a, V> {
        self.open(&[name])
    }

    fn serialize_tuple_variant(self, name: Name, index: u32, variant: Name, _: usize) -> Opened<'a, V> {
        self.token(index).open(&[name, variant])
    }

    fn serialize_struct_variant(self, name: Name, index: u32, variant: Name, _: usize) -> Opened<'a, V> {
        self.token(index).open(&[name, variant])
    }
}

macro_rules! parts {
    ($($sort:ident: $($method:ident($($field:ident)?))+;)*) => {$(
        impl<V: Visitor> ser::$sort for Parts<'_, V> {
            type Ok = ();
            type Error = V::Error;

            $(#[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($field: Name,)? value: &T) -> Done<V> {
                self.0.within(&[$($field)?], value)
            })+

            fn end(self) -> Done<V> {
                self.0.0.leave(self.1);
                Ok(())
            }
        }
    )*};
}

parts! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(field);
    SerializeStructVariant: serialize_field(field);
}
