//! The other files that a script may load.

use crate::SyntaxTree;
use crate::tokens::words_in;

impl SyntaxTree {
    /// Each name in a Python source's imports, and in its calls to `__import__` and `import_module`.
    pub fn imported_names(&self) -> Vec<&str> {
        let imports = self.root().descendants().filter(|node| {
            node.is(&["import_statement", "import_from_statement"]) || node.calls(&["__import__", "import_module"])
        });
        imports.flat_map(|node| words_in(node.text())).collect()
    }

    /// Whether a JavaScript source names a module by its path.
    pub fn imports_by_path(&self) -> bool {
        let mut tokens = self.tokens();
        tokens.retain(|token| token.text != "(");
        tokens.windows(2).any(|pair| {
            ["require", "import", "from"].contains(&pair[0].text)
                && pair[1].quoted().is_some_and(|module| module.starts_with(['.', '/']))
        })
    }
}
