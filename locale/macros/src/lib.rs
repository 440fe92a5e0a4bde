//! `tr!`, which `stress-locale` exports and documents.

use proc_macro::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, LitStr, Token, parse_macro_input};

#[proc_macro]
pub fn tr(input: TokenStream) -> TokenStream {
    let all = parse_macro_input!(input with Punctuated::<Expr, Token![,]>::parse_terminated);
    let Some(Expr::Lit(ExprLit { lit: Lit::Str(english), .. })) = all.first() else {
        return quote!(compile_error!("tr! starts with a string, as format! does")).into();
    };
    // Each value is formatted as the English text says, with a mark between it and the next.
    let text = english.value().replace("{{", "").replace("}}", "");
    let placeholders: Vec<_> = text.split('{').skip(1).filter_map(|part| part.split_once('}')).map(|it| it.0).collect();
    let values =
        LitStr::new(&placeholders.iter().map(|it| format!("{{{it}}}\u{ffff}")).collect::<String>(), english.span());
    let names = placeholders.iter().map(|it| it.split(':').next().unwrap_or_default());
    let arguments = all.iter().skip(1);
    quote!(match ::stress_locale::translation(#english) {
        None => ::std::format!(#all),
        Some(translation) => ::stress_locale::fill(translation, &[#(#names),*], &::std::format!(#values #(, #arguments)*)),
    })
    .into()
}
