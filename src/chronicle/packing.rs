//! A value as deflated CBOR. Fields go by name, so that a later release can add one with a default.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Damage;

const LARGEST_VALUE: usize = 8 << 20;
/// The quickest level that searches for the long repeats that field names make.
const LEVEL: u8 = 2;

pub fn pack(value: &impl Serialize) -> Result<Vec<u8>, Damage> {
    let plain = cbor4ii::serde::to_vec(Vec::new(), value).map_err(Damage::impossible)?;
    if plain.len() > LARGEST_VALUE { Err(Damage::TooLarge(LARGEST_VALUE)) } else { Ok(compress_to_vec(&plain, LEVEL)) }
}

pub fn unpack<T: DeserializeOwned>(packed: &[u8]) -> Result<T, Damage> {
    let plain = decompress_to_vec_with_limit(packed, LARGEST_VALUE).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Damage::TooLarge(LARGEST_VALUE),
        _ => Damage::impossible(error),
    })?;
    cbor4ii::serde::from_slice(&plain).map_err(|error| match error {
        cbor4ii::serde::DecodeError::Custom(message) => Damage::impossible(message),
        cbor4ii::serde::DecodeError::Core(error) => Damage::impossible(error),
    })
}
