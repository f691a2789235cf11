//! Visits every number of a value by the derived walk that saves it, so that no field can be forgotten.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::ser::{self, Serialize, Serializer};

use super::Impossible;

/// The names that lead to a number: each type's, and then that of its field or variant. Lists add none.
pub type Path<'a> = &'a [&'static str];
pub type Bounds = RangeInclusive<i64>;

type Done = Result<(), Impossible>;

/// Fails at the first number that is outside the bounds for its path.
pub fn walk(value: &impl Serialize, bounds: &dyn Fn(Path) -> Bounds) -> Done {
    value.serialize(&mut Walker { path: Vec::new(), bounds })
}

struct Walker<'a> {
    path: Vec<&'static str>,
    bounds: &'a dyn Fn(Path) -> Bounds,
}

/// A value with parts, and the length of the path outside it.
struct Parts<'a, 'b>(&'b mut Walker<'a>, usize);

impl<'a> Walker<'a> {
    fn number(&self, number: i64) -> Done {
        match (self.bounds)(&self.path) {
            bounds if bounds.contains(&number) => Ok(()),
            bounds => {
                let names: Vec<_> = self.path.iter().copied().filter(|it| it.starts_with(char::is_lowercase)).collect();
                Err(Impossible(format!("{} = {number} ({}..{})", names.join("."), bounds.start(), bounds.end())))
            }
        }
    }

    fn open<'b>(&'b mut self, names: Path) -> Result<Parts<'a, 'b>, Impossible> {
        let outside = self.path.len();
        self.path.extend(names);
        Ok(Parts(self, outside))
    }

    fn within(&mut self, names: Path, value: &(impl Serialize + ?Sized)) -> Done {
        let parts = self.open(names)?;
        value.serialize(&mut *parts.0)?;
        parts.close()
    }
}

impl Parts<'_, '_> {
    fn close(self) -> Done {
        self.0.path.truncate(self.1);
        Ok(())
    }
}

impl ser::Error for Impossible {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

macro_rules! numbers {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, number: $type) -> Done {
            self.number(number.into())
        }
    )*};
}

macro_rules! unbounded {
    ($($method:ident($($type:ty),*)),*) => {$(
        fn $method(self, $(_: $type),*) -> Done {
            Ok(())
        }
    )*};
}

type Name = &'static str;

impl<'a, 'b> Serializer for &'b mut Walker<'a> {
    type Ok = ();
    type Error = Impossible;
    type SerializeSeq = Parts<'a, 'b>;
    type SerializeTuple = Parts<'a, 'b>;
    type SerializeTupleStruct = Parts<'a, 'b>;
    type SerializeTupleVariant = Parts<'a, 'b>;
    type SerializeMap = Parts<'a, 'b>;
    type SerializeStruct = Parts<'a, 'b>;
    type SerializeStructVariant = Parts<'a, 'b>;

    numbers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32);
    numbers!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    // Only seeds and sets of bits are 64 bits wide.
    unbounded!(serialize_u64(u64), serialize_bool(bool), serialize_f32(f32), serialize_f64(f64));
    unbounded!(serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]), serialize_none(), serialize_unit());
    unbounded!(serialize_unit_struct(Name), serialize_unit_variant(Name, u32, Name));

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Done {
        self.within(&[name], value)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, name: Name, _: u32, variant: Name, value: &T) -> Done {
        self.within(&[name, variant], value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts<'a, 'b>, Impossible> {
        self.open(&[])
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts<'a, 'b>, Impossible> {
        self.open(&[])
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts<'a, 'b>, Impossible> {
        self.open(&[])
    }

    fn serialize_tuple_struct(self, name: Name, _: usize) -> Result<Parts<'a, 'b>, Impossible> {
        self.open(&[name])
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Parts<'a, 'b>, Impossible> {
        self.open(&[name])
    }

    fn serialize_tuple_variant(self, name: Name, _: u32, variant: Name, _: usize) -> Result<Parts<'a, 'b>, Impossible> {
        self.open(&[name, variant])
    }

    fn serialize_struct_variant(
        self,
        name: Name,
        _: u32,
        variant: Name,
        _: usize,
    ) -> Result<Parts<'a, 'b>, Impossible> {
        self.open(&[name, variant])
    }
}

macro_rules! parts {
    ($($sort:ident: $($method:ident($($field:ident)?))+;)*) => {$(
        impl ser::$sort for Parts<'_, '_> {
            type Ok = ();
            type Error = Impossible;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($field: Name,)? value: &T) -> Done {
                self.0.within(&[$($field)?], value)
            })+

            fn end(self) -> Done {
                self.close()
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
