const MULTIPLIER = 0x5deece66dn;
const INCREMENT = 0xbn;
const INT_MAX = 2 ** 31 - 1;

/** The 48-bit linear congruential generator that the specification of `java.util.Random` fixes. */
export class JavaRandom {
  #state: bigint;

  constructor(seed: number | bigint) {
    this.#state = BigInt.asUintN(48, BigInt(seed) ^ MULTIPLIER);
  }

  /** A whole number from 0 up to, but not including, `bound`. */
  nextInt(bound: number): number {
    if (!Number.isInteger(bound) || bound <= 0 || bound > INT_MAX) {
      throw new RangeError(`The bound must be a whole number from 1 to ${INT_MAX}, not ${bound}.`);
    }
    if ((bound & (bound - 1)) === 0) return Math.floor(this.#next31() / (2 ** 31 / bound));
    for (;;) {
      const bits = this.#next31();
      const value = bits % bound;
      // Java draws again where this sum overflows an int, since those draws would favour low values.
      if (bits - value + (bound - 1) <= INT_MAX) return value;
    }
  }

  #next31(): number {
    this.#state = BigInt.asUintN(48, this.#state * MULTIPLIER + INCREMENT);
    return Number(this.#state >> 17n);
  }
}
