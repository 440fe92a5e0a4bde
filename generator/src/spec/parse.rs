//! Reads a spec's text. The signs that statements use, such as `≤`, `×` and `10⁹`, are taken as they are.

use peg::error::ParseError;
use peg::str::LineCol;
use stress_locale::tr;

use super::error::{SpecError, refuse};
use super::explain::explain;
use super::interval::Operator;
use super::notation::Notation;
use super::syntax::{
    BlockSyntax, Braces, Chain, ClauseSyntax, FieldSyntax, ItemSyntax, RepeatSyntax, RuleCall, Term, TermForm,
    TermRange, ValuesSyntax,
};

/// In bytes.
pub const LARGEST_SPEC: usize = 1 << 16;
const MOST_NESTING: usize = 12;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const KEYWORDS: [&str; 6] = ["repeat", "either", "require", "or", "and", "in"];

pub(super) fn parse(source: &str) -> Result<BlockSyntax, SpecError> {
    explained(source, language::spec)
}

/// What may follow `require`, with or without that word, or else one field.
pub(super) fn parse_rule(source: &str) -> Result<ClauseSyntax, SpecError> {
    explained(source, language::one_rule)
}

fn explained<T>(source: &str, parse: fn(&str) -> Result<T, ParseError<LineCol>>) -> Result<T, SpecError> {
    if source.len() > LARGEST_SPEC {
        let message = tr!("the spec is larger than {} KB", LARGEST_SPEC >> 10);
        return refuse(&(0..0), message, tr("a spec describes the input in a few lines; is this the right file?"));
    }
    parse(source).map_err(|error| explain(source, error.location.offset, &error.expected.tokens().collect::<Vec<_>>()))
}

