import { words } from "../../../support/words.js";

export const KEYWORDS =
  words(`public private static final void class return if else for while do new import int double boolean char
  long true false null break continue switch case try catch package`);
/** The classes that first-year programs import. */
export const PACKAGES: Record<string, string[]> = {
  "java.util":
    words(`Scanner Random ArrayList List Arrays HashMap Map HashSet Set TreeMap TreeSet LinkedList Stack Queue Deque
    ArrayDeque Collections Iterator Comparator Objects Locale InputMismatchException NoSuchElementException StringJoiner`),
  "java.io": words(
    "File FileReader FileWriter BufferedReader BufferedWriter InputStreamReader PrintWriter IOException FileNotFoundException",
  ),
  "java.nio.file": words("Files Path Paths"),
  "java.math": words("BigInteger BigDecimal"),
  "java.text": words("DecimalFormat"),
};
export const LIBRARY_NAMES =
  words(`String System Math Integer Double Character StringBuilder out println print printf length size charAt
  substring equals equalsIgnoreCase indexOf contains isEmpty toUpperCase toLowerCase toString toCharArray trim split nextInt nextLine
  nextDouble hasNext parseInt valueOf append isLetter isDigit`);
