// The vocabulary makes hidden cases, so students do not get it.
export const variedWords = (): undefined => undefined;
