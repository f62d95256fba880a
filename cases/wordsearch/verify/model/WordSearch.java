import java.util.Random;

/** A board of letters, stored row by row, and the search on it. */
public class WordSearch {
    /** Cells along one side. */
    private static final int SIDE = 4;
    /** The eight moves, as changes of row and column. */
    private static final int[][] MOVES = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}};
    /** The letters. */
    private final char[] letters = new char[SIDE * SIDE];
    /** The cells of the path being tried. */
    private final boolean[] used = new boolean[SIDE * SIDE];

    /** Draws the letters from a seed. */
    public WordSearch(int seed) {
        Random chance = new Random(seed);
        for (int cell = 0; cell < letters.length; cell++) {
            letters[cell] = (char) ('A' + chance.nextInt(26));
        }
    }

    /** Looks for a word, and leaves its path marked. */
    public boolean contains(String word) {
        java.util.Arrays.fill(used, false);
        for (int cell = 0; cell < letters.length; cell++) {
            if (spells(word.toUpperCase(), cell / SIDE, cell % SIDE)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the rest of a word can start in a cell. */
    private boolean spells(String rest, int row, int col) {
        boolean isOnBoard = row >= 0 && row < SIDE && col >= 0 && col < SIDE;
        int cell = row * SIDE + col;
        if (!isOnBoard || used[cell] || letters[cell] != rest.charAt(0)) {
            return false;
        }
        used[cell] = true;
        boolean isSpelt = rest.length() == 1;
        for (int[] move : MOVES) {
            isSpelt = isSpelt || spells(rest.substring(1), row + move[0], col + move[1]);
        }
        used[cell] = isSpelt;
        return isSpelt;
    }

    /** The board as text, with or without the last path. */
    public String picture(boolean withPath) {
        String text = "";
        for (int row = 0; row < SIDE; row++) {
            String line = "";
            for (int cell = row * SIDE; cell < (row + 1) * SIDE; cell++) {
                line += String.format(withPath && used[cell] ? "|<%c>| " : "| %c | ", letters[cell]);
            }
            String edge = "+---+ ".repeat(SIDE);
            text += edge + "\n" + line + "\n" + edge + "\n";
        }
        return text;
    }
}
