// Reads declarations as tsc writes them: one statement or member a line, and members indented by four spaces.
const DECLARATION = /^export (?:default |declare |abstract )*(?:class|interface|type|function|const) (\w+)/;
const MEMBER = /^ {4}(?:readonly |get |static |abstract )*(\w+)\??[:(<]/;
const SELF_EVIDENT = /^(x|y|z|width|height|constructor)$/;

/** The names of the exports, and of the members of their classes and interfaces, that have no TSDoc. */
export function undocumented(declarations) {
  const lines = declarations.split("\n");
  const documented = new Map();
  let owner;
  for (const [i, line] of lines.entries()) {
    const exported = DECLARATION.exec(line)?.[1];
    if (/^\S/.test(line)) owner = /\b(class|interface) /.test(line) ? exported : undefined;
    const member = owner && MEMBER.exec(line)?.[1];
    const name = exported ?? (member && !SELF_EVIDENT.test(member) && `${owner}.${member}`);
    // Overloads and merged declarations need one comment between them.
    if (name) documented.set(name, documented.get(name) || Boolean(lines[i - 1]?.endsWith("*/")));
  }
  return [...documented.keys()].filter((name) => !documented.get(name));
}