peg::parser! {
    grammar language() for str {
        pub(super) rule spec() -> BlockSyntax = block(0)

        pub(super) rule one_rule() -> ClauseSyntax
            = gap() field:field() gap() ![_] { ClauseSyntax::Line(vec![ItemSyntax::Field(field)]) }
            / gap() (keyword("require") _)? rules:(requirement() ++ comma()) gap() { ClauseSyntax::Require(rules) }

        rule block(depth: usize) -> BlockSyntax
            = gap() statements:(statement(depth) ** (_ line_end() gap())) gap() { statements }

        rule statement(depth: usize) -> ClauseSyntax
            = keyword("require") _ rules:(requirement() ++ comma()) { ClauseSyntax::Require(rules) }
            / items:(item(depth) ++ comma()) { ClauseSyntax::Line(items) }

        rule item(depth: usize) -> ItemSyntax
            = start:position!() keyword("either") end:position!()
              branches:(braces(depth) ++ (gap() keyword("or"))) { ItemSyntax::Either(start..end, branches) }
            / start:position!() name:(name:name() _ colon() _ { name })? keyword("repeat") _ rounds:range(0, false)
              end:position!() body:braces(depth) rules:list_rule()*
              { ItemSyntax::Repeat(RepeatSyntax { span: start..end, name, rounds, body, rules }) }
            / field:field() { ItemSyntax::Field(field) }
            / low:sum(0, false) sign:below() first:(name_term() **<1, 32> comma()) next:below()
              later:(name:name_term() sign:below() { (vec![name], sign) })*<, 32> high:sum(0, false)
              {
                  let (links, signs): (Vec<_>, Vec<_>) = [(first, next)].into_iter().chain(later).unzip();
                  ItemSyntax::Chain(Chain { low, links, high, signs: [vec![sign], signs].concat() })
              }
            / !name() literal:signed(0, false) { ItemSyntax::Literal(literal) }

        rule field() -> FieldSyntax
            = start:position!() name:name() lengths:(_ "[" _ length:range(0, false) _ "]" { length })* _ colon() _
              values_at:position!() values:values() end:position!() rules:list_rule()*
              { FieldSyntax { span: start..end, name, lengths, values, values_at, rules } }

        rule below() -> Operator = _ at_most() _ { Operator::AtMost } / _ "<" _ { Operator::Less }

        rule braces(depth: usize) -> Braces
            = gap() "{" within(depth) body:block(depth + 1) end:position!() "}" { Braces { body, end } }

        rule values() -> ValuesSyntax
            = "/" pattern:$(("\\" [^ '\n'] / [^ '/' | '\n'])*) "/" { ValuesSyntax::Pattern(pattern.to_owned()) }
            / keyword("in") _ source:name_term() { ValuesSyntax::Recalled(source) }
            / alternatives:(range(0, false) ++ (_ "|" _)) { ValuesSyntax::Alternatives(alternatives) }

        rule list_rule() -> RuleCall
            = _ start:position!() name:name() fields:(_ fields:arguments(0) { fields })? end:position!()
              { RuleCall { span: start..end, name, arguments: fields.unwrap_or_default() } }

        rule range(depth: usize, in_call: bool) -> TermRange
            = low:sum(depth, in_call) high:(_ ("..." / ".." / "…" / "~") _ high:sum(depth, in_call) { high })?
              { TermRange { low, high } }

        /// A call alone is a rule such as `distinct(a)`.
        rule requirement() -> Term
            = condition() / spanned(<name:name() arguments:arguments(0) { TermForm::Call(name, arguments) }>)

        rule condition() -> Term = any:(all() **<1, 32> (_ (keyword("or") / "||") _)) { joined(Operator::Or, any) }

        rule all() -> Term = all:(comparisons() **<1, 32> (_ (keyword("and") / "&&") _)) { joined(Operator::And, all) }

        rule comparisons() -> Term
            = first:sum(0, false) rest:(_ sign:comparison() _ term:sum(0, false) { (sign, term) })*<1, 32>
              { chained(first, rest) }
            / item:sum(0, false) _ not:$(keyword("not"))? _ keyword("in") _ list:name_term()
              {
                  let span = item.span.start..list.span.end;
                  let among = Term { span: span.clone(), form: TermForm::Among(item.into(), list.into()) };
                  if not.is_some() { among.join(Operator::Equal, Term::integer(span, 0)) } else { among }
              }

        /// The operator, and whether its sides change places.
        rule comparison() -> (Operator, bool)
            = at_most() { (Operator::AtMost, false) }
            / (">=" / ['≥' | '≧' | '⩾']) { (Operator::AtMost, true) }
            / "<" { (Operator::Less, false) }
            / ">" { (Operator::Less, true) }
            / ("==" / "=") { (Operator::Equal, false) }
            / ("!=" / "≠") { (Operator::Unequal, false) }

        rule sum(depth: usize, in_call: bool) -> Term
            = first:product(depth, in_call)
              rest:(_ sign:plus() _ term:product(depth, in_call) { (sign, term) })*<, 32>
              { rest.into_iter().fold(first, |left, (sign, right)| left.join(sign, right)) }

        rule product(depth: usize, in_call: bool) -> Term
            = first:signed(depth, in_call) rest:(_ sign:times() _ term:signed(depth, in_call) { (sign, term) })*<, 16>
              { rest.into_iter().fold(first, |left, (sign, right)| left.join(sign, right)) }

        rule plus() -> Operator = "+" { Operator::Add } / minus() { Operator::Subtract }

        rule times() -> Operator
            = ['*' | '×' | '·' | '⋅'] { Operator::Multiply }
            / !"//" "/" { Operator::Divide }
            / "%" { Operator::Remainder }

        rule signed(depth: usize, in_call: bool) -> Term
            = start:position!() minus() _ term:power(depth, in_call)
              { Term::integer(start..start, 0).join(Operator::Subtract, term) }
            / factor:spanned(<number(in_call)>) &name() term:power(depth, in_call) { factor.join(Operator::Multiply, term) }
            / power(depth, in_call)

        rule power(depth: usize, in_call: bool) -> Term
            = base:atom(depth, in_call) exponent:exponent(depth, in_call)?
              { exponent.into_iter().fold(base, |base, exponent| base.join(Operator::Power, exponent)) }

        rule exponent(depth: usize, in_call: bool) -> Term
            = _ ("^" / "**") _ term:("{" term:spanned(<number(true)>) "}" { term } / atom(depth, in_call)) { term }
            / start:position!() digits:superscript()*<1, 3> end:position!()
              { Term::integer(start..end, digits.into_iter().fold(0, |number, digit| 10 * number + digit)) }

        rule superscript() -> i128
            = sign:[sign if SUPERSCRIPTS.contains(sign)]
              { SUPERSCRIPTS.chars().take_while(|&digit| digit != sign).count() as i128 }

        rule atom(depth: usize, in_call: bool) -> Term
            = start:position!() "(" within(depth) _ term:sum(depth + 1, false) _ ")" end:position!()
              { Term { span: start..end, ..term } }
            / spanned(<number(in_call) / text:quoted() { TermForm::Quoted(text) } / named(depth)>)

        rule named(depth: usize) -> TermForm
            = name:name() called:arguments(depth)?
              places:("[" within(depth) _ place:sum(depth + 1, false) _ "]" { place })*
              {? match (called, places.is_empty()) {
                  (None, true) => Ok(TermForm::Name(name)),
                  (None, false) => Ok(TermForm::Index(name, places)),
                  (Some(arguments), true) => Ok(TermForm::Call(name, arguments)),
                  (Some(_), false) => Err(""),
              } }

        rule arguments(depth: usize) -> Vec<Term>
            = "(" within(depth) _ terms:(argument(depth + 1) **<1, 32> comma()) _ ")" { terms }

        rule argument(depth: usize) -> Term
            = start:position!() ranges:(range(depth, true) **<1, 32> (_ "|" _)) end:position!()
              { match &ranges[..] {
                  [TermRange { low, high: None }] => low.clone(),
                  _ => Term { span: start..end, form: TermForm::Set(ranges) },
              } }

        /// In `min(n-1,100)` the comma parts two arguments. Anywhere else it may part thousands.
        rule number(in_call: bool) -> TermForm
            = time:$(digit()*<1, 4> quiet! { (":" ['0'..='5'] digit())*<1, 2> }) !digit() { clock(time) }
            / whole:$(digit()*<1, 3> (unless(in_call) / &",0") ("," digit()*<3> !digit())+
                / digit() (digit() / "_" digit())*)
              fraction:("." digits:$(digit()+) { digits })?
              exponent:(['e' | 'E'] exponent:$(['+' | '-']? digit()+) { exponent })?
              {? number(whole, fraction.unwrap_or_default(), exponent.unwrap_or("0")).ok_or("a shorter number") }

        rule quoted() -> String
            = between(<['"' | '“' | '”'] {}>) / between(<['\'' | '‘' | '’'] {}>)

        rule between(quote: rule<()>) -> String
            = quote() text:$(("\\" [^ '\n'] / !quote() [^ '\n'])*) (quote() / expected!("a closing quote"))
              { text.to_owned() }

        rule name() -> String
            = quiet! { name:word() {? if KEYWORDS.contains(&name) { Err("") } else { Ok(name.to_owned()) } } }
            / expected!("a name")

        rule name_term() -> Term = spanned(<name:name() { TermForm::Name(name) }>)
        rule keyword(wanted: &str) = quiet! { word:word() {? if word == wanted { Ok(()) } else { Err("") } } }
        rule word() -> &'input str = $(letter() (letter() / digit())*)
        rule letter() = [sign if sign.is_alphabetic() || sign == '_']
        rule spanned(form: rule<TermForm>) -> Term
            = start:position!() form:form() end:position!() { Term { span: start..end, form } }
        rule within(depth: usize) = {? if depth < MOST_NESTING { Ok(()) } else { Err("less nesting") } }
        rule unless(is_so: bool) = {? if is_so { Err("") } else { Ok(()) } }
        rule digit() = quiet! { ['0'..='9'] }
        rule minus() = ['-' | '−' | '–']
        rule at_most() = "<=" / ['≤' | '≦' | '⩽']
        rule colon() = ":" / "："
        rule comma() = _ "," _
        rule line_end() = ['\n' | '\r' | ';'] / ("#" / "//") [^ '\n' | '\r']*
        rule gap() = quiet! { (_ line_end())* _ }
        rule _ = quiet! { [sign if is_blank(sign)]* }
    }
}

