//! The language that setup speaks, and installs.

use std::sync::LazyLock;

use engine::text::Catalog;
use formats::Files;
use library::Library;

/// Each language's code and words, English first.
pub(crate) static LANGUAGES: LazyLock<Vec<(String, Catalog)>> = LazyLock::new(|| {
    let words = |code: &str| library().words(code).expect("the built-in languages are checked by a test");
    library().languages().into_iter().map(|code| (code.clone(), words(&code))).collect()
});

#[derive(Clone)]
pub struct Edition {
    pub library: Library,
    pub code: &'static str,
    pub words: &'static Catalog,
    /// Otherwise the game is left to follow the system.
    pub is_chosen: bool,
}

impl Edition {
    /// The edition that suits a locale, or English.
    pub fn following(locale: Option<&str>) -> Self {
        let wanted = locale.and_then(|locale| library().language_for(locale));
        let (code, words) = LANGUAGES.iter().find(|(code, _)| Some(code) == wanted.as_ref()).unwrap_or(&LANGUAGES[0]);
        Self { library: library(), code, words, is_chosen: false }
    }

    pub fn chosen(wish: &str) -> Option<Self> {
        library().language_for(wish).map(|_| Self { is_chosen: true, ..Self::following(Some(wish)) })
    }

    /// A size in the megabytes that Windows counts, rounded up.
    pub fn size(&self, bytes: u64) -> String {
        self.words.fill("setup.megabytes", &[("count", &bytes.div_ceil(1 << 20))])
    }
}

fn library() -> Library {
    Library { files: Files::new(content::setup_archive()) }
}
