// two_squares(n) may return any whole numbers a and b with a² + b² = n.

/** @type {import("gridmark").Judge<{ n: number }, import("gridmark").Run>} */
export default {
  play: ({ n }, program) => program.call("two_squares", [n]),

  assess({ input: { n }, seen: { ending, returned } }) {
    const input = `two_squares(${n})`;
    if (ending.kind !== "finished") {
      return [{ code: ending.kind, message: `The function stopped: ${ending.detail}.`, input }];
    }
    const [a, b] = Array.isArray(returned) && returned.length === 2 ? returned : [];
    if (Number.isInteger(a) && Number.isInteger(b) && Number(a) ** 2 + Number(b) ** 2 === n) return [];
    const message = `It returned \`${JSON.stringify(returned)}\`, not two numbers whose squares add up to ${n}.`;
    return [{ code: "wrong-pair", message, hint: "The two numbers may be equal, and one may be 0.", input }];
  },
};
