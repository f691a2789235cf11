//! Takes a file apart and puts it together as docs/saves.md describes, without the crate's own code.

use cbor4ii::core::Value;

#[derive(Clone)]
pub struct Part {
    pub kind: u8,
    pub tick: u32,
    pub packed: Vec<u8>,
}

#[derive(Clone)]
pub struct Parts {
    pub header: Vec<u8>,
    pub chunks: Vec<Part>,
}

impl Parts {
    pub fn of(file: &[u8]) -> Self {
        let word = |bytes: &[u8], at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
        let (mut rest, mut chunks) = (&file[16..], Vec::new());
        while !rest.is_empty() {
            let end = 9 + word(rest, 5) as usize;
            chunks.push(Part { kind: rest[0], tick: word(rest, 1), packed: rest[9..end].to_vec() });
            rest = &rest[end + 4..];
        }
        Self { header: file[..12].to_vec(), chunks }
    }

    /// With every checksum right.
    pub fn join(&self) -> Vec<u8> {
        let head =
            |it: &Part| [&[it.kind][..], &it.tick.to_le_bytes(), &(it.packed.len() as u32).to_le_bytes()].concat();
        let sealed = self.chunks.iter().map(|it| [head(it), it.packed.clone()].concat());
        let (mut file, mut checksum) = (Vec::new(), crc32fast::Hasher::new());
        for bytes in [self.header.clone()].into_iter().chain(sealed) {
            checksum.update(&bytes);
            file.extend(bytes);
            file.extend(checksum.clone().finalize().to_le_bytes());
        }
        file
    }

    /// The file, with every value of a kind changed.
    pub fn edited(mut self, kind: u8, edit: impl Fn(&mut Value)) -> Vec<u8> {
        for chunk in self.chunks.iter_mut().filter(|chunk| chunk.kind == kind) {
            let mut value = chunk.value();
            edit(&mut value);
            chunk.set(&value);
        }
        self.join()
    }
}

impl Part {
    pub fn plain(&self) -> Vec<u8> {
        miniz_oxide::inflate::decompress_to_vec(&self.packed).unwrap()
    }

    pub fn set_plain(&mut self, plain: &[u8]) {
        self.packed = miniz_oxide::deflate::compress_to_vec(plain, 1);
    }

    pub fn value(&self) -> Value {
        cbor4ii::serde::from_slice(&self.plain()).unwrap()
    }

    pub fn set(&mut self, value: &Value) {
        self.set_plain(&cbor4ii::serde::to_vec(Vec::new(), value).unwrap());
    }
}

/// Follows names of fields and places in lists, as in `battle.flames.0`.
pub fn at<'a>(value: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('.').fold(value, |value, step| match value {
        Value::Array(items) => &mut items[step.parse::<usize>().unwrap()],
        Value::Map(fields) => &mut fields.iter_mut().find(|(key, _)| *key == Value::Text(step.into())).expect(step).1,
        _ => panic!("{path} ends before {step}"),
    })
}
