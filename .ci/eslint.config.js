module.exports = [
  require("@eslint/js").configs.recommended,
  { languageOptions: { sourceType: "commonjs", globals: { console: "readonly" } } },
  { files: ["web/page/*.js"], languageOptions: { sourceType: "module", globals: require("globals").browser } },
];
