// Highlighting and indentation on the marking page. Only a browser loads this.
export { python as support } from "@codemirror/lang-python";
