export type PythonStyleRules = Record<string, number | boolean>;
export type JavaStyleRules = Record<string, number | boolean>;
