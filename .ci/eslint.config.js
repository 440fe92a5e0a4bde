module.exports = [
  require("@eslint/js").configs.recommended,
  { languageOptions: { sourceType: "commonjs", globals: { console: "readonly" } } },
  // It is appended to a program, which calls its functions.
  { files: ["runner/hosts/trial/*.js"], languageOptions: { sourceType: "script", globals: require("globals").node } },
  { files: ["web/page/*.js"], languageOptions: { sourceType: "module", globals: require("globals").browser } },
];
