// What the editor uses of CodeMirror.
export { EditorView, minimalSetup } from "codemirror";
export { indentWithTab } from "@codemirror/commands";
export { python } from "@codemirror/lang-python";
export { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
export { lintGutter, setDiagnostics } from "@codemirror/lint";
export { keymap, lineNumbers } from "@codemirror/view";
export { tags } from "@lezer/highlight";
