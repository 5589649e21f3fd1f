import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

export const COMPILED_SCHEME = "headwater-compiled";

/** Read-only documents that show what a model renders to, and follow its edits. */
export class CompiledSql implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(private readonly client: () => LanguageClient) {}

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    const params = { textDocument: { uri: uri.query } };
    const answer = await this.client().sendRequest<{ sql: string } | null>("headwater/compiledSql", params);
    return answer?.sql ?? "-- This file is not a model of the project.";
  }

  async show(model: vscode.TextDocument): Promise<void> {
    await vscode.window.showTextDocument(compiledUri(model), { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  }

  refresh(model: vscode.TextDocument): void {
    if (model.uri.scheme === "file") this.changed.fire(compiledUri(model));
  }
}

function compiledUri(model: vscode.TextDocument): vscode.Uri {
  const path = model.uri.path.replace(/\.sqlx?$/i, ".compiled.sql");
  return vscode.Uri.from({ scheme: COMPILED_SCHEME, path, query: model.uri.toString() });
}
