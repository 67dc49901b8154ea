// JavaScript, with completion of a Draw's members and of what the library exports.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { completionPath, javascript, javascriptLanguage, scopeCompletionSource } from "@codemirror/lang-javascript";
import { names } from "./names.js";

function complete(context: CompletionContext): CompletionResult | null {
  const { pos, state } = context;
  const line = state.doc.lineAt(pos);
  const found = completionPath(context);
  const word = context.matchBefore(/\w*/)?.text ?? "";
  const result = (options: CompletionResult["options"]) => ({ from: pos - word.length, options, validFor: /^\w*$/ });

  const entry = /^\s*import\s*\{.*\}\s*from\s*["'](.+?)["']/.exec(line.text)?.[1];
  if (entry && pos - line.from <= line.text.indexOf("}")) return result(names.exports[entry] ?? []);
  if (found?.path.join(".") === "draw") return result(names.draw);
  const isSettingName = context.matchBefore(/draw\.push\(\{(?:[^()]*,)?\s*\w+/);
  return isSettingName ? result(names.draw.filter(({ type }) => type === "property")) : null;
}

export const script = [
  javascript(),
  javascriptLanguage.data.of({ autocomplete: complete }),
  javascriptLanguage.data.of({ autocomplete: scopeCompletionSource({ __proto__: null, Math, Array, console }) }),
];
