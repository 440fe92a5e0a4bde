//! A C array comes with parameters for its sizes: `numbers_len` on Programmers, and `numsSize`, `gridColSize` and
//! `returnSize` on LeetCode. They are no part of an input.

use stress_locale::tr;

use super::ValueType::{Character, Integer, List, Text};
use super::{ArraySize, Function, Parameter, ResultForm, ValueType};

const SIZE_ENDINGS: [&str; 5] = ["size", "_len", "_length", "_rows", "_cols"];

/// Makes each parameter for a size a part of its array.
pub(super) fn fold_sizes(function: &mut Function) -> Result<(), String> {
    let mut rest = std::mem::take(&mut function.parameters);
    let is_output = |it: &mut Parameter| matches!(it.value_type, List(_)) && it.name.starts_with("return");
    while rest.pop_if(is_output).is_some() && function.result_sizes.len() < 2 {
        function.result_sizes.push([ArraySize::Length, ArraySize::RowLengths][function.result_sizes.len()]);
    }
    let mut rest = rest.into_iter().peekable();
    while let Some(mut array) = rest.next() {
        while let Some(size) = rest.peek().and_then(|next| size_of(&array, next)) {
            array.sizes.push(size);
            rest.next();
        }
        array.value_type = with_strings(&array.value_type, array.sizes.len());
        if depth(&array.value_type) != array.sizes.len() {
            return Err(tr!("the array `{}` must be followed by a parameter for each of its sizes", array.name));
        }
        function.parameters.push(array);
    }
    function.returns = with_strings(&function.returns, function.result_sizes.len());
    if depth(&function.returns) > function.result_sizes.len() {
        function.result_form = ResultForm::Unsized;
    }
    if function.parameters.is_empty() { Err(tr!("{} takes no input", function.name)) } else { Ok(()) }
}

/// Which of an array's sizes the next parameter is, if any.
fn size_of(array: &Parameter, next: &Parameter) -> Option<ArraySize> {
    let (known, pointers) = (array.sizes.len(), depth(&array.value_type));
    // A string needs no length, so only its name shows that a number after it is one.
    let may_be_a_string = *array.value_type.innermost() == Character && known + 1 == pointers;
    let is_named_so =
        next.name.starts_with(&array.name) && SIZE_ENDINGS.iter().any(|it| next.name.to_lowercase().ends_with(it));
    match (known, &next.value_type) {
        _ if known == pointers || may_be_a_string && !is_named_so => None,
        (0, Integer(_)) => Some(ArraySize::Length),
        (1, Integer(_)) => Some(ArraySize::Width),
        (1, List(item)) if matches!(**item, Integer(_)) => Some(ArraySize::RowLengths),
        _ => None,
    }
}

fn depth(value_type: &ValueType) -> usize {
    if let List(item) = value_type { 1 + depth(item) } else { 0 }
}

/// Characters that come with no size are a string.
fn with_strings(value_type: &ValueType, sizes: usize) -> ValueType {
    match value_type {
        List(item) if **item == Character && sizes == 0 => Text,
        List(item) => List(with_strings(item, sizes.saturating_sub(1)).into()),
        other => other.clone(),
    }
}
