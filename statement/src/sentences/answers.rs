//! What a statement says of how answers are compared.

use super::account::LONGEST_SENTENCE;
use super::facts::{Arithmetic, Expression};
use super::lexer::Lexeme;
use super::phrases::Usage;
use super::remarks::Remarks;
use super::words::Words;

#[derive(Default)]
pub(crate) struct Answers {
    pub(crate) tolerance: Option<f64>,
    pub(crate) any_order: bool,
    pub(crate) asks_for_all: bool,
    pub(crate) speaks_of_an_order: bool,
    pub(crate) several: bool,
    /// It shows another output that is right too, which a tolerance or a free order would explain.
    pub(crate) accepts_others: bool,
    pub(crate) is_interactive: bool,
}

impl Answers {
    pub(crate) fn note(&mut self, lexemes: &[Lexeme]) {
        let words = Words::new(&lexemes[..lexemes.len().min(LONGEST_SENTENCE)], &[]);
        let remarks = Remarks::of(&words, Usage::Answer);
        self.any_order |= remarks.has("any order");
        self.asks_for_all |= remarks.has("asks for all");
        self.speaks_of_an_order |= remarks.has("speaks of an order");
        self.several |= remarks.has("several answers");
        self.accepts_others |= remarks.has("accepts others");
        self.is_interactive |= remarks.has("interactive");
        if remarks.has("tolerance") {
            let small = (0..words.len()).filter_map(|place| small_number(&words.formula(place)?.0));
            self.tolerance = self.tolerance.or(small.into_iter().next());
        }
    }
}

/// `0.001` or `10^-6`. A paste makes `10-6` of that.
fn small_number(formula: &Expression) -> Option<f64> {
    let integer = |it: &Expression| {
        if let Expression::Number { units, decimals: 0 } = it { i32::try_from(*units).ok() } else { None }
    };
    let (base, exponent) = match formula {
        &Expression::Number { units, decimals } => {
            return Some(units as f64 / 10f64.powi(decimals as i32)).filter(|it| *it > 0.0 && *it < 1.0);
        }
        Expression::Binary(Arithmetic::Subtract, sides) => (integer(&sides[0])?, integer(&sides[1])?),
        Expression::Binary(Arithmetic::Power, sides) => match &sides[1] {
            Expression::Binary(Arithmetic::Subtract, negated) => (integer(&sides[0])?, integer(&negated[1])?),
            _ => return None,
        },
        _ => return None,
    };
    format!("1e-{exponent}").parse().ok().filter(|_| base == 10 && (1..=18).contains(&exponent))
}
