import { existsSync } from "node:fs";
import * as path from "node:path";

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { COMPILED_SCHEME, CompiledSql } from "./compiled-sql";
import { showLineage } from "./lineage";

let client: LanguageClient;
let packagedProgram: string;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  packagedProgram = context.asAbsolutePath("program/bin/headwater");
  client = newClient();
  const compiled = new CompiledSql(() => client);
  context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(COMPILED_SCHEME, compiled),
    vscode.workspace.onDidChangeTextDocument((event) => compiled.refresh(event.document)),
    vscode.commands.registerTextEditorCommand("headwater.showCompiledSql", (editor) => compiled.show(editor.document)),
    vscode.commands.registerTextEditorCommand("headwater.showLineage", (editor) => showLineage(client, editor)),
    vscode.commands.registerCommand("headwater.restart", restart),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("headwater") && restart()),
  );
  await client.start();
}

export async function deactivate(): Promise<void> {
  if (client.isRunning()) await client.stop();
}

/** One on PATH comes before the packaged one, so that the editor agrees with the user's terminal. */
function program(setting: string): string {
  const isOnPath = (process.env.PATH ?? "").split(path.delimiter).some((folder) => existsSync(path.join(folder, setting)));
  return setting === "headwater" && !isOnPath ? packagedProgram : setting;
}

function newClient(): LanguageClient {
  const settings = vscode.workspace.getConfiguration("headwater");
  const options = ["dialect", "target", "profilesDir", "catalog", "vars"].map((key) => [key, settings.get(key)]);
  return new LanguageClient(
    "headwater",
    { command: program(settings.get("path", "headwater")), args: ["lsp"] },
    {
      // By name, because other extensions give these files languages of their own.
      documentSelector: [{ scheme: "file", pattern: "**/*.{sql,SQL,sqlx,sql.j2,sql.jinja,sql.jinja2,yml,yaml}" }, { scheme: "file", pattern: "**/{definitions,includes}/**/*.js" }],
      initializationOptions: Object.fromEntries(options),
    },
  );
}

async function restart(): Promise<void> {
  await deactivate();
  client = newClient();
  await client.start();
}
