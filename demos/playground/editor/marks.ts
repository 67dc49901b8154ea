// Marks each problem's line, and writes the message under it.
import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Problem } from "../protocol.js";

class Message extends WidgetType {
  constructor(
    readonly text: string,
    readonly severity: string,
  ) {
    super();
  }

  override eq({ text, severity }: Message): boolean {
    return text === this.text && severity === this.severity;
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement("div"), {
      className: `message ${this.severity}`,
      textContent: this.text,
    });
  }
}

function decorate(doc: Text, problems: Problem[]): DecorationSet {
  // Only a line's first problem, since the others mostly follow from it.
  const firsts = problems.filter(({ line }, i) => line > 0 && problems.findIndex((other) => other.line === line) === i);
  const ranges = firsts.flatMap(({ line, message, warning }) => {
    const { from, to } = doc.line(Math.min(line, doc.lines));
    const severity = warning ? "warning" : "error";
    return [
      Decoration.line({ class: severity }).range(from),
      Decoration.widget({ widget: new Message(message, severity), block: true, side: 1 }).range(to),
    ];
  });
  return Decoration.set(ranges, true);
}

export const setMarks = StateEffect.define<Problem[]>();

export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(decorations, { effects, changes, newDoc }) {
    const effect = effects.find((other) => other.is(setMarks));
    return effect ? decorate(newDoc, effect.value) : decorations.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
