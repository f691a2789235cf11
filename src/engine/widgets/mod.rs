//! Widgets that behave as desktop ones do, gathered in forms whose layouts are data.

mod dialog;
mod form;
mod form_keys;
mod form_mouse;
mod layout;
mod list;
mod scroll_bar;
mod text_field;
mod tooltip;
mod widget;

pub use dialog::{Answer, Dialog};
pub use form::{Change, Form, Heard, Signal};
pub use list::Item;
pub use tooltip::{TipLine, Tooltip};
pub use widget::Widget;

#[cfg(test)]
mod tests;
