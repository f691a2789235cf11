//! The program states and their one transition table.
//!
//! It knows no SDL and no command line.
