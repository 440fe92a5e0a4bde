use stress_locale::tr;

use crate::page::{DEEPEST_NESTING, LARGEST_PAGE};

/// Why a page gave no statement, or a statement no spec. Each `found` lists the parts that the page does have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PageError {
    #[error("{}", tr!("the page is larger than {} MB; copy only the statement", LARGEST_PAGE >> 20))]
    TooLarge,
    #[error("{}", tr!("the page is nested more than {DEEPEST_NESTING} levels deep; copy only the statement"))]
    TooDeep,
    #[error("{}", tr!("this is no problem statement: it has {found}, but no constraints, no input format and no samples"))]
    NoStatement { found: String },
    #[error(
        "{}", tr!("the statement has {found}, but no samples; copy the page down to its last sample, or give samples with it"
    ))]
    NoSamples { found: String },
    #[error("{}", tr!("the statement has {found}, but no constraints; copy the whole page, or write a spec"))]
    NoConstraints { found: String },
    #[error("{}", tr!("the statement has {found}, but {cause}"))]
    NoSpec { found: String, cause: String },
}
