import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

interface LineagePage {
  html: string;
  relation: string;
  column: string;
}

/** Opens the project's lineage page beside the editor, at the column under the cursor. */
export async function showLineage(client: LanguageClient, editor: vscode.TextEditor): Promise<void> {
  const params = client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, editor.selection.active);
  const page = await client.sendRequest<LineagePage | null>("headwater/lineagePage", params);
  if (page === null) {
    await vscode.window.showInformationMessage("This file is not part of a project that headwater could load.");
    return;
  }
  const title = page.column === "" ? "Lineage" : `Lineage of ${page.column}`;
  const panel = vscode.window.createWebviewPanel("headwater.lineage", title, vscode.ViewColumn.Beside, { enableScripts: true });
  // A webview has no address of its own to hold the fragment. Percent-encoding leaves nothing that could end the script.
  const fragment = new URLSearchParams({ relation: page.relation, column: page.column });
  panel.webview.html = page.html.replace("</head>", () => `<script>location.hash = "${fragment}";</script></head>`);
}
