// Only staff make new inputs.
export const variedInput = (): undefined => undefined;
