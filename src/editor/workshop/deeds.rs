//! What the editor does once any question has been answered, and the draft that it keeps meanwhile.

use std::path::PathBuf;

use engine::Kit;
use library::{Fault, map_name};

use super::{Exit, Workshop};
use crate::Shelf;
use crate::desk::Desk;
use crate::pages::{Deed, Warnings};

impl Workshop {
    pub(super) fn carry_out(&mut self, kit: &Kit, deed: Deed) -> Option<Exit> {
        self.close_page();
        match deed {
            Deed::LookAt(cell) => self.desk.tableau.centre_on(cell),
            Deed::Save(file) => return self.save(kit, file),
            Deed::Play => {
                self.keep_draft(kit);
                return Some(Exit::Play(self.bench.trial()));
            }
            Deed::Replace(document) => {
                self.bench.document = *document;
                self.forget_draft();
                match Desk::new(&kit.files, &self.bench) {
                    Ok(desk) => self.desk = desk,
                    Err(error) => return self.tell(kit, &Fault::from(error).told(&kit.words)),
                }
            }
            Deed::Quit(exit) => {
                self.forget_draft();
                return Some(exit);
            }
        }
        None
    }

    fn save(&mut self, kit: &Kit, file: PathBuf) -> Option<Exit> {
        let document = &mut self.bench.document;
        if let Err(error) = formats::write_file(&file, document.map.to_text(&self.bench.rules).as_bytes()) {
            return self.tell(kit, &kit.words.fill("editor.unsaved", &[("file", &file.display()), ("detail", &error)]));
        }
        document.set_saved(true);
        (document.name, document.file) = (map_name(&file), Some(file));
        self.forget_draft();
        let warnings = Warnings::new(&self.bench, &kit.words);
        if warnings.is_empty() { None } else { self.open_page(kit, Box::new(warnings)) }
    }

    fn forget_draft(&mut self) {
        self.kept_state = self.bench.document.state();
        self.bench.shelf.iter().for_each(Shelf::drop_draft);
    }

    pub(super) fn keep_draft(&mut self, kit: &Kit) {
        if self.bench.document.is_saved() {
            return self.forget_draft();
        }
        self.kept_state = self.bench.document.state();
        if let Some(shelf) = &self.bench.shelf
            && let Err(error) = shelf.keep_draft(&self.bench.document, &self.bench.rules)
            && !std::mem::replace(&mut self.has_lost_draft, true)
        {
            self.tell(kit, &kit.words.fill("editor.unsaved", &[("file", &shelf.0.display()), ("detail", &error)]));
        }
    }

    pub(super) fn is_draft_stale(&self) -> bool {
        self.kept_state != self.bench.document.state() && !self.desk.is_dragging()
    }
}
