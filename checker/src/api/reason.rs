//! Why a case says nothing about the solution.

use stress_locale::tr;

/// Each completes "because …". The texts name the reference that they are about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Reason {
    #[error("{}", tr("there is no reference and no stored answer"))]
    NoReference,
    /// The stored answer was judged under this option, and could blame a right program without it.
    #[error("{}", tr!("it was saved under {0}", _0))]
    SavedUnder(&'static str),
    #[error("{}", tr!("an assert in the reference {0} rules the input out", _0))]
    Illegal(String),
    #[error("{}", tr("the outputs differ only in a double's last digits, or in an order that nothing settles"))]
    Undecided,
    #[error("{}", tr!("the input is too large for the reference {0}", _0))]
    TooLarge(String),
    #[error("{}", tr!("the reference {0} prints nothing on an input that stress made", _0))]
    ReferenceSilent(String),
    #[error("{}", tr!("the reference {0} does not end on a tiny input", _0))]
    ReferenceHangs(String),
    #[error("{}", tr!("the reference {0} crashes on an input that stress made", _0))]
    ReferenceCrashes(String),
    #[error("{}", tr!("the reference {0} breaks the limits on an input that stress made", _0))]
    ReferenceBreaksLimits(String),
    #[error("{}", tr!("the reference {0} fails", _0))]
    ReferenceFails(String),
    #[error("{}", tr!("the reference {0} breaks the time limit too", _0))]
    ReferenceTooSlow(String),
    #[error(transparent)]
    Doubt(Doubt),
    #[error(
        "{}",
        tr(
            "the solution breaks a limit on very many tests, which the validator may allow only because the statement \
         gives no bound. If the statement does allow 100,000, that is a real failure"
        )
    )]
    TooManyTests,
    #[error("{}", tr("the time was up before the reference had answered"))]
    TimeWasUp,
    #[error("{}", tr("its failure has not been repeated in a new process"))]
    Unconfirmed,
}

impl Reason {
    /// What would get such cases judged, as a sentence to add.
    pub(crate) fn advice(&self) -> &'static str {
        match self {
            Self::NoReference => tr(". Any accepted solution or brute force can be the --reference"),
            Self::TooLarge(_) => tr(". Give a faster reference, or keep the inputs small with --require"),
            Self::Illegal(_) => tr(". A --require or a --spec would build legal inputs, and not wait for them"),
            Self::TimeWasUp => tr(". Allow more with --duration"),
            _ => "",
        }
    }
}

/// Why nobody is called wrong for a difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Uncertainty {
    #[error("{}", tr("The input rests on a guess, and the statement may forbid it"))]
    Guess,
    #[error("{}", tr("Some lines of the statement were not read, and those may forbid the input"))]
    Unread,
    #[error("{}", tr("The statement allows several answers, and this may be one of them"))]
    SeveralAnswers,
    #[error("{}", tr("The reference did not get to the end of this input, so its asserts may forbid it"))]
    Unvetted,
    #[error("{}", tr("The reference crashes too, so the statement may have been misread"))]
    BothCrash,
    #[error("{}", tr("That was under CPython, and the site also offers the far faster PyPy"))]
    Interpreter,
}

/// Why the reference's word does not count on one input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    #[error("{}", tr!("the references {0} and {1} disagree", _0, _1))]
    Disagreement(String, String),
    #[error("{}", tr!("the reference {name} fails: {detail}"))]
    OtherFails { name: String, detail: String },
    #[error("{}", tr!("the reference {0} breaks the time limit too", _0))]
    OtherTooSlow(String),
    #[error("{}", tr!("the reference {name} is itself at fault: {fault}"))]
    Sanitizer { name: String, fault: String },
    #[error("{}", tr!("the reference {0} overflows, and answers otherwise with 64 bits", _0))]
    Overflow(String),
    #[error("{}", tr!("the interactor fails with the reference {0}", _0))]
    InteractorFails(String),
    #[error("{}", tr!("the reference {0} does not pass the interactor", _0))]
    RejectedByInteractor(String),
}
