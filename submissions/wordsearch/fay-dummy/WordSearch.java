import java.util.LinkedList;
import java.util.Queue;
import java.util.Random;

/**
 * Author: Fay Dummy
 * Finds words by keeping a queue of the routes that still look promising.
 */
public class WordSearch {

    private char[] cells = new char[16]; // the board, flattened

    // Constructor
    public WordSearch(int seedValue) {
        Random randomLetters = new Random(seedValue);
        for (int index = 0; index < cells.length; ++index) {
            int code = randomLetters.nextInt(26);
            cells[index] = (char) (code + 65);
        }
    }

    public char getCell(int index) {
        return cells[index];
    }

    // A route is a string with one character for each cell number. Returns null for no route.
    public String findRoute(String userWord) {
        Queue<String> routes = new LinkedList<String>();
        routes.add("");
        while (routes.size() > 0) {
            String route = routes.poll();
            int length = route.length();
            if (length == userWord.length()) {
                return route;
            }
            for (char index = 0; index < 16; ++index) {
                boolean sameLetter = cells[index] == Character.toUpperCase(userWord.charAt(length));
                if (sameLetter && route.indexOf(index) < 0) {
                    if (length == 0 || touching(route.charAt(length - 1), index)) {
                        routes.add(route + index);
                    }
                }
            }
        }
        return null;
    }

    // True for cells that are side by side or corner to corner
    private boolean touching(int first, int second) {
        int rowGap = first / 4 - second / 4;
        int columnGap = first % 4 - second % 4;
        return rowGap * rowGap + columnGap * columnGap <= 2;
    }
}
