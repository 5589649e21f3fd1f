import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["build/", "editors/vscode/dist/", "samples/*/target/"]),
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ["lineage/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["lineage/**"], languageOptions: { globals: globals.node } },
);