fn is_blank(sign: char) -> bool {
    (sign.is_whitespace() && !matches!(sign, '\n' | '\r')) || matches!(sign, '\u{200B}' | '\u{2060}' | '\u{FEFF}')
}

/// `2.5e5` is a whole number, and `2.50` has two decimals.
fn number(whole: &str, fraction: &str, exponent: &str) -> Option<TermForm> {
    let digits: i128 = (whole.replace([',', '_'], "") + fraction).parse().ok()?;
    let shift = i32::from(exponent.parse::<i8>().ok()?) - fraction.len() as i32;
    let units = digits.checked_mul(10i128.checked_pow(shift.max(0).unsigned_abs())?)?;
    let is_padded = whole.len() > 1 && whole.starts_with('0') && shift == 0;
    let notation = if is_padded { Notation::Padded(whole.len()) } else { Notation::Plain };
    (shift >= -18).then_some(TermForm::Number { units, decimals: shift.min(0).unsigned_abs(), notation })
}

fn clock(time: &str) -> TermForm {
    let units = time.split(':').fold(0, |sum, part| 60 * sum + part.parse::<i128>().unwrap_or(0));
    TermForm::Number { units, decimals: 0, notation: Notation::Clock(time.matches(':').count() as u32) }
}

fn joined(operator: Operator, terms: Vec<Term>) -> Term {
    terms.into_iter().reduce(|left, right| left.join(operator, right)).expect("there is at least one term")
}

/// `a < b < c` is `a < b and b < c`.
fn chained(mut left: Term, rest: Vec<((Operator, bool), Term)>) -> Term {
    let compare = |((operator, is_swapped), right): (_, Term)| {
        let left = std::mem::replace(&mut left, right.clone());
        if is_swapped { right.join(operator, left) } else { left.join(operator, right) }
    };
    joined(Operator::And, rest.into_iter().map(compare).collect())
}
