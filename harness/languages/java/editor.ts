// Highlighting and indentation on the marking page. Only a browser loads this.
export { java as support } from "@codemirror/lang-java";
