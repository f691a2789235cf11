//! The Start menu, and the list of programs that can be uninstalled.

use std::path::PathBuf;
use std::{fs, io};

use winsafe::prelude::*;
use winsafe::{HKEY, IPersistFile, IShellLink, IUnknown, RegistryValue, co};

use super::Launcher;
use crate::bundle::{SETUP, program};
use crate::root::{Digest, Root};
use crate::trouble::at;
use crate::{Edition, Trouble, VERSION, icon};

const EXTENSION: &str = ".lnk";

pub fn folder() -> Option<PathBuf> {
    winsafe::SHGetKnownFolderPath(&co::KNOWNFOLDERID::Programs, co::KF::DONT_VERIFY, None).ok().map(PathBuf::from)
}

pub fn is_launcher(name: &str) -> bool {
    name.ends_with(EXTENSION)
}

/// Each install has its own.
fn key_of(prefix: &Root) -> String {
    let digest = Digest::of(prefix.path().as_os_str().as_encoded_bytes());
    format!(r"Software\Microsoft\Windows\CurrentVersion\Uninstall\RedCliffs-{}", digest.as_str())
}

pub fn register(prefix: &Root, name: &str, size: u64) -> Result<(), Trouble> {
    let text = |value: String| RegistryValue::Sz(value);
    let setup = format!("\"{}\"", prefix.join(&program(SETUP)).display());
    let values = [
        ("DisplayName", text(name.into())),
        ("DisplayVersion", text(VERSION.into())),
        ("DisplayIcon", text(prefix.join(&icon::place()).display().to_string())),
        ("InstallLocation", text(prefix.path().display().to_string())),
        ("QuietUninstallString", text(format!("{setup} uninstall --yes"))),
        ("UninstallString", text(setup)),
        ("EstimatedSize", RegistryValue::Dword((size / 1024) as u32)),
    ];
    let opened =
        HKEY::CURRENT_USER.RegCreateKeyEx(&key_of(prefix), None, co::REG_OPTION::NON_VOLATILE, co::KEY::WRITE, None);
    opened
        .and_then(|(key, _)| values.into_iter().try_for_each(|(name, value)| key.RegSetValueEx(Some(name), value)))
        .map_err(|error| registry_trouble(prefix, error))
}

pub fn unregister(prefix: &Root) -> Result<(), Trouble> {
    match HKEY::CURRENT_USER.RegDeleteKey(&key_of(prefix)) {
        Ok(()) | Err(co::ERROR::FILE_NOT_FOUND | co::ERROR::PATH_NOT_FOUND) => Ok(()),
        Err(error) => Err(registry_trouble(prefix, error)),
    }
}

fn registry_trouble(prefix: &Root, error: co::ERROR) -> Trouble {
    at(key_of(prefix).as_ref())(io::Error::other(error))
}

impl Launcher {
    pub(super) fn file_name(&self, edition: &Edition, number: u32) -> String {
        let number = if number > 1 { format!(" ({number})") } else { String::new() };
        format!("{}{number}{EXTENSION}", edition.words.get(self.title))
    }

    /// The shell writes the link aside, so that it can be installed like any other file.
    pub(super) fn bytes(&self, _: &Edition) -> Result<Vec<u8>, Trouble> {
        let write = || {
            let folder = tempfile::tempdir()?;
            let file = folder.path().join(format!("{}{EXTENSION}", self.program));
            self.save(&file.to_string_lossy()).map_err(io::Error::other)?;
            fs::read(file)
        };
        write().map_err(at(&self.target))
    }

    fn save(&self, file: &str) -> winsafe::HrResult<()> {
        let _com = winsafe::CoInitializeEx(co::COINIT::APARTMENTTHREADED)?;
        let link: IShellLink =
            winsafe::CoCreateInstance(&co::CLSID::ShellLink, None::<&IUnknown>, co::CLSCTX::INPROC_SERVER)?;
        match link.SetPath(&self.target.to_string_lossy()) {
            // The second says that the target does not exist yet.
            Ok(()) | Err(co::HRESULT::S_FALSE) => {}
            Err(error) => return Err(error),
        }
        link.SetIconLocation(&self.icon.to_string_lossy(), 0)?;
        link.QueryInterface::<IPersistFile>()?.Save(Some(file), false)
    }
}
