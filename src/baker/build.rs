//! Lists the baker's own source files for embedding.
//!
//! A cache key must describe the code that runs, and the files on disk may have been edited since it was compiled.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use walkdir::WalkDir;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=.");
    let mut list = String::new();
    for file in WalkDir::new(".").sort_by_file_name() {
        let file = file?;
        if file.path().extension().is_some_and(|extension| extension == "rs") {
            let name = file.path().strip_prefix(Path::new("."))?.to_string_lossy().replace('\\', "/");
            let bytes = format!(r#"include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/{name}"))"#);
            writeln!(list, r#"("src/baker/{name}", {bytes}),"#)?;
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("sources.rs"), format!("&[{list}]"))?)
}
