//! Desktop entries, as freedesktop.org specifies them.

use std::path::{Path, PathBuf};

use directories::BaseDirs;

use super::Launcher;
use crate::bundle::GAME;
use crate::edition::LANGUAGES;
use crate::root::Root;
use crate::{Edition, Trouble};

const EXTENSION: &str = ".desktop";

pub fn folder() -> Option<PathBuf> {
    Some(BaseDirs::new()?.data_dir().join("applications"))
}

pub fn is_launcher(name: &str) -> bool {
    name.starts_with(GAME) && name.ends_with(EXTENSION)
}

/// There is no list of programs to enter here.
pub fn register(_prefix: &Root, _name: &str, _size: u64) -> Result<(), Trouble> {
    Ok(())
}

pub fn unregister(_prefix: &Root) -> Result<(), Trouble> {
    Ok(())
}

impl Launcher {
    pub(super) fn file_name(&self, _: &Edition, number: u32) -> String {
        let number = if number > 1 { format!("-{number}") } else { String::new() };
        format!("{}{number}{EXTENSION}", self.program)
    }

    /// The desktop shows whichever name suits its own language.
    pub(super) fn bytes(&self, _: &Edition) -> Result<Vec<u8>, Trouble> {
        let mut entry = String::from("[Desktop Entry]\nType=Application\n");
        for (code, words) in &*LANGUAGES {
            let locale = if code == library::ENGLISH { String::new() } else { format!("[{}]", code.replace('-', "_")) };
            entry += &format!("Name{locale}={}\n", words.get(self.title));
        }
        let escaped = |value: &str| value.replace('\\', r"\\");
        entry += &format!("Exec={}\n", escaped(&command(&self.target)));
        entry += &format!("Icon={}\n", escaped(&self.icon.to_string_lossy()));
        entry += "Categories=Game;StrategyGame;\n";
        Ok(entry.into())
    }
}

fn command(program: &Path) -> String {
    let path = program.to_string_lossy();
    let quoted =
        ['\\', '"', '`', '$'].iter().fold(path.replace('%', "%%"), |text, &c| text.replace(c, &format!("\\{c}")));
    // The specification bars `=` from a program's path, and GNOME looks the program up before it reads `%%`.
    let starter = if path.contains(['%', '=']) { r#"sh -c "exec \"\$0\"" "# } else { "" };
    format!("{starter}\"{quoted}\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_quoted_as_the_specification_asks() {
        assert_eq!(command(Path::new("/玩家 a$b\"c/x")), r#""/玩家 a\$b\"c/x""#);
        assert_eq!(command(Path::new("/100%f/x")), r#"sh -c "exec \"\$0\"" "/100%%f/x""#);
    }
}
