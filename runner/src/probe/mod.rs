//! What the checker needs in order to find out why a program fails.

mod listing;

pub use listing::Listing;
